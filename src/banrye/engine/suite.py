"""Running a fixed suite, as `judge` does."""

from collections.abc import Mapping

from banrye.engine.fuzzer import Fuzzer
from banrye.generation.generators import TestCase
from banrye.model.program import LIMIT_VERDICTS, Verdict
from banrye.model.results import SuiteSummary
from banrye.model.text import Text
from banrye.oracle.testing import TestResult, run_test
from banrye.oracle.verdicts import build_counterexample


def run_suite(fuzzer: Fuzzer, tests: Mapping[str, TestCase]) -> tuple[SuiteSummary, TestResult | None]:
    """Run each test in a new process, until one exceeds a limit twice. A wrong answer or a crash is reduced."""
    results: dict[str, TestResult] = {}
    for name, test in tests.items():
        status = f"{len(results) + 1}/{len(tests)}"
        fuzzer.on_progress(Text(status, status))
        result = run_test(fuzzer.program, test, fuzzer.limits)
        if result.verdict in LIMIT_VERDICTS:  # a busy machine can push one run over a limit
            result = run_test(fuzzer.program, test, fuzzer.limits)
        results[name] = fuzzer.record_result(result)
        if result.verdict in LIMIT_VERDICTS:
            break
    failing_names = [name for name, result in results.items() if result.verdict != Verdict.PASSED]
    # Debug output can hide a wrong answer, which matters more.
    name_to_report = min(
        failing_names, key=lambda name: results[name].verdict == Verdict.PRESENTATION_ERROR, default=None
    )
    failure = results[name_to_report] if name_to_report else None
    summary = SuiteSummary(
        passed=fuzzer.passed_count,
        max_cpu_seconds=round(max(result.run.cpu_seconds for result in results.values()), 3),
        peak_memory_mb=round(max(result.run.peak_memory_mb for result in results.values()), 1),
        failing_case=name_to_report,
        counterexample=failure and build_counterexample(failure.test, failure.run),
    )
    if failure and failure.is_wrong_or_crashed:
        failure = fuzzer.reduce_and_reproduce(failure) or failure
    return summary, failure
