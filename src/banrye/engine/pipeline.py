"""The engine: it builds a program, selects its puzzle and its tests, and runs the phases of a hunt in order."""

from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, closing
from dataclasses import dataclass, field
from pathlib import PurePath

from banrye.engine.explanation import Explainer
from banrye.engine.failure_database import FailureDatabase
from banrye.engine.fuzzer import Fuzzer
from banrye.engine.submission import check_submission
from banrye.engine.suite import run_suite
from banrye.engine.test_sources import GivenTestsSource, PuzzleSource, TestSource, parse_user_input
from banrye.generation.generators import TestCase
from banrye.identification.mismatch import detect_failed_variants, detect_other_puzzle
from banrye.identification.selection import Evidence, identify_puzzle
from banrye.kit.puzzle import Puzzle
from banrye.model.errors import Notice
from banrye.model.findings import (
    BuildFailed,
    Finding,
    FindingListener,
    PuzzleSelected,
    SuiteGraded,
    VerdictReached,
    fold_findings,
)
from banrye.model.program import CompileError, Program, Verdict
from banrye.model.results import HuntResult, ResourceUsage
from banrye.model.settings import Settings
from banrye.model.text import Text
from banrye.oracle.checker import find_first_mismatch
from banrye.oracle.io_format import FormatAdapter, detect_io_format
from banrye.oracle.limits import describe_limits
from banrye.oracle.testing import TestResult
from banrye.oracle.verdicts import build_counterexample


@dataclass
class Engine:
    """One hunt of one program. With neither `puzzle` nor `reference`, the puzzle is identified from the program."""

    open_program: Callable[[], AbstractContextManager[Program]]  # may raise CompileError
    settings: Settings
    puzzle: Puzzle | None = None  # `run` sets it once it is identified
    reference: TestSource | None = None  # for a puzzle that banrye lacks
    get_suite: Callable[[Puzzle], Mapping[str, TestCase]] | None = None  # named tests, in place of a search
    path: PurePath | None = None  # the solution's, which may name its puzzle
    database: FailureDatabase = field(default_factory=FailureDatabase)
    on_progress: Callable[[Text], None] = lambda _: None
    on_suspect: Callable[[TestCase], None] = lambda _: None  # gets each failing test before it is reproduced
    _evidence: Evidence | None = None  # how the puzzle was identified

    def collect_result(self, on_finding: FindingListener = lambda *_: None) -> HuntResult:
        with closing(self.run()) as findings:
            return fold_findings(findings, on_finding)

    def run(self) -> Generator[Finding]:
        source = self.reference
        if self.puzzle:
            yield PuzzleSelected(puzzle_id=self.puzzle.id, selection_note=None)
            source = self._create_source(self.puzzle)
        with ExitStack() as stack:
            try:
                program = stack.enter_context(self.open_program())
            except CompileError as error:
                line = next(iter(error.lines), None)
                yield BuildFailed(seed=self.settings.seed, compiler_output=str(error), compile_error_line=line)
                return
            if not source:
                self.on_progress(Text("Working out which puzzle it solves", "어느 문제의 풀이인지 알아보는 중"))
                identification = identify_puzzle(program, self.path)
                self.puzzle, self._evidence = identification
                yield PuzzleSelected(puzzle_id=self.puzzle.id, selection_note=identification.note)
                source = self._create_source(self.puzzle)
            yield from self._run_phases(program, source)

    def _create_source(self, puzzle: Puzzle) -> TestSource:
        seed, text = self.settings.seed, self.settings.input
        if self.get_suite:
            return GivenTestsSource(puzzle, seed, list(self.get_suite(puzzle).values()))
        if text is not None:
            return GivenTestsSource(puzzle, seed, [parse_user_input(puzzle, text)])
        return PuzzleSource(puzzle, seed)

    def _run_phases(self, original: Program, source: TestSource) -> Iterator[Finding]:
        puzzle, limits = source.puzzle, source.select_limits(original, self.settings)
        program = detect_io_format(puzzle, original, limits) if puzzle else FormatAdapter(original)
        fuzzer = Fuzzer(source, program, limits, self.on_progress, self.on_suspect)

        previous = self.database.load_failure(source) if self.settings.should_retry else None
        failure, retry_status = fuzzer.retry_failure(*previous) if previous else (None, None)
        if puzzle and self.get_suite:
            summary, failure = run_suite(fuzzer, self.get_suite(puzzle))
            yield SuiteGraded(suite_summary=summary)
        else:
            failure = failure or fuzzer.search_failure(self.settings.search_time)
        if not failure or failure.verdict == Verdict.PRESENTATION_ERROR:
            failure = fuzzer.search_undefined_behavior() or failure
        if failure or previous:
            self.database.save_failure(source, failure)

        warnings, blocking_line = check_submission(fuzzer, has_failed=bool(failure))
        passing_verdict = Verdict.NOT_SUBMITTABLE if blocking_line else Verdict.PASSED
        warnings = [*self._detect_mismatch(fuzzer, failure), *warnings, *fuzzer.warnings]
        slowest = fuzzer.slowest and fuzzer.slowest.run
        yield VerdictReached(
            verdict=failure.verdict if failure else passing_verdict,
            cases_run=fuzzer.cases_run,
            seed=self.settings.seed,
            warnings=[*warnings, *source.collect_warnings(failure, fuzzer.cases_run)],
            counterexample=failure and build_counterexample(failure.test, failure.run),
            output_line=failure and find_first_mismatch(failure.test.answer, failure.run.stdout),
            last_counterexample=retry_status,
            look_at=blocking_line,
            slowest=ResourceUsage(slowest.cpu_seconds, slowest.peak_memory_mb, describe_limits(puzzle, program))
            if puzzle and slowest
            else None,
            source=program.code.text if program.code else "",
            has_case_count=program.has_case_count,
        )
        yield from Explainer(fuzzer, self.settings.phases).explain_verdict(failure)

    def _detect_mismatch(self, fuzzer: Fuzzer, failure: TestResult | None) -> list[Notice]:
        """Return a warning if the verdict would be different for another puzzle that the author may have meant."""
        puzzle, program = fuzzer.source.puzzle, fuzzer.program.program
        if puzzle and failure:
            return detect_other_puzzle(puzzle, program, failure.test.text, fuzzer.passed_count)
        return detect_failed_variants(puzzle, program) if puzzle and self._evidence is Evidence.ANSWERS else []
