"""Tree Investment: count each cell's trees by age, since many share an age, and feed each age group at once."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, format_list, phase, start
from banrye.kit.grid import Board, Cell, get_eight_neighbors
from banrye.kit.limits import Baekjoon, Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import Shape
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="tree-investment",
    title=Text("Tree Investment", "나무 재테크"),
    aliases=("16235", "virus-experiment", "바이러스 실험"),
    exam="2018 H2",
    kind="game",
    judges=[Baekjoon(0.3, 512, vm_seconds=1.3), Codetree(1)],
    rules=(
        Text(
            "Every cell starts with 5 nutrients. A line `x y z` plants a tree of age z on row x, column y. In spring "
            "each cell's trees eat, the youngest first: a tree takes as many nutrients as its age and grows a year "
            "older, or dies if there are too few.",
            "처음에 모든 칸의 양분은 5입니다. `x y z`는 x행 y열에 나이가 z인 나무가 있다는 뜻입니다. 봄에는 칸마다 "
            "어린 나무부터 자기 나이만큼 양분을 먹고 한 살 늘어납니다. 양분이 모자라면 먹지 못하고 죽습니다.",
        ),
        Text(
            "In summer each dead tree adds half its age, rounded down, to its cell's nutrients. In autumn each tree "
            "whose age is a multiple of 5 puts a tree of age 1 in each of the eight cells around it that are on the "
            "land. In winter each cell gains its A. Print the number of living trees after K years.",
            "여름에는 죽은 나무마다 나이의 절반(소수점 버림)이 그 칸의 양분이 됩니다. 가을에는 나이가 5의 배수인 "
            "나무마다 주변 8칸(땅 밖은 제외)에 나이 1인 나무가 생깁니다. 겨울에는 칸마다 A만큼 양분이 늘어납니다. K년 "
            "뒤 살아 있는 나무의 수를 출력합니다.",
        ),
    ),
)


# The input

SIDE = Field(Text("N (the side of the land)", "N(땅의 크기)"), 1, 10, small=3, hard_max=20)
TREES = Field(Text("M (the number of trees)", "M(나무의 수)"), 1, 100, small=4, hard_min=0, hard_max=1000)
YEARS = Field(Text("K (the number of years)", "K(햇수)"), 1, 1000, small=12, hard_min=0, hard_max=2000)
SUPPLY = Field(
    Text("A at row {row}, column {column}", "{row}행 {column}열의 A"), 1, 100, small=12, hard_min=0, hard_max=1000
)
AGE = Field(Text("z (the age) of tree {index}", "{index}번 나무의 z(나이)"), 1, 10, small=5, hard_max=1000)

_SHARED_CELL = Text("the trees must start on different cells.", "나무의 처음 위치는 모두 달라야 합니다.")

Ages = dict[int, int]  # the number of trees of each age in one cell
Trees = dict[Cell, Ages]


class Case(NamedTuple):
    supply: Board
    trees: Trees
    years: int


def read_input(schema: InputSchema) -> Case:
    side = schema.read_size(SIDE)
    count, years = schema.read_size(TREES.replace_high(side * side)), schema.read_turn_count(YEARS)
    supply = schema.read_board(SUPPLY, side, side)
    trees: Trees = {cell: Counter() for cell in supply}
    for _ in schema.iterate_records(count):
        cell, age = schema.read_cell(Text("tree {index}", "{index}번 나무"), side, side), schema.read_number(AGE)
        if trees[cell]:
            schema.report_violation("cell_shared", _SHARED_CELL)
        trees[cell][age] += 1
    return Case(supply, trees, years)


# The rules


def simulate_case(case: Case) -> EventStream:
    trees, soil = case.trees, dict.fromkeys(case.supply, 5)
    nearby = {cell: [neighbour for neighbour in get_eight_neighbors(cell) if neighbour in soil] for cell in soil}
    yield render_start(0, trees, soil)
    for year in range(1, case.years + 1):
        dead = {}
        for cell in soil:
            trees[cell], dead[cell], soil[cell] = feed_trees(trees[cell], soil[cell])
        yield render_spring(year, trees, soil, dead)
        for cell, ages in dead.items():
            for age, count in ages.items():
                soil[cell] += age // 2 * count
        yield render_summer(year, trees, soil, dead)
        parents = {cell: count for cell in soil if (count := count_parents(trees[cell]))}
        for cell, count in parents.items():
            for neighbour in nearby[cell]:
                trees[neighbour][1] = trees[neighbour].get(1, 0) + count
        yield render_autumn(year, trees, soil, parents)
        for cell in soil:
            soil[cell] += case.supply[cell]
        yield render_winter(year, trees, soil)
    return count_trees(trees)


def feed_trees(ages: Ages, nutrients: int) -> tuple[Ages, Ages, int]:
    """Return the living trees, the dead trees and the remaining nutrients."""
    living, dead = {}, {}
    for age, count in sorted(ages.items()):
        fed_count = min(count, nutrients // age)
        nutrients -= age * fed_count
        if fed_count:
            living[age + 1] = fed_count
        if fed_count < count:
            dead[age] = count - fed_count
    return living, dead, nutrients


def count_parents(ages: Ages) -> int:
    return sum(count for age, count in ages.items() if age % 5 == 0)


def count_trees(trees: Trees) -> int:
    return sum(sum(ages.values()) for ages in trees.values())


# The replay

TREE_COUNTS, TABLE = "trees", "ages"


def build_scene(case: Case) -> Scene:
    columns = [Text("row", "행"), Text("column", "열"), Text("age", "나이"), Text("trees", "그루")]
    return Scene(
        panels={
            BOARD: Panel(Text("Nutrients", "양분")),
            TREE_COUNTS: Panel(Text("Trees in each cell", "칸별 나무 수")),
            TABLE: Panel(Text("Trees by age", "나이별 나무"), "table", column_labels=columns),
        },
        value_labels={"score": Text("Living trees", "살아 있는 나무")},
        legend={"focus": Text("trees died or bred here", "나무가 죽거나 번식한 칸")},
    )


def build_frame(trees: Trees, soil: Board, caption: Text, marked: Iterable[Cell] = ()) -> Frame:
    counts = {cell: sum(ages.values()) for cell, ages in trees.items()}
    table = [[row + 1, column + 1, *age] for (row, column), ages in trees.items() for age in sorted(ages.items())]
    frame = Frame(caption, soil, score=count_trees(trees)).add_grid(TREE_COUNTS, counts).add_grid(TABLE, table)
    return frame.mark_cells("focus", marked)


@start
def render_start(trees: Trees, soil: Board) -> Frame:
    return build_frame(
        trees,
        soil,
        Text("The board shows nutrients, which all start at 5.", "격자의 수는 양분이고, 모두 5로 시작합니다."),
    )


@phase("spring", "봄")
def render_spring(trees: Trees, soil: Board, dead: Trees) -> Frame:
    caption = Text(
        "Youngest first, each tree eats its age and grows a year older.",
        "어린 나무부터 나이만큼 양분을 먹고 한 살 늘어납니다.",
    )
    if starved := list(filter(dead.get, dead)):
        caption += Text(
            f"Too little is left for {count_trees(dead)} of them, which die: {format_list(map(format_cell, starved))}.",
            f"{count_trees(dead)}그루는 양분이 모자라 죽습니다: {format_list(map(format_cell, starved))}.",
        )
    return build_frame(trees, soil, caption, starved)


@phase("summer", "여름")
def render_summer(trees: Trees, soil: Board, dead: Trees) -> Frame:
    caption = Text("No tree died, so nothing changes.", "죽은 나무가 없어 그대로입니다.")
    if count_trees(dead):
        ages = format_list(age for ages in dead.values() for age in Counter(ages).elements())
        caption = Text(
            f"Each dead tree leaves half its age, rounded down, as nutrients. Their ages: {ages}.",
            f"죽은 나무마다 나이의 절반(소수점 버림)이 양분이 됩니다. 죽은 나무의 나이: {ages}.",
        )
    return build_frame(trees, soil, caption, filter(dead.get, dead))


@phase("autumn", "가을")
def render_autumn(trees: Trees, soil: Board, parents: Board) -> Frame:
    caption = Text(
        "No tree's age is a multiple of 5, so none breeds.", "나이가 5의 배수인 나무가 없어 번식하지 않습니다."
    )
    if parents:
        caption = Text(
            "Each tree whose age is a multiple of 5 puts one of age 1 in every cell around it: "
            f"{format_list(map(format_cell, parents))}.",
            "나이가 5의 배수인 나무마다 주변 8칸에 나이 1인 나무가 생깁니다: "
            f"{format_list(map(format_cell, parents))}.",
        )
    return build_frame(trees, soil, caption, parents)


@phase("winter", "겨울")
def render_winter(trees: Trees, soil: Board) -> Frame:
    return build_frame(trees, soil, Text("Each cell gains its A in nutrients.", "칸마다 A만큼 양분이 늘어납니다."))


# The mistakes

MISTAKES = [
    Mistake(
        "x-is-the-column",
        "spring",
        {"= case.trees,": "= {cell: case.trees[cell[::-1]] for cell in case.trees},"},
        Text("x and y swapped", "x와 y가 뒤바뀜"),
        Text(
            "x is the row and y the column. The program plants the tree on row y, column x.",
            "x가 행, y가 열입니다. 이 프로그램은 나무를 y행 x열에 심습니다.",
        ),
    ),
    Mistake(
        "soil-starts-at-a",
        "spring",
        {"dict.fromkeys(case.supply, 5)": "dict(case.supply)"},
        Text("The nutrients start at A", "처음 양분을 A로 둠"),
        Text(
            "Every cell starts with 5, and A is only what winter adds. The program starts with A.",
            "처음 양분은 모두 5이고, A는 겨울에 더하는 양입니다. 이 프로그램은 A로 시작합니다.",
        ),
    ),
    Mistake(
        "oldest-eat-first",
        "spring",
        {"sorted(ages.items())": "sorted(ages.items(), reverse=True)"},
        Text("The oldest trees eat first", "나이 많은 나무부터 먹음"),
        Text(
            "The youngest trees eat first. The program feeds the oldest first, as when new trees join the end of an "
            "unsorted list.",
            "어린 나무부터 양분을 먹습니다. 이 프로그램은 나이 많은 나무부터 먹입니다. 새 나무를 리스트 뒤에 붙이고 "
            "정렬하지 않으면 이렇게 됩니다.",
        ),
    ),
    Mistake(
        "dead-trees-feed-at-once",
        "spring",
        {
            "fed_count = min(count, nutrients // age)": (
                "fed_count, nutrients = feed_trees_with_early_decay(age, count, nutrients)"
            ),
            "nutrients -= age * fed_count": "pass",
            "soil[cell] += age // 2 * count": "pass",
        },
        Text("A dead tree turns to nutrients at once", "죽은 나무를 바로 양분으로 바꿈"),
        Text(
            "Dead trees become nutrients only after every tree has had its turn. The program adds them at once, so a "
            "later tree can live on them.",
            "죽은 나무는 봄이 다 끝난 뒤에 양분이 됩니다. 이 프로그램은 죽자마자 더해서 다음 나무가 그 양분을 먹고 "
            "삽니다.",
        ),
    ),
    Mistake(
        "dead-ages-halved-together",
        "summer",
        {"for age, count in ages.items():": "for age, count in [(sum(Counter(ages).elements()), 1)]:"},
        Text("The dead trees' ages are halved as one sum", "죽은 나무의 나이를 합친 뒤 2로 나눔"),
        Text(
            "Each dead tree's half is rounded down by itself. The program adds the ages up first.",
            "나이의 절반은 나무마다 따로 소수점을 버립니다. 이 프로그램은 나이를 모두 더한 뒤에 나눕니다.",
        ),
    ),
]


def feed_trees_with_early_decay(age: int, count: int, nutrients: int) -> tuple[int, int]:
    fed_count = 0
    for _ in range(count):
        can_eat = nutrients >= age
        fed_count += can_eat
        nutrients += -age if can_eat else age // 2
    return fed_count, nutrients


# The shapes

SHAPES = [
    Shape(
        "thriving",
        Text("young trees on rich land", "양분이 넉넉한 땅의 어린 나무"),
        {SUPPLY: range(60, 101), AGE: (1, 2, 3, 4)},
    ),
    Shape(
        "hungry",
        Text("trees breed, and then starve", "번식한 뒤 양분이 모자람"),
        {SUPPLY: range(3, 12), AGE: (3, 4, 4)},
    ),
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=lambda case: 15 * len(case.supply) * (case.years + 2),
)
