"""Multi-case input, as in the exam: a case count followed by several cases."""

import textwrap

import pytest
from commands import EXAMPLES_DIRECTORY, run_banrye, write_file

from banrye import generate, hunt, solve, trace, validate
from banrye.kit.multi_case import split_cases
from banrye.puzzles import find_puzzle, list_puzzle_ids

RESIGNATION = """\
best = [0] * 30
for case in range(1, int(input()) + 1):
    n = int(input())
{reset}
    for day in range(n):
        days, pay = map(int, input().split())
        best[day + days] = max(best[day + days], best[day] + pay)
        best[day + 1] = max(best[day + 1], best[day])
    print(f"#{{case}}", best[n])
"""


def write_solution(directory, reset=""):
    return write_file(directory, "a.py", RESIGNATION.format(reset=textwrap.indent(reset, "    ")))


@pytest.mark.parametrize("reset", ["", "best[:n] = [0] * n"], ids=["none", "short"])
def test_missing_reset_is_reduced_to_two_cases(tmp_path, reset):
    result = hunt("resignation", write_solution(tmp_path, reset), seed=1, explain=False)
    counterexample = result.counterexample
    assert result.verdict == "wrong_answer"
    assert "missing_reset" in [warning.id for warning in result.warnings]
    assert counterexample.input.startswith("2\n") and len(counterexample.input.split()) <= 15
    assert solve("resignation", counterexample.input) == counterexample.expected != counterexample.actual


def test_program_that_resets_state_passes(tmp_path):
    assert hunt("resignation", write_solution(tmp_path, "best = [0] * 30"), search_time=0.5).verdict == "passed"


def test_saved_multi_case_input_is_reusable(tmp_path):
    path, saved_input = write_solution(tmp_path), tmp_path / "pair.in"
    assert run_banrye("14501", path, "-o", saved_input, "--no-spoilers").returncode == 1
    assert len(run_banrye("solve", "14501", saved_input).stdout.split()) == 2
    assert "2 cases" in run_banrye("replay", "14501", saved_input).stderr
    assert hunt("14501", path, input=saved_input.read_text(), explain=False).counterexample.input.startswith("2\n")
    write_solution(tmp_path, "best = [0] * 30")
    assert hunt("14501", path, search_time=0).last_counterexample == "fixed"


def test_single_case_program_gets_cases_separately():
    text = "2\n" + generate("blizzard", seed=1) + generate("blizzard", seed=2)
    result = hunt("blizzard", EXAMPLES_DIRECTORY / "blizzard/solution.py", input=text)
    assert (result.verdict, result.cases_run) == ("passed", 2)


def test_case_count_is_detected_for_every_puzzle():
    for puzzle_id in list_puzzle_ids():
        first, second = generate(puzzle_id, seed=1), generate(puzzle_id, seed=2)
        assert split_cases(find_puzzle(puzzle_id), first) == [first]
        assert solve(puzzle_id, f"2\n{first}{second}") == f"{solve(puzzle_id, first)}\n{solve(puzzle_id, second)}", (
            puzzle_id
        )


def test_bound_violation_reports_line_in_whole_input():
    assert validate("resignation", "2\n1\n1 1\n1\n9 1\n").problems[0].message.en.startswith("Line 5")
    assert list(trace("resignation", "1\n1\n1 7\n")) == list(trace("resignation", "1\n1 7\n"))
