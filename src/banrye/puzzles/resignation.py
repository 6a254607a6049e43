"""Resignation: DP over the days, storing the best plan that ends by each day. Each day's job is taken or skipped."""

from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, format_list, phase, prefix_noun, start
from banrye.kit.limits import Baekjoon, Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import Shape
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="resignation",
    title=Text("Resignation", "퇴사"),
    aliases=("14501", "max-of-outsourcing-profit", "외주 수익 최대화하기"),
    exam="2017 H1",
    kind="search",
    judges=[Baekjoon(2, 512), Codetree(1)],
    rules=(
        Text(
            "Each of N days offers one job, which can start only on that day. It takes T days, that day included, and "
            "pays P. Jobs can't overlap, and any may be left out.",
            "N일 동안 날마다 상담이 하나씩 잡혀 있고, 그날에만 시작할 수 있습니다. 상담은 그날을 포함해 T일이 걸리고 "
            "P를 받습니다. 기간이 겹치는 상담은 함께 할 수 없고, 상담 없이 쉬어도 됩니다.",
        ),
        Text(
            "A job may end on day N, but no later. Print the most that can be earned, which is 0 if no job fits.",
            "N일째에 끝나는 상담까지만 할 수 있습니다. 최대 수익을 출력합니다. 할 수 있는 상담이 없으면 0입니다.",
        ),
    ),
)


# The input

DAYS = Field(Text("N (the number of days)", "N(남은 날수)"), 1, 15, small=7, hard_max=1000)
LENGTH = Field(Text("T (the length) of day {index}'s job", "{index}일 상담의 T(기간)"), 1, 5, small=3, hard_max=1000)
PAY = Field(Text("P (the pay) of day {index}'s job", "{index}일 상담의 P(금액)"), 1, 1000, small=9, hard_max=10**9)

Jobs = list[tuple[int, ...]]  # each day's length and pay


def read_input(schema: InputSchema) -> Jobs:
    return schema.read_rows(schema.read_size(DAYS), LENGTH, PAY)


# The rules


class Plan(NamedTuple):
    pay: int
    starts: tuple[int, ...]  # the start days of the chosen jobs


def simulate_case(jobs: Jobs) -> EventStream:
    yield render_start(0, jobs)
    plans = [Plan(0, ())] * (len(jobs) + 1)  # plans[day] is the best plan that ends before that day
    for day, (length, pay) in enumerate(jobs):
        current, end_day = plans[day], day + length
        plans[day + 1] = max(plans[day + 1], current)  # skip this day's job
        if end_day <= len(jobs):
            plans[end_day] = max(plans[end_day], Plan(current.pay + pay, (*current.starts, day)))
    best = plans[-1]

    # The search is complete. The rest replays the best choice.
    for count in range(len(best.starts)):
        yield render_take(1, jobs, best.starts[: count + 1])
    yield render_leave(1, jobs, best)
    return best.pay


# The replay


def build_scene(jobs: Jobs) -> Scene:
    rows = [Text("T (length)", "T(기간)"), Text("P (pay)", "P(금액)"), Text("busy with job", "진행 중인 상담")]
    days = [Text(f"day {day}", f"{day}일") for day in range(1, len(jobs) + 1)]
    return Scene(
        panels={BOARD: Panel(Text("Schedule", "일정표"), "table", row_labels=rows, column_labels=days)},
        value_labels={"score": Text("Earned", "수익")},
        legend={"best": Text("job taken", "고른 상담"), "trail": Text("busy", "상담하는 날")},
    )


def build_frame(jobs: Jobs, starts: tuple[int, ...], caption: Text) -> Frame:
    busy = {day: first + 1 for first in starts for day in range(first, first + jobs[first][0])}
    rows = [*zip(*jobs), [busy.get(day, "-") for day in range(len(jobs))]]
    frame = Frame(caption, rows, score=sum(jobs[day][1] for day in starts))
    return frame.mark_cells("best", [(1, day) for day in starts]).mark_cells("trail", [(2, day) for day in busy])


@start
def render_start(jobs: Jobs) -> Frame:
    caption = Text(f"Every job must be over by the end of day {len(jobs)}.", f"상담은 {len(jobs)}일까지 끝나야 합니다.")
    return build_frame(jobs, (), caption)


@phase("take", "상담")
def render_take(jobs: Jobs, starts: tuple[int, ...]) -> Frame:
    day, (length, pay) = starts[-1] + 1, jobs[starts[-1]]
    caption = Text(
        f"Take the job of day {day}, which pays {pay}. Its last day is day {day + length - 1}.",
        f"{day}일의 상담을 합니다. {day + length - 1}일에 끝나고, 금액은 {pay}입니다.",
    )
    return build_frame(jobs, starts, caption)


@phase("leave", "퇴사")
def render_leave(jobs: Jobs, plan: Plan) -> Frame:
    days = format_list((day + 1 for day in plan.starts), max_items=DAYS.high)
    caption = Text(
        f"The work taken on {prefix_noun('day', days)} pays {plan.pay} in all. No other plan earns more.",
        f"{days}일의 상담으로 얻는 수익은 {plan.pay}입니다. 어떻게 골라도 이보다 많이 벌 수 없습니다.",
    )
    empty_caption = Text("No job ends in time, so nothing is earned.", "퇴사 전에 끝나는 상담이 없어서 수익은 0입니다.")
    return build_frame(jobs, plan.starts, caption if plan.starts else empty_caption)


# The mistakes

_SKIP_TRANSITION = "max(plans[day + 1], current)"

MISTAKES = [
    Mistake(
        "last-day-unused",
        "take",
        {"<= len(jobs)": "< len(jobs)"},
        Text("A job that ends on day N is refused", "N일에 끝나는 상담을 제외"),
        Text(
            "Day N is still a working day. The program leaves out a job that ends on it.",
            "N일째에도 상담할 수 있습니다. 이 프로그램은 그날 딱 끝나는 상담을 빼 버립니다.",
        ),
    ),
    Mistake(
        "works-past-the-end",
        "take",
        {"if end_day ": "end_day = min(end_day, len(jobs))\nif end_day "},
        Text("A job runs past day N", "퇴사일을 넘기는 상담도 함"),
        Text(
            "A job must be over by the end of day N. The program takes the pay for one that isn't.",
            "상담은 N일까지 끝나야 합니다. 이 프로그램은 그 뒤에 끝나는 상담의 금액도 더합니다.",
        ),
        variants=[{"if end_day ": "end_day -= end_day == len(jobs) + 1\nif end_day "}],
    ),
    Mistake(
        "never-waits",
        "take",
        {_SKIP_TRANSITION: "plans[day + 1]"},
        Text("No day is let pass between jobs", "쉬는 날을 고려하지 않음"),
        Text(
            "It can pay to wait for a better job. The program doesn't carry its best total over a day without work.",
            "며칠 쉬고 다음 상담을 하는 편이 나을 수 있습니다. 이 프로그램은 상담하지 않는 날에 그때까지의 최댓값을 "
            "다음 날로 넘기지 않습니다.",
        ),
        variants=[{_SKIP_TRANSITION: "plans[day + 1]", "plans[-1]": "max(plans)"}],
    ),
    Mistake(
        "free-a-day-late",
        "take",
        {"day + length": "day + length + (day + length < len(jobs))"},
        Text("The next job starts a day late", "다음 상담을 하루 늦게 시작"),
        Text(
            "T counts the first day too, so after day i's job, day i + T is free. The program waits one day more.",
            "T에는 시작한 날도 들어가므로 i일의 상담을 하면 i + T일에 바로 다음 상담을 할 수 있습니다. 이 프로그램은 "
            "하루를 더 건너뜁니다.",
        ),
    ),
]


# The shapes

SHAPES = [
    Shape("short", Text("short jobs, so the most plans", "상담이 짧아 경우의 수가 많음"), {LENGTH: (1, 1, 2)}),
    Shape(
        "long", Text("long jobs, which often don't fit", "상담이 길어 퇴사일을 자주 넘김"), {LENGTH: (2, 3, 4, 5, 5)}
    ),
    Shape(
        "windfalls", Text("a few jobs are worth waiting for", "기다릴 만한 비싼 상담이 있음"), {PAY: (1, 2, 3, 1000)}
    ),
]

PUZZLE = Puzzle(METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES, goals=["max"])
