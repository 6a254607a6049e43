"""Ladder Rigging: iterative deepening on 0 to 3 new rungs. Two pruning rules skip most of the 3 million choices."""

from collections import Counter
from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, phase, start
from banrye.kit.grid import EMPTY, Cell, list_cells
from banrye.kit.limits import Baekjoon, Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text, format_count

METADATA = PuzzleMetadata(
    id="ladder-rigging",
    title=Text("Ladder Rigging", "사다리 조작"),
    aliases=("15684", "debugging", "디버깅"),
    exam="2018 H1",
    kind="search",
    judges=[Baekjoon(2, 512), Codetree(2)],
    rules=(
        Text(
            "A ladder has N upright lines and H levels. A rung `a b` joins lines b and b + 1 at level a, counted from "
            "the top. No two rungs may touch. From the top of a line you walk down, and cross every rung that you "
            "meet.",
            "사다리에 세로선 N개와 가로선을 놓을 수 있는 높이 H개가 있습니다. 가로선 `a b`는 위에서 a번째 높이에서 "
            "b번과 b + 1번 세로선을 잇고, 가로선끼리 맞닿으면 안 됩니다. 세로선의 맨 위에서 내려가다 가로선을 만나면 "
            "건너갑니다.",
        ),
        Text(
            "Print the fewest rungs to add so that every walk ends on the line where it began, or -1 if three are not "
            "enough.",
            "모든 i번 세로선의 결과가 i번이 되도록 추가할 가로선의 최소 개수를 출력합니다. 3개로도 안 되면 -1입니다.",
        ),
    ),
)


# The input

LINES = Field(Text("N (the number of upright lines)", "N(세로선의 개수)"), 2, 10, small=5, hard_max=12)
RUNGS = Field(Text("M (the number of rungs)", "M(가로선의 개수)"), 0, 270, small=6)
HEIGHT = Field(Text("H (the number of levels)", "H(가로선을 놓을 수 있는 높이의 개수)"), 1, 30, small=6, hard_max=40)
LEVEL = Field(Text("a (the level) of rung {index}", "{index}번째 가로선의 a(높이)"), 1, 30)
LEFT_LINE = Field(Text("b (the left line) of rung {index}", "{index}번째 가로선의 b(왼쪽 세로선)"), 1, 9)

_RUNGS_TOUCH = Text("this rung repeats or touches another.", "이 가로선이 다른 가로선과 겹치거나 맞닿습니다.")


class Ladder(NamedTuple):
    lines: int
    height: int
    rungs: set[Cell]  # each is its level and the line to its left


def read_input(schema: InputSchema) -> Ladder:
    lines, count, height = schema.read_size(LINES), schema.read_size(RUNGS), schema.read_size(HEIGHT)
    rungs = set[Cell]()
    for _ in schema.iterate_records(count):
        rung = (
            schema.read_number(LEVEL.replace_high(height)) - 1,
            schema.read_number(LEFT_LINE.replace_high(lines - 1)) - 1,
        )
        if has_conflict(rung, rungs):
            schema.reject_input("rungs_touch", _RUNGS_TOUCH)
        else:
            rungs.add(rung)
    return Ladder(int(lines), int(height), rungs)


# The rules

MAX_ADDED = 3


def simulate_case(ladder: Ladder) -> EventStream:
    yield render_start(0, ladder)
    free = [slot for slot in list_cells(ladder.height, ladder.lines - 1) if not has_conflict(slot, ladder.rungs)]
    for count in range(MAX_ADDED + 1):
        if (best := find_new_rungs(ladder.lines, ladder.rungs, free, count)) is not None:
            # The search is complete. The rest replays the best choice.
            for added_count in range(1, len(best) + 1):
                yield render_addition(1, ladder, best[:added_count])
            yield render_completion(1, ladder, best)
            return len(best)
    yield render_completion(1, ladder, [])
    return -1


def find_new_rungs(lines: int, rungs: set[Cell], free: list[Cell], budget: int) -> list[Cell] | None:
    """Return at most `budget` new rungs that make every line end on itself, from the top down, or None."""
    misplaced = sum(origin != line for line, origin in enumerate(trace_lines(lines, rungs)))
    if misplaced == 0:
        return []
    if misplaced > 2 * budget:  # one rung changes the ends of only two lines
        return None
    for index, slot in enumerate(free):
        if is_topmost_slot(slot, rungs) and not has_conflict(slot, rungs):
            rest = find_new_rungs(lines, rungs | {slot}, free[index + 1 :], budget - 1)
            if rest is not None:
                return [slot, *rest]
    return None


def trace_lines(lines: int, rungs: set[Cell]) -> list[int]:
    """For each line, return the starting line whose path ends on it. A rung swaps two adjacent entries."""
    origins = list(range(lines))
    for _, left in sorted(rungs):
        origins[left], origins[left + 1] = origins[left + 1], origins[left]
    return origins


def has_conflict(slot: Cell, rungs: set[Cell]) -> bool:
    level, left = slot
    return slot in rungs or (level, left - 1) in rungs or (level, left + 1) in rungs


def is_topmost_slot(slot: Cell, rungs: set[Cell]) -> bool:
    """A rung that can slide up a level has the same effect there, so only the topmost slot is tried."""
    level, left = slot
    return level == 0 or has_conflict((level - 1, left), rungs)


# The replay

RUNG, NEW_RUNG = -1, -2


def build_scene(ladder: Ladder) -> Scene:
    return Scene(
        panels={BOARD: Panel(Text("Ladder", "사다리"), symbols={RUNG: "-", NEW_RUNG: "+"}, solid=[RUNG])},
        value_labels={"score": Text("Rungs added", "추가한 가로선")},
        legend={"best": Text("new rung", "추가한 가로선"), "focus": Text("ends on another line", "다른 번호로 도착")},
    )


def build_frame(ladder: Ladder, new: list[Cell], caption: Text) -> Frame:
    rungs, rows = dict.fromkeys(ladder.rungs, RUNG) | dict.fromkeys(new, NEW_RUNG), []
    for level in range(ladder.height):
        origins = enumerate(trace_lines(ladder.lines, {rung for rung in rungs if rung[0] <= level}))
        rows.append([value for line, origin in origins for value in (origin + 1, rungs.get((level, line), EMPTY))][:-1])
    misplaced = [(ladder.height - 1, 2 * line) for line in range(ladder.lines) if rows[-1][2 * line] != line + 1]
    caption += Text("The last row reads {ends}.", "도착 순서: {ends}.").format(ends=" ".join(map(str, rows[-1][::2])))
    frame = Frame(caption, rows, score=len(new)).mark_cells("focus", misplaced)
    return frame.mark_cells("best", [(level, 2 * left + 1) for level, left in new])


@start
def render_start(ladder: Ladder) -> Frame:
    caption = Text(
        "Each column of numbers is a line, and shows whose walk is on it after each level. A rung (-) swaps two.",
        "숫자가 적힌 열이 세로선이고, 숫자는 그 높이를 지난 뒤 거기 있는 출발 번호입니다. 가로선(-)에서 양옆이 "
        "바뀝니다.",
    )
    return build_frame(ladder, [], caption)


@phase("add", "가로선 추가")
def render_addition(ladder: Ladder, new: list[Cell]) -> Frame:
    level, left = new[-1][0] + 1, new[-1][1] + 1
    caption = Text(
        f"Add a rung (+) at level {level}, between lines {left} and {left + 1}.",
        f"{level}번째 높이에서 {left}번과 {left + 1}번 세로선 사이에 가로선(+)을 놓습니다.",
    )
    return build_frame(ladder, new, caption)


@phase("finish", "결과")
def render_completion(ladder: Ladder, new: list[Cell]) -> Frame:
    caption = Text("Every walk ends on its own line as it is.", "추가하지 않아도 모두 자기 번호로 도착합니다.")
    if new:
        caption = Text(
            f"With {format_count(len(new), 'new rung')} every walk ends on its own line, and fewer won't do.",
            f"{len(new)}개를 추가하면 모두 자기 번호로 도착하고, 더 적게는 안 됩니다.",
        )
    elif trace_lines(ladder.lines, ladder.rungs) != list(range(ladder.lines)):
        caption = Text("No three rungs or fewer mend it: -1.", "3개까지 어떻게 놓아도 안 되므로 답은 -1입니다.")
    return build_frame(ladder, new, caption)


# The mistakes


def find_odd_gaps(ladder: Ladder) -> list[int]:
    return [left for left, count in Counter(left for _, left in ladder.rungs).items() if count % 2]


_COUNTS, _FREE = "range(MAX_ADDED + 1)", "if not has_conflict(slot, ladder.rungs)]"
_NO_SYMMETRY_PRUNING = {"is_topmost_slot(slot, rungs) and ": ""}  # valid only if all slots are tried

MISTAKES = [
    Mistake(
        "columns-never-go-back",
        "add",
        _NO_SYMMETRY_PRUNING | {"free[index + 1 :]": "[later for later in free[index + 1 :] if later[1] >= slot[1]]"},
        Text("The next level starts at the last rung's line", "다음 행도 이전 가로선의 열부터 탐색"),
        Text(
            "A lower rung may be further left. The program's inner loop starts at the last rung's line on every level.",
            "아래쪽 가로선이 더 왼쪽에 놓일 수도 있습니다. 이 프로그램은 행이 바뀌어도 안쪽 반복문을 이전 가로선의 "
            "열부터 시작합니다.",
        ),
    ),
    Mistake(
        "one-spot-never-tried",
        "add",
        {_FREE: f"{_FREE}[:-1]"},
        Text("The first or last spot is never tried", "첫 자리나 마지막 자리를 빠뜨림"),
        Text(
            "Any free spot may get a rung. The program starts after the first, or returns before it checks the last.",
            "빈자리라면 어디든 놓을 수 있습니다. 이 프로그램은 첫 자리를 건너뛰거나, 마지막 자리에 놓은 뒤 검사하기 "
            "전에 return합니다.",
        ),
        variants=[_NO_SYMMETRY_PRUNING | {_FREE: "if not has_conflict(slot, ladder.rungs) and slot != (0, 0)]"}],
    ),
    Mistake(
        "odd-gaps-pruned",
        "add",
        {_COUNTS: f"{_COUNTS} if len(find_odd_gaps(ladder)) <= MAX_ADDED else ()"},
        Text("Pruning by odd numbers of rungs", "가로선 개수의 홀짝으로 가지치기"),
        Text(
            "A right ladder can have an odd number of rungs between two lines: try b = 1, 2, 1, 2, 1, 2 from the top. "
            "The program takes it that every such number must be even.",
            "세로선 사이의 가로선이 홀수 개여도 맞는 사다리일 수 있습니다(위에서부터 b = 1, 2, 1, 2, 1, 2). 이 "
            "프로그램은 모두 짝수 개여야 한다고 가정합니다.",
        ),
        variants=[{_FREE: "if not has_conflict(slot, ladder.rungs) and slot[1] in find_odd_gaps(ladder)]"}],
    ),
    Mistake(
        "third-rung-unchecked",
        "add",
        {_COUNTS: "range(MAX_ADDED)"},
        Text("The third rung is never checked", "3개 놓은 경우를 검사하지 않음"),
        Text(
            "Three rungs are allowed. The program stops at depth 3 before it checks the ladder.",
            "3개까지는 놓을 수 있습니다. 이 프로그램은 깊이가 3이 되면 사다리를 검사하기 전에 끝냅니다.",
        ),
    ),
]


# The shapes


def serialize_input(context: GeneratorContext, ladder: Ladder) -> Rows:
    rungs = [(level + 1, left + 1) for level, left in sorted(ladder.rungs)]
    return [[ladder.lines, len(rungs), ladder.height], *context.sample(rungs, len(rungs))]


def generate_nearly_solved_ladder(context: GeneratorContext, density: float, missing: int) -> Rows:
    """The upper levels shuffle the lines, and the lower levels sort them again. Then `missing` rungs are removed."""
    lines, height, rungs = context.pick_size(LINES), context.pick_size(HEIGHT, small=8), set[Cell]()
    shuffle_levels = max(height // 2, height - lines)  # N levels are enough to sort N lines
    for level in range(height):
        origins = trace_lines(lines, rungs)
        for left in context.sample(range(lines - 1), lines - 1):
            should_add = context.random() < density if level < shuffle_levels else origins[left] > origins[left + 1]
            if should_add and not has_conflict((level, left), rungs):
                rungs.add((level, left))
    kept = context.sample(sorted(rungs), max(len(rungs) - missing, 0))
    return serialize_input(context, Ladder(lines, height, set(kept)))


def generate_sparse_ladder(context: GeneratorContext) -> Rows:
    lines, height = context.pick_size(LINES), context.pick_size(HEIGHT)
    levels = context.sample(range(height), min(context.randint(3, 5), height))
    return serialize_input(context, Ladder(lines, height, {(level, context.randrange(lines - 1)) for level in levels}))


SHAPES = [
    Shape(
        "nearly-right",
        Text("a right ladder that has lost a few rungs", "맞는 사다리에서 가로선 몇 개를 뺌"),
        lambda context: generate_nearly_solved_ladder(context, context.random(), context.randint(1, 4)),
    ),
    Shape(
        "tangled",
        Text("crowded, yet right or almost so", "빽빽하게 얽혔지만 거의 맞는 사다리"),
        lambda context: generate_nearly_solved_ladder(context, 0.9, context.randint(0, 2)),
    ),
    Shape("bare", Text("few rungs, so the most choices", "가로선이 적어 경우의 수가 최대"), generate_sparse_ladder),
]


def estimate_cost(ladder: Ladder) -> int:
    slot_count = ladder.height * (ladder.lines - 1)
    return 50 * (slot_count + len(ladder.rungs)) + max(slot_count - 2 * len(ladder.rungs), 0) ** 3 // 8


PUZZLE = Puzzle(
    METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES, cost_model=estimate_cost, goals=["fewest"]
)
