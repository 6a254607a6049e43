"""Pack the paper into one integer, one lane per cell, so four shifts and three additions sum a form everywhere."""

import sys
from array import array
from functools import cache

from banrye.kit.grid import Grid

_MARGIN = 3  # columns of zero padding. A form that overlaps it never wins, since another covers more of the paper.


def find_max_sum(paper: Grid) -> int:
    stride, lanes = len(paper[0]) + _MARGIN, array("I")
    for row in paper:
        lanes.extend(row + [0] * _MARGIN)
    packed, size = int.from_bytes(lanes, sys.byteorder), lanes.itemsize
    sums = (sum(packed >> 8 * size * offset for offset in form) for form in _generate_forms(stride))
    return max(max(array("I", total.to_bytes(size * len(lanes), sys.byteorder))) for total in sums)


@cache
def _generate_forms(stride: int) -> set[frozenset[int]]:
    """Return each form as offsets from its first cell, built by adding one neighbour at a time."""
    forms = {frozenset([0])}
    for _ in range(3):
        forms = {
            form | {neighbour}
            for form in forms
            for cell in form
            for neighbour in (cell - stride, cell - 1, cell + 1, cell + stride)
            if neighbour > 0 and neighbour not in form
        }
    return forms
