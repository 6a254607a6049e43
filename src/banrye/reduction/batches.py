"""Multi-case inputs in the exam's format, which expose state that leaks between cases, and their reduction."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations

from banrye.generation.generators import TestCase
from banrye.kit.puzzle import Puzzle
from banrye.model.budget import Budget
from banrye.reduction.reducer import FailureFinder, reduce_test

_CASES_PER_BATCH = 3
_ASCENDING_BATCH_PERIOD = 4


class MultiCaseInput(str):
    """Input text that already starts with a test count."""


def add_case_count(text: str) -> str:
    return text if isinstance(text, MultiCaseInput) else f"1\n{text}"


def build_batch(cases: Sequence[TestCase]) -> TestCase:
    if len(cases) == 1:
        return cases[0]
    text = MultiCaseInput(f"{len(cases)}\n" + "".join(case.text for case in cases))
    answer = "\n".join(case.answer for case in cases if case.answer)
    return TestCase(
        text, answer, sum(case.cost for case in cases), any(case.is_multiline_answer for case in cases), tuple(cases)
    )


def interleave_batches(tests: Iterable[TestCase]) -> Iterator[TestCase]:
    """Yield `tests`, and after every `_CASES_PER_BATCH` of them, a batch that combines them.

    Most batches start with the largest case, which leaves the most stale state.
    """
    cases: list[TestCase] = []
    batch_count = 0
    for test in tests:
        yield test
        if test.answer:  # for an empty answer, some programs print a blank line and others nothing
            cases.append(test)
        if len(cases) == _CASES_PER_BATCH:
            batch_count += 1
            yield build_batch(
                sorted(cases, key=lambda case: len(case.text), reverse=batch_count % _ASCENDING_BATCH_PERIOD > 0)
            )
            cases = []


def reduce_batch(puzzle: Puzzle, test: TestCase, find_failure: FailureFinder, *, budget: Budget, seed: int) -> TestCase:
    """Reduce a failing batch to two cases if some pair fails, then reduce each case separately."""
    cases = list((find_failure(map(build_batch, combinations(test.cases, 2))) or test).cases)

    def find_failing_case(index: int, candidates: Iterable[TestCase]) -> TestCase | None:
        failure = find_failure(
            build_batch([*cases[:index], candidate, *cases[index + 1 :]])
            for candidate in candidates
            if candidate.answer
        )
        return failure and failure.cases[index]

    schedule = list(range(len(cases))) * 2  # two rounds: reducing one case can unblock another
    for completed_count, index in enumerate(schedule):
        case_budget = Budget(budget.remaining_seconds / min(len(schedule) - completed_count, len(cases)))
        cases[index] = reduce_test(
            puzzle, cases[index], partial(find_failing_case, index), budget=case_budget, seed=seed
        )
    return build_batch(cases)
