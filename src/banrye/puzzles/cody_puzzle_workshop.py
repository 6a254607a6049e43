"""Cody's Puzzle Workshop: the rules find every hole for each query. The intended solution keeps counts by shape."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from banrye.kit.fields import Choice, Field
from banrye.kit.frames import EventStream, Frame, phase, start
from banrye.kit.grid import FOUR_DIRECTIONS, Cell, get_neighbors, list_cells, shift_cell
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape, Size
from banrye.model.steps import BOARD, Panel, Scene, format_cell
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="cody-puzzle-workshop",
    title=Text("Cody's Puzzle Workshop", "코디의 퍼즐 공방"),
    aliases=("퍼즐 공방",),
    exam="2026 H2",
    kind="queries",
    judges=[Codetree()],
    source="reconstructed",
    rules=(
        Text(
            "A piece's sides are given as up, right, down, left: 0 is a socket, 1 is flat, 2 is a tab. Touching sides "
            "add up to 2, and a side on the border is flat. `100 N` sets up an empty N × N board. `200 y x u r d l` "
            "places a piece that fits there, `300 y x` throws one away, and `400 u r d l` adds a spare.",
            "퍼즐의 변은 위, 오른쪽, 아래, 왼쪽 순이고 0은 오목, 1은 직선, 2는 볼록입니다. 맞닿은 두 변은 합이 2, "
            "테두리에 닿은 변은 직선이어야 합니다. `100 N`은 빈 N × N 판을 준비합니다. `200 y x u r d l`은 그 칸에 "
            "맞는 퍼즐을 놓고, `300 y x`는 퍼즐을 버리고, `400 u r d l`은 스페어를 하나 추가합니다.",
        ),
        Text(
            "A hole is an empty cell with a piece or the border on all four sides. `500` prints, summed over the "
            "holes, how many spares fit after 0 to 3 quarter turns, with no flipping. A spare counts once for a hole, "
            "however many turns fit, and is never used up.",
            "네 방향이 모두 퍼즐이나 테두리인 빈칸이 구멍입니다. `500`은 구멍마다 0~3번 돌려서(뒤집기는 안 됨) 맞는 "
            "스페어 수를 세어 합을 출력합니다. 여러 방향으로 맞아도 한 번만 세고, 스페어는 줄어들지 않습니다.",
        ),
    ),
    assumed=Text(
        "The bounds come from a solver's notes. banrye assumes that `100` comes first and only once, that `200` names "
        "an empty cell, and that `300` names a filled one.",
        "입력 범위는 풀이 글에서 가져왔습니다. `100`은 맨 처음에 한 번만, `200`은 빈칸에만, `300`은 퍼즐이 있는 칸에만 "
        "주어진다고 가정했습니다.",
    ),
)


# The input

SET_UP, PLACE, REMOVE, SPARE, COUNT = 100, 200, 300, 400, 500
FLAT = 1

COMMANDS = Field(Text("Q (the number of commands)", "Q(명령의 수)"), 1, 100_000, small=24, hard_max=200_000)
FIRST_CODE = Choice(Text("the first command", "첫 명령"), (SET_UP,))
CODE = Choice(Text("a later command", "그 뒤의 명령"), (PLACE, REMOVE, SPARE, COUNT))
SIZE = Field(Text("N (the board's side)", "N(판의 크기)"), 3, 2000, small=4, hard_max=10_000)
SIDE = Field(Text("a side of a placed piece", "놓는 퍼즐의 변"), 0, 2)
SPARE_SIDE = Field(Text("a side of a spare", "스페어 퍼즐의 변"), 0, 2)

_PIECE = Text("a piece", "퍼즐")
_CELL_OCCUPIED = Text("this cell has a piece already.", "이미 퍼즐이 놓인 칸입니다.")
_CELL_EMPTY = Text("this cell has no piece to remove.", "치울 퍼즐이 없는 칸입니다.")
_SIDE_FIELDS = {None: SIDE} | {side: SIDE.replace_bounds(side, side) for side in SIDE.options}

Sides = tuple[int, ...]  # up, right, down, left


class Command(NamedTuple):
    code: int
    cell: Cell = (0, 0)
    sides: Sides = ()


class Case(NamedTuple):
    size: int
    commands: list[Command]  # after the first


def read_input(schema: InputSchema) -> Case:
    count = schema.read_turn_count(COMMANDS)
    schema.end_line()
    schema.read_choice(FIRST_CODE)
    size, pieces, commands = schema.read_size(SIZE), dict[Cell, Sides](), []
    for _ in schema.iterate_records(count - 1):
        code = schema.read_choice(CODE)
        if code in (SPARE, COUNT):
            commands.append(
                Command(code, sides=tuple(map(schema.read_number, [SPARE_SIDE] * 4)) if code == SPARE else ())
            )
        elif ((cell := schema.read_cell(_PIECE, size, size)) in pieces) == (code == PLACE):
            schema.reject_input("impossible_value", _CELL_OCCUPIED if code == PLACE else _CELL_EMPTY)
        elif code == PLACE:
            pieces[cell] = tuple(
                [schema.read_number(_SIDE_FIELDS[side]) for side in get_required_sides(pieces, int(size), cell)]
            )
            commands.append(Command(code, cell, pieces[cell]))
        else:
            del pieces[cell]
            commands.append(Command(code, cell))
    return Case(size, commands)


def get_required_sides(pieces: dict[Cell, Sides], size: int, cell: Cell) -> tuple[int | None, ...]:
    """Return the required value of each side of a piece at `cell`, or None where it is unconstrained."""
    row, column = cell
    up, right = pieces.get((row - 1, column)), pieces.get((row, column + 1))
    down, left = pieces.get((row + 1, column)), pieces.get((row, column - 1))
    return (
        2 - up[2] if up else FLAT if row == 0 else None,
        2 - right[3] if right else FLAT if column == size - 1 else None,
        2 - down[0] if down else FLAT if row == size - 1 else None,
        2 - left[1] if left else FLAT if column == 0 else None,
    )


# The rules


@dataclass
class Workshop:
    size: int
    pieces: dict[Cell, Sides] = field(default_factory=dict)
    spares: Counter[Sides] = field(default_factory=Counter)

    def is_inside_board(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.size and 0 <= cell[1] < self.size


def simulate_case(case: Case) -> EventStream:
    shop, answers = Workshop(case.size), []
    yield render_start(0, shop)
    for turn, (code, cell, sides) in enumerate(case.commands, 2):
        if code == PLACE:
            shop.pieces[cell] = sides
            yield render_place(turn, shop, cell)
        elif code == REMOVE:
            del shop.pieces[cell]
            yield render_remove(turn, shop, cell)
        elif code == SPARE:
            shop.spares[sides] += 1
            yield render_spare(turn, shop, sides)
        else:
            answers.append(sum(count_fitting_spares(shop, shape) for shape in find_holes(shop).values()))
            yield render_count(turn, shop, answers[-1])
    return answers


def find_holes(shop: Workshop) -> dict[Cell, Sides]:
    """Return the shape that each hole needs. Every hole is adjacent to a piece, so other cells are skipped."""
    adjacent = {cell for piece in shop.pieces for cell in get_neighbors(piece) if shop.is_inside_board(cell)}
    return {cell: shape for cell in sorted(adjacent - shop.pieces.keys()) if (shape := get_hole_shape(shop, cell))}


def get_hole_shape(shop: Workshop, cell: Cell) -> Sides | None:
    shape = []
    for side, direction in enumerate(FOUR_DIRECTIONS):
        other = shift_cell(cell, direction)
        if other in shop.pieces:
            shape.append(2 - shop.pieces[other][(side + 2) % 4])
        elif shop.is_inside_board(other):
            return None
        else:
            shape.append(FLAT)
    return tuple(shape)


def count_fitting_spares(shop: Workshop, shape: Sides) -> int:
    rotations = [shape[quarters:] + shape[:quarters] for quarters in range(4)]
    return sum(shop.spares[sides] for sides in set(rotations))


# The intended solution

# A shape's canonical form is the smallest of its four rotations.
_CANONICAL: dict[Sides, Sides] = {
    (a, b, c, d): min((a, b, c, d), (b, c, d, a), (c, d, a, b), (d, a, b, c))
    for a, b, c, d in product(range(3), repeat=4)
}


def solve_with_shape_counts(case: Case) -> list[int]:
    """Update the total incrementally: only the changed cell and its four neighbours can start or stop being holes."""
    board, hole_shapes = ([dict[int, Sides]() for _ in range(case.size)] for _ in range(2))  # by row, then by column
    holes, spares = dict.fromkeys(_CANONICAL.values(), 0), dict.fromkeys(_CANONICAL.values(), 0)
    total, answers = 0, []
    for code, (row, column), sides in case.commands:
        if code == COUNT:
            answers.append(total)
        elif code == SPARE:
            spares[_CANONICAL[sides]] += 1
            total += holes[_CANONICAL[sides]]
        else:
            if code == PLACE:
                board[row][column] = sides
            else:
                del board[row][column]
            for y, x in (row, column), (row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1):
                if not (0 <= y < case.size and 0 <= x < case.size):
                    continue
                if shape := hole_shapes[y].pop(x, None):
                    holes[shape] -= 1
                    total -= spares[shape]
                if x not in board[y] and (shape := _get_canonical_hole(board, y, x)):
                    hole_shapes[y][x] = shape
                    holes[shape] += 1
                    total += spares[shape]
    return answers


def _get_canonical_hole(board: list[dict[int, Sides]], row: int, column: int) -> Sides | None:
    """Return the hole's canonical shape, or None if a side is open. The board's edge counts as a flat piece."""
    edge, last = (FLAT,) * 4, len(board) - 1
    up = board[row - 1].get(column) if row else edge
    right = board[row].get(column + 1) if column < last else edge
    down = board[row + 1].get(column) if row < last else edge
    left = board[row].get(column - 1) if column else edge
    return _CANONICAL[2 - up[2], 2 - right[3], 2 - down[0], 2 - left[1]] if up and right and down and left else None


# The replay

HOLES, SPARES = "holes", "spares"
MAX_GRID_SIZE = 10  # a larger board is shown as a list of its pieces


def build_scene(case: Case) -> Scene:
    cell, sides = Text("cell", "칸"), Text("up, right, down, left", "위, 오른쪽, 아래, 왼쪽")
    board = Panel(Text("Pieces (up, right, down, left)", "퍼즐 판(위, 오른쪽, 아래, 왼쪽)"), "table")
    listing = Panel(Text("Pieces", "놓인 퍼즐"), "table", column_labels=[cell, sides])
    fitting = Text("spares that fit", "맞는 스페어")
    return Scene(
        panels={
            BOARD: board if case.size <= MAX_GRID_SIZE else listing,
            HOLES: Panel(Text("Holes", "구멍"), "table", column_labels=[cell, Text("needs", "필요한 모양"), fitting]),
            SPARES: Panel(Text("Spares", "스페어"), "table", column_labels=[sides, Text("count", "개수")]),
        },
        value_labels={"score": Text("Score", "점수")},
        legend={},
    )


def format_sides(sides: Sides) -> str:
    return "".join(map(str, sides))


def build_frame(shop: Workshop, caption: Text) -> Frame:
    holes = find_holes(shop)
    hole_rows = [
        (format_cell(cell), format_sides(shape), count_fitting_spares(shop, shape)) for cell, shape in holes.items()
    ]
    score = sum(count for _, _, count in hole_rows)
    if shop.size <= MAX_GRID_SIZE:
        cell_values = {cell: "?" if cell in holes else "." for cell in list_cells(shop.size, shop.size)}
        frame = Frame(
            caption, cell_values | {cell: format_sides(sides) for cell, sides in shop.pieces.items()}, score=score
        )
    else:
        frame = Frame(
            caption, [(format_cell(cell), format_sides(shop.pieces[cell])) for cell in sorted(shop.pieces)], score=score
        )
    return frame.add_grid(HOLES, hole_rows).add_grid(
        SPARES, [(format_sides(sides), count) for sides, count in shop.spares.items()]
    )


@start
def render_start(shop: Workshop) -> Frame:
    size = f"{shop.size} × {shop.size}"
    return build_frame(
        shop, Text(f"The {size} board is empty, so it has no holes.", f"{size} 판이 비어 있어 구멍이 없습니다.")
    )


@phase("place", "퍼즐 배치")
def render_place(shop: Workshop, cell: Cell) -> Frame:
    sides, position = format_sides(shop.pieces[cell]), format_cell(cell)
    return build_frame(
        shop, Text(f"Piece {sides} goes on {position}, unturned.", f"{position} 칸에 {sides} 퍼즐을 그대로 놓습니다.")
    )


@phase("remove", "퍼즐 제거")
def render_remove(shop: Workshop, cell: Cell) -> Frame:
    caption = Text(
        f"The piece on {format_cell(cell)} goes, and does not become a spare.",
        f"{format_cell(cell)} 칸의 퍼즐을 치웁니다. 스페어가 되지는 않습니다.",
    )
    return build_frame(shop, caption)


@phase("spare", "스페어 추가")
def render_spare(shop: Workshop, sides: Sides) -> Frame:
    return build_frame(
        shop, Text(f"Spare {format_sides(sides)} is added.", f"{format_sides(sides)} 스페어를 추가합니다.")
    )


@phase("count", "퍼즐 맞추기")
def render_count(shop: Workshop, score: int) -> Frame:
    caption = Text(
        f"Each hole counts the spares that can be turned into its shape. It prints their total, {score}.",
        f"구멍마다 돌려서 그 모양이 되는 스페어 수를 세어 합을 출력합니다: {score}",
    )
    return build_frame(shop, caption)


# The mistakes

MISTAKES = [
    Mistake(
        "each-turn-counts",
        "count",
        {"in set(rotations))": "in rotations)"},
        Text("A symmetric spare counts several times", "대칭인 스페어를 여러 번 셈"),
        Text(
            "A spare counts once for a hole. The program counts each turn that fits, so 1111 counts four times.",
            "스페어 하나는 구멍마다 한 번만 셉니다. 이 프로그램은 맞는 방향마다 세어서 1111을 네 번 셉니다.",
        ),
    ),
    Mistake(
        "spares-are-flipped",
        "count",
        {
            "for quarters in range(4)]": (
                "for quarters in range(4)]\nrotations += [rotated[::-1] for rotated in rotations]"
            )
        },
        Text("A mirror image fits too", "뒤집은 모양도 맞는다고 봄"),
        Text(
            "A spare may be turned, but not flipped. The program takes its mirror image too.",
            "스페어는 돌릴 수만 있고 뒤집을 수 없습니다. 이 프로그램은 뒤집은 모양도 셉니다.",
        ),
    ),
    Mistake(
        "hole-copies-the-side",
        "count",
        {"2 - shop.pieces[other]": "shop.pieces[other]"},
        Text("A hole needs its neighbour's own side", "이웃과 같은 변을 찾음"),
        Text(
            "A tab needs a socket, and a socket a tab. The program looks for the same side as the neighbour's.",
            "볼록에는 오목이, 오목에는 볼록이 맞물립니다. 이 프로그램은 이웃의 변과 같은 모양을 찾습니다.",
        ),
    ),
    Mistake(
        "no-holes-on-the-border",
        "count",
        {"shape.append(FLAT)": "return None"},
        Text("A cell on the border is never a hole", "테두리 칸은 구멍으로 보지 않음"),
        Text(
            "The border closes a hole as a flat side does. The program wants four pieces round it.",
            "테두리도 직선 변처럼 구멍을 막습니다. 이 프로그램은 네 방향에 모두 퍼즐이 있어야 구멍으로 봅니다.",
        ),
    ),
    Mistake(
        "equal-spares-count-once",
        "spare",
        {"[sides] += 1": "[sides] = 1"},
        Text("Equal spares count once", "같은 스페어를 하나로 셈"),
        Text(
            "Two spares of one shape are two. The program only remembers that it has the shape.",
            "모양이 같은 스페어도 따로 셉니다. 이 프로그램은 그 모양이 있는지만 기억합니다.",
        ),
    ),
]


# The shapes


def generate_corner_updates(context: GeneratorContext) -> Rows:
    """Place and remove pieces in one corner, since scattered pieces make no holes. Most spares match a cell there."""
    count, size = min(context.pick_size(COMMANDS), 2000), context.pick_size(SIZE)
    side = min(context.choice((2, 3, 3)) if context.size is Size.SMALL else context.randint(3, 8), size)
    cells = list_cells(side, side, (context.choice((0, size - side)), context.choice((0, size - side))))
    rows: list[tuple[int, ...]] = [(count,), (SET_UP, size)]
    pieces: dict[Cell, Sides] = {}
    for code in [*context.choices(CODE.options, (6, 1, 3, 2), k=max(count - 2, 0)), COUNT][: count - 1]:
        empty = [cell for cell in cells if cell not in pieces]
        cell = context.choice(empty or cells)
        sides = tuple(
            context.randrange(3) if required is None else required
            for required in get_required_sides(pieces, size, cell)
        )
        if code == COUNT:
            rows.append((code,))
        elif code == SPARE:
            quarters = context.randrange(4)
            rows.append((code, *(sides[quarters:] + sides[:quarters])[:: context.choice((1, 1, 1, -1))]))
        elif empty and (code == PLACE or not pieces):
            pieces[cell] = sides
            rows.append((PLACE, cell[0] + 1, cell[1] + 1, *sides))
        else:
            del pieces[cell := context.choice(list(pieces))]
            rows.append((REMOVE, cell[0] + 1, cell[1] + 1))
    return rows


def generate_checkerboard(context: GeneratorContext) -> Rows:
    """Generate nearly one hole per piece, with every spare fitting every hole, so the score can exceed 32 bits."""
    count, size = context.pick_size(COMMANDS), context.pick_size(SIZE)
    query_count = min(count // 50 + 1, count - 1)
    side = min(int((count - 1 - query_count) ** 0.5), size)
    odd_cells = [(row + 1, column + 1) for row in range(side) for column in range(1 - row % 2, side, 2)]
    remaining: list[tuple[int, ...]] = [(SPARE, *[FLAT] * 4)] * (count - 1 - query_count - len(odd_cells))
    remaining += [(COUNT,)] * (query_count - 1)
    context.shuffle(remaining)
    return [(count,), (SET_UP, size), *((PLACE, *cell, *[FLAT] * 4) for cell in odd_cells), *remaining, (COUNT,)][
        : count + 1
    ]


SHAPES = [
    Shape(
        "random",
        Text(
            "pieces come and go in a corner, in up to 2,000 commands", "한 구석에서 놓았다 치우고, 명령은 2,000개까지"
        ),
        generate_corner_updates,
    ),
    Shape("chequered", Text("every other cell is a hole", "체스판처럼 한 칸 건너 구멍"), generate_checkerboard),
]

PUZZLE = Puzzle(METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES, fast_solver=solve_with_shape_counts)
