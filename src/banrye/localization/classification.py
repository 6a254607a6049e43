"""Mistake classification by hypothesis elimination, from inputs and outputs alone.

Input: a solution and a test that it fails. Output: the one or two known mistakes that it makes, or none.

A hypothesis is a known mistake or a pair of them, and it predicts an outcome for any test (see `prediction`). One
counterexample proves nothing, because many faults give the same wrong output. A hypothesis is accepted only if it alone
predicts the solution's outcome on every screening test, passing ones included, and then on every distinguishing test.
"""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import combinations, islice

from banrye.generation.corpus import load_corpus_inputs
from banrye.generation.generators import TestCase, build_legal_test, generate_cached_tests, generate_tests, get_sort_key
from banrye.generation.memoization import memoize_iterator
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle
from banrye.kit.shapes import Size
from banrye.localization.prediction import NON_TERMINATION, UNKNOWN, matches_outcome, predict_outcome
from banrye.model.budget import Budget, BudgetExpiredError
from banrye.model.program import Limits, Program
from banrye.model.results import NamedMistake
from banrye.oracle.testing import TestResult, run_tests

type Hypothesis = tuple[Mistake, ...]

_SCREENING_TEST_COUNT = 150  # generated tests, in addition to the seed corpus
_MAX_SMALL_TEST_COST = 2000  # the estimated cost above which a test is too slow to run every hypothesis on
_LONG_TEST_COUNT, _MAX_LONG_TEST_COST = 12, 8000  # longer simulations, in which a similar fault has time to diverge
_MAX_FAILING_TESTS = 40  # distinguishing tests on which the hypothesis predicts a failure
_FAILING_TEST_SEARCH_CPU_SECONDS = 1.0  # CPU time, so that a busy machine does not classify on less evidence
_RUN_TIMEOUT_SECONDS, _FILTER_TIMEOUT_SECONDS = 1.5, 20  # for one run; for one round of elimination, which then fails


def classify_mistakes(puzzle: Puzzle, program: Program, limits: Limits, failure: TestResult) -> list[Mistake]:
    """Return the known mistake, or the pair, that alone predicts `program`'s outputs. Otherwise return []."""
    if not failure.is_wrong_or_crashed or puzzle.exceeds_reference_budget(failure.test.cost):
        return []
    limits = limits.cap_cpu_time(_RUN_TIMEOUT_SECONDS)
    is_large = failure.test.cost > _MAX_SMALL_TEST_COST
    single_mistakes = [(form,) for mistake in puzzle.mistakes for form in mistake.all_variants]
    for candidates in (single_mistakes, combinations(puzzle.mistakes, 2)):
        # The counterexample eliminates the most hypotheses, so it goes first, unless its size would make that slow.
        hypotheses: list[Hypothesis] = [
            candidate for candidate in candidates if is_large or _predicts_result(puzzle, candidate, failure)
        ]
        hypotheses = _filter_consistent_hypotheses(puzzle, program, limits, hypotheses, _get_screening_tests(puzzle))
        hypotheses = [hypothesis for hypothesis in hypotheses if _predicts_result(puzzle, hypothesis, failure)]
        if len({tuple(mistake.id for mistake in hypothesis) for hypothesis in hypotheses}) == 1:
            tests = _generate_distinguishing_tests(puzzle, hypotheses[0])
            if hypotheses := _filter_consistent_hypotheses(puzzle, program, limits, hypotheses, tests):
                return list(hypotheses[0])
    return []


def describe_mistakes(mistakes: Iterable[Mistake]) -> list[NamedMistake]:
    return [NamedMistake(id=mistake.id, title=mistake.title, explanation=mistake.explanation) for mistake in mistakes]


def _filter_consistent_hypotheses(
    puzzle: Puzzle, program: Program, limits: Limits, hypotheses: Sequence[Hypothesis], tests: Iterable[TestCase]
) -> list[Hypothesis]:
    """Run `program` on `tests`, and return the hypotheses that predict every result."""
    if not hypotheses:
        return []
    budget = Budget(_FILTER_TIMEOUT_SECONDS)
    with closing(run_tests(program, tests, limits)) as results:
        for result in results:
            hypotheses = [hypothesis for hypothesis in hypotheses if _predicts_result(puzzle, hypothesis, result)]
            if not hypotheses:
                break
            if budget.is_expired:
                raise BudgetExpiredError
    return list(hypotheses)


@memoize_iterator
def _get_screening_tests(puzzle: Puzzle) -> Iterator[TestCase]:
    """Yield the seed corpus, without its large inputs unless they expose a mistake, and then generated small tests."""
    mistake_ids, inputs = {mistake.id for mistake in puzzle.mistakes}, load_corpus_inputs(puzzle.id)
    corpus = (
        build_legal_test(puzzle, text, None if name in mistake_ids else _MAX_SMALL_TEST_COST)
        for name, text in inputs.items()
    )
    yield from sorted(filter(None, corpus), key=get_sort_key)
    yield from islice(generate_tests(puzzle, Size.SMALL, "naming"), _SCREENING_TEST_COUNT)


def _generate_distinguishing_tests(puzzle: Puzzle, hypothesis: Hypothesis) -> Iterator[TestCase]:
    """Yield tests that are likely to refute a false `hypothesis`: long ones, and ones on which it predicts a failure.

    Most screening tests pass with or without the mistake, so they are weak evidence.
    """
    for test in islice(generate_cached_tests(puzzle, Size.MIXED, "naming", _MAX_LONG_TEST_COST), _LONG_TEST_COUNT):
        if predict_outcome(puzzle, test, hypothesis) != NON_TERMINATION:
            yield test
    deadline, failing_count = time.process_time() + _FAILING_TEST_SEARCH_CPU_SECONDS, 0
    for test in generate_cached_tests(puzzle, Size.SMALL, "telling"):
        if failing_count == _MAX_FAILING_TESTS or time.process_time() > deadline:
            return
        if predict_outcome(puzzle, test, hypothesis) not in (test.answer, UNKNOWN, NON_TERMINATION):
            failing_count += 1
            yield test


def _predicts_result(puzzle: Puzzle, hypothesis: Hypothesis, result: TestResult) -> bool:
    """Return whether `result` is consistent with `hypothesis`. An UNKNOWN outcome is consistent with any result."""
    outcome = predict_outcome(puzzle, result.test, hypothesis)
    return outcome == UNKNOWN or matches_outcome(outcome, result.run, result.test)
