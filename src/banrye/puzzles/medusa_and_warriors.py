"""Medusa and the Warriors: find her route once by BFS, and scan her gaze row by row, widening the shadows."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from banrye.kit.bfs import compute_distances, find_shortest_path, order_neighbors
from banrye.kit.fields import Field
from banrye.kit.frames import DIRECTION_NAMES, Event, EventStream, Frame, phase, start
from banrye.kit.grid import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Board,
    Cell,
    Direction,
    build_grid,
    find_cells,
    get_manhattan_distance,
    list_cells,
    rotate_direction,
    shift_cell,
)
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape, generate_deletions
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="medusa-and-warriors",
    title=Text("Medusa and the Warriors", "메두사와 전사들"),
    aliases=(),
    exam="2024 H2",
    kind="game",
    judges=[Codetree(1, 80)],
    rules=(
        Text(
            "Each turn Medusa takes one step along a shortest route by road (0) from her home to the park, preferring "
            "up, down, left, right. Warriors on her new cell vanish. They may stand off the road (1), and share a "
            "cell. The input counts rows and columns from 0.",
            "메두사는 매 턴 집에서 공원까지 도로(0)만 지나는 최단 경로를 따라 한 칸 갑니다(우선순위는 상, 하, 좌, "
            "우). 도착한 칸의 전사는 사라집니다. 전사는 도로가 아닌 칸(1)에도 설 수 있고 한 칸에 여럿이 있을 수 "
            "있습니다. 입력 좌표는 0부터 셉니다.",
        ),
        Text(
            "Then she looks the way that shows her the most warriors (on a tie up, down, left, right), and they are "
            "stone for this turn. Her view is a 90° cone: k cells ahead, it reaches k cells to each side. A warrior "
            "straight ahead hides the cells straight behind him. Any other hides those, the diagonal that leads away "
            "from her centre line, and all between.",
            "그다음 전사가 가장 많이 보이는 방향(같으면 상, 하, 좌, 우 순)을 보고, 보인 전사는 이번 턴 동안 돌이 "
            "됩니다. 시야는 90°로, k칸 앞에서는 양옆 k칸까지입니다. 정면의 전사는 자기 바로 뒤 일직선을 가립니다. "
            "옆으로 비켜선 전사는 그 일직선부터 바깥쪽 대각선까지를 모두 가립니다.",
        ),
        Text(
            "Every other warrior takes up to two steps. Each must lower his Manhattan distance to her, and not enter "
            "a cell that she sees. The first prefers up, down, left, right; the second left, right, up, down. Those "
            "who reach her attack and vanish.",
            "돌이 되지 않은 전사는 최대 두 칸 움직입니다. 메두사와의 맨해튼 거리가 줄어야 하고, 메두사에게 보이는 "
            "칸으로는 못 갑니다. 첫 이동은 상, 하, 좌, 우, 두 번째는 좌, 우, 상, 하 순입니다. 메두사 칸에 도착한 "
            "전사는 공격하고 사라집니다.",
        ),
        Text(
            "For each turn print the warriors' steps, those turned to stone, and the attackers. For the turn in which "
            "she reaches the park, print only 0. If there is no route, print only -1.",
            "턴마다 전사의 이동 거리 합, 돌이 된 전사 수, 공격한 전사 수를 출력합니다. 공원에 도착하는 턴에는 0만, "
            "경로가 없으면 -1만 출력합니다.",
        ),
    ),
    source="reconstructed",
    assumed=Text(
        "banrye assumes that warriors may start on one cell, or on the park, and that their line is empty if M = 0.",
        "전사가 처음부터 같은 칸이나 공원에 있을 수 있고, M = 0이면 전사 줄이 빈 줄로 주어진다고 가정했습니다.",
    ),
)


# The input

ROAD, OFF_ROAD = 0, 1

SIDE = Field(Text("N (the side of the town)", "N(마을 한 변의 길이)"), 4, 50, small=6, hard_min=2, hard_max=70)
WARRIORS = Field(Text("M (the number of warriors)", "M(전사의 수)"), 0, 300, small=8, hard_max=3000)
CELL = Field(Text("the cell at row {row}, column {column}", "{row}행 {column}열의 칸"), ROAD, OFF_ROAD)
END = Field(Text("the cell of the home or the park", "집이나 공원이 있는 칸"), ROAD, ROAD)

_PARK_AT_HOME = Text("the home and the park must be different cells.", "집과 공원은 서로 다른 칸이어야 합니다.")
_WARRIOR_AT_HOME = Text("no warrior may start at Medusa's home.", "메두사의 집에서 시작하는 전사는 없어야 합니다.")


@dataclass
class Town:
    side: int
    ground: Board
    medusa: Cell
    park: Cell
    warriors: Counter[Cell]  # the number of warriors on each cell


def read_input(schema: InputSchema) -> Town:
    side, count = schema.read_size(SIDE), schema.read_size(WARRIORS)
    schema.end_line()
    home = schema.read_cell(Text("the home", "집"), side, side, first=0)
    other_cells = [cell for cell in list_cells(side, side) if cell != home]
    park = schema.read_cell(Text("the park", "공원"), side, side, first=0, likely=other_cells)
    if park == home:
        schema.reject_input("park_at_home", _PARK_AT_HOME)
    schema.end_line()
    warriors = Counter(
        schema.read_cell(Text("a warrior", "전사"), side, side, first=0, likely=other_cells) for _ in range(count)
    )
    schema.end_line(even_if_empty=True)
    if home in warriors:
        schema.report_violation("warrior_at_home", _WARRIOR_AT_HOME)
    return Town(side, schema.read_board(CELL, side, side, fixed={home: END, park: END}), home, park, warriors)


# The rules

DIRECTIONS = (UP, DOWN, LEFT, RIGHT)
SECOND_DIRECTIONS = (LEFT, RIGHT, UP, DOWN)


class Gaze(NamedTuple):
    direction: Direction
    seen: set[Cell]
    stones: int


def simulate_case(town: Town) -> EventStream:
    route = find_route(town)
    yield render_start(0, town, route)
    if not route:
        return ["-1"]
    lines = []
    for turn, town.medusa in enumerate(route[1:-1], 1):
        trampled = town.warriors.pop(town.medusa, 0)
        yield render_walk(turn, town, route[turn - 1 :], trampled)
        gazes = [compute_gaze(town, direction) for direction in DIRECTIONS]
        gaze = max(gazes, key=lambda gaze: gaze.stones)  # on a tie, max returns the first
        yield render_gaze(turn, town, gaze, gazes)
        steps = 0
        for directions in DIRECTIONS, SECOND_DIRECTIONS:
            before = town.warriors
            goals = {cell: find_next_cell(town, cell, directions, gaze) for cell in before}
            town.warriors = Counter()  # a new counter, so that no warrior moves twice
            for cell, goal in goals.items():
                town.warriors[goal] += before[cell]
            steps += sum(before[cell] for cell, goal in goals.items() if goal != cell)
            yield render_march(turn, town, gaze, before, goals, directions, steps)
        attackers = town.warriors.pop(town.medusa, 0)
        lines.append(f"{steps} {gaze.stones} {attackers}")
        yield render_attack(turn, town, attackers, lines[-1])
    town.medusa = town.park
    yield render_arrive(len(route) - 1, town, route[-2:])
    return [*lines, "0"]


def find_route(town: Town) -> list[Cell]:
    roads = set(find_cells(town.ground, ROAD))
    return find_shortest_path(town.medusa, town.park, roads, order_neighbors(*DIRECTIONS))


def compute_gaze(town: Town, direction: Direction) -> Gaze:
    """A cell of the cone is `ahead` steps forward and `offset` steps sideways, negative to her left."""
    across, seen, shadows = rotate_direction(direction, 1), set[Cell](), set[int]()
    ahead = 1
    while (middle := shift_cell(town.medusa, direction, ahead)) in town.ground:
        for offset in set(range(-ahead, ahead + 1)) - shadows:
            if (cell := shift_cell(middle, across, offset)) in town.ground:
                seen.add(cell)
                if cell in town.warriors:
                    shadows.add(offset)
        shadows |= {offset + 1 if offset > 0 else offset - 1 for offset in shadows if offset != 0}  # widen outward
        ahead += 1
    return Gaze(direction, seen, sum(count for cell, count in town.warriors.items() if cell in seen))


def find_next_cell(town: Town, cell: Cell, directions: tuple[Direction, ...], gaze: Gaze) -> Cell:
    """No bounds check is needed, since a step toward Medusa can't leave the town."""
    if cell in gaze.seen:  # turned to stone
        return cell
    for direction in directions:
        neighbour = shift_cell(cell, direction)
        if (
            get_manhattan_distance(neighbour, town.medusa) < get_manhattan_distance(cell, town.medusa)
            and neighbour not in gaze.seen
        ):
            return neighbour
    return cell


# The replay

GROUND, SEEN, HIDDEN = "ground", "seen", "hidden"
MEDUSA, PARK = -1, 2


def build_scene(town: Town) -> Scene:
    return Scene(
        panels={
            BOARD: Panel(
                Text("Medusa (M), and the warriors on each cell", "메두사(M)와 칸마다의 전사 수"),
                "actors",
                symbols={MEDUSA: "M"},
            ),
            GROUND: Panel(
                Text("No road (#) and the park (P)", "도로가 아닌 칸(#)과 공원(P)"),
                "floor",
                symbols={OFF_ROAD: "#", PARK: "P"},
            ),
            SEEN: Panel(Text("What Medusa sees (o)", "메두사에게 보이는 칸(o)"), "floor", symbols={1: "o"}),
            HIDDEN: Panel(Text("Hidden by a warrior (x)", "전사에 가려진 칸(x)"), "floor", symbols={1: "x"}),
        },
        value_labels={"score": Text("Warriors left", "남은 전사"), "stones": Text("Turned to stone", "돌이 된 전사")},
        legend={
            "trail": Text("her route", "메두사의 경로"),
            "resting": Text("stone", "돌이 된 전사"),
        },
    )


def build_frame(town: Town, caption: Text, gaze: Gaze | None = None) -> Frame:
    side, seen, cone = town.side, set[Cell](), set[Cell]()
    board = build_grid({**town.warriors, town.medusa: MEDUSA}, side, side)
    frame = Frame(caption, board, score=town.warriors.total(), stones=gaze.stones if gaze else 0)
    if town.medusa in town.warriors:
        frame.label_cells({town.medusa: f"M+{town.warriors[town.medusa]}"})
    if gaze:
        seen, cone = gaze.seen, compute_gaze(replace(town, warriors=Counter()), gaze.direction).seen
        frame.mark_cells("resting", (cell for cell in town.warriors if cell in seen)).add_arrows(
            {town.medusa: gaze.direction}
        )
    frame.add_grid(GROUND, town.ground | {town.park: PARK}).add_grid(
        SEEN, build_grid(dict.fromkeys(seen, 1), side, side)
    )
    return frame.add_grid(HIDDEN, build_grid(dict.fromkeys(cone - seen, 1), side, side))


@start
def render_start(town: Town, route: list[Cell]) -> Frame:
    caption = Text("Medusa takes the marked route to the park.", "메두사는 표시된 경로로 공원에 갑니다.")
    if not route:
        caption = Text(
            "No road leads to the park, so the answer is -1.", "공원까지 이어진 도로가 없어서 답은 -1입니다."
        )
    caption += Text(
        "Rows and columns count from 1 here, but from 0 in the input.", "입력과 달리 그림에서는 행과 열을 1부터 셉니다."
    )
    return build_frame(town, caption).mark_cells("trail", route[1:])


@phase("walk", "메두사 이동")
def render_walk(town: Town, route: list[Cell], trampled: int) -> Frame:
    caption = Text(
        f"Medusa steps to {format_cell(town.medusa)}, on a shortest route.",
        f"메두사가 최단 경로를 따라 {format_cell(town.medusa)} 칸으로 갑니다.",
    )
    to_park = compute_distances([town.park], set(find_cells(town.ground, ROAD)))
    if sum(to_park.get(shift_cell(route[0], direction)) == to_park[town.medusa] for direction in DIRECTIONS) > 1:
        caption += Text(
            "Another is as short, but the order is up, down, left, right.",
            "거리가 같은 길이 또 있지만 우선순위는 상, 하, 좌, 우입니다.",
        )
    if trampled:
        caption += Text(
            f"Warriors who vanish there, without attacking: {trampled}.",
            f"그 칸의 전사 {trampled}명은 공격하지 못하고 사라집니다.",
        )
    return build_frame(town, caption).mark_cells("trail", route[2:]).add_move(MEDUSA, route[:2])


@phase("gaze", "시선")
def render_gaze(town: Town, gaze: Gaze, gazes: list[Gaze]) -> Frame:
    caption = Text(
        "Warriors in view: up {counts[0]}, down {counts[1]}, left {counts[2]}, right {counts[3]}. She looks {way}.",
        "보이는 전사는 상 {counts[0]}명, 하 {counts[1]}명, 좌 {counts[2]}명, 우 {counts[3]}명이라 {way}을 봅니다.",
    ).format(counts=[other.stones for other in gazes], way=DIRECTION_NAMES[gaze.direction])
    if sum(other.stones == gaze.stones for other in gazes) > 1:
        caption += Text("A tie goes in that order.", "수가 같으면 상, 하, 좌, 우 순입니다.")
    return build_frame(town, caption, gaze)


@phase("march", "전사 이동")
def render_march(
    town: Town,
    gaze: Gaze,
    before: Counter[Cell],
    goals: dict[Cell, Cell],
    directions: tuple[Direction, ...],
    steps: int,
) -> Frame:
    caption = Text(
        "First step towards her, preferring up or down.",
        "전사의 첫 번째 이동입니다. 메두사와 가까워지는 쪽 중 상하가 먼저입니다.",
    )
    if directions is not DIRECTIONS:
        caption = Text(
            "Second step towards her, preferring left or right.",
            "전사의 두 번째 이동입니다. 이번에는 좌우가 먼저입니다.",
        )
    empty_gaze = Gaze(gaze.direction, set(), 0)
    if blocked := [
        cell
        for cell in goals
        if cell not in gaze.seen and goals[cell] != find_next_cell(town, cell, directions, empty_gaze)
    ]:
        caption += Text(
            f"The best step from {format_cell(blocked[0])} is barred, since she sees that cell.",
            f"{format_cell(blocked[0])} 칸에 있던 전사는 먼저 가려던 칸이 시야 안이라 못 들어갑니다.",
        )
    frame = build_frame(town, caption + Text(f"Steps this turn: {steps}.", f"이번 턴 이동 거리 합: {steps}."), gaze)
    for cell, goal in goals.items():
        if goal != cell:
            frame.add_move(before[cell], [cell, goal])
    return frame


@phase("attack", "공격")
def render_attack(town: Town, attackers: int, line: str) -> Frame:
    caption = Text("No warrior has reached her.", "메두사에게 닿은 전사는 없습니다.")
    if attackers:
        caption = Text(
            f"Warriors who reached her, attack and vanish: {attackers}.",
            f"메두사에게 닿은 전사 {attackers}명이 공격하고 사라집니다.",
        )
    return build_frame(
        town, caption + Text(f"Output (steps, stones, attackers): {line}", f"출력(이동 거리, 돌, 공격): {line}")
    )


@phase("arrive", "도착")
def render_arrive(town: Town, route: list[Cell]) -> Frame:
    caption = Text(
        "Medusa reaches the park, and the game ends at once. Output: 0", "메두사가 공원에 도착해 바로 끝납니다. 출력: 0"
    )
    return build_frame(town, caption).add_move(MEDUSA, route)


# The mistakes

MISTAKES = [
    Mistake(
        "trampled-survive",
        "walk",
        {"trampled = town.warriors.pop(town.medusa, 0)": "trampled = 0"},
        Text("Warriors on her new cell attack", "메두사가 밟은 전사를 공격으로 셈"),
        Text(
            "Warriors on the cell that Medusa steps to vanish at once. The program keeps them, and counts them as "
            "attackers.",
            "메두사가 이동한 칸의 전사는 바로 사라집니다. 이 프로그램은 남겨 뒀다가 공격한 전사로 셉니다.",
        ),
    ),
    Mistake(
        "cells-counted",
        "gaze",
        {"sum(count for cell": "sum(1 for cell"},
        Text("Warriors on one cell count as one", "같은 칸의 전사를 한 명으로 셈"),
        Text(
            "Every warrior on a seen cell turns to stone. The program counts the cells.",
            "보이는 칸에 있는 전사는 모두 돌이 됩니다. 이 프로그램은 전사 수가 아니라 칸 수를 셉니다.",
        ),
    ),
    Mistake(
        "narrow-shadows",
        "gaze",
        {"if offset != 0}": "if False}"},
        Text("Shadows don't widen", "가려지는 범위가 넓어지지 않음"),
        Text(
            "A warrior off her centre line hides a wedge that widens outward. In the program he hides only the cells "
            "straight behind him.",
            "옆으로 비켜선 전사 뒤로는 가려지는 범위가 바깥쪽으로 넓어집니다. 이 프로그램은 바로 뒤 일직선만 가립니다.",
        ),
    ),
    Mistake(
        "gaze-tie-order",
        "gaze",
        {"max(gazes,": "max(gazes[::-1],"},
        Text("A tie of views goes the wrong way", "시선 방향의 우선순위가 틀림"),
        Text(
            "Of ways that show equally many warriors she takes up, then down, left, right. The program takes another.",
            "보이는 전사 수가 같으면 상, 하, 좌, 우 순으로 고릅니다. 이 프로그램은 다른 순서로 고릅니다.",
        ),
        variants=[{"max(gazes,": "max([gazes[index] for index in (0, 3, 1, 2)],"}],
    ),
    Mistake(
        "same-order-twice",
        "march",
        {"SECOND_DIRECTIONS = (LEFT, RIGHT, UP, DOWN)": "SECOND_DIRECTIONS = (UP, DOWN, LEFT, RIGHT)"},
        Text("Both steps prefer up and down", "두 번째 이동도 상하좌우 순"),
        Text(
            "A warrior's second step prefers left, right, up, down. The program uses the first step's order again.",
            "전사의 두 번째 이동은 좌, 우, 상, 하 순입니다. 이 프로그램은 첫 이동의 순서를 그대로 씁니다.",
        ),
    ),
    Mistake(
        "walks-into-view",
        "march",
        {" and neighbour not in gaze.seen": ""},
        Text("Warriors walk into her view", "전사가 시야 안으로 들어감"),
        Text(
            "A warrior never steps to a cell that Medusa sees. The program lets him.",
            "전사는 메두사에게 보이는 칸으로 갈 수 없습니다. 이 프로그램은 그냥 들어갑니다.",
        ),
    ),
    Mistake(
        "warriors-keep-to-roads",
        "march",
        {
            ("get_manhattan_distance(neighbour"): (
                "town.ground.get(neighbour) == ROAD and get_manhattan_distance(neighbour"
            )
        },
        Text("Warriors keep to the roads", "전사도 도로로만 다님"),
        Text(
            "Only Medusa needs a road. The program keeps the warriors off the other cells too.",
            "도로로만 다니는 것은 메두사뿐입니다. 이 프로그램은 전사도 도로가 아닌 칸에 못 가게 합니다.",
        ),
    ),
]


# The shapes


def serialize_input(town: Town, warriors: list[Cell]) -> Rows:
    coordinates = [value for cell in warriors for value in cell]
    return [
        [town.side, len(warriors)],
        [*town.medusa, *town.park],
        coordinates,
        *build_grid(town.ground, town.side, town.side),
    ]


def generate_long_route(context: GeneratorContext, off_road_density: float, start_count: int = WARRIORS.high) -> Rows:
    """The park is the furthest cell by road. The warriors start on at most `start_count` cells."""
    side, count = context.pick_size(SIDE, small=7), context.pick_size(WARRIORS, small=12)
    home, *others = context.sample(list_cells(side, side), side * side)
    ground = {cell: int(context.random() < off_road_density) for cell in others}
    *_, park = compute_distances([home], set(find_cells(ground, ROAD)))
    return serialize_input(Town(side, ground, home, park, Counter()), context.choices(others[:start_count], k=count))


def generate_reductions(town: Town) -> Iterator[Rows]:
    """Yield inputs with fewer warriors, then inputs that restart from a later turn."""
    for warriors in generate_deletions(list(town.warriors.elements())):
        yield serialize_input(town, warriors)
    later = [
        serialize_input(town, list(town.warriors.elements()))
        for event in simulate_case(town)
        if isinstance(event, Event) and event.phase == "attack"
    ]
    yield from reversed(later)


SHAPES = [
    Shape(
        "open",
        Text("all is road, so routes tie", "모두 도로라서 최단 경로가 여럿"),
        lambda context: generate_long_route(context, 0),
    ),
    Shape(
        "winding",
        Text("a long way round to the park", "공원까지 멀리 돌아감"),
        lambda context: generate_long_route(context, 0.3),
    ),
    Shape(
        "camps",
        Text("many warriors share a cell", "한 칸에 전사가 여럿 있음"),
        lambda context: generate_long_route(context, 0.15, context.randint(2, 8)),
    ),
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=lambda town: town.side * (town.side**2 + 15 * town.warriors.total()),
    reduction_pass=generate_reductions,
)
