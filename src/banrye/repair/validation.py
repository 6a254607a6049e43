"""The tests that a patch must pass before it is reported. They run on a build of the patched text, not on schemata."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import chain
from typing import NamedTuple

from banrye.generation.generators import TestCase
from banrye.model.budget import Budget
from banrye.model.program import Limits, Program, Verdict
from banrye.oracle.testing import run_test, run_tests
from banrye.repair.inputs import MAX_SMALL_TEST_COST, RepairTests

_HELD_OUT_SECONDS = 5  # a budget of its own, even after the search's has expired
_PREGENERATED_HELD_OUT_SECONDS = 1.5  # within which validation goes on past the minimum number of tests
_HELD_OUT_TEST_COUNT = 1000  # fewer for a slow program; a fast one also gets the rest of the pregenerated tests
_MUTATED_TEST_COUNT = 100


class Validation(NamedTuple):
    pass_count: int
    failing_test: TestCase | None


def validate_patch(
    patched: Program, limits: Limits, source: RepairTests, failing_tests: Sequence[TestCase]
) -> Validation:
    """`failing_tests` are those that the unpatched solution fails, the counterexample first.

    Small tests run first, because a small `failing_test` is more useful to the search.
    """
    tests = chain(
        failing_tests,
        (test for test in source.corpus if test.cost <= MAX_SMALL_TEST_COST),
        source.mutate_tests(failing_tests, _MUTATED_TEST_COUNT),
        _take_held_out_tests(source),
        (test for test in source.corpus if test.cost > MAX_SMALL_TEST_COST),
        source.generate_largest_tests(),
    )
    passed_inputs: set[str] = set()
    with closing(run_tests(patched, tests, limits)) as results:
        for result in results:
            if result.verdict != Verdict.PASSED:
                return Validation(len(passed_inputs), result.test)
            passed_inputs.add(result.test.text)
    result = run_test(patched, failing_tests[0], limits)
    return Validation(len(passed_inputs), None if result.verdict == Verdict.PASSED else result.test)


def _take_held_out_tests(source: RepairTests) -> Iterator[TestCase]:
    max_count, budget = max(_HELD_OUT_TEST_COUNT, source.pregenerated_count), Budget(_HELD_OUT_SECONDS)
    for index, test in zip(range(max_count), source.generate_held_out_tests()):
        is_optional = index >= _HELD_OUT_TEST_COUNT
        if budget.is_expired or (is_optional and budget.elapsed_seconds > _PREGENERATED_HELD_OUT_SECONDS):
            return
        yield test
