"""Find a C or C++ compiler, and learn from its predefined macros how it differs from a judge's GCC."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import tee
from pathlib import Path

from banrye.execution.toolchains import zig
from banrye.execution.toolchains.compilers import find_programs, query_tool

COMPILERS = {"c": ["gcc", "clang", "cc"], "c++": ["g++", "clang++", "c++"]}
INSTALL_DIRECTORIES = [
    "C:/msys64/*/bin",
    "C:/[Mm]in[Gg][Ww]*/bin",
    "C:/TDM-GCC*/bin",
    "C:/w64devkit/bin",
    "C:/Program Files*/mingw-w64/*/mingw*/bin",
    "C:/Program Files*/Dev-Cpp/*/bin",
    "C:/Program Files*/Embarcadero/Dev-Cpp/*/bin",
    "C:/Program Files*/CodeBlocks/MinGW/bin",
    "C:/Program Files/JetBrains/CLion*/bin/mingw/bin",
    "~/AppData/Local/Programs/CLion*/bin/mingw/bin",
    "~/AppData/Local/Microsoft/WinGet/Packages/*WinLibs*/mingw64/bin",
]
_CPP17_DATE = 201703  # the value of __cplusplus


@dataclass(frozen=True, kw_only=True)
class Compiler:
    path: Path
    driver: tuple[str, ...]  # the argv prefix of every invocation
    is_clang: bool
    major_version: int
    uses_libcxx: bool
    has_32_bit_long: bool
    is_outdated: bool = False  # a C++ compiler without C++17


def select_compiler(language: str) -> Compiler | None:
    """Return the first compiler that isn't outdated, or else the newest outdated one."""
    compilers, fallbacks = tee(_find_compilers(language))
    modern = next((compiler for compiler in compilers if not compiler.is_outdated), None)
    return modern or max(fallbacks, key=lambda compiler: compiler.major_version, default=None)


def _find_compilers(language: str) -> Iterator[Compiler]:
    """Yield those on PATH in its order, then those of IDEs and installers by descending version, then Zig."""
    names = COMPILERS[language]
    yield from filter(None, (_inspect_compiler(path, language) for path in find_programs(names, [])))
    if sys.platform == "win32":
        installed = filter(
            None, (_inspect_compiler(path, language) for path in find_programs(names, INSTALL_DIRECTORIES))
        )
        yield from sorted(installed, key=lambda compiler: compiler.major_version, reverse=True)
    if (path := zig.get_executable()).is_file():
        yield Compiler(
            path=path,
            driver=(str(path), zig.SUBCOMMANDS[language], *zig.FLAGS),
            is_clang=True,
            major_version=0,  # never compared
            uses_libcxx=language == "c++",
            has_32_bit_long=sys.platform == "win32",
        )


def _inspect_compiler(path: Path, language: str) -> Compiler | None:
    """Return None if `path` can't preprocess, like the g++ of macOS that only offers to install a compiler."""
    header_options = ["-include", "cstddef"] if language == "c++" else []  # it defines the standard library's macros
    options = [*header_options, "-x", language, "-dM", "-E", "-"]
    # GCC 4 rejects -std=gnu++17.
    output = (language == "c++" and query_tool(path, "-std=gnu++17", *options)) or query_tool(path, *options) or ""
    if not (macros := {name: int(value) for name, value in re.findall(r"^#define (\w+) (\d+)", output, re.MULTILINE)}):
        return None
    return Compiler(
        path=path,
        driver=(str(path),),
        is_clang="__clang__" in macros,
        major_version=macros.get("__clang_major__", macros.get("__GNUC__", 0)),
        uses_libcxx="_LIBCPP_VERSION" in macros,
        has_32_bit_long=macros.get("__SIZEOF_LONG__") == 4,
        is_outdated=macros.get("__cplusplus", _CPP17_DATE) < _CPP17_DATE,
    )


def can_link_statically(path: Path, language: str) -> bool:
    """A static program starts twice as fast. For a library that it lacks, -print-file-name prints no directory."""
    if sys.platform != "linux" or path == zig.get_executable():
        return False
    libraries = ["libc.a", "libm.a", "libstdc++.a"] if language == "c++" else ["libc.a", "libm.a"]
    return all("/" in (query_tool(path, f"-print-file-name={name}") or "") for name in libraries)
