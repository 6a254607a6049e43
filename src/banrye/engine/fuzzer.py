"""The search for a failing test, from the first suspect to a reduced and reproduced counterexample."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import chain, dropwhile, islice, takewhile, tee

from banrye.engine.test_sources import TestSource
from banrye.generation.generators import TestCase
from banrye.model.budget import Budget, build_budget_warning
from banrye.model.errors import Notice
from banrye.model.program import CORRECT_ANSWER_VERDICTS, LIMIT_VERDICTS, Limits, Verdict
from banrye.model.results import RetryStatus
from banrye.model.text import Text
from banrye.oracle.io_format import FormatAdapter
from banrye.oracle.testing import TestResult, run_test, run_tests

_REDUCTION_SECONDS = 5
_REDUCTION_TIMEOUT_SECONDS = 0.7  # while a timeout is reduced, a run this long counts as another timeout
_CHEAP_TIMEOUT_SECONDS = 3  # a cheap test that takes this long is a suspect; reproducing it allows the whole limit
_PROGRESS_INTERVAL_SECONDS = 0.1
_MAX_CHEAP_COST = 5000
_SMALL_TEST_COUNT = 300
_SMALL_SEARCH_SECONDS = 5  # of wall-clock time, for the small tests that follow excessive output
_EXCESS_OUTPUT_LENGTH = 10_000

_NOT_REPRODUCED = Notice(
    "not_repeated",
    Text(
        "A failure did not repeat in a new process, so it doesn't count. The program may not be deterministic.",
        "한 번 틀린 입력이 다시 돌리니 맞아서 반례에서 뺐습니다. 실행할 때마다 결과가 다를 수 있습니다.",
    ),
)
_LARGE_INPUTS_UNTESTED = Notice(
    "prints_hide_large_inputs",
    Text(
        "On a larger input the program printed too much to finish, so only small inputs were checked. "
        "Remove the prints and hunt again.",
        "큰 입력에서는 출력이 너무 많아서 작은 입력만 확인했습니다. 디버그 출력을 지우고 다시 실행해 보세요.",
    ),
)
_REDUCTION_INCOMPLETE = build_budget_warning(
    Text(
        "Shrinking ran out of time, so a smaller counterexample may exist.",
        "반례를 줄이다가 시간이 다 됐습니다. 더 작은 반례가 있을 수 있습니다.",
    )
)


class _RequiredTests:
    """Tests that must all be run. They are generated lazily, and a new iteration starts at the first not yet run."""

    def __init__(self, tests: Iterable[TestCase]) -> None:
        self._tests, self._is_generating = iter(tests), True
        self._in_flight = deque[TestCase]()

    def __iter__(self) -> Iterator[TestCase]:
        yield from list(self._in_flight)
        for test in self._tests:
            self._in_flight.append(test)
            yield test
        self._is_generating = False

    @property
    def is_complete(self) -> bool:
        return not (self._is_generating or self._in_flight)

    def mark_run(self) -> None:
        if self._in_flight:
            self._in_flight.popleft()


@dataclass
class Fuzzer:
    """Runs the tests of `source` on `program`. A failure that it returns has been reproduced in a new process."""

    source: TestSource
    program: FormatAdapter
    limits: Limits
    on_progress: Callable[[Text], None]
    on_suspect: Callable[[TestCase], None]
    cases_run: int = 0
    passed_count: int = 0
    slowest: TestResult | None = None  # among the single cases with the right answer
    warnings: list[Notice] = field(default_factory=list)
    _presentation_error: TestResult | None = None  # the first one

    def retry_failure(self, test: TestCase, verdict: str) -> tuple[TestResult | None, RetryStatus | None]:
        """Run the previous counterexample, which had `verdict`. It counts as fixed even among new debug output."""
        if test.cases and not self.program.has_case_count:
            return None, None
        result = self.record_result(self._reproduce_test(test))
        if result.verdict in CORRECT_ANSWER_VERDICTS:
            return None, "still_fails" if result.verdict == verdict else "fixed"
        if _has_excessive_output(result) and verdict not in LIMIT_VERDICTS:  # the output hides the answer
            return None, None
        self.source.verify_expected_output(test)
        return self._find_failing_case(test) or result, "still_fails"

    def search_failure(self, search_time: float) -> TestResult | None:
        """Run all required tests, and optional ones until `search_time` seconds of wall-clock time have passed."""
        has_case_count = self.program.has_case_count
        required = self.source.generate_required_tests(has_case_count)
        failure = self._find_failure(required, self.source.generate_optional_tests(has_case_count), search_time)
        return self._retry_on_small_inputs(failure) or (self.slowest and self._remeasure_slowest(self.slowest))

    def search_undefined_behavior(self) -> TestResult | None:
        """Run the sanitizers. If they report anything, their tests may fail in the ordinary build too."""
        warnings = self.run_sanitizers(None)
        self.warnings += warnings
        if not warnings or self.source.is_exhaustive:
            return None
        return self._retry_on_small_inputs(self._find_failure(self.source.generate_sanitizer_tests()))

    def run_sanitizers(self, failure: TestResult | None) -> list[Notice]:
        """After `failure`, only the cheap tests are checked, so that its explanation is not delayed."""
        tests = self.source.generate_sanitizer_tests()
        tests = chain([failure.test], filter(_is_cheap, tests)) if failure else tests
        return list(self.program.run_sanitizers((test.text for test in tests), self.limits))

    def reduce_and_reproduce(self, suspect: TestResult) -> TestResult | None:
        """Return the smallest variant of `suspect` that also fails in a new process."""
        if failing_case := self._find_failing_case(suspect.test):
            return self.reduce_and_reproduce(failing_case)
        reduced = self._reduce_test(suspect)
        if failing_case := self._find_failing_case(reduced):
            return self.reduce_and_reproduce(failing_case)
        for test in [reduced] if reduced is suspect.test else [reduced, suspect.test]:
            result = self._reproduce_test(test)
            if result.verdict not in CORRECT_ANSWER_VERDICTS or result.verdict == suspect.verdict:
                self.source.verify_expected_output(test)
                return result
        self.warnings = [warning for warning in self.warnings if warning != _REDUCTION_INCOMPLETE]
        if suspect.verdict != Verdict.TIME_LIMIT:  # a concurrent run can cause a timeout
            self._add_warning(_NOT_REPRODUCED)
        return None

    def record_result(self, result: TestResult) -> TestResult:
        """Count `result` as one of the hunt's cases."""
        self.cases_run += 1
        self.passed_count += result.verdict == Verdict.PASSED
        return self._update_slowest(result)

    def _find_failure(
        self, required: Iterable[TestCase], optional: Iterable[TestCase] = (), search_time: float = 0
    ) -> TestResult | None:
        """A presentation error is returned only if nothing else fails, since it may hide a wrong answer."""
        optional, deadline, failure = iter(optional), time.monotonic() + search_time, None
        cheap_tests, costly_tests = tee(required)
        cheap_limits = self.limits if self.source.is_exhaustive else self.limits.cap_cpu_time(_CHEAP_TIMEOUT_SECONDS)
        for stage_required, stage_optional, limits in (
            (takewhile(_is_cheap, cheap_tests), islice(optional, self.source.early_test_count), cheap_limits),
            (dropwhile(_is_cheap, costly_tests), optional, self.limits),
        ):
            pending = _RequiredTests(stage_required)
            while not failure and (suspect := self._find_suspect(pending, stage_optional, deadline, limits)):
                failure, limits = self.reduce_and_reproduce(suspect), self.limits
        suspect, self._presentation_error = self._presentation_error, None
        return failure or (suspect and self.reduce_and_reproduce(suspect))

    def _find_suspect(
        self, required: _RequiredTests, optional: Iterable[TestCase], deadline: float, limits: Limits
    ) -> TestResult | None:
        report_time = 0.0
        tests = chain(required, takewhile(lambda _: time.monotonic() < deadline, optional))
        with closing(run_tests(self.program, tests, limits)) as results:
            for result in map(self.record_result, results):
                required.mark_run()
                if result.verdict == Verdict.PRESENTATION_ERROR:
                    self._presentation_error = self._presentation_error or result
                elif result.verdict != Verdict.PASSED:
                    return result
                if (now := time.monotonic()) > deadline and required.is_complete:
                    break
                if now - report_time > _PROGRESS_INTERVAL_SECONDS:
                    report_time = now
                    status = Text(
                        "Searching: {count:,} tried, {left:.0f} s left", "찾는 중: {count:,}개, {left:.0f}초 남음"
                    )
                    self.on_progress(status.format(count=self.cases_run, left=max(deadline - now, 0)))
        return None

    def _retry_on_small_inputs(self, failure: TestResult | None) -> TestResult | None:
        """If excessive output caused `failure`, return a failure on a small input instead, if there is one.

        Debug output stays below the limits on small inputs, so it cannot mask a wrong answer there.
        """
        if not (failure and _has_excessive_output(failure)) or self.source.is_exhaustive:
            return failure
        small_tests = islice(self.source.generate_small_tests(), _SMALL_TEST_COUNT)
        small_failure = self._find_failure((), small_tests, _SMALL_SEARCH_SECONDS)
        if small_failure and small_failure.verdict == Verdict.PRESENTATION_ERROR:
            self._add_warning(_LARGE_INPUTS_UNTESTED)
        return small_failure or failure

    def _remeasure_slowest(self, slowest: TestResult) -> TestResult | None:
        """Measure `slowest` in a new process, which can be slower than a persistent one. Return its failure, if any."""
        result = self._reproduce_test(slowest.test)
        if result.verdict == Verdict.PASSED:
            self.slowest = result
            return None
        return self.reduce_and_reproduce(result)

    def _reproduce_test(self, test: TestCase) -> TestResult:
        self.on_progress(Text("Running the program on its own", "다시 돌려서 확인하는 중"))
        limits = replace(self.limits, cpu_seconds=self.limits.cpu_seconds * max(len(test.cases), 1))
        return self._update_slowest(run_test(self.program, test, limits))

    def _find_failing_case(self, test: TestCase) -> TestResult | None:
        """Return a case of the multi-case `test` that also fails on its own."""
        results = map(self._reproduce_test, test.cases)
        return next((result for result in results if result.verdict not in CORRECT_ANSWER_VERDICTS), None)

    def _reduce_test(self, suspect: TestResult) -> TestCase:
        is_timeout, budget = suspect.verdict == Verdict.TIME_LIMIT, Budget(_REDUCTION_SECONDS)
        limits = self.limits.cap_cpu_time(_REDUCTION_TIMEOUT_SECONDS) if is_timeout else self.limits

        def find_same_failure(tests: Iterable[TestCase]) -> TestCase | None:
            with closing(run_tests(self.program, tests, limits)) as results:
                for result in results:
                    if result.verdict == suspect.verdict:
                        self.on_suspect(result.test)
                        return result.test
                    if budget.is_expired:  # the prefetched runs may be slow
                        break
            return None

        self.on_suspect(suspect.test)
        self.on_progress(Text("Found a failing input; making it small", "반례를 찾았습니다. 작게 줄이는 중"))
        reduced = self.source.reduce_test(suspect.test, find_same_failure, budget)
        if budget.is_expired:
            self._add_warning(_REDUCTION_INCOMPLETE)
        # A test that stays costly is still the same kind of input.
        return reduced if reduced is suspect.test or _is_cheap(reduced) else reduced._replace(shape=suspect.test.shape)

    def _update_slowest(self, result: TestResult) -> TestResult:
        is_slower = not self.slowest or result.run.cpu_seconds > self.slowest.run.cpu_seconds
        if is_slower and result.verdict in CORRECT_ANSWER_VERDICTS and not result.test.cases:
            self.slowest = result
        return result

    def _add_warning(self, warning: Notice) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)


def _is_cheap(test: TestCase) -> bool:
    return test.cost <= _MAX_CHEAP_COST


def _has_excessive_output(result: TestResult) -> bool:
    """Return whether the run was stopped while it printed far more than the answer."""
    is_long = len(result.run.stdout) > len(result.test.answer) + _EXCESS_OUTPUT_LENGTH
    return result.verdict == Verdict.OUTPUT_LIMIT or (result.verdict == Verdict.TIME_LIMIT and is_long)
