"""Fine Dust: spread from the old amounts into a copy, then shift the dust along the wind's two paths."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, phase, start
from banrye.kit.grid import RIGHT, Board, Cell, find_cells, get_neighbors, get_offset, rotate_direction, shift_cell
from banrye.kit.limits import Baekjoon, Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text
from banrye.puzzles.fast import fine_dust as fast

METADATA = PuzzleMetadata(
    id="fine-dust",
    title=Text("Goodbye, Fine Dust!", "미세먼지 안녕!"),
    aliases=("17144", "미세먼지", "heros-of-storm", "시공의 돌풍"),
    exam="2019 H1",
    kind="game",
    judges=[Baekjoon(1, 512), Codetree()],
    rules=(
        Text(
            "A purifier (-1) fills two cells of column 1, one above the other. Each second, all cells first spread "
            "their dust at once: each gives a fifth of it, rounded down, to every neighbour above, below, left or "
            "right. None goes off the board or into the purifier.",
            "공기청정기(-1)는 1열에서 위아래로 붙은 두 칸을 차지합니다. 매초 먼저 모든 칸의 먼지가 동시에 확산됩니다. "
            "자기 양의 1/5(소수점 버림)씩을 상하좌우 칸에 나눠 주는데, 방 밖과 공기청정기 쪽으로는 주지 않습니다.",
        ),
        Text(
            "Then wind blows right from each half of the purifier, and follows the walls back to it: anticlockwise "
            "from the upper half, clockwise from the lower. Dust on those paths moves one cell. Clean air comes out, "
            "and dust that goes in is gone. Print the dust that is left after T seconds.",
            "그다음 공기청정기의 두 칸에서 오른쪽으로 바람이 나와 벽을 따라 돌아옵니다. 위쪽은 반시계 방향, 아래쪽은 "
            "시계 방향입니다. 바람길의 먼지는 한 칸씩 밀립니다. 나오는 바람에는 먼지가 없고, 들어간 먼지는 "
            "사라집니다. T초 뒤에 남은 먼지의 합을 출력합니다.",
        ),
    ),
)


# The input

PURIFIER = -1

HEIGHT = Field(Text("R (the number of rows)", "R(행의 수)"), 6, 50, small=7, hard_max=100)
WIDTH = Field(Text("C (the number of columns)", "C(열의 수)"), 6, 50, small=7, hard_min=2, hard_max=100)
SECONDS = Field(Text("T (the number of seconds)", "T(시간)"), 1, 1000, small=8, hard_min=0, hard_max=10_000)
DUST = Field(Text("the dust at row {row}, column {column}", "{row}행 {column}열의 먼지"), 0, 1000, hard_max=10_000)

_MISPLACED = Text(
    "the two -1s must be in column 1, one right above the other, with at least two rows above and below them.",
    "-1 두 개는 1열에 위아래로 붙어 있어야 하고, 그 위와 아래에 행이 두 개 이상씩 있어야 합니다.",
)


class Case(NamedTuple):
    room: Board
    seconds: int


def read_input(schema: InputSchema) -> Case:
    height, width, seconds = schema.read_size(HEIGHT), schema.read_size(WIDTH), schema.read_turn_count(SECONDS)
    room = schema.read_board(DUST, height, width, pieces={PURIFIER: 2})
    if find_cells(room, PURIFIER) not in ([(row, 0), (row + 1, 0)] for row in range(2, height - 3)):
        schema.reject_input("purifier_misplaced", _MISPLACED)
    return Case(room, seconds)


# The rules


def simulate_case(case: Case) -> EventStream:
    upper, lower = find_cells(case.room, PURIFIER)
    paths = build_wind_path(case.room, upper, -1), build_wind_path(case.room, lower, 1)
    dust = {cell: amount for cell, amount in case.room.items() if amount != PURIFIER}
    yield render_start(0, case, dust)
    for second in range(1, case.seconds + 1):
        before, dust = dust, spread_dust(dust)
        yield render_spread(second, case, dust, before)
        purified = [dust[path[-1]] for path in paths]
        for path in paths:
            carried = 0  # clean air
            for cell in path:
                dust[cell], carried = carried, dust[cell]
        yield render_wind(second, case, dust, paths, purified)
    return sum(dust.values())


def spread_dust(dust: Board) -> Board:
    """Write to a copy, so that dust which has just arrived doesn't spread again."""
    after = dict(dust)
    for cell in dust:
        share = dust[cell] // 5
        for neighbour in get_neighbors(cell):
            if neighbour in dust:
                after[neighbour] += share
                after[cell] -= share
    return after


def build_wind_path(room: Board, outlet: Cell, quarters: int) -> list[Cell]:
    """List the cells of the loop that starts at `outlet`. At each wall the wind turns by `quarters`."""
    path, cell, direction = [], shift_cell(outlet, RIGHT), RIGHT
    while cell != outlet:
        path.append(cell)
        if shift_cell(cell, direction) not in room:
            direction = rotate_direction(direction, quarters)
        cell = shift_cell(cell, direction)
    return path


# The replay


def build_scene(case: Case) -> Scene:
    return Scene(
        panels={BOARD: Panel(Text("Dust (-1 is the purifier)", "먼지(-1은 공기청정기)"), "table")},
        value_labels={"score": Text("Dust in all", "먼지의 합")},
        legend={"focus": Text("what the caption is about", "설명에 나온 칸")},
    )


def build_frame(case: Case, dust: Board, caption: Text) -> Frame:
    return Frame(caption, case.room | dust, score=sum(dust.values()))


@start
def render_start(case: Case, dust: Board) -> Frame:
    return build_frame(case, dust, Text("The room as given.", "입력으로 주어진 방입니다."))


@phase("spread", "확산")
def render_spread(case: Case, dust: Board, before: Board) -> Frame:
    cell = max(before, key=before.__getitem__)
    amount, neighbour_count = before[cell], sum(neighbour in before for neighbour in get_neighbors(cell))
    if amount < 5:
        return build_frame(
            case,
            dust,
            Text("No cell has 5 or more, so nothing spreads.", "먼지가 5 이상인 칸이 없어 확산되지 않습니다."),
        )
    caption = Text(
        f"All cells give a fifth to each neighbour at once. For example, {format_cell(cell)} had {amount}, and gives "
        f"{amount // 5} to each of {neighbour_count} cells.",
        f"모든 칸이 동시에 옆 칸마다 1/5씩 줍니다. 예를 들어 먼지가 {amount}만큼 있던 {format_cell(cell)} 칸은 "
        f"{neighbour_count}칸에 {amount // 5}씩 줍니다.",
    )
    return build_frame(case, dust, caption).mark_cells("focus", [cell])


@phase("wind", "바람")
def render_wind(case: Case, dust: Board, paths: Sequence[list[Cell]], purified: list[int]) -> Frame:
    caption = Text(
        f"Dust on the wind's paths moves one cell. The purifier takes in {purified[0]} from above and {purified[1]} "
        "from below.",
        f"바람길의 먼지가 한 칸씩 밀립니다. 공기청정기로 위에서 {purified[0]}, 아래에서 {purified[1]}만큼 들어가 "
        "사라집니다.",
    )
    frame = build_frame(case, dust, caption)
    for path, inlet in zip(paths, find_cells(case.room, PURIFIER)):
        directions = {cell: get_offset(cell, ahead) for cell, ahead in pairwise([*path, inlet])}
        frame.mark_cells("focus", path).add_arrows(directions)
    return frame


# The mistakes


def is_purifier(dust: Board, cell: Cell) -> bool:
    """Of the cells that `dust` lacks, only the purifier's are in column 1 with dust to their right."""
    return cell not in dust and cell[1] == 0 and shift_cell(cell, RIGHT) in dust


MISTAKES = [
    Mistake(
        "spreads-cell-by-cell",
        "spread",
        {"dust[cell] // 5": "after[cell] // 5"},
        Text("Dust spreads one cell at a time", "확산을 동시에 하지 않음"),
        Text(
            "All cells spread at once, from the amounts that they had before. The program changes the board as it "
            "goes, so dust that has just arrived spreads again.",
            "확산은 모든 칸에서 동시에, 확산 전의 양으로 일어납니다. 이 프로그램은 배열을 바로 고쳐서 방금 받은 "
            "먼지까지 다시 퍼뜨립니다.",
        ),
    ),
    Mistake(
        "spreads-into-purifier",
        "spread",
        {"if neighbour in dust:": "after[cell] -= share * is_purifier(dust, neighbour)\nif neighbour in dust:"},
        Text("Dust spreads into the purifier", "공기청정기 칸으로도 확산"),
        Text(
            "No dust spreads into the purifier. The program gives it a share too, which is then lost.",
            "공기청정기 칸으로는 확산되지 않습니다. 이 프로그램은 그 칸에도 먼지를 나눠 줘서 그만큼 사라집니다.",
        ),
    ),
    Mistake(
        "wind-blows-backwards",
        "wind",
        {"for cell in path:": "for cell in reversed(path):"},
        Text("The wind blows backwards", "바람 방향이 반대"),
        Text(
            "The wind leaves the purifier to the right, and comes back along column 1. The program moves the dust the "
            "other way round.",
            "바람은 공기청정기의 오른쪽으로 나가서 1열을 따라 돌아옵니다. 이 프로그램은 먼지를 반대로 돌립니다.",
        ),
    ),
    Mistake(
        "outlet-keeps-its-dust",
        "wind",
        {"carried = 0": "carried = dust[path[0]]"},
        Text("No clean air comes out", "공기청정기 옆 칸을 0으로 안 만듦"),
        Text(
            "The wind leaves 0 in the cell right of the purifier. The program copies that cell's dust onward, but "
            "doesn't clear it.",
            "바람이 불면 공기청정기 바로 오른쪽 칸은 0이 됩니다. 이 프로그램은 그 칸의 먼지를 옆으로 복사만 하고 "
            "지우지 않습니다.",
        ),
    ),
    Mistake(
        "purifier-is-summed",
        None,
        {"sum(dust.values())": "sum(dust.values()) + 2 * PURIFIER"},
        Text("The two -1s are in the sum", "합에 -1 두 개가 들어감"),
        Text(
            "The purifier's -1s are not dust. The program adds up every cell, so its answer is 2 too low.",
            "공기청정기의 -1은 먼지가 아닙니다. 이 프로그램은 모든 칸을 더해서 답이 2만큼 작습니다.",
        ),
    ),
]


# The shapes


def generate_room(context: GeneratorContext, amounts: Sequence[int]) -> Rows:
    """Place the purifier explicitly, since two random -1 cells seldom form a valid one."""
    height, width = context.pick_size(HEIGHT), context.pick_size(WIDTH)
    rows = [context.choices(amounts, k=width) for _ in range(height)]
    upper = context.choice((2, height - 4, context.randint(2, height - 4)))
    rows[upper][0] = rows[upper + 1][0] = PURIFIER
    return [[height, width, context.pick_size(SECONDS, small=context.choice((3, 20)))], *rows]


SHAPES = [
    Shape(
        "random",
        Text("any amount in each cell", "칸마다 먼지 양이 무작위"),
        lambda context: generate_room(context, DUST.options),
    ),
    Shape(
        "thin",
        Text("too little to spread far", "먼지가 적어 거의 확산되지 않음"),
        lambda context: generate_room(context, range(7)),
    ),
    Shape(
        "heaps",
        Text("a few heaps in a clean room", "먼지가 몇 칸에만 쌓여 있음"),
        lambda context: generate_room(context, (0,) * 20 + (5, 9, 30, 99, 1000)),
    ),
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=lambda case: len(case.room) * (case.seconds + 5),
    fast_solver=lambda case: fast.compute_answer(case.room, case.seconds),
)
