"""Firestorm: rotate the blocks onto a new board. Then list all cells that melt before updating any of them."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from banrye.kit.bfs import find_components
from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, phase, start
from banrye.kit.grid import Board, Cell, get_neighbors
from banrye.kit.limits import Baekjoon
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import Rows, Shape
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text, format_count
from banrye.puzzles.fast import firestorm as fast

METADATA = PuzzleMetadata(
    id="firestorm",
    title=Text("Firestorm", "마법사 상어와 파이어스톰"),
    aliases=("20058",),
    exam="2020 H2",
    kind="game",
    judges=[Baekjoon(1, 512)],
    rules=(
        Text(
            "Each cell of a 2^N × 2^N board holds some ice, or 0. A storm of level L cuts the board into blocks of "
            "2^L × 2^L cells, and turns each block 90° clockwise.",
            "2^N × 2^N 격자의 칸마다 얼음의 양이 적혀 있습니다(없으면 0). 단계가 L이면 격자를 2^L × 2^L 크기의 부분 "
            "격자로 나누고, 각각을 시계 방향으로 90도 돌립니다.",
        ),
        Text(
            "Then, at any level, each cell with ice loses 1 unless at least 3 of its four neighbours have ice. All "
            "cells melt at the same moment.",
            "그다음 단계와 상관없이, 상하좌우 중 얼음이 있는 칸이 3개 미만인 얼음은 1 줄어듭니다. 모든 칸이 동시에 "
            "녹습니다.",
        ),
        Text(
            "After all Q levels, print the total ice. On a second line, print the number of cells in the largest lump "
            "of ice joined by edges, or 0 if there is no ice.",
            "Q번을 마친 뒤 첫 줄에 남은 얼음의 합을, 둘째 줄에 상하좌우로 이어진 가장 큰 덩어리의 칸 수를 출력합니다. "
            "얼음이 없으면 0입니다.",
        ),
    ),
)


# The input

POWER = Field(Text("N (the side of the board is 2^N)", "N(격자 한 변은 2^N)"), 2, 6, small=3, hard_min=1)
STORMS = Field(Text("Q (the number of storms)", "Q(회전 횟수)"), 1, 1000, small=4, hard_max=10_000)
ICE = Field(Text("the ice at row {row}, column {column}", "{row}행 {column}열의 얼음"), 0, 100, small=9, hard_max=255)
LEVEL = Field(Text("L (the level) of storm {index}", "{index}번째 회전의 L(단계)"), 0, 6)


class Case(NamedTuple):
    side: int
    ice: Board
    levels: list[int]


def read_input(schema: InputSchema) -> Case:
    power, storms = schema.read_size(POWER), schema.read_turn_count(STORMS)
    side = 2**power
    return Case(side, schema.read_board(ICE, side, side), schema.read_numbers(LEVEL.replace_high(power), storms))


# The rules


def simulate_case(case: Case) -> EventStream:
    ice = case.ice
    yield render_start(0, ice)
    for turn, level in enumerate(case.levels, 1):
        ice = rotate_blocks(ice, 2**level)
        yield render_turn(turn, ice, case.side, level)
        melting = [cell for cell in ice if should_melt(ice, cell)]
        for cell in melting:
            ice[cell] -= 1
        yield render_melt(turn, ice, melting)
    lumps = find_components({cell: True for cell in ice if ice[cell] > 0})
    largest = max(lumps, key=len, default=[])
    yield render_measure(len(case.levels), ice, largest)
    return [sum(ice.values()), len(largest)]


def rotate_blocks(ice: Board, block: int) -> Board:
    after = dict.fromkeys(ice, 0)
    for (row, column), amount in ice.items():
        if amount:
            down, right = row % block, column % block
            new_down, new_right = rotate_offset(down, right, block)
            after[row - down + new_down, column - right + new_right] = amount
    return after


def rotate_offset(row: int, column: int, block: int) -> Cell:
    """Both the arguments and the result are relative to the block's top left corner."""
    return column, block - 1 - row  # the top row becomes the right column


def should_melt(ice: Board, cell: Cell) -> bool:
    return ice[cell] > 0 and len([neighbour for neighbour in get_neighbors(cell) if ice.get(neighbour, 0) > 0]) < 3


# The replay


def build_scene(case: Case) -> Scene:
    return Scene(
        panels={BOARD: Panel(Text("Ice", "얼음"))},
        value_labels={"score": Text("Total ice", "얼음의 합")},
        legend={"focus": Text("melted by 1", "1 줄어든 칸"), "best": Text("the largest lump", "가장 큰 덩어리")},
    )


def list_block_corners(side: int, block: int) -> Iterator[Cell]:
    return product(range(0, side, block), range(0, side, block))


def build_frame(ice: Board, caption: Text) -> Frame:
    return Frame(caption, ice, score=sum(ice.values()))


@start
def render_start(ice: Board) -> Frame:
    return build_frame(ice, Text("Each number is an amount of ice.", "숫자는 그 칸에 있는 얼음의 양입니다."))


@phase("turn", "회전")
def render_turn(ice: Board, side: int, level: int, *, by_quarters: bool = False) -> Frame:
    if level == 0:
        return build_frame(ice, Text("At level 0, nothing moves.", "단계가 0이라 아무것도 움직이지 않습니다."))
    block = 2**level
    caption = Text(
        f"Level {level}: the blocks are {block}×{block}.", f"단계가 {level}이므로 {block}×{block}씩 나눕니다."
    )
    if by_quarters:
        caption += Text(
            "The four quarters of each move one place clockwise, without turning.",
            "각각을 4등분한 조각이 모양 그대로 시계 방향으로 한 자리씩 옮겨 갑니다.",
        )
        return build_frame(ice, caption)
    frame = build_frame(ice, caption + Text("Each turns 90° clockwise.", "각각 시계 방향으로 90도 돕니다."))
    for corner in list_block_corners(side, block):
        frame.add_rotation(corner, block)
    return frame


@phase("melt", "녹기")
def render_melt(ice: Board, melting: list[Cell]) -> Frame:
    caption = Text(
        f"Ice that had fewer than 3 icy neighbours loses 1, all at once: {format_count(len(melting), 'cell')}.",
        f"상하좌우에 얼음이 3칸 미만이던 {len(melting)}칸이 동시에 1씩 줄어듭니다.",
    )
    if not melting:
        caption = Text(
            "No ice has fewer than 3 icy neighbours.", "상하좌우에 얼음이 3칸 미만인 얼음이 없어 그대로입니다."
        )
    return build_frame(ice, caption).mark_cells("focus", melting)


@phase("measure", "덩어리 세기")
def render_measure(ice: Board, largest: list[Cell]) -> Frame:
    caption = Text(
        f"The ice adds up to {sum(ice.values())}, and its largest lump has {format_count(len(largest), 'cell')}.",
        f"남은 얼음의 합은 {sum(ice.values())}, 가장 큰 덩어리는 {len(largest)}칸입니다.",
    )
    return build_frame(ice, caption).mark_cells("best", largest)


# The mistakes

_MELTING = "melting = [cell for cell in ice if should_melt(ice, cell)]"

MISTAKES = [
    Mistake(
        "turns-anticlockwise",
        "turn",
        {"rotate_offset(down, right, block)": "rotate_offset(right, down, block)[::-1]"},
        Text("The blocks turn anticlockwise", "반시계 방향으로 돌림"),
        Text(
            "Clockwise, a block's top left corner goes to its top right. The program sends it to the bottom left.",
            "시계 방향으로 돌면 부분 격자의 왼쪽 위가 오른쪽 위로 갑니다. 이 프로그램은 왼쪽 아래로 보냅니다.",
        ),
    ),
    Mistake(
        "melts-one-by-one",
        "melt",
        {
            _MELTING: "melting = []",
            "in melting:": "in (cell for cell in ice if should_melt(ice, cell)):\n    melting.append(cell)",
        },
        Text("The cells melt one by one", "얼음을 한 칸씩 바로 녹임"),
        Text(
            "All cells melt at once. The program lowers each on the spot, so one that has just reached 0 makes the "
            "next melt too.",
            "얼음은 동시에 녹습니다. 이 프로그램은 보자마자 줄여서, 방금 0이 된 칸 때문에 옆 칸까지 녹습니다.",
        ),
    ),
    Mistake(
        "level-zero-skipped",
        "melt",
        {"if should_melt(ice, cell)]": "if level and should_melt(ice, cell)]"},
        Text("Nothing melts at level 0", "단계가 0이면 녹이지 않음"),
        Text(
            "At level 0 nothing moves, but the ice still melts. The program skips both.",
            "단계가 0이면 회전만 없고 얼음은 녹습니다. 이 프로그램은 둘 다 건너뜁니다.",
        ),
    ),
    Mistake(
        "ice-below-zero",
        "melt",
        {"ice[cell] > 0 and len": "len"},
        Text("The ice goes below 0", "얼음이 음수가 됨"),
        Text(
            "A cell with no ice stays at 0. The program lowers it too, and adds that to the total.",
            "얼음이 없는 칸은 계속 0입니다. 이 프로그램은 그 칸도 줄이고, 음수를 합에 더합니다.",
        ),
    ),
    Mistake(
        "lone-cell-is-no-lump",
        None,
        {"max(lumps,": "max((lump for lump in lumps if len(lump) > 1),"},
        Text("One cell is not counted as a lump", "한 칸짜리 덩어리를 세지 않음"),
        Text(
            "A lone cell of ice is a lump of 1. The program counts a cell only when it comes from a neighbour, and "
            "prints 0.",
            "혼자 있는 얼음도 1칸짜리 덩어리입니다. 이 프로그램은 옆 칸에서 넘어올 때만 세어서 0을 출력합니다.",
        ),
    ),
    Mistake(
        "no-lump-is-not-zero",
        None,
        {"len(largest)]": "len(largest) or -1]"},
        Text("No ice, but the lump is not 0", "얼음이 없을 때 0을 출력하지 않음"),
        Text(
            "With no ice left, the second line is 0. The program prints the value that its maximum started from.",
            "얼음이 다 녹으면 둘째 줄은 0입니다. 이 프로그램은 최댓값의 초깃값을 그대로 출력합니다.",
        ),
        variants=[{"len(largest)]": f"len(largest) or {first}]"} for first in (1, -(2**31))],
    ),
]


# The shapes

SHAPES = [
    Shape("thin", Text("holes open and spread", "구멍이 생기고 번져 나감"), {ICE: (0, 1, 1, 1, 2, 2, 3, 4)}),
    Shape("scraps", Text("little or no ice is left", "얼음이 거의 다 녹음"), {ICE: (0, 0, 0, 1, 1, 2, 3)}),
    Shape("thick", Text("one lump covers the board", "격자 전체가 한 덩어리"), {ICE: range(80, 101)}),
]


def generate_quadrant_reductions(case: Case) -> Iterator[Rows]:
    """Yield each quadrant as an input, since deleting rows would leave a side that is not a power of 2."""
    half = case.side // 2
    power = half.bit_length() - 1
    for top, left in list_block_corners(case.side, half):
        rows = [[case.ice[top + row, left + column] for column in range(half)] for row in range(half)]
        yield [[power, len(case.levels)], *rows, [min(level, power) for level in case.levels]]


PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=lambda case: len(case.ice) * (len(case.levels) + 2),
    fast_solver=lambda case: fast.compute_answer(case.ice, case.levels),
    reduction_pass=generate_quadrant_reductions,
)
