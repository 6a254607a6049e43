"""Expected values derived from the rules, and the errors for invalid input."""

import pytest
from puzzles.helpers import evaluate_and_cross_check, get_marked_cells

from banrye.generation.corpus import load_corpus_inputs
from banrye.generation.generators import generate_test
from banrye.kit.shapes import GeneratorContext, Size
from banrye.model.errors import InputError
from banrye.model.steps import BOARD
from banrye.puzzles.forest import PUZZLE as FOREST

FIVE_GOLEMS = "6 6 5  3 0  3 1  4 2  2 1  5 3"


def collect_steps(text, phase):
    return [step for step in FOREST.iterate_steps(text) if step.phase == phase]


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("5 5 1  3 0", "5"),  # a lone golem reaches the floor
        ("6 5 2  2 0  2 2", "11"),  # the second rolls right twice to (4,4), and its exit touches nothing: 6 + 5
        ("6 5 2  2 0  2 0", "12"),  # the same, but the rolls turn its exit down beside the first: 6 + 6
        (FIVE_GOLEMS, "20"),  # 6 + 4 + 6 + 4, and an overflow
        ("6 6 6  3 0  3 1  4 2  2 1  5 3  2 0", "26"),  # the total is kept, and the next golem reaches the floor
        (load_corpus_inputs("forest")["later-golem-opens-a-way"], "28"),
        (load_corpus_inputs("forest")["one-arm-outside"], "10"),
        (load_corpus_inputs("forest")["only-through-exits"], "16"),
        (load_corpus_inputs("forest")["roll-above-the-top"], "18"),
    ],
)
def test_answer_matches_expected(text, answer):
    assert evaluate_and_cross_check(FOREST, text) == (answer, [])


def test_fall_starts_above_forest_and_rolls_left_first():
    step = collect_steps(FIVE_GOLEMS, "fall")[1]
    assert [(spot.row, spot.column) for spot in step.motions[0].route] == [(-1, 3), (0, 3), (1, 3), (2, 3), (3, 2)]
    assert step.grids[BOARD][2] == [2, 2, 2, 0, 0, 0]
    assert get_marked_cells(step, "door") == [(4, 3), (2, 2)]


def test_rider_path_passes_through_exit():
    step = collect_steps(FIVE_GOLEMS, "walk")[2]
    assert get_marked_cells(step, "trail") == [(4, 5), (4, 4), (5, 4), (5, 3), (6, 3)]
    assert "3 → 1" in step.caption.en


def test_overflow_clears_forest_and_skips_walk():
    (step,) = collect_steps(FIVE_GOLEMS, "overflow")
    assert (step.turn, step.grids[BOARD]) == (5, [[0] * 6] * 6)
    assert [step.turn for step in collect_steps(FIVE_GOLEMS, "walk")] == [1, 2, 3, 4]


@pytest.mark.parametrize(("text", "answer"), [("3 3 2  2 0  2 0", "3"), ("2 5 1  2 0", "0"), ("900 5 1  2 0", "900")])
def test_out_of_bounds_value_reports_warning(text, answer):
    reading = FOREST.evaluate_input(text)
    assert reading.answer == answer
    assert {problem.id for problem in reading.problems} == {"out_of_bounds"}


@pytest.mark.parametrize(
    ("text", "id", "message_pattern"),
    [
        ("5 5 2\n2 0\n1 0", "impossible_value", "Line 3: c of golem 2 .* walls.* is 1, but must be 2 to 4"),
        ("5 5 1\n5 0", "impossible_value", "Line 2: c of golem 1 .* is 5"),
        ("5 5 1\n2 4", "impossible_value", "Line 2: d .* of golem 1 is 4, but must be 0 to 3"),
        ("5 2 1\n2 0", "impossible_value", "Line 1: C "),
        ("5 5 2\n2 0", "too_few_numbers", "c of golem 2"),
        ("99999999 5 1", "too_large", "limit is 1,000"),
        ("1000 5 5001", "too_large", "R × K is 5,001,000"),
    ],
)
def test_input_error_reports_location(text, id, message_pattern):
    with pytest.raises(InputError, match=message_pattern) as raised:
        FOREST.evaluate_input(text)
    assert raised.value.id == id


def test_full_forest_shape_overflows_after_turn_500():
    (shape,) = (shape for shape in FOREST.shapes if shape.id == "full-forest")
    events = FOREST.start_simulation(
        generate_test(FOREST, shape, GeneratorContext(0, Size.LARGEST)).text
    ).iterate_events()
    assert next(event.turn for event in events if event.phase == "overflow") > 500
