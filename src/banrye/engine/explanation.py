"""The phases that follow the verdict: localization, repair and profiling."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from banrye.engine.fuzzer import Fuzzer
from banrye.engine.performance import Slowdown, detect_slowdown, profile_slowdown, run_stress_test
from banrye.kit.mistakes import Mistake
from banrye.localization import (
    FaultLocation,
    classify_mistakes,
    describe_mistakes,
    localize_crash,
    localize_fault,
    locate_repair,
)
from banrye.model.budget import BudgetExpiredError, build_budget_warning
from banrye.model.errors import Notice
from banrye.model.findings import CauseFound, Finding, LocationFound, RepairFound, SlowInputFound
from banrye.model.program import Limits
from banrye.model.settings import Phase
from banrye.model.text import Text
from banrye.oracle.testing import TestResult
from banrye.repair.search import ExitReason, find_repair

_MIN_TRACING_LIMITS = Limits(cpu_seconds=10, memory_mb=512)  # an instrumented build needs more than a judge allows

_INTERNAL_ERROR = Text(
    "banrye failed while looking for the cause ({error}). The counterexample still holds.",
    "원인을 찾다가 banrye에서 오류가 났습니다({error}). 찾은 반례는 그대로 쓸 수 있습니다.",
)
_LOCALIZATION_INCOMPLETE = build_budget_warning(
    Text("The search for the cause ran out of time.", "원인을 찾다가 시간이 다 돼서 멈췄습니다.")
)
_REPAIR_INCOMPLETE = build_budget_warning(
    Text(
        "The search for a repair ran out of time before it had tried every small edit.",
        "수정안을 찾다가 시간이 다 돼서 멈췄습니다.",
    )
)


class Explainer:
    """Runs those of `phases` that apply to a verdict. An exception in one becomes a warning, and the others go on."""

    def __init__(self, fuzzer: Fuzzer, phases: Phase) -> None:
        self._fuzzer, self._phases = fuzzer, phases
        self._location = FaultLocation()
        self._warnings: list[Notice] = []

    def explain_verdict(self, failure: TestResult | None) -> Iterator[Finding]:
        slowdown = detect_slowdown(self._fuzzer, failure)
        if failure and failure.is_wrong_or_crashed:
            yield Finding(warnings=[*([slowdown.warning] if slowdown else []), *self._fuzzer.run_sanitizers(failure)])
            yield from self._explain_wrong_output(failure, is_known_slow=bool(slowdown))
        elif slowdown:
            yield self._explain_slowdown(slowdown, is_passing=not failure)
        yield Finding(warnings=list(dict.fromkeys(self._warnings)))

    def _explain_wrong_output(self, failure: TestResult, *, is_known_slow: bool) -> Iterator[Finding]:
        if Phase.LOCALIZATION in self._phases and not failure.test.cases:  # a multi-case failure is a state leak
            yield self._find_cause(failure)
            yield LocationFound(look_at=self._location.look_at)
        if Phase.REPAIR in self._phases and (repair_found := self._find_repair(failure)):
            yield repair_found
        elif Phase.STRESS_TEST in self._phases and not (is_known_slow or self._fuzzer.source.is_exhaustive):
            with self._capture_internal_errors():
                self._warnings += run_stress_test(self._fuzzer)

    def _find_cause(self, failure: TestResult) -> CauseFound:
        fuzzer, mistakes = self._fuzzer, list[Mistake]()
        limits = replace(
            fuzzer.limits,
            cpu_seconds=max(fuzzer.limits.cpu_seconds, _MIN_TRACING_LIMITS.cpu_seconds),
            memory_mb=max(fuzzer.limits.memory_mb, _MIN_TRACING_LIMITS.memory_mb),
        )
        fuzzer.on_progress(Text("Looking for the cause", "원인을 찾는 중"))
        if puzzle := fuzzer.source.puzzle:
            with self._capture_internal_errors():
                mistakes += classify_mistakes(puzzle, fuzzer.program, fuzzer.limits, failure)
        with self._capture_internal_errors():
            if puzzle:
                self._location = localize_fault(puzzle, fuzzer.program, limits, failure, mistakes)
            else:
                self._location = localize_crash(fuzzer.program, limits, failure)
        return CauseFound(mistakes=describe_mistakes(mistakes), divergence=self._location.divergence)

    def _find_repair(self, failure: TestResult) -> RepairFound | None:
        fuzzer, code = self._fuzzer, self._fuzzer.program.code
        with self._capture_internal_errors():
            tests, lines = fuzzer.source.create_repair_tests(failure.test), self._location.suspicious_lines
            exit_reason, repair = find_repair(tests, fuzzer.program, fuzzer.limits, failure, lines, fuzzer.on_progress)
            if repair and code and repair.cases_passed >= fuzzer.source.min_repair_case_count:
                return RepairFound(repair=repair, look_at=locate_repair(repair, code, self._location))
            if exit_reason is ExitReason.BUDGET_EXPIRED:
                self._warnings.append(_REPAIR_INCOMPLETE)
        return None

    def _explain_slowdown(self, slowdown: Slowdown, *, is_passing: bool) -> Finding:
        warning, look_at = slowdown.warning, None
        if Phase.PROFILING in self._phases:
            with self._capture_internal_errors():
                warning, look_at = profile_slowdown(self._fuzzer, slowdown)
        if is_passing:
            return SlowInputFound(warnings=[warning], look_at=look_at, slow_input=slowdown.test.text)
        return LocationFound(warnings=[warning], look_at=look_at)

    @contextmanager
    def _capture_internal_errors(self) -> Iterator[None]:
        """Turn an exception into a warning. With BANRYE_DEBUG set, as in the tests, an unexpected one is raised."""
        try:
            yield
        except BudgetExpiredError:
            self._warnings.append(_LOCALIZATION_INCOMPLETE)
        except Exception as error:
            if os.environ.get("BANRYE_DEBUG"):
                raise
            description = " ".join(f"{type(error).__name__}: {error}".split())
            self._warnings.append(Notice("not_explained", _INTERNAL_ERROR.format(error=description[:200])))
