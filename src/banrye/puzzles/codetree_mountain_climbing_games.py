"""Codetree Mountain Climbing: the rules use O(n²) LIS. The intended solution uses binary search over stacks."""

from bisect import bisect_left
from typing import NamedTuple

from banrye.kit.fields import Choice, Field
from banrye.kit.frames import EventStream, Frame, phase, start
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape, Size
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text, format_count

METADATA = PuzzleMetadata(
    id="codetree-mountain-climbing-games",
    title=Text("Codetree Mountain Climbing", "코드트리 등산 게임"),
    aliases=("등산 게임",),
    exam="2024 H2",
    kind="queries",
    judges=[Codetree(1, 80)],
    rules=(
        Text(
            "`100 n h1 ... hn` lines up n mountains. `200 h` adds one at the right end, and `300` removes the "
            "rightmost, never the only one. `400 m` prints the best score with a cable car on the mth from the left.",
            "`100 n h1 ... hn`은 산 n개를 한 줄로 세웁니다. `200 h`는 오른쪽 끝에 산을 추가하고, `300`은 맨 오른쪽 "
            "산을 없앱니다(산이 하나뿐일 때는 주어지지 않음). `400 m`은 왼쪽에서 m번째 산에 케이블카가 있을 때의 최고 "
            "점수를 출력합니다.",
        ),
        Text(
            "A climber starts anywhere, and each move goes to any strictly higher mountain further right. On reaching "
            "the cable car they ride once to any mountain, even the same one, and climb on. Each move and the ride "
            "earn 1,000,000, and the last mountain's height is added.",
            "아무 산에서나 출발해, 오른쪽에 있는 더 높은 산으로만 이동합니다(건너뛰어도 됨). 케이블카에 도착하면 한 번 "
            "타고 아무 산(제자리 포함)에나 내려 등산을 이어 갑니다. 이동과 탑승은 한 번에 1,000,000점이고, 마지막 산의 "
            "높이를 더합니다.",
        ),
    ),
)


# The input

SET_UP, ADD, REMOVE, CLIMB = 100, 200, 300, 400

COMMANDS = Field(Text("Q (the number of commands)", "Q(명령의 수)"), 1, 500_000, small=12)
FIRST_CODE = Choice(Text("the first command", "첫 명령"), (SET_UP,))
CODE = Choice(Text("a later command", "그 뒤의 명령"), (ADD, REMOVE, CLIMB))
MOUNTAINS = Field(Text("n (the number of mountains)", "n(산의 수)"), 1, 50_000, small=6, hard_max=200_000)
HEIGHT = Field(Text("h (a height)", "h(산의 높이)"), 1, 999_999, small=6)
CABLE_CAR = Field(Text("m (the cable car's mountain)", "m(케이블카가 있는 산)"), 1, 549_998)

_LAST_MOUNTAIN = Text("the only mountain can't be removed.", "하나 남은 산은 없앨 수 없습니다.")


class Case(NamedTuple):
    heights: list[int]
    commands: list[tuple[int, int]]  # after the first


def read_input(schema: InputSchema) -> Case:
    count = schema.read_turn_count(COMMANDS)
    schema.end_line()
    schema.read_choice(FIRST_CODE)
    case = Case(schema.read_numbers(HEIGHT, schema.read_size(MOUNTAINS)), [])
    mountain_count = len(case.heights)
    for _ in schema.iterate_records(count - 1):
        code = schema.read_choice(CODE)
        if code == ADD:
            case.commands.append((code, schema.read_number(HEIGHT)))
            mountain_count += 1
        elif code == CLIMB:
            case.commands.append((code, schema.read_number(CABLE_CAR.replace_high(mountain_count))))
        elif mountain_count > 1:
            case.commands.append((code, 0))
            mountain_count -= 1
        else:
            schema.reject_input("no_mountain_left", _LAST_MOUNTAIN)
    return case


# The rules

POINTS = 1_000_000  # more than any height, so one more move always beats a higher finish


class Mountain(NamedTuple):
    height: int
    moves: int  # the maximum number of moves of a climb that ends here


def simulate_case(case: Case) -> EventStream:
    mountains: list[Mountain] = []
    answers: list[int] = []
    yield render_start(0, mountains)
    for height in case.heights:
        add_mountain(mountains, height)
    yield render_set_up(1, mountains)
    for turn, (code, number) in enumerate(case.commands, 2):
        if code == ADD:
            add_mountain(mountains, number)
            yield render_addition(turn, mountains)
        elif code == REMOVE:
            removed = mountains.pop()
            yield render_remove(turn, mountains, removed.height)
        else:
            before = mountains[number - 1].moves
            last = max(mountains, key=lambda mountain: (mountain.moves, mountain.height))
            answers.append((before + 1 + last.moves) * POINTS + last.height)
            yield render_climb(turn, mountains, number, before, last, answers[-1])
    return answers


def add_mountain(mountains: list[Mountain], height: int) -> None:
    """Append a mountain. A climb only goes right, so the other mountains' `moves` don't change."""
    moves = max((other.moves + 1 for other in mountains if other.height < height), default=0)
    mountains.append(Mountain(height, moves))


# The intended solution


def solve_with_stacks(case: Case) -> list[int]:
    """Group mountains by `moves`. Heights in a group never increase, so the first is highest and the last lowest."""
    stacks: list[list[int]] = []  # by moves: the heights, from left to right
    lowest: list[int] = []  # the top of each stack, in increasing order
    moves, answers = [], []
    for code, number in [(ADD, height) for height in case.heights] + case.commands:
        if code == ADD:
            moves.append(level := bisect_left(lowest, number))
            if level == len(stacks):
                stacks.append([number])
                lowest.append(number)
            else:
                stacks[level].append(number)
                lowest[level] = number
        elif code == REMOVE:
            stack = stacks[level := moves.pop()]
            stack.pop()
            if stack:
                lowest[level] = stack[-1]
            else:
                del stacks[-1], lowest[-1]
        else:
            answers.append((moves[number - 1] + len(stacks)) * 1_000_000 + stacks[-1][0])
    return answers


# The replay


def build_scene(case: Case) -> Scene:
    labels = [Text("mountain", "산"), Text("height", "높이"), Text("most moves to it", "최대 이동 횟수")]
    return Scene(
        panels={BOARD: Panel(Text("Mountains, from the left", "산(왼쪽부터)"), "table", column_labels=labels)},
        value_labels={"score": Text("Mountains", "산의 수")},
        legend={
            "focus": Text("the cable car", "케이블카"),
            "best": Text("where the climb ends", "마지막에 도착하는 산"),
        },
    )


def build_frame(mountains: list[Mountain], caption: Text) -> Frame:
    return Frame(caption, [(number, *mountain) for number, mountain in enumerate(mountains, 1)], score=len(mountains))


@start
def render_start(mountains: list[Mountain]) -> Frame:
    return build_frame(mountains, Text("There are no mountains yet.", "아직 산이 없습니다."))


@phase("line-up", "빅뱅")
def render_set_up(mountains: list[Mountain]) -> Frame:
    caption = Text(
        "Each mountain takes one move more than the best of the lower ones to its left, or 0 if there is none.",
        "각 산의 최대 이동 횟수는 왼쪽의 더 낮은 산 중 최댓값에 1을 더한 값입니다(없으면 0).",
    )
    return build_frame(mountains, caption)


@phase("add", "우공이산")
def render_addition(mountains: list[Mountain]) -> Frame:
    height, moves = mountains[-1]
    caption = Text(f"A mountain of height {height} is added.", f"높이가 {height}인 산을 추가합니다.")
    if not moves:
        return build_frame(
            mountains, caption + Text("None is lower, so no move leads to it.", "더 낮은 산이 없어 0번입니다.")
        )
    reason = Text(
        f"The best lower one takes {format_count(moves - 1, 'move')}, so this one takes {moves}.",
        f"더 낮은 산까지 최대 {moves - 1}번 이동하므로 이 산까지는 {moves}번입니다.",
    )
    return build_frame(mountains, caption + reason)


@phase("remove", "지진")
def render_remove(mountains: list[Mountain], height: int) -> Frame:
    caption = Text(f"The rightmost mountain, of height {height}, goes.", f"맨 오른쪽 산(높이 {height})이 사라집니다.")
    return build_frame(mountains, caption)


@phase("climb", "등산 시뮬레이션")
def render_climb(mountains: list[Mountain], cable_car: int, before: int, last: Mountain, score: int) -> Frame:
    formula = f"({before} + 1 + {last.moves}) × 1,000,000 + {last.height} = {score}"
    caption = Text(
        f"{format_count(before, 'move')} to mountain {cable_car}, the ride, then the longest climb of all: "
        f"{format_count(last.moves, 'move')}, ending as high as it can. {formula}.",
        f"{cable_car}번째 산까지 {before}번 이동해 케이블카를 타고, 전체에서 가장 긴 경로({last.moves}번) 중 가장 높은 "
        f"산에서 끝나는 것을 고릅니다. {formula}",
    )
    ends = [(index, 1) for index, mountain in enumerate(mountains) if mountain is last]
    return build_frame(mountains, caption).mark_cells("focus", [(cable_car - 1, 0)]).mark_cells("best", ends)


# The mistakes

_END_RULE = Text(
    "Of the mountains where a longest climb ends, the highest counts.",
    "가장 긴 경로가 끝나는 산 중 제일 높은 산의 높이를 더합니다.",
)

MISTAKES = [
    Mistake(
        "equal-heights-are-climbed",
        "add",
        {"other.height < height": "other.height <= height"},
        Text("A move to the same height counts", "같은 높이로도 이동"),
        Text(
            "A move must go strictly higher. The program allows equal heights, as an upper bound in place of a lower "
            "bound does.",
            "더 높은 산으로만 갈 수 있습니다. 이 프로그램은 높이가 같아도 이동합니다. lower bound 대신 upper bound를 "
            "쓰면 이렇게 됩니다.",
        ),
    ),
    Mistake(
        "ends-on-the-lowest",
        "climb",
        {"(mountain.moves, mountain.height)": "(mountain.moves, -mountain.height)"},
        Text("The climb ends on the lowest of the best", "가장 긴 경로 중 낮은 산에서 끝냄"),
        _END_RULE
        + Text(
            "The program takes the lowest, which is what a binary search's list keeps.",
            "이 프로그램은 제일 낮은 산을 고릅니다. 이분 탐색 LIS 배열의 마지막 값이 바로 그 값입니다.",
        ),
    ),
    Mistake(
        "adds-the-highest-of-all",
        "climb",
        {"+ last.height)": "+ max(mountains).height)"},
        Text("The highest mountain of all is added", "전체에서 가장 높은 산을 더함"),
        _END_RULE
        + Text(
            "The program adds the greatest height, even if no longest climb ends there.",
            "이 프로그램은 경로와 상관없이 전체 최고 높이를 더합니다.",
        ),
    ),
    Mistake(
        "climb-misses-the-cable-car",
        "climb",
        {"mountains[number - 1].moves": "max(mountain.moves for mountain in mountains[:number])"},
        Text("The first climb need not end at the cable car", "케이블카에서 끝나지 않는 경로도 셈"),
        Text(
            "The first climb must end on mountain m. The program takes the longest among the first m mountains.",
            "첫 등산은 m번째 산에서 끝나야 합니다. 이 프로그램은 앞의 m개 산 전체의 LIS를 씁니다.",
        ),
    ),
]


# The shapes


def generate_commands(context: GeneratorContext, count: int, heights: list[int], initial_count: int) -> Rows:
    """Generate `count` commands. SET_UP takes the first `initial_count` of `heights`, and ADD the rest in order."""
    rows: list[tuple[int, ...]] = [(count,), (SET_UP, initial_count, *heights[:initial_count])]
    mountain_count, next_heights = initial_count, iter(heights[initial_count:])
    for code in [*context.choices(CODE.options, (4, 4, 2), k=max(count - 2, 0)), CLIMB][: count - 1]:
        if code == ADD:
            rows.append((ADD, next(next_heights)))
            mountain_count += 1
        elif code == REMOVE and mountain_count > 1:
            rows.append((REMOVE,))
            mountain_count -= 1
        else:
            rows.append((CLIMB, 1 + int(context.random() * mountain_count)))
    return rows


def generate_random_heights(context: GeneratorContext) -> Rows:
    """Generate random heights. Only short inputs have many duplicates, which slow down accepted programs."""
    count, initial_count = context.pick_size(COMMANDS), context.pick_size(MOUNTAINS)
    max_height = (
        context.choice((4, 9, 9 if context.size is Size.SMALL else HEIGHT.high))
        if count + initial_count < 2000
        else HEIGHT.high
    )
    return generate_commands(
        context, count, context.choices(range(1, max_height + 1), k=initial_count + count), initial_count
    )


def generate_rising_heights(context: GeneratorContext) -> Rows:
    """Generate one long climb, with many mountains and few commands, so that the score can exceed 32 bits."""
    count, initial_count = min(context.pick_size(COMMANDS), 200), context.pick_size(MOUNTAINS)
    low = context.choice((1, HEIGHT.high - initial_count - count - 1))
    return generate_commands(
        context, count, [low + step + context.randrange(3) for step in range(initial_count + count)], initial_count
    )


SHAPES = [
    Shape("random", Text("heights at random", "높이를 무작위로"), generate_random_heights),
    Shape(
        "ridge",
        Text("heights that mostly rise, and few commands", "높이가 거의 오름차순이고 명령은 적음"),
        generate_rising_heights,
    ),
]

PUZZLE = Puzzle(METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES, fast_solver=solve_with_stacks)
