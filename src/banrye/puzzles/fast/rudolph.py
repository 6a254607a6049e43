"""Rudolph's Rebellion with lookup tables indexed by a Santa's offset from Rudolph.

A cell is encoded as row × width + column. `width` is 2 × side - 1, so the difference of two cells, an *offset*,
uniquely encodes both the row and the column difference. Rudolph's target, his direction and a Santa's candidate steps
depend only on that offset. A negative offset indexes its table from the end.
"""

from functools import lru_cache
from typing import NamedTuple

from banrye.kit.grid import Cell

_MAX_SIDE = 50


class _Tables(NamedTuple):
    width: int
    rank: list[int]  # the Santa with the minimum rank is the target
    walks: list[tuple[int, ...]]  # the steps that bring a Santa nearer, in priority order


@lru_cache(maxsize=2)
def _build_tables(side: int) -> _Tables:
    width = 2 * side - 1
    rank = [0] * width**2
    walks: list[tuple[int, ...]] = [()] * width**2
    for down in range(1 - side, side):
        vertical = -width if down > 0 else width
        steps_if_left, steps_if_right = ((vertical, 1), (1, vertical)), ((vertical, -1), (-1, vertical))
        for right in range(1 - side, side):
            offset = down * width + right
            rank[offset] = (down * down + right * right) * width**2 - offset
            if down == 0:
                walks[offset] = (-1,) if right > 0 else (1,)
            elif right == 0:
                walks[offset] = (vertical,)
            else:
                # Reduce the larger difference first. On a tie, the vertical step is first, except right before down.
                is_horizontal_first = abs(right) > abs(down) or right == down < 0
                walks[offset] = (steps_if_right if right > 0 else steps_if_left)[is_horizontal_first]
    return _Tables(width, rank, walks)


def simulate_game(
    side: int, turns: int, charge_power: int, bounce_power: int, start: Cell, santas: dict[int, Cell]
) -> tuple[list[int], Cell, dict[int, Cell]]:
    """Return the final scores, Rudolph's cell, and the cells of the remaining Santas."""
    width, rank, walks = _build_tables(max(side, _MAX_SIDE))  # one set of tables serves every legal board
    rudolph = start[0] * width + start[1]
    cells = {santa: row * width + column for santa, (row, column) in sorted(santas.items())}
    board = [0] * (side * width)
    for santa, cell in cells.items():
        board[cell] = santa
    scores, wake_turns = [0] * (len(cells) + 1), [0] * (len(cells) + 1)

    def hit_santa(santa: int, down: int, right: int, power: int, turn: int) -> None:
        scores[santa] += power
        wake_turns[santa] = turn + 2
        row, column = rudolph // width + down * power, rudolph % width + right * power
        while 0 <= row < side and 0 <= column < side:
            cells[santa] = cell = row * width + column
            santa, board[cell] = board[cell], santa
            if not santa:
                return
            row, column = row + down, column + right
        del cells[santa]
        wake_turns[santa] = turns
        scores[santa] += turn  # add all survival points at once, one per completed turn

    for turn in range(turns):
        if not cells:
            break
        best = rank[next(iter(cells.values())) - rudolph] + 1
        for cell in cells.values():
            if rank[cell - rudolph] < best:
                best, target = rank[cell - rudolph], cell
        down, right = target // width - rudolph // width, target % width - rudolph % width
        down, right = (down > 0) - (down < 0), (right > 0) - (right < 0)
        rudolph += down * width + right
        if rudolph == target:
            santa, board[target] = board[target], 0
            hit_santa(santa, down, right, charge_power, turn)

        for santa in list(cells):
            if wake_turns[santa] > turn:
                continue
            cell = cells[santa]
            for step in walks[cell - rudolph]:
                if not board[end := cell + step]:
                    board[cell] = 0
                    if end == rudolph:
                        hit_santa(santa, cell // width - end // width, cell % width - end % width, bounce_power, turn)
                    else:
                        board[end], cells[santa] = santa, end
                    break

    for santa in cells:
        scores[santa] += turns
    return scores[1:], divmod(rudolph, width), {santa: divmod(cell, width) for santa, cell in cells.items()}
