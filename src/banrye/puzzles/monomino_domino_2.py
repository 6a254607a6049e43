"""Monomino Domino 2: the blue board is the green one transposed, so each rule is written once."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, phase, start
from banrye.kit.grid import EMPTY, Cell, Grid, list_cells
from banrye.kit.limits import Baekjoon, Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import Shape
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="monomino-domino-2",
    title=Text("Monomino Domino 2", "모노미노도미노 2"),
    aliases=("20061", "tetris-2d", "2차원 테트리스"),
    exam="2020 H1",
    kind="game",
    judges=[Baekjoon(1, 512, vm_seconds=1), Codetree(1)],
    rules=(
        Text(
            "`t x y` puts a block on row x and column y of a 4×4 board, counted from 0. For t = 1 it is one tile; 2 "
            "adds the tile to its right, and 3 the one below. One copy slides down into a green board of 6 rows, and "
            "one right into a blue board of 6 columns, until it meets a tile or the end. What follows holds for blue "
            "too, with columns for rows and right for down.",
            "`t x y`는 4×4 보드의 x행 y열(0부터)에 블록을 놓습니다. t가 1이면 한 칸, 2면 오른쪽 칸까지, 3이면 아래 "
            "칸까지입니다. 블록은 아래쪽의 초록 보드(6행)와 오른쪽의 파란 보드(6열)로 각각 다른 타일이나 끝에 닿을 "
            "때까지 이동합니다. 다음 규칙은 초록 보드 기준이고, 파란 보드는 행을 열로, 아래를 오른쪽으로 바꿔 읽으면 "
            "됩니다.",
        ),
        Text(
            "Each full row vanishes and scores 1. The rows above it move down by one, whole, so no tile falls into a "
            "gap.",
            "가득 찬 행은 사라지고 한 행에 1점을 얻습니다. 그 위의 행들은 모양 그대로 한 칸씩 내려오고, 타일이 "
            "빈틈으로 떨어지지는 않습니다.",
        ),
        Text(
            "After that, for each of the two pale rows at the top that holds a tile, the bottom row vanishes with no "
            "score, and all rows move down. Print the score, then the number of tiles left on both boards.",
            "그다음 맨 위의 연한 두 행 중 타일이 있는 행의 수만큼 맨 아래 행이 점수 없이 사라지고 전체가 내려옵니다. "
            "점수와 두 보드에 남은 타일 수를 한 줄씩 출력합니다.",
        ),
    ),
)


# The input

BLOCKS = Field(Text("N (the number of blocks)", "N(블록의 수)"), 1, 10_000, small=16, hard_min=0, hard_max=100_000)
KIND = Field(Text("t (the kind) of block {index}", "{index}번째 블록의 t(종류)"), 1, 3)
ROW = Field(Text("x (the row) of block {index}", "{index}번째 블록의 x(행)"), 0, 3)
COLUMN = Field(Text("y (the column) of block {index}", "{index}번째 블록의 y(열)"), 0, 3)

SIZES = {1: (1, 1), 2: (1, 2), 3: (2, 1)}  # height and width, by kind
_POSITION_FIELDS = {
    kind: (ROW.replace_high(4 - height), COLUMN.replace_high(4 - width)) for kind, (height, width) in SIZES.items()
}


class Block(NamedTuple):
    row: int
    column: int
    height: int
    width: int


def read_input(schema: InputSchema) -> list[Block]:
    return [read_block(schema) for _ in schema.iterate_records(schema.read_turn_count(BLOCKS))]


def read_block(schema: InputSchema) -> Block:
    kind = schema.read_number(KIND)
    row, column = map(schema.read_number, _POSITION_FIELDS[kind])
    return Block(row, column, *SIZES[kind])


# The rules

DEPTH, WIDTH, PALE = 6, 4, 2


def make_empty_rows(count: int = DEPTH) -> Grid:
    return [[EMPTY] * WIDTH for _ in range(count)]


@dataclass
class Boards:
    green: Grid = field(default_factory=make_empty_rows)
    blue: Grid = field(default_factory=make_empty_rows)  # each of its rows here is a column in the picture
    score: int = 0

    def count_tiles(self) -> int:
        return sum(tile != EMPTY for row in self.green + self.blue for tile in row)


def simulate_case(blocks: list[Block]) -> EventStream:
    boards = Boards()
    both = boards.green, boards.blue
    yield render_start(0, boards)
    for turn, block in enumerate(blocks, 1):
        yield render_drop(turn, boards, block, drop_on_both_boards(boards, block, tile=1))
        if any(full := [remove_full_rows(board) for board in both]):
            boards.score += sum(full)
            yield render_clear(turn, boards, full)
        if any(pale := [clear_pale_rows(board) for board in both]):
            yield render_pale(turn, boards, pale)
    return [boards.score, boards.count_tiles()]


def drop_on_both_boards(boards: Boards, block: Block, tile: int) -> tuple[int, int]:
    row, column, height, width = block
    return drop_block(boards.green, column, height, width, tile), drop_block(boards.blue, row, width, height, tile)


def drop_block(board: Grid, left: int, height: int, width: int, tile: int) -> int:
    """Return the block's top row. Scan from the top, since it can't reach a gap under another tile."""
    floor = PALE
    while floor < DEPTH and not any(board[floor][left : left + width]):
        floor += 1
    for row in range(floor - height, floor):
        board[row][left : left + width] = [tile] * width
    return floor - height


def remove_full_rows(board: Grid) -> int:
    kept = [row for row in board if not all(row)]
    board[:] = make_empty_rows(DEPTH - len(kept)) + kept
    return DEPTH - len(kept)


def clear_pale_rows(board: Grid) -> int:
    count = sum(map(any, board[:PALE]))
    board[:] = make_empty_rows(count) + board[: DEPTH - count]
    return count


# The replay

BLUE = "blue"


def build_scene(blocks: list[Block], style: Literal["pieces", "shapes"] = "pieces") -> Scene:
    return Scene(
        panels={
            BOARD: Panel(Text("Green (the top two rows are pale)", "초록 보드(위 두 행이 연한 칸)"), style),
            BLUE: Panel(Text("Blue (the left two columns are pale)", "파란 보드(왼쪽 두 열이 연한 칸)"), style),
        },
        value_labels={"score": Text("Score", "점수"), "tiles": Text("Tiles", "타일 수")},
        legend={"added": Text("the new block", "새 블록"), "focus": Text("a full line", "가득 찬 줄")},
    )


def build_frame(boards: Boards, caption: Text) -> Frame:
    frame = Frame(caption, boards.green, score=boards.score, tiles=boards.count_tiles()).add_grid(
        BLUE, zip(*boards.blue)
    )
    frame.mark_cells("focus", list_full_row_cells(boards.green))
    return frame.mark_cells("focus", [(row, column) for column, row in list_full_row_cells(boards.blue)], on=BLUE)


def list_full_row_cells(board: Grid) -> list[Cell]:
    return [(row, column) for row, column in list_cells(DEPTH, WIDTH) if all(board[row])]


def describe_lines(counts: list[int]) -> Text:
    return Text(f"green rows: {counts[0]}, blue columns: {counts[1]}", f"초록 {counts[0]}줄, 파랑 {counts[1]}줄")


@start
def render_start(boards: Boards) -> Frame:
    caption = Text(
        "The upright board is green, and its top two rows are pale. Rows and columns count from 1 here, but from 0 in "
        "the input.",
        "세로로 긴 쪽이 초록 보드이고 위 두 행이 연한 칸입니다. 입력은 행과 열을 0부터 세지만 그림은 1부터 셉니다.",
    )
    return build_frame(boards, caption)


@phase("drop", "블록 놓기")
def render_drop(boards: Boards, block: Block, depths: tuple[int, int]) -> Frame:
    row, column, height, width = block
    caption = Text(
        f"A {height}×{width} block from x = {row}, y = {column} slides down into green and right into blue, until it "
        "meets a tile or the end.",
        f"x = {row}, y = {column}에 놓은 {height}×{width} 블록이 다른 타일이나 끝에 닿을 때까지 초록 보드에서는 "
        "아래로, 파란 보드에서는 오른쪽으로 갑니다.",
    )
    frame = build_frame(boards, caption).mark_cells("added", list_cells(height, width, (depths[0], column)))
    return frame.mark_cells("added", list_cells(height, width, (row, depths[1])), on=BLUE)


@phase("clear", "줄 지우기")
def render_clear(boards: Boards, full: list[int]) -> Frame:
    caption = Text(
        "Full lines vanish and score 1 each ({lines}). The lines behind them close the gap, and keep their shape.",
        "가득 찬 줄({lines})이 사라지고 한 줄에 1점을 얻습니다. 그 뒤에 쌓인 줄은 모양 그대로 당겨집니다.",
    )
    return build_frame(boards, caption.format(lines=describe_lines(full)))


@phase("pale", "연한 칸")
def render_pale(boards: Boards, pale: list[int]) -> Frame:
    caption = Text(
        "Pale lines hold tiles ({lines}), so as many lines are pushed off the far end, with no score.",
        "연한 칸에 타일이 있는 줄 수({lines})만큼 전체가 밀리고, 반대쪽 끝 줄은 점수 없이 사라집니다.",
    )
    return build_frame(boards, caption.format(lines=describe_lines(pale)))


# The mistakes


def remove_lowest_full_row(board: Grid) -> Grid:
    lowest = max((index for index, row in enumerate(board) if all(row)), default=None)
    return [row for index, row in enumerate(board) if index != lowest]


PALE_FIRST = Mistake(
    "pale-rows-first",
    "clear",
    {"tile=1))": "tile=1))\nlist(map(clear_pale_rows, both))"},
    Text("The pale rows come first", "연한 칸을 먼저 처리"),
    Text(
        "Full lines vanish first, which may empty the pale ones. The program pushes lines off the end before it looks "
        "for full ones.",
        "가득 찬 줄을 먼저 지우고, 그래도 연한 칸에 타일이 남아 있을 때만 밉니다. 이 프로그램은 연한 칸부터 "
        "처리합니다.",
    ),
)

MISTAKES = [
    Mistake(
        "one-full-row-a-turn",
        "clear",
        {"[row for row in board if not all(row)]": "remove_lowest_full_row(board)"},
        Text("The second full line is missed", "두 줄이 한꺼번에 차면 한 줄만 지움"),
        Text(
            "One block can fill two lines, and both vanish. The program removes one, and skips the line that moves "
            "into its place.",
            "블록 하나로 두 줄이 차면 둘 다 사라집니다. 이 프로그램은 한 줄을 지운 뒤 그 자리로 내려온 줄을 검사하지 "
            "않습니다.",
        ),
    ),
    Mistake(
        "pale-rows-stay-behind",
        "clear",
        {"make_empty_rows(DEPTH - len(kept)) + kept": "kept[:PALE] + make_empty_rows(DEPTH - len(kept)) + kept[PALE:]"},
        Text("The pale rows don't move down", "줄을 지울 때 연한 칸은 안 내림"),
        Text(
            "When a line vanishes, the pale lines move with the rest. The program leaves their tiles where they are.",
            "줄이 사라지면 연한 칸의 타일도 함께 내려옵니다. 이 프로그램은 연한 칸을 그대로 둡니다.",
        ),
        variants=[
            {
                "make_empty_rows(DEPTH - len(kept)) + kept": "kept[:PALE] + [kept[1][:] for _ in board[len(kept) :]] + "
                "kept[PALE:]"
            }
        ],
    ),
    PALE_FIRST,
    Mistake(
        "one-pale-row-a-turn",
        "pale",
        {"sum(map(any": "max(map(any"},
        Text("Two pale lines push only one off", "연한 칸 두 줄에 걸쳐도 한 줄만 밀어냄"),
        Text(
            "With tiles in both pale lines, two lines go. The program moves the board by only one.",
            "연한 두 줄에 모두 타일이 있으면 두 줄을 밀어냅니다. 이 프로그램은 한 줄만 밉니다.",
        ),
    ),
]


# The shapes

SHAPES = [
    Shape("dominoes", Text("only blocks of two tiles", "두 칸짜리 블록만 나옴"), {KIND: (2, 3)}),
    Shape(
        "towers",
        Text("piles reach the pale lines", "연한 칸까지 자주 쌓임"),
        {ROW: (0, 0, 0, 1, 2, 3), COLUMN: (0, 0, 0, 1, 2, 3)},
    ),
    Shape("even", Text("lines often fill", "줄이 자주 가득 참"), {KIND: (1, 1, 2, 3), ROW: range(4), COLUMN: range(4)}),
]

PUZZLE = Puzzle(
    METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES, cost_model=lambda blocks: 25 * len(blocks)
)
