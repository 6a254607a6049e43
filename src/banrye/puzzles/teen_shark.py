"""Teenage Shark: the shark has at most three choices per move, so try all by DFS, each on its own copy of the sea."""

from collections.abc import Iterator
from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, phase, start
from banrye.kit.grid import EIGHT_DIRECTIONS, Cell, Direction, build_grid, list_cells, shift_cell, split_rows
from banrye.kit.limits import Baekjoon, Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import RANDOM, GeneratorContext, Rows, Shape
from banrye.model.steps import ARROWS, BOARD, Panel, Scene, format_cell
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="teen-shark",
    title=Text("Teenage Shark", "청소년 상어"),
    aliases=("19236", "odd-chess2", "술래잡기 체스"),
    exam="2020 H1",
    kind="search",
    judges=[Baekjoon(1, 512, vm_seconds=1), Codetree(memory_mb=80)],
    rules=(
        Text(
            "Each cell of a 4 × 4 sea has a fish: a number from 1 to 16, all different, and a direction (1 to 8 are ↑ "
            "↖ ← ↙ ↓ ↘ → ↗). The shark eats the fish at the top left. It always takes the cell and the direction of "
            "the fish that it eats.",
            "4 × 4 공간의 칸마다 물고기의 번호(1~16, 모두 다름)와 방향(1부터 ↑ ↖ ← ↙ ↓ ↘ → ↗)이 주어집니다. 상어는 맨 "
            "왼쪽 위의 물고기를 먹고 시작합니다. 물고기를 먹으면 그 칸에 들어가고 그 물고기의 방향을 가집니다.",
        ),
        Text(
            "After each meal the fish move, the lowest number first. While a fish faces the shark or the edge, it "
            "turns 45° anticlockwise. Then it goes one cell on, swapping with any fish there, and keeps its new "
            "direction.",
            "상어가 먹을 때마다 물고기가 번호 순서대로 움직입니다. 앞이 상어나 경계 밖이면 갈 수 있을 때까지 반시계 "
            "방향으로 45°씩 돌고, 한 칸 갑니다. 그 칸에 물고기가 있으면 자리를 바꾸고, 바뀐 방향은 그대로 유지됩니다.",
        ),
        Text(
            "Then the shark eats any one fish in its direction, passing over fish and empty cells. If there is none, "
            "it goes home. Print the largest possible sum of the numbers that it eats.",
            "그다음 상어가 자기 방향에 있는 물고기 중 하나를 골라 먹습니다. 중간의 물고기와 빈칸은 그냥 지나가고, "
            "먹을 물고기가 없으면 끝납니다. 먹은 번호의 합의 최댓값을 출력합니다.",
        ),
    ),
)


# The input

SIDE = 4
CELLS = frozenset(list_cells(SIDE, SIDE))
DIRECTIONS = (EIGHT_DIRECTIONS[0], *EIGHT_DIRECTIONS[:0:-1])  # anticlockwise from up

NUMBER = Field(Text("the fish's number (row {row}, value {column})", "물고기 번호({row}행의 {column}번째 값)"), 1, 16)
DIRECTION = Field(
    Text("the fish's direction (row {row}, value {column})", "물고기 방향({row}행의 {column}번째 값)"), 1, 8
)

_REPEATED_NUMBER = Text("no two fish may have the same number.", "물고기의 번호는 모두 달라야 합니다.")


class Fish(NamedTuple):
    number: int
    direction: Direction


Sea = dict[Cell, Fish]  # only the cells that have a fish


def read_input(schema: InputSchema) -> Sea:
    direction_fields = {(row, 2 * column + 1): DIRECTION for row, column in sorted(CELLS)}
    rows = schema.read_grid(NUMBER, SIDE, 2 * SIDE, fixed=direction_fields)
    sea = {
        (row, column): Fish(rows[row][2 * column], DIRECTIONS[rows[row][2 * column + 1] - 1]) for row, column in CELLS
    }
    if len({fish.number for fish in sea.values()}) < len(sea):
        schema.reject_input("repeated_number", _REPEATED_NUMBER)
    return sea


# The rules


class Meal(NamedTuple):
    cell: Cell
    eaten: Fish
    remaining: Sea  # the other fish, before they move


def simulate_case(sea: Sea) -> EventStream:
    yield render_start(0, sea)
    best = max(generate_games(sea, (0, 0)), key=compute_score)

    # The search is complete. The rest replays the best choice.
    reachable: list[Cell] = []
    for count, meal in enumerate(best, 1):
        sea = dict(meal.remaining)
        yield render_eat(1, sea, best[:count], reachable)
        for number in sorted(fish.number for fish in sea.values()):
            yield render_swim(1, sea, best[:count], *move_fish(sea, number, meal.cell))
        reachable = list(find_prey(sea, meal))
    yield render_completion(1, sea, best)
    return compute_score(best)


def generate_games(sea: Sea, shark: Cell) -> Iterator[list[Meal]]:
    """Yield every sequence of meals that starts with the fish at `shark`."""
    sea = sea.copy()  # the caller's other branches need the original
    meal = Meal(shark, sea.pop(shark), dict(sea))
    for number in sorted(fish.number for fish in sea.values()):
        move_fish(sea, number, shark)
    yield [meal]
    for cell in find_prey(sea, meal):
        yield from ([meal, *rest] for rest in generate_games(sea, cell))


def move_fish(sea: Sea, number: int, shark: Cell) -> tuple[Cell, Cell, Direction]:
    """Move fish `number`. Return its old cell, its new cell and its old direction."""
    cell = next(cell for cell, fish in sea.items() if fish.number == number)
    direction = old_direction = sea.pop(cell).direction
    # Terminates: even a corner has three neighbours.
    while (ahead := shift_cell(cell, direction)) not in CELLS or ahead == shark:
        direction = DIRECTIONS[(DIRECTIONS.index(direction) + 1) % 8]
    if ahead in sea:
        sea[cell] = sea[ahead]
    sea[ahead] = Fish(number, direction)
    return cell, ahead, old_direction


def find_prey(sea: Sea, meal: Meal) -> Iterator[Cell]:
    line = [shift_cell(meal.cell, meal.eaten.direction, steps) for steps in range(1, SIDE)]
    return (cell for cell in line if cell in sea)


def compute_score(meals: list[Meal]) -> int:
    return sum(meal.eaten.number for meal in meals)


# The replay

SHARK = -1


def build_scene(sea: Sea) -> Scene:
    return Scene(
        panels={BOARD: Panel(Text("Sea", "공간"), "actors", symbols={SHARK: "@"})},
        value_labels={"score": Text("Sum eaten", "먹은 번호의 합")},
        legend={"best": Text("eaten", "먹은 칸"), "focus": Text("also in reach", "먹을 수 있던 다른 물고기")},
    )


def build_frame(sea: Sea, meals: list[Meal], caption: Text) -> Frame:
    pieces = sea | {meal.cell: meal.eaten._replace(number=SHARK) for meal in meals[-1:]}
    board = build_grid({cell: piece.number for cell, piece in pieces.items()}, SIDE, SIDE)
    return Frame(caption, board, score=compute_score(meals)).add_arrows(
        {cell: piece.direction for cell, piece in pieces.items()}
    )


@start
def render_start(sea: Sea) -> Frame:
    return build_frame(sea, [], Text("The fish and their directions.", "물고기의 번호와 방향입니다."))


@phase("eat", "먹기")
def render_eat(sea: Sea, meals: list[Meal], reachable: list[Cell]) -> Frame:
    cell, (number, direction), _ = meals[-1]
    caption = Text(
        f"The shark (@) eats fish {number} at {format_cell(cell)}, and takes its direction, {ARROWS[direction]}.",
        f"상어(@)가 {format_cell(cell)}의 {number}번 물고기를 먹고 그 방향({ARROWS[direction]})을 가집니다.",
    )
    if alternatives := [other for other in reachable if other != cell]:
        caption += Text("No other choice ends with more.", "다른 물고기를 골라도 합이 더 커지지 않습니다.")
    frame = build_frame(sea, meals, caption).mark_cells("best", [cell]).mark_cells("focus", alternatives)
    return frame.add_move(SHARK, [meals[-2].cell, cell]) if meals[1:] else frame


@phase("swim", "물고기 이동")
def render_swim(sea: Sea, meals: list[Meal], before: Cell, cell: Cell, old_direction: Direction) -> Frame:
    number, direction = sea[cell]
    caption = Text(
        f"Fish {number} goes {ARROWS[direction]} to {format_cell(cell)}.",
        f"{number}번 물고기가 {ARROWS[direction]} 방향의 {format_cell(cell)} 칸으로 갑니다.",
    )
    if direction != old_direction:
        obstacle = Text("the shark", "상어") if shift_cell(before, old_direction) in CELLS else Text("the edge", "경계")
        reason = Text("It faced {what} ({way}), so it turned first.", "원래 방향({way})은 {what}에 막혀서 돌았습니다.")
        caption += reason.format(what=obstacle, way=ARROWS[old_direction])
    if before not in sea:
        return build_frame(sea, meals, caption).add_move(number, [before, cell])
    other = sea[before].number
    caption += Text(f"It swaps with fish {other}.", f"{other}번과 자리를 바꿉니다.")
    return build_frame(sea, meals, caption).add_move(number, [before, cell]).add_move(other, [cell, before])


@phase("finish", "종료")
def render_completion(sea: Sea, meals: list[Meal]) -> Frame:
    eaten = f"{' + '.join(str(meal.eaten.number) for meal in meals)} = {compute_score(meals)}"
    caption = Text(
        f"No fish lies ahead, so the shark goes home with {eaten}.",
        f"상어의 방향에 물고기가 없어 끝납니다. 먹은 번호: {eaten}.",
    )
    return build_frame(sea, meals, caption)


# The mistakes

_PREY = "(cell for cell in line if cell in sea)"

MISTAKES = [
    Mistake(
        "sea-not-restored",
        "eat",
        {"sea = sea.copy()": "pass"},
        Text("The sea is not restored", "탐색에서 돌아온 뒤 복구하지 않음"),
        Text(
            "Each of the shark's choices starts from the same sea. The program shares one, as a shallow copy does, so "
            "the next choice finds the fish where the last one left them.",
            "상어의 선택지는 모두 같은 상태에서 시작해야 합니다. 이 프로그램은 상태 하나를 같이 써서(얕은 복사 등) "
            "앞의 선택에서 움직인 물고기가 그대로 남습니다.",
        ),
    ),
    Mistake(
        "empty-cell-stops-shark",
        "eat",
        {_PREY: "(cell for steps, cell in enumerate(line, 1) if sea.keys() >= set(line[:steps]))"},
        Text("An empty cell stops the shark", "빈칸에서 상어가 멈춤"),
        Text(
            "The shark may pass over empty cells. The program looks no further than the first one.",
            "상어는 빈칸을 건너뛸 수 있습니다. 이 프로그램은 빈칸을 만나면 그 너머를 보지 않습니다.",
        ),
        variants=[{_PREY: "(cell for cell in line if cell in sea and line[0] in sea)"}],
    ),
    Mistake(
        "turn-forgotten",
        "swim",
        {"Fish(number, direction)": "Fish(number, old_direction)"},
        Text("A fish forgets that it turned", "회전한 방향을 저장하지 않음"),
        Text(
            "A fish keeps the direction that it turned to. The program moves it, but leaves it its old direction.",
            "물고기는 회전한 방향을 계속 가집니다. 이 프로그램은 위치만 옮기고 방향은 예전 그대로 둡니다.",
        ),
        variants=[{"Fish(number, direction)": "Fish(number, direction if cell in sea else old_direction)"}],
    ),
    Mistake(
        "fish-avoid-empty-cells",
        "swim",
        {
            "while (ahead": "open_directions = [step for step in DIRECTIONS if shift_cell(cell, step) in sea]\n"
            "if not open_directions:\n    sea[cell] = Fish(number, old_direction)\n"
            "    return cell, cell, old_direction\nwhile (ahead",
            "ahead == shark": "direction not in open_directions",
        },
        Text("Fish can't enter an empty cell", "물고기가 빈칸으로 못 감"),
        Text(
            "Only the shark's present cell bars a fish. The program also bars the cells that the shark has left.",
            "물고기가 못 가는 칸은 지금 상어가 있는 칸뿐입니다. 이 프로그램은 상어가 떠난 빈칸도 막아 둡니다.",
        ),
    ),
]


# The shapes


def generate_sea(context: GeneratorContext, sample_count: int = 1) -> Rows:
    """Return the sea with the most games among `sample_count` random ones. A shark facing the edge has only one."""
    seas = [
        {
            cell: Fish(number, context.choice(DIRECTIONS))
            for number, cell in enumerate(context.sample(sorted(CELLS), len(CELLS)), 1)
        }
        for _ in range(sample_count)
    ]
    sea = max(seas, key=estimate_cost)
    return split_rows(
        [
            value
            for _, (number, direction) in sorted(sea.items())
            for value in (number, DIRECTIONS.index(direction) + 1)
        ],
        2 * SIDE,
    )


def estimate_cost(sea: Sea) -> int:
    """The cost grows with the search tree, so the reducer prefers a sea with few choices."""
    return 500 + 100 * len(list(generate_games(sea, (0, 0))))


SHAPES = [
    RANDOM._replace(generator=generate_sea),
    Shape(
        "many-choices",
        Text("the shark has many ways to go", "상어의 선택지가 많음"),
        lambda context: generate_sea(context, 6),
    ),
]

PUZZLE = Puzzle(
    METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES, cost_model=estimate_cost, goals=["max"]
)
