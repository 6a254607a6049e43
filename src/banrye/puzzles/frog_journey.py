"""The Frog's Journey: actions have different costs, so run Dijkstra's algorithm over (cell, power) states."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import groupby
from typing import NamedTuple

from banrye.kit.fields import Choice, Field
from banrye.kit.frames import EventStream, Frame, format_list, phase, start
from banrye.kit.grid import FOUR_DIRECTIONS, Cell, build_grid, find_cells, list_cells, shift_cell
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text, format_count

METADATA = PuzzleMetadata(
    id="frog-journey",
    title=Text("The Frog's Journey", "개구리의 여행"),
    aliases=(),
    exam="2025 H1",
    kind="search",
    judges=[Codetree()],
    rules=(
        Text(
            "A stone is safe (.), slippery (S) or a predator's (#). With power k the frog jumps exactly k cells up, "
            "down, left or right, in time 1. It must land on a safe stone. It may pass over slippery stones, but not "
            "over a predator.",
            "돌은 안전한 돌(.), 미끄러운 돌(S), 천적이 사는 돌(#) 중 하나입니다. 점프력이 k인 개구리는 상하좌우로 "
            "정확히 k칸을 뛰고, 시간이 1 걸립니다. 안전한 돌에만 착지할 수 있습니다. 미끄러운 돌은 넘어갈 수 있지만 "
            "천적은 넘어갈 수 없습니다.",
        ),
        Text(
            "It can raise its power by one, up to 5, which takes the square of the new power. It can lower it to any "
            "smaller power, down to 1, in time 1.",
            "점프력은 5까지 1씩 올릴 수 있고, 올린 뒤 점프력의 제곱만큼 시간이 걸립니다. 내릴 때는 1 이상의 어떤 "
            "값으로든 한 번에 내릴 수 있고, 시간이 1 걸립니다.",
        ),
        Text(
            "Each trip starts with power 1. Print its least time to the destination, or -1 if there is no way, one "
            "trip a line.",
            "여행마다 점프력 1로 출발합니다. 도착지까지의 최소 시간을 한 줄에 하나씩 출력하고, 갈 수 없으면 -1을 "
            "출력합니다.",
        ),
    ),
    source="reconstructed",
    assumed=Text(
        "banrye assumes that N is 3 to 50, and that a trip joins two different safe stones. The judge's limit on Q is "
        "unknown, so banrye keeps to 12.",
        "N은 3~50이고, 출발지와 도착지는 서로 다른 안전한 돌이라고 가정했습니다. Q의 실제 상한은 알 수 없어 12까지만 "
        "씁니다.",
    ),
)


# The input

SAFE, SLIPPERY, PREDATOR = ".", "S", "#"

SIDE = Field(Text("N (the side of the lake)", "N(호수 한 변의 길이)"), 3, 50, small=8, hard_min=1, hard_max=100)
STONE = Choice(Text("the stone at row {row}, column {column}", "{row}행 {column}열의 돌"), (SAFE, SLIPPERY, PREDATOR))
TRIPS = Field(Text("Q (the number of trips)", "Q(여행의 수)"), 1, 12, small=4, hard_max=1000)

_NOT_SAFE = Text("a trip must start and end on safe stones.", "출발지와 도착지는 안전한 돌이어야 합니다.")
_SAME_STONE = Text("this trip ends where it starts.", "출발지와 도착지가 같습니다.")

Lake = dict[Cell, str]


class Case(NamedTuple):
    lake: Lake
    trips: list[tuple[Cell, Cell]]


def read_input(schema: InputSchema) -> Case:
    side = schema.read_size(SIDE)
    lake, trips = schema.read_letters(STONE, side, side), []
    safe = find_cells(lake, SAFE)
    for _ in schema.iterate_records(schema.read_turn_count(TRIPS)):
        origin = schema.read_cell(Text("the start of trip {index}", "{index}번째 여행 출발지"), side, side, likely=safe)
        goal = schema.read_cell(Text("the end of trip {index}", "{index}번째 여행 도착지"), side, side, likely=safe)
        if not lake[origin] == lake[goal] == SAFE:
            schema.reject_input("not_a_safe_stone", _NOT_SAFE)
        elif origin == goal:
            schema.report_violation("same_stone", _SAME_STONE)
        trips.append((origin, goal))
    return Case(lake, trips)


# The rules

MAX_POWER = 5

Frog = tuple[int, Cell, int]  # (time, cell, power); time is first so that the heap orders by it


def simulate_case(case: Case) -> EventStream:
    lake, times = case.lake, list[int]()
    yield render_start(0, lake)
    for turn, (origin, goal) in enumerate(case.trips, 1):
        route = find_fastest_route(lake, origin, goal)
        times.append(route[-1][0] if route else -1)

        # The search is complete. The rest replays the best choice.
        yield render_set_out(turn, lake, times, origin, goal)
        power = 1
        for new_power, same_power in groupby(route, key=lambda frog: frog[2]):
            segment = list(same_power)
            if new_power != power:
                yield render_power(turn, lake, times, segment[0], goal, power)
            if len(segment) > 1:
                yield render_jump(turn, lake, times, segment, goal)
            power = new_power
    return times


def find_fastest_route(lake: Lake, origin: Cell, goal: Cell) -> list[Frog]:
    """Return the frog's state at the start and after each action, or [] if `goal` is unreachable."""
    heap: list[Frog] = [(0, origin, 1)]
    best, parents = {(origin, 1): 0}, dict[Frog, Frog]()
    while heap:
        time, cell, power = frog = heappop(heap)
        if cell == goal:
            path = [frog]
            while path[-1] in parents:
                path.append(parents[path[-1]])
            return path[::-1]
        if time > best[cell, power]:  # a stale heap entry: a faster route was found later
            continue
        for cost, new_cell, new_power in generate_actions(lake, cell, power):
            state = new_cell, new_power
            if state not in best or time + cost < best[state]:
                best[state] = time + cost
                next_frog = time + cost, new_cell, new_power
                parents[next_frog] = frog
                heappush(heap, next_frog)
    return []


def generate_actions(lake: Lake, cell: Cell, power: int) -> Iterator[tuple[int, Cell, int]]:
    """Yield each action's cost, and the cell and power after it."""
    for direction in FOUR_DIRECTIONS:
        landing = shift_cell(cell, direction, power)
        if lake.get(landing) == SAFE:
            passed = [lake[shift_cell(cell, direction, steps)] for steps in range(1, power)]
            if PREDATOR not in passed:
                yield 1, landing, power
    if power < MAX_POWER:
        yield (power + 1) ** 2, cell, power + 1
    for lower in range(1, power):
        yield 1, cell, lower


# The replay

FLOOR = "lake"
_TILE_CODES = {SAFE: 0, SLIPPERY: 1, PREDATOR: 2}


def build_scene(case: Case) -> Scene:
    return Scene(
        panels={
            BOARD: Panel(Text("The frog, with its power", "개구리(숫자는 점프력)"), "actors"),
            FLOOR: Panel(
                Text("Slippery (S) and predators (#)", "미끄러운 돌(S)과 천적(#)"),
                "floor",
                symbols={_TILE_CODES[SLIPPERY]: SLIPPERY, _TILE_CODES[PREDATOR]: PREDATOR},
                solid=[_TILE_CODES[PREDATOR]],
            ),
        },
        value_labels={"score": Text("Time of all trips", "전체 시간"), "time": Text("This trip", "이번 여행")},
        legend={"focus": Text("destination", "도착지"), "trail": Text("jumped from", "밟고 지나간 돌")},
    )


def build_frame(lake: Lake, times: list[int], caption: Text, powers: dict[Cell, int], time: int = 0) -> Frame:
    side, previous_total = max(lake)[0] + 1, sum(max(duration, 0) for duration in times[:-1])
    floor = {cell: _TILE_CODES[stone] for cell, stone in lake.items()}
    return Frame(caption, build_grid(powers, side, side), score=previous_total + time, time=time).add_grid(FLOOR, floor)


@start
def render_start(lake: Lake) -> Frame:
    return build_frame(lake, [], Text("The lake as given.", "입력으로 주어진 호수입니다."), {})


@phase("set-out", "출발")
def render_set_out(lake: Lake, times: list[int], origin: Cell, goal: Cell) -> Frame:
    caption = Text(
        f"From {format_cell(origin)} to {format_cell(goal)}, starting with power 1.",
        f"점프력 1로 {format_cell(origin)} 칸에서 출발해 {format_cell(goal)} 칸까지 갑니다.",
    )
    if (time := times[-1]) == -1:
        caption += Text("No jumps lead there, so the answer is -1.", "어떻게 뛰어도 갈 수 없어 답은 -1입니다.")
    else:
        caption += Text(f"The least time is {time}.", f"최소 시간은 {time}입니다.")
    return build_frame(lake, times, caption, {origin: 1}).mark_cells("focus", [goal])


@phase("power", "점프력 조절")
def render_power(lake: Lake, times: list[int], frog: Frog, goal: Cell, before: int) -> Frame:
    time, cell, power = frog
    if power > before:
        caption = Text(
            f"The power rises from {before} to {power}. That takes the square of the new power.",
            f"점프력을 올립니다({before} → {power}). 올린 뒤 점프력의 제곱만큼 시간이 걸립니다.",
        )
    else:
        caption = Text(
            f"The power drops from {before} to {power}. Any drop takes time 1.",
            f"점프력을 내립니다({before} → {power}). 얼마를 내리든 시간은 1입니다.",
        )
    return build_frame(lake, times, caption, {cell: power}, time).mark_cells("focus", [goal])


@phase("jump", "점프")
def render_jump(lake: Lake, times: list[int], segment: list[Frog], goal: Cell) -> Frame:
    (time, cell, power), cells = segment[-1], [frog[1] for frog in segment]
    jumps, landings = len(cells) - 1, format_list(map(format_cell, cells[1:]), 6)
    caption = Text(
        f"{format_count(jumps, 'jump')} of {format_count(power, 'cell')}, in time 1 each. "
        f"The frog lands on {landings}.",
        f"{power}칸씩 {jumps}번 뜁니다(한 번에 시간 1). 착지하는 칸: {landings}.",
    )
    frame = build_frame(lake, times, caption, {cell: power}, time).add_move(power, cells)
    return frame.mark_cells("trail", cells[:-1]).mark_cells("focus", [goal])


# The mistakes

MISTAKES = [
    Mistake(
        "jumps-over-predators",
        "jump",
        {"PREDATOR not in passed": "True"},
        Text("The frog jumps over predators", "천적을 뛰어넘음"),
        Text(
            "A jump may not pass over a predator. The program looks only at the stone where it lands.",
            "지나가는 칸에 천적이 있으면 뛸 수 없습니다. 이 프로그램은 착지하는 돌만 확인합니다.",
        ),
    ),
    Mistake(
        "slippery-stones-block",
        "jump",
        {"not in passed": "not in passed and SLIPPERY not in passed"},
        Text("A slippery stone blocks a jump", "미끄러운 돌을 넘어가지 못함"),
        Text(
            "The frog can't land on a slippery stone, but may pass over it. The program stops at one, as at a "
            "predator.",
            "미끄러운 돌은 착지만 못 할 뿐 넘어갈 수는 있습니다. 이 프로그램은 천적처럼 막힌 칸으로 봅니다.",
        ),
    ),
    Mistake(
        "old-power-squared",
        "power",
        {"(power + 1) ** 2": "power**2"},
        Text("Raising costs the old power squared", "올리기 전 점프력의 제곱을 더함"),
        Text(
            "Raising the power takes the square of the new one, so 1 to 2 takes 4. The program squares the old one.",
            "점프력을 올리면 올린 뒤 값의 제곱만큼 걸립니다(1 → 2는 4). 이 프로그램은 올리기 전 값을 제곱합니다.",
        ),
    ),
    Mistake(
        "lowers-one-at-a-time",
        "power",
        {"for lower in range(1, power)": "for lower in range(1, power)[-1:]"},
        Text("The power drops by one at a time", "점프력을 1씩만 내림"),
        Text(
            "The power can drop to any smaller value in time 1. The program takes time 1 for each level.",
            "점프력은 시간 1에 몇 단계든 내릴 수 있습니다. 이 프로그램은 한 단계마다 시간을 1씩 씁니다.",
        ),
    ),
    Mistake(
        "first-way-is-kept",
        "jump",
        {" or time + cost < best[state]": ""},
        Text("The first way to a state is kept", "처음 찾은 시간을 갱신하지 않음"),
        Text(
            "Actions differ in time, so a way that is found later can be quicker. The program marks a cell and power "
            "as visited when they join the queue, and never improves their time.",
            "행동마다 걸리는 시간이 달라서 나중에 찾은 길이 더 빠를 수 있습니다. 이 프로그램은 큐에 넣을 때 방문 "
            "처리를 하고 더 짧은 시간으로 갱신하지 않습니다.",
        ),
        variants=[
            {" or time + cost < best[state]": "", "heappop(heap)": "heap.pop(0)", "heappush(heap, ": "heap.append("}
        ],
    ),
    Mistake(
        "wrong-most-power",
        "power",
        {"power < MAX_POWER": "power <= MAX_POWER"},
        Text("The power's limit is off by one", "점프력 상한이 1 어긋남"),
        Text(
            "The power goes up to exactly 5. The program allows 6, or stops at 4.",
            "점프력은 정확히 5까지 올릴 수 있습니다. 이 프로그램은 6까지 올리거나 4에서 멈춥니다.",
        ),
        variants=[{"power < MAX_POWER": "power + 1 < MAX_POWER"}],
    ),
]


# The shapes


def generate_stepping_stones(context: GeneratorContext) -> Rows:
    """The only safe stones are those of one random walk, with jump lengths from 1 to MAX_POWER + 1."""
    side = context.pick_size(SIDE)
    lake = {cell: context.choices((SLIPPERY, PREDATOR), (15, 1))[0] for cell in list_cells(side, side)}
    walk = [context.choice(list(lake))]
    for _ in range(side * side // 3):
        landing = shift_cell(walk[-1], context.choice(FOUR_DIRECTIONS), context.randint(1, MAX_POWER + 1))
        if landing in lake and landing not in walk:
            walk.append(landing)
    lake |= dict.fromkeys(walk, SAFE)
    pairs = [(context.choice(walk[:-1] or walk), walk[-1]) for _ in range(context.pick_size(TRIPS))]
    trips = [[coordinate + 1 for cell in context.sample(pair, 2) for coordinate in cell] for pair in pairs]
    rows = [["".join(lake[row, column] for column in range(side))] for row in range(side)]
    return [[side], *rows, [len(trips)], *trips]


SHAPES = [
    Shape(
        "open",
        Text("only safe stones, so power pays on long trips", "모두 안전한 돌이라 먼 길은 점프력이 이득"),
        {STONE: (SAFE,)},
    ),
    Shape(
        "slippery", Text("many gaps to jump over", "뛰어넘을 미끄러운 돌이 많음"), {STONE: (SAFE, SLIPPERY, SLIPPERY)}
    ),
    Shape(
        "maze", Text("ways round predators", "천적을 피해 돌아가는 길"), {STONE: (SAFE, SAFE, SAFE, SLIPPERY, PREDATOR)}
    ),
    Shape("stepping-stones", Text("few safe stones, far apart", "안전한 돌이 드문드문 있음"), generate_stepping_stones),
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=lambda case: 20 * len(case.lake) * len(case.trips),
    goals=["fewest"],
)
