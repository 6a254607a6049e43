"""Laboratory: there are at most 62 empty cells, so try every combination of three, with a BFS for each."""

from itertools import combinations
from math import comb

from banrye.kit.bfs import compute_distances, iterate_bfs_layers
from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, format_list, phase, start
from banrye.kit.grid import EMPTY, Board, Cell, find_cells
from banrye.kit.limits import Baekjoon, Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import Shape
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text, format_count
from banrye.puzzles.fast.laboratory import maximize_safe_cells

METADATA = PuzzleMetadata(
    id="laboratory",
    title=Text("Laboratory", "연구소"),
    aliases=("14502", "firewall-installation", "방화벽 설치하기"),
    exam="2017 H1",
    kind="search",
    judges=[Baekjoon(2, 512), Codetree()],
    rules=(
        Text(
            "A cell is empty (0), a wall (1) or a virus (2). Build exactly three new walls, on empty cells. The "
            "viruses then spread up, down, left and right into every empty cell that they can reach.",
            "칸은 빈칸(0), 벽(1), 바이러스(2) 중 하나입니다. 빈칸에 벽을 꼭 3개 새로 세우고 나면, 바이러스가 "
            "상하좌우의 빈칸으로 끝까지 퍼집니다.",
        ),
        Text(
            "Print the most empty cells that can stay free of the virus. There are 2 to 10 viruses and at least 3 "
            "empty cells.",
            "바이러스가 닿지 않은 빈칸(안전 영역)의 최댓값을 출력합니다. 바이러스는 2~10개, 빈칸은 3개 이상입니다.",
        ),
    ),
)


# The input

WALL, VIRUS = 1, 2

HEIGHT = Field(Text("N (the number of rows)", "N(세로 크기)"), 3, 8, small=4, hard_min=1, hard_max=10)
WIDTH = Field(Text("M (the number of columns)", "M(가로 크기)"), 3, 8, small=5, hard_min=1, hard_max=10)
CELL = Field(Text("the cell at row {row}, column {column}", "{row}행 {column}열의 칸"), EMPTY, WALL)

_TOO_FEW_EMPTY_CELLS = Text(
    "there must be 3 empty cells for the new walls.", "벽을 세울 빈칸이 3개 이상 있어야 합니다."
)


def read_input(schema: InputSchema) -> Board:
    lab = schema.read_board(CELL, schema.read_size(HEIGHT), schema.read_size(WIDTH), pieces={VIRUS: range(2, 11)})
    if len(find_cells(lab, EMPTY)) < 3:
        schema.reject_input("too_few_empty_cells", _TOO_FEW_EMPTY_CELLS)
    return lab


# The rules

NEW_WALL = 3


def simulate_case(lab: Board) -> EventStream:
    yield render_start(0, lab)
    empty, viruses = find_cells(lab, EMPTY), find_cells(lab, VIRUS)
    safe = {walls: count_safe_cells(set(empty) - set(walls), viruses) for walls in combinations(empty, 3)}
    best = max(safe, key=safe.__getitem__)

    # The search is complete. The rest replays the best choice.
    lab |= dict.fromkeys(best, NEW_WALL)
    yield render_build(1, lab, best, safe[best], len(safe))
    for frontier in list(iterate_bfs_layers(viruses, find_cells(lab, EMPTY)))[1:]:
        lab |= dict.fromkeys(frontier, VIRUS)
        yield render_spread(1, lab, frontier)
    yield render_count(1, lab, safe[best])
    return safe[best]


def count_safe_cells(empty: set[Cell], viruses: list[Cell]) -> int:
    """Run one multi-source BFS from all viruses."""
    infected = compute_distances(viruses, empty)
    return len(empty - infected.keys())


# The replay


def build_scene(lab: Board) -> Scene:
    return Scene(
        panels={BOARD: Panel(Text("Laboratory", "연구소"), symbols={NEW_WALL: "W"}, solid=(WALL, NEW_WALL))},
        value_labels={"score": Text("Empty cells", "남은 빈칸")},
        legend={
            "best": Text("new wall", "새로 세운 벽"),
            "trail": Text("just infected", "방금 퍼진 칸"),
            "focus": Text("safe", "안전 영역"),
        },
    )


def build_frame(lab: Board, caption: Text) -> Frame:
    return Frame(caption, lab, score=len(find_cells(lab, EMPTY))).mark_cells("best", find_cells(lab, NEW_WALL))


@start
def render_start(lab: Board) -> Frame:
    return build_frame(lab, Text("1 is a wall and 2 a virus.", "1은 벽, 2는 바이러스입니다."))


@phase("build", "벽 세우기")
def render_build(lab: Board, walls: tuple[Cell, ...], safe: int, choice_count: int) -> Frame:
    cells = format_list(map(format_cell, walls))
    caption = Text(
        f"New walls (W) at {cells} keep {format_count(safe, 'cell')} safe. Of {format_count(choice_count, 'choice')}, "
        "none does better.",
        f"{cells}에 벽(W)을 세우면 {safe}칸이 안전합니다. {choice_count:,}가지 경우 중 최대입니다.",
    )
    return build_frame(lab, caption)


@phase("spread", "확산")
def render_spread(lab: Board, frontier: list[Cell]) -> Frame:
    caption = Text(
        f"The virus spreads into {format_count(len(frontier), 'cell')}.", f"바이러스가 {len(frontier)}칸 늘어납니다."
    )
    return build_frame(lab, caption).mark_cells("trail", frontier)


@phase("count", "안전 영역")
def render_count(lab: Board, safe: int) -> Frame:
    caption = Text(
        f"The virus can go no further. Safe cells: {safe}.", f"더 퍼질 곳이 없습니다. 안전 영역은 {safe}칸입니다."
    )
    return build_frame(lab, caption).mark_cells("focus", find_cells(lab, EMPTY))


# The mistakes

_CHOICE_RULE = Text(
    "The three walls may stand on any three empty cells.", "벽 3개는 빈칸이면 어디에나 세울 수 있습니다."
)

MISTAKES = [
    Mistake(
        "columns-never-go-back",
        "build",
        {
            "combinations(empty, 3)": "combinations(empty, 3) if walls[0][1] <= walls[1][1] <= walls[2][1]",
            "best = ": "safe = safe or {(): 0}\nbest = ",
        },
        Text("The next row starts at the last wall's column", "다음 행도 이전 벽의 열부터 탐색"),
        _CHOICE_RULE
        + Text(
            "The program's inner loop starts at the last wall's column in every row, so it never puts a wall further "
            "left.",
            "이 프로그램은 행이 바뀌어도 안쪽 반복문을 이전 벽의 열부터 시작해서, 그보다 왼쪽에는 벽을 못 세웁니다.",
        ),
    ),
    Mistake(
        "fewer-walls",
        "build",
        {"for walls in combinations(empty, 3)": "for count in range(4) for walls in combinations(empty, count)"},
        Text("Fewer than three walls", "벽을 3개보다 적게 세움"),
        Text(
            "Exactly three walls are built, even where they only cost safe cells. The program also counts choices of "
            "fewer.",
            "안전 영역이 줄더라도 벽은 꼭 3개를 세워야 합니다. 이 프로그램은 더 적게 세운 경우도 답으로 칩니다.",
        ),
    ),
    Mistake(
        "one-virus-only",
        "spread",
        {"compute_distances(viruses,": "compute_distances(viruses[-1:],"},
        Text("Only one virus spreads", "바이러스 하나만 퍼뜨림"),
        Text(
            "Every virus spreads. The program keeps only the last one that it read.",
            "모든 바이러스가 퍼집니다. 이 프로그램은 마지막으로 읽은 하나만 퍼뜨립니다.",
        ),
        variants=[{"compute_distances(viruses,": "compute_distances(viruses[:1],"}],
    ),
    Mistake(
        "new-walls-count-as-safe",
        None,
        {"len(empty - infected.keys())": "len(empty - infected.keys()) + 3"},
        Text("The new walls count as safe cells", "새로 세운 벽도 안전 영역으로 셈"),
        Text(
            "A cell with a new wall is no longer empty. The program doesn't take those three off its count.",
            "벽을 세운 칸은 더 이상 빈칸이 아닙니다. 이 프로그램은 빈칸 수에서 그 3칸을 빼지 않습니다.",
        ),
    ),
]


# The shapes

SHAPES = [
    Shape("open", Text("no walls, so the most choices", "벽이 없어 경우의 수가 최대"), {CELL: (EMPTY,)}),
    Shape("rooms", Text("walls with gaps to close", "막을 틈이 있는 벽"), {CELL: (EMPTY, EMPTY, WALL)}),
    Shape("cramped", Text("few empty cells", "빈칸이 거의 없음"), {CELL: (EMPTY, WALL, WALL)}),
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=lambda lab: (comb(len(find_cells(lab, EMPTY)), 3) + 10) * len(lab),
    fast_solver=maximize_safe_cells,
    goals=["max"],
)
