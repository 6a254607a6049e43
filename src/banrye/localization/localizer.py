"""Fault localization, which selects a technique for a failure and combines the evidence.

Input: a solution, a test that it fails and, if there is one, the puzzle. Output: a `FaultLocation`.

A crash goes to `crashes`, and a wrong answer to a search or query puzzle to `output_analysis`. For a wrong answer to a
simulation, the evidence is, strongest first: state alignment, the step that the classified mistakes predict, and the
shortest failing prefix of the input.
"""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import tee

from banrye.instrumentation.tracing import build_traced_program
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle
from banrye.languages import get_language, has_stack_trace
from banrye.localization import messages
from banrye.localization.alignment.aligner import align_traces
from banrye.localization.alignment.diagnosis import build_predicted_divergence, diagnose_alignment
from banrye.localization.alignment.tracing import run_samples
from banrye.localization.crashes import Crash, find_uncaught_exception, find_undefined_behavior
from banrye.localization.functions import FunctionIndex
from banrye.localization.location import FaultLocation
from banrye.localization.multi_case import add_case_note, detect_wrong_labels
from banrye.localization.output_analysis import analyze_query_output, analyze_search_output
from banrye.localization.prediction import PredictedStep, predict_wrong_step
from banrye.model.program import Limits, Program, SourceCode, Verdict
from banrye.model.results import Divergence, LookAt, Repair
from banrye.oracle.testing import TestResult, run_tests
from banrye.oracle.verdicts import matches_answer
from banrye.reduction.prefixes import count_turns, generate_prefixes

_PREFIX_TIMEOUT_SECONDS, _MAX_PREFIX_TURNS = 1.5, 100  # for one run on an input prefix; the longest prefix tried
_MIN_DISTINCT_ANSWERS = 5  # expected outputs that must differ before a constant output shows that the input is ignored


def localize_fault(
    puzzle: Puzzle, program: Program, limits: Limits, failure: TestResult, mistakes: Sequence[Mistake]
) -> FaultLocation:
    """Localize `failure`, a wrong answer or a runtime error. `mistakes` is the result of `classify_mistakes`.

    Raise BudgetExpiredError if a traced run times out, since weaker evidence could name another step.
    """
    if failure.verdict == Verdict.WRONG_ANSWER and (divergence := detect_wrong_labels(failure)):
        return FaultLocation(divergence)
    localizer = _Localizer(program, limits, failure)
    if localizer.has_crashed:
        # A crash after the answer has been printed belongs to no turn.
        has_turn = puzzle.metadata.kind == "game" and not (
            failure.test.answer and matches_answer(failure.run.stdout, failure.test.answer)
        )
        location = localizer.localize_crash(localizer.find_first_failing_turn(puzzle) if has_turn else None)
    else:
        location = localizer.add_undefined_behavior(localizer.localize_wrong_answer(puzzle, mistakes))
    return location._replace(divergence=location.divergence and add_case_note(puzzle, failure, location.divergence))


def localize_crash(program: Program, limits: Limits, failure: TestResult) -> FaultLocation:
    """Localize `failure`, a runtime error or a wrong answer, with no puzzle.

    For a wrong answer, only undefined behaviour in C or C++ can be found.
    """
    localizer = _Localizer(program, limits, failure)
    return localizer.localize_crash() if localizer.has_crashed else localizer.add_undefined_behavior(FaultLocation())


def locate_repair(repair: Repair, code: SourceCode, location: FaultLocation) -> LookAt:
    """Return the edited line that is nearest to `location`, unless `location` is a crash, which keeps its line."""
    if location.look_at and location.look_at.evidence == "crash":
        return location.look_at
    localized_line = location.look_at.line if location.look_at else 0
    line = min((edit.line for edit in repair.edits), key=lambda line: abs(line - localized_line))
    return LookAt(function=FunctionIndex(code).find_function_name(line), line=line, evidence="repair")


@dataclass
class _Localizer:
    """The techniques for one failure, which share one traced build."""

    program: Program
    limits: Limits
    failure: TestResult

    @cached_property
    def traced_program(self) -> Program | None:
        return build_traced_program(self.program)

    @property
    def has_crashed(self) -> bool:
        """An uncaught exception in a thread counts, although it leaves the exit code at 0."""
        return self.failure.verdict == Verdict.RUNTIME_ERROR or has_stack_trace(self.failure.run.stderr)

    def find_crash(self) -> Crash | None:
        if not (code := self.program.code):
            return None
        if get_language(code.language).stack_trace_pattern:
            return find_uncaught_exception(self.program, code, self.limits, self.failure) if self.has_crashed else None
        traced_program = self.traced_program
        return find_undefined_behavior(code, traced_program, self.limits, self.failure) if traced_program else None

    def localize_crash(self, turn: int | None = None) -> FaultLocation:
        divergence = Divergence(differs=None, turn=turn, explanation=messages.describe_crash(turn))
        if not (crash := self.find_crash()):
            return FaultLocation(divergence if turn else None)
        return FaultLocation(
            replace(
                divergence,
                function=crash.function,
                line=crash.line,
                explanation=divergence.explanation + crash.explanation,
            ),
            LookAt(function=crash.function, line=crash.line, evidence="crash"),
            [crash.line],
        )

    def add_undefined_behavior(self, location: FaultLocation) -> FaultLocation:
        """Add a violation that a C or C++ program survived. That is often benign, so `location.look_at` outranks it."""
        if not (crash := self.find_crash()):
            return location
        if location.look_at:
            return location._replace(suspicious_lines=[location.look_at.line, crash.line, *location.suspicious_lines])
        divergence = Divergence(differs=None, explanation=crash.explanation)
        if location.divergence:
            divergence = replace(location.divergence, explanation=location.divergence.explanation + crash.explanation)
        return FaultLocation(
            divergence,
            LookAt(function=crash.function, line=crash.line, evidence="sanitizer"),
            [crash.line, *location.suspicious_lines],
        )

    def localize_wrong_answer(self, puzzle: Puzzle, mistakes: Sequence[Mistake]) -> FaultLocation:
        if puzzle.metadata.kind != "game":
            analyze_output = analyze_search_output if puzzle.metadata.kind == "search" else analyze_query_output
            return FaultLocation(analyze_output(puzzle, self.failure))
        predicted = predict_wrong_step(puzzle, self.failure.test, mistakes)
        samples = run_samples(puzzle, self.program, self.limits)
        location = self._localize_by_alignment(puzzle, samples, predicted)
        if location and location.divergence and location.divergence.turn:
            return location
        if predicted:
            return FaultLocation(build_predicted_divergence(puzzle, predicted))
        if not location and _has_constant_output(samples):
            return FaultLocation(Divergence(differs=None, explanation=messages.INPUT_IGNORED))
        return self._add_first_failing_turn(puzzle, location or FaultLocation())

    def find_first_failing_turn(self, puzzle: Puzzle) -> int | None:
        """Return the turn count of the shortest failing prefix of the input, or None if that can't be determined."""
        prefixes, counted_prefixes = tee(generate_prefixes(puzzle, self.failure.test.text))
        with closing(
            run_tests(self.program, (test for _, test in prefixes), self.limits.cap_cpu_time(_PREFIX_TIMEOUT_SECONDS))
        ) as results:
            for result, (turn_count, _) in zip(results, counted_prefixes):
                if result.is_wrong_or_crashed:
                    return turn_count
                if result.run.exceeded_limit or turn_count >= _MAX_PREFIX_TURNS:
                    return None
        return count_turns(puzzle, self.failure.test.text)

    def _localize_by_alignment(
        self, puzzle: Puzzle, samples: Sequence[TestResult], predicted: PredictedStep | None
    ) -> FaultLocation | None:
        alignment = self.traced_program and align_traces(
            puzzle, self.traced_program, self.limits, samples, self.failure
        )
        if not (alignment and self.program.code):
            return None
        return diagnose_alignment(puzzle, FunctionIndex(self.program.code), alignment, self.failure, predicted)

    def _add_first_failing_turn(self, puzzle: Puzzle, location: FaultLocation) -> FaultLocation:
        if not (turn := self.find_first_failing_turn(puzzle)):
            return location
        divergence = Divergence(differs=None, turn=turn, explanation=messages.describe_wrong_answer(turn))
        if location.divergence:
            divergence = replace(
                location.divergence, turn=turn, explanation=divergence.explanation + location.divergence.explanation
            )
        return location._replace(divergence=divergence)


def _has_constant_output(results: Sequence[TestResult]) -> bool:
    """Return whether the solution exits normally with one output on tests whose expected outputs differ."""
    return (
        len({result.test.answer for result in results}) >= _MIN_DISTINCT_ANSWERS
        and len({result.run.stdout for result in results}) == 1
        and not any(result.run.exit_code for result in results)
    )
