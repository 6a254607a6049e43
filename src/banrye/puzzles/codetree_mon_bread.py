"""Codetree Bread: cells close during the game, so run a new BFS for each person every minute."""

from dataclasses import dataclass, field
from itertools import count

from banrye.kit.bfs import compute_distances, find_shortest_path, iterate_bfs_layers, order_neighbors
from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, format_list, phase, start
from banrye.kit.grid import (
    DOWN,
    EMPTY,
    LEFT,
    RIGHT,
    UP,
    Board,
    Cell,
    build_grid,
    find_cells,
    get_manhattan_distance,
    list_cells,
)
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape
from banrye.model.errors import InputError
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text, format_count

METADATA = PuzzleMetadata(
    id="codetree-mon-bread",
    title=Text("Codetree Bread", "코드트리 빵"),
    aliases=("빵",),
    exam="2022 H2",
    kind="game",
    judges=[Codetree(1, 80)],
    rules=(
        Text(
            "An n by n grid has base camps (1), and each of m people wants a store of their own. Each minute, first "
            "everyone on the way takes one step along a shortest route to their store, preferring up, left, right, "
            "down. People may share a cell. Once all have moved, each store whose person has arrived closes.",
            "n×n 격자에 베이스캠프(1)가 있고, m명이 서로 다른 편의점에 가려 합니다. 1분마다 먼저 격자 위의 사람들이 "
            "자기 편의점까지의 최단 경로로 한 칸 갑니다. 우선순위는 상, 좌, 우, 하이고, 한 칸에 여러 명이 있어도 "
            "됩니다. 모두 이동한 뒤, 자기 편의점에 도착한 사람은 멈추고 그 칸은 막힙니다.",
        ),
        Text(
            "Then, in minute t ≤ m, person t is put on the open camp with the shortest route to their store; ties go "
            "to the smallest row, then the smallest column. That camp closes. A closed cell can be left, but never "
            "entered again.",
            "그다음 t분(t ≤ m)에는 t번 사람이 자기 편의점까지의 최단 경로가 가장 짧은 베이스캠프에 들어갑니다. 거리가 "
            "같으면 행이 작은 곳, 그다음 열이 작은 곳이고, 그 칸도 막힙니다. 막힌 칸에서 나올 수는 있지만 다시는 "
            "아무도 들어갈 수 없습니다.",
        ),
        Text(
            "Nobody is ever cut off from their store. Print the minute in which the last person arrives.",
            "편의점에 못 가게 되는 사람은 없습니다. 마지막 사람이 도착하는 시각(분)을 출력합니다.",
        ),
    ),
    source="reconstructed",
)


# The input

CAMP = 1

SIDE = Field(Text("n (the side of the grid)", "n(격자 한 변의 길이)"), 2, 15, small=6, hard_max=25)
PEOPLE = Field(Text("m (the number of people)", "m(사람 수)"), 1, 30, small=6, hard_max=60)
CELL = Field(Text("the cell at row {row}, column {column}", "{row}행 {column}열의 칸"), EMPTY, CAMP)

_STORE_OVERLAP = Text(
    "this store is on a camp or on another store.", "이 편의점이 베이스캠프나 다른 편의점과 겹칩니다."
)
_TOO_FEW_CAMPS = Text("there must be at least m camps.", "베이스캠프가 m개 이상이어야 합니다.")
_NO_ROUTE = Text(
    "in minute {minute}, closed cells cut person {person} off from their store. The puzzle guarantees that this never "
    "happens.",
    "{minute}분에 {person}번 사람이 편의점에 갈 길이 모두 막힙니다. 문제는 그런 입력이 없음을 보장합니다.",
)


@dataclass
class Town:
    side: int
    ground: Board
    stores: dict[int, Cell]  # by person
    open: set[Cell]
    people: dict[int, Cell] = field(default_factory=dict)  # people who have entered but not yet arrived


def read_input(schema: InputSchema) -> Town:
    side, people = schema.read_size(SIDE), schema.read_size(PEOPLE)
    ground, stores = schema.read_board(CELL, side, side), dict[int, Cell]()
    if len(find_cells(ground, CAMP)) < people:
        schema.reject_input("too_few_camps", _TOO_FEW_CAMPS)
    free = find_cells(ground, EMPTY)
    for person in schema.iterate_records(people):
        store = schema.read_cell(Text("store {index}", "{index}번 편의점"), side, side, likely=free)
        if store in free:
            stores[person] = store
            free.remove(store)
        else:
            schema.reject_input("cell_taken", _STORE_OVERLAP)
    return Town(side, ground, stores, set(ground))


def build_no_route_error(minute: int, person: int) -> InputError:
    return InputError("cut_off", _NO_ROUTE.format(minute=minute, person=person))


# The rules

STEPS = order_neighbors(UP, LEFT, RIGHT, DOWN)


def simulate_case(town: Town) -> EventStream:
    stores, people = town.stores, town.people
    yield render_start(0, town)
    for minute in count(1):
        routes = {}
        for person in people:
            routes[person] = find_shortest_path(people[person], stores[person], town.open, STEPS)
            if not routes[person]:
                raise build_no_route_error(minute, person)
            people[person] = routes[person][1]
        if routes:
            yield render_move(minute, town, routes)
        if arrivals := [person for person in people if people[person] == stores[person]]:
            for person in arrivals:
                town.open.discard(people.pop(person))
            yield render_arrival(minute, town, arrivals)
        if minute in stores:
            camps = find_nearest_camps(town, stores[minute])
            if not camps:
                raise build_no_route_error(minute, minute)
            people[minute] = min(camps)  # cells compare by row, then by column
            town.open.discard(people[minute])
            yield render_entry(minute, town, minute, camps)
        if not people:
            break
    return minute


def find_nearest_camps(town: Town, store: Cell) -> list[Cell]:
    """Return all camps at the minimum distance from `store`: no BFS order guarantees the highest, leftmost first."""
    for level in iterate_bfs_layers([store], town.open):
        if camps := [cell for cell in level if town.ground[cell] == CAMP]:
            return camps
    return []


# The replay

PEOPLE_GRID = "people"
CLOSED = -1


def build_scene(town: Town) -> Scene:
    return Scene(
        panels={
            BOARD: Panel(Text("Camps (1) and closed cells (#)", "베이스캠프(1)와 막힌 칸(#)"), symbols={CLOSED: "#"}),
            PEOPLE_GRID: Panel(
                Text("People and their stores (S)", "사람과 편의점(S)"), "actors", symbols={CLOSED: "#"}, solid=[CLOSED]
            ),
        },
        value_labels={"score": Text("People who have arrived", "도착한 사람")},
        legend={
            "trail": Text("route", "최단 경로"),
            "focus": Text("arrived", "도착"),
            "best": Text("chosen camp", "고른 베이스캠프"),
            "tied": Text("as near", "거리가 같은 베이스캠프"),
        },
    )


def build_frame(town: Town, caption: Text) -> Frame:
    closed = {cell: CLOSED for cell in town.ground if cell not in town.open}
    open_stores = {store: person for person, store in town.stores.items() if store in town.open}
    names = {store: [f"S{person}"] for store, person in open_stores.items()}
    for person, cell in town.people.items():
        names.setdefault(cell, []).append(str(person))
    people = build_grid(closed | {cell: person for person, cell in town.people.items()}, town.side, town.side)
    labels = {cell: " ".join(words) for cell, words in names.items() if cell in open_stores or len(words) > 1}
    frame = Frame(caption, town.ground | closed, score=len(town.stores) - len(open_stores))
    return frame.add_grid(PEOPLE_GRID, people).label_cells(labels, PEOPLE_GRID)


@start
def render_start(town: Town) -> Frame:
    return build_frame(
        town,
        Text(
            "Nobody is on the grid yet. S1 is the store of person 1.",
            "아직 격자에 아무도 없습니다. S1은 1번 사람이 가려는 편의점입니다.",
        ),
    )


@phase("move", "이동")
def render_move(town: Town, routes: dict[int, list[Cell]]) -> Frame:
    caption = Text(
        "Everyone on the way takes one step along a shortest route.",
        "가는 중인 사람이 모두 최단 경로로 한 칸씩 갑니다.",
    )
    if tied_people := format_list(person for person, route in routes.items() if has_tied_first_step(town, route)):
        caption += Text(
            f"For person {tied_people} another step is as good, but the order is up, left, right, down.",
            f"{tied_people}번은 거리가 같은 방향이 또 있지만 우선순위는 상, 좌, 우, 하입니다.",
        )
    frame = build_frame(town, caption).mark_cells(
        "trail", sorted({cell for route in routes.values() for cell in route[2:]}), PEOPLE_GRID
    )
    for person, route in routes.items():
        frame.add_move(person, route[:2], PEOPLE_GRID)
    return frame


def has_tied_first_step(town: Town, route: list[Cell]) -> bool:
    to_store = compute_distances(route[-1:], town.open)
    return sum(to_store.get(cell) == len(route) - 2 for cell in STEPS(route[0])) > 1


@phase("arrive", "도착")
def render_arrival(town: Town, arrivals: list[int]) -> Frame:
    caption = Text(
        f"Arrived: person {format_list(arrivals)}. Now that all have moved, nobody may enter there again.",
        f"{format_list(arrivals)}번 사람이 편의점에 도착했습니다. 모두 이동을 마친 지금부터 그 칸은 막힙니다.",
    )
    stores = [town.stores[person] for person in arrivals]
    return build_frame(town, caption).mark_cells("focus", stores).mark_cells("focus", stores, PEOPLE_GRID)


@phase("enter", "베이스캠프 선택")
def render_entry(town: Town, person: int, camps: list[Cell]) -> Frame:
    camp = town.people[person]
    route, tied_cells = (
        find_shortest_path(camp, town.stores[person], town.open, STEPS),
        [cell for cell in camps if cell != camp],
    )
    caption = Text(
        f"Person {person} enters the nearest open camp, {format_cell(camp)}, "
        f"{format_count(len(route) - 1, 'step')} from the "
        "store. It closes.",
        f"{person}번 사람이 편의점에서 가장 가까운({len(route) - 1}칸) 베이스캠프 {format_cell(camp)} 칸에 들어가고, "
        "그 "
        "칸은 막힙니다.",
    )
    if tied_cells and (tied_cell := min(tied_cells)) > camp:
        larger = Text("row", "행") if tied_cell[0] > camp[0] else Text("column", "열")
        reason = Text(
            "The one at {cell} is as near, but its {larger} is larger.", "{cell}도 거리가 같지만 {larger}이 더 큽니다."
        )
        caption += reason.format(cell=format_cell(tied_cell), larger=larger)
    return (
        build_frame(town, caption)
        .mark_cells("best", [camp])
        .mark_cells("tied", tied_cells)
        .mark_cells("trail", route[1:], PEOPLE_GRID)
    )


# The mistakes

_CAMP_RULE = Text(
    "Of equally near camps, a person takes the smallest row, then the smallest column.",
    "거리가 같은 베이스캠프가 여럿이면 행이 가장 작은 곳, 그다음 열이 가장 작은 곳입니다.",
)

MISTAKES = [
    Mistake(
        "first-found-camp",
        "enter",
        {"min(camps)": "camps[0]", "[store], town.open": "[store], town.open, STEPS"},
        Text("Trusting the order of the search", "탐색 순서만 믿음"),
        _CAMP_RULE
        + Text(
            "The program searches from the store and takes the first that it meets, which can be another.",
            "이 프로그램은 편의점에서 BFS를 돌려 처음 만난 곳을 고르는데, 그곳의 행이 가장 작다는 보장은 없습니다.",
        ),
    ),
    Mistake(
        "column-before-row",
        "enter",
        {"min(camps)": "min(camps, key=lambda cell: cell[::-1])"},
        Text("Column before row", "행보다 열을 먼저 비교"),
        _CAMP_RULE + Text("The program compares columns first.", "이 프로그램은 열을 먼저 따집니다."),
    ),
    Mistake(
        "camp-by-manhattan-distance",
        "enter",
        {
            "iterate_bfs_layers([store], town.open": "iterate_bfs_layers([store], town.ground",
            "town.ground[cell] == CAMP": "town.ground[cell] == CAMP and cell in town.open",
        },
        Text("A camp's distance ignores closed cells", "베이스캠프를 맨해튼 거리로 고름"),
        Text(
            "The nearest camp is the one with the shortest route round the closed cells. The program measures "
            "straight through them.",
            "베이스캠프까지의 거리는 막힌 칸을 돌아가는 최단 경로로 잽니다. 이 프로그램은 막힌 칸을 무시하고 잽니다.",
        ),
    ),
    Mistake(
        "store-closes-at-once",
        "move",
        {
            "routes[person][1]": "routes[person][1]\nif people[person] == stores[person]:\n    "
            "town.open.discard(stores[person])"
        },
        Text("A store closes before all have moved", "도착하자마자 편의점을 막음"),
        Text(
            "A store closes only once everyone has moved. The program closes it at once, which bars those who move "
            "later in that minute.",
            "편의점 칸은 그 분에 모두 이동한 뒤에 막힙니다. 이 프로그램은 도착 즉시 막아서 뒤 번호 사람이 지나가지 "
            "못합니다.",
        ),
    ),
    Mistake(
        "store-closes-too-late",
        "enter",
        {
            "find_nearest_camps(town, stores[minute])": (
                "find_nearest_camps(Town(town.side, town.ground, stores, town.open | "
                "{stores[person] for person in arrivals}), stores[minute])"
            )
        },
        Text("A store closes after the camp is chosen", "베이스캠프를 고른 뒤에 편의점을 막음"),
        Text(
            "A store that is reached in this minute closes before the next person chooses a camp. The program still "
            "measures routes through it.",
            "이번 분에 도착한 편의점은 다음 사람이 베이스캠프를 고르기 전에 막힙니다. 이 프로그램은 그 칸을 지나는 "
            "경로로 거리를 잽니다.",
        ),
    ),
    Mistake(
        "another-shortest-route",
        "move",
        {
            "stores[person], town.open, STEPS)": "stores[person], town.open, lambda at: [shift_cell(at, "
            "way) for way in "
            "(UP, DOWN, LEFT, RIGHT)])"
        },
        Text("Steps in another order", "이동 방향의 우선순위가 다름"),
        Text(
            "Of equally good steps, a person takes up, then left, right, down. The program uses another order, or "
            "traces the route back from the store.",
            "최단 경로가 여럿이면 사람 쪽에서 상, 좌, 우, 하 순으로 고릅니다. 이 프로그램은 순서가 다르거나, 편의점 "
            "쪽에서 거꾸로 경로를 고릅니다.",
        ),
        variants=[
            {"stores[person], town.open, STEPS)": "stores[person], town.open)"},
            {
                "people[person], stores[person], town.open, STEPS)": "stores[person], people[person], town.open | "
                "{people[person]}, STEPS)[::-1]"
            },
        ],
    ),
    Mistake(
        "closed-cells-are-crossed",
        "move",
        {"stores[person], town.open": "stores[person], town.ground"},
        Text("People walk through closed cells", "막힌 칸을 그냥 지나감"),
        Text(
            "A used camp and a reached store can't be entered again. The program lets people walk straight through "
            "them.",
            "누가 들어갔던 베이스캠프와 도착한 편의점은 다시 지나갈 수 없습니다. 이 프로그램은 돌아가지 않고 그대로 "
            "지나갑니다.",
        ),
    ),
]


# The shapes


def build_rows(side: int, camps: list[Cell], stores: list[Cell]) -> Rows:
    ground = build_grid(dict.fromkeys(camps, CAMP), side, side)
    return [(side, len(stores)), *ground, *((row + 1, column + 1) for row, column in stores)]


def generate_random_town(context: GeneratorContext, max_extra_camps: int) -> Rows:
    side = context.pick_size(SIDE)
    people = context.pick_size(PEOPLE.replace_high(min(side * side // 3, PEOPLE.high)))
    cells = context.sample(list_cells(side, side), side * side)
    return build_rows(side, cells[people : 2 * people + context.randint(0, max_extra_camps)], cells[:people])


def generate_far_store(context: GeneratorContext, is_first_farthest: bool) -> Rows:
    """Give one person a long route for the others to obstruct, since only the last arrival affects the answer."""
    side = context.pick_size(SIDE.replace_bounds(4, SIDE.high), small=7)
    people = context.randint(3, side + 1)
    corner = context.choice((0, side - 1)), context.choice((0, side - 1))
    cells = sorted(
        list_cells(side, side), key=lambda cell: get_manhattan_distance(cell, corner) + side * context.random()
    )
    near, far = context.sample(cells[: 3 * people], 2 * people), context.choice(cells[-side:])
    camps, stores = near[: people + 1], near[people + 1 :]
    return build_rows(side, camps, [far, *stores] if is_first_farthest else [*stores, far])


SHAPES = [
    Shape(
        "random",
        Text("camps and stores at random", "베이스캠프와 편의점을 무작위로"),
        lambda context: generate_random_town(context, context.choice((5, 30, 200))),
    ),
    Shape(
        "few-camps",
        Text("hardly a camp to spare", "남는 베이스캠프가 거의 없음"),
        lambda context: generate_random_town(context, 1),
    ),
    Shape(
        "long-walk",
        Text("cells close ahead of the first person", "첫 사람이 가는 도중에 길이 막힘"),
        lambda context: generate_far_store(context, True),
    ),
    Shape(
        "last-camp",
        Text("the last person gets a camp that is left over", "마지막 사람이 남은 베이스캠프에서 멀리 감"),
        lambda context: generate_far_store(context, False),
    ),
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=lambda town: len(town.ground) * (5 + len(town.stores) * town.side // 5),
)
