"""Tornado: give each share a forward and a sideways offset, so that one table serves all four directions."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from banrye.kit.fields import Field
from banrye.kit.frames import DIRECTION_NAMES, EventStream, Frame, phase, start
from banrye.kit.grid import (
    Board,
    Cell,
    Direction,
    Grid,
    build_board,
    get_offset,
    get_spiral_cells,
    rotate_direction,
    shift_cell,
)
from banrye.kit.limits import Baekjoon, Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import Rows, Shape, list_lower_values
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text
from banrye.puzzles.fast import tornado as fast

METADATA = PuzzleMetadata(
    id="tornado",
    title=Text("Wizard Shark and the Tornado", "마법사 상어와 토네이도"),
    aliases=("20057", "토네이도", "cleaning-is-joyful", "청소는 즐거워"),
    exam="2020 H2",
    kind="game",
    judges=[Baekjoon(1, 512), Codetree(1)],
    rules=(
        Text(
            "A tornado starts at the centre of a field of sand, where there is none. It spirals out to (1,1), one "
            "cell a turn: left 1, down 1, right 2, up 2, left 3, and so on.",
            "토네이도가 모래가 없는 가운데 칸에서 출발해 (1,1)까지 한 칸씩 나선으로 이동합니다. 왼쪽 1칸, 아래 1칸, "
            "오른쪽 2칸, 위 2칸, 왼쪽 3칸, ... 순서입니다.",
        ),
        Text(
            "It scatters all the sand of the cell that it enters. Seen from that cell, 5% goes two cells ahead. On "
            "each side, 10% goes diagonally ahead, 7% one cell aside, 2% two cells aside and 1% diagonally behind. "
            "Each share is rounded down, and the rest, α, goes one cell ahead. Print how much sand leaves the field.",
            "도착한 칸의 모래는 모두 흩날립니다. 그 칸에서 진행 방향으로 두 칸 앞에 5%, 양옆으로 각각 대각선 앞에 "
            "10%, 한 칸 옆에 7%, 두 칸 옆에 2%, 대각선 뒤에 1%가 갑니다. 각각 소수점은 버리고, 남은 모래(α)는 한 칸 "
            "앞으로 갑니다. 격자 밖으로 나간 모래의 양을 출력합니다.",
        ),
    ),
)


# The input

SIDE = Field(Text("N (the side of the field)", "N(격자의 크기)"), 3, 499, small=7, hard_min=1, hard_max=999, step=2)
SAND = Field(Text("the sand at row {row}, column {column}", "{row}행 {column}열의 모래"), 0, 1000, hard_max=10**9)
CENTRE = Field(Text("the sand at the centre", "가운데 칸의 모래"), 0, 0, hard_max=10**9)

_EVEN_SIDE = Text("N must be odd, or the field has no centre.", "가운데 칸이 있으려면 N은 홀수여야 합니다.")


def read_input(schema: InputSchema) -> Grid:
    side = schema.read_size(SIDE)
    if side % 2 == 0:
        schema.reject_input("even_side", _EVEN_SIDE)
    return schema.read_grid(SAND, side, side, fixed={(side // 2, side // 2): CENTRE})


# The rules

# Keyed by (cells ahead, cells to the right).
PERCENTS = {(2, 0): 5, (1, 1): 10, (0, 1): 7, (0, 2): 2, (-1, 1): 1, (1, -1): 10, (0, -1): 7, (0, -2): 2, (-1, -1): 1}


def simulate_case(grid: Grid) -> EventStream:
    side, sand, lost = len(grid), build_board(grid), 0
    route = [(side // 2, side // 2), *get_spiral_cells(side)]
    yield render_start(0, sand, route[0])
    for turn, (before, cell) in enumerate(pairwise(route), 1):
        direction = get_offset(before, cell)
        amount, sand[cell] = sand[cell], 0
        shares = {
            shift_cell(cell, step): amount * percent // 100 for step, percent in get_scatter_pattern(direction).items()
        }
        rest = amount - sum(shares.values())
        shares[shift_cell(cell, direction)] = rest
        for target, share in shares.items():
            if target in sand:
                sand[target] += share
            else:
                lost += share
        yield render_scatter(turn, sand, lost, cell, direction, amount, shares)
    return lost


@cache
def get_scatter_pattern(direction: Direction) -> dict[Direction, int]:
    """Return the percentage for each cell offset, for a tornado that moves in `direction`."""
    right = rotate_direction(direction, 1)
    return {
        shift_cell(shift_cell((0, 0), direction, ahead), right, sideways): percent
        for (ahead, sideways), percent in PERCENTS.items()
    }


# The replay


def build_scene(grid: Grid) -> Scene:
    return Scene(
        panels={BOARD: Panel(Text("Sand", "모래"))},
        value_labels={"score": Text("Sand lost", "밖으로 나간 모래")},
        legend={"focus": Text("the tornado", "토네이도"), "added": Text("gained sand", "모래가 늘어난 칸")},
    )


@start
def render_start(sand: Board, centre: Cell) -> Frame:
    caption = Text("The tornado starts at the centre.", "토네이도는 가운데 칸에서 출발합니다.")
    return Frame(caption, sand, score=0).mark_cells("focus", [centre])


@phase("scatter", "흩날리기")
def render_scatter(sand: Board, lost: int, cell: Cell, direction: Direction, amount: int, shares: Board) -> Frame:
    caption = Text("The tornado moves {way} to {cell}.", "토네이도가 {way}으로 움직여 {cell} 칸에 도착합니다.")
    caption = caption.format(way=DIRECTION_NAMES[direction], cell=format_cell(cell))
    parts = ", ".join(f"{percent}%: {amount * percent // 100}" for percent in sorted(set(PERCENTS.values())))
    parts += f", α: {shares[shift_cell(cell, direction)]}"
    outside = sum(share for target, share in shares.items() if target not in sand)
    if amount:
        caption += Text(
            f"Its sand, {amount}, scatters (per cell, {parts}), and {outside} of it leaves the field.",
            f"모래 {amount}만큼이 흩날리고(칸마다 {parts}), 그중 {outside}만큼이 격자 밖으로 나갑니다.",
        )
    else:
        caption += Text("There is no sand to scatter.", "흩날릴 모래가 없습니다.")
    frame = Frame(caption, sand, score=lost).add_arrows({cell: direction}).mark_cells("focus", [cell])
    return frame.mark_cells("added", (target for target, share in shares.items() if share))


# The mistakes

_REST_RULE = Text(
    "α is what the nine rounded shares leave.", "α는 소수점을 버린 아홉 칸의 몫을 모두 빼고 남은 양입니다."
)

MISTAKES = [
    Mistake(
        "rest-is-55-percent",
        "scatter",
        {"amount - sum(shares.values())": "amount * 55 // 100"},
        Text("α is taken as 55%", "α를 55%로 계산"),
        _REST_RULE
        + Text(
            "The program takes 55%, so what was rounded off vanishes.",
            "이 프로그램은 55%로 계산해서 버린 소수점만큼 모래가 사라집니다.",
        ),
    ),
    Mistake(
        "lost-shares-stay-in-the-rest",
        "scatter",
        {"sum(shares.values())": "sum(shares[target] for target in shares if target in sand)"},
        Text("Shares that leave the field stay in α", "밖으로 나간 모래를 α에서 안 뺌"),
        _REST_RULE
        + Text(
            "The program subtracts only those that land on the field.", "이 프로그램은 격자 안에 떨어진 몫만 뺍니다."
        ),
    ),
    Mistake(
        "lost-rest-is-not-counted",
        "scatter",
        {"lost += share": "lost += share * (target != shift_cell(cell, direction))"},
        Text("α is not counted when it leaves", "밖으로 나간 α를 안 셈"),
        Text(
            "α can leave the field like any share. The program doesn't add it to the answer then.",
            "α도 격자 밖으로 나갈 수 있습니다. 이 프로그램은 그 양을 답에 더하지 않습니다.",
        ),
    ),
    Mistake(
        "stops-early",
        "scatter",
        {"pairwise(route)": "pairwise(route[:-1])"},
        Text("The tornado stops before (1,1)", "(1,1)에 닿기 전에 멈춤"),
        Text(
            "The tornado runs along the top row, and scatters the sand of (1,1) too. The program leaves out that last "
            "cell, or that whole stretch.",
            "토네이도는 맨 윗줄을 지나 (1,1)의 모래까지 흩날립니다. 이 프로그램은 마지막 칸이나 마지막 줄을 "
            "빠뜨립니다.",
        ),
        variants=[{"pairwise(route)": "pairwise(route[: 1 - side])"}],
    ),
]


# The shapes

SHAPES = [
    Shape(
        "heaps",
        Text("a few heaps on bare ground", "모래가 몇 칸에만 쌓여 있음"),
        {SAND: (0,) * 12 + (9, 99, 100, 1000)},
    )
]


def generate_cropped_reductions(grid: Grid) -> Iterator[Rows]:
    """Yield the grid with its outer rings removed, which preserves the centre."""
    middle = len(grid) // 2
    for radius in list_lower_values(middle, 1):
        kept = slice(middle - radius, middle + radius + 1)
        yield [[2 * radius + 1], *(row[kept] for row in grid[kept])]


PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    fast_solver=fast.compute_lost_sand,
    reduction_pass=generate_cropped_reductions,
)
