"""Tail Catch Play: store each track as a list that starts at the head, so a full track needs no special case."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from banrye.kit.bfs import compute_distances, find_components
from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, phase, start
from banrye.kit.grid import (
    DOWN,
    EMPTY,
    LEFT,
    RIGHT,
    UP,
    Board,
    Cell,
    build_grid,
    find_cells,
    get_eight_neighbors,
    get_neighbors,
    get_offset,
    list_cells,
    shift_cell,
)
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="tail-catch-play",
    title=Text("Tail Catch Play", "꼬리잡기놀이"),
    aliases=("꼬리잡기",),
    exam="2022 H1",
    kind="game",
    judges=[Codetree()],
    rules=(
        Text(
            "The board has m closed tracks that don't touch. On each stands one team in a line: a head (1), one or "
            "more people in the middle (2) and a tail (3). The rest of the track is 4, and a team may fill it all. In "
            "each of k rounds every team moves one cell, head first, and then a ball is thrown.",
            "격자에 서로 닿지 않는 고리 모양의 이동 선이 m개 있습니다. 선마다 한 팀이 머리사람(1), 한 명 이상의 "
            "나머지 사람(2), 꼬리사람(3) 순서로 이어 서 있습니다. 선의 남은 칸은 4이고, 팀이 선을 꽉 채울 수도 "
            "있습니다. k번의 라운드마다 모든 팀이 머리사람을 따라 한 칸 이동한 뒤 공을 던집니다.",
        ),
        Text(
            "The balls go along rows 1 to n from the left, columns 1 to n from below, rows n to 1 from the right and "
            "columns n to 1 from above, one a round. After 4n rounds that starts again.",
            "공은 라운드마다 한 줄씩, 왼쪽에서 1~n행, 아래에서 1~n열, 오른쪽에서 n~1행, 위에서 n~1열 순서로 던집니다. "
            "4n 라운드가 지나면 처음부터 반복합니다.",
        ),
        Text(
            "The first person in the ball's way catches it, and scores the square of their place in the team, where "
            "the head is 1. That team's head and tail swap roles, so it goes the other way. Print the sum of all "
            "points.",
            "공이 처음 만나는 사람만 공을 받고, 머리사람부터 세어 j번째 사람이면 j²점을 얻습니다. 공을 받은 팀은 "
            "머리사람과 꼬리사람이 바뀌어 반대 방향으로 갑니다. 모든 팀의 점수 합을 출력합니다.",
        ),
    ),
    assumed=Text(
        "banrye assumes that a track may have any shape, not only a rectangle.",
        "이동 선이 직사각형이 아닌 모양일 수도 있다고 가정했습니다.",
    ),
)


# The input

HEAD, MIDDLE, TAIL, FREE = 1, 2, 3, 4

SIDE = Field(Text("n (the side of the board)", "n(격자의 크기)"), 3, 20, small=6, hard_min=2, hard_max=100)
TEAMS = Field(Text("m (the number of teams)", "m(팀의 수)"), 1, 5, small=3, hard_min=0, hard_max=1000)
ROUNDS = Field(Text("k (the number of rounds)", "k(라운드 수)"), 1, 1000, small=30, hard_min=0, hard_max=10_000)
CELL = Field(Text("the cell at row {row}, column {column}", "{row}행 {column}열의 칸"), 0, 4)

_BROKEN_TRACK = Text(
    "{cell} is on a track, so exactly two of its neighbours must be too.",
    "{cell} 칸은 이동 선 위에 있으므로, 인접한 칸 중 정확히 두 칸이 이동 선이어야 합니다.",
)
_BROKEN_TEAM = Text(
    "the track through {cell} must hold one unbroken team: a 1, one or more 2s, then a 3.",
    "{cell} 칸을 지나는 이동 선에는 한 팀이 1, 하나 이상의 2, 3 순서로 이어 서 있어야 합니다.",
)
_WRONG_TEAM_COUNT = Text(
    "m is {count}, but the number of teams is {found}.", "m 값은 {count}인데 격자에는 {found}팀이 있습니다."
)


class Case(NamedTuple):
    side: int
    rounds: int
    board: Board


def read_input(schema: InputSchema) -> Case:
    side, count, rounds = schema.read_size(SIDE), schema.read_size(TEAMS), schema.read_turn_count(ROUNDS)
    board = schema.read_board(CELL, side, side)
    on_track = {cell: True for cell in board if board[cell] != EMPTY}
    for cell in on_track:
        if sum(neighbour in on_track for neighbour in get_neighbors(cell)) != 2:
            schema.reject_input("broken_track", _BROKEN_TRACK.format(cell=format_cell(cell)))
    tracks = list(find_components(on_track))
    for track in tracks:
        if not has_one_team({cell: board[cell] for cell in track}):
            schema.reject_input("broken_team", _BROKEN_TEAM.format(cell=format_cell(track[0])))
    if len(tracks) != count:
        schema.report_violation("team_count", _WRONG_TEAM_COUNT.format(count=count, found=len(tracks)))
    return Case(side, rounds, board)


def has_one_team(track: Board) -> bool:
    heads = find_cells(track, HEAD)
    if len(heads) != 1 or MIDDLE not in map(track.get, get_neighbors(heads[0])):
        return False
    line = [track[cell] for cell in build_team(track, heads[0]).track]
    return line.count(TAIL) == 1 and line == sorted(line)


# The rules


@dataclass
class Team:
    track: list[Cell]  # the people from head to tail, then the free cells of the loop
    size: int

    @property
    def people(self) -> list[Cell]:
        return self.track[: self.size]


def simulate_case(case: Case) -> EventStream:
    teams, score = [build_team(case.board, head) for head in find_cells(case.board, HEAD)], 0
    yield render_start(0, case, teams)
    for turn in range(1, case.rounds + 1):
        for team in teams:
            team.track.insert(0, team.track.pop())  # the loop's last cell is the one in front of the head
        yield render_move(turn, case, teams, score)
        line = get_ball_path(case.side, turn)
        team_at = {cell: team for team in teams for cell in team.people}
        occupied = [cell for cell in line if cell in team_at]
        if not occupied:
            yield render_miss(turn, case, teams, score, line)
        for catcher in occupied[:1]:
            team = team_at[catcher]
            rank = team.people.index(catcher) + 1
            score += rank * rank
            yield render_catch(turn, case, teams, score, line, catcher, rank)
            team.track = team.people[::-1] + team.track[team.size :][::-1]
            yield render_reverse(turn, case, teams, score, team)
    return score


def build_team(board: Board, head: Cell) -> Team:
    """Start from the head's MIDDLE neighbour, since the tail may be adjacent too. From there the path is unique."""
    second = next(cell for cell in get_neighbors(head) if board.get(cell) == MIDDLE)
    track = [head, *compute_distances([second], set(find_cells(board, MIDDLE, TAIL, FREE)))]
    return Team(track, sum(board[cell] != FREE for cell in track))


def get_ball_path(side: int, turn: int) -> list[Cell]:
    """Return the cells on the ball's path. The throwing position moves anticlockwise around the board."""
    edge, offset = divmod(turn - 1, side)
    last = side - 1
    throws = [((offset, 0), RIGHT), ((last, offset), UP), ((last - offset, last), LEFT), ((0, last - offset), DOWN)]
    entry, direction = throws[edge % 4]
    return [shift_cell(entry, direction, steps) for steps in range(side)]


# The replay


def build_scene(case: Case) -> Scene:
    return Scene(
        panels={BOARD: Panel(Text("Board", "격자"), symbols={HEAD: "H", MIDDLE: "o", TAIL: "T", FREE: "."})},
        value_labels={"score": Text("Score", "점수")},
        legend={"trail": Text("the ball's way", "공이 지나간 칸"), "focus": Text("caught the ball", "공을 받음")},
    )


def build_pieces(teams: list[Team]) -> Board:
    pieces: Board = {}
    for team in teams:
        pieces |= dict.fromkeys(team.track, FREE) | dict.fromkeys(team.people, MIDDLE)
        pieces |= {team.people[0]: HEAD, team.people[-1]: TAIL}
    return pieces


def build_frame(case: Case, teams: list[Team], score: int, caption: Text) -> Frame:
    steps = ((team.track[0], team.track[-1]) for team in teams)
    directions = {head: get_offset(head, ahead) for head, ahead in steps}
    return Frame(caption, build_grid(build_pieces(teams), case.side, case.side), score=score).add_arrows(directions)


def describe_throw(line: list[Cell]) -> Text:
    (row, column), (next_row, next_column) = line[:2]
    if row == next_row:
        edge = Text("the left", "왼쪽") if column < next_column else Text("the right", "오른쪽")
        return Text(f"The ball enters row {row + 1} from {edge.en}.", f"{edge.ko}에서 {row + 1}행으로 공을 던집니다.")
    edge = Text("above", "위") if row < next_row else Text("below", "아래")
    return Text(
        f"The ball enters column {column + 1} from {edge.en}.", f"{edge.ko}에서 {column + 1}열로 공을 던집니다."
    )


@start
def render_start(case: Case, teams: list[Team]) -> Frame:
    caption = Text(
        "H is a head (1), o a person in the middle (2), T a tail (3), and a dot is free track (4).",
        "H는 머리사람(1), o는 나머지 사람(2), T는 꼬리사람(3), 점은 빈 이동 선(4)입니다.",
    )
    return build_frame(case, teams, 0, caption)


@phase("move", "이동")
def render_move(case: Case, teams: list[Team], score: int) -> Frame:
    caption = Text("Every team moves one cell, head first.", "모든 팀이 머리사람을 따라 한 칸 이동합니다.")
    if any(team.size == len(team.track) for team in teams):
        caption += Text(
            "On a full track, the head takes the cell that the tail leaves.",
            "선을 꽉 채운 팀은 꼬리사람이 있던 칸으로 머리사람이 들어갑니다.",
        )
    return build_frame(case, teams, score, caption)


@phase("throw", "공 던지기")
def render_miss(case: Case, teams: list[Team], score: int, line: list[Cell]) -> Frame:
    caption = describe_throw(line) + Text("Nobody is in its way.", "그 줄에는 아무도 없습니다.")
    return build_frame(case, teams, score, caption).mark_cells("trail", line)


@phase("throw", "공 던지기")
def render_catch(case: Case, teams: list[Team], score: int, line: list[Cell], catcher: Cell, rank: int) -> Frame:
    caption = describe_throw(line) + Text(
        f"It first meets {format_cell(catcher)}, who is number {rank} from the head: {rank}² = {rank * rank}.",
        f"처음 만난 {format_cell(catcher)} 칸의 사람은 머리사람부터 {rank}번째라서 {rank}² = {rank * rank}점입니다.",
    )
    return (
        build_frame(case, teams, score, caption)
        .mark_cells("trail", line[: line.index(catcher)])
        .mark_cells("focus", [catcher])
    )


@phase("reverse", "방향 바꾸기")
def render_reverse(case: Case, teams: list[Team], score: int, team: Team) -> Frame:
    caption = Text(
        "The team that caught the ball swaps head and tail, and nobody moves. "
        f"Its head is now {format_cell(team.track[0])}.",
        "공을 받은 팀은 제자리에서 머리사람과 꼬리사람이 바뀝니다. "
        f"이제 머리사람은 {format_cell(team.track[0])} 칸입니다.",
    )
    return build_frame(case, teams, score, caption).mark_cells("focus", team.people)


# The mistakes

_RANK = "team.people.index(catcher) + 1"
_ROWS_DOWNWARD = {"(last - offset, last)": "(offset, last)"}
_COLUMNS_RIGHTWARD = {"(0, last - offset)": "(0, offset)"}

MISTAKES = [
    Mistake(
        "counted-past-the-tail",
        "throw",
        {_RANK: "compute_distances(team.people[:1], team.people)[catcher] + 1"},
        Text("Counted the short way round a full track", "꽉 찬 이동 선에서 순서를 꼬리 쪽으로 셈"),
        Text(
            "On a full track the tail is next to the head, but is still the last person. The program counts from the "
            "head straight to the tail.",
            "팀이 선을 꽉 채우면 머리사람 옆에 꼬리사람이 있지만, 그래도 꼬리사람은 마지막 순서입니다. 이 프로그램은 "
            "머리사람에서 꼬리사람으로 바로 넘어가며 셉니다.",
        ),
        variants=[{_RANK: f"2 if catcher == team.track[-1] else {_RANK}"}],
    ),
    Mistake(
        "throws-not-reversed",
        "throw",
        _ROWS_DOWNWARD | _COLUMNS_RIGHTWARD,
        Text("Throws from the right or from above start at line 1", "오른쪽이나 위에서 던질 때 1번 줄부터 던짐"),
        Text(
            "From the right the rows go from n to 1, and so do the columns from above. The program goes from 1 to n.",
            "오른쪽에서는 n행부터 1행까지, 위에서는 n열부터 1열까지 던집니다. 이 프로그램은 1부터 n까지 순서로 "
            "던집니다.",
        ),
        variants=[_ROWS_DOWNWARD, _COLUMNS_RIGHTWARD],
    ),
    Mistake(
        "throws-dont-start-again",
        "throw",
        {"edge % 4": "min(edge, 3)"},
        Text("The throws don't start again after 4n rounds", "4n 라운드 뒤에 처음으로 안 돌아감"),
        Text(
            "Round 4n + 1 is thrown like round 1. The program goes on throwing from above.",
            "4n + 1번째 라운드는 첫 라운드와 똑같이 던집니다. 이 프로그램은 계속 위에서 던집니다.",
        ),
    ),
    Mistake(
        "ball-flies-on",
        "throw",
        {"occupied[:1]": "occupied"},
        Text("The ball flies on after a catch", "공을 받은 뒤에도 공이 계속 날아감"),
        Text(
            "Only the first person in its way catches the ball. The program lets those behind catch it too.",
            "공은 처음 만난 한 사람만 받습니다. 이 프로그램은 그 뒤에 있는 사람도 공을 받게 합니다.",
        ),
    ),
    Mistake(
        "free-track-not-reversed",
        "move",
        {"team.track[team.size :][::-1]": "team.track[team.size :]"},
        Text("Only the people are reversed", "사람만 뒤집고 남은 이동 선은 안 뒤집음"),
        Text(
            "After a catch the team goes round its track the other way. The program keeps the free cells in their old "
            "order, so the new head jumps to the cell in front of the old one.",
            "공을 받은 팀은 이동 선을 반대로 돕니다. 이 프로그램은 빈 칸의 순서를 그대로 둬서, 새 머리사람이 예전 "
            "머리사람의 앞 칸으로 건너뜁니다.",
        ),
    ),
]


# The shapes

_ATTEMPTS_PER_TRACK = 20


def generate_loop(context: GeneratorContext, side: int, bends: int) -> set[Cell]:
    """Return the outline of overlapping rectangles, which may touch itself, or a 2 × 2 loop, which has no interior."""
    if context.random() < 0.15:
        return set(list_cells(2, 2, (context.randrange(side - 1), context.randrange(side - 1))))
    inside = {(context.randint(1, side - 2), context.randint(1, side - 2))}
    radius = context.choice((2, side // 3, side))
    for _ in range(1 + bends):
        row, column = context.choice(sorted(inside))
        top, left = (context.randint(max(coordinate - radius, 1), coordinate) for coordinate in (row, column))
        bottom, right = (
            context.randint(coordinate, min(coordinate + radius, side - 2)) for coordinate in (row, column)
        )
        inside.update(list_cells(bottom - top + 1, right - left + 1, (top, left)))
    return {neighbour for cell in inside for neighbour in get_eight_neighbors(cell)} - inside


def generate_track(context: GeneratorContext, side: int, bends: int, occupied: Board) -> list[Cell]:
    """Return a loop's cells in order, with a random start and orientation, or [] if no attempt fits."""
    for _ in range(_ATTEMPTS_PER_TRACK):
        loop = generate_loop(context, side, bends)
        if all(
            len(loop.intersection(adjacent)) == 2 and occupied.keys().isdisjoint(adjacent)
            for adjacent in map(get_neighbors, loop)
        ):
            head = context.choice(sorted(loop))
            second = context.choice([cell for cell in get_neighbors(head) if cell in loop])
            return [head, *compute_distances([second], loop - {head})]
    return []


def build_input_rows(side: int, rounds: int, teams: list[Team]) -> Rows:
    return [[side, len(teams), rounds], *build_grid(build_pieces(teams), side, side)]


def generate_board(context: GeneratorContext, bends: int, free_cells: tuple[int, ...]) -> Rows:
    """Each track's number of free cells is drawn from `free_cells`, capped so that its team has at least 3 people."""
    side, teams = context.pick_size(SIDE), list[Team]()
    for _ in range(context.pick_size(TEAMS)):
        if track := generate_track(context, side, bends, build_pieces(teams)):
            teams.append(Team(track, max(len(track) - context.choice(free_cells), 3)))
    return build_input_rows(side, context.pick_size(ROUNDS), teams)


SHAPES = [
    Shape(
        "random",
        Text("rectangular tracks, teams of any length", "직사각형 이동 선과 여러 길이의 팀"),
        lambda context: generate_board(context, 0, (0, 1, 2, 3, 5, 8, 20, 100)),
    ),
    Shape(
        "full",
        Text("the head is next to the tail", "머리사람과 꼬리사람이 맞닿음"),
        lambda context: generate_board(context, 1, (0,)),
    ),
    Shape(
        "nearly-full",
        Text("a free cell or two", "빈 이동 선이 한두 칸뿐"),
        lambda context: generate_board(context, 1, (1, 1, 2)),
    ),
    Shape(
        "bent",
        Text("tracks with many corners", "여러 번 꺾이는 이동 선"),
        lambda context: generate_board(context, 3, (0, 1, 4, 7, 12, 100)),
    ),
]


def generate_team_reductions(case: Case) -> Iterator[Rows]:
    """Yield the input with one team and its track removed, for each team."""
    teams = [build_team(case.board, head) for head in find_cells(case.board, HEAD)]
    for team in teams:
        yield build_input_rows(case.side, case.rounds, [other for other in teams if other is not team])


def estimate_cost(case: Case) -> int:
    return case.side * case.side * (case.rounds + 20) // 4


PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=estimate_cost,
    reduction_pass=generate_team_reductions,
)
