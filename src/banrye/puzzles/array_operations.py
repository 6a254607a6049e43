"""Array Operations: implement the sort for rows only, and transpose the array to sort its columns."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import Event, EventStream, Frame, format_list, phase, start
from banrye.kit.grid import Cell, Grid, build_board
from banrye.kit.limits import Baekjoon, Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape, Size
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="array-operations",
    title=Text("Array Operations", "이차원 배열과 연산"),
    aliases=("17140", "matrix-number-play", "격자 숫자 놀이"),
    exam="2019 H1",
    kind="game",
    judges=[Baekjoon(0.5, 512, vm_seconds=0.5), Codetree()],
    rules=(
        Text(
            "The array A starts as 3 × 3. Each second every row is sorted (R) if there are at least as many rows as "
            "columns, and otherwise every column (C).",
            "배열 A는 3 × 3으로 시작합니다. 매초 행의 개수가 열의 개수 이상이면 모든 행을(R 연산), 아니면 모든 열을(C "
            "연산) 정렬합니다.",
        ),
        Text(
            "Sorting a line replaces it with each of its numbers but 0, followed by how often it occurs: the rarest "
            "first, and of equally rare ones the smallest. So 5 2 2 becomes 5 1 2 2. Only a line's first 100 values "
            "are kept, and 0s fill it up to the length of the longest new line.",
            "정렬은 0을 뺀 각 수를 (수, 등장 횟수) 쌍으로 바꿔 적는 것입니다. 횟수가 적은 것부터, 같으면 작은 수부터 "
            "적습니다. 5 2 2는 5 1 2 2가 됩니다. 한 줄은 앞의 100개만 남기고, 정렬한 뒤 가장 긴 줄에 맞춰 0을 "
            "채웁니다.",
        ),
        Text(
            "Print the first second, from 0 to 100, at which A[r][c] is k, or -1 if there is none. r and c count from "
            "1, and may lie outside the array.",
            "0초부터 100초까지 중 A[r][c]가 처음으로 k가 되는 시간을 출력하고, 없으면 -1을 출력합니다. r과 c는 1부터 "
            "세고, 배열 밖일 수도 있습니다.",
        ),
    ),
)


# The input

ROW = Field(Text("r (the row to watch)", "r(확인할 행)"), 1, 100, small=4, hard_max=1000)
COLUMN = Field(Text("c (the column to watch)", "c(확인할 열)"), 1, 100, small=4, hard_max=1000)
TARGET = Field(Text("k (the number to wait for)", "k(목표 값)"), 1, 100, small=4, hard_max=10**9)
NUMBER = Field(Text("A at row {row}, column {column}", "{row}행 {column}열의 A"), 1, 100, small=5, hard_max=10**9)


class Case(NamedTuple):
    cell: Cell
    target: int
    array: Grid


def read_input(schema: InputSchema) -> Case:
    return Case(
        (schema.read_number(ROW) - 1, schema.read_number(COLUMN) - 1),
        schema.read_number(TARGET),
        schema.read_grid(NUMBER, 3, 3),
    )


# The rules


def simulate_case(case: Case) -> EventStream:
    array, second = case.array, 0
    yield render_start(0, case, array)
    while get_number(array, case.cell) != case.target:
        if second == 100:
            return -1
        before, array = array, apply_operation(array)
        second += 1
        yield render_sort(second, case, array, second, before)
    return second


def get_number(array: Grid, cell: Cell) -> int:
    row, column = cell
    return array[row][column] if row < len(array) and column < len(array[0]) else 0


def apply_operation(array: Grid) -> Grid:
    if len(array) >= len(array[0]):
        return sort_rows(array)
    return transpose_array(sort_rows(transpose_array(array)))


def sort_rows(array: Grid) -> Grid:
    rows = [sort_line(row) for row in array]
    width = max(map(len, rows))
    return [row + [0] * (width - len(row)) for row in rows]


def sort_line(line: list[int]) -> list[int]:
    counts = Counter(filter(None, line))
    pairs = sorted(counts.items(), key=lambda pair: (pair[1], pair[0]))
    return [value for pair in pairs for value in pair][:100]


def transpose_array(array: Grid) -> Grid:
    return [list(column) for column in zip(*array)]


# The replay


def build_scene(case: Case) -> Scene:
    return Scene(
        panels={BOARD: Panel(Text("A", "배열 A"))},
        value_labels={"score": Text("Seconds", "시간(초)")},
        legend={"focus": Text("A[r][c]", "A[r][c]")},
    )


def build_frame(case: Case, array: Grid, second: int, caption: Text) -> Frame:
    found = get_number(array, case.cell)
    if found == case.target:
        caption += Text(
            f"{format_cell(case.cell)} holds k = {found}, so this is the answer.",
            f"{format_cell(case.cell)} 칸의 값이 k({found})와 같아 끝납니다.",
        )
    elif second == 100:
        caption += Text(
            "100 seconds have passed without k, so the answer is -1.", "100초가 지나도 k가 되지 않아 답은 -1입니다."
        )
    return Frame(caption, array, score=second).mark_cells("focus", [case.cell])


@start
def render_start(case: Case, array: Grid) -> Frame:
    caption = Text(
        f"The question is when {format_cell(case.cell)} first holds {case.target}.",
        f"{format_cell(case.cell)} 칸이 처음으로 k({case.target})가 되는 때를 찾습니다.",
    )
    return build_frame(case, array, 0, caption)


@phase("sort", "정렬")
def render_sort(case: Case, array: Grid, second: int, before: Grid) -> Frame:
    height, width = len(before), len(before[0])
    sign, line, first = "≥", Text("row", "행"), before[0]
    if height < width:
        sign, line, first = "<", Text("column", "열"), transpose_array(before)[0]
    caption = Text(
        "Rows {height} {sign} columns {width}, so each {line} becomes (number, count) pairs, the rarest first, then "
        "the smallest. The first: {old} → {new}.",
        "행 {height}개 {sign} 열 {width}개라서 {line}마다 (수, 횟수) 쌍을 횟수가 적은 순, 같으면 수가 작은 순으로 "
        "적습니다. 첫 {line}: {old} → {new}.",
    ).format(
        height=height,
        sign=sign,
        width=width,
        line=line,
        old=format_list(first, 8),
        new=format_list(sort_line(first), 8),
    )
    return build_frame(case, array, second, caption)


# The mistakes

MISTAKES = [
    Mistake(
        "second-0-is-not-checked",
        None,
        {"while get_number(": "while second == 0 or get_number("},
        Text("The array as given is not checked", "0초일 때를 확인하지 않음"),
        Text(
            "If A[r][c] is k from the start, the answer is 0. The program sorts once before it looks.",
            "처음부터 A[r][c]가 k이면 답은 0입니다. 이 프로그램은 연산을 한 번 한 뒤에야 확인합니다.",
        ),
    ),
    Mistake(
        "limit-off-by-one",
        None,
        {"second == 100": "second == 99"},
        Text("The limit is off by a second", "100초 경계가 하나 어긋남"),
        Text(
            "Second 100 still counts, and second 101 doesn't. The program gives up a second too early, or too late.",
            "정확히 100초에 k가 되면 답은 100이고, 101초면 -1입니다. 이 프로그램은 1초 일찍 또는 늦게 포기합니다.",
        ),
        variants=[{"second == 100": "second == 101"}],
    ),
    Mistake(
        "zeros-are-counted",
        "sort",
        {"filter(None, line)": "line"},
        Text("0s are counted", "0도 개수를 셈"),
        Text(
            "The 0s that fill up a line are left out of its sorting. The program gives them a pair too.",
            "빈자리를 채운 0은 정렬할 때 무시합니다. 이 프로그램은 0도 (수, 횟수) 쌍으로 적습니다.",
        ),
    ),
    Mistake(
        "old-values-stay",
        "sort",
        {
            "row + [0] * (width - len(row)) for row in rows": "(row + old[len(row) :] + [0] * width)[:width] for row, "
            "old in zip(rows, array)"
        },
        Text("A shorter line keeps its old end", "짧아진 줄의 뒤쪽을 안 지움"),
        Text(
            "After a line's pairs come only 0s. The program writes over the old line, and leaves the rest of it there.",
            "정렬한 결과 뒤는 모두 0이어야 합니다. 이 프로그램은 예전 줄에 덮어쓰기만 해서 뒤쪽에 예전 값이 남습니다.",
        ),
    ),
]


# The shapes


def generate_reachable_target(
    context: GeneratorContext, small_seconds: Sequence[int], large_seconds: Sequence[int]
) -> Rows:
    """Choose r, c and k that first match at a second from `small_seconds` or `large_seconds`, or shortly before.

    A random r, c and k would match either immediately or never.
    """
    max_value = context.choice((3, 9, NUMBER.high))
    array = initial = [[context.randint(1, max_value) for _ in range(3)] for _ in range(3)]
    seen = latest = set(build_board(array).items())
    for _ in range(context.choice(small_seconds if context.size is Size.SMALL else large_seconds)):
        array = apply_operation(array)
        new = {(cell, number) for cell, number in build_board(array).items() if number} - seen
        seen, latest = seen | new, new or latest
    (row, column), target = context.choice(sorted(latest))
    return [[row + 1, column + 1, target], *initial]


SHAPES = [
    Shape(
        "early",
        Text("k appears early", "k가 일찍 나타남"),
        lambda context: generate_reachable_target(context, range(5), range(50)),
    ),
    Shape(
        "late",
        Text("k appears late; in a large input, near second 100", "k가 늦게 나타남(큰 입력은 100초 전후)"),
        lambda context: generate_reachable_target(context, range(5, 12), (99, 100, 101)),
    ),
]


def estimate_cost(case: Case) -> int:
    """Simulate the game to find its length. The cost per turn grows with the array, and then plateaus."""
    return 100 + sum(min(30 * event.turn, 400) for event in simulate_case(case) if isinstance(event, Event))


PUZZLE = Puzzle(METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES, cost_model=estimate_cost)
