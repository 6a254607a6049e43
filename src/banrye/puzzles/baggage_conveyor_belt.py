"""Baggage Conveyor Belt: move bags in order of distance to an exit, so the cell ahead of each is already updated."""

from dataclasses import dataclass, field
from itertools import count

from banrye.kit.bfs import compute_distances
from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, format_list, phase, prefix_noun, start
from banrye.kit.grid import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Board,
    Cell,
    build_grid,
    find_cells,
    get_neighbors,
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
    id="baggage-conveyor-belt",
    title=Text("Baggage Conveyor Belt", "수하물 컨베이어 벨트"),
    aliases=("수하물",),
    exam="2026 H2",
    kind="game",
    judges=[Codetree()],
    rules=(
        Text(
            "A cell is a wall (0), a rail (1 down, 2 left, 3 up, 4 right) or an exit (9), and every rail leads to an "
            "exit. Each turn, from turn 1, all bags try at once to go one cell along their rails. Of those that aim "
            "at one cell, exits included, only the heaviest may go; ties go to the smaller number. A bag can't go if "
            "the one ahead stays, but follows one that moves on.",
            "칸은 벽(0), 레일(1 하, 2 좌, 3 상, 4 우), 적재 장소(9) 중 하나이고, 어느 레일에서 출발해도 적재 장소에 "
            "닿습니다. 1턴부터 매 턴 모든 수하물이 동시에 레일 방향으로 한 칸 가려고 합니다. 같은 칸(적재 장소 "
            "포함)에 몰리면 가장 무거운 것, 무게가 같으면 번호가 작은 것만 갈 수 있습니다. 앞 칸의 수하물이 못 "
            "움직이면 같이 멈추고, 움직이면 따라 들어갑니다.",
        ),
        Text(
            "Then the bags on exits leave. One that has failed to move in 3 turns running is damaged for good, but "
            "carries on as usual.",
            "그다음 적재 장소에 도착한 수하물이 적재되어 사라집니다. 3턴 연속으로 못 움직인 수하물은 파손되고, 파손된 "
            "채로 똑같이 움직입니다.",
        ),
        Text(
            "Last, each waiting bag whose turn t has come is put on its cell (r, c), if that is empty; of several, "
            "the one with the earliest t. The others try again next turn, and waiting does no damage. Print the turn "
            "in which each bag left, negated if it was damaged, all on one line.",
            "마지막으로 투입 예정 턴 t가 되었거나 지난 수하물을 (r, c) 칸이 비어 있으면 올립니다. 같은 칸에 여럿이면 "
            "t가 가장 이른 것만 올리고, 나머지는 다음 턴에 다시 시도합니다. 투입을 기다리는 동안에는 파손되지 "
            "않습니다. 수하물마다 적재된 턴을 한 줄에 출력하되, 파손됐으면 음수로 출력합니다.",
        ),
    ),
    source="reconstructed",
    assumed=Text(
        "banrye assumes that 1 ≤ t ≤ 20, that 1 ≤ w ≤ 10, and that bags may come in any order and enter on any rail.",
        "1 ≤ t ≤ 20, 1 ≤ w ≤ 10이고 수하물이 아무 순서로나 주어져 어느 레일에든 투입될 수 있다는 것은 banrye의 "
        "가정입니다.",
    ),
)


# The input

WALL, EXIT = 0, 9
RAILS = {1: DOWN, 2: LEFT, 3: UP, 4: RIGHT}

SIDE = Field(Text("N (the side of the grid)", "N(격자 한 변의 길이)"), 2, 8, small=4, hard_max=20)
CELL = Field(Text("the cell at row {row}, column {column}", "{row}행 {column}열의 칸"), 0, 4)
BAGS = Field(Text("B (the number of bags)", "B(수하물의 수)"), 1, 30, small=8, hard_max=200)
DUE = Field(Text("t (the turn) of bag {index}", "{index}번 수하물의 t(투입 예정 턴)"), 1, 20, small=4, hard_max=1000)
WEIGHT = Field(
    Text("w (the weight) of bag {index}", "{index}번 수하물의 w(무게)"), 1, 10, small=3, hard_min=0, hard_max=10**9
)

_NO_EXIT = Text("the rail at {cell} leads to no exit.", "{cell} 칸의 레일을 따라가도 적재 장소에 닿지 않습니다.")
_OFF_RAIL = Text(
    "this bag must enter on a rail that leads to an exit.", "수하물은 적재 장소로 이어지는 레일에 투입해야 합니다."
)
_SAME_ENTRY = Text("an earlier bag has the same t, r and c.", "앞의 수하물과 t, r, c가 모두 같습니다.")


@dataclass
class Bag:
    number: int
    due: int
    cell: Cell
    weight: int
    stuck: int = 0  # consecutive turns without moving
    damaged: bool = False
    result: int = 0


@dataclass
class Belt:
    floor: Board
    bags: list[Bag]
    riding: dict[Cell, Bag] = field(default_factory=dict)


def read_input(schema: InputSchema) -> Belt:
    side = schema.read_size(SIDE)
    floor, bags = schema.read_board(CELL, side, side, pieces={EXIT: range(1, side * side)}), list[Bag]()
    rails = [cell for cell, steps in compute_exit_distances(floor).items() if steps]
    if disconnected := set(find_cells(floor, *RAILS)).difference(rails):
        schema.report_violation("rail_astray", _NO_EXIT.format(cell=format_cell(min(disconnected))))
    for number in schema.iterate_records(schema.read_size(BAGS)):
        due, cell = (
            schema.read_number(DUE),
            schema.read_cell(Text("bag {index}", "{index}번 수하물"), side, side, likely=rails),
        )
        bag = Bag(number, due, cell, schema.read_number(WEIGHT))
        if cell not in rails:
            schema.reject_input("off_rail", _OFF_RAIL)
        elif any((other.due, other.cell) == (due, cell) for other in bags):
            schema.reject_input("same_entry", _SAME_ENTRY)
        else:
            bags.append(bag)
    return Belt(floor, bags)


# The rules


def simulate_case(belt: Belt) -> EventStream:
    steps_left, riding = compute_exit_distances(belt.floor), belt.riding
    waiting = sorted(belt.bags, key=lambda bag: bag.due)
    yield render_start(0, belt)
    for turn in count(1):
        # Bags with the same target are equally far from the exit, so the one with priority moves first.
        ordered = sorted(riding.values(), key=lambda bag: (steps_left[bag.cell], -bag.weight, bag.number))
        before = dict(riding)
        for bag in ordered:
            target = get_next_cell(belt.floor, bag.cell)
            if target in riding:
                bag.stuck += 1
            else:
                riding[target] = riding.pop(bag.cell)
                bag.cell, bag.stuck = target, 0
        if ordered:
            yield render_move(turn, belt, before)
        if arrived := [bag for bag in ordered if belt.floor[bag.cell] == EXIT]:
            for bag in arrived:
                bag.result = -turn if bag.damaged else turn
                riding.pop(bag.cell)
            yield render_unloading(turn, belt, arrived)
        if newly_damaged := [bag for bag in ordered if bag.stuck == 3]:
            for bag in newly_damaged:
                bag.damaged = True
            yield render_damage(turn, belt, newly_damaged)
        due = [bag for bag in waiting if bag.due <= turn]
        for bag in due:
            if bag.cell not in riding:
                riding[bag.cell] = bag
                waiting.remove(bag)
        if due:
            yield render_entry(turn, belt, due)
        if not riding and not waiting:
            break
    return " ".join(str(bag.result) for bag in belt.bags)


def get_next_cell(floor: Board, rail: Cell) -> Cell:
    return shift_cell(rail, RAILS[floor[rail]])


def compute_exit_distances(floor: Board) -> dict[Cell, int]:
    """Run a multi-source BFS from the exits, against the direction of the rails."""

    def list_predecessors(cell: Cell) -> list[Cell]:
        return [
            neighbour
            for neighbour in get_neighbors(cell)
            if floor.get(neighbour) in RAILS and get_next_cell(floor, neighbour) == cell
        ]

    return compute_distances(find_cells(floor, EXIT), floor, list_predecessors)


# The replay

FLOOR, TABLE = "floor", "bags"


def build_scene(belt: Belt) -> Scene:
    rows = [
        Text("t", "예정 턴"),
        Text("enters at", "투입 칸"),
        Text("weight", "무게"),
        Text("turns stuck", "연속 정지"),
        Text("damaged", "파손"),
        Text("printed", "출력"),
    ]
    return Scene(
        panels={
            BOARD: Panel(Text("Bags", "수하물"), "actors"),
            FLOOR: Panel(
                Text("Rails and exits (E)", "레일과 적재 장소(E)"),
                "floor",
                symbols={1: "↓", 2: "←", 3: "↑", 4: "→", EXIT: "E"},
            ),
            TABLE: Panel(Text("All bags", "수하물 정보"), "table", row_labels=rows),
        },
        value_labels={"score": Text("Bags out", "적재된 수")},
        legend={
            "resting": Text("can't move", "못 움직인 수하물"),
            "focus": Text("damaged", "파손"),
            "removed": Text("left", "적재"),
            "added": Text("entered", "투입"),
        },
    )


def build_frame(belt: Belt, caption: Text) -> Frame:
    side = max(belt.floor)[0] + 1
    board = build_grid({cell: bag.number for cell, bag in belt.riding.items()}, side, side)
    table = []
    for bag in belt.bags:
        entry = "-" if bag.result or belt.riding.get(bag.cell) is bag else format_cell(bag.cell)
        table.append((bag.due, entry, bag.weight, bag.stuck, "x" if bag.damaged else "-", bag.result or "-"))
    return (
        Frame(caption, board, score=sum(bag.result != 0 for bag in belt.bags))
        .add_grid(FLOOR, belt.floor)
        .add_grid(TABLE, zip(*table))
        .add_arrows({cell: RAILS[belt.floor[cell]] for cell in belt.riding if belt.floor[cell] in RAILS})
    )


@start
def render_start(belt: Belt) -> Frame:
    return build_frame(
        belt,
        Text(
            "The belt is empty, and every bag waits for its turn.", "벨트는 비어 있고, 모든 수하물이 투입을 기다립니다."
        ),
    )


@phase("move", "이동")
def render_move(belt: Belt, before: dict[Cell, Bag]) -> Frame:
    stuck = [bag for cell, bag in before.items() if bag.cell == cell]
    caption = Text("Every bag goes one cell along its rail.", "모든 수하물이 레일을 따라 한 칸 갑니다.")
    if stuck:
        reasons = [describe_blockage(belt, bag, before) for bag in sorted(stuck, key=lambda bag: bag.number)]
        caption = Text(
            f"The bags go one cell, except that {format_list(reason.en for reason in reasons)}.",
            f"한 칸씩 이동합니다. 못 움직인 수하물: {format_list(reason.ko for reason in reasons)}.",
        )
    frame = build_frame(belt, caption).mark_cells("resting", (bag.cell for bag in stuck))
    for cell, bag in before.items():
        if bag.cell != cell:
            frame.add_move(bag.number, [cell, bag.cell])
    return frame


def describe_blockage(belt: Belt, bag: Bag, before: dict[Cell, Bag]) -> Text:
    target = get_next_cell(belt.floor, bag.cell)
    other = belt.riding.get(target) or before[target]
    if other is before.get(target):
        reason = Text("bag {bag} is held up by bag {other}", "{bag}번(앞의 {other}번에 막힘)")
    elif other.weight == bag.weight:
        reason = Text(
            "bag {bag} yields to bag {other} (same weight, smaller number)",
            "{bag}번(무게가 같아 번호가 작은 {other}번이 먼저)",
        )
    else:
        reason = Text("bag {bag} yields to the heavier bag {other}", "{bag}번(더 무거운 {other}번이 먼저)")
    return reason.format(bag=bag.number, other=other.number)


@phase("unload", "적재")
def render_unloading(belt: Belt, arrived: list[Bag]) -> Frame:
    caption = Text(
        f"Bags on exits leave. Recorded turns: {format_list(f'{bag.result} for bag {bag.number}' for bag in arrived)}.",
        "도착한 수하물을 적재하고 턴을 기록합니다: "
        f"{format_list(f'{bag.number}번은 {bag.result}' for bag in arrived)}.",
    )
    if any(bag.damaged for bag in arrived):
        caption += Text("A damaged bag's turn is negated.", "파손된 수하물은 음수로 적습니다.")
    return build_frame(belt, caption)


@phase("damage", "파손")
def render_damage(belt: Belt, newly_damaged: list[Bag]) -> Frame:
    numbers = format_list(sorted(bag.number for bag in newly_damaged))
    caption = Text(
        f"Bags that have not moved in 3 turns running are damaged for good: {prefix_noun('bag', numbers)}.",
        f"{numbers}번 수하물이 3턴 연속으로 움직이지 못해 파손됩니다.",
    )
    return build_frame(belt, caption).mark_cells("focus", (bag.cell for bag in newly_damaged))


@phase("enter", "투입")
def render_entry(belt: Belt, due: list[Bag]) -> Frame:
    new = [bag for bag in due if belt.riding[bag.cell] is bag]
    caption = Text("No bag enters.", "투입되는 수하물이 없습니다.")
    if numbers := format_list((bag.number for bag in new), 8):
        caption = Text(
            f"Bags that are due enter on empty cells: {prefix_noun('bag', numbers)}.",
            f"투입할 턴이 된 {numbers}번 수하물을 빈 투입 칸에 올립니다.",
        )
    if blocked := format_list(bag.number for bag in due if belt.riding[bag.cell] not in new):
        caption += Text(
            f"{prefix_noun('Bag', blocked)} must wait, as the cell is taken.",
            f"{blocked}번은 투입 칸이 차 있어 기다립니다.",
        )
    if deferred := format_list(bag.number for bag in due if bag not in new and belt.riding[bag.cell] in new):
        caption += Text(
            f"{prefix_noun('Bag', deferred)} must wait, as another was due there sooner.",
            f"{deferred}번은 같은 칸에 예정 턴이 더 이른 수하물이 있어 기다립니다.",
        )
    return build_frame(belt, caption)


# The mistakes

MISTAKES = [
    Mistake(
        "moved-one-by-one",
        "move",
        {"steps_left[bag.cell], ": ""},
        Text("Bags move one by one", "수하물을 하나씩 차례로 옮김"),
        Text(
            "All bags move at once, so one can follow a lighter one ahead. The program moves them by priority, and "
            "stops a bag behind one whose move is still to come.",
            "수하물은 동시에 움직이므로 앞 칸이 이번 턴에 비면 들어갈 수 있습니다. 이 프로그램은 우선순위대로 하나씩 "
            "옮겨서, 아직 안 옮긴 앞 수하물에 막힙니다.",
        ),
    ),
    Mistake(
        "cannot-follow",
        "move",
        {"if target in riding": "if target in before or target in riding"},
        Text("A bag can't follow one that moves on", "앞 수하물이 비켜도 못 따라감"),
        Text(
            "A bag may enter a cell that another leaves in the same turn. The program needs it empty at the turn's "
            "start.",
            "앞 수하물이 같은 턴에 떠나는 칸에는 들어갈 수 있습니다. 이 프로그램은 턴이 시작할 때 비어 있던 칸으로만 "
            "보냅니다.",
        ),
    ),
    Mistake(
        "exit-takes-several",
        "move",
        {
            "target in riding:": "target in riding and belt.floor[target] != EXIT:",
            "    riding.pop(bag.cell)": "    riding.pop(bag.cell, None)",
        },
        Text("An exit takes several bags at once", "한 적재 장소에 여러 개가 동시에 들어감"),
        Text(
            "An exit, like any cell, takes only the heaviest bag in a turn. The program unloads all that aim at it.",
            "적재 장소에도 한 턴에 가장 무거운 수하물 하나만 들어갑니다. 이 프로그램은 몰린 수하물을 모두 적재합니다.",
        ),
    ),
    Mistake(
        "larger-number-wins",
        "move",
        {"bag.number))": "-bag.number))"},
        Text("The larger number wins a tie", "무게가 같을 때 큰 번호가 먼저 감"),
        Text(
            "Of equally heavy bags, the one with the smaller number goes. On this input the program lets the larger "
            "go.",
            "무게가 같으면 번호가 작은 수하물이 갑니다. 이 프로그램은 이 입력에서 번호가 큰 쪽을 보냅니다.",
        ),
    ),
    Mistake(
        "count-survives-moving",
        "damage",
        {"bag.cell, bag.stuck = target, 0": "bag.cell = target"},
        Text("The count of stuck turns is not reset", "움직인 뒤 정지 횟수를 초기화하지 않음"),
        Text(
            "Only 3 stuck turns in a row do damage, and any move resets the count. The program adds them all up.",
            "3턴 연속으로 멈춰야 파손이고, 한 번이라도 움직이면 0부터 다시 셉니다. 이 프로그램은 멈춘 턴을 모두 "
            "더합니다.",
        ),
    ),
    Mistake(
        "damage-comes-late",
        "damage",
        {"bag.stuck == 3": "bag.stuck == 4"},
        Text("Damage comes a turn late", "파손 판정이 한 턴 늦음"),
        Text(
            "A bag is damaged in its third stuck turn. The program needs a fourth.",
            "3턴째 못 움직인 순간 파손됩니다. 이 프로그램은 4턴을 멈춰야 파손으로 봅니다.",
        ),
    ),
    Mistake(
        "entry-by-number",
        "enter",
        {"key=lambda bag: bag.due": "key=lambda bag: bag.number"},
        Text("Bags enter by number", "번호 순서로 투입함"),
        Text(
            "Of the bags that wait for one cell, the one with the earliest t enters. The program takes the smallest "
            "number.",
            "같은 칸을 기다리는 수하물 중에는 예정 턴이 가장 이른 것을 올립니다. 이 프로그램은 번호가 작은 것을 "
            "올립니다.",
        ),
    ),
]


# The shapes


def generate_belt(
    context: GeneratorContext, exit_count: int, chain_probability: float, entry_count: int, last_turn: int
) -> Rows:
    """Point each new rail at an existing cell: the newest possible with `chain_probability`, otherwise any."""
    side = context.pick_size(SIDE)
    cells = list_cells(side, side)
    floor = dict.fromkeys(context.sample(cells, min(exit_count, side)), EXIT)
    for _ in range(context.randint(side, len(cells))):
        predecessors = (
            (shift_cell(cell, way, -1), code) for cell in floor for code, way in context.sample(list(RAILS.items()), 4)
        )
        if options := [(cell, code) for cell, code in predecessors if cell in cells and cell not in floor]:
            cell, code = options[-1] if context.random() < chain_probability else context.choice(options)
            floor[cell] = code
    rails = find_cells(floor, *RAILS)
    slots = [
        (due, *shift_cell(cell, (1, 1)))
        for cell in context.sample(rails, min(entry_count, len(rails)))
        for due in range(1, last_turn + 1)
    ]
    max_weight = context.choice((1, 3, WEIGHT.high))
    bags = [
        (*slot, context.randint(1, max_weight))
        for slot in context.sample(slots, min(context.pick_size(BAGS), len(slots)))
    ]
    return [[side], *build_grid(floor, side, side), [len(bags)], *bags]


SHAPES = [
    Shape(
        "random",
        Text("any rails and any exits", "레일과 적재 장소가 무작위"),
        lambda context: generate_belt(context, context.randint(1, 4), context.random(), 30, context.pick_size(DUE)),
    ),
    Shape(
        "rush",
        Text("all bags make for one exit at once", "한 적재 장소로 한꺼번에 몰림"),
        lambda context: generate_belt(context, 1, 0, 30, 3),
    ),
    Shape(
        "queues",
        Text("bags wait to enter on the same few cells", "몇 칸에서만 투입되어 대기가 생김"),
        lambda context: generate_belt(context, 1, 0.2, 3, context.pick_size(DUE, small=5)),
    ),
    Shape(
        "long-belt",
        Text("long lines of bags, nose to tail", "긴 레일에 수하물이 줄지어 감"),
        lambda context: generate_belt(context, 1, 0.9, 30, context.pick_size(DUE)),
    ),
]

PUZZLE = Puzzle(METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES)
