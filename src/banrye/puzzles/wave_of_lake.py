"""Ripples on the Lake: a stone's landing depends only on its catapult, so only the mud persists between turns."""

from dataclasses import dataclass, field
from typing import NamedTuple

from banrye.kit.bfs import compute_distances, find_components
from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, format_list, phase, start
from banrye.kit.grid import (
    RIGHT,
    Board,
    Cell,
    get_eight_neighbors,
    get_manhattan_distance,
    get_neighbors,
    list_cells,
    shift_cell,
)
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import Shape, ValuePools
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="wave-of-lake",
    title=Text("Ripples on the Lake", "호수의 물결"),
    aliases=(),
    exam="2026 H2",
    kind="game",
    judges=[Codetree()],
    rules=(
        Text(
            "Each of T tests has a lake of n rows and m columns, counted from 0, with no mud. A catapult `c s d a h "
            "p` throws p stones of weight a, at times s, s + d, and so on. One thrown at time t lands at time t + h - "
            "1, in row n - h and column c.",
            "테스트 T개마다 혼탁도가 0인 n행 m열 호수에서 시작합니다(행과 열은 0부터). 투석기 `c s d a h p`는 시각 "
            "s부터 d 간격으로 무게 a인 돌을 p개 날립니다. 시각 t에 날린 돌은 시각 t + h - 1에 n - h행 c열에 "
            "떨어집니다.",
        ),
        Text(
            "At each time from 1, ripples start from 0, and every stone that lands adds max(0, 3a - 5 × Manhattan "
            "distance) to each cell. The score is the sum of max(0, ripple - mud) over all cells.",
            "시각 1부터 매 턴 물결은 0에서 시작하고, 떨어진 돌마다 각 칸에 max(0, 3a - 5 × 맨해튼 거리)를 더합니다. "
            "그 턴의 점수는 모든 칸의 max(0, 물결 - 혼탁도)의 합입니다.",
        ),
        Text(
            "Then all mud settles at once, down to 0: by 1 if all four neighbours are muddy cells of the lake, else "
            "by 2. It drifts one column left, and column 0's is lost. Last, cells with a ripple form patches through "
            "shared sides, and each cell gains its patch's mean ripple as mud, rounded down.",
            "그다음 혼탁도가 동시에 줄어듭니다(최소 0). 상하좌우가 모두 호수 안의 흙탕물이면 1, 아니면 2만큼입니다. "
            "이어서 왼쪽으로 한 칸 흘러가고 0열의 것은 사라집니다. 끝으로 물결이 있는 칸을 상하좌우로 묶은 덩어리마다 "
            "물결의 평균(내림)을 각 칸의 혼탁도에 더합니다.",
        ),
        Text(
            "A test ends with the time at which its last stone lands, or with time 50. Print a line for it: its "
            "number and the score of every time, as in `#1 0 25 9`.",
            "마지막 돌이 떨어진 턴이나 50번째 턴을 마치면 끝납니다. 테스트마다 `#1 0 25 9`처럼 번호와 모든 턴의 "
            "점수를 한 줄에 출력합니다.",
        ),
    ),
    source="reconstructed",
    assumed=Text(
        "The judge's limits on T, s, d, a and p are unknown, so banrye keeps them small. It assumes that k, s, d, a "
        "and p are at least 1, and that every stone lands in the lake.",
        "T, s, d, a, p의 실제 상한은 알 수 없어 작은 값만 씁니다. k, s, d, a, p는 1 이상이고 돌은 항상 호수 안에 "
        "떨어진다고 가정했습니다.",
    ),
)


# The input

TESTS = Field(Text("T (the number of tests)", "T(테스트 케이스 수)"), 1, 3, small=2, hard_max=100)
HEIGHT = Field(Text("n (the number of rows)", "n(행의 수)"), 5, 30, small=6, hard_min=1, hard_max=50)
WIDTH = Field(Text("m (the number of columns)", "m(열의 수)"), 5, 30, small=6, hard_min=1, hard_max=50)
CATAPULTS = Field(Text("k (the number of catapults)", "k(투석기의 수)"), 1, 50, small=3, hard_max=100)
COLUMN = Field(Text("c (the column) of catapult {index}", "{index}번 투석기의 c(열)"), 0, 29)
FIRST_THROW = Field(
    Text("s (the first throw) of catapult {index}", "{index}번 투석기의 s(시작 시각)"), 1, 20, small=2, hard_max=10**6
)
INTERVAL = Field(
    Text("d (the interval) of catapult {index}", "{index}번 투석기의 d(발사 간격)"), 1, 20, small=2, hard_max=10**6
)
WEIGHT = Field(
    Text("a (the weight) of catapult {index}", "{index}번 투석기의 a(돌의 무게)"), 1, 10, small=6, hard_max=1000
)
RANGE = Field(Text("h (the distance) of catapult {index}", "{index}번 투석기의 h(날아가는 거리)"), 1, 30, small=4)
STONES = Field(
    Text("p (the stones) of catapult {index}", "{index}번 투석기의 p(돌의 수)"), 1, 10, small=3, hard_max=1000
)


class Catapult(NamedTuple):
    target: Cell
    weight: int
    throws: range  # the times of the throws
    distance: int


@dataclass
class Lake:
    """One test case."""

    number: int
    previous_lakes: list[Lake]
    mud: Board
    catapults: list[Catapult]
    ripples: Board = field(default_factory=dict)  # only the cells with a ripple
    scores: list[int] = field(default_factory=list)


def read_input(schema: InputSchema) -> list[Lake]:
    lakes: list[Lake] = []
    for number in schema.iterate_test_cases(TESTS):
        lakes.append(read_lake(schema, number, lakes[:]))
    return lakes


def read_lake(schema: InputSchema, number: int, previous_lakes: list[Lake]) -> Lake:
    height, width, count = schema.read_size(HEIGHT), schema.read_size(WIDTH), schema.read_size(CATAPULTS)
    lines = schema.read_rows(
        count, COLUMN.replace_high(width - 1), FIRST_THROW, INTERVAL, WEIGHT, RANGE.replace_high(height), STONES
    )
    catapults = [
        Catapult((int(height) - distance, column), weight, range(first, first + interval * stones, interval), distance)
        for column, first, interval, weight, distance, stones in lines
    ]
    return Lake(number, previous_lakes, dict.fromkeys(list_cells(height, width), 0), catapults)


# The rules

LAST_TIME = 50


def simulate_case(lakes: list[Lake]) -> EventStream:
    turn = 0  # the replay numbers its turns across all test cases
    yield render_start(turn, lakes[0])
    for lake in lakes:
        if lake.number > 1:
            yield render_next_test(turn + 1, lake)
        for time in range(1, get_last_time(lake) + 1):
            turn += 1
            landing = [catapult for catapult in lake.catapults if time in get_landing_times(catapult)]
            lake.ripples = compute_ripples(lake.mud, landing)
            lake.scores.append(sum(max(0, ripple - lake.mud[cell]) for cell, ripple in lake.ripples.items()))
            yield render_land(turn, lake, landing)
            if any(lake.mud.values()):
                lake.mud |= {cell: settle_mud(lake.mud, cell) for cell in lake.mud if lake.mud[cell]}
                yield render_settle(turn, lake)
                lake.mud = {cell: lake.mud.get(shift_cell(cell, RIGHT), 0) for cell in lake.mud}
                yield render_drift(turn, lake)
            if patches := list(find_components(lake.ripples, joins=lambda one, other: True)):
                means = [sum(lake.ripples[cell] for cell in patch) // len(patch) for patch in patches]
                lake.mud |= {cell: lake.mud[cell] + mean for patch, mean in zip(patches, means) for cell in patch}
                yield render_stir(turn, lake, patches, means)
    return [f"#{lake.number} {' '.join(map(str, lake.scores))}" for lake in lakes]


def get_landing_times(catapult: Catapult) -> range:
    throws, flight = catapult.throws, catapult.distance - 1
    return range(throws.start + flight, throws.stop + flight, throws.step)


def get_last_time(lake: Lake) -> int:
    return min(max(get_landing_times(catapult)[-1] for catapult in lake.catapults), LAST_TIME)


def compute_ripples(water: Board, landing: list[Catapult]) -> Board:
    ripples: Board = {}
    for catapult in landing:
        for cell in water:
            if (ripple := 3 * catapult.weight - 5 * get_manhattan_distance(cell, catapult.target)) > 0:
                ripples[cell] = ripples.get(cell, 0) + ripple
    return ripples


def settle_mud(mud: Board, cell: Cell) -> int:
    is_surrounded = all(mud.get(neighbour, 0) > 0 for neighbour in get_neighbors(cell))
    return max(0, mud[cell] - (1 if is_surrounded else 2))


# The replay

RIPPLES, TABLE = "ripples", "catapults"


def build_scene(lakes: list[Lake]) -> Scene:
    rows = [Text("catapult", "투석기"), Text("weight", "돌의 무게"), Text("next landing", "다음 낙하 시각")]
    return Scene(
        panels={
            BOARD: Panel(Text("Mud", "혼탁도")),
            RIPPLES: Panel(Text("Ripples", "물결"), "table"),
            TABLE: Panel(Text("Stones still to land", "아직 떨어질 돌"), "table", row_labels=rows),
        },
        value_labels={
            "score": Text("All scores so far", "누적 점수"),
            "test": Text("Test", "테스트"),
            "time": Text("Time", "시각"),
        },
        legend={"focus": Text("a stone lands, or mud is stirred up", "돌이 떨어지거나 흙탕물이 인 칸")},
    )


def build_frame(lake: Lake, caption: Text) -> Frame:
    time, table = len(lake.scores), []
    for number, catapult in enumerate(lake.catapults, 1):
        if next_landing := next(
            (landing_time for landing_time in get_landing_times(catapult) if landing_time > time), None
        ):
            table.append((number, catapult.weight, next_landing))
    score = sum(sum(test.scores) for test in (*lake.previous_lakes, lake))
    frame = Frame(caption, lake.mud, score=score, test=lake.number, time=time)
    return frame.add_grid(RIPPLES, dict.fromkeys(lake.mud, 0) | lake.ripples).add_grid(TABLE, zip(*table))


@start
def render_start(lake: Lake) -> Frame:
    caption = Text(
        "The board shows the mud, of which there is none yet. Rows and columns count from 1 here, but from 0 in the "
        "input.",
        "격자의 숫자는 혼탁도이고, 처음에는 모두 0입니다. 입력은 행과 열을 0부터 세지만 그림은 1부터 셉니다.",
    )
    return build_frame(lake, caption)


@phase("next-test", "다음 테스트")
def render_next_test(lake: Lake) -> Frame:
    caption = Text(
        f"Test {lake.number} has a clear lake of its own, and its time starts from 1 again.",
        f"{lake.number}번 테스트는 맑은 호수에서 새로 시작하고, 시각도 1부터 다시 셉니다.",
    )
    return build_frame(lake, caption)


@phase("land", "낙하와 점수")
def render_land(lake: Lake, landing: list[Catapult]) -> Frame:
    caption = Text("No stone lands, so the score is 0.", "떨어지는 돌이 없어 점수는 0입니다.")
    if landing:
        stones = [(format_cell(catapult.target), catapult.weight) for catapult in landing]
        caption = Text(
            f"Stones land: {format_list(f'weight {weight} on {cell}' for cell, weight in stones)}. Each adds 3 × its "
            f"weight, less 5 a step away. What the ripples have above the mud scores {lake.scores[-1]}.",
            f"돌이 떨어집니다: {format_list(f'{cell} 칸에 무게 {weight}' for cell, weight in stones)}. 물결은 무게의 "
            f"3배에서 한 칸마다 5씩 약해지고, 혼탁도를 넘는 만큼을 더하면 {lake.scores[-1]}점입니다.",
        )
    return build_frame(lake, caption).mark_cells("focus", {catapult.target for catapult in landing}, on=RIPPLES)


@phase("settle", "가라앉기")
def render_settle(lake: Lake) -> Frame:
    caption = Text(
        "All at once, mud drops by 1 where all four neighbours were muddy, and by 2 elsewhere, the shore included.",
        "상하좌우가 모두 흙탕물이던 칸은 1, 가장자리를 포함한 나머지 칸은 2만큼 동시에 줄어듭니다.",
    )
    return build_frame(lake, caption)


@phase("drift", "물살")
def render_drift(lake: Lake) -> Frame:
    caption = Text(
        "The mud drifts one column left. The leftmost column's is lost.",
        "흙탕물이 왼쪽으로 한 칸 흘러갑니다. 맨 왼쪽 열의 것은 사라집니다.",
    )
    return build_frame(lake, caption)


@phase("stir", "흙탕물 일기")
def render_stir(lake: Lake, patches: list[list[Cell]], means: list[int]) -> Frame:
    totals = [sum(lake.ripples[cell] for cell in patch) for patch in patches]
    equations = format_list(f"{total} ÷ {len(patch)} → {mean}" for total, patch, mean in zip(totals, patches, means))
    caption = Text(
        f"Each patch of ripples adds its mean, rounded down, to its cells' mud: {equations}.",
        f"물결 덩어리마다 평균(내림)을 각 칸의 혼탁도에 더합니다: {equations}.",
    )
    return build_frame(lake, caption).mark_cells("focus", lake.ripples)


# The mistakes


def find_eight_connected_components(ripples: Board) -> list[list[Cell]]:
    patches: list[list[Cell]] = []
    for cell in ripples:
        if not any(cell in patch for patch in patches):
            patches.append(list(compute_distances([cell], ripples, get_eight_neighbors)))
    return patches


MISTAKES = [
    Mistake(
        "lands-a-turn-late",
        "land",
        {"catapult.distance - 1": "catapult.distance"},
        Text("Stones land a turn late", "돌이 한 턴 늦게 떨어짐"),
        Text(
            "A stone thrown at time t lands at t + h - 1, so with h = 1 it lands at once. The program waits until t + "
            "h.",
            "시각 t에 날린 돌은 t + h - 1에 떨어지므로 h가 1이면 바로 떨어집니다. 이 프로그램은 t + h에 떨어뜨립니다.",
        ),
    ),
    Mistake(
        "ripples-overwrite",
        "land",
        {"ripples.get(cell, 0) + ripple": "ripple"},
        Text("Ripples don't add up", "겹친 물결을 더하지 않음"),
        Text(
            "The ripples of stones that land together add up. The program keeps only the last one, or the greatest.",
            "같은 턴에 떨어진 돌의 물결은 모두 더합니다. 이 프로그램은 마지막 값이나 가장 큰 값만 남깁니다.",
        ),
        variants=[{"ripples.get(cell, 0) + ripple": "max(ripples.get(cell, 0), ripple)"}],
    ),
    Mistake(
        "settles-cell-by-cell",
        "settle",
        {"return max(0, mud[cell]": "mud[cell] = max(0, mud[cell]", "else 2))": "else 2))\nreturn mud[cell]"},
        Text("Mud settles cell by cell", "가라앉기를 동시에 처리하지 않음"),
        Text(
            "Settling looks at the neighbours as they were before it. The program writes each cell as it goes, so one "
            "that has just cleared counts as clear.",
            "이웃은 가라앉기 전의 상태로 봐야 합니다. 이 프로그램은 한 칸씩 바로 고쳐 써서, 방금 맑아진 칸을 맑은 "
            "물로 봅니다.",
        ),
    ),
    Mistake(
        "shore-counts-as-muddy",
        "settle",
        {"mud.get(neighbour, 0) > 0": "mud.get(neighbour, 1) > 0"},
        Text("Beyond the shore counts as muddy", "호수 밖을 흙탕물로 침"),
        Text(
            "A cell on the shore lacks a neighbour, so it always drops by 2. The program skips what is outside, and "
            "lets it drop by 1.",
            "가장자리 칸은 이웃이 넷이 안 되므로 항상 2씩 줄어듭니다. 이 프로그램은 호수 밖을 건너뛰어서 1만 줄이기도 "
            "합니다.",
        ),
    ),
    Mistake(
        "mud-rests-without-stones",
        "settle",
        {"if any(lake.mud.values())": "if landing and any(lake.mud.values())"},
        Text("The mud rests when no stone lands", "돌이 없는 턴을 건너뜀"),
        Text(
            "Mud settles and drifts at every time. The program skips that when no stone lands.",
            "흙탕물은 매 턴 가라앉고 흘러갑니다. 이 프로그램은 떨어진 돌이 없는 턴에는 이를 건너뜁니다.",
        ),
    ),
    Mistake(
        "patches-are-merged",
        "stir",
        {
            "list(find_components(lake.ripples, joins=lambda one, other: "
            "True))": "find_eight_connected_components(lake.ripples)"
        },
        Text("Separate patches share a mean", "떨어진 덩어리를 하나로 묶음"),
        Text(
            "A patch is joined only through shared sides, and each has its own mean. The program joins corners too, "
            "or takes one mean of all ripples.",
            "덩어리는 상하좌우로만 이어지고 평균도 덩어리마다 구합니다. 이 프로그램은 대각선도 잇거나 전체 평균 "
            "하나를 씁니다.",
        ),
        variants=[
            {
                "list(find_components(lake.ripples, joins=lambda one, other: "
                "True))": "[list(lake.ripples)] * bool(landing)"
            }
        ],
    ),
    Mistake(
        "goes-past-50",
        "land",
        {", LAST_TIME)": ", 1000)"},
        Text("A test goes on after time 50", "50턴이 지나도 계속함"),
        Text(
            "A test ends with time 50, even if stones are left. The program goes on until the last has landed.",
            "돌이 남아 있어도 50번째 턴을 마치면 끝납니다. 이 프로그램은 마지막 돌이 떨어질 때까지 계속합니다.",
        ),
    ),
    Mistake(
        "mud-stays-between-tests",
        "next-test",
        {
            "yield render_next_test": (
                "lake.mud = {cell: lake.previous_lakes[-1].mud.get(cell, 0) for cell in lake.mud}\n"
                "yield render_next_test"
            )
        },
        Text("Mud stays from the test before", "테스트마다 혼탁도를 초기화하지 않음"),
        Text(
            "Every test starts with a clear lake. The program keeps the mud that the test before left.",
            "테스트마다 혼탁도 0에서 시작합니다. 이 프로그램은 앞 테스트의 혼탁도를 그대로 둡니다.",
        ),
    ),
]


# The shapes


def build_volley_hints(*weights: int) -> ValuePools:
    """Stones land at the same time, and again before their mud has settled."""
    return {FIRST_THROW: (1, 2, 3), INTERVAL: (1, 1, 2), STONES: (2, 3, 4), WEIGHT: weights}


SHAPES = [
    Shape("heavy", Text("wide ripples that overlap", "넓은 물결이 서로 겹침"), build_volley_hints(6, 7, 8, 9, 10)),
    Shape(
        "light",
        Text("small patches, and mud that soon clears", "덩어리가 작고 흙탕물이 금방 맑아짐"),
        build_volley_hints(1, 2, 2, 3, 4),
    ),
    Shape(
        "long",
        Text("stones are left at time 50", "50턴이 지나도 돌이 남음"),
        {INTERVAL: (5, 7, 12, 16), STONES: (4, 5, 8, 10)},
    ),
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=lambda lakes: sum(len(lake.mud) * (3 * get_last_time(lake) + 3 * len(lake.catapults)) for lake in lakes),
)
