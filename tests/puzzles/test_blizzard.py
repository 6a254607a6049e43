"""Expected values, derived from the rules. A line is written from the shark outward, with 0 for a gap."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from puzzles.helpers import evaluate_and_cross_check, solve_with_reference

import banrye
from banrye.generation.corpus import load_corpus_inputs
from banrye.kit.grid import get_spiral_cells
from banrye.kit.shapes import format_rows
from banrye.model.errors import InputError, InputWarning
from banrye.puzzles import find_puzzle
from banrye.puzzles.blizzard import build_rows

PUZZLE = find_puzzle("blizzard")
SAMPLE = Path(__file__).parents[2] / "examples" / "blizzard" / "sample.in"

UP, DOWN, LEFT, RIGHT = 1, 2, 3, 4  # in ring 1 they hit the 7th, 3rd, 1st and 5th marble
MISS = (UP, 0)


def format_input(side, line, *casts):
    return format_rows(build_rows(side, [int(marble) for marble in line.replace(" ", "")], casts))


def evaluate_text(text):
    return evaluate_and_cross_check(PUZZLE, text)


def get_final_line(text):
    *_, last = PUZZLE.iterate_steps(text)
    board = last.grids["board"]
    return "".join(str(board[row][column]) for row, column in get_spiral_cells(len(board))).rstrip("0")


@pytest.mark.parametrize(
    ("code", "cells"),
    [(UP, {(1, 3), (2, 3)}), (DOWN, {(4, 3), (5, 3)}), (LEFT, {(3, 1), (3, 2)}), (RIGHT, {(3, 4), (3, 5)})],
)
def test_strike_empties_s_cells_in_direction_d(code, cells):
    _, strike, *_ = banrye.trace("blizzard", format_input(5, "123" * 8, (code, 2)))
    rows = enumerate(strike.grids["board"], 1)
    assert {(r, c) for r, row in rows for c, marble in enumerate(row, 1) if not marble} == {(3, 3), *cells}


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        pytest.param(SAMPLE.read_text(), "20", id="the sample"),
        pytest.param(format_input(3, "3 1 2", (LEFT, 1)), "0", id="a struck marble scores nothing"),
        pytest.param(format_input(3, "22 1 2 3", (DOWN, 1)), "0", id="three don't explode"),
        pytest.param(format_input(3, "22 1 22 3", (DOWN, 1)), "8", id="four explode"),
        pytest.param(format_input(3, "1 333 2 333", (RIGHT, 1)), "18", id="a run at the last cell explodes"),
        pytest.param(format_input(5, "22 11 3 11 22", (RIGHT, 1)), "12", id="a second wave"),
        # With the 7th and 22nd gone, 1111 and 3333 go together. Only then do 3 and 333 meet, for 12 more.
        pytest.param(
            format_input(5, "2 1 3 111 2 1 333 1 2 1 2 1 2 1 333 2 3", (UP, 2)), "28", id="two runs in a wave"
        ),
        pytest.param(format_input(3, "111 333", (UP, 1), (UP, 1)), "0", id="no old tail when the line gets shorter"),
        pytest.param(format_input(5, "", *[(LEFT, 2)] * 100), "0", id="an empty board stays empty"),
    ],
)
def test_score_matches_expected_value(text, answer):
    assert evaluate_text(text) == (answer, [])


def test_wave_explodes_before_marbles_slide():
    """A stack-based solution would join the first 3 to the others and score 19."""
    text = format_input(5, "3 1111 3333", MISS)
    assert evaluate_text(text)[0] == "16"
    assert get_final_line(text) == "13"


@pytest.mark.parametrize(
    ("side", "line", "regrouped"),
    [
        pytest.param(3, "222 1", "3211", id="length, then number"),
        pytest.param(3, "111 333", "3133", id="the line gets shorter"),
        pytest.param(3, "1 2 3 22 1", "11121322", id="what doesn't fit is dropped"),
        pytest.param(3, "", "", id="no marble, no pair"),
    ],
)
def test_regrouping_replaces_runs_with_pairs(side, line, regrouped):
    assert get_final_line(format_input(side, line, (UP, 1))) == regrouped  # the 7th cell is empty


def test_strike_past_line_end_removes_only_hit_marbles():
    assert get_final_line(format_input(5, "1 2 3", (LEFT, 2))) == "1213"


@pytest.mark.parametrize(
    ("name", "answer"), [("adjacent-runs", "28"), ("empty-board", "0"), ("line-gets-shorter", "0"), ("waves", "40")]
)
def test_stored_inputs_give_expected_answers(name, answer):
    assert evaluate_text(load_corpus_inputs(PUZZLE.id)[name]) == (answer, [])


@pytest.mark.parametrize(
    ("text", "answer", "problem", "message"),
    [
        pytest.param(
            format_input(3, "2222", (UP, 1)), "8", "long_run_at_start", r"from \(2,1\)", id="a long run explodes"
        ),
        pytest.param(format_input(3, "2222", (LEFT, 1)), "0", "long_run_at_start", "Four", id="the strike comes first"),
        pytest.param(
            format_input(3, "22 0 22", (DOWN, 1)), "8", "gap_in_line", r"\(3,2\)", id="a strike may hit a gap"
        ),
        pytest.param(format_input(3, "22 0 22", (RIGHT, 1)), "0", "gap_in_line", "gap", id="strike before slide"),
        pytest.param(
            format_input(3, "22 1 22", MISS), "0", "out_of_bounds", "Line 5: s .* is 0", id="s = 0 hits nothing"
        ),
        pytest.param("3 1\n0 0 0\n2 9 2\n2 1 2\n2 1\n", "8", "out_of_bounds", "Line 3: the centre", id="a shark"),
        pytest.param(format_input(3, "22 1 22"), "0", "out_of_bounds", "Line 1: M .* is 0", id="M = 0"),
        pytest.param(format_input(3, "22 1 22", *[(DOWN, 1)] * 101), "8", "out_of_bounds", "M .* is 101", id="M = 101"),
        pytest.param(format_input(51, "22 1 22", (DOWN, 25)), "8", "out_of_bounds", "Line 1: N .* is 51", id="N = 51"),
    ],
)
def test_invalid_solvable_input_returns_answer_with_warning(text, answer, problem, message):
    assert evaluate_text(text) == (answer, [problem])
    with pytest.warns(InputWarning, match=message):
        assert banrye.solve("blizzard", text) == answer


def test_turn_with_zero_distance_regroups_marbles():
    assert get_final_line(format_input(3, "222 1", MISS)) == "3211"


def test_solve_accepts_maximum_board_size():
    rows = ["0 " * 999] * 499 + ["0 " * 498 + "2 0 2" + " 0" * 498, "0 " * 498 + "2 1 2" + " 0" * 498]
    text = "\n".join(["999 100", *rows, *["0 " * 999] * 498, *["2 499"] * 100])  # 22 1 22, as above
    with pytest.warns(InputWarning, match="N .* is 999"):
        assert banrye.solve("blizzard", text) == "8"


def test_solve_accepts_maximum_turn_count():
    with pytest.warns(InputWarning, match="M .* is 100000"):
        assert banrye.solve("blizzard", format_input(3, "22 1 22", *[(DOWN, 1)] * 100_000)) == "8"


BOARD = "3 1\n0 0 0\n1 0 0\n2 3 0\n"


@pytest.mark.parametrize(
    ("text", "id", "message"),
    [
        ("4 1\n", "even_side", r"^Line 1: N is 4"),
        ("-3 1\n", "impossible_value", r"^Line 1: N .* is -3"),
        (BOARD.replace("2 3", "2 4") + "1 1", "impossible_value", r"^Line 4: the cell at row 3, column 2 is 4"),
        (BOARD.replace("1 0 0", "-1 0 0") + "1 1", "impossible_value", r"^Line 3: the cell at row 2, column 1 is -1"),
        (BOARD + "0 1", "impossible_value", r"^Line 5: d .* of turn 1 is 0"),
        (BOARD + "5 1", "impossible_value", r"^Line 5: d .* of turn 1 is 5"),
        (BOARD + "1 2", "impossible_value", r"^Line 5: s .* of turn 1 is 2, but must be 1\."),
        (BOARD + "1 -1", "impossible_value", r"^Line 5: s .* of turn 1 is -1"),
        (BOARD + "up 1", "not_a_number", r"^Line 5: 'up' .* d .* of turn 1"),
        ("3 1\n0 0 0\n1 0 0\n", "too_few_numbers", r"^Line 3: .* row 3, column 1"),
        (BOARD + "1", "too_few_numbers", r"^Line 5: .* s .* of turn 1"),
        (BOARD + "1 1\n2 1", "too_many_numbers", r"^Line 6: .* \(2 too many\)"),
        ("1001 1\n", "too_large", r"^Line 1: N .* limit is 999"),
        ("99999999 1\n", "too_large", r"^Line 1: N .* limit is 999"),
        ("9" * 50_000 + " 1\n", "too_large", r"^Line 1: N .* is 9{20}\.\.\., "),
        ("3 100001\n", "too_large", r"^Line 1: M .* limit is 100,000"),
        ("999 101\n", "too_large", r"^Line 1: N × N × M .* limit is 100,000,000"),
    ],
    ids=lambda value: value if value.isidentifier() else "",
)
def test_unsolvable_input_raises_error_with_location(text, id, message):
    with pytest.raises(InputError, match=message) as caught:
        banrye.solve("blizzard", text)
    assert caught.value.id == id


@st.composite
def generate_inputs(draw):
    """Return an input with gaps and runs of any length, and enough turns for the last cells to affect the score."""
    side, rng = draw(st.sampled_from([3, 5, 7, 9, 13])), draw(st.randoms(use_true_random=True))
    numbers, max_run_length = (
        draw(st.sampled_from([(1, 2), (1, 2, 3), (0, 1, 2), (0, 1, 2, 3)])),
        draw(st.integers(1, 6)),
    )
    line = [number for number in rng.choices(numbers, k=side * side) for _ in range(rng.randint(1, max_run_length))]
    casts = [(rng.randint(1, 4), rng.randint(0, side // 2)) for _ in range(rng.randint(1, 30))]
    return format_rows(build_rows(side, line[: rng.randint(0, 2 * side * side)], casts))


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(generate_inputs())
def test_fast_solver_matches_reference_on_random_boards(text):
    assert PUZZLE.evaluate_input(text).answer == solve_with_reference(PUZZLE, text)
