"""Firestorm with one byte per cell. Rotation is one table lookup, and melting works on one big integer."""

from collections.abc import Iterable
from functools import cache
from math import isqrt
from operator import itemgetter

from banrye.kit.grid import Board

_ONE_IF_ICY = bytes([0] + [1] * 255)


def compute_answer(board: Board, levels: Iterable[int], *, by_quarters: bool = False) -> list[int]:
    ice, side = bytes(board.values()), isqrt(len(board))
    not_first_column = int.from_bytes(b"\0".ljust(side, b"\1") * side, "little")

    def shift_cells(cells: int) -> tuple[int, int, int, int]:
        """Return the mask `cells` shifted one step in each direction."""
        return cells << 8 & not_first_column, (cells & not_first_column) >> 8, cells << 8 * side, cells >> 8 * side

    def build_ice_mask() -> int:
        return int.from_bytes(ice.translate(_ONE_IF_ICY), "little")

    for level in levels:
        ice = bytes(itemgetter(*_list_source_indices(side, level, by_quarters))(ice))
        cells = build_ice_mask()
        kept = (sum(shift_cells(cells)) + cells) >> 2  # counting itself, a cell that keeps its ice sums to 4 or 5
        ice = (int.from_bytes(ice, "little") - (cells & ~kept)).to_bytes(len(ice), "little")

    remaining, largest = build_ice_mask(), 0
    while remaining:
        lump, frontier = 0, remaining & -remaining
        while frontier:
            lump, remaining = lump | frontier, remaining ^ frontier
            east, west, south, north = shift_cells(frontier)
            frontier = (east | west | south | north) & remaining
        largest = max(largest, lump.bit_count())
    return [sum(ice), largest]


@cache
def _list_source_indices(side: int, level: int, by_quarters: bool) -> list[int]:
    """Return each cell's source index. A rotation swaps the low bits of row and column, and flips the column's."""
    bits = (1 << level) >> 1 if by_quarters else (1 << level) - 1
    return [
        (row & ~bits | ~column & bits) * side + (column & ~bits | row & bits)
        for row in range(side)
        for column in range(side)
    ]
