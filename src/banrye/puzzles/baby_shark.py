"""Baby Shark: run a new BFS for each fish eaten, one distance level at a time."""

from dataclasses import dataclass
from itertools import count

from banrye.kit.bfs import find_shortest_path, iterate_bfs_layers
from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, phase, start
from banrye.kit.grid import EMPTY, Board, Cell, find_cells
from banrye.kit.limits import Baekjoon, Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import Shape
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text, format_count

METADATA = PuzzleMetadata(
    id="baby-shark",
    title=Text("Baby Shark", "아기 상어"),
    aliases=("16236", "fighting-robot", "전투 로봇"),
    exam="2018 H2",
    kind="game",
    judges=[Baekjoon(2, 512), Codetree(1, 80)],
    rules=(
        Text(
            "A shark of size 2 swims one cell a second, up, down, left or right. It eats smaller fish, passes over "
            "those of its own size, and can't enter the cell of a larger one.",
            "크기 2인 상어가 1초에 상하좌우로 한 칸씩 움직입니다. 자기보다 작은 물고기는 먹고, 크기가 같으면 지나갈 "
            "수만 있고, 더 크면 지나갈 수 없습니다.",
        ),
        Text(
            "It always goes for the nearest fish that it can eat; ties go to the highest, then the leftmost. Once it "
            "has eaten as many as its size, it grows by 1 and counts from 0 again. Print the seconds that pass until "
            "it can reach no meal.",
            "항상 가장 가까운 먹이로 가고, 거리가 같으면 가장 위, 그다음 가장 왼쪽입니다. 자기 크기만큼 먹으면 크기가 "
            "1 커지고 다시 0마리부터 셉니다. 먹으러 갈 물고기가 없어질 때까지 걸린 시간을 출력합니다.",
        ),
    ),
)


# The input

SHARK = 9

SIDE = Field(Text("N (the side of the sea)", "N(공간 한 변의 길이)"), 2, 20, small=5, hard_min=1, hard_max=50)
FISH = Field(Text("the fish at row {row}, column {column} (0 for none)", "{row}행 {column}열의 물고기(없으면 0)"), 0, 6)


def read_input(schema: InputSchema) -> Board:
    side = schema.read_size(SIDE)
    return schema.read_board(FISH, side, side, pieces={SHARK: 1})


# The rules


@dataclass
class Shark:
    cell: Cell
    size: int = 2
    eaten: int = 0  # since it last grew
    seconds: int = 0


def simulate_case(sea: Board) -> EventStream:
    shark = Shark(find_cells(sea, SHARK)[0])
    sea[shark.cell] = EMPTY  # otherwise the 9 would count as a fish
    yield render_start(0, sea, shark)
    for turn in count(1):
        passable = {cell for cell, fish in sea.items() if fish <= shark.size}
        distance, prey = find_nearest_prey(sea, shark, passable)
        if not prey:
            yield render_stop(turn, sea, shark)
            break
        before, shark.cell = shark.cell, min(prey)  # cells compare by row, then by column
        sea[shark.cell] = EMPTY
        shark.seconds += distance
        shark.eaten += 1
        yield render_meal(turn, sea, shark, before, passable, prey)
        if shark.eaten == shark.size:
            shark.size, shark.eaten = shark.size + 1, 0
            yield render_growth(turn, sea, shark)
    return shark.seconds


def find_nearest_prey(sea: Board, shark: Shark, passable: set[Cell]) -> tuple[int, list[Cell]]:
    """Return the distance and all edible fish at it: no BFS order guarantees the highest, leftmost one first."""
    for distance, level in enumerate(iterate_bfs_layers([shark.cell], passable)):
        if prey := [cell for cell in level if EMPTY < sea[cell] < shark.size]:
            return distance, prey
    return 0, []


# The replay


def build_scene(sea: Board) -> Scene:
    return Scene(
        panels={BOARD: Panel(Text("Sea", "공간"), symbols={SHARK: "@"})},
        value_labels={
            "score": Text("Seconds", "시간(초)"),
            "size": Text("Size", "크기"),
            "eaten": Text("Eaten at this size", "이 크기에서 먹은 수"),
        },
        legend={
            "best": Text("eaten", "먹은 칸"),
            "tied": Text("as near", "거리가 같은 먹이"),
            "trail": Text("route", "지나간 길"),
        },
    )


def build_frame(sea: Board, shark: Shark, caption: Text) -> Frame:
    return Frame(caption, sea | {shark.cell: SHARK}, score=shark.seconds, size=shark.size, eaten=shark.eaten)


@start
def render_start(sea: Board, shark: Shark) -> Frame:
    return build_frame(sea, shark, Text("The shark, @, starts at size 2.", "상어(@)는 크기 2로 시작합니다."))


@phase("eat", "먹기")
def render_meal(sea: Board, shark: Shark, before: Cell, passable: set[Cell], prey: list[Cell]) -> Frame:
    route, tied_cells = find_shortest_path(before, shark.cell, passable), [cell for cell in prey if cell != shark.cell]
    caption = Text(
        f"The shark swims {format_count(len(route) - 1, 'cell')} and eats the nearest smaller fish, "
        f"at {format_cell(shark.cell)}.",
        f"{len(route) - 1}칸 이동해 가장 가까운 먹이인 {format_cell(shark.cell)}의 물고기를 먹습니다.",
    )
    if tied_cells and (tied_cell := min(tied_cells)) > shark.cell:
        side = Text("lower", "아래쪽") if tied_cell[0] > shark.cell[0] else Text("further right", "오른쪽")
        reason = Text("The one at {cell} is as near, but {side}.", "{cell}도 거리가 같지만 더 {side}에 있습니다.")
        caption += reason.format(cell=format_cell(tied_cell), side=side)
    return (
        build_frame(sea, shark, caption)
        .mark_cells("trail", route)
        .mark_cells("best", [shark.cell])
        .mark_cells("tied", tied_cells)
        .add_move(SHARK, route)
    )


@phase("grow", "성장")
def render_growth(sea: Board, shark: Shark) -> Frame:
    caption = Text(
        f"It has eaten as many fish as its size, so it grows to {shark.size}.",
        f"자기 크기만큼 먹어서 크기가 커집니다: {shark.size - 1} → {shark.size}.",
    )
    return build_frame(sea, shark, caption)


@phase("stop", "종료")
def render_stop(sea: Board, shark: Shark) -> Frame:
    caption = Text(
        f"At size {shark.size}, the shark can reach no smaller fish, so the game ends.",
        f"갈 수 있는 곳에 크기 {shark.size}보다 작은 물고기가 없어 끝납니다.",
    )
    return build_frame(sea, shark, caption)


# The mistakes

_TIE_RULE = Text(
    "Of equally near fish the shark takes the highest, then the leftmost.",
    "거리가 같은 먹이가 여럿이면 가장 위, 그다음 가장 왼쪽을 먹습니다.",
)

MISTAKES = [
    Mistake(
        "first-found-is-eaten",
        "eat",
        {
            "min(prey)": "prey[0]",
            "[shark.cell], passable": "[shark.cell], passable, order_neighbors(UP, LEFT, RIGHT, DOWN)",
        },
        Text("Trusting the order of the search", "탐색 순서만 믿음"),
        _TIE_RULE
        + Text(
            "The program searches up, left, right, down and eats the first that it meets, which can be another.",
            "이 프로그램은 상, 좌, 우, 하 순서로 BFS를 돌려 처음 만난 것을 먹는데, 그게 가장 위라는 보장은 없습니다.",
        ),
    ),
    Mistake(
        "column-before-row",
        "eat",
        {"min(prey)": "min(prey, key=lambda cell: cell[::-1])"},
        Text("Column before row", "행보다 열을 먼저 비교"),
        _TIE_RULE + Text("The program takes the leftmost first.", "이 프로그램은 왼쪽을 먼저 따집니다."),
    ),
    Mistake(
        "equal-fish-blocks",
        "eat",
        {"fish <= shark.size": "fish < shark.size"},
        Text("A fish of equal size bars the way", "크기가 같은 물고기를 못 지나감"),
        Text(
            "The shark can't eat a fish of its own size, but passes over it. The program treats it as a wall.",
            "크기가 같은 물고기는 먹지 못해도 지나갈 수는 있습니다. 이 프로그램은 벽으로 취급합니다.",
        ),
    ),
    Mistake(
        "nine-stays",
        "eat",
        {"sea[shark.cell] = EMPTY  #": "#"},
        Text("The 9 stays on the board", "처음 위치의 9를 안 지움"),
        Text(
            "The shark's first cell is empty once it leaves. The program keeps the 9 there, as a fish that bars the "
            "way.",
            "상어가 떠난 처음 칸은 빈칸입니다. 이 프로그램은 9를 남겨 둬서 그 칸이 큰 물고기처럼 길을 막습니다.",
        ),
    ),
    Mistake(
        "count-survives-growing",
        "grow",
        {"shark.size, shark.eaten = shark.size + 1, 0": "shark.size += 1"},
        Text("The count of meals is not reset", "커진 뒤 먹은 수를 초기화하지 않음"),
        Text(
            "After growing, the shark counts its meals from 0 again. The program counts on, so it grows too soon.",
            "크기가 커지면 먹은 수를 0부터 다시 셉니다. 이 프로그램은 이어서 세기 때문에 너무 빨리 커집니다.",
        ),
    ),
]


# The shapes

SHAPES = [
    Shape("ties", Text("many equally near fish", "거리가 같은 먹이가 많음"), {FISH: (0, 0, 0, 1, 1, 2)}),
    Shape("maze", Text("large fish bar the way", "큰 물고기가 길을 막음"), {FISH: (0, 0, 1, 1, 2, 3, 6, 6)}),
    Shape(
        "feast",
        Text("the shark outgrows every fish", "상어가 모든 물고기보다 커짐"),
        {FISH: (1, 1, 1, 2, 2, 3, 4, 5, 6)},
    ),
    Shape("far-apart", Text("a few fish in an empty sea", "먹이가 드문드문 있음"), {FISH: (0,) * 30 + (1, 1, 2)}),
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=lambda sea: len(sea) * (20 + len(sea) // 2),
)
