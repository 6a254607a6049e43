"""Where tower differs from blizzard. A line is written from the centre outward, with 0 for a gap."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from puzzles.helpers import evaluate_and_cross_check

import banrye
from banrye.kit.shapes import format_rows
from banrye.model.errors import InputError, InputWarning
from banrye.puzzles import find_puzzle
from banrye.puzzles.blizzard import build_rows

PUZZLE = find_puzzle("tower")
SAMPLE = Path(__file__).parents[2] / "examples" / "tower" / "sample.in"

RIGHT, DOWN, LEFT, UP = 0, 1, 2, 3  # in ring 1 they hit the 5th, 3rd, 1st and 7th marble
BLIZZARD_CODES = {UP: 1, DOWN: 2, LEFT: 3, RIGHT: 4}


def format_input(side, line, *casts):
    return format_rows(build_rows(side, [int(marble) for marble in line.replace(" ", "")], casts))


def evaluate_text(text):
    return evaluate_and_cross_check(PUZZLE, text)


@pytest.mark.parametrize(("code", "answer"), [(RIGHT, "2"), (DOWN, "3"), (LEFT, "4"), (UP, "6")])
def test_direction_codes_select_struck_marbles(code, answer):
    board = """
        1 2 3 1 2
        3 2 3 2 3
        2 2 0 1 1
        1 3 1 3 2
        3 1 2 3 1
    """
    assert evaluate_text(f"5 1 {board} {code} 2") == (answer, [])


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        pytest.param(SAMPLE.read_text(), "23", id="the sample"),
        pytest.param(format_input(5, "22 3 22", (DOWN, 1)), "11", id="a struck 3 and four exploded 2s"),
        pytest.param(format_input(5, "3 1", (LEFT, 2)), "3", id="an empty cell scores nothing"),
        pytest.param(format_input(5, "222", (UP, 1), (LEFT, 1)), "3", id="a regrouped marble scores its new number"),
        pytest.param(format_input(25, "", *[(UP, 12)] * 100), "0", id="the assumed bounds at their largest"),
    ],
)
def test_score_matches_expected_value(text, answer):
    assert evaluate_text(text) == (answer, [])


@pytest.mark.parametrize(
    ("text", "answer", "problem"),
    [
        pytest.param(format_input(3, "22 3 22", (DOWN, 1)), "11", "out_of_bounds", id="N = 3"),
        pytest.param(format_input(27, "22 3 22", (DOWN, 1)), "11", "out_of_bounds", id="N = 27"),
        pytest.param(format_input(5, "3", (LEFT, 0)), "0", "out_of_bounds", id="s = 0 hits nothing"),
        pytest.param(format_input(5, "0 3", (LEFT, 1)), "0", "gap_in_line", id="the strike comes before the slide"),
        pytest.param(
            format_input(5, "2222", (LEFT, 1)), "2", "long_run_at_start", id="the strike precedes the explosion"
        ),
    ],
)
def test_invalid_solvable_input_returns_answer_with_warning(text, answer, problem):
    assert evaluate_text(text) == (answer, [problem])
    with pytest.warns(InputWarning):
        assert banrye.solve("tower", text) == answer


@pytest.mark.parametrize(
    ("text", "id", "message"),
    [
        (
            format_input(5, "1", (UP, 1), (4, 1)),
            "impossible_value",
            r"^Line 8: d .* of turn 2 is 4, but must be 0 to 3",
        ),
        (format_input(5, "1", (UP, 3)), "impossible_value", r"^Line 7: s .* of turn 1 is 3"),
        ("6 1\n", "even_side", r"^Line 1: N is 6"),
        ("1001 1\n", "too_large", r"^Line 1: N .* limit is 999"),
    ],
    ids=lambda value: value if value.isidentifier() else "",
)
def test_unsolvable_input_raises_error_with_location(text, id, message):
    with pytest.raises(InputError, match=message) as caught:
        banrye.solve("tower", text)
    assert caught.value.id == id


@st.composite
def generate_games(draw):
    """Return a board side, a line with gaps and runs of any length, and casts."""
    side, rng = draw(st.sampled_from([3, 5, 7, 9])), draw(st.randoms(use_true_random=True))
    numbers = rng.choices(range(draw(st.integers(0, 1)), 4), k=rng.randint(0, side * side))
    line = [number for number in numbers for _ in range(rng.randint(1, 4))]
    return side, line, draw(st.lists(st.tuples(st.integers(0, 3), st.integers(0, side // 2)), min_size=1, max_size=8))


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(generate_games())
def test_score_equals_blizzard_score_plus_struck_marbles(game):
    side, line, casts = game
    recoded = format_rows(build_rows(side, line, [(BLIZZARD_CODES[code], distance) for code, distance in casts]))
    steps = list(find_puzzle("blizzard").iterate_steps(recoded))
    totals = [sum(map(sum, step.grids["board"])) for step in steps]
    struck = sum(before - after for before, after, step in zip(totals, totals[1:], steps[1:]) if step.phase == "strike")
    assert evaluate_text(format_rows(build_rows(side, line, casts)))[0] == str(steps[-1].values["score"] + struck)
