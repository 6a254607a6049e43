"""The programs for blizzard, edited into programs for tower, and faults in them."""

from planted import blizzard
from planted.model import CorrectProgram

GRID = CorrectProgram(
    "tower",
    "blizzard_grid.py",
    [
        ("dr = [0, -1, 1, 0, 0]", "dr = [0, 1, 0, -1]"),
        ("dc = [0, 0, 0, -1, 1]", "dc = [1, 0, -1, 0]"),
        (
            "    for i in range(1, s + 1):\n",
            "    global score\n    for i in range(1, s + 1):\n"
            "        score += board[mid + dr[d] * i][mid + dc[d] * i]\n",
        ),
    ],
)
LINE = CorrectProgram(
    "tower",
    "blizzard_line.py",
    [
        ("{1: 6, 2: 2, 3: 0, 4: 4}", "[4, 2, 0, 6]"),
        ("    targets = [", "    killed = 0\n    targets = ["),
        ("del beads[i]\n", "killed += beads.pop(i)\n    return killed\n"),
        ("        shoot(beads, d, s)", "        answer += shoot(beads, d, s)"),
    ],
)
SCRIPT = CorrectProgram(
    "tower",
    "blizzard_script.py",
    [
        ("{1: (-1, 0), 2: (1, 0), 3: (0, -1), 4: (0, 1)}", "[(0, 1), (1, 0), (0, -1), (-1, 0)]"),
        (
            "a[num[n // 2 + dy * k][n // 2 + dx * k]] = 0",
            "at = num[n // 2 + dy * k][n // 2 + dx * k]\n        cnt[a[at]] += 1\n        a[at] = 0",
        ),
    ],
)
CLASS = CorrectProgram(
    "tower",
    "blizzard_class.py",
    [
        ("{1: (-1, 0), 2: (1, 0), 3: (0, -1), 4: (0, 1)}", "[(0, 1), (1, 0), (0, -1), (-1, 0)]"),
        ("y, x = y + dy, x + dx\n", "y, x = y + dy, x + dx\n            self.total += self.field[y][x]\n"),
    ],
)

SINGLE_MISTAKES = [
    LINE.seed_mistake("other-direction-codes", "strike", "shoot", ("[4, 2, 0, 6]", "[6, 2, 0, 4]")),
    SCRIPT.seed_mistake("struck-marbles-not-scored", "output", None, ("        cnt[a[at]] += 1\n", "")),
    *blizzard.seed_shared_mistakes(GRID, LINE, SCRIPT, CLASS),
]

MISTAKE_PAIRS = [
    LINE.seed_fault(
        "one-run-and-pair-reversed",
        None,
        None,
        blizzard.LINE_ONE_RUN,
        blizzard.LINE_PAIR_REVERSED,
        mistakes=("one-run-at-a-time", "pair-reversed"),
    ),
]

OTHER_FAULTS = [
    GRID.seed_fault("nearest-cell-spared", "strike", "magic", ("range(1, s + 1)", "range(2, s + 1)")),
    GRID.seed_fault("anticlockwise-codes", "strike", "magic", ("dr = [0, 1, 0, -1]", "dr = [0, -1, 0, 1]")),
    GRID.seed_fault(
        "slide-skips-the-first-cell",
        "slide",
        "pull",
        ("front = 0\n    for r, c in path:", "front = 1\n    for r, c in path[1:]:"),
    ),
    GRID.seed_fault("earlier-runs-forgotten", "explode", "bomb", ("doomed += same", "doomed = same")),
    GRID.seed_fault("length-always-one", "regroup", "change", ("balls[-2] += 1", "balls[-2] = 1")),
    LINE.seed_fault(
        "last-marble-cannot-be-struck", "strike", "shoot", ("if i < len(beads):", "if i < len(beads) - 1:")
    ),
    LINE.seed_fault("outer-rings-misnumbered", "strike", "shoot", ("4 * k * (k - 1)", "8 * (k - 1)")),
    LINE.seed_fault("five-needed", "explode", "burst", ("if size >= 4:", "if size > 4:")),
    LINE.seed_fault(
        "triples-split", "regroup", "split", ("while queue and queue[0] == color:", "if queue and queue[0] == color:")
    ),
    LINE.seed_fault(
        "struck-marbles-score-one", "output", None, ("killed += beads.pop(i)", "killed += beads.pop(i) > 0")
    ),
    SCRIPT.seed_fault("strike-always-full", "strike", None, ("range(1, s + 1)", "range(1, n // 2 + 1)")),
    SCRIPT.seed_fault("slide-loses-the-last", "slide", None, ("[v for v in a if v]", "[v for v in a if v][:-1]")),
    SCRIPT.seed_fault("first-marble-never-explodes", "explode", None, ("left = 1\n", "left = 2\n")),
    SCRIPT.seed_fault("pair-takes-the-next-number", "regroup", None, ("[run, a[i - 1]]", "[run, a[i]]")),
    CLASS.seed_fault(
        "strike-never-advances",
        "strike",
        "attack",
        ("y, x = y + dy, x + dx", "y, x = self.center + dy, self.center + dx"),
    ),
    CLASS.seed_fault("two-waves-at-most", "explode", None, ("while True:", "for _ in range(2):")),
    CLASS.seed_fault(
        "ones-never-explode", "explode", "explode", ("if len(chunk) >= 4:", "if len(chunk) >= 4 and chunk[0] > 1:")
    ),
    CLASS.seed_fault(
        "last-pair-never-fits", "regroup", "write_back", ("zip(self.route, items)", "zip(self.route[:-2], items)")
    ),
]

# These show only on inputs near a bound.
BOUNDARY_FAULTS = [
    GRID.seed_fault(
        "slide-recurses-too-deep",
        None,
        None,
        blizzard.RECURSIVE_PULL,
        ("input = sys.stdin.readline", "sys.setrecursionlimit(600)\ninput = sys.stdin.readline"),
    ),
    GRID.seed_fault("reach-capped-at-11", "strike", "magic", ("range(1, s + 1)", "range(1, min(s + 1, 12))")),
    LINE.seed_fault("line-capped-at-600", "regroup", "split", ("result[:limit]", "result[: min(limit, 600)]")),
    SCRIPT.seed_fault("99-turns-at-most", "strike", None, ("for d, s in spells:", "for d, s in spells[:99]:")),
    LINE.seed_fault(
        "chain-capped-at-50",
        "explode",
        None,
        (
            "while points := burst(beads):\n            answer += points",
            "for _ in range(50):\n            answer += burst(beads)",
        ),
    ),
    CLASS.seed_fault(
        "eleven-rings-at-most", None, None, ("range(1, self.center + 1)", "range(1, min(self.center + 1, 12))")
    ),
]

FAULTS = SINGLE_MISTAKES + MISTAKE_PAIRS + OTHER_FAULTS + BOUNDARY_FAULTS
