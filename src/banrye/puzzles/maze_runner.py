"""Maze Runner: one mapping from old cells to new cells rotates the walls, the runners and the exit."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import Event, EventStream, Frame, format_list, phase, start
from banrye.kit.grid import (
    DOWN,
    EMPTY,
    LEFT,
    RIGHT,
    UP,
    Board,
    Cell,
    build_grid,
    find_cells,
    get_manhattan_distance,
    get_rotation_map,
    list_cells,
    shift_cell,
)
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text, format_count

METADATA = PuzzleMetadata(
    id="maze-runner",
    title=Text("Maze Runner", "메이즈 러너"),
    aliases=("메이즈",),
    exam="2023 H1",
    kind="game",
    judges=[Codetree(1)],
    rules=(
        Text(
            "A cell is empty (0) or a wall of strength 1 to 9. Each second, every runner steps to a neighbour that is "
            "no wall and is nearer to the exit by Manhattan distance: up or down if he can, else left or right, else "
            "not at all. Runners may share a cell. One who reaches the exit is gone.",
            "칸은 빈칸(0)이거나 내구도 1~9의 벽입니다. 1초마다 모든 참가자가 벽이 아니면서 출구까지의 맨해튼 거리가 "
            "줄어드는 옆 칸으로 갑니다. 상하가 좌우보다 먼저이고, 갈 곳이 없으면 가만히 있습니다. 한 칸에 여러 명이 "
            "있어도 되고, 출구에 도착하면 바로 탈출합니다.",
        ),
        Text(
            "Then the smallest square in the maze that holds the exit and a runner turns 90° clockwise, with all that "
            "is in it. Ties go to the highest, then the leftmost. Each wall in it loses 1 strength, and is gone at 0.",
            "그다음 출구와 참가자 한 명 이상을 포함하는 가장 작은 정사각형이 시계 방향으로 90° 회전합니다. 크기가 "
            "같으면 가장 위, 그다음 가장 왼쪽입니다. 그 안의 참가자와 출구도 같이 돌고, 벽은 내구도가 1 깎여 0이 되면 "
            "빈칸이 됩니다.",
        ),
        Text(
            "The game ends after K seconds, or at once when the last runner is gone. Print the steps that all runners "
            "took, and on the next line the exit's row and column.",
            "K초가 지나거나 모두 탈출하면 바로 끝납니다. 모든 참가자의 이동 거리 합을 출력하고, 다음 줄에 출구의 행과 "
            "열을 출력합니다.",
        ),
    ),
    source="reconstructed",
    assumed=Text(
        "Several runners may start on one cell, and none starts on the exit.",
        "처음부터 한 칸에 참가자가 여러 명 있을 수 있고, 출구에서 시작하는 참가자는 없다고 봅니다.",
    ),
)


# The input

SIDE = Field(Text("N (the side of the maze)", "N(미로 한 변의 길이)"), 4, 10, small=5, hard_min=2, hard_max=30)
RUNNERS = Field(Text("M (the number of runners)", "M(참가자 수)"), 1, 10, small=4, hard_max=100)
SECONDS = Field(Text("K (the number of seconds)", "K(게임 시간)"), 1, 100, small=8, hard_min=0, hard_max=1000)
WALL = Field(
    Text("the wall at row {row}, column {column} (0 for none)", "{row}행 {column}열 벽의 내구도(빈칸이면 0)"), 0, 9
)

_IN_A_WALL = Text("the runners and the exit must start on empty cells.", "참가자와 출구는 빈칸에 있어야 합니다.")
_ON_THE_EXIT = Text("no runner may start on the exit.", "출구에서 시작하는 참가자는 없어야 합니다.")


@dataclass
class Maze:
    side: int
    seconds: int
    walls: Board
    runners: list[Cell]  # a runner is removed on reaching the exit
    exit: Cell
    steps: int = 0


def read_input(schema: InputSchema) -> Maze:
    side, count, seconds = schema.read_size(SIDE), schema.read_size(RUNNERS), schema.read_turn_count(SECONDS)
    walls, runners = schema.read_board(WALL, side, side), list[Cell]()
    empty = find_cells(walls, EMPTY)
    for _ in schema.iterate_records(count):
        runner = schema.read_cell(Text("runner {index}", "{index}번 참가자"), side, side, likely=empty)
        if walls[runner] == EMPTY:
            runners.append(runner)
        else:
            schema.reject_input("in_a_wall", _IN_A_WALL)
    exit = schema.read_cell(
        Text("the exit", "출구"), side, side, likely=[cell for cell in empty if cell not in runners]
    )
    if walls[exit] != EMPTY:
        schema.reject_input("in_a_wall", _IN_A_WALL)
    if exit in runners:
        schema.reject_input("runner_on_the_exit", _ON_THE_EXIT)
    return Maze(side, seconds, walls, runners, exit)


# The rules

DIRECTIONS = (UP, DOWN, LEFT, RIGHT)


class Square(NamedTuple):
    """Tuple order is the rules' priority: side, then top row, then left column."""

    side: int
    corner: Cell


def simulate_case(maze: Maze) -> EventStream:
    yield render_start(0, maze)
    for turn in range(1, maze.seconds + 1):
        moves = [(runner, find_next_cell(maze, runner)) for runner in maze.runners]
        maze.steps += sum(old != new for old, new in moves)
        maze.runners = [new for _, new in moves if new != maze.exit]
        yield render_move(turn, maze, moves)
        if not maze.runners:
            break
        squares = [find_best_square(runner, maze.exit) for runner in maze.runners]
        square = min(squares)
        yield render_choose(turn, maze, square)
        rotate_square(maze, square)
        yield render_rotate(turn, maze, square)
    return [str(maze.steps), f"{maze.exit[0] + 1} {maze.exit[1] + 1}"]


def find_next_cell(maze: Maze, runner: Cell) -> Cell:
    for direction in DIRECTIONS:
        neighbour = shift_cell(runner, direction)
        if (
            get_manhattan_distance(neighbour, maze.exit) < get_manhattan_distance(runner, maze.exit)
            and maze.walls[neighbour] == EMPTY
        ):
            return neighbour
    return runner


def find_best_square(runner: Cell, exit: Cell) -> Square:
    """Return the smallest square in the maze that contains both cells, as far up and left as possible."""
    side = max(abs(runner[0] - exit[0]), abs(runner[1] - exit[1])) + 1
    bottom, right = max(runner[0], exit[0]), max(runner[1], exit[1])
    return Square(side, (max(bottom - side + 1, 0), max(right - side + 1, 0)))


def rotate_square(maze: Maze, square: Square) -> None:
    new_cells = get_rotation_map(square.corner, square.side)
    maze.walls |= {new: max(maze.walls[old] - 1, EMPTY) for old, new in new_cells.items()}
    maze.runners = [new_cells.get(runner, runner) for runner in maze.runners]
    maze.exit = new_cells[maze.exit]


# The replay

RUNNER, EXIT = 10, -1


def build_scene(maze: Maze) -> Scene:
    title = Text("Walls, runners (@) and the exit (E)", "벽, 참가자(@), 출구(E)")
    return Scene(
        panels={BOARD: Panel(title, "actors", symbols={RUNNER: "@", EXIT: "E"}, solid=WALL.options[1:])},
        value_labels={"score": Text("Steps taken", "이동 거리 합"), "runners": Text("Runners left", "남은 참가자")},
        legend={
            "resting": Text("blocked", "벽에 막힘"),
            "focus": Text("the square that turns", "회전하는 정사각형"),
            "tied": Text("corner of a square as small", "크기가 같은 정사각형의 왼쪽 위 칸"),
        },
    )


def build_frame(maze: Maze, caption: Text) -> Frame:
    board = maze.walls | dict.fromkeys(maze.runners, RUNNER) | {maze.exit: EXIT}
    labels = {cell: f"@×{count}" for cell, count in Counter(maze.runners).items() if count > 1}
    return Frame(caption, board, score=maze.steps, runners=len(maze.runners)).label_cells(labels)


@start
def render_start(maze: Maze) -> Frame:
    return build_frame(
        maze,
        Text(
            "The maze as given. A number is a wall's strength.", "입력으로 주어진 미로입니다. 숫자는 벽의 내구도입니다."
        ),
    )


@phase("move", "이동")
def render_move(maze: Maze, moves: list[tuple[Cell, Cell]]) -> Frame:
    steps, stuck = [move for move in moves if move[0] != move[1]], [old for old, new in moves if old == new]
    caption = Text(
        f"{format_count(len(steps), 'runner')} can step nearer to the exit, up or down before left or right.",
        f"{len(steps)}명이 출구 쪽으로 한 칸 갑니다. 상하가 좌우보다 먼저입니다.",
    )
    if not steps:
        caption = Text("Nobody moves.", "아무도 움직이지 못합니다.")
    if cells := format_list(map(format_cell, dict.fromkeys(stuck)), 3):
        caption += Text(
            f"Walls bar every step towards the exit from {cells}.", f"{cells}에서는 출구 쪽이 벽에 막혀 있습니다."
        )
    if not maze.runners:
        caption += Text("All have escaped, so the game ends with no rotation.", "모두 탈출해서 회전 없이 끝납니다.")
    elif escaped := len(moves) - len(maze.runners):
        caption += Text(f"{format_count(escaped, 'runner')} escaped.", f"{escaped}명이 탈출했습니다.")
    frame = build_frame(maze, caption).mark_cells("resting", dict.fromkeys(stuck))
    for move in dict.fromkeys(steps):
        frame.add_move(RUNNER, move)
    return frame


@phase("choose", "정사각형 선택")
def render_choose(maze: Maze, square: Square) -> Frame:
    side, corner = square
    caption = Text(
        f"The smallest square with the exit and a runner is {side}×{side}, with its top left at {format_cell(corner)}.",
        f"출구와 참가자를 포함하는 가장 작은 정사각형은 {side}×{side}이고, 왼쪽 위가 {format_cell(corner)} 칸입니다.",
    )
    corners = list_cells(maze.side - side + 1, maze.side - side + 1)
    ties = [other for other in corners if other != corner and has_exit_and_runner(maze, Square(side, other))]
    if ties:
        caption += Text(
            f"The one at {format_cell(ties[0])} is as small, but the highest wins, then the leftmost.",
            f"{format_cell(ties[0])}에서 시작해도 크기가 같지만 가장 위, 그다음 가장 왼쪽을 고릅니다.",
        )
    return build_frame(maze, caption).mark_cells("focus", list_cells(side, side, corner)).mark_cells("tied", ties)


def has_exit_and_runner(maze: Maze, square: Square) -> bool:
    cells = set(list_cells(square.side, square.side, square.corner))
    return maze.exit in cells and not cells.isdisjoint(maze.runners)


@phase("rotate", "회전")
def render_rotate(maze: Maze, square: Square) -> Frame:
    side, corner = square
    caption = Text(
        f"The square turns clockwise, and each wall in it loses 1. The exit is now at {format_cell(maze.exit)}.",
        "정사각형이 시계 방향으로 돌고, 그 안의 벽은 내구도가 1씩 깎입니다. "
        f"출구는 {format_cell(maze.exit)} 칸으로 갑니다.",
    )
    return build_frame(maze, caption).mark_cells("focus", list_cells(side, side, corner)).add_rotation(corner, side)


# The mistakes

_SQUARE_RULE = Text(
    "Of equally small squares, the one with the highest top row turns, then the leftmost.",
    "크기가 같은 정사각형이 여럿이면 왼쪽 위 칸의 행이 가장 작은 것, 그다음 열이 가장 작은 것을 돌립니다.",
)

MISTAKES = [
    Mistake(
        "sideways-first",
        "move",
        {"(UP, DOWN, LEFT, RIGHT)": "(LEFT, RIGHT, UP, DOWN)"},
        Text("Left or right before up or down", "상하보다 좌우로 먼저 이동"),
        Text(
            "A runner who has two steps towards the exit goes up or down. The program can send him left or right.",
            "출구에 가까워지는 칸이 둘이면 상하로 움직입니다. 이 프로그램은 그럴 때 좌우로 가기도 합니다.",
        ),
        variants=[
            {"(UP, DOWN, LEFT, RIGHT)": "FOUR_DIRECTIONS"},
            {"(UP, DOWN, LEFT, RIGHT)": "(RIGHT, DOWN, LEFT, UP)"},
        ],
    ),
    Mistake(
        "runners-merge",
        None,
        {"yield render_start": "maze.runners = list(dict.fromkeys(maze.runners))\nyield render_start"},
        Text("Runners on one cell become one", "같은 칸의 참가자가 한 명이 됨"),
        Text(
            "Runners may share a cell, even at the start, and the steps of each count. The program writes one over "
            "another.",
            "처음부터든 도중에든 한 칸에 여러 명이 있을 수 있고, 이동 거리는 각자 셉니다. 이 프로그램은 덮어써서 한 "
            "명만 남깁니다.",
        ),
        variants=[
            {"moves = [": "maze.runners = list(dict.fromkeys(maze.runners))\nmoves = ["},
            {
                "new_cells.get(runner, runner) for runner in maze.runners]": "runner for runner in maze.runners if "
                "runner not in new_cells] + [new_cells[cell] for cell in new_cells if cell in maze.runners]"
            },
        ],
    ),
    Mistake(
        "plays-on-with-nobody",
        "choose",
        {"if not maze.runners:": "if False:"},
        Text("The game goes on after the last escape", "모두 탈출한 뒤에도 계속함"),
        Text(
            "The game ends as soon as the last runner escapes. The program goes on to look for a square, though there "
            "is none.",
            "마지막 참가자가 탈출하면 회전 없이 바로 끝납니다. 이 프로그램은 참가자가 없는데도 정사각형을 찾아 돌리려 "
            "합니다.",
        ),
        variants=[
            {
                "if not maze.runners:": "if False:",
                "yield render_start": "square = Square(1, maze.exit)\nyield render_start",
                "maze.exit) for runner in maze.runners]": "maze.exit) for runner in maze.runners] or [square]",
            }
        ],
    ),
    Mistake(
        "column-before-row",
        "choose",
        {"min(squares)": "min(squares, key=lambda square: (square.side, square.corner[::-1]))"},
        Text("Column before row", "행보다 열을 먼저 비교"),
        _SQUARE_RULE + Text("The program takes the leftmost first.", "이 프로그램은 열을 먼저 따집니다."),
    ),
    Mistake(
        "runner-decides-the-square",
        "choose",
        {"min(squares)": "min(zip(squares, maze.runners), key=lambda pair: (pair[0].side, pair[1]))[0]"},
        Text("Runners are compared, not squares", "정사각형 대신 참가자끼리 비교"),
        _SQUARE_RULE
        + Text(
            "The program first picks a nearest runner, and takes his square, though another's may come before it.",
            "이 프로그램은 가까운 참가자 한 명을 먼저 고르고 정사각형을 만드는데, 다른 참가자의 정사각형이 더 앞설 수 "
            "있습니다.",
        ),
        variants=[
            {"min(squares)": "min(squares, key=lambda square: square.side)"},
            {
                "min(squares)": "find_best_square(min(maze.runners, key=lambda cell: (get_manhattan_distance(cell, "
                "maze.exit), "
                "cell)), maze.exit)"
            },
        ],
    ),
    Mistake(
        "turns-anticlockwise",
        "rotate",
        {"square.corner, square.side)": "square.corner, square.side, -1)"},
        Text("The square turns anticlockwise", "반시계 방향으로 회전"),
        Text(
            "The square turns clockwise, so its top row becomes its right column. The program turns it the other way.",
            "시계 방향으로 돌리면 맨 윗줄이 맨 오른쪽 열이 됩니다. 이 프로그램은 반대로 돌립니다.",
        ),
    ),
    Mistake(
        "walls-never-wear",
        "rotate",
        {"maze.walls[old] - 1": "maze.walls[old]"},
        Text("Walls keep their strength", "벽의 내구도가 안 깎임"),
        Text(
            "Each wall in the square loses 1 when it turns. The program only moves the walls.",
            "회전한 정사각형 안의 벽은 내구도가 1 깎입니다. 이 프로그램은 벽을 옮기기만 합니다.",
        ),
    ),
]


# The shapes


def serialize_input(maze: Maze) -> Rows:
    cells = [(row + 1, column + 1) for row, column in (*maze.runners, maze.exit)]
    return [(maze.side, len(maze.runners), maze.seconds), *build_grid(maze.walls, maze.side, maze.side), *cells]


def generate_maze(context: GeneratorContext, strengths: tuple[int, ...], start_count: int) -> Rows:
    """The runners start on at most `start_count` distinct cells, which get no wall."""
    side = context.pick_size(SIDE)
    exit, *starts = context.sample(list_cells(side, side), start_count + 1)
    runners = context.choices(starts, k=context.pick_size(RUNNERS))
    walls = {cell: context.choice(strengths) for cell in list_cells(side, side) if cell not in (exit, *runners)}
    return serialize_input(Maze(side, context.pick_size(SECONDS), walls, runners, exit))


def generate_restart_reductions(maze: Maze) -> Iterator[Rows]:
    """Inputs that restart the game from a later turn, the latest turn first."""
    starts = []
    for event in simulate_case(maze):
        if isinstance(event, Event) and event.phase == "rotate":
            starts.append(serialize_input(replace(maze, seconds=maze.seconds - event.turn)))
    return reversed(starts)


SHAPES = [
    Shape(
        "random",
        Text("walls and runners at random", "벽과 참가자를 무작위로"),
        lambda context: generate_maze(context, (0,) * 9 + tuple(WALL.options), 15),
    ),
    Shape(
        "open",
        Text("few walls, so everyone escapes", "벽이 적어 모두 탈출함"),
        lambda context: generate_maze(context, (0, 0, 0, 0, 0, 1), 15),
    ),
    Shape(
        "crumbling",
        Text("weak walls everywhere", "금방 무너지는 벽이 가득함"),
        lambda context: generate_maze(context, (1, 1, 2, 3), 15),
    ),
    Shape(
        "walled-in",
        Text("strong walls, so the game is long", "벽이 튼튼해서 게임이 오래감"),
        lambda context: generate_maze(context, (8, 9, 9), 15),
    ),
    Shape(
        "crowds",
        Text("runners share cells", "한 칸에 참가자가 여럿 있음"),
        lambda context: generate_maze(context, (0, 0, 0, 1, 2, 9), context.randint(1, 3)),
    ),
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=lambda maze: maze.side**2 * (maze.seconds + 5) + 5 * len(maze.runners),
    reduction_pass=generate_restart_reductions,
)
