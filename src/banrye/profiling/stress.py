"""Stress testing: a short search for a timeout in a program that is already known to give wrong answers."""

from collections.abc import Iterator
from contextlib import closing
from itertools import islice, takewhile

from banrye.generation.generators import TestCase, generate_largest_tests, generate_tests, iterate_corpus_tests
from banrye.kit.puzzle import Puzzle
from banrye.kit.shapes import Size
from banrye.model.budget import Budget
from banrye.model.program import Limits, Program, Verdict
from banrye.oracle.testing import TestResult, run_test, run_tests

_BUDGET_SECONDS = 2  # checked between tests
_SMALL_TEST_COUNT = 100


def find_timeout(puzzle: Puzzle, program: Program, limits: Limits, seed: int) -> TestResult | None:
    """Return a result that exceeded the time limit and did so again in a new process, or None."""
    budget = Budget(_BUDGET_SECONDS)
    tests = takewhile(lambda _: not budget.is_expired, _generate_stress_tests(puzzle, seed))
    with closing(run_tests(program, tests, limits)) as results:
        unconfirmed = next((result for result in results if result.verdict == Verdict.TIME_LIMIT), None)
    confirmed = unconfirmed and run_test(program, unconfirmed.test, limits)
    return confirmed if confirmed and confirmed.verdict == Verdict.TIME_LIMIT else None


def _generate_stress_tests(puzzle: Puzzle, seed: int) -> Iterator[TestCase]:
    """Small tests expose an infinite loop, and the largest a slow algorithm."""
    yield from iterate_corpus_tests(puzzle)
    yield from islice(generate_tests(puzzle, Size.SMALL, seed), _SMALL_TEST_COUNT)
    yield from generate_largest_tests(puzzle, seed)
