"""Codetree Tour: the rules scan every product at each sale. The intended solution uses a heap with lazy deletion."""

from collections import defaultdict
from dataclasses import dataclass, field
from heapq import heapify, heappop, heappush
from itertools import chain
from typing import NamedTuple

from banrye.kit.fields import Choice, Field
from banrye.kit.frames import Event, EventStream, Frame, format_list, phase, prefix_noun, start
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape, Size
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="codetree-tour",
    title=Text("Codetree Tour", "코드트리 투어"),
    aliases=(),
    exam="2024 H1",
    kind="queries",
    judges=[Codetree(1)],
    source="reconstructed",
    rules=(
        Text(
            "`100 n m v u w ...` gives cities 0 to n - 1 and m two-way roads, which may repeat or loop. `200 id "
            "revenue dest` lists a product, and `300 id` takes it off the list, if it is there. `500 s` moves the "
            "start of every tour, at first city 0, to s.",
            "`100 n m v u w ...`는 0번부터 n - 1번까지의 도시와 양방향 간선 m개를 줍니다. 중복 간선과 자기 자신으로 "
            "가는 간선도 있습니다. `200 id revenue dest`는 상품을 목록에 넣고, `300 id`는 목록에 있으면 지웁니다. "
            "`500 s`는 모든 상품의 출발지(처음에는 0번)를 s로 바꿉니다.",
        ),
        Text(
            "A product's profit is its revenue less the shortest distance from the start to dest. `400` sells the one "
            "with the greatest profit, then the smallest id, and prints that id. If none is reachable with a profit "
            "of 0 or more, it prints -1 and removes nothing.",
            "상품의 이득은 revenue에서 출발지부터 dest까지의 최단 거리를 뺀 값입니다. `400`은 이득이 가장 큰(같으면 "
            "id가 작은) 상품을 팔고 그 id를 출력합니다. 갈 수 있고 이득이 0 이상인 상품이 없으면 -1을 출력하고 "
            "아무것도 지우지 않습니다.",
        ),
    ),
    assumed=Text(
        "banrye assumes that a revenue is at most 10,000.",
        "revenue는 10,000 이하라고 가정했습니다.",
    ),
)


# The input

BUILD, ADD, CANCEL, SELL, MOVE = 100, 200, 300, 400, 500
QUOTAS = {ADD: 30_000, CANCEL: 30_000, SELL: 30_000, MOVE: 15}

COMMANDS = Field(Text("Q (the number of commands)", "Q(명령의 수)"), 1, 90_016, small=16, hard_max=200_000)
FIRST_CODE = Choice(Text("the first command", "첫 명령"), (BUILD,))
CODE = Choice(Text("a later command", "그 뒤의 명령"), (SELL, ADD, CANCEL, MOVE))
CITIES = Field(Text("n (the number of cities)", "n(도시의 수)"), 1, 2000, small=5, hard_max=10_000)
ROADS = Field(Text("m (the number of roads)", "m(간선의 수)"), 1, 10_000, small=6, hard_min=0, hard_max=20_000)
CITY = Field(Text("a city", "도시 번호"), 0, 1999)
LENGTH = Field(Text("w (a road's length)", "w(간선의 가중치)"), 1, 100, small=4, hard_max=10**9)
ID = Field(Text("a product's id", "상품 id"), 1, 30_000, small=6, hard_max=10**9)
REVENUE = Field(Text("a product's revenue", "상품의 revenue"), 1, 10_000, small=7, hard_min=0, hard_max=10**9)

_DUPLICATE_ID = Text("a product with this id has been added before.", "같은 id의 상품을 앞에서 이미 만들었습니다.")


class Case(NamedTuple):
    roads: list[tuple[int, ...]]  # two cities and a length
    commands: list[tuple[int, int, int, int]]  # the code, the id, the revenue and the city; 0 where there is none


def read_input(schema: InputSchema) -> Case:
    count = schema.read_turn_count(COMMANDS)
    schema.end_line()
    schema.read_choice(FIRST_CODE)
    city = CITY.replace_high(schema.read_size(CITIES) - 1)
    case, ids = Case(schema.read_tuples(schema.read_size(ROADS), city, city, LENGTH), []), set()
    for _ in schema.iterate_records(count - 1):
        code = schema.read_choice(CODE)
        id = schema.read_number(ID) if code in (ADD, CANCEL) else 0
        if code != ADD:
            case.commands.append((code, id, 0, schema.read_number(city) if code == MOVE else 0))
            continue
        command = code, id, schema.read_number(REVENUE), schema.read_number(city)
        if id in ids:
            schema.reject_input("repeated_id", _DUPLICATE_ID)
        else:
            ids.add(id)
            case.commands.append(command)
    schema.check_quotas((command[0] for command in case.commands), QUOTAS)
    return case


# The rules


@dataclass
class Agency:
    roads: list[tuple[int, ...]]
    start: int = 0
    distances: dict[int, int] = field(default_factory=dict)  # of the cities that can be reached
    products: dict[int, tuple[int, int]] = field(default_factory=dict)  # by id: the revenue and the destination


def simulate_case(case: Case) -> EventStream:
    agency, answers = Agency(case.roads, distances=compute_city_distances(0, case.roads)), list[int]()
    yield render_start(0, agency)
    for turn, (code, id, revenue, city) in enumerate(case.commands, 1):
        if code == ADD:
            agency.products[id] = revenue, city
            yield render_addition(turn, agency, id, revenue, city)
        elif code == CANCEL:
            was_listed = agency.products.pop(id, None) is not None
            yield render_cancel(turn, agency, id, was_listed)
        elif code == SELL:
            yield sell_product(turn, agency, answers)
        else:
            agency.start, agency.distances = city, compute_city_distances(city, case.roads)
            yield render_new_start(turn, agency)
    return answers


def compute_city_distances(origin: int, roads: list[tuple[int, ...]]) -> dict[int, int]:
    """Run queue-based Bellman-Ford (SPFA): a city is queued again whenever its distance decreases."""
    graph = defaultdict(list)
    for one, other, length in roads:
        graph[one].append((other, length))
        graph[other].append((one, length))
    distances, queue = {origin: 0}, [origin]
    for city in queue:
        for neighbour, length in graph[city]:
            if neighbour not in distances or distances[city] + length < distances[neighbour]:
                distances[neighbour] = distances[city] + length
                queue.append(neighbour)
    return distances


def sell_product(turn: int, agency: Agency, answers: list[int]) -> Event:
    profits = {
        id: revenue - agency.distances[city]
        for id, (revenue, city) in agency.products.items()
        if city in agency.distances
    }
    sellable = [id for id in profits if profits[id] >= 0]
    best = min(sellable, key=lambda id: (-profits[id], id), default=-1)
    agency.products.pop(best, None)
    answers.append(best)
    return render_sale(turn, agency, best, profits, len(answers))


# The intended solution


def solve_with_heap(case: Case) -> list[int]:
    """Keep only sellable products in the heap. A cancelled product is deleted lazily, when it reaches the top."""
    graph: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for one, other, length in case.roads:
        graph[one].append((length, other))
        graph[other].append((length, one))
    products: dict[int, tuple[int, int]] = {}
    costs, heap, answers = run_dijkstra(graph, 0), list[tuple[int, int]](), []
    for code, id, revenue, city in case.commands:
        if code == ADD:
            products[id] = revenue, city
            if city in costs and costs[city] <= revenue:
                heappush(heap, (costs[city] - revenue, id))
        elif code == CANCEL:
            products.pop(id, None)
        elif code == SELL:
            while heap and heap[0][1] not in products:
                heappop(heap)
            answers.append(heappop(heap)[1] if heap else -1)
            products.pop(answers[-1], None)
        else:
            costs = run_dijkstra(graph, city)
            heap = [
                (costs[target] - price, id)
                for id, (price, target) in products.items()
                if target in costs and costs[target] <= price
            ]
            heapify(heap)
    return answers


def run_dijkstra(graph: dict[int, list[tuple[int, int]]], origin: int) -> dict[int, int]:
    costs, heap = {origin: 0}, [(0, origin)]
    while heap:
        cost, city = heappop(heap)
        for length, target in graph[city] if cost == costs[city] else ():
            if target not in costs or cost + length < costs[target]:
                costs[target] = cost + length
                heappush(heap, (cost + length, target))
    return costs


# The replay

DISTANCES, MAP = "distances", "roads"


def build_scene(case: Case) -> Scene:
    city, distance = Text("city", "도시"), Text("distance", "최단 거리")
    columns = [Text("id", "id"), Text("revenue", "매출"), Text("to", "도착지"), distance, Text("profit", "이득")]
    return Scene(
        panels={
            BOARD: Panel(Text("Products", "관리 목록"), "table", column_labels=columns),
            DISTANCES: Panel(Text("Reachable", "갈 수 있는 도시"), "table", column_labels=[city, distance]),
            MAP: Panel(Text("Roads", "간선"), "table", column_labels=[city, city, Text("length", "가중치")]),
        },
        value_labels={"score": Text("Products", "상품 수"), "start": Text("Start", "출발지")},
        legend={},
    )


def build_frame(agency: Agency, caption: Text) -> Frame:
    costs = agency.distances
    products: list[tuple[int | str, ...]] = [
        (id, revenue, city, costs[city], revenue - costs[city]) if city in costs else (id, revenue, city, "-", "-")
        for id, (revenue, city) in sorted(agency.products.items())
    ]
    frame = Frame(caption, products, score=len(products), start=agency.start)
    return frame.add_grid(DISTANCES, sorted(costs.items())).add_grid(MAP, agency.roads)


@start
def render_start(agency: Agency) -> Frame:
    return build_frame(agency, Text("Tours start from city 0.", "처음 출발지는 0번 도시입니다."))


@phase("add", "상품 생성")
def render_addition(agency: Agency, id: int, revenue: int, city: int) -> Frame:
    caption = Text(
        f"Product {id} goes to city {city} for a revenue of {revenue}. Its row ends with the distance and the profit.",
        f"{id}번 상품(매출 {revenue}, 도착지 {city}번)을 만듭니다. 표의 마지막 두 칸은 최단 거리와 이득입니다.",
    )
    return build_frame(agency, caption)


@phase("cancel", "상품 취소")
def render_cancel(agency: Agency, id: int, was_listed: bool) -> Frame:
    if was_listed:
        return build_frame(agency, Text(f"Product {id} is taken off the list.", f"{id}번 상품을 목록에서 지웁니다."))
    return build_frame(
        agency, Text(f"Product {id} isn't listed, so nothing happens.", f"{id}번 상품은 목록에 없어 무시합니다.")
    )


@phase("sell", "상품 판매")
def render_sale(agency: Agency, best: int, profits: dict[int, int], line: int) -> Frame:
    if best < 0:
        caption = Text(
            "No listed product is reachable with a profit of 0 or more.",
            "갈 수 있고 이득이 0 이상인 상품이 목록에 없습니다.",
        )
    else:
        caption = Text(
            f"Product {best} has the greatest profit, {profits[best]}, and is sold.",
            f"이득이 가장 큰 {best}번 상품(이득 {profits[best]})을 팝니다.",
        )
        if tied := format_list(id for id in sorted(profits) if id != best and profits[id] == profits[best]):
            caption += Text(
                f"It ties with {prefix_noun('product', tied)}: the smallest id wins.",
                f"{tied}번과 같지만 id가 작은 쪽이 먼저입니다.",
            )
    return build_frame(agency, caption + Text(f"Output line {line} is {best}.", f"출력 {line}번째 줄: {best}"))


@phase("new-start", "출발지 변경")
def render_new_start(agency: Agency) -> Frame:
    caption = Text(
        f"Tours now start from city {agency.start}, so every profit is worked out again.",
        f"출발지가 {agency.start}번 도시로 바뀌어 모든 상품의 이득을 다시 계산합니다.",
    )
    return build_frame(agency, caption)


# The mistakes

MISTAKES = [
    Mistake(
        "cancelled-in-advance",
        "add",
        {
            "agency.products[id] = revenue, city": "if (CANCEL, id, 0, 0) not in case.commands[:turn]:\n"
            "    agency.products[id] = revenue, city"
        },
        Text("An early cancel removes a later product", "만들기 전의 취소가 나중 상품을 지움"),
        Text(
            "Cancelling an id that isn't listed does nothing. The program marks it deleted, and the mark is still "
            "there when that product is added.",
            "목록에 없는 id의 취소는 무시합니다. 이 프로그램은 삭제 표시를 남겨서, 나중에 만든 그 상품도 지워진 것으로 "
            "봅니다.",
        ),
    ),
    Mistake(
        "no-sale-at-zero",
        "sell",
        {"profits[id] >= 0": "profits[id] > 0"},
        Text("A profit of 0 isn't sold", "이득이 0이면 팔지 않음"),
        Text(
            "A product with a profit of exactly 0 can be sold. The program wants more than 0.",
            "이득이 딱 0인 상품도 팔 수 있습니다. 이 프로그램은 0보다 커야 팝니다.",
        ),
    ),
    Mistake(
        "unsellable-is-dropped",
        "sell",
        {
            "answers.append(best)": "answers.append(best)\nif best < 0:\n    agency.products.clear()",
        },
        Text("What can't be sold is thrown away", "못 파는 상품을 버림"),
        Text(
            "A product that can't be sold stays, and may sell from another start. The program loses it when it prints "
            "-1.",
            "못 파는 상품도 목록에 남고, 출발지가 바뀌면 팔릴 수 있습니다. 이 프로그램은 -1을 출력하면서 버립니다.",
        ),
        variants=[
            {
                "answers.append(best)": "answers.append(best)\nif best < 0 and agency.products:\n    del agency."
                "products[min(agency.products, key=lambda id: (-profits.get(id, -10**18), id))]"
            }
        ],
    ),
    Mistake(
        "last-road-wins",
        None,
        {"length in roads:": "length in {frozenset(road[:2]): road for road in roads}.values():"},
        Text("A repeated road overwrites the earlier one", "중복 간선을 덮어씀"),
        Text(
            "Of several roads between two cities, the shortest counts. The program keeps the last.",
            "두 도시 사이에 간선이 여러 개면 가장 짧은 것을 써야 합니다. 이 프로그램은 마지막 것만 남깁니다.",
        ),
    ),
    Mistake(
        "old-profits-stay",
        "new-start",
        {
            "agency.start, agency.distances = city,": "agency.products = freeze_profits(agency, city)\n"
            "agency.start, agency.distances = city,"
        },
        Text("Profits aren't worked out again", "출발지가 바뀌어도 이득을 그대로 둠"),
        Text(
            "A new start changes the profit of every listed product. The program uses it only for later ones.",
            "출발지가 바뀌면 목록에 있던 상품의 이득도 바뀝니다. 이 프로그램은 그 뒤에 만든 상품에만 반영합니다.",
        ),
    ),
]


def freeze_profits(agency: Agency, new_start: int) -> dict[int, tuple[int, int]]:
    """Return the products as zero-cost tours to `new_start`, each with its old profit as revenue."""
    costs = agency.distances
    return {
        id: (price - costs[target] if target in costs else -1, new_start)
        for id, (price, target) in agency.products.items()
    }


# The shapes


def generate_commands(context: GeneratorContext, *, adds_first: bool) -> Rows:
    """Generate commands. `adds_first` puts every ADD first, so a sale that scans the products is slow."""
    count, cities, roads = context.pick_size(COMMANDS), range(context.pick_size(CITIES)), context.pick_size(ROADS)
    lengths = context.choices(range(1, context.choice((3, LENGTH.high + 1))), k=roads)
    ends = list(zip(context.choices(cities, k=roads), context.choices(cities, k=roads)))
    if adds_first and context.random() < 0.5:  # one long chain, so that most tours lose money
        ends = [(road % len(cities), min(road % len(cities) + 1, cities[-1])) for road in range(roads)]
    move_count = min(QUOTAS[MOVE], count // 5)
    count_per_code = (count - 1 - move_count) // 3
    cancel_count = count_per_code if count > 100 else context.randint(0, count_per_code)
    add_count = min((count - move_count - cancel_count) // 2, QUOTAS[ADD])
    codes = [ADD] * add_count + [CANCEL] * cancel_count + [MOVE] * move_count
    codes += [SELL] * (count - 1 - len(codes))
    prefix_length = add_count * adds_first
    codes[prefix_length:] = sorted(codes[prefix_length:], key=lambda _: context.random())
    ids = context.sample(range(1, (add_count if context.size is Size.SMALL else ID.high) + 1), add_count)
    revenues = range(1, min(max(lengths) * context.choice((2, 4, 100)), REVENUE.high) + 1)
    products = zip(ids, context.choices(revenues, k=add_count), context.choices(cities, k=add_count))
    lines = {
        ADD: ((ADD, *product) for product in products),
        CANCEL: ((CANCEL, id) for id in context.choices(ids, k=cancel_count)),
        SELL: ((SELL,) for _ in codes),
        MOVE: ((MOVE, context.choice(cities)) for _ in codes),
    }
    road_values = (value for pair, length in zip(ends, lengths) for value in (*pair, length))
    return [(count,), (BUILD, len(cities), roads, *road_values), *(next(lines[code]) for code in codes)]


def generate_unprofitable_products(context: GeneratorContext) -> Rows:
    """Generate mostly unprofitable tours, so that the product list stays long through every sale."""
    count, cities = context.pick_size(COMMANDS), range(max(context.pick_size(CITIES), 2))
    add_count = min(count // 2, QUOTAS[ADD])
    sale_count = min(count - 1 - add_count, QUOTAS[SELL])
    roads = [(context.choice(cities), context.choice(cities), LENGTH.high) for _ in range(context.pick_size(ROADS))]
    ids = context.sample(range(1, add_count + 1), add_count)
    return [
        (1 + add_count + sale_count,),
        (BUILD, len(cities), len(roads), *chain.from_iterable(roads)),
        *((ADD, id, context.randint(1, 2 * LENGTH.high), context.choice(cities)) for id in ids),
        *[(SELL,)] * sale_count,
    ]


SHAPES = [
    Shape(
        "random",
        Text("commands in any order", "명령을 무작위 순서로"),
        # A larger input drawn value by value would nearly always exceed the MOVE quota.
        lambda context: (
            {CODE: (ADD, ADD, ADD, SELL, SELL, SELL, CANCEL, MOVE)}
            if context.size is Size.SMALL
            else generate_commands(context, adds_first=False)
        ),
    ),
    Shape(
        "full-list",
        Text("every product is added before the first sale", "상품을 모두 만든 뒤에 판매"),
        lambda context: generate_commands(context, adds_first=True),
    ),
    Shape(
        "no-buyers",
        Text("a full list of products that lose money", "손해라서 안 팔리는 상품만 가득"),
        generate_unprofitable_products,
    ),
]

PUZZLE = Puzzle(METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES, fast_solver=solve_with_heap)
