"""Santa's Gift Factory 2: the reference copies and searches lists. The fast solver uses doubly linked lists."""

from collections import defaultdict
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
    id="santa-gift-factory-2",
    title=Text("Santa's Gift Factory 2", "산타의 선물 공장 2"),
    aliases=(),
    exam="2022 H2",
    kind="queries",
    judges=[Codetree(1)],
    source="reconstructed",
    rules=(
        Text(
            "`100 n m b1 ... bm` puts gift i on belt bi, the smaller numbers in front. `200 src dst` moves all of "
            "src's gifts, in their order, to the front of dst. `400 src dst` does so with the front half, rounded "
            "down, and comes at most 100 times. `300 src dst` swaps the front gifts; if one belt is empty, it gets the "
            "other's. All three print how many gifts dst then has.",
            "`100 n m b1 ... bm`은 i번 선물을 bi번 벨트에 놓습니다(번호가 작을수록 앞). `200 src dst`는 src의 선물 "
            "전부를, `400 src dst`는 앞쪽 절반(내림)을 순서 그대로 dst의 맨 앞으로 옮깁니다. `400`은 최대 100번 "
            "나옵니다. `300 src dst`는 맨 앞 선물끼리 바꾸고, 한쪽이 비었으면 그쪽으로 옮기기만 합니다. 셋 다 옮긴 뒤 "
            "dst의 선물 수를 출력합니다.",
        ),
        Text(
            "`500 p` prints a + 2b, where a is the gift in front of p and b the one behind it. `600 belt` prints a + "
            "2b + 3c, where a is its front gift, b its back gift and c its number of gifts. A missing gift counts as "
            "-1.",
            "`500 p`는 p의 바로 앞 선물 a와 바로 뒤 선물 b로 a + 2b를 출력합니다. `600 벨트`는 맨 앞 선물 a, 맨 뒤 "
            "선물 b, 선물 수 c로 a + 2b + 3c를 출력합니다. 해당하는 선물이 없으면 -1로 계산합니다.",
        ),
    ),
)


# The input

BUILD, MOVE, SWAP, HALVE, ASK_GIFT, ASK_BELT = 100, 200, 300, 400, 500, 600
QUOTAS = {HALVE: 100}

COMMANDS = Field(Text("q (the number of commands)", "q(명령의 수)"), 1, 100_000, small=16, hard_max=200_000)
FIRST_CODE = Choice(Text("the first command", "첫 명령"), (BUILD,))
CODE = Choice(Text("a later command", "그 뒤의 명령"), (ASK_BELT, ASK_GIFT, MOVE, SWAP, HALVE))
BELTS = Field(Text("n (the number of belts)", "n(벨트의 수)"), 2, 100_000, small=4, hard_max=200_000)
GIFTS = Field(Text("m (the number of gifts)", "m(선물의 수)"), 1, 100_000, small=8, hard_max=200_000)
BELT = Field(Text("a belt", "벨트 번호"), 1, 100_000)
GIFT = Field(Text("p (the gift)", "p(선물 번호)"), 1, 100_000)

_SAME_BELT = Text("src and dst must differ.", "src와 dst는 달라야 합니다.")


class Case(NamedTuple):
    belts: int
    initial_belts: list[int]  # the belt on which each gift starts
    commands: list[tuple[int, int, int]]  # the code, and one or two numbers


def read_input(schema: InputSchema) -> Case:
    count = schema.read_turn_count(COMMANDS)
    schema.end_line()
    schema.read_choice(FIRST_CODE)
    belts, gifts = schema.read_size(BELTS), schema.read_size(GIFTS)
    belt, gift = BELT.replace_high(belts), GIFT.replace_high(gifts)
    case = Case(belts, schema.read_numbers(belt, gifts), [])
    for _ in schema.iterate_records(count - 1):
        code = schema.read_choice(CODE)
        first = schema.read_number(gift if code == ASK_GIFT else belt)
        second = 0 if code in (ASK_GIFT, ASK_BELT) else schema.read_number(belt)
        if first == second:
            schema.reject_input("same_belt", _SAME_BELT)
        else:
            case.commands.append((code, first, second))
    schema.check_quotas((command[0] for command in case.commands), QUOTAS)
    return case


# The rules

Belts = dict[int, list[int]]  # by number: the gifts, the front first


def simulate_case(case: Case) -> EventStream:
    belts, outputs = defaultdict(list), []
    for gift, belt in enumerate(case.initial_belts, 1):
        belts[belt].append(gift)
    yield render_start(0, belts)
    for turn, (code, first, second) in enumerate(case.commands, 1):
        if code == ASK_GIFT:
            ahead, behind = find_adjacent_gifts(belts, first)
            outputs.append(ahead + 2 * behind)
            yield render_gift_query(turn, belts, outputs, first, ahead, behind)
        elif code == ASK_BELT:
            gifts = belts[first]
            front, back = (gifts[0], gifts[-1]) if gifts else (-1, -1)
            outputs.append(front + 2 * back + 3 * len(gifts))
            yield render_belt_query(turn, belts, outputs, first, front, back)
        else:
            count = {MOVE: move_all_gifts, SWAP: swap_fronts, HALVE: move_half_of_gifts}[code](
                belts[first], belts[second]
            )
            outputs.append(len(belts[second]))
            yield {MOVE: render_move_all, SWAP: render_swap, HALVE: render_move_half}[code](
                turn, belts, outputs, first, second, count
            )
    return outputs


def move_all_gifts(source: list[int], target: list[int]) -> int:
    """Return the number of gifts that changed belts, as `swap_fronts` and `move_half_of_gifts` do."""
    count = len(source)
    target[:0] = source[:count]
    source.clear()
    return count


def swap_fronts(source: list[int], target: list[int]) -> int:
    source[:1], target[:1] = target[:1], source[:1]
    return len(source[:1] + target[:1])


def move_half_of_gifts(source: list[int], target: list[int]) -> int:
    half = len(source) // 2
    target[:0] = source[:half]
    del source[:half]
    return half


def find_adjacent_gifts(belts: Belts, gift: int) -> tuple[int, int]:
    padded = next([-1, *gifts, -1] for gifts in belts.values() if gift in gifts)
    index = padded.index(gift)
    return padded[index - 1], padded[index + 1]


# The intended solution

Segment = tuple[int, int, int]  # a linked sublist of gifts: first, last, length


class LinkedBelts:
    """-1 is the null link. It indexes a sentinel entry, so the ends of a belt need no special case."""

    def __init__(self, belts: int, gifts: int) -> None:
        self.heads, self.tails, self.counts = [-1] * (belts + 1), [-1] * (belts + 1), [0] * (belts + 1)
        self.next, self.previous = [-1] * (gifts + 2), [-1] * (gifts + 2)

    def pop_front(self, belt: int, count: int) -> Segment:
        """Remove `count` gifts. Only a HALVE command traverses the list, and an input has at most 100 of those."""
        first = last = self.heads[belt]
        if count >= self.counts[belt]:
            segment = first, self.tails[belt], self.counts[belt]
            self.heads[belt], self.tails[belt], self.counts[belt] = -1, -1, 0
            return segment
        if count:
            following = self.next
            for _ in range(count - 1):
                last = following[last]
            self.heads[belt] = following[last]
            self.previous[following[last]] = -1
            self.counts[belt] -= count
        return first, last, count

    def push_front(self, belt: int, segment: Segment) -> None:
        first, last, count = segment
        if count:
            head = self.heads[belt]
            self.next[last], self.previous[head], self.heads[belt] = head, last, first
            self.counts[belt] += count
            if head < 0:
                self.tails[belt] = last


def solve_with_linked_lists(case: Case) -> list[int]:
    belts, outputs = LinkedBelts(case.belts, len(case.initial_belts)), []
    for gift in range(len(case.initial_belts), 0, -1):
        belts.push_front(case.initial_belts[gift - 1], (gift, gift, 1))
    for code, first, second in case.commands:
        if code == ASK_GIFT:
            outputs.append(belts.previous[first] + 2 * belts.next[first])
        elif code == ASK_BELT:
            outputs.append(belts.heads[first] + 2 * belts.tails[first] + 3 * belts.counts[first])
        else:
            if code == SWAP:
                segment = belts.pop_front(first, 1)
                belts.push_front(first, belts.pop_front(second, 1))
            else:
                segment = belts.pop_front(first, belts.counts[first] // (2 if code == HALVE else 1))
            belts.push_front(second, segment)
            outputs.append(belts.counts[second])
    return outputs


# The replay


def build_scene(case: Case) -> Scene:
    return Scene(
        panels={BOARD: Panel(Text("Belts with gifts, front first", "선물이 있는 벨트, 왼쪽이 맨 앞"), "table")},
        value_labels={"score": Text("Lines printed", "출력한 줄")},
        legend={},
    )


def build_frame(belts: Belts, outputs: list[int], caption: Text) -> Frame:
    width = max(map(len, belts.values()))
    rows: list[list[int | str | Text]] = [
        [Text(f"belt {belt}", f"{belt}번 벨트"), *gifts, *["."] * (width - len(gifts))]
        for belt, gifts in sorted(belts.items())
        if gifts
    ]
    if outputs:
        caption += Text(f"Output line {len(outputs)} is {outputs[-1]}.", f"출력 {len(outputs)}번째 줄: {outputs[-1]}")
    return Frame(caption, rows, score=len(outputs))


def render_with_count(belts: Belts, outputs: list[int], target: int, caption: Text) -> Frame:
    count = len(belts[target])
    count_caption = Text(f"Belt {target} now holds {count}.", f"{target}번 벨트의 선물은 이제 {count}개입니다.")
    return build_frame(belts, outputs, caption + count_caption)


@start
def render_start(belts: Belts) -> Frame:
    return build_frame(belts, [], Text("The smaller numbers are in front.", "번호가 작은 선물이 앞에 놓입니다."))


@phase("move-all", "모두 옮기기")
def render_move_all(belts: Belts, outputs: list[int], source: int, target: int, count: int) -> Frame:
    caption = Text(
        f"All that belt {source} holds ({format_count(count, 'gift')}) goes to the front of belt {target}.",
        f"{source}번 벨트의 선물 {count}개를 모두 {target}번 벨트의 맨 앞으로 옮깁니다.",
    )
    return render_with_count(belts, outputs, target, caption)


@phase("swap", "앞 물건 교체")
def render_swap(belts: Belts, outputs: list[int], source: int, target: int, count: int) -> Frame:
    both = Text(f"Belts {source} and {target}", f"{source}번과 {target}번 벨트")
    outcomes = (
        Text("are both empty, so nothing moves.", "모두 비어 있어 그대로 둡니다."),
        Text(
            "have one front gift between them, which changes belts.", "중 한쪽이 비어 있어 맨 앞 선물 하나만 옮깁니다."
        ),
        Text("swap their front gifts.", "맨 앞 선물을 서로 바꿉니다."),
    )
    return render_with_count(belts, outputs, target, both + outcomes[count])


@phase("move-half", "물건 나누기")
def render_move_half(belts: Belts, outputs: list[int], source: int, target: int, count: int) -> Frame:
    caption = Text(
        f"The front half of belt {source}, rounded down ({format_count(count, 'gift')}), "
        f"goes to the front of belt {target}.",
        f"{source}번 벨트의 앞쪽 절반(내림)인 {count}개를 {target}번 벨트의 맨 앞으로 옮깁니다.",
    )
    return render_with_count(belts, outputs, target, caption)


@phase("ask-gift", "선물 정보")
def render_gift_query(belts: Belts, outputs: list[int], gift: int, ahead: int, behind: int) -> Frame:
    caption = Text(
        f"Gift {gift} has a = {ahead} in front and b = {behind} behind (-1 is none), for a + 2b.",
        f"{gift}번 선물의 앞은 a = {ahead}, 뒤는 b = {behind}입니다(없으면 -1). a + 2b를 구합니다.",
    )
    return build_frame(belts, outputs, caption)


@phase("ask-belt", "벨트 정보")
def render_belt_query(belts: Belts, outputs: list[int], belt: int, front: int, back: int) -> Frame:
    count = len(belts[belt])
    caption = Text(
        f"Belt {belt} has front a = {front}, back b = {back} (-1 is none) and count c = {count}, for a + 2b + 3c.",
        f"{belt}번 벨트의 맨 앞은 a = {front}, 맨 뒤는 b = {back}(없으면 -1), 선물 수는 c = {count}입니다. "
        "a + 2b + 3c를 구합니다.",
    )
    return build_frame(belts, outputs, caption)


# The mistakes

MISTAKES = [
    Mistake(
        "half-is-reversed",
        "move-half",
        {"target[:0] = source[:half]": "target[:0] = source[:half][::-1]"},
        Text("The half arrives in reverse", "절반을 옮기면서 순서가 뒤집힘"),
        Text(
            "The gifts keep their order. The program moves them front to front one at a time, which reverses them.",
            "선물의 순서는 그대로여야 합니다. 이 프로그램은 앞에서 하나씩 빼서 앞에 넣어 순서가 뒤집힙니다.",
        ),
    ),
    Mistake(
        "lone-gift-is-halved",
        "move-half",
        {"len(source) // 2": "len(source) // 2 or len(source)"},
        Text("Half of one gift is one", "선물이 하나뿐인데 옮김"),
        Text(
            "Half of one gift rounds down to none. The program moves that gift.",
            "선물이 하나면 절반은 0개라 옮기지 않습니다. 이 프로그램은 그 하나를 옮깁니다.",
        ),
    ),
    Mistake(
        "no-swap-with-an-empty-belt",
        "swap",
        {"source[:1], target[:1] = ": "if source and target:\n    source[:1], target[:1] = "},
        Text("An empty belt gets nothing in a swap", "한쪽이 비면 교체하지 않음"),
        Text(
            "If one belt is empty, the other's front gift moves to it. The program leaves both as they are.",
            "한쪽이 비었으면 다른 쪽의 맨 앞 선물을 그쪽으로 옮깁니다. 이 프로그램은 그대로 둡니다.",
        ),
        variants=[
            {"source[:1], target[:1] = ": f"if {belt}:\n    source[:1], target[:1] = "} for belt in ("source", "target")
        ],
    ),
    Mistake(
        "all-go-to-the-back",
        "move-all",
        {"target[:0] = source[:count]": "target += source"},
        Text("The gifts go to the back", "선물을 뒤에 붙임"),
        Text(
            "Gifts that are moved go in front of those on dst. The program puts them behind.",
            "옮긴 선물은 dst에 있던 선물의 앞에 놓입니다. 이 프로그램은 뒤에 붙입니다.",
        ),
    ),
    Mistake(
        "empty-belt-counts-zero",
        None,
        {"else (-1, -1)": "else (0, 0)"},
        Text("An empty belt prints 0", "빈 벨트에서 0을 출력"),
        Text(
            "An empty belt has a = b = -1, which gives -3. The program uses 0 for both.",
            "빈 벨트는 a = b = -1이라 -3을 출력합니다. 이 프로그램은 둘 다 0으로 계산합니다.",
        ),
    ),
]


# The shapes


def generate_commands(context: GeneratorContext, max_used_belts: int) -> Rows:
    """A small `max_used_belts` makes the lists long, so copying or searching one is slow."""
    count, belts, gifts = context.pick_size(COMMANDS), context.pick_size(BELTS), context.pick_size(GIFTS)
    used = (
        range(1, belts + 1)
        if belts <= max_used_belts
        else [*context.sample(range(1, belts), max_used_belts - 1), belts]
    )
    codes = context.choices((ASK_BELT, ASK_GIFT, MOVE, SWAP), (2, 3, 2, 2), k=count - 1)
    for index in context.sample(range(count - 1), min(count // 4, QUOTAS[HALVE])):
        codes[index] = HALVE
    rows: list[tuple[int, ...]] = [(count,), (BUILD, belts, gifts, *context.choices(used, k=gifts))]
    for code, index in zip(codes, context.choices(range(len(used)), k=count)):
        if code == ASK_BELT:
            rows.append((code, used[index]))
        elif code == ASK_GIFT:
            rows.append((code, 1 + int(context.random() * gifts)))
        else:
            rows.append((code, used[index], used[index - 1 - int(context.random() * (len(used) - 1))]))
    return rows


SHAPES = [
    Shape(
        "random",
        Text("gifts and commands on any belt", "선물과 명령을 아무 벨트에나"),
        # Larger inputs generated value by value would nearly always exceed the HALVE quota.
        lambda context: {} if context.size is Size.SMALL else generate_commands(context, BELTS.high),
    ),
    Shape(
        "long-lines",
        Text("all the gifts go to and fro on two or three belts", "모든 선물이 벨트 두세 개를 오감"),
        lambda context: generate_commands(context, context.randint(2, 3)),
    ),
]

PUZZLE = Puzzle(METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES, fast_solver=solve_with_linked_lists)
