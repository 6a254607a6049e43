"""Destroy the Turret: the two tie-break orders are exact opposites, so one sort finds the attacker and the target."""

from collections.abc import Iterator
from dataclasses import dataclass

from banrye.kit.bfs import compute_distances, find_shortest_path
from banrye.kit.fields import Field
from banrye.kit.frames import Event, EventStream, Frame, phase, start
from banrye.kit.grid import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Board,
    Cell,
    build_grid,
    get_eight_neighbors,
    list_cells,
    shift_cell,
    wrap_cell,
)
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape, ValuePools
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text, format_count

METADATA = PuzzleMetadata(
    id="destroy-the-turret",
    title=Text("Destroy the Turret", "포탑 부수기"),
    aliases=("포탑",),
    exam="2023 H1",
    kind="game",
    judges=[Codetree(1, 80)],
    rules=(
        Text(
            "Each cell of an N by M grid holds a turret, which is broken for good once its power is 0 or less. "
            "Opposite edges are joined. There are K turns, but the game ends as soon as only one turret stands.",
            "N×M 격자의 칸마다 포탑이 있고, 공격력이 0 이하가 되면 부서집니다. 격자의 가장자리는 반대편과 이어져 "
            "있습니다. K턴을 진행하되, 포탑이 하나만 남으면 바로 끝납니다.",
        ),
        Text(
            "The weakest standing turret attacks, and first gains N + M power. Ties go to the latest to have attacked "
            "(at first, all did in turn 0), then the largest row + column, then the largest column. Its target is the "
            "strongest other turret, with every tie-break reversed.",
            "남은 포탑 중 가장 약한 포탑이 공격자가 되어 공격력이 N + M만큼 오릅니다. 공격력이 같으면 가장 최근에 "
            "공격한 포탑(처음에는 모두 0턴), 행 + 열이 큰 포탑, 열이 큰 포탑 순입니다. 공격 대상은 공격자를 뺀 가장 "
            "강한 포탑이고, 우선순위는 모두 반대입니다.",
        ),
        Text(
            "A laser takes a shortest route over standing turrets, preferring right, down, left, up at each step. The "
            "target loses the attacker's power, and those on the way lose half of it, rounded down. With no route, a "
            "shell does the same to the target and the eight cells around it. The attacker is never hurt.",
            "레이저는 부서지지 않은 포탑만 지나는 최단 경로로 가고, 우선순위는 우, 하, 좌, 상입니다. 대상은 공격자의 "
            "공격력만큼, 경로의 포탑은 그 절반(내림)만큼 피해를 입습니다. 경로가 없으면 포탄을 던져 대상은 "
            "공격력만큼, 주위 8칸은 절반만큼 피해를 입습니다. 공격자는 피해를 입지 않습니다.",
        ),
        Text(
            "Then each standing turret that neither attacked nor was hit gains 1. Print the greatest power at the end.",
            "그다음 공격하지도 맞지도 않은 포탑은 공격력이 1 오릅니다(부서진 포탑 제외). 끝났을 때 가장 강한 포탑의 "
            "공격력을 출력합니다.",
        ),
    ),
    source="reconstructed",
)


# The input

BROKEN = 0

HEIGHT = Field(Text("N (the number of rows)", "N(행의 수)"), 4, 10, small=5, hard_min=3, hard_max=20)
WIDTH = Field(Text("M (the number of columns)", "M(열의 수)"), 4, 10, small=5, hard_min=3, hard_max=20)
TURNS = Field(Text("K (the number of turns)", "K(턴 수)"), 1, 1000, small=10, hard_min=0, hard_max=2000)
POWER = Field(
    Text("the power at row {row}, column {column}", "{row}행 {column}열의 공격력"), 0, 5000, small=40, hard_max=10**9
)

_TOO_FEW_TURRETS = Text(
    "at least two turrets must have a power above 0.", "공격력이 0보다 큰 포탑이 2개 이상이어야 합니다."
)


@dataclass
class Battle:
    height: int
    width: int
    turns: int
    power: Board
    last_attack: Board  # the turn in which each turret last attacked


def read_input(schema: InputSchema) -> Battle:
    height, width, turns = schema.read_size(HEIGHT), schema.read_size(WIDTH), schema.read_turn_count(TURNS)
    power = schema.read_board(POWER, height, width)
    if sum(value > BROKEN for value in power.values()) < 2:
        schema.report_violation("too_few_turrets", _TOO_FEW_TURRETS)
    return Battle(height, width, turns, power, dict.fromkeys(power, 0))


# The rules

DIRECTIONS = (RIGHT, DOWN, LEFT, UP)

Rank = tuple[int, int, int, int]


def simulate_case(battle: Battle) -> EventStream:
    power = battle.power
    graph = {
        cell: [wrap_cell(shift_cell(cell, direction), battle.height, battle.width) for direction in DIRECTIONS]
        for cell in power
    }
    yield render_start(0, battle)
    for turn in range(1, battle.turns + 1):
        standing = {cell: get_rank(battle, cell) for cell in power if power[cell] > BROKEN}
        if len(standing) < 2:
            yield render_stop(turn, battle)
            break
        attacker, *_, target = sorted(standing, key=lambda cell: standing[cell])
        power[attacker] += battle.height + battle.width
        battle.last_attack[attacker] = turn
        yield render_attacker(turn, battle, standing, attacker)
        yield render_target(turn, battle, standing, attacker, target)
        route = find_shortest_path(attacker, target, standing, lambda cell: graph[cell])
        half_damaged = route[1:-1] if route else [cell for cell in list_blast_cells(battle, target) if cell != attacker]
        losses = dict.fromkeys(half_damaged, power[attacker] // 2) | {target: power[attacker]}
        for cell, loss in losses.items():
            power[cell] = max(power[cell] - loss, BROKEN)
        yield (
            render_laser(turn, battle, standing, graph, route)
            if route
            else render_shell(turn, battle, attacker, target)
        )
        idle = [cell for cell in standing if cell != attacker and cell not in losses]
        for cell in idle:
            power[cell] += 1
        yield render_repair(turn, battle, idle)
    return max(power.values())


def get_rank(battle: Battle, cell: Cell) -> Rank:
    """Return a sort key that is lowest for the weakest turret and highest for the strongest."""
    row, column = cell
    return battle.power[cell], -battle.last_attack[cell], -(row + column), -column


def list_blast_cells(battle: Battle, target: Cell) -> list[Cell]:
    return [wrap_cell(cell, battle.height, battle.width) for cell in get_eight_neighbors(target)]


# The replay

LAST_ATTACK = "last_attack"

# The tie-break reason for each component of a `Rank` after the power
_NOT_WEAKEST = (
    Text("has gone longer without attacking", "공격한 지 더 오래됐습니다"),
    Text("has a smaller row + column", "행 + 열이 더 작습니다"),
    Text("has a smaller column", "행 + 열도 같고 열이 더 작습니다"),
)
_NOT_STRONGEST = (
    Text("attacked more recently", "더 최근에 공격했습니다"),
    Text("has a larger row + column", "행 + 열이 더 큽니다"),
    Text("has a larger column", "행 + 열도 같고 열이 더 큽니다"),
)


def build_scene(battle: Battle) -> Scene:
    return Scene(
        panels={
            BOARD: Panel(Text("Power", "공격력"), wraps=True),
            LAST_ATTACK: Panel(Text("Turn of the last attack", "마지막으로 공격한 턴"), "table"),
        },
        value_labels={"score": Text("Greatest power", "가장 큰 공격력")},
        legend={
            "focus": Text("attacker", "공격자"),
            "best": Text("target", "공격 대상"),
            "tied": Text("same power", "공격력이 같은 포탑"),
            "trail": Text("half damage", "절반 피해"),
            "removed": Text("broken", "부서짐"),
            "added": Text("repaired", "정비"),
        },
    )


def build_frame(battle: Battle, caption: Text) -> Frame:
    return Frame(caption, battle.power, score=max(battle.power.values())).add_grid(LAST_ATTACK, battle.last_attack)


def render_selection(
    battle: Battle, caption: Text, ranks: dict[Cell, Rank], chosen: Cell, reasons: tuple[Text, ...]
) -> Frame:
    """Mark the turrets whose power equals that of `chosen`, and add the tie-break that excluded the runner-up."""
    tied_cells = [cell for cell in ranks if cell != chosen and ranks[cell][0] == ranks[chosen][0]]
    if tied_cells:
        runner_up = (min if reasons is _NOT_WEAKEST else max)(tied_cells, key=lambda cell: ranks[cell])
        reason = next(
            candidate for candidate, one, other in zip(reasons, ranks[chosen][1:], ranks[runner_up][1:]) if one != other
        )
        tie = Text("{cell} had the same power, but {reason}.", "{cell} 포탑도 공격력이 같았지만 {reason}.")
        caption += tie.format(cell=format_cell(runner_up), reason=reason)
    return build_frame(battle, caption).mark_cells("tied", tied_cells)


@start
def render_start(battle: Battle) -> Frame:
    return build_frame(
        battle,
        Text("The turrets as given. Those at 0 are broken.", "입력으로 주어진 포탑입니다. 0은 부서진 포탑입니다."),
    )


@phase("attacker", "공격자 선정")
def render_attacker(battle: Battle, standing: dict[Cell, Rank], attacker: Cell) -> Frame:
    gain = f"{standing[attacker][0]} → {battle.power[attacker]}"
    caption = Text(
        f"The weakest turret, {format_cell(attacker)}, attacks and gains N + M: {gain}.",
        f"가장 약한 {format_cell(attacker)} 포탑이 공격자가 되어 공격력이 N + M만큼 오릅니다: {gain}.",
    )
    return render_selection(battle, caption, standing, attacker, _NOT_WEAKEST).mark_cells("focus", [attacker])


@phase("target", "대상 선정")
def render_target(battle: Battle, standing: dict[Cell, Rank], attacker: Cell, target: Cell) -> Frame:
    caption = Text(
        f"The target is the strongest of the others, {format_cell(target)}.",
        f"공격자를 빼고 가장 강한 {format_cell(target)} 포탑이 공격 대상입니다.",
    )
    others = {cell: standing[cell] for cell in standing if cell != attacker or cell == target}
    return (
        render_selection(battle, caption, others, target, _NOT_STRONGEST)
        .mark_cells("focus", [attacker])
        .mark_cells("best", [target])
    )


@phase("attack", "공격")
def render_laser(battle: Battle, standing: dict[Cell, Rank], graph: dict[Cell, list[Cell]], route: list[Cell]) -> Frame:
    power, steps = battle.power[route[0]], len(route) - 1
    caption = Text(
        f"A laser reaches the target in {format_count(steps, 'step')}, for {power} damage.",
        f"레이저가 {steps}칸을 가서 대상에게 {power}의 피해를 줍니다.",
    )
    if steps > 1:
        caption += Text(f"Each turret on the way loses {power // 2}.", f"경로의 포탑은 {power // 2}씩 깎입니다.")
    remaining = compute_distances(route[-1:], standing, lambda cell: graph[cell])
    if any(
        sum(remaining.get(neighbour) == remaining[cell] - 1 for neighbour in graph[cell]) > 1 for cell in route[:-1]
    ):
        caption += Text(
            "Another route is as short, but the order is right, down, left, up.",
            "거리가 같은 경로가 또 있지만 우선순위는 우, 하, 좌, 상입니다.",
        )
    return (
        build_frame(battle, caption)
        .mark_cells("focus", route[:1])
        .mark_cells("trail", route[1:-1])
        .mark_cells("best", route[-1:])
    )


@phase("attack", "공격")
def render_shell(battle: Battle, attacker: Cell, target: Cell) -> Frame:
    power, cells = battle.power[attacker], list_blast_cells(battle, target)
    caption = Text(
        f"Broken turrets bar every route, so a shell is thrown. The target loses {power}, and each turret around it "
        f"{power // 2}.",
        f"레이저가 갈 길이 없어 포탄을 던집니다. 대상은 {power}, 주위 8칸의 포탑은 {power // 2}씩 깎입니다.",
    )
    if attacker in cells:
        caption += Text("The attacker is not hurt.", "공격자는 피해를 입지 않습니다.")
        cells.remove(attacker)
    return (
        build_frame(battle, caption)
        .mark_cells("focus", [attacker])
        .mark_cells("trail", cells)
        .mark_cells("best", [target])
    )


@phase("repair", "정비")
def render_repair(battle: Battle, idle: list[Cell]) -> Frame:
    caption = Text(
        "Each standing turret that neither attacked nor was hit gains 1.",
        "공격하지도 맞지도 않은 포탑은 공격력이 1씩 오릅니다.",
    )
    if not idle:
        caption = Text(
            "Every standing turret attacked or was hit, so none is repaired.",
            "남은 포탑이 모두 공격했거나 맞아서 정비할 포탑이 없습니다.",
        )
    return build_frame(battle, caption).mark_cells("added", idle)


@phase("stop", "종료")
def render_stop(battle: Battle) -> Frame:
    return build_frame(
        battle, Text("No two turrets are left to fight, so the game ends.", "싸울 상대가 남지 않아서 끝납니다.")
    )


# The mistakes

MISTAKES = [
    Mistake(
        "shell-hurts-attacker",
        "attack",
        {" if cell != attacker]": "]"},
        Text("The shell hurts the attacker", "포탄에 공격자도 맞음"),
        Text(
            "The attacker is never hurt. The program lets a shell hit it when it is one of the eight around the "
            "target.",
            "공격자는 자기 공격에 피해를 입지 않습니다. 이 프로그램은 공격자가 대상의 주위 8칸에 있으면 같이 깎습니다.",
        ),
    ),
    Mistake(
        "last-turret-plays-on",
        "attacker",
        {"len(standing) < 2": "not standing", "standing[cell])": "standing[cell]) * 2"},
        Text("The game goes on with one turret", "포탑이 하나 남아도 계속함"),
        Text(
            "The game ends as soon as only one turret stands. The program plays on, and makes that one the attacker.",
            "포탑이 하나만 남으면 바로 끝납니다. 이 프로그램은 그 포탑을 또 공격자로 뽑아 계속 진행합니다.",
        ),
        variants=[
            {
                "yield render_stop(turn, battle)": (
                    "for cell in standing:\n    power[cell] += battle.height + battle.width"
                )
            }
        ],
    ),
    Mistake(
        "attacker-is-its-own-target",
        "target",
        {
            "yield render_target(": (
                "target = max(standing, key=lambda cell: get_rank(battle, cell))\nyield render_target("
            )
        },
        Text("The attacker targets itself", "공격자가 자기 자신을 공격"),
        Text(
            "The target is the strongest turret other than the attacker. The program picks the attacker itself when N "
            "+ M has made it the strongest.",
            "공격 대상은 공격자를 빼고 고릅니다. 이 프로그램은 N + M을 받아 가장 강해진 공격자를 대상으로 고릅니다.",
        ),
    ),
    Mistake(
        "row-breaks-the-tie",
        "attacker",
        {"column), -column": "column), -row"},
        Text("The last tie-break uses the row", "마지막 기준으로 열 대신 행을 비교"),
        Text(
            "If row + column ties too, the attacker has the largest column and the target the smallest. The program "
            "compares rows.",
            "행 + 열까지 같으면 공격자는 열이 가장 큰 포탑, 대상은 열이 가장 작은 포탑입니다. 이 프로그램은 행을 "
            "비교합니다.",
        ),
    ),
    Mistake(
        "last-attack-is-ignored",
        "attacker",
        {"-battle.last_attack[cell]": "0"},
        Text("The last attack breaks no tie", "최근 공격 시점을 안 따짐"),
        Text(
            "Of equal turrets, the latest to have attacked counts as the weakest. The program goes straight to row + "
            "column.",
            "공격력이 같으면 최근에 공격한 포탑일수록 약한 것으로 칩니다. 이 프로그램은 바로 행 + 열을 비교합니다.",
        ),
    ),
    Mistake(
        "another-shortest-route",
        "attack",
        {"(RIGHT, DOWN, LEFT, UP)": "(UP, DOWN, LEFT, RIGHT)"},
        Text("The laser takes another shortest route", "레이저 경로의 우선순위가 다름"),
        Text(
            "From the attacker onwards, each step prefers right, down, left, up. The program searches in another "
            "order, or traces the route back from the target.",
            "경로는 공격자 쪽에서부터 우, 하, 좌, 상 순으로 고릅니다. 이 프로그램은 방향 순서가 다르거나, 대상 쪽에서 "
            "거꾸로 경로를 고릅니다.",
        ),
        variants=[
            {"(RIGHT, DOWN, LEFT, UP)": "(DOWN, RIGHT, UP, LEFT)"},
            {
                "find_shortest_path(attacker, target, standing, lambda cell: "
                "graph[cell])": "find_shortest_path(target, attacker, standing, lambda cell: graph[cell])[::-1]"
            },
            {
                "find_shortest_path(attacker, target, standing, lambda cell: "
                "graph[cell])": "find_shortest_path(target, attacker, standing, lambda cell: graph[cell][::-1])[::-1]"
            },
        ],
    ),
    Mistake(
        "shell-stops-at-the-edge",
        "attack",
        {
            "wrap_cell(cell, battle.height, battle.width) for cell in get_eight_neighbors(target)": "cell for cell in "
            "get_eight_neighbors(target) "
            "if cell in battle.power"
        },
        Text("The shell stops at the edge", "포탄 피해가 반대편으로 안 넘어감"),
        Text(
            "The eight cells around the target go on past an edge, to the opposite side. The program leaves those out.",
            "대상이 가장자리에 있으면 주위 8칸은 반대편으로 이어집니다. 이 프로그램은 그 칸들을 빼먹습니다.",
        ),
    ),
    Mistake(
        "attacker-is-repaired",
        "repair",
        {"cell != attacker and ": ""},
        Text("The attacker is repaired too", "공격자도 정비를 받음"),
        Text(
            "Only turrets that had no part in the attack gain 1. The program gives it to the attacker too.",
            "정비는 공격과 무관했던 포탑만 받습니다. 이 프로그램은 공격자의 공격력도 1 올립니다.",
        ),
    ),
]


# The shapes


def generate_close_power_hints(context: GeneratorContext, broken_tenths: int) -> ValuePools:
    """Return hints for nearly equal powers, with about `broken_tenths` cells in ten broken."""
    lowest, spread = context.choice((1, 10, 30, 100, 4990)), context.choice((0, 1, 2, 10))
    return {POWER: [BROKEN] * broken_tenths + [lowest + context.randint(0, spread) for _ in range(10 - broken_tenths)]}


def generate_long_game_hints(context: GeneratorContext) -> ValuePools:
    """Return hints for a wide gap between weak and strong turrets, so that a game lasts hundreds of turns."""
    return {
        POWER: [BROKEN] * context.choice((0, 5, 20))
        + [1, 2]
        + [context.randint(4000, 5000) for _ in range(20)]
        + [5000]
    }


def generate_checkerboard(context: GeneratorContext) -> Rows:
    """Place turrets that are adjacent only diagonally or across an edge, so shells often land next to the attacker."""
    height, width, powers = (
        context.pick_size(HEIGHT),
        context.pick_size(WIDTH),
        generate_close_power_hints(context, 3)[POWER],
    )
    turrets = {cell: int(context.choice(powers)) for cell in list_cells(height, width) if sum(cell) % 2}
    return [(height, width, context.pick_size(TURNS)), *build_grid(turrets, height, width)]


def generate_restart_reductions(battle: Battle) -> Iterator[Rows]:
    """Return inputs that restart from each turn's board, latest first. An input can't encode `last_attack`."""
    height, width = battle.height, battle.width
    starts: list[Rows] = [
        [(height, width, battle.turns - event.turn), *build_grid(battle.power, height, width)]
        for event in simulate_case(battle)
        if isinstance(event, Event) and event.phase == "repair"
    ]
    return reversed(starts)


SHAPES = [
    Shape(
        "ties",
        Text("many turrets of equal power", "공격력이 같은 포탑이 많음"),
        lambda context: generate_close_power_hints(context, 1),
    ),
    Shape(
        "detours",
        Text("lasers go round broken turrets", "레이저가 부서진 포탑을 돌아감"),
        lambda context: generate_close_power_hints(context, 4),
    ),
    Shape(
        "islands",
        Text("a few turrets, far apart", "포탑이 드문드문 있음"),
        lambda context: generate_close_power_hints(context, 7),
    ),
    Shape("shells", Text("turrets touch only at corners", "포탑이 대각선으로만 닿음"), generate_checkerboard),
    Shape("long-war", Text("strong turrets last for many turns", "강한 포탑이 오래 버팀"), generate_long_game_hints),
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=lambda battle: len(battle.power) * (battle.turns + 3),
    reduction_pass=generate_restart_reductions,
)
