"""A Python program, run by `exec` in the worker's own interpreter, which is restored after each run."""

import ast
import os
import re
import signal
import sys
import threading
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import Context
from importlib import import_module
from types import FrameType, ModuleType
from typing import Literal, NoReturn

from banrye.browser.host import Host
from banrye.browser.program import BrowserProgram, ExhaustedResource, UnsupportedProgramError
from banrye.execution.crashes import OUT_OF_MEMORY
from banrye.execution.workers.inprocess import RESTORABLE_MODULES, InMemoryExecution, Script, Snapshot, list_imports
from banrye.execution.workers.runtime import OutputLimitExceeded, format_traceback
from banrye.languages.python.compatibility import PythonSource, suggest_standard_module
from banrye.languages.python.parser import parse_ast
from banrye.languages.python.tracebacks import parse_crash
from banrye.model.program import CompileError, RunRequest, RunResult, SourceCode, Verdict
from banrye.model.text import Text

# An overflow of the C stack, which is far smaller in a browser. Exceeding the recursion limit has another message.
_STACK_OVERFLOW = re.compile(r"^RecursionError: Stack overflow", re.MULTILINE)
_UNSUPPORTED_SYSTEM_CALL = re.compile(
    r"^OSError: .*(?:emscripten does not support|Function not implemented)", re.MULTILINE
)


class MisspelledModuleError(Exception):
    """The program imports a module that doesn't exist, and the standard library has one with a similar name."""

    def __init__(self, module: str, suggestion: str, line: int | None) -> None:
        self.line = line
        self.message = Text(
            f"Python has no module {module}. Did you mean {suggestion}?",
            f"Python에 {module} 모듈은 없습니다. 혹시 {suggestion}의 오타인가요?",
        )


class PythonProgram(BrowserProgram):
    """The constructor raises CompileError."""

    def __init__(
        self, source: str, host: Host, timeout_seconds: float, missing_file_lines: frozenset[int] = frozenset()
    ) -> None:
        super().__init__(SourceCode("python", source), "solution.py", host, timeout_seconds, missing_file_lines)
        python_source = PythonSource(source, self.name)
        if removed_name := python_source.find_removed_dependency():
            raise _build_unsupported_error("missing_module", Text(removed_name, removed_name))
        self._static_warnings = python_source.collect_warnings(RESTORABLE_MODULES)
        try:
            with warnings.catch_warnings(action="ignore"):  # such as one for an invalid escape
                self._script = Script(python_source.normalize(), self.name, missing_file_lines)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            line = error.lineno if isinstance(error, SyntaxError) else None
            raise CompileError(format_traceback(error, source, self.name), [line] if line else []) from None
        self._other_modules = _snapshot_other_modules(source)

    def _build_copy(self, source: str, missing_file_lines: frozenset[int]) -> PythonProgram:
        return PythonProgram(source, self._host, self._timeout_seconds, missing_file_lines)

    def _execute_request(
        self, request: RunRequest, timeout_seconds: float, max_output_bytes: int
    ) -> RunResult | ExhaustedResource:
        with _isolate_run(self._host, self.name, timeout_seconds, self._other_modules) as interruptions:
            try:
                # The decimal module keeps its state in the context.
                outcome = Context().run(
                    self._script.run_input,
                    request.input_text,
                    max_output_bytes,
                    configuration=request.configuration,
                    argument=request.argument,
                )
            except MemoryError:  # too little memory was left to format the traceback
                outcome = None
        if "thread" in interruptions:
            raise _build_unsupported_error("threads", Text("threads", "스레드"))
        if "timeout" in interruptions:
            return "slow"
        return self._convert_outcome(outcome) if outcome else "memory"

    def _convert_outcome(self, outcome: InMemoryExecution) -> RunResult | ExhaustedResource:
        if outcome.exit_code and OUT_OF_MEMORY.search(outcome.stderr):
            return "memory"
        if outcome.exit_code and _STACK_OVERFLOW.search(outcome.stderr):
            return "stack"
        if module := outcome.missing_module:
            exception = parse_crash(outcome.stderr, self.name)
            raise _diagnose_missing_module(module, exception.line if exception else None)
        if outcome.exit_code and _UNSUPPORTED_SYSTEM_CALL.search(outcome.stderr):
            raise _build_unsupported_error("system_call", Text("the operating system", "운영체제 기능"))
        self._runtime_events |= dict.fromkeys(outcome.runtime_events)
        exit_code, limit = (
            (None, Verdict.OUTPUT_LIMIT) if outcome.has_exceeded_output_limit else (outcome.exit_code, None)
        )
        return RunResult(outcome.stdout.replace("\r\n", "\n"), outcome.stderr, exit_code, limit)


def _snapshot_other_modules(source: str) -> Snapshot:
    modules = []
    for name in {name for name, _ in list_imports(ast.walk(parse_ast(source))) if name} - RESTORABLE_MODULES:
        with suppress(Exception):  # the run reports the error if it reaches this import
            modules.append(import_module(name))
    return Snapshot([module for module in modules if isinstance(module, ModuleType)])  # Pyodide's `js` is a proxy


def _diagnose_missing_module(module: str, line: int | None) -> Exception:
    """Return the error for a failed import. Only a standard module is known to exist on a judge."""
    if module in sys.stdlib_module_names:
        return _build_unsupported_error("missing_module", Text(f"the module {module}", f"{module} 모듈"))
    if suggestion := suggest_standard_module(module):
        return MisspelledModuleError(module, suggestion, line)
    message = Text(
        f"The program uses the module {module}, which is not in Python's standard library. "
        "Check its spelling, and that your judge has it.",
        f"{module} 모듈은 Python 표준 라이브러리에 없습니다. 철자가 맞는지, 채점 환경에서 쓸 수 있는지 확인하세요.",
    )
    return UnsupportedProgramError("missing_module", message)


def _build_unsupported_error(id: str, feature: Text) -> UnsupportedProgramError:
    message = Text(
        "The program uses {what}, which Python in a browser doesn't have. That doesn't make it wrong.",
        "브라우저의 Python에서는 쓸 수 없는 기능입니다: {what}. 풀이가 틀렸다는 뜻은 아닙니다.",
    )
    return UnsupportedProgramError(id, message.format(what=feature))


class RunInterrupted(OutputLimitExceeded):
    """Ends the program without a traceback, as its base class does."""


@contextmanager
def _isolate_run(
    host: Host, file_name: str, timeout_seconds: float, modules: Snapshot
) -> Iterator[set[Literal["timeout", "thread"]]]:
    """Interrupt the code compiled as `file_name` if it exceeds `timeout_seconds` or starts a thread.

    The yielded set records the reasons, because the program may catch `RunInterrupted`. On exit, the state that
    `Script` does not cover is restored. The command runs a program that changes that state in fresh processes.
    """
    interruptions: set[Literal["timeout", "thread"]] = set()

    def handle_alarm(signal_number: int, frame: FrameType | None) -> None:
        # Cleanup code that runs after the program has ended must not be interrupted.
        if any(caller.f_code.co_filename == file_name for caller, _ in traceback.walk_stack(frame)):
            interruptions.add("timeout")
            raise RunInterrupted

    def reject_thread(thread: threading.Thread) -> NoReturn:
        interruptions.add("thread")
        raise RunInterrupted

    environment, max_digits, loaded_modules = dict(os.environ), sys.get_int_max_str_digits(), dict(sys.modules)
    start_thread, threading.Thread.start = threading.Thread.start, reject_thread  # type: ignore[method-assign, assignment]
    signal.signal(signal.SIGINT, handle_alarm)
    host.set_alarm(int(signal.SIGINT), timeout_seconds)
    try:
        yield interruptions
    finally:
        host.set_alarm(0, 0)
        threading.Thread.start = start_thread  # type: ignore[method-assign]
        sys.settrace(None)
        sys.setprofile(None)
        sys.set_int_max_str_digits(max_digits)
        sys.modules.update(loaded_modules)
        modules.restore_attributes()
        if os.environ != environment:
            os.environ.clear()
            os.environ.update(environment)
