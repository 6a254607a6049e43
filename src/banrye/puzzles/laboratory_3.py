"""Laboratory 3: run one BFS per virus. For any choice, a cell is infected by the nearest active virus."""

from itertools import combinations
from math import comb
from typing import NamedTuple

from banrye.kit.bfs import compute_distances, iterate_bfs_layers
from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, format_list, phase, start
from banrye.kit.grid import EMPTY, Board, Cell, build_grid, find_cells, get_manhattan_distance, list_cells
from banrye.kit.limits import Baekjoon, Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import RANDOM, GeneratorContext, Rows, Shape
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text, format_count

METADATA = PuzzleMetadata(
    id="laboratory-3",
    title=Text("Laboratory 3", "연구소 3"),
    aliases=("17142", "vaccine-for-virus", "바이러스 백신"),
    exam="2019 H1",
    kind="search",
    judges=[Baekjoon(0.25, 512, vm_seconds=1.5), Codetree()],
    rules=(
        Text(
            "A cell is empty (0), a wall (1) or an inactive virus (2). There are M to 10 viruses, and you activate M "
            "of them. Each second, the active ones spread up, down, left and right, to every cell but a wall. An "
            "inactive virus that they reach becomes active.",
            "칸은 빈칸(0), 벽(1), 비활성 바이러스(2) 중 하나입니다. 바이러스는 M~10개이고 그중 M개를 활성화합니다. "
            "활성 바이러스는 1초마다 벽이 아닌 상하좌우 칸으로 퍼지고, 비활성 바이러스에 닿으면 그것도 활성이 됩니다.",
        ),
        Text(
            "Print the fewest seconds until no cell is empty, or -1 if no choice does it. A virus may stay inactive.",
            "빈칸이 모두 없어지는 최소 시간을 출력하고, 어떻게 골라도 안 되면 -1을 출력합니다. 비활성 바이러스는 남아 "
            "있어도 됩니다.",
        ),
    ),
)


# The input

WALL, VIRUS = 1, 2
MAX_VIRUSES = 10

SIDE = Field(Text("N (the side of the laboratory)", "N(연구소의 크기)"), 4, 50, small=5, hard_min=1, hard_max=100)
CHOSEN = Field(Text("M (the number of viruses to activate)", "M(활성화할 바이러스의 수)"), 1, MAX_VIRUSES, small=3)
CELL = Field(Text("the cell at row {row}, column {column}", "{row}행 {column}열의 칸"), EMPTY, VIRUS)

_INVALID_VIRUS_COUNT = Text("there must be M to 10 viruses.", "바이러스는 M개 이상 10개 이하여야 합니다.")


class Case(NamedTuple):
    lab: Board
    chosen: int
    viruses: list[Cell]


def read_input(schema: InputSchema) -> Case:
    side, chosen = schema.read_size(SIDE), schema.read_number(CHOSEN)
    lab = schema.read_board(CELL, side, side)
    viruses = find_cells(lab, VIRUS)
    if not chosen <= len(viruses) <= MAX_VIRUSES:
        schema.reject_input("virus_count", _INVALID_VIRUS_COUNT)
    return Case(lab, chosen, viruses)


# The rules

ACTIVE = 3
INFINITY = 10**9


def simulate_case(case: Case) -> EventStream:
    lab = case.lab
    yield render_start(0, lab, case.chosen)
    empty, passable = find_cells(lab, EMPTY), set(find_cells(lab, EMPTY, VIRUS))
    arrivals = {virus: compute_arrival_times(virus, passable, empty) for virus in case.viruses}
    seconds = {active: compute_fill_time(arrivals, active) for active in combinations(case.viruses, case.chosen)}
    best = min(seconds, key=seconds.__getitem__)

    # The search is complete. The rest replays the best choice.
    lab |= dict.fromkeys(best, ACTIVE)
    yield render_activate(1, lab, best, seconds[best], len(seconds))
    second = 0
    for second, frontier in enumerate(list(iterate_bfs_layers(best, passable))[1:][: seconds[best]], 1):
        lab |= dict.fromkeys(frontier, ACTIVE)
        yield render_spread(1, lab, frontier, second)
    yield render_completion(1, lab, second)
    return seconds[best] if seconds[best] < INFINITY else -1


def compute_arrival_times(virus: Cell, passable: set[Cell], empty: list[Cell]) -> list[int]:
    """Return the time at which `virus` alone would reach each empty cell."""
    distance = compute_distances([virus], passable)
    return [distance.get(cell, INFINITY) for cell in empty]


def compute_fill_time(arrivals: dict[Cell, list[int]], active: tuple[Cell, ...]) -> int:
    """Each empty cell is infected at its earliest arrival time. The latest of those times is the result."""
    return max(map(min, zip(*(arrivals[virus] for virus in active))), default=0)


# The replay


def build_scene(case: Case) -> Scene:
    symbols = {WALL: "#", VIRUS: "v", ACTIVE: "@"}
    return Scene(
        panels={BOARD: Panel(Text("Laboratory", "연구소"), symbols=symbols, solid=[WALL])},
        value_labels={"score": Text("Seconds", "시간(초)"), "empty": Text("Empty cells", "남은 빈칸")},
        legend={
            "best": Text("activated", "활성화한 바이러스"),
            "trail": Text("just reached", "방금 퍼진 칸"),
            "focus": Text("out of reach", "닿지 못한 빈칸"),
        },
    )


def build_frame(lab: Board, second: int, caption: Text) -> Frame:
    return Frame(caption, lab, score=second, empty=len(find_cells(lab, EMPTY)))


@start
def render_start(lab: Board, chosen: int) -> Frame:
    caption = Text(
        f"# (1) is a wall and v (2) an inactive virus. Activate {chosen} of the viruses.",
        f"#(1)은 벽, v(2)는 비활성 바이러스입니다. 이 중 {chosen}개를 활성화합니다.",
    )
    return build_frame(lab, 0, caption)


@phase("activate", "활성화")
def render_activate(lab: Board, active: tuple[Cell, ...], seconds: int, choice_count: int) -> Frame:
    cells = format_list(map(format_cell, active))
    caption = Text(
        f"Activating {cells} (@) takes {format_count(seconds, 'second')}. Of {format_count(choice_count, 'choice')}, "
        "none is quicker.",
        f"{cells}의 바이러스를 활성화하면(@) {seconds}초 걸립니다. {choice_count:,}가지 경우 중 최소입니다.",
    )
    if seconds == INFINITY:
        caption = Text(
            f"No choice reaches every empty cell. As an example, activate {cells} (@).",
            f"어떻게 골라도 빈칸이 남습니다. 예를 들어 {cells}의 바이러스를 활성화해(@) 봅니다.",
        )
    return build_frame(lab, 0, caption).mark_cells("best", active)


@phase("spread", "확산")
def render_spread(lab: Board, frontier: list[Cell], second: int) -> Frame:
    caption = Text(
        f"In second {second} the virus reaches {format_count(len(frontier), 'more cell')}.",
        f"{second}초에 바이러스가 {len(frontier)}칸으로 더 퍼집니다.",
    )
    return build_frame(lab, second, caption).mark_cells("trail", frontier)


@phase("finish", "종료")
def render_completion(lab: Board, second: int) -> Frame:
    caption = Text(f"No cell is empty at second {second}.", f"{second}초에 빈칸이 하나도 없습니다.")
    if missed := find_cells(lab, EMPTY):
        caption = Text("Some empty cells are out of reach: -1.", "닿지 못하는 빈칸이 있어서 답은 -1입니다.")
    elif find_cells(lab, VIRUS):
        caption += Text("Inactive viruses need not be reached.", "비활성 바이러스까지 퍼질 필요는 없습니다.")
    return build_frame(lab, second, caption).mark_cells("focus", missed)


# The mistakes

_SECONDS = "compute_fill_time(arrivals, active)"

MISTAKES = [
    Mistake(
        "waits-for-inactive-viruses",
        "spread",
        {_SECONDS: f"max({_SECONDS}, *compute_distances(active, passable).values())"},
        Text("The time runs on to the inactive viruses", "비활성 바이러스에 닿는 시간까지 셈"),
        Text(
            "The time stops once no cell is empty. The program goes on counting while it reaches inactive viruses.",
            "빈칸이 없어지는 순간 끝입니다. 이 프로그램은 그 뒤에 비활성 바이러스로 퍼지는 시간까지 셉니다.",
        ),
        variants=[{"(virus, passable, empty)": "(virus, passable, empty + case.viruses)"}],
    ),
    Mistake(
        "inactive-virus-blocks",
        "spread",
        {"set(find_cells(lab, EMPTY, VIRUS))": "set(find_cells(lab, EMPTY))"},
        Text("An inactive virus bars the way", "비활성 바이러스를 지나가지 못함"),
        Text(
            "The virus spreads through an inactive one, a second a cell. The program treats it as a wall.",
            "비활성 바이러스가 있는 칸도 똑같이 1초에 지나갑니다. 이 프로그램은 벽으로 취급합니다.",
        ),
    ),
    Mistake(
        "full-from-the-start",
        None,
        {"default=0": "default=INFINITY"},
        Text("No empty cell at the start", "처음부터 빈칸이 없는 경우를 놓침"),
        Text(
            "If no cell is empty to begin with, the answer is 0. The program has no case for that.",
            "처음부터 빈칸이 없으면 답은 0입니다. 이 프로그램은 그 경우를 따로 처리하지 않습니다.",
        ),
        variants=[{"default=0": "default=1"}],
    ),
    Mistake(
        "first-viruses-always-chosen",
        "activate",
        {"combinations(case.viruses, case.chosen)": "[tuple(case.viruses[: case.chosen])]"},
        Text("Always the first M viruses", "항상 앞의 M개만 활성화"),
        Text(
            "Any M viruses may be activated. The program always starts from the first M, as with `virus[i]` for "
            "`virus[chosen[i]]`.",
            "바이러스는 어떤 M개든 고를 수 있습니다. 이 프로그램은 항상 앞의 M개에서 시작합니다. `virus[chosen[i]]` "
            "대신 `virus[i]`를 쓰면 이렇게 됩니다.",
        ),
    ),
]


# The shapes


def generate_lab(context: GeneratorContext, wall_density: float, *, clustered: bool = False) -> Rows:
    side = context.pick_size(SIDE)
    cells = context.sample(list_cells(side, side), side * side)
    if clustered:
        centre = cells[0]
        cells.sort(key=lambda cell: get_manhattan_distance(cell, centre))
    viruses = cells[: context.pick_size(CHOSEN, small=6)]
    free = {cell for cell in cells if context.random() >= wall_density}
    if context.random() < 0.8:  # otherwise nearly every large input's answer would be -1
        free &= compute_distances(viruses, free).keys()
    pieces = {cell: WALL for cell in cells if cell not in free} | dict.fromkeys(viruses, VIRUS)
    # half maximizes the combinations
    chosen = context.choice((context.randint(1, len(viruses)), (len(viruses) + 1) // 2))
    return [[side, chosen], *build_grid(pieces, side, side)]


def generate_corridor(context: GeneratorContext) -> Rows:
    side, viruses = context.pick_size(SIDE), context.randint(1, 3)
    walls = [
        (row, column) for row, column in list_cells(side, side) if row % 2 and column != (side - 1) * (row % 4 == 1)
    ]
    pieces = dict.fromkeys(walls, WALL) | dict.fromkeys(list_cells(1, viruses), VIRUS)
    return [[side, context.randint(1, viruses)], *build_grid(pieces, side, side)]


SHAPES = [
    RANDOM._replace(generator=lambda context: generate_lab(context, context.uniform(0.1, 0.6))),
    Shape(
        "open",
        Text("no walls, so the most to search", "벽이 없어 탐색할 칸이 최대"),
        lambda context: generate_lab(context, 0),
    ),
    Shape(
        "huddled",
        Text("the viruses stand together", "바이러스가 한곳에 모여 있음"),
        lambda context: generate_lab(context, 0.3, clustered=True),
    ),
    Shape(
        "cramped",
        Text("few empty cells, or none", "빈칸이 거의 없거나 아예 없음"),
        lambda context: generate_lab(context, 0.85),
    ),
    Shape("corridor", Text("one long winding way", "길고 구불구불한 외길"), generate_corridor),
]


def estimate_cost(case: Case) -> int:
    return 5 * len(case.lab) + comb(len(case.viruses), case.chosen) * (len(case.lab) + len(find_cells(case.lab, EMPTY)))


PUZZLE = Puzzle(
    METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES, cost_model=estimate_cost, goals=["fewest"]
)
