"""The language-independent part of a `Program` that runs in the browser."""

from abc import abstractmethod
from collections.abc import Callable, Generator, Iterable
from typing import Literal

from banrye.browser.host import Host
from banrye.execution.base_program import BaseProgram
from banrye.model.errors import BanryeError
from banrye.model.program import Limits, Program, RunRequest, RunResult, SourceCode, Verdict

ExhaustedResource = Literal["slow", "memory", "stack"]

_SMALL_INPUT_TIMEOUT_SECONDS = 10


class UnsupportedProgramError(BanryeError):
    """The browser cannot give this program a reliable verdict, though the program may be correct."""


class ResourceExhaustionError(Exception):
    """A run exhausted the browser's time, memory or stack. It may not exhaust a judge's."""

    def __init__(self, resource: ExhaustedResource, input_text: str, timeout_seconds: float) -> None:
        self.resource, self.input_text, self.timeout_seconds = resource, input_text, timeout_seconds


class BrowserProgram(BaseProgram[SourceCode]):
    """Runs report no CPU time, because the browser's does not predict a judge's."""

    has_native_speed = False  # if true, a timeout on a small input is a verdict

    def __init__(
        self, code: SourceCode, name: str, host: Host, timeout_seconds: float, missing_file_lines: frozenset[int]
    ) -> None:
        super().__init__(name, code)
        self.batch_timeout_seconds = timeout_seconds  # for each run of `run_batch`
        self.is_small_input: Callable[[str], bool] = lambda _: False  # whether even a slow program finishes it quickly
        self._host, self._timeout_seconds, self._missing_file_lines = host, timeout_seconds, missing_file_lines

    @abstractmethod
    def _execute_request(
        self, request: RunRequest, seconds: float, max_output_bytes: int
    ) -> RunResult | ExhaustedResource: ...

    @abstractmethod
    def _build_copy(self, source: str, missing_file_lines: frozenset[int]) -> Program: ...

    def run_isolated(self, text: str, limits: Limits) -> RunResult:
        has_short_timeout = not limits.is_speculative and self.is_small_input(text)
        seconds = _SMALL_INPUT_TIMEOUT_SECONDS if has_short_timeout else min(limits.cpu_seconds, self._timeout_seconds)
        run = self._run_request(RunRequest(text), limits, seconds)
        if (
            isinstance(run, RunResult)
            or limits.is_speculative
            or (run == "slow" and has_short_timeout and self.has_native_speed)
        ):
            return _convert_exhaustion(run)
        raise ResourceExhaustionError(run, text, seconds)

    def run_batch(self, requests: Iterable[RunRequest], limits: Limits) -> Generator[RunResult]:
        for request in requests:
            seconds = min(limits.cpu_seconds, self.batch_timeout_seconds)
            run = self._run_request(request, limits, seconds)
            # A run with the full timeout is too expensive to reproduce with `run_isolated`.
            if not isinstance(run, RunResult) and seconds == self._timeout_seconds:
                raise ResourceExhaustionError(run, request.input_text, seconds)
            yield _convert_exhaustion(run)

    def build_variant(self, text: str) -> Program:
        return self._build_copy(text, self._missing_file_lines)

    def _build_without_files(self, missing_file_lines: frozenset[int]) -> Program:
        return self._build_copy(self.code.text, missing_file_lines)

    def _run_request(self, request: RunRequest, limits: Limits, seconds: float) -> RunResult | ExhaustedResource:
        self._host.report_run_start(request.input_text)
        return self._execute_request(request, seconds, limits.output_mb << 20)


def _convert_exhaustion(run: RunResult | ExhaustedResource) -> RunResult:
    """Return `run`, or the result of exceeding a limit if it names an exhausted resource."""
    limit = Verdict.TIME_LIMIT if run == "slow" else Verdict.MEMORY_LIMIT
    return run if isinstance(run, RunResult) else RunResult("", exit_code=None, exceeded_limit=limit)
