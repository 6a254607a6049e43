"""Adult Shark: all sharks move based on the old smells; then the smells fade and new ones are added."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, format_list, phase, prefix_noun, start
from banrye.kit.grid import DOWN, LEFT, RIGHT, UP, Board, Cell, build_grid, get_neighbors, list_cells, shift_cell
from banrye.kit.limits import Baekjoon
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape, generate_deletions
from banrye.model.steps import ARROWS, BOARD, Panel, Scene
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="adult-shark",
    title=Text("Adult Shark", "어른 상어"),
    aliases=("19237",),
    exam="2020 H1",
    kind="game",
    judges=[Baekjoon(1, 512)],
    rules=(
        Text(
            "Sharks 1 to M each leave a smell where they start, and on every cell that they reach. A smell is gone "
            "once k more moves are over. Directions are 1 up, 2 down, 3 left, 4 right. Each shark has four lines that "
            "rank them: one for each way that it may face, in that order.",
            "1번부터 M번까지의 상어는 처음 칸과 도착하는 칸마다 냄새를 남깁니다. 냄새는 그 뒤로 k번 이동하고 나면 "
            "사라집니다. 방향은 1 위, 2 아래, 3 왼쪽, 4 오른쪽이고, 상어마다 이 순서대로 보고 있는 방향별 우선순위가 "
            "네 줄씩 주어집니다.",
        ),
        Text(
            "Each second all sharks move one cell at once. Each takes the best-ranked neighbour with no smell or, if "
            "there is none, the best-ranked with its own smell, and then faces that way. Where several arrive "
            "together, only the lowest number stays.",
            "매초 모든 상어가 동시에 한 칸 움직입니다. 냄새가 없는 옆 칸 중 우선순위가 가장 높은 곳으로 가고, 그런 "
            "칸이 없으면 자기 냄새가 있는 칸 중에서 같은 방법으로 고릅니다. 움직인 방향이 보는 방향이 됩니다. 한 칸에 "
            "여럿이 모이면 번호가 가장 작은 상어만 남습니다.",
        ),
        Text(
            "Print the second in which shark 1 is left alone, or -1 if that is later than 1,000.",
            "1번 상어만 남게 되는 시간을 출력합니다. 1,000초를 넘으면 -1입니다.",
        ),
    ),
)


# The input

SIDE = Field(Text("N (the side of the grid)", "N(격자의 크기)"), 2, 20, small=4, hard_max=30)
SHARKS = Field(Text("M (the number of sharks)", "M(상어의 수)"), 2, 400, small=4, hard_max=900)
DURATION = Field(Text("k (how long a smell lasts)", "k(냄새가 남는 시간)"), 1, 1000, small=5, hard_max=10**9)
CELL = Field(
    Text("the shark at row {row}, column {column} (0 for none)", "{row}행 {column}열의 상어(없으면 0)"), 0, 400
)
FACING = Field(Text("the direction of shark {index}", "{index}번 상어의 방향"), 1, 4)
RANKED_DIRECTION = Field(
    Text("a direction in a ranking of shark {index}", "{index}번 상어의 우선순위에 적힌 방향"), 1, 4
)

_MISNUMBERED = Text("the grid must hold each of 1 to M once.", "격자에는 1부터 M까지가 한 번씩 있어야 합니다.")
_NO_EMPTY_NEIGHBOUR = Text(
    "every shark must start next to an empty cell.", "처음에는 상어마다 옆에 빈칸이 있어야 합니다."
)
_INVALID_RANKING = Text(
    "each ranking must have 1, 2, 3 and 4 once.", "우선순위에는 1, 2, 3, 4가 한 번씩 나와야 합니다."
)


class Shark(NamedTuple):
    number: int
    cell: Cell
    facing: int
    rankings: list[list[int]]  # one for each direction that the shark can face


class Case(NamedTuple):
    side: int
    duration: int
    sharks: list[Shark]  # by number


def read_input(schema: InputSchema) -> Case:
    side, count, duration = schema.read_size(SIDE), schema.read_size(SHARKS), schema.read_number(DURATION)
    board = schema.read_board(CELL.replace_high(count), side, side)
    cells = sorted(filter(board.get, board), key=board.__getitem__)
    if [board[cell] for cell in cells] != list(range(1, count + 1)):
        schema.reject_input("misnumbered", _MISNUMBERED)
    if any(0 not in map(board.get, get_neighbors(cell)) for cell in cells):
        schema.reject_input("hemmed_in", _NO_EMPTY_NEIGHBOUR)
    facings = schema.read_numbers(FACING, count)
    rankings = [[read_ranking(schema) for _ in range(4)] for _ in schema.iterate_records(count)]
    return Case(side, duration, list(map(Shark, range(1, count + 1), cells, facings, rankings)))


def read_ranking(schema: InputSchema) -> list[int]:
    ranking = [schema.read_number(RANKED_DIRECTION) for _ in range(4)]
    if len(set(ranking)) < 4:
        schema.reject_input("misranked", _INVALID_RANKING)
    schema.end_line()
    return ranking


# The rules

DIRECTIONS = {1: UP, 2: DOWN, 3: LEFT, 4: RIGHT}


@dataclass
class Sea:
    sharks: list[Shark]
    owners: Board  # the shark whose smell is on each cell, or 0
    time_left: Board = field(default_factory=dict)  # the seconds that each smell has left
    seconds: int = 0


def simulate_case(case: Case) -> EventStream:
    sea = Sea(case.sharks, dict.fromkeys(list_cells(case.side, case.side), 0))
    leave_smells(sea, sea.sharks, case.duration)
    yield render_start(0, case, sea)
    for sea.seconds in range(1, 1001):
        arrivals = [move_shark(sea, shark) for shark in sea.sharks]
        winners: dict[Cell, Shark] = {}
        for shark in arrivals:  # the lowest number comes first
            winners.setdefault(shark.cell, shark)
        sea.sharks = list(winners.values())
        yield render_move(sea.seconds, case, sea, arrivals)
        fade_smells(sea)
        leave_smells(sea, sea.sharks, case.duration)
        yield render_smells(sea.seconds, case, sea)
        if len(sea.sharks) == 1:
            return sea.seconds
    return -1


def move_shark(sea: Sea, shark: Shark) -> Shark:
    """Return `shark` after one move. A move always exists: no other shark can have entered its previous cell."""
    for owner in 0, shark.number:
        for direction in shark.rankings[shark.facing - 1]:
            if sea.owners.get(cell := shift_cell(shark.cell, DIRECTIONS[direction])) == owner:
                return Shark(shark.number, cell, direction, shark.rankings)
    return shark


def fade_smells(sea: Sea) -> None:
    for cell in list(sea.time_left):
        sea.time_left[cell] -= 1
        if sea.time_left[cell] == 0:
            del sea.time_left[cell]
            sea.owners[cell] = 0


def leave_smells(sea: Sea, sharks: list[Shark], duration: int) -> None:
    for shark in sharks:
        sea.owners[shark.cell], sea.time_left[shark.cell] = shark.number, duration


# The replay

OWNERS, TIME_LEFT, TABLE = "smells", "fading", "sharks"


def build_scene(case: Case) -> Scene:
    rows = [Text("direction", "방향"), Text("next ranking", "다음 우선순위")]
    return Scene(
        panels={
            BOARD: Panel(Text("Sharks", "상어"), "actors"),
            OWNERS: Panel(Text("Whose smell", "냄새의 주인")),
            TIME_LEFT: Panel(Text("Seconds that it has left", "냄새의 남은 시간"), "table"),
            TABLE: Panel(Text("By shark", "상어별 상태"), "table", row_labels=rows),
        },
        value_labels={"score": Text("Seconds", "시간(초)"), "left": Text("Sharks left", "남은 상어")},
        legend={"best": Text("won a shared cell", "다른 상어를 쫓아냄")},
    )


def build_frame(case: Case, sea: Sea, caption: Text) -> Frame:
    board = build_grid({shark.cell: shark.number for shark in sea.sharks}, case.side, case.side)
    columns = [(0, "-")] * len(case.sharks)
    for number, _, facing, rankings in sea.sharks:
        columns[number - 1] = facing, "".join(ARROWS[DIRECTIONS[direction]] for direction in rankings[facing - 1])
    return (
        Frame(caption, board, score=sea.seconds, left=len(sea.sharks))
        .add_arrows({shark.cell: DIRECTIONS[shark.facing] for shark in sea.sharks})
        .add_grid(OWNERS, sea.owners)
        .add_grid(TIME_LEFT, build_grid(sea.time_left, case.side, case.side))
        .add_grid(TABLE, zip(*columns))
    )


@start
def render_start(case: Case, sea: Sea) -> Frame:
    return build_frame(
        case, sea, Text("Each shark leaves a smell where it starts.", "상어마다 처음 칸에 냄새를 남깁니다.")
    )


@phase("move", "이동")
def render_move(case: Case, sea: Sea, arrivals: list[Shark]) -> Frame:
    caption = Text(
        "Each shark takes its best-ranked cell with no smell.",
        "상어마다 냄새가 없는 칸 중 우선순위가 가장 높은 곳으로 갑니다.",
    )
    if backtracking := format_list(shark.number for shark in arrivals if sea.owners[shark.cell]):
        caption += Text(
            f"With no such cell, a shark goes to its own smell: {prefix_noun('shark', backtracking)}.",
            f"그런 칸이 없는 {backtracking}번은 자기 냄새가 있는 칸으로 갑니다.",
        )
    losers = [shark for shark in arrivals if shark not in sea.sharks]
    if expelled := format_list(shark.number for shark in losers):
        caption += Text(
            f"Driven out by a lower number: {prefix_noun('shark', expelled)}.",
            f"{expelled}번은 번호가 더 작은 상어와 만나 쫓겨납니다.",
        )
    frame = build_frame(case, sea, caption).mark_cells("best", {shark.cell for shark in losers})
    for shark in sea.sharks:
        frame.add_move(shark.number, [shift_cell(shark.cell, DIRECTIONS[shark.facing], -1), shark.cell])
    return frame


@phase("smell", "냄새")
def render_smells(case: Case, sea: Sea) -> Frame:
    caption = Text(
        f"Old smells lose a second, and vanish at 0. Each shark leaves a new one of {case.duration}.",
        f"있던 냄새는 1씩 줄어 0이 되면 사라집니다. 상어가 있는 칸에는 {case.duration}초짜리 냄새가 새로 남습니다.",
    )
    return build_frame(case, sea, caption)


# The mistakes


def move_and_leave_smell(sea: Sea, shark: Shark, duration: int) -> Shark:
    shark = move_shark(sea, shark)
    leave_smells(sea, [shark], duration)
    return shark


_LIMIT_RULE = Text("Second 1,000 is the last that counts.", "딱 1,000초까지만 답이 됩니다.")

MISTAKES = [
    Mistake(
        "smell-is-left-at-once",
        "move",
        {"[move_shark(sea, shark) for": "[move_and_leave_smell(sea, shark, case.duration) for"},
        Text("Sharks move one at a time", "이동하자마자 냄새를 남김"),
        Text(
            "All sharks choose before any new smell is left. The program leaves each smell at once, so later sharks "
            "avoid that cell.",
            "모든 상어가 갈 칸을 고른 뒤에 냄새를 남깁니다. 이 프로그램은 한 마리씩 바로 남겨서 뒤의 상어가 그 칸을 "
            "피해 갑니다.",
        ),
    ),
    Mistake(
        "no-turn-on-the-way-back",
        "move",
        {"cell, direction, shark.rankings": "cell, shark.facing if owner else direction, shark.rankings"},
        Text("No new direction on its own smell", "자기 냄새로 돌아갈 때 방향을 안 바꿈"),
        Text(
            "A shark always faces the way that it last moved. The program keeps the old direction when it goes to its "
            "own smell.",
            "상어는 항상 방금 움직인 방향을 봅니다. 이 프로그램은 자기 냄새가 있는 칸으로 갈 때 방향을 그대로 둡니다.",
        ),
    ),
    Mistake(
        "smell-fades-before-the-move",
        "move",
        {"fade_smells(sea)": "pass", "arrivals = ": "fade_smells(sea)\narrivals = "},
        Text("Smells vanish a second early", "냄새가 1초 일찍 사라짐"),
        Text(
            "A smell is still there when the sharks choose their kth move after it. The program lets it fade before "
            "they choose.",
            "냄새는 k번째 이동을 고를 때까지 남아 있습니다. 이 프로그램은 이동하기 전에 냄새부터 줄입니다.",
        ),
    ),
    Mistake(
        "stops-at-999",
        None,
        {"1001": "1000"},
        Text("Exactly 1,000 gives -1", "딱 1,000초일 때 -1을 출력"),
        _LIMIT_RULE + Text("The program gives up a second early.", "이 프로그램은 1초 일찍 포기합니다."),
    ),
    Mistake(
        "goes-on-to-1001",
        None,
        {"1001": "1002"},
        Text("1,001 is printed", "1,001초를 답으로 출력"),
        _LIMIT_RULE
        + Text(
            "The program plays one more, and prints 1001 in place of -1.",
            "이 프로그램은 1초 더 진행해서 -1 대신 1001을 출력합니다.",
        ),
    ),
]


# The shapes


def build_rows(side: int, duration: int, sharks: list[Shark]) -> Rows:
    board = build_grid({shark.cell: number for number, shark in enumerate(sharks, 1)}, side, side)
    rankings = (ranking for shark in sharks for ranking in shark.rankings)
    return [[side, len(sharks), duration], *board, [shark.facing for shark in sharks], *rankings]


def generate_random_sharks(context: GeneratorContext, duration: int, *, one_colour: bool = True) -> Rows:
    """Place sharks at random. On small grids, try up to 8 times for a game that ends early.

    Sharks on opposite checkerboard colours never meet, and many games give -1 even with `one_colour`.
    """
    side, colour = context.pick_size(SIDE), context.randrange(2)
    cells = [cell for cell in list_cells(side, side) if sum(cell) % 2 == colour]
    if not one_colour:  # every third diagonal stays empty, so each shark has an empty neighbour
        cells = [cell for cell in list_cells(side, side) if sum(cell) % 3 != 1]
    for _ in range(8 if side < 8 else 1):
        placements = enumerate(context.sample(cells, context.pick_size(SHARKS.replace_high(len(cells)))), 1)
        sharks = [
            Shark(*placement, context.randint(1, 4), [context.sample(list(DIRECTIONS), 4) for _ in DIRECTIONS])
            for placement in placements
        ]
        if count_short_game_steps(Case(side, duration, sharks)):
            break
    return build_rows(side, duration, sharks)


def count_short_game_steps(case: Case) -> int | None:
    """Return the number of steps of the game, or None if it has 80 or more."""
    steps = sum(1 for _ in islice(simulate_case(case), 80))
    return steps if steps < 80 else None


SHAPES = [
    Shape(
        "random",
        Text("sharks that may never meet", "영영 못 만나는 상어도 있음"),
        lambda context: generate_random_sharks(context, context.pick_size(DURATION), one_colour=False),
    ),
    Shape(
        "brief",
        Text("smells soon fade", "냄새가 금방 사라짐"),
        lambda context: generate_random_sharks(context, context.randint(1, 4)),
    ),
    Shape(
        "lasting",
        Text("smells hem the sharks in", "냄새에 갇혀 되돌아감"),
        lambda context: generate_random_sharks(context, context.pick_size(DURATION.replace_bounds(4, 40), small=12)),
    ),
]


def generate_reductions(case: Case) -> Iterator[Rows]:
    """Yield `case` with some sharks removed and the rest renumbered, or with one shark's rankings sorted."""
    for sharks in generate_deletions(case.sharks):
        yield build_rows(case.side, case.duration, sharks)
    for target in case.sharks:
        sharks = [
            shark._replace(rankings=[list(DIRECTIONS)] * 4) if shark is target else shark for shark in case.sharks
        ]
        yield build_rows(case.side, case.duration, sharks)


def estimate_cost(case: Case) -> int:
    return (case.side**2 // 4 + len(case.sharks)) * (count_short_game_steps(case) or 2000) + 50 * len(case.sharks)


PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=estimate_cost,
    reduction_pass=generate_reductions,
)
