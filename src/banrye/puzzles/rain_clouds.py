"""Rain Clouds: cloud movement wraps around the edges, but the water copy step doesn't."""

from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import DIRECTION_NAMES, EventStream, Frame, format_list, phase, start
from banrye.kit.grid import DOWN, LEFT, RIGHT, UP, Board, Cell, Direction, build_grid, shift_cell, wrap_cell
from banrye.kit.limits import Baekjoon
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import Shape
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text, format_count

METADATA = PuzzleMetadata(
    id="rain-clouds",
    title=Text("Wizard Shark and the Rain Clouds", "마법사 상어와 비바라기"),
    aliases=("21610", "비바라기"),
    exam="2021 H1",
    kind="game",
    judges=[Baekjoon(1, 1024, vm_seconds=1)],
    rules=(
        Text(
            "Each cell holds some water, and four clouds start on the bottom left 2×2 cells. An order moves every "
            "cloud s cells in direction d; for this, opposite edges are joined. Each cloud then adds 1 to its cell, "
            "and vanishes.",
            "칸마다 물이 있고, 구름은 왼쪽 아래 2×2 칸에서 시작합니다. 명령마다 모든 구름이 d 방향으로 s칸 "
            "이동하는데, 이때는 격자의 양 끝이 이어져 있습니다. 구름은 도착한 칸의 물을 1 늘리고 사라집니다.",
        ),
        Text(
            "Next, each of those cells gains 1 for every diagonal neighbour that has water; for this, the edges are "
            "not joined. Last, every other cell with 2 or more loses 2 and makes a cloud. Print the water in all "
            "after M orders.",
            "그다음 비가 내린 칸마다 물이 있는 대각선 이웃 칸의 수만큼 물이 늘어납니다. 이때는 경계를 넘지 않습니다. "
            "마지막으로 비가 내린 칸을 빼고, 물이 2 이상인 칸마다 물이 2 줄고 구름이 생깁니다. 명령 M번 뒤 물의 합을 "
            "출력합니다.",
        ),
        Text("d = 1 to 8 is ←, ↖, ↑, ↗, →, ↘, ↓, ↙.", "d는 1부터 8까지 차례로 ←, ↖, ↑, ↗, →, ↘, ↓, ↙입니다."),
    ),
)


# The input

SIDE = Field(Text("N (the side of the board)", "N(격자 한 변의 길이)"), 2, 50, small=5, hard_max=100)
ORDERS = Field(Text("M (the number of orders)", "M(명령의 수)"), 1, 100, small=5, hard_min=0, hard_max=1000)
WATER = Field(
    Text("the water at row {row}, column {column}", "{row}행 {column}열의 물"), 0, 100, small=5, hard_max=10**9
)
DIRECTION = Field(Text("d (the direction) of order {index}", "{index}번째 명령의 d(방향)"), 1, 8)
DISTANCE = Field(
    Text("s (the distance) of order {index}", "{index}번째 명령의 s(거리)"), 1, 50, small=9, hard_min=0, hard_max=10**9
)


class Case(NamedTuple):
    side: int
    water: Board
    orders: list[tuple[int, ...]]


def read_input(schema: InputSchema) -> Case:
    side, orders = schema.read_size(SIDE), schema.read_turn_count(ORDERS)
    return Case(side, schema.read_board(WATER, side, side), schema.read_rows(orders, DIRECTION, DISTANCE))


# The rules

DIRECTIONS = (LEFT, (-1, -1), UP, (-1, 1), RIGHT, (1, 1), DOWN, (1, -1))


def simulate_case(case: Case) -> EventStream:
    side, water, orders = case
    clouds = [(side - 1, 0), (side - 1, 1), (side - 2, 0), (side - 2, 1)]
    yield render_start(0, case, clouds)
    for turn, (code, distance) in enumerate(orders, 1):
        direction = DIRECTIONS[code - 1]
        clouds = [wrap_cell(shift_cell(cloud, direction, distance), side, side) for cloud in clouds]
        for cloud in clouds:
            water[cloud] += 1
        yield render_rain(turn, case, clouds, direction, distance)
        gains = {cell: count_wet_diagonals(case, cell) for cell in clouds}
        for cell, gain in gains.items():
            water[cell] += gain
        yield render_copy(turn, case, gains)
        rained_on = set(clouds)  # a set, for O(1) membership tests
        clouds = [cell for cell in water if water[cell] >= 2 and cell not in rained_on]
        for cell in clouds:
            water[cell] -= 2
        yield render_form(turn, case, clouds, rained_on)
    return sum(water.values())


def count_wet_diagonals(case: Case, cell: Cell) -> int:
    row, column = cell
    diagonals = (row - 1, column - 1), (row - 1, column + 1), (row + 1, column - 1), (row + 1, column + 1)
    return sum(case.water.get(diagonal, 0) > 0 for diagonal in diagonals)


# The replay

SKY, CLOUD = "clouds", 1


def build_scene(case: Case) -> Scene:
    return Scene(
        panels={
            BOARD: Panel(Text("Water", "물"), "table"),
            SKY: Panel(Text("Clouds", "구름"), symbols={CLOUD: "~"}, wraps=True),
        },
        value_labels={"score": Text("Water in all", "물의 합")},
        legend={"focus": Text("changed", "물이 바뀐 칸"), "resting": Text("just rained on", "방금 비가 내린 칸")},
    )


def build_frame(case: Case, clouds: list[Cell], caption: Text) -> Frame:
    sky = build_grid(dict.fromkeys(clouds, CLOUD), case.side, case.side)
    return Frame(caption, case.water, score=sum(case.water.values())).add_grid(SKY, sky)


@start
def render_start(case: Case, clouds: list[Cell]) -> Frame:
    return build_frame(
        case, clouds, Text("Four clouds (~) start at the bottom left.", "구름(~) 네 개가 왼쪽 아래에서 시작합니다.")
    )


@phase("rain", "비")
def render_rain(case: Case, clouds: list[Cell], direction: Direction, distance: int) -> Frame:
    heading = DIRECTION_NAMES[direction]
    caption = Text(
        f"The clouds move {format_count(distance, 'cell')} {heading.en}; past an edge, "
        "they come back on the other side. "
        "Each adds 1 to its cell.",
        f"구름이 {heading.ko} 방향으로 {distance}칸 이동해 비를 1씩 내립니다. 경계를 넘으면 반대편으로 나옵니다.",
    )
    if not clouds:
        caption = Text("There is no cloud, so no rain falls.", "구름이 없어 비가 내리지 않습니다.")
    return build_frame(case, clouds, caption).mark_cells("focus", clouds)


@phase("copy", "물복사")
def render_copy(case: Case, gains: dict[Cell, int]) -> Frame:
    summary = format_list(f"{format_cell(cell)} +{gain}" for cell, gain in sorted(gains.items()))
    caption = Text(
        "The clouds vanish. Each of their cells gains 1 for every diagonal neighbour on the board that has water: "
        f"{summary}.",
        f"구름이 사라지고, 비가 내린 칸은 격자 안의 대각선 이웃 중 물이 있는 칸의 수만큼 늘어납니다: {summary}.",
    )
    if not gains:
        caption = Text("No rain fell, so no water is copied.", "비가 내린 칸이 없어 물복사도 없습니다.")
    return build_frame(case, [], caption).mark_cells("focus", (cell for cell, gain in gains.items() if gain))


@phase("form", "구름 생성")
def render_form(case: Case, clouds: list[Cell], rained_on: set[Cell]) -> Frame:
    caption = Text(
        "Each cell with 2 or more loses 2 and makes a cloud, unless it was just rained on. That gives "
        f"{format_count(len(clouds), 'cloud')}.",
        f"방금 비가 내린 칸을 빼고, 물이 2 이상인 칸은 2 줄고 구름이 생깁니다. 새 구름은 {len(clouds)}개입니다.",
    )
    return build_frame(case, clouds, caption).mark_cells("focus", clouds).mark_cells("resting", sorted(rained_on))


# The mistakes


def build_early_copy_edits(order: str) -> dict[str, str]:
    """Return edits that make each cloud, iterated in `order`, count its diagonals immediately after it rains."""
    return {
        "for cloud in clouds:": f"gains = {{}}\nfor cloud in {order}:",
        "water[cloud] += 1": "water[cloud] += 1\ngains[cloud] = count_wet_diagonals(case, cloud)",
        "gains = {cell: count_wet_diagonals(case, cell) for cell in clouds}": "",
    }


MISTAKES = [
    Mistake(
        "other-direction-codes",
        "rain",
        {"[code - 1]": "[5 - code]"},
        Text("The other judge's direction codes", "다른 채점 사이트의 방향 번호"),
        Text(
            "On Baekjoon d starts at ← and goes clockwise; on Codetree it starts at → and goes anticlockwise. The "
            "program has the other judge's order.",
            "d는 백준에서는 ←부터 시계 방향, 코드트리에서는 →부터 반시계 방향입니다. 이 프로그램은 다른 쪽 순서를 "
            "씁니다.",
        ),
    ),
    Mistake(
        "copies-during-the-rain",
        "copy",
        build_early_copy_edits("clouds"),
        Text("Copying before all the rain has fallen", "비가 다 내리기 전에 물복사"),
        Text(
            "All the clouds rain before any diagonal is counted. The program does both in one loop, so it misses a "
            "dry cell that is about to get rain.",
            "비가 모두 내린 뒤에 대각선을 셉니다. 이 프로그램은 둘을 한 반복문에서 해서, 곧 비가 내릴 빈 칸을 빼고 "
            "셉니다.",
        ),
        variants=[build_early_copy_edits("sorted(clouds)")],
    ),
    Mistake(
        "diagonals-wrap",
        "copy",
        {"get(diagonal, 0)": "get(wrap_cell(diagonal, case.side, case.side))"},
        Text("Diagonals wrap round the edges", "대각선도 경계를 넘어서 셈"),
        Text(
            "Only moving clouds cross the edges. The program also counts diagonal neighbours on the far side.",
            "경계를 넘는 것은 구름이 이동할 때뿐입니다. 이 프로그램은 대각선을 셀 때도 반대편 칸을 셉니다.",
        ),
    ),
    Mistake(
        "cloud-forms-where-it-rained",
        "form",
        {" and cell not in rained_on": ""},
        Text("A cloud forms where it just rained", "방금 비가 내린 칸에도 구름이 생김"),
        Text(
            "A cell whose cloud has just vanished makes no new one. The program lets it.",
            "방금 구름이 사라진 칸에는 새 구름이 생기지 않습니다. 이 프로그램은 그 칸에도 만듭니다.",
        ),
    ),
    Mistake(
        "old-rain-is-remembered",
        "form",
        {"set(clouds)": "set(clouds) | (rained_on if turn > 1 else set())"},
        Text("The rained-on marks are never cleared", "비가 내린 칸 표시를 초기화하지 않음"),
        Text(
            "Only this order's rain keeps a cell from making a cloud. The program keeps the marks of earlier orders.",
            "구름이 못 생기는 칸은 이번 명령에서 비가 내린 칸뿐입니다. 이 프로그램은 이전 명령의 표시까지 남겨 둡니다.",
        ),
    ),
    Mistake(
        "two-is-not-enough",
        "form",
        {">= 2": "> 2"},
        Text("Exactly 2 makes no cloud", "물이 딱 2이면 구름이 안 생김"),
        Text(
            "A cell with exactly 2 makes a cloud too. The program needs 3.",
            "물이 딱 2인 칸에도 구름이 생깁니다. 이 프로그램은 3 이상이어야 만듭니다.",
        ),
    ),
]


# The shapes

SHAPES = [
    Shape("dry", Text("many cells with no water", "물이 없는 칸이 많음"), {WATER: (0, 0, 0, 1, 2, 3)}),
    Shape("overcast", Text("clouds nearly everywhere", "거의 모든 칸에 구름이 생김"), {WATER: (2, 2, 3, 4, 100)}),
    Shape("gale", Text("the clouds go far", "구름이 멀리 이동함"), {WATER: range(4), DISTANCE: range(40, 51)}),
]


def estimate_cost(case: Case) -> int:
    return len(case.water) * (len(case.orders) + 5)


PUZZLE = Puzzle(METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES, cost_model=estimate_cost)
