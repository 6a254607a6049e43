"""Wizard Shark and Blizzard: flatten the spiral once, and simulate the game on a list."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import DIRECTION_NAMES, Event, EventStream, Frame, format_list, phase, start
from banrye.kit.grid import (
    DOWN,
    EMPTY,
    LEFT,
    RIGHT,
    UP,
    Direction,
    EqualRun,
    Grid,
    build_grid,
    find_equal_runs,
    get_spiral_cells,
    shift_cell,
)
from banrye.kit.limits import Baekjoon
from banrye.kit.mistakes import Mistake, StepLimitError
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape, Size, generate_deletions, list_lower_values
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text, format_count
from banrye.puzzles.fast import blizzard as fast

METADATA = PuzzleMetadata(
    id="blizzard",
    title=Text("Wizard Shark and Blizzard", "마법사 상어와 블리자드"),
    aliases=("21611", "블리자드"),
    exam="2021 H1",
    kind="game",
    judges=[Baekjoon(1, 1024, vm_seconds=1)],
    rules=(
        Text(
            "Marbles numbered 1 to 3 lie along a spiral that leaves the centre to the left and winds anticlockwise. "
            "Each turn, a strike removes those within s cells of the centre in direction d, and the rest slide inward.",
            "1~3번 구슬이 가운데에서 왼쪽으로 나가 반시계 방향으로 도는 나선을 따라 놓여 있습니다. "
            "턴마다 d 방향으로 s칸 안의 구슬이 파괴되고, 남은 구슬은 안쪽으로 당겨집니다.",
        ),
        Text(
            "Then all runs of four or more equal marbles explode at once, each marble scoring its number, and the rest "
            "slide. This repeats while there is such a run.",
            "그다음 같은 구슬이 4개 이상 이어진 그룹이 모두 동시에 폭발하고 구슬마다 번호만큼 점수가 됩니다. "
            "당긴 뒤에 그런 그룹이 또 있으면 반복합니다.",
        ),
        Text(
            "Last, each run becomes two marbles, its length and its number. What doesn't fit on the board is dropped. "
            "Print the total score.",
            "마지막으로 각 그룹이 (개수, 번호) 구슬 두 개로 바뀌고, 격자를 넘치는 구슬은 버립니다. 총점을 출력합니다.",
        ),
        Text(
            "d is 1 up, 2 down, 3 left or 4 right. A struck marble scores nothing.",
            "d는 1 위, 2 아래, 3 왼쪽, 4 오른쪽입니다. 파괴된 구슬은 점수가 없습니다.",
        ),
    ),
)


# The input

SIDE = Field(
    Text("N (the side of the board)", "N(격자 한 변의 길이)"), 3, 49, small=7, hard_min=1, hard_max=999, step=2
)
TURNS = Field(Text("M (the number of turns)", "M(턴 수)"), 1, 100, small=5, hard_min=0, hard_max=100_000)
MARBLE = Field(Text("the cell at row {row}, column {column}", "{row}행 {column}열의 칸"), 0, 3)
# Some inputs mark the shark there.
CENTRE = Field(Text("the centre cell", "가운데 칸"), 0, 0, hard_min=-(10**9), hard_max=10**9)
DIRECTION = Field(Text("d (the direction) of turn {index}", "{index}번째 턴의 d(방향)"), 1, 4)
DISTANCE = Field(Text("s (the distance) of turn {index}", "{index}번째 턴의 s(거리)"), 1, 24, hard_min=0)

_EVEN_SIDE = Text(
    "N is {side}, but must be odd, or the board has no centre.",
    "N 값이 {side}입니다. 가운데 칸이 있으려면 홀수여야 합니다.",
)
_GAP = Text(
    "The line has a gap at {cell}. The marbles must fill the start of the spiral with no gap.",
    "{cell} 칸이 비어 있는데 그 뒤에 구슬이 있습니다. 구슬은 나선의 처음부터 빈틈없이 놓여야 합니다.",
)
_LONG_RUN = Text(
    "Four or more equal marbles are consecutive from {cell}. The first board must have no such run.",
    "{cell}부터 같은 구슬이 4개 이상 이어집니다. 처음 격자에는 이런 곳이 없어야 합니다.",
)

Cast = tuple[int, ...]  # (d, s)


class Edition(NamedTuple):
    """The input format of one judge."""

    side: Field
    directions: Mapping[int, Direction]  # by the code d


BLIZZARD = Edition(SIDE, {1: UP, 2: DOWN, 3: LEFT, 4: RIGHT})


class Case(NamedTuple):
    edition: Edition
    side: int
    board: Grid
    casts: list[Cast]


def read_input(schema: InputSchema, edition: Edition = BLIZZARD) -> Case:
    side = schema.read_size(edition.side)
    if side % 2 == 0:
        schema.reject_input("even_side", _EVEN_SIDE.format(side=side))
    turns = schema.read_turn_count(TURNS)
    schema.check_size_limit("N × N × M", side * side * turns, 100_000_000)
    board = schema.read_grid(MARBLE, side, side, fixed={(side // 2, side // 2): CENTRE})
    board[side // 2][side // 2] = EMPTY
    line = fast.unwind_spiral(board).rstrip(b"\0")
    for id, message, indices in (
        ("gap_in_line", _GAP, [line.find(EMPTY)]),
        ("long_run_at_start", _LONG_RUN, fast.find_long_run_starts(line)),
    ):
        if indices and indices[0] >= 0:
            schema.report_violation(id, message.format(cell=format_cell(get_spiral_cells(side)[indices[0]])))
    codes = DIRECTION.replace_bounds(min(edition.directions), max(edition.directions))
    return Case(edition, side, board, schema.read_rows(turns, codes, DISTANCE.replace_high(side // 2)))


# The rules


@dataclass
class Game:
    side: int
    line: list[int]  # from the centre outward
    score: int = 0


def simulate_case(case: Case) -> EventStream:
    centre = case.side // 2, case.side // 2
    index_by_cell = {cell: index for index, cell in enumerate(get_spiral_cells(case.side))}
    game = Game(case.side, [case.board[row][column] for row, column in index_by_cell])
    yield render_start(0, game)
    for turn, (code, distance) in enumerate(case.casts, 1):
        direction = case.edition.directions[code]
        targets = [index_by_cell[shift_cell(centre, direction, steps)] for steps in range(1, distance + 1)]
        yield strike_marbles(turn, game, direction, targets)
        yield slide_marbles(turn, game)
        while wave := find_long_runs(game.line):
            yield explode_runs(turn, game, wave)
            yield slide_marbles(turn, game)
        yield regroup_marbles(turn, game)
    return game.score


def strike_marbles(turn: int, game: Game, direction: Direction, targets: list[int]) -> Event:
    hit = [index for index in targets if index < len(game.line) and game.line[index] != EMPTY]
    points = 0  # only explosions score
    game.score += points
    for index in hit:
        game.line[index] = EMPTY
    return render_strike(turn, game, direction, targets, hit, points)


def slide_marbles(turn: int, game: Game) -> Event:
    before = game.line
    game.line = [marble for marble in before if marble != EMPTY]
    return render_slide(turn, game, before)


def find_long_runs(line: list[int]) -> list[EqualRun]:
    """Return all runs of four or more. They explode simultaneously, so find them before removing any."""
    return [run for run in find_equal_runs(line) if run.length >= 4]


def explode_runs(turn: int, game: Game, wave: list[EqualRun]) -> Event:
    for run in wave:
        game.line[run.start : run.stop] = [EMPTY] * run.length
        game.score += run.length * run.number
    return render_explosion(turn, game, wave)


def regroup_marbles(turn: int, game: Game) -> Event:
    before, capacity = game.line, game.side**2 - 1
    pairs = [marble for run in find_equal_runs(before) for marble in (run.length, run.number)]
    game.line = pairs[:capacity]
    return render_regrouping(turn, game, before, pairs)


# The replay


def build_scene(case: Case) -> Scene:
    centre = case.side // 2 + 1
    track = [(centre, centre), *((row + 1, column + 1) for row, column in get_spiral_cells(case.side))]
    return Scene(
        panels={BOARD: Panel(Text("Board", "격자"), track=track)},
        value_labels={"score": Text("Score", "점수")},
        legend={"focus": Text("aimed at", "공격 범위"), "removed": Text("vanished", "사라진 칸")},
    )


def build_board(line: Sequence[int], side: int) -> Grid:
    """Return the board whose spiral holds `line`."""
    return build_grid(dict(zip(get_spiral_cells(side), line)), side, side)


def build_frame(game: Game, caption: Text) -> Frame:
    return Frame(caption, build_board(game.line, game.side), score=game.score)


@start
def render_start(game: Game) -> Frame:
    return build_frame(game, Text("The board as given.", "입력으로 주어진 격자입니다."))


@phase("strike", "파괴")
def render_strike(game: Game, direction: Direction, targets: list[int], hit: list[int], points: int) -> Frame:
    caption = Text(
        "The strike goes {distance} {direction} and removes {marbles}{points}.",
        "{direction}으로 {distance}칸을 공격해 구슬 {count}개를 파괴합니다{points}.",
    ).format(
        distance=len(targets),
        direction=DIRECTION_NAMES[direction],
        marbles=format_count(len(hit), "marble"),
        count=len(hit),
        points=Text(f": +{points}", f": +{points}점") if points else Text(", for no points", "(점수 없음)"),
    )
    cells = list(get_spiral_cells(game.side))
    return (
        build_frame(game, caption)
        .mark_cells("focus", (cells[index] for index in targets))
        .mark_cells("removed", (cells[index] for index in hit))
    )


@phase("slide", "이동")
def render_slide(game: Game, before: list[int]) -> Frame:
    if before[: len(game.line)] == game.line:
        return build_frame(game, Text("There is no gap to close.", "메울 빈칸이 없습니다."))
    caption = Text("The marbles close up toward the centre.", "구슬이 가운데 쪽으로 이동해 빈칸을 메웁니다.")
    return build_frame(game, caption).add_slide()


@phase("explode", "폭발")
def render_explosion(game: Game, wave: list[EqualRun]) -> Frame:
    summary, points = (
        format_list((f"{run.number}×{run.length}" for run in wave), 3),
        sum(run.length * run.number for run in wave),
    )
    caption = Text(
        f"{format_count(len(wave), 'run')} of four or more (number×length: {summary}): +{points}.",
        f"4개 이상 이어진 그룹 {len(wave)}개가 폭발합니다(번호×개수: {summary}): +{points}점.",
    )
    cells = list(get_spiral_cells(game.side))
    return build_frame(game, caption).mark_cells(
        "removed", (cell for run in wave for cell in cells[run.start : run.stop])
    )


@phase("regroup", "변화")
def render_regrouping(game: Game, before: list[int], pairs: list[int]) -> Frame:
    if not before:
        return build_frame(game, Text("There is no marble to regroup.", "변화할 구슬이 없습니다."))
    changes = zip(find_equal_runs(before[:20]), pairs[::2], pairs[1::2])
    summary = format_list((f"{[run.number] * run.length} → [{one}, {other}]" for run, one, other in changes), 3)
    caption = Text(
        f"Each run becomes a pair ({summary}). Marbles: {len(before)} → {len(game.line)}.",
        f"그룹마다 구슬 두 개로 바뀝니다({summary}). 구슬 수: {len(before)} → {len(game.line)}.",
    )
    if (dropped := len(pairs) - len(game.line)) > 0:
        caption += Text(f"Dropped for want of room: {dropped}.", f"넘치는 {dropped}개는 버립니다.")
    return build_frame(game, caption)


# The mistakes

_WAVE_RULE = Text(
    "Every run of four or more explodes at the same moment, and only then do the rest slide.",
    "4개 이상 이어진 그룹은 모두 동시에 폭발하고, 그다음에 구슬이 이동합니다.",
)
_PAIR_RULE = Text(
    "Regrouping turns every run into two marbles: its length, then its number.",
    "변화 단계에서는 모든 그룹이 (개수, 번호) 순서의 구슬 두 개로 바뀝니다.",
)
_OVERFLOW_RULE = Text(
    "What doesn't fit on the board after regrouping is dropped.",
    "변화한 뒤 격자에 들어가지 않는 구슬은 버립니다.",
)
_EMPTY_RULE = Text(
    "The board can be empty, from the start or after explosions, and then it stays empty.",
    "격자는 처음부터 또는 폭발 뒤에 빌 수 있고, 한번 비면 계속 비어 있습니다.",
)

_WAVE = "find_long_runs(game.line)"

MISTAKES = [
    Mistake(
        "other-direction-codes",
        "strike",
        {"case.edition.directions[code]": "{UP: RIGHT, RIGHT: UP}.get(way := case.edition.directions[code], way)"},
        Text("The other judge's direction codes", "다른 채점 사이트의 방향 번호"),
        Text(
            "Here d is 1 up, 2 down, 3 left, 4 right. The program takes them in tower's order: right, down, left, up.",
            "이 문제의 d는 1 위, 2 아래, 3 왼쪽, 4 오른쪽입니다. "
            "이 프로그램은 미로 타워 디펜스의 순서(오른쪽, 아래, 왼쪽, 위)를 씁니다.",
        ),
    ),
    Mistake(
        "scores-struck-marbles",
        "strike",
        {"points = 0": "points = sum(game.line[index] for index in hit)"},
        Text("Scoring struck marbles", "파괴한 구슬도 점수에 넣음"),
        Text(
            "Only marbles that explode score. The program also adds those that the strike removes.",
            "폭발한 구슬만 점수가 됩니다. 이 프로그램은 블리자드로 파괴한 구슬도 더합니다.",
        ),
    ),
    Mistake(
        "strike-indices-shift",
        "strike",
        {
            "yield strike_marbles": (
                "targets = [index + removed for removed, index in enumerate(targets) if index + removed < "
                "len(index_by_cell)]\nyield strike_marbles"
            )
        },
        Text("Striking by index while indices shift", "파괴하는 동안 인덱스가 밀림"),
        Text(
            "The struck marbles vanish together, from where they stand. "
            "The program deletes them from a list one by one, so each deletion moves the later targets.",
            "파괴되는 구슬은 제자리에서 한꺼번에 사라집니다. "
            "이 프로그램은 리스트에서 앞부터 하나씩 지워서, 지울 때마다 뒤의 인덱스가 밀립니다.",
        ),
    ),
    Mistake(
        "assumes-s-hit",
        "slide",
        {"return render_strike": "remove_last_marbles(game.line, len(targets) - len(hit))\nreturn render_strike"},
        Text("Assuming that s marbles were hit", "항상 s개가 파괴됐다고 가정"),
        Text(
            "A strike past the end of the line hits fewer than s marbles. "
            "The program shortens the line by s all the same, and loses marbles from its end.",
            "공격 범위에 빈칸이 있으면 s개보다 적게 파괴됩니다. "
            "이 프로그램은 그래도 길이를 s만큼 줄여 끝의 구슬을 잃습니다.",
        ),
    ),
    Mistake(
        "last-run-never-explodes",
        "explode",
        {_WAVE: f"[run for run in {_WAVE} if run.stop < len(game.line)]"},
        Text("The last run never explodes", "마지막 그룹이 폭발하지 않음"),
        _WAVE_RULE
        + Text(
            "The program checks a run only when another marble follows it, so it misses the one at the end of the "
            "line.",
            "이 프로그램은 다른 구슬을 만날 때만 그룹을 검사해서 줄의 맨 끝 그룹을 놓칩니다.",
        ),
    ),
    Mistake(
        "one-run-at-a-time",
        "explode",
        {_WAVE: f"{_WAVE}[:1]"},
        Text("One run at a time", "한 번에 한 그룹씩 폭발"),
        _WAVE_RULE
        + Text(
            "The program removes one run and closes the gap before the next, as a stack does, so later runs can grow.",
            "이 프로그램은 스택처럼 한 그룹을 지우고 바로 당긴 뒤 다음 그룹을 봐서, 뒤의 그룹이 더 길어질 수 있습니다.",
        ),
    ),
    Mistake(
        "one-run-of-each-number",
        "explode",
        {_WAVE: f"keep_last_run_per_number({_WAVE})"},
        Text("One run of each number a wave", "번호마다 한 그룹만 폭발"),
        _WAVE_RULE
        + Text(
            "The program keeps only one run of each number, as happens when runs go into a dict keyed by number.",
            "이 프로그램은 번호마다 한 그룹만 터뜨립니다. 번호를 키로 하는 딕셔너리에 그룹을 넣으면 이렇게 됩니다.",
        ),
        variants=[{_WAVE: f"keep_last_run_per_number({_WAVE}[::-1])"}],
    ),
    Mistake(
        "one-wave-only",
        "explode",
        {"while wave :=": "if wave :="},
        Text("One wave only", "폭발을 한 번만 처리"),
        Text(
            "Exploding and sliding repeat until no run of four is left. The program does them only once a turn.",
            "4개 이상 이어진 그룹이 없을 때까지 폭발과 이동을 반복해야 합니다. 이 프로그램은 한 턴에 한 번만 합니다.",
        ),
    ),
    Mistake(
        "next-run-one-short",
        "explode",
        {_WAVE: f"undercount_adjacent_runs({_WAVE})"},
        Text("The run after an explosion is counted one short", "폭발 바로 뒤의 그룹을 하나 적게 셈"),
        _WAVE_RULE
        + Text(
            "After a run explodes, the program skips the first marble of the next run.",
            "이 프로그램은 한 그룹을 터뜨린 직후, 다음 그룹의 첫 구슬을 세지 않습니다.",
        ),
    ),
    Mistake(
        "explosion-indices-shift",
        "explode",
        {"explode_runs(turn, game, wave)": "explode_runs(turn, game, shift_run_starts(wave))"},
        Text("Exploding by index while indices shift", "폭발하는 동안 인덱스가 밀림"),
        _WAVE_RULE
        + Text(
            "The program notes where the runs are and deletes them from the front, so each deletion moves the later "
            "ones.",
            "이 프로그램은 그룹의 위치를 적어 둔 뒤 앞에서부터 지워서, 지울 때마다 뒤 그룹의 인덱스가 밀립니다.",
        ),
    ),
    Mistake(
        "crash-on-empty-board",
        None,
        {"find_equal_runs(before)": "(find_equal_runs(before) if before else before[0])"},
        Text("A crash on an empty board", "빈 격자에서 오류"),
        _EMPTY_RULE
        + Text(
            "The program reads the first or last marble without checking that there is one.",
            "이 프로그램은 구슬이 있는지 확인하지 않고 첫 구슬이나 마지막 구슬을 읽습니다.",
        ),
    ),
    Mistake(
        "ghost-marble",
        "regroup",
        {"find_equal_runs(before)": "(find_equal_runs(before) if before else [EqualRun(0, 1, EMPTY)])"},
        Text("A ghost marble on an empty board", "빈 격자에 유령 구슬이 생김"),
        _EMPTY_RULE
        + Text(
            "The program's count starts at 1, so it writes a pair for a run that isn't there, and a marble 1 appears.",
            "이 프로그램은 개수를 1부터 세기 때문에 없는 그룹도 기록해서 1번 구슬이 생겨납니다.",
        ),
        variants=[
            {
                "yield render_start": "game.had_marbles = any(game.line)\nyield render_start",
                "find_equal_runs(before)": "(find_equal_runs(before) or [EqualRun(0, 1, EMPTY)] * game.had_marbles)",
            }
        ],
    ),
    Mistake(
        "old-tail-survives",
        "regroup",
        {"pairs[:capacity]": "pairs[:capacity] + before[len(pairs) :]"},
        Text("The old tail survives regrouping", "변화한 뒤에도 예전 꼬리가 남음"),
        Text(
            "Regrouping replaces the whole line, and can make it shorter: a run of three becomes two marbles. "
            "The program writes the new line over the old one without clearing it, so the old tail survives.",
            "변화는 줄 전체를 바꾸며, 3개짜리 그룹은 2개가 되므로 줄이 짧아질 수 있습니다. "
            "이 프로그램은 예전 줄을 지우지 않고 그 위에 덮어써서 예전 꼬리가 남습니다.",
        ),
    ),
    Mistake(
        "last-run-dropped",
        "regroup",
        {"find_equal_runs(before)": "find_equal_runs(before)[:-1]"},
        Text("The last run is dropped in regrouping", "변화할 때 마지막 그룹을 빠뜨림"),
        _PAIR_RULE
        + Text(
            "The program writes a pair only when another marble follows, so the last run is lost.",
            "이 프로그램은 다른 구슬을 만날 때만 기록해서 마지막 그룹을 잃습니다.",
        ),
    ),
    Mistake(
        "pair-reversed",
        "regroup",
        {"(run.length, run.number)": "(run.number, run.length)"},
        Text("The pair is written as (number, length)", "(번호, 개수) 순서로 기록"),
        _PAIR_RULE + Text("The program writes the number first.", "이 프로그램은 번호를 먼저 씁니다."),
    ),
    Mistake(
        "overflow-kept",
        "regroup",
        {"pairs[:capacity]": "check_line_length(pairs)"},
        Text("The overflow is kept", "넘친 구슬을 버리지 않음"),
        _OVERFLOW_RULE
        + Text(
            "The program keeps it in its list, and those marbles later slide back in.",
            "이 프로그램은 그것을 리스트에 남겨 두어 나중에 다시 당겨 옵니다.",
        ),
    ),
    Mistake(
        "overflow-crashes",
        None,
        {"pairs[:capacity]": "(pairs[:capacity] if len(pairs) <= capacity else [][capacity])"},
        Text("The overflow crashes", "구슬이 넘치면 오류"),
        _OVERFLOW_RULE
        + Text(
            "The program writes past the last cell and crashes.", "이 프로그램은 마지막 칸 너머에 쓰다가 오류를 냅니다."
        ),
    ),
    Mistake(
        "line-one-short",
        None,
        {"in index_by_cell])": "in index_by_cell][:-1])", "game.side**2 - 1": "game.side**2 - 2"},
        Text("The line is one cell short", "줄이 한 칸 짧음"),
        Text(
            "The line has N×N−1 cells and ends at the top left. The program never reads or writes that last cell.",
            "줄은 N×N−1칸이고 맨 왼쪽 위 칸에서 끝납니다. 이 프로그램은 그 마지막 칸을 읽지도 쓰지도 않습니다.",
        ),
    ),
]


def remove_last_marbles(line: list[int], count: int) -> None:
    for index in [index for index, marble in enumerate(line) if marble != EMPTY][::-1][:count]:
        line[index] = EMPTY


def keep_last_run_per_number(wave: list[EqualRun]) -> list[EqualRun]:
    return sorted({run.number: run for run in wave}.values())


def undercount_adjacent_runs(wave: list[EqualRun]) -> list[EqualRun]:
    counted: list[EqualRun] = []
    for run in wave:
        if counted and counted[-1].stop == run.start:
            run = EqualRun(run.start + 1, run.length - 1, run.number)
        if run.length >= 4:
            counted.append(run)
    return counted


def shift_run_starts(wave: list[EqualRun]) -> list[EqualRun]:
    return [
        run._replace(start=run.start + sum(removed.length for removed in wave[:index]))
        for index, run in enumerate(wave)
    ]


def check_line_length(line: list[int]) -> list[int]:
    if len(line) > 20_000:  # it can nearly double every turn
        raise StepLimitError(Text("the line had grown past 20,000 marbles", "구슬이 20,000개를 넘었습니다"))
    return line


# The shapes, which are built as lines and wound onto the board at the end

MARBLES = (1, 2, 3)
_OTHER_MARBLES = {0: MARBLES, 1: (2, 3), 2: (1, 3), 3: (1, 2)}
_RUN_LENGTHS = (1, 1, 1, 2, 2, 3)

Scenario = tuple[list[int], list[Cast]]  # a line and the casts


class ShapeContext(NamedTuple):
    context: GeneratorContext
    edition: Edition
    side: int

    @property
    def capacity(self) -> int:
        return self.side * self.side - 1

    def pick_length(self) -> int:
        """Return a line length: the full capacity half of the time, and always for the largest size."""
        full = self.context.size is Size.LARGEST or self.context.random() < 0.5
        return self.capacity if full else self.context.randint(1, self.capacity)

    def generate_cast(self, distance: int | None = None) -> Cast:
        return self.context.choice(list(self.edition.directions)), distance or self.context.randint(1, self.side // 2)

    def generate_casts(self, small: int | None = None, distance: int | None = None) -> list[Cast]:
        return [self.generate_cast(distance) for _ in range(self.context.pick_size(TURNS, small))]


def generate_random_marbles(context: ShapeContext) -> Scenario:
    return generate_runs(context.context, context.pick_length(), _RUN_LENGTHS), context.generate_casts()


def generate_triples(context: ShapeContext) -> Scenario:
    return generate_runs(context.context, context.pick_length(), (3, 3, 3, 3, 3, 2)), context.generate_casts()


def generate_full_board(context: ShapeContext) -> Scenario:
    return generate_runs(
        context.context, context.capacity, context.context.choice([(1,), (1, 2), (2,)])
    ), context.generate_casts(small=8)


def generate_empty_board(context: ShapeContext) -> Scenario:
    return generate_runs(
        context.context, context.context.choice((0, 0, 1, 2, 3)), _RUN_LENGTHS
    ), context.generate_casts(small=25)


def generate_far_strikes(context: ShapeContext) -> Scenario:
    return generate_runs(context.context, context.pick_length(), (1, 2, 3)), context.generate_casts(
        distance=context.side // 2
    )


def generate_deep_chain(context: ShapeContext) -> Scenario:
    """Generate one chain reaction that starts near the middle of the line and continues until it reaches an end."""
    cast = context.generate_cast()
    hits = fast.list_ray_indices(context.edition.directions[cast[0]], context.side // 2)
    cast = cast[0], max(1, bisect_left(hits, context.capacity // 2))
    length = min(context.capacity, 2 * hits[cast[1] - 1] + context.context.randint(1, 4))
    return generate_chains(context, cast, length, context.capacity, lambda joins: joins[-1:]), [
        cast,
        *context.generate_casts()[1:],
    ]


def generate_several_runs(context: ShapeContext) -> Scenario:
    """Generate a chain reaction at every struck marble. Neighbouring chains meet, so one wave has adjacent runs."""
    cast = context.generate_cast(context.side // 2)
    depth = context.context.choice((1, 2, 3, context.capacity))
    return generate_chains(context, cast, context.pick_length(), depth, lambda joins: joins), [
        cast,
        *context.generate_casts(small=3)[1:],
    ]


def generate_last_run(context: ShapeContext) -> Scenario:
    """Generate a chain reaction that removes the last marble, which on a full board is in the top left cell."""
    cast = context.generate_cast(context.side // 2)
    return generate_chains(context, cast, context.pick_length(), context.capacity, lambda joins: joins[-1:]), [
        cast,
        *context.generate_casts()[1:],
    ]


def generate_runs(context: GeneratorContext, length: int, run_lengths: Sequence[int]) -> list[int]:
    line: list[int] = []
    marble = 0
    while len(line) < length:
        marble = context.choice(_OTHER_MARBLES[marble])
        line += [marble] * context.choice(run_lengths)
    return line[:length]


def generate_chains(
    context: ShapeContext, cast: Cast, length: int, depth: int, select_joins: Callable[[list[int]], list[int]]
) -> list[int]:
    """Return a line in which `cast` starts chain reactions of up to `depth` waves.

    The line is built in its state after the strike, and then the struck marbles are inserted.
    """
    hits = [hit for hit in fast.list_ray_indices(context.edition.directions[cast[0]], cast[1]) if hit < length]
    joins = [hit - earlier for earlier, hit in enumerate(hits)]
    line = [EMPTY] * (length - len(hits))
    growing = [(join, join) for join in select_joins(joins)]
    for _ in range(depth):
        growing = [wider for first, stop in growing if (wider := add_wave(context.context, line, first, stop))]
    line = [marble or filler for marble, filler in zip(line, generate_runs(context.context, len(line), _RUN_LENGTHS))]
    for hit in hits:
        line.insert(hit, context.context.choice([m for m in MARBLES if m not in line[max(hit - 1, 0) : hit + 1]]))
    for index in range(3, len(line)):
        if line[index - 3] == line[index - 2] == line[index - 1] == line[index]:
            line[index] = line[index] % 3 + 1
    return line


def add_wave(context: GeneratorContext, line: list[int], first: int, stop: int) -> tuple[int, int] | None:
    """Put the two parts of one run on either side of `line[first:stop]`. Return the wider range if they fit."""
    free_before, free_after = (
        count_leading_empty_cells(line[max(first - 3, 0) : first][::-1]),
        count_leading_empty_cells(line[stop : stop + 3]),
    )
    if free_before + free_after < 4:
        return None
    after = context.randint(4 - free_before, free_after)
    before = context.randint(4 - after, free_before)
    marble = context.choice(_OTHER_MARBLES[line[first] if first < stop else 0])
    line[first - before : first] = [marble] * before
    line[stop : stop + after] = [marble] * after
    return first - before, stop + after


def count_leading_empty_cells(cells: list[int]) -> int:
    return next((count for count, marble in enumerate(cells) if marble), len(cells))


def build_rows(side: int, line: Sequence[int], casts: Sequence[Cast]) -> Rows:
    return [(side, len(casts)), *build_board(line, side), *casts]


def build_shapes(edition: Edition) -> list[Shape]:
    def generate_input(build: Callable[[ShapeContext], Scenario], context: GeneratorContext) -> Rows:
        side = context.pick_size(edition.side)
        return build_rows(side, *build(ShapeContext(context, edition, side)))

    builders = [
        ("random", Text("marbles and turns at random", "구슬과 턴을 무작위로"), generate_random_marbles),
        ("triples", Text("runs of three, so the line shrinks", "3개짜리 그룹이 많아 줄이 짧아짐"), generate_triples),
        ("several-runs", Text("several runs explode in one wave", "여러 그룹이 동시에 폭발"), generate_several_runs),
        ("deep-chain", Text("one explosion sets off the next", "폭발이 길게 이어짐"), generate_deep_chain),
        ("last-run", Text("a chain reaches the end of the line", "폭발이 줄의 끝까지 닿음"), generate_last_run),
        ("full-board", Text("regrouping overflows the board", "변화한 구슬이 격자를 넘침"), generate_full_board),
        ("empty-board", Text("few marbles or none, many turns", "구슬이 거의 없고 턴이 많음"), generate_empty_board),
        ("far-strikes", Text("every strike reaches the edge", "매번 격자 끝까지 공격"), generate_far_strikes),
    ]
    return [Shape(id, description, partial(generate_input, build)) for id, description, build in builders]


def generate_reductions(case: Case) -> Iterator[Rows]:
    """Restart from a later turn's board, or shorten the line. Removing rows and columns can do neither."""
    for turns_left in list_lower_values(len(case.casts), 1):
        *_, last = (
            event for event in simulate_case(case._replace(casts=case.casts[:-turns_left])) if isinstance(event, Event)
        )
        yield [(case.side, turns_left), *last.render().grids[BOARD], *case.casts[-turns_left:]]
    for line in generate_deletions(list(fast.unwind_spiral(case.board).rstrip(b"\0"))):
        yield build_rows(case.side, line, case.casts)


PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    build_shapes(BLIZZARD),
    MISTAKES,
    cost_model=lambda case: case.side**2 * len(case.casts),
    fast_solver=lambda case: fast.compute_score(case.board, case.casts, case.edition.directions),
    reduction_pass=generate_reductions,
)
