"""Turning Discs: each disc is a circular row. Find all equal neighbours before erasing any."""

from collections import deque
from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, format_list, phase, start
from banrye.kit.grid import EMPTY, Cell, list_cells
from banrye.kit.limits import Baekjoon
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import Shape
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text, format_count

METADATA = PuzzleMetadata(
    id="turning-discs",
    title=Text("Turning Discs", "원판 돌리기"),
    aliases=("17822",),
    exam="2019 H2",
    kind="game",
    judges=[Baekjoon(1, 512)],
    rules=(
        Text(
            "N discs share one centre, numbered from the inside. Each has M numbers, given clockwise. A number "
            "touches the two beside it on its disc, so the first touches the last, and those in its position on the "
            "next disc in and the next disc out.",
            "중심이 같은 원판 N개가 안쪽부터 1~N번이고, 원판마다 수 M개가 시계 방향 순서로 주어집니다. 같은 원판의 "
            "양옆(첫 수와 마지막 수 포함), 그리고 바로 안쪽과 바깥쪽 원판의 같은 자리가 인접한 수입니다.",
        ),
        Text(
            "An order `x d k` turns each disc whose number is a multiple of x by k places: clockwise if d is 0, "
            "anticlockwise if 1. Then all numbers that touch an equal one are erased at once. Print the sum that is "
            "left after T orders.",
            "`x d k`는 번호가 x의 배수인 원판을 k칸 돌립니다(d가 0이면 시계, 1이면 반시계 방향). 그다음 인접하면서 "
            "같은 수를 한꺼번에 모두 지웁니다. T번을 마친 뒤 남은 수의 합을 출력합니다.",
        ),
        Text(
            "If an order erases nothing and numbers are left, those above their average lose 1 and those below it "
            "gain 1. The average is not rounded.",
            "지운 수가 없고 남은 수가 있으면, 남은 수의 평균보다 큰 수는 1을 빼고 작은 수는 1을 더합니다. 평균의 "
            "소수점 아래는 버리지 않습니다.",
        ),
    ),
)


# The input

DISCS = Field(Text("N (the number of discs)", "N(원판의 개수)"), 2, 50, small=6, hard_max=200)
POSITIONS = Field(Text("M (the numbers on a disc)", "M(원판 하나에 적힌 수의 개수)"), 2, 50, small=5, hard_max=200)
ORDERS = Field(Text("T (the number of orders)", "T(회전 횟수)"), 1, 50, small=4, hard_min=0, hard_max=200)
NUMBER = Field(
    Text("number {column} on disc {row}", "{row}번 원판의 {column}번째 수"), 1, 1000, small=20, hard_max=10**6
)
MULTIPLE = Field(Text("x of order {index}", "{index}번째 회전의 x"), 2, 50, hard_min=1, hard_max=10**9)
DIRECTION = Field(Text("d (the way) of order {index}", "{index}번째 회전의 d(방향)"), 0, 1)
STEPS = Field(Text("k (the places) of order {index}", "{index}번째 회전의 k(칸 수)"), 1, 49, hard_min=0, hard_max=10**9)

Discs = list[deque[int]]


class Case(NamedTuple):
    discs: Discs
    orders: list[tuple[int, ...]]


def read_input(schema: InputSchema) -> Case:
    count, position_count, orders = schema.read_size(DISCS), schema.read_size(POSITIONS), schema.read_turn_count(ORDERS)
    discs = [deque(numbers) for numbers in schema.read_grid(NUMBER, count, position_count)]
    return Case(
        discs, schema.read_rows(orders, MULTIPLE.replace_high(count), DIRECTION, STEPS.replace_high(position_count - 1))
    )


# The rules

CLOCKWISE = 0


def simulate_case(case: Case) -> EventStream:
    discs = case.discs
    yield render_start(0, discs)
    for turn, (multiple, direction, steps) in enumerate(case.orders, 1):
        chosen = range(multiple - 1, len(discs), multiple)
        for disc in chosen:
            discs[disc].rotate(steps if direction == CLOCKWISE else -steps)
        yield render_turn(turn, discs, list(chosen), direction, steps)
        if equal := find_equal_neighbours(discs):
            for disc, index in equal:
                discs[disc][index] = EMPTY
            yield render_erase(turn, discs, equal)
        elif remaining := [number for numbers in discs for number in numbers if number != EMPTY]:
            average = sum(remaining) / len(remaining)
            discs = [deque(step_toward_average(number, average) for number in numbers) for numbers in discs]
            yield render_level(turn, discs, remaining, average)
    return sum(map(sum, discs))


def find_equal_neighbours(discs: Discs) -> set[Cell]:
    equal: set[Cell] = set()
    for disc, numbers in enumerate(discs):
        for index, number in enumerate(numbers):
            if number == EMPTY:
                continue
            following = (index + 1) % len(numbers)
            if numbers[following] == number:
                equal |= {(disc, index), (disc, following)}
            if disc > 0 and discs[disc - 1][index] == number:
                equal |= {(disc, index), (disc - 1, index)}
    return equal


def step_toward_average(number: int, average: float) -> int:
    if number in (EMPTY, average):
        return number
    return number - 1 if number > average else number + 1


# The replay


def build_scene(case: Case) -> Scene:
    return Scene(
        panels={BOARD: Panel(Text("Discs", "원판"))},
        value_labels={"score": Text("Sum", "수의 합")},
        legend={"trail": Text("turned", "돌린 원판"), "removed": Text("erased", "지운 수")},
    )


def build_frame(discs: Discs, caption: Text) -> Frame:
    return Frame(caption, discs, score=sum(map(sum, discs)))


@start
def render_start(discs: Discs) -> Frame:
    caption = Text(
        "A row is a disc, the innermost at the top. The two ends of a row touch.",
        "한 줄이 원판 하나이고, 맨 위가 가장 안쪽입니다. 한 줄의 양 끝은 서로 인접합니다.",
    )
    return build_frame(discs, caption)


@phase("turn", "회전")
def render_turn(discs: Discs, chosen: list[int], direction: int, steps: int) -> Frame:
    direction_names = (
        Text("clockwise, so to the right", "시계 방향(오른쪽)"),
        Text("anticlockwise, so to the left", "반시계 방향(왼쪽)"),
    )
    caption = Text(
        "The discs that are multiples of x (disc {numbers}) turn {places} {way}.",
        "x의 배수인 원판({numbers}번)을 {way}으로 {steps}칸 돌립니다.",
    ).format(
        numbers=format_list(disc + 1 for disc in chosen),
        places=format_count(steps, "place"),
        steps=steps,
        way=direction_names[direction],
    )
    return build_frame(discs, caption).mark_cells(
        "trail", (cell for disc in chosen for cell in list_cells(1, len(discs[0]), (disc, 0)))
    )


@phase("erase", "지우기")
def render_erase(discs: Discs, equal: set[Cell]) -> Frame:
    caption = Text(
        f"{len(equal)} numbers touch an equal one, and are erased at once.",
        f"인접하면서 같은 수 {len(equal)}개를 한꺼번에 지웁니다.",
    )
    return build_frame(discs, caption).mark_cells("removed", sorted(equal))


@phase("level", "평균에 맞추기")
def render_level(discs: Discs, remaining: list[int], average: float) -> Frame:
    rounded = round(average, 4)
    sign = "=" if rounded == sum(remaining) / len(remaining) else "≈"
    division = f"{sum(remaining)} ÷ {len(remaining)} {sign} {rounded:.10g}"
    caption = Text(
        f"No neighbours are equal, so numbers above the average ({division}) lose 1, and those below it gain 1.",
        f"지울 수가 없어서 평균({division})보다 큰 수는 1을 빼고, 작은 수는 1을 더합니다.",
    )
    return build_frame(discs, caption)


# The mistakes

MISTAKES = [
    Mistake(
        "average-rounded-down",
        "level",
        {"sum(remaining) / len(remaining)": "sum(remaining) // len(remaining)"},
        Text("The average is rounded down", "평균을 정수 나눗셈으로 구함"),
        Text(
            "With an average of 3.5, a 3 gains 1. The program divides whole numbers, so it takes the 3 for equal and "
            "leaves it.",
            "평균이 3.5라면 3은 평균보다 작아서 4가 됩니다. 이 프로그램은 소수점 아래를 버려서 3을 그대로 둡니다.",
        ),
    ),
    Mistake(
        "erased-numbers-return",
        "level",
        {"number in (EMPTY, average)": "number == average"},
        Text("Erased numbers come back", "지운 칸에도 1을 더함"),
        Text(
            "An erased place stays empty. The program takes it for a number below the average, and adds 1.",
            "지운 칸은 계속 비어 있습니다. 이 프로그램은 그 칸도 평균보다 작은 수로 보고 1을 더합니다.",
        ),
    ),
    Mistake(
        "average-of-nothing",
        "level",
        {"if number != EMPTY]:": "if number != EMPTY] or 0 / 0:"},
        Text("Dividing by zero on empty discs", "수가 안 남았는데 평균을 구함"),
        Text(
            "Once every number is erased, there is no average. The program divides by a count of 0.",
            "수가 모두 지워지면 평균을 구하지 않습니다. 이 프로그램은 개수 0으로 나눕니다.",
        ),
    ),
    Mistake(
        "ends-do-not-touch",
        "erase",
        {"if numbers[following]": "if following > 0 and numbers[following]"},
        Text("A disc's ends don't touch", "원판의 양 끝을 비교하지 않음"),
        Text(
            "A disc is round, so its first number touches its last. The program never compares those.",
            "원판은 둥글어서 첫 수와 마지막 수도 인접합니다. 이 프로그램은 그 둘을 비교하지 않습니다.",
        ),
    ),
    Mistake(
        "ways-swapped",
        "turn",
        {"direction == CLOCKWISE": "direction != CLOCKWISE"},
        Text("Clockwise and anticlockwise swapped", "시계와 반시계 방향이 뒤바뀜"),
        Text(
            "d = 0 is clockwise, which brings the end of the list to its front. The program shifts it the other way.",
            "d가 0이면 시계 방향이라 리스트의 끝이 앞으로 옵니다. 이 프로그램은 반대로 밉니다.",
        ),
    ),
    Mistake(
        "multiples-missed",
        "turn",
        {"in chosen:": "in (chosen := [disc for disc in chosen if disc + 1 in (multiple**n for n in range(8))]):"},
        Text("Some multiples of x don't turn", "x의 배수 중 일부만 돌림"),
        Text(
            "Discs x, 2x, 3x and so on all turn. The program multiplies where it should add x, and skips some.",
            "x, 2x, 3x, …번 원판을 모두 돌려야 합니다. 이 프로그램은 x를 더하지 않고 곱해 나가서 일부를 건너뜁니다.",
        ),
        variants=[
            {"in chosen:": "in (chosen := [disc for disc in chosen if ((disc + 1) // multiple).bit_count() == 1]):"}
        ],
    ),
]


# The shapes

SHAPES = [
    Shape("patches", Text("large patches of one number", "같은 수가 넓게 이어짐"), {NUMBER: (1, 1, 2, 2, 3)}),
    Shape("close", Text("the average brings numbers together", "평균에 맞추다가 수가 같아짐"), {NUMBER: range(1, 10)}),
    Shape(
        "busy", Text("many discs turn each time", "매번 많은 원판이 돎"), {NUMBER: range(1, 40), MULTIPLE: (2, 2, 3)}
    ),
]


def estimate_cost(case: Case) -> int:
    return len(case.discs) * len(case.discs[0]) * (2 * len(case.orders) + 3)


PUZZLE = Puzzle(METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES, cost_model=estimate_cost)
