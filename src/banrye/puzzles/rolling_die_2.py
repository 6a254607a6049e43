"""Rolling a Die 2: the map never changes, so precompute its connected areas. Three faces determine the die."""

from dataclasses import dataclass
from typing import NamedTuple

from banrye.kit.bfs import find_components
from banrye.kit.fields import Field
from banrye.kit.frames import DIRECTION_NAMES, EventStream, Frame, phase, start
from banrye.kit.grid import LEFT, RIGHT, UP, Board, Cell, Direction, reverse_direction, rotate_direction, shift_cell
from banrye.kit.limits import Baekjoon
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import Shape
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text, format_count

METADATA = PuzzleMetadata(
    id="rolling-die-2",
    title=Text("Rolling a Die 2", "주사위 굴리기 2"),
    aliases=("23288",),
    exam="2021 H2",
    kind="game",
    judges=[Baekjoon(2, 1024)],
    rules=(
        Text(
            "A die starts on (1,1), heading right (east), with 1 on top, 3 facing east and 5 facing south. Opposite "
            "faces add up to 7.",
            "주사위는 (1,1)에서 오른쪽(동쪽)으로 출발합니다. 윗면이 1, 동쪽 면이 3, 남쪽 면이 5이고, 마주 보는 면의 "
            "합은 7입니다.",
        ),
        Text(
            "Each turn it rolls one cell. If that would leave the map, it first reverses its heading. It scores the "
            "new cell's number times the size of its area: the cells that can be reached from it, up, down, left or "
            "right, over that number alone.",
            "매 턴 한 칸 굴러갑니다. 지도 밖으로 나가게 되면 먼저 이동 방향을 반대로 바꿉니다. 도착한 칸에서 "
            "상하좌우로 이어진 같은 수의 칸(도착한 칸 포함)을 세어, 칸의 수 × 그 개수만큼 점수를 얻습니다.",
        ),
        Text(
            "Then the heading turns 90° clockwise if the bottom face is greater than the cell's number, anticlockwise "
            "if it is less, and stays if they are equal. Print the total score after the last turn.",
            "그다음 아랫면이 칸의 수보다 크면 이동 방향을 시계 방향으로, 작으면 반시계 방향으로 90° 돌리고, 같으면 "
            "그대로 둡니다. 마지막 턴까지 얻은 점수의 합을 출력합니다.",
        ),
    ),
)


# The input

HEIGHT = Field(Text("N (the number of rows)", "N(세로 크기)"), 2, 20, small=4, hard_max=100)
WIDTH = Field(Text("M (the number of columns)", "M(가로 크기)"), 2, 20, small=4, hard_max=100)
ROLLS = Field(Text("K (the number of rolls)", "K(이동 횟수)"), 1, 1000, small=14, hard_min=0, hard_max=10_000)
CELL = Field(Text("the cell at row {row}, column {column}", "{row}행 {column}열의 칸"), 1, 9, hard_max=10**9)


class Case(NamedTuple):
    board: Board
    rolls: int


def read_input(schema: InputSchema) -> Case:
    height, width, rolls = schema.read_size(HEIGHT), schema.read_size(WIDTH), schema.read_turn_count(ROLLS)
    return Case(schema.read_board(CELL, height, width), rolls)


# The rules


@dataclass
class Die:
    cell: Cell = (0, 0)
    heading: Direction = RIGHT
    top: int = 1
    east: int = 3
    south: int = 5


def simulate_case(case: Case) -> EventStream:
    board, die, score = case.board, Die(), 0
    areas = {cell: area for area in find_components(board) for cell in area}
    yield render_start(0, board, die)
    for turn in range(1, case.rolls + 1):
        if has_bounced := shift_cell(die.cell, die.heading) not in board:
            die.heading = reverse_direction(die.heading)
        roll_die(die, die.heading)
        number, area = board[die.cell], areas[die.cell]
        score += number * len(area)
        yield render_roll(turn, board, die, score, has_bounced, area)
        bottom = 7 - die.top
        if bottom != number:
            die.heading = rotate_direction(die.heading, 1 if bottom > number else -1)
        yield render_steer(turn, board, die, score)
    return score


def roll_die(die: Die, direction: Direction) -> None:
    """The top face moves to the side that points in `direction`, and the opposite side becomes the top."""
    die.cell = shift_cell(die.cell, direction)
    if direction == RIGHT:
        die.top, die.east = 7 - die.east, die.top
    elif direction == LEFT:
        die.top, die.east = die.east, 7 - die.top
    elif direction == UP:
        die.top, die.south = die.south, 7 - die.top
    else:
        die.top, die.south = 7 - die.south, die.top


# The replay

DIE = "die"
FACES = list(
    map(Text, ("top", "bottom", "east", "west", "north", "south"), ("윗면", "아랫면", "동쪽", "서쪽", "북쪽", "남쪽"))
)


def build_scene(case: Case) -> Scene:
    return Scene(
        panels={
            BOARD: Panel(Text("Map", "지도")),
            DIE: Panel(Text("The die's faces", "주사위의 각 면"), "table", column_labels=FACES),
        },
        value_labels={"score": Text("Score", "점수"), "row": Text("Row", "행"), "column": Text("Column", "열")},
        legend={"focus": Text("the die is here", "주사위가 있는 칸"), "trail": Text("its area", "이어진 같은 수")},
    )


def build_frame(board: Board, die: Die, score: int, caption: Text) -> Frame:
    faces = [die.top, 7 - die.top, die.east, 7 - die.east, 7 - die.south, die.south]
    frame = Frame(caption, board, score=score, row=die.cell[0] + 1, column=die.cell[1] + 1)
    return frame.add_grid(DIE, [faces]).add_arrows({die.cell: die.heading}).mark_cells("focus", [die.cell])


@start
def render_start(board: Board, die: Die) -> Frame:
    return build_frame(
        board, die, 0, Text("The die starts on (1,1), heading right.", "주사위는 (1,1)에서 오른쪽으로 출발합니다.")
    )


@phase("roll", "굴리기")
def render_roll(board: Board, die: Die, score: int, has_bounced: bool, area: list[Cell]) -> Frame:
    number, size = board[die.cell], len(area)
    caption = Text(
        "The die rolls {way} to {cell}, whose area has {cells}: {number} × {size} = {points}.",
        "{way}으로 굴러 {cell} 칸에 도착합니다. 같은 수가 {size}칸 이어져 있어 {number} × {size} = {points}점입니다.",
    ).format(
        way=DIRECTION_NAMES[die.heading],
        cell=format_cell(die.cell),
        cells=format_count(size, "cell"),
        number=number,
        size=size,
        points=number * size,
    )
    if has_bounced:
        caption = (
            Text("The edge is ahead, so the heading reverses.", "앞이 지도 밖이라 방향을 반대로 바꿉니다.") + caption
        )
    return build_frame(board, die, score, caption).mark_cells("trail", area)


@phase("steer", "방향 결정")
def render_steer(board: Board, die: Die, score: int) -> Frame:
    bottom, number = 7 - die.top, board[die.cell]
    sign, result = "=", Text("stays", "그대로입니다")
    if bottom > number:
        sign, result = ">", Text("turns clockwise", "시계 방향으로 돕니다")
    elif bottom < number:
        sign, result = "<", Text("turns anticlockwise", "반시계 방향으로 돕니다")
    caption = Text(
        "Bottom {bottom} {sign} cell {number}, so the heading {result}.",
        "아랫면 {bottom} {sign} 칸의 수 {number}. 이동 방향은 {result}.",
    )
    return build_frame(board, die, score, caption.format(bottom=bottom, sign=sign, number=number, result=result))


# The mistakes

MISTAKES = [
    Mistake(
        "mirrored-die",
        "roll",
        {"Die(), 0": "Die(south=7 - Die.south), 0"},
        Text("North and south faces swapped", "주사위의 남쪽 면과 북쪽 면이 뒤바뀜"),
        Text(
            "5 starts facing south in Baekjoon's puzzle, and 2 in Codetree's. The program's die is the mirror image, "
            "or rolls north for south.",
            "처음 남쪽 면은 백준 문제에서는 5, 코드트리 문제에서는 2입니다. 이 프로그램은 두 면을 반대로 놓았거나, "
            "남북으로 굴리는 처리가 서로 바뀌어 있습니다.",
        ),
    ),
    Mistake(
        "bounce-is-forgotten",
        "roll",
        {
            "die.heading = reverse_direction(die.heading)": "pass",
            "roll_die(die, die.heading)": "roll_die(die, "
            "reverse_direction(die.heading) if has_bounced else die.heading)",
        },
        Text("The reversed heading is not kept", "반대로 바꾼 방향을 저장하지 않음"),
        Text(
            "At an edge the heading itself reverses. The program rolls back, but steers from the old heading.",
            "지도 끝에서는 이동 방향 자체가 반대로 바뀝니다. 이 프로그램은 반대로 굴리기만 하고, 다음 방향은 예전 "
            "방향을 기준으로 정합니다.",
        ),
    ),
    Mistake(
        "own-cell-miscounted",
        "roll",
        {"number * len(area)": "number * len(area) * (len(area) > 1)"},
        Text("The die's own cell is miscounted", "도착한 칸을 잘못 셈"),
        Text(
            "The die's cell counts exactly once. The program's search doesn't mark it first, so it counts 0 when "
            "alone, or twice with neighbours.",
            "도착한 칸은 정확히 한 번 셉니다. 이 프로그램은 시작 칸에 방문 표시를 하지 않아서, 혼자일 때 0칸으로 "
            "세거나 이웃이 있을 때 두 번 셉니다.",
        ),
        variants=[{"number * len(area)": "number * (len(area) + (len(area) > 1))"}],
    ),
    Mistake(
        "turns-swapped",
        "steer",
        {"1 if bottom > number else -1": "-1 if bottom > number else 1"},
        Text("Clockwise and anticlockwise swapped", "시계와 반시계 방향이 뒤바뀜"),
        Text(
            "A greater bottom face turns the heading clockwise, as from right to down. The program turns it the other "
            "way.",
            "아랫면이 더 크면 시계 방향(오른쪽 → 아래쪽)으로 돕니다. 이 프로그램은 반대로 돕니다.",
        ),
    ),
]


# The shapes

SHAPES = [
    Shape("areas", Text("large areas of one number", "같은 수가 넓게 이어짐"), {CELL: (3, 3, 3, 4, 4)}),
    Shape("wandering", Text("the die turns both ways", "주사위가 양쪽으로 고루 돎"), {CELL: range(1, 7)}),
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=lambda case: len(case.board) * 5 + case.rolls * (20 + len(case.board) // 4),
)
