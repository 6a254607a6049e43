"""Fishing King: a shark's path is periodic, so one modulo operation moves it. Move all sharks to a new board."""

from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, format_list, phase, start
from banrye.kit.grid import DOWN, LEFT, RIGHT, UP, Cell, Direction, build_grid, list_cells
from banrye.kit.limits import Baekjoon, Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape, Size
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="fishing-king",
    title=Text("Fishing King", "낚시왕"),
    aliases=("17143", "biology-lab-intern", "생명과학부 랩 인턴"),
    exam="2019 H1",
    kind="game",
    judges=[Baekjoon(1, 512), Codetree()],
    rules=(
        Text(
            "A line `r c s d z` is a shark on (r,c) with speed s, direction d (1 up, 2 down, 3 right, 4 left) and "
            "size z. No two have the same cell or size.",
            "`r c s d z`는 (r,c)에 있는 속력 s, 방향 d(1 위, 2 아래, 3 오른쪽, 4 왼쪽), 크기 z인 상어입니다. 위치나 "
            "크기가 같은 상어는 없습니다.",
        ),
        Text(
            "An angler visits the columns from left to right, one a second, and catches the topmost shark in each. "
            "After each visit, every shark swims s cells, turning back whenever the next cell is off the board. Where "
            "several end on one cell, the largest eats the rest.",
            "낚시왕은 1번 열부터 1초에 한 열씩 오른쪽으로 가며, 그 열에서 가장 위에 있는 상어를 잡습니다. 그다음 모든 "
            "상어가 s칸 이동하는데, 격자를 벗어나게 되면 방향을 반대로 바꿔 계속 갑니다. 이동이 끝나고 한 칸에 여럿이 "
            "있으면 가장 큰 상어만 남습니다.",
        ),
        Text("Print the total size of the sharks that were caught.", "잡은 상어 크기의 합을 출력합니다."),
    ),
)


# The input

HEIGHT = Field(Text("R (the number of rows)", "R(행의 개수)"), 2, 100, small=4, hard_max=200)
WIDTH = Field(Text("C (the number of columns)", "C(열의 개수)"), 2, 100, small=5, hard_max=200)
SHARKS = Field(Text("M (the number of sharks)", "M(상어의 수)"), 0, 10_000, small=8)
SPEED = Field(Text("s (the speed) of shark {index}", "{index}번째 상어의 s(속력)"), 0, 1000, small=9, hard_max=10**9)
DIRECTION = Field(Text("d (the direction) of shark {index}", "{index}번째 상어의 d(방향)"), 1, 4)
SIZE = Field(Text("z (the size) of shark {index}", "{index}번째 상어의 z(크기)"), 1, 10_000, small=20, hard_max=10**9)

DIRECTIONS = {1: UP, 2: DOWN, 3: RIGHT, 4: LEFT}

_SAME_CELL = Text("two sharks can't start on one cell.", "한 칸에 상어가 둘 이상 있을 수 없습니다.")
_SAME_SIZE = Text("two sharks can't have the same size.", "크기가 같은 상어가 있을 수 없습니다.")


class Shark(NamedTuple):
    size: int
    speed: int
    direction: Direction


Sharks = dict[Cell, Shark]


class Case(NamedTuple):
    height: int
    width: int
    sharks: Sharks


def read_input(schema: InputSchema) -> Case:
    height, width = schema.read_size(HEIGHT), schema.read_size(WIDTH)
    sharks, sizes, name = Sharks(), set[int](), Text("shark {index}", "{index}번째 상어")
    for _ in schema.iterate_records(schema.read_size(SHARKS.replace_high(height * width))):
        cell = schema.read_cell(name, height, width)
        speed, code, size = schema.read_number(SPEED), schema.read_number(DIRECTION), schema.read_number(SIZE)
        if cell in sharks:
            schema.reject_input("same_cell", _SAME_CELL)
        elif size in sizes:
            schema.reject_input("same_size", _SAME_SIZE)
        else:
            sharks[cell] = Shark(size, speed, DIRECTIONS[code])
            sizes.add(size)
    return Case(height, width, sharks)


# The rules


def simulate_case(case: Case) -> EventStream:
    sharks, total = case.sharks, 0
    yield render_start(0, case, sharks)
    for second, column in enumerate(range(case.width), 1):
        in_column = [(row, column) for row in range(case.height) if (row, column) in sharks]
        catch = {cell: sharks.pop(cell) for cell in in_column[:1]}
        total += sum(shark.size for shark in catch.values())
        yield render_catch(second, case, sharks, total, column, catch)
        before, sharks = sharks, move_all_sharks(case, sharks)
        yield render_swim(second, case, sharks, total, before)
    return total


def move_all_sharks(case: Case, sharks: Sharks) -> Sharks:
    """Return a new board, so that no shark collides with one that has not moved yet."""
    arrived: Sharks = {}
    for cell, shark in sharks.items():
        end, direction = move_shark(case, cell, shark)
        if end not in arrived or shark.size > arrived[end].size:
            arrived[end] = Shark(shark.size, shark.speed, direction)
    return arrived


def move_shark(case: Case, cell: Cell, shark: Shark) -> tuple[Cell, Direction]:
    row, down = move_along_axis(cell[0], shark.direction[0], shark.speed, case.height)
    column, right = move_along_axis(cell[1], shark.direction[1], shark.speed, case.width)
    return (row, column), (down, right)


def move_along_axis(position: int, sign: int, speed: int, length: int) -> tuple[int, int]:
    """One period is a round trip, whose second half mirrors the first."""
    period = 2 * (length - 1)
    offset = (position + sign * speed) % period
    return (offset, sign) if offset < length else (period - offset, -sign)


# The replay

SPEEDS = "speeds"


def build_scene(case: Case) -> Scene:
    return Scene(
        panels={
            BOARD: Panel(Text("Sharks, by size", "상어(숫자는 크기)"), "actors"),
            SPEEDS: Panel(Text("Their speeds", "각 상어의 속력"), "table"),
        },
        value_labels={"score": Text("Size caught", "잡은 크기의 합")},
        legend={
            "trail": Text("the angler's column", "낚시왕이 있는 열"),
            "best": Text("caught here", "잡은 곳"),
            "focus": Text("ate another", "다른 상어를 먹음"),
        },
    )


def build_frame(case: Case, sharks: Sharks, total: int, caption: Text) -> Frame:
    sizes = build_grid({cell: shark.size for cell, shark in sharks.items()}, case.height, case.width)
    speeds = {cell: sharks[cell].speed if cell in sharks else "·" for cell in list_cells(case.height, case.width)}
    frame = Frame(caption, sizes, score=total).add_grid(SPEEDS, speeds)
    return frame.add_arrows({cell: shark.direction for cell, shark in sharks.items()})


@start
def render_start(case: Case, sharks: Sharks) -> Frame:
    caption = Text("A shark shows its size, and the way that it faces.", "숫자는 상어의 크기, 화살표는 방향입니다.")
    return build_frame(case, sharks, 0, caption)


@phase("catch", "낚시")
def render_catch(case: Case, sharks: Sharks, total: int, column: int, catch: Sharks) -> Frame:
    caption = Text(f"Column {column + 1} has no shark to catch.", f"{column + 1}번 열에는 잡을 상어가 없습니다.")
    if catch:
        cells, sizes = format_list(map(format_cell, catch)), format_list(shark.size for shark in catch.values())
        caption = Text(
            f"The angler catches the topmost shark in column {column + 1}: size {sizes}, on {cells}.",
            f"{column + 1}번 열에서 가장 위에 있는 {cells} 칸의 상어(크기 {sizes})를 잡습니다.",
        )
    rest = (cell for cell in list_cells(case.height, 1, (0, column)) if cell not in catch)
    return build_frame(case, sharks, total, caption).mark_cells("trail", rest).mark_cells("best", catch)


@phase("swim", "상어 이동")
def render_swim(case: Case, sharks: Sharks, total: int, before: Sharks) -> Frame:
    caption = Text(
        "Each shark swims as many cells as its speed, turning back at the edges.",
        "상어가 각자 속력만큼 이동합니다. 벽에 막히면 방향을 바꿔 계속 갑니다.",
    )
    if not before:
        caption = Text("No sharks are left.", "남은 상어가 없습니다.")
    ends = {shark.size: cell for cell, shark in sharks.items()}
    eaten = {shark.size: move_shark(case, cell, shark)[0] for cell, shark in before.items() if shark.size not in ends}
    if eaten:
        english = format_list(f"size {size} on {format_cell(cell)}" for size, cell in eaten.items())
        korean = format_list(f"{format_cell(cell)} 칸의 크기 {size}" for size, cell in eaten.items())
        caption += Text(f"Eaten by a larger one: {english}.", f"더 큰 상어에게 먹힌 상어: {korean}.")
    frame = build_frame(case, sharks, total, caption).mark_cells("focus", dict.fromkeys(eaten.values()))
    for cell, shark in before.items():
        if ends.get(shark.size, cell) != cell:
            frame.add_move(shark.size, [cell, ends[shark.size]])
    return frame


# The mistakes

MISTAKES = [
    Mistake(
        "catches-the-whole-column",
        "catch",
        {"in_column[:1]": "in_column"},
        Text("Every shark in the column is caught", "한 열의 상어를 모두 잡음"),
        Text(
            "Only the topmost shark is caught. The program doesn't stop after the first.",
            "가장 위의 한 마리만 잡습니다. 이 프로그램은 한 마리를 잡고도 멈추지 않습니다.",
        ),
    ),
    Mistake(
        "direction-not-saved",
        "swim",
        {"shark.speed, direction)": "shark.speed, shark.direction)"},
        Text("The new direction is not saved", "바뀐 방향을 저장하지 않음"),
        Text(
            "A shark that has turned back keeps its new direction. The program starts each second with the one from "
            "the input.",
            "벽에서 바뀐 방향은 다음 초에도 이어집니다. 이 프로그램은 매초 처음 방향으로 출발합니다.",
        ),
    ),
    Mistake(
        "wrong-lap",
        "swim",
        {"sign * speed": "sign * (speed % (2 * length))"},
        Text("The speed is reduced by the wrong lap", "속력을 잘못된 주기로 나눔"),
        Text(
            "On a line of L cells, a shark is back as it was after 2 × (L − 1) steps. The program takes the remainder "
            "by another number.",
            "길이가 L인 줄에서는 2 × (L − 1)칸마다 위치와 방향이 되돌아옵니다. 이 프로그램은 다른 수로 나눈 나머지를 "
            "씁니다.",
        ),
        variants=[{"sign * speed": "sign * (speed % length)"}, {"sign * speed": "sign * (speed % (length - 1))"}],
    ),
    Mistake(
        "last-arrival-wins",
        "swim",
        {
            "end not in arrived or shark.size > arrived[end].size": "True",
            "in sharks.items()": "in sorted(sharks.items())",
        },
        Text("The last shark to arrive survives", "나중에 온 상어가 덮어씀"),
        Text(
            "The largest shark on a cell survives. The program overwrites the cell without comparing sizes.",
            "한 칸에서는 가장 큰 상어가 남습니다. 이 프로그램은 크기를 비교하지 않고 덮어씁니다.",
        ),
        variants=[{"end not in arrived or shark.size > arrived[end].size": "True"}],
    ),
    Mistake(
        "left-and-right-swapped",
        "swim",
        {"= case.sharks, 0": "= mirror_sharks(case.sharks), 0"},
        Text("Directions 3 and 4 swapped", "방향 3과 4가 뒤바뀜"),
        Text(
            "3 is right and 4 is left. The program reads them as up, down, left, right.",
            "3이 오른쪽, 4가 왼쪽입니다. 이 프로그램은 상하좌우 순서로 읽습니다.",
        ),
    ),
]


def mirror_sharks(sharks: Sharks) -> Sharks:
    return {cell: Shark(size, speed, (down, -right)) for cell, (size, speed, (down, right)) in sharks.items()}


# The shapes


def generate_sharks(context: GeneratorContext, min_density: float, max_speed: int) -> Rows:
    """Sample cells and sizes without replacement, since independent draws nearly always collide on a full board."""
    height, width = context.pick_size(HEIGHT), context.pick_size(WIDTH)
    cell_count = height * width
    count = max(context.pick_size(SHARKS.replace_high(cell_count)), int(min_density * cell_count))
    cells = context.sample(list_cells(height, width, (1, 1)), count)
    sizes = context.sample(range(1, (cell_count if context.size is Size.SMALL else SIZE.high) + 1), count)
    sharks = [(*cell, context.randint(0, max_speed), context.randint(1, 4), size) for cell, size in zip(cells, sizes)]
    return [[height, width, count], *sharks]


SHAPES = [
    Shape(
        "random",
        Text("sharks of any speed", "속력이 제각각인 상어"),
        lambda context: generate_sharks(context, 0, SPEED.high),
    ),
    Shape(
        "bouncing",
        Text("a few turns at the edges", "벽에서 몇 번씩 방향을 바꿈"),
        lambda context: generate_sharks(context, 0.2, 12),
    ),
    Shape(
        "crowded",
        Text("slow sharks that often meet", "느린 상어끼리 자주 만남"),
        lambda context: generate_sharks(context, 0.7, 3),
    ),
]


def estimate_cost(case: Case) -> int:
    return case.height * case.width * (case.width + 20) // 5 + len(case.sharks) * (case.width + 20)


PUZZLE = Puzzle(METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES, cost_model=estimate_cost)
