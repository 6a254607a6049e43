"""Snake: keep the body in a deque, and move the head before the tail."""

from collections import deque
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from banrye.kit.fields import Choice, Field
from banrye.kit.frames import DIRECTION_NAMES, EventStream, Frame, phase, start
from banrye.kit.grid import RIGHT, Cell, Direction, build_grid, rotate_direction, shift_cell
from banrye.kit.limits import Baekjoon
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="snake",
    title=Text("Snake", "뱀"),
    aliases=("3190",),
    exam=None,
    kind="game",
    judges=[Baekjoon(1, 128)],
    rules=(
        Text(
            "A snake of length 1 starts at (1,1), facing right. Each second its head goes one cell on. If that is off "
            "the board or on its own body, the tail included, the game ends: print that second.",
            "길이 1인 뱀이 (1,1)에서 오른쪽을 보고 출발합니다. 매초 머리가 먼저 한 칸 나아가는데, 벽이나 자기 몸(꼬리 "
            "포함)에 부딪히면 끝이고 그때의 초를 출력합니다.",
        ),
        Text(
            "An apple there is eaten, and the tail stays. Otherwise the tail leaves its cell. A line `X C` turns the "
            "head 90° once second X is over: L to the left, D to the right.",
            "그 칸에 사과가 있으면 먹고 꼬리는 그대로, 없으면 꼬리가 한 칸 줄어듭니다. `X C`는 X초가 끝난 뒤에 90° "
            "회전하라는 뜻입니다(L은 왼쪽, D는 오른쪽).",
        ),
    ),
)


# The input

SIDE = Field(Text("N (the side of the board)", "N(보드의 크기)"), 2, 100, small=6, hard_min=1, hard_max=200)
APPLES = Field(Text("K (the number of apples)", "K(사과의 개수)"), 0, 100, small=6, hard_max=10_000)
TURNS = Field(Text("L (the number of turnings)", "L(방향 변환 횟수)"), 1, 100, small=7, hard_min=0, hard_max=10_000)
SECOND = Field(
    Text("X (the second) of turning {index}", "{index}번째 방향 변환의 X(초)"), 1, 10_000, small=3, hard_max=10**9
)
DIRECTION = Choice(Text("C (the way) of turning {index}", "{index}번째 방향 변환의 C(방향)"), ("D", "L"))

_APPLE_MISPLACED = Text(
    "the apples must be on different cells, and none on (1,1).",
    "사과의 위치는 모두 달라야 하고, (1,1)에는 사과가 없어야 합니다.",
)


class Case(NamedTuple):
    side: int
    apples: set[Cell]
    direction_changes: dict[int, str]  # "D" or "L", by second


def read_input(schema: InputSchema) -> Case:
    side, apples = schema.read_size(SIDE), set[Cell]()
    schema.end_line()
    for _ in schema.iterate_records(schema.read_size(APPLES)):
        apple = schema.read_cell(Text("apple {index}", "{index}번째 사과"), side, side)
        if apple in apples or apple == (0, 0):
            schema.report_violation("apple_misplaced", _APPLE_MISPLACED)
        apples.add(apple)
    return Case(
        side,
        apples,
        {
            schema.read_increasing(SECOND): schema.read_choice(DIRECTION)
            for _ in schema.iterate_records(schema.read_size(TURNS))
        },
    )


# The rules


@dataclass
class Snake:
    body: deque[Cell]  # from the tail to the head
    direction: Direction


def simulate_case(case: Case) -> EventStream:
    snake = Snake(deque([(0, 0)]), RIGHT)
    yield render_start(0, case, snake)
    for second in count(1):
        head = shift_cell(snake.body[-1], snake.direction)
        if not (0 <= head[0] < case.side and 0 <= head[1] < case.side) or head in snake.body:
            yield render_crash(second, case, snake, second, head)
            break
        snake.body.append(head)
        if has_eaten := head in case.apples:
            case.apples.remove(head)
        else:
            snake.body.popleft()
        yield render_move(second, case, snake, second, has_eaten)
        if second in case.direction_changes:
            snake.direction = rotate_direction(snake.direction, 1 if case.direction_changes[second] == "D" else -1)
            yield render_steer(second, case, snake, second)
    return second


# The replay

APPLE, BODY, HEAD = 1, 2, 3


def build_scene(case: Case) -> Scene:
    return Scene(
        panels={BOARD: Panel(Text("Board", "보드"), symbols={APPLE: "A", BODY: "o", HEAD: "@"})},
        value_labels={"score": Text("Seconds", "시간(초)"), "length": Text("Length", "길이")},
        legend={"focus": Text("hit", "부딪힌 곳")},
    )


def build_frame(case: Case, snake: Snake, second: int, caption: Text) -> Frame:
    pieces = dict.fromkeys(case.apples, APPLE) | dict.fromkeys(snake.body, BODY) | {snake.body[-1]: HEAD}
    board = build_grid(pieces, case.side, case.side)
    return Frame(caption, board, score=second, length=len(snake.body)).add_arrows({snake.body[-1]: snake.direction})


@start
def render_start(case: Case, snake: Snake) -> Frame:
    caption = Text("@ is the head, o the body and A an apple.", "@는 머리, o는 몸, A는 사과입니다.")
    return build_frame(case, snake, 0, caption)


@phase("move", "이동")
def render_move(case: Case, snake: Snake, second: int, has_eaten: bool) -> Frame:
    caption = Text(
        f"The head goes to {format_cell(snake.body[-1])}.", f"머리가 {format_cell(snake.body[-1])} 칸으로 갑니다."
    )
    if has_eaten:
        caption += Text("It eats the apple, so the tail stays.", "사과를 먹어서 꼬리는 그대로입니다.")
    else:
        caption += Text("There is no apple, so the tail follows.", "사과가 없어서 꼬리가 따라옵니다.")
    return build_frame(case, snake, second, caption)


@phase("steer", "방향 변환")
def render_steer(case: Case, snake: Snake, second: int) -> Frame:
    caption = Text(
        "Second {second} is over, so the head turns ({way}). It now faces {direction}.",
        "{second}초가 끝나 방향을 바꿉니다({way}). 이제 {direction}을 봅니다.",
    ).format(second=second, way=case.direction_changes.get(second, "?"), direction=DIRECTION_NAMES[snake.direction])
    return build_frame(case, snake, second, caption)


@phase("crash", "충돌")
def render_crash(case: Case, snake: Snake, second: int, head: Cell) -> Frame:
    obstacle = Text("its own body", "자기 몸") if head in snake.body else Text("the wall", "벽")
    if head == snake.body[0]:
        obstacle = Text("its tail, which has not left yet", "아직 움직이지 않은 꼬리")
    caption = Text("In second {second} the head hits {what}.", "{second}초에 머리가 {what}에 부딪혀 끝납니다.")
    hit = head if head in snake.body else snake.body[-1]
    return build_frame(case, snake, second, caption.format(second=second, what=obstacle)).mark_cells("focus", [hit])


# The mistakes

MISTAKES = [
    Mistake(
        "tail-leaves-first",
        "crash",
        {"head in snake.body": "head in list(snake.body)[1:]"},
        Text("The tail leaves before the head moves", "꼬리를 먼저 움직임"),
        Text(
            "The head moves first, so it can hit the tail. The program frees the tail's cell before it checks.",
            "머리가 먼저 움직이므로 꼬리에도 부딪힙니다. 이 프로그램은 꼬리 칸을 먼저 비우고 검사합니다.",
        ),
    ),
    Mistake(
        "first-cell-unmarked",
        "crash",
        {"head in snake.body": "(head in snake.body and (head != (0, 0) or second > len(snake.body)))"},
        Text("The first cell is never marked", "시작 칸을 몸으로 표시하지 않음"),
        Text(
            "The snake lies on (1,1) until its tail leaves. The program never marks it, so the head can enter.",
            "꼬리가 떠나기 전까지 (1,1)도 뱀의 몸입니다. 이 프로그램은 그 칸을 표시하지 않아서 머리가 그냥 지나갑니다.",
        ),
    ),
    Mistake(
        "apple-stays",
        "move",
        {"case.apples.remove(head)": "pass"},
        Text("An eaten apple stays", "먹은 사과를 안 지움"),
        Text(
            "An apple is eaten once. The program leaves it there, so the snake grows each time that it passes.",
            "사과는 한 번 먹으면 없어집니다. 이 프로그램은 그대로 둬서 그 칸을 지날 때마다 길어집니다.",
        ),
    ),
    Mistake(
        "left-and-right-swapped",
        "steer",
        {'== "D"': '== "L"'},
        Text("L and D swapped", "L과 D가 뒤바뀜"),
        Text(
            "D is a right turn, clockwise, and L a left turn. The program turns the other way.",
            "D는 오른쪽(시계 방향), L은 왼쪽입니다. 이 프로그램은 반대로 돕니다.",
        ),
    ),
]


# The shapes


def generate_surviving_snake(context: GeneratorContext, apple_probability: float, max_segment_length: int) -> Rows:
    """Simulate a snake that avoids collisions and finds apples on its path. Random turns would soon hit a wall."""
    side, max_apples, max_turns = (
        context.pick_size(SIDE),
        context.pick_size(APPLES, small=9),
        context.pick_size(TURNS, small=12),
    )
    body, direction, visited = deque([(0, 0)]), RIGHT, {(0, 0)}
    apples: list[Cell] = []
    direction_changes: list[tuple[int, str]] = []
    steps_until_turn = context.randint(1, max_segment_length)
    for second in range(1, SECOND.high):
        body.append(head := shift_cell(body[-1], direction))
        if head not in visited and len(apples) < max_apples and context.random() < apple_probability:
            apples.append(shift_cell(head, (1, 1)))
        else:
            body.popleft()
        visited.add(head)
        directions = {"": direction, "D": rotate_direction(direction, 1), "L": rotate_direction(direction, -1)}
        ahead = {command: shift_cell(head, directions[command]) for command in directions}
        safe = [
            command
            for command, cell in ahead.items()
            if 0 <= min(cell) <= max(cell) < side and cell not in list(body)[1:]
        ]
        if (steps_until_turn := steps_until_turn - 1) <= 0 or "" not in safe:
            command = context.choice([command for command in safe if command] or ["D"])
            direction_changes.append((second, command))
            direction, steps_until_turn = directions[command], context.randint(1, max_segment_length)
            if command not in safe or len(direction_changes) == max_turns:
                break
    return [[side], [len(apples)], *context.sample(apples, len(apples)), [len(direction_changes)], *direction_changes]


SHAPES = [
    Shape(
        "hungry",
        Text("apples wherever it goes", "가는 곳마다 사과가 있음"),
        lambda context: generate_surviving_snake(context, 0.9, 2),
    ),
    Shape(
        "winding",
        Text("cells are passed again", "같은 칸을 다시 지남"),
        lambda context: generate_surviving_snake(context, 0.3, 4),
    ),
    Shape(
        "long-life",
        Text("from wall to wall", "벽에서 벽까지 오래 돌아다님"),
        lambda context: generate_surviving_snake(context, 0.2, 100),
    ),
]


def estimate_cost(case: Case) -> int:
    return case.side * (case.side // 8 + 2 * len(case.direction_changes)) + 20 * len(case.apples)


PUZZLE = Puzzle(METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES, cost_model=estimate_cost)
