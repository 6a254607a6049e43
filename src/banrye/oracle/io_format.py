"""Black-box detection of a program's I/O format, and an adapter that converts it to the puzzle's format.

Samsung's practice site teaches people to read a test count T first and to print `#1 answer`.
"""

import re
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import islice, takewhile, tee

from banrye.generation.generators import TestCase, generate_cached_tests
from banrye.generation.parsed_input import parse_structure
from banrye.kit.puzzle import Puzzle
from banrye.kit.shapes import Size
from banrye.model.errors import Notice
from banrye.model.program import BatchRunner, Limits, Program, RunRequest, RunResult, SourceCode, Verdict
from banrye.model.text import Text
from banrye.oracle.checker import OutputChecker
from banrye.oracle.testing import run_test
from banrye.oracle.verdicts import determine_verdict
from banrye.reduction.batches import MultiCaseInput, add_case_count

READS_TEST_COUNT = Notice(
    "test_count",
    Text(
        "It reads a test count first. The exam gives one; Baekjoon and Codetree don't.",
        "첫 줄에서 테스트 케이스 수를 읽습니다. 실제 시험에는 그 줄이 있지만 백준과 코드트리에는 없습니다.",
    ),
)
PRINTS_LABEL = Notice(
    "case_label",
    Text(
        "It prints `#1` before its answer. The exam wants that; Baekjoon and Codetree reject it.",
        "답 앞에 `#1`을 붙입니다. 실제 시험에서는 맞는 형식이지만 백준과 코드트리에서는 오답입니다.",
    ),
)

_LABEL = re.compile(r"^# ?1\b:?\s*", re.MULTILINE)
_ANY_LABEL = re.compile(r"^# ?\d+\b:?\s*", re.MULTILINE)
_PROBE_COUNT = 6
_PROBE_SECONDS = 1.5  # a program that misreads its input often loops


@dataclass(frozen=True)
class FormatAdapter(BatchRunner):
    """A `Program` that supplies the test count to `program` and strips its case labels, as needed."""

    program: Program
    has_case_count: bool = False
    has_case_labels: bool = False
    prints_answer_last: bool = False

    @property
    def name(self) -> str:
        return self.program.name

    @property
    def code(self) -> SourceCode | None:
        return self.program.code

    @property
    def warnings(self) -> Sequence[Notice]:
        return [
            *self.program.warnings,
            *[READS_TEST_COUNT] * self.has_case_count,
            *[PRINTS_LABEL] * self.has_case_labels,
        ]

    def run_isolated(self, text: str, limits: Limits) -> RunResult:
        return self._adapt_result(self.program.run_isolated(self._adapt_input(text), limits), text)

    def run_batch(self, requests: Iterable[RunRequest], limits: Limits) -> Generator[RunResult]:
        input_requests, result_requests = tee(requests)
        adapted = (request._replace(input_text=self._adapt_input(request.input_text)) for request in input_requests)
        with closing(self.program.run_batch(adapted, limits)) as results:
            yield from map(self._adapt_result, results, (request.input_text for request in result_requests))

    def build_variant(self, text: str) -> Program:
        return replace(self, program=self.program.build_variant(text))

    def run_sanitizers(self, texts: Iterable[str], limits: Limits) -> Sequence[Notice]:
        return self.program.run_sanitizers(map(self._adapt_input, texts), limits)

    def iterate_missing_file_variants(self, *, including_stdin: bool = False) -> Iterator[Program]:
        return (
            replace(self, program=program)
            for program in self.program.iterate_missing_file_variants(including_stdin=including_stdin)
        )

    def _adapt_input(self, text: str) -> str:
        return add_case_count(text) if self.has_case_count else text

    def _adapt_result(self, run: RunResult, text: str) -> RunResult:
        stdout = run.stdout
        if self.has_case_labels:
            stdout = strip_case_labels(stdout) if isinstance(text, MultiCaseInput) else _LABEL.sub("", stdout, count=1)
        return replace(run, stdout=stdout, prints_answer_last=self.prints_answer_last)


def strip_case_labels(output: str) -> str:
    return _ANY_LABEL.sub("", output)


def detect_io_format(puzzle: Puzzle, program: Program, limits: Limits) -> FormatAdapter:
    probes, limits = _select_probes(puzzle), limits.cap_cpu_time(_PROBE_SECONDS)
    may_add_count = not parse_structure(puzzle, probes[0].text).has_case_count
    adapter, correct_count = _select_format(program, probes, limits, may_add_count)
    # A judge has no local files, so prefer a variant that does as well without them.
    for variant in program.iterate_missing_file_variants():
        variant_adapter, variant_correct_count = _select_format(variant, probes, limits, may_add_count)
        if variant_correct_count >= max(correct_count, 2):
            return variant_adapter
    return adapter


def is_correct_without_files(adapter: FormatAdapter, tests: list[TestCase], limits: Limits) -> bool:
    """Return whether the program passes `tests` when no file that it opens exists, as on a judge."""
    variant = next(adapter.iterate_missing_file_variants(including_stdin=True), None)
    return variant is not None and all(run_test(variant, test, limits).verdict == Verdict.PASSED for test in tests)


def is_exam_format(adapter: FormatAdapter, tests: list[TestCase]) -> bool:
    """Return whether the program reads a test count or prints `#1`, as the exam requires."""
    return adapter.has_case_count or adapter.has_case_labels or any(_LABEL.match(test.answer) for test in tests)


def _select_format(
    program: Program, probes: list[TestCase], limits: Limits, may_add_count: bool
) -> tuple[FormatAdapter, int]:
    plain, plain_correct = _probe_format(FormatAdapter(program), probes, limits)
    if may_add_count and plain_correct <= len(probes) // 2:
        multi_case, multi_case_correct = _probe_format(FormatAdapter(program, has_case_count=True), probes, limits)
        # One more correct answer can be a coincidence. A label in every output, where there was none, cannot.
        if multi_case_correct > plain_correct + 1 or (multi_case.has_case_labels and not plain.has_case_labels):
            return multi_case, multi_case_correct
    return plain, plain_correct


def _select_probes(puzzle: Puzzle) -> list[TestCase]:
    tests = islice(generate_cached_tests(puzzle, Size.SMALL, "form"), 4 * _PROBE_COUNT)
    return select_distinct_tests(test for test in tests if test.answer not in ("0", ""))


def select_distinct_tests(tests: Iterable[TestCase]) -> list[TestCase]:
    """Return a few of `tests` with distinct answers, so that no constant output passes them."""
    return list({test.answer: test for test in tests}.values())[:_PROBE_COUNT]


def _probe_format(adapter: FormatAdapter, probes: list[TestCase], limits: Limits) -> tuple[FormatAdapter, int]:
    """Run `probes`, and return `adapter` with its output format filled in, and the number of correct answers."""
    label_flags, answer_last_flags = [], []  # one per completed run; one per correct run
    with closing(adapter.run_inputs([test.text for test in probes], limits)) as runs:
        for run, test in zip(takewhile(lambda run: not run.exceeded_limit, runs), probes):
            if run.exit_code == 0:
                is_label_required = bool(_LABEL.match(test.answer))
                label_flags.append(
                    not is_label_required and re.findall(r"^# ?(\d+)\b", run.stdout, re.MULTILINE) == ["1"]
                )
                unlabeled = run if is_label_required else replace(run, stdout=_LABEL.sub("", run.stdout))
                if (
                    determine_verdict(test.answer, unlabeled, is_multiline_answer=test.is_multiline_answer)
                    != Verdict.WRONG_ANSWER
                ):
                    answer_last_flags.append(
                        OutputChecker(test.answer, test.is_multiline_answer).matches_last_token(run.stdout)
                    )
    return replace(
        adapter,
        has_case_labels=bool(label_flags) and all(label_flags),
        prints_answer_last=len(answer_last_flags) > 1 and all(answer_last_flags),
    ), len(answer_last_flags)
