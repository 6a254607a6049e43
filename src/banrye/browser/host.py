"""The interface that the Web Worker provides to Python. web/src/worker.js implements it."""

from typing import Protocol


class Executable(Protocol):
    def run_input(
        self, input_text: str, configuration: str, argv_json: str, timeout_seconds: float, max_output_bytes: int
    ) -> str:
        """Return the run's output, exit status and memory use as JSON."""


class CompileResult(Protocol):
    diagnostics: str
    executable: Executable | None  # None after a compile error


class Toolchain(Protocol):
    """The C and C++ compiler and parser, which web/src/c/toolchain.js implements."""

    def compile_program(self, argv_json: str, files_json: str) -> CompileResult: ...

    def parse_source(self, grammar: str, text: str) -> str:
        """Return the syntax tree's nodes in preorder, as JSON."""


class Host(Protocol):
    @property
    def toolchain(self) -> Toolchain:
        """Loaded before each hunt for which `dispatch.needs_toolchain` is true."""

    def report_puzzle(self, puzzle_id: str) -> None:
        """The page stores `puzzle_id`, in case the worker is terminated."""

    def report_build_start(self) -> None:
        """Suspend the page's watchdog, because a build may take longer than a run's timeout."""

    def report_run_start(self, input_text: str) -> None:
        """Restart the page's watchdog, which terminates the worker if the run hangs."""

    def report_suspect(self, input_text: str) -> None:
        """The page stores this unconfirmed failing input, in case the worker is terminated."""

    def report_partial_result(self, reply_json: str) -> None:
        """The page shows this reply, and keeps it if the worker is terminated."""

    def report_progress(self, english: str, korean: str) -> None: ...

    def set_alarm(self, signal: int, delay_seconds: float) -> None:
        """Send `signal` repeatedly once `delay_seconds` have elapsed. Signal 0 cancels the alarm."""
