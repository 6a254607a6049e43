"""Marble Escape 2: a BFS in which a state is the cells of both marbles."""

from typing import NamedTuple

from banrye.kit.fields import Choice, Field
from banrye.kit.frames import DIRECTION_NAMES, EventStream, Frame, phase, start
from banrye.kit.grid import FOUR_DIRECTIONS, Cell, Direction, build_grid, find_cells, list_cells, shift_cell
from banrye.kit.limits import Baekjoon, Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text, format_count

METADATA = PuzzleMetadata(
    id="marble-escape",
    title=Text("Marble Escape 2", "구슬 탈출 2"),
    aliases=("13460", "two-candies", "2개의 사탕"),
    exam="2015 H2",
    kind="search",
    judges=[Baekjoon(2, 512), Codetree()],
    rules=(
        Text(
            "A board has walls (#) all round, and holds one red marble (R), one blue marble (B) and one hole (O). A "
            "tilt up, down, left or right rolls both marbles until a wall or the other marble stops them. A marble "
            "that reaches the hole falls out.",
            "가장자리가 모두 벽(#)인 보드에 빨간 구슬(R), 파란 구슬(B), 구멍(O)이 하나씩 있습니다. 상하좌우로 "
            "기울이면 두 구슬이 벽이나 다른 구슬에 막힐 때까지 굴러가고, 구멍에 닿은 구슬은 빠집니다.",
        ),
        Text(
            "Red must fall and blue must not, even later in the same tilt. Print the fewest tilts, or -1 if 10 are "
            "not enough.",
            "빨간 구슬만 빼내야 하고, 같은 기울이기에서 파란 구슬이 뒤따라 빠져도 실패입니다. 최소 횟수를 출력하고, "
            "10번 이하로 안 되면 -1을 출력합니다.",
        ),
    ),
)


# The input

HEIGHT = Field(Text("N (the number of rows)", "N(세로 크기)"), 3, 10, small=6, hard_max=20)
WIDTH = Field(Text("M (the number of columns)", "M(가로 크기)"), 3, 10, small=7, hard_max=20)
CELL = Choice(Text("the cell at row {row}, column {column}", "{row}행 {column}열의 칸"), (".", "#"))

_OPEN_EDGE = Text("{cell} is on the edge, so it must be #.", "{cell} 칸은 가장자리라서 #이어야 합니다.")


class Marbles(NamedTuple):
    red: Cell
    blue: Cell


class Case(NamedTuple):
    height: int
    width: int
    floor: set[Cell]  # every cell that is not a wall
    hole: Cell
    marbles: Marbles


def read_input(schema: InputSchema) -> Case:
    height, width = schema.read_size(HEIGHT), schema.read_size(WIDTH)
    board = schema.read_letters(CELL, height, width, pieces={"R": 1, "B": 1, "O": 1})
    floor = set(find_cells(board, *".RBO"))
    if on_edge := floor.difference(list_cells(height - 2, width - 2, (1, 1))):
        schema.reject_input("open_edge", _OPEN_EDGE.format(cell=format_cell(min(on_edge))))
    red, blue, hole = (find_cells(board, letter)[0] for letter in "RBO")
    return Case(height, width, floor, hole, Marbles(red, blue))


# The rules

MAX_TILTS = 10


def simulate_case(case: Case) -> EventStream:
    marbles = case.marbles
    yield render_start(0, case)
    tilts = find_shortest_tilts(case)
    answer = len(tilts) if 0 < len(tilts) <= MAX_TILTS else -1

    # The search is complete. The rest replays the best choice.
    yield render_search(1, case, tilts, answer)
    for count, direction in enumerate(tilts, 1):
        before, marbles = marbles, tilt_board(case, marbles, direction)
        yield render_tilt(1, case, before, marbles, direction, count)
    return answer


def find_shortest_tilts(case: Case) -> list[Direction]:
    """Return [] if red can never fall alone."""
    tilts_to: dict[Marbles, list[Direction]] = {case.marbles: []}
    queue = [case.marbles]
    for state in queue:
        for direction in FOUR_DIRECTIONS:
            after = tilt_board(case, state, direction)
            if after.blue == case.hole:
                continue
            if after not in tilts_to:
                tilts_to[after] = [*tilts_to[state], direction]
                if after.red == case.hole:
                    return tilts_to[after]
                queue.append(after)
    return []


def tilt_board(case: Case, marbles: Marbles, direction: Direction) -> Marbles:
    red = roll_marble(case, marbles.red, direction, marbles.blue)
    blue = roll_marble(case, marbles.blue, direction, red)
    return Marbles(roll_marble(case, red, direction, blue), blue)  # red again: blue may have blocked it


def roll_marble(case: Case, cell: Cell, direction: Direction, other: Cell) -> Cell:
    while cell != case.hole:
        ahead = shift_cell(cell, direction)
        is_occupied = ahead == other and other != case.hole  # a marble in the hole blocks nothing
        if ahead not in case.floor or is_occupied:
            break
        cell = ahead
    return cell


# The replay

WALL, BLUE, HOLE, RED = 1, 2, 4, 6  # the value selects the tile's colour
ARROWS = dict(zip(FOUR_DIRECTIONS, "↑→↓←"))


def build_scene(case: Case) -> Scene:
    symbols = {WALL: "#", RED: "R", BLUE: "B", HOLE: "O"}
    return Scene(
        panels={BOARD: Panel(Text("Board", "보드"), "actors", symbols=symbols, solid=(WALL,))},
        value_labels={"score": Text("Tilts", "기울인 횟수")},
        legend={"focus": Text("the hole", "구멍")},
    )


def build_frame(case: Case, marbles: Marbles, count: int, caption: Text) -> Frame:
    pieces = {cell: WALL for cell in list_cells(case.height, case.width) if cell not in case.floor}
    pieces |= {case.hole: HOLE} | {marbles.blue: BLUE} | {marbles.red: RED}
    return Frame(caption, build_grid(pieces, case.height, case.width), score=count).mark_cells("focus", [case.hole])


@start
def render_start(case: Case) -> Frame:
    caption = Text(
        "R must fall into the hole O, and B must not.", "구멍(O)에 R만 빠뜨려야 합니다. B가 빠지면 실패입니다."
    )
    return build_frame(case, case.marbles, 0, caption)


@phase("search", "탐색")
def render_search(case: Case, tilts: list[Direction], answer: int) -> Frame:
    arrows = " ".join(ARROWS[direction] for direction in tilts)
    caption = Text(
        f"The shortest way takes {format_count(len(tilts), 'tilt')}: {arrows}.",
        f"가장 빠른 방법은 {len(tilts)}번 기울이는 것입니다: {arrows}.",
    )
    if not tilts:
        caption = Text(
            "However the board is tilted, red never falls without blue. The answer is -1.",
            "어떻게 기울여도 빨간 구슬만 빼낼 수는 없어서 답은 -1입니다.",
        )
    elif answer == -1:
        caption += Text("That is too many, so the answer is -1.", "횟수 제한을 넘어서 답은 -1입니다.")
    return build_frame(case, case.marbles, 0, caption)


@phase("tilt", "기울이기")
def render_tilt(case: Case, before: Marbles, after: Marbles, direction: Direction, count: int) -> Frame:
    caption = Text("Tilt {count}: {way}.", "{count}번째는 {way}으로 기울입니다.")
    caption = caption.format(count=count, way=DIRECTION_NAMES[direction])
    for letter, cell, other in ("R", after.red, after.blue), ("B", after.blue, after.red):
        ending = Text("A wall stops {letter} on {cell}.", "{letter}: 벽에 막혀 {cell} 칸.")
        if cell == case.hole:
            ending = Text("{letter} falls into the hole.", "{letter}: 구멍에 빠집니다.")
        elif shift_cell(cell, direction) == other:
            ending = Text("The other marble stops {letter} on {cell}.", "{letter}: 다른 구슬에 막혀 {cell} 칸.")
        caption += ending.format(letter=letter, cell=format_cell(cell))
    frame = build_frame(case, after, count, caption)
    for number, old, new in zip((RED, BLUE), before, after):
        if old != new:
            frame.add_move(number, [old, new])
    return frame


# The mistakes

_LIMIT_RULE = Text("Up to 10 tilts count.", "10번까지는 성공, 11번부터는 -1입니다.")

MISTAKES = [
    Mistake(
        "eleven-tilts",
        None,
        {"<= MAX_TILTS": "<= MAX_TILTS + 1"},
        Text("An 11th tilt is allowed", "11번째 기울이기도 허용"),
        _LIMIT_RULE
        + Text(
            "The program still tilts from a state that took 10, and prints 11.",
            "이 프로그램은 10번 기울인 상태에서 한 번 더 기울여 11을 출력합니다.",
        ),
    ),
    Mistake(
        "nine-tilts",
        None,
        {"<= MAX_TILTS": "< MAX_TILTS"},
        Text("The 10th tilt is refused", "10번째 기울이기를 실패로 처리"),
        _LIMIT_RULE + Text("The program gives up after 9.", "이 프로그램은 9번까지만 해 봅니다."),
    ),
    Mistake(
        "both-may-fall",
        "tilt",
        {"if after.blue == case.hole": "if after.blue == case.hole != after.red"},
        Text("Blue may follow red into the hole", "파란 구슬이 같이 빠져도 성공"),
        Text(
            "Blue rolls on after red has fallen, and if it falls too, the tilt fails. The program counts that as a "
            "success.",
            "빨간 구슬이 빠진 뒤에도 파란 구슬은 끝까지 굴러가고, 같이 빠지면 실패입니다. 이 프로그램은 성공으로 "
            "칩니다.",
        ),
    ),
    Mistake(
        "red-always-first",
        "tilt",
        {"Marbles(roll_marble(case, red, direction, blue), blue)": "Marbles(red, blue)"},
        Text("The marbles roll in a fixed order", "구슬을 항상 같은 순서로 굴림"),
        Text(
            "The marbles roll together, so the one in front makes way. The program's order ignores where they are "
            "now, so one stops where the other still lies.",
            "두 구슬은 동시에 구르므로 앞의 구슬이 길을 비켜 줍니다. 이 프로그램은 지금 위치와 상관없이 정해 둔 "
            "순서로 굴려서, 아직 안 움직인 구슬에 막힙니다.",
        ),
        variants=[
            {"red = roll_marble(case, marbles.red, direction, marbles.blue)": "red = marbles.red"},
            {
                "marbles.blue)": "marbles.blue) if is_red_initially_ahead(case, direction) else marbles.red",
                "Marbles(roll_marble(": "Marbles(red if is_red_initially_ahead(case, direction) else roll_marble(",
            },
        ],
    ),
    Mistake(
        "marbles-overlap",
        "tilt",
        {"ahead == other and other != case.hole": "False"},
        Text("The marbles share a cell", "두 구슬이 한 칸에 겹침"),
        Text(
            "The marble behind stops one cell short of the other. The program rolls both as far as the wall.",
            "뒤따라온 구슬은 앞 구슬의 바로 전 칸에 멈춥니다. 이 프로그램은 둘 다 벽까지 굴립니다.",
        ),
    ),
    Mistake(
        "only-red-is-visited",
        "search",
        {"after not in tilts_to": "all(after.red != seen.red for seen in tilts_to)"},
        Text("Only red's cell is marked as visited", "빨간 구슬 위치만 방문 처리"),
        Text(
            "A state is the cells of both marbles. The program skips a cell that red has been on, though blue is now "
            "elsewhere.",
            "방문 여부는 두 구슬의 위치를 함께 봐야 합니다. 이 프로그램은 파란 구슬 위치가 달라도 빨간 구슬이 왔던 "
            "칸이면 건너뜁니다.",
        ),
    ),
    Mistake(
        "blue-ends-the-search",
        "search",
        {"continue": "return []"},
        Text("One failed tilt ends the search", "파란 구슬이 빠지면 탐색 전체를 끝냄"),
        Text(
            "A tilt that drops blue rules out only that tilt. The program prints -1 at once.",
            "파란 구슬이 빠지면 그 경우만 버리고 계속 찾아야 합니다. 이 프로그램은 바로 -1을 출력합니다.",
        ),
    ),
]


def is_red_initially_ahead(case: Case, direction: Direction) -> bool:
    return any((red - blue) * sign > 0 for red, blue, sign in zip(*case.marbles, direction))


# The shapes


def generate_case(context: GeneratorContext, wall_density: float, small: int | None = None) -> Case:
    height, width = context.pick_size(HEIGHT, small), context.pick_size(WIDTH, small)
    if (height - 2) * (width - 2) < 3:  # no room for the pieces
        height, width = context.choice(((3, 5), (5, 3), (4, 4)))
    inside = list_cells(height - 2, width - 2, (1, 1))
    red, blue, hole = pieces = context.sample(inside, 3)
    floor = {cell for cell in inside if cell in pieces or context.random() >= wall_density}
    return Case(height, width, floor, hole, Marbles(red, blue))


def serialize_input(case: Case) -> Rows:
    letters = dict.fromkeys(case.floor, ".") | {case.hole: "O", case.marbles.red: "R", case.marbles.blue: "B"}
    lines = ("".join(letters.get((row, column), "#") for column in range(case.width)) for row in range(case.height))
    return [[case.height, case.width], *([line] for line in lines)]


def generate_far_hole(context: GeneratorContext) -> Rows:
    """Put the hole on the last new cell that red reaches in 10 or 11 tilts. A random one is near or unreachable."""
    case = generate_case(context, context.uniform(0.15, 0.35), small=9)
    no_hole = case._replace(hole=(0, 0))
    frontier, seen, passed = [case.marbles], {case.marbles}, dict.fromkeys(case.marbles)
    for _ in range(MAX_TILTS + context.randint(0, 1)):
        states, frontier = frontier, []
        for state in states:
            for direction in FOUR_DIRECTIONS:
                if (after := tilt_board(no_hole, state, direction)) not in seen:
                    seen.add(after)
                    frontier.append(after)
                    cell = state.red
                    while cell != after.red:
                        passed.setdefault(cell := shift_cell(cell, direction))
    return serialize_input(case._replace(hole=[case.hole, *list(passed)[2:]][-1]))


SHAPES = [
    Shape(
        "random",
        Text("walls and pieces at random", "벽과 구슬을 무작위로"),
        lambda context: serialize_input(generate_case(context, 0.2)),
    ),
    Shape(
        "open",
        Text("the marbles often meet", "두 구슬이 자주 부딪힘"),
        lambda context: serialize_input(generate_case(context, 0.05)),
    ),
    Shape(
        "far-hole", Text("many tilts, up to the limit and past it", "제한 횟수 안팎까지 기울여야 함"), generate_far_hole
    ),
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=lambda case: 20 * case.height * case.width,
    goals=["fewest"],
)
