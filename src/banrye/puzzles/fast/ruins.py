"""Evaluate all 27 candidates in parallel with bit operations instead of BFS.

A set of cells is a 25-bit mask in refill order, so a neighbour is 1 bit away (same column) or 5 (same row). A piece has
three bits, so a board is three such masks, its *bit planes*, stored 32 bits apart in one integer.

To choose a rotation, each plane is expanded to 27 SIMD-style *lanes* of 32 bits, one per candidate in tie-break order.
One big-integer operation then acts on every cell of all 27 boards.
"""

from collections.abc import Iterable
from operator import getitem

from banrye.model.errors import InputError
from banrye.model.text import Text

_CELLS = [(row, column) for column in range(5) for row in range(4, -1, -1)]
_CANDIDATES = [(quarters, row, column) for quarters in (1, 2, 3) for column in (1, 2, 3) for row in (1, 2, 3)]

_ALL_CELLS = (1 << 25) - 1
_HAS_CELL_ABOVE = sum(1 << cell for cell, (row, _) in enumerate(_CELLS) if row > 0)
_HAS_CELL_RIGHT = sum(1 << cell for cell, (_, column) in enumerate(_CELLS) if column < 4)
_LANE_LOW_BITS = sum(1 << 32 * lane for lane in range(27))
_LANES_ABOVE, _LANES_RIGHT = _HAS_CELL_ABOVE * _LANE_LOW_BITS, _HAS_CELL_RIGHT * _LANE_LOW_BITS

_PIECE_BITS = [(piece & 1) | (piece >> 1 & 1) << 32 | (piece >> 2) << 64 for piece in range(8)]  # at cell 0
# Row-major.
_PIECE_BITS_BY_CELL = [[piece << _CELLS.index(divmod(index, 5)) for piece in _PIECE_BITS] for index in range(25)]
_PLANE_LOW_BITS = _PIECE_BITS[7]
_BIT_COUNTS = bytes(byte.bit_count() for byte in range(256))


def _get_rotated_index(row: int, column: int, quarters: int, centre_row: int, centre_column: int) -> int:
    down, right = row - centre_row, column - centre_column
    if abs(down) <= 1 and abs(right) <= 1:
        for _ in range(quarters):
            down, right = right, -down
    return (centre_column + right) * 5 + 4 - (centre_row + down)


def _build_lane_table(cells: list[tuple[int, int]]) -> list[int]:
    """For every subset of `cells`, return the mask of their rotated positions in each candidate's lane."""
    table = [0]
    for cell in cells:
        bits = sum(1 << 32 * lane + _get_rotated_index(*cell, *candidate) for lane, candidate in enumerate(_CANDIDATES))
        table += [others | bits for others in table]
    return table


_LOW, _MIDDLE, _HIGH = _build_lane_table(_CELLS[:9]), _build_lane_table(_CELLS[9:17]), _build_lane_table(_CELLS[17:])


def compute_totals(turns: int, pieces: Iterable[int], numbers: Iterable[int]) -> list[int]:
    """Return each turn's points, given the board's `pieces` in row-major order and the wall's `numbers`."""
    board, wall, result = _pack_board(pieces), map(_PIECE_BITS.__getitem__, numbers), []
    for turn in range(1, turns + 1):
        ones, twos, fours, relics, values = _evaluate_candidates(board)
        best = 32 * values.index(max(values))  # the first maximum wins a tie
        holes = relics >> best & _ALL_CELLS
        if not holes:
            break
        board = (ones >> best & _ALL_CELLS) | (twos >> best & _ALL_CELLS) << 32 | (fours >> best & _ALL_CELLS) << 64
        total = 0
        while holes:
            total += holes.bit_count()
            board ^= board & holes * _PLANE_LOW_BITS
            for piece in wall:
                others = holes & holes - 1  # clear the lowest set bit
                board += (holes - others) * piece
                if not others:
                    break
                holes = others
            else:
                raise create_wall_exhausted_error(turn)
            holes = _find_relic_mask(board)
        result.append(total)
    return result


def create_wall_exhausted_error(turn: int) -> InputError:
    message = Text(
        f"the wall's M numbers run out in turn {turn}, so the rules give no answer.",
        f"{turn}번째 턴에서 벽면의 숫자 M개가 바닥나 답을 정할 수 없습니다.",
    )
    return InputError("wall_runs_out", message)


def get_first_relic_pieces(pieces: Iterable[int]) -> list[int]:
    """Return the pieces that turn 1 collects first, in refill order."""
    ones, twos, fours, relics, values = _evaluate_candidates(_pack_board(pieces))
    best = 32 * values.index(max(values))
    holes = (bit for bit in range(best, best + 25) if relics >> bit & 1)
    return [(ones >> bit & 1) + 2 * (twos >> bit & 1) + 4 * (fours >> bit & 1) for bit in holes]


def evaluate_board(board: Iterable[int]) -> tuple[bool, bytes]:
    """Return whether the unrotated `board` contains a relic, and the values of the 27 candidates."""
    packed = _pack_board(board)
    return bool(_find_relic_mask(packed)), _evaluate_candidates(packed)[-1]


def _pack_board(board: Iterable[int]) -> int:
    return sum(map(getitem, _PIECE_BITS_BY_CELL, board))


def _evaluate_candidates(board: int) -> tuple[int, int, int, int, bytes]:
    """Return the three rotated bit planes and the relic mask, one lane per candidate, and each lane's popcount."""
    ones = _LOW[board & 511] | _MIDDLE[board >> 9 & 255] | _HIGH[board >> 17 & 255]
    twos = _LOW[board >> 32 & 511] | _MIDDLE[board >> 41 & 255] | _HIGH[board >> 49 & 255]
    fours = _LOW[board >> 64 & 511] | _MIDDLE[board >> 73 & 255] | _HIGH[board >> 81]
    up = (ones ^ ones >> 1 | twos ^ twos >> 1 | fours ^ fours >> 1) & _LANES_ABOVE ^ _LANES_ABOVE
    right = (ones ^ ones >> 5 | twos ^ twos >> 5 | fours ^ fours >> 5) & _LANES_RIGHT ^ _LANES_RIGHT
    relics = _compute_relic_mask(up, right)
    # Take each byte's popcount. The multiplication then sums a lane's four bytes into its highest byte.
    counts = int.from_bytes(relics.to_bytes(4 * 27, "little").translate(_BIT_COUNTS), "little")
    return ones, twos, fours, relics, (counts * 0x01010101).to_bytes(4 * 27 + 3, "little")[3::4]


def _find_relic_mask(board: int) -> int:
    above, beside = board ^ board >> 1, board ^ board >> 5  # where a plane differs from the neighbour's
    up = (above | above >> 32 | above >> 64) & _HAS_CELL_ABOVE ^ _HAS_CELL_ABOVE
    right = (beside | beside >> 32 | beside >> 64) & _HAS_CELL_RIGHT ^ _HAS_CELL_RIGHT
    return _compute_relic_mask(up, right)


def _compute_relic_mask(up: int, right: int) -> int:
    """Return the relic mask. `up` and `right` mask the cells that equal their upper and their right neighbour.

    A cell is in a relic exactly when it has two equal neighbours, or equals a neighbour that has two.
    """
    down, left = up << 1, right << 5
    centres = up & down | left & right | (up | down) & (left | right)
    return centres and centres | (centres & up) << 1 | centres >> 1 & up | (centres & right) << 5 | centres >> 5 & right
