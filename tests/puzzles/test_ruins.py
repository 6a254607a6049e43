"""Expected values derived from the rules. Cells are (row, column), 1-based."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from puzzles.helpers import evaluate_and_cross_check, get_marked_cells, solve_with_reference

import banrye
from banrye.generation.corpus import load_corpus_inputs
from banrye.kit.shapes import format_rows
from banrye.model.errors import InputError, InputWarning
from banrye.puzzles import find_puzzle

PUZZLE = find_puzzle("ruins")
SAMPLE = Path(__file__).parents[2] / "examples" / "ruins" / "sample.in"

# No rotation makes a relic here, so the 1s and 2s that a test adds decide the whole game.
BOARD_WITHOUT_RELICS = [
    [4, 7, 6, 7, 6],
    [7, 6, 7, 6, 4],
    [3, 7, 3, 5, 3],
    [7, 3, 7, 4, 7],
    [4, 7, 5, 3, 4],
]
SINGLE_RELIC_CELLS = [(1, 1), (1, 2), (3, 1)]  # only 90° about (3,2) joins them, by taking (3,1) to (2,2)


def build_input(ones=(), twos=(), *, turns=1, wall="1212121212"):
    board = [row[:] for row in BOARD_WITHOUT_RELICS]
    for piece, cells in ((1, ones), (2, twos)):
        for row, column in cells:
            board[row - 1][column - 1] = piece
    return format_rows([(turns, len(wall)), *board, wall])


def evaluate_input(text):
    return evaluate_and_cross_check(PUZZLE, text)


def get_first_choice(text):
    """Return the best candidate of turn 1, and every candidate's value keyed by (angle, centre)."""
    _, step, *_ = PUZZLE.iterate_steps(text)
    centres = [(row, column) for column in (2, 3, 4) for row in (2, 3, 4)]
    ((row, column),) = get_marked_cells(step, "best", "candidates")
    rows = enumerate(step.grids["candidates"], 1)
    values = {(90 * quarters, centre): value for quarters, line in rows for centre, value in zip(centres, line)}
    return (90 * row, centres[column - 1]), values


@pytest.mark.parametrize(
    ("ones", "twos", "winner", "loser"),
    [
        pytest.param([(1, 2), (2, 2), (5, 2)], [], (90, (4, 3)), (180, (4, 2)), id="90 before 180"),
        pytest.param([(1, 2), (2, 2), (4, 2)], [], (180, (2, 2)), (270, (2, 3)), id="180 before 270"),
        pytest.param([(1, 1), (1, 2), (3, 3)], [], (90, (2, 4)), (270, (3, 2)), id="angle before column"),
        pytest.param([(1, 1), (2, 1), (3, 4)], [], (180, (2, 2)), (180, (2, 3)), id="smaller column"),
        pytest.param([(1, 1), (1, 2), (4, 3)], [], (180, (2, 2)), (180, (3, 2)), id="smaller row"),
        pytest.param(
            [(1, 1), (1, 2), (1, 5)], [(5, 1), (5, 4), (5, 5)], (270, (4, 2)), (270, (2, 4)), id="column before row"
        ),
    ],
)
def test_tie_break_selects_expected_candidate(ones, twos, winner, loser):
    best, values = get_first_choice(build_input(ones, twos))
    assert {candidate: value for candidate, value in values.items() if value} == {winner: 3, loser: 3}
    assert best == winner


def test_candidate_value_takes_priority_over_tie_breaks():
    text = build_input([(1, 1), (1, 2), (1, 4)], [(4, 1), (5, 1), (5, 4), (5, 5)])  # 90° about (2,2) joins the three 1s
    assert get_first_choice(text)[0] == (270, (4, 2))
    assert evaluate_input(text) == ("4", [])


def test_chain_adds_to_score_but_not_candidate_value():
    text = build_input(SINGLE_RELIC_CELLS, wall="1112221212")
    assert max(get_first_choice(text)[1].values()) == 3
    assert evaluate_input(text) == ("9", [])


def test_refill_fills_columns_bottom_up_without_gravity():
    rotate, _, refill = list(banrye.trace("ruins", build_input(SINGLE_RELIC_CELLS, wall="1251111111")))[1:]
    assert [row[:2] for row in rotate.grids["board"][:2]] == [[1, 1], [7, 1]]
    assert refill.grids["board"] == [[1, 5, 6, 7, 6], [7, 2, 7, 6, 4], *rotate.grids["board"][2:]]


def test_refill_sorts_holes_across_all_relics():
    # (4,3) turns to (4,1)
    refilled = list(PUZZLE.iterate_steps(build_input(SINGLE_RELIC_CELLS, [(4, 3), (5, 1), (5, 2)])))[3]
    assert get_marked_cells(refilled, "added") == [(5, 1), (4, 1), (1, 1), (5, 2), (2, 2), (1, 2)]


def test_sample_stops_early_with_board_unchanged():
    text = SAMPLE.read_text()
    *_, refill, stop = banrye.trace("ruins", text)
    assert evaluate_input(text) == ("9 4", [])
    assert (stop.turn, stop.phase) == (3, "stop")
    assert stop.grids["board"] == refill.grids["board"]


@pytest.mark.parametrize(
    ("name", "answer"), [("column-before-row", "6"), ("early-stop", "7 3"), ("refill-order", "10")]
)
def test_stored_input_has_expected_answer(name, answer):
    assert evaluate_input(load_corpus_inputs(PUZZLE.id)[name]) == (answer, [])


def test_game_can_consume_entire_wall():
    assert evaluate_input(build_input(SINGLE_RELIC_CELLS, wall="111222111212")) == ("12", [])


def test_initial_relic_counts_for_candidates_that_preserve_it():
    text = build_input([(1, 1), (1, 2), (1, 3)])
    values = get_first_choice(text)[1]
    assert (values[90, (2, 2)], values[90, (4, 4)], values[180, (2, 4)]) == (3, 3, 0)  # moved, untouched, split
    assert evaluate_input(text) == ("3", ["relic_at_start"])
    with pytest.warns(InputWarning, match=r"relic, at \(1,1\)"):
        banrye.solve("ruins", text)


@pytest.mark.parametrize(
    ("text", "answer", "problem"),
    [
        pytest.param(build_input(turns=10), "", "no_relic_in_turn_1", id="no relic in turn 1"),
        pytest.param(build_input(SINGLE_RELIC_CELLS, turns=0), "", "out_of_bounds", id="K = 0"),
        pytest.param(build_input(SINGLE_RELIC_CELLS, wall="121"), "3", "out_of_bounds", id="M = 3"),
        pytest.param(build_input(SINGLE_RELIC_CELLS, wall="1" + "21" * 150), "3", "out_of_bounds", id="M = 301"),
        pytest.param(SAMPLE.read_text().replace("3", "11", 1), "9 4", "out_of_bounds", id="K = 11"),
        pytest.param(SAMPLE.read_text().replace("3", "100000", 1), "9 4", "out_of_bounds", id="K at the limit"),
    ],
)
def test_constraint_violation_returns_answer_with_warning(text, answer, problem):
    assert evaluate_input(text) == (answer, [problem])
    with pytest.warns(InputWarning):
        assert banrye.solve("ruins", text) == answer


def test_parser_accepts_maximum_wall_length():
    assert evaluate_input(build_input(SINGLE_RELIC_CELLS, wall="12" * 500_000)) == ("3", ["out_of_bounds"])


@pytest.mark.parametrize(
    ("text", "id", "message"),
    [
        (
            build_input(SINGLE_RELIC_CELLS, wall="1112221112"),
            "wall_runs_out",
            r"^Line 7: the wall's M numbers run out in turn 1",
        ),
        (build_input().replace("3 5 3", "3 8 3"), "impossible_value", r"^Line 4: the piece at row 3, column 4 is 8"),
        (build_input().replace("3 5 3", "3 0 3"), "impossible_value", r"^Line 4: the piece at row 3, column 4 is 0"),
        (build_input(wall="1281212121"), "impossible_value", r"^Line 7: wall number 3 is 8"),
        (build_input(turns=-1), "impossible_value", r"^Line 1: K .* is -1"),
        (build_input().replace("3 5 3", "3 x 3"), "not_a_number", r"^Line 4: 'x' .* row 3, column 4"),
        (build_input().removesuffix("2\n"), "too_few_numbers", r"^Line 7: .* wall number 10"),
        (build_input() + "5\n", "too_many_numbers", r"^Line 8: .* 5 \(1 too many\)"),
        ("100001 10\n", "too_large", r"^Line 1: K .* limit is 100,000"),
        ("1 1000001\n", "too_large", r"^Line 1: M .* limit is 1,000,000"),
    ],
    ids=lambda value: value if value.isidentifier() else "",
)
def test_invalid_input_error_reports_location(text, id, message):
    with pytest.raises(InputError, match=message) as caught:
        banrye.solve("ruins", text)
    assert caught.value.id == id


def test_error_reports_initial_relic_before_wall_exhaustion():
    with pytest.raises(InputError, match=r"^The first board already holds a relic, at \(1,1\).* run out in turn 1"):
        banrye.solve("ruins", format_rows([(1, 10), *[[1] * 5] * 5, [2] * 10]))


@st.composite
def generate_inputs(draw):
    """A small number of piece types produces initial relics, long chains and exhausted walls."""
    rng = draw(st.randoms(use_true_random=True))
    kinds = rng.sample(range(1, 8), draw(st.integers(1, 7)))
    board, wall = rng.choices(kinds, k=25), rng.choices(range(1, 8), k=draw(st.integers(0, 150)))
    return format_rows([(draw(st.integers(0, 4)), len(wall)), board, wall])


def get_answer_or_error(solve):
    try:
        return solve()
    except InputError as error:
        return error.id, error.message.en.rpartition(": ")[2]


@settings(derandomize=True, database=None, deadline=None, max_examples=250)
@given(generate_inputs())
def test_fast_solver_matches_reference_on_random_boards(text):
    assert get_answer_or_error(lambda: PUZZLE.evaluate_input(text).answer) == get_answer_or_error(
        lambda: solve_with_reference(PUZZLE, text)
    )
