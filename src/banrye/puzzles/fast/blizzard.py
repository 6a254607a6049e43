"""Solve Blizzard by checking for explosions only at joins.

Regrouping never puts four equal marbles in a row, so a run can explode only across a position where marbles were just
removed. A *join* is such a position, given as the index of the marble after it.

The line always ends in one sentinel 0. It stops a scan in either direction, since index −1 is that same 0.
"""

import re
from bisect import bisect_left
from codecs import charmap_decode, utf_16_le_encode
from collections.abc import Mapping, Sequence

from banrye.kit.grid import DOWN, LEFT, RIGHT, UP, Direction, Grid

_LONG_RUNS = [re.compile(bytes([marble] * 4) + b"+") for marble in (1, 2, 3)]
_RING_OFFSET = {LEFT: -3, DOWN: -1, RIGHT: 1, UP: 3}


def compute_score(
    grid: Grid,
    casts: Sequence[Sequence[int]],
    directions: Mapping[int, Direction],
    *,
    scores_struck_marbles: bool = False,
) -> int:
    rays = {code: list_ray_indices(direction, len(grid) // 2) for code, direction in directions.items()}
    # Each deletion shifts the later marbles down by one index, so the indices to delete can be precomputed.
    shifted = {code: [hit - earlier for earlier, hit in enumerate(hits)] for code, hits in rays.items()}
    line, max_runs, score = unwind_spiral(grid) + b"\0", len(grid) ** 2 // 2, 0
    for turn, (code, distance) in enumerate(casts):
        struck_count = bisect_left(rays[code], len(line) - 1, 0, distance)
        if scores_struck_marbles:
            score += sum(line[hit] for hit in rays[code][:struck_count])
        joins = _strike_marbles(line, shifted[code][:struck_count])
        if turn == 0:  # the initial board may have gaps or long runs anywhere
            line = line.replace(b"\0", b"") + b"\0"
            joins = [start + 1 for start in find_long_run_starts(line)]
        if joins:
            score += _explode_waves(line, joins)
        line = _regroup_marbles(line, max_runs)
    return score


def list_ray_indices(direction: Direction, distance: int) -> list[int]:
    """Return the line indices of the cells 1 to `distance` steps from the centre in `direction`."""
    return [4 * ring * ring + _RING_OFFSET[direction] * ring - 1 for ring in range(1, distance + 1)]


def unwind_spiral(grid: Grid) -> bytearray:
    """Return the cells of `grid` in spiral order. Each side of a ring is one slice of the flattened board."""
    board, side, line = b"".join(map(bytearray, grid)), len(grid), bytearray()
    for ring in range(1, side // 2 + 1):
        top_left = (side // 2 - ring) * (side + 1)
        top_right, bottom_left = top_left + 2 * ring, top_left + 2 * ring * side
        bottom_right = bottom_left + 2 * ring
        line += board[top_left + side : bottom_left + 1 : side]
        line += board[bottom_left + 1 : bottom_right + 1]
        line += board[top_right:bottom_right:side][::-1]
        line += board[top_left:top_right][::-1]
    return line


def find_long_run_starts(line: bytearray) -> list[int]:
    return sorted(run.start() for pattern in _LONG_RUNS for run in pattern.finditer(line))


def _strike_marbles(line: bytearray, hits: list[int]) -> list[int]:
    """Delete the marbles at `hits`, and return the joins at which equal marbles meet."""
    joins = []
    for hit in hits:
        del line[hit]
        if line[hit - 1] == line[hit]:
            joins.append(hit)
    return joins


def _explode_waves(line: bytearray, joins: list[int]) -> int:
    score = 0
    while len(joins) > 1:
        wave, joins, removed = _find_long_runs(line, joins), [], 0
        for start, stop in wave:
            score += line[start - removed] * (stop - start)
            del line[start - removed : stop - removed]
            joins.append(start - removed)
            removed += stop - start
    return score + _explode_single_chain(line, joins[0]) if joins else score


def _find_long_runs(line: bytearray, joins: list[int]) -> list[tuple[int, int]]:
    """Return (start, stop) for each run of four or more that crosses one of `joins`."""
    wave, stop = [], 0
    for join in joins:
        if stop < join and line[join - 1] == (marble := line[join]):
            start, stop = join - 1, join + 1
            while line[start - 1] == marble:
                start -= 1
            while line[stop] == marble:
                stop += 1
            if stop - start >= 4:
                wave.append((start, stop))
    return wave


def _explode_single_chain(line: bytearray, join: int) -> int:
    """A single chain reaction only widens one gap, so delete once at the end. This keeps a deep chain linear."""
    score = 0
    gap_start = gap_stop = join
    while line[gap_start - 1] == (marble := line[gap_stop]) != 0:
        start, stop = gap_start - 1, gap_stop + 1
        while line[start - 1] == marble:
            start -= 1
        while line[stop] == marble:
            stop += 1
        count = gap_start - start + stop - gap_stop
        if count < 4:
            break
        score += marble * count
        gap_start, gap_stop = start, stop
    del line[gap_start:gap_stop]
    return score


def _decode_ended_run(window: int) -> tuple[int, int] | None:
    """Return (length, number) of the run that just ended, if any. `window` packs four marbles, two bits each."""
    marble, last, second_last, third_last = (window >> shift & 3 for shift in (6, 4, 2, 0))
    if last in (0, marble):
        return None
    return 1 if second_last != last else 2 if third_last != last else 3, last


_WINDOW = 1 << 6 | 1 << 12 | 1 << 18 | 1 << 24
_NO_RUN_ENDED = bytes(window for window in range(256) if not _decode_ended_run(window))
# Two bytes make one UTF-16 character, so a character map is a table that turns one byte into two.
_PAIRS = b"".join(bytes(_decode_ended_run(window) or (0, 0)) for window in range(256)).decode("utf-16-le")


def _regroup_marbles(line: bytearray, max_runs: int) -> bytearray:
    prefix_length = max_runs * 8 // 5  # a long line's tail is usually dropped, so try a prefix first
    run_ends = _find_run_ends(line[:prefix_length])
    if len(run_ends) <= max_runs and len(line) > prefix_length:
        run_ends = _find_run_ends(line)
    pairs, _ = charmap_decode(run_ends[:max_runs], "strict", _PAIRS)
    return bytearray(utf_16_le_encode(pairs)[0] + b"\0")


def _find_run_ends(line: bytearray) -> bytes:
    """Return one window byte per run. Multiplying by `_WINDOW` packs each marble with the three before it.

    No run is longer than three, so four marbles determine its length.
    """
    windows = (int.from_bytes(line, "little") * _WINDOW).to_bytes(len(line) + 3, "little")
    return windows.translate(None, _NO_RUN_ENDED)
