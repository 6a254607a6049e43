"""Differential testing for a puzzle that banrye lacks: a reference program gives the expected outputs."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from itertools import chain, count, islice, takewhile, tee
from typing import override

from banrye.engine.test_sources import SUFFICIENT_CASE_COUNT, TestSource
from banrye.generation.generators import TestCase, get_sort_key
from banrye.kit.puzzle import COST_PER_TOKEN
from banrye.model.budget import Budget
from banrye.model.errors import BanryeError, Notice
from banrye.model.program import Limits, Program, RunRequest, RunResult
from banrye.model.settings import Settings
from banrye.model.text import Text
from banrye.oracle.checker import split_output_lines
from banrye.oracle.testing import TestResult
from banrye.reduction.reducer import FailureFinder
from banrye.repair.inputs import GivenRepairTests, RepairTests

_DEFAULT_SECONDS, _DEFAULT_MEMORY_MB = 10, 512  # lenient, since the puzzle's limits are unknown
_TRUSTED_LIMITS = Limits(cpu_seconds=30, memory_mb=2048)  # for the reference and the generator
_ERROR_LINE_COUNT = 6
_MAX_CONSECUTIVE_REPEATS = 100  # after which a generator is taken to have no new input
_MAX_INITIAL_FAILURES = 20  # of the reference, before it has answered any input
_REDUCTION_SECONDS = 1.5
_VERIFICATION_RUN_COUNT = 12
_EXTRA_REPAIR_TEST_COUNT = 60
_SANITIZER_TEST_COUNT = 50

_GENERATOR_FAILS = Text(
    "The generator {name} printed no input for the seed {seed}. It gets the seed as its first argument.\n{reason}",
    "입력 생성기 {name}: 시드가 {seed}일 때 입력을 출력하지 못했습니다. 시드는 첫 번째 인자로 넘어갑니다.\n{reason}",
)
_CONSTANT_GENERATOR = Text(
    "The generator printed the same input for every seed, so a pass would mean nothing. "
    "Make it use its first argument as the seed of its random numbers.",
    "입력 생성기가 시드와 상관없이 같은 입력만 출력해서 제대로 비교할 수 없습니다. "
    "첫 번째 인자를 시드로 받아 매번 다른 입력을 만들게 고쳐 주세요.",
)
_FEW_INPUTS = Text(
    "The generator has only {count} different inputs that the reference answers, too few to mean much.",
    "입력 생성기로 비교할 수 있는 입력이 {count}가지뿐이라 이 결과만으로는 안심할 수 없습니다.",
)
_NO_ANSWER = Text(
    "The reference {name} answered none of the inputs. Are they in the puzzle's form, and does it print its answer?"
    "\n{reason}",
    "정답 코드 {name}: 어떤 입력에도 답을 내지 못했습니다. 입력 형식이 문제와 같은지, 답을 출력하는지 확인하세요."
    "\n{reason}",
)
_NONDETERMINISTIC = Text(
    "The reference {name} gave different answers to one input, so it can't decide what is right. The input:\n{input}",
    "정답 코드 {name}: 같은 입력인데 실행할 때마다 답이 달라서 기준으로 삼을 수 없습니다. 그 입력:\n{input}",
)
_SOME_UNANSWERED = Text(
    "The reference gave no answer to {count} of the inputs, so they were left out. They may break the puzzle's bounds.",
    "입력 {count}개는 정답 코드도 답을 내지 못해서 뺐습니다. 문제의 조건에 어긋나는 입력일 수 있습니다.",
)
_UNCHECKED = Text(
    "The right answer here is what {name} prints. banrye doesn't know this puzzle, so check that the input is legal.",
    "여기서 정답은 {name}의 출력입니다. banrye가 모르는 문제이니 입력이 조건에 맞는지는 직접 확인하세요.",
)


def run_generator(generator: Program, first_seed: int) -> Generator[str]:
    """Yield the distinct inputs that `generator` prints for consecutive seeds."""
    seen_hashes, repeat_count = set[int](), 0
    requests = (RunRequest("", argument=str(seed)) for seed in count(first_seed))
    with closing(generator.run_batch(requests, _TRUSTED_LIMITS)) as runs:
        for seed, run in enumerate(runs, first_seed):
            if not _has_output(run):
                message = _GENERATOR_FAILS.format(name=generator.name, seed=seed, reason=_describe_failure(run))
                raise BanryeError("generator_fails", message)
            if hash(run.stdout) not in seen_hashes:
                seen_hashes.add(hash(run.stdout))
                repeat_count = 0
                yield run.stdout
            elif (repeat_count := repeat_count + 1) == _MAX_CONSECUTIVE_REPEATS:
                return


class ReferenceSource(TestSource):
    """The user's inputs, answered by `reference`. Legality is unknown, so an input is never edited, only selected."""

    min_repair_case_count = 20  # hundreds of wrong edits pass any few tests

    def __init__(self, reference: Program, inputs: Iterable[str], seed: int, *, is_exhaustive: bool) -> None:
        super().__init__(seed)
        self.is_exhaustive = is_exhaustive
        self._reference, self._inputs = reference, iter(inputs)
        self._tests: list[TestCase] = []  # those answered so far
        self._failure_reasons: list[str] = []  # one for each input that was not
        self._new_tests = self._answer_inputs()
        self._is_depleted = False

    @override
    def select_limits(self, program: Program, settings: Settings) -> Limits:
        return Limits(settings.time_limit or _DEFAULT_SECONDS, settings.memory_limit or _DEFAULT_MEMORY_MB)

    @override
    def parse_test(self, text: str) -> TestCase | None:
        return _build_test(text, self._reference.run_isolated(text, _TRUSTED_LIMITS))

    @override
    def generate_required_tests(self, has_case_count: bool) -> Iterable[TestCase]:
        return islice(self._iterate_tests(), None if self.is_exhaustive else 2)

    @override
    def generate_optional_tests(self, has_case_count: bool) -> Iterable[TestCase]:
        return () if self.is_exhaustive else islice(self._iterate_tests(), 2, None)

    @override
    def generate_small_tests(self) -> Iterable[TestCase]:
        return sorted(self._tests, key=get_sort_key)

    @override
    def generate_sanitizer_tests(self) -> Iterable[TestCase]:
        return self._tests[:_SANITIZER_TEST_COUNT]

    @override
    def reduce_test(self, test: TestCase, find_failure: FailureFinder, budget: Budget) -> TestCase:
        """Return the smallest failing test among those seen, and those generated in `_REDUCTION_SECONDS`."""
        generation_budget = Budget(_REDUCTION_SECONDS)
        while True:
            max_key = get_sort_key(test)
            new_tests = takewhile(lambda _: not generation_budget.is_expired, self._iterate_tests(len(self._tests)))
            candidates = chain(self.generate_small_tests(), new_tests)
            if not (smaller := find_failure(each for each in candidates if get_sort_key(each) < max_key)):
                return test
            test = smaller

    @override
    def create_repair_tests(self, failing_test: TestCase) -> RepairTests:
        known_tests = list(islice(self._iterate_tests(), len(self._tests) + _EXTRA_REPAIR_TEST_COUNT))
        return GivenRepairTests(known_tests, chain(self._iterate_tests(len(known_tests)), known_tests))

    @override
    def verify_expected_output(self, test: TestCase) -> None:
        """Run the reference again on `test` several times, and on the first tests once."""
        tests = [test] * _VERIFICATION_RUN_COUNT + self._tests[:_VERIFICATION_RUN_COUNT]
        for expected in tests:
            if self.parse_test(expected.text) != expected:
                message = _NONDETERMINISTIC.format(name=self._reference.name, input=expected.text[:500].rstrip())
                raise BanryeError("reference_fails", message)

    @override
    def collect_warnings(self, failure: TestResult | None, cases_run: int) -> list[Notice]:
        warnings = super().collect_warnings(failure, cases_run)
        if failure:
            warnings = [Notice("unchecked_input", _UNCHECKED.format(name=self._reference.name))]
        elif self._is_depleted and not self.is_exhaustive and len(self._tests) < SUFFICIENT_CASE_COUNT:
            if len(self._tests) + len(self._failure_reasons) == 1:
                raise BanryeError("generator_fails", _CONSTANT_GENERATOR)
            warnings = [Notice("short_search", _FEW_INPUTS.format(count=len(self._tests)))]
        if self._failure_reasons:
            warnings.insert(0, Notice("reference_fails", _SOME_UNANSWERED.format(count=len(self._failure_reasons))))
        return warnings

    def close(self) -> None:
        self._new_tests.close()

    def _iterate_tests(self, start_index: int = 0) -> Iterator[TestCase]:
        """Yield the tests from `start_index` on. Each input is answered once, however many iterations there are."""
        for index in count(start_index):
            if index == len(self._tests):
                if not (test := next(self._new_tests, None)):
                    return
                self._tests.append(test)
            yield self._tests[index]

    def _answer_inputs(self) -> Generator[TestCase]:
        """Skip the inputs that the reference gives no answer to, since they may be illegal."""
        sent_inputs, answered_inputs = tee(self._inputs)
        with closing(self._reference.run_inputs(sent_inputs, _TRUSTED_LIMITS)) as runs:
            for run, text in zip(runs, answered_inputs):
                if test := _build_test(text, run):
                    yield test
                    continue
                self._failure_reasons.append(_describe_failure(run))
                if not self._tests and len(self._failure_reasons) == _MAX_INITIAL_FAILURES:
                    break
        self._is_depleted = True
        if not self._tests:
            message = _NO_ANSWER.format(name=self._reference.name, reason=self._failure_reasons[0])
            raise BanryeError("reference_fails", message)


def _build_test(text: str, run: RunResult) -> TestCase | None:
    answer, cost = "\n".join(split_output_lines(run.stdout)), COST_PER_TOKEN * len(text.split())
    return TestCase(text, answer, cost, is_multiline_answer=False) if _has_output(run) else None


def _has_output(run: RunResult) -> bool:
    return run.exit_code == 0 and not run.exceeded_limit and bool(run.stdout.strip())


def _describe_failure(run: RunResult) -> str:
    """Omit Python's traceback heading, which would look like a crash of banrye."""
    lines = [line for line in run.stderr.strip().splitlines() if not line.startswith("Traceback")]
    return run.exceeded_limit or "\n".join(lines[-_ERROR_LINE_COUNT:])
