"""Fine Dust with the room packed into one integer, 32 bits per cell, so a second takes a few dozen operations."""

from collections.abc import Iterable

from banrye.kit.grid import Board, Cell

_BITS = 32
_CELL_MASK = (1 << _BITS) - 1
# Multiplying and then shifting divides by 5, exactly and within a cell's bits, for any amount under 65,536.
_DIVIDE_BY_5_MULTIPLIER, _DIVIDE_BY_5_SHIFT = 52429, 18


def compute_answer(room: Board, seconds: int) -> int:
    bottom, right = max(room)
    upper, lower = (row for row in range(bottom) if room[row, 0] < 0)
    row_bits = (right + 2) * _BITS  # a padding column separates the rows

    def get_bit_offset(cell: Cell) -> int:
        return cell[0] * row_bits + cell[1] * _BITS

    def build_mask(cells: Iterable[Cell]) -> int:
        return sum(_CELL_MASK << get_bit_offset(cell) for cell in cells)

    dust_mask = build_mask(cell for cell in room if room[cell] >= 0)
    quotient_mask = dust_mask // _CELL_MASK * (_CELL_MASK >> _DIVIDE_BY_5_SHIFT)
    borders = [(shift, dust_mask & (dust_mask >> shift)) for shift in (_BITS, row_bits)]
    # Masks of the cells that the wind fills from the left, from the right, from above and from below.
    east = build_mask((row, column) for row in (upper, lower) for column in range(1, right + 1))
    west = build_mask((row, column) for row in (0, bottom) for column in range(right))
    south = build_mask((row, 0 if row < upper else right) for row in (*range(1, upper), *range(lower + 1, bottom + 1)))
    north = build_mask((row, right if row < upper else 0) for row in (*range(upper), *range(lower + 1, bottom)))
    no_wind = dust_mask & ~(east | west | south | north)

    dust = sum(amount << get_bit_offset(cell) for cell, amount in room.items() if amount > 0)
    for _ in range(seconds):
        shares = (dust * _DIVIDE_BY_5_MULTIPLIER >> _DIVIDE_BY_5_SHIFT) & quotient_mask
        for shift, has_next in borders:
            gain = (shares >> shift & has_next) - (shares & has_next)
            dust += gain - (gain << shift)
        sideways = (dust << _BITS & east) | (dust >> _BITS & west)
        dust = (dust & no_wind) | sideways | (dust << row_bits & south) | (dust >> row_bits & north)
    return dust % _CELL_MASK  # the sum of its cells, as a number modulo 9 is the sum of its digits
