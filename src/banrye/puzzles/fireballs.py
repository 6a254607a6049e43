"""Fireballs: move them all into a new map of cells, and only then merge those that share one."""

from collections import defaultdict
from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, phase, start
from banrye.kit.grid import EIGHT_DIRECTIONS, Cell, list_cells, shift_cell, wrap_cell
from banrye.kit.limits import Baekjoon
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text, format_count

METADATA = PuzzleMetadata(
    id="fireballs",
    title=Text("Wizard Shark and the Fireballs", "마법사 상어와 파이어볼"),
    aliases=("20056", "파이어볼"),
    exam="2020 H2",
    kind="game",
    judges=[Baekjoon(1, 512)],
    rules=(
        Text(
            "A fireball has a cell, a mass m, a speed s and a direction d: 0 is up, and 1 to 7 go on clockwise by "
            "45°. Each turn, every fireball moves s cells its way. Opposite edges of the board are joined.",
            "파이어볼마다 위치, 질량 m, 속력 s, 방향 d가 있습니다. d는 0이 위쪽이고 시계 방향으로 45°씩 7까지입니다. "
            "매 턴 모든 파이어볼이 자기 방향으로 s칸 이동하고, 격자의 양 끝은 이어져 있습니다.",
        ),
        Text(
            "Then two or more in one cell become four in that cell. Each has a fifth of their total mass and their "
            "average speed, both rounded down; with mass 0 they vanish. The directions are 0, 2, 4, 6 if the old ones "
            "were all even or all odd, and otherwise 1, 3, 5, 7. Print the total mass after K turns.",
            "이동이 끝난 뒤 한 칸에 둘 이상 있으면 합쳐졌다가 그 칸에서 넷으로 나뉩니다. 질량은 합의 1/5, 속력은 "
            "평균이고(둘 다 소수점 버림), 질량이 0이면 사라집니다. 방향은 원래 방향이 모두 짝수이거나 모두 홀수이면 "
            "0, 2, 4, 6, 아니면 1, 3, 5, 7입니다. K턴 뒤 질량의 합을 출력합니다.",
        ),
    ),
)


# The input

SIDE = Field(Text("N (the side of the board)", "N(격자 한 변의 길이)"), 4, 50, small=5, hard_min=1, hard_max=100)
BALLS = Field(Text("M (the number of fireballs)", "M(파이어볼의 수)"), 0, 2500, small=10, hard_max=10_000)
TURNS = Field(Text("K (the number of turns)", "K(이동 횟수)"), 1, 1000, small=6, hard_min=0, hard_max=2000)
MASS = Field(
    Text("m (the mass) of fireball {index}", "{index}번 파이어볼의 m(질량)"), 1, 1000, small=40, hard_max=10**9
)
SPEED = Field(
    Text("s (the speed) of fireball {index}", "{index}번 파이어볼의 s(속력)"),
    1,
    1000,
    small=9,
    hard_min=0,
    hard_max=10**9,
)
DIRECTION = Field(Text("d (the direction) of fireball {index}", "{index}번 파이어볼의 d(방향)"), 0, 7)

_CELL_SHARED = Text("the fireballs must start on different cells.", "파이어볼의 처음 위치는 모두 달라야 합니다.")


class Ball(NamedTuple):
    mass: int
    speed: int
    direction: int


Balls = dict[Cell, list[Ball]]


class Case(NamedTuple):
    side: int
    balls: Balls
    turns: int


def read_input(schema: InputSchema, max_laps: int = SPEED.high) -> Case:
    side = schema.read_size(SIDE)
    count, turns = schema.read_size(BALLS.replace_high(side * side)), schema.read_turn_count(TURNS)
    speed, balls = SPEED.replace_high(min(SPEED.high, max_laps * side)), Balls()
    for _ in schema.iterate_records(count):
        cell = schema.read_cell(Text("fireball {index}", "{index}번 파이어볼"), side, side)
        ball = Ball(schema.read_number(MASS), schema.read_number(speed), schema.read_number(DIRECTION))
        if cell in balls:
            schema.report_violation("cell_shared", _CELL_SHARED)
        balls.setdefault(cell, []).append(ball)
    return Case(side, balls, turns)


# The rules


def simulate_case(case: Case) -> EventStream:
    balls = case.balls
    yield render_start(0, case, balls)
    for turn in range(1, case.turns + 1):
        balls = move_balls(balls, case.side)
        collisions = {cell: group for cell, group in balls.items() if len(group) > 1}
        yield render_move(turn, case, balls, collisions)
        for cell, group in collisions.items():
            balls[cell] = split_balls(group)
        if collisions:
            yield render_split(turn, case, balls, collisions)
    return sum_masses(balls)


def move_balls(balls: Balls, side: int) -> Balls:
    """Return a new map, so that no fireball moves twice."""
    arrived = defaultdict(list)
    for cell, cell_balls in balls.items():
        for ball in cell_balls:
            arrived[wrap_cell(shift_cell(cell, EIGHT_DIRECTIONS[ball.direction], ball.speed), side, side)].append(ball)
    return arrived


def split_balls(group: list[Ball]) -> list[Ball]:
    mass = sum(ball.mass for ball in group) // 5
    if mass == 0:
        return []
    speed = sum(ball.speed for ball in group) // len(group)
    same_parity = len({ball.direction % 2 for ball in group}) == 1
    return [Ball(mass, speed, direction) for direction in ((0, 2, 4, 6) if same_parity else (1, 3, 5, 7))]


def sum_masses(balls: Balls) -> int:
    return sum(ball.mass for cell_balls in balls.values() for ball in cell_balls)


# The replay

TABLE = "fireballs"


def build_scene(case: Case) -> Scene:
    columns = [Text("row", "행"), Text("column", "열"), Text("mass", "질량"), Text("speed", "속력"), Text("d", "방향")]
    return Scene(
        panels={
            BOARD: Panel(Text("Masses", "질량"), wraps=True),
            TABLE: Panel(Text("Fireballs", "파이어볼"), "table", column_labels=columns),
        },
        value_labels={"score": Text("Total mass", "질량의 합")},
        legend={"focus": Text("two or more meet", "둘 이상 만난 칸")},
    )


def build_frame(case: Case, balls: Balls, collisions: Balls, caption: Text) -> Frame:
    board = {cell: [ball.mass for ball in balls.get(cell, ())] for cell in list_cells(case.side, case.side)}
    table = [[row + 1, column + 1, *ball] for (row, column), cell_balls in sorted(balls.items()) for ball in cell_balls]
    arrows = {
        cell: EIGHT_DIRECTIONS[cell_balls[0].direction] for cell, cell_balls in balls.items() if len(cell_balls) == 1
    }
    return (
        Frame(caption, board, score=sum_masses(balls))
        .add_grid(TABLE, table)
        .add_arrows(arrows)
        .mark_cells("focus", collisions)
    )


@start
def render_start(case: Case, balls: Balls) -> Frame:
    return build_frame(case, balls, {}, Text("The fireballs as given.", "입력으로 주어진 파이어볼입니다."))


@phase("move", "이동")
def render_move(case: Case, balls: Balls, collisions: Balls) -> Frame:
    caption = Text(
        "Each fireball moves as many cells as its speed, wrapping round the edges.",
        "모든 파이어볼이 속력만큼 이동하고, 경계를 넘으면 반대편으로 나옵니다.",
    )
    if not balls:
        caption = Text("There is no fireball to move.", "이동할 파이어볼이 없습니다.")
    return build_frame(case, balls, collisions, caption)


@phase("split", "합치고 나누기")
def render_split(case: Case, balls: Balls, collisions: Balls) -> Frame:
    cell, group = min(collisions.items())
    masses, speeds, _ = map(sum, zip(*group))
    caption = Text(
        f"At {format_cell(cell)}, {format_count(len(group), 'fireball')} merge. Their mass, {masses}, is under 5, "
        "so they vanish.",
        f"{format_cell(cell)} 칸에서 {len(group)}개가 합쳐지지만, 질량 합({masses})이 5보다 작아 사라집니다.",
    )
    if balls[cell]:
        mass, speed, direction = balls[cell][0]
        caption = Text(
            f"At {format_cell(cell)} they become four, "
            f"of mass {masses} ÷ 5 → {mass} and speed {speeds} ÷ {len(group)} → "
            f"{speed}, both rounded down.",
            f"{format_cell(cell)} 칸에서 합쳐져 넷으로 나뉩니다: 질량 {masses} ÷ 5 → {mass}, "
            f"속력 {speeds} ÷ {len(group)} → "
            f"{speed}(소수점 버림).",
        )
        caption += _MIXED_PARITY if direction % 2 else _SAME_PARITY
    if len(collisions) > 1:
        caption += Text("The same rule holds in the other marked cells.", "표시된 다른 칸도 같은 규칙을 따릅니다.")
    return build_frame(case, balls, collisions, caption)


_SAME_PARITY = Text(
    "Their directions were all even or all odd, so the new ones are 0, 2, 4, 6.",
    "방향이 모두 짝수이거나 모두 홀수여서 새 방향은 0, 2, 4, 6입니다.",
)
_MIXED_PARITY = Text(
    "Even and odd directions met, so the new ones are 1, 3, 5, 7.",
    "방향에 홀짝이 섞여 있어 새 방향은 1, 3, 5, 7입니다.",
)


# The mistakes

MISTAKES = [
    Mistake(
        "parity-of-the-sum",
        "split",
        {"len({ball.direction % 2 for ball in group}) == 1": "sum(ball.direction for ball in group) % 2 == 0"},
        Text("Judging the directions by their sum", "방향의 합으로 홀짝을 판단"),
        Text(
            "What counts is whether the directions are all even or all odd. The program tests whether their sum is "
            "even, which can differ for three or more.",
            "방향이 모두 짝수인지, 모두 홀수인지를 봐야 합니다. 이 프로그램은 방향의 합이 짝수인지를 보는데, 셋 "
            "이상이 만나면 결과가 달라질 수 있습니다.",
        ),
    ),
    Mistake(
        "all-odd-stays-odd",
        "split",
        {"len({ball.direction % 2 for ball in group}) == 1": "all(ball.direction % 2 == 0 for ball in group)"},
        Text("All odd directions give 1, 3, 5, 7", "모두 홀수일 때 1, 3, 5, 7로 나눔"),
        Text(
            "Directions that are all odd give 0, 2, 4, 6 too. The program treats them as mixed.",
            "방향이 모두 홀수일 때도 새 방향은 0, 2, 4, 6입니다. 이 프로그램은 홀짝이 섞인 경우처럼 처리합니다.",
        ),
    ),
    Mistake(
        "massless-balls-stay",
        "split",
        {"if mass == 0:": "if False:"},
        Text("Fireballs of mass 0 stay", "질량이 0인 파이어볼을 안 없앰"),
        Text(
            "Fireballs of mass 0 vanish. The program keeps them, and they later merge with others.",
            "질량이 0인 파이어볼은 사라집니다. 이 프로그램은 남겨 둬서 나중에 다른 파이어볼과 합쳐집니다.",
        ),
    ),
    Mistake(
        "speed-divided-by-four",
        "split",
        {"// len(group)": "// 4"},
        Text("The speed is divided by the wrong count", "속력을 엉뚱한 수로 나눔"),
        Text(
            "The sum of the speeds is divided by the number that merged. The program always divides by 4, or by 5.",
            "속력의 합은 합쳐진 파이어볼의 개수로 나눕니다. 이 프로그램은 항상 4나 5로 나눕니다.",
        ),
        variants=[{"// len(group)": "// 5"}],
    ),
    Mistake(
        "speed-is-reduced",
        "split",
        {"side, side)].append(ball)": "side, side)].append(ball._replace(speed=ball.speed % side))"},
        Text("The speed is stored modulo N", "속력을 N으로 나눈 나머지로 저장"),
        Text(
            "s % N is enough for moving, but the average needs the real speeds. The program keeps only the remainder.",
            "이동할 때는 s % N만 써도 되지만, 평균은 원래 속력으로 구해야 합니다. 이 프로그램은 나머지만 저장합니다.",
        ),
    ),
]


# The shapes


def generate_converging_balls(context: GeneratorContext) -> Rows:
    """Place the fireballs one move before a few target cells, since three random ones seldom collide."""
    side = context.pick_size(SIDE)
    count, max_speed = context.pick_size(BALLS.replace_bounds(2, side * side)), context.choice((3, 2 * side, 400))
    targets = context.sample(list_cells(side, side), count // 5 + 1)
    directions, lines = context.choice((range(8), range(8), range(0, 8, 2), range(1, 8, 2))), {}
    for _ in range(count):
        ball = Ball(
            context.randint(1, context.choice((9, MASS.high))),
            context.randint(1, max_speed),
            context.choice(directions),
        )
        row, column = wrap_cell(
            shift_cell(context.choice(targets), EIGHT_DIRECTIONS[ball.direction], -ball.speed), side, side
        )
        lines[row, column] = [row + 1, column + 1, *ball]
    return [[side, len(lines), context.pick_size(TURNS)], *lines.values()]


SHAPES = [
    Shape("converging", Text("several meet in one cell", "여러 개가 한 칸에서 만남"), generate_converging_balls),
    Shape(
        "light",
        Text("light fireballs, which soon vanish", "질량이 작아 금방 사라짐"),
        {MASS: (1, 1, 2, 3, 4, 30), DIRECTION: range(8)},
    ),
    Shape(
        "fast",
        Text("speeds far above N", "속력이 N보다 훨씬 큼"),
        {MASS: range(500, 1001), SPEED: range(1, 1001), DIRECTION: range(8)},
    ),
]


def estimate_cost(case: Case) -> int:
    return (case.side**2 // 4 + len(case.balls)) * (case.turns + 5)


PUZZLE = Puzzle(METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES, cost_model=estimate_cost)
