"""Street Light Installation: the reference recomputes every gap. The fast solver keeps the gaps in a heap."""

from bisect import insort
from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from itertools import accumulate, pairwise
from typing import NamedTuple

from banrye.kit.fields import Choice, Field
from banrye.kit.frames import Event, EventStream, Frame, phase, start
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape, Size
from banrye.model.errors import InputError
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="street-light-installation",
    title=Text("Street Light Installation", "가로등 설치"),
    aliases=("가로등",),
    exam="2025 H2",
    kind="queries",
    judges=[Codetree()],
    source="reconstructed",
    rules=(
        Text(
            "`100 N M x1 ... xM` puts lights 1 to M, from left to right, on a street that runs from 1 to N. `200` adds "
            "a light with the next number in the middle of the widest gap between two lights: the leftmost such gap, "
            "and rounded up. `300 D` removes light D, and at least two always remain.",
            "`100 N M x1 ... xM`은 1부터 N까지인 거리에 1~M번 가로등을 왼쪽부터 세웁니다. `200`은 이웃한 가로등 사이가 "
            "가장 넓은 곳(같으면 왼쪽)의 가운데(올림)에 다음 번호의 가로등을 세웁니다. `300 D`는 D번 가로등을 없애고, "
            "가로등은 항상 2개 이상 남습니다.",
        ),
        Text(
            "A light at x lights x - r to x + r, with one r for all. `400` prints twice the least r that lights the "
            "whole street.",
            "x에 있는 가로등은 x - r부터 x + r까지 밝히고, r은 모두 같습니다. `400`은 거리 전체를 밝히는 가장 작은 r의 "
            "2배를 출력합니다.",
        ),
    ),
    assumed=Text(
        "banrye assumes the bounds, that D is a light that stands, and that `200` comes only when some gap has room.",
        "값의 범위는 추정한 것입니다. D는 항상 남아 있는 가로등이고, `200`은 가로등 사이에 빈자리가 "
        "있을 때만 나온다고 가정했습니다.",
    ),
)


# The input

SET_UP, ADD, REMOVE, MEASURE = 100, 200, 300, 400

COMMANDS = Field(Text("Q (the number of commands)", "Q(명령의 수)"), 1, 100_000, small=16, hard_max=300_000)
FIRST_CODE = Choice(Text("the first command", "첫 명령"), (SET_UP,))
CODE = Choice(Text("a later command", "그 뒤의 명령"), (MEASURE, ADD, REMOVE))
LENGTH = Field(Text("N (the street's length)", "N(거리의 길이)"), 2, 10**9, hard_max=10**15)
LIGHTS = Field(Text("M (the number of lights)", "M(가로등의 수)"), 2, 100_000, small=5, hard_max=300_000)
POSITION = Field(Text("the place of light {index}", "{index}번 가로등의 위치"), 1, 10**9)
LIGHT = Field(Text("D (the light)", "D(가로등 번호)"), 1, 200_000)

_UNSORTED = Text("the lights' places must rise.", "가로등의 위치는 겹치지 않는 오름차순이어야 합니다.")
_ALREADY_REMOVED = Text("that light was removed before.", "이미 없앤 가로등입니다.")
_TOO_FEW_LIGHTS = Text("at least two lights must remain.", "가로등은 2개 이상 남아야 합니다.")
_NO_ROOM = Text("a `200` comes when no gap has room for a light.", "가로등 사이에 빈자리가 없는데 `200`이 나옵니다.")


class Case(NamedTuple):
    length: int
    positions: list[int]
    commands: list[tuple[int, int]]  # the code, and the light to remove


def read_input(schema: InputSchema) -> Case:
    command_count = schema.read_turn_count(COMMANDS)
    schema.end_line()
    schema.read_choice(FIRST_CODE)
    length, last_number = schema.read_number(LENGTH), schema.read_size(LIGHTS)
    positions = schema.read_numbers(POSITION.replace_high(length), last_number)
    if any(left >= right for left, right in pairwise(positions)):
        schema.reject_input("not_rising", _UNSORTED)
    commands, removed_numbers = [], set[int]()
    for _ in schema.iterate_records(command_count - 1):
        if (code := schema.read_choice(CODE)) != REMOVE:
            last_number += code == ADD
            commands.append((code, 0))
        elif (light := schema.read_number(LIGHT.replace_high(last_number))) in removed_numbers:
            schema.reject_input("unknown_id", _ALREADY_REMOVED)
        elif last_number - len(removed_numbers) <= 2:
            schema.reject_input("too_few_lights", _TOO_FEW_LIGHTS)
        else:
            removed_numbers.add(light)
            commands.append((code, light))
    return Case(length, positions, commands)


# The rules


class Light(NamedTuple):
    position: int
    number: int


def simulate_case(case: Case) -> EventStream:
    lights = [Light(position, number) for number, position in enumerate(case.positions, 1)]  # from left to right
    last_number, outputs = len(lights), []
    yield render_start(0, lights, case.length)
    for turn, (code, number) in enumerate(case.commands, 2):
        if code == ADD:
            last_number += 1
            yield add_light(turn, lights, last_number)
        elif code == REMOVE:
            lights = [light for light in lights if light.number != number]
            yield render_remove(turn, lights, number)
        else:
            left, right = find_widest_gap(lights)
            ends = [2 * (lights[0].position - 1), 2 * (case.length - lights[-1].position)]
            outputs.append(max([right - left, *ends]))
            yield render_measure(turn, lights, right - left, ends, outputs[-1], len(outputs))
    return outputs


def find_widest_gap(lights: list[Light]) -> tuple[int, int]:
    gaps = [(left.position, right.position) for left, right in pairwise(lights)]
    return max(gaps, key=lambda gap: gap[1] - gap[0])  # the first maximum wins a tie


def add_light(turn: int, lights: list[Light], number: int) -> Event:
    left, right = find_widest_gap(lights)
    if right - left < 2:
        raise InputError("no_room", _NO_ROOM)
    light = Light((left + right + 1) // 2, number)
    insort(lights, light)
    return render_addition(turn, lights, light, left, right)


# The intended solution


def solve_with_heap(case: Case) -> list[int]:
    """Keep the lights in a doubly linked list, and the gaps in a heap with lazy deletion."""
    positions, outputs = [0, *case.positions], []
    first, last = 1, len(case.positions)
    previous, following = list(range(-1, last)), [*range(1, last + 1), 0]  # by number; 0 is the null link
    heap = [
        (positions[number] - positions[number + 1], positions[number], number, number + 1) for number in range(1, last)
    ]
    heapify(heap)

    def link_lights(left: int, right: int) -> None:
        following[left], previous[right] = right, left
        if left and right:
            heappush(heap, (positions[left] - positions[right], positions[left], left, right))

    for code, light in case.commands:
        if code == REMOVE:
            left, right, following[light] = previous[light], following[light], 0
            first, last = first if left else right, last if right else left
            link_lights(left, right)
            continue
        while following[heap[0][2]] != heap[0][3]:
            heappop(heap)
        if code == MEASURE:
            outputs.append(max(-heap[0][0], 2 * (positions[first] - 1), 2 * (case.length - positions[last])))
            continue
        negated_width, _, left, right = heappop(heap)
        if negated_width == -1:
            raise InputError("no_room", _NO_ROOM)
        positions.append(positions[left] - negated_width // 2)
        previous.append(0)
        following.append(0)
        link_lights(left, len(positions) - 1)
        link_lights(len(positions) - 1, right)
    return outputs


# The replay


def build_scene(case: Case) -> Scene:
    columns = [Text("light", "번호"), Text("place", "위치"), Text("gap to the next", "다음 가로등까지")]
    return Scene(
        panels={BOARD: Panel(Text("Lights, from the left", "가로등(왼쪽부터)"), "table", column_labels=columns)},
        value_labels={"score": Text("Lights", "가로등 수")},
        legend={"focus": Text("the new light", "새 가로등")},
    )


def build_frame(lights: list[Light], caption: Text) -> Frame:
    gaps: list[int | str] = [*(right.position - left.position for left, right in pairwise(lights)), "-"]
    return Frame(caption, [(light.number, light.position, gap) for light, gap in zip(lights, gaps)], score=len(lights))


@start
def render_start(lights: list[Light], length: int) -> Frame:
    return build_frame(lights, Text(f"The street runs from 1 to {length}.", f"거리는 1부터 {length}까지입니다."))


@phase("add", "가로등 추가")
def render_addition(lights: list[Light], light: Light, left: int, right: int) -> Frame:
    caption = Text(
        f"The first of the widest gaps is {left} to {right}. Light {light.number} goes to its middle, rounded up: "
        f"{light.position}.",
        f"가장 넓은 구간(같으면 왼쪽)은 {left}~{right}입니다. {light.number}번 가로등을 그 가운데(올림)인 "
        f"{light.position}에 세웁니다.",
    )
    return build_frame(lights, caption).mark_cells("focus", [(lights.index(light), 0)])


@phase("remove", "가로등 제거")
def render_remove(lights: list[Light], number: int) -> Frame:
    return build_frame(lights, Text(f"Light {number} is removed.", f"{number}번 가로등을 없앱니다."))


@phase("measure", "최소 전력 계산")
def render_measure(lights: list[Light], gap: int, ends: list[int], answer: int, line: int) -> Frame:
    caption = Text(
        f"The widest gap needs 2r = {gap}, the left end {ends[0]} and the right end {ends[1]}. Output line {line} is "
        f"the greatest: {answer}.",
        f"필요한 2r은 가장 넓은 구간이 {gap}, 왼쪽 끝이 {ends[0]}, 오른쪽 끝이 {ends[1]}입니다. 가장 큰 값을 "
        f"출력합니다({line}번째 줄): {answer}",
    )
    return build_frame(lights, caption)


# The mistakes

_END_RULE = Text(
    "One light must reach each end of the street, so that distance counts twice.",
    "거리의 양 끝은 가로등 하나로 밝혀야 해서 끝까지의 거리를 2배로 셉니다.",
)

MISTAKES = [
    Mistake(
        "middle-rounds-down",
        "add",
        {"(left + right + 1)": "(left + right)"},
        Text("The middle is rounded down", "가운데 위치를 내림"),
        Text(
            "A middle that isn't whole is rounded up. The program rounds it down.",
            "가운데가 정수가 아니면 올림합니다. 이 프로그램은 내림합니다.",
        ),
    ),
    Mistake(
        "tie-goes-right",
        "add",
        {"max(gaps,": "max(reversed(gaps),"},
        Text("A tie goes to the right", "간격이 같으면 오른쪽을 고름"),
        Text(
            "Of the widest gaps, the leftmost gets the light. The program takes the rightmost.",
            "가장 넓은 구간이 여럿이면 가장 왼쪽에 세웁니다. 이 프로그램은 가장 오른쪽을 고릅니다.",
        ),
    ),
    Mistake(
        "tie-goes-by-number",
        "add",
        {"in pairwise(lights)]": "in sorted(pairwise(lights), key=lambda pair: pair[0].number)]"},
        Text("A tie goes by the lights' numbers", "간격이 같으면 번호로 고름"),
        Text(
            "Of the widest gaps, the leftmost gets the light. The program compares numbers, not places.",
            "가장 넓은 구간이 여럿이면 가장 왼쪽에 세웁니다. 이 프로그램은 위치 대신 가로등 번호를 비교합니다.",
        ),
    ),
    Mistake(
        "ends-count-once",
        "measure",
        {"*ends]": "*(end // 2 for end in ends)]"},
        Text("The ends count too little", "양 끝까지의 거리를 2배 하지 않음"),
        _END_RULE + Text("The program counts it once, or not at all.", "이 프로그램은 그대로 쓰거나 아예 빠뜨립니다."),
        [{", *ends]": "]"}],
    ),
    Mistake(
        "street-starts-at-zero",
        "measure",
        {"lights[0].position - 1": "lights[0].position"},
        Text("The street starts at 0", "거리가 0에서 시작"),
        Text(
            "The street starts at 1. The program lights it from 0.",
            "거리는 1에서 시작합니다. 이 프로그램은 0부터 밝힙니다.",
        ),
    ),
]


# The shapes


def generate_commands(context: GeneratorContext, light_count: int, command_count: int, *, has_equal_gaps: bool) -> Rows:
    """Removals favour early lights: a new light's position shows in the output only once its neighbours are gone."""
    max_width = (
        context.choice((3, 6, 12, 30))
        if context.size is Size.SMALL
        else context.choice((12, 1000, LENGTH.high // (light_count + 1)))
    )
    widths = [max_width - 1, max_width, max_width] if has_equal_gaps else range(1, max_width + 1)
    positions = list(
        accumulate(
            context.choices(widths, k=light_count - 1), initial=context.choice((1, 1, 2, context.choice(widths)))
        )
    )
    length = positions[-1] + context.choice((0, 0, 1, context.choice(widths)))
    if context.size is Size.LARGEST and not has_equal_gaps:
        length, positions = (
            LENGTH.high,
            [1 + (position - 1) * (LENGTH.high - 1) // (length - 1) for position in positions],
        )
    active_numbers, last_number = list(range(1, light_count + 1)), light_count
    rows = [[command_count], [SET_UP, length, light_count, *positions]]
    for code in [*context.choices(CODE.options, k=max(command_count - 2, 0)), MEASURE][: command_count - 1]:
        if code == REMOVE and len(active_numbers) > 2:
            index = int(context.random() ** 2 * len(active_numbers))
            rows.append([code, active_numbers[index]])
            active_numbers[index] = active_numbers[-1]
            active_numbers.pop()
        elif code == MEASURE:
            rows.append([code])
        else:
            active_numbers.append(last_number := last_number + 1)
            rows.append([ADD])
    return rows


def generate_scaled_reductions(case: Case) -> Iterator[Rows]:
    """Shift or scale all positions together to keep the gaps' order. Lowering one position would change two gaps."""
    commands = [[code, light] if light else [code] for code, light in case.commands]
    for shift, scale in (case.positions[0] - 1, 1), (0, 1000), (0, 10), (0, 2):
        *positions, length = (1 + (position - 1 - shift) // scale for position in (*case.positions, case.length))
        yield [[len(commands) + 1], [SET_UP, length, len(positions), *positions], *commands]


SHAPES = [
    Shape(
        "random",
        Text("gaps of any width", "간격이 제각각"),
        lambda context: generate_commands(
            context, context.pick_size(LIGHTS), context.pick_size(COMMANDS), has_equal_gaps=False
        ),
    ),
    Shape(
        "ties",
        Text("a few lights, with gaps that often tie", "가로등이 적고 간격이 자주 같음"),
        lambda context: generate_commands(
            context, min(context.pick_size(LIGHTS), 8), min(context.pick_size(COMMANDS), 1000), has_equal_gaps=True
        ),
    ),
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    fast_solver=solve_with_heap,
    reduction_pass=generate_scaled_reductions,
)
