"""Dragon Curve: store a curve as its directions. Each generation appends them in reverse, each turned left."""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, phase, start
from banrye.kit.grid import DOWN, LEFT, RIGHT, UP, Cell, build_grid, shift_cell
from banrye.kit.limits import Baekjoon
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape, Size
from banrye.model.steps import ARROWS, BOARD, Panel, Scene, format_cell
from banrye.model.text import Text, format_count

# Codetree's variant has the same title but different answers, so each title names its judge.
METADATA = PuzzleMetadata(
    id="dragon-curve-baekjoon",
    title=Text("Dragon Curve (Baekjoon)", "드래곤 커브 (백준)"),
    aliases=("15685",),
    exam="2018 H1",
    kind="game",
    judges=[Baekjoon(1, 512)],
    rules=(
        Text(
            "A line `x y d g` is a dragon curve of generation g that starts in column x, row y. Both count from 0 to "
            "100, and no curve leaves that range.",
            "`x y d g`는 x열 y행에서 시작하는 g세대 드래곤 커브입니다. 좌표는 0부터 100까지이고, 커브는 이 범위를 "
            "벗어나지 않습니다.",
        ),
        Text(
            "Generation 0 is one step in direction d (0 right, 1 up, 2 left, 3 down). Each later one is the one "
            "before, together with a copy of it turned 90° clockwise about its end point. Curves may overlap.",
            "0세대는 d 방향(0 오른쪽, 1 위, 2 왼쪽, 3 아래)으로 길이가 1인 선분입니다. 다음 세대는 이전 세대를 끝점 "
            "기준으로 시계 방향으로 90도 돌려서 그 끝점에 이어 붙인 것입니다. 커브끼리 겹쳐도 됩니다.",
        ),
        Text(
            "Print how many 1×1 squares have all four corners on curves. Their sides don't matter.",
            "네 꼭짓점이 모두 커브 위에 있는 1×1 정사각형의 개수를 출력합니다. 변은 커브가 아니어도 됩니다.",
        ),
    ),
)


# The input

CURVES = Field(Text("N (the number of curves)", "N(커브의 개수)"), 1, 20, small=4, hard_max=100)
ROW = Field(Text("the first row of curve {index}", "{index}번째 커브의 시작 행"), 0, 100, small=6)
COLUMN = Field(Text("the first column of curve {index}", "{index}번째 커브의 시작 열"), 0, 100, small=6)
DIRECTION = Field(Text("d (the direction) of curve {index}", "{index}번째 커브의 d(방향)"), 0, 3)
GENERATION = Field(Text("g (the generation) of curve {index}", "{index}번째 커브의 g(세대)"), 0, 10, small=4)

_OUTSIDE_GRID = Text("the curve leaves the grid.", "커브가 격자를 벗어납니다.")


class Plane(NamedTuple):
    last: int  # the highest coordinate
    is_row_first: bool


class Curve(NamedTuple):
    start: Cell
    direction: int
    generation: int


class Case(NamedTuple):
    plane: Plane
    curves: list[Curve]


PLANE = Plane(100, is_row_first=False)


def read_input(schema: InputSchema, plane: Plane = PLANE) -> Case:
    curves, order = [], 1 if plane.is_row_first else -1
    for _ in schema.iterate_records(schema.read_turn_count(CURVES)):
        row, column = [schema.read_number(field.replace_high(plane.last)) for field in (ROW, COLUMN)[::order]][::order]
        direction, generation = schema.read_number(DIRECTION), schema.read_number(GENERATION)
        rows, columns = get_start_ranges(direction, generation, plane.last)
        if row in rows and column in columns:
            curves.append(Curve((row, column), direction, generation))
        else:
            schema.reject_input("leaves_the_grid", _OUTSIDE_GRID)
    return Case(plane, curves)


@cache
def get_start_ranges(direction: int, generation: int, last: int) -> list[range]:
    """Return the ranges of start rows and start columns for which the curve stays on the grid."""
    directions = [direction]
    for _ in range(generation):
        directions = build_next_generation(directions)
    return [range(-min(offsets), last + 1 - max(offsets)) for offsets in zip(*trace_points((0, 0), directions))]


# The rules

DIRECTIONS = (RIGHT, UP, LEFT, DOWN)


def simulate_case(case: Case) -> EventStream:
    points: set[Cell] = set()
    yield render_start(0, case)
    for turn, curve in enumerate(case.curves, 1):
        directions = [curve.direction]
        for _ in range(curve.generation):
            directions = build_next_generation(directions)
        path = trace_points(curve.start, directions)
        points.update(path)
        yield render_curve(turn, case, points, path, directions)
    squares = [
        (row, column)
        for row, column in points
        if (row, column + 1) in points and (row + 1, column) in points and (row + 1, column + 1) in points
    ]
    yield render_count(len(case.curves), case, points, squares)
    return len(squares)


def build_next_generation(directions: list[int]) -> list[int]:
    """The copy is traversed in reverse, so its clockwise rotation becomes a left turn."""
    return directions + [(direction + 1) % 4 for direction in reversed(directions)]


def trace_points(start: Cell, directions: list[int]) -> list[Cell]:
    return list(accumulate((DIRECTIONS[direction] for direction in directions), shift_cell, initial=start))


# The replay

DIRECTION_TABLE = "ways"


def build_scene(case: Case) -> Scene:
    return Scene(
        panels={
            BOARD: Panel(Text("Points", "꼭짓점")),
            DIRECTION_TABLE: Panel(Text("This curve's directions", "이번 커브의 방향 목록"), "table"),
        },
        value_labels={"score": Text("Squares", "정사각형")},
        legend={
            "focus": Text("this curve's start", "이번 커브의 시작점"),
            "trail": Text("this curve", "이번 커브"),
            "best": Text("a square's top left corner", "정사각형의 왼쪽 위 꼭짓점"),
        },
    )


def build_frame(case: Case, points: set[Cell], squares: int, caption: Text) -> Frame:
    """Draw the grid, cropped at the last row and column that the curves reach."""
    ranges = [
        (curve.start, get_start_ranges(curve.direction, curve.generation, case.plane.last)) for curve in case.curves
    ]
    height, width = (
        case.plane.last + 1 - min(allowed[axis][-1] - origin[axis] for origin, allowed in ranges) for axis in (0, 1)
    )
    return Frame(caption, build_grid(dict.fromkeys(points, 1), height, width), score=squares)


@start
def render_start(case: Case) -> Frame:
    caption = Text(
        "Each cell here is one point of the grid. The input counts from 0, so its row 0, column 0 is (1,1) here.",
        "그림의 한 칸이 격자의 꼭짓점 하나입니다. 입력은 0부터 세므로, 입력의 0행 0열이 그림의 (1,1) 칸입니다.",
    )
    return build_frame(case, set(), 0, caption)


@phase("draw", "커브 그리기")
def render_curve(case: Case, points: set[Cell], path: list[Cell], directions: list[int]) -> Frame:
    generation = len(directions).bit_length() - 1
    arrows = "".join(ARROWS[DIRECTIONS[direction]] for direction in directions)
    parts = [arrows[0], *(arrows[2**earlier : 2 * 2**earlier] for earlier in range(min(generation, 4)))]
    steps = " | ".join(parts) + (" | ..." if generation > 4 else "")
    caption = Text(
        f"Generation {generation}, from {format_cell(path[0])}: {steps}.",
        f"{format_cell(path[0])} 칸에서 시작하는 {generation}세대 커브입니다: {steps}.",
    )
    if generation:
        caption += Text(
            "Each part is all the steps before it, last first, turned left.",
            "세대마다 지금까지의 방향을 뒤에서부터 읽으며 왼쪽으로 90도 꺾어 붙입니다.",
        )
    frame = build_frame(case, points, 0, caption).mark_cells("focus", path[:1]).mark_cells("trail", path)
    return frame.add_grid(DIRECTION_TABLE, [directions])


@phase("count", "정사각형 세기")
def render_count(case: Case, points: set[Cell], squares: list[Cell]) -> Frame:
    caption = Text(
        f"A square is a 2×2 block of points here. That makes {format_count(len(squares), 'square')}.",
        f"그림에서 2×2 네 칸이 모두 칠해진 곳이 정사각형입니다. 모두 {len(squares)}개입니다.",
    )
    return build_frame(case, points, len(squares), caption).mark_cells("best", sorted(squares))


# The mistakes

MISTAKES = [
    Mistake(
        "row-and-column-swapped",
        "draw",
        {"trace_points(curve.start,": "trace_points(curve.start[::-1],"},
        Text("Row and column swapped", "행과 열이 뒤바뀜"),
        Text(
            "Baekjoon (15685) gives the column first, and Codetree (dragon-curve) the row. The program reads them in "
            "the other judge's order.",
            "백준(15685)은 열이 먼저, 코드트리(dragon-curve)는 행이 먼저 주어집니다. 이 프로그램은 다른 쪽 사이트의 "
            "순서로 읽습니다.",
        ),
    ),
    Mistake(
        "order-not-reversed",
        "draw",
        {"reversed(directions)": "directions"},
        Text("The directions are not reversed", "방향 목록을 뒤집지 않음"),
        Text(
            "The new half starts from the old half's last step. The program copies the steps from the first.",
            "새로 붙는 부분은 이전 세대의 마지막 선분부터 거꾸로 갑니다. 이 프로그램은 처음부터 차례로 붙입니다.",
        ),
    ),
    Mistake(
        "turns-right",
        "draw",
        {"(direction + 1) % 4": "(direction + 3) % 4"},
        Text("The directions turn right", "방향을 반대쪽으로 꺾음"),
        Text(
            "The copy turns clockwise but is walked backwards, so d becomes (d + 1) % 4. The program uses (d + 3) % 4.",
            "시계 방향으로 돌린 커브를 거꾸로 따라가므로 d는 (d + 1) % 4가 됩니다. 이 프로그램은 (d + 3) % 4를 씁니다.",
        ),
    ),
    Mistake(
        "last-line-missed",
        "count",
        {"if (row, column + 1)": "if max(row, column) + 1 < case.plane.last and (row, column + 1)"},
        Text("The last row and column are missed", "마지막 행과 열을 빠뜨림"),
        Text(
            "A square may touch the highest coordinate. The program stops counting one short of it.",
            "가장 큰 좌표에 닿는 정사각형도 셉니다. 이 프로그램은 그 한 칸 앞까지만 봅니다.",
        ),
    ),
]


# The shapes


def build_rows(case: Case) -> Rows:
    order = 1 if case.plane.is_row_first else -1
    return [
        [len(case.curves)],
        *([*start[::order], direction, generation] for start, direction, generation in case.curves),
    ]


def generate_clustered_curves(context: GeneratorContext, plane: Plane, centres: list[Cell]) -> Rows:
    """Start each curve within 3 cells of one of `centres`, clamped so that it stays on the grid."""
    curves, max_generation = [], GENERATION.high if context.size is Size.LARGEST else context.pick_size(GENERATION)
    for _ in range(context.pick_size(CURVES)):
        direction, generation = context.randrange(4), context.randint(max_generation // 2, max_generation)
        ranges = zip(context.choice(centres), get_start_ranges(direction, generation, plane.last))
        row, column = (min(max(centre + context.randint(-3, 3), allowed[0]), allowed[-1]) for centre, allowed in ranges)
        curves.append(Curve((row, column), direction, generation))
    return build_rows(Case(plane, curves))


def build_shapes(plane: Plane) -> list[Shape]:
    def generate_crossing_curves(context: GeneratorContext) -> Rows:
        return generate_clustered_curves(context, plane, [(3, 3) if context.size is Size.SMALL else (50, 50)])

    def generate_edge_curves(context: GeneratorContext) -> Rows:
        coordinate = context.choice((0, plane.last, context.randint(0, plane.last)))
        centres = context.choice(
            ([(coordinate, 0), (coordinate, plane.last)], [(0, coordinate), (plane.last, coordinate)])
        )
        return generate_clustered_curves(context, plane, centres)

    return [
        Shape("tangled", Text("the curves cross each other", "커브끼리 많이 겹침"), generate_crossing_curves),
        Shape("edges", Text("curves touch opposite edges", "커브가 양쪽 가장자리에 닿음"), generate_edge_curves),
    ]


def generate_shift_reductions(case: Case) -> Iterator[Rows]:
    """Shift all curves up or left together, which preserves their relative positions."""
    for direction in UP, LEFT:
        for steps in 32, 8, 1:
            curves = [curve._replace(start=shift_cell(curve.start, direction, steps)) for curve in case.curves]
            yield build_rows(case._replace(curves=curves))


def estimate_cost(case: Case) -> int:
    return 1000 + sum(20 + 2**curve.generation for curve in case.curves)


PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    build_shapes(PLANE),
    MISTAKES,
    cost_model=estimate_cost,
    reduction_pass=generate_shift_reductions,
)
