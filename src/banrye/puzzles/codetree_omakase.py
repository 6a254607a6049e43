"""Codetree Omakase: the rules move every piece at each command. The intended solution computes when each is eaten."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from string import ascii_lowercase
from typing import NamedTuple

from banrye.kit.fields import Choice, Field, Word
from banrye.kit.frames import EventStream, Frame, format_list, phase, start
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape, Size, generate_deletions, list_lower_values
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text, format_count

METADATA = PuzzleMetadata(
    id="codetree-omakase",
    title=Text("Codetree Omakase", "코드트리 오마카세"),
    aliases=("오마카세",),
    exam="2023 H2",
    kind="queries",
    judges=[Codetree(1.5, 80)],
    source="reconstructed",
    rules=(
        Text(
            "A round belt passes seats 0 to L - 1, and each second its sushi moves from x to (x + 1) mod L. "
            "`100 t x name` puts a piece with that name at x. `200 t x name n` seats that guest at x. `300 t` prints "
            "how many guests are seated, and how many pieces are on the belt.",
            "원형 벨트 앞에 0번부터 L - 1번까지 자리가 있고, 초밥은 1초마다 x에서 (x + 1) mod L로 움직입니다. "
            "`100 t x name`은 그 이름이 적힌 초밥을 x에 올리고, `200 t x name n`은 그 손님을 x에 앉힙니다. `300 t`는 "
            "앉아 있는 손님 수와 남은 초밥 수를 출력합니다.",
        ),
        Text(
            "Guests eat every piece with their name that is in front of them, and leave as soon as they have had n. "
            "Within a second the belt moves, then a piece or a guest arrives, then guests eat, and a photo comes last.",
            "손님은 자기 앞에 온 자기 이름의 초밥을 모두 바로 먹고, n개를 먹으면 곧바로 떠납니다. 같은 시각에는 벨트 "
            "회전, 초밥 놓기나 손님 입장, 먹기, 사진 촬영 순으로 진행됩니다.",
        ),
        Text(
            "Each name has one guest, who finds the seat free, and exactly n pieces, made before or after.",
            "이름마다 손님은 한 번만 와서 빈자리에 앉고, 그 이름의 초밥은 입장 전후를 합쳐 정확히 n개입니다.",
        ),
    ),
    assumed=Text("banrye assumes that n is at least 1.", "n은 1 이상이라고 가정했습니다."),
)


# The input

SUSHI, GUEST, PHOTO = 100, 200, 300
MAX_NAMES = 15_000

SEATS = Field(Text("L (the length of the belt)", "L(벨트의 길이)"), 3, 10**9, small=7, hard_min=1)
COMMANDS = Field(Text("Q (the number of commands)", "Q(명령의 수)"), 1, 100_000, small=16, hard_max=200_000)
CODE = Choice(Text("a command", "명령"), (SUSHI, GUEST, PHOTO))
TIME = Field(Text("t (the time)", "t(시각)"), 1, 10**9, small=3)
POSITION = Field(Text("x (the position)", "x(위치)"), 0, 10**9 - 1)
NAME = Word(Text("a name of 1 to 30 small letters", "이름(소문자 1~30자)"), "[a-z]{1,30}", tuple("abcdef"))
APPETITE = Field(Text("n (the pieces to eat)", "n(먹을 초밥의 수)"), 1, 100_000, small=3)

_TIME_NOT_INCREASING = Text("t must be greater than the last command's.", "t는 앞 명령의 t보다 커야 합니다.")
_DUPLICATE_GUEST = Text("this guest has come before.", "이미 왔던 손님입니다.")
_NO_PHOTO = Text("there is no `300`.", "`300` 명령이 없습니다.")
_TOO_MANY_NAMES = Text("there are more than 15,000 names.", "이름이 15,000가지를 넘습니다.")
_PIECE_COUNT_MISMATCH = Text(
    "each name must have one guest and exactly n pieces.", "이름마다 손님 한 명과 초밥이 정확히 n개 있어야 합니다."
)
_SEAT_TAKEN = Text("a guest arrives at a seat that is taken.", "다른 손님이 앉아 있는 자리에 오는 손님이 있습니다.")


class Command(NamedTuple):
    code: int
    time: int
    position: int = 0
    name: str = ""
    appetite: int = 0


class Case(NamedTuple):
    seats: int
    commands: list[Command]


def read_input(schema: InputSchema) -> Case:
    case = Case(schema.read_number(SEATS), [])
    position, guests, latest = POSITION.replace_high(case.seats - 1), dict[str, Command](), 0
    for _ in schema.iterate_records(schema.read_turn_count(COMMANDS)):
        code, time = schema.read_choice(CODE), schema.read_increasing(TIME)
        if time <= latest:
            schema.reject_input("impossible_value", _TIME_NOT_INCREASING)
        latest = time
        if code == PHOTO:
            case.commands.append(Command(code, time))
            continue
        command = Command(
            code,
            time,
            schema.read_number(position),
            schema.read_word(NAME),
            schema.read_number(APPETITE) if code == GUEST else 0,
        )
        if code == GUEST and guests.setdefault(command.name, command) is not command:
            schema.reject_input("comes_twice", _DUPLICATE_GUEST)
        else:
            case.commands.append(command)
    check_guarantees(schema, case, guests)
    return case


def check_guarantees(schema: InputSchema, case: Case, guests: dict[str, Command]) -> None:
    if all(command.code != PHOTO for command in case.commands):
        schema.report_violation("no_photo", _NO_PHOTO)
    if len(guests) > MAX_NAMES:
        schema.report_violation("too_many_names", _TOO_MANY_NAMES)
    piece_counts = Counter(command.name for command in case.commands if command.code == SUSHI)
    if piece_counts != {name: guest.appetite for name, guest in guests.items()}:
        schema.report_violation("left_over", _PIECE_COUNT_MISMATCH)
    elif len({guest.position for guest in guests.values()}) < len(guests):
        meals, departures = compute_meal_times(case), dict[int, int]()
        for name, guest in guests.items():
            if departures.get(guest.position, 0) >= guest.time:
                schema.report_violation("seat_taken", _SEAT_TAKEN)
            departures[guest.position] = meals[name][-1]


def build_rows(seats: int, commands: list[Command]) -> Rows:
    """Return the input with each n set to the guest's piece count, and unmatched guests and pieces removed."""
    piece_counts = Counter(command.name for command in commands if command.code == SUSHI)
    guests = {command.name for command in commands if command.code == GUEST}
    rows: list[tuple[int | str, ...]] = []
    for code, time, position, name, _ in commands:
        if code == PHOTO:
            rows.append((code, time))
        elif name in guests and name in piece_counts:
            rows.append(
                (code, time, position, name) if code == SUSHI else (code, time, position, name, piece_counts[name])
            )
    return [(seats, len(rows)), *rows]


def generate_reductions(case: Case) -> Iterator[Rows]:
    """Shorten the belt or remove commands. `build_rows` keeps each guest's n equal to the piece count."""
    for seats in list_lower_values(case.seats, SEATS.low):
        yield build_rows(seats, [command._replace(position=command.position % seats) for command in case.commands])
    yield from (build_rows(case.seats, commands) for commands in generate_deletions(case.commands))


# The rules


@dataclass
class Piece:
    name: str
    position: int


@dataclass
class Guest:
    seat: int
    appetite: int  # the pieces still to eat


@dataclass
class Shop:
    seats: int
    time: int = 0
    belt: list[Piece] = field(default_factory=list)
    guests: dict[str, Guest] = field(default_factory=dict)


def simulate_case(case: Case) -> EventStream:
    shop, answers = Shop(case.seats), []
    yield render_start(0, shop)
    for turn, (code, time, position, name, appetite) in enumerate(case.commands, 1):
        seconds = time - shop.time
        yield render_rotation(turn, shop, seconds, run_belt(shop, seconds))
        if code == SUSHI:
            shop.belt.append(Piece(name, position))
            yield render_sushi(turn, shop, name, position, run_belt(shop, 0))
        elif code == GUEST:
            shop.guests[name] = Guest(position, appetite)
            yield render_guest(turn, shop, name, position, run_belt(shop, 0))
        else:
            answers.append(f"{len(shop.guests)} {len(shop.belt)}")
            yield render_photo(turn, shop, len(answers))
    return answers


def run_belt(shop: Shop, seconds: int) -> list[str]:
    """Advance the belt, and return the names of the pieces eaten. In 0 `seconds`, guests eat what is at their seat."""
    eaten, remaining = [], []
    for piece in shop.belt:
        guest = shop.guests.get(piece.name)
        if guest and (guest.seat - piece.position) % shop.seats <= seconds:
            eaten.append(piece.name)
            guest.appetite -= 1
            if guest.appetite == 0:
                del shop.guests[piece.name]
        else:
            piece.position = (piece.position + seconds) % shop.seats
            remaining.append(piece)
    shop.belt, shop.time = remaining, shop.time + seconds
    return eaten


# The intended solution


def compute_meal_times(case: Case) -> dict[str, list[int]]:
    """Return the times at which each guest eats. Position minus time is invariant, so no piece has to be moved."""
    guests = {command.name: command for command in case.commands if command.code == GUEST}
    meals = defaultdict(list)
    for code, time, position, name, _ in case.commands:
        if code == SUSHI and (guest := guests.get(name)):
            start_time = max(time, guest.time)
            meals[name].append(start_time + (guest.position - start_time - (position - time)) % case.seats)
    return {name: sorted(meals[name])[: guest.appetite] for name, guest in guests.items()}


def solve_with_meal_times(case: Case) -> list[str]:
    """Answer each photo with the arrivals so far minus the departures up to its time, found by binary search."""
    meals = compute_meal_times(case)
    eaten = sorted(time for times in meals.values() for time in times)
    exits = sorted(meals[name][-1] for *_, name, n in case.commands if n and len(meals[name]) == n)
    arrived, answers = {SUSHI: 0, GUEST: 0}, []
    for code, time, _, _, _ in case.commands:
        if code == PHOTO:
            answers.append(f"{arrived[GUEST] - bisect_right(exits, time)} {arrived[SUSHI] - bisect_right(eaten, time)}")
        else:
            arrived[code] += 1
    return answers


# The replay

GUESTS = "guests"


def build_scene(case: Case) -> Scene:
    name = Text("name", "이름")
    return Scene(
        panels={
            BOARD: Panel(Text("Sushi", "초밥"), "table", column_labels=[name, Text("position", "위치")]),
            GUESTS: Panel(
                Text("Guests", "손님"),
                "table",
                column_labels=[name, Text("seat", "자리"), Text("still to eat", "더 먹을 개수")],
            ),
        },
        value_labels={"score": Text("Pieces", "남은 초밥"), "time": Text("Time", "시각")},
        legend={},
    )


def build_frame(shop: Shop, caption: Text, eaten: list[str]) -> Frame:
    if meals := format_list(f"{name} × {count}" for name, count in Counter(eaten).items()):
        caption += Text(f"Eaten on reaching their guests: {meals}.", f"주인 앞에 와서 먹힌 초밥: {meals}.")
    if finished := format_list(name for name in dict.fromkeys(eaten) if name not in shop.guests):
        caption += Text(f"Full, and gone: {finished}.", f"다 먹고 떠난 손님: {finished}.")
    guests = [(name, guest.seat, guest.appetite) for name, guest in shop.guests.items()]
    pieces = [(piece.name, piece.position) for piece in shop.belt]
    return Frame(caption, pieces, score=len(pieces), time=shop.time).add_grid(GUESTS, guests)


@start
def render_start(shop: Shop) -> Frame:
    caption = Text(f"The belt and its {shop.seats} seats are empty.", f"벨트와 자리 {shop.seats}개가 비어 있습니다.")
    return build_frame(shop, caption, [])


@phase("belt", "벨트 회전")
def render_rotation(shop: Shop, seconds: int, eaten: list[str]) -> Frame:
    caption = Text(
        f"The belt moves for {format_count(seconds, 'second')}, until time {shop.time}.",
        f"{shop.time}초까지 벨트가 {seconds}칸 돕니다.",
    )
    return build_frame(shop, caption, eaten)


@phase("sushi", "초밥 놓기")
def render_sushi(shop: Shop, name: str, position: int, eaten: list[str]) -> Frame:
    caption = Text(f"A piece for {name} is put at {position}.", f"{name}의 초밥을 {position}번 위치에 올립니다.")
    return build_frame(shop, caption, eaten)


@phase("guest", "손님 입장")
def render_guest(shop: Shop, name: str, seat: int, eaten: list[str]) -> Frame:
    return build_frame(
        shop, Text(f"Guest {name} takes seat {seat}.", f"{name} 손님이 {seat}번 자리에 앉습니다."), eaten
    )


@phase("photo", "사진 촬영")
def render_photo(shop: Shop, line: int) -> Frame:
    counts = f"{len(shop.guests)} {len(shop.belt)}"
    caption = Text(
        f"Output line {line} counts the guests, then the pieces: {counts}.",
        f"손님 수와 초밥 수를 출력합니다({line}번째 줄): {counts}",
    )
    return build_frame(shop, caption, [])


# The mistakes

MISTAKES = [
    Mistake(
        "photo-before-eating",
        "belt",
        {"<= seconds": "< seconds"},
        Text("The photo comes before that second's eating", "먹기 전에 사진을 찍음"),
        Text(
            "A piece that reaches its guest at time t is not in the photo at t. The program still counts it.",
            "t초에 주인 앞에 온 초밥은 t초의 사진에 나오지 않습니다. 이 프로그램은 그 초밥도 셉니다.",
        ),
    ),
    Mistake(
        "waits-a-whole-lap",
        "guest",
        {"(guest.seat - piece.position) % shop.seats": "((guest.seat - piece.position) % shop.seats or shop.seats)"},
        Text("A piece that is already there goes round once", "바로 앞의 초밥을 한 바퀴 뒤에 먹음"),
        Text(
            "A piece is eaten at once if it is put in front of its guest, or the guest sits down at it. The program "
            "waits L seconds.",
            "초밥이 주인 앞에 놓이거나 주인이 초밥 앞에 앉으면 바로 먹습니다. 이 프로그램은 L초를 기다립니다.",
        ),
    ),
    Mistake(
        "eats-only-at-commands",
        "belt",
        {"<= seconds": "== seconds % shop.seats"},
        Text("Guests eat only when a command comes", "명령이 있는 시각에만 먹음"),
        Text(
            "Guests eat between commands too. The program compares positions only at the commands' times.",
            "명령과 명령 사이에도 초밥을 먹습니다. 이 프로그램은 명령이 주어진 시각에만 위치를 비교합니다.",
        ),
    ),
    Mistake(
        "still-until-the-guest-comes",
        "belt",
        {"(piece.position + seconds)": "(piece.position + seconds * bool(guest))"},
        Text("A piece stands still until its guest comes", "주인이 올 때까지 초밥이 멈춰 있음"),
        Text(
            "A piece moves from the moment it is made. The program measures from where it was put, however late the "
            "guest is.",
            "초밥은 놓인 순간부터 돕니다. 이 프로그램은 손님이 늦게 와도 처음 놓인 위치에서 거리를 잽니다.",
        ),
    ),
    Mistake(
        "negative-distance",
        "belt",
        {"(guest.seat - piece.position) % shop.seats": "guest.seat - piece.position"},
        Text("A piece past its guest is eaten at once", "지나간 초밥까지의 거리가 음수"),
        Text(
            "A piece beyond its guest's seat must go round through 0. The program's distance is negative there, as % "
            "leaves it in C++ and Java.",
            "손님 자리를 지난 초밥은 0번을 거쳐 돌아와야 합니다. 이 프로그램은 이때 거리가 음수가 됩니다. C++와 "
            "Java에서는 음수에 %를 해도 음수입니다.",
        ),
        variants=[{"(guest.seat - piece.position) % shop.seats": "abs(guest.seat - piece.position)"}],
    ),
]


# The shapes


def generate_commands(context: GeneratorContext, *, is_crowded: bool) -> Rows:
    """Generate commands for up to thousands of waiting guests if `is_crowded`, otherwise for one or two."""
    seats, count, is_small = context.pick_size(SEATS), context.pick_size(COMMANDS), context.size is Size.SMALL
    count = count if is_crowded else min(count, 3000)
    photo_count = (count + 2) // 3
    guest_count = min((count - photo_count) // 2, seats, MAX_NAMES if is_crowded else context.randint(1, 2))
    prefix = "" if is_small else context.choice(("", "z" * 27))
    suffixes = product(ascii_lowercase, repeat=1 if guest_count <= 26 else 3)
    names = [prefix + "".join(letters) for _, letters in zip(range(guest_count), suffixes)]
    positions = context.sample(range(seats), guest_count)
    if is_small and guest_count > 1 and context.random() < 0.4:
        positions[1] = positions[0]  # valid only if one leaves before the other arrives
    owners = names + context.choices(names, k=count - photo_count - 2 * guest_count) if names else []
    orders = [(GUEST, position, name) for position, name in zip(positions, names)]
    orders += zip([SUSHI] * len(owners), context.choices(range(seats), k=len(owners)), owners)
    orders += [(PHOTO, 0, "")] * (count - len(orders) - 1)
    context.shuffle(orders)
    end = count * context.choice((1, 2, 4)) if is_small or seats < count else TIME.high
    times = sorted(context.sample(range(1, end + 1), count))
    return build_rows(
        seats, [Command(code, t, x, name) for t, (code, x, name) in zip(times, [*orders, (PHOTO, 0, "")])]
    )


SHAPES = [
    Shape(
        "random",
        Text("one or two guests, in up to 3,000 commands", "손님은 한두 명, 명령은 3,000개까지"),
        lambda context: generate_commands(context, is_crowded=False),
    ),
    Shape(
        "crowd",
        Text("many guests at once", "손님이 한꺼번에 많음"),
        lambda context: generate_commands(context, is_crowded=True),
    ),
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    fast_solver=solve_with_meal_times,
    reduction_pass=generate_reductions,
)
