"""New Game 2: each cell's stack is a list from the bottom up, so a moving piece carries a suffix of the list."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import DIRECTION_NAMES, Event, EventStream, Frame, format_list, phase, prefix_noun, start
from banrye.kit.grid import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Board,
    Cell,
    Direction,
    build_grid,
    list_cells,
    reverse_direction,
    shift_cell,
)
from banrye.kit.limits import Baekjoon, Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="new-game",
    title=Text("New Game 2", "새로운 게임 2"),
    aliases=("17837", "odd-woodstick-game", "이상한 윷놀이"),
    exam="2019 H2",
    kind="game",
    judges=[Baekjoon(0.5, 512), Codetree()],
    rules=(
        Text(
            "Cells are white (0), red (1) or blue (2). K pieces start on different cells, each with a direction (1 "
            "right, 2 left, 3 up, 4 down). In a turn, pieces 1 to K each take one step. A piece carries all those "
            "above it, and they land on top of any that are there. On red, those that arrive are put in reverse order.",
            "칸은 흰색(0), 빨간색(1), 파란색(2)입니다. 말 K개가 서로 다른 칸에서 방향(1 오른쪽, 2 왼쪽, 3 위, 4 "
            "아래)을 갖고 시작합니다. 한 턴에 1번부터 K번 말까지 한 칸씩 가는데, 위에 있는 말을 모두 업고 가서 도착한 "
            "칸의 맨 위에 쌓입니다. 빨간 칸이면 옮겨 온 말들의 순서만 뒤집힙니다.",
        ),
        Text(
            "If the cell ahead is blue or off the board, that piece alone reverses its direction, and steps that way "
            "instead. If that way is barred too, it stays, with its new direction.",
            "가려는 칸이 파란색이거나 판 밖이면 그 말만 방향을 반대로 바꿔서 갑니다. 반대쪽도 막혔으면 방향만 바뀐 채 "
            "제자리에 있습니다.",
        ),
        Text(
            "The game ends the moment that a cell holds 4 or more pieces. Print that turn, or -1 if 1,000 turns are "
            "not enough.",
            "한 칸에 말이 4개 이상 쌓이는 순간 끝나고, 그 턴의 번호를 출력합니다. 1,000턴 안에 끝나지 않으면 -1입니다.",
        ),
    ),
)


# The input

WHITE, RED, BLUE = 0, 1, 2
DIRECTIONS = {1: RIGHT, 2: LEFT, 3: UP, 4: DOWN}
CODES = {direction: code for code, direction in DIRECTIONS.items()}

SIDE = Field(Text("N (the side of the board)", "N(판의 크기)"), 4, 12, small=5, hard_min=2, hard_max=30)
PIECES = Field(Text("K (the number of pieces)", "K(말의 개수)"), 4, 10, small=7, hard_min=1, hard_max=30)
COLOUR = Field(Text("the colour at row {row}, column {column}", "{row}행 {column}열의 색"), WHITE, BLUE)
DIRECTION = Field(Text("the direction of piece {index}", "{index}번 말의 방향"), 1, 4)

_SAME_CELL = Text("two pieces can't start on one cell.", "한 칸에 말이 둘 이상 있을 수 없습니다.")


class Case(NamedTuple):
    side: int
    colours: Board
    pieces: dict[Cell, Direction]  # in the order of their numbers


def read_input(schema: InputSchema) -> Case:
    side, count = schema.read_size(SIDE), schema.read_size(PIECES)
    case = Case(side, schema.read_board(COLOUR, side, side), {})
    for _ in schema.iterate_records(count):
        cell, code = schema.read_cell(Text("piece {index}", "{index}번 말"), side, side), schema.read_number(DIRECTION)
        if cell in case.pieces:
            schema.reject_input("same_cell", _SAME_CELL)
        else:
            case.pieces[cell] = DIRECTIONS[code]
    return case


# The rules

MAX_TURNS = 1000


class Game(NamedTuple):
    colours: Board
    cells: dict[int, Cell]  # by piece
    directions: dict[int, Direction]
    stacks: defaultdict[Cell, list[int]]


def simulate_case(case: Case) -> EventStream:
    cells, directions = dict(enumerate(case.pieces, 1)), dict(enumerate(case.pieces.values(), 1))
    game = Game(case.colours, cells, directions, defaultdict(list, {cells[piece]: [piece] for piece in cells}))
    yield render_start(0, game)
    seen = set()  # only for stopping early when the state repeats
    for turn in range(1, MAX_TURNS + 1):
        for piece in cells:
            before, old_direction = cells[piece], directions[piece]
            carried = move_piece(game, piece)
            yield render_move(turn, game, turn, piece, before, old_direction, carried)
            if len(game.stacks[cells[piece]]) >= 4:
                yield render_end(turn, game, turn, cells[piece])
                return turn
        state = tuple((cell, directions[piece], game.stacks[cell].index(piece)) for piece, cell in cells.items())
        if state in seen:
            break
        seen.add(state)
    yield render_give_up(turn, game, turn)
    return -1


def move_piece(game: Game, piece: int) -> list[int]:
    """Return the pieces that moved, in their new order from the bottom up."""
    cell = game.cells[piece]
    ahead = shift_cell(cell, game.directions[piece])
    if is_blocked(game, ahead):
        game.directions[piece] = reverse_direction(game.directions[piece])
        ahead = shift_cell(cell, game.directions[piece])
        if is_blocked(game, ahead):
            return []
    stack = game.stacks[cell]
    height = stack.index(piece)
    game.stacks[cell], carried = stack[:height], stack[height:]
    if game.colours[ahead] == RED:
        carried.reverse()
    game.stacks[ahead] += carried
    for other in carried:
        game.cells[other] = ahead
    return carried


def is_blocked(game: Game, cell: Cell) -> bool:
    return cell not in game.colours or game.colours[cell] == BLUE


# The replay

FLOOR, TABLE = "floor", "pieces"


def build_scene(case: Case) -> Scene:
    rows = [
        Text("row", "행"),
        Text("column", "열"),
        Text("direction", "방향"),
        Text("pieces under it", "밑에 깔린 말의 수"),
    ]
    return Scene(
        panels={
            BOARD: Panel(Text("Pieces", "말"), "actors"),
            FLOOR: Panel(
                Text("Red (R) and blue (B)", "빨간 칸(R)과 파란 칸(B)"), "floor", symbols={RED: "R", BLUE: "B"}
            ),
            TABLE: Panel(Text("By piece", "말별 상태"), "table", row_labels=rows),
        },
        value_labels={"score": Text("Turn", "턴")},
        legend={"focus": Text("this piece", "이번 말"), "best": Text("4 or more", "4개 이상 쌓인 칸")},
    )


def build_frame(game: Game, turn: int, caption: Text) -> Frame:
    tops = {cell: stack[-1] for cell, stack in game.stacks.items() if stack}
    states = [
        (cell[0] + 1, cell[1] + 1, CODES[game.directions[piece]], game.stacks[cell].index(piece))
        for piece, cell in game.cells.items()
    ]
    frame = Frame(caption, dict.fromkeys(game.colours, 0) | tops, score=turn).add_grid(FLOOR, game.colours)
    pieces = ((piece, cell, game.directions[piece]) for cell in tops for piece in game.stacks[cell])
    return frame.add_grid(TABLE, zip(*states)).add_piece_arrows(pieces)


@start
def render_start(game: Game) -> Frame:
    caption = Text("A stack will be listed from the bottom up.", "말이 쌓이면 아래에 있는 말부터 적습니다.")
    return build_frame(game, 0, caption)


@phase("move", "이동")
def render_move(game: Game, turn: int, piece: int, before: Cell, old_direction: Direction, carried: list[int]) -> Frame:
    cell, direction = game.cells[piece], game.directions[piece]
    caption = Text("Piece {piece} steps {way} to {cell}.", "{piece}번 말이 {way}으로 움직여 {cell} 칸에 갑니다.")
    if not carried:
        caption = Text(
            "Blue or the edge bars piece {piece} both ways. It stays, now facing {way}.",
            "{piece}번 말은 앞뒤가 모두 파란 칸이나 판 밖이라, 제자리에서 방향만 {way}으로 바꿉니다.",
        )
    elif direction != old_direction:
        caption = Text(
            "Blue or the edge bars piece {piece}, so it reverses and steps {way} to {cell}.",
            "{piece}번 말은 앞이 파란 칸이나 판 밖이라, 방향을 {way}으로 바꿔 {cell} 칸에 갑니다.",
        )
    caption = caption.format(piece=piece, way=DIRECTION_NAMES[direction], cell=format_cell(cell))
    if carried_above := format_list(other for other in carried if other != piece):
        caption += Text(
            f"It carries {prefix_noun('piece', carried_above)}.", f"위에 있던 {carried_above}번 말도 같이 갑니다."
        )
        if game.colours[cell] == RED:
            caption += Text(
                "The cell is red, so those that arrive are reversed.", "빨간 칸이라 옮겨 온 말의 순서가 뒤집힙니다."
            )
    frame = build_frame(game, turn, caption).mark_cells("focus", [cell])
    return frame.add_move(game.stacks[cell][-1], [before, cell]) if carried else frame


@phase("end", "종료")
def render_end(game: Game, turn: int, cell: Cell) -> Frame:
    caption = Text(
        f"{format_cell(cell)} holds {len(game.stacks[cell])} pieces, so the game ends at once, in turn {turn}.",
        f"{format_cell(cell)} 칸에 말이 {len(game.stacks[cell])}개 쌓여 {turn}번째 턴에서 바로 끝납니다.",
    )
    return build_frame(game, turn, caption).mark_cells("best", [cell])


@phase("give-up", "끝나지 않음")
def render_give_up(game: Game, turn: int) -> Frame:
    caption = Text(
        "Everything is as it was after an earlier turn.", "모든 말의 상태가 앞선 어느 턴과 똑같아 계속 반복됩니다."
    )
    if turn >= MAX_TURNS:
        caption = Text("1,000 turns have passed.", "1,000턴이 지났습니다.")
    return build_frame(game, turn, caption + Text("The answer is -1.", "답은 -1입니다."))


# The mistakes

MISTAKES = [
    Mistake(
        "whole-stack-reversed",
        "move",
        {"carried.reverse()": "game.stacks[ahead], carried = [], (game.stacks[ahead] + carried)[::-1]"},
        Text("Red reverses the whole stack", "빨간 칸에 있던 말까지 뒤집음"),
        Text(
            "On red, only the pieces that arrive are reversed. The program reverses those that were there too.",
            "빨간 칸에서는 옮겨 온 말만 뒤집습니다. 이 프로그램은 원래 있던 말까지 함께 뒤집습니다.",
        ),
    ),
    Mistake(
        "red-missed-after-reversing",
        "move",
        {
            "cell = game.cells[piece]": "cell, old_direction = game.cells[piece], game.directions[piece]",
            "== RED": "== RED and old_direction == game.directions[piece]",
        },
        Text("Red is missed after reversing", "방향을 바꾼 뒤의 빨간 칸을 놓침"),
        Text(
            "A piece that has reversed its direction may step onto red. The program treats that cell as white.",
            "방향을 바꿔서 가는 칸도 빨간색이면 순서를 뒤집습니다. 이 프로그램은 그 칸을 흰색처럼 처리합니다.",
        ),
    ),
    Mistake(
        "stuck-piece-keeps-direction",
        "move",
        {"return []": "game.directions[piece] = reverse_direction(game.directions[piece])\nreturn []"},
        Text("A stuck piece keeps its direction", "못 움직인 말의 방향을 안 바꿈"),
        Text(
            "A piece that is barred both ways still reverses its direction. The program leaves it as it was.",
            "앞뒤가 모두 막힌 말도 방향은 반대로 바뀝니다. 이 프로그램은 원래 방향을 그대로 둡니다.",
        ),
    ),
    Mistake(
        "checked-after-the-turn",
        "end",
        {"len(game.stacks[cells[piece]]) >= 4": "piece == len(cells) and max(map(len, game.stacks.values())) >= 4"},
        Text("The stacks are checked only after a turn", "턴이 끝난 뒤에만 종료를 확인"),
        Text(
            "The game ends the moment that 4 pieces meet. The program looks after all have moved, when they may have "
            "parted.",
            "말이 4개 쌓이는 순간 끝납니다. 이 프로그램은 모든 말이 움직인 뒤에 확인해서, 그사이 흩어지면 놓칩니다.",
        ),
    ),
    Mistake(
        "exactly-four",
        "end",
        {">= 4": "== 4"},
        Text("Only a stack of exactly 4 ends the game", "정확히 4개일 때만 끝냄"),
        Text(
            "Two stacks can join into 5 or 6 at once. The program waits for exactly 4.",
            "두 더미가 합쳐져 한 번에 5개나 6개가 되기도 합니다. 이 프로그램은 딱 4개일 때만 끝냅니다.",
        ),
    ),
    Mistake(
        "limit-off-by-one",
        "give-up",
        {"MAX_TURNS + 1": "MAX_TURNS"},
        Text("The limit of turns is off by one", "턴 제한이 하나 어긋남"),
        Text(
            "Turn 1,000 still counts, and turn 1,001 doesn't. The program plays one turn too few or too many.",
            "1,000번째 턴까지는 답이 되고 1,001번째부터는 -1입니다. 이 프로그램은 한 턴을 덜 하거나 더 합니다.",
        ),
        variants=[{"MAX_TURNS + 1": "MAX_TURNS + 2"}],
    ),
]


# The shapes


def serialize_input(case: Case) -> Rows:
    pieces = [(row + 1, column + 1, CODES[direction]) for (row, column), direction in case.pieces.items()]
    return [[case.side, len(pieces)], *build_grid(case.colours, case.side, case.side), *pieces]


def generate_terminating_game(context: GeneratorContext, weights: tuple[int, int, int]) -> Rows:
    """Try up to 10 random games for one that terminates. Most don't, and the answer -1 hides faults."""
    side, count = context.pick_size(SIDE), context.pick_size(PIECES)
    cells = list_cells(side, side)
    for _ in range(10):
        colours = dict(zip(cells, context.choices(COLOUR.options, weights, k=len(cells))))
        nearby = list_cells(context.randint(3, side), context.randint(4, side))
        case = Case(side, colours, {cell: context.choice(list(CODES)) for cell in context.sample(nearby, count)})
        if collect_events(case)[-1].phase == render_end.id:
            break
    return serialize_input(case)


def collect_events(case: Case) -> list[Event]:
    return [event for event in simulate_case(case) if isinstance(event, Event)]


SHAPES = [
    Shape(
        "ends",
        Text("the game mostly ends", "게임이 대부분 끝남"),
        lambda context: generate_terminating_game(context, (5, 3, 1)),
    ),
    Shape(
        "red",
        Text("stacks are often reversed", "순서가 자주 뒤집힘"),
        lambda context: generate_terminating_game(context, (1, 8, 1)),
    ),
    Shape(
        "blue",
        Text("pieces are often barred", "말이 자주 막힘"),
        lambda context: generate_terminating_game(context, (2, 2, 2)),
    ),
]


def generate_restart_reductions(case: Case) -> Iterator[Rows]:
    """Inputs that restart from a later turn, the latest first. Turns with a stack can't be written as input."""
    tables = {event.turn: event.render().grids[TABLE] for event in simulate_case(case) if isinstance(event, Event)}
    for rows, columns, codes, heights in reversed(tables.values()):
        if not any(heights):
            yield [*serialize_input(case)[: case.side + 1], *zip(rows, columns, codes)]


def estimate_cost(case: Case) -> int:
    """Include the number of events, so that shrinking prefers a short game."""
    return 20 * (len(case.colours) + len(case.pieces)) + 3 * len(collect_events(case))


PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=estimate_cost,
    reduction_pass=generate_restart_reductions,
)
