"""Tetromino: rotating and reflecting the five pieces gives 19 forms. Generate them, and try each everywhere."""

from collections.abc import Iterator

from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, phase, start
from banrye.kit.grid import FOUR_DIRECTIONS, Cell, Grid, list_cells, rotate_direction, shift_cell
from banrye.kit.limits import Baekjoon
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text
from banrye.puzzles.fast.tetromino import find_max_sum

METADATA = PuzzleMetadata(
    id="tetromino",
    title=Text("Tetromino", "테트로미노"),
    aliases=("14500",),
    exam="2017 H1",
    kind="search",
    judges=[Baekjoon(2, 512)],
    rules=(
        Text(
            "A tetromino is four squares joined along their edges. There are five: I, O, L, S and T. Each may be "
            "turned, and flipped over.",
            "테트로미노는 정사각형 4개를 변끼리 이어 붙인 도형으로, I, O, L, S, T 다섯 가지입니다. 회전하거나 "
            "뒤집어도 됩니다.",
        ),
        Text(
            "Lay one on an N × M paper of numbers, so that it covers four cells. Print the largest sum that it can "
            "cover.",
            "수가 적힌 N × M 종이 위에 하나만, 네 칸을 덮도록 놓습니다. 덮은 수의 합의 최댓값을 출력합니다.",
        ),
    ),
)


# The input

HEIGHT = Field(Text("N (the number of rows)", "N(세로 크기)"), 4, 500, small=5)
WIDTH = Field(Text("M (the number of columns)", "M(가로 크기)"), 4, 500, small=5)
NUMBER = Field(
    Text("the number at row {row}, column {column}", "{row}행 {column}열의 수"),
    1,
    1000,
    small=9,
    hard_min=0,
    hard_max=10**6,
)


def read_input(schema: InputSchema, max_side: int = HEIGHT.high) -> Grid:
    height, width = (schema.read_size(side._replace(high=max_side, hard_max=side.high)) for side in (HEIGHT, WIDTH))
    return schema.read_grid(NUMBER, height, width)


# The rules

Form = tuple[Cell, ...]

PIECES = {
    "I": ((0, 0), (0, 1), (0, 2), (0, 3)),
    "O": ((0, 0), (0, 1), (1, 0), (1, 1)),
    "L": ((0, 0), (1, 0), (2, 0), (2, 1)),
    "S": ((0, 0), (1, 0), (1, 1), (2, 1)),
    "T": ((0, 0), (0, 1), (0, 2), (1, 1)),
}


def simulate_case(paper: Grid) -> EventStream:
    yield render_start(0, paper)
    forms = {form: name for name, piece in PIECES.items() for form in generate_forms(piece)}
    total, corner, best = max(max(generate_placements(paper, form)) for form in forms)

    # The search is complete. The rest replays the best choice.
    yield render_placement(1, paper, forms[best], [shift_cell(corner, cell) for cell in best], total)
    return total


def generate_forms(piece: Form) -> Iterator[Form]:
    """Yield every rotation and reflection, translated to the origin and sorted, so equal forms are equal tuples."""
    flipped = tuple((row, -column) for row, column in piece)
    for variant in piece, flipped:
        for quarters in range(4):
            cells = [rotate_direction(cell, quarters) for cell in variant]
            top, left = map(min, zip(*cells))
            yield tuple(sorted((row - top, column - left) for row, column in cells))


def generate_placements(paper: Grid, form: Form) -> Iterator[tuple[int, Cell, Form]]:
    """Yield the covered sum, the top left corner and `form`, for every position at which `form` fits."""
    last_row, last_column = map(max, zip(*form))
    for top, left in list_cells(len(paper) - last_row, len(paper[0]) - last_column):
        total = 0
        for row, column in form:
            total += paper[top + row][left + column]
        yield total, (top, left), form


# The replay


def build_scene(paper: Grid) -> Scene:
    return Scene(
        panels={BOARD: Panel(Text("Paper", "종이"), "table")},
        value_labels={"score": Text("Sum", "합")},
        legend={"best": Text("covered", "덮은 칸")},
    )


@start
def render_start(paper: Grid) -> Frame:
    caption = Text("Which four joined cells have the largest sum?", "이어진 네 칸 중 합이 가장 큰 곳을 찾습니다.")
    return Frame(caption, paper, score=0)


@phase("lay", "도형 놓기")
def render_placement(paper: Grid, name: str, cells: list[Cell], total: int) -> Frame:
    positions, terms = ", ".join(map(format_cell, cells)), " + ".join(str(paper[row][column]) for row, column in cells)
    caption = Text(
        f"The {name} piece on {positions} covers {terms} = {total}. No piece covers more, anywhere.",
        f"{name} 모양을 {positions}에 놓으면 {terms} = {total}입니다. 어떤 모양을 어디에 놓아도 이보다 크지 않습니다.",
    )
    return Frame(caption, paper, score=total).mark_cells("best", cells)


# The mistakes

FORMS = sorted({form for piece in PIECES.values() for form in generate_forms(piece)})


def has_centre_on_edge(paper: Grid, corner: Cell, form: Form) -> bool:
    """Only a T has a cell with three neighbours."""
    centres = [
        shift_cell(corner, cell)
        for cell in form
        if sum(shift_cell(cell, direction) in form for direction in FOUR_DIRECTIONS) == 3
    ]
    return any(row in (0, len(paper) - 1) or column in (0, len(paper[0]) - 1) for row, column in centres)


_REVISITING_PIECES = {"?": ((0, 0), (0, 1), (0, 1), (0, 2)), "??": ((0, 0), (0, 1), (0, 1), (1, 1))}
_MISSING_FORM_EDITS = [{"in forms)": f"in forms if form != {form})"} for form in FORMS]

MISTAKES = [
    Mistake(
        "no-t-piece",
        "lay",
        {"in generate_forms(piece)": 'in generate_forms(piece) if name != "T"'},
        Text("The T piece is never tried", "ㅗ 모양을 빠뜨림"),
        Text(
            "A T branches, so a DFS that walks four cells can't draw it. The program doesn't try it in another way.",
            "ㅗ 모양은 중간에서 갈라져서 네 칸을 걷는 DFS로는 만들 수 없습니다. 이 프로그램은 그 모양을 따로 확인하지 "
            "않습니다.",
        ),
    ),
    Mistake(
        "no-t-along-an-edge",
        "lay",
        {"yield total,": "yield total * (not has_centre_on_edge(paper, (top, left), form)),"},
        Text("A T along the edge is missed", "가장자리의 ㅗ 모양을 빠뜨림"),
        Text(
            "A T needs only three neighbours of its middle cell. The program tries it only where all four are on the "
            "paper.",
            "ㅗ 모양은 가운데 칸의 이웃이 세 칸만 있으면 됩니다. 이 프로그램은 상하좌우가 모두 종이 안일 때만 "
            "확인합니다.",
        ),
    ),
    Mistake(
        "never-flipped",
        "lay",
        {"in piece, flipped": "in [piece]"},
        Text("No mirror images", "대칭을 빠뜨림"),
        Text(
            "A piece may be flipped over, which gives new forms of L and S. The program only turns them.",
            "도형은 뒤집어도 되고, L과 S는 뒤집으면 새 모양이 나옵니다. 이 프로그램은 회전만 합니다.",
        ),
        variants=[
            {"in piece, flipped": f"in [flipped if piece in map(PIECES.get, {names!r}) else piece]"}
            for names in ("L", "S", "LS")
        ],
    ),
    Mistake(
        "one-form-missing",
        "lay",
        _MISSING_FORM_EDITS[0],
        Text("One of the 19 forms is missing", "19가지 모양 중 하나가 빠짐"),
        Text(
            "Turned and flipped, the pieces have 19 forms. The program never tries the one that wins here.",
            "회전과 대칭을 합치면 모양은 19가지입니다. 이 프로그램은 이 입력의 답이 되는 모양을 확인하지 않습니다.",
        ),
        variants=_MISSING_FORM_EDITS[1:],
    ),
    Mistake(
        "first-cell-unmarked",
        "lay",
        {"PIECES.items()": "(PIECES | _REVISITING_PIECES).items()"},
        Text("The first cell is counted twice", "시작 칸을 방문 처리하지 않음"),
        Text(
            "A piece covers four different cells. The program's DFS doesn't mark its first cell, so it steps back "
            "onto it.",
            "도형은 서로 다른 네 칸을 덮습니다. 이 프로그램은 DFS의 시작 칸을 방문 처리하지 않아서 그 칸을 두 번 "
            "더합니다.",
        ),
    ),
]


# The shapes


def generate_planted_form(context: GeneratorContext, max_side: int = HEIGHT.high) -> Rows:
    """Plant one random form as the unique maximum, often touching an edge."""
    height, width = context.pick_size(HEIGHT.replace_high(max_side)), context.pick_size(WIDTH.replace_high(max_side))
    form, high = context.choice(FORMS), context.choice((9, NUMBER.high))
    paper = [context.choices(range(1, high // 2), k=width) for _ in range(height)]
    max_offsets = [side - 1 - max(coordinates) for side, coordinates in zip((height, width), zip(*form))]
    top, left = (context.choice((0, last, last, context.randint(0, last))) for last in max_offsets)
    for row, column in form:
        paper[top + row][left + column] = high
    return [[height, width], *paper]


SHAPES = [
    Shape(
        "peaks",
        Text("a few large numbers, which mislead a pruning", "큰 수가 드문드문 있어 가지치기가 틀리기 쉬움"),
        {NUMBER: (1, 1, 1, 2, 3, 1000)},
    ),
    Shape("planted", Text("one form stands out", "한 모양만 합이 큼"), generate_planted_form),
]

PUZZLE = Puzzle(
    METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES, fast_solver=find_max_sum, goals=["max"]
)
