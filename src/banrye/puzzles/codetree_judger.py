"""Codetree Judger: the rules scan one list of waiting tasks. The intended solution keeps a heap for each domain."""

from collections import defaultdict
from dataclasses import dataclass, field
from heapq import heappop, heappush
from typing import NamedTuple

from banrye.kit.fields import Choice, Field, Word
from banrye.kit.frames import Event, EventStream, Frame, phase, start
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape, Size
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="codetree-judger",
    title=Text("Codetree Judger", "코드트리 채점기"),
    aliases=("채점기",),
    exam="2023 H1",
    kind="queries",
    judges=[Codetree(1)],
    source="reconstructed",
    rules=(
        Text(
            "`100 N url` sets up N idle judges, and queues a task at time 0 with priority 1. `200 t p url` queues a "
            "task, unless that very URL is waiting. `400 t j` ends judge j's task, if it has one. `500 t` prints how "
            "many tasks are waiting.",
            "`100 N url`은 채점기 N개를 준비하고 0초에 우선순위 1인 task를 대기 큐에 넣습니다. `200 t p url`은 task를 "
            "넣되, 똑같은 url이 큐에 있으면 무시합니다. `400 t j`는 j번 채점기의 채점을 끝내고(쉬고 있으면 무시), "
            "`500 t`는 큐에 있는 task 수를 출력합니다.",
        ),
        Text(
            "`300 t` starts one task on the idle judge with the smallest number: the smallest p, then the earliest. A "
            "task is passed over while its domain is being judged, or while t < start + 3 × gap, where the domain's "
            "last judging began at start and took gap.",
            "`300 t`는 p가 가장 작은(같으면 먼저 온) task를 쉬는 채점기 중 번호가 가장 작은 것에 맡깁니다. 같은 "
            "도메인이 채점 중이거나, 그 도메인의 최근 채점이 start에 시작해 gap만큼 걸렸을 때 t < start + 3 × gap이면 "
            "그 task는 건너뜁니다.",
        ),
    ),
    assumed=Text(
        "banrye assumes that `100` comes first and only once, and that a domain has only small letters and dots.",
        "`100` 명령은 맨 처음에 한 번만 나오고 도메인은 소문자와 점으로만 이루어진다고 가정했습니다.",
    ),
)


# The input

SET_UP, REQUEST, START, FINISH, COUNT = 100, 200, 300, 400, 500

COMMANDS = Field(Text("Q (the number of commands)", "Q(명령의 수)"), 1, 50_000, small=25, hard_max=100_000)
FIRST_CODE = Choice(Text("the first command", "첫 명령"), (SET_UP,))
CODE = Choice(Text("a later command", "그 뒤의 명령"), (REQUEST, START, FINISH, COUNT))
JUDGES = Field(Text("N (the number of judges)", "N(채점기의 수)"), 1, 50_000, small=3, hard_max=10**6)
TIME = Field(Text("t (the time)", "t(시각)"), 1, 1_000_000, small=3, hard_max=10**9)
PRIORITY = Field(Text("p (the priority)", "p(우선순위)"), 1, 50_000, small=3, hard_max=10**9)
JUDGE = Field(Text("j (the judge)", "j(채점기 번호)"), 1, 50_000, small=3)
URL = Word(
    Text("a URL, as domain/number", "url(도메인/번호 꼴)"),
    r"[^/]{1,19}/[1-9]\d{0,9}",
    tuple(f"{domain}/{number}" for domain in ("a.io", "b.io", "c.io", "a.iob") for number in (1, 2, 11)),
)

_TOO_MANY_DOMAINS = Text("there are more than 300 domains.", "도메인이 300개를 넘습니다.")


class Command(NamedTuple):
    code: int
    time: int
    number: int = 0  # the priority or the judge
    url: str = ""


class Case(NamedTuple):
    judge_count: int
    commands: list[Command]


def read_input(schema: InputSchema) -> Case:
    count = schema.read_turn_count(COMMANDS)
    schema.end_line()
    schema.read_choice(FIRST_CODE)
    judge_count = schema.read_size(JUDGES)
    commands = [Command(REQUEST, 0, 1, schema.read_word(URL))]
    for _ in schema.iterate_records(count - 1):
        code, time = schema.read_choice(CODE), schema.read_increasing(TIME)
        if code == REQUEST:
            commands.append(
                Command(code, time, schema.read_number(PRIORITY.replace_high(judge_count)), schema.read_word(URL))
            )
        else:
            commands.append(
                Command(code, time, schema.read_number(JUDGE.replace_high(judge_count)) if code == FINISH else 0)
            )
    if len({command.url.partition("/")[0] for command in commands if command.url}) > 300:
        schema.report_violation("too_many_domains", _TOO_MANY_DOMAINS)
    return Case(judge_count, commands)


# The rules


class Task(NamedTuple):
    """The field order is the scheduling order: the smallest task starts first."""

    priority: int
    arrival: int
    url: str

    @property
    def domain(self) -> str:
        return self.url.partition("/")[0]


@dataclass
class Service:
    judge_count: int
    waiting: list[Task] = field(default_factory=list)
    judging: dict[int, tuple[Task, int]] = field(default_factory=dict)  # by judge: the task and its start time
    free_at: dict[str, int] = field(default_factory=dict)  # by domain


def simulate_case(case: Case) -> EventStream:
    service, answers = Service(case.judge_count), []
    yield render_start(0, service)
    for turn, (code, time, number, url) in enumerate(case.commands, 1):
        if code == REQUEST:
            if is_new := all(task.url != url for task in service.waiting):
                service.waiting.append(Task(number, time, url))
            yield render_request(turn, service, url, is_new)
        elif code == START:
            yield start_task(turn, service, time)
        elif code == FINISH:
            yield finish_task(turn, service, time, number)
        else:
            answers.append(len(service.waiting))
            yield render_count(turn, service, len(answers))
    return answers


def start_task(turn: int, service: Service, time: int) -> Event:
    busy = {task.domain for task, _ in service.judging.values()}
    ready = [
        task for task in service.waiting if task.domain not in busy and service.free_at.get(task.domain, 0) <= time
    ]
    judge = next((judge for judge in range(1, service.judge_count + 1) if judge not in service.judging), None)
    if not (ready and judge):
        return render_attempt(turn, service, time, judge, None)
    task = min(ready)
    service.waiting.remove(task)
    service.judging[judge] = task, time
    return render_attempt(turn, service, time, judge, task)


def finish_task(turn: int, service: Service, time: int, judge: int) -> Event:
    if judge not in service.judging:
        return render_completion(turn, service, time, judge, None)
    task, start_time = service.judging.pop(judge)
    service.free_at[task.domain] = start_time + 3 * (time - start_time)
    return render_completion(turn, service, time, judge, (task, start_time))


# The intended solution


def solve_with_heaps(case: Case) -> list[int]:
    """A domain is blocked as a whole, so starting a task compares at most 300 heap tops, not every task."""
    heaps: defaultdict[str, list[tuple[int, int, str]]] = defaultdict(list)
    idle, urls, answers = list(range(1, case.judge_count + 1)), set[str](), []  # a sorted list is a heap
    free_at: defaultdict[str, float] = defaultdict(int)
    judging: dict[int, tuple[str, int]] = {}
    for code, time, number, url in case.commands:
        if code == REQUEST and url not in urls:
            urls.add(url)
            heappush(heaps[url.partition("/")[0]], (number, time, url))
        elif (
            code == START
            and idle
            and (tops := [heap[0] for name, heap in heaps.items() if free_at[name] <= time and heap])
        ):
            domain = min(tops)[2].partition("/")[0]
            urls.remove(heappop(heaps[domain])[2])
            judging[heappop(idle)], free_at[domain] = (domain, time), float("inf")
        elif code == FINISH and number in judging:
            domain, start_time = judging.pop(number)
            free_at[domain] = start_time + 3 * (time - start_time)
            heappush(idle, number)
        elif code == COUNT:
            answers.append(len(urls))
    return answers


# The replay

JUDGING, DOMAINS = "judging", "domains"


def build_scene(case: Case) -> Scene:
    url, start_label = Text("URL", "url"), Text("began", "시작 시각")
    return Scene(
        panels={
            BOARD: Panel(
                Text("Waiting", "대기 큐"),
                "table",
                column_labels=[url, Text("priority", "우선순위"), Text("arrived", "들어온 시각")],
            ),
            JUDGING: Panel(
                Text("Being judged", "채점 중"), "table", column_labels=[Text("judge", "채점기"), url, start_label]
            ),
            DOMAINS: Panel(
                Text("Judged before", "채점 기록"),
                "table",
                column_labels=[Text("domain", "도메인"), Text("free from", "다시 가능한 시각")],
            ),
        },
        value_labels={"score": Text("Waiting", "대기 중인 task")},
        legend={},
    )


def build_frame(service: Service, caption: Text) -> Frame:
    waiting = [(task.url, task.priority, task.arrival) for task in sorted(service.waiting)]
    judging = [(judge, task.url, start_time) for judge, (task, start_time) in sorted(service.judging.items())]
    return (
        Frame(caption, waiting, score=len(waiting))
        .add_grid(JUDGING, judging)
        .add_grid(DOMAINS, service.free_at.items())
    )


@start
def render_start(service: Service) -> Frame:
    return build_frame(
        service,
        Text(
            f"All judges are idle (N = {service.judge_count}).", f"채점기 {service.judge_count}개가 모두 쉬고 있습니다."
        ),
    )


@phase("request", "채점 요청")
def render_request(service: Service, url: str, is_new: bool) -> Frame:
    if is_new:
        return build_frame(service, Text(f"{url} joins the queue.", f"대기 큐에 넣습니다: {url}"))
    return build_frame(
        service, Text(f"{url} is waiting already, so it is dropped.", f"같은 url이 이미 큐에 있어 무시합니다: {url}")
    )


@phase("try", "채점 시도")
def render_attempt(service: Service, time: int, judge: int | None, task: Task | None) -> Frame:
    if task:
        caption = Text(
            f"judge {judge} starts {task.url}, the first that isn't barred.",
            f"지금 채점할 수 있는 것 중 첫 번째를 {judge}번 채점기가 맡습니다: {task.url}",
        )
    elif judge is None:
        caption = Text("no judge is idle.", "쉬는 채점기가 없습니다.")
    elif service.waiting:
        caption = Text(
            "every waiting task's domain is being judged, or not yet free.",
            "대기 중인 task의 도메인이 모두 채점 중이거나 아직 기다려야 합니다.",
        )
    else:
        caption = Text("no task is waiting.", "대기 중인 task가 없습니다.")
    return build_frame(service, Text(f"At time {time},", f"{time}초:") + caption)


@phase("finish", "채점 종료")
def render_completion(service: Service, time: int, judge: int, job: tuple[Task, int] | None) -> Frame:
    if job is None:
        return build_frame(
            service, Text(f"Judge {judge} is idle, so nothing happens.", f"{judge}번 채점기는 쉬고 있어 무시합니다.")
        )
    domain, formula = job[0].domain, f"{job[1]} + 3 × ({time} - {job[1]})"
    caption = Text(
        f"Judge {judge} finishes. {domain} is free again from time {formula} = {service.free_at[domain]}.",
        f"{judge}번 채점기가 끝납니다. {domain} 도메인은 {formula} = {service.free_at[domain]}초부터 다시 채점할 수 "
        "있습니다.",
    )
    return build_frame(service, caption)


@phase("count", "조회")
def render_count(service: Service, line: int) -> Frame:
    count = len(service.waiting)
    return build_frame(
        service,
        Text(
            f"Output line {line} is the number waiting: {count}.",
            f"대기 중인 task 수를 출력합니다({line}번째 줄): {count}",
        ),
    )


# The mistakes

_WAIT_RULE = Text(
    "A domain is free again at exactly start + 3 × gap.",
    "도메인은 정확히 start + 3 × gap초부터 다시 채점할 수 있습니다.",
)

MISTAKES = [
    Mistake(
        "free-a-second-late",
        "try",
        {"<= time": "< time"},
        Text("A domain is free one second late", "start + 3 × gap초에도 막음"),
        _WAIT_RULE + Text("The program still bars it then.", "이 프로그램은 딱 그 시각에도 막습니다."),
    ),
    Mistake(
        "wait-counts-from-the-end",
        "finish",
        {"[task.domain] = start_time +": "[task.domain] = time +"},
        Text("The wait counts from the end", "종료 시각부터 3 × gap을 셈"),
        _WAIT_RULE
        + Text("The program adds 3 × gap to the time of finishing.", "이 프로그램은 끝난 시각에 3 × gap을 더합니다."),
    ),
    Mistake(
        "only-the-first-is-tried",
        "try",
        {"for task in service.waiting if task.domain": "for task in sorted(service.waiting)[:1] if task.domain"},
        Text("Only the first task is tried", "맨 앞 task만 확인"),
        Text(
            "A barred task is passed over for the next. The program gives up when the first in its queue is barred.",
            "채점할 수 없는 task는 건너뛰고 다음 것을 봅니다. 이 프로그램은 맨 앞 task가 안 되면 그냥 포기합니다.",
        ),
    ),
    Mistake(
        "url-stays-taken",
        "request",
        {
            "for task in service.waiting):": "for task in [*service.waiting, *(task for task, _ in "
            "service.judging.values())]):"
        },
        Text("A URL that is being judged counts as waiting", "채점 중인 url도 중복으로 봄"),
        Text(
            "Only a waiting URL stops the same one. The program frees a URL when its judging ends, not when it starts.",
            "대기 큐에 있는 url만 중복입니다. 이 프로그램은 채점이 시작될 때가 아니라 끝날 때 url을 지웁니다.",
        ),
    ),
]


# The shapes


def generate_commands(context: GeneratorContext, weights: tuple[int, int, int, int], max_domains: int) -> Rows:
    """Generate commands. FINISH commands mostly name low-numbered judges, which are the busy ones."""
    count, judge_count, time = context.pick_size(COMMANDS, small=40), context.pick_size(JUDGES), 0
    names = context.sample(
        range(26 * 26),
        max_domains if context.size is Size.LARGEST else context.randint(1, min(max_domains, count // 6 + 1)),
    )
    suffix = ".io" if context.size is Size.SMALL else context.choice((".io", "x" * 13 + ".com"))
    domains = [chr(97 + name // 26) + chr(97 + name % 26) + suffix for name in names]
    # few URLs keep the queue short
    max_number = 10**9 if context.size is Size.LARGEST else context.choice((3, 20, 10**9))
    rows: list[tuple[int | str, ...]] = [(count,), (SET_UP, judge_count, f"{domains[0]}/1")]
    for code in [*context.choices(CODE.options, weights, k=max(count - 2, 0)), COUNT][: count - 1]:
        time += context.choice((1, 1, 1, 2, context.randint(1, TIME.high // COMMANDS.high)))
        if code == REQUEST:
            rows.append(
                (
                    code,
                    time,
                    context.randint(1, judge_count),
                    f"{context.choice(domains)}/{context.randint(1, max_number)}",
                )
            )
        else:
            rows.append(
                (code, time, context.randint(1, min(judge_count, len(domains)))) if code == FINISH else (code, time)
            )
    return rows


SHAPES = [
    Shape(
        "busy",
        Text("tasks start and finish all the time", "채점이 쉴 새 없이 시작되고 끝남"),
        lambda context: generate_commands(context, (3, 4, 3, 2), 300),
    ),
    Shape(
        "few-domains",
        Text("a long queue that is mostly barred", "도메인이 적어 큐가 대부분 막힘"),
        lambda context: generate_commands(context, (5, 5, 1, 2), 2),
    ),
    Shape(
        "cooling-down",
        Text("starts tried as a domain comes free", "대기 시간이 끝날 즈음 채점을 시도"),
        lambda context: generate_commands(context, (2, 6, 3, 4), 2),
    ),
]

PUZZLE = Puzzle(METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES, fast_solver=solve_with_heaps)
