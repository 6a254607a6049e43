"""What a hunt finds, in the order in which it becomes known. A `HuntResult` is a fold over these.

Each field of a finding has the name of the `HuntResult` field that it sets.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from banrye.model.errors import Notice
from banrye.model.program import Verdict
from banrye.model.results import (
    Counterexample,
    Divergence,
    HuntResult,
    LookAt,
    NamedMistake,
    Repair,
    ResourceUsage,
    RetryStatus,
    SuiteSummary,
)
from banrye.model.text import Text


@dataclass(frozen=True, kw_only=True)
class Finding:
    """On its own, a finding that only adds warnings."""

    warnings: Sequence[Notice] = ()

    def apply_to(self, result: HuntResult) -> HuntResult:
        return replace(replace(result, **vars(self)), warnings=[*result.warnings, *self.warnings])


@dataclass(frozen=True, kw_only=True)
class PuzzleSelected(Finding):
    puzzle_id: str
    selection_note: Text | None  # how the puzzle was identified; None if the user named it


@dataclass(frozen=True, kw_only=True)
class BuildFailed(Finding):
    verdict: Verdict = Verdict.COMPILE_ERROR
    seed: int
    compiler_output: str
    compile_error_line: int | None


@dataclass(frozen=True, kw_only=True)
class SuiteGraded(Finding):
    suite_summary: SuiteSummary


@dataclass(frozen=True, kw_only=True)
class VerdictReached(Finding):
    verdict: Verdict
    cases_run: int
    seed: int
    counterexample: Counterexample | None
    output_line: int | None
    last_counterexample: RetryStatus | None
    look_at: LookAt | None  # the line that makes the solution not submittable
    slowest: ResourceUsage | None
    source: str
    has_case_count: bool


@dataclass(frozen=True, kw_only=True)
class CauseFound(Finding):
    mistakes: Sequence[NamedMistake]
    divergence: Divergence | None


@dataclass(frozen=True, kw_only=True)
class LocationFound(Finding):
    """A later one replaces an earlier one."""

    look_at: LookAt | None


@dataclass(frozen=True, kw_only=True)
class SlowInputFound(LocationFound):
    """A passing program exceeds a judge's time limit on `slow_input`."""

    slow_input: str


@dataclass(frozen=True, kw_only=True)
class RepairFound(LocationFound):
    repair: Repair


type FindingListener = Callable[[Finding, HuntResult], None]


def fold_findings(findings: Iterable[Finding], on_finding: FindingListener = lambda *_: None) -> HuntResult:
    """Return the result of all `findings`. `on_finding` gets each of them with the result so far."""
    result = HuntResult(verdict=Verdict.NOT_RUN, cases_run=0, seed=0)
    for finding in findings:
        result = finding.apply_to(result)
        on_finding(finding, result)
    return result
