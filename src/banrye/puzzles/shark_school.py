"""Shark School: rank every free seat by a pair of counts, and compute the score after all students are seated."""

from collections.abc import Callable, Iterator
from math import isqrt
from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, format_list, phase, start
from banrye.kit.grid import EMPTY, Board, Cell, find_cells, get_neighbors, list_cells
from banrye.kit.limits import Baekjoon, Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text, format_count

METADATA = PuzzleMetadata(
    id="shark-school",
    title=Text("Shark School", "상어 초등학교"),
    aliases=("21608", "go-on-the-rides", "놀이기구 탑승"),
    exam="2021 H1",
    kind="game",
    judges=[Baekjoon(1, 1024, vm_seconds=1), Codetree()],
    rules=(
        Text(
            "Each of N² lines gives a student, and four others whom that student likes. In that order, each takes the "
            "free seat with the most liked neighbours (up, down, left, right). Ties go to the most free neighbours, "
            "then the highest seat, then the leftmost.",
            "N²개의 줄에 학생 번호와 그 학생이 좋아하는 다른 학생 네 명이 주어집니다. 이 순서대로, 빈자리 중 "
            "상하좌우에 좋아하는 학생이 가장 많은 자리에 앉습니다. 같으면 상하좌우에 빈자리가 많은 자리, 그다음 가장 "
            "위, 그다음 가장 왼쪽입니다.",
        ),
        Text(
            "When all are seated, a student with 0, 1, 2, 3 or 4 liked neighbours scores 0, 1, 10, 100 or 1000. Print "
            "the sum.",
            "모두 앉은 뒤, 옆에 앉은 좋아하는 학생이 0, 1, 2, 3, 4명이면 만족도는 각각 0, 1, 10, 100, 1000입니다. "
            "만족도의 합을 출력합니다.",
        ),
    ),
)


# The input

SIDE = Field(Text("N (the side of the classroom)", "N(교실 한 변의 길이)"), 3, 20, small=4, hard_max=30)
STUDENT = Field(Text("the student who sits down in turn {index}", "{index}번째로 앉는 학생"), 1, 400)
LIKED = Field(Text("each student who is liked in turn {index}", "{index}번째로 앉는 학생이 좋아하는 학생"), 1, 400)

_REPEATED_STUDENT = Text("this student has a line already.", "앞에서 이미 나온 학생입니다.")
_INVALID_LIKES = Text(
    "the five numbers on a student's line must all differ.", "한 학생의 줄에 있는 번호 다섯 개는 모두 달라야 합니다."
)


class Case(NamedTuple):
    side: int
    likes: dict[int, list[int]]  # by student, in the order of seating


def read_input(schema: InputSchema) -> Case:
    side, likes = schema.read_size(SIDE), dict[int, list[int]]()
    for _ in schema.iterate_records(students := side * side):
        student, liked = (
            schema.read_number(STUDENT.replace_high(students)),
            schema.read_numbers(LIKED.replace_high(students), 4),
        )
        if student in likes:
            schema.reject_input("student_repeated", _REPEATED_STUDENT)
        elif len({student, *liked}) < 5:
            schema.report_violation("not_four_others", _INVALID_LIKES)
        likes[student] = liked
    return Case(side, likes)


# The rules

POINTS = (0, 1, 10, 100, 1000)


def simulate_case(case: Case) -> EventStream:
    room = dict.fromkeys(list_cells(case.side, case.side), EMPTY)
    yield render_start(0, room)
    for turn, (student, liked) in enumerate(case.likes.items(), 1):
        ranks = {seat: rank_seat(room, seat, liked) for seat in find_cells(room, EMPTY)}
        best = max(ranks, key=lambda seat: ranks[seat])  # the first maximum: topmost, then leftmost
        room[best] = student
        yield render_seat(turn, room, best, liked, ranks)
    points = {seat: get_satisfaction(room, seat, case.likes[student]) for seat, student in room.items()}
    yield render_score(len(room), room, points)
    return sum(points.values())


def rank_seat(room: Board, seat: Cell, liked: list[int]) -> tuple[int, int]:
    """Return the numbers of liked and of empty neighbours. Tuples compare lexicographically."""
    adjacent = [room[cell] for cell in get_neighbors(seat) if cell in room]
    return sum(other in liked for other in adjacent), adjacent.count(EMPTY)


def get_satisfaction(room: Board, seat: Cell, liked: list[int]) -> int:
    friends, _ = rank_seat(room, seat, liked)
    return POINTS[friends]


# The replay

SCORES = "scores"


def build_scene(case: Case) -> Scene:
    return Scene(
        panels={
            BOARD: Panel(Text("Classroom", "교실")),
            SCORES: Panel(Text("Points by seat", "자리별 만족도"), "table"),
        },
        value_labels={"score": Text("Points", "만족도의 합")},
        legend={
            "best": Text("taken", "앉은 자리"),
            "tied": Text("as many liked neighbours", "좋아하는 학생 수가 같은 자리"),
            "focus": Text("liked", "좋아하는 학생"),
        },
    )


@start
def render_start(room: Board) -> Frame:
    return Frame(Text("Every seat is free.", "처음에는 모두 빈자리입니다."), room, score=0)


@phase("seat", "자리 배치")
def render_seat(room: Board, best: Cell, liked: list[int], ranks: dict[Cell, tuple[int, int]]) -> Frame:
    friends, free = ranks.get(best, (0, 0))
    tied_seats = [seat for seat in ranks if seat != best and ranks[seat][0] == friends]
    caption = Text(
        f"Student {room[best]}, who likes {format_list(liked)}, takes {format_cell(best)}, with "
        f"{format_count(friends, 'liked neighbour')} and {free} free.",
        f"{format_list(liked)}번을 좋아하는 {room[best]}번 학생이 {format_cell(best)} 자리에 앉습니다(옆에 좋아하는 "
        "학생 "
        f"{friends}명, 빈자리 {free}개).",
    )
    if any(ranks[seat][1] == free for seat in tied_seats):
        caption += Text(
            "Of the seats that are best on both counts, it is the highest, then the leftmost.",
            "두 조건이 모두 같은 자리 중 가장 위, 그다음 가장 왼쪽입니다.",
        )
    elif tied_seats:
        caption += Text(
            "Of the seats with the most liked neighbours, it has the most free ones.",
            "좋아하는 학생 수가 같은 자리 중 옆에 빈자리가 가장 많습니다.",
        )
    elif len(ranks) > 1:
        caption += Text("Every other seat has fewer liked neighbours.", "옆에 좋아하는 학생이 가장 많은 자리입니다.")
    else:
        caption += Text("It is the last free seat.", "마지막 남은 자리입니다.")
    frame = Frame(caption, room, score=0).mark_cells("best", [best]).mark_cells("tied", tied_seats)
    return frame.mark_cells("focus", find_cells(room, *liked))


@phase("score", "만족도")
def render_score(room: Board, points: Board) -> Frame:
    caption = Text(
        "All are seated. With 0, 1, 2, 3 or 4 liked neighbours, a student scores 0, 1, 10, 100 or 1000.",
        "모두 앉았습니다. 옆에 앉은 좋아하는 학생이 0, 1, 2, 3, 4명이면 만족도는 0, 1, 10, 100, 1000입니다.",
    )
    return Frame(caption, room, score=sum(points.values())).add_grid(SCORES, points)


# The mistakes

MISTAKES = [
    Mistake(
        "no-seat-beats-zero",
        "seat",
        {
            "room[best] = student": "best = best if any(ranks[best]) else (0, 0)\nroom[best] = student",
            "case.likes[student]": "case.likes.get(student, [])",
        },
        Text("No seat is chosen when both counts are 0", "두 개수가 모두 0이면 자리를 못 고름"),
        Text(
            "A seat with no liked and no free neighbours can still be the best. The program starts its best counts at "
            "0, finds nothing better, and puts the student on (1,1), over whoever sits there.",
            "옆에 좋아하는 학생도 빈자리도 없는 자리에 앉아야 할 때가 있습니다. 이 프로그램은 최댓값을 0으로 "
            "초기화해서 자리를 못 고르고, (1,1) 자리의 학생을 덮어씁니다.",
        ),
    ),
    Mistake(
        "free-seats-ignored",
        "seat",
        {"lambda seat: ranks[seat]": "lambda seat: ranks[seat][0]"},
        Text("Free neighbours don't break a tie", "빈자리 수를 비교하지 않음"),
        Text(
            "Of seats with as many liked neighbours, the one with the most free neighbours wins. The program goes "
            "straight to row and column.",
            "좋아하는 학생 수가 같으면 옆에 빈자리가 많은 자리를 고릅니다. 이 프로그램은 바로 행과 열을 비교합니다.",
        ),
    ),
    Mistake(
        "outside-is-free",
        "seat",
        {
            "room[cell] for cell in get_neighbors(seat) if cell in room": "room.get(cell, EMPTY) for cell in "
            "get_neighbors(seat)"
        },
        Text("The outside counts as free seats", "교실 밖을 빈자리로 셈"),
        Text(
            "A seat by the wall has fewer neighbours. The program counts the cells outside the classroom as free.",
            "가장자리 자리는 이웃한 칸이 더 적습니다. 이 프로그램은 교실 밖의 칸도 빈자리로 셉니다.",
        ),
    ),
    Mistake(
        "scored-on-sitting-down",
        "score",
        {"get_satisfaction(room, seat, case": "get_satisfaction(get_room_when_seated(case, room, student), seat, case"},
        Text("Scoring a student on sitting down", "앉을 때 바로 만족도를 계산"),
        Text(
            "Points are counted after everyone is seated. The program counts them at once, and misses the neighbours "
            "who come later.",
            "만족도는 모두 앉은 뒤에 계산합니다. 이 프로그램은 앉자마자 계산해서 나중에 옆에 앉는 학생을 빠뜨립니다.",
        ),
    ),
]


def get_room_when_seated(case: Case, room: Board, student: int) -> Board:
    order = [EMPTY, *case.likes]
    earlier = set(order[: order.index(student)])
    return {seat: other for seat, other in room.items() if other in earlier}


# The shapes


def generate_class(context: GeneratorContext, get_candidates: Callable[[int, int], range]) -> Rows:
    """`get_candidates(index, student_count)` gives the indices of those whom the student at `index` may like."""
    side = context.pick_size(SIDE)
    order = context.sample(range(1, side * side + 1), side * side)
    rows = [[side]]
    for index, student in enumerate(order):
        others = [order[other % len(order)] for other in get_candidates(index, len(order))]
        rows.append([student, *context.sample([other for other in others if other != student], 4)])
    return rows


SHAPES = [
    Shape(
        "random",
        Text("anyone may be liked", "좋아하는 학생을 무작위로"),
        lambda context: generate_class(context, lambda index, count: range(count)),
    ),
    Shape(
        "cliques",
        Text("students like those near them in the order", "순서가 가까운 학생끼리 좋아함"),
        lambda context: generate_class(context, lambda index, count: range(index - 3, index + 4)),
    ),
    Shape(
        "popular",
        Text("everyone likes the first few", "모두가 먼저 앉은 몇 명을 좋아함"),
        lambda context: generate_class(context, lambda index, count: range(6)),
    ),
    Shape(
        "latecomers",
        Text("the liked students sit down later", "좋아하는 학생이 나중에 앉음"),
        lambda context: generate_class(context, lambda index, count: range(index, index + 6)),
    ),
]


def generate_class_reductions(case: Case) -> Iterator[Rows]:
    """Keep a contiguous range of students and renumber them from 1, since deleting lines leaves numbering gaps."""
    order = list(case.likes)
    for side in range(SIDE.low, case.side + 1):
        count = side * side
        for first in range(0, len(order) - count + 1, isqrt(len(order) - count) + 1):
            numbers = {student: number for number, student in enumerate(order[first : first + count], 1)}
            rows = [[side]]
            for student, number in numbers.items():
                kept = (numbers[other] for other in case.likes[student] if other in numbers)
                rows.append(list(dict.fromkeys([number, *kept, *range(count, 0, -1)]))[:5])
            yield rows


PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=lambda case: len(case.likes) * (20 + len(case.likes)),
    reduction_pass=generate_class_reductions,
)
