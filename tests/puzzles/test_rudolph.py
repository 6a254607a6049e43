"""Expected values derived from the rules. Santas' lines are `number row column`."""

import re
from itertools import islice

import pytest
from puzzles.helpers import solve_with_reference

from banrye.generation.corpus import load_corpus_inputs
from banrye.generation.generators import generate_test, generate_tests
from banrye.kit.mistakes import NonTerminationError
from banrye.kit.shapes import GeneratorContext, Size
from banrye.model.errors import InputError
from banrye.model.steps import BOARD, GridPosition, Move
from banrye.puzzles import find_puzzle

PUZZLE = find_puzzle("rudolph")

WORKED_EXAMPLE = "5 2 3 2 2\n3 1\n1 3 2\n2 3 4\n3 2 1\n"


def get_steps(text):
    return list(PUZZLE.iterate_steps(text))


def get_piece_positions(step):
    rows = enumerate(step.grids[BOARD], 1)
    return {number: (row, column) for row, numbers in rows for column, number in enumerate(numbers, 1) if number}


def generate_inputs(shape_id, size, count):
    (shape,) = (shape for shape in PUZZLE.shapes if shape.id == shape_id)
    return [generate_test(PUZZLE, shape, GeneratorContext(seed, size)).text for seed in range(count)]


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        pytest.param(WORKED_EXAMPLE, "4 2 3", id="the worked example"),
        pytest.param("3 1 1 1 1  1 1  1 3 2", "2", id="with D = 1 he lands where he stood"),
        pytest.param("4 1 2 1 2  4 1  1 3 4  2 3 3", "0 3", id="a bounce shoves a Santa off the board"),
        pytest.param("3 2 1 1 2  3 2  1 2 1", "1", id="the hit that puts him out scores, and the game ends"),
        pytest.param("3 2 2 1 3  3 2  2 3 1  1 3 3", "1 3", id="the larger column wins a tie"),
        pytest.param("3 1 2 3 3  2 2  1 1 2  2 3 2", "1 3", id="the larger row wins a tie"),
        pytest.param("9 3 1 1 1  1 1  1 1 2", "6", id="a stunned Santa is still a target"),
        pytest.param("5 1 1 3 1  1 1  1 2 2", "4", id="a diagonal step counts as one"),
        pytest.param("5 1 4 1 1  1 1  1 1 2  2 1 3  3 1 4  4 1 5", "2 1 1 0", id="a shove gives no points"),
        # The Santa lands in column 7 in turn 1, is stunned in turn 2, walks in turn 3 and hits Rudolph in turn 4.
        pytest.param("12 4 1 5 2  1 1  1 1 2", "11", id="he wakes in the second turn after the hit"),
    ],
)
def test_solvers_return_expected_answer(text, answer):
    evaluation = PUZZLE.evaluate_input(text)
    assert (evaluation.answer, evaluation.problems) == (answer, [])
    assert solve_with_reference(PUZZLE, text) == answer


@pytest.mark.parametrize(
    ("start", "end"), [((7, 3), (6, 3)), ((7, 7), (6, 7)), ((3, 3), (3, 4)), ((3, 7), (4, 7)), ((4, 8), (4, 7))]
)
def test_santa_step_minimizes_distance_then_uses_direction_order(start, end):
    # Rudolph charges from (5,4) into Santa 1 at (5,5), and throws him out.
    steps = get_steps(f"9 1 2 9 1  5 4  1 5 5  2 {start[0]} {start[1]}")
    assert get_piece_positions(steps[-1]) == {-1: (5, 5), 2: end}


@pytest.mark.parametrize(
    ("text", "id", "expected_message"),
    [
        ("5 1 2 1 1\n1 1\n1 2 2\n2 2 2", "shared_cell", "Line 4: Santa 2 starts at (2,2), where Santa 1 already is"),
        ("5 1 2 1 1\n1 1\n2 1 1\n1 2 2", "shared_cell", "Line 3: Santa 2 starts at (1,1), where Rudolph already is"),
        ("5 1 3 1 1\n1 1\n1 2 2\n1 3 3\n3 4 4", "repeated_number", "Line 4: Santa 1 is given twice"),
        ("5 1 1 1 1\n1 1\n2 2 2", "impossible_value", "Line 3: the number on Santa line 1 is 2, but must be 1."),
        (
            "5 1 2 1 1\n1 1\n2 2 6\n1 3 3",
            "impossible_value",
            "Line 3: the column of the Santa is 6, but must be 1 to 5",
        ),
        ("5 1 1 1 1\n0 1\n1 2 2", "impossible_value", "Line 2: the row of Rudolph is 0"),
        ("5 1 1 0 1\n1 1\n1 2 2", "impossible_value", "Line 1: C (Rudolph's power) is 0"),
        ("5 1 2 1 1\n1 1\n1 2 2", "too_few_numbers", "ends before the number on Santa line 2"),
        ("301 1 1 1 1", "too_large", "banrye's limit is 300"),
        ("50 99999999 1 1 1", "too_large", "banrye's limit is 100,000"),
        ("50 100000 101 1 1", "too_large", "M × P is 10,100,000"),
    ],
)
def test_invalid_input_error_reports_location(text, id, expected_message):
    with pytest.raises(InputError) as caught:
        PUZZLE.evaluate_input(text)
    assert caught.value.id == id
    assert expected_message in caught.value.message.en


@pytest.mark.parametrize(
    ("text", "answer", "field"),
    [
        ("3 1 1 9 1  1 1  1 1 2", "9", "C ("),
        ("3 0 1 1 1  1 1  1 1 2", "0", "M ("),
        ("3 5 0 1 1  1 1", "", "P ("),
        ("2 1 1 1 1  1 1  1 2 2", "1", "N ("),
        ("60 2 1 1 1  60 60  1 1 1", "2", "N ("),
    ],
)
def test_out_of_bounds_value_produces_warning(text, answer, field):
    evaluation = PUZZLE.evaluate_input(text)
    (problem,) = evaluation.problems
    assert evaluation.answer == solve_with_reference(PUZZLE, text) == answer
    assert field in problem.message.en
    assert get_steps(text)[-1].values["score"] == int(answer or 0)


def test_charge_step_renders_motions_and_tie_break_reason():
    step = get_steps(WORKED_EXAMPLE)[1]
    assert get_piece_positions(step) == {-1: (3, 2), 1: (3, 4), 2: (3, 5), 3: (2, 1)}
    assert "tied with Santa 3; the larger row wins" in step.caption.en
    assert step.motions == [
        Move(number, (GridPosition(BOARD, 3, start), GridPosition(BOARD, 3, end)))
        for number, start, end in [(-1, 1, 2), (1, 2, 4), (2, 4, 5)]
    ]
    assert [(mark.row, mark.column) for mark in step.marks if mark.role == "resting"] == [(3, 4)]


def test_santa_table_decrements_stun_counter():
    tables = [step.grids["santas"] for step in get_steps(WORKED_EXAMPLE) if step.phase != "walk"]
    assert [stuns[0] for _, stuns in tables] == [0, 2, 1, 1, 0]
    assert tables[-1][0] == [4, 2, 3]


def test_flight_motion_ends_one_cell_past_edge():
    assert get_steps("5 1 1 1000 1  1 1  1 2 2")[1].motions[-1].route[-1] == GridPosition(BOARD, 6, 6)


@pytest.mark.parametrize("mistake", PUZZLE.mistakes, ids=lambda mistake: mistake.id)
def test_mistake_replay_score_matches_its_answer(mistake):
    expected_errors = {"crashes-when-all-out": ValueError, "shoves-himself": NonTerminationError}
    for test in islice(generate_tests(PUZZLE, Size.SMALL, 0), 60):
        game = PUZZLE.start_simulation(test.text, [mistake])
        try:
            *_, last = game.iterate_steps(())
        except expected_errors.get(mistake.id, ()):
            continue
        assert last.values["score"] == sum(map(int, game.answer.split()))


def get_last_step(text):
    *_, last = PUZZLE.start_simulation(text).iterate_events()
    return last.render().build_step(last.turn, last.phase)


def test_largest_long_game_reaches_last_turn():
    for text in generate_inputs("long-game", Size.LARGEST, 3):
        last = get_last_step(text)
        assert last.turn == 1000
        assert last.values["santas"]


def test_largest_charge_chain_moves_every_santa():
    for text in generate_inputs("charge-chain", Size.LARGEST, 10):
        _, charge = islice(PUZZLE.iterate_steps(text), 2)
        assert len(charge.motions) == 31  # Rudolph's too


def test_everyone_out_shape_ends_before_last_turn():
    for text in generate_inputs("everyone-out", Size.SMALL, 100) + generate_inputs("everyone-out", Size.MIXED, 20):
        assert get_last_step(text).turn < int(text.split()[1])


def test_stored_inputs_include_long_game_with_initial_distance_above_2500():
    """A minimum initialized to 2500 finds no target. One turn may not expose that fault, but a long game does."""
    first_steps = ((text, *islice(PUZZLE.iterate_steps(text), 2)) for text in load_corpus_inputs("rudolph").values())
    distant_inputs = [
        text for text, _, charge in first_steps if int(re.search(r"distance (\d+)", charge.caption.en)[1]) > 2500
    ]
    assert any(get_last_step(text).turn > 30 for text in distant_inputs)
