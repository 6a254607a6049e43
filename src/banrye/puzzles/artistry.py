"""Artistry: label the connected groups, then count every pair's shared sides in one pass over the cells."""

from collections import Counter
from typing import NamedTuple

from banrye.kit.bfs import find_components
from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, phase, start
from banrye.kit.grid import (
    Board,
    Cell,
    build_grid,
    get_manhattan_distance,
    get_neighbors,
    get_rotation_map,
    list_cells,
    rotate_square,
)
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="artistry",
    title=Text("Artistry", "예술성"),
    aliases=(),
    exam="2022 H1",
    kind="game",
    judges=[Codetree(1)],
    rules=(
        Text(
            "A painting is an n by n grid of colours, and n is odd. Cells of one colour that are joined by their "
            "sides form a group. The harmony of two groups is (their cells together) × one's colour × the other's "
            "colour × the number of cell sides that they share. The painting's score is the sum over all pairs, each "
            "taken once.",
            "그림은 색이 적힌 n×n 격자이고 n은 홀수입니다. 상하좌우로 이어진 같은 색 칸들이 한 그룹입니다. 두 그룹의 "
            "조화로움은 (두 그룹의 칸 수의 합) × 한 그룹의 색 × 다른 그룹의 색 × 서로 맞닿은 변의 수입니다. 모든 그룹 "
            "쌍의 조화로움을 한 번씩 더한 것이 예술 점수입니다.",
        ),
        Text(
            "In a rotation, the cross of the middle row and column turns 90° anticlockwise, and each of the four "
            "squares that are left turns 90° clockwise in its own place. Print the sum of four scores: at the start, "
            "and after one, two and three rotations.",
            "한 번 회전하면 가운데 행과 열로 된 십자 모양은 반시계 방향으로 90도, 나머지 네 정사각형은 각각 "
            "제자리에서 시계 방향으로 90도 돕니다. 처음 그림과 1회전, 2회전, 3회전 뒤의 예술 점수를 모두 더해 "
            "출력합니다.",
        ),
    ),
)


# The input

SIDE = Field(
    Text("n (the side of the painting, odd)", "n(그림 한 변의 길이, 홀수)"), 3, 29, small=7, hard_max=99, step=2
)
COLOUR = Field(
    Text("the colour at row {row}, column {column}", "{row}행 {column}열의 색"), 1, 10, small=4, hard_max=1000
)

_EVEN_SIDE = Text(
    "n must be odd, or the painting has no cross.", "n은 홀수여야 합니다. 짝수이면 가운데 십자가 없습니다."
)


class Case(NamedTuple):
    side: int
    painting: Board


def read_input(schema: InputSchema) -> Case:
    side = schema.read_size(SIDE)
    if side % 2 == 0:
        schema.reject_input("even_side", _EVEN_SIDE)
    return Case(side, schema.read_board(COLOUR, side, side))


# The rules


class Pair(NamedTuple):
    """Two adjacent groups, identified by their numbers."""

    one: int
    other: int
    cells: int
    colour: int
    other_colour: int
    sides: int


def simulate_case(case: Case) -> EventStream:
    side, painting = case
    total = 0
    yield render_start(0, painting)
    for turn in range(4):
        if turn > 0:
            painting = rotate_painting(painting, side)
            yield render_rotation(turn, painting, side, total)
        members = dict(enumerate(find_components(painting), 1))
        group_ids = {cell: number for number, cells in members.items() for cell in cells}
        pairs = find_adjacent_pairs(painting, members, group_ids)
        total += sum(map(compute_harmony, pairs))
        yield render_score(turn, painting, group_ids, pairs, total)
    return total


def find_adjacent_pairs(painting: Board, members: dict[int, list[Cell]], group_ids: Board) -> list[Pair]:
    """Return the pairs of groups that share a side. Every other pair has a harmony of 0."""
    shared = Counter[tuple[int, int]]()
    for cell, one in group_ids.items():
        others = [group_ids[neighbour] for neighbour in get_neighbors(cell) if neighbour in group_ids]
        for other in others:
            if one < other:  # a side is seen from both of its cells, but counts once
                shared[one, other] += 1
    colour = {number: painting[cells[0]] for number, cells in members.items()}
    return [
        Pair(one, other, len(members[one]) + len(members[other]), colour[one], colour[other], sides)
        for (one, other), sides in shared.items()
    ]


def compute_harmony(pair: Pair) -> int:
    return pair.cells * pair.colour * pair.other_colour * pair.sides


def rotate_painting(painting: Board, side: int) -> Board:
    destination = get_rotation_map((0, 0), side, quarters=-1)
    painting = painting | {destination[cell]: painting[cell] for cell in list_cross_cells(side)}  # writes to a copy
    for corner in list_corners(side):
        painting = rotate_square(painting, corner, side // 2, quarters=1)
    return painting


def list_cross_cells(side: int) -> list[Cell]:
    return [cell for cell in list_cells(side, side) if side // 2 in cell]


def list_corners(side: int) -> list[Cell]:
    """Return the top left cell of each of the four squares."""
    offset = side // 2 + 1
    return [(0, 0), (0, offset), (offset, 0), (offset, offset)]


# The replay

GROUPS, TABLE = "groups", "pairs"


def build_scene(case: Case) -> Scene:
    columns = [Text("A", "A"), Text("B", "B"), Text("cells", "칸 수"), Text("colour", "색"), Text("colour", "색")]
    columns += Text("sides", "변"), Text("harmony", "조화로움")
    return Scene(
        panels={
            BOARD: Panel(Text("Colours", "그림")),
            GROUPS: Panel(Text("Groups, by number", "그룹 번호"), "shapes"),
            TABLE: Panel(Text("Groups A and B that touch", "맞닿은 그룹 A와 B"), "table", column_labels=columns),
        },
        value_labels={"score": Text("Sum of the scores", "예술 점수 합")},
        legend={"focus": Text("the cross", "십자 모양")},
    )


@start
def render_start(painting: Board) -> Frame:
    return Frame(Text("The painting as given.", "입력으로 주어진 그림입니다."), painting, score=0)


@phase("rotate", "회전")
def render_rotation(painting: Board, side: int, total: int) -> Frame:
    caption = Text(
        "The cross turns 90° anticlockwise, so its top arm goes to the left. Each corner square turns 90° clockwise.",
        "십자는 반시계 방향으로 90도 돌아 위쪽 팔이 왼쪽으로 갑니다. 네 정사각형은 각각 시계 방향으로 90도 돕니다.",
    )
    frame = Frame(caption, painting, score=total).mark_cells("focus", list_cross_cells(side))
    for corner in list_corners(side):
        frame.add_rotation(corner, side // 2)
    return frame


@phase("score", "점수 계산")
def render_score(painting: Board, group_ids: Board, pairs: list[Pair], total: int) -> Frame:
    caption = Text(
        "All is one group, so there is no pair and the score is 0.", "그룹이 하나뿐이라 쌍이 없어 0점입니다."
    )
    if pairs:
        first, score = min(pairs), sum(map(compute_harmony, pairs))
        product = f"{first.cells} × {first.colour} × {first.other_colour} × {first.sides} = {compute_harmony(first)}"
        caption = Text(
            f"Groups {first.one} and {first.other} give cells × colour × colour × shared sides = {product}. The sum "
            f"over all pairs that touch is {score}.",
            f"{first.one}번과 {first.other}번 그룹의 조화로움은 칸 수 합 × 색 × 색 × 맞닿은 변 = {product}입니다. "
            f"맞닿은 쌍을 모두 더하면 {score}점입니다.",
        )
    table = [(*pair, compute_harmony(pair)) for pair in sorted(pairs)]
    return Frame(caption, painting, score=total).add_grid(GROUPS, group_ids).add_grid(TABLE, table)


# The mistakes

_CROSS = "get_rotation_map((0, 0), side, quarters=-1)"

MISTAKES = [
    Mistake(
        "all-turn-one-way",
        "rotate",
        {"quarters=-1": "quarters=1"},
        Text("The cross and the squares turn the same way", "십자와 정사각형을 같은 방향으로 돌림"),
        Text(
            "The cross turns anticlockwise, but the four squares clockwise. The program turns them all the same way.",
            "십자는 반시계 방향, 네 정사각형은 시계 방향으로 돕니다. 이 프로그램은 모두 같은 방향으로 돌립니다.",
        ),
        variants=[{"side // 2, quarters=1": "side // 2, quarters=3"}],
    ),
    Mistake(
        "cross-is-mirrored",
        "rotate",
        {_CROSS: "{cell: cell[::-1] for cell in painting}"},
        Text("The cross is mirrored, not turned", "십자의 행과 열을 맞바꾸기만 함"),
        Text(
            "The cross turns 90° anticlockwise. The program swaps the middle row and column, which leaves one of them "
            "back to front.",
            "십자는 반시계 방향으로 90도 돕니다. 이 프로그램은 가운데 행과 열을 맞바꾸기만 해서 둘 중 하나의 순서가 "
            "거꾸로입니다.",
        ),
        variants=[{_CROSS: "{(row, column): (side - 1 - column, side - 1 - row) for row, column in painting}"}],
    ),
    Mistake(
        "pairs-count-twice",
        "score",
        {"if one < other:": "if one != other:"},
        Text("Every pair counts twice", "같은 쌍을 두 번 더함"),
        Text(
            "A pair of groups counts once. The program adds both A with B and B with A, so its answer is double.",
            "그룹 쌍은 한 번씩만 더합니다. 이 프로그램은 (A, B)와 (B, A)를 둘 다 더해서 답이 두 배입니다.",
        ),
    ),
    Mistake(
        "cells-for-sides",
        "score",
        {"in others:": "in set(others):"},
        Text("Counting cells in place of sides", "맞닿은 변 대신 칸을 셈"),
        Text(
            "A cell can share several sides with another group, and each counts. The program counts that cell once.",
            "한 칸이 다른 그룹과 여러 변에서 맞닿으면 그 변을 모두 셉니다. 이 프로그램은 그 칸을 한 번만 셉니다.",
        ),
        variants=[{"in others:": "in set(others):", "one < other": "one > other"}],
    ),
    Mistake(
        "last-score-is-missing",
        "score",
        {"range(4)": "range(3)"},
        Text("The last score is missing", "3회전 뒤의 점수를 빠뜨림"),
        Text(
            "The answer adds four scores, with three rotations between them. The program adds only the first three.",
            "처음과 1, 2, 3회전 뒤까지 점수를 네 번 더해야 합니다. 이 프로그램은 앞의 세 번만 더합니다.",
        ),
    ),
]


# The shapes


def generate_patches(context: GeneratorContext) -> Rows:
    """Give each cell the colour of the nearest seed (a Voronoi diagram), for large groups with long borders."""
    side = context.pick_size(SIDE)
    cells = list_cells(side, side)
    seeds = {cell: context.choice(COLOUR.options) for cell in context.sample(cells, context.randint(2, 2 * side))}
    painting = {cell: seeds[min(seeds, key=lambda seed: get_manhattan_distance(seed, cell))] for cell in cells}
    return [[side], *build_grid(painting, side, side)]


def generate_checkerboard(context: GeneratorContext) -> Rows:
    side, colours = context.pick_size(SIDE), context.sample(COLOUR.options, COLOUR.high)
    halves = colours[::2], colours[1::2]
    return [[side], *([context.choice(halves[(row + column) % 2]) for column in range(side)] for row in range(side))]


SHAPES = [
    Shape("patches", Text("large groups with long borders", "큰 그룹끼리 길게 맞닿음"), generate_patches),
    Shape("chequered", Text("every cell is a group of its own", "모든 칸이 서로 다른 그룹"), generate_checkerboard),
    Shape("winding", Text("two colours wind about each other", "두 색이 구불구불 얽힘"), {COLOUR: (9, 10)}),
    Shape("specks", Text("one colour, with hardly any other", "거의 한 가지 색뿐임"), {COLOUR: (1,) * 20 + (2, 10)}),
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=lambda case: case.side**2 * (30 + case.side**2 // 2),
)
