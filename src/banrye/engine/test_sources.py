"""Where a hunt's tests come from: a puzzle's generators, or the user's own inputs. reference.py has a third source."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import override

from banrye.generation.generators import (
    QUERY_SMALL_TEST_COUNT,
    TestCase,
    build_suite,
    generate_fuzzing_tests,
    generate_largest_tests,
    generate_mixed_tests,
    generate_tests,
    iterate_corpus_tests,
)
from banrye.generation.parsed_input import normalize_input
from banrye.kit.multi_case import split_cases
from banrye.kit.puzzle import Puzzle
from banrye.kit.shapes import Size
from banrye.model.budget import Budget
from banrye.model.errors import InputError, Notice, VerdictNote
from banrye.model.program import Limits, Program, Verdict
from banrye.model.settings import Settings
from banrye.model.text import Text
from banrye.oracle.limits import select_limits
from banrye.oracle.testing import TestResult
from banrye.oracle.verdicts import list_assumption_warnings
from banrye.reduction.batches import build_batch, interleave_batches, reduce_batch
from banrye.reduction.reducer import FailureFinder, reduce_test
from banrye.repair.inputs import GivenRepairTests, PuzzleRepairTests, RepairTests

SUFFICIENT_CASE_COUNT = 200  # a pass after fewer generated tests gets the warning `short_search`
_REPAIR_BATCH_TEST_COUNT = 100

_ILLEGAL_INPUT = Text(
    "This input is not legal, so failing on it would not make a program wrong.",
    "조건에 맞지 않는 입력이라, 여기서 틀려도 틀린 풀이는 아닙니다.",
)
_SHORT_SEARCH = Text(
    "Only {count} inputs were tried in the time, too few to mean much. "
    "The command searches longer with `--search-time 120`.",
    "시간 안에 입력을 {count}개밖에 돌려 보지 못해서 이 결과만으로는 안심할 수 없습니다. "
    "명령 뒤에 `--search-time 120`을 붙이면 더 오래 찾습니다.",
)
_STATE_LEAK = Text(
    "Each of these cases gets the right answer when it is run alone, so something is left over from one to the next. "
    "Reset every global array, queue and counter at the start of each case, and read all of a case's input even if "
    "its game ends early.",
    "케이스를 하나씩 따로 돌리면 모두 맞습니다. 앞 케이스의 값이 다음 케이스에 남아 있는 것입니다. "
    "케이스를 시작할 때마다 전역 배열, 큐, 변수를 초기화하고, 게임이 일찍 끝나도 입력은 끝까지 읽으세요.",
)
_MISSING_LINE_BREAK = Text(
    "With several cases in one run, each answer has to start on a line of its own.",
    "케이스가 여러 개일 때는 답마다 줄을 바꿔 출력해야 합니다.",
)


class TestSource(ABC):
    """Supplies a hunt's tests with their expected outputs, and reduces a failing one."""

    puzzle: Puzzle | None = None
    is_exhaustive = False  # whether the required tests are all there are, because the user gave them
    early_test_count = 150  # optional tests that precede the costly required ones, which are slow to run and reduce
    min_repair_case_count = 0  # a repair that has passed fewer tests is not reported

    def __init__(self, seed: int) -> None:
        self.seed = seed

    @abstractmethod
    def select_limits(self, program: Program, settings: Settings) -> Limits: ...

    @abstractmethod
    def parse_test(self, text: str) -> TestCase | None:
        """Return the test for a stored input, or None if it has no expected output."""

    @abstractmethod
    def generate_required_tests(self, has_case_count: bool) -> Iterable[TestCase]:
        """Return the tests that a pass must include, the cheapest first."""

    @abstractmethod
    def generate_optional_tests(self, has_case_count: bool) -> Iterable[TestCase]:
        """Return the tests that fill the search time. They may be endless."""

    @abstractmethod
    def generate_small_tests(self) -> Iterable[TestCase]: ...

    @abstractmethod
    def generate_sanitizer_tests(self) -> Iterable[TestCase]: ...

    @abstractmethod
    def reduce_test(self, test: TestCase, find_failure: FailureFinder, budget: Budget) -> TestCase: ...

    @abstractmethod
    def create_repair_tests(self, failing_test: TestCase) -> RepairTests: ...

    def verify_expected_output(self, test: TestCase) -> None:  # noqa: B027
        """Raise BanryeError if `test.answer` is too unreliable to fail a program with."""

    def collect_warnings(self, failure: TestResult | None, cases_run: int) -> list[Notice]:
        is_short = not (failure or self.is_exhaustive) and cases_run < SUFFICIENT_CASE_COUNT
        return [Notice("short_search", _SHORT_SEARCH.format(count=cases_run))] if is_short else []


class PuzzleSource(TestSource):
    """The seed corpus and the generators of a puzzle."""

    puzzle: Puzzle

    def __init__(self, puzzle: Puzzle, seed: int) -> None:
        super().__init__(seed)
        self.puzzle = puzzle
        if puzzle.metadata.kind == "queries":  # its largest tests can use up the search time
            self.early_test_count = QUERY_SMALL_TEST_COUNT

    @override
    def select_limits(self, program: Program, settings: Settings) -> Limits:
        return select_limits(self.puzzle, program, settings.time_limit, settings.memory_limit)

    @override
    def parse_test(self, text: str) -> TestCase | None:
        try:
            return parse_user_input(self.puzzle, text)
        except InputError:
            return None

    @override
    def generate_required_tests(self, has_case_count: bool) -> Iterable[TestCase]:
        return chain(iterate_corpus_tests(self.puzzle), generate_largest_tests(self.puzzle, self.seed))

    @override
    def generate_optional_tests(self, has_case_count: bool) -> Iterable[TestCase]:
        tests = generate_fuzzing_tests(self.puzzle, self.seed)
        return interleave_batches(tests) if has_case_count else tests

    @override
    def generate_small_tests(self) -> Iterable[TestCase]:
        return generate_tests(self.puzzle, Size.SMALL, self.seed)

    @override
    def generate_sanitizer_tests(self) -> Iterator[TestCase]:
        yield from build_suite(self.puzzle).values()  # lazily, since only C and C++ have sanitizers

    @override
    def reduce_test(self, test: TestCase, find_failure: FailureFinder, budget: Budget) -> TestCase:
        reduce = reduce_batch if test.cases else reduce_test
        return reduce(self.puzzle, test, find_failure, budget=budget, seed=self.seed)

    @override
    def create_repair_tests(self, failing_test: TestCase) -> RepairTests:
        if not failing_test.cases:
            return PuzzleRepairTests(self.puzzle, self.seed)
        small_tests = interleave_batches(generate_tests(self.puzzle, Size.SMALL, f"repair/{self.seed}"))
        held_out_tests = interleave_batches(generate_mixed_tests(self.puzzle, self.seed + 1))
        return GivenRepairTests(islice(small_tests, _REPAIR_BATCH_TEST_COUNT), held_out_tests)

    @override
    def collect_warnings(self, failure: TestResult | None, cases_run: int) -> list[Notice]:
        if not failure:
            return super().collect_warnings(failure, cases_run)
        message = _MISSING_LINE_BREAK if failure.verdict == Verdict.PRESENTATION_ERROR else _STATE_LEAK
        state_leak = [VerdictNote("missing_reset", message)] if failure.test.cases else []
        return [*state_leak, *list_assumption_warnings(self.puzzle)]


class GivenTestsSource(PuzzleSource):
    """Given tests of a puzzle, in place of a search."""

    is_exhaustive = True

    def __init__(self, puzzle: Puzzle, seed: int, tests: Sequence[TestCase]) -> None:
        super().__init__(puzzle, seed)
        self._tests = tests

    @override
    def generate_required_tests(self, has_case_count: bool) -> Iterable[TestCase]:
        return self._tests if has_case_count else self.generate_sanitizer_tests()

    @override
    def generate_optional_tests(self, has_case_count: bool) -> Iterable[TestCase]:
        return ()

    @override
    def generate_sanitizer_tests(self) -> Iterator[TestCase]:
        return (case for test in self._tests for case in test.cases or [test])


def parse_user_input(puzzle: Puzzle, text: str) -> TestCase:
    """Return the test for `text`, which may start with a case count. Raise InputError unless it is legal."""
    return build_batch([_parse_case(puzzle, case) for case in split_cases(puzzle, text)])


def _parse_case(puzzle: Puzzle, text: str) -> TestCase:
    evaluation = puzzle.evaluate_input(text)
    if evaluation.problems:
        raise InputError("illegal_input", sum((problem.message for problem in evaluation.problems), _ILLEGAL_INPUT))
    return TestCase(normalize_input(puzzle, text), evaluation.answer, evaluation.cost, evaluation.is_multiline_answer)
