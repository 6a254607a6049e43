"""Mint Chocolate Milk: store a student's foods as a 3-bit mask, and sort the leaders once, before any spreads."""

from collections.abc import Sequence
from typing import NamedTuple

from banrye.kit.bfs import find_components
from banrye.kit.fields import Choice, Field
from banrye.kit.frames import DIRECTION_NAMES, EventStream, Frame, format_list, phase, start
from banrye.kit.grid import DOWN, LEFT, RIGHT, UP, Board, Cell, shift_cell
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Shape, ValuePools
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="mint-choco-milk",
    title=Text("Mint Chocolate Milk", "민트 초코 우유"),
    aliases=(),
    exam="2025 H1",
    kind="game",
    judges=[Codetree()],
    rules=(
        Text(
            "Each student has a faith, and believes in some of mint (T), chocolate (C) and milk (M). Every morning "
            "each faith rises by 1. At noon, students with exactly the same foods who are joined through shared sides "
            "form a group, even of one. Its leader has the most faith, then the smallest row, then the smallest "
            "column. Each other member hands the leader 1 faith.",
            "학생마다 신앙심이 있고 민트(T), 초코(C), 우유(M) 중 몇 가지를 신봉합니다. 아침에는 모두의 신앙심이 1 "
            "오릅니다. 점심에는 신봉 음식이 완전히 같고 상하좌우로 이어진 학생끼리 그룹이 됩니다(혼자여도 그룹). "
            "대표자는 신앙심이 큰 순, 행이 작은 순, 열이 작은 순으로 뽑고, 나머지 그룹원이 대표자에게 신앙심을 1씩 "
            "넘깁니다.",
        ),
        Text(
            "In the evening the leaders are put in order once: fewer foods, then more faith, smaller row, smaller "
            "column. One who has been hit this evening does nothing. Any other, with faith B, keeps 1 and sends out "
            "the power x = B - 1 in the direction B mod 4 (0 up, 1 down, 2 left, 3 right). It goes on until it is 0 "
            "or leaves the grid, and passes over students with the leader's own foods.",
            "저녁에는 대표자의 순서를 한 번 정합니다: 음식 가짓수가 적은 순, 신앙심이 큰 순, 행이 작은 순, 열이 작은 "
            "순. 그날 이미 전파를 당한 대표자는 전파하지 않습니다. 신앙심이 B인 대표자는 1만 남기고 간절함 x = B - "
            "1로 B % 4 방향(0 위, 1 아래, 2 왼쪽, 3 오른쪽)에 전파합니다. x가 0이 되거나 격자를 벗어나면 끝나고, "
            "음식이 완전히 같은 학생은 그냥 지나갑니다.",
        ),
        Text(
            "Any other student, with faith y, is hit. If x > y, the student takes just the leader's foods and gains "
            "1, and x falls by y + 1. Otherwise the student adds the leader's foods and gains x, and x becomes 0. "
            "After each day print the total faith for TCM, TC, TM, CM, M, C and T.",
            "음식이 다른 학생(신앙심 y)은 전파를 당합니다. x > y이면 강한 전파로, 음식이 대표자와 같아지고 신앙심이 1 "
            "오르며 x는 y + 1만큼 줄어듭니다. 아니면 약한 전파로, 대표자의 음식이 더해지고 신앙심이 x만큼 오르며 x는 "
            "0이 됩니다. 하루가 끝날 때마다 TCM, TC, TM, CM, M, C, T 순으로 신앙심 합을 출력합니다.",
        ),
    ),
    source="reconstructed",
    assumed=Text("The lower bounds of N, T and the faiths are a guess.", "N, T, 신앙심의 최솟값은 추정입니다."),
)


# The input

BITS = {"T": 1, "C": 2, "M": 4}

SIDE = Field(Text("N (the side of the classroom)", "N(교실 한 변의 길이)"), 2, 50, small=4, hard_min=1, hard_max=70)
DAYS = Field(Text("T (the number of days)", "T(날의 수)"), 1, 30, small=4, hard_max=100)
FOOD = Choice(Text("the food at row {row}, column {column}", "{row}행 {column}열의 신봉 음식"), tuple(BITS))
FAITH = Field(
    Text("the faith at row {row}, column {column}", "{row}행 {column}열의 신앙심"),
    1,
    100,
    small=12,
    hard_min=0,
    hard_max=10**9,
)


class Case(NamedTuple):
    days: int
    foods: Board  # a bitmask with one bit per food
    faith: Board


def read_input(schema: InputSchema) -> Case:
    side, days = schema.read_size(SIDE), schema.read_turn_count(DAYS)
    foods = {cell: BITS[letter] for cell, letter in schema.read_letters(FOOD, side, side).items()}
    return Case(days, foods, schema.read_board(FAITH, side, side))


# The rules

DIRECTIONS = (UP, DOWN, LEFT, RIGHT)
NAMES = {7: "TCM", 3: "TC", 5: "TM", 6: "CM", 4: "M", 2: "C", 1: "T"}  # in the order of the output


def simulate_case(case: Case) -> EventStream:
    days, foods, faith = case
    yield render_start(0, case)
    lines = []
    for day in range(1, days + 1):
        for cell in faith:
            faith[cell] += 1
        yield render_morning(day, case)
        leaders = [elect_leader(faith, group) for group in find_components(foods)]
        leaders.sort(key=lambda cell: (foods[cell].bit_count(), -faith[cell], cell))
        yield render_noon(day, case, leaders)
        hit = set[Cell]()
        for leader in leaders:
            if leader in hit:
                yield render_defence(day, case, leader)
                continue
            power, direction = faith[leader] - 1, DIRECTIONS[faith[leader] % 4]
            faith[leader] = 1
            yield render_spread(day, case, leader, power)
            cell = leader
            while power > 0 and (cell := shift_cell(cell, direction)) in foods:
                if foods[cell] != foods[leader]:
                    hit.add(cell)
                    initial_values = power, faith[cell]
                    power = convert_student(case, leader, cell, power)
                    yield render_conversion(day, case, leader, cell, initial_values, power)
        lines.append(" ".join(map(str, sum_faith_by_food(case))))
        yield render_totals(day, case, lines[-1])
    return lines


def elect_leader(faith: Board, group: list[Cell]) -> Cell:
    """Return the leader, after moving 1 faith to it from each other member."""
    leader = min(group, key=lambda cell: (-faith[cell], cell))  # cells compare by row, then by column
    for member in group:
        faith[member] -= 1
    faith[leader] += len(group)  # this also restores the leader's own 1
    return leader


def convert_student(case: Case, leader: Cell, student: Cell, power: int) -> int:
    """Return the remaining power."""
    _, foods, faith = case
    if power > faith[student]:
        foods[student] = foods[leader]
        faith[student] += 1
        return power - faith[student]
    foods[student] |= foods[leader]
    faith[student] += power
    return 0


def sum_faith_by_food(case: Case) -> list[int]:
    total = dict.fromkeys(NAMES, 0)
    for cell, food in case.foods.items():
        total[food] += case.faith[cell]
    return list(total.values())


# The replay

FOODS = "foods"


def build_scene(case: Case) -> Scene:
    return Scene(
        panels={
            BOARD: Panel(Text("Faith", "신앙심"), "table"),
            FOODS: Panel(
                Text("Foods (T mint, C chocolate, M milk)", "신봉 음식(T 민트, C 초코, M 우유)"), symbols=NAMES
            ),
        },
        value_labels={"score": Text("All faith", "신앙심 총합")},
        legend={
            "best": Text("leader", "대표자"),
            "focus": Text("hit", "전파당한 학생"),
            "resting": Text("does not spread", "방어 상태"),
        },
    )


def build_frame(case: Case, caption: Text, leaders: Sequence[Cell] = ()) -> Frame:
    frame = Frame(caption, case.faith, score=sum(case.faith.values())).add_grid(FOODS, case.foods)
    return frame.mark_cells("best", leaders).mark_cells("best", leaders, FOODS)


@start
def render_start(case: Case) -> Frame:
    return build_frame(case, Text("The classroom as given.", "입력으로 주어진 교실입니다."))


@phase("morning", "아침")
def render_morning(case: Case) -> Frame:
    return build_frame(case, Text("Every faith rises by 1.", "모든 학생의 신앙심이 1 오릅니다."))


@phase("noon", "점심")
def render_noon(case: Case, leaders: list[Cell]) -> Frame:
    order = format_list(map(format_cell, leaders), 6)
    caption = Text(
        "In each group, the one with most faith (on a tie the highest, then leftmost) leads, and gets 1 from each "
        f"other member. The evening's order, by fewer foods, more faith, row and column: {order}",
        "그룹마다 신앙심이 가장 큰 학생(같으면 위쪽, 그다음 왼쪽)이 대표자가 되어 나머지에게서 1씩 받습니다. 전파 "
        f"순서(음식 가짓수가 적은 순, 신앙심이 큰 순, 행, 열): {order}",
    )
    return build_frame(case, caption, leaders)


@phase("evening", "저녁")
def render_spread(case: Case, leader: Cell, power: int) -> Frame:
    direction = DIRECTIONS[(power + 1) % 4]
    caption = Text(
        "The leader at {cell} keeps 1 of {faith} faith, and sends power {power} {way}, since {faith} mod 4 = {rest}.",
        "{cell} 칸의 대표자가 신앙심 {faith} 중 1만 남기고 {way}으로 전파합니다({faith} % 4 = {rest}). 간절함은 "
        "{power}입니다.",
    ).format(
        cell=format_cell(leader), faith=power + 1, power=power, way=DIRECTION_NAMES[direction], rest=(power + 1) % 4
    )
    cell = leader
    while case.foods.get(cell) == case.foods[leader]:
        cell = shift_cell(cell, direction)
    if cell not in case.foods:
        caption += Text(
            "Nobody that way has other foods, so the power is lost.",
            "그쪽에는 음식이 다른 학생이 없어서 그대로 끝납니다.",
        )
    return build_frame(case, caption, [leader]).add_arrows({leader: direction}, FOODS)


@phase("evening", "저녁")
def render_conversion(
    case: Case, leader: Cell, student: Cell, initial_values: tuple[int, int], remaining: int
) -> Frame:
    power, faith = initial_values
    caption = Text(
        "Power {power} is no more than the faith {faith} at {cell}. The student adds the leader's foods, making "
        "{food}, and gains all the power.",
        "간절함 {power} ≤ 신앙심 {faith}, 약한 전파입니다. {cell} 칸의 학생은 음식이 합쳐지고({food}) 신앙심이 "
        "{power}만큼 오르며, 전파는 끝납니다.",
    )
    if power > faith:
        caption = Text(
            "Power {power} is more than the faith {faith} at {cell}. The student turns to {food} and gains 1. Power "
            "left: {power} - ({faith} + 1) = {left}.",
            "간절함 {power} > 신앙심 {faith}, 강한 전파입니다. {cell} 칸의 학생은 대표자와 음식이 같아지고({food}) "
            "신앙심이 1 오릅니다. 남은 간절함: {power} - ({faith} + 1) = {left}.",
        )
    caption = caption.format(
        power=power, faith=faith, cell=format_cell(student), food=NAMES[case.foods[student]], left=remaining
    )
    return build_frame(case, caption, [leader]).mark_cells("focus", [student]).mark_cells("focus", [student], FOODS)


@phase("evening", "저녁")
def render_defence(case: Case, leader: Cell) -> Frame:
    caption = Text(
        f"The leader at {format_cell(leader)} has been hit this evening, and so does not spread.",
        f"{format_cell(leader)} 칸의 대표자는 오늘 이미 전파를 당해서 전파하지 않습니다.",
    )
    return build_frame(case, caption).mark_cells("resting", [leader]).mark_cells("resting", [leader], FOODS)


@phase("totals", "합계")
def render_totals(case: Case, line: str) -> Frame:
    names = ", ".join(NAMES.values())
    return build_frame(case, Text(f"The total faith for {names}: {line}", f"{names} 순서의 신앙심 합: {line}"))


# The mistakes

_ORDER_RULE = Text(
    "Leaders go by fewer foods, then by more faith after noon's handover.",
    "전파 순서는 음식 가짓수가 적은 순, 그다음 점심에 넘겨받은 뒤의 신앙심이 큰 순입니다.",
)

MISTAKES = [
    Mistake(
        "lone-student-never-leads",
        "evening",
        {"in find_components(foods)]": "in find_components(foods) if len(group) > 1]"},
        Text("A lone student is no group", "혼자인 학생을 그룹으로 치지 않음"),
        Text(
            "A student with no like neighbour is a group of one, and leads it. The program leaves such students out.",
            "주변에 음식이 같은 학생이 없으면 혼자서 그룹이자 대표자입니다. 이 프로그램은 그런 학생을 빼놓습니다.",
        ),
    ),
    Mistake(
        "ordered-by-old-faith",
        "evening",
        {
            "yield render_morning(day, case)": "yield render_morning(day, case)\nold = dict(faith)",
            "bit_count(), -faith[cell]": "bit_count(), -old[cell]",
        },
        Text("Leaders are ordered by the morning's faith", "넘겨받기 전의 신앙심으로 순서를 정함"),
        _ORDER_RULE
        + Text("The program uses the faith from before it.", "이 프로그램은 넘겨받기 전의 값으로 정렬합니다."),
    ),
    Mistake(
        "food-count-ignored",
        "evening",
        {"foods[cell].bit_count()": "0"},
        Text("The number of foods is ignored", "음식 가짓수를 순서에 반영하지 않음"),
        _ORDER_RULE + Text("The program goes by faith alone.", "이 프로그램은 신앙심만 봅니다."),
    ),
    Mistake(
        "hit-leader-spreads",
        "evening",
        {"if leader in hit:": "if False:"},
        Text("A leader who was hit still spreads", "전파당한 대표자도 전파함"),
        Text(
            "A leader who has been hit does not spread that evening. The program lets every leader spread.",
            "전파를 당한 대표자는 그날 전파하지 않습니다. 이 프로그램은 모든 대표자가 전파하게 합니다.",
        ),
    ),
    Mistake(
        "hit-only-once",
        "evening",
        {"if foods[cell] != foods[leader]:": "if foods[cell] != foods[leader] and cell not in hit:"},
        Text("A student is hit only once a day", "하루에 한 번만 전파당함"),
        Text(
            "A student who has been hit can't spread, but can be hit again. The program passes over such students.",
            "방어 상태인 학생은 전파를 못 할 뿐, 또 당할 수는 있습니다. 이 프로그램은 그 학생을 건너뜁니다.",
        ),
    ),
    Mistake(
        "strong-on-a-tie",
        "evening",
        {"power > faith[student]": "power >= faith[student]"},
        Text("Equal power converts wholly", "간절함과 신앙심이 같을 때 강한 전파"),
        Text(
            "Power that only equals the faith adds the leader's foods. The program replaces the student's foods.",
            "간절함이 신앙심과 같으면 약한 전파입니다. 이 프로그램은 강한 전파로 처리합니다.",
        ),
    ),
    Mistake(
        "power-falls-wrongly",
        "evening",
        {"return power - faith[student]": "return power - faith[student] - 1"},
        Text("The power falls by the wrong amount", "간절함이 줄어드는 양이 틀림"),
        Text(
            "The power falls by y + 1, where y is the student's faith before it rises. The program is one off.",
            "간절함은 오르기 전의 신앙심 y를 기준으로 y + 1만큼 줄어듭니다. 이 프로그램은 1만큼 어긋납니다.",
        ),
        variants=[{"return power - faith[student]": "return power - faith[student] + 1"}],
    ),
]


# The shapes


def generate_faith_outliers(context: GeneratorContext) -> ValuePools:
    return {FAITH: (1, 1, 1, 2, 3, *context.choices(range(8, FAITH.high + 1), k=2))}


SHAPES = [
    Shape(
        "ties",
        Text("many students with equal faith", "신앙심이 같은 학생이 많음"),
        lambda context: {FOOD: tuple(BITS), FAITH: context.choices(range(1, 9), k=2)},
    ),
    Shape(
        "zealots",
        Text("a few leaders convert whole rows", "몇몇 대표자가 한 줄을 통째로 바꿈"),
        generate_faith_outliers,
    ),
    Shape(
        "mixtures",
        Text("close faiths, so foods get mixed", "신앙심이 비슷해 음식이 잘 섞임"),
        {FOOD: tuple(BITS), FAITH: range(5, 13)},
    ),
    Shape(
        "large-groups",
        Text("most students share one food", "대부분 같은 음식을 신봉함"),
        lambda context: {FOOD: (*BITS, *context.choice(FOOD.options) * 4)},
    ),
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=lambda case: 8 * case.days * len(case.foods),
)
