"""Tidying the Fish Tanks: keep a list of stacks, each from the bottom up, so each operation is a few lines."""

from itertools import count
from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, phase, start
from banrye.kit.grid import build_board, get_neighbors, list_cells
from banrye.kit.limits import Baekjoon
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Shape, ValuePools
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="fish-tanks",
    title=Text("Tidying the Fish Tanks", "어항 정리"),
    aliases=("23291",),
    exam="2021 H2",
    kind="game",
    judges=[Baekjoon(2, 1024)],
    rules=(
        Text(
            "N tanks stand in a row, and N is a multiple of 4. A tidying first adds a fish to every tank that has the "
            "fewest. Then it rolls the row up. The leftmost tank goes onto the next. After that, all stacks of two or "
            "more turn 90° clockwise as one block, and go onto the left end of the remaining tanks, again and again, "
            "until the block would jut out past them.",
            "어항 N개(4의 배수)가 일렬로 놓여 있습니다. 정리할 때는 먼저 물고기가 가장 적은 어항 모두에 한 마리씩 "
            "넣고, 어항을 말아 올립니다. 맨 왼쪽 어항을 옆 어항 위에 올린 뒤, 2층 이상인 부분을 통째로 시계 방향으로 "
            "90° 돌려 남은 어항들의 왼쪽 끝에 올리기를 반복합니다. 올렸을 때 오른쪽으로 튀어나오게 되면 올리지 않고 "
            "멈춥니다.",
        ),
        Text(
            "Then fish are shared: between all tanks that share a side, at once, a fifth of the difference, rounded "
            "down, goes from the fuller to the emptier. The tanks return to a row: stack by stack from the left, each "
            "from the bottom up.",
            "그다음 물고기 수를 조절합니다. 인접한 두 어항마다 차이를 5로 나눈 몫만큼 많은 쪽에서 적은 쪽으로 동시에 "
            "보냅니다. 그리고 왼쪽 열부터, 같은 열에서는 아래부터 차례로 다시 일렬로 놓습니다.",
        ),
        Text(
            "Last, the left half turns 180° onto the right half, twice. Fish are shared again, and the tanks return "
            "to a row. Print how many tidyings it takes until the fullest and the emptiest differ by at most K, which "
            "may be none.",
            "끝으로 왼쪽 절반을 180° 돌려 오른쪽 절반 위에 올리기를 두 번 하고, 다시 조절한 뒤 일렬로 놓습니다. "
            "최댓값과 최솟값의 차이가 K 이하가 될 때까지 정리한 횟수를 출력합니다. 처음부터 K 이하면 0입니다.",
        ),
    ),
)


# The input

TANKS = Field(Text("N (the number of tanks)", "N(어항의 수)"), 4, 100, small=12, hard_max=400, step=4)
GAP = Field(Text("K (the difference allowed)", "K(허용되는 차이)"), 0, 10, hard_max=10**9)
FISH = Field(Text("the fish in tank {index}", "{index}번째 어항의 물고기 수"), 1, 10_000, small=40, hard_max=10**9)

Stacks = list[list[int]]  # from left to right, each from the bottom up


class Case(NamedTuple):
    stacks: Stacks
    max_gap: int


def read_input(schema: InputSchema, amount: Field = FISH) -> Case:
    tanks, max_gap = schema.read_size(TANKS), schema.read_number(GAP)
    if tanks % 4:
        schema.reject_input("not_in_fours", Text("N must be a multiple of 4.", "N은 4의 배수여야 합니다."))
    schema.end_line()
    return Case([[fish] for fish in schema.read_numbers(amount, tanks)], max_gap)


# The rules


def simulate_case(case: Case) -> EventStream:
    stacks = case.stacks
    yield render_start(0, stacks, case.max_gap)
    for turn in count(1):
        if compute_difference(stacks) <= case.max_gap:
            break
        minimum = min(stacks)
        fed = [index for index, stack in enumerate(stacks) if stack == minimum]
        for index in fed:
            stacks[index] = [minimum[0] + 1]
        yield render_addition(turn, stacks, turn, fed)
        width = 1  # of the block that is lifted
        while len(stacks[0]) <= len(stacks) - width:
            stacks, width = roll_stacks(stacks, width), len(stacks[0])
            yield render_roll(turn, stacks, turn, width)
        stacks = share_fish(stacks)
        yield render_share(turn, stacks, turn)
        stacks = flatten_stacks(stacks)
        yield render_line_up(turn, stacks, turn)
        for _ in range(2):
            stacks = fold_stacks(stacks)
            yield render_fold(turn, stacks, turn)
        stacks = share_fish(stacks)
        yield render_share(turn, stacks, turn)
        stacks = flatten_stacks(stacks)
        yield render_completion(turn, stacks, turn, case.max_gap)
    return turn - 1


def compute_difference(stacks: Stacks) -> int:
    return max(map(max, stacks)) - min(map(min, stacks))


def roll_stacks(stacks: Stacks, width: int) -> Stacks:
    """After the clockwise rotation, each level of the block is a stack with its rightmost tank at the bottom."""
    block, rest = stacks[:width], stacks[width:]
    for level in range(len(block[0])):
        rest[level] = rest[level] + [stack[level] for stack in reversed(block)]
    return rest


def fold_stacks(stacks: Stacks) -> Stacks:
    half = len(stacks) // 2
    return [right + left[::-1] for left, right in zip(reversed(stacks[:half]), stacks[half:])]


def share_fish(stacks: Stacks) -> Stacks:
    """Write to a copy, so that fish which have just arrived don't move again."""
    before, after = build_board(stacks), build_board(stacks)
    for tank in before:
        for neighbour in get_neighbors(tank):
            if neighbour in before and (share := (before[tank] - before[neighbour]) // 5) > 0:
                after[tank] -= share
                after[neighbour] += share
    return [[after[index, level] for level in range(len(stack))] for index, stack in enumerate(stacks)]


def flatten_stacks(stacks: Stacks) -> Stacks:
    return [[fish] for stack in stacks for fish in stack]


# The replay


def build_scene(case: Case) -> Scene:
    return Scene(
        panels={BOARD: Panel(Text("Tanks, from the side", "옆에서 본 어항"))},
        value_labels={"score": Text("Tidyings", "정리 횟수"), "difference": Text("Most − fewest", "최댓값 − 최솟값")},
        legend={"focus": Text("fed, or just lifted", "물고기를 넣었거나 방금 올린 어항")},
    )


def build_frame(stacks: Stacks, turn: int, caption: Text) -> Frame:
    levels = reversed(range(len(stacks[0])))
    rows = [[stack[level] if level < len(stack) else 0 for stack in stacks] for level in levels]
    return Frame(caption, rows, score=turn, difference=compute_difference(stacks))


def describe_difference(stacks: Stacks, max_gap: int) -> Text:
    message = Text(
        "The difference, {gap}, is at most K = {most}, so it ends.", "차이({gap})가 K({most}) 이하라서 끝납니다."
    )
    if compute_difference(stacks) > max_gap:
        message = Text("The difference, {gap}, is above K = {most}.", "차이({gap})가 아직 K({most})보다 큽니다.")
    return message.format(gap=compute_difference(stacks), most=max_gap)


@start
def render_start(stacks: Stacks, max_gap: int) -> Frame:
    return build_frame(
        stacks, 0, Text("The tanks as given.", "입력으로 주어진 어항입니다.") + describe_difference(stacks, max_gap)
    )


@phase("add", "물고기 넣기")
def render_addition(stacks: Stacks, turn: int, fed: list[int]) -> Frame:
    caption = Text(
        "Every tank with the fewest fish gets one more.", "물고기가 가장 적은 어항 모두에 한 마리씩 넣습니다."
    )
    return build_frame(stacks, turn, caption).mark_cells("focus", [(0, index) for index in fed])


@phase("roll", "말아 올리기")
def render_roll(stacks: Stacks, turn: int, width: int) -> Frame:
    caption = Text(
        "The stacked tanks turn 90° clockwise onto the rest.",
        "쌓인 어항을 시계 방향으로 90° 돌려 남은 어항 위에 올립니다.",
    )
    if width == 1:
        caption = Text("The leftmost tank goes onto the next.", "맨 왼쪽 어항을 옆 어항 위에 올립니다.")
    if (height := len(stacks[0])) > (base_width := len(stacks) - width):
        caption += Text(
            f"Another turn would need {height} tanks under it, and there are {base_width}.",
            f"한 번 더 올리려면 바닥에 어항이 {height}개 필요한데 {base_width}개라서 멈춥니다.",
        )
    return build_frame(stacks, turn, caption).mark_cells("focus", list_cells(height - 1, width))


@phase("share", "조절")
def render_share(stacks: Stacks, turn: int) -> Frame:
    caption = Text(
        "All at once, each tank gives every emptier neighbour a fifth of their difference, rounded down.",
        "인접한 두 어항마다 차이를 5로 나눈 몫만큼 많은 쪽에서 적은 쪽으로 동시에 보냅니다.",
    )
    return build_frame(stacks, turn, caption)


_LINE_UP_CAPTION = Text(
    "The tanks return to a row: stacks from the left, each from the bottom up.",
    "왼쪽 열부터, 같은 열에서는 아래부터 차례로 일렬로 놓습니다.",
)


@phase("line-up", "일렬로 놓기")
def render_line_up(stacks: Stacks, turn: int) -> Frame:
    return build_frame(stacks, turn, _LINE_UP_CAPTION)


@phase("fold", "반으로 접기")
def render_fold(stacks: Stacks, turn: int) -> Frame:
    caption = Text("The left half turns 180° onto the right half.", "왼쪽 절반을 180° 돌려 오른쪽 절반 위에 올립니다.")
    return build_frame(stacks, turn, caption).mark_cells("focus", list_cells(len(stacks[0]) // 2, len(stacks)))


@phase("finish", "정리 끝")
def render_completion(stacks: Stacks, turn: int, max_gap: int) -> Frame:
    return build_frame(stacks, turn, _LINE_UP_CAPTION + describe_difference(stacks, max_gap))


# The mistakes

MISTAKES = [
    Mistake(
        "always-tidies-once",
        "add",
        {"if compute_difference(stacks)": "if turn > 1 and compute_difference(stacks)"},
        Text("The first tidying always happens", "처음부터 K 이하여도 한 번 정리함"),
        Text(
            "If the difference is at most K from the start, the answer is 0. The program checks only after a tidying.",
            "처음부터 차이가 K 이하면 답은 0입니다. 이 프로그램은 한 번 정리한 뒤에야 검사합니다.",
        ),
    ),
    Mistake(
        "one-tank-is-fed",
        "add",
        {"for index in fed:": "for index in (fed := fed[:1]):"},
        Text("Only one tank gets a fish", "어항 하나에만 물고기를 넣음"),
        Text(
            "Every tank with the fewest gets a fish. The program feeds only the first of them.",
            "최솟값인 어항이 여럿이면 모두에 넣습니다. 이 프로그램은 첫 번째 어항에만 넣습니다.",
        ),
    ),
    Mistake(
        "exact-fit-is-not-rolled",
        "roll",
        {"<= len(stacks) - width": "< len(stacks) - width"},
        Text("Rolling stops before an exact fit", "딱 맞게 올라갈 때 멈춤"),
        Text(
            "A block that just covers the remaining tanks still goes onto them. The program stops one roll early.",
            "남은 어항과 폭이 딱 맞을 때도 올립니다. 이 프로그램은 그 직전에 멈춥니다.",
        ),
    ),
    Mistake(
        "shares-tank-by-tank",
        "share",
        {"before[tank] - before[neighbour]": "after[tank] - after[neighbour]"},
        Text("Fish are shared one tank at a time", "조절을 동시에 하지 않음"),
        Text(
            "All shares come from the numbers before any fish moves. The program changes the tanks as it goes.",
            "보낼 양은 모두 조절하기 전의 수로 계산합니다. 이 프로그램은 배열을 바로 고치면서 계산합니다.",
        ),
    ),
    Mistake(
        "fold-keeps-the-floors",
        "fold",
        {"left[::-1]": "left"},
        Text("The fold is only a mirror image", "접을 때 위아래를 안 뒤집음"),
        Text(
            "A turn of 180° swaps top and bottom as well as left and right. The program swaps only left and right.",
            "180° 돌리면 좌우뿐 아니라 위아래도 바뀝니다. 이 프로그램은 좌우만 뒤집습니다.",
        ),
    ),
]


# The shapes


def generate_similar_amounts(context: GeneratorContext) -> ValuePools:
    minimum = context.choice((1, 1, FISH.high - 15))
    return {FISH: range(minimum, minimum + context.randint(2, 16))}


SHAPES = [
    Shape("nearly-level", Text("ties, and little to share", "차이가 작고 최솟값이 여럿임"), generate_similar_amounts),
    Shape("uneven", Text("full tanks beside empty ones", "어항마다 차이가 아주 큼"), {FISH: (1, 2, 50, 700, 10_000)}),
    Shape("exact", Text("all must end equal, or nearly", "K가 0이나 1이라 오래 걸림"), {GAP: (0, 0, 1)}),
]


def estimate_cost(case: Case) -> int:
    return 30 * len(case.stacks) * (1 + compute_difference(case.stacks).bit_length())


PUZZLE = Puzzle(METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES, cost_model=estimate_cost)
