"""Escape from the Unknown Space: unfold the cube beside the floor, link the cut edges, then run one BFS."""

from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import NamedTuple

from banrye.kit.bfs import find_shortest_path
from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, format_list, phase, start
from banrye.kit.grid import (
    DOWN,
    EMPTY,
    LEFT,
    RIGHT,
    UP,
    Board,
    Cell,
    Direction,
    build_grid,
    find_cells,
    get_neighbors,
    get_rotation_map,
    list_cells,
    shift_cell,
)
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="escape-unknown-space",
    title=Text("Escape from the Unknown Space", "미지의 공간 탈출"),
    aliases=("미지의 공간",),
    exam="2024 H2",
    kind="game",
    judges=[Codetree(1)],
    rules=(
        Text(
            "A cube of side M stands on an N by N floor (0 empty, 1 obstacle, 3 under the cube, 4 the exit). Its "
            "east, west, south and north sides follow, each as seen from outside, and then its top, with north "
            "upward. The time machine (2) starts on the top.",
            "N × N 바닥(0 빈칸, 1 장애물, 3 시간의 벽, 4 탈출구) 위에 한 변이 M인 정육면체 시간의 벽이 있습니다. "
            "이어서 동, 서, 남, 북 옆면이 바깥에서 본 모습으로, 그다음 윗면이 북쪽을 위로 해서 주어집니다. "
            "타임머신(2)은 윗면에서 출발합니다.",
        ),
        Text(
            "Each turn the machine moves to a neighbouring cell with no obstacle, also over an edge from one face to "
            "the next. The floor round the cube is all obstacles but for one cell, which is one move from the side's "
            "cell above it.",
            "타임머신은 턴마다 장애물이 없는 인접한 칸으로 이동하고, 모서리를 넘어 옆의 면으로도 갈 수 있습니다. "
            "시간의 벽 둘레의 바닥은 한 칸만 빼고 모두 장애물이고, 바로 위의 옆면 칸에서 그 칸으로 내려가는 데 한 "
            "턴이 걸립니다.",
        ),
        Text(
            "An anomaly `r c d v` fills the floor's cell (r, c), counted from 0. On every turn that is a multiple of "
            "v it also takes the next cell in direction d (0 east, 1 west, 2 south, 3 north). It stops for good "
            "before an obstacle, the cube, the exit or the edge, but passes other anomalies.",
            "시간 이상 현상 `r c d v`는 바닥의 (r, c) 칸에서 시작합니다(0부터 셈). v의 배수 턴마다 d 방향(0 동, 1 서, "
            "2 남, 3 북)으로 한 칸 더 확산합니다. 장애물, 시간의 벽, 탈출구, 가장자리 앞에서는 멈추고, 다른 이상 "
            "현상은 그대로 지나갑니다.",
        ),
        Text(
            "In each turn the anomalies spread first, and the machine can't enter a cell that they have taken. Print "
            "the fewest turns to the exit, or -1 if it can't be reached.",
            "매 턴 이상 현상이 먼저 확산하고, 타임머신은 이상 현상이 있는 칸으로 들어갈 수 없습니다. 탈출구까지 "
            "걸리는 최소 턴 수를 출력하고, 갈 수 없으면 -1을 출력합니다.",
        ),
    ),
    source="reconstructed",
    assumed=Text(
        "banrye assumes that the cube doesn't touch the floor's edge, that the way down is neither the exit nor "
        "diagonal to the cube, and that anomalies start on different cells, none on the way down.",
        "시간의 벽은 바닥 가장자리에 닿지 않고, 내려오는 칸은 탈출구도 벽의 대각선 칸도 아니며, 이상 현상은 내려오는 "
        "칸이 아닌 서로 다른 칸에서 시작한다고 가정했습니다.",
    ),
)


# The input

OBSTACLE, MACHINE, CUBE, EXIT = 1, 2, 3, 4
DIRECTIONS = RIGHT, LEFT, DOWN, UP

SIDE = Field(Text("N (the side of the floor)", "N(미지의 공간 한 변의 길이)"), 5, 20, small=7, hard_min=3, hard_max=60)
HEIGHT = Field(Text("M (the side of the cube)", "M(시간의 벽 한 변의 길이)"), 2, 10, small=3, hard_max=25)
ANOMALIES = Field(
    Text("F (the number of anomalies)", "F(시간 이상 현상의 개수)"), 1, 10, small=3, hard_min=0, hard_max=100
)
FLOOR_CELL = Field(Text("the floor at row {row}, column {column}", "바닥의 {row}행 {column}열"), 0, 1)
SIDE_CELL = Field(Text("a side of the cube at row {row}, column {column}", "옆면의 {row}행 {column}열"), 0, 1)
TOP_CELL = Field(Text("the cube's top at row {row}, column {column}", "윗면의 {row}행 {column}열"), 0, 1)
DIRECTION = Field(Text("d (the direction) of anomaly {index}", "{index}번 이상 현상의 d(방향)"), 0, 3)
PERIOD = Field(Text("v (the period) of anomaly {index}", "{index}번 이상 현상의 v(확산 상수)"), 1, 1000, hard_max=10**9)

_NOT_A_SQUARE = Text("the floor's 3s must form one M by M square.", "바닥의 3은 M × M 정사각형 하나를 이루어야 합니다.")
_BORDER_BROKEN = Text(
    "the cube must have obstacles all round it, but for one 0 that is next to a side.",
    "시간의 벽 둘레는 옆면과 맞닿은 빈칸(0) 하나만 빼고 모두 장애물이어야 합니다.",
)
_MISPLACED = Text(
    "an anomaly must start on an empty cell of its own, and not on the way down from the cube.",
    "이상 현상은 서로 다른 빈칸에서 시작해야 하고, 시간의 벽에서 내려오는 칸에서는 시작할 수 없습니다.",
)


@dataclass
class Anomaly:
    tip: Cell
    direction: Direction
    period: int


class Case(NamedTuple):
    side: int
    height: int
    floor: Board
    sides: list[Board]  # east, west, south, north
    top: Board
    anomalies: list[Anomaly]


def read_input(schema: InputSchema) -> Case:
    side = schema.read_size(SIDE)
    height, count = schema.read_size(HEIGHT.replace_high(min(int(side) - 2, HEIGHT.high))), schema.read_size(ANOMALIES)
    floor = schema.read_board(FLOOR_CELL, side, side, {CUBE: range(4, 101), EXIT: 1})
    footprint = find_cells(floor, CUBE)
    if not footprint or footprint != list_cells(height, height, footprint[0]):
        schema.reject_input("cube_misshapen", _NOT_A_SQUARE)
    gaps = [cell for cell in list_border_cells(footprint[0], height) if floor.get(cell) != OBSTACLE]
    if [floor.get(gap) for gap in gaps] != [EMPTY] or CUBE not in map(floor.get, get_neighbors(gaps[0])):
        schema.report_violation("ring_broken", _BORDER_BROKEN)
    sides = [schema.read_board(SIDE_CELL, height, height) for _ in DIRECTIONS]
    case = Case(side, height, floor, sides, schema.read_board(TOP_CELL, height, height, {MACHINE: 1}), [])
    for _ in schema.iterate_records(count):
        cell = schema.read_cell(Text("anomaly {index}", "{index}번 이상 현상"), side, side, first=0)
        anomaly = Anomaly(cell, DIRECTIONS[schema.read_number(DIRECTION)], schema.read_number(PERIOD))
        if floor[cell] != EMPTY or cell in gaps or cell in (other.tip for other in case.anomalies):
            schema.report_violation("anomaly_misplaced", _MISPLACED)
        case.anomalies.append(anomaly)
    return case


def list_border_cells(corner: Cell, height: int) -> list[Cell]:
    footprint = set(list_cells(height, height, corner))
    return [cell for cell in list_cells(height + 2, height + 2, shift_cell(corner, (-1, -1))) if cell not in footprint]


# The rules

QUARTERS = 3, 1, 0, 2  # clockwise quarter turns from the south side to the east, west, south and north sides


@dataclass
class Space:
    cells: Board  # the floor, and to its right the cube's net: a cross with the top in its middle
    links: dict[Cell, tuple[Cell, ...]]  # adjacent cells that are not adjacent in the net
    blocked: set[Cell]  # by anomalies
    arrival: Board = field(default_factory=dict)  # the first turn on which the machine can be on a cell
    parents: dict[Cell, Cell] = field(default_factory=dict)


def simulate_case(case: Case) -> EventStream:
    space = unfold_cube(case)
    frontier, (goal,) = find_cells(space.cells, MACHINE), find_cells(case.floor, EXIT)
    turn = space.arrival[frontier[0]] = 0
    yield render_start(0, case, space)
    while frontier and goal not in frontier:
        turn += 1
        spreading = [
            anomaly for anomaly in case.anomalies if turn % anomaly.period == 0 and can_spread(case, space, anomaly)
        ]
        for anomaly in spreading:
            anomaly.tip = shift_cell(anomaly.tip, anomaly.direction)
            space.blocked.add(anomaly.tip)
        if spreading:
            yield render_spread(turn, case, space, turn, spreading)
        before, frontier = frontier, expand_frontier(space, frontier, turn)
        yield render_move(turn, case, space, turn, before, frontier)
    yield render_result(turn, case, space, turn, goal)
    return space.arrival.get(goal, -1)


def unfold_cube(case: Case) -> Space:
    """The south side unfolds below the top as given. Each other side does the same on the rotated net."""
    height, corner = case.height, (0, case.side + 1)  # one empty column separates the net from the floor
    middle, south = shift_cell(corner, (height, height)), shift_cell(corner, (2 * height, height))
    cells = case.floor | {shift_cell(middle, cell): case.top[cell] for cell in case.top}
    pairs, base = [], find_cells(case.floor, CUBE)[0]
    for face, quarters in zip(case.sides, QUARTERS):
        on_net = get_rotation_map(corner, 3 * height, quarters)
        on_floor = get_rotation_map(shift_cell(base, (-1, -1)), height + 2, quarters)
        cells |= {on_net[shift_cell(south, cell)]: face[cell] for cell in face}
        for offset in range(height):
            left_edge, adjacent_edge = shift_cell(south, (offset, 0)), shift_cell(south, (-1, -1 - offset))
            pairs.append((on_net[left_edge], on_net[adjacent_edge]))
            bottom_edge, ground = shift_cell(south, (height - 1, offset)), on_floor[shift_cell(base, (height, offset))]
            if case.floor.get(ground) in (EMPTY, EXIT):
                pairs.append((on_net[bottom_edge], ground))
    links: dict[Cell, tuple[Cell, ...]] = {}
    for pair in pairs:
        for one, other in pair, pair[::-1]:
            links[one] = (*links.get(one, ()), other)
    return Space(cells, links, {anomaly.tip for anomaly in case.anomalies})


def can_spread(case: Case, space: Space, anomaly: Anomaly) -> bool:
    ahead = shift_cell(anomaly.tip, anomaly.direction)
    return case.floor.get(ahead) == EMPTY


def list_neighbours(space: Space, cell: Cell) -> tuple[Cell, ...]:
    return get_neighbors(cell) + space.links.get(cell, ())


def expand_frontier(space: Space, frontier: list[Cell], turn: int) -> list[Cell]:
    """Expand one BFS level. Anomalies never shrink, so reaching a cell later is never better."""
    reached = []
    for cell in frontier:
        for neighbour in list_neighbours(space, cell):
            if (
                neighbour not in space.arrival
                and space.cells.get(neighbour) in (EMPTY, EXIT)
                and neighbour not in space.blocked
            ):
                space.arrival[neighbour], space.parents[neighbour] = turn, cell
                reached.append(neighbour)
    return reached


# The replay

ANOMALY = 2
FACES = {
    CUBE: Text("top", "윗면"),
    5: Text("east side", "동쪽 면"),
    6: Text("west side", "서쪽 면"),
    7: Text("south side", "남쪽 면"),
    8: Text("north side", "북쪽 면"),
}
_FACE_AT = dict(zip([(1, 1), (1, 2), (1, 0), (2, 1), (0, 1)], FACES))  # by position in the net's 3 × 3 layout
# Tiles get labels, since in piped output a tile's number would be mistaken for an arrival turn.
_LETTERS = {EMPTY: ".", OBSTACLE: "#", ANOMALY: "X", EXIT: "G"} | dict(zip(FACES, "TEWSN"))


def build_scene(case: Case) -> Scene:
    return Scene(
        panels={BOARD: Panel(Text("The floor, and the cube unfolded", "바닥과 시간의 벽 전개도"), solid=[OBSTACLE])},
        value_labels={"score": Text("Turns", "턴")},
        legend={
            "door": Text("the way down", "바닥으로 내려가는 곳"),
            "added": Text("an anomaly spread here", "이상 현상이 확산한 칸"),
            "focus": Text("first reached now", "이번 턴에 처음 도착"),
            "resting": Text("an anomaly is in the way", "이상 현상에 막힘"),
            "best": Text("a shortest route", "최단 경로"),
        },
    )


def get_face(case: Case, cell: Cell) -> int:
    return _FACE_AT[cell[0] // case.height, (cell[1] - case.side - 1) // case.height]


def build_frame(case: Case, space: Space, turn: int, caption: Text) -> Frame:
    free = find_cells(space.cells, EMPTY, MACHINE)
    tiles = space.cells | {cell: get_face(case, cell) for cell in free if cell not in case.floor}
    tiles |= dict.fromkeys(space.blocked, ANOMALY)
    board = build_grid(tiles, max(case.side, 3 * case.height), case.side + 1 + 3 * case.height)
    entrances = (entrance for cell, others in space.links.items() if cell in case.floor for entrance in (cell, *others))
    return (
        Frame(caption, board, score=turn)
        .label_cells({cell: _LETTERS[tile] for cell, tile in tiles.items()})
        .label_cells(
            {cell: str(arrival or "@") for cell, arrival in space.arrival.items() if cell not in space.blocked}
        )
        .label_cells({anomaly.tip: f"v{anomaly.period}" for anomaly in case.anomalies})
        .add_arrows({anomaly.tip: anomaly.direction for anomaly in case.anomalies if can_spread(case, space, anomaly)})
        .mark_cells("door", (entrance for entrance in entrances if entrance not in space.arrival))
    )


@start
def render_start(case: Case, space: Space) -> Frame:
    caption = Text(
        "Left, the floor: T is the cube, G the exit, and v3 an anomaly with v = 3, which leaves X behind it. Right, "
        "the cube unfolded: its top (T), its sides (N, E, S, W) and the machine (@). The two edges of each empty "
        "corner meet.",
        "왼쪽은 바닥입니다. T는 시간의 벽, G는 탈출구, v3은 v = 3인 이상 현상, X는 확산한 칸입니다. 오른쪽은 "
        "윗면(T)과 북(N), 동(E), 남(S), 서(W) 면의 전개도이고 @는 타임머신입니다. 빈 귀퉁이를 낀 두 변은 서로 붙어 "
        "있습니다.",
    )
    return build_frame(case, space, 0, caption)


@phase("spread", "확산")
def render_spread(case: Case, space: Space, turn: int, spreading: list[Anomaly]) -> Frame:
    english = format_list(f"v{anomaly.period} reaches {format_cell(anomaly.tip)}" for anomaly in spreading)
    korean = format_list(f"{format_cell(anomaly.tip)}까지(v{anomaly.period})" for anomaly in spreading)
    caption = Text(
        f"Turn {turn} is a multiple of v, so the anomaly spreads before the machine moves: {english}.",
        f"{turn}턴은 v의 배수라서 타임머신보다 먼저 이상 현상이 확산합니다: {korean}.",
    )
    return build_frame(case, space, turn, caption).mark_cells("added", (anomaly.tip for anomaly in spreading))


@phase("move", "이동")
def render_move(case: Case, space: Space, turn: int, before: list[Cell], frontier: list[Cell]) -> Frame:
    caption = Text(
        f"One more move reaches the new cells marked {turn}.",
        f"한 번 더 움직여 {turn}턴에 처음 도착하는 칸에 턴 수를 적습니다.",
    )
    if not frontier:
        caption = Text("No new cell can be reached.", "새로 갈 수 있는 칸이 없습니다.")
    crossings = [(space.parents[cell], cell) for cell in frontier if space.parents[cell] not in get_neighbors(cell)]
    caption = sum((describe_edge_crossing(case, *ends) for ends in crossings[:2]), caption)
    candidates = {neighbour for cell in before for neighbour in list_neighbours(space, cell)}
    if blocked_cells := sorted(candidates & space.blocked - space.arrival.keys()):
        cells = format_list(map(format_cell, blocked_cells))
        caption += Text(
            f"An anomaly has already taken {cells}.", f"{cells} 칸에는 이미 이상 현상이 있어 못 들어갑니다."
        )
    return build_frame(case, space, turn, caption).mark_cells("focus", frontier).mark_cells("resting", blocked_cells)


def describe_edge_crossing(case: Case, origin: Cell, cell: Cell) -> Text:
    """Describe a move between two cells that are not adjacent in the picture."""
    message = Text(
        "The machine can cross from the {origin} at {one} to the {end} at {other}.",
        "{origin} {one} 칸에서 {end} {other} 칸으로 넘어갈 수 있습니다.",
    )
    old, new = (Text("floor", "바닥") if end in case.floor else FACES[get_face(case, end)] for end in (origin, cell))
    return message.format(origin=old, one=format_cell(origin), end=new, other=format_cell(cell))


@phase("result", "결과")
def render_result(case: Case, space: Space, turn: int, goal: Cell) -> Frame:
    if goal not in space.arrival:
        caption = Text("The exit can't be reached, so the answer is -1.", "탈출구에 갈 수 없어서 답은 -1입니다.")
        return build_frame(case, space, -1, caption)
    route = [goal]
    while route[-1] in space.parents:
        route.append(space.parents[route[-1]])
    caption = Text(
        f"The exit is first reached on turn {turn}. Follow the marked route from @.",
        f"{turn}턴에 처음으로 탈출구에 도착합니다. 표시된 경로를 @부터 따라가 보세요.",
    )
    turns = {cell: str(space.arrival[cell]) for cell in route[:-1]}  # including cells that an anomaly reached later
    return build_frame(case, space, turn, caption).label_cells(turns).mark_cells("best", route)


# The mistakes

_SPREAD_CONDITION = "case.floor.get(ahead) == EMPTY"
_UNMIRRORED_FACE = "face[cell] for cell in face"


def build_mirror_edits(*quarters: int) -> dict[str, str]:
    return {
        _UNMIRRORED_FACE: f"face[(cell[0], height - 1 - cell[1]) if quarters in {quarters} else cell] for cell in face"
    }


MISTAKES = [
    Mistake(
        "machine-moves-first",
        "spread",
        {"turn % anomaly.period == 0": "turn > 1 and (turn - 1) % anomaly.period == 0"},
        Text("The machine moves before the anomalies", "타임머신이 이상 현상보다 먼저 움직임"),
        Text(
            "Anomalies spread first in each turn. The program lets the machine enter a cell on the very turn that it "
            "is taken.",
            "매 턴 이상 현상이 먼저 확산합니다. 이 프로그램은 확산하는 바로 그 턴에도 타임머신을 그 칸에 들여보냅니다.",
        ),
    ),
    Mistake(
        "spreads-a-turn-early",
        "spread",
        {"turn % anomaly.period == 0": "(turn + 1) % anomaly.period == 0"},
        Text("Anomalies spread a turn early", "이상 현상이 한 턴 일찍 확산함"),
        Text(
            "A cell can be entered until the turn before an anomaly takes it. The program closes it a turn sooner.",
            "이상 현상이 확산하기 바로 전 턴까지는 그 칸에 들어갈 수 있습니다. 이 프로그램은 한 턴 먼저 막습니다.",
        ),
    ),
    Mistake(
        "exit-doesnt-stop-it",
        "spread",
        {_SPREAD_CONDITION: "case.floor.get(ahead) in (EMPTY, EXIT)"},
        Text("The exit doesn't stop an anomaly", "이상 현상이 탈출구에서 안 멈춤"),
        Text(
            "An anomaly stops for good before the exit. The program lets it spread onto the exit, or past it.",
            "이상 현상은 탈출구 앞에서 멈춥니다. 이 프로그램은 탈출구를 덮거나 그 너머까지 확산시킵니다.",
        ),
        variants=[
            {
                _SPREAD_CONDITION: "case.floor.get(ahead) in (EMPTY, EXIT)",
                "blocked.add(anomaly.tip)": "blocked.update({anomaly.tip} - {goal})",
            }
        ],
    ),
    Mistake(
        "anomalies-block-each-other",
        "spread",
        {"return case.floor": "return ahead not in space.blocked and case.floor"},
        Text("One anomaly stops another", "이상 현상끼리 서로 막음"),
        Text(
            "Anomalies pass through one another. The program stops one at a cell that another has taken.",
            "이상 현상은 서로 독립적이라 겹쳐서 지나갑니다. 이 프로그램은 다른 이상 현상이 있는 칸 앞에서 멈춥니다.",
        ),
    ),
    Mistake(
        "side-mirrored",
        "move",
        build_mirror_edits(2, 3),
        Text("The east or north side is mirrored", "동쪽 면이나 북쪽 면의 좌우가 뒤집힘"),
        Text(
            "Seen from outside, the east side's columns run south to north, and the north side's east to west. The "
            "program joins them in the order of the top's rows or columns.",
            "바깥에서 보면 동쪽 면의 열은 남에서 북으로, 북쪽 면의 열은 동에서 서로 이어집니다. 이 프로그램은 윗면의 "
            "행이나 열 번호를 뒤집지 않고 그대로 잇습니다.",
        ),
        variants=[build_mirror_edits(2), build_mirror_edits(3)],
    ),
    Mistake(
        "sides-not-joined",
        "move",
        {"pairs.append((on_net[left_edge], on_net[adjacent_edge]))": "pass"},
        Text("No moves from side to side", "옆면에서 옆면으로 못 넘어감"),
        Text(
            "The machine can go round a corner from one side to the next. The program joins each side only to the top.",
            "타임머신은 모서리를 돌아 옆면끼리도 오갈 수 있습니다. 이 프로그램은 옆면을 윗면하고만 잇습니다.",
        ),
    ),
]


# The shapes


def generate_floor(context: GeneratorContext, side: int, height: int, density: float) -> Board:
    """The gap in the cube's border leads to an empty cell, and the exit lies outside the border."""
    floor = {cell: int(context.random() < density) for cell in list_cells(side, side)}
    corner = context.randint(1, side - height - 1), context.randint(1, side - height - 1)
    footprint, border = list_cells(height, height, corner), list_border_cells(corner, height)
    outside = sorted(floor.keys() - {*footprint, *border})
    exits = [
        (cell, direction)
        for cell in footprint
        for direction in DIRECTIONS
        if shift_cell(cell, direction, 2) in outside and shift_cell(cell, direction) in border
    ]
    cell, direction = context.choice(exits)
    floor |= dict.fromkeys(footprint, CUBE) | dict.fromkeys(border, OBSTACLE)
    return (
        floor
        | {shift_cell(cell, direction): EMPTY, shift_cell(cell, direction, 2): EMPTY}
        | {context.choice(outside): EXIT}
    )


def generate_space(context: GeneratorContext, floor_density: float, cube_density: float) -> tuple[Case, list[Cell]]:
    """Return a case with these obstacle densities, and its shortest route. Most cases without one are rejected."""
    side = context.pick_size(SIDE)
    height = context.pick_size(HEIGHT.replace_high(min(side - 3, HEIGHT.high)))
    while True:
        square = list_cells(height, height)
        *sides, top = ({cell: int(context.random() < cube_density) for cell in square} for _ in FACES)
        case = Case(
            side,
            height,
            generate_floor(context, side, height, floor_density),
            sides,
            top | {context.choice(square): MACHINE},
            [],
        )
        space = unfold_cube(case)
        (machine,), (goal,) = find_cells(space.cells, MACHINE), find_cells(space.cells, EXIT)
        route = find_shortest_path(
            machine, goal, set(find_cells(space.cells, EMPTY, EXIT)), partial(list_neighbours, space)
        )
        (entry_cell,) = (others[0] for cell, others in space.links.items() if cell in case.floor)
        if route or (space.cells[entry_cell] == EMPTY and context.random() < 0.05):
            return case, route


def generate_racing_anomaly(context: GeneratorContext, case: Case, route: list[Cell]) -> Anomaly:
    """Return an anomaly that reaches a cell of `route` at about the same turn as the machine."""
    arrival, target = context.choice([(turn, cell) for turn, cell in enumerate(route) if cell in case.floor])
    direction, steps = context.choice(DIRECTIONS), context.choice((1, 1, 2, 2, 3, context.randint(1, case.side)))
    period = (arrival + context.choice((-3, -1, 0, 0, 1, 1, 2))) // steps
    return Anomaly(shift_cell(target, direction, -steps), direction, max(period, 1))


def generate_input(
    context: GeneratorContext, floor_density: float, cube_density: float, periods: tuple[int, ...] = ()
) -> Rows:
    """Anomalies start at random cells with one of `periods`. If `periods` is empty, they target the route."""
    case, route = generate_space(context, floor_density, cube_density)
    gaps = list_border_cells(find_cells(case.floor, CUBE)[0], case.height)
    free, count = [cell for cell in find_cells(case.floor, EMPTY) if cell not in gaps], context.pick_size(ANOMALIES)
    lines: dict[Cell, list[int]] = {}
    for _ in range(10 * count if free else 0):
        anomaly = Anomaly(context.choice(free), context.choice(DIRECTIONS), context.choice(periods or (1,)))
        if route and not periods:
            anomaly = generate_racing_anomaly(context, case, route)
        if len(lines) < count and anomaly.tip in free and (anomaly.tip not in route or context.random() < 0.2):
            lines[anomaly.tip] = [*anomaly.tip, DIRECTIONS.index(anomaly.direction), anomaly.period]
    faces = chain.from_iterable(build_grid(face, case.height, case.height) for face in (*case.sides, case.top))
    return [
        [case.side, case.height, len(lines)],
        *build_grid(case.floor, case.side, case.side),
        *faces,
        *lines.values(),
    ]


SHAPES = [
    Shape(
        "random",
        Text("some obstacles, and anomalies of any speed", "장애물이 조금 있고 확산 속도는 다양함"),
        lambda context: generate_input(context, 0.15, 0.2, (1, 2, 3, 5, 8, 14, 30, 1000)),
    ),
    Shape(
        "maze",
        Text("detours over the cube's edges", "시간의 벽 모서리를 넘어 돌아가야 함"),
        lambda context: generate_input(context, 0.1, 0.38, (20, 1000)),
    ),
    Shape(
        "race",
        Text("anomalies arrive just when the machine does", "이상 현상과 타임머신이 거의 동시에 도착"),
        lambda context: generate_input(context, 0.15, 0.15),
    ),
    Shape(
        "crossing",
        Text("fast anomalies cross on an open floor", "트인 바닥에서 빠른 이상 현상이 서로 교차"),
        lambda context: generate_input(context, 0, 0.1, (1, 1, 2, 3)),
    ),
]

PUZZLE = Puzzle(METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES)
