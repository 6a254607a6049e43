"""Rudolph's Rebellion: map Santas to cells and cells to Santas, and handle every hit in one function."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import DIRECTION_NAMES, Event, EventStream, Frame, format_list, phase, start
from banrye.kit.grid import (
    EIGHT_DIRECTIONS,
    FOUR_DIRECTIONS,
    Cell,
    Direction,
    build_grid,
    reverse_direction,
    shift_cell,
)
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape, Size
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text, format_count
from banrye.puzzles.fast import rudolph as fast

METADATA = PuzzleMetadata(
    id="rudolph",
    title=Text("Rudolph's Rebellion", "루돌프의 반란"),
    aliases=("rudolph-rebellion", "루돌프", "루돌프 반란"),
    exam="2023 H2",
    kind="game",
    judges=[Codetree(memory_mb=80)],
    rules=(
        Text(
            "Distances are squared. Each turn Rudolph takes one step, in any of eight directions, toward the nearest "
            "Santa; ties go to the larger row, then the larger column. Then each Santa who isn't stunned, by number, "
            "steps to the free cell that brings him nearest to Rudolph, preferring up, right, down, left. With none "
            "nearer, he stays.",
            "거리는 행과 열 차이의 제곱의 합입니다. 턴마다 루돌프가 가장 가까운 산타(같으면 행, 열이 큰 쪽)를 향해 "
            "8방향 중 하나로 한 칸 돌진합니다. 이어서 기절하지 않은 산타가 번호 순서대로, 다른 산타가 없는 칸 중 "
            "루돌프와 가장 가까워지는 칸으로 움직입니다(상, 우, 하, 좌 우선). 가까워질 수 없으면 가만히 있습니다.",
        ),
        Text(
            "A Santa whom Rudolph hits scores C and flies C cells onward. One who walks into Rudolph scores D and "
            "flies D cells back. Either is stunned for this turn and the next. A Santa who is landed on goes one cell "
            "further, and so on down the row. Whoever leaves the board is out.",
            "루돌프가 부딪치면 산타는 C점을 얻고 C칸 날아갑니다. 산타가 부딪치면 D점을 얻고 반대 방향으로 D칸 "
            "날아갑니다. 충돌한 산타는 다음 턴까지 기절합니다. 착지한 칸에 있던 산타는 한 칸씩 연쇄로 밀려나고, "
            "게임판을 벗어나면 탈락입니다.",
        ),
        Text(
            "Each Santa still in the game scores 1 at the end of a turn. After M turns, or once all are out, print "
            "every Santa's score.",
            "턴이 끝날 때 남아 있는 산타는 1점씩 얻습니다. M턴이 지나거나 모두 탈락하면 각 산타의 점수를 출력합니다.",
        ),
    ),
    assumed=Text(
        "banrye assumes that no two Santas start on one cell, and that their lines may come in any order.",
        "산타의 시작 칸이 서로 다르고 산타가 번호 순서와 상관없이 주어질 수 있다는 것은 banrye의 가정입니다.",
    ),
)


# The input

SIDE = Field(Text("N (the side of the board)", "N(게임판 한 변의 길이)"), 3, 50, small=7, hard_min=1, hard_max=300)
TURNS = Field(Text("M (the number of turns)", "M(턴 수)"), 1, 1000, small=8, hard_min=0, hard_max=100_000)
SANTAS = Field(Text("P (the number of Santas)", "P(산타의 수)"), 1, 30, small=6, hard_min=0, hard_max=10_000)
CHARGE_POWER = Field(Text("C (Rudolph's power)", "C(루돌프의 힘)"), 1, 50, hard_max=1_000_000)
BOUNCE_POWER = Field(Text("D (the Santas' power)", "D(산타의 힘)"), 1, 50, hard_max=1_000_000)
NUMBER = Field(Text("the number on Santa line {index}", "{index}번째 산타 줄의 번호"), 1, 30)

_REPEATED_NUMBER = Text(
    "Santa {santa} is given twice. Each number from 1 to {count} must occur once.",
    "{santa}번 산타가 두 번 나옵니다. 1번부터 {count}번까지 한 번씩 나와야 합니다.",
)
_SHARED_CELL = Text(
    "Santa {santa} starts at {cell}, where {who} already is. All starting cells must differ.",
    "{santa}번 산타의 시작 칸 {cell}에 이미 {who}가 있습니다. 시작 칸은 모두 달라야 합니다.",
)

Santa = int  # the Santa's number, 1-based


class Case(NamedTuple):
    side: int
    turns: int
    charge_power: int  # C
    bounce_power: int  # D
    rudolph: Cell
    santas: dict[Santa, Cell]  # in input order, which is arbitrary


def read_input(schema: InputSchema) -> Case:
    side, turns, count = schema.read_size(SIDE), schema.read_turn_count(TURNS), schema.read_size(SANTAS)
    schema.check_size_limit("M × P", turns * count, 10_000_000)
    powers = schema.read_number(CHARGE_POWER.replace_high(side)), schema.read_number(BOUNCE_POWER.replace_high(side))
    schema.end_line()
    rudolph = schema.read_cell(Text("Rudolph", "루돌프"), side, side)
    santas: dict[Santa, Cell] = {}
    occupants = {rudolph: Text("Rudolph", "루돌프")}
    for _ in schema.iterate_records(count):
        santa = schema.read_number(NUMBER.replace_high(count))
        if santa in santas:
            schema.reject_input("repeated_number", _REPEATED_NUMBER.format(santa=santa, count=count))
        occupant = Text(f"Santa {santa}", f"{santa}번 산타")
        cell = schema.read_cell(Text("the Santa", "산타"), side, side)
        if cell in occupants:
            schema.reject_input(
                "shared_cell", _SHARED_CELL.format(santa=santa, cell=format_cell(cell), who=occupants[cell])
            )
        elif santa not in santas:
            santas[santa], occupants[cell] = cell, occupant
    return Case(side, turns, *powers, rudolph, santas)


# The rules

NO_SANTA = 0


@dataclass
class Game:
    case: Case
    rudolph: Cell
    positions: dict[Santa, Cell]  # an eliminated Santa keeps his last cell here
    santa_at: dict[Cell, Santa]  # the board
    scores: dict[Santa, int]
    stunned_until: dict[Santa, int] = field(default_factory=dict)  # the last turn that each Santa skips
    out: set[Santa] = field(default_factory=set)
    turn: int = 0

    @property
    def playing(self) -> list[Santa]:
        return [santa for santa in self.scores if santa not in self.out]


class Shove(NamedTuple):
    santa: Santa
    start: Cell
    end: Cell  # may be off the board


class Hit(NamedTuple):
    santa: Santa
    power: int
    direction: Direction
    landing: Cell  # may be off the board
    shoves: list[Shove]


def simulate_case(case: Case) -> EventStream:
    santa_at = {cell: santa for santa, cell in case.santas.items()}
    game = Game(case, case.rudolph, dict(case.santas), santa_at, dict.fromkeys(sorted(case.santas), 0))
    yield render_start(0, game)
    while game.turn < case.turns and game.playing:
        game.turn += 1
        yield move_rudolph(game)
        for santa in game.scores:
            if santa not in game.out:
                is_stunned = game.turn <= game.stunned_until.get(santa, 0)
                yield render_stun(game.turn, game, santa) if is_stunned else move_santa(game, santa)
        for santa in game.playing:
            game.scores[santa] += 1
        yield render_score(game.turn, game)
    return " ".join(map(str, game.scores.values()))


def move_rudolph(game: Game) -> Event:
    before = game.rudolph
    distances = {santa: get_distance(game.positions[santa], before) for santa in game.playing}  # stunned or not
    min_distance = min(distances.values())
    nearest = {game.positions[santa]: santa for santa in game.playing if distances[santa] == min_distance}
    target = max(nearest)  # the larger row, then the larger column
    direction = get_direction(before, target)
    game.rudolph = shift_cell(before, direction)
    santa = game.santa_at.get(game.rudolph, NO_SANTA)
    hit = hit_santa(game, santa, game.positions[santa], direction, game.case.charge_power) if santa else None
    game.santa_at.pop(game.rudolph, None)
    return render_charge(game.turn, game, before, target, nearest, hit)


def move_santa(game: Game, santa: Santa) -> Event:
    before, hit = game.positions[santa], None
    distances = {step: get_distance(shift_cell(before, step), game.rudolph) for step in FOUR_DIRECTIONS}
    # A step toward Rudolph cannot leave the board, and Rudolph's own cell counts as free.
    nearer = [step for step in distances if distances[step] < get_distance(before, game.rudolph)]
    candidates = {step: distances[step] for step in nearer if shift_cell(before, step) not in game.santa_at}
    step = min(candidates, key=distances.__getitem__, default=None)  # min() returns the first minimum: the tie-break
    if step:
        game.santa_at.pop(before, None)
        if shift_cell(before, step) == game.rudolph:
            hit = hit_santa(game, santa, game.rudolph, reverse_direction(step), game.case.bounce_power)
        else:
            land_santa(game, santa, shift_cell(before, step))
    return render_walk(game.turn, game, santa, before, step, candidates, hit)


def hit_santa(game: Game, santa: Santa, cell: Cell, direction: Direction, power: int) -> Hit:
    game.scores[santa] += power
    game.stunned_until[santa] = game.turn + 1
    landing = shift_cell(cell, direction, power)
    displaced = land_santa(game, santa, landing)
    return Hit(santa, power, direction, landing, push_santas(game, displaced, direction))


def push_santas(game: Game, santa: Santa, direction: Direction) -> list[Shove]:
    """Move each displaced Santa one step in `direction`. Scores and stuns do not change."""
    shoves = []
    while santa != NO_SANTA:
        end = shift_cell(game.positions[santa], direction)
        shoves.append(Shove(santa, game.positions[santa], end))
        santa = land_santa(game, santa, end)
    return shoves


def land_santa(game: Game, santa: Santa, cell: Cell) -> Santa:
    """Put `santa` on `cell`, or eliminate him if it is off the board. Return the displaced Santa or `NO_SANTA`."""
    if not is_on_board(game, cell):
        game.out.add(santa)
        return NO_SANTA
    displaced = game.santa_at.get(cell, NO_SANTA)
    game.santa_at[cell], game.positions[santa] = santa, cell
    return displaced


def is_on_board(game: Game, cell: Cell) -> bool:
    return 0 <= cell[0] < game.case.side and 0 <= cell[1] < game.case.side


def get_distance(one: Cell, other: Cell) -> int:
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


def get_direction(cell: Cell, target: Cell) -> Direction:
    return (target[0] > cell[0]) - (target[0] < cell[0]), (target[1] > cell[1]) - (target[1] < cell[1])


# The replay

RUDOLPH = -1  # Rudolph's value on the rendered board
TABLE = "santas"  # a column for each Santa


def build_scene(case: Case) -> Scene:
    table = Panel(
        Text("Santas", "산타"),
        "table",
        row_labels=[Text("score", "점수"), Text("stun", "기절")],
        column_labels=[Text(str(santa), str(santa)) for santa in sorted(case.santas)],
    )
    return Scene(
        panels={BOARD: Panel(Text("Board", "게임판"), "actors", symbols={RUDOLPH: "R"}), TABLE: table},
        value_labels={"score": Text("All scores", "점수 합"), "santas": Text("Santas left", "남은 산타")},
        legend={
            "focus": Text("acted", "움직일 차례"),
            "best": Text("target", "목표"),
            "tied": Text("as near as the target", "목표와 같은 거리"),
            "resting": Text("stunned", "기절"),
            "removed": Text("out", "탈락"),
        },
    )


def build_frame(game: Game, caption: Text, *, is_turn_over: bool = False) -> Frame:
    """Show each stun as its remaining turns, which include the current turn unless `is_turn_over`."""
    last_finished_turn = game.turn if is_turn_over else game.turn - 1
    stuns = {santa: max(game.stunned_until.get(santa, 0) - last_finished_turn, 0) for santa in game.playing}
    board = build_grid(game.santa_at | {game.rudolph: RUDOLPH}, game.case.side, game.case.side)
    return (
        Frame(caption, board, score=sum(game.scores.values()), santas=len(stuns))
        .add_grid(TABLE, [game.scores.values(), [stuns.get(santa, 0) for santa in game.scores]])
        .mark_cells("resting", (game.positions[santa] for santa, stun in stuns.items() if stun))
        .mark_cells("removed", ((row, santa - 1) for santa in sorted(game.out) for row in (0, 1)), TABLE)
    )


@start
def render_start(game: Game) -> Frame:
    return build_frame(game, Text("The board as given.", "입력으로 주어진 게임판입니다."), is_turn_over=True)


@phase("charge", "루돌프 돌진")
def render_charge(game: Game, before: Cell, target: Cell, nearest: dict[Cell, Santa], hit: Hit | None) -> Frame:
    if target in nearest:
        caption = Text(
            "Rudolph steps to {cell}, toward Santa {santa} (squared distance {distance}, {reason}).",
            "루돌프가 {santa}번 산타(거리 제곱 {distance}, {reason})를 향해 {cell} 칸으로 돌진합니다.",
        ).format(
            cell=format_cell(game.rudolph),
            santa=nearest[target],
            distance=get_distance(before, target),
            reason=explain_target(target, nearest),
        )
    else:  # reachable only with a mistake applied
        caption = Text(
            f"Rudolph heads for {format_cell(target)}, not for a nearest Santa, "
            f"and is now at {format_cell(game.rudolph)}.",
            f"루돌프가 가장 가까운 산타가 아닌 {format_cell(target)} 칸을 목표로 삼아 이제 {format_cell(game.rudolph)} "
            "칸에 "
            "있습니다.",
        )
    frame = build_frame(game, caption).mark_cells("focus", [game.rudolph]).mark_cells("best", [target])
    frame.mark_cells("tied", (cell for cell in nearest if cell != target)).add_move(RUDOLPH, [before, game.rudolph])
    return add_hit_to_frame(frame, game, hit, [game.rudolph]) if hit else frame


def explain_target(target: Cell, nearest: dict[Cell, Santa]) -> Text:
    runner_up = max((cell for cell in nearest if cell != target), default=None)
    if runner_up is None:
        return Text("the nearest", "가장 가까움")
    name = Text("row", "행") if runner_up[0] != target[0] else Text("column", "열")
    if target > runner_up:
        reason = Text("tied with Santa {rival}; the larger {name} wins", "{rival}번과 같지만 {name}이 더 큼")
    else:  # reachable only with a mistake applied
        reason = Text("tied with Santa {rival}, whose {name} is larger", "{rival}번과 같고 {name}은 더 작음")
    return reason.format(rival=nearest[runner_up], name=name)


@phase("walk", "산타 이동")
def render_walk(
    game: Game, santa: Santa, before: Cell, step: Direction | None, candidates: dict[Direction, int], hit: Hit | None
) -> Frame:
    focus = [] if santa in game.out else [game.positions[santa]]
    if step is None:
        caption = Text(
            f"Santa {santa} stays: no free cell is nearer to Rudolph.",
            f"{santa}번 산타는 루돌프에게 더 가까워지는 빈칸이 없어 움직이지 않습니다.",
        )
        return build_frame(game, caption).mark_cells("focus", focus)
    heading, reason = DIRECTION_NAMES[step], Text("", "")
    for runner_up in (
        DIRECTION_NAMES[other] for other in candidates if other != step and candidates[other] == candidates[step]
    ):
        reason = Text(f"; {heading.en} goes before {runner_up.en}", f", {runner_up.ko}보다 {heading.ko}이 우선")
    caption = Text(
        "Santa {santa} steps {way} (squared distance {old} → {new}{reason}).",
        "{santa}번 산타가 {way}으로 이동합니다(거리 제곱 {old} → {new}{reason}).",
    ).format(santa=santa, way=heading, old=get_distance(before, game.rudolph), new=candidates[step], reason=reason)
    frame = build_frame(game, caption).mark_cells("focus", focus)
    return (
        add_hit_to_frame(frame, game, hit, [before, game.rudolph])
        if hit
        else frame.add_move(santa, [before, shift_cell(before, step)])
    )


@phase("walk", "산타 이동")
def render_stun(game: Game, santa: Santa) -> Frame:
    caption = Text(
        f"Santa {santa} is stunned until the end of turn {game.stunned_until[santa]}, so he stays.",
        f"{santa}번 산타는 {game.stunned_until[santa]}번째 턴까지 기절해 있어 움직이지 않습니다.",
    )
    return build_frame(game, caption).mark_cells("focus", [game.positions[santa]])


@phase("score", "점수")
def render_score(game: Game) -> Frame:
    caption = Text("No Santa is left, so the game ends.", "남은 산타가 없어 게임이 끝납니다.")
    if count := len(game.playing):
        caption = Text(
            f"{format_count(count, 'Santa')} on the board, stunned or not: +1 each.",
            f"게임판에 남은 산타 {count}명이 기절 여부와 상관없이 1점씩 얻습니다.",
        )
    return build_frame(game, caption, is_turn_over=True)


def add_hit_to_frame(frame: Frame, game: Game, hit: Hit, route: list[Cell]) -> Frame:
    """Add the caption and motions of `hit` to `frame`. A flight is clipped to one cell past the edge."""
    end, cell = hit.landing, format_cell(hit.landing)
    if is_on_board(game, end):
        frame.caption += Text(
            f"Hit: +{hit.power}, and he lands on {cell}.", f"충돌: +{hit.power}점, {cell} 칸에 떨어집니다."
        )
    else:
        frame.caption += Text(
            f"Hit: +{hit.power}, and he flies off the board.", f"충돌: +{hit.power}점, 게임판 밖으로 밀려나 탈락합니다."
        )
        flight = (shift_cell(game.rudolph, hit.direction, steps) for steps in range(1, hit.power))
        end = next((cell for cell in flight if not is_on_board(game, cell)), end)
    frame.add_move(hit.santa, [*route, end])
    for santa, *shoved in hit.shoves:
        frame.add_move(santa, shoved)
    if hit.shoves:
        names = [Text(f"Santa {santa}", f"{santa}번") for santa, _, _ in hit.shoves]
        english, korean = format_list(name.en for name in names), format_list(name.ko for name in names)
        frame.caption += Text(f"That shoves {english} one cell on.", f"{korean} 산타가 한 칸씩 밀려납니다.")
        if not is_on_board(game, hit.shoves[-1].end):
            frame.caption += Text(
                f"{names[-1].en} is off the board.", f"{names[-1].ko} 산타는 밖으로 밀려나 탈락합니다."
            )
    return frame


# The mistakes

_TIE_RULE = Text(
    "Among equally near Santas, Rudolph takes the larger row, then the larger column.",
    "거리가 같은 산타가 여럿이면 루돌프는 행이 큰 쪽, 그다음 열이 큰 쪽을 고릅니다.",
)
_OUT_RULE = Text(
    "A Santa who leaves the board is out for good: he is no target and no obstacle, and scores no more.",
    "게임판 밖으로 나간 산타는 탈락합니다. 목표도 장애물도 되지 않고 점수도 더 얻지 않습니다.",
)
_SHOVE_RULE = Text(
    "A Santa who is landed on goes one cell further in the same direction, and so does each one behind him.",
    "착지한 칸에 있던 산타는 같은 방향으로 한 칸 밀려나고, 그 뒤의 산타도 한 칸씩 밀려납니다.",
)
_LEFT_CELL_RULE = Text(
    "A Santa who runs into Rudolph has left his cell, so it is empty when he lands.",
    "루돌프와 충돌한 산타는 이미 원래 칸을 떠났으므로, 착지할 때 그 칸은 비어 있습니다.",
)
_END_RULE = Text(
    "The game ends as soon as every Santa is out, even if turns are left.",
    "산타가 모두 탈락하면 턴이 남아 있어도 게임이 바로 끝납니다.",
)

_BOUNCE = "hit = hit_santa(game, santa, game.rudolph, reverse_direction(step), game.case.bounce_power)"

MISTAKES = [
    Mistake(
        "no-column-tie-break",
        "charge",
        {"max(nearest)": "max(nearest, key=lambda cell: cell[0])"},
        Text("The column tie-break is never reached", "열 비교에 도달하지 못함"),
        _TIE_RULE
        + Text(
            "The program never compares columns, so within one row it keeps the Santa with the lower number.",
            "이 프로그램은 열을 비교하지 않아서, 행이 같으면 번호가 작은 산타를 고릅니다.",
        ),
    ),
    Mistake(
        "column-tie-by-input-order",
        "charge",
        {"max(nearest)": "max(sort_by_input_order(game, nearest), key=lambda cell: cell[0])"},
        Text("Input order in place of the column tie-break", "열 대신 입력 순서로 결정"),
        _TIE_RULE
        + Text(
            "The program never compares columns, so within one row it keeps the Santa who came first in the input.",
            "이 프로그램은 열을 비교하지 않아서, 행이 같으면 입력에 먼저 나온 산타를 고릅니다.",
        ),
    ),
    Mistake(
        "row-compared-with-column",
        "charge",
        {"max(nearest)": "select_by_mixed_comparison(list(nearest))"},
        Text("A row compared with a column", "행을 열과 비교"),
        _TIE_RULE
        + Text(
            "The program compares one Santa's row with the other's column, so a smaller row can win.",
            "이 프로그램은 한 산타의 행을 다른 산타의 열과 비교해서, 행이 작은 쪽을 고르기도 합니다.",
        ),
    ),
    Mistake(
        "out-santa-is-target",
        "charge",
        {
            "max(nearest)": (
                "get_corner_target(before) if game.out and get_distance((-1, -1), before) < min_distance "
                "else max(nearest)"
            )
        },
        Text("A Santa who is out still draws Rudolph", "탈락한 산타가 목표가 됨"),
        _OUT_RULE
        + Text(
            "The program parks him just outside the top left corner, and Rudolph heads there when that is nearest.",
            "이 프로그램은 탈락한 산타를 왼쪽 위 구석 바로 바깥에 두고, 그곳이 가장 가까우면 루돌프를 그쪽으로 "
            "보냅니다.",
        ),
    ),
    Mistake(
        "search-starts-at-2500",
        "charge",
        {"max(nearest)": "before if min_distance >= 2500 else max(nearest)"},
        Text("The search for the nearest starts too low", "최소 거리의 초깃값이 너무 작음"),
        Text(
            "Distances are squared, and reach 2 × 49² = 4802. "
            "The program starts its search at 50² = 2500, so Rudolph finds no target when every Santa is that far.",
            "거리는 제곱의 합이라 2 × 49² = 4802까지 커집니다. "
            "이 프로그램은 최소 거리를 50² = 2500에서 시작해서, 산타가 모두 그만큼 멀면 목표를 찾지 못합니다.",
        ),
    ),
    Mistake(
        "up-left-missing",
        "charge",
        {
            "game.rudolph = shift_cell": "if direction == (-1, -1): "
            "direction = min(LEFT, UP, key=lambda step: get_distance(shift_cell(before, step), target))\n"
            "game.rudolph = shift_cell"
        },
        Text("One of Rudolph's diagonals is missing", "루돌프의 대각선 방향 하나가 빠짐"),
        Text(
            "Rudolph can step in all eight directions. The program's list lacks up-left, so he goes left or up "
            "instead.",
            "루돌프는 8방향으로 움직입니다. 이 프로그램의 방향 목록에는 왼쪽 위가 없어 왼쪽이나 위쪽으로 갑니다.",
        ),
    ),
    Mistake(
        "shoves-backwards",
        "charge",
        {"shoves = []": "if game.rudolph in game.santa_at: direction = reverse_direction(direction)\nshoves = []"},
        Text("Shoves go backwards after a charge", "돌진 뒤 반대 방향으로 밀어냄"),
        _SHOVE_RULE
        + Text(
            "After a charge the program shoves back toward Rudolph, as happens when the code for a bounce is copied.",
            "이 프로그램은 돌진 뒤에 루돌프 쪽으로 밀어냅니다. 산타가 튕기는 코드를 그대로 복사하면 이렇게 됩니다.",
        ),
    ),
    Mistake(
        "crashes-when-all-out",
        "charge",
        {" and game.playing:": ":"},
        Text("A crash when everyone is out", "모두 탈락하면 런타임 에러"),
        _END_RULE
        + Text(
            "The program starts another turn, and crashes looking for the nearest Santa.",
            "이 프로그램은 다음 턴을 시작해서 가장 가까운 산타를 찾다가 에러가 납니다.",
        ),
    ),
    Mistake(
        "plays-on-when-all-out",
        "charge",
        {
            " and game.playing:": ":",
            "yield move_rudolph(game)": "yield move_rudolph(game) if game.playing else chase_last_target(game)",
            "return render_charge": (
                "game.last_target = nearest.get(target) or vars(game).get('last_target')\nreturn render_charge"
            ),
        },
        Text("Playing on when everyone is out", "모두 탈락해도 계속 진행"),
        _END_RULE
        + Text(
            "The program plays on with its last target, who scores again whenever Rudolph is on his last cell.",
            "이 프로그램은 마지막 목표를 그대로 두고 진행해서, 루돌프가 그 산타의 마지막 칸에 있으면 또 점수를 줍니다.",
        ),
    ),
    Mistake(
        "down-before-up",
        "walk",
        {"in FOUR_DIRECTIONS": "in (DOWN, RIGHT, UP, LEFT)"},
        Text("Down before up", "위쪽보다 아래쪽을 먼저 선택"),
        Text(
            "Among equally good steps a Santa takes up, right, down, left, and up is the smaller row. "
            "The program has up and down swapped: down, right, up, left.",
            "똑같이 가까워지는 방향이 여럿이면 산타는 상, 우, 하, 좌 순서로 고르고, 위쪽은 행이 작아지는 방향입니다. "
            "이 프로그램은 위아래가 바뀌어 하, 우, 상, 좌 순서로 고릅니다.",
        ),
    ),
    Mistake(
        "out-santa-blocks",
        "walk",
        {"not in game.santa_at": "not in [*game.santa_at, *map(game.positions.get, game.out)]"},
        Text("A Santa who is out still blocks his last cell", "탈락한 산타가 길을 막음"),
        _OUT_RULE
        + Text(
            "The program lets no Santa step onto the cell where he last stood.",
            "이 프로그램은 탈락한 산타가 마지막으로 서 있던 칸에 다른 산타가 들어가지 못하게 합니다.",
        ),
    ),
    Mistake(
        "bounce-leaves-a-copy",
        "walk",
        {_BOUNCE: f"{_BOUNCE}\nif hit.shoves: game.santa_at[before] = santa"},
        Text("The cell that he bounced from stays occupied", "튕겨 나간 산타의 원래 칸을 비우지 않음"),
        _LEFT_CELL_RULE
        + Text(
            "When he lands on another Santa, the program leaves his number in the old cell too.",
            "이 프로그램은 다른 산타가 있는 칸에 착지할 때 원래 칸에도 번호를 남겨 둡니다.",
        ),
    ),
    Mistake(
        "shoves-himself",
        "walk",
        {_BOUNCE: f"if game.case.bounce_power == 1: raise NonTerminationError\n{_BOUNCE}"},
        Text("With D = 1 a Santa shoves himself for ever", "D = 1일 때 자기 자신을 끝없이 밀어냄"),
        _LEFT_CELL_RULE
        + Text(
            "With D = 1 he lands on that very cell. The program finds him still there, and its loop of shoves never "
            "ends.",
            "D = 1이면 바로 그 칸에 착지합니다. 이 프로그램은 그 칸에서 자기 자신을 발견해 밀어내기가 끝나지 않습니다.",
        ),
    ),
    Mistake(
        "first-turn-stun-lost",
        "walk",
        {"game.stunned_until[santa] =": "if game.turn > 1: game.stunned_until[santa] ="},
        Text("A stun in the first turn is lost", "첫 턴의 기절이 사라짐"),
        Text(
            "A hit stuns for the rest of that turn and all of the next. "
            "The program stores the turn of the hit, counted from 0, where 0 also means not stunned.",
            "충돌한 산타는 그 턴과 다음 턴 내내 기절합니다. "
            "이 프로그램은 충돌한 턴을 0부터 세어 저장하는데, 0이 기절하지 않았다는 뜻이기도 합니다.",
        ),
    ),
    Mistake(
        "shoved-off-stays-in",
        "walk",
        {"return shoves": "game.out -= {shove.santa for shove in shoves}\nreturn shoves"},
        Text("A Santa shoved off the board stays in the game", "밖으로 밀려난 산타가 탈락하지 않음"),
        _OUT_RULE
        + Text(
            "When a Santa is shoved over the edge, the program doesn't mark him out, so he goes on scoring.",
            "이 프로그램은 다른 산타에게 밀려 밖으로 나간 산타를 탈락 처리하지 않아서, 그 산타가 계속 점수를 얻습니다.",
        ),
    ),
    Mistake(
        "shove-off-erases-neighbour",
        "walk",
        {
            "return shoves": "if shoves and not is_on_board(game, end): game.santa_at.pop(shoves[-1].start, None)\n"
            "return shoves",
            "hit = hit_santa(game, santa, game.positions": (
                "santa = santa and find_first_santa(game, game.rudolph)\nhit = hit_santa(game, santa, game.positions"
            ),
        },
        Text("Shoving a Santa off erases the one who took his cell", "탈락 처리하면서 밀어낸 산타까지 지움"),
        Text(
            "The cell of a Santa who is shoved off the board now holds the one who shoved him. "
            "The program clears that cell, so the others no longer see who stands there.",
            "밖으로 밀려난 산타가 있던 칸에는 그를 밀어낸 산타가 서 있습니다. "
            "이 프로그램은 그 칸을 비워서, 거기 서 있는 산타가 게임판에서 보이지 않게 됩니다.",
        ),
    ),
    Mistake(
        "shoved-jumps-the-row",
        "walk",
        {"shoves = []": "if santa: return [jump_to_free_cell(game, santa, direction)]\nshoves = []"},
        Text("The first Santa shoved jumps to the end of the row", "처음 밀린 산타만 줄 끝으로 건너뜀"),
        _SHOVE_RULE
        + Text(
            "The program moves only the first, as far as the next empty cell, and the others stay.",
            "이 프로그램은 처음 밀린 산타만 다음 빈칸까지 보내고 나머지는 그대로 둡니다.",
        ),
    ),
]


def sort_by_input_order(game: Game, nearest: dict[Cell, Santa]) -> list[Cell]:
    return [
        game.positions[santa]
        for santa in game.case.santas
        if santa not in game.out and game.positions[santa] in nearest
    ]


def select_by_mixed_comparison(nearest: list[Cell]) -> Cell:
    best = nearest[0]
    for row, column in nearest[1:]:
        if best[0] < row or (best[0] <= column and best[1] < column):
            best = row, column
    return best


def get_corner_target(rudolph: Cell) -> Cell:
    """Return the cell nearest to (-1, -1) that is on the board and differs from `rudolph`."""
    return (0, 1) if rudolph == (0, 0) else (0, 0)


def chase_last_target(game: Game) -> Event:
    santa = vars(game)["last_target"]
    before, target = game.rudolph, game.positions[santa]
    game.rudolph = shift_cell(before, get_direction(before, target))
    if game.rudolph == target:
        game.scores[santa] += game.case.charge_power
    return render_charge(game.turn, game, before, target, {}, None)


def jump_to_free_cell(game: Game, santa: Santa, direction: Direction) -> Shove:
    before = end = game.positions[santa]
    while end in game.santa_at:
        end = shift_cell(end, direction)
    land_santa(game, santa, end)
    return Shove(santa, before, end)


def find_first_santa(game: Game, cell: Cell) -> Santa:
    """Return the lowest-numbered Santa on `cell`. With a mistake applied, two Santas can share a cell."""
    return next((santa for santa in game.playing if game.positions[santa] == cell), NO_SANTA)


# The shapes

_LONG_GAME_ATTEMPTS = {Size.SMALL: 3, Size.MIXED: 40, Size.LARGEST: 400}
_MAX_RESTART_COUNT = 30


class Plan(NamedTuple):
    """The random generator and the sizes of the input being generated."""

    context: GeneratorContext
    side: int
    turns: int
    santas: int

    def pick_cell(self) -> Cell:
        return self.context.randrange(self.side), self.context.randrange(self.side)

    def pick_corner(self) -> Cell:
        return self.context.choice((0, self.side - 1)), self.context.choice((0, self.side - 1))

    def pick_cells_around(self, centre: Cell) -> list[Cell]:
        """Return the shuffled cells of the smallest square around `centre` with more than `self.santas` cells."""
        cells, radius = [centre], 0
        while len(cells) <= self.santas:
            radius += 1
            rows, columns = (
                range(max(coordinate - radius, 0), min(coordinate + radius + 1, self.side)) for coordinate in centre
            )
            cells = list(product(rows, columns))
        self.context.shuffle(cells)
        return cells

    def pick_power(self) -> int:
        return self.context.randint(1, self.side)

    def pick_small_power(self) -> int:
        return self.context.randint(1, 3)

    def build_case(
        self, charge_power: int, bounce_power: int, rudolph: Cell, preferred_cells: Iterable[Cell] = ()
    ) -> Case:
        """Put Santas on the valid `preferred_cells`, then on random ones. Shuffle their lines with probability 0.5."""
        cells = dict.fromkeys(cell for cell in (rudolph, *preferred_cells) if min(cell) >= 0 and max(cell) < self.side)
        while len(cells) <= self.santas:
            cells[self.pick_cell()] = None
        lines = list(enumerate(self.context.sample(list(cells)[1 : self.santas + 1], self.santas), 1))
        if self.context.random() < 0.5:
            self.context.shuffle(lines)
        return Case(self.side, self.turns, charge_power, bounce_power, rudolph, dict(lines))


def generate_random_case(plan: Plan) -> Case:
    return plan.build_case(plan.pick_power(), plan.pick_power(), plan.pick_cell())


def generate_cluster(plan: Plan) -> Case:
    plan = plan._replace(santas=max(plan.santas, plan.context.randint(4, 8)))
    rudolph = plan.pick_cell()
    return plan.build_case(plan.pick_small_power(), plan.pick_small_power(), rudolph, plan.pick_cells_around(rudolph))


def generate_full_board(plan: Plan) -> Case:
    """Use as many Santas as the board and `SANTAS.high` allow."""
    side = (
        plan.side
        if plan.context.size is Size.LARGEST
        else plan.context.randint(SIDE.low, 4 if plan.context.size is Size.SMALL else 6)
    )
    plan = plan._replace(side=side, santas=min(side * side - 1, SANTAS.high))
    return plan.build_case(
        plan.pick_small_power(), plan.pick_small_power(), plan.pick_cell(), plan.pick_cells_around(plan.pick_cell())
    )


def generate_charge_chain(plan: Plan) -> Case:
    """The first charge throws a Santa onto a line of others, which ends at the edge or one cell before it."""
    direction = plan.context.choice(EIGHT_DIRECTIONS)
    row, landing = generate_line_to_edge(plan, direction)
    power = plan.context.randint(1, count_cells_behind(plan, landing, direction) - 1)
    first, rudolph = shift_cell(landing, direction, -power), shift_cell(landing, direction, -power - 1)
    return plan.build_case(power, plan.pick_small_power(), rudolph, [first, *row])


def generate_bounce_chain(plan: Plan) -> Case:
    """Rudolph steps next to a Santa, who walks into him and is thrown back onto a line of others."""
    direction = plan.context.choice(FOUR_DIRECTIONS)
    row, landing = generate_line_to_edge(plan, direction, behind=3)
    power = plan.context.randint(2, max(count_cells_behind(plan, landing, direction) - 1, 2))
    first, rudolph = shift_cell(landing, direction, 1 - power), shift_cell(landing, direction, -power - 1)
    return plan.build_case(plan.pick_small_power(), power, clamp_cell(plan, rudolph), [first, *row])


def generate_line_to_edge(plan: Plan, direction: Direction, behind: int = 2) -> tuple[list[Cell], Cell]:
    """Return a line of cells and its first cell, with `behind` free cells before it if the board allows."""
    gap = plan.context.random() < 0.3 and plan.side > behind + 1
    max_length = max(min(plan.santas - 1, plan.side - behind - gap), 1)
    length = (
        max_length
        if plan.context.size is Size.LARGEST
        else plan.context.choice((max_length, plan.context.randint(1, max_length)))
    )
    edges = {-1: 0, 0: plan.context.randrange(plan.side), 1: plan.side - 1}
    first = shift_cell((edges[direction[0]], edges[direction[1]]), direction, 1 - length - gap)
    return [shift_cell(first, direction, steps) for steps in range(length)], first


def count_cells_behind(plan: Plan, cell: Cell, direction: Direction) -> int:
    return min(
        coordinate if step > 0 else plan.side - 1 - coordinate for coordinate, step in zip(cell, direction) if step
    )


def clamp_cell(plan: Plan, cell: Cell) -> Cell:
    return min(max(cell[0], 0), plan.side - 1), min(max(cell[1], 0), plan.side - 1)


def generate_short_bounce(plan: Plan) -> Case:
    rudolph = plan.pick_cell()
    return plan.build_case(
        plan.context.choice((1, 2, plan.pick_power())), 1, rudolph, plan.pick_cells_around(plan.pick_cell())
    )


def generate_ties(plan: Plan) -> Case:
    """Put Santas at equal distances from Rudolph, using the reflections of random offsets."""
    plan = plan._replace(santas=max(plan.santas, 2))
    rudolph = plan.context.randint(1, plan.side - 2), plan.context.randint(1, plan.side - 2)
    cells: list[Cell] = []
    for _ in range(plan.santas // 3 + 1):
        one, other = plan.context.randint(0, plan.side // 2), plan.context.randint(1, plan.side // 2)
        ring = [*product((one, -one), (other, -other)), *product((other, -other), (one, -one))]
        cells += [shift_cell(rudolph, offset) for offset in plan.context.sample(ring, 6)]
    return plan.build_case(plan.pick_small_power(), plan.pick_power(), rudolph, cells)


def generate_far_corners(plan: Plan) -> Case:
    """Put one Santa at the maximum distance, and the others next to him or along the two far edges."""
    if plan.context.size is not Size.LARGEST:
        plan = plan._replace(santas=plan.context.choice((1, min(3, plan.santas), plan.santas)))
    rudolph = plan.pick_corner()
    far = plan.side - 1 - rudolph[0], plan.side - 1 - rudolph[1]
    far_edges = [cell for index in range(plan.side) for cell in ((far[0], index), (index, far[1]))]
    far_edges = [cell for cell in far_edges if get_distance(cell, rudolph) > plan.side**2]
    others = plan.context.choice(([], plan.context.sample(far_edges, len(far_edges))))
    power = plan.context.choice((2, plan.pick_power()))
    return plan.build_case(power, plan.pick_power(), rudolph, [far, *others, *plan.pick_cells_around(far)])


def generate_edge_positions(plan: Plan) -> Case:
    def pick_edge_cell() -> Cell:
        edge, index = plan.context.choice((0, plan.side - 1)), plan.context.randrange(plan.side)
        return plan.context.choice(((edge, index), (index, edge)))

    cells = [pick_edge_cell() for _ in range(2 * plan.santas)]
    return plan.build_case(plan.pick_small_power(), plan.context.choice((2, plan.pick_power())), cells[0], cells)


def generate_full_elimination(plan: Plan) -> Case:
    """With both powers equal to N, every hit eliminates a Santa. A hit in a corner lands farthest off the board."""
    plan = plan._replace(turns=max(plan.turns, plan.side + 3 * plan.santas))
    corner = plan.pick_corner()
    rudolph = shift_cell(corner, (-1 if corner[0] else 1, -1 if corner[1] else 1))
    return plan.build_case(plan.side, plan.side, rudolph, [corner])


def generate_unsorted_case(plan: Plan) -> Case:
    case = plan._replace(santas=max(plan.santas, 2)).build_case(
        plan.pick_small_power(), plan.pick_power(), plan.pick_cell()
    )
    return case._replace(santas=dict(sorted(case.santas.items(), reverse=True)))


def generate_long_game(plan: Plan) -> Case:
    """Retry until a Santa survives to turn M, since few random games last hundreds of turns."""
    if plan.context.size is Size.SMALL:
        plan = plan._replace(side=plan.context.randint(7, 9), turns=plan.context.randint(10, 30))
    middle, max_power = (plan.side // 2, plan.side // 2), max(plan.side // 4, 3)
    for _ in range(_LONG_GAME_ATTEMPTS[plan.context.size]):
        case = plan.build_case(
            plan.context.randint(2, max_power),
            plan.context.randint(2, max_power),
            middle,
            plan.pick_cells_around(middle),
        )
        if fast.simulate_game(*case)[2]:
            break
    return case


def generate_input_rows(build: Callable[[Plan], Case], context: GeneratorContext) -> Rows:
    side = context.pick_size(SIDE)
    return build_input_rows(
        build(Plan(context, side, context.pick_size(TURNS), min(context.pick_size(SANTAS), side * side - 1)))
    )


def build_input_rows(case: Case) -> Rows:
    santas = ((santa, *shift_cell(cell, (1, 1))) for santa, cell in case.santas.items())
    return [(*case[:2], len(case.santas), *case[2:4]), shift_cell(case.rudolph, (1, 1)), *santas]


def generate_restart_reductions(case: Case) -> Iterator[Rows]:
    """Yield inputs that start from a later turn's state, latest first. Stuns are lost: an input cannot encode them."""
    for turns in range(case.turns - 1, 0, -(case.turns // _MAX_RESTART_COUNT + 1)):
        _, rudolph, cells = fast.simulate_game(*case._replace(turns=turns))
        numbers = {santa: number for number, santa in enumerate(sorted(cells), 1)}
        santas = {numbers[santa]: cells[santa] for santa in case.santas if santa in cells}
        yield build_input_rows(case._replace(turns=case.turns - turns, rudolph=rudolph, santas=santas))


def estimate_cost(case: Case) -> int:
    """Unsorted Santa lines cost 1 more, so the reducer keeps them only if the failure depends on them."""
    return case.turns * (3 * len(case.santas) + 5) + case.side**2 // 4 + (list(case.santas) != sorted(case.santas))


_BUILDERS = (
    ("random", Text("cells and powers at random", "위치와 힘을 무작위로"), generate_random_case),
    (
        "crowd",
        Text("Santas packed about Rudolph, small powers", "루돌프 주변에 산타가 빽빽하고 힘이 작음"),
        generate_cluster,
    ),
    ("full-board", Text("as many Santas as fit", "산타를 최대한 채움"), generate_full_board),
    (
        "charge-chain",
        Text("a charge shoves a row to the edge", "돌진으로 한 줄이 끝까지 밀려남"),
        generate_charge_chain,
    ),
    (
        "bounce-chain",
        Text("a bounce shoves a row to the edge", "튕겨 난 산타가 한 줄을 끝까지 밀어냄"),
        generate_bounce_chain,
    ),
    (
        "short-bounce",
        Text("D = 1: a Santa lands where he stood", "D = 1이라 산타가 제자리로 돌아옴"),
        generate_short_bounce,
    ),
    ("ties", Text("several Santas are equally near", "거리가 같은 산타가 여럿"), generate_ties),
    (
        "far-corners",
        Text("Rudolph and the Santas in opposite corners", "루돌프와 산타가 반대쪽 구석에"),
        generate_far_corners,
    ),
    ("edges", Text("everyone starts on an edge", "모두 가장자리에서 시작"), generate_edge_positions),
    (
        "everyone-out",
        Text("C = D = N: all are out before turn M", "C = D = N이라 M턴 전에 모두 탈락"),
        generate_full_elimination,
    ),
    (
        "unsorted",
        Text("the Santas' lines are in reverse order", "산타가 번호의 역순으로 주어짐"),
        generate_unsorted_case,
    ),
    ("long-game", Text("Santas stay on the board for many turns", "산타가 오래 살아남음"), generate_long_game),
)
SHAPES = [Shape(id, description, partial(generate_input_rows, build)) for id, description, build in _BUILDERS]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=estimate_cost,
    fast_solver=lambda case: " ".join(map(str, fast.simulate_game(*case)[0])),
    reduction_pass=generate_restart_reductions,
)
