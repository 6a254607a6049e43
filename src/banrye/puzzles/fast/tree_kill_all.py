"""Tree Kill All with the forest packed into one integer, 32 bits per cell, so each operation acts on all cells."""

import struct
from collections import deque
from collections.abc import Iterable
from functools import reduce
from operator import or_

from banrye.kit.grid import Board, Cell

_CELL_BITS = 32
_CELL_MASK = (1 << _CELL_BITS) - 1
_MAX_TREES = (1 << 24) - 1  # per cell, so that the sum of both diagonals fits in _CELL_BITS
_THIRD_MULTIPLIER, _THIRD_SHIFT = 22369622, 26  # multiply and shift to divide by 3; exact up to _MAX_TREES


def count_killed_trees(board: Board, years: int, reach: int, duration: int, *, max_killed: int) -> int | None:
    """Return None if a cell exceeds `_MAX_TREES` or the answer exceeds `max_killed`."""
    if max(board.values()) > _MAX_TREES:
        return None
    forest, killed = _Forest(board), 0
    sprays = deque[int](maxlen=duration)
    for _ in range(years):
        if not forest.trees:
            break
        forest.grow_trees()
        forest.spread_seeds(poisoned=reduce(or_, sprays, 0))
        if forest.is_too_dense():
            return None
        kills = forest.count_kills(reach)
        killed += (best := max(kills))
        sprays.append(forest.spray_herbicide(kills, kills.index(best), reach))
    return killed if killed <= max_killed else None


class _Forest:
    """A set of cells is packed as the value 1 in each member's lane. Multiplying it by `_CELL_MASK` gives a mask."""

    def __init__(self, board: Board) -> None:
        side = max(board)[0] + 1
        self._width = side + 1  # a padding column separates the rows
        self._layout = struct.Struct(f"<{side * self._width}I")
        self._cells = self._pack_cells(board)
        self._ground = self._pack_cells(cell for cell in board if board[cell] >= 0)
        self._even_cell_mask = sum(_CELL_MASK << index * _CELL_BITS for index in range(0, side * self._width, 2))
        self.trees = sum(count << self._get_bit_offset(cell) for cell, count in board.items() if count > 0)

    def grow_trees(self) -> None:
        wooded = self._find_wooded_cells()
        self.trees += self._sum_neighbours(wooded) & wooded * _CELL_MASK

    def spread_seeds(self, poisoned: int) -> None:
        fertile = self._ground & ~(self._find_wooded_cells() | poisoned)
        free_counts, trees = self._sum_neighbours(fertile), self.trees
        odd, two_or_three, four = (free_counts >> bit & self._cells for bit in range(3))
        shares = trees & (odd & ~two_or_three) * _CELL_MASK
        shares |= trees >> 1 & (two_or_three & ~odd) * (_CELL_MASK >> 1)
        shares |= self._divide_by_three(trees & (odd & two_or_three) * _CELL_MASK)
        shares |= trees >> 2 & four * (_CELL_MASK >> 2)
        self.trees += self._sum_neighbours(shares) & fertile * _CELL_MASK

    def is_too_dense(self) -> bool:
        return bool(self.trees & self._cells * (_CELL_MASK - _MAX_TREES))

    def count_kills(self, reach: int) -> tuple[int, ...]:
        """Return each cell's kills in row-major order. Counts propagate diagonally and stop at an empty cell."""
        wooded, total = self._find_wooded_cells() * _CELL_MASK, self.trees
        for shift in (self._width - 1) * _CELL_BITS, (self._width + 1) * _CELL_BITS:
            up = down = self.trees
            for _ in range(reach):
                up, down = up >> shift & wooded, down << shift & wooded
                if not up:
                    break
                total += up + down
        return self._layout.unpack(total.to_bytes(self._layout.size, "little"))

    def spray_herbicide(self, kills: tuple[int, ...], target: int, reach: int) -> int:
        """Remove the trees that the herbicide reaches from `target`, and return the set of covered cells."""
        covered = 1 << target * _CELL_BITS
        for step in self._width - 1, self._width + 1, 1 - self._width, -1 - self._width:
            for index in range(target + step, len(kills) if step > 0 else -1, step)[:reach]:
                covered |= 1 << index * _CELL_BITS
                if not kills[index]:
                    break
        self.trees ^= self.trees & covered * _CELL_MASK
        return covered

    def _find_wooded_cells(self) -> int:
        """Any non-zero count carries into the top bit of its lane."""
        return (self.trees + self._cells * (_CELL_MASK >> 1)) >> (_CELL_BITS - 1) & self._cells

    def _sum_neighbours(self, amounts: int) -> int:
        row = self._width * _CELL_BITS
        return (amounts << _CELL_BITS) + (amounts >> _CELL_BITS) + (amounts << row) + (amounts >> row)

    def _divide_by_three(self, amounts: int) -> int:
        """Process even and odd cells separately, since each product needs two lanes."""
        halves = self._even_cell_mask, self._even_cell_mask << _CELL_BITS
        return sum((amounts & half) * _THIRD_MULTIPLIER >> _THIRD_SHIFT & half for half in halves)

    def _pack_cells(self, cells: Iterable[Cell]) -> int:
        return sum(1 << self._get_bit_offset(cell) for cell in cells)

    def _get_bit_offset(self, cell: Cell) -> int:
        return (cell[0] * self._width + cell[1]) * _CELL_BITS
