"""The fast solver packs each cell into 32 bits, so it must detect counts that would overflow them."""

import pytest
from puzzles.helpers import evaluate_and_cross_check

from banrye.puzzles import find_puzzle

PUZZLE = find_puzzle("tree-kill-all")


@pytest.mark.parametrize("count", [2**23 + 2, 2**24 - 5, 2**24 - 1, 2**24, 10**8])
def test_fast_solver_matches_reference_on_large_counts(count):
    rows = "x 0 x x -1", "0 x 0 x 0", "x 0 -1 x x", "0 x x 0 x", "x 0 x x 0"
    text = "5 2 4 1\n" + "\n".join(rows).replace("x", str(count))
    assert evaluate_and_cross_check(PUZZLE, text)[1] == ["out_of_bounds"]


@pytest.mark.parametrize("count", [2**23, 10**9])
def test_answer_above_int32_reports_violation(count):
    text = "20 50 20 10\n" + f"{count} " * 400
    assert evaluate_and_cross_check(PUZZLE, text)[1] == ["out_of_bounds", "answer_too_large"]
