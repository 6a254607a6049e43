"""Jewel Workshop: the rules try every pair and total weight. The fast solver uses two pointers and knapsack DP."""

from bisect import insort
from itertools import combinations
from typing import NamedTuple

from banrye.kit.fields import Choice, Field
from banrye.kit.frames import EventStream, Frame, format_list, phase, prefix_noun, start
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape, Size
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="jewel-workshop",
    title=Text("Cody's Jewel Workshop", "코디의 보석 공방"),
    aliases=("보석 공방",),
    exam="2026 H1",
    kind="queries",
    judges=[Codetree()],
    source="reconstructed",
    rules=(
        Text(
            "`1 N w1 v1 ... wN vN` gives the weights and values of jewels 1 to N. `2 w v` adds one under the next "
            "number, at most 100 times. `3 i` sells jewel i and prints its value, or -1 if it is sold or never was.",
            "`1 N w1 v1 ... wN vN`은 1번부터 N번까지 보석의 무게와 가치를 줍니다. `2 w v`는 다음 번호로 보석을 "
            "입고합니다(최대 100번). `3 i`는 i번 보석을 팔고 가치를 출력하되, 이미 팔았거나 없는 번호면 -1을 "
            "출력합니다.",
        ),
        Text(
            "`4 W` prints the greatest total value of jewels that weigh at most W together, each used once. `5 D` "
            "prints how many pairs of jewels differ in weight by at most D. Neither removes anything.",
            "`4 W`는 무게 합이 W 이하가 되게 보석을 골랐을 때(하나는 한 번만) 가치 합의 최댓값을 출력합니다. `5 D`는 "
            "무게 차이가 D 이하인 보석 쌍의 수를 출력합니다. 둘 다 보석을 없애지 않습니다.",
        ),
    ),
    assumed=Text(
        "The bounds are guesses from solvers' programs, none of which has a known verdict. banrye puts "
        "at most three `4` commands in a large input.",
        "범위는 채점 결과를 알 수 없는 풀이들에서 추정했습니다. 큰 입력에는 `4` 명령을 세 번까지만 넣습니다.",
    ),
)


# The input

PREPARE, ADD, SELL, DISPLAY, PAIR = 1, 2, 3, 4, 5
QUOTAS = {ADD: 100}

COMMANDS = Field(Text("Q (the number of commands)", "Q(작업의 수)"), 1, 3231, small=10, hard_max=10_000)
FIRST_CODE = Choice(Text("the first command", "첫 작업"), (PREPARE,))
CODE = Choice(Text("a later command", "그 뒤의 작업"), (PAIR, DISPLAY, SELL, ADD))
JEWELS = Field(Text("N (the number of jewels)", "N(보석의 수)"), 1, 1000, small=6, hard_min=0, hard_max=3000)
WEIGHT = Field(Text("a jewel's weight", "보석의 무게"), 1, 3000, small=6, hard_max=10**9)
VALUE = Field(Text("a jewel's value", "보석의 가치"), 1, 1000, small=9, hard_min=0, hard_max=10**12)
JEWEL = Field(Text("i (the jewel)", "i(보석 번호)"), 1, 1100, small=8, hard_min=0, hard_max=10**9)
CAPACITY = Field(Text("W (the most weight)", "W(무게 한도)"), 1, 3000, small=14, hard_min=0, hard_max=10_000)
GAP = Field(Text("D (the greatest difference)", "D(무게 차이 한도)"), 0, 3000, small=4, hard_max=10**9)


class Jewel(NamedTuple):
    weight: int
    value: int


class Case(NamedTuple):
    jewels: list[Jewel]
    commands: list[tuple[int, int, int]]  # (code, argument, a new jewel's value)


def read_input(schema: InputSchema) -> Case:
    count = schema.read_turn_count(COMMANDS)
    schema.end_line()
    schema.read_choice(FIRST_CODE)
    case = Case([Jewel(*pair) for pair in schema.read_tuples(schema.read_size(JEWELS), WEIGHT, VALUE)], [])
    fields = {ADD: WEIGHT, SELL: JEWEL, DISPLAY: CAPACITY, PAIR: GAP}
    for _ in schema.iterate_records(count - 1):
        code = schema.read_choice(CODE)
        case.commands.append((code, schema.read_number(fields[code]), schema.read_number(VALUE) if code == ADD else 0))
    schema.check_quotas((command[0] for command in case.commands), QUOTAS)
    return case


def estimate_cost(case: Case) -> int:
    """DISPLAY fills a DP table of jewels × capacity, and PAIR scans every jewel."""
    jewels = len(case.jewels) + sum(code == ADD for code, _, _ in case.commands)
    passes = sum(number if code == DISPLAY else 5 * (code == PAIR) for code, number, _ in case.commands)
    return 40 * (len(case.jewels) + len(case.commands)) + jewels * passes // 10


# The rules

Stock = dict[int, Jewel]  # by number


def simulate_case(case: Case) -> EventStream:
    stock, outputs = dict(enumerate(case.jewels, 1)), list[int]()
    last_number = len(stock)
    yield render_start(0, stock)
    for turn, (code, number, value) in enumerate(case.commands, 1):
        if code == ADD:
            last_number += 1
            stock[last_number] = Jewel(number, value)
            yield render_addition(turn, stock, last_number)
        elif code == SELL:
            jewel = stock.pop(number, None)
            outputs.append(jewel.value if jewel else -1)
            yield render_sell(turn, stock, outputs, number, jewel)
        elif code == DISPLAY:
            worth, chosen = find_best_display(stock, number)
            outputs.append(worth)
            yield render_display(turn, stock, outputs, number, chosen)
        else:
            pairs = find_close_pairs(stock, number)
            outputs.append(len(pairs))
            yield render_pair(turn, stock, outputs, number, pairs)
    return outputs


def find_best_display(stock: Stock, capacity: int) -> tuple[int, tuple[int, ...]]:
    """For each total weight, keep only the most valuable selection."""
    best: dict[int, tuple[int, tuple[int, ...]]] = {0: (0, ())}  # by total weight: the value, and the jewels
    for number, (weight, value) in stock.items():
        for load, (worth, chosen) in list(best.items()):
            total = load + weight
            if total <= capacity and (total not in best or worth + value > best[total][0]):
                best[total] = worth + value, (*chosen, number)
    return max(best.values())


def find_close_pairs(stock: Stock, gap: int) -> list[tuple[int, int]]:
    return [(a, b) for a, b in combinations(stock, 2) if abs(stock[a].weight - stock[b].weight) <= gap]


# The intended solution


def compute_answer(case: Case) -> list[int]:
    jewels: list[Jewel | None] = [None, *case.jewels]
    weights, outputs = sorted(jewel.weight for jewel in case.jewels), []
    for code, number, value in case.commands:
        if code == ADD:
            jewels.append(Jewel(number, value))
            insort(weights, number)
        elif code == DISPLAY:
            outputs.append(solve_knapsack(list(filter(None, jewels)), number))
        elif code == PAIR:
            outputs.append(count_pairs(weights, number))
        elif number < len(jewels) and (jewel := jewels[number]):
            jewels[number] = None
            weights.remove(jewel.weight)
            outputs.append(jewel.value)
        else:
            outputs.append(-1)
    return outputs


def solve_knapsack(jewels: list[Jewel], capacity: int) -> int:
    table = [0] * (capacity + 1)  # the maximum value for each capacity
    for weight, value in jewels:
        table[weight:] = [old if old > rest + value else rest + value for old, rest in zip(table[weight:], table)]
    return table[-1]


def count_pairs(weights: list[int], gap: int) -> int:
    count = left = 0
    for right, weight in enumerate(weights):
        while weight - weights[left] > gap:
            left += 1
        count += right - left
    return count


# The replay


def build_scene(case: Case) -> Scene:
    columns = [Text("jewel", "번호"), Text("weight", "무게"), Text("value", "가치")]
    return Scene(
        panels={BOARD: Panel(Text("In stock", "남은 보석"), "table", column_labels=columns)},
        value_labels={"score": Text("Jewels", "보석 수")},
        legend={"best": Text("on display", "진열한 보석")},
    )


def build_frame(stock: Stock, caption: Text, outputs: list[int] | None = None) -> Frame:
    if outputs:
        caption += Text(f"Output line {len(outputs)} is {outputs[-1]}.", f"출력 {len(outputs)}번째 줄: {outputs[-1]}")
    return Frame(caption, [(number, *jewel) for number, jewel in stock.items()], score=len(stock))


@start
def render_start(stock: Stock) -> Frame:
    caption = Text("Each row has a jewel's number, weight and value.", "한 줄에 보석 하나씩, 번호와 무게와 가치입니다.")
    return build_frame(stock, caption)


@phase("add", "입고")
def render_addition(stock: Stock, number: int) -> Frame:
    return build_frame(stock, Text(f"The new jewel gets number {number}.", f"새 보석을 {number}번으로 입고합니다."))


@phase("sell", "판매")
def render_sell(stock: Stock, outputs: list[int], number: int, jewel: Jewel | None) -> Frame:
    if jewel:
        caption = Text(f"Jewel {number} is sold for its value.", f"{number}번 보석을 팔고 가치를 출력합니다.")
    else:
        caption = Text(f"Jewel {number} isn't in stock.", f"{number}번 보석은 이미 팔았거나 없는 번호입니다.")
    return build_frame(stock, caption, outputs)


@phase("display", "진열")
def render_display(stock: Stock, outputs: list[int], capacity: int, chosen: tuple[int, ...]) -> Frame:
    names, load = format_list(chosen, 8), sum(stock[number].weight for number in chosen)
    caption = Text(
        f"The most valuable choice within weight {capacity} weighs {load}. "
        f"It has {prefix_noun('jewel', names) if names else 'no jewel'}.",
        f"무게 합 {capacity} 이하에서 가치 합이 가장 큰 조합(무게 합 {load}): {names + '번' if names else '없음'}.",
    )
    return build_frame(stock, caption, outputs).mark_cells(
        "best", ((row, 0) for row, key in enumerate(stock) if key in chosen)
    )


@phase("pair", "세트 구성")
def render_pair(stock: Stock, outputs: list[int], gap: int, pairs: list[tuple[int, int]]) -> Frame:
    names = format_list((f"({one}, {other})" for one, other in pairs), 10)
    caption = Text(
        f"The numbers of the jewels in each pair whose weights differ by at most {gap}: {names or 'none'}.",
        f"무게 차이가 {gap} 이하인 보석 쌍의 번호: {names or '없음'}.",
    )
    return build_frame(stock, caption, outputs)


# The mistakes

MISTAKES = [
    Mistake(
        "numbers-close-up",
        "sell",
        {"stock.pop(number, None)": "stock.pop(list(stock)[number - 1]) if number <= len(stock) else None"},
        Text("A sale renumbers the jewels", "팔면 번호가 당겨짐"),
        Text(
            "A jewel keeps its number. The program deletes from a list, so it takes i for the ith jewel still there.",
            "보석의 번호는 바뀌지 않습니다. 이 프로그램은 리스트에서 지워서, 남은 보석 중 i번째를 팝니다.",
        ),
    ),
    Mistake(
        "jewel-is-used-again",
        "display",
        {"in list(best.items()):": "in ((load, best[load]) for load in range(capacity) if load in best):"},
        Text("A jewel is displayed more than once", "같은 보석을 여러 번 진열"),
        Text(
            "Each jewel is used at most once. The program fills its table from light to heavy, which uses one again.",
            "보석 하나는 한 번만 고릅니다. 이 프로그램은 dp를 가벼운 쪽부터 채워서 같은 보석을 또 고릅니다.",
        ),
    ),
    Mistake(
        "display-must-be-full",
        "display",
        {"max(best.values())": "best.get(capacity, best[0])"},
        Text("The display must weigh exactly W", "무게 합이 딱 W인 경우만 봄"),
        Text(
            "The jewels may weigh less than W. The program reads only the entry for exactly W.",
            "무게 합은 W보다 작아도 됩니다. 이 프로그램은 합이 딱 W인 경우만 확인합니다.",
        ),
        variants=[{"max(best.values())": "best.get(capacity, (-1, ()))"}],
    ),
    Mistake(
        "gap-of-d-is-too-wide",
        "pair",
        {"<= gap": "< gap"},
        Text("A difference of exactly D doesn't count", "차이가 딱 D인 쌍을 빠뜨림"),
        Text(
            "A pair whose weights differ by exactly D counts. The program wants less than D.",
            "무게 차이가 딱 D인 쌍도 셉니다. 이 프로그램은 D보다 작은 쌍만 셉니다.",
        ),
    ),
    Mistake(
        "equal-weights-dont-pair",
        "pair",
        {"if abs(stock[a]": "if 0 < abs(stock[a]"},
        Text("Jewels of one weight make no pair", "무게가 같은 쌍을 빠뜨림"),
        Text(
            "Two jewels of the same weight are a pair for every D. The program pairs only different weights.",
            "무게가 같은 두 보석은 D가 얼마든 쌍이 됩니다. 이 프로그램은 무게가 다른 쌍만 셉니다.",
        ),
    ),
]


# The shapes


def generate_commands(context: GeneratorContext, weight_count: int) -> Rows:
    """Mostly PAIR commands, which are slow with nested loops. There are at most `weight_count` distinct weights."""
    count, jewels = context.pick_size(COMMANDS), context.pick_size(JEWELS)
    is_small = context.size is Size.SMALL
    max_weight = 8 if is_small else WEIGHT.high
    weights = context.sample(range(1, max_weight + 1), min(weight_count, max_weight))
    values = range(1, 10 if is_small else VALUE.high + 1)
    changes = min(count // 4, QUOTAS[ADD])
    codes = [ADD, SELL] * changes + [DISPLAY] * min(count // 3, 3)
    codes += [PAIR] * (count - 1 - len(codes))
    context.shuffle(codes)
    stock = (number for _ in range(jewels) for number in (context.choice(weights), context.choice(values)))
    rows: list[tuple[int, ...]] = [(count,), (PREPARE, jewels, *stock)]
    for code in codes:
        one, other = context.choices(weights, k=2)
        if code == ADD:
            rows.append((code, one, context.choice(values)))
        elif code == SELL:
            rows.append((code, context.randint(1, jewels + changes)))
        elif code == DISPLAY:
            rows.append((code, min(context.choice((one + other, context.randint(1, 3 * max_weight))), CAPACITY.high)))
        else:
            rows.append((code, context.choice((abs(one - other), context.randint(0, max_weight)))))
    return rows


SHAPES = [
    Shape(
        "random",
        Text("jewels of any weight, and commands in any order", "보석의 무게와 작업의 순서를 무작위로"),
        # A larger input drawn field by field would have hundreds of DISPLAY commands.
        lambda context: (
            {CAPACITY: range(1, 15)} if context.size is Size.SMALL else generate_commands(context, WEIGHT.high)
        ),
    ),
    Shape(
        "equal-weights",
        Text("many jewels weigh the same", "무게가 같은 보석이 많음"),
        lambda context: generate_commands(context, context.randint(2, 4)),
    ),
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=estimate_cost,
    fast_solver=compute_answer,
)
