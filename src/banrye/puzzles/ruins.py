"""Ancient Ruin Exploration: try all 27 rotations, apply the best, then collect and refill until no relic remains."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from banrye.kit.bfs import find_components
from banrye.kit.fields import Field
from banrye.kit.frames import Event, EventStream, Frame, format_list, phase, start
from banrye.kit.grid import (
    DOWN,
    EMPTY,
    LEFT,
    RIGHT,
    UP,
    Board,
    Cell,
    Direction,
    Grid,
    build_board,
    build_grid,
    get_neighbors,
    list_cells,
    rotate_square,
    shift_cell,
    split_rows,
)
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape
from banrye.model.errors import InputError
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text, format_count
from banrye.puzzles.fast import ruins as fast

METADATA = PuzzleMetadata(
    id="ruins",
    title=Text("Ancient Ruin Exploration", "고대 문명 유적 탐사"),
    aliases=("유적", "유적 탐사", "고대 문명", "ancient-ruin-exploration"),
    exam="2024 H1",
    kind="game",
    judges=[Codetree(1, 80)],
    rules=(
        Text(
            "On a 5×5 board, three or more equal pieces joined by their edges are a relic. Each turn, one 3×3 block "
            "turns clockwise by 90°, 180° or 270°: the choice that puts the most pieces into relics. Ties go to the "
            "smaller angle, then the centre's smaller column, then its smaller row.",
            "5×5 격자에서 같은 조각이 상하좌우로 3개 이상 이어지면 유물입니다. 턴마다 3×3 영역 하나를 시계 방향으로 "
            "90°, 180°, 270° 중 하나만큼 돌리는데, 유물이 되는 조각이 가장 많은 쪽을 고릅니다. "
            "같으면 각도, 중심의 열, 중심의 행이 작은 순서입니다.",
        ),
        Text(
            "All relics vanish, for a point a piece. The wall's next numbers fill the holes, columns from the left and "
            "each from the bottom. This repeats while there are relics.",
            "유물은 한꺼번에 사라지고 조각 하나에 1점입니다. 빈칸은 왼쪽 열부터, 아래에서 위로 벽면의 숫자로 채웁니다. "
            "유물이 또 생기면 반복합니다.",
        ),
        Text(
            "The game ends after K turns, or when no rotation makes a relic. Print each scoring turn's points on one "
            "line.",
            "K턴이 지나거나 어떻게 돌려도 유물이 없으면 끝납니다. 점수를 얻은 턴마다의 점수를 한 줄에 출력합니다.",
        ),
    ),
)


# The input

SIDE = 5

TURNS = Field(Text("K (the number of turns)", "K(턴 수)"), 1, 10, small=3, hard_min=0, hard_max=100_000)
WALL_LENGTH = Field(
    Text("M (the length of the wall)", "M(벽면 숫자의 개수)"), 10, 300, small=30, hard_min=0, hard_max=1_000_000
)
PIECE = Field(Text("the piece at row {row}, column {column}", "{row}행 {column}열의 조각"), 1, 7)
WALL_NUMBER = Field(Text("wall number {index}", "벽면의 {index}번째 숫자"), 1, 7)

_NO_RELIC = Text(
    "No rotation makes a relic in turn 1. The puzzle guarantees that one does.",
    "첫 턴에 어떻게 회전해도 유물이 생기지 않습니다. 문제는 첫 턴에 유물이 생김을 보장합니다.",
)
_RELIC_AT_START = Text(
    "The first board already holds a relic, at {cell}. The puzzle guarantees that it holds none.",
    "처음 격자의 {cell}에 이미 유물이 있습니다. 문제는 처음에 유물이 없음을 보장합니다.",
)


class Case(NamedTuple):
    turns: int
    board: Grid
    wall: list[int]


def read_input(schema: InputSchema) -> Case:
    turns, wall_length = schema.read_turn_count(TURNS), schema.read_size(WALL_LENGTH)
    board = schema.read_grid(PIECE, SIDE, SIDE)
    has_relic, values = fast.evaluate_board(chain(*board))
    if has_relic:
        schema.report_violation(
            "relic_at_start", _RELIC_AT_START.format(cell=format_cell(find_relics(build_board(board))[0][0]))
        )
    if not any(values):
        schema.report_violation("no_relic_in_turn_1", _NO_RELIC)
    return Case(turns, board, schema.read_numbers(WALL_NUMBER, wall_length))


# The rules

ANGLES = (90, 180, 270)
CENTRES = [(row, column) for column in (1, 2, 3) for row in (1, 2, 3)]

Relic = list[Cell]


@dataclass
class Game:
    board: Board
    wall: deque[int]
    totals: list[int]  # the points of each turn


class Candidate(NamedTuple):
    centre: Cell
    angle: int
    value: int


def simulate_case(case: Case) -> EventStream:
    game = Game(build_board(case.board), deque(case.wall), [])
    yield render_start(0, game)
    for turn in range(1, case.turns + 1):
        candidates = [evaluate_rotation(game, centre, angle) for angle in ANGLES for centre in CENTRES]
        if not any(candidate.value for candidate in candidates):
            yield render_stop(turn, game, candidates)
            break
        best = min(candidates, key=lambda candidate: (-candidate.value, get_tie_break_key(candidate)))
        game.board = rotate_block(game.board, best.centre, best.angle)
        yield render_rotate(turn, game, best, candidates)
        game.totals.append(0)
        yield from collect_and_refill_relics(game, turn)
    return " ".join(map(str, game.totals))


def evaluate_rotation(game: Game, centre: Cell, angle: int) -> Candidate:
    """The value counts only the relics that the rotation itself makes, not the chains after a refill."""
    board = rotate_block(game.board, centre, angle)
    return Candidate(centre, angle, count_points(find_relics(board)))


def get_tie_break_key(candidate: Candidate) -> tuple[int, int, int]:
    row, column = candidate.centre
    return candidate.angle, column, row


def rotate_block(board: Board, centre: Cell, angle: int) -> Board:
    return rotate_square(board, shift_cell(centre, (-1, -1)), 3, angle // 90)


def collect_and_refill_relics(game: Game, turn: int) -> Iterator[Event]:
    while relics := find_relics(game.board):
        holes = sorted(chain(*relics), key=get_refill_key)
        game.board |= dict.fromkeys(holes, EMPTY)
        game.totals[-1] += count_points(relics)
        yield render_collect(turn, game, relics)
        if len(game.wall) < len(holes):
            raise fast.create_wall_exhausted_error(turn)
        game.board |= {hole: game.wall.popleft() for hole in holes}
        yield render_refill(turn, game, holes)


def find_relics(board: Board) -> list[Relic]:
    return [group for group in find_components(board) if len(group) >= 3]


def count_points(relics: list[Relic]) -> int:
    return sum(map(len, relics))


def get_refill_key(hole: Cell) -> tuple[int, int]:
    """Order the holes by column from left to right, then from bottom to top."""
    row, column = hole
    return column, -row


# The replay

WALL, CANDIDATES = "wall", "candidates"
VISIBLE_WALL_LENGTH = 10


def build_scene(case: Case) -> Scene:
    table = Panel(
        Text("Pieces put into relics, by centre and clockwise angle", "유물이 되는 조각 수(중심, 시계 방향 각도별)"),
        "table",
        row_labels=[Text(f"{angle}°", f"{angle}°") for angle in ANGLES],
        column_labels=[Text(format_cell(centre), format_cell(centre)) for centre in CENTRES],
    )
    return Scene(
        panels={
            BOARD: Panel(Text("Board", "유적")),
            WALL: Panel(Text("Next on the wall", "벽면의 다음 숫자")),
            CANDIDATES: table,
        },
        value_labels={"score": Text("Score", "점수"), "turn_total": Text("This turn", "이번 턴")},
        legend={
            "focus": Text("turned", "회전한 칸"),
            "removed": Text("collected", "획득한 칸"),
            "added": Text("refilled", "채운 칸"),
            "best": Text("chosen", "선택"),
            "tied": Text("tied", "동점"),
        },
    )


def build_frame(game: Game, caption: Text, turn_total: int = 0) -> Frame:
    upcoming = [game.wall[index] if index < len(game.wall) else EMPTY for index in range(VISIBLE_WALL_LENGTH)]
    return Frame(caption, game.board, score=sum(game.totals), turn_total=turn_total).add_grid(WALL, [upcoming])


@start
def render_start(game: Game) -> Frame:
    return build_frame(game, Text("The board as given.", "입력으로 주어진 유적입니다."))


@phase("rotate", "회전")
def render_rotate(game: Game, best: Candidate, candidates: list[Candidate]) -> Frame:
    tied = [other for other in candidates if other.value == best.value and other != best]
    corner = shift_cell(best.centre, (-1, -1))
    return (
        build_frame(game, explain_choice(best, min(tied, key=get_tie_break_key, default=None)))
        .add_grid(CANDIDATES, build_candidate_table(candidates))
        .mark_cells("focus", list_cells(3, 3, corner))
        .mark_cells("best", [get_table_cell(best)], CANDIDATES)
        .mark_cells("tied", map(get_table_cell, tied), CANDIDATES)
        .add_rotation(corner, 3, best.angle // 90)
    )


@phase("stop", "종료")
def render_stop(game: Game, candidates: list[Candidate]) -> Frame:
    caption = Text(
        "The game ends here. The board stays unturned, and this turn prints nothing.",
        "여기서 탐사가 끝납니다. 회전하지 않고, 이 턴에는 아무것도 출력하지 않습니다.",
    )
    if not any(candidate.value for candidate in candidates):
        caption = Text("No candidate makes a relic.", "어떤 후보도 유물을 만들지 못합니다.") + caption
    return build_frame(game, caption).add_grid(CANDIDATES, build_candidate_table(candidates))


@phase("collect", "유물 획득")
def render_collect(game: Game, relics: list[Relic]) -> Frame:
    sizes = " + ".join(str(len(relic)) for relic in relics)
    caption = Text(
        f"{format_count(len(relics), 'relic')} collected ({sizes} pieces): +{count_points(relics)}.",
        f"유물 {len(relics)}개(조각 {sizes}개)가 사라집니다: +{count_points(relics)}점.",
    )
    return build_frame(game, caption, game.totals[-1]).mark_cells("removed", chain(*relics))


@phase("refill", "채우기")
def render_refill(game: Game, holes: list[Cell]) -> Frame:
    english = format_list((f"{format_cell(hole)} gets {game.board[hole]}" for hole in holes), 5)
    korean = format_list((f"{format_cell(hole)}에 {game.board[hole]}" for hole in holes), 5)
    caption = Text(f"The wall fills the holes in order: {english}.", f"벽면의 숫자로 차례로 채웁니다: {korean}.")
    frame = build_frame(game, caption, game.totals[-1]).mark_cells("added", holes)
    for index, hole in enumerate(holes):
        frame.add_transfer(game.board[hole], ((0, min(index, VISIBLE_WALL_LENGTH - 1)), WALL), (hole, BOARD))
    for index, number in zip(range(VISIBLE_WALL_LENGTH), game.wall):
        frame.add_move(number, [(0, index + len(holes)), (0, index)], WALL)
    return frame


def explain_choice(best: Candidate, runner_up: Candidate | None) -> Text:
    choice = Text(
        f"Turning {best.angle}° clockwise about {format_cell(best.centre)} puts {best.value} pieces into relics",
        f"{format_cell(best.centre)} 중심으로 시계 방향 {best.angle}° 돌리면 조각 {best.value}개가 유물이 됩니다",
    )
    if runner_up is None:
        return Text("{choice}, more than any other.", "{choice}. 가장 많습니다.").format(choice=choice)
    return Text(
        "{choice}; it ties with {angle}° about {centre}, and {reason}.",
        "{choice}. {centre} 중심 {angle}° 회전과 같지만 {reason}.",
    ).format(
        choice=choice,
        angle=runner_up.angle,
        centre=format_cell(runner_up.centre),
        reason=explain_tie_break(best, runner_up),
    )


def explain_tie_break(best: Candidate, runner_up: Candidate) -> Text:
    for name, best_value, runner_up_value in (
        (Text("angle", "각도가"), best.angle, runner_up.angle),
        (Text("column", "열이"), best.centre[1], runner_up.centre[1]),
        (Text("row", "행이"), best.centre[0], runner_up.centre[0]),
    ):
        if best_value > runner_up_value:  # reachable only with a mistake applied
            return Text("is taken despite its larger {name}", "{name} 더 큰데도 선택됩니다").format(name=name)
        if best_value < runner_up_value:
            break
    return Text("the smaller {name} wins", "{name} 더 작아 선택됩니다").format(name=name)


def build_candidate_table(candidates: list[Candidate]) -> Grid:
    return build_grid(
        {get_table_cell(candidate): candidate.value for candidate in candidates}, len(ANGLES), len(CENTRES)
    )


def get_table_cell(candidate: Candidate) -> Cell:
    return ANGLES.index(candidate.angle), CENTRES.index(candidate.centre)


# The mistakes

_TIE_RULE = Text(
    "Among equal values the smaller angle wins, then the smaller column, then the smaller row.",
    "가치가 같으면 각도가 작은 쪽, 그다음 열이 작은 쪽, 그다음 행이 작은 쪽을 고릅니다.",
)
_TURN_RULE = Text(
    "The block turns clockwise, by 90°, 180° or 270°.",
    "3×3 격자는 시계 방향으로 90°, 180°, 270° 회전합니다.",
)
_REFILL_RULE = Text(
    "All holes are filled in one pass: columns from left to right, each from the bottom up.",
    "빈칸은 한꺼번에, 왼쪽 열부터, 같은 열에서는 아래에서 위로 채웁니다.",
)
_STOP_RULE = Text(
    "The game ends, printing nothing for that turn, exactly when no candidate makes a relic.",
    "어떤 후보도 유물을 만들지 못할 때, 오직 그때만 그 턴에 아무것도 출력하지 않고 끝납니다.",
)
_SIZE_RULE = Text(
    "A relic is three or more joined equal pieces, and is worth one point a piece.",
    "유물은 서로 이어진 같은 조각 3개 이상이고, 가치는 조각의 개수입니다.",
)

# DFS depth depends on the order in which a program tries the directions. These are the common orders.
_DIRECTION_ORDERS = (
    (UP, RIGHT, DOWN, LEFT),
    (UP, DOWN, LEFT, RIGHT),
    (DOWN, UP, RIGHT, LEFT),
    (RIGHT, LEFT, DOWN, UP),
    (LEFT, RIGHT, UP, DOWN),
    (RIGHT, DOWN, LEFT, UP),
    (DOWN, RIGHT, UP, LEFT),
)
_DEPTH_EDITS = [
    {
        "len(group)": f"measure_dfs_depth(group, {order})",
        "map(len, relics)": f"measure_dfs_depth(relic, {order}) for relic in relics",
    }
    for order in _DIRECTION_ORDERS
]

MISTAKES = [
    Mistake(
        "row-before-column",
        "rotate",
        {"row, column = candidate.centre": "column, row = candidate.centre"},
        Text("Row before column", "열보다 행을 먼저 비교"),
        _TIE_RULE
        + Text("The program compares the row before the column.", "이 프로그램은 열보다 행을 먼저 비교합니다."),
    ),
    Mistake(
        "position-before-angle",
        "rotate",
        {"candidate.angle, column, row": "column, row, candidate.angle"},
        Text("Position before angle", "각도보다 위치를 먼저 비교"),
        _TIE_RULE
        + Text(
            "The program compares the centre first, as happens when the angle is the innermost loop.",
            "이 프로그램은 중심 위치를 먼저 비교합니다. 각도를 가장 안쪽 반복문에 두면 이렇게 됩니다.",
        ),
    ),
    Mistake(
        "last-tie-wins",
        "rotate",
        {"min(candidates,": "max(candidates,", "-candidate.value": "candidate.value"},
        Text("The last tie wins", "동점이면 마지막 후보를 선택"),
        _TIE_RULE
        + Text(
            "The program takes the last of the tied candidates, as happens with >= in place of >.",
            "이 프로그램은 동점인 후보 중 마지막 것을 고릅니다. > 대신 >=를 쓰면 이렇게 됩니다.",
        ),
    ),
    Mistake(
        "180-and-270-swapped",
        "rotate",
        {"return rotate_square": "angle = {90: 90, 180: 270, 270: 180}[angle]\nreturn rotate_square"},
        Text("180° and 270° swapped", "180°와 270°가 뒤바뀜"),
        _TURN_RULE
        + Text(
            "The program's 180° is really 270° and the other way round, so ties go to the wrong one.",
            "이 프로그램은 180°와 270° 회전이 서로 바뀌어 있어 동점일 때 잘못 고릅니다.",
        ),
    ),
    Mistake(
        "anticlockwise",
        "rotate",
        {"return rotate_square": "angle = 360 - angle\nreturn rotate_square"},
        Text("Turning anticlockwise", "반시계 방향 회전"),
        _TURN_RULE
        + Text(
            "The program turns it the other way, so 270° wins the ties that 90° should win.",
            "이 프로그램은 반대로 돌립니다. 그래서 90°가 이겨야 할 동점에서 270°가 선택됩니다.",
        ),
    ),
    Mistake(
        "only-90-tried",
        "rotate",
        {"in ANGLES": "in [90]"},
        Text("Only 90° is tried", "90°만 시도"),
        _TURN_RULE
        + Text(
            "The program only ever tries 90°, as happens when each try starts again from the unturned board.",
            "이 프로그램은 90°만 시도합니다. 매번 회전 전의 격자에서 한 번만 돌리면 이렇게 됩니다.",
        ),
    ),
    Mistake(
        "always-applies-90",
        "rotate",
        {"game.board = rotate_block": "best = best._replace(angle=90)\ngame.board = rotate_block"},
        Text("The best angle is found, but 90° is applied", "각도는 찾고 90°만 적용"),
        Text(
            "The block is turned by the angle that won. The program finds that angle, then turns the block by 90° "
            "anyway.",
            "선택한 각도만큼 회전해야 합니다. 이 프로그램은 각도를 맞게 찾고도 실제로는 항상 90°만 돌립니다.",
        ),
        variants=[
            {
                "game.board = rotate_block": "best = best._replace(angle=90)\n"
                "if not evaluate_rotation(game, best.centre, 90).value: "
                "yield render_stop(turn, game, candidates); break\n"
                "game.board = rotate_block"
            }
        ],
    ),
    Mistake(
        "last-centres-skipped",
        "rotate",
        {"in CENTRES": "in CENTRES if max(centre) < 3"},
        Text("The last centres are never tried", "마지막 행과 열의 중심을 빠뜨림"),
        Text(
            "There are nine centres, in rows and columns 2 to 4. The program never tries row 4 or column 4.",
            "중심은 2~4행, 2~4열의 9곳입니다. 이 프로그램은 4행과 4열의 중심을 시도하지 않습니다.",
        ),
    ),
    Mistake(
        "chooses-by-chain",
        "rotate",
        {"count_points(find_relics(board))": "count_points_with_chain(game, board)"},
        Text("Choosing by the whole chain", "연쇄 획득까지 더해서 선택"),
        Text(
            "A candidate is worth only the relics right after the turn. The program adds what the refills bring too.",
            "후보의 가치는 회전 직후의 유물(1차 획득)만으로 정합니다. 이 프로그램은 연쇄 획득까지 더해서 비교합니다.",
        ),
    ),
    Mistake(
        "plays-on",
        "stop",
        {"not any(": "False and any(", 'return " "': 'game.totals = filter(None, game.totals)\nreturn " "'},
        Text("Playing on after a turn with no relic", "유물이 없어도 계속 진행"),
        _STOP_RULE
        + Text(
            "The program turns a block anyway and goes on, so later turns can still score.",
            "이 프로그램은 그래도 회전하고 계속 진행해서 뒤의 턴에서 점수를 냅니다.",
        ),
    ),
    Mistake(
        "plays-on-printing-0",
        "stop",
        {"not any(": "False and any("},
        Text("Printing 0 and playing on", "0을 출력하고 계속 진행"),
        _STOP_RULE
        + Text(
            "The program turns a block anyway, prints 0 and goes on.",
            "이 프로그램은 그래도 회전하고 0을 출력한 뒤 계속 진행합니다.",
        ),
    ),
    Mistake(
        "stops-without-chain",
        "stop",
        {
            "yield from collect_and_refill_relics(game, turn)": (
                "for steps, event in enumerate(collect_and_refill_relics(game, turn), 1): yield event"
            ),
            "if not any(": "if (turn > 1 and steps == 2) or not any(",
        },
        Text("Stopping when a turn has no chain", "연쇄가 없으면 종료"),
        _STOP_RULE
        + Text(
            "The program also ends it when a turn's first refill makes no new relic.",
            "이 프로그램은 처음 채운 뒤 새 유물이 생기지 않을 때도 탐사를 끝냅니다.",
        ),
    ),
    Mistake(
        "bfs-counts-twice",
        "collect",
        {"len(group)": "count_bfs_visits(group)", "map(len, relics)": "map(count_bfs_visits, relics)"},
        Text("BFS counts a cell twice", "BFS가 한 칸을 두 번 셈"),
        _SIZE_RULE
        + Text(
            "The program marks a cell when it leaves the queue, not when it joins, so a 2×2 square counts one twice.",
            "이 프로그램은 큐에 넣을 때가 아니라 꺼낼 때 방문 표시를 해서, 2×2 모양에서 한 칸을 두 번 셉니다.",
        ),
    ),
    Mistake(
        "dfs-measures-depth",
        "collect",
        _DEPTH_EDITS[0],
        Text("DFS measures depth, not size", "DFS가 크기 대신 깊이를 잼"),
        _SIZE_RULE
        + Text(
            "The program takes the depth of its search for the size, so a group that branches comes out too small.",
            "이 프로그램은 탐색 깊이를 크기로 삼아서, 갈래가 있는 유물을 작게 셉니다.",
        ),
        variants=_DEPTH_EDITS[1:],
    ),
    Mistake(
        "no-chain",
        "collect",
        {"while relics :=": "if relics :="},
        Text("No chain", "연쇄 획득 없음"),
        Text(
            "Collecting and refilling repeat until the board holds no relic. The program does them only once a turn.",
            "유물이 없어질 때까지 획득과 채우기를 반복해야 합니다. 이 프로그램은 한 턴에 한 번만 합니다.",
        ),
    ),
    Mistake(
        "refills-relic-by-relic",
        "refill",
        {"sorted(chain(*relics), key=get_refill_key)": "list(chain(*sort_relic_cells(relics)))"},
        Text("Refilling relic by relic", "유물마다 따로 채움"),
        _REFILL_RULE
        + Text(
            "The program fills one relic's holes before it starts on the next relic's.",
            "이 프로그램은 유물 하나의 빈칸을 다 채운 뒤 다음 유물로 넘어갑니다.",
        ),
        variants=[
            {
                "sorted(chain(*relics), key=get_refill_key)": (
                    "list(chain(*sorted(sort_relic_cells(relics), key=lambda relic: get_refill_key(relic[0]))))"
                )
            }
        ],
    ),
    Mistake(
        "refills-row-by-row",
        "refill",
        {"column, -row": "-row, column"},
        Text("Refilling row by row", "행 단위로 채움"),
        _REFILL_RULE
        + Text("The program goes along each row instead.", "이 프로그램은 열이 아니라 행을 따라가며 채웁니다."),
    ),
    Mistake(
        "refills-from-the-top",
        "refill",
        {"row, column = hole": "row, column = -hole[0], hole[1]"},
        Text("Refilling from the top", "위에서부터 채움"),
        _REFILL_RULE + Text("The program starts at the top.", "이 프로그램은 위에서 아래로 채웁니다."),
    ),
    Mistake(
        "wall-restarts",
        "refill",
        {"game.totals.append(0)": "game.totals.append(0)\ngame.wall = deque(case.wall)"},
        Text("The wall restarts each turn", "턴마다 벽면을 처음부터 사용"),
        Text(
            "A wall number is used only once in the whole game. The program goes back to the first one in every turn.",
            "벽면의 숫자는 탐사 전체에서 한 번씩만 씁니다. 이 프로그램은 턴마다 첫 숫자부터 다시 씁니다.",
        ),
    ),
    Mistake(
        "prints-grand-total",
        None,
        {'" ".join(map(str, game.totals))': "sum(game.totals)"},
        Text("Printing the grand total", "전체 합을 출력"),
        Text(
            "The output is each turn's own total. The program adds them up and prints one number.",
            "턴마다의 합을 따로 출력해야 합니다. 이 프로그램은 모두 더해 수 하나만 출력합니다.",
        ),
    ),
]


def count_points_with_chain(game: Game, board: Board) -> int:
    game_copy = Game(board, game.wall.copy(), [0])
    with suppress(InputError):  # the wall is guaranteed to be long enough only for the correct choice
        list(collect_and_refill_relics(game_copy, 0))
    return game_copy.totals[0]


def count_bfs_visits(group: list[Cell]) -> int:
    unvisited, queue = set(group), group[:1]
    for cell in queue:
        unvisited.discard(cell)
        queue += unvisited.intersection(get_neighbors(cell))
    return len(queue)


def measure_dfs_depth(group: list[Cell], order: Sequence[Direction]) -> int:
    def visit_cell(cell: Cell) -> int:
        unvisited.remove(cell)
        adjacent = (shift_cell(cell, direction) for direction in order)
        return 1 + max((visit_cell(other) for other in adjacent if other in unvisited), default=0)

    unvisited = set(group)
    return visit_cell(group[0])


def sort_relic_cells(relics: list[Relic]) -> list[Relic]:
    return [sorted(relic, key=get_refill_key) for relic in relics]


# The shapes

BoardAndWall = tuple[list[int], list[int]]  # the board in row-major order, and the wall


def generate_random_game(context: GeneratorContext) -> Rows:
    return generate_valid_input(context, lambda: (generate_board(context), generate_wall(context)))


def generate_ties(context: GeneratorContext) -> Rows:
    def generate_tied_board() -> list[int]:
        while True:
            board = generate_board(context, context.sample(PIECE.options, context.randint(4, 7)))
            values = fast.evaluate_board(board)[1]
            if values.count(max(values)) >= 3:
                return board

    return generate_valid_input(context, lambda: (generate_tied_board(), generate_wall(context)))


def generate_big_relics(context: GeneratorContext) -> Rows:
    def generate_parts() -> BoardAndWall:
        piece_types = context.sample(PIECE.options, context.randint(2, 3))
        # Half of the time one piece type dominates, so that a relic can cover the whole board.
        wall_prefix = context.choices(
            piece_types, weights=[context.choice((1, 8)), 1, 1][: len(piece_types)], k=context.randint(0, 150)
        )
        return generate_board(context, piece_types), (wall_prefix + generate_wall(context))[: WALL_LENGTH.high]

    return generate_valid_input(context, generate_parts)


def generate_long_chains(context: GeneratorContext) -> Rows:
    return generate_valid_input(
        context,
        lambda: (generate_board(context), generate_wall(context, repeat_probability=context.uniform(0.4, 0.85))),
    )


def generate_early_stop(context: GeneratorContext) -> Rows:
    while True:
        # A board with a low total candidate value is the most likely to stop early.
        board = min((generate_board(context) for _ in range(3)), key=lambda board: sum(fast.evaluate_board(board)[1]))
        for _ in range(30):
            turns, wall = context.pick_size(TURNS.replace_bounds(2, TURNS.high), small=5), generate_wall(context)
            if len(fast.compute_totals(turns, board, wall)) < turns:
                return build_rows_with_spare_wall(context, turns, board, wall)


def generate_exact_wall(context: GeneratorContext) -> Rows:
    """Prepend copies of the first relics' pieces, which recreate those relics, so the game consumes the whole wall."""
    while True:
        turns = context.pick_size(TURNS)
        board, wall = sample_complete_game(turns, lambda: (generate_board(context), generate_wall(context)))
        used, repeated_pieces, length = (
            sum(fast.compute_totals(turns, board, wall)),
            fast.get_first_relic_pieces(board),
            context.pick_size(WALL_LENGTH),
        )
        repeat_count, remainder = divmod(max(length - used, 0), len(repeated_pieces))
        if used + repeat_count * len(repeated_pieces) >= WALL_LENGTH.low and not (
            remainder and length == WALL_LENGTH.high
        ):
            return build_input_rows(turns, board, repeated_pieces * repeat_count + wall[:used])


def generate_valid_input(context: GeneratorContext, generate_parts: Callable[[], BoardAndWall]) -> Rows:
    turns = context.pick_size(TURNS)
    return build_rows_with_spare_wall(context, turns, *sample_complete_game(turns, generate_parts))


def sample_complete_game(turns: int, generate_parts: Callable[[], BoardAndWall]) -> BoardAndWall:
    while True:
        board, wall = generate_parts()
        with suppress(InputError):  # the wall is exhausted
            if len(fast.compute_totals(turns, board, wall)) == turns:
                return board, wall


def build_rows_with_spare_wall(context: GeneratorContext, turns: int, board: list[int], wall: list[int]) -> Rows:
    """Keep more wall numbers than the game consumes, so a wrong program gives a wrong answer rather than crashing."""
    needed = max(sum(fast.compute_totals(turns, board, wall)), WALL_LENGTH.low)
    return build_input_rows(
        turns, board, wall[: needed + context.pick_size(WALL_LENGTH.replace_bounds(0, WALL_LENGTH.high))]
    )


def generate_board(context: GeneratorContext, pieces: Sequence[int] = PIECE.options) -> list[int]:
    """Return a board with no relic, on which some rotation makes one. Use other pieces only where `pieces` fail."""
    while True:
        placed: Board = {}
        for cell in list_cells(SIDE, SIDE):
            for attempt in range(1000):
                placed[cell] = context.choice(pieces if attempt < 6 else PIECE.options)
                if not is_in_relic(placed, cell):
                    break
        if any(fast.evaluate_board(placed.values())[1]):
            return list(placed.values())


def is_in_relic(placed: Board, cell: Cell) -> bool:
    def find_equal_neighbours(centre: Cell) -> list[Cell]:
        return [neighbour for neighbour in get_neighbors(centre) if placed.get(neighbour) == placed[centre]]

    equal = find_equal_neighbours(cell)
    return len(equal) > 1 or any(len(find_equal_neighbours(neighbour)) > 1 for neighbour in equal)


def generate_wall(context: GeneratorContext, repeat_probability: float = 0.0) -> list[int]:
    """Return a wall of maximum length, in which a number equals the previous one with `repeat_probability`."""
    wall = context.choices(PIECE.options, k=WALL_LENGTH.high)
    for index in range(1, len(wall)) if repeat_probability else ():
        if context.random() < repeat_probability:
            wall[index] = wall[index - 1]
    return wall


def build_input_rows(turns: int, board: list[int], wall: list[int]) -> Rows:
    return [(turns, len(wall)), *split_rows(board, SIDE), wall]


def generate_restart_reductions(case: Case) -> Iterator[Rows]:
    """Yield inputs that start from a later turn's state, latest first."""
    last_frames = {event.turn: event.render() for event in simulate_case(case) if isinstance(event, Event)}
    for turn in reversed(range(1, min(len(last_frames), case.turns))):
        wall = case.wall[last_frames[turn].values["score"] :]  # each point consumed one wall number
        yield build_input_rows(
            case.turns - turn, list(chain(*last_frames[turn].grids[BOARD])), wall + [1] * (WALL_LENGTH.low - len(wall))
        )


SHAPES = [
    Shape("random", Text("pieces and wall at random", "조각과 벽면을 무작위로"), generate_random_game),
    Shape(
        "ties", Text("three or more candidates share the best value", "최고 가치가 같은 후보가 셋 이상"), generate_ties
    ),
    Shape(
        "big-relics", Text("few kinds of piece, so relics are large", "조각 종류가 적어 유물이 큼"), generate_big_relics
    ),
    Shape("long-chains", Text("refills keep making new relics", "채울 때마다 새 유물이 생김"), generate_long_chains),
    Shape("early-stop", Text("the game ends before turn K", "K턴을 채우기 전에 끝남"), generate_early_stop),
    Shape("wall-to-its-end", Text("the last wall number is used", "벽면의 마지막 숫자까지 사용"), generate_exact_wall),
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=lambda case: 27 * 25 * case.turns,
    fast_solver=lambda case: " ".join(map(str, fast.compute_totals(case.turns, chain(*case.board), case.wall))),
    reduction_pass=generate_restart_reductions,
)
