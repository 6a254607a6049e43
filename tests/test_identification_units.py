"""Unit tests of puzzle identification, with an in-memory program and no process."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import PurePosixPath

import pytest

from banrye.generation.generators import build_legal_test
from banrye.identification.hints import find_comment_hints, find_path_hints
from banrye.identification.scoring import (
    DEFAULT_LIMITS,
    MatchScore,
    is_plausible_match,
    is_significant,
    score_best_format,
    score_match,
)
from banrye.identification.selection import AmbiguousPuzzleError, Evidence, identify_puzzle
from banrye.identification.variants import select_likelier_puzzle
from banrye.model.errors import InputError
from banrye.model.program import BatchRunner, RunResult, SourceCode, Verdict
from banrye.puzzles import find_puzzle

BLIZZARD, TOWER = find_puzzle("blizzard"), find_puzzle("tower")
SUPERVISORS = find_puzzle("13458")


@dataclass
class InMemoryProgram(BatchRunner):
    """A program whose output is `solve(input_text)`. An input that `solve` rejects is a runtime error."""

    solve: Callable[[str], str]
    source: str = ""
    name = "a.py"

    @property
    def code(self):
        return SourceCode("python", self.source)

    def run_batch(self, requests, limits):
        return (self.run_isolated(request.input_text, limits) for request in requests)

    def run_isolated(self, text, limits):
        with suppress(InputError):
            return RunResult(self.solve(text))
        return RunResult("", exit_code=1)


class LoopingProgram(InMemoryProgram):
    run_count = 0

    def run_isolated(self, text, limits):
        self.run_count += 1
        return RunResult("", exit_code=None, exceeded_limit=Verdict.TIME_LIMIT)


def build_solver(puzzle):
    return lambda text: puzzle.evaluate_input(text).answer


def build_unreliable_solver(puzzle, period):
    """Return a solver that is correct on one call in `period`, and prints an impossible answer otherwise."""
    calls = count()
    return lambda text: "-7" if next(calls) % period else puzzle.evaluate_input(text).answer


def build_score(puzzle, correct_answers=(), test_count=0):
    return MatchScore(puzzle, False, list(correct_answers), test_count)


@pytest.mark.parametrize(
    ("correct_answers", "test_count", "is_plausible", "is_conclusive"),
    [
        pytest.param([], 0, False, False, id="no test"),
        pytest.param(["0", "-1", "1"], 12, False, False, id="trivial answers"),
        pytest.param(["7"] * 12, 12, False, False, id="one repeated answer"),
        pytest.param(["7", "8"] * 6, 12, True, False, id="two distinct answers"),
        pytest.param(["7", "8", "9"], 5, True, True, id="three answers at 60%"),
        pytest.param(["7", "8", "9"], 6, True, False, id="three answers at 50%"),
        pytest.param("2345678", 23, True, True, id="seven answers above 30%"),
        pytest.param("2345678", 24, True, False, id="seven answers below 30%"),
        pytest.param(["123", "456", "789"], 40, True, True, id="three long answers"),
        pytest.param(["123", "456", "78"], 40, True, False, id="two long answers"),
    ],
)
def test_match_score_applies_thresholds(correct_answers, test_count, is_plausible, is_conclusive):
    score = build_score(BLIZZARD, correct_answers, test_count)
    assert (score.is_plausible, score.is_conclusive) == (is_plausible, is_conclusive)


def test_score_match_counts_correct_answers():
    # One room of N candidates, and supervisors who each watch one, so the answer is N.
    tests = [build_legal_test(SUPERVISORS, f"1\n{size}\n1 1\n") for size in (2, 3, 4, 5)]
    program = InMemoryProgram(lambda text: f"#1 {min(int(text.split()[1]), 4)}\n")
    score = score_match(program, SUPERVISORS, False, DEFAULT_LIMITS, tests)
    assert (score.correct_answers, score.test_count, score.pass_rate) == (["2", "3", "4"], 4, 0.75)


def test_score_match_stops_at_first_timeout():
    program = LoopingProgram(str)
    score = score_match(program, BLIZZARD, False, DEFAULT_LIMITS)
    assert (score.pass_rate, program.run_count) == (0, 1)


@pytest.mark.parametrize("has_case_count", [False, True])
def test_best_format_detects_test_count(has_case_count):
    solve = build_solver(BLIZZARD)
    program = InMemoryProgram(lambda text: solve(text.partition("\n")[2] if has_case_count else text))
    score = score_best_format(program, BLIZZARD)
    assert (score.has_case_count, score.pass_rate, score.is_conclusive) == (has_case_count, 1, True)


def test_plausible_match_accepts_solver_and_rejects_constant_output():
    assert is_plausible_match(InMemoryProgram(build_solver(BLIZZARD)), BLIZZARD, DEFAULT_LIMITS)
    assert not is_plausible_match(InMemoryProgram(lambda text: "0"), BLIZZARD, DEFAULT_LIMITS)


def test_mostly_wrong_program_is_significant():
    assert is_significant(InMemoryProgram(build_unreliable_solver(SUPERVISORS, 6)), build_score(SUPERVISORS))


def test_constant_output_is_not_significant():
    assert not is_significant(InMemoryProgram(lambda text: "0"), build_score(SUPERVISORS))


def test_matches_near_chance_rate_are_not_significant():
    solve, calls, answers, matches = build_solver(SUPERVISORS), count(), [], set()

    def repeat_previous_answer(text):
        answers.append(solve(text))
        output = answers[-1] if next(calls) % 30 == 0 else answers[-2]
        matches.update({output} & {answers[-1]})
        return output

    assert not is_significant(InMemoryProgram(repeat_previous_answer), build_score(SUPERVISORS))
    assert len(matches) >= 8  # enough distinct answers, so only the comparison with chance rejects it


@pytest.mark.parametrize(
    ("path", "expected_ids"),
    [
        ("14502/21611.py", ["blizzard"]),
        ("14502/21611/main.py", ["blizzard"]),
        ("21611_14502.py", ["blizzard", "laboratory"]),
        ("연구소3.py", [find_puzzle("17142").id]),
    ],
)
def test_path_hints_prefer_nearest_and_longest_name(path, expected_ids):
    assert find_path_hints(PurePosixPath(path)) == expected_ids


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("python", "n = 14502  # BOJ 21611"),
        ("python", '"""\n마법사 상어와 블리자드\n"""\nprint(14502 // 2'),
        ("java", "/* 백준\n * 21611번 */ class Laboratory {}"),
        ("c", "#define N 14502\n// 21611"),
    ],
)
def test_comment_hints_use_comment_syntax_of_language(language, source):
    assert find_comment_hints(SourceCode(language, source)) == ["blizzard"]


@pytest.mark.parametrize("solved", [BLIZZARD, TOWER], ids=lambda puzzle: puzzle.id)
def test_distinguishing_tests_select_solved_variant(solved):
    assert select_likelier_puzzle(InMemoryProgram(build_solver(solved)), build_score(BLIZZARD), TOWER) is solved


def test_variants_are_undecided_if_program_fails_both():
    assert select_likelier_puzzle(InMemoryProgram(lambda text: "-7"), build_score(BLIZZARD), TOWER) is None


def test_variant_with_narrower_bounds_is_selected():
    wide, narrow = find_puzzle("tetromino"), find_puzzle("max-sum-of-tetris-block")
    assert select_likelier_puzzle(InMemoryProgram(build_solver(wide)), build_score(wide), narrow) is narrow


@pytest.mark.parametrize(
    ("path", "source", "expected_evidence"),
    [
        ("a.py", "", Evidence.ANSWERS),
        ("tower.py", "", Evidence.PATH),
        ("a.py", "# 미로 타워 디펜스", Evidence.COMMENTS),
        ("14502.py", "", Evidence.ANSWERS),
    ],
)
def test_identification_reports_evidence(path, source, expected_evidence):
    assert identify_puzzle(InMemoryProgram(build_solver(TOWER), source), PurePosixPath(path)) == (
        TOWER,
        expected_evidence,
    )


def test_hint_outranks_passing_variant():
    program = InMemoryProgram(build_solver(TOWER), "# 21611")
    assert not score_best_format(program, BLIZZARD).is_conclusive
    assert score_best_format(program, TOWER).pass_rate == 1
    assert identify_puzzle(program) == (BLIZZARD, Evidence.COMMENTS)


def test_unconfirmed_comment_hint_is_listed_as_candidate():
    with pytest.raises(AmbiguousPuzzleError) as raised:
        identify_puzzle(InMemoryProgram(lambda text: "-7", "# 21611"))
    assert raised.value.candidates == [BLIZZARD]
