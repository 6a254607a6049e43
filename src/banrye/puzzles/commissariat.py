"""Commissariat: the rules raise the lowest stocks step by step. The intended solution binary-searches prefix sums."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from banrye.kit.fields import Choice, Field
from banrye.kit.frames import EventStream, Frame, phase, start
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape, Size
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="commissariat",
    title=Text("Food Supply", "식량 보급"),
    aliases=(),
    exam="2026 H2",
    kind="queries",
    judges=[Codetree()],
    source="reconstructed",
    rules=(
        Text(
            "`100 N a1 ... aN` gives each house's stock of food. `200 x` adds a house with stock x. `300 p` adds p to "
            "the stock of every house that is there now.",
            "`100 N a1 ... aN`은 집마다의 식량 비축량을 줍니다. `200 x`는 비축량이 x인 집을 추가하고, `300 p`는 지금 "
            "있는 모든 집의 비축량을 p만큼 늘립니다.",
        ),
        Text(
            "`400 p` prints the most that the smallest stock could be if p units were shared out, in whole units. The "
            "stocks stay as they were.",
            "`400 p`는 식량 p개를 나눠 줄 때 가장 적은 비축량이 될 수 있는 최댓값을 출력합니다. 실제 비축량은 바뀌지 "
            "않습니다.",
        ),
    ),
    assumed=Text(
        "The rules come from programs with no known verdict. banrye assumes that every value is at least 1.",
        "채점 결과를 모르는 풀이들로 규칙을 복원했습니다. 모든 값은 1 이상이라고 가정했습니다.",
    ),
)


# The input

SET_UP, ARRIVE, GAIN, SUPPLY = 100, 200, 300, 400
QUOTAS = {ARRIVE: 1000}

COMMANDS = Field(Text("Q (the number of commands)", "Q(명령의 수)"), 1, 200_000, small=12, hard_max=400_000)
FIRST_CODE = Choice(Text("the first command", "첫 명령"), (SET_UP,))
CODE = Choice(Text("a later command", "그 뒤의 명령"), (ARRIVE, GAIN, SUPPLY))
HOUSES = Field(Text("N (the number of houses)", "N(집의 수)"), 1, 20_000, small=5, hard_max=200_000)
STOCK = Field(Text("a house's stock", "비축량"), 1, 10**9, hard_min=0, hard_max=10**15)
GAIN_AMOUNT = Field(Text("p of command 300", "300 명령의 p"), 1, 10**6, hard_min=0, hard_max=10**15)
FOOD = Field(Text("p of command 400", "400 명령의 p"), 1, 10**12, hard_min=0, hard_max=10**17)

_VALUES = {ARRIVE: STOCK, GAIN: GAIN_AMOUNT, SUPPLY: FOOD}


class Case(NamedTuple):
    stocks: list[int]
    commands: list[tuple[int, int]]


def read_input(schema: InputSchema) -> Case:
    count = schema.read_turn_count(COMMANDS)
    schema.end_line()
    schema.read_choice(FIRST_CODE)
    stocks, commands = schema.read_numbers(STOCK, schema.read_size(HOUSES)), []
    for _ in schema.iterate_records(count - 1):
        code = schema.read_choice(CODE)
        commands.append((code, schema.read_number(_VALUES[code])))
    schema.check_quotas((code for code, _ in commands), QUOTAS)
    return Case(stocks, commands)


# The rules


@dataclass
class Village:
    stocks: list[int]
    gained: int = 0  # the total gain of a house that has been there from the start


def simulate_case(case: Case) -> EventStream:
    village, answers = Village(case.stocks), []
    yield render_start(0, village)
    for turn, (code, amount) in enumerate(case.commands, 2):
        if code == ARRIVE:
            village.stocks.append(amount)
            yield render_arrival(turn, village)
        elif code == GAIN:
            village.stocks = [stock + amount for stock in village.stocks]
            village.gained += amount
            yield render_gain(turn, village, amount)
        else:
            level, leftover = distribute_food(sorted(village.stocks), amount)
            answers.append(level)
            yield render_supply(turn, village, amount, answers[-1], leftover, len(answers))
    return answers


def distribute_food(stocks: list[int], food: int) -> tuple[int, int]:
    """Raise the lowest of the sorted `stocks` together. Return the level that they reach and the leftover `food`."""
    level, house_count = stocks[0], 1
    for lower, higher in pairwise(stocks):
        if (cost := (higher - lower) * house_count) > food:
            break
        level, house_count, food = higher, house_count + 1, food - cost
    return level + food // house_count, food % house_count


# The intended solution


def solve_with_prefix_sums(case: Case) -> list[int]:
    """A gain preserves the order, so it is stored as an offset. Arrivals are rare, so each may take O(N)."""
    stocks, gain, answers = sorted(case.stocks), 0, []  # each stock minus the total gain
    sums = [0, *accumulate(stocks)]  # the k lowest total sums[k] - sums[0], so an arrival may update either side
    for code, amount in case.commands:
        if code == ARRIVE:
            stock = amount - gain
            stocks.insert(index := bisect_right(stocks, stock), stock)
            if 2 * index < len(stocks):
                sums[:index] = [total - stock for total in sums[: index + 1]]
            else:
                sums[index + 1 :] = [total + stock for total in sums[index:]]
        elif code == GAIN:
            gain += amount
        else:
            food = amount - sums[0]
            count = bisect_right(range(len(stocks)), food, key=lambda poorer: poorer * stocks[poorer] - sums[poorer])
            answers.append((sums[count] + food) // count + gain)
    return answers


# The replay

SHARES = "shares"


def build_scene(case: Case) -> Scene:
    house = Text("house", "집")
    shares = [house, Text("gets", "받는 양"), Text("then has", "받은 뒤")]
    return Scene(
        panels={
            BOARD: Panel(Text("Houses", "집"), "table", column_labels=[house, Text("stock", "비축량")]),
            SHARES: Panel(Text("If shared out", "나눠 준다면"), "table", column_labels=shares),
        },
        value_labels={"score": Text("Smallest stock", "가장 적은 비축량"), "gained": Text("All gains", "강화 합계")},
        legend={"focus": Text("the new house", "새로 온 집")},
    )


def build_frame(village: Village, caption: Text) -> Frame:
    return Frame(caption, enumerate(village.stocks, 1), score=min(village.stocks), gained=village.gained)


@start
def render_start(village: Village) -> Frame:
    return build_frame(village, Text("`100` gives the first houses' stocks.", "`100`: 처음 집들의 비축량입니다."))


@phase("arrive", "이주")
def render_arrival(village: Village) -> Frame:
    caption = Text(
        f"A house arrives with {village.stocks[-1]}. Earlier gains don't apply to it.",
        f"비축량이 {village.stocks[-1]}인 집이 이주해 옵니다. 이전의 강화는 받지 않습니다.",
    )
    return build_frame(village, caption).mark_cells("focus", [(len(village.stocks) - 1, 0)])


@phase("gain", "영지 강화")
def render_gain(village: Village, amount: int) -> Frame:
    return build_frame(village, Text(f"Every house gains {amount}.", f"모든 집의 비축량이 {amount}씩 늘어납니다."))


@phase("supply", "겨울나기")
def render_supply(village: Village, food: int, level: int, leftover: int, line: int) -> Frame:
    shares = [(house, level - stock, level) for house, stock in enumerate(village.stocks, 1) if stock <= level]
    caption = Text(
        f"Of {food} food, it takes {food - leftover} to bring every house up to {level}. One higher would take "
        f"{len(shares)} more, with only {leftover} left. Output line {line} is {level}.",
        f"식량 {food}개 중 {food - leftover}개로 모든 집이 {level} 이상이 됩니다. 1 더 올리려면 {len(shares)}개가 "
        f"필요한데 남은 것은 {leftover}개입니다. {line}번째 줄에 출력합니다: {level}",
    )
    return build_frame(village, caption).add_grid(SHARES, shares)


# The mistakes

MISTAKES = [
    Mistake(
        "newcomer-gets-old-gains",
        "arrive",
        {"stocks.append(amount)": "stocks.append(amount + village.gained)"},
        Text("A new house gets earlier gains", "새 집도 이전 강화를 받음"),
        Text(
            "A new house has exactly x. The program adds all earlier gains to it.",
            "새로 온 집의 비축량은 그대로 x입니다. 이 프로그램은 그동안의 강화를 더해 버립니다.",
        ),
    ),
    Mistake(
        "supply-is-kept",
        "supply",
        {
            "yield render_supply(": (
                "village.stocks = [max(stock, level) for stock in village.stocks]\nyield render_supply("
            )
        },
        Text("The houses keep what was shared out", "보급한 식량이 그대로 남음"),
        Text(
            "`400` changes no stock. The program leaves the poorest houses raised.",
            "`400`은 비축량을 바꾸지 않습니다. 이 프로그램은 올려 준 비축량을 되돌리지 않습니다.",
        ),
    ),
    Mistake(
        "negative-share-rounds-up",
        "supply",
        {"answers.append(level)": "answers.append(level + (leftover > 0 and level < village.gained))"},
        Text("A negative quotient is rounded up", "음수 나눗셈이 올림됨"),
        Text(
            "The level is rounded down. The program divides stocks less the gains, and `/` rounds a negative sum up.",
            "답은 내림해야 합니다. 이 프로그램은 강화를 뺀 값으로 나누는데, 합이 음수면 `/`가 0 쪽으로 올립니다.",
        ),
    ),
    Mistake(
        "newcomer-is-not-sorted-in",
        "supply",
        {"Village(case.stocks)": "Village(sorted(case.stocks))", "sorted(village.stocks)": "village.stocks"},
        Text("A new house isn't sorted in", "새 집을 정렬하지 않고 뒤에 붙임"),
        Text(
            "A new house may be the poorest. The program sorts only once, and puts new houses last.",
            "새로 온 집이 가장 가난할 수도 있습니다. 이 프로그램은 처음에만 정렬하고 새 집은 맨 뒤에 둡니다.",
        ),
    ),
    Mistake(
        "answer-overflows",
        None,
        {"return answers": "return [(level + 2**31) % 2**32 - 2**31 for level in answers]"},
        Text("The answer overflows 32 bits", "답이 int 범위를 넘침"),
        Text(
            "An answer can exceed 10^12. The program keeps it in 32 bits.",
            "답은 10^12을 넘을 수 있습니다. 이 프로그램은 답을 int에 담습니다.",
        ),
    ),
]


# The shapes


def generate_commands(context: GeneratorContext, size: int, count: int, *, has_large_values: bool) -> Rows:
    """Generate commands with log-uniform supplies, so that some reach a few houses and others reach all."""
    # After high gains, supplies reach only new houses.
    max_gain = context.choice((100, GAIN_AMOUNT.high)) if has_large_values else 6
    max_stock, max_food = (STOCK.high, FOOD.high) if has_large_values else (12, 10 * size + 20)
    arrival_weight = min(0.25, 0.9 * QUOTAS[ARRIVE] / count)
    rows: list[tuple[int, ...]] = [(count,), (SET_UP, size, *context.choices(range(1, max_stock + 1), k=size))]
    for code in [
        *context.choices(CODE.options, (arrival_weight, 0.3, 0.7 - arrival_weight), k=max(count - 2, 0)),
        SUPPLY,
    ][: count - 1]:
        fraction = min(1.1 * context.random(), 1)  # a tenth are at the bound
        max_value = max_stock if code == ARRIVE else max_gain
        rows.append((code, int(max_food**fraction) if code == SUPPLY else max(int(max_value * fraction), 1)))
    return rows


SHAPES = [
    Shape(
        "random",
        Text("values as high as they may be", "값의 범위를 끝까지 씀"),
        lambda context: generate_commands(
            context,
            context.pick_size(HOUSES),
            context.pick_size(COMMANDS),
            has_large_values=context.size is not Size.SMALL or context.random() < 0.4,
        ),
    ),
    Shape(
        "lean",
        Text("small stocks that often tie", "비축량이 작고 자주 겹침"),
        lambda context: generate_commands(
            context, min(context.pick_size(HOUSES), 200), min(context.pick_size(COMMANDS), 600), has_large_values=False
        ),
    ),
]

PUZZLE = Puzzle(METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES, fast_solver=solve_with_prefix_sums)
