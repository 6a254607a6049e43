"""How to launch one built solution, and the parsing of a custom command."""

import os
import shlex
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from banrye.execution.workspace import Command
from banrye.model.errors import BanryeError, Notice
from banrye.model.text import Text


@dataclass(frozen=True, kw_only=True)
class LaunchSpec:
    command: Callable[[int], Command]  # takes the memory limit in MB
    worker: Callable[[int], Command] | None = None  # the persistent worker's command, if persistent mode is supported
    worker_reads_file: bool = False
    build_sanitized: Callable[[], Command | None] = lambda: None  # builds on the first call
    portability_warnings: Sequence[Notice] = ()  # those found statically
    rewrite_stderr: Callable[[str], str] = str  # restores the user's file names
    overhead_memory_mb: int = 0  # for a virtual machine that limits the program's memory itself
    input_file_name: str | None = None  # a file in the working directory that also holds the input


def split_command(command: str) -> list[str]:
    """Return the argv of `--run`, which contains `{}`. Quotes group tokens; a backslash is a literal character."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.escape, lexer.commenters = True, "", ""
    try:
        argv = list(lexer)
    except ValueError:
        argv = []
    if not argv:
        message = Text("--run is empty or has an unclosed quote.", "--run 값이 비어 있거나 따옴표가 닫히지 않았습니다.")
        raise BanryeError("bad_command", message)
    if not any("{}" in argument for argument in argv):
        argv.append("{}")
    # A program's path may have spaces and no quotes, as in C:\Program Files\...
    for length in range(1, len(argv) + 1):
        if program := "{}" if argv[0] == "{}" else shutil.which(os.path.expanduser(" ".join(argv[:length]))):  # noqa: PTH111
            return [
                program if program == "{}" else str(Path(program).absolute()),
                *map(absolutize_argument, argv[length:]),
            ]
    message = Text("--run: there is no program called {name}.", "--run: 프로그램을 찾을 수 없습니다: {name}")
    raise BanryeError("cannot_start", message.format(name=argv[0]))


def absolutize_argument(argument: str) -> str:
    """The command runs in another directory, so an argument that names a file needs an absolute path."""
    return str(Path(argument).absolute()) if "." in argument and os.path.isfile(argument) else argument  # noqa: PTH113


def substitute_path(argv: list[str], path: Path) -> list[str]:
    return [argument.replace("{}", str(path)) for argument in argv]
