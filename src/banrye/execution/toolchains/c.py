"""The C and C++ toolchain: compile the normalized source as a judge's GCC would."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from banrye.execution.executor import build_spawner_command
from banrye.execution.launch_spec import LaunchSpec, substitute_path
from banrye.execution.pool import ExecutorPool
from banrye.execution.toolchains.c_builds import Build, build_sanitized_command
from banrye.execution.toolchains.c_compilers import Compiler, can_link_statically, select_compiler
from banrye.execution.toolchains.compilers import read_first_diagnostics, write_files
from banrye.execution.workspace import Command
from banrye.languages import portability
from banrye.languages.c.includes import LocalIncludes
from banrye.languages.c.normalizer import (
    GCD,
    UMBRELLA_HEADER,
    find_file_accesses,
    normalize_local_include,
    normalize_source,
)
from banrye.languages.c.portability import TIE_ORDER_HEADER, find_renamable_names, rename_identifiers, widen_longs
from banrye.languages.c_family.rewriter import SourceRewriter
from banrye.languages.diagnostics import OutdatedCompilerError, find_error_line, restore_lines
from banrye.model.errors import BanryeError
from banrye.model.invocation import get_cli_command
from banrye.model.program import CompileError
from banrye.model.text import Text
from banrye.source.source_file import SourceFile

# Judges offer several standards. C++14, Visual Studio's default, allows a global called `size` or `data`.
STANDARDS = {"c": ["gnu11"], "c++": ["gnu++17", "gnu++20", "gnu++14"]}
NEWER_STANDARDS = {"gnu++20": "C++20", "gnu++2b": "C++23"}
# Only such source is tried as C++23, so that an ordinary compile error costs no further attempt.
CPP23_HINT = re.compile(r"<(?:print|expected|generator|mdspan|flat_\w+)>|\b(?:ranges|views)::|\.contains\b|\(this ")
JUDGE_FLAGS = ["-w", "-DONLINE_JUDGE", "-DBOJ", "-fdiagnostics-color=never"]

TIE_ORDER_USE = re.compile(r"\b(?:sort|priority_queue|\w+_heap)\b")

NO_COMPILER = Text(
    "{name} needs a {language} compiler, GCC or Clang, and none was found. banrye can't use Visual Studio's. "
    "This command installs one for banrye alone (500 MB):\n  {banrye} install-compiler",
    "{name} 파일을 실행할 {language} 컴파일러(GCC나 Clang)가 없습니다. Visual Studio의 컴파일러는 쓸 수 없습니다. "
    "아래 명령으로 banrye 전용 컴파일러를 설치하세요(500 MB).\n  {banrye} install-compiler",
)
OUTDATED_COMPILER = Text(
    "{name} didn't compile, but {compiler} is too old for C++17, so the code may be right. It said:\n{diagnostics}\n"
    "This command installs a newer compiler for banrye alone (500 MB):\n  {banrye} install-compiler",
    "{name} 파일이 컴파일되지 않았지만, 컴파일러({compiler})가 C++17을 지원하지 않는 옛날 버전이라 코드 잘못이 아닐 수 "
    "있습니다. 오류 내용:\n{diagnostics}\n"
    "아래 명령으로 banrye 전용 최신 컴파일러를 설치하세요(500 MB).\n  {banrye} install-compiler",
)


def prepare_launch(
    language: str, source: SourceFile, directory: Path, pool: ExecutorPool, argv: list[str] | None
) -> LaunchSpec:
    copy_name = "solution.c" if language == "c" else "solution.cpp"
    rewriter = SourceRewriter(source.text)
    includes = LocalIncludes(source.path, copy_name, partial(normalize_local_include, language))
    warnings = normalize_source(rewriter, source.name, language, source.missing_file_lines)
    warnings += [
        portability.build_portability_warning("second_file", source.name, line)
        for line in includes.rewrite_includes(rewriter, source.path)[:1]
    ]
    files = {copy_name: rewriter.apply_edits(), **includes.files}
    if argv:
        write_files(directory, files)
        return LaunchSpec(
            command=lambda _: Command(substitute_path(argv, directory / copy_name)),
            portability_warnings=warnings,
            rewrite_stderr=includes.restore_file_names,
        )
    if not (compiler := select_compiler(language)):
        message = NO_COMPILER.format(name=source.name, language=language.upper(), banrye=get_cli_command())
        raise BanryeError("no_compiler", message)
    if compiler.has_32_bit_long:
        files = edit_files(files, widen_longs)
    build = Build(compiler.driver, pool, files, [copy_name, *includes.units], select_flags(compiler, language))
    try:
        build, command, standard, renamed = compile_solution(build, compiler, language, directory)
    except CompileError as error:
        diagnostics = includes.restore_file_names(restore_lines(str(error), files[copy_name], source.text))
        if not compiler.is_outdated:
            raise CompileError(diagnostics, error.lines) from None
        message = OUTDATED_COMPILER.format(
            name=source.name, compiler=compiler.path, diagnostics=diagnostics, banrye=get_cli_command()
        )
        raise OutdatedCompilerError(diagnostics, error.lines, message) from None
    if standard in NEWER_STANDARDS:
        line = find_error_line(read_first_diagnostics(directory), copy_name)
        warnings.append(portability.describe_language_version(source.name, NEWER_STANDARDS[standard], line))
    if renamed and (use := next(rewriter.find_matches(rf"\b(?:{'|'.join(renamed)})\b"), None)):
        warnings.append(portability.describe_name_clash(source.name, rewriter.get_line_number(use.start()), use[0]))
    writes_files = any(writes for text in files.values() for _, writes, _ in find_file_accesses(SourceRewriter(text)))
    return LaunchSpec(
        command=lambda _: command,
        worker=None if writes_files else partial(build_spawner_command, command),
        build_sanitized=cache(partial(build_sanitized_command, build, f"-std={standard}")),
        portability_warnings=warnings,
        rewrite_stderr=includes.restore_file_names,
    )


def select_flags(compiler: Compiler, language: str) -> list[str]:
    """Clang and GCC 14+ turn many warnings of a judge's older GCC into errors, which -w doesn't suppress."""
    if compiler.is_clang:
        return [*JUDGE_FLAGS, "-Wno-everything"]
    if compiler.major_version >= 14:
        return [*JUDGE_FLAGS, "-fpermissive" if language == "c" else "-Wno-template-body"]
    return JUDGE_FLAGS


def compile_solution(
    build: Build, compiler: Compiler, language: str, directory: Path
) -> tuple[Build, Command, str, set[str]]:
    """Return the build that compiled, its command, its standard, and the globals that had to be renamed."""
    text = "\n".join(build.files.values())
    standards = STANDARDS[language] + ["gnu++2b"] * bool(language == "c++" and CPP23_HINT.search(text))
    link_flags = ["-static"] * can_link_statically(compiler.path, language)
    flag_sets = [[f"-std={standard}", "-O2", *link_flags] for standard in standards]
    forced_headers = {"gcd.h": GCD} if language == "c++" and "__gcd" in text else {}
    # The tie order is dropped if it can't be compiled, as with `#define first X` before the headers or `ranges::sort`.
    header_sets = [forced_headers]
    if compiler.uses_libcxx and TIE_ORDER_USE.search(text):
        header_sets.insert(0, {TIE_ORDER_HEADER.name: TIE_ORDER_HEADER.read_text("utf-8"), **forced_headers})
    errors = []
    for headers in header_sets:
        renamed: set[str] = set()
        while True:
            files = edit_files(build.files, partial(rename_identifiers, names=renamed)) if renamed else build.files
            attempt = replace(
                build,
                files={**files, **headers, "bits/stdc++.h": UMBRELLA_HEADER},
                flags=[*build.flags, *(flag for name in headers for flag in ("-include", name))],
            )
            try:
                command, index = attempt.compile_program(directory, flag_sets)
                return attempt, command, standards[index], renamed
            except CompileError as error:
                errors.append(error)
                if not (names := find_renamable_names(str(error), text, uses_libcxx=compiler.uses_libcxx) - renamed):
                    break
                renamed |= names
    raise errors[-1]


def edit_files(files: Mapping[str, str], edit: Callable[[SourceRewriter], None]) -> dict[str, str]:
    rewriters = {name: SourceRewriter(text) for name, text in files.items()}
    for rewriter in rewriters.values():
        edit(rewriter)
    return {name: rewriter.apply_edits() for name, rewriter in rewriters.items()}
