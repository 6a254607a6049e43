"""The site's adapter over the engine: it takes pasted code and returns the reply that the page shows."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from banrye.browser.host import Host
from banrye.browser.language_detection import detect_languages
from banrye.browser.program import BrowserProgram, ResourceExhaustionError, UnsupportedProgramError
from banrye.browser.python_program import MisspelledModuleError, PythonProgram
from banrye.browser.validation import FailureValidator
from banrye.browser.wasm_program import WasmProgram, compile_program
from banrye.engine.failure_database import FailureDatabase
from banrye.engine.performance import is_small_input
from banrye.engine.pipeline import Engine
from banrye.generation.generators import TestCase
from banrye.identification.hints import find_comment_hints
from banrye.identification.selection import AmbiguousPuzzleError
from banrye.kit.puzzle import Puzzle
from banrye.model.findings import CauseFound, Finding, PuzzleSelected, VerdictReached
from banrye.model.program import CORRECT_ANSWER_VERDICTS, Limits, SourceCode, Verdict
from banrye.model.results import HuntResult
from banrye.model.settings import Phase, Settings
from banrye.profiling.hotspots import profile_program
from banrye.puzzles import find_puzzle
from banrye.reporting.listing import apply_repair
from banrye.reporting.page_data import PageData, build_hunt_data

_REDUCTION_TIMEOUT_SECONDS = 3  # per run, so that an infinite loop does not delay a known counterexample
_PROFILING_SECONDS = 1
_MEMORY_MB = 1024  # the worker enforces this limit itself


def run_hunt(
    host: Host, puzzle: str | None, source: str, timeout_seconds: float, failing_input: str | None
) -> PageData:
    """If `failing_input` is given, which comes from an interrupted hunt, only that input is tested."""
    named_puzzle = find_puzzle(puzzle) if puzzle else None
    if detect_languages(source) == ["java"]:
        hinted_puzzle_id = next(iter(find_comment_hints(SourceCode("java", source))), None)
        return {"kind": "foreign", "suffix": ".java", "puzzle": named_puzzle.id if named_puzzle else hinted_puzzle_id}
    try:
        return _BrowserHunt(host, named_puzzle, source, timeout_seconds, failing_input).run_engine()
    except AmbiguousPuzzleError as error:
        return {"kind": "unsure", "candidates": [candidate.id for candidate in error.candidates]}
    except UnsupportedProgramError as error:
        return {"kind": "unsupported", "message": error.message}
    except MisspelledModuleError as error:
        return {"kind": "misspelt", "message": error.message, "line": error.line}


class _BrowserHunt:
    """Adapts the engine's findings to the page's messages."""

    _program: BrowserProgram  # set once it is built

    def __init__(
        self, host: Host, puzzle: Puzzle | None, source: str, timeout_seconds: float, failing_input: str | None
    ) -> None:
        self._host, self._source, self._timeout_seconds = host, source, timeout_seconds
        self._limits = Limits(timeout_seconds, _MEMORY_MB)
        self._validated_input: str | None = None  # a failure is reported again after each phase
        phases = Phase.LOCALIZATION | Phase.REPAIR | Phase.PROFILING  # no performance tests
        self._engine = Engine(
            self._open_program,
            Settings(
                input=failing_input,
                should_retry=True,
                time_limit=timeout_seconds,
                phases=Phase.NONE if failing_input else phases,
            ),
            puzzle,
            database=FailureDatabase(failing_input),
            on_progress=lambda status: host.report_progress(status.en, status.ko),
            on_suspect=self._report_suspect,
        )

    def run_engine(self) -> PageData:
        try:
            return self._build_reply(self._engine.collect_result(self._report_finding))
        except ResourceExhaustionError as error:
            line = self._find_hotspot_line(error.input_text) if error.resource == "slow" else None
            return {"kind": "stopped", "reason": error.resource, "line": line, "seconds": error.timeout_seconds}

    @contextmanager
    def _open_program(self) -> Iterator[BrowserProgram]:
        if (languages := detect_languages(self._source)) == ["python"]:
            self._program = PythonProgram(self._source, self._host, self._timeout_seconds)
        else:
            self._host.report_progress("Compiling", "컴파일하는 중")
            self._program = compile_program(self._source, languages, self._host, self._timeout_seconds)
        yield self._program

    def _report_finding(self, finding: Finding, result: HuntResult) -> None:
        if isinstance(finding, PuzzleSelected):
            self._host.report_puzzle(finding.puzzle_id)
        elif result.counterexample and isinstance(finding, VerdictReached | CauseFound):
            self._host.report_partial_result(json.dumps(self._build_reply(result)))

    def _report_suspect(self, suspect: TestCase) -> None:
        assert self._engine.puzzle
        self._host.report_suspect(suspect.text)
        self._program.batch_timeout_seconds = _REDUCTION_TIMEOUT_SECONDS
        self._program.is_small_input = partial(is_small_input, self._engine.puzzle)

    def _build_reply(self, result: HuntResult) -> PageData:
        self._validate_failure(result)
        is_built, repair = result.verdict != Verdict.COMPILE_ERROR, result.repair
        return {
            "kind": "result",
            "puzzle": result.puzzle_id,
            "page": build_hunt_data(self._engine.puzzle, result, self._program.name if is_built else ""),
            "line": result.look_at.line if result.look_at else result.compile_error_line,
            "seed": result.seed if is_built else None,
            "mended": repair and {"code": apply_repair(result.source, repair), "line": repair.edits[0].line},
        }

    def _validate_failure(self, result: HuntResult) -> None:
        """Raise UnsupportedProgramError if the failure in `result` may not occur with a judge's compiler."""
        counterexample, puzzle = result.counterexample, self._engine.puzzle
        if not (counterexample and puzzle) or result.verdict in CORRECT_ANSWER_VERDICTS:
            return
        if isinstance(self._program, WasmProgram) and counterexample.input != self._validated_input:
            FailureValidator(puzzle, self._program, counterexample, self._limits).validate_verdict(result.verdict)
            self._validated_input = counterexample.input

    def _find_hotspot_line(self, text: str) -> int | None:
        profile = profile_program(self._program, text, self._limits, _PROFILING_SECONDS)
        return profile.get_line(profile.find_infinite_loop() or profile.find_hotspot()) if profile else None
