"""Exam Proctors: each room is one ceiling division. The sum can reach 10^12, which needs 64 bits."""

from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, phase, start
from banrye.kit.limits import Baekjoon, Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape, Size
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text, format_count

METADATA = PuzzleMetadata(
    id="exam-proctors",
    title=Text("Exam Proctors", "시험 감독"),
    aliases=("13458", "virus-detector", "바이러스 검사"),
    exam="2015 H2",
    kind="search",
    judges=[Baekjoon(2, 512), Codetree()],
    rules=(
        Text(
            "Each of N rooms has exactly one chief, who can watch B candidates, and any number of assistants, who can "
            "watch C each. Print the fewest proctors, chiefs included, who can watch every candidate.",
            "시험장 N개에 총감독관은 꼭 1명씩, 부감독관은 몇 명이든 둘 수 있습니다. 총감독관은 B명, 부감독관은 한 "
            "사람당 C명을 감시합니다. 응시자를 모두 감시하는 데 필요한 감독관 수의 최솟값을 출력합니다.",
        ),
    ),
)


# The input

ROOMS = Field(Text("N (the number of rooms)", "N(시험장의 개수)"), 1, 10**6, small=5)
CANDIDATES = Field(
    Text("the candidates in room {index}", "{index}번 시험장의 응시자 수"), 1, 10**6, small=12, hard_max=10**9
)
CHIEF = Field(Text("B (how many a chief watches)", "B(총감독관이 감시하는 수)"), 1, 10**6, small=8, hard_max=10**9)
ASSISTANT = Field(
    Text("C (how many an assistant watches)", "C(부감독관이 감시하는 수)"), 1, 10**6, small=4, hard_max=10**9
)


class Case(NamedTuple):
    rooms: list[int]
    by_chief: int
    by_assistant: int


def read_input(schema: InputSchema) -> Case:
    count = schema.read_size(ROOMS)
    schema.end_line()
    rooms = schema.read_numbers(CANDIDATES, count)
    schema.end_line()
    return Case(rooms, schema.read_number(CHIEF), schema.read_number(ASSISTANT))


# The rules


def simulate_case(case: Case) -> EventStream:
    yield render_start(0, case)
    proctors = [count_proctors(candidates, case.by_chief, case.by_assistant) for candidates in case.rooms]
    total = sum(proctors)
    yield render_staff(1, case, proctors, total)
    return total


def count_proctors(candidates: int, by_chief: int, by_assistant: int) -> int:
    if candidates <= by_chief:
        return 1  # the chief alone
    remaining = candidates - by_chief
    return 1 + (remaining + by_assistant - 1) // by_assistant  # rounded up


# The replay

MAX_SHOWN = 30


def build_scene(case: Case) -> Scene:
    columns = [
        Text("candidates", "응시자"),
        Text("left by the chief", "총감독관이 못 보는 수"),
        Text("assistants", "부감독관"),
        Text("with the chief", "총감독관 포함"),
    ]
    rows = [Text(f"room {room}", f"{room}번") for room in range(1, min(len(case.rooms), MAX_SHOWN) + 1)]
    return Scene(
        panels={BOARD: Panel(Text("Rooms", "시험장"), "table", row_labels=rows, column_labels=columns)},
        value_labels={"score": Text("Proctors", "감독관 수")},
        legend={"focus": Text("the chief is enough", "총감독관만으로 충분")},
    )


@start
def render_start(case: Case) -> Frame:
    caption = Text(
        f"A chief watches {format_count(case.by_chief, 'candidate')}, and an assistant {case.by_assistant:,}.",
        f"총감독관은 {case.by_chief:,}명, 부감독관은 {case.by_assistant:,}명을 감시합니다.",
    )
    return Frame(caption, [(candidates, "?", "?", "?") for candidates in case.rooms[:MAX_SHOWN]], score=0)


@phase("staff", "감독관 배치")
def render_staff(case: Case, proctors: list[int], total: int) -> Frame:
    caption = Text(
        f"Each room gets a chief. Those left, divided by {case.by_assistant:,} and rounded up, give its assistants. "
        f"In all: {total:,}.",
        f"시험장마다 총감독관이 1명입니다. 남은 응시자를 {case.by_assistant:,}명씩 나눠 올림하면 부감독관 수이고, "
        f"모두 {total:,}명입니다.",
    )
    if len(case.rooms) > MAX_SHOWN:
        caption += Text(
            f"The table shows the first {MAX_SHOWN} rooms.", f"표에는 처음 {MAX_SHOWN}개 시험장만 나옵니다."
        )
    rooms = zip(case.rooms[:MAX_SHOWN], proctors)
    rows = [(candidates, max(candidates - case.by_chief, 0), count - 1, count) for candidates, count in rooms]
    return Frame(caption, rows, score=total).mark_cells(
        "focus", ((room, 1) for room, row in enumerate(rows) if not row[1])
    )


# The mistakes

_ROUNDING_RULE = Text(
    "The assistants are the candidates left, divided by C and rounded up.",
    "부감독관 수는 남은 응시자를 C로 나눠 올림한 값입니다.",
)

MISTAKES = [
    Mistake(
        "sum-overflows",
        None,
        {"sum(proctors)": "(sum(proctors) + 2**31) % 2**32 - 2**31"},
        Text("The sum overflows an int", "합이 int 범위를 넘음"),
        Text(
            "The answer can reach 10^12. The program adds it up in 32 bits: use long long in C++, or long in Java.",
            "답은 10^12까지 커집니다. 이 프로그램은 합을 int에 담습니다. C++은 long long, Java는 long을 쓰세요.",
        ),
    ),
    Mistake(
        "negative-remainder",
        "staff",
        {"candidates <= by_chief": "False"},
        Text("A negative number of candidates is left", "남은 응시자가 음수가 됨"),
        Text(
            "Where the chief can watch everyone, there are no assistants. The program goes on to divide the negative "
            "A − B.",
            "총감독관 혼자 다 볼 수 있으면 부감독관은 0명입니다. 이 프로그램은 음수인 A − B도 그대로 나눕니다.",
        ),
        variants=[  # C++ and Java truncate toward 0
            {"1  # the chief alone": "1 + int((candidates - by_chief + by_assistant - 1) / by_assistant)"},
            {"1  # the chief alone": "1 - (gap := by_chief - candidates) // by_assistant + (gap % by_assistant > 0)"},
        ],
    ),
    Mistake(
        "rounds-down",
        "staff",
        {"(remaining + by_assistant - 1)": "remaining"},
        Text("The division rounds down", "나눗셈을 내림"),
        _ROUNDING_RULE
        + Text("The program drops the remainder, whom nobody watches.", "이 프로그램은 나머지 응시자를 버립니다."),
    ),
    Mistake(
        "always-one-more",
        "staff",
        {"(remaining + by_assistant - 1)": "(remaining + by_assistant)"},
        Text("One more, even with no remainder", "나누어떨어져도 1을 더함"),
        _ROUNDING_RULE
        + Text(
            "The program adds 1 to the quotient even where C divides them exactly.",
            "이 프로그램은 나누어떨어질 때도 몫에 1을 더합니다.",
        ),
        variants=[{"(remaining + by_assistant - 1)": "(remaining + by_assistant)", "<= by_chief": "< by_chief"}],
    ),
]


# The shapes

OVERFLOW_ROOM_COUNT = 5000  # a million rooms take a second to write, so only one shape has that many


def generate_random_rooms(context: GeneratorContext) -> Rows:
    max_value = context.choice((12, 12, 100) if context.size is Size.SMALL else (100, CANDIDATES.high))
    rooms = context.choices(range(1, max_value + 1), k=context.pick_size(ROOMS))
    return [[len(rooms)], rooms, [context.randint(1, max_value), context.randint(1, context.choice((4, max_value)))]]


def generate_exact_fits(context: GeneratorContext) -> Rows:
    by_chief, by_assistant = context.pick_size(CHIEF), context.pick_size(ASSISTANT)
    boundary_values = [by_chief + count * by_assistant + offset for count in range(-1, 4) for offset in (-1, 0, 1)]
    valid_values = [candidates for candidates in boundary_values if candidates in CANDIDATES.options]
    rooms = context.choices(valid_values, k=context.pick_size(ROOMS.replace_high(100)))
    return [[len(rooms)], rooms, [by_chief, by_assistant]]


def generate_crowded_rooms(context: GeneratorContext) -> Rows:
    rooms = [context.pick_size(CANDIDATES)] * context.pick_size(ROOMS.replace_high(OVERFLOW_ROOM_COUNT))
    return [[len(rooms)], rooms, [context.randint(1, 2), context.randint(1, 2)]]


SHAPES = [
    Shape("random", Text("every value at random", "모든 값을 무작위로"), generate_random_rooms),
    Shape(
        "exact-fits",
        Text("up to 100 rooms that just fit, or just don't", "딱 맞거나 1명 차이인 시험장 100개 이하"),
        generate_exact_fits,
    ),
    Shape(
        "crowded",
        Text("up to 5,000 rooms that need many proctors", "감독관이 많이 필요한 시험장 5,000개 이하"),
        generate_crowded_rooms,
    ),
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=lambda case: 20 + len(case.rooms),
    goals=["min"],
)
