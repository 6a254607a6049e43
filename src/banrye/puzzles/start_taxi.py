"""Start Taxi: two BFS runs per passenger. Destinations can be shared, so store them outside the map."""

from dataclasses import dataclass
from typing import NamedTuple

from banrye.kit.bfs import compute_distances, find_shortest_path, iterate_bfs_layers
from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, phase, start
from banrye.kit.grid import EMPTY, Board, Cell, build_grid, find_cells, list_cells
from banrye.kit.limits import Baekjoon, Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import RANDOM, GeneratorContext, Rows, Shape
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text, format_count

METADATA = PuzzleMetadata(
    id="start-taxi",
    title=Text("Start Taxi", "스타트 택시"),
    aliases=("19238", "autonomous-electric-car", "자율주행 전기차"),
    exam="2020 H1",
    kind="game",
    judges=[Baekjoon(1, 512, vm_seconds=1), Codetree(1)],
    rules=(
        Text(
            "A taxi drives up, down, left and right between walls (1), always by a shortest way, and burns 1 fuel a "
            "cell. It fetches the nearest waiting passenger, who may be on its own cell; ties go to the lowest row "
            "number, then column number. It takes that one to their destination, and gets back twice the fuel of that "
            "ride.",
            "택시는 벽(1)을 피해 상하좌우 최단 경로로 움직이고, 한 칸에 연료 1을 씁니다. 가장 가까운 승객(같은 칸이면 "
            "거리 0)을 태우러 가는데, 거리가 같으면 행 번호, 그다음 열 번호가 작은 쪽입니다. 목적지에 내려 주면 "
            "승객을 태우고 쓴 연료의 2배가 충전됩니다.",
        ),
        Text(
            "Print the fuel left after all M rides, or -1 if it runs out on the way or a place can't be reached. "
            "Arriving at a destination with 0 is fine. Passengers start on different cells, but a destination may be "
            "shared, or be another's start.",
            "M명을 모두 데려다준 뒤 남은 연료를 출력합니다. 도중에 연료가 바닥나거나 갈 수 없는 곳이 있으면 -1이고, "
            "목적지에 도착하면서 0이 되는 것은 괜찮습니다. 출발지는 모두 다르지만, 목적지는 서로 같거나 다른 승객의 "
            "출발지일 수 있습니다.",
        ),
    ),
)


# The input

WALL = 1

SIDE = Field(Text("N (the side of the map)", "N(지도의 크기)"), 2, 20, small=5, hard_max=30)
PASSENGERS = Field(Text("M (the number of passengers)", "M(승객의 수)"), 1, 400, small=4, hard_max=900)
FUEL = Field(Text("the fuel at the start", "초기 연료"), 1, 500_000, small=20, hard_min=0, hard_max=10**9)
CELL = Field(Text("the cell at row {row}, column {column}", "{row}행 {column}열의 칸"), EMPTY, WALL)

_ON_WALL = Text(
    "the taxi, the starts and the destinations can't be on walls.", "택시, 출발지, 목적지는 벽이 아닌 칸이어야 합니다."
)
_SHARED_START = Text("two passengers can't start on one cell.", "승객의 출발지는 모두 달라야 합니다.")
_START_IS_DESTINATION = Text(
    "a passenger's start and destination must differ.", "승객의 출발지와 목적지는 달라야 합니다."
)


@dataclass
class Taxi:
    cell: Cell
    fuel: int


class Passenger(NamedTuple):
    number: int
    destination: Cell


class Case(NamedTuple):
    city: Board
    taxi: Taxi
    passengers: dict[Cell, Passenger]  # by start cell


def read_input(schema: InputSchema) -> Case:
    side, count, fuel = schema.read_size(SIDE), schema.read_size(PASSENGERS), schema.read_number(FUEL)
    city, passengers = schema.read_board(CELL, side, side), dict[Cell, Passenger]()
    taxi = Taxi(schema.read_cell(Text("the taxi", "택시"), side, side), fuel)
    if city[taxi.cell] == WALL:
        schema.reject_input("on_a_wall", _ON_WALL)
    for number in schema.iterate_records(count):
        origin = schema.read_cell(Text("passenger {index}'s start", "{index}번 승객 출발지"), side, side)
        destination = schema.read_cell(Text("passenger {index}'s destination", "{index}번 승객 목적지"), side, side)
        if WALL in (city[origin], city[destination]):
            schema.reject_input("on_a_wall", _ON_WALL)
        elif origin in passengers:
            schema.reject_input("shared_start", _SHARED_START)
        elif origin == destination:
            schema.reject_input("no_ride", _START_IS_DESTINATION)
        else:
            passengers[origin] = Passenger(number, destination)
    return Case(city, taxi, passengers)


# The rules


def simulate_case(case: Case) -> EventStream:
    taxi, waiting, roads = case.taxi, dict(case.passengers), set(find_cells(case.city, EMPTY))
    yield render_start(0, case, waiting)
    for turn in range(1, len(waiting) + 1):
        nearest = find_nearest_passengers(taxi.cell, waiting, roads)
        approach = find_shortest_path(taxi.cell, min(nearest), roads) if nearest else []  # by row, then by column
        if not drive_taxi(taxi, approach):
            yield render_fail(turn, case, waiting, approach, None)
            return -1
        rider = waiting.pop(taxi.cell)
        yield render_fetch(turn, case, waiting, approach, rider, nearest)
        ride = find_shortest_path(taxi.cell, rider.destination, roads)
        if not drive_taxi(taxi, ride):
            yield render_fail(turn, case, waiting, ride, rider)
            return -1
        taxi.fuel += 2 * (len(ride) - 1)
        yield render_deliver(turn, case, waiting, ride, rider)
    return taxi.fuel


def find_nearest_passengers(taxi: Cell, waiting: dict[Cell, Passenger], roads: set[Cell]) -> list[Cell]:
    """Return all of them, because no BFS direction order always reaches the topmost, leftmost one first."""
    for bfs_level in iterate_bfs_layers([taxi], roads):
        if found := [cell for cell in bfs_level if cell in waiting]:
            return found
    return []


def drive_taxi(taxi: Taxi, route: list[Cell]) -> bool:
    """Return whether `taxi` arrives. `route` includes both endpoints, and is empty if the goal is unreachable."""
    if not route or taxi.fuel < len(route) - 1:
        return False
    taxi.cell, taxi.fuel = route[-1], taxi.fuel - (len(route) - 1)
    return True


# The replay

TAXI = -1
MAP, TABLE = "map", "destinations"


def build_scene(case: Case) -> Scene:
    rows = [Text("row", "행"), Text("column", "열")]
    return Scene(
        panels={
            BOARD: Panel(
                Text("Taxi (@) and waiting passengers", "택시(@)와 기다리는 승객"), "actors", symbols={TAXI: "@"}
            ),
            MAP: Panel(Text("Walls (#)", "벽(#)"), "floor", symbols={WALL: "#"}, solid=[WALL]),
            TABLE: Panel(Text("Destinations", "승객별 목적지"), "table", row_labels=rows),
        },
        value_labels={"score": Text("Fuel", "연료"), "waiting": Text("Waiting", "기다리는 승객")},
        legend={
            "best": Text("picked up", "태운 곳"),
            "tied": Text("as near", "거리가 같은 승객"),
            "trail": Text("route", "경로"),
            "focus": Text("not reached", "가지 못한 곳"),
        },
    )


def build_frame(case: Case, waiting: dict[Cell, Passenger], route: list[Cell], caption: Text) -> Frame:
    taxi, numbers = case.taxi, {cell: passenger.number for cell, passenger in waiting.items()}
    board = dict.fromkeys(case.city, EMPTY) | {taxi.cell: TAXI} | numbers
    table = [[passenger.destination[axis] + 1 for passenger in case.passengers.values()] for axis in (0, 1)]
    frame = Frame(caption, board, score=taxi.fuel, waiting=len(waiting)).add_grid(MAP, case.city).add_grid(TABLE, table)
    frame.mark_cells("trail", [cell for cell in route if cell != taxi.cell])
    return frame.label_cells({taxi.cell: f"@ {numbers[taxi.cell]}"} if taxi.cell in numbers else {})


@start
def render_start(case: Case, waiting: dict[Cell, Passenger]) -> Frame:
    caption = Text("Passengers are numbered in the order of the input.", "승객 번호는 입력 순서입니다.")
    return build_frame(case, waiting, [], caption)


@phase("fetch", "태우기")
def render_fetch(
    case: Case, waiting: dict[Cell, Passenger], route: list[Cell], rider: Passenger, nearest: list[Cell]
) -> Frame:
    cell, tied_cells = route[-1], [other for other in nearest if other != route[-1]]
    caption = Text(
        f"The taxi drives {format_count(len(route) - 1, 'cell')} to passenger {rider.number}, the nearest, "
        f"at {format_cell(cell)}.",
        f"{len(route) - 1}칸 이동해 가장 가까운 {format_cell(cell)}의 {rider.number}번 승객을 태웁니다.",
    )
    if tied_cells and (runner_up := min(tied_cells)) > cell:
        side = Text("lower", "아래쪽") if runner_up[0] > cell[0] else Text("further right", "오른쪽")
        reason = Text("The one at {cell} is as near, but {side}.", "{cell}도 거리가 같지만 더 {side}에 있습니다.")
        caption += reason.format(cell=format_cell(runner_up), side=side)
    return (
        build_frame(case, waiting, route, caption)
        .mark_cells("best", [cell])
        .mark_cells("tied", tied_cells)
        .add_move(TAXI, route)
    )


@phase("deliver", "내려 주기")
def render_deliver(case: Case, waiting: dict[Cell, Passenger], route: list[Cell], rider: Passenger) -> Frame:
    length = len(route) - 1
    caption = Text(
        f"Passenger {rider.number} rides to {format_cell(route[-1])}. That burns {length} fuel, "
        f"and earns {2 * length}.",
        f"{rider.number}번 승객을 {format_cell(route[-1])} 칸에 내려 줍니다. 연료를 {length}만큼 쓰고 {2 * length}만큼 "
        "충전합니다.",
    )
    frame = build_frame(case, waiting, route, caption)
    return frame if route[-1] in waiting else frame.add_move(TAXI, route)


@phase("fail", "실패")
def render_fail(case: Case, waiting: dict[Cell, Passenger], route: list[Cell], rider: Passenger | None) -> Frame:
    goal = Text("the destination", "목적지") if rider else Text("the next passenger", "다음 승객")
    caption = Text("Walls bar every way to {goal}: -1.", "벽에 막혀 {goal}까지 갈 수 없으므로 답은 -1입니다.")
    if route:
        caption = Text(
            "It takes {needed} fuel to reach {goal}, but the taxi has {fuel}: -1.",
            "{goal}까지 {needed}칸인데 연료가 {fuel}뿐이라 답은 -1입니다.",
        )
    caption = caption.format(goal=goal, needed=len(route) - 1, fuel=case.taxi.fuel)
    return build_frame(case, waiting, route, caption).mark_cells(
        "focus", [rider.destination] if rider else route[-1:] or waiting
    )


# The mistakes

MISTAKES = [
    Mistake(
        "first-found-is-fetched",
        "fetch",
        {"min(nearest)": "nearest[0]", "[taxi], roads": "[taxi], roads, order_neighbors(UP, LEFT, RIGHT, DOWN)"},
        Text("Trusting the order of the search", "탐색 순서만 믿음"),
        Text(
            "Of equally near passengers the taxi takes the highest, then the leftmost. The program takes the first "
            "that its search meets, which can be another.",
            "거리가 같으면 행, 그다음 열 번호가 작은 승객을 태웁니다. 이 프로그램은 BFS에서 처음 만난 승객을 "
            "태우는데, 그게 가장 위라는 보장은 없습니다.",
        ),
        variants=[
            {"min(nearest)": "nearest[0]", "[taxi], roads": "[taxi], roads, order_neighbors(UP, DOWN, LEFT, RIGHT)"}
        ],
    ),
    Mistake(
        "own-cell-skipped",
        "fetch",
        {"if cell in waiting]": "if cell in waiting and cell != taxi]"},
        Text("A passenger on the taxi's cell is missed", "택시와 같은 칸의 승객을 놓침"),
        Text(
            "A passenger on the taxi's own cell is the nearest, at distance 0. The program checks only the cells that "
            "it moves to.",
            "택시와 같은 칸에 있는 승객은 거리가 0이라 가장 먼저 탑니다. 이 프로그램은 이동한 칸만 검사합니다.",
        ),
    ),
    Mistake(
        "empty-on-arrival-fails",
        "deliver",
        {"taxi.fuel < len": "taxi.fuel <= len"},
        Text("Arriving with no fuel fails", "도착하면서 연료가 0이면 실패로 처리"),
        Text(
            "Reaching the destination with exactly 0 fuel is a success. The program prints -1.",
            "목적지에 도착하는 순간 연료가 0이 되는 것은 성공입니다. 이 프로그램은 -1을 출력합니다.",
        ),
    ),
    Mistake(
        "refuelled-before-the-check",
        "deliver",
        {"taxi.fuel < len(route) - 1": "taxi.fuel < 0"},
        Text("The fuel is checked after refuelling", "충전한 뒤에 연료를 검사"),
        Text(
            "The fuel must last the whole ride. The program adds the reward without checking that.",
            "목적지까지 갈 연료가 먼저 있어야 합니다. 이 프로그램은 그걸 확인하지 않고 충전부터 합니다.",
        ),
    ),
    Mistake(
        "walled-off-goes-unnoticed",
        None,
        {"if not drive_taxi(taxi, approach):": "if not nearest:\n    break\nif not drive_taxi(taxi, approach):"},
        Text("A place that can't be reached goes unnoticed", "갈 수 없는 경우를 처리하지 않음"),
        Text(
            "If walls cut off a passenger or a destination, the answer is -1. The program prints an amount of fuel.",
            "벽 때문에 못 가는 승객이나 목적지가 있으면 답은 -1입니다. 이 프로그램은 남은 연료를 출력합니다.",
        ),
        variants=[
            {
                "if not drive_taxi(taxi, ride):": (
                    "if not ride:\n    taxi.cell, taxi.fuel = rider.destination, taxi.fuel - 1\n    continue\n"
                    "if not drive_taxi(taxi, ride):"
                )
            }
        ],
    ),
]


# The shapes


def generate_city(
    context: GeneratorContext,
    wall_probability: float,
    *,
    is_connected: bool = True,
    max_destinations: int = 400,
    has_tight_fuel: bool = False,
) -> Rows:
    """With `has_tight_fuel`, the initial fuel is the minimum sufficient amount, or 1 less."""
    side = context.pick_size(SIDE)
    taxi, *cells = context.sample(list_cells(side, side), side * side)
    roads = {taxi, *(cell for cell in cells if context.random() >= wall_probability)}
    used = sorted(compute_distances([taxi], roads) if is_connected else roads)
    starts, ends = (
        context.sample(used, min(count, len(used))) for count in (context.pick_size(PASSENGERS), max_destinations)
    )
    rides = {origin: context.choice([end for end in ends if end != origin] or ends) for origin in starts}
    city = {cell: EMPTY if cell in roads else WALL for cell in list_cells(side, side)}
    fuel = context.choice((context.pick_size(FUEL), context.pick_size(FUEL, small=100)))
    if has_tight_fuel:
        fuel = find_min_fuel(city, taxi, rides) - context.randint(0, 1)
    lines = [[coordinate + 1 for coordinate in (*origin, *end)] for origin, end in rides.items()]
    return [[side, len(rides), fuel], *build_grid(city, side, side), [taxi[0] + 1, taxi[1] + 1], *lines]


def find_min_fuel(city: Board, taxi: Cell, rides: dict[Cell, Cell]) -> int:
    """Simulate with the maximum fuel, and return the largest drop below that initial level."""
    case = Case(city, Taxi(taxi, FUEL.high), {origin: Passenger(0, end) for origin, end in rides.items()})
    fuel_levels = [case.taxi.fuel for _ in simulate_case(case)]
    # A ride's net gain equals its length, so the fuel just before the refill is 2 * boarding - delivered.
    return FUEL.high - min(
        2 * boarding - delivered for boarding, delivered in zip(fuel_levels[1::2], fuel_levels[2::2])
    )


SHAPES = [
    RANDOM._replace(generator=lambda context: generate_city(context, context.uniform(0, 0.4))),
    Shape(
        "tight",
        Text("just enough fuel, or 1 too little", "연료가 딱 맞거나 1 모자람"),
        lambda context: generate_city(context, 0.2, has_tight_fuel=True),
    ),
    Shape(
        "shared",
        Text("no walls, and shared destinations", "벽이 없고 목적지가 겹침"),
        lambda context: generate_city(context, 0, max_destinations=2),
    ),
    Shape(
        "cut-off",
        Text("walls may cut places off", "벽에 막힌 곳이 있을 수 있음"),
        lambda context: generate_city(context, 0.4, is_connected=False),
    ),
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=lambda case: len(case.city) * (10 + 2 * len(case.passengers)),
)
