"""Execution of tests on a program, with a verdict for each."""

from collections.abc import Generator, Iterable
from contextlib import closing
from itertools import tee
from typing import NamedTuple

from banrye.generation.generators import TestCase
from banrye.model.program import Limits, Program, RunResult, Verdict
from banrye.oracle.verdicts import determine_verdict


class TestResult(NamedTuple):
    test: TestCase
    run: RunResult
    verdict: Verdict

    @property
    def is_wrong_or_crashed(self) -> bool:
        """Whether the program terminated by itself without the answer. Only such a failure can be explained."""
        return self.verdict in (Verdict.WRONG_ANSWER, Verdict.RUNTIME_ERROR)


def run_test(program: Program, test: TestCase, limits: Limits) -> TestResult:
    """Run `test` in a new process, so that no earlier run can affect the verdict."""
    run = program.run_isolated(test.text, limits)
    return TestResult(test, run, determine_verdict(test.answer, run, is_multiline_answer=test.is_multiline_answer))


def run_tests(program: Program, tests: Iterable[TestCase], limits: Limits) -> Generator[TestResult]:
    """Run `tests` in persistent mode. A failure is unconfirmed until `run_test` reproduces it."""
    input_tests, result_tests = tee(tests)
    with closing(program.run_inputs((test.text for test in input_tests), limits)) as runs:
        for run, test in zip(runs, result_tests):
            yield TestResult(
                test, run, determine_verdict(test.answer, run, is_multiline_answer=test.is_multiline_answer)
            )
