"""Chicken Delivery: 13 shops give at most 1,716 combinations, so try them all. No obstacles means no BFS."""

from collections.abc import Callable, Iterator
from itertools import combinations
from math import comb, isqrt
from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, format_list, phase, start
from banrye.kit.grid import EMPTY, Board, Cell, build_grid, find_cells, get_manhattan_distance, list_cells
from banrye.kit.limits import Baekjoon, Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import RANDOM, GeneratorContext, Rows, Shape
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text, format_count

METADATA = PuzzleMetadata(
    id="chicken-delivery",
    title=Text("Chicken Delivery", "치킨 배달"),
    aliases=("15686", "min-of-hospital-distance", "병원 거리 최소화하기"),
    exam="2018 H1",
    kind="search",
    judges=[Baekjoon(1, 512), Codetree()],
    rules=(
        Text(
            "A cell of the N × N city is empty (0), a house (1) or a chicken shop (2). There are 1 to 2N houses, and "
            "M to 13 shops. Keep at most M shops open, and close the rest.",
            "N × N 도시의 칸은 빈칸(0), 집(1), 치킨집(2) 중 하나입니다. 집은 1~2N개, 치킨집은 M~13개입니다. 치킨집을 "
            "최대 M개만 남기고 나머지는 폐업시킵니다.",
        ),
        Text(
            "A house's chicken distance is the difference in rows plus the difference in columns to its nearest open "
            "shop. Print the smallest possible sum over all houses.",
            "집에서 가장 가까운 치킨집까지의 (행 차이 + 열 차이)가 그 집의 치킨 거리입니다. 모든 집의 치킨 거리를 "
            "더한 값의 최솟값을 출력합니다.",
        ),
    ),
)


# The input

HOUSE, SHOP = 1, 2
MAX_SHOPS = 13

SIDE = Field(Text("N (the side of the city)", "N(도시의 크기)"), 2, 50, small=5, hard_max=100)
KEPT = Field(Text("M (the number of shops to keep)", "M(남길 치킨집의 수)"), 1, MAX_SHOPS, small=3)
CELL = Field(Text("the cell at row {row}, column {column}", "{row}행 {column}열의 칸"), EMPTY, SHOP)

_INVALID_HOUSE_COUNT = Text("there must be 1 to 2N houses.", "집은 1개 이상 2N개 이하여야 합니다.")
_INVALID_SHOP_COUNT = Text("there must be M to 13 chicken shops.", "치킨집은 M개 이상 13개 이하여야 합니다.")


class Case(NamedTuple):
    city: Board
    keep_count: int
    houses: list[Cell]
    shops: list[Cell]


def read_input(schema: InputSchema) -> Case:
    side, keep_count = schema.read_size(SIDE), schema.read_number(KEPT)
    city = schema.read_board(CELL, side, side)
    houses, shops = find_cells(city, HOUSE), find_cells(city, SHOP)
    if not 1 <= len(houses) <= 2 * side:
        schema.report_violation("house_count", _INVALID_HOUSE_COUNT)
    if not keep_count <= len(shops) <= MAX_SHOPS:
        schema.reject_input("shop_count", _INVALID_SHOP_COUNT)
    return Case(city, keep_count, houses, shops)


# The rules


def simulate_case(case: Case) -> EventStream:
    yield render_start(0, case)
    distances = {shop: [get_manhattan_distance(house, shop) for house in case.houses] for shop in case.shops}
    # An extra open shop never increases a distance, so keep exactly M.
    choices = combinations(case.shops, case.keep_count)
    totals = {kept: sum(compute_chicken_distances(distances, kept)) for kept in choices}
    best = min(totals, key=totals.__getitem__)

    # The search is complete. The rest replays the best choice.
    yield render_choice(1, case, best, totals[best], len(totals))
    yield render_distances(1, case, best, compute_chicken_distances(distances, best))
    return totals[best]


def compute_chicken_distances(distances: dict[Cell, list[int]], kept: tuple[Cell, ...]) -> list[int]:
    """Return each house's distance to its nearest `kept` shop. `distances` has each shop's distance to every house."""
    return [min(house_distances) for house_distances in zip(*(distances[shop] for shop in kept))]


# The replay


def build_scene(case: Case) -> Scene:
    return Scene(
        panels={BOARD: Panel(Text("City", "도시"), symbols={HOUSE: "H", SHOP: "C"})},
        value_labels={"score": Text("Sum of distances", "치킨 거리의 합")},
        legend={"best": Text("stays open", "남긴 치킨집"), "removed": Text("closed", "폐업")},
    )


def build_frame(case: Case, kept: tuple[Cell, ...], total: int, caption: Text) -> Frame:
    city = case.city | {shop: EMPTY for shop in case.shops if shop not in kept}
    return Frame(caption, city, score=total).mark_cells("best", kept)


@start
def render_start(case: Case) -> Frame:
    caption = Text(
        "H (1) is a house and C (2) a chicken shop. "
        f"Keep {case.keep_count} of {format_count(len(case.shops), 'shop')}.",
        f"H(1)는 집, C(2)는 치킨집입니다. 치킨집 {len(case.shops)}개 중 {case.keep_count}개를 남깁니다.",
    )
    return Frame(caption, case.city, score=0)


@phase("choose", "치킨집 고르기")
def render_choice(case: Case, kept: tuple[Cell, ...], total: int, choice_count: int) -> Frame:
    cells = format_list(map(format_cell, kept))
    caption = Text(
        f"Keeping {cells} open gives a sum of {total}. Of {format_count(choice_count, 'choice')}, none does better.",
        f"{cells}의 치킨집을 남기면 합이 {total}입니다. {choice_count:,}가지 경우 중 최소입니다.",
    )
    return build_frame(case, kept, total, caption)


@phase("measure", "치킨 거리")
def render_distances(case: Case, kept: tuple[Cell, ...], distances: list[int]) -> Frame:
    caption = Text(
        f"Each house shows how far its nearest open shop is. These add up to {sum(distances)}.",
        f"집마다 가장 가까운 치킨집까지의 거리를 적었습니다. 모두 더하면 {sum(distances)}입니다.",
    )
    labels = {house: f"+{distance}" for house, distance in zip(case.houses, distances)}
    return build_frame(case, kept, sum(distances), caption).label_cells(labels)


# The mistakes


def choose_shops_greedily(distances: dict[Cell, list[int]], keep_count: int) -> tuple[Cell, ...]:
    kept: tuple[Cell, ...] = ()
    for _ in range(keep_count):
        choices = [(*kept, shop) for shop in distances if shop not in kept]
        kept = min(choices, key=lambda choice: sum(compute_chicken_distances(distances, choice)))
    return kept


_CHOICES = "combinations(case.shops, case.keep_count)"

MISTAKES = [
    Mistake(
        "shops-chosen-greedily",
        "choose",
        {_CHOICES: "[tuple(sorted(distances, key=lambda shop: sum(distances[shop]))[: case.keep_count])]"},
        Text("The shops are chosen one by one", "치킨집을 그리디로 고름"),
        Text(
            "The best M shops together need not be the best ones singly. The program picks one good shop after "
            "another, and tries no other set.",
            "하나씩 봤을 때 좋은 치킨집이 최선의 조합이 되는 것은 아닙니다. 이 프로그램은 좋아 보이는 곳부터 차례로 "
            "고르고 다른 조합은 보지 않습니다.",
        ),
        variants=[{_CHOICES: "[choose_shops_greedily(distances, case.keep_count)]"}],
    ),
    Mistake(
        "only-consecutive-shops",
        "choose",
        {_CHOICES: "zip(*(case.shops[first:] for first in range(case.keep_count)))"},
        Text("Only shops in a row of the list are tried", "연속한 치킨집만 고름"),
        Text(
            "Any M shops may stay open. The program tries only M that follow each other in its list.",
            "치킨집은 어떤 M개든 고를 수 있습니다. 이 프로그램은 리스트에서 연속한 M개만 골라 봅니다.",
        ),
    ),
    Mistake(
        "nearest-starts-too-low",
        "measure",
        {"min(house_distances)": "min(*house_distances, 50)"},
        Text("A house's distance starts too low", "치킨 거리의 초깃값이 너무 작음"),
        Text(
            "The nearest shop can be 98 cells away. The program starts that minimum at 50.",
            "가장 가까운 치킨집도 98칸까지 떨어질 수 있습니다. 이 프로그램은 그 최솟값을 50으로 초기화합니다.",
        ),
    ),
    Mistake(
        "smallest-starts-too-low",
        None,
        {"return totals[best]": "return min(totals[best], 1000)"},
        Text("The smallest sum starts too low", "최솟값의 초깃값이 너무 작음"),
        Text(
            "With 100 houses far from the shops, the sum passes 8,000. The program starts its minimum below that.",
            "집 100개가 치킨집에서 멀면 합이 8,000을 넘습니다. 이 프로그램은 최솟값을 그보다 작은 수로 초기화합니다.",
        ),
        variants=[{"return totals[best]": f"return min(totals[best], {first})"} for first in (999, 2500, 5000)],
    ),
]


# The shapes


def generate_city(
    context: GeneratorContext, get_keep_count: Callable[[int], int], *, is_far_apart: bool = False
) -> Rows:
    """Place shops and houses at random. `get_keep_count` maps the number of shops to M."""
    side = context.pick_size(SIDE)
    cells = context.sample(list_cells(side, side), side * side)
    if is_far_apart:
        cells.sort(key=sum, reverse=context.random() < 0.5)
    shop_count = context.pick_size(KEPT.replace_high(min(MAX_SHOPS, side * side // 2)), small=6)
    house_count = context.choice((2 * side, context.randint(1, 2 * side)))
    pieces = dict.fromkeys(cells[-house_count:], HOUSE) | dict.fromkeys(cells[:shop_count], SHOP)
    return [[side, get_keep_count(shop_count)], *build_grid(pieces, side, side)]


def generate_random_city(context: GeneratorContext, *, is_far_apart: bool = False) -> Rows:
    return generate_city(context, lambda shops: context.randint(1, shops), is_far_apart=is_far_apart)


SHAPES = [
    RANDOM._replace(generator=generate_random_city),
    Shape(
        "half",
        Text("half stay open, so the most choices", "절반을 남겨 경우의 수가 최대"),
        lambda context: generate_city(context, lambda shops: (shops + 1) // 2),
    ),
    Shape(
        "all-open",
        Text("no shop closes", "치킨집을 모두 남김"),
        lambda context: generate_city(context, lambda shops: shops),
    ),
    Shape(
        "far",
        Text("houses and shops in opposite corners", "집과 치킨집이 반대쪽 구석에 있음"),
        lambda context: generate_random_city(context, is_far_apart=True),
    ),
]


def generate_compact_reductions(case: Case) -> Iterator[Rows]:
    """Pack the houses and shops into smaller cities. Removing rows would lose some, which the failure may need."""
    pieces = [piece for piece in case.city.values() if piece != EMPTY]
    for side in range(SIDE.low, isqrt(len(case.city))):
        yield [[side, case.keep_count], *build_grid(dict(zip(list_cells(side, side), pieces)), side, side)]


def estimate_cost(case: Case) -> int:
    return 10 * len(case.city) + comb(len(case.shops), case.keep_count) * len(case.houses) * case.keep_count // 4


PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=estimate_cost,
    reduction_pass=generate_compact_reductions,
    goals=["min"],
)
