"""Inserting Operators: extend every expression one operator at a time. Equal operators count as one choice."""

from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, phase, start
from banrye.kit.limits import Baekjoon
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape
from banrye.model.errors import Notice
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="insert-operators",
    title=Text("Inserting Operators", "연산자 끼워넣기"),
    aliases=("14888",),
    exam="2017 H2",
    kind="search",
    judges=[Baekjoon(2, 512)],
    rules=(
        Text(
            "N numbers stand in a fixed order. Put the N − 1 given operators between them, in any order. Work from "
            "left to right: no operator binds tighter than another. No order ever takes a value outside "
            "±1,000,000,000.",
            "순서가 정해진 수 N개 사이에 주어진 연산자 N − 1개를 하나씩 끼워 넣습니다. 우선순위 없이 앞에서부터 "
            "계산하고, 어떻게 넣어도 중간 값과 결과는 ±10억 안입니다.",
        ),
        Text(
            "The operators are counted in the order +, −, ×, ÷. Division drops the remainder, so −7 ÷ 2 is −3. Print "
            "the largest result, then the smallest on a second line.",
            "연산자 개수는 +, −, ×, ÷ 순서로 주어집니다. 나눗셈은 0 쪽으로 버려서 −7 ÷ 2는 −3입니다. 첫 줄에 최댓값, "
            "둘째 줄에 최솟값을 출력합니다.",
        ),
    ),
)


# The input

COUNT = Field(Text("N (how many numbers there are)", "N(수의 개수)"), 2, 11, small=5, hard_min=1, hard_max=12)
NUMBER = Field(Text("number {index}", "{index}번째 수"), 1, 100, small=9, hard_max=10**9)
SIGNS = {
    sign: Field(Text(f"the count of {sign} (all add up to N − 1)", f"{sign}의 개수(모두 합해 N − 1개)"), 0, 10)
    for sign in "+-×÷"
}


class Case(NamedTuple):
    numbers: list[int]
    signs: dict[str, int]  # the count of each operator


def read_input(schema: InputSchema, signs: str = "+-×÷") -> Case:
    count = schema.read_size(COUNT)
    schema.end_line()
    case = Case(schema.read_numbers(NUMBER, count), {})
    schema.end_line()
    for sign in signs:
        remaining = int(count) - 1 - sum(case.signs.values())
        case.signs[sign] = schema.read_number(
            SIGNS[sign].replace_bounds(remaining if sign == signs[-1] else 0, remaining), likely=(0, 1, 1, 2, 3)
        )
    return case


# The rules

BILLION = 10**9

TOO_LARGE = Notice(
    "value_too_large",
    Text(
        "Some order of the operators takes a value outside ±1,000,000,000. The puzzle guarantees that none does.",
        "연산자 순서에 따라 값이 ±10억을 벗어납니다. 문제는 그런 입력이 없음을 보장합니다.",
    ),
)


def simulate_case(case: Case) -> EventStream:
    yield render_start(0, case)
    expressions = [(case.numbers[0], "")]  # (value so far, operators used)
    for number in case.numbers[1:]:
        expressions = [
            (apply_operator(value, sign, number), used + sign)
            for value, used in expressions
            for sign, available in case.signs.items()
            if used.count(sign) < available
        ]
        if any(abs(value) > BILLION for value, _ in expressions):
            yield TOO_LARGE
    extremes = {"largest": max(expressions), "smallest": min(expressions)}

    # The search is complete. The rest replays the best choices.
    for turn, (goal, (result, used)) in enumerate(extremes.items(), 1):
        yield render_choose(turn, case, goal, used, result)
    return [result for result, _ in extremes.values()]


def apply_operator(left: int, sign: str, right: int) -> int:
    if sign == "+":
        return left + right
    if sign == "-":
        return left - right
    if sign == "×":
        return left * right
    return left // right if left >= 0 else -(-left // right)  # Python's // alone would round down


# The replay

_GOALS = {"largest": Text("The largest result", "최댓값"), "smallest": Text("The smallest result", "최솟값")}


def build_scene(case: Case) -> Scene:
    rows = [Text("number", "수"), Text("operator before it", "앞의 연산자"), Text("value so far", "여기까지의 값")]
    return Scene(
        panels={BOARD: Panel(Text("Expression", "식"), "table", row_labels=rows)},
        value_labels={"score": Text("Result", "결과")},
        legend={"best": Text("result", "결과")},
    )


@start
def render_start(case: Case) -> Frame:
    signs = " ".join("".join(sign * available for sign, available in case.signs.items()))
    return Frame(Text(f"The operators to insert: {signs}", f"끼워 넣을 연산자: {signs}"), [case.numbers], score=0)


@phase("choose", "식 만들기")
def render_choose(case: Case, goal: str, used: str, result: int) -> Frame:
    values, expression = case.numbers[:1], str(case.numbers[0])
    for sign, number in zip(used, case.numbers[1:]):
        values.append(apply_operator(values[-1], sign, number))
        expression += f" {sign} {number}"
    caption = Text(
        "{goal} is {result}: {expression}, worked from left to right.",
        "{goal}은 {result}입니다. {expression} 식을 앞에서부터 계산한 값입니다.",
    ).format(goal=_GOALS[goal], result=result, expression=expression)
    rows: list[list[int] | list[str]] = [case.numbers, ["", *used], values]
    return Frame(caption, rows, score=result).mark_cells("best", [(2, len(values) - 1)])


# The mistakes

MISTAKES = [
    Mistake(
        "division-rounds-down",
        "choose",
        {" if left >= 0 else -(-left // right)": ""},
        Text("A negative quotient is rounded down", "음수 나눗셈을 내림"),
        Text(
            "Division goes toward 0, so −7 ÷ 2 is −3. The program rounds down, as Python's // does, and gets −4.",
            "나눗셈은 0 쪽으로 버리므로 −7 ÷ 2는 −3입니다. 이 프로그램은 파이썬의 //처럼 내림해서 −4가 나옵니다.",
        ),
    ),
    Mistake(
        "largest-starts-at-0",
        None,
        {"max(expressions)": 'max(max(expressions), (0, ""))'},
        Text("The largest result starts at 0", "최댓값을 0으로 초기화"),
        Text(
            "Every result can be negative. The program starts its maximum at 0, or at -1, and never goes below that.",
            "모든 결과가 음수일 수도 있습니다. 이 프로그램은 최댓값을 0이나 -1로 초기화해서 그보다 작은 답을 못 "
            "냅니다.",
        ),
        variants=[{"max(expressions)": 'max(max(expressions), (-1, ""))'}],
    ),
    Mistake(
        "smallest-starts-too-low",
        None,
        {"min(expressions)": 'min(min(expressions), (987_654_321, ""))'},
        Text("The smallest result starts too low", "최솟값의 초깃값이 너무 작음"),
        Text(
            "A result can be as large as 1,000,000,000. The program starts its minimum below that.",
            "결과는 10억까지 나올 수 있습니다. 이 프로그램은 최솟값을 그보다 작은 수로 초기화합니다.",
        ),
        variants=[{"min(expressions)": f'min(min(expressions), ({initial}, ""))'} for initial in (10**8, 10**9 - 1)],
    ),
    Mistake(
        "operators-never-run-out",
        "choose",
        {"used.count(sign) < available": "available"},
        Text("An operator is used more often than it is given", "쓴 연산자의 개수를 줄이지 않음"),
        Text(
            "Each operator is used exactly as often as the input says. The program checks only that its count isn't 0.",
            "각 연산자는 주어진 개수만큼만 씁니다. 이 프로그램은 개수가 0인지만 보고, 쓴 만큼 줄이지 않습니다.",
        ),
    ),
]


# The shapes


def generate_billion_product(context: GeneratorContext) -> Rows:
    """The product is exactly 10^9, which exposes a minimum that is initialized below that."""
    numbers = [100, 100, 100, 100, 10] + [1] * context.pick_size(COUNT.replace_bounds(0, 6), small=1)
    return [[len(numbers)], context.sample(numbers, len(numbers)), [0, 0, len(numbers) - 1, 0]]


SHAPES = [
    Shape(
        "negative",
        Text("mostly −, so values go below 0", "−가 많아 음수가 됨"),
        {SIGNS["+"]: (0,), SIGNS["-"]: (1, 2, 3), SIGNS["×"]: (0, 1)},
    ),
    Shape(
        "even-mix",
        Text("as many orders as can be", "경우의 수가 최대"),
        {NUMBER: range(1, 13), **dict.fromkeys(SIGNS.values(), (2, 3))},
    ),
    Shape("billion", Text("a value of exactly 1,000,000,000", "값이 정확히 10억"), generate_billion_product),
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=lambda case: 10 * 3 ** len(case.numbers),
    goals=["max", "min"],
)
