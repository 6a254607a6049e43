"""Runs patches on a pool of tests, through the meta-mutant."""

from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import tee
from statistics import median

from banrye.generation.generators import TestCase
from banrye.instrumentation.events import EventKind, read_events
from banrye.model.budget import Budget
from banrye.model.program import Limits, Program, RunRequest, RunResult, Verdict
from banrye.oracle.verdicts import determine_verdict
from banrye.source.mutations import INITIAL_FUEL, Patch, ReportLevel, Schemata

_FUEL_FACTOR = 8  # times the fuel that `base_patch` used
_TIMEOUT_FACTOR = 10  # times the median run; for work that uses no fuel, such as allocating a huge list


def sample_evenly(tests: Sequence[TestCase], max_count: int) -> list[TestCase]:
    """Return evenly spaced tests, starting with the first. Adjacent tests tend to fail for the same reason."""
    return list(dict.fromkeys(tests[index * len(tests) // max_count] for index in range(max_count) if tests))


@dataclass
class PatchEvaluator:
    """`passing_tests`, `failing_tests` and `baseline_runs` describe the solution with `base_patch` applied."""

    program: Program  # built from `schemata`
    schemata: Schemata
    limits: Limits
    budget: Budget
    base_patch: Patch = ()
    passing_tests: list[TestCase] = field(default_factory=list)
    failing_tests: list[TestCase] = field(default_factory=list)
    baseline_runs: dict[TestCase, RunResult] = field(default_factory=dict)
    _used_fuel: dict[TestCase, int] = field(default_factory=dict)
    _median_fuel: float = INITIAL_FUEL

    def add_tests(self, tests: Iterable[TestCase]) -> None:
        """Run each new test, and append it to `passing_tests` or `failing_tests`."""
        jobs = (
            (
                test,
                self.encode_setting(self.base_patch, self.schemata.max_fuel + 200 * test.cost, ReportLevel.FUEL),
                test,
            )
            for test in tests
            if test not in self.baseline_runs
        )
        for test, run, has_passed in self.run_jobs(jobs, self.get_limits(extra_seconds=1)):
            if test not in self.baseline_runs:
                (self.passing_tests if has_passed else self.failing_tests).append(test)
            self.baseline_runs[test] = run
            fuel = 2 * max(read_events(run.stderr, EventKind.FUEL), default=INITIAL_FUEL // 2)
            self._used_fuel[test] = fuel if run.exit_code == 0 else min(fuel, 5 * test.cost)  # it may not terminate
        self._median_fuel = median(self._used_fuel.values() or [INITIAL_FUEL])

    def get_fuel_limit(self, test: TestCase) -> int:
        """The median is a floor, because a run that crashed used less fuel than a complete run needs."""
        return int(_FUEL_FACTOR * max(self._used_fuel.get(test, 0), self._median_fuel))

    def get_limits(self, extra_seconds: float) -> Limits:
        return self.limits.cap_cpu_time(self.schemata.startup_seconds + extra_seconds)

    def estimate_mutant_limits(self) -> Limits:
        """Return limits with the shortest timeout that a correct mutant should meet."""
        median_seconds = median([run.cpu_seconds for run in self.baseline_runs.values()] or [0])
        failing_runs = (self.baseline_runs[test] for test in self.failing_tests)
        max_seconds = max([median_seconds, *(run.cpu_seconds for run in failing_runs if not run.exceeded_limit)])
        return self.limits.cap_cpu_time(
            max(self.schemata.startup_seconds, _TIMEOUT_FACTOR * median_seconds, 2 * max_seconds)
        )

    def measure_coverage(self, tests: Sequence[TestCase]) -> list[set[int]]:
        """Return, for each test, the indexes in `SyntaxTree.statements` of the statements that it executes."""
        level = ReportLevel.FUEL_AND_COVERAGE
        jobs = ((test, self.encode_setting(self.base_patch, self.get_fuel_limit(test), level), test) for test in tests)
        results = self.run_jobs(jobs, self.get_limits(extra_seconds=2))
        return [set(read_events(run.stderr, EventKind.COVERAGE)) for _, run, _ in results]

    def passes_all_tests(self, patch: Patch) -> bool:
        tests = [*self.failing_tests, *self.passing_tests]
        jobs = ((test, self.encode_setting(patch, self.get_fuel_limit(test)), test) for test in tests)
        with closing(self.run_jobs(jobs, self.estimate_mutant_limits())) as results:
            return all(has_passed for *_, has_passed in results)

    def encode_setting(
        self, patch: Patch, fuel: int, report_level: ReportLevel = ReportLevel.NONE, predicate_mask: str = "0"
    ) -> str:
        """Return "" if the mutations of `patch` cannot be active together."""
        return self.schemata.encode_setting(patch, fuel, report_level, predicate_mask) or ""

    def run_jobs[Tag](
        self, jobs: Iterable[tuple[Tag, str, TestCase]], limits: Limits
    ) -> Generator[tuple[Tag, RunResult, bool]]:
        """For each (tag, setting, test), yield the tag, the run, and whether the test passed."""
        requested, completed = tee(jobs)
        may_reuse_classes = self.schemata.may_reuse_classes
        requests = (
            RunRequest(test.text, setting, may_reuse_classes=may_reuse_classes) for _, setting, test in requested
        )
        with closing(self.program.run_batch(requests, limits)) as runs:
            for run, (tag, _, test) in zip(runs, completed):
                yield (
                    tag,
                    run,
                    determine_verdict(test.answer, run, is_multiline_answer=test.is_multiline_answer) == Verdict.PASSED,
                )
