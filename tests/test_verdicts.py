"""Tests of the output checker and of verdict classification."""

import pytest

from banrye.model.program import RunResult
from banrye.oracle.checker import find_first_mismatch
from banrye.oracle.verdicts import determine_verdict, matches_answer


@pytest.mark.parametrize(
    ("output", "verdict"),
    [
        ("17 3\n", "passed"),
        ("17 3 ", "passed"),
        ("17\n3\n", "presentation_error"),
        ("[17, 3]\n", "presentation_error"),
        ("turn 1: 17 turn 2: 3", "presentation_error"),
        ("17 [1, 2]\n[4, 5]\n3 ", "presentation_error"),
        ("1 : 17 2 : 3", "presentation_error"),
        ("17 3 0\n", "wrong_answer"),
        ("17\n", "wrong_answer"),
        ("3\n17\n", "wrong_answer"),
        ("-17 3\n", "wrong_answer"),
        ("", "wrong_answer"),
    ],
)
def test_verdict_distinguishes_layout_from_wrong_numbers(output, verdict):
    assert determine_verdict("17 3", RunResult(output)) == verdict


def test_answer_in_debug_output_does_not_mask_wrong_last_line():
    assert determine_verdict("0", RunResult("[0, 1]\n12\n", prints_answer_last=True)) == "wrong_answer"
    assert determine_verdict("12", RunResult("[0, 1]\n12\n", prints_answer_last=True)) == "presentation_error"


@pytest.mark.parametrize("output", ["turn 0\n6 turn 1\n", "1 2 3\n6 4 5 1\n2 3 4\n"])
def test_trailing_debug_output_is_presentation_error(output):
    assert determine_verdict("6", RunResult(output, prints_answer_last=True)) == "presentation_error"


def test_nonzero_exit_code_overrides_correct_output():
    assert determine_verdict("4", RunResult("4\n", exit_code=1)) == "runtime_error"


@pytest.mark.parametrize("is_multiline_answer", [False, True])
@pytest.mark.parametrize(
    ("answer", "output", "verdict"),
    [
        ("3\n5", "3  \n5 \n\n\n", "passed"),
        ("3\n5", "3\n\n5\n", "presentation_error"),
        ("3\n5", "3 5\n", "presentation_error"),
        ("3\n5", "3\n", "wrong_answer"),
        ("3\n5", "5\n3\n", "wrong_answer"),
        ("3\n5", "start\n3\n[1, 2]\n5\n", "presentation_error"),
        ("3\n5", "0 1 2\n3\n0 1 2\n5\n", "presentation_error"),
        ("Yes", "Yes \n", "passed"),
        ("Yes", "YES\n", "presentation_error"),
        ("Yes", "start\nYes\n", "presentation_error"),
        ("Yes", "No\n", "wrong_answer"),
        ("No", "None\n", "wrong_answer"),
        ("OK\n3", "NO\n3\n", "wrong_answer"),
        ("rrr\nwgw", "r r r\nw g w\n", "presentation_error"),
        ("rrr\nwgw", "rrr\nwwg\n", "wrong_answer"),
        (".#\n#.", "#.\n.#\n", "wrong_answer"),
        ("#1 17\n#2 4", "#1 17 \n#2 4\n", "passed"),
        ("#1 17\n#2 4", "# 1 17\n# 2 4\n", "presentation_error"),
        ("#1 17\n#2 4", "#1 17\n#2 5\n", "wrong_answer"),
        ("", "\n", "passed"),
        ("", "[1, 2]\n", "presentation_error"),
        ("", "-1\n", "wrong_answer"),
        ("", "OK\n", "wrong_answer"),
    ],
)
def test_verdict_handles_multiline_and_word_answers(answer, output, verdict, is_multiline_answer):
    assert determine_verdict(answer, RunResult(output), is_multiline_answer=is_multiline_answer) == verdict


@pytest.mark.parametrize(
    ("answer", "output"),
    [
        ("3\n5", "3\n-1\n5\n"),
        ("3\n5", "4\n3\n5\n"),
        ("3 4\n5 6", "3 4\n5 6\n5 6\n"),
        ("No", "Yes\nNo\n"),
        ("rrr\nwgw", "ggg\nrrr\nwgw\n"),
        ("#1 17", "#1 17\n#2 4\n"),
        ("1\n2", "turn 1\n5\nturn 2\n7\n"),
    ],
)
def test_extra_answer_line_fails_multiline_answer(answer, output):
    assert determine_verdict(answer, RunResult(output)) == "presentation_error"
    assert determine_verdict(answer, RunResult(output), is_multiline_answer=True) == "wrong_answer"
    assert not matches_answer(output, answer, is_multiline_answer=True)


def test_matches_answer_ignores_debug_output():
    assert matches_answer("[1, 2]\n3\nYes\n", "3\nYes")
    assert not matches_answer("[1, 2]\n3\nNo\n", "3\nYes")
    assert matches_answer("[1]\n3\n[2]\n5\n", "3\n5", is_multiline_answer=True)
    assert matches_answer("[1, 2]\n", "")
    assert not matches_answer("4\n", "")


@pytest.mark.parametrize(
    ("output", "line"), [("3 \n5\n\n", None), ("", 1), (" 3\n5", 1), ("3\n", 2), ("3\n6\n", 2), ("3\n5\n5\n", 3)]
)
def test_find_first_mismatch_returns_line_number(output, line):
    assert find_first_mismatch("3\n5", output) == line
