"""Tests of the kit, mostly on a fixture puzzle that has a test count, case labels, letters, words and stacks."""

from itertools import islice, starmap

import pytest
from fixture_puzzle import PUZZLE as YARD

from banrye.generation.bounds import describe_bounds
from banrye.generation.generators import build_legal_test, generate_tests
from banrye.generation.parsed_input import normalize_input
from banrye.kit.frames import Frame
from banrye.kit.mistakes import Mistake, StepLimitError
from banrye.kit.shapes import Size
from banrye.model.budget import Budget
from banrye.model.errors import InputError
from banrye.model.steps import BOARD, GridPosition
from banrye.model.text import Text
from banrye.puzzles import find_puzzle
from banrye.puzzles.fast.forest import Pile
from banrye.reduction.reducer import reduce_test
from banrye.replay.outcomes import simulate_mutant
from banrye.replay.playback import build_replay

TWO_TESTS = "2\n2 3 2\n.#.\n..@\nput 1 1\nput 1 1\n1 2 1\n@#\nput 1 2\n"


def reduce_input(puzzle, text, is_interesting):
    def find_failure(tests):
        return next(filter(is_interesting, tests), None)

    return reduce_test(puzzle, build_legal_test(puzzle, text), find_failure, budget=Budget(60), seed=0).text


def test_multi_case_answer_has_one_labeled_line_per_case():
    evaluation = YARD.evaluate_input(TWO_TESTS)
    assert (evaluation.answer, evaluation.problems, evaluation.is_multiline_answer) == ("#1 Yes 2\n#2 No 0", [], True)


@pytest.mark.parametrize("text", [TWO_TESTS.replace(".#.", ". # ."), TWO_TESTS.upper(), TWO_TESTS.replace("\n", " ")])
def test_parser_ignores_spacing_and_letter_case(text):
    assert normalize_input(YARD, text) == TWO_TESTS


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("..@", "..x", "Line 4: the cell at row 2, column 3 is 'x', but must be one of . # @"),
        (".#.", ".#..", "Line 3: row 1 doesn't have 3 characters"),
        ("..@", "...", "Line 4: the board holds @ in 0 of its cells, but that count must be 1"),
        ("put 1 2", "drop 1 2", "Line 9: order 1 is 'drop', but must be one of put take"),
        ("put 1 2", "put 2 2", "Line 9: the row of the crate is 2, but must be 1."),
    ],
)
def test_parse_error_names_field_and_line(old, new, message):
    with pytest.raises(InputError) as caught:
        YARD.evaluate_input(TWO_TESTS.replace(old, new))
    assert message in caught.value.message.en


def test_frame_labels_stacks_and_marks_changed_cells():
    _, first, second, *_ = YARD.iterate_steps(TWO_TESTS)
    assert [tuple(mark) for mark in first.marks] == [(BOARD, 1, 1, "added")]
    assert (second.grids[BOARD][0], second.labels, second.marks) == ([2, 0, 0], {GridPosition(BOARD, 1, 1): "1 2"}, [])


def test_generator_varies_inputs_and_reaches_bounds():
    texts = {test.text for test in islice(generate_tests(YARD, Size.SMALL, 0), 50)}
    assert len(texts) > 45
    assert next(generate_tests(YARD, Size.LARGEST, 0)).text.startswith("5\n9 9 20\n")


def test_reducer_deletes_cases_rows_columns_and_records():
    large = next(test for test in generate_tests(YARD, Size.LARGEST, 0) if "Yes 2" in test.answer)
    assert reduce_input(YARD, large.text, lambda test: "Yes 2" in test.answer) == "1\n1 1 2\n@\nput 1 1\nput 1 1\n"


def test_bounds_are_derived_from_schema():
    bounds = {name.en: message.en for name, message in describe_bounds(YARD).items()}
    assert bounds["the column of the crate"] == "1 to W"
    assert bounds["the cell at row r, column c"] == "., #; and @ in 1 of the cells"


def test_looping_mutant_exhausts_fuel():
    looping_mistake = Mistake("spin", None, {"stack.append(turn)": "while True: pass"}, None, None)
    assert isinstance(simulate_mutant(YARD, TWO_TESTS, [looping_mistake]).error, StepLimitError)
    assert YARD.evaluate_input(TWO_TESTS).answer.startswith("#1 Yes 2")


def test_first_of_conflicting_edits_is_applied():
    one, other = (Mistake("m", None, {"max(heights)": new}, None, None) for new in ("7", "8"))
    assert simulate_mutant(YARD, TWO_TESTS, [other, one]).answer == "#1 Yes 8\n#2 Yes 8"


def test_stopped_replay_reports_reason():
    text = "3 40\n1 2 1\n1 0 2\n2 1 3\n" + "1 1\n" * 40
    failure = build_replay(find_puzzle("blizzard"), text, ["overflow-kept"]).mutant_outcome.failure.en
    assert "replay stopped" in failure and "20,000 marbles" in failure and "never" not in failure


def test_reducer_keeps_line_of_empty_list():
    medusa, board = find_puzzle("medusa-and-warriors"), "0 0 0 0\n" * 4
    assert reduce_input(medusa, f"4 1\n0 0 0 1\n3 3\n{board}", lambda test: True) == f"4 0\n0 0 0 1\n\n{board}"


def test_reducer_renumbers_records_after_deletion():
    rudolph = find_puzzle("rudolph")
    text = "9 1 4 1 1\n5 5\n3 9 9\n1 1 9\n4 9 1\n2 1 1\n"

    def is_unsorted(test):
        numbers = [line.split()[0] for line in test.text.splitlines()[2:]]
        return numbers != sorted(numbers)

    assert [line[0] for line in reduce_input(rudolph, text, is_unsorted).splitlines()[2:]] == ["2", "1"]


def test_reducer_lowers_sizes_unrelated_to_failure():
    forest = find_puzzle("forest")

    def overflows_tall_forest(test):
        (rows, columns, drops), _ = forest.parse_input(test.text)
        return rows >= 69 and 0 in starmap(Pile(rows, columns).drop_golem, drops)  # only an overflow scores nothing

    large = next(filter(overflows_tall_forest, generate_tests(forest, Size.LARGEST, 0)))
    assert int(reduce_input(forest, large.text, overflows_tall_forest).split()[2]) <= 62


def test_reducer_moves_values_toward_zero():
    robots = find_puzzle("ai-robot")
    text = "2 1 1\n0 70\n-1 35\n1 1\n"
    assert reduce_input(robots, text, lambda test: test.text.split()[4] == "70") == "2 1 1\n0 70\n0 0\n1 1\n"


def test_frame_combines_arrows_of_shared_cell_into_label():
    pieces = [(1, (0, 0), (0, 1)), ("S", (0, 1), (-1, 0)), (2, (0, 1), (0, -1))]
    frame = Frame(Text("", ""), [[1, 2]], score=0).add_piece_arrows(pieces)
    assert frame.arrows == {("board", 1, 1): (0, 1)}
    assert frame.labels == {("board", 1, 2): "S↑ 2←"}
