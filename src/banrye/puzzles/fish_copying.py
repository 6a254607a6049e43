"""Fish Copying: count the fish by cell and direction, since even a million fish have only 128 distinct states."""

from collections import Counter
from dataclasses import dataclass
from itertools import accumulate, product
from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, phase, start
from banrye.kit.grid import DOWN, LEFT, RIGHT, UP, Board, Cell, list_cells, shift_cell
from banrye.kit.limits import Baekjoon
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape
from banrye.model.errors import Notice
from banrye.model.steps import ARROWS, BOARD, Panel, Scene, format_cell
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="fish-copying",
    title=Text("Wizard Shark and Copying", "마법사 상어와 복제"),
    aliases=("23290",),
    exam="2021 H2",
    kind="game",
    judges=[Baekjoon(2, 1024)],
    rules=(
        Text(
            "Fish and a shark share a 4 × 4 board, any number to a cell. Each turn, every fish moves one cell its "
            "way. It can't leave the board, or enter the shark's cell or one with a smell, so it first turns 45° "
            "anticlockwise until it can move. If no way is open, it stays as it is.",
            "4 × 4 격자에 물고기들과 상어가 있고, 한 칸에 여럿이 함께 있을 수 있습니다. 매 턴 모든 물고기가 자기 "
            "방향으로 한 칸 이동합니다. 격자 밖, 상어가 있는 칸, 냄새가 있는 칸으로는 못 가서, 갈 수 있을 때까지 "
            "반시계 방향으로 45°씩 돕니다. 갈 곳이 없으면 그대로 있습니다.",
        ),
        Text(
            "Then the shark takes three steps on the board, and eats all the fish in each cell that it enters. It may "
            "enter a cell again. It takes the route that eats the most; ties go to the first in dictionary order, "
            "with up, left, down, right as the alphabet. A cell where fish were eaten smells for the next two turns.",
            "그다음 상어가 격자 안에서 상하좌우로 세 칸 이동하며, 들어간 칸의 물고기를 모두 먹습니다. 갔던 칸에 또 "
            "가도 됩니다. 가장 많이 먹는 경로를 고르고, 여럿이면 상, 좌, 하, 우 순서로 따져 사전 순으로 가장 앞선 "
            "경로입니다. 물고기가 먹힌 칸에는 다음 두 턴 동안 냄새가 남습니다.",
        ),
        Text(
            "Last, a copy of each fish appears, with the cell and direction that it had when the turn began. There "
            "are never more than 1,000,000 fish. Print their number after the last turn.",
            "마지막으로 턴을 시작할 때 있던 물고기가 그때의 위치와 방향 그대로 복제됩니다. 물고기는 항상 "
            "1,000,000마리 이하입니다. 마지막 턴이 끝난 뒤 물고기의 수를 출력합니다.",
        ),
        Text(
            "d = 1 to 8 is ←, ↖, ↑, ↗, →, ↘, ↓, ↙. The shark's cell is on the last line.",
            "d는 1부터 8까지 차례로 ←, ↖, ↑, ↗, →, ↘, ↓, ↙입니다. 상어의 위치는 마지막 줄에 주어집니다.",
        ),
    ),
)


# The input

SIDE, MAX_FISH = 4, 1_000_000

FISH = Field(Text("M (the number of fish)", "M(물고기의 수)"), 1, 10, small=6, hard_min=0, hard_max=1000)
TURNS = Field(Text("S (the number of turns)", "S(연습 횟수)"), 1, 100, small=7, hard_min=0, hard_max=100)
DIRECTION = Field(Text("d (the direction) of fish {index}", "{index}번 물고기의 d(방향)"), 1, 8)
FISH_NAME, SHARK_NAME = Text("fish {index}", "{index}번 물고기"), Text("the shark", "상어")

_TOO_MANY = Notice(
    "too_many_fish",
    Text("There must never be more than 1,000,000 fish.", "물고기의 수는 항상 1,000,000 이하여야 합니다."),
)

FishCounts = Counter[tuple[Cell, int]]  # the number of fish by cell and index into DIRECTIONS


class Case(NamedTuple):
    fish: FishCounts
    shark: Cell
    turns: int


def read_input(schema: InputSchema) -> Case:
    count, turns = schema.read_size(FISH), schema.read_turn_count(TURNS)
    fish = Counter(
        (schema.read_cell(FISH_NAME, SIDE, SIDE), schema.read_number(DIRECTION) - 1)
        for _ in schema.iterate_records(count)
    )
    return Case(fish, schema.read_cell(SHARK_NAME, SIDE, SIDE), turns)


# The rules

DIRECTIONS = (LEFT, (-1, -1), UP, (-1, 1), RIGHT, (1, 1), DOWN, (1, -1))  # clockwise


@dataclass
class Sea:
    fish: FishCounts
    shark: Cell
    smell: Board  # decreases by 1 every turn, including the turn that set it


def simulate_case(case: Case) -> EventStream:
    sea = Sea(case.fish, case.shark, dict.fromkeys(list_cells(SIDE, SIDE), 0))
    yield render_start(0, sea)
    for turn in range(1, case.turns + 1):
        copies, sea.fish = sea.fish, move_all_fish(sea)
        yield render_swim(turn, sea)
        eaten = count_eaten_by_route(sea)
        route = max(eaten, key=eaten.__getitem__)  # on a tie, max returns the first
        before, sea.shark = sea.shark, route[-1]
        for cell, direction in list(sea.fish):
            if cell in route:
                del sea.fish[cell, direction]
                sea.smell[cell] = 3
        yield render_eat(turn, sea, before, route, eaten)
        sea.smell = {cell: max(smell - 1, 0) for cell, smell in sea.smell.items()}
        sea.fish += copies
        yield render_copy(turn, sea, copies)
        if sea.fish.total() > MAX_FISH:
            yield _TOO_MANY
    return sea.fish.total()


def move_all_fish(sea: Sea) -> FishCounts:
    """Return a new counter, so that no fish moves twice."""
    free = {cell for cell, smell in sea.smell.items() if smell == 0 and cell != sea.shark}
    arrived = FishCounts()
    for (cell, direction), count in sea.fish.items():
        arrived[move_fish(cell, direction, free)] += count
    return arrived


def move_fish(cell: Cell, direction: int, free: set[Cell]) -> tuple[Cell, int]:
    for eighths in range(8):
        new_direction = (direction - eighths) % 8
        if (ahead := shift_cell(cell, DIRECTIONS[new_direction])) in free:
            return ahead, new_direction
    return cell, direction


def count_eaten_by_route(sea: Sea) -> dict[tuple[Cell, ...], int]:
    """The routes are in lexicographic order. A route is the three cells that the shark enters."""
    counts, eaten = count_fish_by_cell(sea.fish), {}
    for steps in product((UP, LEFT, DOWN, RIGHT), repeat=3):
        route = tuple(accumulate(steps, shift_cell, initial=sea.shark))[1:]
        if all(cell in counts for cell in route):
            eaten[route] = sum(counts[cell] for cell in set(route))
    return eaten


def count_fish_by_cell(fish: FishCounts) -> Board:
    counts = dict.fromkeys(list_cells(SIDE, SIDE), 0)
    for (cell, _), count in fish.items():
        counts[cell] += count
    return counts


# The replay

SMELL, TABLE = "smell", "fish"


def build_scene(case: Case) -> Scene:
    columns = [
        Text("row", "행"),
        Text("column", "열"),
        *(Text(ARROWS[direction], ARROWS[direction]) for direction in DIRECTIONS),
    ]
    return Scene(
        panels={
            BOARD: Panel(Text("Fish in each cell", "칸별 물고기 수")),
            SMELL: Panel(Text("Smell", "냄새")),
            TABLE: Panel(Text("Fish by direction", "방향별 물고기 수"), "table", column_labels=columns),
        },
        value_labels={
            "score": Text("Fish", "물고기 수"),
            "row": Text("Shark's row", "상어의 행"),
            "column": Text("Shark's column", "상어의 열"),
        },
        legend={"focus": Text("the shark", "상어"), "best": Text("the shark's route", "상어가 고른 경로")},
    )


def build_frame(sea: Sea, caption: Text) -> Frame:
    counts, (row, column) = count_fish_by_cell(sea.fish), sea.shark
    table = [
        [*shift_cell(cell, (1, 1)), *(sea.fish[cell, direction] for direction in range(8))]
        for cell in counts
        if counts[cell]
    ]
    frame = Frame(caption, counts, score=sea.fish.total(), row=row + 1, column=column + 1)
    frame.label_cells({sea.shark: f"@ {counts[sea.shark] or ''}".strip()})
    return frame.add_grid(SMELL, sea.smell).add_grid(TABLE, table).mark_cells("focus", [sea.shark])


@start
def render_start(sea: Sea) -> Frame:
    return build_frame(
        sea, Text("@ is the shark, and a number counts a cell's fish.", "@는 상어, 숫자는 그 칸의 물고기 수입니다.")
    )


@phase("swim", "물고기 이동")
def render_swim(sea: Sea) -> Frame:
    caption = Text(
        "Each fish moves one cell, first turning anticlockwise past any edge, smell or shark. With no way open, it "
        "stays.",
        "물고기가 한 칸씩 이동합니다. 격자 밖, 냄새, 상어에 막히면 반시계 방향으로 돌고, 갈 곳이 없으면 그대로 "
        "있습니다.",
    )
    return build_frame(sea, caption)


@phase("eat", "상어 이동")
def render_eat(sea: Sea, before: Cell, route: tuple[Cell, ...], eaten: dict[tuple[Cell, ...], int]) -> Frame:
    path, max_eaten = " → ".join(map(format_cell, (before, *route))), eaten.get(route, 0)
    caption = Text(
        f"The shark goes {path} and eats {max_eaten}, the most that it can. Eaten fish leave a smell of 3.",
        f"상어가 가장 많이 먹는 경로인 {path} 순서로 이동해 {max_eaten}마리를 먹습니다. 먹은 칸의 냄새는 3이 됩니다.",
    )
    if not max_eaten:
        caption = Text(
            f"No route has a fish, but the shark still moves: {path}.",
            f"먹을 수 있는 물고기가 없어도 상어는 이동합니다: {path}.",
        )
    if (ties := list(eaten.values()).count(max_eaten)) > 1:
        caption += Text(
            f"Of {ties} equal routes, this is the first in the order up, left, down, right.",
            f"먹는 수가 같은 경로 {ties}개 중 상, 좌, 하, 우 순서로 가장 앞섭니다.",
        )
    return build_frame(sea, caption).mark_cells("best", route)


@phase("copy", "복제")
def render_copy(sea: Sea, copies: FishCounts) -> Frame:
    caption = Text(
        f"Every smell falls by 1. The {copies.total()} fish of the turn's start reappear as copies, just as they were "
        "then.",
        f"냄새가 1씩 줄어듭니다. 턴을 시작할 때 있던 {copies.total()}마리가 그때의 위치와 방향으로 복제됩니다.",
    )
    return build_frame(sea, caption)


# The mistakes

MISTAKES = [
    Mistake(
        "hungry-shark-stays",
        "eat",
        {
            "  # on a tie": " if any(eaten.values()) else (sea.shark,) * 3  #",
            "if cell in route:": "if cell in route and any(eaten.values()):",
        },
        Text("With nothing to eat, the shark stays", "먹을 게 없으면 상어가 안 움직임"),
        Text(
            "The shark moves even if every route eats 0. The program then picks no route, as when its best starts at "
            "0, not -1.",
            "어느 경로로 가도 0마리여도 상어는 이동합니다. 이 프로그램은 그때 경로를 고르지 않습니다. 최댓값을 -1이 "
            "아닌 0으로 초기화하면 이렇게 됩니다.",
        ),
    ),
    Mistake(
        "no-cell-twice",
        "eat",
        {"if all(cell in counts": "if len(set(route)) == 3 and all(cell in counts"},
        Text("The shark never turns back", "갔던 칸에 다시 가지 않음"),
        Text(
            "A route may enter a cell twice, as up, down, up does. The program leaves such routes out.",
            "상, 하, 상처럼 갔던 칸에 다시 가는 경로도 됩니다. 이 프로그램은 그런 경로를 뺍니다.",
        ),
        variants=[{"if all(cell in counts": "if len({sea.shark, *route}) == 4 and all(cell in counts"}],
    ),
    Mistake(
        "cell-counted-twice",
        "eat",
        {"for cell in set(route)": "for cell in route"},
        Text("The same fish are counted twice", "같은 칸의 물고기를 두 번 셈"),
        Text(
            "A cell is empty when the shark enters it again. The program counts its fish both times.",
            "한 번 먹은 칸은 다시 가도 비어 있습니다. 이 프로그램은 그 칸의 물고기를 또 셉니다.",
        ),
    ),
    Mistake(
        "smell-fades-early",
        "eat",
        {"sea.smell[cell] = 3": "sea.smell[cell] = 2"},
        Text("A smell lasts one turn", "냄새가 한 턴 일찍 사라짐"),
        Text(
            "A smell bars the fish in the next two turns. The program's bars them in only one.",
            "냄새는 다음 두 턴 동안 물고기를 막습니다. 이 프로그램에서는 한 턴만 막고 사라집니다.",
        ),
    ),
    Mistake(
        "seven-ways-tried",
        "swim",
        {"eighths in range(8)": "eighths in range(7)"},
        Text("The eighth direction is never tried", "여덟 번째 방향을 확인하지 않음"),
        Text(
            "A fish tries its own direction and all seven others. The program gives up one short.",
            "물고기는 자기 방향을 포함해 여덟 방향을 모두 확인합니다. 이 프로그램은 일곱 방향만 보고 멈춥니다.",
        ),
    ),
]


# The shapes


def generate_input(context: GeneratorContext, cell_count: int) -> Rows:
    """Most games exceed MAX_FISH in about 25 turns, so simulate this one and truncate it before that."""
    cells = context.sample(list_cells(SIDE, SIDE), cell_count)
    fish, shark = (
        [(context.choice(cells), context.randrange(8)) for _ in range(context.pick_size(FISH))],
        context.choice(list_cells(SIDE, SIDE)),
    )
    turns = 0
    for event in simulate_case(Case(Counter(fish), shark, context.pick_size(TURNS))):
        if isinstance(event, Notice):
            turns -= 1
            break
        turns = event.turn
    return [
        [len(fish), turns],
        *([*shift_cell(cell, (1, 1)), direction + 1] for cell, direction in fish),
        shift_cell(shark, (1, 1)),
    ]


SHAPES = [
    Shape(
        "random",
        Text("fish anywhere", "물고기가 아무 칸에나 있음"),
        lambda context: generate_input(context, SIDE * SIDE),
    ),
    Shape(
        "crowded",
        Text("the fish start in two cells", "물고기가 두 칸에 몰려 있음"),
        lambda context: generate_input(context, 2),
    ),
]


def estimate_cost(case: Case) -> int:
    """A naive solution lists every fish, and their number grows by about 50% per turn."""
    return 300 * case.turns + 5 * min(case.fish.total() * 3**case.turns // 2**case.turns, MAX_FISH)


PUZZLE = Puzzle(METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES, cost_model=estimate_cost)
