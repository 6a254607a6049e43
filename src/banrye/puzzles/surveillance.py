"""Surveillance: precompute the cells that each camera sees at each angle. A choice is then a union of sets."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import DIRECTION_NAMES, EventStream, Frame, phase, start
from banrye.kit.grid import (
    EMPTY,
    FOUR_DIRECTIONS,
    Board,
    Cell,
    Direction,
    build_grid,
    find_cells,
    list_cells,
    shift_cell,
)
from banrye.kit.limits import Baekjoon, Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import RANDOM, GeneratorContext, Rows, Shape
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text, format_count

METADATA = PuzzleMetadata(
    id="surveillance",
    title=Text("Surveillance", "감시"),
    aliases=("15683", "odd-chess", "이상한 체스"),
    exam="2018 H1",
    kind="search",
    judges=[Baekjoon(1, 512), Codetree()],
    rules=(
        Text(
            "A cell is empty (0), a wall (6) or one of at most 8 cameras. Camera 1 looks one way, 2 two opposite "
            "ways, 3 two ways at a right angle, 4 three ways and 5 all four. Each may be turned in steps of 90°.",
            "칸은 빈칸(0), 벽(6), CCTV(1~5) 중 하나이고 CCTV는 8개 이하입니다. 1번은 한 방향, 2번은 서로 반대인 두 "
            "방향, 3번은 직각인 두 방향, 4번은 세 방향, 5번은 네 방향을 보며, 각각 90°씩 돌릴 수 있습니다.",
        ),
        Text(
            "A camera sees along its row or column as far as a wall, and past other cameras. An empty cell that none "
            "sees is a blind spot. Print the fewest blind spots that there can be.",
            "CCTV는 가로나 세로로 벽에 막힐 때까지 보고, 다른 CCTV는 통과합니다. 어느 CCTV도 보지 못하는 "
            "빈칸(사각지대) 개수의 최솟값을 출력합니다.",
        ),
    ),
)


# The input

CAMERAS, WALL = (1, 2, 3, 4, 5), 6
MAX_CAMERAS = 8

HEIGHT = Field(Text("N (the number of rows)", "N(세로 크기)"), 1, 8, small=5, hard_max=20)
WIDTH = Field(Text("M (the number of columns)", "M(가로 크기)"), 1, 8, small=5, hard_max=20)
CELL = Field(Text("the cell at row {row}, column {column}", "{row}행 {column}열의 칸"), EMPTY, WALL)

_TOO_MANY_CAMERAS = Text("there must be at most 8 cameras.", "CCTV는 8개 이하여야 합니다.")


def read_input(schema: InputSchema) -> Board:
    office = schema.read_board(CELL, schema.read_size(HEIGHT), schema.read_size(WIDTH))
    if len(find_cells(office, *CAMERAS)) > MAX_CAMERAS:
        schema.reject_input("too_many_cameras", _TOO_MANY_CAMERAS)
    return office


# The rules

VIEW_OFFSETS = {1: (0,), 2: (0, 2), 3: (0, 1), 4: (0, 1, 2), 5: (0, 1, 2, 3)}  # in quarter turns
ANGLE_COUNTS = {1: 4, 2: 2, 3: 4, 4: 4, 5: 1}  # distinct rotations of each kind


class View(NamedTuple):
    camera: Cell
    directions: list[Direction]
    seen: set[Cell]


def simulate_case(office: Board) -> EventStream:
    yield render_start(0, office)
    options = [list(generate_views(office, camera)) for camera in find_cells(office, *CAMERAS)]
    best = max(product(*options), key=lambda views: len(get_watched_cells(views)))
    blind = set(find_cells(office, EMPTY)) - get_watched_cells(best)

    # The search is complete. The rest replays the best choice.
    for count in range(len(best)):
        yield render_aim(1, office, best[: count + 1])
    yield render_count(1, office, best, blind)
    return len(blind)


def generate_views(office: Board, camera: Cell) -> Iterator[View]:
    kind = office[camera]
    for angle in range(ANGLE_COUNTS[kind]):
        # FOUR_DIRECTIONS goes clockwise
        directions = [FOUR_DIRECTIONS[(angle + offset) % 4] for offset in VIEW_OFFSETS[kind]]
        seen = {cell for direction in directions for cell in scan_visible_cells(office, camera, direction)}
        yield View(camera, directions, seen)


def scan_visible_cells(office: Board, camera: Cell, direction: Direction) -> Iterator[Cell]:
    """Yield the empty cells that `camera` sees in `direction`."""
    cell = shift_cell(camera, direction)
    while cell in office and office[cell] != WALL:
        if office[cell] == EMPTY:
            yield cell
        cell = shift_cell(cell, direction)


def get_watched_cells(views: Sequence[View]) -> set[Cell]:
    return set().union(*[view.seen for view in views])


# The replay

WATCHED = 7


def build_scene(office: Board) -> Scene:
    return Scene(
        panels={BOARD: Panel(Text("Office", "사무실"), symbols={WATCHED: "+"}, solid=(WALL,))},
        value_labels={"score": Text("Blind spots", "사각지대")},
        legend={
            "best": Text("this camera", "이번 CCTV"),
            "trail": Text("what it sees", "이번 CCTV가 보는 칸"),
            "focus": Text("blind spot", "사각지대"),
        },
    )


def build_frame(office: Board, views: Sequence[View], caption: Text) -> Frame:
    office = office | dict.fromkeys(get_watched_cells(views), WATCHED)
    return Frame(caption, office, score=len(find_cells(office, EMPTY)))


@start
def render_start(office: Board) -> Frame:
    caption = Text(
        "1 to 5 are cameras, and only walls block their sight. A watched cell will show + (7).",
        "1~5는 CCTV이고, 시야는 벽에만 막힙니다. 감시되는 칸은 +(7)로 표시합니다.",
    )
    return build_frame(office, (), caption)


@phase("aim", "방향 정하기")
def render_aim(office: Board, views: Sequence[View]) -> Frame:
    camera, directions, seen = views[-1]
    names, new = [DIRECTION_NAMES[name] for name in directions], len(seen - get_watched_cells(views[:-1]))
    caption = Text(
        f"Camera {office[camera]} at {format_cell(camera)} looks {', '.join(name.en for name in names)}. It sees "
        f"{format_count(new, 'cell')} that none saw before.",
        f"{format_cell(camera)}의 {office[camera]}번 CCTV가 {', '.join(name.ko for name in names)}을 봅니다. "
        f"새로 감시되는 칸은 {new}개입니다.",
    )
    return build_frame(office, views, caption).mark_cells("best", [camera]).mark_cells("trail", sorted(seen))


@phase("count", "사각지대")
def render_count(office: Board, views: Sequence[View], blind: set[Cell]) -> Frame:
    caption = Text(
        f"Blind spots: {len(blind)}. No way of turning the cameras leaves fewer.",
        f"사각지대는 {len(blind)}칸입니다. CCTV를 어떻게 돌려도 이보다 줄지 않습니다.",
    )
    return build_frame(office, views, caption).mark_cells("focus", sorted(blind))


# The mistakes


def choose_views_greedily(options: list[list[View]]) -> list[list[View]]:
    chosen: list[View] = []
    for views in options:
        chosen.append(max(views, key=lambda view: len(get_watched_cells([*chosen, view]))))
    return [[view] for view in chosen]


_MISSING_ANGLE_EDITS = [
    {"in range(ANGLE_COUNTS[kind])": f"in [angle for angle in range(ANGLE_COUNTS[kind]) if (kind, angle) != {missing}]"}
    for missing in product((3, 4), range(4))
]

MISTAKES = [
    Mistake(
        "cameras-block-sight",
        "aim",
        {"office[cell] != WALL": "office[cell] == EMPTY"},
        Text("A camera blocks another's sight", "CCTV가 다른 CCTV에 막힘"),
        Text(
            "A camera sees past other cameras. The program stops at one, as at a wall.",
            "CCTV는 다른 CCTV를 통과해서 봅니다. 이 프로그램은 벽을 만난 것처럼 멈춥니다.",
        ),
    ),
    Mistake(
        "sees-through-walls",
        "aim",
        {" and office[cell] != WALL": ""},
        Text("A camera sees through walls", "벽 너머까지 감시"),
        Text(
            "Sight ends at a wall. The program only skips the wall's cell, and goes on.",
            "벽을 만나면 더 볼 수 없습니다. 이 프로그램은 벽 칸만 건너뛰고 계속 나아갑니다.",
        ),
    ),
    Mistake(
        "directions-out-of-order",
        "aim",
        {"FOUR_DIRECTIONS[": "(UP, DOWN, LEFT, RIGHT)["},
        Text("The directions don't go round in order", "방향 배열이 회전 순서가 아님"),
        Text(
            "Adding 1 to a direction is a 90° turn only if the list goes round. The program's has opposite ways side "
            "by side, so cameras 2 and 3 look the wrong ways.",
            "방향에 1을 더해 90° 돌리려면 방향 배열이 회전 순서여야 합니다. 이 프로그램은 상, 하, 좌, 우처럼 적어서 "
            "2번과 3번이 엉뚱한 쪽을 봅니다.",
        ),
        variants=[{"FOUR_DIRECTIONS[": "(UP, DOWN, RIGHT, LEFT)["}],
    ),
    Mistake(
        "one-angle-missing",
        "aim",
        _MISSING_ANGLE_EDITS[0],
        Text("One angle is never tried", "회전 한 가지를 빠뜨림"),
        Text(
            "Cameras 3 and 4 have four angles each. The program never tries one that is needed here.",
            "3번과 4번 CCTV는 놓는 방법이 네 가지씩입니다. 이 프로그램은 이 입력에 필요한 한 가지를 확인하지 않습니다.",
        ),
        variants=_MISSING_ANGLE_EDITS[1:],
    ),
    Mistake(
        "cameras-aimed-greedily",
        "aim",
        {"product(*options)": "product(*choose_views_greedily(options))"},
        Text("Each camera is aimed by itself", "CCTV마다 그리디로 방향을 정함"),
        Text(
            "A camera's best angle depends on all the others. The program gives each the angle that sees most for "
            "now, and tries no other.",
            "가장 좋은 방향은 다른 CCTV에 따라 달라집니다. 이 프로그램은 당장 가장 많이 보는 방향으로 하나씩 정하고 "
            "다른 조합은 보지 않습니다.",
        ),
    ),
]


# The shapes

_CAMERA_COUNT = Field(Text("the number of cameras", "CCTV의 개수"), 0, MAX_CAMERAS, small=4)


def generate_office(
    context: GeneratorContext, kinds: Sequence[int], wall_probability: float, min_cameras: int = 2
) -> Rows:
    height, width = context.pick_size(HEIGHT), context.pick_size(WIDTH)
    cells = context.sample(list_cells(height, width), height * width)
    pieces = {cell: WALL for cell in cells if context.random() < wall_probability}
    pieces |= {
        cell: context.choice(kinds)
        for cell in cells[: context.pick_size(_CAMERA_COUNT.replace_bounds(min_cameras, MAX_CAMERAS))]
    }
    return [[height, width], *build_grid(pieces, height, width)]


SHAPES = [
    RANDOM._replace(generator=lambda context: generate_office(context, CAMERAS, context.random() ** 2, min_cameras=0)),
    Shape(
        "open",
        Text("no walls, so sights cross", "벽이 없어 시야가 겹침"),
        lambda context: generate_office(context, CAMERAS, 0),
    ),
    Shape(
        "turning",
        Text("only 1, 3 and 4, so the most choices", "1, 3, 4번만 있어 경우의 수가 최대"),
        lambda context: generate_office(context, (1, 3, 4), 0.1),
    ),
    Shape(
        "one-kind",
        Text("all cameras alike", "CCTV가 한 종류"),
        lambda context: generate_office(context, [context.choice(CAMERAS)], 0.15, min_cameras=1),
    ),
]


def estimate_cost(office: Board) -> int:
    return (prod(ANGLE_COUNTS.get(kind, 1) for kind in office.values()) // 2 + 20) * len(office)


PUZZLE = Puzzle(
    METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES, cost_model=estimate_cost, goals=["min"]
)
