"""Grid geometry shared by the puzzles. Rows and columns are 0-based in code and 1-based in messages.

A `Board` maps cells to numbers, so `cell in board` is the bounds check, and a negative index cannot wrap around.
"""

from collections.abc import Container, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import cycle, groupby, product
from typing import NamedTuple

from banrye.model.steps import Cell as Cell
from banrye.model.steps import Direction as Direction
from banrye.model.steps import Grid as Grid

Board = dict[Cell, int]

EMPTY = 0

UP: Direction = (-1, 0)
RIGHT: Direction = (0, 1)
DOWN: Direction = (1, 0)
LEFT: Direction = (0, -1)
FOUR_DIRECTIONS = (UP, RIGHT, DOWN, LEFT)
EIGHT_DIRECTIONS = (UP, (-1, 1), RIGHT, (1, 1), DOWN, (1, -1), LEFT, (-1, -1))  # also clockwise


# Cells and directions


def shift_cell(cell: Cell, direction: Direction, steps: int = 1) -> Cell:
    return cell[0] + direction[0] * steps, cell[1] + direction[1] * steps


def get_offset(cell: Cell, other: Cell) -> Direction:
    return other[0] - cell[0], other[1] - cell[1]


def wrap_cell(cell: Cell, height: int, width: int) -> Cell:
    """Return `cell` on a toroidal board. Python's % is never negative; in C++ and Java it can be."""
    return cell[0] % height, cell[1] % width


def get_neighbors(cell: Cell) -> tuple[Cell, ...]:
    """Return the four adjacent cells, without a bounds check: up, right, down, left."""
    row, column = cell
    return (row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)


def get_eight_neighbors(cell: Cell) -> list[Cell]:
    """Return the eight surrounding cells, without a bounds check, clockwise from the one above."""
    return [shift_cell(cell, direction) for direction in EIGHT_DIRECTIONS]


def reverse_direction(direction: Direction) -> Direction:
    return -direction[0], -direction[1]


def rotate_direction(direction: Direction, quarters: int) -> Direction:
    """Rotate `direction` clockwise by `quarters` quarter turns: 1 turns right and -1 turns left."""
    down, right = direction
    for _ in range(quarters % 4):
        down, right = right, -down
    return down, right


def get_manhattan_distance(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def list_cells(height: int, width: int, corner: Cell = (0, 0)) -> list[Cell]:
    """Return the cells of the rectangle whose top left cell is `corner`, in row-major order."""
    top, left = corner
    return list(product(range(top, top + height), range(left, left + width)))


@lru_cache(maxsize=8)  # called for every frame
def get_spiral_cells(side: int) -> Sequence[Cell]:
    """Return an odd square's cells, except the center, spiraling out: left 1, down 1, right 2, up 2, left 3, ..."""
    cells = [(side // 2, side // 2)]
    for segment_index, direction in zip(range(2 * side - 1), cycle((LEFT, DOWN, RIGHT, UP))):
        cells += [shift_cell(cells[-1], direction, distance) for distance in range(1, segment_index // 2 + 2)]
    return tuple(cells[1 : side * side])


# Whole boards


def build_board[Item](rows: Iterable[Iterable[Item]]) -> dict[Cell, Item]:
    return {(row, column): item for row, items in enumerate(rows) for column, item in enumerate(items)}


def build_grid(pieces: Mapping[Cell, int], height: int, width: int) -> Grid:
    """Return `pieces` as a list of rows. Other cells are `EMPTY`, and pieces outside the grid are ignored."""
    grid = [[EMPTY] * width for _ in range(height)]
    for (row, column), piece in pieces.items():
        if 0 <= row < height and 0 <= column < width:
            grid[row][column] = piece
    return grid


def split_rows(numbers: Sequence[int], width: int) -> Grid:
    return [list(numbers[start : start + width]) for start in range(0, len(numbers), width)]


def find_cells[Item](board: Mapping[Cell, Item], *values: Item) -> list[Cell]:
    return [cell for cell, item in board.items() if item in values]


@lru_cache(maxsize=256)  # a search repeats the same few rotations
def get_rotation_map(corner: Cell, side: int, quarters: int = 1) -> Mapping[Cell, Cell]:
    """Map each cell of the square whose top left cell is `corner` to its position after a clockwise rotation."""
    destinations = {}
    for row, column in list_cells(side, side):
        down, right = row, column
        for _ in range(quarters % 4):
            down, right = right, side - 1 - down  # the top row becomes the right column
        destinations[shift_cell(corner, (row, column))] = shift_cell(corner, (down, right))
    return destinations


def rotate_square[Item](board: dict[Cell, Item], corner: Cell, side: int, quarters: int = 1) -> dict[Cell, Item]:
    """Return a copy of `board` with the square at `corner` rotated clockwise by `quarters` quarter turns."""
    return board | {new: board[old] for old, new in get_rotation_map(corner, side, quarters).items()}


def drop_pieces(board: Board, direction: Direction = DOWN, fixed: Container[int] = ()) -> Board:
    """Return a copy of `board` in which every piece not in `fixed` has moved in `direction` until blocked."""
    board = dict(board)
    leading_cells = sorted(board, key=lambda cell: -cell[0] * direction[0] - cell[1] * direction[1])
    for cell in leading_cells:
        if board[cell] != EMPTY and board[cell] not in fixed:
            piece, board[cell] = board[cell], EMPTY
            while board.get(shift_cell(cell, direction)) == EMPTY:
                cell = shift_cell(cell, direction)
            board[cell] = piece
    return board


# Lines


class EqualRun(NamedTuple):
    """A maximal run of equal consecutive numbers."""

    start: int
    length: int
    number: int

    @property
    def stop(self) -> int:
        return self.start + self.length


def find_equal_runs(numbers: Iterable[int]) -> list[EqualRun]:
    runs, start = [], 0
    for number, group in groupby(numbers):
        length = len(list(group))
        runs.append(EqualRun(start, length, number))
        start += length
    return runs
