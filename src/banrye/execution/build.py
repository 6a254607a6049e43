"""Build a `Program` that runs a private copy of the user's file."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from banrye.execution import SUFFIX_LANGUAGES
from banrye.execution.launch_spec import LaunchSpec, substitute_path
from banrye.execution.native_program import NativeProgram
from banrye.execution.pool import ExecutorPool
from banrye.execution.pypy import PyPyFallback
from banrye.execution.toolchains import c, java, python
from banrye.execution.workspace import Command
from banrye.languages.diagnostics import explain_invisible_characters
from banrye.model.errors import BanryeError, UnreadableInputError
from banrye.model.program import CompileError, LanguageId, Program, SourceCode
from banrye.model.text import Text
from banrye.source.source_file import SourceFile, read_source

_TOOLCHAINS: dict[LanguageId, Callable[[SourceFile, Path, ExecutorPool, list[str] | None], LaunchSpec]] = {
    "python": python.prepare_launch,
    "c": partial(c.prepare_launch, "c"),
    "c++": partial(c.prepare_launch, "c++"),
    "java": java.prepare_launch,
}

UNKNOWN_LANGUAGE = Text(
    'Can\'t tell the language of {name}. banrye knows {suffixes}; for anything else, add --run "COMMAND {{}}".',
    '{name}: 언어를 알 수 없습니다. 지원하는 확장자는 {suffixes}이고, 그 밖에는 --run "명령 {{}}" 옵션을 쓰세요.',
)


def build_program(
    path: Path, custom_argv: list[str] | None, pool: ExecutorPool, missing_file_lines: frozenset[int] = frozenset()
) -> Program:
    def build_native_program(code: SourceCode | None, argv: list[str] | None) -> NativeProgram:
        with pool.workspace.translate_disk_full_errors():
            launch_spec = build_launch_spec(path, code, argv, pool, missing_file_lines)
        return NativeProgram(
            path.name,
            code,
            launch_spec,
            pool,
            partial(build_program, path, custom_argv, pool),
            partial(build_native_program, argv=argv),
        )

    def build_pypy_program(pypy: str) -> Program | None:
        try:
            return build_native_program(program.code, [str(Path(pypy).absolute()), "{}"])
        except CompileError, BanryeError:  # PyPy's language version is older, or it lacks a module
            return None

    code = read_source_code(path, custom_argv)
    try:
        program = build_native_program(code, custom_argv)
    except CompileError as error:
        raise explain_invisible_characters(error, code.text if code else "") from None
    if custom_argv or not program.code or program.code.language != "python":
        return program
    pypy = shutil.which("pypy3")
    return PyPyFallback(program, partial(build_pypy_program, pypy) if pypy else None)


def read_source_code(path: Path, argv: list[str] | None) -> SourceCode | None:
    """Return None for a program that only the custom command `argv` can run."""
    language = SUFFIX_LANGUAGES.get(path.suffix.lower())
    if argv and (language is None or (language == "python" and not python.is_interpreter(argv))):
        return None
    text = read_source(path)
    if language is None:
        raise BanryeError(
            "unknown_language", UNKNOWN_LANGUAGE.format(name=path.name, suffixes=" ".join(SUFFIX_LANGUAGES))
        )
    return SourceCode(language, text)


def build_launch_spec(
    path: Path, code: SourceCode | None, argv: list[str] | None, pool: ExecutorPool, missing_file_lines: frozenset[int]
) -> LaunchSpec:
    directory = pool.workspace.create_subdirectory("build")
    if code is None:
        return prepare_custom_command(path, directory, argv or [])
    return _TOOLCHAINS[code.language](SourceFile(path, code.text, missing_file_lines), directory, pool, argv)


def prepare_custom_command(path: Path, directory: Path, argv: list[str]) -> LaunchSpec:
    """Launch a file in an unknown language. Its input is on stdin and in `input.txt`; nothing else is redirected."""
    copy = directory / f"solution{path.suffix}"
    try:
        copy.write_bytes(read_source(path).encode())
    except UnreadableInputError:  # already compiled
        copy.write_bytes(path.read_bytes())
    copy.chmod(0o700)
    command = Command(substitute_path(argv, copy))
    return LaunchSpec(
        command=lambda _: command,
        rewrite_stderr=lambda stderr: stderr.replace(str(copy), path.name),
        input_file_name="input.txt",
    )
