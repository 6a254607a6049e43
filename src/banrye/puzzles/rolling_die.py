"""Rolling a Die: name the faces by their direction, so that a roll cycles four of them."""

from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, phase, start
from banrye.kit.grid import DOWN, LEFT, RIGHT, UP, Board, Cell, Direction, shift_cell
from banrye.kit.limits import Baekjoon, Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="rolling-die",
    title=Text("Rolling a Die", "주사위 굴리기"),
    aliases=("14499", "cube-rounding", "정육면체 굴리기"),
    exam="2016 H2",
    kind="game",
    judges=[Baekjoon(2, 512), Codetree()],
    rules=(
        Text(
            "A die with 0 on every face stands on row x, column y of a map, both counted from 0. That cell holds 0. "
            "Each command rolls it one cell: 1 east, 2 west, 3 north (up), 4 south. A command that would leave the "
            "map is ignored, and prints nothing.",
            "모든 면이 0인 주사위가 지도의 x행 y열(0부터 셈)에 있고, 그 칸의 수는 0입니다. 명령마다 한 칸 굴립니다(1 "
            "동, 2 서, 3 북, 4 남, 위쪽이 북쪽). 지도 밖으로 나가는 명령은 무시하고 출력도 하지 않습니다.",
        ),
        Text(
            "If the new cell holds 0, the die's bottom is copied to it. Otherwise the cell's number is copied to the "
            "bottom, and the cell becomes 0. After each roll, print the top face.",
            "도착한 칸이 0이면 주사위 바닥면의 수를 칸에 복사합니다. 0이 아니면 칸의 수를 바닥면에 복사하고 칸은 0이 "
            "됩니다. 굴릴 때마다 윗면의 수를 출력합니다.",
        ),
    ),
)


# The input

HEIGHT = Field(Text("N (the number of rows)", "N(세로 크기)"), 1, 20, small=4, hard_max=100)
WIDTH = Field(Text("M (the number of columns)", "M(가로 크기)"), 1, 20, small=4, hard_max=100)
COMMANDS = Field(Text("K (the number of commands)", "K(명령의 개수)"), 1, 1000, small=14, hard_max=10_000)
CELL = Field(Text("the cell at row {row}, column {column}", "{row}행 {column}열의 칸"), 0, 9, hard_max=10**9)
FIRST_CELL = Field(Text("the cell under the die", "주사위를 놓은 칸"), 0, 0, hard_max=10**9)
COMMAND = Field(Text("command {index}", "{index}번째 명령"), 1, 4)


class Case(NamedTuple):
    board: Board
    start: Cell
    commands: list[int]


def read_input(schema: InputSchema) -> Case:
    height, width = schema.read_size(HEIGHT), schema.read_size(WIDTH)
    first = schema.read_cell(Text("the die", "주사위"), height, width, first=0)
    commands = schema.read_turn_count(COMMANDS)
    return Case(
        schema.read_board(CELL, height, width, fixed={first: FIRST_CELL}), first, schema.read_numbers(COMMAND, commands)
    )


# The rules

DIRECTIONS = {1: RIGHT, 2: LEFT, 3: UP, 4: DOWN}


class Die(NamedTuple):
    top: int = 0
    bottom: int = 0
    east: int = 0
    west: int = 0
    north: int = 0
    south: int = 0


def simulate_case(case: Case) -> EventStream:
    board, cell, die = case.board, case.start, Die()
    tops = []
    yield render_start(0, board, cell, die)
    for turn, command in enumerate(case.commands, 1):
        ahead = shift_cell(cell, DIRECTIONS[command])
        if ahead not in board:
            yield render_ignore(turn, board, cell, die, command)
            continue
        cell, die = ahead, roll_die(die, DIRECTIONS[command])
        yield render_roll(turn, board, cell, die, command)
        if is_blank := board[cell] == 0:
            board[cell] = die.bottom
        else:
            die = die._replace(bottom=board[cell])
            board[cell] = 0
        tops.append(die.top)
        yield render_copy(turn, board, cell, die, is_blank)
    return tops


def roll_die(die: Die, direction: Direction) -> Die:
    """The face that points in `direction` becomes the bottom, and the top face replaces it."""
    top, bottom, east, west, north, south = die
    if direction == RIGHT:
        return Die(top=west, east=top, bottom=east, west=bottom, north=north, south=south)
    if direction == LEFT:
        return Die(top=east, west=top, bottom=west, east=bottom, north=north, south=south)
    if direction == UP:
        return Die(top=south, north=top, bottom=north, south=bottom, east=east, west=west)
    return Die(top=north, south=top, bottom=south, north=bottom, east=east, west=west)


# The replay

DIE = "die"
EAST, WEST, NORTH, SOUTH = Text("east", "동쪽"), Text("west", "서쪽"), Text("north", "북쪽"), Text("south", "남쪽")
COMMAND_NAMES = {1: EAST, 2: WEST, 3: NORTH, 4: SOUTH}
OPPOSITE_NAMES = {1: WEST, 2: EAST, 3: SOUTH, 4: NORTH}


def build_scene(case: Case) -> Scene:
    faces = Text("top", "윗면"), Text("bottom", "바닥면"), EAST, WEST, NORTH, SOUTH
    return Scene(
        panels={
            BOARD: Panel(Text("Map", "지도")),
            DIE: Panel(Text("The die's faces", "주사위의 각 면"), "table", column_labels=faces),
        },
        value_labels={"score": Text("Top face", "윗면"), "row": Text("Row", "행"), "column": Text("Column", "열")},
        legend={"focus": Text("the die is here", "주사위가 있는 칸")},
    )


def build_frame(board: Board, cell: Cell, die: Die, caption: Text) -> Frame:
    frame = Frame(caption, board, score=die.top, row=cell[0] + 1, column=cell[1] + 1)
    return frame.add_grid(DIE, [list(die)]).mark_cells("focus", [cell])


@start
def render_start(board: Board, cell: Cell, die: Die) -> Frame:
    caption = Text(
        f"The die starts on {format_cell(cell)}. This picture counts from 1, and the input from 0.",
        f"주사위는 {format_cell(cell)} 칸에서 시작합니다. 입력은 0부터, 이 그림은 1부터 셉니다.",
    )
    return build_frame(board, cell, die, caption)


@phase("ignore", "명령 무시")
def render_ignore(board: Board, cell: Cell, die: Die, command: int) -> Frame:
    caption = Text(
        "Rolling {way} ({command}) would leave the map. Nothing moves, and nothing is printed.",
        "{way}({command})으로 굴리면 지도 밖입니다. 움직이지 않고 출력도 하지 않습니다.",
    )
    return build_frame(board, cell, die, caption.format(way=COMMAND_NAMES[command], command=command))


@phase("roll", "굴리기")
def render_roll(board: Board, cell: Cell, die: Die, command: int) -> Frame:
    caption = Text(
        "The die rolls {way} ({command}) to {cell}. Its {way} face goes to the bottom, and its {behind} face to the "
        "top.",
        "{way}({command})으로 굴려 {cell} 칸으로 갑니다. {way} 면이 바닥면, {behind} 면이 윗면이 됩니다.",
    ).format(way=COMMAND_NAMES[command], command=command, cell=format_cell(cell), behind=OPPOSITE_NAMES[command])
    return build_frame(board, cell, die, caption)


@phase("copy", "복사")
def render_copy(board: Board, cell: Cell, die: Die, is_blank: bool) -> Frame:
    caption = Text(
        f"The cell's number ({die.bottom}) is copied to the bottom, and the cell becomes 0.",
        f"칸의 수({die.bottom})를 바닥면에 복사하고 칸은 0이 됩니다.",
    )
    if is_blank:
        caption = Text(
            f"The cell holds 0, so the bottom ({die.bottom}) is copied to it.",
            f"칸이 0이라 바닥면의 수({die.bottom})를 칸에 복사합니다.",
        )
    return build_frame(board, cell, die, caption + Text(f"Print the top: {die.top}.", f"윗면 출력: {die.top}."))


# The mistakes

MISTAKES = [
    Mistake(
        "x-is-the-column",
        "roll",
        {"case.start,": "case.start[::-1],"},
        Text("x and y swapped", "x와 y가 뒤바뀜"),
        Text(
            "x is the row and y the column. The program starts on row y, column x.",
            "x가 행, y가 열입니다. 이 프로그램은 y행 x열에서 시작합니다.",
        ),
    ),
    Mistake(
        "columns-checked-against-n",
        "roll",
        {
            "ahead not in board": "not 0 <= min(ahead) <= max(ahead) <= max(case.board)[0]",
            "tops = []": "tops, board = [], dict.fromkeys(list_cells(max(board)[0] + 1, max(board)[0] + 1), 0) | board",
        },
        Text("The column is checked against N", "열 범위를 N으로 검사"),
        Text(
            "The map has M columns. The program uses N for both bounds, which works only on a square map.",
            "열은 M개입니다. 이 프로그램은 행과 열을 모두 N으로 검사해서 정사각형 지도에서만 맞습니다.",
        ),
    ),
    Mistake(
        "ignored-command-prints",
        None,
        {"yield render_ignore": "tops.append(die.top)\nyield render_ignore"},
        Text("An ignored command prints", "무시한 명령에서도 출력"),
        Text(
            "A command that would leave the map prints nothing. The program prints the top again.",
            "지도 밖으로 나가는 명령은 출력도 하지 않습니다. 이 프로그램은 윗면을 한 번 더 출력합니다.",
        ),
    ),
    Mistake(
        "position-leaves-the-map",
        "ignore",
        {"yield render_ignore(": "cell = ahead\nyield render_ignore("},
        Text("An ignored command still moves the die", "무시한 명령에서도 좌표가 바뀜"),
        Text(
            "After an ignored command the die is where it was. The program keeps the position outside the map.",
            "명령을 무시하면 주사위는 제자리입니다. 이 프로그램은 지도 밖으로 나간 좌표를 되돌리지 않습니다.",
        ),
    ),
    Mistake(
        "cell-not-cleared",
        "copy",
        {"board[cell] = 0": "pass"},
        Text("The cell keeps its number", "칸을 0으로 바꾸지 않음"),
        Text(
            "A cell becomes 0 once its number is copied to the die. The program leaves the number there.",
            "칸의 수를 바닥면에 복사하면 그 칸은 0이 됩니다. 이 프로그램은 그대로 둡니다.",
        ),
    ),
    Mistake(
        "bottom-cleared",
        "copy",
        {"board[cell] = die.bottom": "board[cell], die = die.bottom, die._replace(bottom=0)"},
        Text("The bottom is wiped after copying", "복사한 뒤 바닥면을 0으로 바꿈"),
        Text(
            "The die keeps its bottom when that is copied to a cell. The program sets it to 0.",
            "바닥면의 수를 칸에 복사해도 바닥면은 그대로입니다. 이 프로그램은 0으로 바꿉니다.",
        ),
    ),
]


# The shapes


def generate_tour(context: GeneratorContext) -> Rows:
    """Prefer commands that stay on the map, so every face reaches the top. Uniform commands mostly hit an edge."""
    height, width = context.pick_size(HEIGHT), context.pick_size(WIDTH)
    grid = [[context.randint(0, 9) for _ in range(width)] for _ in range(height)]
    cell = row, column = context.randrange(height), context.randrange(width)
    grid[row][column] = 0
    commands = []
    for _ in range(context.pick_size(COMMANDS, small=25)):
        ahead = {command: shift_cell(cell, direction) for command, direction in DIRECTIONS.items()}
        inside = [command for command, (down, right) in ahead.items() if 0 <= down < height and 0 <= right < width]
        commands.append(command := context.choice([*inside * 4, context.randint(1, 4)]))
        cell = ahead[command] if command in inside else cell
    return [[height, width, row, column, len(commands)], *grid, commands]


SHAPES = [
    Shape("tour", Text("the die keeps rolling", "주사위가 계속 굴러다님"), generate_tour),
    Shape("straight", Text("from edge to edge", "끝에서 끝까지 굴러감"), {COMMAND: (1, 1, 1, 4, 4, 4, 2, 3)}),
]

PUZZLE = Puzzle(METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES)
