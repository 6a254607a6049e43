"""Robot Vacuum: turn left before each check, and reverse without turning when no adjacent cell is dirty."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import DIRECTION_NAMES, EventStream, Frame, phase, start
from banrye.kit.grid import FOUR_DIRECTIONS, Board, Cell, Direction, list_cells, rotate_direction, shift_cell
from banrye.kit.limits import Baekjoon, Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import Shape
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text, format_count

METADATA = PuzzleMetadata(
    id="robot-vacuum",
    title=Text("Robot Vacuum", "로봇 청소기"),
    aliases=("14503", "autonomous-driving", "자율주행 자동차"),
    exam="2017 H1",
    kind="game",
    judges=[Baekjoon(2, 512), Codetree(1, 80)],
    rules=(
        Text(
            "A cell is dirty (0) or a wall (1), and the outermost cells are all walls. The robot's row and column "
            "count from 0, and d is 0 up, 1 right, 2 down or 3 left. It cleans each dirty cell that it stands on.",
            "칸은 청소 안 된 빈칸(0)이거나 벽(1)이고, 가장자리는 모두 벽입니다. 로봇의 행과 열은 0부터 세고, d는 0 "
            "위, 1 오른쪽, 2 아래, 3 왼쪽입니다. 로봇은 서 있는 칸이 청소 안 된 칸이면 청소합니다.",
        ),
        Text(
            "If any of its four neighbours is dirty, it turns 90° left, at least once, until it faces one, and goes "
            "there. Otherwise it reverses one cell, still facing the same way; with a wall behind it, it stops. Print "
            "how many cells it cleans.",
            "상하좌우에 청소 안 된 칸이 있으면, 일단 왼쪽으로 90° 돌고 그런 칸이 앞에 올 때까지 계속 돈 뒤 한 칸 "
            "전진합니다. 없으면 방향을 유지한 채 한 칸 후진하고, 뒤가 벽이면 멈춥니다. 청소한 칸의 수를 출력합니다.",
        ),
    ),
)


# The input

DIRTY, WALL, CLEAN = 0, 1, 2

HEIGHT = Field(Text("N (the number of rows)", "N(행의 수)"), 3, 50, small=7, hard_max=100)
WIDTH = Field(Text("M (the number of columns)", "M(열의 수)"), 3, 50, small=7, hard_max=100)
DIRECTION = Field(Text("d (the robot's direction)", "d(로봇의 방향)"), 0, 3)
CELL = Field(Text("the cell at row {row}, column {column}", "{row}행 {column}열의 칸"), DIRTY, WALL)
EDGE = Field(Text("the outermost cell at row {row}, column {column}", "가장자리인 {row}행 {column}열의 칸"), WALL, WALL)
START_CELL = Field(Text("the cell under the robot", "로봇이 있는 칸"), DIRTY, DIRTY)

_ROBOT_ON_EDGE = Text(
    "the robot is on the outer wall. Its row and column count from 0.",
    "로봇이 가장자리 벽 위에 있습니다. 로봇의 행과 열은 0부터 셉니다.",
)


class Case(NamedTuple):
    room: Board
    cell: Cell
    code: int


def read_input(schema: InputSchema) -> Case:
    height, width = schema.read_size(HEIGHT), schema.read_size(WIDTH)
    schema.end_line()
    inside = list_cells(height - 2, width - 2, (1, 1))
    cell, code = (
        schema.read_cell(Text("the robot", "로봇"), height, width, first=0, likely=inside),
        schema.read_number(DIRECTION),
    )
    if cell not in inside:
        schema.reject_input("robot_on_the_edge", _ROBOT_ON_EDGE)
    edges = dict.fromkeys(sorted(set(list_cells(height, width)).difference(inside)), EDGE)
    return Case(schema.read_board(CELL, height, width, fixed=edges | {cell: START_CELL}), cell, code)


# The rules


@dataclass
class Robot:
    cell: Cell
    direction: Direction
    cleaned: int = 0


def simulate_case(case: Case) -> EventStream:
    room, robot = case.room, Robot(case.cell, FOUR_DIRECTIONS[case.code])
    clean_cell(room, robot)
    yield render_start(0, room, robot)
    for turn in count(1):
        # straight ahead is last
        directions = [rotate_direction(robot.direction, -left_turns) for left_turns in (1, 2, 3, 4)]
        dirty_directions = [direction for direction in directions if room[shift_cell(robot.cell, direction)] == DIRTY]
        behind = shift_cell(robot.cell, robot.direction, -1)
        if dirty_directions:
            robot.direction = dirty_directions[0]
            robot.cell = shift_cell(robot.cell, robot.direction)
            clean_cell(room, robot)
            yield render_advance(turn, room, robot, directions)
        elif room[behind] != WALL:
            robot.cell = behind
            yield render_reverse(turn, room, robot)
        else:
            yield render_stop(turn, room, robot, behind)
            break
    return robot.cleaned


def clean_cell(room: Board, robot: Robot) -> None:
    room[robot.cell] = CLEAN
    robot.cleaned += 1


# The replay

ROBOT = 3


def build_scene(case: Case) -> Scene:
    return Scene(
        panels={BOARD: Panel(Text("Room", "방"), symbols={WALL: "#", CLEAN: "o", ROBOT: "@"}, solid=[WALL])},
        value_labels={"score": Text("Cells cleaned", "청소한 칸 수")},
        legend={"focus": Text("in the way", "막힌 곳")},
    )


def build_frame(room: Board, robot: Robot, caption: Text) -> Frame:
    return Frame(caption, room | {robot.cell: ROBOT}, score=robot.cleaned).add_arrows({robot.cell: robot.direction})


@start
def render_start(room: Board, robot: Robot) -> Frame:
    caption = Text(
        "The robot, @, cleans its first cell. # is a wall, and o a cleaned cell. The input counts rows and columns "
        "from 0, but this picture from 1.",
        "로봇(@)이 시작 칸을 청소합니다. #은 벽, o는 청소한 칸입니다. 행과 열을 입력은 0부터, 이 그림은 1부터 셉니다.",
    )
    return build_frame(room, robot, caption)


@phase("advance", "전진")
def render_advance(room: Board, robot: Robot, directions: Sequence[Direction]) -> Frame:
    left_turns, heading = directions.index(robot.direction) + 1, DIRECTION_NAMES[robot.direction]
    caption = Text(
        f"After {format_count(left_turns, 'left turn')} the robot faces a dirty cell. "
        f"It moves {heading.en} and cleans it.",
        f"왼쪽으로 {left_turns}번 돌면 청소 안 된 칸이 앞에 옵니다. {heading.ko}으로 한 칸 가서 청소합니다.",
    )
    return build_frame(room, robot, caption).add_move(ROBOT, [shift_cell(robot.cell, robot.direction, -1), robot.cell])


@phase("reverse", "후진")
def render_reverse(room: Board, robot: Robot) -> Frame:
    heading = DIRECTION_NAMES[robot.direction]
    caption = Text(
        f"No neighbour is dirty, so the robot reverses one cell. It still faces {heading.en}.",
        f"주변에 청소할 칸이 없어 {heading.ko}을 본 채로 한 칸 후진합니다.",
    )
    return build_frame(room, robot, caption).add_move(ROBOT, [shift_cell(robot.cell, robot.direction), robot.cell])


@phase("stop", "종료")
def render_stop(room: Board, robot: Robot, behind: Cell) -> Frame:
    caption = Text(
        "No neighbour is dirty, and a wall is behind the robot, so it stops.",
        "주변에 청소할 칸이 없고 뒤가 벽이라 멈춥니다.",
    )
    return build_frame(room, robot, caption).mark_cells("focus", [behind])


# The mistakes

MISTAKES = [
    Mistake(
        "looks-before-turning",
        "advance",
        {"(1, 2, 3, 4)": "(0, 1, 2, 3)"},
        Text("It looks ahead before it turns", "돌기 전에 앞부터 봄"),
        Text(
            "The robot turns left first, even if the cell ahead is dirty. The program goes straight on when it can.",
            "앞 칸이 청소 안 된 칸이어도 먼저 왼쪽으로 돕니다. 이 프로그램은 앞으로 갈 수 있으면 그냥 직진합니다.",
        ),
    ),
    Mistake(
        "turns-right",
        "advance",
        {"-left_turns": "left_turns"},
        Text("It turns right", "오른쪽으로 돎"),
        Text(
            "The robot turns left, so d goes 0, 3, 2, 1. The program turns it clockwise.",
            "로봇은 왼쪽으로 돌기 때문에 d가 0, 3, 2, 1 순서로 바뀝니다. 이 프로그램은 시계 방향으로 돕니다.",
        ),
    ),
    Mistake(
        "left-and-right-codes-swapped",
        "advance",
        {"FOUR_DIRECTIONS[case.code]": "FOUR_DIRECTIONS[-case.code]"},
        Text("d = 1 and d = 3 swapped", "d의 1과 3이 뒤바뀜"),
        Text(
            "In the input, d = 1 is right (east) and d = 3 is left (west). The program reads them the other way round.",
            "입력의 d는 1이 오른쪽(동), 3이 왼쪽(서)입니다. 이 프로그램은 둘을 반대로 읽습니다.",
        ),
    ),
    Mistake(
        "n-for-m",
        "advance",
        {"== DIRTY]": "== DIRTY and shift_cell(robot.cell, direction)[1] <= max(room)[0]]"},
        Text("N in place of M", "M 자리에 N을 씀"),
        Text(
            "The room has M columns. The program checks columns against N, so it misses the right of a wide room.",
            "열은 M개입니다. 이 프로그램은 열 범위를 N으로 검사해서, 가로로 긴 방의 오른쪽에 가지 못합니다.",
        ),
    ),
    Mistake(
        "cleaned-cell-blocks",
        "reverse",
        {"room[behind] != WALL": "room[behind] == DIRTY"},
        Text("A cleaned cell stops it from reversing", "청소한 칸으로 후진하지 못함"),
        Text(
            "Only a wall stops the robot from reversing. The program treats a cleaned cell as a wall too.",
            "후진을 막는 것은 벽뿐입니다. 이 프로그램은 청소한 칸도 벽으로 취급합니다.",
        ),
    ),
    Mistake(
        "reversing-counts",
        "reverse",
        {"robot.cell = behind": "robot.cell = behind\nclean_cell(room, robot)"},
        Text("A cell is counted again", "후진한 칸을 또 셈"),
        Text(
            "Each cell is cleaned once. The program counts it again when the robot reverses onto it.",
            "한 칸은 한 번만 청소합니다. 이 프로그램은 후진해서 들어간 칸을 또 셉니다.",
        ),
    ),
]


# The shapes

SHAPES = [
    Shape("bare", Text("no walls inside", "안쪽에 벽이 없음"), {CELL: [DIRTY]}),
    Shape("pillars", Text("a few walls inside", "안쪽에 벽이 드문드문 있음"), {CELL: [DIRTY] * 9 + [WALL]}),
    Shape("dead-ends", Text("many dead ends", "막다른 곳이 많음"), {CELL: [DIRTY] * 3 + [WALL]}),
]

PUZZLE = Puzzle(
    METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES, cost_model=lambda case: 4 * len(case.room)
)
