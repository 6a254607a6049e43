"""Perfume Workshop: the rules try every triple. The fast solver tries every pair and binary-searches the third."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from itertools import product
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
    id="perfume-workshop",
    title=Text("Cody's Perfume Workshop", "코디의 향수 공방"),
    aliases=("향수 공방",),
    exam="2026 H1",
    kind="queries",
    judges=[Codetree()],
    source="reconstructed",
    rules=(
        Text(
            "`1 N s1 ... sN` gives the strengths of scents 1 to N. `2 v` adds a scent of strength v under the next "
            "number. `3 i` discards scent i and prints its strength, or -1 if there is no such scent.",
            "`1 N s1 ... sN`은 1~N번 향료의 향도를 줍니다. `2 v`는 향도가 v인 향료를 다음 번호로 추가합니다. `3 i`는 "
            "i번 향료를 폐기하고 그 향도를 출력합니다(없는 향료면 -1).",
        ),
        Text(
            "`4 K` prints the fewest portions whose strengths add up to exactly K, or -1. `5 K` prints how many ways "
            "there are to choose a top, a middle and a base note that add up to K or more. In both, a scent may be "
            "used more than once.",
            "`4 K`는 향도의 합을 정확히 K로 만드는 향료의 최소 개수를 출력합니다(못 만들면 -1). `5 K`는 향도의 합이 K "
            "이상이 되게 탑, 미들, 베이스 노트를 고르는 경우의 수를 출력합니다. 둘 다 같은 향료를 여러 번 써도 됩니다.",
        ),
    ),
    assumed=Text(
        "banrye assumes the bounds.",
        "값의 범위는 추정한 것입니다.",
    ),
)


# The input

SET_UP, ADD, DISCARD, BLEND, COMPOSE = 1, 2, 3, 4, 5

COMMANDS = Field(Text("Q (the number of commands)", "Q(명령의 수)"), 1, 100, small=12, hard_max=5000)
FIRST_CODE = Choice(Text("the first command", "첫 명령"), (SET_UP,))
CODE = Choice(Text("a later command", "그 뒤의 명령"), (ADD, DISCARD, BLEND, COMPOSE))
SCENTS = Field(Text("N (the number of scents)", "N(향료의 수)"), 1, 1000, small=5, hard_max=3000)
STRENGTH = Field(Text("a strength", "향도"), 1, 3000, hard_max=10**9)
SCENT = Field(Text("i (the scent)", "i(향료 번호)"), 1, 1100, hard_min=0, hard_max=10**9)
EXACTLY = Field(Text("K of command 4", "4번 명령의 K"), 1, 3000, hard_max=10_000)
AT_LEAST = Field(Text("K of command 5", "5번 명령의 K"), 1, 3000, hard_min=0, hard_max=10**10)

_VALUES = {ADD: STRENGTH, DISCARD: SCENT, BLEND: EXACTLY, COMPOSE: AT_LEAST}


class Case(NamedTuple):
    strengths: list[int]
    commands: list[tuple[int, int]]


def read_input(schema: InputSchema) -> Case:
    count = schema.read_turn_count(COMMANDS)
    schema.end_line()
    schema.read_choice(FIRST_CODE)
    strengths, commands = schema.read_numbers(STRENGTH, schema.read_size(SCENTS)), []
    for _ in schema.iterate_records(count - 1):
        code = schema.read_choice(CODE)
        commands.append((code, schema.read_number(_VALUES[code])))
    return Case(strengths, commands)


def estimate_cost(case: Case) -> int:
    """COMPOSE is weighted above its cost in a solution, since the rules try triples instead of pairs."""
    size, total = len(case.strengths), 20 * len(case.strengths)
    for code, value in case.commands:
        size += code == ADD
        total += 40 + (size * value // 4 if code == BLEND else 5 * size**2 if code == COMPOSE else 0)
    return total


# The rules

Scents = dict[int, int]  # strengths by number


def simulate_case(case: Case) -> EventStream:
    scents, last_number, outputs = dict(enumerate(case.strengths, 1)), len(case.strengths), []
    yield render_start(0, scents)
    for turn, (code, value) in enumerate(case.commands, 2):
        if code == ADD:
            last_number += 1
            scents[last_number] = value
            yield render_addition(turn, scents, last_number)
        elif code == DISCARD:
            outputs.append(scents.pop(value, -1))
            yield render_discard(turn, scents, value, outputs[-1], len(outputs))
        elif code == BLEND:
            min_portions = compute_min_portions(list(scents.values()), value)
            outputs.append(min_portions.get(value, -1))
            yield render_blend(turn, scents, value, min_portions, len(outputs))
        else:
            triple_counts = count_valid_triples(list(scents.values()), value)
            outputs.append(sum(triple_counts))
            yield render_compose(turn, scents, value, triple_counts, len(outputs))
    return outputs


def compute_min_portions(strengths: list[int], goal: int) -> dict[int, int]:
    """Map each reachable total up to `goal` to its minimum number of portions."""
    min_portions = {0: 0}
    for total in range(1, goal + 1):
        if before := [min_portions[total - strength] for strength in strengths if total - strength in min_portions]:
            min_portions[total] = min(before) + 1
    return min_portions


def count_valid_triples(strengths: list[int], min_total: int) -> list[int]:
    return [sum(top + middle + base >= min_total for middle in strengths for base in strengths) for top in strengths]


# The intended solution


def compute_answer(case: Case) -> list[int]:
    strength_by_number, outputs = [-1, *case.strengths], []  # -1 where there is no scent
    for code, value in case.commands:
        if code == ADD:
            strength_by_number.append(value)
        elif code == DISCARD and value >= len(strength_by_number):
            outputs.append(-1)
        elif code == DISCARD:
            outputs.append(strength_by_number[value])
            strength_by_number[value] = -1
        elif code == BLEND:
            outputs.append(
                _count_min_portions({strength for strength in strength_by_number if 0 < strength <= value}, value)
            )
        else:
            available = sorted(strength for strength in strength_by_number if strength > 0)
            pairs = Counter(map(sum, product(available, available))).items()
            outputs.append(
                sum(count * (len(available) - bisect_left(available, value - total)) for total, count in pairs)
            )
    return outputs


def _count_min_portions(strengths: set[int], goal: int) -> int:
    """BFS over a bitset, in which bit k means that a total of k remains."""
    seen, frontier, depth = 0, 1 << goal, 0
    while frontier and not frontier & 1:
        seen, next_frontier = seen | frontier, 0
        for strength in strengths:
            next_frontier |= frontier >> strength
        frontier, depth = next_frontier & ~seen, depth + 1
    return depth if frontier else -1


# The replay

TRIPLE_COUNTS = "ways"


def build_scene(case: Case) -> Scene:
    columns = [Text("scent", "번호"), Text("strength", "향도")]
    by_top = [Text("top note", "탑 노트 번호"), Text("ways", "경우의 수")]
    return Scene(
        panels={
            BOARD: Panel(Text("Scents", "향료"), "table", column_labels=columns),
            TRIPLE_COUNTS: Panel(Text("By top note", "탑 노트별"), "table", column_labels=by_top),
        },
        value_labels={"score": Text("Scents", "향료 수")},
        legend={"focus": Text("added, or used in the blend", "추가했거나 블렌딩에 쓴 향료")},
    )


def build_frame(scents: Scents, caption: Text, focus: Iterable[int] = ()) -> Frame:
    chosen = set(focus)
    cells = ((row, 0) for row, number in enumerate(scents) if number in chosen)
    return Frame(caption, scents.items(), score=len(scents)).mark_cells("focus", cells)


def _describe_output(line: int, value: int) -> Text:
    return Text(f"Output line {line} is {value}.", f"{line}번째 줄에 출력합니다: {value}")


@start
def render_start(scents: Scents) -> Frame:
    return build_frame(scents, Text("Command 1 sets out the scents.", "1번 명령으로 향료를 준비합니다."))


@phase("add", "향료 추가")
def render_addition(scents: Scents, number: int) -> Frame:
    caption = Text(
        f"The new scent gets the next unused number, {number}.", f"새 향료는 아직 쓰지 않은 {number}번을 받습니다."
    )
    return build_frame(scents, caption, [number])


@phase("discard", "향료 폐기")
def render_discard(scents: Scents, number: int, strength: int, line: int) -> Frame:
    if strength < 0:
        caption = Text(f"There is no scent {number}.", f"{number}번 향료는 없습니다.")
    else:
        caption = Text(
            f"Scent {number}, of strength {strength}, is discarded.", f"향도가 {strength}인 {number}번을 폐기합니다."
        )
    return build_frame(scents, caption + _describe_output(line, strength))


@phase("blend", "블렌딩")
def render_blend(scents: Scents, goal: int, min_portions: dict[int, int], line: int) -> Frame:
    if goal not in min_portions:
        caption = Text(f"No portions add up to exactly {goal}.", f"합이 정확히 {goal}인 조합이 없습니다.")
        return build_frame(scents, caption + _describe_output(line, -1))
    used, remaining = Counter[int](), goal
    for number, strength in scents.items():
        while min_portions.get(remaining - strength) == min_portions[remaining] - 1:
            used[number] += 1
            remaining -= strength
    terms = " + ".join(f"{scents[number]} × {count}" for number, count in used.items())
    caption = Text(f"With the fewest portions, {goal} = {terms}.", f"가장 적게 쓰면 {goal} = {terms}입니다.")
    return build_frame(scents, caption + _describe_output(line, min_portions[goal]), used)


@phase("compose", "향수 구성")
def render_compose(scents: Scents, min_total: int, triple_counts: list[int], line: int) -> Frame:
    caption = Text(
        f"For each top note, count the middle and base notes that bring the sum to {min_total} or more.",
        f"탑 노트마다 합이 {min_total} 이상이 되는 (미들, 베이스)의 수를 세어 더합니다.",
    )
    return build_frame(scents, caption + _describe_output(line, sum(triple_counts))).add_grid(
        TRIPLE_COUNTS, zip(scents, triple_counts)
    )


# The mistakes


def compute_greedy_blend(strengths: list[int], goal: int) -> dict[int, int]:
    remaining, portions = goal, 0
    for strength in sorted(strengths, reverse=True):
        portions, remaining = portions + remaining // strength, remaining % strength
    return {} if remaining else {goal: portions}


MISTAKES = [
    Mistake(
        "numbers-are-reused",
        "add",
        {"last_number += 1": "last_number = len(scents) + 1"},
        Text("A new scent is numbered by the count", "남은 향료 수로 새 번호를 매김"),
        Text(
            "A number is never given twice. The program numbers a new scent by how many are left.",
            "한 번 쓴 번호는 다시 쓰지 않습니다. 이 프로그램은 남은 향료 수에 1을 더해 번호를 매깁니다.",
        ),
    ),
    Mistake(
        "strongest-first",
        "blend",
        {"= compute_min_portions(": "= compute_greedy_blend("},
        Text("The strongest scent goes first", "향도가 큰 것부터 그리디로 채움"),
        Text(
            "The fewest portions may do without the strongest scent. The program takes as much of it as fits.",
            "향도가 큰 향료를 안 쓰는 쪽이 답일 수 있습니다. 이 프로그램은 큰 것부터 들어가는 만큼 넣습니다.",
        ),
    ),
    Mistake(
        "exactly-k-is-left-out",
        "compose",
        {">= min_total": "> min_total"},
        Text("A sum of exactly K is left out", "합이 딱 K인 경우를 빠뜨림"),
        Text(
            "A sum of exactly K counts. The program counts only greater ones.",
            "합이 딱 K인 경우도 셉니다. 이 프로그램은 K보다 큰 경우만 셉니다.",
        ),
    ),
    Mistake(
        "equal-scents-count-once",
        "compose",
        {"= count_valid_triples(list(scents.values())": "= count_valid_triples(list(set(scents.values()))"},
        Text("Equally strong scents count as one", "향도가 같은 향료를 하나로 봄"),
        Text(
            "Two scents differ even if they are equally strong. The program counts each strength once.",
            "향도가 같아도 번호가 다르면 다른 향료입니다. 이 프로그램은 같은 향도를 한 번만 셉니다.",
        ),
    ),
]


# The shapes

_MAX_COSTS = {BLEND: 3_300_000, COMPOSE: 1_300_000}  # per input, so that accepted Python programs don't time out


def generate_commands(context: GeneratorContext, size: int, max_strength: int) -> Rows:
    """K is often a sum of strengths: only then can BLEND succeed, or an off-by-one in COMPOSE show."""
    count, budgets = context.pick_size(COMMANDS), _MAX_COSTS.copy()
    strengths = context.choices(range(context.choice((1, 2, max_strength // 3)), max_strength + 1), k=size)
    rows = [[count], [SET_UP, size, *strengths]]
    for code in context.choices(CODE.options, k=count - 1):
        total = sum(context.choices(strengths, k=3 if code == COMPOSE else context.randint(1, 4)))
        goal = min(context.choice((total, total, context.randint(1, 3 * max_strength))), EXACTLY.high)
        cost = len(strengths) * (goal if code == BLEND else len(strengths))
        if cost <= budgets.get(code, 0):
            budgets[code] -= cost
            rows.append([code, goal])
        elif code in (ADD, BLEND):
            strengths.append(context.randint(1, max_strength))
            rows.append([ADD, strengths[-1]])
        else:
            rows.append([DISCARD, context.randint(1, len(strengths) + 1)])
    return rows


SHAPES = [
    Shape(
        "random",
        Text("any strengths", "향도가 제각각"),
        lambda context: generate_commands(
            context, context.pick_size(SCENTS), 12 if context.size is Size.SMALL else STRENGTH.high
        ),
    ),
    Shape(
        "weak",
        Text("weak scents, many of them equal", "향도가 작고 자주 겹침"),
        lambda context: generate_commands(context, context.pick_size(SCENTS), 6),
    ),
    Shape(
        "few-scents",
        Text("so few scents that they run out, or can't make K", "향료가 적어 바닥나거나 K를 못 만듦"),
        lambda context: generate_commands(context, context.randint(1, 3), context.choice((9, 40, STRENGTH.high))),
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
