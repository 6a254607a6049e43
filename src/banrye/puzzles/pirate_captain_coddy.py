"""Pirate Captain Coddy: the reference sorts all ships at each attack. The fast solver keeps ready ships in a heap."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from heapq import heappop, heappush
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
    id="pirate-captain-coddy",
    title=Text("Pirate Captain Coddy", "해적 선장 코디"),
    aliases=("해적 선장",),
    exam="2025 H2",
    kind="queries",
    judges=[Codetree()],
    source="reconstructed",
    rules=(
        Text(
            "Each command takes an hour. `100 N` lists N ships, each as an id, a power p and a reload time r. `200 id "
            "p r` adds one. All come ready to fire. `300 id p` sets a ship's power, even while it reloads.",
            "명령은 1시간에 하나씩 실행됩니다. `100 N`은 선박 N척의 번호 id, 공격력 p, 재장전 시간 r을 주고, `200 id p "
            "r`은 한 척을 추가합니다. 처음에는 모두 사격 대기 상태입니다. `300 id p`는 공격력을 바꿉니다(재장전 중에도 "
            "가능).",
        ),
        Text(
            "At `400`, up to five ready ships fire: the strongest, then the smallest id. It prints their total power, "
            "their number, and their ids in that order. A ship that fires at hour t is ready again at hour t + r.",
            "`400`은 사격 대기 중인 선박을 공격력이 높은 순(같으면 번호가 작은 순)으로 최대 5척 골라 사격하고, "
            "공격력의 합, 선박 수, 고른 순서대로의 번호를 출력합니다. t시에 사격한 선박은 t + r시부터 다시 쏠 수 "
            "있습니다.",
        ),
    ),
    assumed=Text(
        "banrye assumes the bounds on p and r, that `300` never gives a ship a power "
        "that it has had, and that `400` prints `0 0` if no ship is ready.",
        "p와 r의 범위는 추정한 것입니다. `300`은 그 선박이 가졌던 공격력을 다시 주지 않고, 쏠 선박이 "
        "없으면 `400`은 `0 0`을 출력한다고 가정했습니다.",
    ),
)


# The input

SET_UP, JOIN, REFIT, ATTACK = 100, 200, 300, 400
QUOTAS = {JOIN: 30_000, REFIT: 10_000, ATTACK: 5000}

COMMANDS = Field(Text("T (the number of commands)", "T(명령의 수)"), 1, 50_000, small=14, hard_max=200_000)
FIRST_CODE = Choice(Text("the first command", "첫 명령"), (SET_UP,))
CODE = Choice(Text("a later command", "그 뒤의 명령"), (ATTACK, JOIN, REFIT))
SHIPS = Field(Text("N (the number of ships)", "N(선박의 수)"), 1, 30_000, small=8, hard_max=200_000)
SHIP = Field(Text("id (the ship)", "id(선박 번호)"), 1, 10**9)
POWER = Field(Text("p (the power)", "p(공격력)"), 1, 100_000, hard_max=10**9)
RELOAD = Field(Text("r (the reload time)", "r(재장전 시간)"), 1, 100, hard_max=10**9)

_DUPLICATE_ID = Text("two ships have the same id.", "번호가 같은 선박이 있습니다.")
_UNKNOWN_ID = Text("no ship has that id.", "없는 선박 번호입니다.")
_REPEATED_POWER = Text("the ship has had that power before.", "그 선박이 가졌던 공격력을 다시 줍니다.")


class Case(NamedTuple):
    ships: list[tuple[int, ...]]  # id, power, reload time
    commands: list[tuple[int, int, int, int]]  # code, id, power, reload time; 0 for an absent field


def read_input(schema: InputSchema) -> Case:
    command_count = schema.read_turn_count(COMMANDS)
    schema.end_line()
    schema.read_choice(FIRST_CODE)
    ships, commands = schema.read_tuples(schema.read_size(SHIPS), SHIP, POWER, RELOAD), []
    ids, past_powers = {ship[0] for ship in ships}, {ship[:2] for ship in ships}
    if len(ids) < len(ships):
        schema.reject_input("repeated_id", _DUPLICATE_ID)
    for _ in schema.iterate_records(command_count - 1):
        if (code := schema.read_choice(CODE)) == ATTACK:
            commands.append((code, 0, 0, 0))
            continue
        id, power, reload = (
            schema.read_number(SHIP),
            schema.read_number(POWER),
            schema.read_number(RELOAD) if code == JOIN else 0,
        )
        if code == JOIN and id in ids:
            schema.reject_input("repeated_id", _DUPLICATE_ID)
        elif code == REFIT and id not in ids:
            schema.reject_input("unknown_id", _UNKNOWN_ID)
        else:
            if (id, power) in past_powers:
                schema.report_violation("repeated_power", _REPEATED_POWER)
            ids.add(id)
            past_powers.add((id, power))
            commands.append((code, id, power, reload))
    schema.check_quotas((command[0] for command in commands), QUOTAS)
    return Case(ships, commands)


# The rules


@dataclass
class Ship:
    id: int
    power: int
    reload: int
    ready_at: int = 0


Fleet = dict[int, Ship]


def simulate_case(case: Case) -> EventStream:
    fleet, outputs = {id: Ship(id, power, reload) for id, power, reload in case.ships}, []
    yield render_start(0, fleet)
    for hour, (code, id, power, reload) in enumerate(case.commands, 2):
        if code == JOIN:
            fleet[id] = Ship(id, power, reload)
            yield render_join(hour, fleet, hour, id)
        elif code == REFIT:
            fleet[id].power = power
            yield render_refit(hour, fleet, hour, id)
        else:
            firing = fire_ships(fleet, hour)
            values = [sum(ship.power for ship in firing), len(firing), *(ship.id for ship in firing)]
            outputs.append(" ".join(map(str, values)))
            yield render_attack(hour, fleet, hour, [ship.id for ship in firing], outputs[-1], len(outputs))
    return outputs


def fire_ships(fleet: Fleet, hour: int) -> list[Ship]:
    ready = [ship for ship in fleet.values() if ship.ready_at <= hour]
    chosen = sorted(ready, key=lambda ship: (-ship.power, ship.id))[:5]
    for ship in chosen:
        ship.ready_at = hour + ship.reload
    return chosen


# The intended solution


def solve_with_heap(case: Case) -> list[str]:
    """Use a heap with lazy deletion: an entry with an outdated power or a reloading ship is skipped."""
    powers, reloads = {ship[0]: ship[1] for ship in case.ships}, {ship[0]: ship[2] for ship in case.ships}
    heap, reloading, outputs = sorted((-power, id) for id, power in powers.items()), set[int](), []
    ready_ids_by_hour: defaultdict[int, list[int]] = defaultdict(list)
    for hour, (code, id, power, reload) in enumerate(case.commands):
        for ready_id in ready_ids_by_hour.pop(hour, ()):
            reloading.remove(ready_id)
            heappush(heap, (-powers[ready_id], ready_id))
        if code != ATTACK:
            powers[id] = power
            reloads.setdefault(id, reload)
            heappush(heap, (-power, id))
            continue
        fired: list[int] = []
        while heap and len(fired) < 5:
            negated_power, top_id = heappop(heap)
            if powers[top_id] == -negated_power and top_id not in reloading:
                fired.append(top_id)
                reloading.add(top_id)
                ready_ids_by_hour[hour + reloads[top_id]].append(top_id)
        outputs.append(" ".join(map(str, [sum(map(powers.__getitem__, fired)), len(fired), *fired])))
    return outputs


# The replay

_COLUMNS = [Text("id", "번호"), Text("power", "공격력"), Text("reload", "재장전"), Text("ready at", "대기 복귀 시각")]


def build_scene(case: Case) -> Scene:
    return Scene(
        panels={BOARD: Panel(Text("Ships, strongest first", "선박(공격력 순)"), "table", column_labels=_COLUMNS)},
        value_labels={"score": Text("Ready", "사격 대기")},
        legend={"focus": Text("this command's ships", "이번 명령의 선박")},
    )


def build_frame(fleet: Fleet, hour: int, caption: Text, focus: Collection[int] = ()) -> Frame:
    ships = sorted(fleet.values(), key=lambda ship: (-ship.power, ship.id))
    rows: list[tuple[int | str, ...]] = [
        (ship.id, ship.power, ship.reload, ship.ready_at if ship.ready_at > hour else "-") for ship in ships
    ]
    frame = Frame(Text(f"Hour {hour}:", f"{hour}시:") + caption, rows, score=sum(row[-1] == "-" for row in rows))
    return frame.mark_cells("focus", ((row, 0) for row, ship in enumerate(ships) if ship.id in focus))


@start
def render_start(fleet: Fleet) -> Frame:
    return build_frame(fleet, 1, Text("all ships are ready.", "모든 선박이 사격 대기 상태입니다."))


@phase("join", "지원 요청")
def render_join(fleet: Fleet, hour: int, id: int) -> Frame:
    return build_frame(
        fleet, hour, Text(f"ship {id} joins, ready.", f"{id}번 선박이 사격 대기 상태로 합류합니다."), [id]
    )


@phase("refit", "함포 교체")
def render_refit(fleet: Fleet, hour: int, id: int) -> Frame:
    caption = Text(f"ship {id}'s power is now {fleet[id].power}.", f"{id}번의 공격력은 이제 {fleet[id].power}입니다.")
    if fleet[id].ready_at > hour:
        caption += Text("It goes on reloading.", "재장전은 그대로 이어집니다.")
    return build_frame(fleet, hour, caption, [id])


@phase("attack", "공격 명령")
def render_attack(fleet: Fleet, hour: int, ids: list[int], output: str, line: int) -> Frame:
    if len(ids) == 5:
        caption = Text("the five strongest ready ships fire.", "사격 대기 중 가장 강한 5척이 사격합니다.")
    elif ids:
        caption = Text(
            "fewer than five are ready, so those all fire.", f"사격 대기 중인 {len(ids)}척이 모두 사격합니다."
        )
    else:
        caption = Text("every ship is reloading.", "모든 선박이 재장전 중입니다.")
    return build_frame(
        fleet, hour, caption + Text(f"Output line {line}: {output}", f"{line}번째 줄 출력: {output}"), ids
    )


# The mistakes

_RELOAD_RULE = Text(
    "A ship that fires at hour t is ready at exactly t + r.", "t시에 사격한 선박은 정확히 t + r시부터 쏠 수 있습니다."
)

MISTAKES = [
    Mistake(
        "ready-an-hour-late",
        "attack",
        {"<= hour": "< hour"},
        Text("A ship is ready an hour late", "재장전이 1시간 늦게 끝남"),
        _RELOAD_RULE + Text("The program waits an hour more.", "이 프로그램은 1시간을 더 기다립니다."),
    ),
    Mistake(
        "ready-an-hour-early",
        "attack",
        {"hour + ship.reload": "hour + ship.reload - 1"},
        Text("A ship is ready an hour early", "재장전이 1시간 일찍 끝남"),
        _RELOAD_RULE + Text("The program lets it fire an hour sooner.", "이 프로그램은 1시간 먼저 쏘게 합니다."),
    ),
    Mistake(
        "only-attacks-take-time",
        "attack",
        {"= fire_ships(fleet, hour)": "= fire_ships(fleet, len(outputs))"},
        Text("Only attacks take time", "공격 명령에서만 시간이 흐름"),
        Text(
            "Every command takes an hour. The program's ships reload only during `400`.",
            "어떤 명령이든 1시간이 걸립니다. 이 프로그램은 `400`에서만 시간을 셉니다.",
        ),
    ),
    Mistake(
        "refit-ends-the-reload",
        "refit",
        {"fleet[id].power = power": "fleet[id].power, fleet[id].ready_at = power, 0"},
        Text("A refit makes a ship ready", "함포를 교체하면 바로 사격 대기"),
        Text(
            "A ship goes on reloading after `300`. The program puts it back among the ready ones.",
            "`300` 뒤에도 재장전은 이어집니다. 이 프로그램은 그 선박을 바로 대기 큐에 넣습니다.",
        ),
    ),
    Mistake(
        "tie-goes-to-the-larger-id",
        "attack",
        {"-ship.power, ship.id": "-ship.power, -ship.id"},
        Text("A tie goes to the larger id", "공격력이 같으면 번호가 큰 선박부터"),
        Text(
            "Of equally strong ships, the smaller id goes first. The program takes the larger.",
            "공격력이 같으면 번호가 작은 선박이 먼저입니다. 이 프로그램은 큰 쪽을 먼저 고릅니다.",
        ),
    ),
]


# The shapes


def generate_commands(
    context: GeneratorContext, ship_count: int, command_count: int, weights: tuple[int, int, int]
) -> Rows:
    """`weights` are the relative frequencies of attacks, joins and refits. `QUOTAS` caps each count."""
    sampled_codes = context.choices(CODE.options, weights, k=max(command_count - 2, 0))
    codes = [
        code for code in CODE.options for _ in range(min(sampled_codes.count(code), QUOTAS[code] - (code == ATTACK)))
    ]
    context.shuffle(codes)
    codes += [ATTACK] * (command_count > 1)
    is_small, total = context.size is Size.SMALL, ship_count + codes.count(JOIN)
    ids = context.sample(range(1, (total if is_small else context.choice((total, SHIP.high))) + 1), total)
    max_power, max_reload = (6, 5) if is_small else (context.choice((20, POWER.high)), context.choice((5, RELOAD.high)))
    powers, reloads = (context.choices(range(1, maximum + 1), k=total) for maximum in (max_power, max_reload))
    ships, past_powers = list(zip(ids, powers, reloads)), set(zip(ids, powers))
    rows = [(len(codes) + 1,), (SET_UP, ship_count, *(value for ship in ships[:ship_count] for value in ship))]
    for code in codes:
        if code == JOIN:
            rows.append((code, *ships[ship_count]))
            ship_count += 1
        elif code == REFIT:
            id, power = ids[context.randrange(ship_count)], context.randint(1, max_power)
            while (id, power) in past_powers:
                power = power % POWER.high + 1
            past_powers.add((id, power))
            rows.append((code, id, power))
        else:
            rows.append((code,))
    return rows


SHAPES = [
    Shape(
        "random",
        Text("a fleet that keeps growing", "선박이 계속 늘어남"),
        lambda context: generate_commands(context, context.pick_size(SHIPS), context.pick_size(COMMANDS), (2, 5, 2)),
    ),
    Shape(
        "reloading",
        Text("few ships, often refitted while they reload", "선박이 적고 재장전 중에 함포를 자주 교체"),
        lambda context: generate_commands(
            context, min(context.pick_size(SHIPS), 12), min(context.pick_size(COMMANDS), 1000), (10, 1, 7)
        ),
    ),
]

PUZZLE = Puzzle(METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES, fast_solver=solve_with_heap)
