"""Faults in the Python programs for blizzard."""

from planted.model import CorrectProgram

GRID = CorrectProgram("blizzard", "blizzard_grid.py", [])
LINE = CorrectProgram("blizzard", "blizzard_line.py", [])
SCRIPT = CorrectProgram("blizzard", "blizzard_script.py", [])
CLASS = CorrectProgram("blizzard", "blizzard_class.py", [])

GRID_OLD_TAIL = (
    "        board[r][c] = balls[i] if i < len(balls) else 0\n",
    "        if i < len(balls):\n            board[r][c] = balls[i]\n",
)
GRID_ONE_WAVE = ("while bomb():", "if bomb():")
LINE_STRIKE_SHIFTS = ("in reversed(targets):", "in targets:")
LINE_ONE_RUN = ("found.append((start, size, color))\n", "found.append((start, size, color))\n            break\n")
LINE_PAIR_REVERSED = ("[count, color]", "[color, count]")
SCRIPT_LAST_RUN_DROPPED = ("    if size > 0:\n        b += [run, a[size]]\n", "")
SCRIPT_LAST_RUN_STAYS = ("if right - left >= 4:", "if right <= size and right - left >= 4:")


def seed_shared_mistakes(grid, line, script, class_):
    """The mistakes that blizzard and tower have in common, in these four programs."""
    return [
        line.seed_mistake("strike-indices-shift", "strike", "shoot", LINE_STRIKE_SHIFTS),
        class_.seed_mistake(
            "assumes-s-hit",
            "slide",
            "play",
            (
                "        self.attack(direction, reach)\n",
                "        count = len(self.unwind())\n        self.attack(direction, reach)\n",
            ),
            ("items = self.unwind()", "items = self.unwind()[: max(count - reach, 0)]"),
        ),
        line.seed_mistake(
            "last-run-never-explodes",
            "explode",
            "burst",
            ("if size >= 4:", "if start + size < len(beads) and size >= 4:"),
        ),
        line.seed_mistake("one-run-at-a-time", "explode", "burst", LINE_ONE_RUN),
        line.seed_mistake(
            "one-run-of-each-number",
            "explode",
            "burst",
            ("found = []", "found = {}"),
            ("found.append((start, size, color))", "found[color] = (start, size, color)"),
            ("reversed(found)", "sorted(found.values(), reverse=True)"),
        ),
        grid.seed_mistake("one-wave-only", "explode", None, GRID_ONE_WAVE),
        grid.seed_mistake(
            "next-run-one-short",
            "explode",
            "bomb",
            (
                "doomed += same\n        same = [(r, c)]\n",
                "doomed += same\n            same = []\n        else:\n            same = [(r, c)]\n",
            ),
        ),
        line.seed_mistake("explosion-indices-shift", "explode", "burst", ("in reversed(found):", "in found:")),
        class_.seed_mistake(
            "crash-on-empty-board",
            None,
            None,
            ("result = []\n        for item in items:", "result = [[items[0]]]\n        for item in items[1:]:"),
        ),
        script.seed_mistake("ghost-marble", "regroup", None, ("    if size > 0:\n        b +=", "    b +=")),
        grid.seed_mistake("old-tail-survives", "regroup", "change", GRID_OLD_TAIL),
        script.seed_mistake("last-run-dropped", "regroup", None, SCRIPT_LAST_RUN_DROPPED),
        class_.seed_mistake(
            "pair-reversed", "regroup", "transform", ("[len(chunk), chunk[0]]", "[chunk[0], len(chunk)]")
        ),
        line.seed_mistake("overflow-kept", "regroup", "split", ("return result[:limit]", "return result")),
        script.seed_mistake("overflow-crashes", None, None, ("range(min(len(b), n * n))", "range(len(b))")),
        grid.seed_mistake(
            "line-one-short",
            None,
            None,
            (
                "            path.append((r, c))\n",
                "            if (r, c) == (0, 0):\n                return\n            path.append((r, c))\n",
            ),
        ),
    ]


SINGLE_MISTAKES = [
    GRID.seed_mistake(
        "other-direction-codes",
        "strike",
        "magic",
        ("dr = [0, -1, 1, 0, 0]", "dr = [0, 0, 1, 0, -1]"),
        ("dc = [0, 0, 0, -1, 1]", "dc = [0, 1, 0, -1, 0]"),
    ),
    CLASS.seed_mistake(
        "scores-struck-marbles",
        "output",
        None,
        ("y, x = y + dy, x + dx\n", "y, x = y + dy, x + dx\n            self.total += self.field[y][x]\n"),
    ),
    *seed_shared_mistakes(GRID, LINE, SCRIPT, CLASS),
]

MISTAKE_PAIRS = [
    GRID.seed_fault(
        "one-wave-and-old-tail",
        None,
        None,
        GRID_ONE_WAVE,
        GRID_OLD_TAIL,
        mistakes=("one-wave-only", "old-tail-survives"),
    ),
    SCRIPT.seed_fault(
        "last-run-forgotten-twice",
        None,
        None,
        SCRIPT_LAST_RUN_STAYS,
        SCRIPT_LAST_RUN_DROPPED,
        mistakes=("last-run-never-explodes", "last-run-dropped"),
    ),
]

OTHER_FAULTS = [
    GRID.seed_fault("strike-one-short", "strike", "magic", ("range(1, s + 1)", "range(1, s)")),
    GRID.seed_fault("left-and-right-swapped", "strike", "magic", ("dc = [0, 0, 0, -1, 1]", "dc = [0, 0, 0, 1, -1]")),
    GRID.seed_fault(
        "slide-wipes-unmoved-marbles",
        "slide",
        "pull",
        ("ball, board[r][c] = board[r][c], 0", "ball = board[r][c]"),
        ("board[fr][fc] = ball", "board[fr][fc] = ball\n            board[r][c] = 0"),
    ),
    GRID.seed_fault(
        "first-doomed-marble-survives", "explode", "bomb", ("for r, c in doomed:", "for r, c in doomed[1:]:")
    ),
    GRID.seed_fault("length-capped-at-two", "regroup", "change", ("balls[-2] += 1", "balls[-2] = 2")),
    LINE.seed_fault("only-the-farthest-struck", "strike", "shoot", ("for k in range(1, s + 1)", "for k in [s]")),
    LINE.seed_fault("three-explode", "explode", "burst", ("if size >= 4:", "if size >= 3:")),
    LINE.seed_fault("only-four-of-a-run-go", "explode", "burst", ("start : start + size]", "start : start + 4]")),
    LINE.seed_fault("one-marble-too-many-kept", "regroup", "split", ("split(beads, n * n - 1)", "split(beads, n * n)")),
    SCRIPT.seed_fault("strike-one-too-far", "strike", None, ("range(1, s + 1)", "range(1, min(s + 1, n // 2) + 1)")),
    SCRIPT.seed_fault("slide-loses-the-top-row", "slide", None, ("[v for v in a if v]", "[v for v in a[:-n] if v]")),
    SCRIPT.seed_fault("exactly-four-explode", "explode", None, ("if right - left >= 4:", "if right - left == 4:")),
    SCRIPT.seed_fault(
        "count-restarts-too-high", "regroup", None, ("            run = 1\n", "            run = min(run, 2)\n")
    ),
    SCRIPT.seed_fault("threes-score-two", "output", None, ("3 * cnt[3]", "2 * cnt[3]")),
    CLASS.seed_fault("up-and-down-swapped", "strike", "attack", ("1: (-1, 0), 2: (1, 0)", "1: (1, 0), 2: (-1, 0)")),
    CLASS.seed_fault(
        "slide-loses-the-first", "slide", "unwind", ("for y, x in self.route if", "for y, x in self.route[1:] if")
    ),
    CLASS.seed_fault(
        "singles-not-paired",
        "regroup",
        "transform",
        ("pairs += [len(chunk), chunk[0]]", "pairs += [len(chunk), chunk[0]] if len(chunk) > 1 else chunk"),
    ),
    CLASS.seed_fault(
        "scores-a-point-a-marble", "output", None, ("self.total += sum(chunk)", "self.total += len(chunk)")
    ),
]

RECURSIVE_PULL = (
    "def pull():\n    front = 0\n    for r, c in path:\n        if board[r][c] > 0:\n"
    "            ball, board[r][c] = board[r][c], 0\n            fr, fc = path[front]\n"
    "            board[fr][fc] = ball\n            front += 1\n",
    "def pull(i=0, front=0):\n    if i == len(path):\n        return\n    r, c = path[i]\n    if board[r][c] > 0:\n"
    "        ball, board[r][c] = board[r][c], 0\n        fr, fc = path[front]\n"
    "        board[fr][fc] = ball\n        front += 1\n    pull(i + 1, front)\n",
)

# These show only on inputs near a bound.
BOUNDARY_FAULTS = [
    GRID.seed_fault("slide-recurses-too-deep", None, None, RECURSIVE_PULL),
    GRID.seed_fault("99-turns-at-most", "strike", None, ("for _ in range(M):", "for _ in range(min(M, 99)):")),
    LINE.seed_fault("reach-capped-at-23", "strike", "shoot", ("range(1, s + 1)", "range(1, min(s + 1, 24))")),
    LINE.seed_fault("line-capped-at-2048", "regroup", "split", ("result[:limit]", "result[: min(limit, 2048)]")),
    SCRIPT.seed_fault("array-holds-2400", None, None, ("a = [0] * (n * n)\ny, x", "a = [0] * min(n * n, 2400)\ny, x")),
    CLASS.seed_fault("chain-capped-at-100", "explode", None, ("while True:", "for _ in range(100):")),
    CLASS.seed_fault("score-wraps-at-4096", "output", None, ("print(game.total)", "print(game.total % 4096)")),
]

FAULTS = SINGLE_MISTAKES + MISTAKE_PAIRS + OTHER_FAULTS + BOUNDARY_FAULTS
