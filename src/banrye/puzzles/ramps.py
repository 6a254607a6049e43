"""Ramps: each height change allows only one ramp position, so one scan of each road checks it."""

from typing import Literal, NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, phase, start
from banrye.kit.grid import Cell, Grid
from banrye.kit.limits import Baekjoon, Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text, format_count

METADATA = PuzzleMetadata(
    id="ramps",
    title=Text("Ramps", "경사로"),
    aliases=("14890", "crosswalk", "보도블럭"),
    exam="2017 H2",
    kind="search",
    judges=[Baekjoon(2, 512), Codetree()],
    rules=(
        Text(
            "Each whole row and each whole column of an N×N map of heights is a road. Print how many of the 2N roads "
            "can be walked from end to end. Each road is judged by itself.",
            "높이가 적힌 N×N 지도에서 한 행 전체나 한 열 전체가 길입니다. 2N개의 길 중 끝에서 끝까지 지나갈 수 있는 "
            "길의 개수를 출력합니다. 길마다 따로 판단합니다.",
        ),
        Text(
            "Wherever the height changes, it must change by 1, and a ramp must lie on the L cells next to that step "
            "on its lower side. Those cells must be on the map, all equally high, and under no other ramp of that "
            "road.",
            "높이가 바뀌는 곳은 차이가 1이어야 하고, 낮은 쪽으로 이어진 L칸에 경사로를 놓아야 합니다. 그 L칸은 지도 "
            "안에 있고, 높이가 모두 같고, 그 길의 다른 경사로와 겹치지 않아야 합니다.",
        ),
    ),
)


# The input

SIDE = Field(Text("N (the side of the map)", "N(지도의 크기)"), 2, 100, small=6, hard_min=1, hard_max=300)
LENGTH = Field(Text("L (the length of a ramp)", "L(경사로의 길이)"), 1, 100, small=3, hard_max=300)
HEIGHT = Field(
    Text("the height at row {row}, column {column}", "{row}행 {column}열의 높이"),
    1,
    10,
    small=3,
    hard_min=0,
    hard_max=10**9,
)


class Case(NamedTuple):
    length: int
    grid: Grid


def read_input(schema: InputSchema) -> Case:
    side = schema.read_size(SIDE)
    return Case(schema.read_number(LENGTH.replace_high(int(side))), schema.read_grid(HEIGHT, side, side))


# The rules


class Obstacle(NamedTuple):
    before: int  # the obstacle is between this index and the next
    reason: Literal["steep", "outside", "uneven", "taken"]


def simulate_case(case: Case) -> EventStream:
    yield render_start(0, case)
    rows, columns = case.grid, [list(column) for column in zip(*case.grid)]
    passable = 0
    for road, heights in enumerate(rows + columns):
        ramps: set[int] = set()
        obstacle = lay_ramps(heights, case.length, ramps)
        if obstacle is None:
            passable += 1
        yield render_walk(road + 1, case, road, ramps, obstacle, passable)
    return passable


def lay_ramps(heights: list[int], length: int, ramps: set[int]) -> Obstacle | None:
    """Add the indices that get a ramp to `ramps`. Return the first obstacle, or None if the road is passable."""
    for index in range(len(heights) - 1):
        current, following = heights[index], heights[index + 1]
        if current == following:
            continue
        if abs(current - following) > 1:
            return Obstacle(index, "steep")
        first = index + 1 if following < current else index + 1 - length
        ramp_span = range(first, first + length)
        if ramp_span.start < 0 or ramp_span.stop > len(heights):
            return Obstacle(index, "outside")
        if any(heights[position] != min(current, following) for position in ramp_span):
            return Obstacle(index, "uneven")
        if ramps.intersection(ramp_span):
            return Obstacle(index, "taken")
        ramps.update(ramp_span)
    return None


# The replay

REASONS = {
    "steep": Text("the heights differ by more than 1", "높이 차이가 2 이상입니다"),
    "outside": Text("the ramp would stick out of the map", "경사로가 지도 밖으로 나갑니다"),
    "uneven": Text("the L cells on the lower side are not level", "낮은 쪽 L칸의 높이가 같지 않습니다"),
    "taken": Text("the ramp would overlap the one before", "경사로가 앞서 놓은 경사로와 겹칩니다"),
}


def build_scene(case: Case) -> Scene:
    return Scene(
        panels={BOARD: Panel(Text("Heights", "높이"))},
        value_labels={"score": Text("Passable roads", "지나갈 수 있는 길")},
        legend={
            "trail": Text("this road", "지금 보는 길"),
            "best": Text("ramp", "경사로"),
            "focus": Text("stuck here", "막힌 곳"),
        },
    )


@start
def render_start(case: Case) -> Frame:
    caption = Text(
        f"A ramp covers L = {format_count(case.length, 'cell')}. The rows are checked first, then the columns.",
        f"경사로의 길이 L은 {case.length}칸입니다. 행을 먼저, 그다음 열을 하나씩 확인합니다.",
    )
    return Frame(caption, case.grid, score=0)


@phase("walk", "길 확인")
def render_walk(case: Case, road: int, ramps: set[int], obstacle: Obstacle | None, passable: int) -> Frame:
    is_column, line = divmod(road, len(case.grid))
    cells = get_road_cells(road, len(case.grid))
    name = Text(f"Column {line + 1}", f"{line + 1}열") if is_column else Text(f"Row {line + 1}", f"{line + 1}행")
    blocked_cells = cells[obstacle.before : obstacle.before + 2] if obstacle else []
    if obstacle:
        caption = Text(
            "{name} is not passable: between {one} and {other}, {reason}.",
            "{name}은 못 지나갑니다. {one}, {other} 사이에서 {reason}.",
        ).format(
            name=name,
            one=format_cell(blocked_cells[0]),
            other=format_cell(blocked_cells[1]),
            reason=REASONS[obstacle.reason],
        )
    elif ramps:
        caption = Text(
            "{name} is passable: a ramp fits at every step.",
            "{name}은 높이가 바뀌는 곳마다 경사로를 놓아 지나갈 수 있습니다.",
        ).format(name=name)
    else:
        caption = Text("{name} is level, so it is passable.", "{name}은 높이가 모두 같아 지나갈 수 있습니다.").format(
            name=name
        )
    covered = [cell for position, cell in enumerate(cells) if position in ramps]
    frame = Frame(caption, case.grid, score=passable).mark_cells("best", covered).mark_cells("focus", blocked_cells)
    return frame.mark_cells("trail", (cell for cell in cells if cell not in covered and cell not in blocked_cells))


def get_road_cells(road: int, side: int) -> list[Cell]:
    return [(road, position) if road < side else (position, road - side) for position in range(side)]


# The mistakes

MISTAKES = [
    Mistake(
        "any-difference",
        "walk",
        {"abs(current - following) > 1": "False"},
        Text("A ramp climbs more than 1", "높이 차이가 2 이상이어도 경사로를 놓음"),
        Text(
            "A ramp is only 1 high. The program checks which side is lower, but not by how much.",
            "경사로의 높이는 1입니다. 이 프로그램은 어느 쪽이 낮은지만 보고 차이는 확인하지 않습니다.",
        ),
    ),
    Mistake(
        "ramps-overlap",
        "walk",
        {"ramps.intersection(ramp_span)": "False"},
        Text("Ramps overlap", "경사로를 겹쳐 놓음"),
        Text(
            "A dip needs 2L cells: L to go down and L to come up. The program uses the same cells for both.",
            "내려갔다 올라오려면 낮은 칸이 2L개 필요합니다. 이 프로그램은 이미 경사로가 있는 칸에 또 놓습니다.",
        ),
    ),
    Mistake(
        "ramps-stay-for-columns",
        "walk",
        {
            "passable = 0": "passable, laid = 0, set()",
            "set[int] = set()": (
                "set[int] = {index for index, cell in enumerate(get_road_cells(road, len(rows))) if cell in laid}"
            ),
            "if obstacle is None:": (
                "laid.update(get_road_cells(road, len(rows))[index] for index in ramps)\nif obstacle is None:"
            ),
        },
        Text("The rows' ramps block the columns", "행에 놓은 경사로가 열을 막음"),
        Text(
            "Each road is judged by itself. The program doesn't clear the rows' ramps before it checks the columns.",
            "길마다 따로 판단합니다. 이 프로그램은 행에 놓은 경사로 표시를 지우지 않고 열을 확인합니다.",
        ),
    ),
    Mistake(
        "ramp-sticks-out",
        "walk",
        {"range(first, first + length)": "range(first, min(first + length, len(heights)))"},
        Text("A ramp sticks out of the map", "경사로가 지도 밖으로 나감"),
        Text(
            "A ramp needs all its L cells on the map. The program accepts a road that ends before its last ramp does.",
            "경사로 L칸은 모두 지도 안에 있어야 합니다. 이 프로그램은 내리막 경사로를 다 놓기 전에 길이 끝나도 "
            "통과시킵니다.",
        ),
    ),
    Mistake(
        "edge-cell-refused",
        "walk",
        {"ramp_span.stop > len(heights)": "ramp_span.stop >= len(heights)"},
        Text("A ramp may not reach the edge", "끝 칸에 닿는 경사로를 못 놓음"),
        Text(
            "A ramp may cover the first or last cell of a road. The program's bounds check is off by one.",
            "경사로는 길의 첫 칸이나 마지막 칸까지 써도 됩니다. 이 프로그램은 범위 검사가 한 칸 어긋나 있습니다.",
        ),
        variants=[{"ramp_span.start < 0": "ramp_span.start <= 0"}],
    ),
]


# The shapes


def generate_road_heights(context: GeneratorContext, side: int, length: int, max_height: int) -> list[int]:
    """Build flat runs that fit exactly one or two ramps. Occasionally a run is too short or a step is too high."""
    heights: list[int] = []
    height, defect_probability = context.randint(1, max_height), min(0.3, length / side)
    while len(heights) < side:
        run_length = context.choice((length, 2 * length, 2 * length, 2 * length + 1))
        heights += [height] * (
            context.choice((1, run_length - 1)) if context.random() < defect_probability else run_length
        )
        rise = 2 if context.random() < defect_probability / 2 else 1
        height = context.choice([other for other in (height - rise, height + rise) if 1 <= other <= max_height])
    offset = context.randint(0, len(heights) - side)
    return heights[offset : offset + side]


def pick_sizes(context: GeneratorContext) -> tuple[int, int]:
    side = context.pick_size(SIDE, small=8)
    return side, context.randint(1, min(side, context.choice((2, 3, side // 2, side))))


def generate_independent_roads(context: GeneratorContext) -> Rows:
    side, length = pick_sizes(context)
    grid = [generate_road_heights(context, side, length, HEIGHT.high) for _ in range(side)]
    return [[side, length], *(grid if context.random() < 0.5 else zip(*grid))]


def generate_terraces(context: GeneratorContext) -> Rows:
    side, length = pick_sizes(context)
    row_heights, column_heights = (generate_road_heights(context, side, length, HEIGHT.high // 2) for _ in range(2))
    return [[side, length], *([one + other for other in column_heights] for one in row_heights)]


SHAPES = [
    Shape(
        "plateaus", Text("ramps just fit, or just don't", "경사로가 딱 맞거나 한 칸 모자람"), generate_independent_roads
    ),
    Shape("terraces", Text("the ramps of rows and columns cross", "행과 열의 경사로가 교차함"), generate_terraces),
    Shape("bumps", Text("level but for a few cells", "몇 칸만 빼고 평평함"), {HEIGHT: (1, 2, 2, 2, 2, 2, 2, 3)}),
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=lambda case: 20 + 2 * len(case.grid) ** 2,
)
