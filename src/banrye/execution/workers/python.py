"""The three modes of the solution's interpreter: check the source, run it once, or serve requests persistently.

Imports are deferred, so that a single run pays only for those that it needs.
"""

from __future__ import annotations

import os
import sys

from .runtime import ARGUMENT_VARIABLE, Execution, compile_source, decode_configuration, format_traceback, real_open

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    from typing import Any

# These names give access to state that `Script` doesn't emulate or restore.
REQUIRES_FRESH_PROCESS = frozenset(
    """_exit modules environ putenv system popen fork dup dup2 fdopen lseek mkdir makedirs touch FileIO
    settrace setprofile addaudithook set_int_max_str_digits setswitchinterval""".split()  # noqa: SIM905
)


def emit_event(event_id: str, detail: object) -> None:
    os.write(2, f"\036{event_id} {detail}\n".encode())


def check_source(source: str, name: str) -> None:
    """Exit on a syntax error, report a missing module, and print `persistent` if runs can share a process."""
    import ast
    import importlib.util

    from .inprocess import list_imports

    try:
        compile_source(source, name)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        if isinstance(error, SyntaxError) and error.lineno and not error.text:
            error.text = source.split("\n")[error.lineno - 1]
        emit_event("syntax_error", 0)
        sys.exit(format_traceback(error, source, name))
    tree = ast.parse(source)
    for module, _ in list_imports(tree.body):  # an import under `try` or `if` may be optional
        if module and module not in sys.modules and not importlib.util.find_spec(module):
            emit_event("missing_module", module)
    if supports_persistent_mode(tree):
        print("persistent")


def supports_persistent_mode(tree: ast.Module) -> bool:
    import ast

    from .inprocess import RESTORABLE_MODULES, list_imports

    nodes = list(ast.walk(tree))
    names = {node.id for node in nodes if isinstance(node, ast.Name)} | {"*"}
    members = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    members |= {node.name for node in nodes if isinstance(node, ast.alias)}
    used_modules = {module for module, name in list_imports(nodes) if name in names}  # IDEs add imports that go unused
    return used_modules <= RESTORABLE_MODULES and not members & REQUIRES_FRESH_PROCESS and "__import__" not in names


class FileBackedExecution(Execution):
    def open_standard_stream(self, descriptor: int) -> Any:
        return real_open(descriptor, "wb" if descriptor else "rb", closefd=False)

    def open_input(self) -> Any:
        return real_open("../input", "rb")

    def open_output_file(self, line: int, mode: str) -> Any:
        return real_open(f"written-{line}", mode.strip("bt").replace("x", "w") + "b")

    def record_event(self, event_id: str, line: int) -> None:
        emit_event(event_id, line)


def run_once(source: str, name: str, missing_file_lines: list[int]) -> None:
    execution = FileBackedExecution(source, name, missing_file_lines)
    exit_code = execution.execute_code(
        compile_source(source, name), decode_configuration(os.environ), os.environ.get(ARGUMENT_VARIABLE, "")
    )
    if execution.missing_module:
        emit_event("missing_module", execution.missing_module)
    sys.exit(exit_code)


def serve_requests(source: str, name: str, missing_file_lines: list[int]) -> None:
    import time

    from .inprocess import Script
    from .protocol import REQUEST_HEADER, RESULT_HEADER, receive_frame, send_frames

    # Move the pipes off descriptors 0 and 1, which the program may use.
    requests, replies = real_open(os.dup(0), "rb"), real_open(os.dup(1), "wb")
    for descriptor in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    script, clock, exit_process = Script(source, name, missing_file_lines), time.process_time, os._exit

    def abort_run() -> None:  # the program could catch an exception
        send_frames(replies, RESULT_HEADER.pack(0, clock() - start_seconds, True, True, 0))
        exit_process(0)

    while request := receive_frame(requests):
        start_seconds = clock()
        configuration, argument, text = request[REQUEST_HEADER.size :].decode().split("\n", 2)
        execution = script.run_input(text, REQUEST_HEADER.unpack_from(request)[0], abort_run, configuration, argument)
        events = [
            *execution.runtime_events,
            *([("missing_module", execution.missing_module)] if execution.missing_module else []),
        ]
        stdout = execution.stdout.encode()
        stderr = "".join(f"\036{event_id} {detail}\n" for event_id, detail in events) + execution.stderr
        header = RESULT_HEADER.pack(
            execution.exit_code, clock() - start_seconds, False, execution.has_daemons, len(stdout)
        )
        send_frames(replies, header + stdout + stderr.encode())


def main(mode: str, path: str, name: str, missing_file_lines: list[int]) -> None:
    with real_open(path, encoding="utf-8", newline="") as file:
        source = file.read()
    if mode == "check":
        check_source(source, name)
    else:
        {"once": run_once, "serve": serve_requests}[mode](source, name, missing_file_lines)
