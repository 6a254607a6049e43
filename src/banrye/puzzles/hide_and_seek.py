"""Hide and Seek: precompute the seeker's lap, so that each turn only looks up the current and the next cell."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import DIRECTION_NAMES, EventStream, Frame, format_list, phase, start
from banrye.kit.grid import (
    DOWN,
    RIGHT,
    UP,
    Cell,
    Direction,
    build_grid,
    get_manhattan_distance,
    get_offset,
    get_spiral_cells,
    reverse_direction,
    shift_cell,
)
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape, Size
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="hide-and-seek",
    title=Text("Hide and Seek", "술래잡기"),
    aliases=(),
    exam="2022 H1",
    kind="game",
    judges=[Codetree(1)],
    rules=(
        Text(
            "The seeker starts in the centre of an n by n grid, and n is odd. Runners start on other cells, all "
            "different, facing right (d = 1) or down (d = 2). In each turn, every runner within 3 of the seeker (rows "
            "apart + columns apart) first turns round if it faces the edge, then steps ahead unless the seeker is "
            "there. Trees and other runners don't block it.",
            "술래는 n×n 격자(n은 홀수)의 정중앙에서 시작합니다. 도망자는 그 밖의 서로 다른 칸에서 오른쪽(d = 1)이나 "
            "아래쪽(d = 2)을 보고 시작합니다. 턴마다 술래와의 거리(행 차이 + 열 차이)가 3 이하인 도망자가 먼저 "
            "움직입니다. 앞이 격자 밖이면 반대로 돌고, 앞 칸에 술래가 없으면 한 칸 갑니다. 나무나 다른 도망자가 있는 "
            "칸에도 갈 수 있습니다.",
        ),
        Text(
            "Then the seeker takes one step along a spiral: up 1, right 1, down 2, left 2, up 3 and so on. From (1,1) "
            "it walks the same way back to the centre, and starts again. After each step it at once faces the way of "
            "its next one.",
            "그다음 술래가 달팽이 모양(위 1칸, 오른쪽 1칸, 아래 2칸, 왼쪽 2칸, 위 3칸, ...)을 따라 한 칸 갑니다. "
            "(1,1)에 닿으면 온 길을 거꾸로 돌아가고, 정중앙에 닿으면 다시 처음부터 반복합니다. 이동한 직후에 바로 "
            "다음에 갈 방향을 바라봅니다.",
        ),
        Text(
            "The seeker sees its own cell and the two ahead. Runners there are caught and leave, unless their own "
            "cell has a tree. Each one caught in turn t scores t. Print the score after k turns.",
            "술래는 자기 칸과 앞의 두 칸을 봅니다. 그 칸의 도망자는 잡혀서 사라지지만, 나무가 있는 칸의 도망자는 "
            "잡히지 않습니다. t번째 턴에는 t × 잡은 도망자 수만큼 점수를 얻습니다. k턴 동안 얻은 점수를 출력합니다.",
        ),
    ),
    assumed=Text(
        "The bounds of n, m, h and k are inferred from accepted programs. banrye also puts no tree in the centre.",
        "n, m, h, k의 범위는 정답 코드를 보고 추정했고, 정중앙에는 나무가 없다고 가정했습니다.",
    ),
)


# The input

SIDE = Field(Text("n (the side of the grid, odd)", "n(격자 한 변의 길이, 홀수)"), 5, 99, small=7, hard_min=3, step=2)
RUNNERS = Field(Text("m (the number of runners)", "m(도망자의 수)"), 1, 9800, small=8, hard_min=0, hard_max=9801)
TREES = Field(Text("h (the number of trees)", "h(나무의 수)"), 1, 9800, small=6, hard_min=0, hard_max=9801)
TURNS = Field(Text("k (the number of turns)", "k(턴의 수)"), 1, 100, small=15, hard_min=0, hard_max=1000)
DIRECTION = Field(Text("d (1 right, 2 down) of runner {index}", "{index}번 도망자의 d(1 좌우, 2 상하)"), 1, 2)

_EVEN_SIDE = Text("n must be odd, or the grid has no centre.", "n은 홀수여야 합니다. 짝수이면 정중앙이 없습니다.")
_INVALID_RUNNER_CELL = Text(
    "a runner can't start in the centre, or on another.",
    "도망자는 정중앙이나 다른 도망자가 있는 칸에서 시작할 수 없습니다.",
)
_INVALID_TREE_CELL = Text(
    "this tree is in the centre, or on another.", "이 나무가 정중앙에 있거나 다른 나무와 겹칩니다."
)


@dataclass
class Walker:
    cell: Cell
    direction: Direction


@dataclass
class Game:
    side: int
    turns: int
    seeker: Walker
    runners: dict[int, Walker]  # the remaining runners, by number
    trees: set[Cell]
    score: int = 0


def read_input(schema: InputSchema) -> Game:
    side = schema.read_size(SIDE)
    if side % 2 == 0:
        schema.reject_input("even_side", _EVEN_SIDE)
    cell_count = side * side - 1
    runners, trees = (
        schema.read_size(RUNNERS.replace_high(cell_count)),
        schema.read_size(TREES.replace_high(cell_count)),
    )
    centre = side // 2, side // 2
    game, occupied = Game(side, schema.read_turn_count(TURNS), Walker(centre, UP), {}, set()), {centre}
    runner, tree = Text("runner {index}", "{index}번 도망자"), Text("tree {index}", "{index}번 나무")
    for number in schema.iterate_records(runners):
        cell = schema.read_cell(runner, side, side)
        game.runners[number] = Walker(cell, RIGHT if schema.read_number(DIRECTION) == 1 else DOWN)
        if cell in occupied:
            schema.report_violation("runner_cell", _INVALID_RUNNER_CELL)
        occupied.add(cell)
    for _ in schema.iterate_records(trees):
        cell = schema.read_cell(tree, side, side)
        if cell == centre or cell in game.trees:
            schema.report_violation("tree_cell", _INVALID_TREE_CELL)
        game.trees.add(cell)
    return game


# The rules


def simulate_case(game: Game) -> EventStream:
    seeker, runners, lap = game.seeker, game.runners, build_route_cycle(game.side)
    yield render_start(0, game)
    for turn in range(1, game.turns + 1):
        near = [number for number, runner in runners.items() if get_manhattan_distance(runner.cell, seeker.cell) <= 3]
        moves = {number: move_runner(game, runners[number]) for number in near}
        yield render_flee(turn, game, moves)
        old_direction = seeker.direction
        seeker.cell, next_cell = lap[turn % len(lap)], lap[(turn + 1) % len(lap)]
        seeker.direction = get_offset(seeker.cell, next_cell)
        yield render_walk(turn, game, lap[(turn - 1) % len(lap)], old_direction)
        sight = [shift_cell(seeker.cell, seeker.direction, steps) for steps in range(3)]
        exposed = {cell for cell in sight if cell not in game.trees}
        caught = {number: runner.cell for number, runner in runners.items() if runner.cell in exposed}
        for number in caught:
            del runners[number]
        game.score += turn * len(caught)
        yield render_catch(turn, game, turn, sight, caught)
    return game.score


def build_route_cycle(side: int) -> list[Cell]:
    """List the cells from the centre to the top left corner, and back to just before the centre."""
    centre = side // 2, side // 2
    outward = [centre, *((row, column) for column, row in get_spiral_cells(side))]  # transposed, to start upward
    return outward + outward[-2:0:-1]


class RunnerMove(NamedTuple):
    start: Cell
    bounced: bool


def move_runner(game: Game, runner: Walker) -> RunnerMove:
    start = runner.cell
    if bounces := not all(0 <= coordinate < game.side for coordinate in shift_cell(start, runner.direction)):
        runner.direction = reverse_direction(runner.direction)
    if shift_cell(start, runner.direction) != game.seeker.cell:
        runner.cell = shift_cell(start, runner.direction)
    return RunnerMove(start, bounces)


# The replay

FLOOR = "trees"
SEEKER = -1


def build_scene(game: Game) -> Scene:
    track = [shift_cell(cell, (1, 1)) for cell in build_route_cycle(game.side)[: game.side**2]]
    return Scene(
        panels={
            BOARD: Panel(Text("The seeker (S) and the runners", "술래(S)와 도망자"), "actors", track, {SEEKER: "S"}),
            FLOOR: Panel(Text("Trees (^)", "나무(^)"), "floor", symbols={1: "^"}),
        },
        value_labels={"score": Text("Score", "점수"), "left": Text("Runners left", "남은 도망자")},
        legend={
            "focus": Text("in sight", "술래의 시야"),
            "removed": Text("caught here", "잡힌 칸"),
            "resting": Text("blocked by the seeker", "술래에 막힌 도망자"),
        },
    )


def build_frame(game: Game, caption: Text) -> Frame:
    walkers = {**game.runners, SEEKER: game.seeker}
    board = build_grid({walker.cell: number for number, walker in walkers.items()}, game.side, game.side)
    return (
        Frame(caption, board, score=game.score, left=len(game.runners))
        .add_piece_arrows(
            ("S" if number == SEEKER else number, walker.cell, walker.direction) for number, walker in walkers.items()
        )
        .add_grid(FLOOR, build_grid(dict.fromkeys(game.trees, 1), game.side, game.side))
    )


def describe_runners(numbers: Collection[int]) -> Text:
    return Text(f"runner{'s' * (len(numbers) > 1)} {format_list(numbers, 6)}", f"{format_list(numbers, 6)}번 도망자")


@start
def render_start(game: Game) -> Frame:
    return build_frame(
        game, Text("The seeker, S, starts in the centre and faces up.", "술래(S)는 정중앙에서 위쪽을 보고 시작합니다.")
    )


@phase("flee", "도망자 이동")
def render_flee(game: Game, moves: dict[int, RunnerMove]) -> Frame:
    stuck = [number for number, move in moves.items() if game.runners[number].cell == move.start]
    caption = Text(
        "No runner is within 3 of the seeker, so none moves.",
        "술래와의 거리가 3 이하인 도망자가 없어 아무도 움직이지 않습니다.",
    )
    if moves:
        near = Text(
            "Within 3 steps of the seeker, and so trying to move: {who}.",
            "술래와의 거리가 3 이하인 {who}만 도망칩니다.",
        )
        caption = near.format(who=describe_runners(moves))
    if bounced := [number for number, move in moves.items() if move.bounced]:
        caption += Text("The edge first turns {who} round.", "{who}는 앞이 격자 밖이라 먼저 반대로 돕니다.").format(
            who=describe_runners(bounced)
        )
    if stuck:
        caption += Text("The seeker blocks {who}.", "{who}는 바로 앞에 술래가 있어 못 움직입니다.").format(
            who=describe_runners(stuck)
        )
    frame = build_frame(game, caption).mark_cells("resting", {moves[number].start for number in stuck})
    for number, move in moves.items():
        if number not in stuck:
            frame.add_move(number, [move.start, game.runners[number].cell])
    return frame


@phase("walk", "술래 이동")
def render_walk(game: Game, before: Cell, old_direction: Direction) -> Frame:
    cell, direction = game.seeker.cell, DIRECTION_NAMES[game.seeker.direction]
    caption = Text(f"The seeker steps to {format_cell(cell)}.", f"술래가 {format_cell(cell)} 칸으로 갑니다.")
    if game.seeker.direction == reverse_direction(old_direction):
        caption += Text(
            f"The spiral ends here, so it at once turns round to face {direction.en}.",
            f"달팽이 길의 끝이라 바로 뒤로 돌아 {direction.ko}을 봅니다.",
        )
    elif game.seeker.direction != old_direction:
        caption += Text(
            f"The spiral bends here, so it at once faces {direction.en}.",
            f"길이 꺾이는 칸이라 바로 방향을 틀어 {direction.ko}을 봅니다.",
        )
    return build_frame(game, caption).add_move(SEEKER, [before, cell])


@phase("catch", "잡기")
def render_catch(game: Game, turn: int, sight: list[Cell], caught: dict[int, Cell]) -> Frame:
    caption = Text(
        "On its own cell and the two ahead, the seeker catches nobody.",
        "술래가 자기 칸과 앞의 두 칸을 보지만 아무도 잡지 못합니다.",
    )
    if caught:
        who, count = describe_runners(caught), len(caught)
        caption = Text(
            f"On its own cell and the two ahead, the seeker catches {who.en}. Turn {turn} × {count} caught scores "
            f"{turn * count}.",
            f"술래가 자기 칸과 앞의 두 칸에서 {who.ko}를 잡습니다. {turn}턴 × {count}명 = {turn * count}점을 얻습니다.",
        )
    visible_trees = game.trees.intersection(sight)
    if hidden := [number for number, runner in game.runners.items() if runner.cell in visible_trees]:
        caption += Text("A tree hides {who}.", "{who}는 나무에 가려져 잡히지 않습니다.").format(
            who=describe_runners(hidden)
        )
    return build_frame(game, caption).mark_cells("focus", sight).mark_cells("removed", set(caught.values()))


# The mistakes

_TREE_RULE = Text(
    "A tree hides the runners on its own cell, and they play on.",
    "나무는 그 칸의 도망자만 가려 주고, 가려진 도망자는 그대로 남습니다.",
)


def get_last_direction(lap: list[Cell], turn: int) -> Direction:
    (row, column), (old_row, old_column) = lap[turn % len(lap)], lap[(turn - 1) % len(lap)]
    return row - old_row, column - old_column


MISTAKES = [
    Mistake(
        "far-runners-vanish",
        "flee",
        {
            "yield render_flee(": "runners = game.runners = {number: runners[number] for number in near}\n"
            "yield render_flee("
        },
        Text("Far runners vanish", "멀리 있는 도망자가 사라짐"),
        Text(
            "A runner more than 3 from the seeker stays where it is. The program loses it, as happens when only those "
            "who move are copied to a new grid.",
            "술래와의 거리가 3보다 큰 도망자는 제자리에 남습니다. 이 프로그램에서는 그 도망자가 사라집니다. 움직인 "
            "도망자만 새 격자에 옮기면 이렇게 됩니다.",
        ),
    ),
    Mistake(
        "bounce-onto-the-seeker",
        "flee",
        {"if shift_cell(start, runner.direction) !=": "if bounces or shift_cell(start, runner.direction) !="},
        Text("A runner turns round and runs into the seeker", "반대로 돈 뒤에는 술래를 확인하지 않음"),
        Text(
            "A runner never steps onto the seeker. The program doesn't check that after turning round at the edge.",
            "도망자는 술래가 있는 칸으로 가지 않습니다. 이 프로그램은 격자 끝에서 반대로 돈 뒤에는 이를 확인하지 "
            "않습니다.",
        ),
    ),
    Mistake(
        "seeker-turns-late",
        "walk",
        {"yield render_walk(": "seeker.direction = get_last_direction(lap, turn)\nyield render_walk("},
        Text("The seeker turns a turn late", "술래가 방향을 한 턴 늦게 틂"),
        Text(
            "After a step the seeker at once faces the way of its next one. The program looks the way that it just "
            "went.",
            "술래는 이동한 직후에 다음에 갈 방향을 봅니다. 이 프로그램은 방금 이동한 방향을 본 채로 도망자를 잡습니다.",
        ),
    ),
    Mistake(
        "no-turning-at-the-ends",
        "walk",
        {
            "yield render_walk(": "if turn % (len(lap) // 2) == 0:\n    seeker.direction = old_direction\n"
            "yield render_walk("
        },
        Text("The seeker doesn't turn round at once", "길의 끝에서 바로 뒤돌지 않음"),
        Text(
            "On reaching (1,1) the seeker at once faces down, and back in the centre it faces up. The program turns "
            "it only after looking.",
            "술래는 (1,1)에 닿으면 바로 아래쪽을, 정중앙에 돌아오면 바로 위쪽을 봅니다. 이 프로그램은 도망자를 잡은 "
            "뒤에야 방향을 바꿉니다.",
        ),
    ),
    Mistake(
        "own-cell-is-not-seen",
        "catch",
        {"in range(3)": "in range(1, 3)"},
        Text("The seeker misses its own cell", "술래가 자기 칸을 안 봄"),
        Text(
            "The three cells in sight start with the seeker's own. The program starts one cell ahead.",
            "시야 3칸에는 술래가 서 있는 칸도 들어갑니다. 이 프로그램은 바로 앞 칸부터 봅니다.",
        ),
        variants=[{"in range(3)": "in range(1, 4)"}],
    ),
    Mistake(
        "tree-blocks-the-view",
        "catch",
        {"cell not in game.trees": "game.trees.isdisjoint(sight[: sight.index(cell) + 1])"},
        Text("A tree hides the cells behind it", "나무 뒤의 칸까지 가려짐"),
        _TREE_RULE
        + Text(
            "The program stops looking at the first tree.", "이 프로그램은 나무를 만나면 그 뒤의 칸을 보지 않습니다."
        ),
    ),
    Mistake(
        "hidden-runners-vanish",
        "catch",
        {"in caught:": "in [number for number in runners if runners[number].cell in sight]:"},
        Text("Hidden runners vanish", "나무에 가려진 도망자도 지움"),
        _TREE_RULE
        + Text(
            "The program gives no score for them, yet removes them.",
            "이 프로그램은 점수는 안 주면서 그 도망자를 지웁니다.",
        ),
        variants=[{"in caught:": "in {*caught, *(n for n in runners if runners[n].cell == seeker.cell)}:"}],
    ),
]


# The shapes


def generate_input(context: GeneratorContext, side: int, turns: int, runners: int, trees: int) -> Rows:
    """Place the pieces near the start of the seeker's lap, since on a large grid they would never be seen."""
    cells = [shift_cell(cell, (1, 1)) for cell in get_spiral_cells(side)]
    runner_cells, tree_cells = (
        context.sample(cells[: max(2 * count, turns + 24)], count) for count in (runners, trees)
    )
    return [
        (side, runners, trees, turns),
        *((*cell, context.choice(DIRECTION.options)) for cell in runner_cells),
        *tree_cells,
    ]


def generate_random_input(context: GeneratorContext, max_trees: int) -> Rows:
    side = context.pick_size(SIDE)
    runners, trees = (
        context.pick_size(RUNNERS.replace_high(side**2 - 1)),
        context.pick_size(TREES.replace_high(min(side**2 - 1, max_trees))),
    )
    return generate_input(context, side, context.pick_size(TURNS), runners, trees)


def generate_round_trip(context: GeneratorContext, tree_density: float) -> Rows:
    """Use a grid small enough for the seeker to reach the corner and return, with runners that last until then."""
    side, max_turns = (5, 55) if context.size is Size.SMALL else (context.choice((5, 7, 9)), TURNS.high)
    cell_count = side**2 - 1
    runners, trees = context.randint(cell_count // 3, cell_count), context.randint(1, int(cell_count * tree_density))
    return generate_input(context, side, context.randint(cell_count, max_turns), runners, trees)


SHAPES = [
    Shape(
        "random",
        Text("runners and trees at random", "도망자와 나무를 무작위로"),
        lambda context: generate_random_input(context, TREES.high),
    ),
    Shape(
        "open-field",
        Text("hardly a tree to hide under", "숨을 나무가 거의 없음"),
        lambda context: generate_random_input(context, 3),
    ),
    Shape(
        "round-trip",
        Text("the seeker reaches (1,1) and turns back", "술래가 (1,1)까지 갔다가 되돌아옴"),
        lambda context: generate_round_trip(context, 0.3),
    ),
    Shape(
        "woods",
        Text("trees keep runners in a long game", "나무가 많아 도망자가 오래 살아남음"),
        lambda context: generate_round_trip(context, 0.9),
    ),
]


def estimate_cost(game: Game) -> int:
    return (game.turns + 5) * (game.side**2 // 5 + len(game.runners)) + 5 * len(game.trees)


PUZZLE = Puzzle(METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES, cost_model=estimate_cost)
