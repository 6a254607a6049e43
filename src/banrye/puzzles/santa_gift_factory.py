"""Santa's Gift Factory: the reference searches lists. The fast solver makes each belt a circular linked list."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from banrye.kit.fields import Choice, Field
from banrye.kit.frames import Event, EventStream, Frame, format_list, phase, start
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape, Size, generate_chunks
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="santa-gift-factory",
    title=Text("Santa's Gift Factory", "산타의 선물 공장"),
    aliases=(),
    exam="2022 H2",
    kind="queries",
    judges=[Codetree(2)],
    source="reconstructed",
    rules=(
        Text(
            "`100 n m ids weights` deals n boxes to m belts in order, n / m to each. `200 w` looks at each belt's "
            "front box: it is unloaded if it weighs at most w, and otherwise goes to the back. It prints the total "
            "weight unloaded.",
            "`100 n m id들 무게들`은 상자 n개를 벨트 m개에 순서대로 n / m개씩 놓습니다. `200 w`는 벨트마다 맨 앞 "
            "상자를 보고, 무게가 w 이하면 하차하고 아니면 맨 뒤로 보낸 뒤, 하차한 무게의 합을 출력합니다.",
        ),
        Text(
            "`300 id` removes that box and prints its id. `400 id` brings it to the front with all the boxes behind "
            "it, in their order, and prints its belt. Both print -1 if the box is on no belt.",
            "`300 id`는 그 상자를 제거하고 id를 출력합니다. `400 id`는 그 상자와 뒤에 있는 상자 전부를 순서 그대로 맨 "
            "앞으로 가져오고 벨트 번호를 출력합니다. 둘 다 상자가 없으면 -1을 출력합니다.",
        ),
        Text(
            "`500 b` breaks belt b and prints b, or -1 if it is broken already. Its boxes go, in their order, to the "
            "back of the next working belt, where belt 1 follows belt m. One belt always keeps working.",
            "`500 b`는 b번 벨트를 고장 내고 b를 출력합니다(이미 고장이면 -1). 그 위의 상자는 순서 그대로 오른쪽의 첫 "
            "정상 벨트(m번 다음은 1번) 맨 뒤로 갑니다. 정상 벨트는 항상 하나 이상 남습니다.",
        ),
    ),
    assumed=Text(
        "banrye assumes that `100` comes first and only once, that m may be 1, that w is at most 1,000,000,000, and "
        "that a working belt may run empty.",
        "`100` 명령은 맨 처음에 한 번만 나오고, m은 1일 수도 있으며, w는 1,000,000,000 이하이고, 정상 벨트도 빌 수 "
        "있다고 가정했습니다.",
    ),
)


# The input

BUILD, UNLOAD, REMOVE, FIND, BREAK = 100, 200, 300, 400, 500

COMMANDS = Field(Text("q (the number of commands)", "q(명령의 수)"), 1, 100_000, small=14, hard_max=200_000)
FIRST_CODE = Choice(Text("the first command", "첫 명령"), (BUILD,))
CODE = Choice(Text("a later command", "그 뒤의 명령"), (UNLOAD, REMOVE, FIND, BREAK))
BOXES = Field(Text("n (the number of boxes)", "n(상자의 수)"), 1, 100_000, small=12, hard_max=200_000)
BELTS = Field(Text("m (the number of belts)", "m(벨트의 수)"), 1, 10, small=4, hard_max=20)
ID = Field(Text("a box's id", "상자 id"), 1, 10**9)
WEIGHT = Field(Text("a box's weight", "상자의 무게"), 1, 10**9, hard_min=0, hard_max=10**12)
LIMIT = Field(Text("w (the most that is unloaded)", "w(하차할 최대 무게)"), 1, 10**9, hard_min=0, hard_max=10**12)
BELT = Field(Text("b (the belt)", "b(벨트 번호)"), 1, 10)

_UNEVEN = Text("n must be a multiple of m.", "n은 m의 배수여야 합니다.")
_DUPLICATE_ID = Text("two boxes have the same id.", "id가 같은 상자가 있습니다.")
_LAST_BELT = Text("the last working belt can't break.", "마지막 남은 정상 벨트는 고장 날 수 없습니다.")


class Case(NamedTuple):
    belts: int
    ids: list[int]
    weights: list[int]
    commands: list[tuple[int, int]]


def read_input(schema: InputSchema) -> Case:
    count = schema.read_turn_count(COMMANDS)
    schema.end_line()
    schema.read_choice(FIRST_CODE)
    boxes, belts = schema.read_size(BOXES), schema.read_size(BELTS)
    if boxes % belts:
        schema.reject_input("uneven_belts", _UNEVEN)
    case, broken = Case(belts, schema.read_numbers(ID, boxes), schema.read_numbers(WEIGHT, boxes), []), set[int]()
    if len(set(case.ids)) < boxes:
        schema.reject_input("repeated_id", _DUPLICATE_ID)
    fields = {UNLOAD: LIMIT, REMOVE: ID, FIND: ID, BREAK: BELT.replace_high(belts)}
    for _ in schema.iterate_records(count - 1):
        code = schema.read_choice(CODE)
        number = schema.read_number(fields[code])
        if code == BREAK and number not in broken:
            if len(broken) + 1 == belts:
                schema.reject_input("last_belt", _LAST_BELT)
                continue
            broken.add(number)
        case.commands.append((code, number))
    return case


# The rules


class Factory(NamedTuple):
    belts: dict[int, list[int]]  # the box ids on each working belt, front first, by belt number
    weights: dict[int, int]  # by id
    belt_count: int  # including broken belts
    outputs: list[int]


def simulate_case(case: Case) -> EventStream:
    boxes_per_belt = len(case.ids) // case.belts
    belts = {belt + 1: case.ids[belt * boxes_per_belt : (belt + 1) * boxes_per_belt] for belt in range(case.belts)}
    factory = Factory(belts, dict(zip(case.ids, case.weights)), case.belts, [])
    yield render_start(0, factory)
    actions = {UNLOAD: unload_boxes, REMOVE: remove_box, FIND: find_box, BREAK: break_belt}
    for turn, (code, number) in enumerate(case.commands, 1):
        yield actions[code](turn, factory, number)
    return factory.outputs


def unload_boxes(turn: int, factory: Factory, limit: int) -> Event:
    taken, sent_back = [], []
    for boxes in filter(None, factory.belts.values()):
        front = boxes.pop(0)
        if factory.weights[front] <= limit:
            taken.append(front)
        else:
            boxes.append(front)
            sent_back.append(front)
    total = sum(factory.weights[id] for id in taken)
    factory.outputs.append(total)
    return render_unload(turn, factory, limit, taken, sent_back)


def find_belt(factory: Factory, id: int) -> int | None:
    return next((belt for belt, boxes in factory.belts.items() if id in boxes), None)


def remove_box(turn: int, factory: Factory, id: int) -> Event:
    if belt := find_belt(factory, id):
        factory.belts[belt].remove(id)
    factory.outputs.append(id if belt else -1)
    return render_remove(turn, factory, id, belt)


def find_box(turn: int, factory: Factory, id: int) -> Event:
    if belt := find_belt(factory, id):
        boxes = factory.belts[belt]
        index = boxes.index(id)
        factory.belts[belt] = boxes[index:] + boxes[:index]
    factory.outputs.append(belt or -1)
    return render_find(turn, factory, id, belt)


def break_belt(turn: int, factory: Factory, belt: int) -> Event:
    if belt not in factory.belts:
        factory.outputs.append(-1)
        return render_break(turn, factory, belt, None)
    boxes = factory.belts.pop(belt)
    target_belt = min((other for other in factory.belts if other > belt), default=min(factory.belts))
    factory.belts[target_belt] = factory.belts[target_belt] + boxes
    factory.outputs.append(belt)
    return render_break(turn, factory, belt, target_belt)


# The intended solution


class CircularBelts:
    """Circular doubly linked lists: rotating a belt only changes its head. Box and belt indices are 0-based."""

    def __init__(self, boxes: int, belts: int) -> None:
        self.boxes_per_belt = boxes_per_belt = boxes // belts
        self.heads: list[int | None] = list(range(0, boxes, boxes_per_belt))
        self.current_belts = list(range(belts))  # maps each initial belt to the belt that holds its boxes
        self.next, self.previous = list(range(1, boxes + 1)), list(range(-1, boxes - 1))
        for head in range(0, boxes, boxes_per_belt):
            self.link_boxes(head + boxes_per_belt - 1, head)

    def link_boxes(self, box: int, next_box: int) -> None:
        self.next[box], self.previous[next_box] = next_box, box

    def find_belt(self, box: int) -> int:
        return self.current_belts[box // self.boxes_per_belt]

    def remove_box(self, box: int) -> None:
        belt, next_box = self.find_belt(box), self.next[box]
        self.link_boxes(self.previous[box], next_box)
        if self.heads[belt] == box:
            self.heads[belt] = None if next_box == box else next_box

    def break_belt(self, belt: int) -> None:
        target_belt = self.current_belts[(belt + 1) % len(self.current_belts)]
        self.current_belts = [target_belt if old == belt else old for old in self.current_belts]
        moved_head, head = self.heads[belt], self.heads[target_belt]
        self.heads[belt], self.heads[target_belt] = None, moved_head if head is None else head
        if moved_head is not None and head is not None:
            tail = self.previous[moved_head]
            self.link_boxes(self.previous[head], moved_head)
            self.link_boxes(tail, head)


def solve_with_linked_lists(case: Case) -> list[int]:
    belts, boxes, outputs = CircularBelts(len(case.ids), case.belts), {id: box for box, id in enumerate(case.ids)}, []
    for code, number in case.commands:
        answer = -1
        if code == UNLOAD:
            answer = 0
            for belt, head in enumerate(belts.heads):
                if head is not None and case.weights[head] > number:
                    belts.heads[belt] = belts.next[head]
                elif head is not None:
                    answer += case.weights[head]
                    belts.remove_box(boxes.pop(case.ids[head]))
        elif code == REMOVE and number in boxes:
            belts.remove_box(boxes.pop(answer := number))
        elif code == FIND and number in boxes:
            answer = belts.find_belt(boxes[number]) + 1
            belts.heads[answer - 1] = boxes[number]
        elif code == BREAK and belts.current_belts[number - 1] == number - 1:
            belts.break_belt((answer := number) - 1)
        outputs.append(answer)
    return outputs


# The replay


def build_scene(case: Case) -> Scene:
    title = Text("Boxes as id(weight), front first", "상자 id(무게), 왼쪽이 맨 앞")
    return Scene(
        panels={BOARD: Panel(title, "table")},
        value_labels={"score": Text("Boxes", "남은 상자")},
        legend={},
    )


def build_frame(factory: Factory, caption: Text) -> Frame:
    rows: list[list[str | Text]] = [
        [f"{id}({factory.weights[id]})" for id in factory.belts[belt]]
        if belt in factory.belts
        else [Text("broken", "고장")]
        for belt in range(1, factory.belt_count + 1)
    ]
    if outputs := factory.outputs:
        caption += Text(f"Output line {len(outputs)} is {outputs[-1]}.", f"출력 {len(outputs)}번째 줄: {outputs[-1]}")
    width = max(map(len, rows))
    padded: list[list[str | Text]] = [
        [Text(f"belt {belt}", f"{belt}번 벨트"), *row, *["."] * (width - len(row))] for belt, row in enumerate(rows, 1)
    ]
    return Frame(caption, padded, score=sum(map(len, factory.belts.values())))


def describe_missing_box(id: int) -> Text:
    return Text(f"Box {id} is on no belt.", f"{id}번 상자는 어느 벨트에도 없습니다.")


@start
def render_start(factory: Factory) -> Frame:
    return build_frame(factory, Text("The boxes are dealt out in order.", "상자를 순서대로 벨트에 나눠 놓습니다."))


@phase("unload", "물건 하차")
def render_unload(factory: Factory, limit: int, taken: list[int], sent_back: list[int]) -> Frame:
    light, heavy = format_list(taken, 10), format_list(sent_back, 10)
    caption = Text(
        f"Front boxes that weigh at most {limit} are unloaded: {'box ' + light if light else 'none'}.",
        f"맨 앞 상자 중 무게가 {limit} 이하인 것을 하차합니다: {light + '번' if light else '없음'}.",
    )
    if heavy:
        caption += Text(f"Heavier ones go to the back: box {heavy}.", f"더 무거운 것은 맨 뒤로 보냅니다: {heavy}번.")
    return build_frame(factory, caption)


@phase("remove", "물건 제거")
def render_remove(factory: Factory, id: int, belt: int | None) -> Frame:
    caption = Text(f"Box {id} is taken off belt {belt}.", f"{belt}번 벨트에서 {id}번 상자를 제거합니다.")
    return build_frame(factory, caption if belt else describe_missing_box(id))


@phase("find", "물건 확인")
def render_find(factory: Factory, id: int, belt: int | None) -> Frame:
    caption = Text(
        f"Box {id} is on belt {belt}. It comes to the front with all the boxes behind it.",
        f"{id}번 상자는 {belt}번 벨트에 있습니다. 그 뒤의 상자들과 함께 맨 앞으로 가져옵니다.",
    )
    return build_frame(factory, caption if belt else describe_missing_box(id))


@phase("break", "벨트 고장")
def render_break(factory: Factory, belt: int, target_belt: int | None) -> Frame:
    if target_belt is None:
        return build_frame(factory, Text(f"Belt {belt} is broken already.", f"{belt}번 벨트는 이미 고장 났습니다."))
    caption = Text(
        f"Belt {belt} breaks. Its boxes go to the back of the next working one, belt {target_belt}.",
        f"{belt}번 벨트가 고장 나서 상자를 다음 정상 벨트인 {target_belt}번의 맨 뒤로 옮깁니다.",
    )
    return build_frame(factory, caption)


# The mistakes

MISTAKES = [
    Mistake(
        "total-overflows",
        None,
        {"outputs.append(total)": "outputs.append((total + 2**31) % 2**32 - 2**31)"},
        Text("The total overflows", "무게 합 오버플로"),
        Text(
            "Ten boxes can weigh 10,000,000,000 together. The program adds them up in a 32-bit int.",
            "상자 10개의 무게 합은 100억까지 됩니다. 이 프로그램은 32비트 int에 더합니다.",
        ),
    ),
    Mistake(
        "equal-weight-stays",
        "unload",
        {"<= limit": "< limit"},
        Text("A box of exactly w stays", "무게가 딱 w인 상자를 남김"),
        Text(
            "A box that weighs exactly w is unloaded. The program sends it to the back.",
            "무게가 딱 w인 상자도 하차합니다. 이 프로그램은 맨 뒤로 보냅니다.",
        ),
    ),
    Mistake(
        "found-box-moves-alone",
        "find",
        {"boxes[index:] + boxes[:index]": "[id] + boxes[:index] + boxes[index + 1 :]"},
        Text("Only the box itself comes to the front", "찾은 상자만 앞으로 가져옴"),
        Text(
            "The boxes behind the one that is found come along. The program leaves them where they are.",
            "찾은 상자 뒤의 상자들도 함께 앞으로 옵니다. 이 프로그램은 그 상자 하나만 옮깁니다.",
        ),
    ),
    Mistake(
        "lowest-belt-takes-over",
        "break",
        {"if other > belt": "if other != belt"},
        Text("The search for a belt starts at 1", "정상 벨트를 1번부터 찾음"),
        Text(
            "The boxes go to the first working belt after the broken one. The program takes the lowest working belt.",
            "상자는 고장 난 벨트 오른쪽의 첫 정상 벨트로 갑니다. 이 프로그램은 번호가 가장 작은 정상 벨트로 보냅니다.",
        ),
    ),
    Mistake(
        "load-goes-in-front",
        "break",
        {"factory.belts[target_belt] + boxes": "boxes + factory.belts[target_belt]"},
        Text("A broken belt's boxes go in front", "고장 난 벨트의 상자를 앞에 붙임"),
        Text(
            "A broken belt's boxes go behind those of the next belt. The program puts them in front.",
            "고장 난 벨트의 상자는 다음 벨트의 맨 뒤에 붙습니다. 이 프로그램은 맨 앞에 붙입니다.",
        ),
    ),
]


# The shapes


def generate_commands(context: GeneratorContext, code_weights: tuple[int, int, int, int], *, is_draining: bool) -> Rows:
    """Unless `is_draining`, few boxes are light enough to unload, so a linear search of a belt stays slow."""
    count, belts = context.pick_size(COMMANDS), context.pick_size(BELTS)
    boxes = max(context.pick_size(BOXES) // belts, 1) * belts
    if is_draining:
        boxes = min(boxes, belts * context.randint(1, 3 + count // 50))
    # The last id belongs to no box.
    ids = context.sample(range(1, (boxes + 1 if context.size is Size.SMALL else ID.high) + 1), boxes + 1)
    max_weight = context.choice((5, 50, WEIGHT.high))
    weights = context.choices(range(1, max_weight + 1), k=boxes)
    limits = [*weights[:50], max_weight] if is_draining or boxes < 100 else sorted(weights[:50])[:5]
    breakable_belts = context.sample(range(1, belts + 1), belts - 1)
    codes = context.choices(CODE.options, (*code_weights[:3], code_weights[3] * bool(breakable_belts)), k=count - 1)
    numbers = {UNLOAD: limits, REMOVE: ids, FIND: ids, BREAK: breakable_belts}
    commands = [(code, numbers[code][int(context.random() * len(numbers[code]))]) for code in codes]
    return [(count,), (BUILD, boxes, belts, *ids[:boxes], *weights), *commands]


def generate_box_reductions(case: Case) -> Iterator[Rows]:
    """The belts must stay equally long, so remove a whole belt, or the same indices from every belt."""
    boxes, boxes_per_belt = list(zip(case.ids, case.weights)), len(case.ids) // case.belts

    def build_rows(kept: list[tuple[int, int]], belts: int, commands: list[tuple[int, int]]) -> Rows:
        return [(len(commands) + 1,), (BUILD, len(kept), belts, *chain(*zip(*kept))), *commands]

    for removed_belt in range(case.belts) if case.belts > 1 else ():
        others = (command for command in case.commands if command != (BREAK, removed_belt + 1))
        commands = [(code, number - (code == BREAK and number > removed_belt)) for code, number in others]
        yield build_rows(
            boxes[: removed_belt * boxes_per_belt] + boxes[(removed_belt + 1) * boxes_per_belt :],
            case.belts - 1,
            commands,
        )
    for part in generate_chunks(boxes_per_belt) if boxes_per_belt > 1 else ():
        yield build_rows(
            [box for index, box in enumerate(boxes) if index % boxes_per_belt not in part], case.belts, case.commands
        )


SHAPES = [
    Shape(
        "random",
        Text("any commands, on belts that stay long", "긴 벨트에 무작위 명령"),
        lambda context: generate_commands(context, (3, 2, 4, 1), is_draining=False),
    ),
    Shape(
        "running-empty",
        Text("short belts that run empty and break", "짧은 벨트가 비고 고장 남"),
        lambda context: generate_commands(context, (3, 2, 2, 2), is_draining=True),
    ),
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    fast_solver=solve_with_linked_lists,
    reduction_pass=generate_box_reductions,
)
