"""Robots on a Conveyor Belt: rotate a deque of durabilities, and keep the robots' positions, the oldest first."""

from collections import deque
from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, format_list, phase, prefix_noun, start
from banrye.kit.limits import Baekjoon, Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text, format_count

METADATA = PuzzleMetadata(
    id="conveyor-robots",
    title=Text("Robots on a Conveyor Belt", "컨베이어 벨트 위의 로봇"),
    aliases=("20055", "unstable-moving-walk", "불안한 무빙워크"),
    exam="2020 H2",
    kind="game",
    judges=[Baekjoon(1, 512), Codetree(1)],
    rules=(
        Text(
            "A belt is a loop of 2N cells, each with a durability. Robots get on at position 1, and get off the "
            "moment that they reach position N. A cell loses 1 whenever a robot is put on it or walks onto it.",
            "벨트는 2N칸짜리 고리이고 칸마다 내구도가 있습니다. 로봇은 1번 위치에서 올리고, N번 위치에 닿는 즉시 "
            "내립니다. 로봇을 올리거나 로봇이 걸어 들어간 칸은 내구도가 1 줄어듭니다.",
        ),
        Text(
            "In each round, the belt first turns one position on with its robots (2N goes to 1). Then each robot, the "
            "oldest first, walks one cell on if that cell has no robot and its durability is above 0. Then a robot is "
            "put on position 1 if its durability is above 0.",
            "한 단계에서는 먼저 벨트가 로봇과 함께 한 칸 회전합니다(2N번은 1번으로). 다음으로 먼저 올라간 로봇부터, "
            "앞 칸에 로봇이 없고 내구도가 1 이상이면 한 칸 이동합니다. 마지막으로 1번 위치의 내구도가 0이 아니면 "
            "로봇을 올립니다.",
        ),
        Text(
            "Stop after the round that leaves K or more cells at 0, and print its number. The first round is 1.",
            "단계가 끝났을 때 내구도 0인 칸이 K개 이상이면 종료하고, 몇 번째 단계였는지 출력합니다(1부터 셉니다).",
        ),
    ),
)


# The input

LENGTH = Field(Text("N (half of the belt's length)", "N(벨트 길이의 절반)"), 2, 100, small=6, hard_max=200)
LIMIT = Field(Text("K (the number of cells at 0)", "K(내구도 0인 칸의 개수)"), 1, 200)
DURABILITY = Field(Text("the durability of cell {index}", "{index}번 칸의 내구도"), 1, 1000, small=4)


class Case(NamedTuple):
    limit: int
    durabilities: list[int]


def read_input(schema: InputSchema) -> Case:
    cells = 2 * schema.read_size(LENGTH)
    limit = schema.read_number(LIMIT.replace_high(cells))
    schema.end_line()
    return Case(limit, schema.read_numbers(DURABILITY, cells))


# The rules


def simulate_case(case: Case) -> EventStream:
    belt = deque(case.durabilities)
    robots: list[int] = []  # their positions, the oldest first
    last = len(belt) // 2 - 1  # the unloading position
    turn = 0
    yield render_start(0, belt, robots)
    while belt.count(0) < case.limit:
        turn += 1
        belt.rotate(1)
        robots = [position + 1 for position in robots]
        carried_off = unload_robot(robots, last)
        yield render_rotation(turn, belt, robots, turn, carried_off)
        if robots:
            entered = move_robots(belt, robots)
            walked_off = unload_robot(robots, last)
            yield render_walk(turn, belt, robots, turn, entered, walked_off)
        if can_load := belt[0] > 0:
            robots.append(0)
            belt[0] -= 1
        yield render_loading(turn, belt, robots, turn, can_load, case.limit)
    return turn


def unload_robot(robots: list[int], last: int) -> bool:
    """Remove the robot at `last`, and return whether there was one. Robots never overtake, so it is the oldest."""
    if robots and robots[0] == last:
        del robots[0]
        return True
    return False


def move_robots(belt: deque[int], robots: list[int]) -> list[int]:
    """Move each robot forward if possible, oldest first. Return the positions that were entered."""
    entered = []
    for index, position in enumerate(robots):
        is_blocked = index > 0 and robots[index - 1] == position + 1
        if not is_blocked and belt[position + 1] > 0:
            robots[index] += 1
            belt[position + 1] -= 1
            entered.append(position + 1)
    return entered


# The replay

ROBOTS, ROBOT = "robots", 1

_GETS_OFF = Text("A robot has reached position N, and gets off.", "N번 위치에 닿은 로봇은 바로 내립니다.")


def build_scene(case: Case) -> Scene:
    durability = Text("Durability", "내구도")
    return Scene(
        panels={
            BOARD: Panel(durability, "table", row_labels=[durability]),
            ROBOTS: Panel(Text("Robots on positions 1 to N", "1~N번 위치의 로봇"), "actors", symbols={ROBOT: "R"}),
        },
        value_labels={"score": Text("Round", "단계"), "worn": Text("Cells at 0", "내구도 0인 칸")},
        legend={"focus": Text("lost 1", "내구도 1 감소"), "resting": Text("can't walk", "이동하지 못함")},
    )


def build_frame(belt: deque[int], robots: list[int], turn: int, caption: Text) -> Frame:
    top = [ROBOT * (position in robots) for position in range(len(belt) // 2)]
    return Frame(caption, [belt], score=turn, worn=belt.count(0)).add_grid(ROBOTS, [top])


@start
def render_start(belt: deque[int], robots: list[int]) -> Frame:
    last = len(belt) // 2
    caption = Text(
        f"The loop is drawn as one row. Robots get on at position 1 and off at position {last}.",
        f"벨트를 한 줄로 펴서 그렸습니다. 로봇은 1번 위치에서 올리고 {last}번 위치에서 내립니다.",
    )
    return build_frame(belt, robots, 0, caption)


@phase("turn", "벨트 회전")
def render_rotation(belt: deque[int], robots: list[int], turn: int, carried_off: bool) -> Frame:
    caption = Text(
        "The belt turns one position on, with its robots. The last cell comes round to position 1.",
        "벨트가 로봇과 함께 한 칸 회전합니다. 맨 끝 칸은 1번 위치로 옵니다.",
    )
    return build_frame(belt, robots, turn, caption + _GETS_OFF if carried_off else caption)


@phase("walk", "로봇 이동")
def render_walk(belt: deque[int], robots: list[int], turn: int, entered: list[int], walked_off: bool) -> Frame:
    stuck = [position for position in robots if position not in entered]
    sentences = []
    if entered:
        positions = format_list(position + 1 for position in entered)
        sentences.append(
            Text(
                f"Oldest first, robots walk on to {prefix_noun('position', positions)}.",
                f"먼저 올라간 로봇부터 {positions}번 위치로 이동합니다.",
            )
        )
    if walked_off:
        sentences.append(_GETS_OFF)
    if stuck:
        positions = format_list(position + 1 for position in stuck)
        sentences.append(
            Text(
                f"A robot ahead, or a cell at 0, holds up those on {prefix_noun('position', positions)}.",
                f"{positions}번 위치의 로봇은 앞 칸에 로봇이 있거나 내구도가 0이라 못 갑니다.",
            )
        )
    frame = build_frame(belt, robots, turn, sum(sentences[1:], sentences[0]))
    frame.mark_cells("resting", ((0, position) for position in stuck), on=ROBOTS)
    return frame.mark_cells("focus", ((0, position) for position in entered))


@phase("load", "로봇 올리기")
def render_loading(belt: deque[int], robots: list[int], turn: int, can_load: bool, limit: int) -> Frame:
    caption = Text("Position 1 is at 0, so no robot gets on.", "1번 위치의 내구도가 0이라 로봇을 못 올립니다.")
    if can_load:
        caption = Text("A robot is put on position 1.", "1번 위치에 로봇을 올립니다.")
    if (worn := belt.count(0)) >= limit:
        caption += Text(
            f"With {format_count(worn, 'cell')} at 0 and K = {limit}, this round is the last.",
            f"내구도 0인 칸이 {worn}개로 K({limit}) 이상이라 종료합니다.",
        )
    return build_frame(belt, robots, turn, caption).mark_cells("focus", [(0, 0)] * can_load)


# The mistakes

MISTAKES = [
    Mistake(
        "gets-off-late",
        "turn",
        {
            "carried_off = unload_robot(robots, last)": "carried_off = False",
            "if not is_blocked": "if position < len(belt) // 2 - 1 and not is_blocked",
        },
        Text("No getting off after the belt turns", "회전 직후에 로봇을 안 내림"),
        Text(
            "A robot that the belt carries to position N gets off at once. The program leaves it there while the "
            "others walk, so it blocks the one behind.",
            "회전으로 N번 위치에 닿은 로봇도 즉시 내립니다. 이 프로그램은 이동이 끝난 뒤에야 내려서 뒤 로봇이 "
            "막힙니다.",
        ),
    ),
    Mistake(
        "newest-walks-first",
        "walk",
        {"enumerate(robots)": "reversed(list(enumerate(robots)))"},
        Text("The newest robot walks first", "나중에 올라간 로봇부터 이동"),
        Text(
            "The oldest robot, nearest to N, walks first and makes room. The program starts from position 1, so a "
            "robot is blocked by one that is about to leave.",
            "N번 위치에 가까운 로봇부터 움직여야 자리가 납니다. 이 프로그램은 1번 위치 쪽부터 움직여서, 곧 비켜 줄 "
            "로봇에 막힙니다.",
        ),
    ),
    Mistake(
        "walks-into-a-robot",
        "walk",
        {
            "index > 0 and robots[index - 1] == position + 1": "False",
            "del robots[0]": "del robots[: robots.count(last)]",
        },
        Text("A robot walks into another", "앞 칸의 로봇을 확인하지 않음"),
        Text(
            "A robot waits while the cell ahead holds another. The program checks only the durability.",
            "앞 칸에 로봇이 있으면 못 갑니다. 이 프로그램은 내구도만 확인합니다.",
        ),
        variants=[
            {
                "index > 0 and robots[index - 1] == position + 1": "False",
                "return entered": "robots[:] = dict.fromkeys(robots)\nreturn entered",
            }
        ],
    ),
    Mistake(
        "exactly-k",
        "load",
        {
            "< case.limit": "!= case.limit",
            "turn += 1": "if belt.count(0) > case.limit:\n    raise NonTerminationError\nturn += 1",
        },
        Text("Stops only at exactly K", "정확히 K개일 때만 종료"),
        Text(
            "Several cells can reach 0 in one round, so the count can jump past K. The program waits for exactly K, "
            "and never ends.",
            "한 단계에 여러 칸이 0이 되면 K개를 건너뛸 수 있습니다. 이 프로그램은 정확히 K개가 되기를 기다려서 끝나지 "
            "않습니다.",
        ),
    ),
    Mistake(
        "one-round-too-many",
        None,
        {"return turn": "return turn + 1"},
        Text("The count is one too high", "단계를 하나 더 셈"),
        Text(
            "The answer is the round that has just ended. The program prints the number of the next one.",
            "답은 방금 끝난 단계의 번호입니다. 이 프로그램은 그다음 단계의 번호를 출력합니다.",
        ),
    ),
]


# The shapes


def generate_congestion(context: GeneratorContext) -> Rows:
    """Generate a belt on which a few cells reach durability 0 early, so that robots queue behind them."""
    cell_count, max_durability = 2 * context.pick_size(LENGTH, small=8), context.randint(3, 12)
    durabilities = [
        context.choice((1, max_durability, max_durability, context.randint(1, max_durability)))
        for _ in range(cell_count)
    ]
    return [[cell_count // 2, context.randint(cell_count // 2, cell_count)], durabilities]


SHAPES = [
    Shape("jam", Text("robots queue behind worn cells", "내구도 0인 칸 뒤로 로봇이 밀림"), generate_congestion),
    Shape("fragile", Text("many cells reach 0 together", "여러 칸이 한꺼번에 0이 됨"), {DURABILITY: (1, 2, 2)}),
]


def estimate_cost(case: Case) -> int:
    """Cells at durability 0 block the robots, so each one slows the wear of the remaining cells."""
    weakest = sorted(case.durabilities)[: case.limit]
    rounds = 5 * weakest[-1] + sum(weakest[-1] - durability for durability in weakest)
    return (rounds + len(case.durabilities)) * (len(case.durabilities) + 20) // 6


PUZZLE = Puzzle(METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES, cost_model=estimate_cost)
