"""A Little Sea Turtle's Big Adventure: run a BFS for every step, then erupt volcanoes until none is ready."""

from collections import Counter
from dataclasses import dataclass, field

from banrye.kit.bfs import compute_distances, find_shortest_path, order_neighbors
from banrye.kit.fields import Field
from banrye.kit.frames import DIRECTION_NAMES, EventStream, Frame, format_list, phase, start
from banrye.kit.grid import (
    DOWN,
    FOUR_DIRECTIONS,
    LEFT,
    RIGHT,
    UP,
    Board,
    Cell,
    build_grid,
    find_cells,
    get_offset,
    list_cells,
    shift_cell,
)
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text, format_count

METADATA = PuzzleMetadata(
    id="a-little-sea-turtles-big-adventure",
    title=Text("A Little Sea Turtle's Big Adventure", "아기 바다거북의 대모험: 해저 화산 지대"),
    aliases=("sea-turtle", "아기 바다거북의 대모험", "아기 바다거북"),
    exam="2026 H1",
    kind="game",
    judges=[Codetree()],
    rules=(
        Text(
            "A cell is water (0) or coral (1), and the input counts rows and columns from 0. Each turn the turtles, "
            "by number, take one step on a shortest route to the shelter at (N-1, N-1), preferring right, down, left, "
            "up. Coral, other turtles and fossils block a route; volcanoes don't. A turtle with no route stays, and "
            "one that arrives leaves at once.",
            "칸은 빈칸(0) 또는 산호초(1)이고 입력의 좌표는 0부터 셉니다. 매 턴 거북이 번호 순서대로 안식처 (N-1, "
            "N-1)까지의 최단 경로를 따라 한 칸씩 갑니다(우선순위는 우, 하, 좌, 상). 산호초, 다른 거북, 화석은 못 "
            "지나가고 화산은 지나갈 수 있습니다. 경로가 없으면 제자리에 있고, 도착하면 바로 사라집니다.",
        ),
        Text(
            "Then every volcano's pressure, 0 at first, rises by 10. A volcano erupts, once a turn at most, if its "
            "pressure plus the heat on its cell is at least its P. That adds heat P to its cell and sends heat four "
            "ways, halved and rounded down at each cell, until coral stops it. Heat adds up, and may set off other "
            "volcanoes.",
            "그다음 모든 화산의 압력(처음에는 0)이 10 오릅니다. 압력과 그 칸의 열기를 더해 임계치 P 이상이면 "
            "분출합니다(한 턴에 한 번만). 분출하면 자기 칸에 열기 P만큼을 더하고, 상하좌우로 한 칸마다 절반(내림)씩 "
            "산호초를 만날 때까지 퍼뜨립니다. 열기는 합산되고 다른 화산을 연쇄로 분출시킬 수 있습니다.",
        ),
        Text(
            "A turtle in heat of 20 or more becomes a fossil for good. Then all heat vanishes, and the volcanoes that "
            "erupted return to pressure 0. Print each turtle's turn of arrival on a line, or -1 if it has not arrived "
            "by the end of turn 100.",
            "열기가 20 이상인 칸의 거북은 화석이 되어 그 자리에 남습니다. 그 뒤 열기는 모두 사라지고, 분출한 화산만 "
            "압력이 0이 됩니다. 거북마다 도착한 턴을 한 줄씩 출력하고, 100턴이 끝날 때까지 도착하지 못하면 -1을 "
            "출력합니다.",
        ),
    ),
    source="reconstructed",
    assumed=Text(
        "banrye assumes that 3 ≤ N ≤ 20, that M and K are 1 to 10, that P is any number from 10 to 200, and that "
        "turtles, volcanoes, coral and the shelter all start on different cells.",
        "3 ≤ N ≤ 20, M과 K는 1~10, P는 10~200의 아무 정수이고, 처음에 거북, 화산, 산호초, 안식처가 서로 겹치지 "
        "않는다는 것은 banrye의 가정입니다.",
    ),
)


# The input

WATER, CORAL = 0, 1

SIDE = Field(Text("N (the side of the sea)", "N(바다 한 변의 길이)"), 3, 20, small=6, hard_min=2, hard_max=40)
TURTLES = Field(Text("M (the number of turtles)", "M(거북의 수)"), 1, 10, small=4, hard_max=30)
VOLCANOES = Field(Text("K (the number of volcanoes)", "K(화산의 수)"), 1, 10, small=4, hard_min=0, hard_max=400)
CELL = Field(Text("the cell at row {row}, column {column}", "{row}행 {column}열의 칸"), WATER, CORAL)
LAST_CELL = Field(Text("the shelter's cell (the last one)", "안식처 칸(마지막 칸)"), WATER, WATER)
THRESHOLD = Field(
    Text("P (the threshold) of volcano {index}", "{index}번 화산의 P(분출 임계치)"),
    10,
    200,
    small=60,
    hard_min=1,
    hard_max=10**6,
)

_TURTLE_OVERLAP = Text(
    "this turtle is on coral, the shelter or another turtle.", "이 거북이 산호초, 안식처, 다른 거북 중 하나와 겹칩니다."
)
_VOLCANO_OVERLAP = Text("this volcano is on coral or another volcano.", "이 화산이 산호초나 다른 화산과 겹칩니다.")
_VOLCANO_MISPLACED = Text("this volcano is under a turtle or the shelter.", "이 화산이 거북이나 안식처와 겹칩니다.")


@dataclass
class Volcano:
    number: int
    cell: Cell
    threshold: int
    pressure: int = 0


@dataclass
class Sea:
    floor: Board
    shelter: Cell
    turtles: dict[int, Cell]  # by number; a turtle is removed when it arrives or becomes a fossil
    volcanoes: list[Volcano]
    arrivals: dict[int, int]  # each turtle's arrival turn, or -1
    fossils: set[Cell] = field(default_factory=set)
    heat: Counter[Cell] = field(default_factory=Counter)


def read_input(schema: InputSchema) -> Sea:
    side, turtle_count, volcano_count = schema.read_size(SIDE), schema.read_size(TURTLES), schema.read_size(VOLCANOES)
    shelter = (int(side) - 1, int(side) - 1)
    floor = schema.read_board(CELL, side, side, fixed={shelter: LAST_CELL})
    turtles, volcanoes = dict[int, Cell](), dict[Cell, Volcano]()
    for number in schema.iterate_records(turtle_count):
        cell = schema.read_cell(Text("turtle {index}", "{index}번 거북"), side, side, first=0)
        if floor[cell] == CORAL or cell in (shelter, *turtles.values()):
            schema.reject_input("overlap", _TURTLE_OVERLAP)
        else:
            turtles[number] = cell
    for number in schema.iterate_records(volcano_count):
        cell = schema.read_cell(Text("volcano {index}", "{index}번 화산"), side, side, first=0)
        threshold = schema.read_number(THRESHOLD)
        if floor[cell] == CORAL or cell in volcanoes:
            schema.reject_input("overlap", _VOLCANO_OVERLAP)
            continue
        if cell in (shelter, *turtles.values()):
            schema.report_violation("volcano_misplaced", _VOLCANO_MISPLACED)
        volcanoes[cell] = Volcano(number, cell, threshold)
    return Sea(floor, shelter, turtles, list(volcanoes.values()), dict.fromkeys(turtles, -1))


# The rules

STEPS = order_neighbors(RIGHT, DOWN, LEFT, UP)


def simulate_case(sea: Sea) -> EventStream:
    water = set(find_cells(sea.floor, WATER))
    yield render_start(0, sea)
    for turn in range(1, 101):
        for number, cell in list(sea.turtles.items()):
            free = water - sea.fossils - set(sea.turtles.values())  # includes the earlier turtles' moves in this turn
            if route := find_shortest_path(cell, sea.shelter, free, STEPS):
                sea.turtles[number] = route[1]
            if sea.turtles[number] == sea.shelter:
                del sea.turtles[number]
                sea.arrivals[number] = turn
            yield render_move(turn, sea, number, route, free)
        for volcano in sea.volcanoes:
            volcano.pressure += 10
        yield render_pressure(turn, sea)
        erupted: list[Volcano] = []
        while ready := [
            volcano for volcano in sea.volcanoes if is_ready_to_erupt(sea, volcano) and volcano not in erupted
        ]:
            received_heat = sea.heat[ready[0].cell]
            erupt_volcano(sea, ready[0])
            erupted.append(ready[0])
            yield render_eruption(turn, sea, ready[0], received_heat)
        fossilized = {number: cell for number, cell in sea.turtles.items() if sea.heat[cell] >= 20}
        for number in fossilized:
            sea.fossils.add(sea.turtles.pop(number))
        if fossilized:
            yield render_fossils(turn, sea, fossilized)
        sea.heat.clear()
        for volcano in erupted:
            volcano.pressure = 0
        if erupted:
            yield render_cooling(turn, sea, erupted)
        if not sea.turtles:
            break
    return list(sea.arrivals.values())


def is_ready_to_erupt(sea: Sea, volcano: Volcano) -> bool:
    return volcano.pressure + sea.heat[volcano.cell] >= volcano.threshold


def erupt_volcano(sea: Sea, volcano: Volcano) -> None:
    strength = volcano.threshold  # independent of the current pressure
    sea.heat[volcano.cell] += strength
    for direction in FOUR_DIRECTIONS:
        cell, heat = shift_cell(volcano.cell, direction), strength // 2
        while heat > 0 and sea.floor.get(cell) == WATER:
            sea.heat[cell] += heat
            cell, heat = shift_cell(cell, direction), heat // 2


# The replay

FLOOR, HEAT, VOLCANO_TABLE, ARRIVALS = "floor", "heat", "volcanoes", "arrivals"
FOSSIL, VOLCANO, SHELTER = -1, 2, 3


def build_scene(sea: Sea) -> Scene:
    labels = [Text("pressure", "압력"), Text("P", "임계치 P")]
    return Scene(
        panels={
            BOARD: Panel(Text("Turtles and fossils (x)", "거북과 화석(x)"), "actors", symbols={FOSSIL: "x"}),
            FLOOR: Panel(
                Text("Coral (#), volcanoes (^) and the shelter (H)", "산호초(#), 화산(^), 안식처(H)"),
                "floor",
                symbols={CORAL: "#", VOLCANO: "^", SHELTER: "H"},
                solid=[CORAL],
            ),
            HEAT: Panel(Text("Heat", "열기"), "table"),
            VOLCANO_TABLE: Panel(Text("Volcanoes", "화산"), "table", row_labels=labels),
            ARRIVALS: Panel(Text("Turtles", "거북"), "table", row_labels=[Text("turn", "도착 턴")]),
        },
        value_labels={"score": Text("Arrived", "도착한 거북 수")},
        legend={
            "focus": Text("erupts", "분출한 화산"),
            "trail": Text("shortest route", "최단 경로"),
            "tied": Text("as short", "길이가 같은 다른 길"),
            "resting": Text("can't move", "못 움직이는 거북"),
        },
    )


def build_frame(sea: Sea, caption: Text) -> Frame:
    side, volcanoes = sea.shelter[0] + 1, sea.volcanoes
    board = dict.fromkeys(sea.fossils, FOSSIL) | {cell: number for number, cell in sea.turtles.items()}
    volcano_rows = zip(*((volcano.pressure, volcano.threshold) for volcano in volcanoes))
    frame = (
        Frame(caption, build_grid(board, side, side), score=sum(turn > 0 for turn in sea.arrivals.values()))
        .add_grid(FLOOR, sea.floor | {volcano.cell: VOLCANO for volcano in volcanoes} | {sea.shelter: SHELTER})
        .label_cells({volcano.cell: f"^{volcano.number}" for volcano in volcanoes}, FLOOR)
        .add_grid(VOLCANO_TABLE, volcano_rows)
        .add_grid(ARRIVALS, [sea.arrivals.values()])
    )
    return frame.add_grid(HEAT, build_grid(sea.heat, side, side)) if sea.heat else frame


@start
def render_start(sea: Sea) -> Frame:
    caption = Text(
        "The sea as given. The input's (0,0) is the top left cell, and the shelter is at the bottom right.",
        "입력으로 주어진 바다입니다. 입력의 (0,0)은 왼쪽 위 칸이고, 안식처는 오른쪽 아래 칸입니다.",
    )
    return build_frame(sea, caption)


@phase("move", "이동")
def render_move(sea: Sea, number: int, route: list[Cell], free: set[Cell]) -> Frame:
    if not route:
        caption = Text(
            f"Coral, turtles or fossils block every route to the shelter, so turtle {number} stays.",
            f"안식처로 가는 길이 산호초, 거북, 화석에 모두 막혀 {number}번 거북은 제자리에 있습니다.",
        )
        return build_frame(sea, caption).mark_cells("resting", [sea.turtles[number]])
    direction = DIRECTION_NAMES[get_offset(route[0], route[1])]
    distance = compute_distances([sea.shelter], free)
    tied_cells = [cell for cell in STEPS(route[0]) if cell != route[1] and distance.get(cell) == len(route) - 2]
    caption = Text(
        f"Turtle {number} goes {direction.en}, on a shortest route of {format_count(len(route) - 1, 'step')}.",
        f"{number}번 거북이 길이 {len(route) - 1}의 최단 경로를 따라 {direction.ko}으로 한 칸 갑니다.",
    )
    if tied_cells:
        caption += Text(
            "Of equally short ones, the order is right, down, left, up.",
            "최단 경로가 여럿이면 우, 하, 좌, 상 순입니다.",
        )
    if number not in sea.turtles:
        caption += Text("It reaches the shelter, and leaves at once.", "안식처에 도착해 바로 사라집니다.")
    return (
        build_frame(sea, caption).mark_cells("trail", route).mark_cells("tied", tied_cells).add_move(number, route[:2])
    )


@phase("pressure", "압력 증가")
def render_pressure(sea: Sea) -> Frame:
    caption = Text("Every volcano's pressure rises by 10.", "모든 화산의 압력이 10 오릅니다.")
    if not any(is_ready_to_erupt(sea, volcano) for volcano in sea.volcanoes):
        caption += Text("None has reached its P.", "임계치에 이른 화산은 없습니다.")
    return build_frame(sea, caption)


@phase("erupt", "분출")
def render_eruption(sea: Sea, volcano: Volcano, received_heat: int) -> Frame:
    force = Text(f"pressure {volcano.pressure}", f"압력 {volcano.pressure}")
    if volcano.pressure < volcano.threshold:
        force += Text(f"+ heat {received_heat}", f"+ 열기 {received_heat}")
    caption = Text(
        f"Volcano {volcano.number} erupts: {force.en} ≥ P {volcano.threshold}. Heat spreads four ways from it, halved "
        "at each cell, as far as coral.",
        f"{volcano.number}번 화산이 분출합니다({force.ko} ≥ 임계치 {volcano.threshold}). 열기가 한 칸마다 절반이 되며 "
        "산호초 앞까지 상하좌우로 퍼집니다.",
    )
    return build_frame(sea, caption).mark_cells("focus", [volcano.cell]).mark_cells("focus", [volcano.cell], HEAT)


@phase("fossil", "화석화")
def render_fossils(sea: Sea, fossilized: dict[int, Cell]) -> Frame:
    heats = [(number, sea.heat[cell]) for number, cell in fossilized.items()]
    caption = Text(
        "Heat of 20 or more makes a fossil: "
        f"{format_list(f'turtle {number} (heat {heat})' for number, heat in heats)}.",
        "열기가 20 이상인 칸의 거북은 화석이 됩니다: "
        f"{format_list(f'{number}번(열기 {heat})' for number, heat in heats)}.",
    )
    return (
        build_frame(sea, caption)
        .mark_cells("resting", fossilized.values())
        .mark_cells("resting", fossilized.values(), HEAT)
    )


@phase("cool", "초기화")
def render_cooling(sea: Sea, erupted: list[Volcano]) -> Frame:
    numbers = format_list(volcano.number for volcano in erupted)
    caption = Text(
        f"All heat vanishes. Pressure returns to 0 only where there was an eruption: volcano {numbers}.",
        f"열기가 모두 사라지고, 분출한 {numbers}번 화산만 압력이 0이 됩니다.",
    )
    return build_frame(sea, caption)


# The mistakes

MISTAKES = [
    Mistake(
        "fossils-do-not-block",
        "move",
        {"water - sea.fossils": "water"},
        Text("Fossils don't block", "화석을 지나감"),
        Text(
            "A fossil blocks its cell for good. The program lets turtles swim through it.",
            "화석은 그 칸을 끝까지 막습니다. 이 프로그램에서는 거북이 화석을 지나갑니다.",
        ),
    ),
    Mistake(
        "turtles-block-one-step",
        "move",
        {"set(sea.turtles.values())": "(set(sea.turtles.values()) & set(get_neighbors(cell)))"},
        Text("Distant turtles don't block", "멀리 있는 거북을 장애물로 안 봄"),
        Text(
            "Another turtle blocks a route anywhere along it. The program avoids only those right beside the one that "
            "moves.",
            "다른 거북은 경로의 어디에 있든 장애물입니다. 이 프로그램은 바로 옆에 있는 거북만 피합니다.",
        ),
    ),
    Mistake(
        "down-before-right",
        "move",
        {("order_neighbors(RIGHT, DOWN, LEFT, UP)"): ("order_neighbors(UP, DOWN, LEFT, RIGHT)")},
        Text("The wrong order of directions", "방향 우선순위가 틀림"),
        Text(
            "Of equally short routes a turtle prefers right, down, left, up. The program goes down before right.",
            "최단 경로가 여럿이면 우, 하, 좌, 상 순입니다. 이 프로그램은 오른쪽보다 아래쪽을 먼저 고릅니다.",
        ),
        variants=[{("order_neighbors(RIGHT, DOWN, LEFT, UP)"): ("order_neighbors(DOWN, RIGHT, UP, LEFT)")}],
    ),
    Mistake(
        "heat-crosses-coral",
        "erupt",
        {"sea.floor.get(cell) == WATER": "cell in sea.floor"},
        Text("Heat crosses coral", "열기가 산호초를 통과함"),
        Text(
            "Coral stops the heat in that direction. The program spreads it to the cells beyond.",
            "산호초를 만나면 그 방향의 열기는 멈춥니다. 이 프로그램은 산호초 너머까지 퍼뜨립니다.",
        ),
    ),
    Mistake(
        "heat-from-pressure",
        "erupt",
        {"strength = volcano.threshold": "strength = volcano.pressure"},
        Text("The pressure is used as the heat", "압력만큼 열기를 냄"),
        Text(
            "An eruption's heat is the volcano's P. The program uses its pressure, which can be more or less.",
            "분출할 때의 열기는 임계치 P입니다. 이 프로그램은 현재 압력만큼 열기를 냅니다.",
        ),
    ),
    Mistake(
        "no-chain",
        "erupt",
        {" + sea.heat[volcano.cell] >=": " >="},
        Text("Heat sets off no other volcano", "연쇄 분출이 일어나지 않음"),
        Text(
            "A volcano also erupts if its pressure plus the heat on its cell reaches P. The program ignores the heat.",
            "압력에 그 칸의 열기를 더해 P 이상이 되어도 분출합니다. 이 프로그램은 압력만 봅니다.",
        ),
    ),
    Mistake(
        "survives-20",
        "fossil",
        {"sea.heat[cell] >= 20": "sea.heat[cell] > 20"},
        Text("A turtle survives heat of 20", "열기가 딱 20일 때 살아남음"),
        Text(
            "Heat of exactly 20 makes a fossil too. The program needs more than 20.",
            "열기가 딱 20이어도 화석이 됩니다. 이 프로그램은 20을 넘어야 화석으로 만듭니다.",
        ),
    ),
    Mistake(
        "wrong-last-turn",
        "move",
        {"range(1, 101)": "range(1, 100)"},
        Text("The game doesn't end with turn 100", "100턴에서 끝내지 않음"),
        Text(
            "Arriving in turn 100 counts, and any later is -1. The program stops a turn too soon or too late.",
            "100턴째 도착까지 인정하고 그 뒤는 -1입니다. 이 프로그램은 한 턴 일찍 또는 늦게 끝냅니다.",
        ),
        variants=[{"range(1, 101)": "range(1, 102)"}],
    ),
]


# The shapes


def generate_long_queue(context: GeneratorContext) -> Rows:
    """Generate one winding channel, with turtles spaced so that the last arrives around turn 100 if the size allows.

    A turtle has no route until the one ahead of it has arrived, so their travel times add up.
    """
    side = context.pick_size(SIDE, small=8)
    channel: list[Cell] = []
    for segment, row in enumerate(range(side - 1, -1, -2)):
        cells = list_cells(1, side, (row, 0))[:: 1 if segment % 2 else -1]
        channel += [shift_cell(cells[0], DOWN), *cells] if segment else cells
    turtles: list[Cell] = []
    turns_left = context.randint(99, 101) - 1
    for distance in range(len(channel) - 2, 1, -1):
        if distance - 1 <= turns_left and len(turtles) < TURTLES.high:
            turtles.insert(0, channel[distance])
            turns_left -= distance - 1
    floor = build_grid({cell: CORAL for cell in list_cells(side, side) if cell not in channel}, side, side)
    return [[side, len(turtles), 1], *floor, *turtles, [*channel[-1], THRESHOLD.low]]


SHAPES = [
    Shape(
        "traffic",
        Text("mild volcanoes, and turtles in each other's way", "화산은 약하고 거북끼리 길을 막음"),
        {CELL: (WATER,) * 5 + (CORAL,), THRESHOLD: (10, 15, 19, 20, 20, 30, 200)},
    ),
    Shape(
        "chains",
        Text("open water, where eruptions set off others", "산호초가 없어 연쇄 분출이 잦음"),
        {CELL: (WATER,), THRESHOLD: (10, 11, 20, 20, 21, 25, 30, 31, 39, 40, 40, 50, 60, 80)},
    ),
    Shape(
        "reefs",
        Text("strong volcanoes, and coral to hide behind", "화산이 강하고 산호초가 열기를 막음"),
        {CELL: (WATER,) * 4 + (CORAL,), THRESHOLD: (20, 30, 40, 40, 50, 60, 79, 80, 80, 100, 160)},
    ),
    Shape(
        "long-queue",
        Text("the last turtle arrives around turn 100", "마지막 거북이 100턴 전후에 도착함"),
        generate_long_queue,
    ),
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=lambda sea: len(sea.floor) * len(sea.turtles) * (30 + 2 * sea.shelter[0]) + 100 * len(sea.volcanoes),
)
