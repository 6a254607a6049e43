"""AI Robot Cleaners: find the nearest dust by BFS, and compute all spreading before applying any of it."""

from typing import NamedTuple

from banrye.kit.bfs import find_shortest_path, iterate_bfs_layers, order_neighbors
from banrye.kit.fields import Field
from banrye.kit.frames import DIRECTION_NAMES, EventStream, Frame, format_list, phase, start
from banrye.kit.grid import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Board,
    Cell,
    Direction,
    find_cells,
    get_neighbors,
    reverse_direction,
    shift_cell,
)
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import Shape, ValuePools
from banrye.model.errors import Notice
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text, format_count

METADATA = PuzzleMetadata(
    id="ai-robot",
    title=Text("AI Robot Cleaners", "AI 로봇청소기"),
    aliases=(),
    exam="2025 H2",
    kind="game",
    judges=[Codetree()],
    rules=(
        Text(
            "A cell holds an obstacle (-1) or an amount of dust, and the robots start on clean cells (0). In a round, "
            "each robot in order goes to the dusty cell that takes the fewest steps, avoiding obstacles and robots. "
            "Ties go to the smaller row, then column. One that is on dust, or can reach none, stays.",
            "칸에는 물건(-1)이나 먼지의 양이 적혀 있고, 청소기는 깨끗한 칸(0)에서 시작합니다. 매 라운드 청소기가 "
            "순서대로 물건과 다른 청소기를 피해 이동 거리가 가장 짧은 먼지 칸으로 갑니다. 거리가 같으면 행, 열이 작은 "
            "칸입니다. 이미 먼지 위에 있거나 갈 수 있는 먼지 칸이 없으면 제자리에 있습니다.",
        ),
        Text(
            "Then each in order takes up to 20 from its own cell and from those ahead, to its left and to its right, "
            "even under a robot. It faces the way that removes the most; ties go right, down, left, up.",
            "모두 이동한 뒤 순서대로 자기 칸과 앞, 왼쪽, 오른쪽 칸의 먼지를 칸마다 최대 20씩 치웁니다(다른 청소기가 "
            "있는 칸 포함). 가장 많이 치울 수 있는 방향을 보고, 같으면 오른쪽, 아래, 왼쪽, 위 순입니다.",
        ),
        Text(
            "Every dusty cell then gains 5. Last, all at once, every clean cell gets a tenth of the dust in its four "
            "neighbours, rounded down; they lose none. Print the total dust after each of the L rounds, one a line.",
            "그다음 먼지가 있는 칸마다 5씩 늘어납니다. 끝으로 모든 깨끗한 칸에 상하좌우 먼지 합을 10으로 나눈 몫이 "
            "동시에 생깁니다(주변 먼지는 줄지 않음). L번의 라운드마다 전체 먼지의 양을 한 줄에 하나씩 출력합니다.",
        ),
    ),
    source="reconstructed",
    assumed=Text(
        "banrye assumes that robots start on different cells, and that dust may grow past 100. Solvers differ on "
        "whether to stop once no dust is left, so banrye's inputs keep some until the last round.",
        "청소기는 서로 다른 칸에서 시작하고, 먼지는 100을 넘게 쌓일 수 있다고 가정했습니다. 먼지가 다 없어지면 출력을 "
        "멈추는지는 풀이마다 달라서, 마지막 라운드까지 먼지가 남는 입력만 씁니다.",
    ),
)


# The input

OBSTACLE, CLEAN = -1, 0

SIDE = Field(Text("N (the side of the room)", "N(방 한 변의 길이)"), 2, 30, small=5, hard_min=1, hard_max=60)
ROBOTS = Field(Text("K (the number of robots)", "K(청소기의 수)"), 1, 50, small=3, hard_max=200)
ROUNDS = Field(Text("L (the number of rounds)", "L(라운드 수)"), 1, 50, small=4, hard_max=200)
CELL = Field(Text("the cell at row {row}, column {column}", "{row}행 {column}열의 칸"), OBSTACLE, 100, hard_max=10**6)

_ROBOT_OVERLAP = Text(
    "this robot is on an obstacle or on another robot.", "이 청소기가 물건이나 다른 청소기와 겹칩니다."
)
_ON_DUST = Text("this robot starts on dust.", "이 청소기가 먼지가 있는 칸에서 시작합니다.")
DUST_RUNS_OUT = Notice(
    "dust_runs_out",
    Text(
        "No dust is left before the last round. Some solvers stop there, while banrye goes on printing 0.",
        "마지막 라운드 전에 먼지가 다 없어집니다. 거기서 멈추는 풀이도 있지만 banrye는 0을 계속 출력합니다.",
    ),
)


class Case(NamedTuple):
    room: Board
    robots: list[Cell]
    rounds: int


def read_input(schema: InputSchema) -> Case:
    side, count, rounds = schema.read_size(SIDE), schema.read_size(ROBOTS), schema.read_turn_count(ROUNDS)
    room, robots = schema.read_board(CELL, side, side), list[Cell]()
    clean = find_cells(room, CLEAN)
    for _ in schema.iterate_records(count):
        cell = schema.read_cell(Text("robot {index}", "{index}번 청소기"), side, side, likely=clean)
        if room[cell] == OBSTACLE or cell in robots:
            schema.reject_input("overlap", _ROBOT_OVERLAP)
            continue
        if room[cell] != CLEAN:
            schema.report_violation("starts_on_dust", _ON_DUST)
        robots.append(cell)
    return Case(room, robots, rounds)


# The rules

FACINGS = (RIGHT, DOWN, LEFT, UP)
MAX_PER_CELL = 20


def simulate_case(case: Case) -> EventStream:
    room, robots, rounds = case
    free = {cell for cell in room if room[cell] != OBSTACLE and cell not in robots}
    totals: list[int] = []
    yield render_start(0, case)
    for turn in range(1, rounds + 1):
        for index, cell in enumerate(robots):
            nearest = find_nearest_dust(room, cell, free)
            robots[index] = min(nearest, default=cell)
            free.add(cell)
            free.discard(robots[index])
            yield render_move(turn, case, index, cell, nearest)
        for index, cell in enumerate(robots):
            amounts = {direction: sum(get_removable_dust(room, cell, direction).values()) for direction in FACINGS}
            facing = max(amounts, key=amounts.__getitem__)  # on a tie, max() returns the first
            removed = get_removable_dust(room, cell, facing)
            room |= {position: room[position] - amount for position, amount in removed.items()}
            yield render_cleaning(turn, case, index, amounts, facing, removed)
        room |= {cell: dust + 5 for cell, dust in room.items() if dust > 0}
        yield render_build_up(turn, case)
        room |= {cell: sum_adjacent_dust(room, cell) // 10 for cell in find_cells(room, CLEAN)}
        yield render_spread(turn, case)
        totals.append(sum_dust(room))
    if 0 in totals[:-1]:
        yield DUST_RUNS_OUT
    return totals


def find_nearest_dust(room: Board, robot: Cell, free: set[Cell]) -> list[Cell]:
    """Return all dusty cells at the minimum BFS distance from `robot`, which may be 0."""
    for level in iterate_bfs_layers([robot], free):
        if dusty := [cell for cell in level if room[cell] > 0]:
            return dusty
    return []


def get_removable_dust(room: Board, robot: Cell, facing: Direction) -> dict[Cell, int]:
    """Return the dust that `robot` would remove from its own cell and each neighbour except the one behind it."""
    behind = shift_cell(robot, reverse_direction(facing))
    cells = [cell for cell in (robot, *get_neighbors(robot)) if cell != behind and room.get(cell, CLEAN) > 0]
    return {cell: min(room[cell], MAX_PER_CELL) for cell in cells}


def sum_adjacent_dust(room: Board, cell: Cell) -> int:
    return sum(max(room.get(neighbour, CLEAN), 0) for neighbour in get_neighbors(cell))


def sum_dust(room: Board) -> int:
    return sum(dust for dust in room.values() if dust > 0)


# The replay

ROBOT_GRID = "robots"


def build_scene(case: Case) -> Scene:
    return Scene(
        panels={
            BOARD: Panel(Text("Dust", "먼지"), symbols={OBSTACLE: "#"}, solid=[OBSTACLE]),
            ROBOT_GRID: Panel(Text("Robots", "청소기"), "actors", symbols={OBSTACLE: "#"}, solid=[OBSTACLE]),
        },
        value_labels={"score": Text("Total dust", "전체 먼지")},
        legend={
            "best": Text("where the robot is", "청소기가 선 칸"),
            "tied": Text("just as near", "거리가 같은 칸"),
            "focus": Text("cleaned", "청소한 칸"),
            "added": Text("new dust", "먼지가 새로 생긴 칸"),
        },
    )


def build_frame(case: Case, caption: Text) -> Frame:
    robot_grid = {cell: min(dust, CLEAN) for cell, dust in case.room.items()}
    robot_grid |= {cell: number for number, cell in enumerate(case.robots, 1)}
    return Frame(caption, case.room, score=sum_dust(case.room)).add_grid(ROBOT_GRID, robot_grid)


@start
def render_start(case: Case) -> Frame:
    return build_frame(
        case,
        Text(
            "The room as given. A number is dust, and # an obstacle.",
            "입력으로 주어진 방입니다. 숫자는 먼지의 양, #은 물건입니다.",
        ),
    )


@phase("move", "이동")
def render_move(case: Case, index: int, origin: Cell, nearest: list[Cell]) -> Frame:
    number, cell = index + 1, case.robots[index]
    if cell == origin:
        reason = Text("is on dust already", "이미 먼지 위에 있어")
        if not nearest:
            reason = Text("can reach no dust", "갈 수 있는 먼지 칸이 없어")
        caption = Text(
            f"Robot {number} {reason.en}, so it stays.", f"{number}번 청소기는 {reason.ko} 움직이지 않습니다."
        )
        return build_frame(case, caption).mark_cells("best", [cell])
    floor = {position for position, dust in case.room.items() if dust != OBSTACLE}
    # A mistake may have moved the robot through another one.
    route = find_shortest_path(origin, cell, floor.difference(case.robots) | {cell}) or find_shortest_path(
        origin, cell, floor
    )
    caption = Text(
        f"Robot {number} goes to the nearest dust, at {format_cell(cell)}, "
        f"{format_count(len(route) - 1, 'step')} away.",
        f"{number}번 청소기가 가장 가까운 먼지 칸인 {format_cell(cell)} 칸으로 갑니다(거리 {len(route) - 1}).",
    )
    if tied := sorted(set(nearest) - {cell}):
        caption += Text(
            f"Just as near: {format_list(map(format_cell, tied))}. The smaller row wins, then the smaller column.",
            f"{format_list(map(format_cell, tied))} 칸도 거리가 같지만 행, 열이 작은 칸이 먼저입니다.",
        )
    return (
        build_frame(case, caption)
        .add_move(number, route, on=ROBOT_GRID)
        .mark_cells("best", [cell])
        .mark_cells("tied", tied)
    )


@phase("clean", "청소")
def render_cleaning(
    case: Case, index: int, amounts: dict[Direction, int], facing: Direction, removed: dict[Cell, int]
) -> Frame:
    direction, amount = DIRECTION_NAMES[facing], sum(removed.values())
    caption = Text(
        f"Robot {index + 1} faces {direction.en} and removes {amount}, at most 20 a cell.",
        f"{index + 1}번 청소기가 {direction.ko}을 보고 {amount}만큼 치웁니다(칸마다 최대 20).",
    )
    caption += Text(
        "Right would remove {right}, down {down}, left {left}, up {up}; of equals, the earlier wins.",
        "오른쪽 {right}, 아래 {down}, 왼쪽 {left}, 위 {up} 중 최대이고, 같으면 이 순서대로 고릅니다.",
    ).format(right=amounts[RIGHT], down=amounts[DOWN], left=amounts[LEFT], up=amounts[UP])
    return (
        build_frame(case, caption).add_arrows({case.robots[index]: facing}, on=ROBOT_GRID).mark_cells("focus", removed)
    )


@phase("build-up", "먼지 축적")
def render_build_up(case: Case) -> Frame:
    return build_frame(case, Text("Every dusty cell gains 5.", "먼지가 있는 칸마다 5씩 늘어납니다."))


@phase("spread", "먼지 확산")
def render_spread(case: Case) -> Frame:
    caption = Text(
        "All at once, each clean cell gets a tenth of its neighbours' dust, rounded down. The total is "
        f"{sum_dust(case.room)}.",
        f"깨끗한 칸마다 상하좌우 먼지 합을 10으로 나눈 몫이 동시에 생깁니다. 전체 먼지는 {sum_dust(case.room)}입니다.",
    )
    return build_frame(case, caption)


# The mistakes


def list_cells_in_bfs_order(robot: Cell, free: set[Cell], directions: tuple[Direction, ...]) -> list[list[Cell]]:
    return [[cell] for level in iterate_bfs_layers([robot], free, order_neighbors(*directions)) for cell in level]


MISTAKES = [
    Mistake(
        "first-dust-found",
        "move",
        {("iterate_bfs_layers([robot], free)"): "list_cells_in_bfs_order(robot, free, (UP, LEFT, RIGHT, DOWN))"},
        Text("The first dust that the search finds wins", "BFS에서 처음 만난 먼지로 이동"),
        Text(
            "Of the nearest dusty cells, the smallest row wins, then the smallest column. The program takes the first "
            "that it finds, and no order of directions makes that right.",
            "가장 가까운 먼지 칸을 모두 모아 행, 열이 작은 칸을 골라야 합니다. 이 프로그램은 처음 만난 칸으로 가는데, "
            "탐색 방향 순서로는 이 우선순위를 맞출 수 없습니다.",
        ),
        variants=[{("iterate_bfs_layers([robot], free)"): "list_cells_in_bfs_order(robot, free, FACINGS)"}],
    ),
    Mistake(
        "leaves-its-own-dust",
        "move",
        {"for cell in level if room[cell] > 0": "for cell in level if room[cell] > 0 and cell != robot"},
        Text("A robot leaves a dusty cell", "먼지 위에 있어도 이동"),
        Text(
            "A robot on dust is at distance 0 from it, and stays. The program's search never looks at the robot's own "
            "cell.",
            "자기 칸에 먼지가 있으면 거리가 0이라 제자리에 있습니다. 이 프로그램은 출발 칸을 확인하지 않습니다.",
        ),
    ),
    Mistake(
        "passes-through-robots",
        "move",
        {
            ("iterate_bfs_layers([robot], free)"): (
                "iterate_bfs_layers([robot], {cell for cell in room if room[cell] != OBSTACLE})"
            ),
            "if dusty := [cell": "level = [cell for cell in level if cell in free or cell == robot]\nif dusty := [cell",
        },
        Text("Robots pass through each other", "다른 청소기를 통과함"),
        Text(
            "Another robot blocks the way like an obstacle. The program only keeps from stopping on its cell.",
            "다른 청소기가 있는 칸은 물건처럼 지나갈 수 없습니다. 이 프로그램은 그 칸에 멈추지만 않을 뿐 지나갑니다.",
        ),
    ),
    Mistake(
        "faces-the-most-dust",
        "clean",
        {
            "sum(get_removable_dust(room, cell, direction).values())": (
                "sum(map(room.get, get_removable_dust(room, cell, direction)))"
            )
        },
        Text("The facing is chosen without the cap of 20", "방향을 고를 때 20 제한을 빠뜨림"),
        Text(
            "A robot faces the way that removes the most, so a cell counts for at most 20. The program compares all "
            "the dust that lies there.",
            "실제로 치우는 양을 비교하므로 한 칸은 최대 20으로 셉니다. 이 프로그램은 쌓인 먼지를 그대로 더해 "
            "비교합니다.",
        ),
    ),
    Mistake(
        "last-facing-wins",
        "clean",
        {"max(amounts,": "max(reversed(amounts),"},
        Text("A tie goes to the wrong facing", "청소 방향의 우선순위가 다름"),
        Text(
            "Ties go right, down, left, up. The program keeps the last of equals, or tries them in another order.",
            "치우는 양이 같으면 오른쪽, 아래, 왼쪽, 위 순입니다. 이 프로그램은 마지막 방향을 고르거나 다른 순서로 "
            "봅니다.",
        ),
        variants=[{"max(amounts,": "max(FOUR_DIRECTIONS,"}],
    ),
    Mistake(
        "spreads-cell-by-cell",
        "spread",
        {
            "{cell: sum_adjacent_dust(room, cell) // 10 for": (
                "{cell: room.update({cell: sum_adjacent_dust(room, cell) // 10}) or room[cell] for"
            )
        },
        Text("New dust spreads at once", "방금 생긴 먼지가 또 확산됨"),
        Text(
            "All clean cells get their dust at the same moment. The program writes each as it goes, so later cells "
            "count the new dust too.",
            "확산은 동시에 일어납니다. 이 프로그램은 한 칸씩 바로 고쳐 써서, 뒤의 칸이 방금 생긴 먼지까지 더합니다.",
        ),
    ),
    Mistake(
        "no-dust-under-robots",
        "spread",
        {("in find_cells(room, CLEAN)"): ("in find_cells(room, CLEAN) if cell not in robots")},
        Text("No dust spreads under a robot", "청소기가 있는 칸에는 확산되지 않음"),
        Text(
            "Dust spreads to every clean cell, with or without a robot. The program skips the robots' cells.",
            "청소기가 있어도 깨끗한 칸이면 먼지가 확산됩니다. 이 프로그램은 청소기가 있는 칸을 건너뜁니다.",
        ),
    ),
    Mistake(
        "obstacles-count-as-dust",
        "spread",
        {
            ("sum(max(room.get(neighbour, CLEAN), 0) for neighbour in get_neighbors(cell))"): (
                "max(sum(room.get(neighbour, CLEAN) for neighbour in get_neighbors(cell)), 0)"
            )
        },
        Text("An obstacle counts as -1 dust", "물건의 -1을 먼지 합에 더함"),
        Text(
            "An obstacle has no dust. The program adds its -1 to the dust round a clean cell.",
            "물건이 있는 칸에는 먼지가 없습니다. 이 프로그램은 주변 먼지를 더할 때 그 -1도 더합니다.",
        ),
    ),
]


# The shapes


def build_room_hints(*dust: int, clean: int, obstacles: int = 0) -> ValuePools:
    """Return hints with `clean` clean cells and `obstacles` obstacles per dusty cell. Robots start on clean cells."""
    return {CELL: [*dust, *[CLEAN] * clean * len(dust), *[OBSTACLE] * obstacles * len(dust)]}


SHAPES = [
    Shape(
        "random",
        Text("any dust on a third of the cells", "칸의 3분의 1에 무작위 먼지"),
        build_room_hints(*range(1, 101), clean=1, obstacles=1),
    ),
    Shape(
        "dusty", Text("much dust, and no obstacles", "물건 없이 먼지가 많음"), {CELL: [*range(1, 101), *[CLEAN] * 40]}
    ),
    Shape(
        "ties",
        Text("amounts near 20, so facings tie", "20 안팎의 먼지라 방향이 자주 비김"),
        build_room_hints(19, 20, 21, 40, 100, clean=1),
    ),
    Shape(
        "far",
        Text("little dust, so robots travel", "먼지가 드물어 멀리 이동"),
        build_room_hints(1, 5, 15, 100, clean=4, obstacles=1),
    ),
    Shape(
        "corridors",
        Text("obstacles that shut robots in", "물건이 많아 청소기가 갇힘"),
        build_room_hints(5, 25, 95, clean=2, obstacles=2),
    ),
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=lambda case: case.rounds * (3 * len(case.room) + 60 * len(case.robots)),
)
