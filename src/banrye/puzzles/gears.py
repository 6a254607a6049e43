"""Gears: first decide which gears rotate, from the current teeth. Only then rotate them."""

from collections import deque
from typing import NamedTuple

from banrye.kit.fields import Choice, Field
from banrye.kit.frames import EventStream, Frame, phase, prefix_noun, start
from banrye.kit.grid import Cell
from banrye.kit.limits import Baekjoon, Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="gears",
    title=Text("Gears", "톱니바퀴"),
    aliases=("14891", "rounding-eight-angle", "돌아가는 팔각 의자"),
    exam="2017 H2",
    kind="game",
    judges=[Baekjoon(2, 512), Codetree()],
    rules=(
        Text(
            "Four gears stand in a row, numbered from the left. Each has 8 teeth, given clockwise from 12 o'clock: 0 "
            "is an N pole and 1 an S pole. A gear's 3rd tooth touches the 7th of the gear on its right.",
            "톱니바퀴 4개가 왼쪽부터 1~4번으로 놓여 있습니다. 톱니 8개는 12시 방향부터 시계 방향으로 주어지고, 0은 "
            "N극, 1은 S극입니다. 3번째 톱니가 오른쪽 톱니바퀴의 7번째 톱니와 맞닿습니다.",
        ),
        Text(
            "A command turns one gear by one tooth: 1 clockwise, -1 anticlockwise. A neighbour of a turning gear "
            "turns the other way if their touching poles differed before the command, and so on down the row.",
            "명령마다 톱니바퀴 하나를 한 칸 돌립니다(1은 시계, -1은 반시계 방향). 도는 톱니바퀴와 맞닿은 극이 회전 "
            "전에 서로 달랐다면 옆 톱니바퀴도 반대 방향으로 돌고, 그 옆으로도 이어집니다.",
        ),
        Text(
            "At the end, gears 1 to 4 score 1, 2, 4 and 8 if they have an S pole at 12 o'clock. Print the sum.",
            "끝난 뒤 12시 방향이 S극이면 1~4번이 각각 1, 2, 4, 8점입니다. 그 합을 출력합니다.",
        ),
    ),
)


# The input

GEARS, TEETH = 4, 8

POLE = Choice(Text("tooth {column} of gear {row}", "{row}번 톱니바퀴의 {column}번째 톱니"), ("0", "1"))
COMMANDS = Field(Text("K (the number of commands)", "K(회전 횟수)"), 1, 100, small=5, hard_min=0, hard_max=10_000)
GEAR = Field(Text("the gear of command {index}", "{index}번째 회전의 톱니바퀴 번호"), 1, GEARS)
DIRECTION = Choice(Text("the way of command {index}", "{index}번째 회전의 방향"), (1, -1))

Gears = list[deque[int]]


class Case(NamedTuple):
    gears: Gears
    commands: list[tuple[int, int]]  # the 0-based gear index and its direction


def read_input(schema: InputSchema) -> Case:
    poles = schema.read_letters(POLE, GEARS, TEETH)
    gears = [deque(int(poles[gear, tooth]) for tooth in range(TEETH)) for gear in range(GEARS)]
    return Case(
        gears,
        [
            (schema.read_number(GEAR) - 1, schema.read_choice(DIRECTION))
            for _ in schema.iterate_records(schema.read_turn_count(COMMANDS))
        ],
    )


# The rules

RIGHT_TOOTH, LEFT_TOOTH = 2, 6


def simulate_case(case: Case) -> EventStream:
    gears = case.gears
    yield render_start(0, gears)
    for turn, (first, first_direction) in enumerate(case.commands, 1):
        directions = find_rotations(gears, first, first_direction)
        yield render_compare(turn, gears, first, directions)
        for gear, direction in directions.items():
            gears[gear].rotate(direction)
        yield render_turn(turn, gears, directions)
    yield render_score(len(case.commands), gears)
    return compute_score(gears)


def find_rotations(gears: Gears, first: int, first_direction: int) -> dict[int, int]:
    """Map each gear that rotates to 1 (clockwise) or -1."""
    directions = {first: first_direction}
    for outward in range(first - 1, -1, -1), range(first + 1, GEARS):
        direction = first_direction
        for gear in outward:
            left, right = sorted((gear, gear - outward.step))
            if gears[left][RIGHT_TOOTH] == gears[right][LEFT_TOOTH]:
                break
            direction = -direction
            directions[gear] = direction
    return directions


def compute_score(gears: Gears) -> int:
    return sum(teeth[0] * 2**gear for gear, teeth in enumerate(gears))


# The replay

ROTATION_NAMES = {1: Text("clockwise", "시계 방향"), -1: Text("anticlockwise", "반시계 방향")}


def build_scene(case: Case) -> Scene:
    rows = [Text(f"gear {gear}", f"{gear}번") for gear in range(1, GEARS + 1)]
    columns = [Text(arrow, arrow) for arrow in "↑↗→↘↓↙←↖"]
    return Scene(
        panels={BOARD: Panel(Text("Teeth", "톱니"), "table", row_labels=rows, column_labels=columns)},
        value_labels={"score": Text("Score", "점수")},
        legend={"focus": Text("the teeth that count", "살펴볼 톱니")},
    )


def build_frame(gears: Gears, caption: Text, focus: list[Cell]) -> Frame:
    return Frame(caption, gears, score=compute_score(gears)).mark_cells("focus", focus)


@start
def render_start(gears: Gears) -> Frame:
    caption = Text(
        "A row is a gear, clockwise from 12 o'clock (0 is N, 1 is S). Its → tooth touches the next gear's ← tooth.",
        "한 줄이 톱니바퀴 하나입니다(12시부터 시계 방향, 0은 N극, 1은 S극). → 톱니가 다음 톱니바퀴의 ← 톱니와 "
        "맞닿습니다.",
    )
    return build_frame(gears, caption, [])


@phase("compare", "극 비교")
def render_compare(gears: Gears, first: int, directions: dict[int, int]) -> Frame:
    caption = Text("Gear {gear} is to turn {way}.", "{gear}번을 {way}으로 돌릴 차례입니다.")
    caption = caption.format(gear=first + 1, way=ROTATION_NAMES[directions[first]])
    lefts = [left for left in range(GEARS - 1) if left in directions or left + 1 in directions]
    differing = Text(
        "Poles differ between gears {pairs}: the turn is passed on.", "{pairs} 사이는 극이 달라 회전이 전달됩니다."
    )
    matching = Text("Poles match between gears {pairs}: it stops there.", "{pairs} 사이는 극이 같아 전달되지 않습니다.")
    for sentence, is_propagated in (differing, True), (matching, False):
        if pairs := [left + 1 for left in lefts if ({left, left + 1} <= set(directions)) == is_propagated]:
            english, korean = (
                [f"{gear} and {gear + 1}" for gear in pairs],
                [f"{gear}번과 {gear + 1}번" for gear in pairs],
            )
            caption += sentence.format(pairs=Text(", ".join(english), ", ".join(korean)))
    return build_frame(
        gears, caption, [tooth for left in lefts for tooth in ((left, RIGHT_TOOTH), (left + 1, LEFT_TOOTH))]
    )


@phase("turn", "회전")
def render_turn(gears: Gears, directions: dict[int, int]) -> Frame:
    caption = Text("Each turns by one tooth.", "한 칸씩 돕니다.")
    for direction, name in ROTATION_NAMES.items():
        if numbers := ", ".join(str(gear + 1) for gear in sorted(directions) if directions[gear] == direction):
            caption += Text(f"{name.en.capitalize()}: {prefix_noun('gear', numbers)}.", f"{name.ko}: {numbers}번.")
    return build_frame(gears, caption, [])


@phase("score", "점수 계산")
def render_score(gears: Gears) -> Frame:
    total = " + ".join(str(teeth[0] * 2**gear) for gear, teeth in enumerate(gears)) + f" = {compute_score(gears)}"
    caption = Text(
        f"Only an S pole at 12 o'clock scores: {total}.", f"12시 방향이 S극일 때만 점수를 얻습니다: {total}."
    )
    return build_frame(gears, caption, [(gear, 0) for gear in range(GEARS)])


# The mistakes

MISTAKES = [
    Mistake(
        "compares-after-turning",
        "turn",
        {
            "[RIGHT_TOOTH]": "[RIGHT_TOOTH - directions.get(left, 0)]",
            "[LEFT_TOOTH]": "[LEFT_TOOTH - directions.get(right, 0)]",
        },
        Text("Poles are compared after turning", "돌린 뒤에 극을 비교"),
        Text(
            "All poles are compared before any gear moves. The program turns a gear first, and then compares it with "
            "the next.",
            "극은 아무것도 돌리기 전에 비교해야 합니다. 이 프로그램은 먼저 돌려 놓고 옆 톱니바퀴와 비교합니다.",
        ),
    ),
    Mistake(
        "passes-a-still-gear",
        "turn",
        {"break": "continue"},
        Text("The turn passes a gear that is still", "안 도는 톱니바퀴 너머로 전달"),
        Text(
            "A gear that doesn't turn passes nothing on. The program goes on to compare the gears beyond it.",
            "돌지 않는 톱니바퀴에서 전달이 끊깁니다. 이 프로그램은 멈추지 않고 그 너머도 비교해서 돌립니다.",
        ),
        variants=[{"break": "direction = -direction\ncontinue"}],
    ),
    Mistake(
        "ways-do-not-alternate",
        "turn",
        {"direction = -direction": "direction = -first_direction"},
        Text("The ways don't alternate", "방향이 번갈아 바뀌지 않음"),
        Text(
            "Each gear turns against the one that drives it. The program turns them all against the first gear.",
            "방향은 한 칸 건너갈 때마다 뒤집힙니다. 이 프로그램은 모두 처음 톱니바퀴의 반대 방향으로 돌립니다.",
        ),
    ),
    Mistake(
        "clockwise-swapped",
        "turn",
        {"rotate(direction)": "rotate(-direction)"},
        Text("Clockwise and anticlockwise swapped", "시계와 반시계 방향이 뒤바뀜"),
        Text(
            "Turning clockwise brings the last tooth to the front of the list. The program shifts it the other way.",
            "시계 방향으로 돌면 마지막 톱니가 맨 앞으로 옵니다. 이 프로그램은 반대로 밉니다.",
        ),
    ),
    Mistake(
        "equal-poles-turn",
        "turn",
        {"== gears[right]": "!= gears[right]"},
        Text("Equal poles pass the turn on", "극이 같을 때 돌림"),
        Text(
            "A neighbour turns if the touching poles differ. The program turns it if they match.",
            "맞닿은 극이 다를 때 옆 톱니바퀴가 돕니다. 이 프로그램은 같을 때 돌립니다.",
        ),
    ),
]


# The shapes


def generate_meshed_gears(context: GeneratorContext) -> Rows:
    gears = [context.choices("01", k=TEETH) for _ in range(GEARS)]
    for left in range(GEARS - 1):
        gears[left][RIGHT_TOOTH], gears[left + 1][LEFT_TOOTH] = context.sample("01", 2)
    commands = [
        (context.randint(1, GEARS), context.choice(DIRECTION.options)) for _ in range(context.pick_size(COMMANDS))
    ]
    return [*(["".join(teeth)] for teeth in gears), [len(commands)], *commands]


SHAPES = [
    Shape("mixed", Text("about as many N poles as S poles", "N극과 S극이 고르게 섞임"), {POLE: ("0", "1")}),
    Shape("meshed", Text("the first command turns all four", "첫 회전에 4개가 모두 돎"), generate_meshed_gears),
]

PUZZLE = Puzzle(METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES)
