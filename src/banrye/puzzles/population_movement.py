"""Population Movement: each day, partition the map into unions with BFS, and average each union's populations."""

from itertools import count
from typing import NamedTuple

from banrye.kit.bfs import find_components
from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, format_list, phase, start
from banrye.kit.grid import EMPTY, Board, Cell
from banrye.kit.limits import Baekjoon, Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape, ValuePools
from banrye.model.errors import Notice
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text, format_count

METADATA = PuzzleMetadata(
    id="population-movement",
    title=Text("Population Movement", "인구 이동"),
    aliases=("16234", "toast-eggmold", "토스트 계란틀"),
    exam="2018 H2",
    kind="game",
    judges=[Baekjoon(2, 512), Codetree(1)],
    rules=(
        Text(
            "Each cell is a country. Every day, a border opens wherever the populations on its two sides differ by at "
            "least L and at most R. Countries that open borders connect are a union.",
            "칸 하나가 나라 하나입니다. 매일 상하좌우로 맞닿은 두 나라의 인구 차이가 L 이상 R 이하이면 국경이 열리고, "
            "열린 국경으로 이어진 나라들이 연합이 됩니다.",
        ),
        Text(
            "Then each country in a union gets the union's average, rounded down, and the borders close. This goes on "
            "until no border opens. Print the number of days on which people moved; it is at most 2,000.",
            "연합에 속한 나라의 인구는 모두 그 연합의 평균(소수점 버림)이 되고, 국경은 다시 닫힙니다. 열리는 국경이 "
            "없을 때까지 반복해서, 인구 이동이 일어난 날수를 출력합니다. 날수는 2,000 이하입니다.",
        ),
    ),
)


# The input

MAX_DAYS = 2000

SIDE = Field(Text("N (the side of the map)", "N(땅 한 변의 길이)"), 1, 50, small=4, hard_max=100)
LOW = Field(Text("L (the least difference)", "L(인구 차이의 하한)"), 1, 100, small=4)
HIGH = Field(Text("R (the greatest difference)", "R(인구 차이의 상한)"), 1, 100, small=9, hard_max=10**9)
PEOPLE = Field(
    Text("the population at row {row}, column {column}", "{row}행 {column}열의 인구"), 0, 100, small=15, hard_max=1000
)

_TOO_MANY_DAYS = Notice(
    "too_many_days", Text("People must stop moving within 2,000 days.", "인구 이동은 2,000일 안에 끝나야 합니다.")
)


class Case(NamedTuple):
    people: Board
    low: int
    high: int


def read_input(schema: InputSchema) -> Case:
    side, low = schema.read_size(SIDE), schema.read_number(LOW)
    high = schema.read_number(HIGH.replace_bounds(low, HIGH.high))
    return Case(schema.read_board(PEOPLE, side, side), low, high)


# The rules


def simulate_case(case: Case) -> EventStream:
    people, days = case.people, 0
    yield render_start(0, case)
    for turn in count(1):
        unions = find_unions(people, case.low, case.high)
        if not unions:
            yield render_stop(turn, case, days)
            break
        yield render_open(turn, case, days, unions)
        totals = [sum(people[cell] for cell in union) for union in unions]
        for union, total in zip(unions, totals):
            for cell in union:
                people[cell] = total // len(union)
        days += 1
        yield render_move(turn, case, days, unions, totals)
    if days > MAX_DAYS:
        yield _TOO_MANY_DAYS
    return days


def find_unions(people: Board, low: int, high: int) -> list[list[Cell]]:
    """Return the connected components that have at least two countries."""
    components = find_components(people, lambda one, other: low <= abs(one - other) <= high)
    return [component for component in components if len(component) > 1]


# The replay

UNIONS = "unions"


def build_scene(case: Case) -> Scene:
    return Scene(
        panels={BOARD: Panel(Text("Populations", "인구"), "table"), UNIONS: Panel(Text("Unions", "연합"), "shapes")},
        value_labels={"score": Text("Days", "날수")},
        legend={"focus": Text("in a union", "연합에 속한 나라")},
    )


def build_frame(case: Case, days: int, unions: list[list[Cell]], caption: Text) -> Frame:
    numbers = {cell: number for number, union in enumerate(unions, 1) for cell in union}
    frame = Frame(caption, case.people, score=days).mark_cells("focus", numbers)
    return frame.add_grid(UNIONS, dict.fromkeys(case.people, EMPTY) | numbers)


@start
def render_start(case: Case) -> Frame:
    return build_frame(case, 0, [], Text("The populations as given.", "입력으로 주어진 인구입니다."))


def format_difference_range(case: Case) -> str:
    return f"exactly {case.low}" if case.low == case.high else f"{case.low} to {case.high}"


@phase("open", "국경 열기")
def render_open(case: Case, days: int, unions: list[list[Cell]]) -> Frame:
    caption = Text(
        f"Borders open where neighbours differ by {format_difference_range(case)}. "
        f"That makes {format_count(len(unions), 'union')}.",
        f"인구 차이가 {case.low} 이상 {case.high} 이하인 국경이 열려 연합이 {len(unions)}개 생깁니다.",
    )
    return build_frame(case, days, unions, caption)


@phase("move", "인구 이동")
def render_move(case: Case, days: int, unions: list[list[Cell]], totals: list[int]) -> Frame:
    equations = format_list(f"{total} ÷ {len(union)} → {case.people[union[0]]}" for union, total in zip(unions, totals))
    caption = Text(
        f"Each union's people are shared among its countries, rounded down: {equations}.",
        f"연합마다 인구 합을 나라 수로 나누고 소수점은 버립니다: {equations}.",
    )
    return build_frame(case, days, unions, caption)


@phase("stop", "종료")
def render_stop(case: Case, days: int) -> Frame:
    caption = Text(
        f"No neighbours differ by {format_difference_range(case)}, so nobody moves. This day doesn't count.",
        f"인구 차이가 {case.low} 이상 {case.high} 이하인 국경이 없어 끝납니다. 이날은 세지 않습니다.",
    )
    return build_frame(case, days, [], caption)


# The mistakes

MISTAKES = [
    Mistake(
        "ends-left-out",
        "open",
        {"low <= ": "low < ", " <= high": " < high"},
        Text("A difference of exactly L or R stays closed", "차이가 딱 L이나 R이면 안 엶"),
        Text(
            "A border opens at a difference of L or R too. The program leaves out one end of that range, or both.",
            "인구 차이가 딱 L이거나 R이어도 국경은 열립니다. 이 프로그램은 범위를 비교할 때 등호를 빠뜨렸습니다.",
        ),
        variants=[{"low <= ": "low < "}, {" <= high": " < high"}],
    ),
    Mistake(
        "signed-difference",
        "open",
        {"abs(one - other)": "one - other"},
        Text("The difference keeps its sign", "차이에 절댓값을 안 씌움"),
        Text(
            "It doesn't matter which neighbour has more people. The program subtracts without abs, so it crosses a "
            "border only one way.",
            "어느 쪽 인구가 더 많은지는 상관없습니다. 이 프로그램은 abs 없이 빼서 국경을 한쪽 방향으로만 넘습니다.",
        ),
        variants=[{"abs(one - other)": "other - one"}],
    ),
    Mistake(
        "unions-are-counted",
        "move",
        {"days += 1": "days += len(unions)"},
        Text("Unions are counted, not days", "날수 대신 연합 수를 셈"),
        Text(
            "All the unions of one day move together, and that is one day. The program adds 1 for each union.",
            "하루에 연합이 여러 개 생겨도 하루입니다. 이 프로그램은 연합마다 1씩 더합니다.",
        ),
    ),
    Mistake(
        "quiet-day-counts",
        None,
        {"return days": "return days + 1"},
        Text("The last, quiet day counts", "이동이 없는 마지막 날도 셈"),
        Text(
            "Only days on which people move count. The program also counts the day on which no border opens.",
            "인구 이동이 일어난 날만 셉니다. 이 프로그램은 국경이 하나도 안 열린 마지막 날까지 셉니다.",
        ),
    ),
]


# The shapes

_MAX_RIPPLE_DAYS = 60  # each day costs a naive solution one BFS over the whole map


def generate_narrow_range_hints(context: GeneratorContext) -> ValuePools:
    low = context.randint(1, 20)
    return {LOW: [low], HIGH: [low + context.randint(0, low)], PEOPLE: range(4 * low + 1)}


def generate_ripple_map(context: GeneratorContext) -> Rows:
    """Build a zigzag path of alternating high and low cells, so each day's average opens only the next border."""
    side, half = context.pick_size(SIDE, small=5), context.randint(1, 10)
    path = [(0, 0)]
    for row in range(0, side, 2):
        columns = range(side)[:: -1 if row % 4 else 1]
        path += [(row - 1, columns[0])] * (row > 0) + [(row, column) for column in columns if row or column]
    people = [[PEOPLE.high] * side for _ in range(side)]
    for index, (row, column) in enumerate(path[: _MAX_RIPPLE_DAYS + 1]):
        people[row][column] = 3 * half * (index % 2)
    people[0][0] = half
    return [[side, 2 * half, 2 * half], *(people if context.random() < 0.5 else [row[::-1] for row in people[::-1]])]


SHAPES = [
    Shape("narrow-range", Text("many small unions", "작은 연합이 많이 생김"), generate_narrow_range_hints),
    Shape(
        "one-union",
        Text("nearly every border opens", "국경이 거의 다 열림"),
        {LOW: (1, 1, 2, 5), HIGH: (60, 100), PEOPLE: range(101)},
    ),
    Shape(
        "ripple", Text("each day opens the next border", "하루에 국경이 하나씩 열려 오래 이어짐"), generate_ripple_map
    ),
]

PUZZLE = Puzzle(
    METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES, cost_model=lambda case: 50 * len(case.people)
)
