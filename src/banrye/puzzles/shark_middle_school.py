"""Shark Middle School: run a separate BFS per colour, since a rainbow block can belong to several groups."""

from itertools import count
from typing import NamedTuple

from banrye.kit.bfs import compute_distances
from banrye.kit.fields import Field
from banrye.kit.frames import CellValue, EventStream, Frame, phase, start
from banrye.kit.grid import EMPTY, Board, Cell, drop_pieces, find_cells, rotate_square
from banrye.kit.limits import Baekjoon
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import Shape
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="shark-middle-school",
    title=Text("Shark Middle School", "상어 중학교"),
    aliases=("21609",),
    exam="2021 H1",
    kind="game",
    judges=[Baekjoon(1, 1024, vm_seconds=1)],
    rules=(
        Text(
            "A block is black (-1), rainbow (0) or of a colour from 1 to M. A group is two or more blocks joined by "
            "their sides: at least one of one colour, and any number of rainbow blocks.",
            "블록은 검은색(-1), 무지개(0), 일반 블록(색 1~M)이 있습니다. 그룹은 상하좌우로 이어진 블록 2개 이상으로, "
            "한 가지 색의 일반 블록이 하나 이상 있어야 하고 무지개 블록은 몇 개든 들어갈 수 있습니다.",
        ),
        Text(
            "Each turn the largest group is removed, and scores its size squared. The blocks fall, the board turns "
            "90° anticlockwise, and they fall again. Black blocks never fall, and others land on them. Print the "
            "total score when no group is left.",
            "매 턴 가장 큰 그룹을 없애고 크기의 제곱만큼 점수를 얻습니다. 그다음 중력이 작용하고, 격자가 반시계 "
            "방향으로 90° 돌고, 다시 중력이 작용합니다. 검은색 블록은 떨어지지 않고 다른 블록을 받칩니다. 그룹이 "
            "없어지면 점수의 합을 출력합니다.",
        ),
        Text(
            "A group's anchor is its highest coloured block, and of those the leftmost. Of equally large groups, the "
            "one with the most rainbow blocks goes; then the one with the lowest anchor, then the rightmost.",
            "그룹의 기준 블록은 일반 블록 중 가장 위, 그중 가장 왼쪽 블록입니다. 크기가 같으면 무지개 블록이 많은 "
            "그룹, 그다음 기준 블록의 행이 큰 그룹, 그다음 열이 큰 그룹을 고릅니다.",
        ),
    ),
)


# The input

BLACK, RAINBOW = -1, -2

SIDE = Field(Text("N (the side of the board)", "N(격자 한 변의 크기)"), 1, 20, small=5, hard_max=40)
COLOURS = Field(Text("M (the number of colours)", "M(색상의 개수)"), 1, 5, hard_max=100)
BLOCK = Field(Text("the block at row {row}, column {column}", "{row}행 {column}열의 블록"), BLACK, 5)


def read_input(schema: InputSchema, sides: Field = SIDE) -> Board:
    side, colours = schema.read_size(sides), schema.read_number(COLOURS)
    blocks = schema.read_board(BLOCK.replace_high(colours), side, side)
    return {cell: block or RAINBOW for cell, block in blocks.items()}  # 0 is reserved for EMPTY


# The rules


class Group(NamedTuple):
    cells: list[Cell]
    rainbows: int
    anchor: Cell


def simulate_case(board: Board) -> EventStream:
    side, score = max(board)[0] + 1, 0
    yield render_start(0, board)
    for turn in count(1):
        groups = sorted(find_groups(board), key=rank_group, reverse=True)
        if not groups:
            yield render_stop(turn, board, score)
            break
        board |= dict.fromkeys(groups[0].cells, EMPTY)
        score += len(groups[0].cells) ** 2
        yield render_remove(turn, board, score, groups)
        board = apply_gravity(board)
        yield render_fall(turn, board, score)
        board = rotate_square(board, (0, 0), side, -1)
        yield render_rotate(turn, board, score, side)
        board = apply_gravity(board)
        yield render_fall(turn, board, score)
    return score


def find_groups(board: Board) -> list[Group]:
    free = {colour: set(find_cells(board, colour, RAINBOW)) for colour in set(board.values())}
    groups, seen = [], set[Cell]()
    for first, colour in board.items():
        if colour > 0 and first not in seen:
            cells = list(compute_distances([first], free[colour]))
            coloured = [cell for cell in cells if board[cell] == colour]
            seen.update(coloured)
            if len(cells) >= 2:
                groups.append(Group(cells, len(cells) - len(coloured), min(coloured)))
    return groups


def rank_group(group: Group) -> tuple[int, int, int, int]:
    row, column = group.anchor
    return len(group.cells), group.rainbows, row, column


def apply_gravity(board: Board) -> Board:
    return drop_pieces(board, fixed=[BLACK])


# The replay


def build_scene(board: Board) -> Scene:
    return Scene(
        panels={BOARD: Panel(Text("Blocks", "격자"), solid=[BLACK])},
        value_labels={"score": Text("Score", "점수")},
        legend={"best": Text("removed", "없앤 그룹"), "tied": Text("as large", "크기가 같은 그룹")},
    )


def build_frame(board: Board, score: int, caption: Text) -> Frame:
    cell_values: dict[Cell, CellValue] = {cell: "R" if block == RAINBOW else block for cell, block in board.items()}
    return Frame(caption, cell_values, score=score)


@start
def render_start(board: Board) -> Frame:
    return build_frame(
        board, 0, Text("R is a rainbow block, which the input gives as 0.", "R은 무지개 블록(입력의 0)입니다.")
    )


@phase("remove", "그룹 제거")
def render_remove(board: Board, score: int, groups: list[Group]) -> Frame:
    best, size = groups[0], len(groups[0].cells)
    caption = Text(
        f"The largest group has {size} blocks, and scores {size}² = {size**2}.",
        f"가장 큰 그룹(블록 {size}개)을 없애고 {size}² = {size**2}점을 얻습니다.",
    )
    tied_groups = [group for group in groups[1:] if len(group.cells) == size]
    if tied_groups and tied_groups[0].rainbows != best.rainbows:
        caption += Text(
            f"It wins a tie on rainbow blocks: {best.rainbows} against {tied_groups[0].rainbows}.",
            f"크기가 같은 그룹과는 무지개 블록 수로 갈립니다(이 그룹 {best.rainbows}개, 다른 그룹 "
            f"{tied_groups[0].rainbows}개).",
        )
    elif tied_groups:
        best_anchor, other_anchor = format_cell(best.anchor), format_cell(tied_groups[0].anchor)
        axis = Text("column", "열") if best.anchor[0] == tied_groups[0].anchor[0] else Text("row", "행")
        caption += Text(
            "Another has as many blocks and rainbows, so the anchor's {line} decides: {ours} beats {theirs}.",
            "크기와 무지개 블록 수가 같은 그룹과는 기준 블록의 {line} 번호로 갈립니다(이 그룹 {ours}, 다른 그룹 "
            "{theirs}).",
        ).format(line=axis, ours=best_anchor, theirs=other_anchor)
    tied = {cell for group in tied_groups for cell in group.cells}.difference(best.cells)
    return build_frame(board, score, caption).mark_cells("best", best.cells).mark_cells("tied", sorted(tied))


@phase("fall", "중력")
def render_fall(board: Board, score: int) -> Frame:
    caption = Text(
        "All but the black blocks fall as far as they can.", "검은색을 뺀 모든 블록이 막힐 때까지 떨어집니다."
    )
    return build_frame(board, score, caption)


@phase("rotate", "회전")
def render_rotate(board: Board, score: int, side: int) -> Frame:
    caption = Text("The board turns 90° anticlockwise.", "격자가 반시계 방향으로 90° 돕니다.")
    return build_frame(board, score, caption).add_rotation((0, 0), side, -1)


@phase("stop", "종료")
def render_stop(board: Board, score: int) -> Frame:
    return build_frame(
        board, score, Text("No group of two or more is left.", "블록이 2개 이상인 그룹이 없어 끝납니다.")
    )


# The mistakes

MISTAKES = [
    Mistake(
        "rainbows-stay-visited",
        "remove",
        {"seen.update(": "free = {other: free[other].difference(cells) for other in free}\nseen.update("},
        Text("A rainbow block joins only one group", "무지개 블록의 방문 표시를 안 풂"),
        Text(
            "A rainbow block counts in every group that reaches it. The program leaves it marked as visited, so later "
            "groups miss it.",
            "무지개 블록은 여러 그룹에 함께 속할 수 있습니다. 이 프로그램은 방문 표시를 풀지 않아서 나중에 찾는 "
            "그룹이 그 블록을 못 씁니다.",
        ),
    ),
    Mistake(
        "rainbow-is-the-anchor",
        "remove",
        {"min(coloured": "min(cells"},
        Text("A rainbow block can be the anchor", "무지개 블록을 기준 블록으로 삼음"),
        Text(
            "The anchor is always a coloured block. The program picks it from the rainbow blocks too.",
            "기준 블록은 일반 블록 중에서만 고릅니다. 이 프로그램은 무지개 블록도 후보에 넣습니다.",
        ),
    ),
    Mistake(
        "rainbows-break-no-tie",
        "remove",
        {"len(cells) - len(coloured)": "0"},
        Text("Rainbow blocks don't break ties", "무지개 블록 수를 비교하지 않음"),
        Text(
            "Between equally large groups, the number of rainbow blocks decides first. The program goes straight to "
            "the anchors.",
            "크기가 같으면 무지개 블록 수부터 비교합니다. 이 프로그램은 바로 기준 블록을 비교합니다.",
        ),
    ),
    Mistake(
        "rainbows-do-not-fall",
        "fall",
        {"fixed=[BLACK]": "fixed=[BLACK, RAINBOW]"},
        Text("Rainbow blocks don't fall", "무지개 블록이 안 떨어짐"),
        Text(
            "Only black blocks stay in place. The program holds the rainbow blocks too, as a test of > 0 does.",
            "제자리에 있는 것은 검은색 블록뿐입니다. 이 프로그램은 무지개 블록도 그대로 둡니다. 조건을 > 0으로 쓰면 "
            "이렇게 됩니다.",
        ),
    ),
    Mistake(
        "turns-clockwise",
        "rotate",
        {"side, -1)": "side, 1)"},
        Text("The board turns clockwise", "시계 방향으로 회전"),
        Text(
            "The board turns anticlockwise: its top row becomes its left column. The program turns it the other way.",
            "격자는 반시계 방향으로 돌아서 맨 윗줄이 맨 왼쪽 열이 됩니다. 이 프로그램은 반대로 돌립니다.",
        ),
    ),
]


# The shapes

SHAPES = [
    Shape("ties", Text("many small groups", "작은 그룹이 많음"), {COLOURS: (5,), BLOCK: (0, 1, 2, 3, 4, 5)}),
    Shape(
        "rainbows",
        Text("groups share rainbow blocks", "여러 그룹이 무지개 블록을 공유"),
        {COLOURS: (4,), BLOCK: (-1, 0, 0, 1, 2, 3, 4)},
    ),
    Shape("ledges", Text("many black blocks", "검은색 블록이 많음"), {COLOURS: (3,), BLOCK: (-1, -1, 0, 1, 1, 2, 3)}),
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=lambda board: len(board) * (20 + len(board) // 2),
)
