"""Faults in the Python programs for ruins."""

from planted.model import CorrectProgram

GLOBALS = CorrectProgram("ruins", "ruins_globals.py", [])
CLASS = CorrectProgram("ruins", "ruins_class.py", [])
SCRIPT = CorrectProgram("ruins", "ruins_script.py", [])
PURE = CorrectProgram("ruins", "ruins_pure.py", [])

ROW_FIRST = ("for x in (1, 2, 3) for y in (1, 2, 3)", "for y in (1, 2, 3) for x in (1, 2, 3)")
FROM_THE_TOP = ("for i in range(4, -1, -1):", "for i in range(5):")
ANTICLOCKWISE = ("zip(*part[::-1])]", "zip(*part)][::-1]")
WALL_RESTARTS = ("    score = 0\n", "    score = p = 0\n")
LAST_TIE = ("if value > best[0]:", "if value >= best[0]:")
CLOCKWISE_DFS = ("(r + 1, c), (r, c - 1), (r, c + 1)", "(r, c + 1), (r + 1, c), (r, c - 1)")
DEPTH_FOR_SIZE = [
    ("def dfs(self, r, c, seen, group):", "def dfs(self, r, c, seen, group, size=1):"),
    ("group.append((r, c))", "group.append((r, c))\n        self.size = max(self.size, size)"),
    ("self.dfs(nr, nc, seen, group)", "self.dfs(nr, nc, seen, group, size + 1)"),
    ("group = []", "group, self.size = [], 0"),
    ("found.append(group)", "found.append((self.size, group))"),
    ("len(group) for group in self.groups() if len(group) > 2", "size for size, _ in self.groups() if size > 2"),
    ("for group in self.groups():", "for size, group in self.groups():"),
    ("if len(group) >= 3:", "if size >= 3:"),
    ("gained += len(group)", "gained += size"),
]

CHAIN_VALUE = """\
def chain_value(grid, wall):
    value = 0
    while value <= len(wall) and (cells := treasure(grid)):
        grid = replaced(grid, cells, wall[value:])
        value += len(cells)
    return value


def main():"""

SINGLE_MISTAKES = [
    PURE.seed_mistake("row-before-column", "rotate", "turned", ROW_FIRST),
    CLASS.seed_mistake(
        "position-before-angle",
        "rotate",
        "spin",
        ("(-self.worth(), quarters, c, r)", "(-self.worth(), c, r, quarters)"),
        ("loss, angle, col, row =", "loss, col, row, angle ="),
    ),
    GLOBALS.seed_mistake("last-tie-wins", "rotate", "rotate", LAST_TIE),
    PURE.seed_mistake("180-and-270-swapped", "rotate", "turned", ("elif degrees == 180:", "elif degrees == 270:")),
    SCRIPT.seed_mistake("anticlockwise", "rotate", None, ANTICLOCKWISE),
    SCRIPT.seed_mistake("only-90-tried", "rotate", None, ("for _ in range(rot):", "if rot:")),
    CLASS.seed_mistake("always-applies-90", "rotate", "spin", ("self.spin(row, col, angle)", "self.spin(row, col, 1)")),
    CLASS.seed_mistake(
        "last-centres-skipped",
        "rotate",
        "spin",
        ("for r in range(2, 5):", "for r in range(2, 4):"),
        ("for c in range(2, 5):", "for c in range(2, 4):"),
    ),
    PURE.seed_mistake(
        "chooses-by-chain",
        "rotate",
        "turned",
        ("def main():", CHAIN_VALUE),
        ("len(treasure(turned(grid, *move)))", "chain_value(turned(grid, *move), wall[used:])"),
    ),
    PURE.seed_mistake("plays-on", "stop", "turned", ("            break\n", "            continue\n")),
    GLOBALS.seed_mistake("plays-on-printing-0", "stop", "rotate", ("    if value == 0:\n        break\n", "")),
    SCRIPT.seed_mistake(
        "stops-without-chain",
        "stop",
        None,
        ("    ans.append(score)\n", "    ans.append(score)\n    if score == best_cnt:\n        break\n"),
    ),
    GLOBALS.seed_mistake(
        "bfs-counts-twice",
        None,
        None,
        ("                visited[nx][ny] = True\n", ""),
        ("        cells.append((x, y))\n", "        visited[x][y] = True\n        cells.append((x, y))\n"),
    ),
    CLASS.seed_mistake("dfs-measures-depth", None, None, *DEPTH_FOR_SIZE, CLOCKWISE_DFS),
    # The same mistake, but a search's depth depends on the order of the neighbours, so the outputs can differ.
    CLASS.seed_fault("dfs-depth-vertical-first", None, None, *DEPTH_FOR_SIZE, mistakes=("dfs-measures-depth",)),
    CLASS.seed_mistake("no-chain", "collect", None, ("while gained := self.dig():", "if gained := self.dig():")),
    CLASS.seed_mistake(
        "refills-relic-by-relic",
        "refill",
        "restock",
        (
            "for r, c in group:\n                    self.grid[r][c] = 0\n",
            "for r, c in group:\n                    self.grid[r][c] = 0\n                self.restock()\n",
        ),
        ("            score += gained\n            self.restock()\n", "            score += gained\n"),
    ),
    PURE.seed_mistake("refills-row-by-row", "refill", "replaced", ("(p[1], -p[0])", "(-p[0], p[1])")),
    GLOBALS.seed_mistake("refills-from-the-top", "refill", "fill", FROM_THE_TOP),
    SCRIPT.seed_mistake("wall-restarts", "refill", None, WALL_RESTARTS),
    GLOBALS.seed_mistake("prints-grand-total", "output", None, ("print(*answer)", "print(sum(answer))")),
]

MISTAKE_PAIRS = [
    PURE.seed_fault(
        "row-first-and-no-chain",
        None,
        None,
        ROW_FIRST,
        ("while cells:", "if cells:"),
        mistakes=("row-before-column", "no-chain"),
    ),
    GLOBALS.seed_fault(
        "last-tie-and-from-the-top",
        None,
        None,
        LAST_TIE,
        FROM_THE_TOP,
        mistakes=("last-tie-wins", "refills-from-the-top"),
    ),
    SCRIPT.seed_fault(
        "anticlockwise-and-wall-restarts",
        None,
        None,
        ANTICLOCKWISE,
        WALL_RESTARTS,
        mistakes=("anticlockwise", "wall-restarts"),
    ),
]

OTHER_FAULTS = [
    GLOBALS.seed_fault(
        "270-never-tried", "rotate", "rotate", ("for times in range(1, 4):", "for times in range(1, 3):")
    ),
    GLOBALS.seed_fault("block-mirrored", "rotate", "rotate", ("old[x + 2 - j][y + i]", "old[x + j][y + i]")),
    GLOBALS.seed_fault("centre-transposed", "rotate", "rotate", ("rotate(board, x, y)", "rotate(board, y, x)")),
    GLOBALS.seed_fault("wall-skips-one", "refill", "fill", ("        fill()\n", "        fill()\n        idx += 1\n")),
    GLOBALS.seed_fault("stops-at-three", "stop", None, ("if value == 0:", "if value <= 3:")),
    GLOBALS.seed_fault("last-wave-scored", "output", None, ("total += got", "total = got")),
    GLOBALS.seed_fault("pairs-are-relics", None, None, ("if len(cells) < 3:", "if len(cells) < 2:")),
    CLASS.seed_fault("ring-cells-swapped", "rotate", "spin", ("(1, 1), (1, 0), (1, -1)", "(1, 1), (1, -1), (1, 0)")),
    CLASS.seed_fault("three-not-collected", "collect", "dig", ("if len(group) >= 3:", "if len(group) > 3:")),
    CLASS.seed_fault(
        "one-relic-a-wave",
        "collect",
        "dig",
        ("self.grid[r][c] = 0\n", "self.grid[r][c] = 0\n                break\n"),
    ),
    CLASS.seed_fault("wall-from-its-end", "refill", "restock", ("self.spare.popleft()", "self.spare.pop()")),
    CLASS.seed_fault("counts-relics", "rotate", "spin", ("sum(len(group) for group", "sum(1 for group")),
    SCRIPT.seed_fault(
        "diagonals-collected",
        "collect",
        None,
        ("(0, -1), (0, 1)):", "(0, -1), (0, 1), (1, 1), (1, -1), (-1, 1), (-1, -1)):"),
    ),
    SCRIPT.seed_fault("never-collects-leftwards", "collect", None, ("(1, 0), (0, -1), (0, 1)", "(1, 0), (0, 1)")),
    SCRIPT.seed_fault("refills-from-the-right", "refill", None, ("for x in range(5):", "for x in range(4, -1, -1):")),
    SCRIPT.seed_fault("larger-row-wins", "rotate", None, ("for si in range(3):", "for si in range(2, -1, -1):")),
    PURE.seed_fault("270-is-a-flip", "rotate", "turned", ("result[cy - x][cx + y]", "result[cy - x][cx - y]")),
    PURE.seed_fault("90-tried-last", "rotate", "turned", ("in (90, 180, 270)", "in (180, 270, 90)")),
    PURE.seed_fault("wall-number-reused", "refill", "replaced", ("used += len(cells)", "used += len(cells) - 1")),
    PURE.seed_fault(
        "score-carried-over", "output", None, ("        score = 0\n", "        score = sum(scores[-1:])\n")
    ),
]

# These show only on inputs near a bound.
BOUNDARY_FAULTS = [
    GLOBALS.seed_fault("wall-wraps-at-256", "refill", "fill", ("wall[idx]", "wall[idx if idx < 256 else idx - 256]")),
    GLOBALS.seed_fault("nine-turns-at-most", "stop", None, ("for _ in range(K):", "for _ in range(min(K, 9)):")),
    GLOBALS.seed_fault("chain-capped-at-20", "collect", None, ("    while True:\n", "    for _ in range(20):\n")),
    CLASS.seed_fault("wall-holds-299", None, None, ("deque(numbers)", "deque(list(numbers)[:299])")),
    CLASS.seed_fault("relic-capped-at-15", "collect", "dig", ("for r, c in group:", "for r, c in group[:15]:")),
    SCRIPT.seed_fault("last-wall-number-unread", "refill", None, ("nums[p]", "nums[0 if p == M - 1 else p]")),
    PURE.seed_fault("total-wraps-at-256", "output", None, ("scores.append(score)", "scores.append(score % 256)")),
]

FAULTS = SINGLE_MISTAKES + MISTAKE_PAIRS + OTHER_FAULTS + BOUNDARY_FAULTS
