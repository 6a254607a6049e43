"""Tree Kill All: store the herbicide separately from the trees, as its last active year on each cell."""

from collections import Counter
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, format_list, phase, start
from banrye.kit.grid import EMPTY, Board, Cell, find_cells, get_neighbors, shift_cell
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Shape, ValuePools
from banrye.model.errors import Notice
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text
from banrye.puzzles.fast import tree_kill_all as fast

METADATA = PuzzleMetadata(
    id="tree-kill-all",
    title=Text("Tree Kill All", "나무박멸"),
    aliases=(),
    exam="2022 H1",
    kind="game",
    judges=[Codetree()],
    rules=(
        Text(
            "A cell is a wall (-1), is empty (0) or holds that many trees. In each of m years, every cell with trees "
            "first gains one for each of its four neighbours that has trees. Then all seed at once: a cell with x "
            "trees and e empty neighbours free of herbicide gives each of them x / e trees, rounded down, and loses "
            "none. Gifts to one cell add up.",
            "칸은 벽(-1)이거나 빈칸(0)이거나 그 수만큼 나무가 있습니다. m년 동안 해마다 먼저 나무가 상하좌우 중 "
            "나무가 있는 칸의 수만큼 성장합니다. 그다음 동시에 번식합니다. 나무가 x그루이고 제초제 없는 인접한 빈칸이 "
            "e개면 그 칸마다 x / e그루(나머지는 버림)가 생기고, 원래 칸은 줄지 않습니다. 한 칸에 여러 곳에서 번식하면 "
            "더합니다.",
        ),
        Text(
            "Then one cell with trees is sprayed: the one that kills most, and of equals the one in the smallest row, "
            "then column. The herbicide covers it and up to k cells along each diagonal. It stops at a wall or a cell "
            "with no trees, but still covers that cell. All trees that it covers die.",
            "그다음 나무가 있는 칸 중 가장 많이 박멸하는 칸에 제초제를 뿌립니다. 같으면 행이 작은 칸, 그다음 열이 "
            "작은 칸입니다. 제초제는 그 칸과 네 대각선 방향으로 k칸까지 퍼집니다. 벽이나 나무가 없는 칸을 만나면 그 "
            "칸까지만 뿌려지고 멈춥니다. 제초제가 닿은 나무는 모두 박멸됩니다.",
        ),
        Text(
            "Herbicide works for the next c years, counted anew if the cell is covered again. Walls stay walls. Print "
            "how many trees are killed in all.",
            "제초제는 다음 c년 동안 남아 있고, 다시 뿌려지면 그때부터 c년입니다. 벽은 그대로 벽입니다. 박멸한 나무의 "
            "총 그루 수를 출력합니다.",
        ),
    ),
    assumed=Text(
        "banrye assumes that the answer fits a 32-bit int, and that there are trees at first, which may die out "
        "before year m.",
        "답이 32비트 int 범위 안이고, 처음에는 나무가 있지만 m년이 되기 전에 모두 없어질 수도 있다고 가정했습니다.",
    ),
)


# The input

WALL = -1
MAX_INT32 = 2**31 - 1

SIDE = Field(Text("n (the side of the board)", "n(격자의 크기)"), 5, 20, small=5, hard_min=1, hard_max=30)
YEARS = Field(Text("m (the number of years)", "m(박멸이 진행되는 햇수)"), 1, 1000, small=7, hard_min=0, hard_max=2000)
REACH = Field(Text("k (the herbicide's reach)", "k(제초제의 확산 범위)"), 1, 20, small=4, hard_min=0, hard_max=1000)
DURATION = Field(
    Text("c (the years that it lasts)", "c(제초제가 남아 있는 햇수)"), 1, 10, small=3, hard_min=0, hard_max=2000
)
CELL = Field(
    Text("the cell at row {row}, column {column}", "{row}행 {column}열의 칸"), -1, 100, small=9, hard_max=10**9
)

_OVERFLOW = Notice("answer_too_large", Text("The answer doesn't fit a 32-bit int.", "답이 32비트 int 범위를 넘습니다."))


class Case(NamedTuple):
    board: Board
    years: int
    reach: int
    duration: int


def read_input(schema: InputSchema) -> Case:
    side, years, reach, duration = (
        schema.read_size(SIDE),
        schema.read_turn_count(YEARS),
        schema.read_number(REACH),
        schema.read_number(DURATION),
    )
    board = schema.read_board(CELL, side, side)
    if max(board.values()) <= EMPTY:
        schema.report_violation(
            "no_trees", Text("the board must start with some trees.", "처음에는 나무가 한 칸 이상 있어야 합니다.")
        )
    return Case(board, years, reach, duration)


# The rules

DIAGONALS = (-1, -1), (-1, 1), (1, -1), (1, 1)


@dataclass
class Forest:
    trees: Board  # only the cells with at least one tree
    ground: set[Cell]  # all cells except the walls
    poisoned_until: Board  # the last year in which each cell's herbicide is active
    year: int = 0
    killed: int = 0


def simulate_case(case: Case) -> EventStream:
    trees = {cell: count for cell, count in case.board.items() if count > 0}
    forest = Forest(trees, {cell for cell in case.board if case.board[cell] != WALL}, dict.fromkeys(case.board, 0))
    rays = {cell: build_rays(case, cell) for cell in case.board}
    yield render_start(0, case, forest)
    while trees and forest.year < case.years:
        forest.year += 1
        for cell in trees:
            trees[cell] += len(trees.keys() & get_neighbors(cell))
        yield render_grow(forest.year, case, forest)
        seedlings = compute_seedlings(forest)
        trees.update(seedlings)
        yield render_seed(forest.year, case, forest, seedlings)
        kills = {cell: count_kills(trees, cell, rays[cell]) for cell in trees}
        target = min(find_cells(kills, max(kills.values())))  # cells compare by row, then by column
        cells = find_sprayed_cells(trees, target, rays[target])
        yield render_choose(forest.year, case, forest, kills, cells)
        for cell in cells:
            forest.killed += trees.pop(cell, 0)
            forest.poisoned_until[cell] = forest.year + case.duration
        yield render_spray(forest.year, case, forest, cells)
    if forest.killed > MAX_INT32:
        yield _OVERFLOW
    return forest.killed


def compute_seedlings(forest: Forest) -> Board:
    """Accumulate seedlings separately from `forest.trees`, so that a cell counts as empty for all its neighbours."""
    fertile = {cell for cell in forest.ground - forest.trees.keys() if forest.poisoned_until[cell] < forest.year}
    seedlings = Counter[Cell]()
    parents = forest.trees.keys() & (neighbour for cell in fertile for neighbour in get_neighbors(cell))
    for cell in parents:
        free_cells = fertile.intersection(get_neighbors(cell))
        for neighbour in free_cells:
            seedlings[neighbour] += forest.trees[cell] // len(free_cells)
    return {cell: count for cell, count in seedlings.items() if count}


def build_rays(case: Case, target: Cell) -> list[list[Cell]]:
    """Return the four diagonals from `target`, up to `case.reach` cells long. `simulate_case` precomputes them."""
    rays = ((shift_cell(target, direction, steps) for steps in range(1, case.reach + 1)) for direction in DIAGONALS)
    return [list(takewhile(lambda cell: cell in case.board, ray)) for ray in rays]


def count_kills(trees: Board, target: Cell, rays: list[list[Cell]]) -> int:
    kills = trees[target]
    for ray in rays:
        for cell in ray:
            if cell not in trees:
                break
            kills += trees[cell]
    return kills


def find_sprayed_cells(trees: Board, target: Cell, rays: list[list[Cell]]) -> list[Cell]:
    cells = [target]
    for ray in rays:
        for reached in ray:
            cells.append(reached)
            if reached not in trees:
                break
    return cells


# The replay

HERBICIDE, KILLS = "herbicide", "kills"


def build_scene(case: Case) -> Scene:
    return Scene(
        panels={
            BOARD: Panel(Text("Trees", "나무"), symbols={WALL: "#"}, solid=[WALL]),
            HERBICIDE: Panel(Text("Herbicide: the last year in which it works", "제초제가 남아 있는 마지막 해")),
            KILLS: Panel(Text("Trees killed by spraying each cell", "칸마다 뿌렸을 때 박멸되는 나무 수"), "table"),
        },
        value_labels={"score": Text("Trees killed", "박멸한 나무")},
        legend={
            "added": Text("seeded", "번식한 칸"),
            "resting": Text("herbicide blocks seeding", "제초제 때문에 번식 불가"),
            "best": Text("chosen", "고른 칸"),
            "tied": Text("kills as many", "박멸 수가 같은 칸"),
            "focus": Text("covered", "제초제가 닿는 칸"),
        },
    )


def build_frame(case: Case, forest: Forest, caption: Text) -> Frame:
    board = {cell: forest.trees.get(cell, EMPTY) if cell in forest.ground else WALL for cell in case.board}
    herbicide = {cell: until if until >= forest.year else 0 for cell, until in forest.poisoned_until.items()}
    return Frame(caption, board, score=forest.killed).add_grid(HERBICIDE, herbicide)


@start
def render_start(case: Case, forest: Forest) -> Frame:
    caption = Text("A number is a cell's trees, and # is a wall.", "숫자는 그 칸의 나무 수이고 #은 벽입니다.")
    if not forest.trees:
        caption += Text("With no trees, nothing ever happens.", "나무가 없어서 아무 일도 일어나지 않습니다.")
    return build_frame(case, forest, caption)


@phase("grow", "성장")
def render_grow(case: Case, forest: Forest) -> Frame:
    caption = Text(
        "Each cell with trees gains one for each of its four neighbours that has trees.",
        "나무가 있는 칸마다 상하좌우 중 나무가 있는 칸의 수만큼 성장합니다.",
    )
    return build_frame(case, forest, caption)


@phase("seed", "번식")
def render_seed(case: Case, forest: Forest, seedlings: Board) -> Frame:
    caption = Text(
        "Each cell's trees are divided by its number of empty neighbours free of herbicide, rounded down. Each of "
        "those gains that many.",
        "나무 수를 제초제 없는 인접한 빈칸의 수로 나눈 몫만큼, 그 빈칸마다 나무가 생깁니다.",
    )
    if not seedlings:
        caption += Text("This year no cell gains any.", "올해는 새로 생기는 나무가 없습니다.")
    poisoned = sorted(cell for cell in forest.ground if forest.poisoned_until[cell] >= forest.year)
    return build_frame(case, forest, caption).mark_cells("added", sorted(seedlings)).mark_cells("resting", poisoned)


@phase("choose", "위치 선정")
def render_choose(case: Case, forest: Forest, kills: Board, cells: list[Cell]) -> Frame:
    target = cells[0]
    parts = format_list((forest.trees[cell] for cell in cells if cell in forest.trees), 9).replace(",", " +")
    total = f"{parts} = {kills[target]}" if "+" in parts else parts
    caption = Text(
        f"Spraying {format_cell(target)} kills most: {total}.",
        f"{format_cell(target)} 칸에 뿌리면 가장 많이 박멸합니다: {total}그루.",
    )
    if tied := sorted(cell for cell in kills if kills[cell] == kills[target] and cell != target):
        caption += Text(
            f"It ties with {format_list(map(format_cell, tied))}; the smallest row wins, then the smallest column.",
            f"{format_list(map(format_cell, tied))} 칸도 같지만 행이 작은 칸, 그다음 열이 작은 칸이 우선입니다.",
        )
    frame = build_frame(case, forest, caption).add_grid(KILLS, dict.fromkeys(case.board, 0) | kills)
    return (
        frame.mark_cells("best", [target])
        .mark_cells("tied", tied)
        .mark_cells("best", [target], KILLS)
        .mark_cells("tied", tied, KILLS)
    )


@phase("spray", "제초제 살포")
def render_spray(case: Case, forest: Forest, cells: list[Cell]) -> Frame:
    until = forest.poisoned_until[cells[0]]
    caption = Text(
        f"The herbicide runs diagonally from {format_cell(cells[0])} (k = {case.reach}), "
        "but no further than a wall or the "
        f"first cell with no trees. It works until the end of year {until}.",
        f"제초제가 {format_cell(cells[0])} 칸에서 대각선으로 최대 {case.reach}칸 퍼지고, "
        "벽이나 나무가 없는 칸을 만나면 그 "
        f"칸에서 멈춥니다. {until}년째까지 남습니다.",
    )
    if not forest.trees:
        caption += Text("No trees are left, so the total is final.", "남은 나무가 없어서 답은 더 바뀌지 않습니다.")
    return build_frame(case, forest, caption).mark_cells("focus", cells).mark_cells("focus", cells, HERBICIDE)


# The mistakes

_STOP_RULE = Text(
    "The herbicide covers the first cell with no trees on a diagonal, and stops there.",
    "제초제는 대각선에서 나무가 없는 칸을 만나면 그 칸까지 뿌려지고 멈춥니다.",
)
_DURATION_RULE = Text(
    "Herbicide from year y blocks seeding in years y + 1 to y + c.",
    "y년에 뿌린 제초제는 y + 1년부터 y + c년까지 번식을 막습니다.",
)

MISTAKES = [
    Mistake(
        "poisoned-cells-share",
        "seed",
        {"// len(free_cells)": "// len(forest.ground.intersection(get_neighbors(cell)) - forest.trees.keys())"},
        Text("Cells with herbicide count in the division", "제초제가 있는 칸까지 세어서 나눔"),
        Text(
            "The trees are divided by the number of cells that can be seeded. The program also counts empty cells "
            "with herbicide.",
            "나무 수는 번식이 가능한 칸의 수로 나눕니다. 이 프로그램은 제초제가 있는 빈칸까지 셉니다.",
        ),
    ),
    Mistake(
        "gifts-overwrite",
        "seed",
        {"in parents:": "in sorted(parents):", "seedlings[neighbour] +=": "seedlings[neighbour] ="},
        Text("Gifts to one cell don't add up", "한 칸에 번식한 나무를 더하지 않음"),
        Text(
            "A cell that several neighbours seed gets the sum. The program keeps only the last gift.",
            "여러 칸에서 한 칸으로 번식하면 모두 더합니다. 이 프로그램은 마지막 값으로 덮어씁니다.",
        ),
    ),
    Mistake(
        "tie-goes-elsewhere",
        "choose",
        {"min(find_cells": "max(find_cells"},
        Text("A tie goes to the wrong cell", "박멸 수가 같을 때 다른 칸을 고름"),
        Text(
            "Of cells that kill as many, the smallest row wins, then the smallest column. The program picks another.",
            "박멸 수가 같으면 행이 작은 칸, 그다음 열이 작은 칸을 고릅니다. 이 프로그램은 다른 칸을 고릅니다.",
        ),
        variants=[{"max(kills.values()))": "max(kills.values())), key=lambda cell: cell[::-1]"}],
    ),
    Mistake(
        "passes-empty-cells",
        "choose",
        {
            "if cell not in trees:": "if False:",
            "kills += trees[cell]": "kills += trees.get(cell, 0)",
            "if reached not in trees:": "if False:",
            "cell in case.board, ray": "case.board.get(cell, WALL) != WALL, ray",
        },
        Text("The herbicide passes empty cells", "제초제가 빈칸을 지나서 퍼짐"),
        _STOP_RULE + Text("The program stops it only at walls.", "이 프로그램은 벽에서만 멈춥니다."),
    ),
    Mistake(
        "empty-cell-not-covered",
        "spray",
        {"cells.append(reached)": "if reached in trees:\n    cells.append(reached)"},
        Text("The empty cell at the end gets no herbicide", "멈춘 빈칸에 제초제를 안 뿌림"),
        _STOP_RULE
        + Text(
            "The program stops before it, so it can be seeded.",
            "이 프로그램은 그 앞에서 멈춰서 그 칸에 나무가 번식합니다.",
        ),
    ),
    Mistake(
        "herbicide-not-renewed",
        "spray",
        {
            "forest.poisoned_until[cell] = ": "if forest.poisoned_until[cell] < forest.year:\n    "
            "forest.poisoned_until[cell] = "
        },
        Text("Herbicide is not renewed", "제초제를 다시 뿌려도 기간이 그대로"),
        Text(
            "A cell that is covered again keeps its herbicide for c years from then. The program keeps the old count.",
            "제초제가 있는 칸에 다시 뿌려지면 그때부터 c년 동안 남습니다. 이 프로그램은 예전 기간을 그대로 둡니다.",
        ),
    ),
    Mistake(
        "herbicide-ends-early",
        "spray",
        {"forest.year + case.duration": "forest.year + case.duration - 1"},
        Text("The herbicide ends a year early", "제초제가 1년 일찍 사라짐"),
        _DURATION_RULE
        + Text("The program lets trees in again in year y + c.", "이 프로그램은 y + c년에 벌써 번식을 허용합니다."),
    ),
    Mistake(
        "wall-wears-away",
        "spray",
        {"forest.killed += ": "forest.ground.add(cell)\nforest.killed += "},
        Text("Herbicide removes a wall", "제초제가 벽을 지움"),
        Text(
            "A wall stays a wall. The program writes the herbicide over it, and later treats it as an empty cell.",
            "제초제가 닿아도 벽은 벽입니다. 이 프로그램은 벽을 제초제로 덮어써서 나중에 빈칸으로 만듭니다.",
        ),
    ),
]


# The shapes


def generate_sparse_hints(context: GeneratorContext) -> ValuePools:
    """Few cells have trees, so the trees may be too few to seed and may die out."""
    return {CELL: (*[EMPTY] * context.choice((8, 20, 40)), WALL, 1, 2, 3, context.randint(4, 100))}


SHAPES = [
    Shape("sparse", Text("few trees, which may die out", "나무가 적어 모두 없어지기도 함"), generate_sparse_hints),
    Shape(
        "ties",
        Text("equal cells, so the choice ties", "나무 수가 같아 동점이 잦음"),
        lambda context: {CELL: (EMPTY, context.randint(1, 4))},
    ),
    Shape(
        "walls",
        Text("walls cut the diagonals", "벽이 대각선을 끊음"),
        {CELL: (WALL, WALL, EMPTY, EMPTY, EMPTY, 1, 5, 12)},
    ),
    Shape(
        "regrowth",
        Text("the herbicide soon ends, and trees return", "제초제가 금방 사라져 나무가 다시 자람"),
        {CELL: (WALL, EMPTY, EMPTY, EMPTY, EMPTY, 2, 7, 30, 100), DURATION: (1, 1, 2)},
    ),
]


def estimate_cost(case: Case) -> int:
    return len(case.board) * (4 * case.years + 10)


PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=estimate_cost,
    fast_solver=lambda case: fast.count_killed_trees(*case, max_killed=MAX_INT32),
)
