"""Execute Python source as `python FILE` would, but with its files redirected and only its frames in a traceback.

Every new Python process imports this module, so it imports little.
"""

from __future__ import annotations

import atexit
import builtins
import io
import os
import sys
from errno import ENOENT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Container, Mapping
    from types import CodeType, FrameType, TracebackType
    from typing import Any

DEFAULT_RECURSION_LIMIT = 1000
CONFIGURATION_VARIABLE = "BANRYE_SETTING"  # passes `RunRequest.configuration` to a new process
ARGUMENT_VARIABLE = "BANRYE_ARGUMENT"  # for Python, whose real argv belongs to the interpreter's command
OPEN_WRAPPER_MODULES = ("pathlib", "codecs", "fileinput")
STANDARD_STREAMS: dict[object, int] = {"/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2}

globals()["__builtins__"] = dict(vars(builtins))  # a private copy, unaffected by a program that replaces `len`
real_open = open
get_recursion_limit, set_recursion_limit = sys.getrecursionlimit, sys.setrecursionlimit


class OutputLimitExceeded(BaseException):
    """Stops a program that has printed too much."""


def encode_configuration(configuration: str) -> dict[str, str]:
    """Split `configuration` over environment variables, which Windows limits to 32,767 characters each.

    Only Python variants get longer ones, and `decode_configuration` joins the parts.
    """
    parts = [configuration[start : start + 30_000] for start in range(0, len(configuration) or 1, 30_000)]
    return {CONFIGURATION_VARIABLE + "_" * index: part for index, part in enumerate(parts)}


def decode_configuration(variables: Mapping[str, str]) -> str:
    return "".join(variables[name] for name in sorted(variables) if name.rstrip("_") == CONFIGURATION_VARIABLE)


def compile_source(source: str, name: str) -> CodeType:
    return compile(source, name, "exec", dont_inherit=True, optimize=0)


def is_user_code(filename: str) -> bool:
    """Libraries have full paths or are frozen; the user's code is compiled under a bare name."""
    return not os.path.isabs(filename) and not filename.startswith(("<frozen", "<builtin"))  # noqa: PTH117


def format_traceback(error: BaseException, source: str, name: str) -> str:
    """Return a traceback with only the user's frames. Its format is the same in every version of Python."""
    import traceback

    lines = source.split("\n")

    def format_frames(entries: list[TracebackType]) -> list[str]:
        locations = [(entry.tb_lineno or 0, entry.tb_frame.f_code.co_name) for entry in entries]
        return traceback.format_list([(name, n, function, "".join(lines[n - 1 : n])) for n, function in locations])

    entries, entry = [], error.__traceback__
    while entry:
        if entry.tb_frame.f_code.co_filename == name:
            entries.append(entry)
        entry = entry.tb_next
    if len(entries) > 2 * DEFAULT_RECURSION_LIMIT:  # quoting a million frames would take longer than the run
        frames = [*format_frames(entries[:3]), f"  [{len(entries) - 6} more calls]\n", *format_frames(entries[-3:])]
    else:
        frames = format_frames(entries)
    heading = ["Traceback (most recent call last):\n"] if frames else []
    return "".join(heading + frames + traceback.format_exception_only(type(error), error))


def choose_output(stdout: bytes, written: Mapping[int, bytes]) -> tuple[bytes, int | None]:
    """Return `stdout`, or if it is blank the shortest written file, since longer ones are logs.

    `written` maps the line that opened each file to its contents. The chosen file's line, or None, is returned too.
    """
    files = [(len(data), line) for line, data in written.items() if data.strip()]
    if not files or stdout.strip():
        return stdout, None
    _, line = min(files)
    return written[line], line


class Execution:
    """One execution of a program. Every file that it reads holds the input, and every file that it writes is captured.

    It patches the interpreter and does not undo that. A subclass provides the underlying streams.
    """

    def __init__(self, source: str, name: str, missing_file_lines: Container[int]) -> None:
        self.source, self.name = source, name
        self._missing_file_lines = missing_file_lines  # opening a file on one of these lines must fail
        self.runtime_events: list[tuple[str, int]] = []  # (portability warning id, line)
        self.missing_module: str | None = None
        self.has_daemons = False  # threads that are still running at the end
        self._output_file_lines: dict[str, int] = {}
        self._output_streams: list[Any] = []
        self._exit_handlers: list[Callable[[], object]] = []

    def open_standard_stream(self, descriptor: int) -> Any:
        raise NotImplementedError

    def open_input(self) -> Any:
        raise NotImplementedError

    def open_output_file(self, line: int, mode: str) -> Any:
        raise NotImplementedError

    def record_event(self, event_id: str, line: int) -> None:
        self.runtime_events.append((event_id, line))

    def execute_code(self, code: CodeType, configuration: str, argument: str) -> int:
        """Run to the point where the interpreter would exit, and return the exit code."""
        main = sys.modules["__main__"] = type(sys)("__main__")
        vars(main).update(__file__=os.path.abspath(self.name), __builtins__=builtins, __setting__=configuration)  # noqa: PTH100
        sys.argv = [self.name, argument] if argument else [self.name]
        vars(builtins)["open"] = vars(io)["open"] = self._open_file
        vars(os)["chdir"] = lambda path: None  # the target directory exists only on the author's machine
        vars(atexit)["register"] = self._register_exit_handler
        if "threading" in self.source:
            import threading

            threading.stack_size(0)
            threading.excepthook = lambda failure: self._report_exception(failure.exc_value, in_thread=True)
        existing_threads = set(self._list_new_threads(set()))
        original_builtins = dict(vars(builtins))
        self._hide_own_frames()
        try:
            exec(code, vars(main))
            exit_code = 0
        except BaseException as error:
            vars(builtins).update(original_builtins)  # the traceback module needs them
            exit_code = self._report_exception(error)
        while threads := [thread for thread in self._list_new_threads(existing_threads) if not thread.daemon]:
            threads[0].join()
        self.has_daemons = bool(self._list_new_threads(existing_threads))
        for function in reversed(self._exit_handlers):
            try:
                function()
            except BaseException as error:
                self._report_exception(error)
        self._flush_streams()
        return exit_code

    @staticmethod
    def _list_new_threads(existing_threads: set[Any]) -> list[Any]:
        threading = sys.modules.get("threading")
        return list(set(threading.enumerate()) - existing_threads - {threading.main_thread()}) if threading else []

    def _hide_own_frames(self) -> None:
        """Offset the recursion limit by the current depth, so that this module's frames don't count against it."""
        depth = 0
        frame: FrameType | None = sys._getframe()
        while frame:
            depth, frame = depth + 1, frame.f_back
        vars(sys)["getrecursionlimit"] = lambda: get_recursion_limit() - depth
        vars(sys)["setrecursionlimit"] = lambda limit: set_recursion_limit(
            limit + depth if limit < 1 << 30 else limit  # the largest int is a popular choice
        )
        sys.setrecursionlimit(DEFAULT_RECURSION_LIMIT)

    def _register_exit_handler(self, function: Callable[..., object], *arguments: object, **options: object) -> object:
        self._exit_handlers.append(lambda: function(*arguments, **options))
        return function

    def _report_exception(self, error: BaseException | None, in_thread: bool = False) -> int:
        if error is None or isinstance(error, OutputLimitExceeded) or (in_thread and isinstance(error, SystemExit)):
            return 0
        if isinstance(error, SystemExit):
            if error.code is None or isinstance(error.code, int):
                return int(error.code or 0) & (0xFFFFFFFF if os.name == "nt" else 0xFF)
            message = f"{error.code}\n"
        else:
            set_recursion_limit(max(get_recursion_limit(), 2 * DEFAULT_RECURSION_LIMIT))
            message = format_traceback(error, self.source, self.name)
        if isinstance(error, ModuleNotFoundError):
            self.missing_module = error.name
        self._flush_streams()
        with self.open_standard_stream(2) as errors:
            errors.write(message.encode(errors="backslashreplace"))
        return 1

    def _flush_streams(self) -> None:
        for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__, *self._output_streams):
            try:  # noqa: SIM105  # contextlib is slow to import
                stream.flush()  # type: ignore[union-attr]
            except (Exception, OutputLimitExceeded):
                pass  # the program has closed or replaced it

    def _open_file(self, file: Any, mode: str = "r", buffering: int = -1, *arguments: Any, **options: Any) -> Any:
        caller = sys._getframe(1)
        while caller.f_back and caller.f_globals.get("__name__", "").startswith(OPEN_WRAPPER_MODULES):
            caller = caller.f_back
        if not is_user_code(caller.f_code.co_filename) or file == os.devnull:
            return real_open(file, mode, buffering, *arguments, **options)
        file = STANDARD_STREAMS.get(file, file)
        if file in (0, 1, 2):
            stream = self.open_standard_stream(file)
        elif isinstance(file, int):
            return real_open(file, mode, buffering, *arguments, **options)
        elif "r" not in mode or str(file) in self._output_file_lines:
            stream = self.open_output_file(self._output_file_lines.setdefault(str(file), caller.f_lineno), mode)
        elif caller.f_lineno in self._missing_file_lines:
            raise FileNotFoundError(ENOENT, os.strerror(ENOENT), file)
        else:
            self.record_event("reads_file", caller.f_lineno)
            stream = self.open_input()
        # A program that ends with os._exit flushes nothing, and so relies on the buffering that it asked for.
        if "b" not in mode:
            stream = io.TextIOWrapper(stream, "utf-8", line_buffering=buffering == 1)
        elif buffering == 0 and hasattr(stream, "raw"):
            stream = stream.detach()
        if "r" not in mode:
            self._output_streams.append(stream)
        return stream
