"""Codetree Messenger: the rules propagate every notification. The intended solution counts them by steps left."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from banrye.kit.fields import Choice, Field
from banrye.kit.frames import EventStream, Frame, format_list, phase, start
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape, list_lower_values
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="codetree-messenger",
    title=Text("Codetree Messenger", "코드트리 메신저"),
    aliases=("메신저",),
    exam="2023 H2",
    kind="queries",
    judges=[Codetree(2, 80)],
    source="reconstructed",
    rules=(
        Text(
            "Chat rooms form a binary tree under room 0. `100` gives the parents of rooms 1 to N, then their powers. A "
            "room's notice climbs as many steps as its power, but never out of a room that is switched off. Such a "
            "room still receives notices. All start switched on.",
            "채팅방은 0번이 루트인 이진 트리입니다. `100`은 1~N번 방의 부모와 권한을 차례로 줍니다. 알림은 권한만큼 "
            "위로 올라가지만, 알림망이 꺼진 방에서는 더 올라가지 못합니다. 꺼진 방도 알림을 받기는 하고, 처음에는 모두 "
            "켜져 있습니다.",
        ),
        Text(
            "`200 c` flips c's switch, and `300 c power` sets its power. `400 c1 c2` swaps the parents of two rooms at "
            "the same depth, and their subtrees go with them. `500 c` prints how many other rooms' notices reach c.",
            "`200 c`는 c번 방의 알림망을 켜거나 끄고, `300 c power`는 권한을 바꿉니다. `400 c1 c2`는 깊이가 같은 두 "
            "방의 부모를 맞바꿉니다(서브트리도 따라갑니다). `500 c`는 c번 방까지 알림이 닿는 다른 방의 수를 "
            "출력합니다.",
        ),
    ),
    assumed=Text(
        "banrye assumes the bounds, a depth of at most 20, that no command names room 0, and that c1 and c2 differ.",
        "값의 범위는 추정한 것입니다. 깊이는 20 이하이고, 명령에 0번 방은 나오지 않으며, c1과 c2는 "
        "서로 다르다고 가정했습니다.",
    ),
)


# The input

SET_UP, FLIP, SET_POWER, SWAP, COUNT = 100, 200, 300, 400, 500
MAX_DEPTH = 20

ROOMS = Field(Text("N (the number of rooms)", "N(채팅방의 수)"), 1, 100_000, small=9, hard_max=200_000)
COMMANDS = Field(Text("Q (the number of commands)", "Q(명령의 수)"), 1, 100_000, small=14, hard_max=200_000)
FIRST_CODE = Choice(Text("the first command", "첫 명령"), (SET_UP,))
CODE = Choice(Text("a later command", "그 뒤의 명령"), (FLIP, SET_POWER, SWAP, COUNT))
PARENT = Field(Text("the parent of room {index}", "{index}번 방의 부모"), 0, 100_000)
POWER = Field(Text("a power", "권한"), 1, 100_000, hard_min=0, hard_max=10**9)
ROOM = Field(Text("c (the room)", "c(채팅방 번호)"), 1, 100_000)

_NOT_A_TREE = Text("some room's parents never lead to room 0.", "부모를 따라가도 0번 방이 나오지 않는 방이 있습니다.")
_TOO_MANY_CHILDREN = Text("a room has more than two children.", "자식이 셋 이상인 방이 있습니다.")
_TOO_DEEP = Text("the tree is more than 20 deep.", "트리의 깊이가 20을 넘습니다.")
_DIFFERENT_DEPTHS = Text("the two rooms are at different depths.", "두 방의 깊이가 다릅니다.")
_SAME_ROOM = Text("a room is swapped with itself.", "c1과 c2가 같은 방입니다.")


class Case(NamedTuple):
    parents: list[int]  # these three lists are indexed by room, from 0
    powers: list[int]
    depths: list[int]
    commands: list[tuple[int, int, int]]  # the code, the room, and the power or the other room


def read_input(schema: InputSchema) -> Case:
    size, count = schema.read_size(ROOMS), schema.read_turn_count(COMMANDS)
    room_field, power_field = ROOM.replace_high(size), POWER.replace_high(size)
    schema.end_line()
    schema.read_choice(FIRST_CODE)
    parents, powers = (
        [0, *schema.read_numbers(PARENT.replace_high(size), size)],
        [0, *schema.read_numbers(power_field, size)],
    )
    depths, commands = _compute_depths(schema, parents), []
    for _ in schema.iterate_records(count - 1):
        code, room = schema.read_choice(CODE), schema.read_number(room_field)
        value = (
            schema.read_number(power_field)
            if code == SET_POWER
            else schema.read_number(room_field)
            if code == SWAP
            else 0
        )
        if code == SWAP and depths[room] != depths[value]:
            schema.reject_input("different_depths", _DIFFERENT_DEPTHS)
        elif code == SWAP and room == value:
            schema.report_violation("same_room", _SAME_ROOM)
        commands.append((code, room, value))
    return Case(parents, powers, depths, commands)


def _compute_depths(schema: InputSchema, parents: list[int]) -> list[int]:
    depths = [0] + [-1] * (len(parents) - 1)
    for room in range(len(parents)):
        path = []
        while depths[room] < 0:
            path.append(room)
            room = parents[room]
            if len(path) == len(parents):
                schema.reject_input("not_a_tree", _NOT_A_TREE)
        for child in reversed(path):
            depths[child], room = depths[room] + 1, child
    if max(Counter(parents[1:]).values()) > 2:
        schema.report_violation("too_many_children", _TOO_MANY_CHILDREN)
    if max(depths) > MAX_DEPTH:
        schema.check_size_limit("depth", max(depths), 100)
        schema.report_violation("too_deep", _TOO_DEEP)
    return depths


# The rules


@dataclass
class Chat:
    parents: list[int]
    powers: list[int]
    is_on: list[bool]


def simulate_case(case: Case) -> EventStream:
    chat, answers = Chat(case.parents, case.powers, [True] * len(case.parents)), []
    yield render_start(0, chat)
    for turn, (code, room, value) in enumerate(case.commands, 2):
        if code == FLIP:
            chat.is_on[room] = not chat.is_on[room]
            yield render_flip(turn, chat, room)
        elif code == SET_POWER:
            chat.powers[room] = value
            yield render_power_change(turn, chat, room)
        elif code == SWAP:
            chat.parents[room], chat.parents[value] = chat.parents[value], chat.parents[room]
            yield render_swap(turn, chat, room, value)
        else:
            senders = [sender for sender in range(len(chat.parents)) if room in list_notified_rooms(chat, sender)]
            answers.append(len(senders))
            yield render_count(turn, chat, room, senders, answers[-1], len(answers))
    return answers


def list_notified_rooms(chat: Chat, sender: int) -> list[int]:
    """Return the rooms that receive the notification of `sender`."""
    rooms, current = [], sender
    for _ in range(chat.powers[sender]):
        if current == 0 or not chat.is_on[current]:
            break
        current = chat.parents[current]
        rooms.append(current)
    return rooms


# The intended solution

_BITS = 18  # enough for a count of rooms


def solve_with_step_counts(case: Case) -> list[int]:
    """Count each room's notifications by remaining steps, so that an update changes only the room's ancestors.

    A room's counts are packed as the digits of one integer in base 2 ** _BITS, so one step up is one right shift.
    """
    parents, height, answers = case.parents, max(case.depths), []
    digits = [1 << _BITS * steps for steps in range(height + 1)]
    own_counts = [digits[min(power, height)] for power in case.powers]
    counts, is_on = own_counts.copy(), [False] + [True] * (len(parents) - 1)
    for room in sorted(range(1, len(parents)), key=case.depths.__getitem__, reverse=True):
        counts[parents[room]] += counts[room] >> _BITS

    def propagate_counts(room: int, delta: int, sign: int) -> None:
        while is_on[room] and (delta := delta >> _BITS):
            room = parents[room]
            counts[room] += sign * delta

    for code, room, value in case.commands:
        if code == FLIP:
            propagate_counts(room, counts[room], -1)
            is_on[room] = not is_on[room]
            propagate_counts(room, counts[room], 1)
        elif code == SET_POWER:
            old, own_counts[room] = own_counts[room], digits[min(value, height)]
            counts[room] += own_counts[room] - old
            propagate_counts(room, old, -1)
            propagate_counts(room, own_counts[room], 1)
        elif code == SWAP:
            for child, parent in (room, parents[value]), (value, parents[room]):
                propagate_counts(child, counts[child], -1)
                parents[child] = parent
                propagate_counts(child, counts[child], 1)
        else:
            answers.append(counts[room] % (2**_BITS - 1) - 1)  # the digit sum, minus the room's own notification
    return answers


# The replay

_COLUMNS = [
    Text("room", "방"),
    Text("parent", "부모"),
    Text("power", "권한"),
    Text("switch", "알림망"),
    Text("reaches", "알림이 닿는 방"),
]


def build_scene(case: Case) -> Scene:
    return Scene(
        panels={BOARD: Panel(Text("Chat rooms", "채팅방"), "table", column_labels=_COLUMNS)},
        value_labels={"score": Text("Switched on", "켜진 방")},
        legend={"focus": Text("named by the command", "명령에 나온 방"), "best": Text("counted", "알림을 보낸 방")},
    )


def build_frame(chat: Chat, caption: Text, *focus: int) -> Frame:
    rows: list[tuple[int | str, ...]] = [
        (
            room,
            chat.parents[room],
            chat.powers[room],
            "ON" if is_on else "OFF",
            format_list(list_notified_rooms(chat, room)) or "-",
        )
        for room, is_on in enumerate(chat.is_on)
    ]
    return Frame(caption, rows[1:], score=sum(chat.is_on[1:])).mark_cells("focus", _list_room_cells(focus))


def _list_room_cells(rooms: Iterable[int]) -> list[tuple[int, int]]:
    return [(room - 1, 0) for room in rooms]


@start
def render_start(chat: Chat) -> Frame:
    return build_frame(
        chat, Text("`100` sets up the rooms, all switched on.", "`100`: 모든 방의 알림망이 켜져 있습니다.")
    )


@phase("flip", "알림망 설정")
def render_flip(chat: Chat, room: int) -> Frame:
    if chat.is_on[room]:
        caption = Text(f"Room {room} is switched on again.", f"{room}번 방의 알림망을 다시 켭니다.")
    else:
        caption = Text(
            f"Room {room} is switched off. It still gets notices, but sends none up.",
            f"{room}번 방의 알림망을 끕니다. 알림을 받기는 하지만 위로 보내지 않습니다.",
        )
    return build_frame(chat, caption, room)


@phase("power", "권한 변경")
def render_power_change(chat: Chat, room: int) -> Frame:
    power = chat.powers[room]
    return build_frame(
        chat, Text(f"Room {room}'s power is now {power}.", f"{room}번 방의 권한은 이제 {power}입니다."), room
    )


@phase("swap", "부모 교환")
def render_swap(chat: Chat, room: int, other: int) -> Frame:
    if chat.parents[room] == chat.parents[other]:
        caption = Text(
            f"Rooms {room} and {other} have the same parent, so nothing changes.",
            f"{room}번과 {other}번 방은 부모가 같아 그대로입니다.",
        )
    else:
        caption = Text(
            f"Rooms {room} and {other} swap parents, and take their subtrees along.",
            f"{room}번과 {other}번 방의 부모를 맞바꿉니다. 서브트리도 따라갑니다.",
        )
    return build_frame(chat, caption, room, other)


@phase("count", "조회")
def render_count(chat: Chat, room: int, senders: list[int], count: int, line: int) -> Frame:
    caption = Text(
        f"Output line {line} is how many rooms' notices reach room {room}: {count}.",
        f"{room}번 방까지 알림이 닿는 방의 수를 출력합니다({line}번째 줄): {count}",
    )
    return build_frame(chat, caption, room).mark_cells("best", _list_room_cells(senders))


# The mistakes

_OFF_RULE = Text(
    "A room that is off gets notices, but sends none up.", "알림망이 꺼진 방은 알림을 받되 위로 보내지 않습니다."
)

MISTAKES = [
    Mistake(
        "off-room-gets-nothing",
        "count",
        {"len(senders))": "len(senders) if chat.is_on[room] else 0)"},
        Text("A room that is off gets nothing", "꺼진 방은 알림을 못 받음"),
        _OFF_RULE + Text("The program counts no notices for it.", "이 프로그램은 꺼진 방이 받는 알림을 세지 않습니다."),
        [{"len(senders))": "len(senders) if chat.is_on[room] else -1)"}],
    ),
    Mistake(
        "notices-pass-an-off-room",
        "flip",
        {"not chat.is_on[current]": "not chat.is_on[sender]"},
        Text("Notices pass through a room that is off", "아래에서 온 알림이 꺼진 방을 통과"),
        _OFF_RULE + Text("The program stops only its own.", "이 프로그램은 그 방 자신의 알림만 막습니다."),
    ),
    Mistake(
        "one-step-short",
        "count",
        {"range(chat.powers[sender])": "range(chat.powers[sender] - 1)"},
        Text("A notice stops one step short", "알림이 한 칸 덜 올라감"),
        Text(
            "With power 1, a notice reaches the parent. The program's notices stop a step earlier.",
            "권한이 1이면 부모까지 알림이 갑니다. 이 프로그램은 한 칸 덜 올려 보냅니다.",
        ),
    ),
    Mistake(
        "weak-room-blocks-the-way",
        "count",
        {
            "rooms.append(current)": (
                "if any(chat.powers[each] < distance for distance, each in enumerate(rooms[::-1], 1)):\n"
                "    break\nrooms.append(current)"
            )
        },
        Text("A weak room hides those below it", "권한이 모자란 방에서 탐색을 멈춤"),
        Text(
            "Only the sender's power counts. The program doesn't look below a room whose own notice falls short.",
            "알림이 닿는지는 보낸 방의 권한으로만 정해집니다. 이 프로그램은 권한이 모자란 방을 만나면 그 아래를 보지 "
            "않습니다.",
        ),
    ),
    Mistake(
        "swap-switches-on",
        "swap",
        {"yield render_swap(": "chat.is_on[room] = chat.is_on[value] = True\nyield render_swap("},
        Text("A swap switches both rooms on", "부모를 바꾸면서 알림망을 켬"),
        Text(
            "A room that is off stays off under its new parent. The program switches it on.",
            "꺼진 방은 부모가 바뀌어도 꺼져 있습니다. 이 프로그램은 교환한 뒤 두 방을 모두 켭니다.",
        ),
    ),
]


# The shapes


def _generate_tree(context: GeneratorContext, size: int, chain_probability: float) -> tuple[list[int], list[int]]:
    """Return parents and depths. With `chain_probability`, a room takes the last free slot, which extends a chain."""
    parents, depths, free = [0], [0], [0, 0]  # `free` lists a room once per unused child slot
    for room in range(1, size + 1):
        index = -1 if context.random() < chain_probability else int(context.random() * len(free))
        parents.append(parent := free[index])
        free[index] = free[-1]
        free.pop()
        depths.append(depths[parent] + 1)
        free += [room, room] * (depths[room] < MAX_DEPTH)
    return parents, depths


def generate_commands(context: GeneratorContext, size: int, count: int, chain_probability: float) -> Rows:
    """Generate commands, with most COUNT commands near the root, where a subtree search is slow.

    A long input also has FLIP commands near the root, which are slow for a program that keeps lists of senders.
    Each is undone immediately, since it would disconnect much of the tree for the remaining commands.
    """
    parents, depths = _generate_tree(context, size, chain_probability)
    levels: list[list[int]] = [[] for _ in range(MAX_DEPTH + 1)]
    for room, depth in enumerate(depths):
        levels[depth].append(room)
    # Few distinct powers, since an accepted program keeps a count for each. `_build_rows` caps them at N.
    power_pools = (1, 2, 3), range(1, min(size, MAX_DEPTH + 2) + 1), (1, 2, MAX_DEPTH, size, size)
    is_long = count >= 1000
    powers = context.choice(power_pools[1:] if is_long else power_pools)  # high powers, so notifications travel far
    weights = 1, 1, 1, 12 if is_long else 2.5  # so that accepted Python programs finish in time
    commands = []
    for code in [*context.choices(CODE.options, weights, k=max(count - 2, 0)), COUNT][: count - 1]:
        room = 1 + int(size ** context.random() - 1 if code == COUNT else size * context.random())
        if code == SWAP and (other := context.choice(levels[depths[room]])) != room:
            commands.append((code, room, other))
        elif code == SET_POWER:
            commands.append((code, room, context.choice(powers)))
        elif code == FLIP and is_long and context.random() < 0.2:
            commands += [(FLIP, int(size ** context.random()), 0)] * 2
        else:
            commands.append((FLIP if code == FLIP else COUNT, room, 0))
    del commands[count - 1 :]
    rooms = list(range(1, size + 1))
    if context.random() < 0.5:
        context.shuffle(rooms)  # so a parent's number may be above its child's
    return _build_rows(Case(parents, [0, *context.choices(powers, k=size)], depths, commands), rooms)


def _build_rows(case: Case, rooms: Sequence[int]) -> Rows:
    """Return the input for only `rooms`, renumbered in that order. Room 0 replaces a removed parent."""
    numbers = [0] * len(case.parents)
    for number, room in enumerate(rooms, 1):
        numbers[room] = number
    size, rows = len(rooms), list[tuple[int, ...]]()
    for code, room, value in case.commands:
        if numbers[room] and code in (FLIP, COUNT):
            rows.append((code, numbers[room]))
        elif numbers[room] and (code == SET_POWER or numbers[value]):
            rows.append((code, numbers[room], min(value, size) if code == SET_POWER else numbers[value]))
    parents, powers = [numbers[case.parents[room]] for room in rooms], [min(case.powers[room], size) for room in rooms]
    return [(size, len(rows) + 1), (SET_UP, *parents, *powers), *rows]


def generate_room_reductions(case: Case) -> Iterator[Rows]:
    """Remove the deepest unused rooms, then single rooms. Removing a range of room numbers rarely leaves a tree."""
    rooms = sorted(range(1, len(case.parents)), key=case.depths.__getitem__)
    needed = {room for code, first, second in case.commands for room in (first, second * (code == SWAP))}
    for room in reversed(rooms):
        if room in needed:
            needed.add(case.parents[room])
    optional = [room for room in rooms if room not in needed]
    for kept_count in list_lower_values(len(optional), 0):
        kept_rooms = needed.union(optional[:kept_count])
        yield _build_rows(case, [room for room in rooms if room in kept_rooms] or rooms[:1])
    for removed in reversed(rooms) if 1 < len(rooms) < 100 else ():
        yield _build_rows(case, [room for room in rooms if room != removed])


SHAPES = [
    Shape(
        "random",
        Text("a bushy tree, counted mostly near the top", "무성한 트리의 위쪽 방을 주로 조회"),
        lambda context: generate_commands(context, context.pick_size(ROOMS), context.pick_size(COMMANDS), 0),
    ),
    Shape(
        "deep",
        Text("few rooms, in chains up to 20 deep", "적은 수의 방이 깊이 20까지 이어짐"),
        lambda context: generate_commands(
            context, min(context.pick_size(ROOMS), 60), min(context.pick_size(COMMANDS), 600), 0.85
        ),
    ),
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    fast_solver=solve_with_step_counts,
    reduction_pass=generate_room_reductions,
)
