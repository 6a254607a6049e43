"""Magical Forest Exploration: drop each golem as far as it goes, then run a BFS over golems through their exits."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import cycle, islice, pairwise, product
from typing import Any, NamedTuple

from banrye.kit.bfs import compute_distances, find_shortest_path
from banrye.kit.fields import Field
from banrye.kit.frames import DIRECTION_NAMES, EventStream, Frame, phase, start
from banrye.kit.grid import DOWN, FOUR_DIRECTIONS, LEFT, RIGHT, Cell, build_grid, get_neighbors, shift_cell
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape, generate_deletions
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text, format_count
from banrye.puzzles.fast.forest import Pile, compute_answer

METADATA = PuzzleMetadata(
    id="forest",
    title=Text("Magical Forest Exploration", "마법의 숲 탐색"),
    aliases=("마법의 숲", "마법숲", "숲", "숲 탐색", "골렘", "magical-forest-exploration"),
    exam="2024 H1",
    kind="game",
    judges=[Codetree(1)],
    rules=(
        Text(
            "Plus-shaped golems drop one by one into a forest, from wholly above it. One arm of each is its exit: "
            "0 up, 1 right, 2 down, 3 left. A golem goes down if it can, else rolls down to the left, else to the "
            "right. A roll needs room to the side and then below, and turns the exit a quarter that way.",
            "십자 모양 골렘이 숲 위에서 하나씩 내려옵니다. 팔 하나가 출구입니다(0 위, 1 오른쪽, 2 아래, 3 왼쪽). "
            "골렘은 아래로, 안 되면 왼쪽으로 굴러서, 그것도 안 되면 오른쪽으로 굴러서 내려갑니다. "
            "구르려면 옆 자리와 그 아래 자리가 모두 비어야 하고, 출구도 그쪽으로 90° 돕니다.",
        ),
        Text(
            "If any part of the golem is left above the forest, the forest is emptied, for no points. Otherwise its "
            "rider goes as low as it can, leaving each golem only by that golem's exit, and scores that row. Print "
            "the total.",
            "멈춘 골렘이 한 칸이라도 숲을 벗어나면 점수 없이 숲을 비웁니다. 아니면 정령이 각 골렘의 출구로만 옮겨 "
            "다니며 가장 아래로 내려가고, 그 행 번호가 점수입니다. 총점을 출력합니다.",
        ),
    ),
    assumed=Text(
        "banrye takes this puzzle's bounds from solvers' notes, not from the statement.",
        "이 문제의 입력 범위는 원문이 아니라 풀이 기록에서 가져온 것입니다.",
    ),
)


# The input

ROWS = Field(Text("R (the number of rows)", "R(행 수)"), 5, 70, small=9, hard_min=1, hard_max=1000)
COLUMNS = Field(Text("C (the number of columns)", "C(열 수)"), 5, 70, small=9, hard_min=3, hard_max=1000)
GOLEMS = Field(Text("K (the number of golems)", "K(골렘 수)"), 1, 1000, small=14, hard_min=0, hard_max=100_000)
COLUMN = Field(
    Text(
        "c of golem {index} (its centre's column, with both arms inside the walls)",
        "{index}번째 골렘의 c(양팔이 벽 안에 들어오는 중심 열)",
    ),
    2,
    69,
)
EXIT = Field(Text("d (the exit's direction) of golem {index}", "{index}번째 골렘의 d(출구 방향)"), 0, 3)

Drop = tuple[int, ...]  # (c, d)


class Case(NamedTuple):
    rows: int
    columns: int
    drops: list[Drop]


def read_input(schema: InputSchema) -> Case:
    rows, columns, count = schema.read_size(ROWS), schema.read_size(COLUMNS), schema.read_turn_count(GOLEMS)
    schema.check_size_limit("R × K", rows * count, 5_000_000)
    return Case(rows, columns, schema.read_rows(count, COLUMN.replace_high(columns - 1), EXIT))


# The rules

# A move is one row down and this column offset. The exit rotates by as many clockwise quarter turns.
STRAIGHT, ROLL_LEFT, ROLL_RIGHT = 0, -1, 1


class Golem(NamedTuple):
    centre: Cell
    direction: int  # of the exit: 0 up, 1 right, 2 down, 3 left

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.centre, *get_neighbors(self.centre)

    @property
    def exit(self) -> Cell:
        return get_neighbors(self.centre)[self.direction]


@dataclass
class Forest:
    rows: int
    columns: int
    golems: dict[int, Golem] = field(default_factory=dict)  # by number, which is the turn in which it fell
    owner: dict[Cell, int] = field(default_factory=dict)  # the number of the golem in each cell that has one
    score: int = 0


def simulate_case(case: Case) -> EventStream:
    forest = Forest(case.rows, case.columns)
    yield render_start(0, forest)
    for turn, (column, direction) in enumerate(case.drops, 1):
        route = drop_golem(forest, Golem((-2, column - 1), direction))  # it starts wholly above the forest
        golem = forest.golems[turn] = route[-1]
        forest.owner |= dict.fromkeys(golem.cells, turn)
        yield render_fall(turn, forest, route)
        if any(row < 0 for row, _ in golem.cells):
            forest.golems, forest.owner = {}, {}
            yield render_overflow(turn, forest, turn, golem)
        else:
            path = find_rider_path(forest, turn)
            yield render_walk(turn, forest, turn, path)
            points = path[-1][0] + 1
            forest.score += points
            yield render_score(turn, forest, path[-1], points)
    return forest.score


def drop_golem(forest: Forest, golem: Golem) -> list[Golem]:
    """Return every state of the golem during its fall, the final one last."""
    route = [golem]
    while True:
        (row, column), direction = route[-1]
        for move in (STRAIGHT, ROLL_LEFT, ROLL_RIGHT):
            if can_move(forest, row, column, move):
                route.append(Golem((row + 1, column + move), (direction + move) % 4))
                break
        else:
            return route


def can_move(forest: Forest, row: int, column: int, move: int) -> bool:
    """A roll needs room to the side first, and then below that."""
    has_room_beside = move == STRAIGHT or can_fit(forest, (row, column + move))
    return has_room_beside and can_fit(forest, (row + 1, column + move))


def can_fit(forest: Forest, centre: Cell) -> bool:
    return all(is_free(forest, row, column) for row, column in (centre, *get_neighbors(centre)))


def is_free(forest: Forest, row: int, column: int) -> bool:
    """There is a floor and there are walls, but no ceiling."""
    return row < forest.rows and 0 <= column < forest.columns and (row, column) not in forest.owner


def find_rider_path(forest: Forest, first: int) -> list[Cell]:
    """Return the rider's path to the bottom cell of the lowest reachable golem, by BFS over golems."""
    paths, queue = {first: [forest.golems[first].centre]}, [first]
    for number in queue:
        for exit_cell in list_exit_cells(forest, number):
            for entry in get_neighbors(exit_cell):
                if (other := forest.owner.get(entry)) and other not in paths:
                    paths[other] = [*paths[number], exit_cell, entry, forest.golems[other].centre]
                    queue.append(other)
    best_path = max(paths.values(), key=lambda path: path[-1][0])
    return [*best_path, shift_cell(best_path[-1], DOWN)]


def list_exit_cells(forest: Forest, number: int) -> Sequence[Cell]:
    """Return the cells through which a rider may leave golem `number`."""
    return [forest.golems[number].exit]


# The replay

RIDER = -1  # the piece number in the rider's motion; it never appears on the board


def build_scene(case: Case) -> Scene:
    return Scene(
        panels={BOARD: Panel(Text("Forest", "숲"), "shapes", symbols={RIDER: "@"}, headroom=3)},
        value_labels={"score": Text("Score", "점수")},
        legend={
            "added": Text("just landed", "방금 멈춘 골렘"),
            "door": Text("exit", "출구"),
            "trail": Text("the rider's path", "정령이 지난 길"),
            "best": Text("lowest cell reached", "도달한 가장 아래 칸"),
            "removed": Text("cleared", "비운 칸"),
        },
    )


def build_frame(forest: Forest, caption: Text) -> Frame:
    board = build_grid(forest.owner, forest.rows, forest.columns)
    return Frame(caption, board, score=forest.score).mark_cells(
        "door", (golem.exit for golem in forest.golems.values())
    )


@start
def render_start(forest: Forest) -> Frame:
    return build_frame(forest, Text("The forest starts empty.", "처음에 숲은 비어 있습니다."))


@phase("fall", "골렘 이동")
def render_fall(forest: Forest, route: list[Golem]) -> Frame:
    number, golem = max(forest.golems), route[-1]
    caption = Text(
        "Golem {number} {how} and can go no further than {centre}. Its exit points {direction}.",
        "{number}번 골렘이 {how} {centre}에서 막힙니다. 출구는 {direction}입니다.",
    ).format(
        number=number,
        how=describe_fall(route),
        centre=format_cell(golem.centre),
        direction=DIRECTION_NAMES[FOUR_DIRECTIONS[golem.direction]],
    )
    return (
        build_frame(forest, caption)
        .mark_cells("added", golem.cells)
        .add_move(number, (golem.centre for golem in route))
    )


def describe_fall(route: list[Golem]) -> Text:
    moves = [after.centre[1] - before.centre[1] for before, after in pairwise(route)]
    rolls = [(DIRECTION_NAMES[side], moves.count(side[1])) for side in (LEFT, RIGHT) if side[1] in moves]
    if not rolls:
        return Text("falls straight", "곧장 내려오다")
    return Text(
        "rolls " + ", ".join(f"{side.en} {format_count(count, 'time')}" for side, count in rolls),
        ", ".join(f"{side.ko}으로 {count}번" for side, count in rolls) + " 구르고",
    )


@phase("overflow", "숲 비우기")
def render_overflow(forest: Forest, number: int, golem: Golem) -> Frame:
    row = golem.centre[0] + 1
    caption = Text(
        f"With its centre in row {row}, golem {number} sticks out: the forest is emptied, for no points.",
        f"{number}번 골렘의 중심이 {row}행이라 몸이 숲을 벗어납니다. 숲을 비우고 점수는 얻지 않습니다.",
    )
    return build_frame(forest, caption)


@phase("walk", "정령 이동")
def render_walk(forest: Forest, number: int, path: list[Cell]) -> Frame:
    numbers, row = list(dict.fromkeys(str(forest.owner[cell]) for cell in path)), path[-1][0] + 1
    caption = Text(
        f"The exit leads to nothing lower, so the rider stays in golem {number}, down to row {row}.",
        f"출구로 나가도 더 내려갈 수 없어 정령은 {number}번 골렘 안에서 {row}행까지 갑니다.",
    )
    if len(numbers) > 1:
        chain = " → ".join(numbers if len(numbers) <= 6 else [*numbers[:3], "...", *numbers[-2:]])
        caption = Text(
            f"The rider crosses through golems {chain}, down to row {row}.",
            f"정령이 골렘을 갈아타며({chain}번) {row}행까지 내려갑니다.",
        )
    return build_frame(forest, caption).mark_cells("trail", dict.fromkeys(path)).add_move(RIDER, path)


@phase("score", "점수")
def render_score(forest: Forest, cell: Cell, points: int) -> Frame:
    caption = Text(
        f"The rider ends in row {cell[0] + 1}: +{points}.", f"정령이 {cell[0] + 1}행에서 멈춥니다: +{points}점."
    )
    return build_frame(forest, caption).mark_cells("best", [cell])


# The mistakes

_ABOVE_RULE = Text(
    "A golem starts wholly above the forest, with its centre in row −1, and can roll up there too.",
    "골렘은 몸 전체가 숲 위에 있는 상태(중심이 −1행)에서 출발하고, 숲 위에서도 구를 수 있습니다.",
)
_ROLL_RULE = Text(
    "To roll, a golem must fit one column to the side, and then one row below that.",
    "골렘이 구르려면 옆으로 한 칸 간 자리와 거기서 한 칸 내려간 자리가 모두 비어 있어야 합니다.",
)
_EXIT_RULE = Text(
    "A rider leaves each golem by that golem's exit only.",
    "정령은 어느 골렘에서든 그 골렘의 출구로만 나갈 수 있습니다.",
)
_OVERFLOW_RULE = Text(
    "After an overflow nothing is left of the old forest but the total.",
    "숲을 비우면 누적 점수 말고는 아무것도 남지 않습니다.",
)

_ROLL_CHECK = "has_room_beside ="
_EXIT, _ANY_ARM = "[forest.golems[number].exit]", "get_neighbors(forest.golems[number].centre)"

MISTAKES = [
    Mistake(
        "starts-too-low",
        "fall",
        {"(-2, column - 1)": "(-1, column - 1)"},
        Text("Starting a row too low", "한 행 아래에서 출발"),
        _ABOVE_RULE
        + Text(
            "The program starts in row 0, or can't roll before it gets there, so a golem that reaches row 1 stops it "
            "dead.",
            "이 프로그램은 0행에서 출발하거나 0행에 오기 전에는 구르지 못해서, 1행까지 쌓인 골렘을 만나면 그대로 "
            "멈춥니다.",
        ),
    ),
    Mistake(
        "no-roll-above-forest",
        "fall",
        {_ROLL_CHECK: f"if move != STRAIGHT and row < 0: return False\n{_ROLL_CHECK}"},
        Text("No rolling above the forest", "숲 위에서는 구르지 않음"),
        _ABOVE_RULE
        + Text(
            "The program rolls a golem only once its centre is in the forest, so it empties the forest too soon.",
            "이 프로그램은 중심이 숲에 들어온 뒤에만 골렘을 굴려서 숲을 너무 일찍 비웁니다.",
        ),
    ),
    Mistake(
        "top-wraps-to-bottom",
        "fall",
        {
            _ROLL_CHECK: f"if row == -2 and (forest.rows - 1, column + move) in forest.owner: "
            f"return False\n{_ROLL_CHECK}"
        },
        Text("Index −1 wraps round to the bottom row", "인덱스 −1이 맨 아래 행을 가리킴"),
        Text(
            "The rows above the forest are always empty. The program looks at one of them by index −1, "
            "which in Python is the bottom row, so a golem on the floor blocks one that is just starting.",
            "숲 위의 행은 항상 비어 있습니다. 이 프로그램은 그 행을 인덱스 −1로 읽는데, "
            "파이썬에서는 맨 아래 행이라 바닥의 골렘이 막 출발한 골렘을 막습니다.",
        ),
    ),
    Mistake(
        "no-walls-above-forest",
        "fall",
        {"return row < forest.rows": "return row < 0 or row < forest.rows"},
        Text("Rolling through the wall above the forest", "숲 위에서 벽을 뚫고 구름"),
        Text(
            "The side walls run up past the top of the forest. "
            "The program takes every cell above the forest to be free, whatever its column.",
            "양쪽 벽은 숲 위로도 이어집니다. 이 프로그램은 숲 위의 칸이면 열을 보지 않고 빈칸으로 여깁니다.",
        ),
    ),
    Mistake(
        "right-roll-skips-cell",
        "fall",
        {_ROLL_CHECK: f"if move == ROLL_RIGHT: return can_fit(forest, (row + 1, column + move))\n{_ROLL_CHECK}"},
        Text("The right roll skips a cell", "오른쪽으로 구를 때 한 칸을 빠뜨림"),
        _ROLL_RULE
        + Text(
            "Rolling right, the program doesn't test the cell beside the right arm.",
            "이 프로그램은 오른쪽으로 구를 때 오른팔 바로 옆 칸을 검사하지 않습니다.",
        ),
    ),
    Mistake(
        "roll-tests-landing-only",
        "fall",
        {_ROLL_CHECK: f"return can_fit(forest, (row + 1, column + move))\n{_ROLL_CHECK}"},
        Text("A roll tests only where it ends", "구른 뒤의 자리만 검사"),
        _ROLL_RULE
        + Text(
            "The program tests only the second place, so golems squeeze through gaps that are too narrow.",
            "이 프로그램은 내려간 자리만 검사해서 골렘이 좁은 틈을 비집고 지나갑니다.",
        ),
    ),
    Mistake(
        "top-arm-outside-kept",
        "overflow",
        {"any(row < 0 for row, _ in golem.cells)": "golem.centre[0] < 0"},
        Text("A golem with its top arm outside is kept", "위쪽 팔만 나간 골렘을 그대로 둠"),
        Text(
            "One cell outside is enough to empty the forest, so the centre must reach row 2. "
            "The program keeps a golem whose centre is in row 1.",
            "한 칸이라도 숲을 벗어나면 숲을 비우므로 중심이 2행까지는 내려와야 합니다. "
            "이 프로그램은 중심이 1행인 골렘을 그대로 둡니다.",
        ),
    ),
    Mistake(
        "leaves-by-any-arm",
        "walk",
        {_EXIT: _ANY_ARM},
        Text("Leaving a golem by any arm", "아무 팔로나 골렘을 나감"),
        _EXIT_RULE
        + Text("The program crosses wherever two golems touch.", "이 프로그램은 골렘끼리 닿아 있기만 하면 건너갑니다."),
    ),
    Mistake(
        "first-exit-only",
        "walk",
        {_EXIT: f"[] if has_blocked_exit(forest, number) else {_ANY_ARM}"},
        Text("Minding only the first golem's exit", "첫 골렘의 출구만 확인"),
        _EXIT_RULE
        + Text(
            "The program checks that the rider's own exit touches a golem, and then crosses wherever two golems touch.",
            "이 프로그램은 처음 탄 골렘의 출구가 다른 골렘에 닿았는지만 보고, 그다음부터는 닿아 있기만 하면 "
            "건너갑니다.",
        ),
    ),
    Mistake(
        "best-row-remembered",
        "walk",
        {"find_rider_path(forest, turn)": "find_cached_path(forest, turn)"},
        Text("Each golem's best row is remembered", "골렘마다 처음 구한 행을 재사용"),
        Text(
            "A walk uses the forest as it is now, and an old golem's exit may lead into one that came later. "
            "The program reuses the row that each golem led to when it landed.",
            "정령은 지금의 숲에서 움직이므로, 먼저 온 골렘의 출구가 나중에 온 골렘으로 이어질 수 있습니다. "
            "이 프로그램은 각 골렘이 멈췄을 때 구한 행을 그대로 다시 씁니다.",
        ),
    ),
    Mistake(
        "exits-survive-overflow",
        "walk",
        {_EXIT: f"list_marked_arms(forest, number, {_EXIT})"},
        Text("Old exits survive an overflow", "숲을 비워도 출구 표시가 남음"),
        _OVERFLOW_RULE
        + Text(
            "The program clears the golems but not its marks for exits, so a new golem that lands on one gains a way "
            "out.",
            "이 프로그램은 골렘만 지우고 출구 표시는 남겨 두어, 그 자리에 온 새 골렘에 없는 출구가 생깁니다.",
        ),
    ),
    Mistake(
        "golem-100-is-wall",
        "walk",
        {"find_rider_path(forest, turn)": "avoid_golem_100(forest, turn, find_rider_path(forest, turn))"},
        Text("Golem number 100 is taken for the wall", "100번 골렘을 벽으로 여김"),
        Text(
            "A forest can hold hundreds of golems. The program marks its walls with 100, "
            "so in the 100th golem of a forest a rider can stand on nothing but the exit.",
            "숲에는 골렘이 수백 개까지 들어갑니다. 이 프로그램은 벽을 100으로 표시해서, "
            "숲의 100번째 골렘에서는 정령이 출구 칸만 밟을 수 있습니다.",
        ),
    ),
    Mistake(
        "rows-survive-overflow",
        "score",
        {"path[-1][0] + 1": "get_cached_points(forest, golem, path[-1][0] + 1)"},
        Text("Remembered rows survive an overflow", "숲을 비워도 기억해 둔 행이 남음"),
        _OVERFLOW_RULE
        + Text(
            "The program remembers the exits and centres that it has scored, and never forgets them. "
            "A golem with its exit on an old one scores nothing, and one with its centre on an old one gets the old "
            "row.",
            "이 프로그램은 점수를 낸 출구와 중심의 위치를 기억해 두고 지우지 않습니다. "
            "그래서 출구 위치가 예전과 같으면 점수를 더하지 않고, 중심 위치가 같으면 예전 행을 더합니다.",
        ),
    ),
    Mistake(
        "slice-lengthens-row",
        "fall",
        {
            "forest.owner |=": "lengthen_row(forest, golem.centre)\nforest.owner |=",
            "column < forest.columns": "column < get_row_length(forest, row)",
            "find_rider_path(forest, turn)": "find_path_by_cells(forest, golem.centre, ())",
        },
        Text("A slice assignment lengthens the row", "슬라이스 대입으로 행이 길어짐"),
        Text(
            "A golem takes three cells of its centre's row. The program assigns three values to a slice of two, "
            "so the list grows and everything further right moves over by one.",
            "골렘은 중심이 있는 행에서 세 칸을 차지합니다. 이 프로그램은 두 칸짜리 슬라이스에 값 세 개를 대입해서, "
            "리스트가 길어지고 그 오른쪽이 모두 한 칸씩 밀립니다.",
        ),
    ),
]


def get_stale_state(forest: Forest, name: str) -> dict[Any, Any]:
    """Return the table `name`, which models state that a faulty program does not reset on overflow."""
    state: dict[Any, Any] = vars(forest).setdefault(name, {})
    return state


def has_blocked_exit(forest: Forest, number: int) -> bool:
    exit_neighbours = get_neighbors(forest.golems[number].exit)
    return number == max(forest.golems) and all(forest.owner.get(cell, number) == number for cell in exit_neighbours)


def find_cached_path(forest: Forest, number: int) -> list[Cell]:
    centre, old_paths = forest.golems[number].centre, get_stale_state(forest, "paths")
    paths = [[centre, shift_cell(centre, DOWN)]]
    for exit_cell in list_exit_cells(forest, number):
        for entry in get_neighbors(exit_cell):
            if (other := forest.owner.get(entry)) in old_paths:
                paths.append([centre, exit_cell, entry, *old_paths[other]])
    old_paths[number] = path = max(paths, key=lambda path: path[-1][0])
    return path


def list_marked_arms(forest: Forest, number: int, exits: Sequence[Cell]) -> list[Cell]:
    get_stale_state(forest, "marks").update(dict.fromkeys(exits))
    return [arm for arm in get_neighbors(forest.golems[number].centre) if arm in get_stale_state(forest, "marks")]


def avoid_golem_100(forest: Forest, number: int, path: list[Cell]) -> list[Cell]:
    hundredth = forest.golems.get(min(forest.golems) + 99)
    if hundredth is None or hundredth.centre not in path:
        return path
    return find_path_by_cells(
        forest, forest.golems[number].exit, [cell for cell in hundredth.cells if cell != hundredth.exit]
    )


def get_cached_points(forest: Forest, golem: Golem, points: int) -> int:
    if golem.exit in get_stale_state(forest, "exits"):
        return 0
    get_stale_state(forest, "exits")[golem.exit] = True
    return int(get_stale_state(forest, "centres").setdefault(golem.centre, points))


def lengthen_row(forest: Forest, centre: Cell) -> None:
    row, column = centre
    forest.owner = {(r, c + (r == row and c > column)): number for (r, c), number in forest.owner.items()}


def get_row_length(forest: Forest, row: int) -> int:
    return forest.columns + sum(golem.centre[0] == row for golem in forest.golems.values())


def find_path_by_cells(forest: Forest, first: Cell, walls: Sequence[Cell]) -> list[Cell]:
    """Run a BFS over cells, as most programs do, for the mistakes that corrupt some of a golem's cells."""
    exits, free = {golem.exit for golem in forest.golems.values()}, forest.owner.keys() - walls

    def list_next_cells(cell: Cell) -> list[Cell]:
        return [
            other for other in get_neighbors(cell) if cell in exits or forest.owner.get(other) == forest.owner[cell]
        ]

    reached = compute_distances([first], free, list_next_cells)
    if any(column >= forest.columns for _, column in list(reached)[1:]):  # the visited array keeps its original width
        raise IndexError("list index out of range")
    return find_shortest_path(first, max(reached, key=lambda cell: cell[0]), free, list_next_cells)


# The shapes. Most simulate the game while generating, and choose each golem by where it would land.

_SAMPLE_SIZE = 5


class InputPlan:
    """The generator's state: the valid columns, and the pile of the golems generated so far."""

    def __init__(self, context: GeneratorContext, rows: int, columns: int) -> None:
        self.context = context
        self.columns = range(2, columns)
        self.pile = Pile(rows, columns)

    def pick_column(self) -> int:
        return self.context.choice(self.columns)

    def pick_direction(self) -> int:
        return self.context.randrange(4)

    def get_bottom_row(self, column: int) -> int:
        return self.pile.get_bottom_row(self.pile.find_landing_position(column)[0])

    def pick_deep_column(self, sample_size: int = _SAMPLE_SIZE) -> int:
        """Sample `sample_size` columns, and return the one from which a golem falls furthest."""
        return max(self.context.sample(self.columns, min(sample_size, len(self.columns))), key=self.get_bottom_row)

    def rank_directions(self, column: int) -> list[int]:
        """Sort the four exit directions by the row that they lead to. Those that touch no golem come first."""
        pile = self.pile
        centre, quarters = pile.find_landing_position(column)

        def find_reachable_row(direction: int) -> int:
            exit_cell = centre + pile.arms[(direction + quarters) % 4]
            return max(
                pile.lowest_row[pile.centre_by_arm[exit_cell + arm]] if exit_cell + arm in pile.centre_by_arm else 0
                for arm in pile.arms
            )

        return sorted(self.context.sample(range(4), 4), key=find_reachable_row)


def generate_random_drops(plan: InputPlan) -> Iterator[Drop]:
    while True:
        yield plan.pick_column(), plan.pick_direction()


def generate_tall_pile(plan: InputPlan) -> Iterator[Drop]:
    start = plan.context.randrange(len(plan.columns))
    band = plan.columns[start : start + plan.context.randint(1, 3)]
    while True:
        yield plan.context.choice(band), plan.pick_direction()


def generate_wall_drops(plan: InputPlan) -> Iterator[Drop]:
    first, second, *_, last = plan.columns
    while True:
        yield plan.context.choice((first, first, second, last - 1, last, last)), plan.pick_direction()


def generate_top_rolls(plan: InputPlan) -> Iterator[Drop]:
    """Each golem is dropped on the highest one so far, or just beside it."""
    pile = plan.pile
    while True:
        peak = min(pile.lowest_row, key=pile.get_bottom_row, default=None)
        column = plan.pick_column() if peak is None else peak // pile.height + plan.context.choice((-1, 0, 0, 1))
        yield column if column in plan.columns else plan.pick_column(), plan.pick_direction()


def generate_full_forest(plan: InputPlan) -> Iterator[Drop]:
    while True:
        yield plan.pick_deep_column(), plan.pick_direction()


def generate_exit_chains(plan: InputPlan) -> Iterator[Drop]:
    sample_size = plan.context.choice((1, _SAMPLE_SIZE))
    while True:
        column = plan.pick_deep_column(sample_size)
        yield column, plan.rank_directions(column)[-1]


def generate_long_path(plan: InputPlan) -> Iterator[Drop]:
    """Each exit leads into the previous golem, so a single path runs through the whole pile."""
    pile = plan.pile

    def score_drop(drop: Drop) -> tuple[int, bool]:
        centre, quarters = pile.find_landing_position(drop[0])
        exit_cell = centre + pile.arms[(drop[1] + quarters) % 4]
        touched = {pile.centre_by_arm.get(exit_cell + arm) for arm in pile.arms} - {None}
        return pile.get_bottom_row(centre) + 3 * (previous in touched), len(touched) == 1

    while True:
        previous = next(reversed(pile.lowest_row), 0)
        near = [column for column in plan.columns if abs(column - previous // pile.height) <= 3]
        yield max(plan.context.sample(list(product(near, range(4))), 4 * len(near)), key=score_drop)


def generate_late_links(plan: InputPlan) -> Iterator[Drop]:
    """Some exits touch no golem at first. Golems that land beside them later connect them to low rows."""
    while True:
        column = plan.pick_column()
        yield column, plan.rank_directions(column)[plan.context.choice((0, -1, -1))]


def generate_repeating_drops(plan: InputPlan) -> Iterator[Drop]:
    """A regular pile has many shortest paths to each cell, and a BFS that marks cells on dequeue visits them all."""
    band = plan.context.choice((plan.columns, plan.columns[:3]))
    pattern = [
        (plan.context.choice(band), plan.context.choice((0, 1, 2, 2, 2, 3))) for _ in range(plan.context.randint(1, 4))
    ]
    return cycle(pattern)


def generate_input(generate_drops: Callable[[InputPlan], Iterator[Drop]], context: GeneratorContext) -> Rows:
    rows, columns = context.pick_size(ROWS), context.pick_size(COLUMNS)
    plan, drops = InputPlan(context, rows, columns), []
    for drop in islice(generate_drops(plan), context.pick_size(GOLEMS)):
        plan.pile.drop_golem(*drop)
        drops.append(drop)
    return [(rows, columns, len(drops)), *drops]


def generate_reductions(case: Case) -> Iterator[Rows]:
    """Yield the suffix after each overflow, then subsets of the golems with proportionally fewer rows."""
    rows, columns, drops = case
    pile = Pile(rows, columns)
    for turn in reversed([turn for turn, drop in enumerate(drops[:-1], 1) if pile.drop_golem(*drop) == 0]):
        yield [(rows, columns, len(drops) - turn), *drops[turn:]]
    for subset in islice(generate_deletions(drops), 30):
        yield [(rows * len(subset) // len(drops), columns, len(subset)), *subset]


_DROP_GENERATORS = [
    ("random", Text("columns and exits at random", "열과 출구를 무작위로"), generate_random_drops),
    ("tall-pile", Text("one pile grows out of the forest", "한곳에 쌓여 숲 밖으로 넘침"), generate_tall_pile),
    (
        "top-rolls",
        Text("golems roll off the peak, even above the forest", "숲 위에서도 꼭대기를 타고 구름"),
        generate_top_rolls,
    ),
    ("walls", Text("golems fall along the side walls", "양쪽 벽을 따라 떨어짐"), generate_wall_drops),
    ("full-forest", Text("as many golems as will fit", "숲을 골렘으로 가득 채움"), generate_full_forest),
    ("exit-chains", Text("exits lead on from golem to golem", "출구가 길게 이어짐"), generate_exit_chains),
    ("long-way", Text("one way winds through the whole pile", "길 하나가 숲 전체를 굽이쳐 지남"), generate_long_path),
    ("late-links", Text("a later golem opens a way", "나중에 온 골렘이 길을 이어 줌"), generate_late_links),
    ("repeating", Text("a few golems over and over", "같은 골렘 몇 개가 되풀이됨"), generate_repeating_drops),
]
SHAPES = [
    Shape(id, description, partial(generate_input, generate_drops))
    for id, description, generate_drops in _DROP_GENERATORS
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=lambda case: len(case.drops) * (case.rows + case.rows * case.columns // 25),
    fast_solver=lambda case: compute_answer(*case),
    reduction_pass=generate_reductions,
)
