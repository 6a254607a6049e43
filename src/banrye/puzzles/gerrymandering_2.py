"""Gerrymandering 2: try every border. It splits each row into three ranges, which prefix sums add up."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, chain, product
from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, phase, start
from banrye.kit.grid import Grid
from banrye.kit.limits import Baekjoon, Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="gerrymandering-2",
    title=Text("Gerrymandering 2", "게리맨더링 2"),
    aliases=("17779", "war-finish", "종전"),
    exam="2019 H2",
    kind="search",
    judges=[Baekjoon(1, 512), Codetree()],
    rules=(
        Text(
            "Each cell of the N × N city has a population. Draw a tilted rectangle inside the city: from its top "
            "corner (x,y), one side goes d1 cells down-left and one d2 cells down-right, each at least 1. Its border "
            "and its inside are district 5.",
            "N × N 도시의 칸마다 인구가 주어집니다. 위 꼭짓점 (x,y)에서 왼쪽 아래로 d1칸, 오른쪽 아래로 d2칸(각각 1 "
            "이상) 가는 기울어진 직사각형을 도시 안에 그립니다. 그 경계와 안쪽이 5번 선거구입니다.",
        ),
        Text(
            "The rest is district 1 at the top left, 2 at the top right, 3 at the bottom left and 4 at the bottom "
            "right. The cells straight above the top corner go to 1, those right of the right corner to 2, those left "
            "of the left corner to 3, and those below the bottom corner to 4.",
            "나머지는 왼쪽 위가 1번, 오른쪽 위가 2번, 왼쪽 아래가 3번, 오른쪽 아래가 4번입니다. 위 꼭짓점의 위쪽 "
            "칸들은 1번, 오른쪽 꼭짓점의 오른쪽은 2번, 왼쪽 꼭짓점의 왼쪽은 3번, 아래 꼭짓점의 아래쪽은 4번에 "
            "들어갑니다.",
        ),
        Text(
            "Print the smallest possible gap between the most populous district and the least.",
            "인구가 가장 많은 선거구와 가장 적은 선거구의 인구 차이의 최솟값을 출력합니다.",
        ),
    ),
)


# The input

SIDE = Field(Text("N (the side of the city)", "N(도시의 크기)"), 5, 20, small=7, hard_min=3, hard_max=25)
PEOPLE = Field(
    Text("the population at row {row}, column {column}", "{row}행 {column}열의 인구"),
    1,
    100,
    small=9,
    hard_min=0,
    hard_max=10**6,
)


def read_input(schema: InputSchema) -> Grid:
    side = schema.read_size(SIDE)
    return schema.read_grid(PEOPLE, side, side)


# The rules


class Border(NamedTuple):
    x: int
    y: int
    d1: int
    d2: int


def simulate_case(city: Grid) -> EventStream:
    yield render_start(0, city)
    prefix_sums = [[0, *accumulate(row)] for row in city]  # for each row, the people to the left of each column
    people = {border: sum_populations(prefix_sums, border) for border in generate_borders(len(city))}
    gaps = {border: max(totals) - min(totals) for border, totals in people.items()}
    best = min(gaps, key=gaps.__getitem__)

    # The search is complete. The rest replays the best choice.
    yield render_divide(1, city, best, label_districts(len(city), best), people[best], len(gaps))
    return gaps[best]


def generate_borders(side: int) -> Iterator[Border]:
    for d1, d2 in product(range(1, side), repeat=2):
        for x, y in product(range(side - d1 - d2), range(d1, side - d2)):
            yield Border(x, y, d1, d2)


def split_row(border: Border, row: int) -> tuple[int, int, int, int]:
    """Return the row's left district and its end column (exclusive), then the right one and its start column."""
    x, y, d1, d2 = border
    if row < x:
        return 1, y + 1, 2, y + 1
    if row > x + d1 + d2:
        return 3, y - d1 + d2, 4, y - d1 + d2
    below_left, below_right = row - (x + d1), row - (x + d2)  # row offsets from the left and right corners
    left, right = 1 if below_left < 0 else 3, 2 if below_right <= 0 else 4
    return left, y - d1 + abs(below_left), right, y + d2 - abs(below_right) + 1


def sum_populations(prefix_sums: Grid, border: Border) -> list[int]:
    people = [0] * 6  # indexed by district number
    for row, prefix in enumerate(prefix_sums):
        left, left_stop, right, right_start = split_row(border, row)
        people[left] += prefix[left_stop]
        people[5] += prefix[right_start] - prefix[left_stop]
        people[right] += prefix[-1] - prefix[right_start]
    return people[1:]


def label_districts(side: int, border: Border) -> Grid:
    rows = (split_row(border, row) for row in range(side))
    return [[left] * stop + [5] * (first - stop) + [right] * (side - first) for left, stop, right, first in rows]


# The replay

DISTRICTS, TABLE = "districts", "populations"


def build_scene(city: Grid) -> Scene:
    return Scene(
        panels={
            BOARD: Panel(Text("City", "도시"), "table"),
            DISTRICTS: Panel(Text("Districts", "선거구")),
            TABLE: Panel(Text("By district", "선거구별 인구"), "table", row_labels=[Text("people", "인구")]),
        },
        value_labels={"score": Text("Gap", "인구 차이")},
        legend={"best": Text("district 5", "5번 선거구")},
    )


@start
def render_start(city: Grid) -> Frame:
    return Frame(Text("Each cell shows its population.", "칸마다 인구가 적혀 있습니다."), city, score=0)


@phase("divide", "선거구 나누기")
def render_divide(city: Grid, border: Border, grid: Grid, people: list[int], count: int) -> Frame:
    choice = f"x = {border.x + 1}, y = {border.y + 1}, d1 = {border.d1}, d2 = {border.d2}"
    gap = max(people) - min(people)
    caption = Text(
        f"With {choice} the gap is {max(people)} − {min(people)} = {gap}. Of {count:,} borders, none does better.",
        f"{choice}일 때 인구 차이는 {max(people)} − {min(people)} = {gap}입니다. {count:,}가지 경우 중 최소입니다.",
    )
    middle = [(row, column) for row, column in product(range(len(city)), repeat=2) if grid[row][column] == 5]
    return (
        Frame(caption, city, score=gap).add_grid(DISTRICTS, grid).add_grid(TABLE, [people]).mark_cells("best", middle)
    )


# The mistakes


def label_by_inequalities(side: int, border: Border) -> Grid:
    x, y, d1, d2 = border
    grid = label_districts(side, border)
    for row, column in product(range(side), repeat=2):
        if grid[row][column] != 5:
            conditions = (
                row < x + d1 and column <= y,
                row <= x + d2 and column > y,
                row >= x + d1 and column < y - d1 + d2,
                True,
            )
            grid[row][column] = conditions.index(True) + 1
    return grid


def sum_by_district(city: Grid, grid: Grid) -> list[int]:
    cells = list(zip(chain(*city), chain(*grid)))
    return [sum(people for people, district in cells if district == number) for number in range(1, 6)]


_LENGTHS = "product(range(1, side), repeat=2)"

MISTAKES = [
    Mistake(
        "district-crosses-the-border",
        "divide",
        {
            "sum_populations(prefix_sums, border) for": (
                "sum_by_district(city, label_by_inequalities(len(city), border)) for"
            ),
            "label_districts(len(city), best)": "label_by_inequalities(len(city), best)",
        },
        Text("A district reaches across district 5", "부등식만 보고 선거구를 정함"),
        Text(
            "Each district lies on its own side of district 5. The program tests only ranges of rows and columns, "
            "such as r < x + d1 and c ≤ y, which also hold for cells across a long, thin district 5.",
            "1번 선거구는 1번 경계선의 왼쪽 위에만 있고, 나머지도 마찬가지입니다. 이 프로그램은 r < x + d1, c ≤ y "
            "같은 부등식만 보는데, 5번 선거구가 길쭉하면 건너편 칸도 그 조건에 맞습니다.",
        ),
    ),
    Mistake(
        "long-sides-never-tried",
        "divide",
        {_LENGTHS: "product(range(1, side // 2 + 1), repeat=2)"},
        Text("d1 and d2 stop too soon", "d1, d2의 범위가 너무 좁음"),
        Text(
            "A side can be as long as N − 2. The program tries only shorter ones, such as up to N / 2.",
            "d1과 d2는 N − 2까지 될 수 있습니다. 이 프로그램은 N / 2까지처럼 더 짧은 것만 해 봅니다.",
        ),
        variants=[{_LENGTHS: "product(range(1, 4), repeat=2)"}],
    ),
    Mistake(
        "edge-never-touched",
        "divide",
        {"range(side - d1 - d2)": "range(side - d1 - d2 - 1)"},
        Text("The border never touches an edge", "경계선이 가장자리에 닿는 경우를 빠뜨림"),
        Text(
            "A corner may lie in the city's outermost row or column. The program's bounds leave out one such edge.",
            "꼭짓점은 맨 끝 행이나 열에 있어도 됩니다. 이 프로그램은 범위 조건이 한 칸 좁아서 그 경우를 빠뜨립니다.",
        ),
        variants=[
            {"range(side - d1 - d2)": "range(1, side - d1 - d2)"},
            {"range(d1, side - d2)": "range(d1 + 1, side - d2)"},
            {"range(d1, side - d2)": "range(d1, side - d2 - 1)"},
        ],
    ),
    Mistake(
        "corner-line-misplaced",
        "divide",
        {"below_left < 0": "below_left <= 0"},
        Text("The cells beyond a corner go to the wrong district", "꼭짓점 바깥쪽 칸의 선거구가 틀림"),
        Text(
            "Beyond the top, right, left and bottom corners the cells go to districts 1, 2, 3 and 4. The program "
            "gives one such line to its other neighbour, as with ≤ for <.",
            "위, 오른쪽, 왼쪽, 아래 꼭짓점의 바깥쪽 칸은 각각 1, 2, 3, 4번입니다. 이 프로그램은 <와 ≤가 바뀌어 그중 "
            "한 줄을 옆 선거구에 넣습니다.",
        ),
        variants=[
            {"below_right <= 0": "below_right < 0"},
            {"1, y + 1, 2, y + 1": "1, y, 2, y"},
            {"3, y - d1 + d2, 4, y - d1 + d2": "3, y - d1 + d2 + 1, 4, y - d1 + d2 + 1"},
        ],
    ),
    Mistake(
        "smallest-starts-too-low",
        None,
        {"min(totals)": "min(*totals, 2000)", "return gaps[best]": "return min(gaps[best], 2000)"},
        Text("A minimum starts too low", "최솟값의 초깃값이 너무 작음"),
        Text(
            "Even the smallest district can have over 7,000 people. The program starts its minimum below that.",
            "가장 작은 선거구도 인구가 7,000을 넘을 수 있습니다. 이 프로그램은 최솟값을 그보다 작은 수로 초기화합니다.",
        ),
    ),
]


# The shapes


def generate_planted_border(context: GeneratorContext, *, thin: bool = False) -> Rows:
    """Make smaller districts denser, so any border can be optimal. Uniform populations favour a central one."""
    side = context.pick_size(SIDE)
    border = context.choice(
        [border for border in generate_borders(side) if not thin or max(border.d1, border.d2) > side // 2]
    )
    grid = label_districts(side, border)
    sizes = Counter(chain(*grid))
    district_total = min(sizes.values()) * context.randint(PEOPLE.high // 2, PEOPLE.high)
    return [
        [side],
        *([max(district_total // sizes[district] - context.randint(0, 1), 1) for district in row] for row in grid),
    ]


SHAPES = [
    Shape("planted", Text("any border may be the best", "어떤 경계선이든 답이 될 수 있음"), generate_planted_border),
    Shape(
        "thin",
        Text("a long, thin border is the best", "길쭉한 경계선이 답"),
        lambda context: generate_planted_border(context, thin=True),
    ),
    Shape("crowded", Text("the largest populations", "인구가 최대에 가까움"), {PEOPLE: (97, 98, 99, 100)}),
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=lambda city: len(city) ** 5 // 4,
    goals=["min"],
)
