"""Baby Whale's First Voyage: step to an unvisited neighbour if there is one, and run a BFS only at a dead end."""

from dataclasses import dataclass
from itertools import count

from banrye.kit.bfs import compute_distances, find_shortest_path, iterate_bfs_layers, order_neighbors
from banrye.kit.fields import Field
from banrye.kit.frames import DIRECTION_NAMES, EventStream, Frame, phase, start
from banrye.kit.grid import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Board,
    Cell,
    Direction,
    build_grid,
    find_cells,
    get_neighbors,
    get_offset,
    list_cells,
    rotate_direction,
    shift_cell,
)
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text, format_count

METADATA = PuzzleMetadata(
    id="baby-whale-first-voyage",
    title=Text("Baby Whale's First Voyage", "아기 고래의 첫 항해"),
    aliases=("baby-whale", "아기 고래"),
    exam="2026 H1",
    kind="game",
    judges=[Codetree()],
    rules=(
        Text(
            "A cell is sea (0) or rock (1), and all the sea is connected. A whale starts at (r, c), facing d (1 up, 2 "
            "down, 3 left, 4 right). It moves to an unvisited sea cell beside it, trying straight ahead, its own "
            "left, its own right, then behind, and faces the way that it moved.",
            "칸은 바다(0) 또는 암초(1)이고 바다는 모두 이어져 있습니다. 고래는 (r, c)에서 d 방향(1 상, 2 하, 3 좌, 4 "
            "우)을 보고 출발합니다. 직진, 좌회전, 우회전, 뒤돌기 순으로 보아 아직 방문하지 않은 옆 바다 칸으로 가고, "
            "이동한 방향을 바라봅니다.",
        ),
        Text(
            "If there is none, it swims over visited cells to the nearest unvisited one; ties go to the highest, then "
            "the leftmost. Each step is the first of left, down, right, up (on the map) that brings it nearer, and it "
            "ends facing the way of its last step.",
            "그런 칸이 없으면 방문한 칸을 지나 가장 가까운 미방문 바다로 갑니다. 거리가 같으면 가장 위, 그다음 가장 "
            "왼쪽입니다. 한 칸마다 격자 기준 좌, 하, 우, 상 중 거리가 줄어드는 첫 방향으로 가고, 도착하면 마지막으로 "
            "이동한 방향을 바라봅니다.",
        ),
        Text(
            "Print the row and column of every sea cell, one cell a line, in the order of first visits. The starting "
            "cell comes first.",
            "시작 칸부터, 처음 방문한 순서대로 모든 바다 칸의 행과 열을 한 줄에 한 칸씩 출력합니다.",
        ),
    ),
    source="reconstructed",
    assumed=Text(
        "banrye assumes that 2 ≤ N ≤ 50, and that the whale's cell may be the only sea.",
        "2 ≤ N ≤ 50이고 바다가 시작 칸 하나뿐일 수도 있다는 것은 banrye의 가정입니다.",
    ),
)


# The input

SEA, ROCK = 0, 1
DIRECTIONS = {1: UP, 2: DOWN, 3: LEFT, 4: RIGHT}

SIDE = Field(Text("N (the side of the map)", "N(격자 한 변의 길이)"), 2, 50, small=6, hard_min=1, hard_max=70)
FACING = Field(Text("d (the whale's direction)", "d(고래의 방향)"), 1, 4)
CELL = Field(Text("the cell at row {row}, column {column}", "{row}행 {column}열의 칸"), SEA, ROCK)
FIRST_CELL = Field(Text("the cell on which the whale starts", "고래가 출발하는 칸"), SEA, SEA)

_UNREACHABLE_SEA = Text("the whale can't reach the sea at {cell}.", "고래가 갈 수 없는 바다 칸이 있습니다: {cell}.")

Case = tuple[Board, Cell, int]


def read_input(schema: InputSchema) -> Case:
    side = schema.read_size(SIDE)
    first, code = schema.read_cell(Text("the whale", "고래"), side, side), schema.read_number(FACING)
    chart = schema.read_board(CELL, side, side, fixed={first: FIRST_CELL})
    sea = set(find_cells(chart, SEA))
    if unreachable := sea.difference(compute_distances([first], sea)):
        schema.report_violation("sea_cut_off", _UNREACHABLE_SEA.format(cell=format_cell(min(unreachable))))
    return chart, first, code


# The rules

STEPS = order_neighbors(LEFT, DOWN, RIGHT, UP)
TURN_ORDER = (0, -1, 1, 2)  # in quarter turns clockwise: ahead, left, right, behind


@dataclass
class Whale:
    visits: list[Cell]  # in order; the last is the current cell
    direction: Direction


def simulate_case(case: Case) -> EventStream:
    chart, first, code = case
    whale, sea = Whale([first], DIRECTIONS[code]), set(find_cells(chart, SEA))
    unvisited = sea - {first}
    yield render_start(0, chart, whale)
    for turn in count(1):
        current, facing = whale.visits[-1], whale.direction
        directions = (rotate_direction(facing, quarters) for quarters in TURN_ORDER)
        if options := [direction for direction in directions if shift_cell(current, direction) in unvisited]:
            whale.visits.append(shift_cell(current, options[0]))
            whale.direction = options[0]
            yield render_step(turn, chart, whale, facing)
        elif nearest := find_nearest_unvisited(current, sea, unvisited):
            goal = min(nearest)  # cells compare by row, then by column
            route = find_shortest_path(current, goal, sea, STEPS)
            whale.visits.append(goal)
            whale.direction = get_offset(route[-2], goal)
            yield render_route(turn, chart, whale, route, nearest)
        else:
            break
        unvisited.remove(whale.visits[-1])
    return [f"{row + 1} {column + 1}" for row, column in whale.visits]


def find_nearest_unvisited(current: Cell, sea: set[Cell], unvisited: set[Cell]) -> list[Cell]:
    """Return all unvisited cells at the minimum distance: no BFS order guarantees the highest, leftmost one first."""
    for level in iterate_bfs_layers([current], sea, STEPS):
        if found := [cell for cell in level if cell in unvisited]:
            return found
    return []


# The replay

FLOOR = "floor"
VISITED, WHALE = 1, -1

_TURN_CAPTIONS = (
    Text("The cell straight ahead is unvisited sea, so it goes on.", "바로 앞이 미방문 바다라서 직진합니다."),
    Text(
        "There is no unvisited sea ahead or to its left, so it turns right.",
        "앞과 고래의 왼쪽에 미방문 바다가 없어 우회전합니다.",
    ),
    Text("The only unvisited sea beside it is behind, so it turns round.", "미방문 바다가 뒤에만 있어 뒤로 돕니다."),
    Text("There is no unvisited sea ahead, so it turns to its own left.", "앞에 미방문 바다가 없어 좌회전합니다."),
)


def build_scene(case: Case) -> Scene:
    return Scene(
        panels={
            BOARD: Panel(
                Text("The whale (@) and visited cells (o)", "고래(@)와 방문한 칸(o)"),
                symbols={WHALE: "@", VISITED: "o"},
            ),
            FLOOR: Panel(Text("Rocks (#)", "암초(#)"), "floor", symbols={ROCK: "#"}, solid=[ROCK]),
        },
        value_labels={"score": Text("Cells visited", "방문한 칸 수")},
        legend={
            "best": Text("newly visited", "새로 방문한 칸"),
            "tied": Text("as near", "거리가 같은 칸"),
            "trail": Text("route", "지나간 길"),
        },
    )


def build_frame(chart: Board, whale: Whale, caption: Text) -> Frame:
    current, side = whale.visits[-1], max(chart)[0] + 1
    board = build_grid(dict.fromkeys(whale.visits, VISITED) | {current: WHALE}, side, side)
    return (
        Frame(caption, board, score=len(whale.visits))
        .add_grid(FLOOR, chart)
        .add_arrows({current: whale.direction})
        .mark_cells("best", [current])
    )


@start
def render_start(chart: Board, whale: Whale) -> Frame:
    cell, direction = format_cell(whale.visits[0]), DIRECTION_NAMES[whale.direction]
    caption = Text(
        f"The whale starts at {cell}, facing {direction.en}. This cell is printed first.",
        f"고래가 {cell} 칸에서 {direction.ko}을 보고 출발합니다. 이 칸을 가장 먼저 출력합니다.",
    )
    return build_frame(chart, whale, caption)


@phase("move", "이동")
def render_step(chart: Board, whale: Whale, facing: Direction) -> Frame:
    quarters = [rotate_direction(facing, quarters) for quarters in range(4)].index(whale.direction)
    cell, direction = format_cell(whale.visits[-1]), DIRECTION_NAMES[facing]
    caption = (
        Text(f"The whale was facing {direction.en}.", f"고래가 {direction.ko}을 보고 있었습니다.")
        + _TURN_CAPTIONS[quarters]
    )
    caption += Text(f"It visits {cell}.", f"{cell} 칸을 방문합니다.")
    return build_frame(chart, whale, caption).add_move(WHALE, whale.visits[-2:])


@phase("move", "이동")
def render_route(chart: Board, whale: Whale, route: list[Cell], nearest: list[Cell]) -> Frame:
    goal, direction = route[-1], DIRECTION_NAMES[whale.direction]
    tied_cells = [cell for cell in nearest if cell != goal]
    caption = Text(
        f"A dead end. The nearest unvisited sea is {format_cell(goal)}, {format_count(len(route) - 1, 'step')} away.",
        f"옆에 미방문 바다가 없습니다. 가장 가까운 곳은 {len(route) - 1}칸 떨어진 {format_cell(goal)} 칸입니다.",
    )
    if tied_cells and (tied_cell := min(tied_cells)) > goal:
        side = Text("lower", "아래쪽") if tied_cell[0] > goal[0] else Text("further right", "오른쪽")
        reason = Text("{cell} is as near, but {side}.", "{cell} 칸도 거리가 같지만 더 {side}에 있습니다.")
        caption += reason.format(cell=format_cell(tied_cell), side=side)
    caption += Text(
        f"Preferring left, down, right, up at each step, it arrives facing {direction.en}.",
        f"좌, 하, 우, 상 우선순위로 최단 경로를 따라가 {direction.ko}을 보고 도착합니다.",
    )
    return (
        build_frame(chart, whale, caption)
        .mark_cells("trail", route[:-1])
        .mark_cells("tied", tied_cells)
        .add_move(WHALE, route)
    )


# The mistakes

_TIE_RULE = Text(
    "Of equally near cells the whale takes the highest, then the leftmost.",
    "거리가 같은 칸이 여럿이면 가장 위, 그다음 가장 왼쪽으로 갑니다.",
)

MISTAKES = [
    Mistake(
        "codes-read-clockwise",
        "move",
        {"DIRECTIONS[code]": ("FOUR_DIRECTIONS[code - 1]")},
        Text("d is read in another order", "d의 방향 번호를 잘못 읽음"),
        Text(
            "d is 1 up, 2 down, 3 left, 4 right. The program reads it as if the directions went round in a circle.",
            "d는 1 상, 2 하, 3 좌, 4 우입니다. 이 프로그램은 회전 순서로 만든 방향 배열에 d를 그대로 씁니다.",
        ),
        variants=[{"DIRECTIONS[code]": ("rotate_direction(UP, 1 - code)")}],
    ),
    Mistake(
        "right-before-left",
        "move",
        {"(0, -1, 1, 2)": "(0, 1, -1, 2)"},
        Text("Right before left", "좌회전보다 우회전을 먼저 함"),
        Text(
            "If it can't go straight on, the whale tries its own left first. The program tries its right first.",
            "직진할 수 없으면 고래 기준 왼쪽을 먼저 봅니다. 이 프로그램은 오른쪽을 먼저 봅니다.",
        ),
    ),
    Mistake(
        "first-found-is-taken",
        "move",
        {"min(nearest)": "nearest[0]"},
        Text("Trusting the order of the search", "탐색 순서만 믿음"),
        _TIE_RULE
        + Text("The program takes the first that its search meets.", "이 프로그램은 BFS에서 처음 만난 칸으로 갑니다."),
        variants=[
            {
                "min(nearest)": "nearest[0]",
                "[current], sea, STEPS": "[current], sea, lambda at: sorted(get_neighbors(at))",
            }
        ],
    ),
    Mistake(
        "distance-ignores-rocks",
        "move",
        {
            "iterate_bfs_layers([current], sea": "iterate_bfs_layers([current], set(list_cells(*[max(map(max, "
            "sea)) + 1] * 2))"
        },
        Text("Distance is measured through rocks", "암초를 무시하고 거리를 잼"),
        Text(
            "The nearest cell is the one with the fewest steps over sea. The program uses the Manhattan distance.",
            "거리는 암초를 피해 바다로만 가는 칸 수입니다. 이 프로그램은 맨해튼 거리로 고릅니다.",
        ),
    ),
    Mistake(
        "direction-is-kept",
        "move",
        {"whale.direction = get_offset(route[-2], goal)": "pass"},
        Text("The direction is not updated after a long swim", "멀리 이동한 뒤 방향을 안 바꿈"),
        Text(
            "After a dead end, the whale faces the way of its last step. The program keeps its old direction.",
            "가장 가까운 바다로 간 뒤에는 마지막으로 이동한 방향을 봅니다. 이 프로그램은 떠나기 전 방향을 그대로 "
            "둡니다.",
        ),
    ),
    Mistake(
        "another-shortest-route",
        "move",
        {("order_neighbors(LEFT, DOWN, RIGHT, UP)"): ("order_neighbors(UP, DOWN, LEFT, RIGHT)")},
        Text("Another shortest route", "다른 최단 경로로 감"),
        Text(
            "From the whale's cell on, each step prefers left, down, right, up. The program takes another route of "
            "the same length, and arrives facing another way.",
            "고래가 있는 칸부터 한 칸마다 좌, 하, 우, 상 순으로 고릅니다. 이 프로그램은 길이가 같은 다른 경로로 가서 "
            "도착했을 때의 방향이 달라집니다.",
        ),
        variants=[
            {("order_neighbors(LEFT, DOWN, RIGHT, UP)"): ("order_neighbors(*FOUR_DIRECTIONS)")},
            {"find_shortest_path(current, goal, sea, STEPS)": "find_shortest_path(goal, current, sea, STEPS)[::-1]"},
        ],
    ),
]


# The shapes


def generate_connected_sea(context: GeneratorContext, rock_probability: float, max_neighbours: int = 4) -> Rows:
    """Grow a connected sea from one cell. Cells with more than `max_neighbours` sea neighbours normally stay rock."""
    side = context.pick_size(SIDE)
    frontier, sea = [(context.randrange(side), context.randrange(side))], set[Cell]()
    undecided = set(list_cells(side, side)) - set(frontier)
    while frontier:
        cell = frontier.pop(context.randrange(len(frontier)))
        if len(sea) < side or (
            context.random() >= rock_probability and len(sea.intersection(get_neighbors(cell))) <= max_neighbours
        ):
            sea.add(cell)
            frontier += (neighbour for neighbour in get_neighbors(cell) if neighbour in undecided)
            undecided.difference_update(get_neighbors(cell))
    first = shift_cell(context.choice(sorted(sea)), (1, 1))
    chart = build_grid({cell: ROCK for cell in list_cells(side, side) if cell not in sea}, side, side)
    return [[side, *first, context.choice(FACING.options)], *chart]


SHAPES = [
    Shape(
        "random",
        Text("any amount of rock", "암초의 양이 무작위"),
        lambda context: generate_connected_sea(context, context.random() * 0.6),
    ),
    Shape(
        "open-sea",
        Text("few rocks, so many routes tie", "암초가 적어 최단 경로가 여럿"),
        lambda context: generate_connected_sea(context, 0.1),
    ),
    Shape(
        "reefs",
        Text("rocks to swim round", "암초를 돌아가야 함"),
        lambda context: generate_connected_sea(context, 0.25),
    ),
    Shape(
        "maze",
        Text("narrow channels and dead ends", "좁은 길과 막다른 곳이 많음"),
        lambda context: generate_connected_sea(context, 0, 1),
    ),
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=lambda case: len(case[0]) * (15 + len(case[0]) // 25),
)
