"""A user's solution as the tools see it: something that turns an input into a `RunResult`.

`execution` makes one out of processes, and the web version out of `exec`. Search and explanation know only this file.
"""

import math
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal, NamedTuple, Protocol

from banrye.model.errors import Notice
from banrye.model.text import Text


class Verdict(StrEnum):
    PASSED = "passed"
    WRONG_ANSWER = "wrong_answer"
    PRESENTATION_ERROR = "presentation_error"
    RUNTIME_ERROR = "runtime_error"
    TIME_LIMIT = "time_limit"
    MEMORY_LIMIT = "memory_limit"
    OUTPUT_LIMIT = "output_limit"
    COMPILE_ERROR = "compile_error"
    NOT_SUBMITTABLE = "not_submittable"  # the answers are right, but a judge is certain to reject the file
    NOT_RUN = "not_run"  # only from judge: no fault of the program's, such as a missing compiler


LIMIT_VERDICTS = frozenset({Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT, Verdict.OUTPUT_LIMIT})
CORRECT_ANSWER_VERDICTS = (Verdict.PASSED, Verdict.PRESENTATION_ERROR)  # whatever the whitespace or debug output
_MAX_MEMORY_MB = 1_000_000


@dataclass(frozen=True)
class Limits:
    cpu_seconds: float
    memory_mb: int
    output_mb: int = 16  # a board printed at every step of the largest game comes to several MB
    is_speculative: bool = False  # exceeding a limit decides no verdict, so the run is not retried

    def __post_init__(self) -> None:
        """Round `memory_mb` up: the API accepts a float, but the system and the JVM need an integer."""
        object.__setattr__(self, "memory_mb", math.ceil(min(self.memory_mb, _MAX_MEMORY_MB)))

    def cap_cpu_time(self, cpu_seconds: float) -> Limits:
        return replace(self, cpu_seconds=min(self.cpu_seconds, cpu_seconds), is_speculative=True)

    def add_memory(self, extra_mb: int) -> Limits:
        return replace(self, memory_mb=self.memory_mb + extra_mb) if extra_mb else self


@dataclass(frozen=True)
class RunResult:
    """The outcome of one run. Line ends are LF, and `stderr` names the user's own file and lines."""

    stdout: str
    stderr: str = ""
    exit_code: int | None = 0  # None if banrye stopped it
    exceeded_limit: Verdict | None = None  # the one of LIMIT_VERDICTS that it hit
    cpu_seconds: float = 0.0
    peak_memory_mb: float = 0.0
    prints_answer_last: bool = False  # the program is known to print its answer after any debug prints
    timeout_note: Text | None = None  # after a timeout: what else was tried, or could be


class CompileError(Exception):
    """The solution doesn't compile. The message is the compiler's diagnostics."""

    def __init__(self, diagnostics: str, lines: Sequence[int] = ()) -> None:
        super().__init__(diagnostics)
        self.lines = lines  # all lines with an error, even if `diagnostics` is truncated


LanguageId = Literal["python", "c", "c++", "java"]


class SourceCode(NamedTuple):
    language: LanguageId
    text: str  # as the user wrote it, with LF line ends


class RunRequest(NamedTuple):
    """One run of a batch.

    `configuration` is a line of ASCII that lets one instrumented variant behave in many ways. The variant reads it as
    `__setting__` in Python, `getenv("BANRYE_SETTING")` in C and `banrye.Worker.setting` in Java.
    """

    input_text: str
    configuration: str = ""
    argument: str = ""  # the only command-line argument, unless it is empty
    may_reuse_classes: bool = False  # faster in Java, but inexact: the caller must validate what it finds


class BatchRunner(Protocol):
    """The part of `Program` that implementers inherit from, to get its default methods."""

    def run_batch(self, requests: Iterable[RunRequest], limits: Limits) -> Generator[RunResult]:
        """Run each request as fast as possible, and yield the results in order.

        `requests` may be infinite, and is read only slightly ahead. Closing the generator cancels the remaining runs.
        A failure seen here is unconfirmed until `run_isolated` reproduces it.
        """

    def run_inputs(self, texts: Iterable[str], limits: Limits) -> Generator[RunResult]:
        return self.run_batch(map(RunRequest, texts), limits)

    def run_sanitizers(self, texts: Iterable[str], limits: Limits) -> Sequence[Notice]:
        """Run a sanitized build on `texts`, if the language has one, and return its findings."""
        return []


class Program(BatchRunner, Protocol):
    @property
    def name(self) -> str:
        """The file name that tracebacks and messages use."""

    @property
    def code(self) -> SourceCode | None:
        """None if banrye doesn't know its language."""

    @property
    def warnings(self) -> Sequence[Notice]:
        """The portability warnings found so far. Runs can add more."""

    def run_isolated(self, text: str, limits: Limits) -> RunResult:
        """Run on one input as a judge would: in a new process, with no other run beside it."""

    def build_variant(self, text: str) -> Program:
        """Return a program with `text` in place of `code`, built and run in the same way. Raises CompileError."""

    def iterate_missing_file_variants(self, *, including_stdin: bool = False) -> Iterator[Program]:
        """Yield variants in which files that the program has been seen to read are absent, the fewest files first.

        A file that replaces standard input stays unless `including_stdin` is set.
        """
