"""Run Python source repeatedly in this process, as if each run were a new process.

`Script` needs no processes, descriptors or files, so it serves both the persistent workers and the browser.
The caller must limit time and memory.
"""

from __future__ import annotations

import ast
import builtins
import gc
import importlib.util
import io
import os
import sys
from collections.abc import Callable, Container, Iterable, Iterator
from types import CodeType
from typing import Any, NoReturn

from .runtime import (
    Execution,
    OutputLimitExceeded,
    choose_output,
    compile_source,
    get_recursion_limit,
    set_recursion_limit,
)

globals()["__builtins__"] = dict(vars(builtins))  # a private copy, unaffected by a program that replaces `len`
real_fstat = os.fstat

# Modules whose state is all in their attributes, as far as a solution can tell.
RESTORABLE_MODULES = frozenset(
    """__future__ abc array atexit bisect builtins cmath collections contextlib copy dataclasses datetime enum fractions
    functools gc heapq io itertools json math numbers numpy operator os pathlib pprint queue random re statistics string
    sys textwrap threading time traceback types typing""".split()  # noqa: SIM905
)


class InputBuffer(io.BytesIO):
    def fileno(self) -> int:
        return 0

    def close(self) -> None:
        pass  # other file objects share this buffer


class OutputSink(io.RawIOBase):
    def __init__(self, descriptor: int, on_write: Callable[[bytes], object]) -> None:
        self._descriptor, self._on_write = descriptor, on_write

    def fileno(self) -> int:
        return self._descriptor

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._on_write(bytes(data))
        return len(data)


class InMemoryExecution(Execution):
    """An execution whose streams are in memory. `Script.run_input` returns it once it has finished."""

    MAX_RETAINED_STDERR_BYTES = 1 << 16

    def __init__(
        self, script: Script, data: bytes, output_limit: int, on_output_limit: Callable[[], object] | None
    ) -> None:
        super().__init__(script.source, script.name, script.missing_file_lines)
        self.stdout = self.stderr = ""
        self.exit_code = 0
        self.has_exceeded_output_limit = False
        self._data, self._remaining_bytes, self._on_output_limit = data, output_limit, on_output_limit
        self._input, self._output, self._errors = InputBuffer(data), bytearray(), bytearray()
        self._files: dict[int, bytearray] = {}

    def open_standard_stream(self, descriptor: int) -> Any:
        if descriptor == 0:
            return io.BufferedReader(self._input)
        return io.BufferedWriter(OutputSink(descriptor, lambda data: self._write_descriptor(descriptor, data)))

    def open_input(self) -> Any:
        return InputBuffer(self._data)

    def open_output_file(self, line: int, mode: str) -> Any:
        file = self._files.setdefault(line, bytearray())
        if "r" in mode:
            return io.BytesIO(file)
        if "w" in mode:
            file.clear()
        return io.BufferedWriter(OutputSink(1, lambda data: self._append_output(file, data)))

    def execute_code(self, code: CodeType, configuration: str, argument: str) -> int:
        for descriptor, name in enumerate(("stdin", "stdout", "stderr")):
            stream = io.TextIOWrapper(self.open_standard_stream(descriptor), "utf-8", newline="\n")
            vars(sys)[name] = vars(sys)[f"__{name}__"] = stream
        vars(os).update(
            read=self._read_descriptor,
            write=self._write_descriptor,
            fstat=self._stat_descriptor,
            _exit=self._raise_exit,
        )
        vars(builtins).update(input=self._read_line, exit=self._raise_exit, quit=self._raise_exit)
        self.exit_code = super().execute_code(code, configuration, argument)
        vars(sys.modules["__main__"]).clear()  # as at a real exit, this frees the globals and flushes their streams
        self._flush_streams()
        output, line = choose_output(bytes(self._output), {line: bytes(file) for line, file in self._files.items()})
        if line is not None:
            self.record_event("writes_file", line)
        self.stdout, self.stderr = output.decode(errors="replace"), self._errors.decode(errors="replace")
        return self.exit_code

    def _append_output(self, file: bytearray, data: bytes) -> None:
        if self.has_exceeded_output_limit:
            return
        file += data[: self._remaining_bytes]
        self._remaining_bytes -= len(data)
        if self._remaining_bytes < 0:
            self.has_exceeded_output_limit = True
            if self._on_output_limit:
                self._on_output_limit()
            raise OutputLimitExceeded

    def _write_descriptor(self, descriptor: int, data: bytes) -> int:
        if descriptor == 2:
            self._errors += data
            del self._errors[: -self.MAX_RETAINED_STDERR_BYTES]
        else:
            self._append_output(self._output, data)
        return len(data)

    def _read_line(self, prompt: object = "", /) -> str:
        """Replace `input`, which bypasses `sys.stdin` if descriptor 0 looks like a terminal, as NUL does on Windows."""
        sys.stdout.write(str(prompt))
        line: str = sys.stdin.readline()
        if not line:
            raise EOFError("EOF when reading a line")
        return line.removesuffix("\n")

    def _read_descriptor(self, descriptor: int, size: int) -> bytes:
        return self._input.read(size)

    def _stat_descriptor(self, descriptor: int) -> os.stat_result:
        if descriptor == 0:
            return os.stat_result((0o100600, 0, 0, 1, 0, 0, len(self._data), 0, 0, 0))
        return real_fstat(descriptor)

    def _raise_exit(self, code: object = None) -> NoReturn:
        raise SystemExit(code)


class Snapshot:
    """The attributes of some modules and of their classes, to be restored after a run."""

    HEAP_TYPE, IMMUTABLE_TYPE = 1 << 9, 1 << 8

    def __init__(self, modules: list[Any]) -> None:
        classes = {
            value
            for module in modules
            for value in vars(module).values()
            if isinstance(value, type) and value.__flags__ & (self.HEAP_TYPE | self.IMMUTABLE_TYPE) == self.HEAP_TYPE
        }
        self._saved = [(owner, vars(owner), dict(vars(owner))) for owner in (*modules, *classes)]

    def restore_attributes(self) -> None:
        for owner, current, saved in self._saved:
            if current == saved:
                continue
            for name in current.keys() - saved.keys():
                if (
                    getattr(current[name], "__name__", "") != f"{owner.__name__}.{name}"
                ):  # a submodule is bound only once
                    delattr(owner, name)
            if isinstance(current, dict):  # a module; every run modifies five, so this path must be fast
                current.update(saved)
                continue
            for name, value in saved.items():
                if current.get(name, current) is not value:
                    setattr(owner, name, value)


class Script:
    """A program that can be run on one input after another, each time from a clean start. Raises SyntaxError."""

    def __init__(self, source: str, name: str, missing_file_lines: Container[int] = ()) -> None:
        self.source, self.name, self.missing_file_lines = source, name, missing_file_lines
        self._code = compile_source(source, name)
        # Import the program's modules first, so that the snapshot has their unmodified state.
        names = {module for module, _ in list_imports(ast.walk(ast.parse(source)))} & RESTORABLE_MODULES
        names |= {"builtins", "sys", "io", "os", "atexit"}
        modules = [__import__(name) for name in names if name in sys.modules or importlib.util.find_spec(name)]
        self._snapshot = Snapshot([*modules, os.path])

    def run_input(
        self,
        text: str,
        output_limit: int = 16 << 20,
        on_output_limit: Callable[[], object] | None = None,
        configuration: str = "",
        argument: str = "",
    ) -> InMemoryExecution:
        """`output_limit` is in bytes. Beyond it `on_output_limit` is called, and then the program is stopped."""
        execution = InMemoryExecution(self, text.encode(), output_limit, on_output_limit)
        saved_attributes = {name: vars(sys)[name] for name in ("stdin", "stdout", "stderr", "argv")}
        main, path, limit, was_gc_enabled = sys.modules["__main__"], sys.path[:], get_recursion_limit(), gc.isenabled()
        try:
            execution.execute_code(self._code, configuration, argument)
        finally:
            set_recursion_limit(limit)
            sys.modules["__main__"] = main
            self._snapshot.restore_attributes()
            vars(sys).update(saved_attributes)
            sys.path[:] = path
            if was_gc_enabled:
                gc.enable()
        return execution


def list_imports(nodes: Iterable[ast.AST]) -> Iterator[tuple[str, str]]:
    """Yield each top-level package that `nodes` import, with a name that the import binds."""
    for node in nodes:
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            for alias in node.names:
                module = alias.name if isinstance(node, ast.Import) else node.module or ""
                yield module.partition(".")[0], alias.asname or alias.name.partition(".")[0]
