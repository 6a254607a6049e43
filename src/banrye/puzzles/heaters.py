"""Goodbye, Heater!: the wind is the same in every round, so precompute it. Store a wall as a pair of cells."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, phase, start
from banrye.kit.grid import (
    DOWN,
    FOUR_DIRECTIONS,
    LEFT,
    RIGHT,
    UP,
    Board,
    Cell,
    Direction,
    build_grid,
    find_cells,
    get_neighbors,
    list_cells,
    rotate_direction,
    shift_cell,
)
from banrye.kit.limits import Baekjoon
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape
from banrye.kit.simulation import Simulation
from banrye.model.steps import ARROWS, BOARD, Panel, Scene, format_cell
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="heaters",
    title=Text("Goodbye, Heater!", "온풍기 안녕!"),
    aliases=("23289", "온풍기"),
    exam="2021 H2",
    kind="game",
    judges=[Baekjoon(2, 1024)],
    rules=(
        Text(
            "All cells start at 0 degrees. In each round, every heater first adds 5 to the cell ahead of it. From "
            "there its wind goes on for 4, 3, 2 and 1: straight ahead, or one cell sideways and then one ahead, never "
            "through a wall. A heater warms a cell only once, but different heaters add up.",
            "모든 칸의 온도는 0에서 시작합니다. 매 턴 먼저 온풍기마다 바로 앞 칸을 5만큼 올리고, 바람이 나아가면서 4, "
            "3, 2, 1만큼 올립니다. 바람은 앞으로 한 칸, 또는 옆으로 한 칸 간 뒤 앞으로 한 칸 가며 벽은 지나지 "
            "못합니다. 한 온풍기는 같은 칸을 한 번만 올리고, 여러 온풍기의 효과는 더해집니다.",
        ),
        Text(
            "Then, between all neighbours with no wall between them, at once, a quarter of the difference, rounded "
            "down, goes from the warmer to the colder. Last, each cell on the edge that is above 0 loses 1.",
            "그다음 사이에 벽이 없는 인접한 두 칸마다 온도 차이를 4로 나눈 몫만큼 높은 쪽에서 낮은 쪽으로 동시에 옮겨 "
            "갑니다. 끝으로 가장 바깥쪽 칸 중 온도가 1 이상인 칸은 1씩 내려갑니다.",
        ),
        Text(
            "On the grid, 1 to 4 are heaters that face right, left, up and down, and 5 is a checked cell. A wall `x y "
            "t` is above (x,y) if t is 0, and right of it if t is 1. Print the first round after which every checked "
            "cell has at least K, or 101 if that is later than 100.",
            "격자의 1~4는 차례로 오른쪽, 왼쪽, 위, 아래를 보는 온풍기이고 5는 조사하는 칸입니다. 벽 `x y t`는 t가 "
            "0이면 (x,y)의 위쪽, 1이면 오른쪽에 있습니다. 조사하는 칸이 모두 K 이상이 되는 첫 턴(먹은 초콜릿 수)을 "
            "출력하고, 100을 넘으면 101을 출력합니다.",
        ),
    ),
)


# The input

HEIGHT = Field(Text("R (the number of rows)", "R(행의 수)"), 2, 20, small=5, hard_min=1, hard_max=50)
WIDTH = Field(Text("C (the number of columns)", "C(열의 수)"), 2, 20, small=5, hard_min=1, hard_max=50)
GOAL = Field(Text("K (the temperature to reach)", "K(목표 온도)"), 1, 1000, hard_max=10**9)
CELL = Field(Text("the cell at row {row}, column {column}", "{row}행 {column}열의 칸"), 0, 5)
WALLS = Field(Text("W (the number of walls)", "W(벽의 수)"), 0, 400, small=6, hard_max=5000)
WALL_SIDE = Field(Text("the side that wall {index} is on", "{index}번째 벽의 방향"), 0, 1)

_NOTHING_TO_TEST = Text(
    "there must be a heater and a checked cell.", "온풍기와 조사하는 칸이 하나 이상씩 있어야 합니다."
)
_HEATER_BLOCKED = Text(
    "no heater may have a wall or the edge right ahead.", "온풍기 바로 앞이 벽이나 격자 밖이면 안 됩니다."
)
_WALL_OUTSIDE = Text("a wall must be between two cells.", "벽은 격자 안의 두 칸 사이에 있어야 합니다.")
_DUPLICATE_WALL = Text("this wall is given twice.", "같은 벽이 두 번 주어졌습니다.")


class Codes(NamedTuple):
    """The meaning of the numeric codes in one judge's input."""

    heaters: Mapping[int, Direction]
    checked: int
    wall_sides: tuple[Direction, Direction]


CODES = Codes({1: RIGHT, 2: LEFT, 3: UP, 4: DOWN}, 5, (UP, RIGHT))


class House(NamedTuple):
    cells: list[Cell]
    heaters: dict[Cell, Direction]
    checked: list[Cell]
    walls: set[tuple[Cell, Cell]]  # each wall in both orders
    goal: int


def read_input(schema: InputSchema) -> House:
    height, width, goal = schema.read_size(HEIGHT), schema.read_size(WIDTH), schema.read_number(GOAL)
    house = read_grid(schema, CODES, height, width, goal)
    read_walls(schema, CODES, house, height, width, schema.read_size(WALLS.replace_high(height * width)))
    return house


def read_grid(schema: InputSchema, codes: Codes, height: int, width: int, goal: int) -> House:
    board = schema.read_board(CELL, height, width)
    heaters = {cell: codes.heaters[board[cell]] for cell in find_cells(board, *codes.heaters)}
    if any(shift_cell(cell, direction) not in board for cell, direction in heaters.items()):
        schema.reject_input("heater_blocked", _HEATER_BLOCKED)
    if not (heaters and codes.checked in board.values()):
        schema.reject_input("nothing_to_test", _NOTHING_TO_TEST)
    return House(list(board), heaters, find_cells(board, codes.checked), set(), goal)


def read_walls(schema: InputSchema, codes: Codes, house: House, height: int, width: int, count: int) -> None:
    outlets = {(cell, shift_cell(cell, direction)) for cell, direction in house.heaters.items()}
    for _ in schema.iterate_records(count):
        cell = schema.read_cell(Text("wall {index}", "{index}번째 벽"), height, width)
        other_side = shift_cell(cell, codes.wall_sides[schema.read_number(WALL_SIDE)])
        if other_side not in house.cells:
            schema.reject_input("wall_outside", _WALL_OUTSIDE)
        elif (cell, other_side) in outlets or (other_side, cell) in outlets:
            schema.reject_input("heater_blocked", _HEATER_BLOCKED)
        elif (cell, other_side) in house.walls:
            schema.report_violation("wall_twice", _DUPLICATE_WALL)
        else:
            house.walls.update([(cell, other_side), (other_side, cell)])


# The rules

Passages = set[tuple[Cell, Cell]]  # ordered pairs of adjacent cells with no wall between them


def simulate_case(house: House) -> EventStream:
    heat = dict.fromkeys(house.cells, 0)
    passages = {
        (cell, neighbour) for cell in heat for neighbour in get_neighbors(cell) if neighbour in heat
    } - house.walls
    edge = [cell for cell in heat if any(neighbour not in heat for neighbour in get_neighbors(cell))]
    wind = Counter[Cell]()
    for heater, direction in house.heaters.items():
        wind.update(compute_wind(heater, direction, passages))
    yield render_start(0, house, heat)
    for turn in range(1, 101):
        heat = {cell: heat[cell] + wind[cell] for cell in heat}
        yield render_wind(turn, house, heat, wind)
        heat = mix_heat(heat, passages)
        yield render_mix(turn, house, heat)
        for cell in edge:
            heat[cell] = max(heat[cell] - 1, 0)
        yield render_edge(turn, house, heat)
        if all(heat[cell] >= house.goal for cell in house.checked):
            return turn
    return 101


def compute_wind(heater: Cell, direction: Direction, passages: Passages) -> Board:
    gains, frontier = {}, {shift_cell(heater, direction)}
    for strength in range(5, 0, -1):
        for cell in frontier:
            gains[cell] = strength
        sideways = {
            (cell, shift_cell(cell, rotate_direction(direction, side))) for cell in frontier for side in (-1, 1)
        }
        frontier |= {neighbour for _, neighbour in sideways & passages}
        frontier = {shift_cell(cell, direction) for cell in frontier if (cell, shift_cell(cell, direction)) in passages}
    return gains


def mix_heat(heat: Board, passages: Passages) -> Board:
    """Write to a copy, so that heat which has just arrived doesn't move again."""
    after = dict(heat)
    for cell, neighbour in passages:
        if (share := (heat[cell] - heat[neighbour]) // 4) > 0:
            after[cell] -= share
            after[neighbour] += share
    return after


# The replay

PLAN, WIND = "plan", "wind"


def build_scene(house: House) -> Scene:
    plan = Text("Heaters (H) and walls (#↑ is one above the cell)", "온풍기(H)와 벽(#↑는 그 칸 위쪽의 벽)")
    return Scene(
        panels={
            BOARD: Panel(Text("Temperature", "온도"), "table"),
            PLAN: Panel(plan, "table"),
            WIND: Panel(Text("Added by the wind", "바람으로 오른 온도"), "table"),
        },
        value_labels={"score": Text("Coldest checked cell", "조사하는 칸의 최저 온도")},
        legend={"focus": Text("checked", "조사하는 칸")},
    )


def build_frame(house: House, heat: Board, caption: Text) -> Frame:
    frame = Frame(caption, heat, score=min(heat[cell] for cell in house.checked)).mark_cells("focus", house.checked)
    return frame.add_grid(PLAN, {cell: format_plan_cell(house, cell) for cell in heat})


def format_plan_cell(house: House, cell: Cell) -> str:
    heater = f"H{ARROWS[house.heaters[cell]]}" if cell in house.heaters else ""
    walls = "".join(
        ARROWS[direction] for direction in FOUR_DIRECTIONS if (cell, shift_cell(cell, direction)) in house.walls
    )
    return heater + (walls and f"#{walls}") or "."


@start
def render_start(house: House, heat: Board) -> Frame:
    return build_frame(house, heat, Text("Every cell starts at 0.", "모든 칸의 온도가 0에서 시작합니다."))


@phase("wind", "바람")
def render_wind(house: House, heat: Board, wind: Counter[Cell]) -> Frame:
    caption = Text(
        "Each heater adds 5 to the cell ahead, then 4 down to 1. Wind goes ahead, or sideways and then ahead, where "
        "no wall bars it.",
        "온풍기마다 바로 앞 칸부터 5, 4, 3, 2, 1씩 올립니다. 바람은 벽이 없을 때만 앞으로, 또는 옆으로 간 뒤 앞으로 "
        "갑니다.",
    )
    return build_frame(house, heat, caption).add_grid(WIND, {cell: wind[cell] for cell in heat})


@phase("mix", "온도 조절")
def render_mix(house: House, heat: Board) -> Frame:
    caption = Text(
        "All at once, each cell gives every colder neighbour a quarter of their difference, rounded down, but not "
        "through a wall.",
        "사이에 벽이 없는 두 칸마다 차이를 4로 나눈 몫만큼 높은 쪽에서 낮은 쪽으로 동시에 옮겨 갑니다.",
    )
    return build_frame(house, heat, caption)


@phase("edge", "바깥쪽 감소")
def render_edge(house: House, heat: Board) -> Frame:
    coldest = min(house.checked, key=heat.__getitem__)
    verdict = Text(
        "Every checked cell has at least K = {goal}, so it ends.", "조사하는 칸이 모두 K({goal}) 이상이라 끝납니다."
    )
    if heat[coldest] < house.goal:
        verdict = Text("{cell} is still below K = {goal}.", "{cell} 칸이 아직 K({goal})보다 낮습니다.")
    caption = Text("Each edge cell above 0 loses 1.", "가장 바깥쪽 칸은 0이 아니면 1씩 내려갑니다.")
    return build_frame(house, heat, caption + verdict.format(cell=format_cell(coldest), goal=house.goal))


# The mistakes

MISTAKES = [
    Mistake(
        "wind-slips-past-side-walls",
        "wind",
        {"sideways & passages": "sideways"},
        Text("Slanting wind ignores the wall beside it", "대각선 바람이 옆쪽 벽을 무시"),
        Text(
            "Slanting wind goes sideways and then ahead, and a wall at either step stops it. The program checks only "
            "the second.",
            "대각선 바람은 옆으로 간 뒤 앞으로 가므로 벽을 두 번 검사해야 합니다. 이 프로그램은 앞으로 갈 때만 "
            "검사합니다.",
        ),
    ),
    Mistake(
        "mixes-cell-by-cell",
        "mix",
        {
            "heat[cell] - heat[neighbour]": "after[cell] - after[neighbour]",
            "neighbour in passages:": "neighbour in sorted(passages):",
        },
        Text("Cells mix one at a time", "온도 조절을 동시에 하지 않음"),
        Text(
            "All shares come from the temperatures before mixing. The program changes the board as it goes.",
            "옮길 양은 모두 조절하기 전의 온도로 계산합니다. 이 프로그램은 배열을 바로 고치면서 계산합니다.",
        ),
    ),
    Mistake(
        "mixes-through-walls",
        "mix",
        {"mix_heat(heat, passages)": "mix_heat(heat, passages | house.walls)"},
        Text("Cells mix through walls", "벽 너머로도 온도를 조절"),
        Text(
            "A wall stops mixing as well as wind. The program mixes all neighbours.",
            "벽은 바람뿐 아니라 온도 조절도 막습니다. 이 프로그램은 벽이 있어도 조절합니다.",
        ),
    ),
    Mistake(
        "corners-lose-two",
        "edge",
        {
            "if any(neighbour not in heat for neighbour in get_neighbors(cell))": (
                "for neighbour in get_neighbors(cell) if neighbour not in heat"
            )
        },
        Text("Corners lose 2", "네 꼭짓점 칸을 두 번 줄임"),
        Text(
            "Every edge cell loses 1. The program goes along each of the four sides, so it meets the corners twice.",
            "바깥쪽 칸은 모두 1씩만 내려갑니다. 이 프로그램은 네 변을 따로 돌아서 꼭짓점 칸을 두 번 줄입니다.",
        ),
    ),
    Mistake(
        "stops-at-99",
        None,
        {"range(1, 101)": "range(1, 100)"},
        Text("Exactly 100 counts as too late", "딱 100턴일 때도 실패로 처리"),
        Text(
            "If round 100 reaches the goal, the answer is 100. The program gives up a round early.",
            "100번째 턴에 목표에 닿으면 답은 100입니다. 이 프로그램은 한 턴 일찍 포기합니다.",
        ),
    ),
]


# The shapes


def generate_house(
    context: GeneratorContext, codes: Codes, height: int, width: int, wall_density: float, turn: int
) -> tuple[int, Rows, Rows]:
    """The goal is barely met or barely missed in `turn`, so an error of one degree changes the answer."""
    cells = list_cells(height, width)
    occupied = context.sample(cells, context.randint(2, context.choice((3, len(cells) // 4 + 2, len(cells)))))
    checked = occupied[: context.choice((1, context.randrange(1, len(occupied))))]
    board, heaters = dict.fromkeys(checked, codes.checked), {}
    for cell in occupied[len(checked) :]:
        board[cell] = context.choice(
            [code for code, direction in codes.heaters.items() if shift_cell(cell, direction) in cells]
        )
        heaters[cell] = codes.heaters[board[cell]]
    outlets = [{cell, shift_cell(cell, direction)} for cell, direction in heaters.items()]
    wall_slots = {
        (cell, side): shift_cell(cell, direction) for cell in cells for side, direction in enumerate(codes.wall_sides)
    }
    free = [
        wall for wall, other_side in wall_slots.items() if other_side in cells and {wall[0], other_side} not in outlets
    ]
    walls = context.sample(free, min(round(wall_density * len(free)), len(cells)))
    blocked = {pair for wall in walls for pair in [(wall[0], wall_slots[wall]), (wall_slots[wall], wall[0])]}
    events = Simulation(simulate_case(House(cells, heaters, checked, blocked, goal=10**9))).iterate_events()
    coldest = next(event for event in events if event[:2] == (turn, render_edge.id)).render().values["score"]
    goal = min(max(coldest + context.randrange(2), GOAL.low), GOAL.high)
    return goal, build_grid(board, height, width), [[*shift_cell(cell, (1, 1)), side] for cell, side in walls]


def generate_input(context: GeneratorContext, wall_density: float, turn: int) -> Rows:
    height, width = context.pick_size(HEIGHT), context.pick_size(WIDTH)
    goal, grid, walls = generate_house(context, CODES, height, width, wall_density, turn)
    return [[height, width, goal], *grid, [len(walls)], *walls]


def build_shapes(build: Callable[[GeneratorContext, float, int], Rows]) -> list[Shape]:
    """`build` takes the wall density, and the approximate turn on which the game ends."""
    return [
        Shape(
            "random",
            Text("some walls", "벽이 조금 있음"),
            lambda context: build(context, context.random() / 3, context.randint(1, 30)),
        ),
        Shape("open", Text("no walls", "벽이 없음"), lambda context: build(context, 0, context.randint(1, 6))),
        Shape(
            "maze",
            Text("many walls", "벽이 많음"),
            lambda context: build(context, context.uniform(0.2, 0.6), context.randint(1, 6)),
        ),
        Shape(
            "last-round",
            Text("it ends near round 100", "100턴쯤에 끝남"),
            lambda context: build(context, context.random() / 4, 100),
        ),
    ]


def estimate_cost(house: House) -> int:
    """Simulate the game, since the input alone does not show whether it takes 1 round or 100."""
    return (len(house.cells) + 8 * len(house.heaters)) * sum(1 for _ in simulate_case(house)) + 10 * len(house.walls)


PUZZLE = Puzzle(
    METADATA, read_input, simulate_case, build_scene, build_shapes(generate_input), MISTAKES, cost_model=estimate_cost
)
