"""The result types of the public API. The JSON output has the same fields, except those with `repr=False`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from banrye.model.errors import Notice
from banrye.model.program import Verdict
from banrye.model.steps import Grid
from banrye.model.text import Text


@dataclass(frozen=True, kw_only=True)
class Validation:
    legal: bool
    problems: Sequence[Notice]


class LinePair(NamedTuple):
    """Corresponding lines of the answer and the output. None means that the text has no such line."""

    number: int
    expected: str | None
    actual: str | None


@dataclass(frozen=True, kw_only=True)
class Counterexample:
    input: str
    expected: str
    actual: str
    stderr: str
    exit_code: int | None  # None if the program was stopped at a limit
    # The lines around the first mismatch, which may be in the part that `actual` omits.
    excerpt: Sequence[LinePair] = field(default=(), repr=False, compare=False)
    # The untruncated stdout and stderr, or None if the run exceeded a limit.
    full_output: tuple[str, str] | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True, kw_only=True)
class NamedMistake:
    id: str
    title: Text
    explanation: Text


@dataclass(frozen=True, kw_only=True)
class Divergence:
    """The first point at which the program diverges from the reference solution. Undetermined fields are None.

    If `differs` is "state", the simulation state diverges, and `expected` and `actual` are boards.
    If it is "output", every board matches but the printed answer does not, and they are answers.
    """

    differs: Literal["state", "output"] | None
    turn: int | None = None
    phase: str | None = None
    step: int | None = None  # the index of the expected step in the input's trace
    expected: Grid | str | None = None
    actual: Grid | str | None = None
    function: str | None = None
    line: int | None = None
    explanation: Text


@dataclass(frozen=True, kw_only=True)
class LookAt:
    """The single source location that the report recommends inspecting."""

    function: str | None  # None outside any function
    line: int
    evidence: Literal["repair", "crash", "sanitizer", "state", "profile", "submission"]


@dataclass(frozen=True, kw_only=True)
class Edit:
    """Replaces `old`, one or more whole lines of the solution starting at `line`, with `new`."""

    line: int
    old: str
    new: str  # empty for a deletion


@dataclass(frozen=True, kw_only=True)
class Repair:
    edits: Sequence[Edit]  # sorted by line, and never overlapping
    cases_passed: int


class ResourceUsage(NamedTuple):
    """The CPU time and memory of one run. Both are 0 in a browser."""

    cpu_seconds: float
    memory_mb: float
    limits: Text  # a sentence about the judges' limits


class SuiteSummary(NamedTuple):
    """The fields of a `Grade` that come from running its suite."""

    passed: int
    max_cpu_seconds: float
    peak_memory_mb: float
    failing_case: str | None
    counterexample: Counterexample | None


type RetryStatus = Literal["fixed", "still_fails"]


@dataclass(frozen=True, kw_only=True)
class HuntResult:
    verdict: Verdict
    cases_run: int
    seed: int
    warnings: Sequence[Notice] = ()
    counterexample: Counterexample | None = None
    output_line: int | None = None  # the first line of its output that differs from the answer, from 1
    mistakes: Sequence[NamedMistake] = ()  # applied together, they reproduce the program's output
    divergence: Divergence | None = None
    look_at: LookAt | None = None
    repair: Repair | None = None
    compiler_output: str | None = None
    # the status of the counterexample from this file's previous hunt
    last_counterexample: RetryStatus | None = None
    # The slowest of the runs that finished.
    slowest: ResourceUsage | None = field(default=None, repr=False, compare=False)
    # The tested source, to which the line numbers in `look_at` and `repair` refer. The file may have changed since.
    source: str = field(default="", repr=False, compare=False)
    # Whether the program reads a test count first.
    has_case_count: bool = field(default=False, repr=False, compare=False)
    # An input on which a passing program is too slow.
    slow_input: str | None = field(default=None, repr=False, compare=False)
    puzzle_id: str | None = field(default=None, repr=False, compare=False)
    selection_note: Text | None = field(default=None, repr=False, compare=False)
    compile_error_line: int | None = field(default=None, repr=False, compare=False)
    suite_summary: SuiteSummary | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True, kw_only=True)
class Grade:
    """One solution's row in `judge`."""

    path: str
    puzzle: str | None  # None if it could not be identified
    verdict: Verdict
    passed: int = 0
    total: int
    max_cpu_seconds: float = 0.0
    peak_memory_mb: float = 0.0
    failing_case: str | None = None  # the name of the counterexample's case
    counterexample: Counterexample | None = None
    warnings: Sequence[Notice] = ()
    mistakes: Sequence[NamedMistake] = ()
    look_at: LookAt | None = None
    repair: Repair | None = None
    compiler_output: str | None = None
    # The hunt that started from the failing case. Its reduced counterexample is the one that is explained.
    hunt: HuntResult | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True, kw_only=True)
class JudgeResult:
    solutions: Sequence[Grade]
    warnings: Sequence[Notice] = ()  # about the cases and the directories
