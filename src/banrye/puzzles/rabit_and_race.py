"""Rabbits and the Race: the reference scans all rabbits per jump. The fast solver keeps a heap and a shared score."""

from dataclasses import dataclass
from heapq import heapreplace
from typing import NamedTuple

from banrye.kit.fields import Choice, Field
from banrye.kit.frames import Event, EventStream, Frame, format_list, phase, prefix_noun, start
from banrye.kit.grid import FOUR_DIRECTIONS, Cell
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape, Size
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="rabit-and-race",
    title=Text("Rabbits and the Race", "토끼와 경주"),
    aliases=("rabbit-and-race",),
    exam="2023 H1",
    kind="queries",
    judges=[Codetree(2.5, 80)],
    rules=(
        Text(
            "`100 N M P id d ...` puts P rabbits, each with an id and a jump length, on (1,1) of an N × M grid. "
            "`200 K S` runs a race of K jumps. `300 id L` multiplies that rabbit's length by L. `400` comes last, and "
            "prints the highest score.",
            "`100 N M P id d ...`은 고유번호와 이동거리가 정해진 토끼 P마리를 N × M 격자의 (1,1)에 놓습니다. "
            "`200 K S`는 점프 K번짜리 경주를 하고, `300 id L`은 그 토끼의 이동거리를 L배로 늘립니다. 마지막 명령 "
            "`400`은 최고 점수를 출력합니다.",
        ),
        Text(
            "The rabbit with the fewest jumps in all races goes next; ties go to the smallest row + column, row, then "
            "id. It may go its length up, down, left or right, turning back at an edge, and takes the landing with the "
            "largest row + column, then row. Every other rabbit scores that row + column.",
            "지금까지의 총 점프 횟수, 행 + 열, 행, 고유번호가 작은 순으로 뛸 토끼를 고릅니다. 상하좌우로 이동거리만큼 "
            "간 네 칸(벽을 만나면 되돌아옴) 중 행 + 열, 행이 큰 순으로 고른 칸에 가고, 나머지 토끼가 모두 그 칸의 "
            "행 + 열만큼 점수를 얻습니다.",
        ),
        Text(
            "After a race, one of the rabbits that jumped in it gains S: the one that now has the largest row + "
            "column, row, then id. K is at most P, though the statement's own example breaks that bound.",
            "경주가 끝나면 이번 경주에서 뛴 토끼 중 현재 위치의 행 + 열, 행, 고유번호가 큰 순으로 한 마리가 S점을 "
            "받습니다. K는 P 이하이지만, 문제의 예제는 이 조건을 지키지 않습니다.",
        ),
    ),
)


# The input

SET_UP, RACE, STRETCH, BEST = 100, 200, 300, 400
MAX_COMMANDS_PER_CODE = 2000

COMMANDS = Field(Text("Q (the number of commands)", "Q(명령의 수)"), 2, 4002, small=8, hard_max=10_000)
FIRST_CODE = Choice(Text("the first command", "첫 명령"), (SET_UP,))
CODE = Choice(Text("a command in between", "중간의 명령"), (RACE, STRETCH))
LAST_CODE = Choice(Text("the last command", "마지막 명령"), (BEST,))
HEIGHT = Field(Text("N (the number of rows)", "N(행의 수)"), 2, 100_000, small=6, hard_max=10**9)
WIDTH = Field(Text("M (the number of columns)", "M(열의 수)"), 2, 100_000, small=6, hard_max=10**9)
RABBITS = Field(Text("P (the number of rabbits)", "P(토끼의 수)"), 1, 2000, small=4, hard_max=10_000)
ID = Field(Text("a rabbit's id", "토끼의 고유번호"), 1, 10**7, small=9, hard_min=0, hard_max=10**9)
LENGTH = Field(Text("d (the jump length)", "d(이동거리)"), 1, 10**9, small=12)
JUMPS = Field(Text("K (the number of jumps)", "K(점프 횟수)"), 1, 100, hard_max=200)
BONUS = Field(Text("S (the bonus)", "S(보너스 점수)"), 1, 10**6, small=20, hard_min=0, hard_max=10**9)
FACTOR = Field(Text("L (the factor)", "L(배수)"), 1, 10**9, small=4)

_DUPLICATE_ID = Text("two rabbits have the same id.", "고유번호가 같은 토끼가 있습니다.")
_UNKNOWN_RABBIT = Text("no rabbit has this id.", "고유번호가 이 값인 토끼가 없습니다.")


class Case(NamedTuple):
    height: int
    width: int
    lengths: dict[int, int]  # by id
    commands: list[tuple[int, int, int]]  # all but the first and the last


def read_input(schema: InputSchema) -> Case:
    count = schema.read_turn_count(COMMANDS)
    schema.end_line()
    schema.read_choice(FIRST_CODE)
    height, width, rabbits = schema.read_number(HEIGHT), schema.read_number(WIDTH), schema.read_size(RABBITS)
    lengths = {pair[0]: pair[1] for pair in schema.read_tuples(rabbits, ID, LENGTH)}
    if len(lengths) < rabbits:
        schema.reject_input("same_id", _DUPLICATE_ID)
    jumps, current_lengths, commands = JUMPS.replace_high(min(JUMPS.high, int(rabbits))), dict(lengths), []
    for _ in schema.iterate_records(count - 2):
        if schema.read_choice(CODE) == RACE:
            commands.append((RACE, schema.read_number(jumps), schema.read_number(BONUS)))
        elif (id := schema.read_number(ID)) in current_lengths:
            factor = schema.read_number(FACTOR.replace_high(LENGTH.high // current_lengths[id]))
            current_lengths[id] *= factor
            commands.append((STRETCH, id, factor))
        else:
            schema.reject_input("no_such_rabbit", _UNKNOWN_RABBIT)
    schema.read_choice(LAST_CODE)
    schema.check_quotas((code for code, _, _ in commands), dict.fromkeys(CODE.options, MAX_COMMANDS_PER_CODE))
    return Case(height, width, lengths, commands)


def estimate_cost(case: Case) -> int:
    jumps = sum(count for code, count, _ in case.commands if code == RACE)
    return 40 * len(case.lengths) + 60 * len(case.commands) + 20 * jumps


# The rules


@dataclass
class Rabbit:
    id: int
    length: int
    cell: Cell = (1, 1)  # 1-based, because the scores use 1-based coordinates
    jumps: int = 0
    score: int = 0


def simulate_case(case: Case) -> EventStream:
    rabbits = {id: Rabbit(id, length) for id, length in case.lengths.items()}
    yield render_start(0, rabbits, case.height, case.width)
    for turn, (code, first, second) in enumerate(case.commands, 2):
        if code == RACE:
            runners = set()
            for _ in range(first):
                rabbit = min(rabbits.values(), key=lambda other: (other.jumps, rank_cell(other.cell), other.id))
                runners.add(rabbit.id)
                yield move_rabbit(turn, case, rabbits, rabbit)
            winner = max(runners, key=lambda id: (rank_cell(rabbits[id].cell), id))
            rabbits[winner].score += second
            yield render_bonus(turn, rabbits, runners, winner, second)
        else:
            rabbits[first].length *= second
            yield render_stretch(turn, rabbits, first, second)
    best = max(rabbit.score for rabbit in rabbits.values())
    yield render_best(len(case.commands) + 2, rabbits, best)
    return best


def move_rabbit(turn: int, case: Case, rabbits: dict[int, Rabbit], rabbit: Rabbit) -> Event:
    row, column = rabbit.cell
    landings = [
        (
            reflect_position(row + down * rabbit.length, case.height),
            reflect_position(column + right * rabbit.length, case.width),
        )
        for down, right in FOUR_DIRECTIONS
    ]
    rabbit.cell = max(landings, key=rank_cell)
    rabbit.jumps += 1
    for other in rabbits.values():
        if other is not rabbit:
            other.score += sum(rabbit.cell)
    return render_jump(turn, rabbits, rabbit, landings)


def rank_cell(cell: Cell) -> tuple[int, int]:
    """Return (row + column, row). These two determine the column, so it never breaks a tie."""
    return sum(cell), cell[0]


def reflect_position(position: int, side: int) -> int:
    """Reflect `position` into 1..`side`. The motion repeats every 2 × (side - 1) steps."""
    period = 2 * (side - 1)
    steps = (position - 1) % period
    return 1 + min(steps, period - steps)


# The intended solution


def solve_with_heap(case: Case) -> int:
    """Add each jump's points to `shared_score`, and subtract them from the jumping rabbit's `score_offsets` entry."""
    heap = sorted((0, 2, 1, id) for id in case.lengths)  # jumps, row + column, row, id; a sorted list is a heap
    lengths, score_offsets, shared_score = dict(case.lengths), dict.fromkeys(case.lengths, 0), 0
    for code, first, second in case.commands:
        if code == STRETCH:
            lengths[first] *= second
            continue
        runners = {}
        for _ in range(first):
            jumps, total, row, id = heap[0]
            column = total - row
            down, right = (
                find_max_landing(row, lengths[id], case.height),
                find_max_landing(column, lengths[id], case.width),
            )
            total, row = max((down + column, down), (row + right, row))
            heapreplace(heap, (jumps + 1, total, row, id))
            runners[id] = total, row, id
            shared_score += total
            score_offsets[id] -= total
        score_offsets[max(runners.values())[2]] += second
    return shared_score + max(score_offsets.values())


def find_max_landing(position: int, length: int, side: int) -> int:
    """Return the larger of the two landing coordinates along one axis."""
    period = 2 * side - 2
    forward, backward = (
        abs((position - 1 + length) % period + 1 - side),
        abs((position - 1 - length) % period + 1 - side),
    )
    return side - (forward if forward < backward else backward)


# The replay


def build_scene(case: Case) -> Scene:
    columns = ("id", "고유번호"), ("length", "이동거리"), ("jumps", "점프 횟수"), ("row", "행"), ("column", "열")
    labels = [*(Text(*names) for names in columns), Text("score", "점수")]
    return Scene(
        panels={BOARD: Panel(Text("Rabbits", "토끼"), "table", column_labels=labels)},
        value_labels={"score": Text("Highest score", "최고 점수")},
        legend={"focus": Text("this step's rabbit", "이번 단계의 토끼")},
    )


def build_frame(rabbits: dict[int, Rabbit], caption: Text, id: int | None = None) -> Frame:
    rows = [(rabbit.id, rabbit.length, rabbit.jumps, *rabbit.cell, rabbit.score) for rabbit in rabbits.values()]
    focus = [(index, 0) for index, other in enumerate(rabbits) if other == id]
    return Frame(caption, rows, score=max(row[-1] for row in rows)).mark_cells("focus", focus)


def format_cell(cell: Cell) -> str:
    return f"({cell[0]},{cell[1]})"


@start
def render_start(rabbits: dict[int, Rabbit], height: int, width: int) -> Frame:
    size = f"{height} × {width}"
    caption = Text(f"Every rabbit is on (1,1) of the {size} grid.", f"토끼가 모두 {size} 격자의 (1,1)에 있습니다.")
    return build_frame(rabbits, caption)


@phase("jump", "점프")
def render_jump(rabbits: dict[int, Rabbit], rabbit: Rabbit, landings: list[Cell]) -> Frame:
    choices, cell, points = ", ".join(map(format_cell, landings)), format_cell(rabbit.cell), sum(rabbit.cell)
    caption = Text(
        f"Rabbit {rabbit.id} is first by jumps, row + column, row and id. Up, right, down and left end on {choices}. "
        f"It takes {cell}, the largest by row + column, then row. The others gain {points}.",
        f"점프 횟수, 행 + 열, 행, 고유번호 순으로 {rabbit.id}번 토끼 차례입니다. 상, 우, 하, 좌로 가면 {choices}이고, "
        f"행 + 열, 행이 가장 큰 {cell} 칸으로 갑니다. 나머지 토끼는 {points}점을 얻습니다.",
    )
    return build_frame(rabbits, caption, rabbit.id)


@phase("bonus", "보너스")
def render_bonus(rabbits: dict[int, Rabbit], runners: set[int], winner: int, bonus: int) -> Frame:
    ids = format_list(sorted(runners))
    caption = Text(
        f"Of those that raced ({prefix_noun('rabbit', ids)}), rabbit {winner} has the largest row + column, "
        "row and id. "
        f"It gains {bonus}.",
        f"이번 경주에서 뛴 토끼({ids}번) 중 행 + 열, 행, 고유번호가 가장 큰 {winner}번 토끼가 {bonus}점을 받습니다.",
    )
    return build_frame(rabbits, caption, winner)


@phase("stretch", "이동거리 변경")
def render_stretch(rabbits: dict[int, Rabbit], id: int, factor: int) -> Frame:
    caption = Text(f"Rabbit {id}'s length is multiplied by {factor}.", f"{id}번 토끼의 이동거리가 {factor}배가 됩니다.")
    return build_frame(rabbits, caption, id)


@phase("best", "최고의 토끼")
def render_best(rabbits: dict[int, Rabbit], best: int) -> Frame:
    return build_frame(rabbits, Text(f"The highest score is {best}.", f"최고 점수는 {best}점입니다."))


# The mistakes

MISTAKES = [
    Mistake(
        "bonus-among-all",
        "bonus",
        {"max(runners,": "max(rabbits,"},
        Text("A rabbit that sat the race out gets the bonus", "이번에 안 뛴 토끼도 보너스 후보"),
        Text(
            "Only a rabbit that jumped in this race can gain S. The program also looks at others.",
            "S점은 이번 경주에서 뛴 토끼만 받을 수 있습니다. 이 프로그램은 다른 토끼도 후보로 봅니다.",
        ),
        variants=[{"max(runners,": "max((id for id in rabbits if rabbits[id].jumps),"}],
    ),
    Mistake(
        "bonus-to-the-smallest-id",
        "bonus",
        {".cell), id))": ".cell), -id))"},
        Text("On one cell, the smallest id gets the bonus", "같은 칸이면 번호가 작은 토끼에게 보너스"),
        Text(
            "Among rabbits on the best cell, the largest id gains S. The program takes the smallest.",
            "같은 칸에 있으면 고유번호가 큰 토끼가 S점을 받습니다. 이 프로그램은 작은 쪽을 고릅니다.",
        ),
    ),
    Mistake(
        "jumps-start-again",
        "jump",
        {"for _ in range(first):": "for other in rabbits.values():\n    other.jumps = 0\nfor _ in range(first):"},
        Text("Jumps are counted from 0 in each race", "경주마다 점프 횟수를 초기화"),
        Text(
            "The count of jumps runs on through all races. The program resets it for each.",
            "점프 횟수는 모든 경주에 걸쳐 누적됩니다. 이 프로그램은 경주마다 0으로 되돌립니다.",
        ),
    ),
    Mistake(
        "column-before-row",
        "jump",
        {"sum(cell), cell[0]": "sum(cell), cell[1]"},
        Text("The column breaks a tie before the row", "행보다 열을 먼저 비교"),
        Text(
            "When row + column is equal, the row decides. The program compares the columns.",
            "행 + 열이 같으면 행을 비교합니다. 이 프로그램은 열을 먼저 봅니다.",
        ),
    ),
    Mistake(
        "best-starts-at-the-total",
        None,
        {
            "yield render_start(": "total = 0\nyield render_start(",
            "yield move_rabbit(turn, case, rabbits, rabbit)": "yield move_rabbit(turn, case, rabbits, rabbit)\n"
            "total += sum(rabbit.cell)",
            "best = max(rabbit.score for rabbit in rabbits.values())": "best = max(total, *(rabbit.score for rabbit in "
            "rabbits.values()))",
        },
        Text("The search for the best starts at 0", "최댓값을 0부터 찾음"),
        Text(
            "Every rabbit may be behind the total of all landings. The program keeps each one's difference from that "
            "total, and misses a maximum that is negative.",
            "모든 토끼의 점수가 전체 누적 점수보다 낮을 수 있습니다. 이 프로그램은 누적 점수와의 차이를 저장하는데, 그 "
            "최댓값이 음수인 경우를 놓칩니다.",
        ),
    ),
]


# The shapes


def generate_races(context: GeneratorContext, *, are_full: bool) -> Rows:
    """With `are_full`, each race has close to the maximum number of jumps, so a score can exceed 32 bits."""
    count, rabbits = context.pick_size(COMMANDS) - 2, context.pick_size(RABBITS)
    is_small = context.size is Size.SMALL
    ids = context.sample(range(1, 10 if is_small else ID.high + 1), rabbits)
    max_length = context.choice((3, 12) if is_small else (10**5, LENGTH.high))
    lengths = {id: context.randint(1, max_length) for id in ids}
    pairs = [value for pair in lengths.items() for value in pair]
    rows = [[count + 2], [SET_UP, context.pick_size(HEIGHT), context.pick_size(WIDTH), rabbits, *pairs]]
    max_jumps, max_bonus = min(JUMPS.high, rabbits), context.choice((3, 30) if is_small else (1000, BONUS.high))
    for code in context.sample(
        CODE.options, count, counts=[MAX_COMMANDS_PER_CODE, max(count - MAX_COMMANDS_PER_CODE, 700)]
    ):
        if code == RACE:
            jumps = max(max_jumps - context.randint(0, 1), 1) if are_full else context.randint(1, min(max_jumps, 10))
            rows.append([code, jumps, context.randint(1, max_bonus)])
        else:
            id = context.choice(ids)
            factor = context.randint(1, min(LENGTH.high // lengths[id], 4 if is_small else FACTOR.high))
            lengths[id] *= factor
            rows.append([code, id, factor])
    return [*rows, [BEST]]


SHAPES = [
    Shape("random", Text("short races", "짧은 경주"), lambda context: generate_races(context, are_full=False)),
    Shape(
        "full-races",
        Text("about as many jumps as are allowed", "점프 횟수가 최대에 가까움"),
        lambda context: generate_races(context, are_full=True),
    ),
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=estimate_cost,
    fast_solver=solve_with_heap,
)
