"""Queen Ant: binary search for the minimum sufficient time. The fast solver also bisects for each ant's last nest."""

from bisect import bisect_left, bisect_right
from itertools import pairwise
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
    id="queen-ant",
    title=Text("Queen Ant", "여왕 개미"),
    aliases=(),
    exam="2025 H1",
    kind="queries",
    judges=[Codetree()],
    source="reconstructed",
    rules=(
        Text(
            "`100 N x1 ... xN` builds nests 1 to N at rising positions on a line. `200 p` builds the next number at p, "
            "beyond all earlier ones. `300 q` demolishes nest q, and the others keep their numbers.",
            "`100 N x1 ... xN`은 수직선 위에 1번부터 N번까지의 개미집을 오름차순으로 짓습니다. `200 p`는 지금까지의 "
            "어느 집보다 큰 좌표 p에 다음 번호의 집을 짓습니다. `300 q`는 q번 집을 철거하고, 다른 집의 번호는 "
            "그대로입니다.",
        ),
        Text(
            "`400 r` sends r ants, each from a nest of its choice, to the right at 1 a second. It prints the least "
            "time in which they visit every standing nest. The queen's nest at 0 needs no visit. It comes at most 100 "
            "times.",
            "`400 r`은 개미 r마리가 원하는 집에서 동시에 출발해 오른쪽으로 1초에 1씩 갈 때, 남아 있는 집을 모두 "
            "정찰하는 최소 시간을 출력합니다. 좌표 0의 여왕 개미 집은 정찰하지 않아도 됩니다. 최대 100번 나옵니다.",
        ),
    ),
    assumed=Text(
        "banrye assumes that `100` comes first and only once, that a nest always stands, and that r is at most the "
        "number standing.",
        "`100` 명령은 맨 처음에 한 번만 나오고, 집은 항상 하나 이상 남으며, r은 남은 집의 수 이하라고 가정했습니다.",
    ),
)


# The input

FOUND, BUILD, DEMOLISH, SCOUT = 100, 200, 300, 400
QUOTAS = {BUILD: 10_000, DEMOLISH: 10_000, SCOUT: 100}

COMMANDS = Field(Text("Q (the number of commands)", "Q(명령의 수)"), 1, 20_000, small=10, hard_max=40_000)
FIRST_CODE = Choice(Text("the first command", "첫 명령"), (FOUND,))
CODE = Choice(Text("a later command", "그 뒤의 명령"), (SCOUT, BUILD, DEMOLISH))
NESTS = Field(Text("N (the number of nests)", "N(개미집의 수)"), 1, 10_000, small=7, hard_max=40_000)
POSITION = Field(Text("a nest's position, in rising order", "개미집의 좌표(오름차순)"), 1, 10**9, hard_max=10**12)
NEST = Field(Text("q (the nest)", "q(개미집 번호)"), 1, 20_000)
ANTS = Field(Text("r (the number of ants)", "r(개미의 수)"), 1, 20_000, hard_max=10**9)

_NOT_INCREASING = Text("each nest must lie beyond all earlier ones.", "개미집의 좌표는 앞의 어느 집보다도 커야 합니다.")
_ALREADY_DEMOLISHED = Text("this nest has been demolished already.", "이미 철거한 개미집입니다.")
_LAST_NEST = Text("no nest is left standing.", "개미집이 하나도 남지 않습니다.")
_TOO_MANY_ANTS = Text("there are more ants than standing nests.", "개미가 남은 개미집보다 많습니다.")


class Case(NamedTuple):
    positions: list[int]
    commands: list[tuple[int, int]]


def read_input(schema: InputSchema) -> Case:
    command_count = schema.read_turn_count(COMMANDS)
    schema.end_line()
    schema.read_choice(FIRST_CODE)
    last_number = schema.read_size(NESTS)
    case = Case(schema.read_numbers(POSITION, last_number), [])
    if any(one >= other for one, other in pairwise(case.positions)):
        schema.reject_input("not_rising", _NOT_INCREASING)
    last_position, demolished_numbers = case.positions[-1], set[int]()
    for _ in schema.iterate_records(command_count - 1):
        code = schema.read_choice(CODE)
        number = schema.read_number(
            NEST.replace_high(last_number) if code == DEMOLISH else POSITION if code == BUILD else ANTS
        )
        if code == BUILD and number <= last_position:
            schema.reject_input("not_rising", _NOT_INCREASING)
            continue
        if code == DEMOLISH and number in demolished_numbers:
            schema.reject_input("demolished_twice", _ALREADY_DEMOLISHED)
            continue
        if code == BUILD:
            last_number, last_position = last_number + 1, number
        elif code == DEMOLISH:
            demolished_numbers.add(number)
            if len(demolished_numbers) == last_number:
                schema.report_violation("no_nests", _LAST_NEST)
        elif number + len(demolished_numbers) > last_number:
            schema.report_violation("spare_ants", _TOO_MANY_ANTS)
        case.commands.append((code, number))
    schema.check_quotas((code for code, _ in case.commands), QUOTAS)
    return case


# The rules

Nests = dict[int, int]  # the position of each existing nest, by number


def simulate_case(case: Case) -> EventStream:
    nests, outputs = dict(enumerate(case.positions, 1)), []
    last_number = len(nests)
    yield render_start(0, nests)
    for turn, (code, number) in enumerate(case.commands, 1):
        if code == BUILD:
            last_number += 1
            nests[last_number] = number
            yield render_build(turn, nests, last_number)
        elif code == DEMOLISH:
            nests.pop(number, None)
            yield render_demolish(turn, nests, number)
        else:
            time = find_min_time(list(nests.values()), number)
            outputs.append(time)
            yield render_scout(turn, nests, number, time, len(outputs))
    return outputs


def find_min_time(positions: list[int], ants: int) -> int:
    """Binary search on the time, which is valid because a longer time never needs more ants."""
    low, high = 0, max(positions, default=0)
    while low < high:
        middle = (low + high) // 2
        if len(choose_start_positions(positions, middle)) <= ants:
            high = middle
        else:
            low = middle + 1
    return low


def choose_start_positions(positions: list[int], time: int) -> list[int]:
    """Greedily start an ant at the first nest that the previous ant cannot reach within `time`."""
    chosen: list[int] = []
    for position in positions:
        if not chosen or position - chosen[-1] > time:
            chosen.append(position)
    return chosen


# The intended solution


def solve_with_bisection(case: Case) -> list[int]:
    positions, outputs = list(case.positions), []  # 0 marks a demolished nest
    for code, number in case.commands:
        if code == BUILD:
            positions.append(number)
        elif code == DEMOLISH:
            positions[number - 1] = 0
        else:
            outputs.append(bisect_min_time(list(filter(None, positions)), number))
    return outputs


def bisect_min_time(positions: list[int], ants: int) -> int:
    def is_feasible_by_bisection(time: int) -> bool:
        index = 0
        for _ in range(ants):
            index = bisect_right(positions, positions[index] + time, index)
            if index == len(positions):
                return True
        return False

    def is_feasible_by_scan(time: int) -> bool:
        remaining, covered_until = ants, 0
        for position in positions:
            if position > covered_until:
                remaining, covered_until = remaining - 1, position + time
        return remaining >= 0

    if ants >= len(positions):
        return 0
    upper_bound = (positions[-1] - positions[0]) // ants  # always feasible
    # One bisection costs about as much as scanning ten nests.
    return bisect_left(
        range(upper_bound), True, key=is_feasible_by_bisection if 10 * ants < len(positions) else is_feasible_by_scan
    )


# The replay


def build_scene(case: Case) -> Scene:
    columns = [Text("nest", "번호"), Text("position", "좌표"), Text("ant", "개미"), Text("reached at", "도착 시각")]
    return Scene(
        panels={BOARD: Panel(Text("Standing nests", "남은 개미집"), "table", column_labels=columns)},
        value_labels={"score": Text("Nests", "개미집 수")},
        legend={},
    )


def build_frame(nests: Nests, caption: Text) -> Frame:
    rows: list[tuple[int | str, ...]] = [(number, position, "-", "-") for number, position in nests.items()]
    return Frame(caption, rows, score=len(nests))


@start
def render_start(nests: Nests) -> Frame:
    caption = Text("Each row has a nest's number and position.", "한 줄에 개미집 하나씩, 번호와 좌표입니다.")
    return build_frame(nests, caption)


@phase("build", "개미집 건설")
def render_build(nests: Nests, number: int) -> Frame:
    position = nests[number]
    return build_frame(
        nests, Text(f"Nest {number} is built at {position}.", f"좌표 {position}에 {number}번 집을 짓습니다.")
    )


@phase("demolish", "개미집 철거")
def render_demolish(nests: Nests, number: int) -> Frame:
    caption = Text(
        f"Nest {number} is demolished. The others keep their numbers.",
        f"{number}번 집을 철거합니다. 다른 집의 번호는 그대로입니다.",
    )
    return build_frame(nests, caption)


@phase("scout", "정찰")
def render_scout(nests: Nests, ants: int, time: int, line: int) -> Frame:
    positions = list(nests.values())
    origins = choose_start_positions(positions, time)
    rows = [
        (number, position, ant := bisect_right(origins, position), position - origins[ant - 1])
        for number, position in nests.items()
    ]
    caption = Text(
        f"With r = {ants}, every nest is visited by time {time}.", f"개미 {ants}마리로 {time}초에 정찰을 마칩니다."
    )
    if time and (needed := len(choose_start_positions(positions, time - 1))) > ants:
        caption += Text(f"A second less would take {needed} ants.", f"1초라도 줄이려면 {needed}마리가 필요합니다.")
    caption += Text(
        "Each row ends with its ant and when it arrives.", "표의 마지막 두 칸은 맡은 개미와 도착 시각입니다."
    )
    caption += Text(f"Output line {line} is {time}.", f"출력 {line}번째 줄: {time}")
    return Frame(caption, rows, score=len(nests))


# The mistakes

MISTAKES = [
    Mistake(
        "numbers-close-up",
        "demolish",
        {"nests.pop(number, None)": "del nests[list(nests)[number - 1]]"},
        Text("A demolition renumbers the nests", "철거하면 번호가 당겨짐"),
        Text(
            "A nest keeps its number. The program deletes from a list, so it takes q for the qth nest still standing.",
            "집의 번호는 바뀌지 않습니다. 이 프로그램은 리스트에서 지워서, 남은 집 중 q번째를 철거합니다.",
        ),
    ),
    Mistake(
        "number-is-reused",
        "build",
        {"last_number += 1": "last_number = len(nests) + 1\nnests.pop(last_number, None)"},
        Text("A new nest is numbered by the count", "남은 집 수로 새 번호를 매김"),
        Text(
            "A new nest's number follows the last one given. The program uses the number standing plus one.",
            "새 집은 마지막으로 매긴 번호의 다음 번호입니다. 이 프로그램은 남은 집 수에 1을 더한 번호를 씁니다.",
        ),
    ),
    Mistake(
        "queen-is-visited",
        "scout",
        {"find_min_time(list(nests.values()),": "find_min_time([0, *nests.values()],"},
        Text("The queen's nest is visited too", "여왕 개미 집도 정찰함"),
        Text(
            "The queen's nest needs no visit. The program starts an ant at 0.",
            "여왕 개미 집은 정찰하지 않아도 됩니다. 이 프로그램은 개미 한 마리를 좌표 0에서 출발시킵니다.",
        ),
    ),
    Mistake(
        "never-zero",
        "scout",
        {"low, high = 0,": "low, high = 1,"},
        Text("The search starts at 1", "이분 탐색을 1부터 시작"),
        Text(
            "With an ant for each nest the time is 0. The program never tries less than 1.",
            "집마다 개미가 한 마리씩 있으면 0초입니다. 이 프로그램은 1초보다 짧은 시간을 확인하지 않습니다.",
        ),
    ),
]


# The shapes


def generate_commands(context: GeneratorContext, *, is_clustered: bool) -> Rows:
    command_count, last_number = context.pick_size(COMMANDS), context.pick_size(NESTS)
    scouts = min(command_count // 2, QUOTAS[SCOUT])
    changes = command_count - 1 - scouts
    min_builds = max(changes - QUOTAS[DEMOLISH], (changes - last_number) // 2 + 1, 0)  # at least one nest must remain
    builds = context.randint(min_builds, min(changes, QUOTAS[BUILD]))
    positions = generate_positions(context, last_number + builds, is_clustered=is_clustered)
    rows, active_numbers = (
        [(command_count,), (FOUND, last_number, *positions[:last_number])],
        list(range(1, last_number + 1)),
    )
    remaining = {BUILD: builds, DEMOLISH: changes - builds, SCOUT: scouts}
    for _ in range(command_count - 1):
        weights = remaining[BUILD], remaining[DEMOLISH] * (len(active_numbers) > 1), remaining[SCOUT]
        [code] = context.choices((BUILD, DEMOLISH, SCOUT), weights)
        remaining[code] -= 1
        if code == BUILD:
            rows.append((code, positions[last_number]))
            active_numbers.append(last_number := last_number + 1)
        elif code == DEMOLISH:
            rows.append((code, active_numbers.pop(context.choice((-1, context.randrange(len(active_numbers)))))))
        else:
            rows.append((code, round(len(active_numbers) ** context.random())))
    return rows


def generate_positions(context: GeneratorContext, count: int, *, is_clustered: bool) -> list[int]:
    """Clusters are at both ends of the range, which exposes integer overflow and a too small "infinity" constant."""
    width = context.choice((2 * count, 6 * count, POSITION.high // 2)) if context.size is not Size.LARGEST else 10**8
    if not is_clustered:
        return sorted(context.sample(range(1, 2 * width + 1), count))
    low_count = context.randint(0, count)
    high_range = range(POSITION.high - width + 1, POSITION.high + 1)
    return sorted(context.sample(range(1, width + 1), low_count) + context.sample(high_range, count - low_count))


SHAPES = [
    Shape(
        "random",
        Text("nests anywhere, and commands in any order", "개미집의 좌표와 명령의 순서를 무작위로"),
        lambda context: generate_commands(context, is_clustered=False),
    ),
    Shape(
        "far-apart",
        Text("nests at both ends of the line", "개미집이 수직선의 양 끝에 몰림"),
        lambda context: generate_commands(context, is_clustered=True),
    ),
]

PUZZLE = Puzzle(METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES, fast_solver=solve_with_bisection)
