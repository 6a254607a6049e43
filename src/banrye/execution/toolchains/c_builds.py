"""The builds of a C or C++ program: the judge's, and one with the best sanitizers that its compiler has."""

import hashlib
import platform
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from banrye.execution import get_cache_directory, sanitizers
from banrye.execution.pool import ExecutorPool
from banrye.execution.toolchains import zig
from banrye.execution.toolchains.compilers import compile_cached, get_tool_environment
from banrye.execution.workspace import Command
from banrye.model.errors import BanryeError
from banrye.model.program import CompileError, Limits

# Linux sets the stack's size at launch, the others when linking.
STACK_FLAGS = {"win32": ["-Wl,--stack,268435456"], "darwin": ["-Wl,-stack_size,0x10000000"]}.get(sys.platform, [])
CHECKS_PATH = Path(__file__).with_name("checks.c")
PROBE_LIMITS = Limits(cpu_seconds=2, memory_mb=1024)


@dataclass(frozen=True)
class Build:
    driver: Sequence[str]  # the argv prefix of every invocation
    pool: ExecutorPool
    files: Mapping[str, str]
    units: Sequence[str]  # the files to compile
    flags: Sequence[str]

    @property
    def compiler(self) -> Path:
        return Path(self.driver[0])

    def compile_program(self, directory: Path, flag_sets: Sequence[Sequence[str]]) -> tuple[Command, int]:
        """Compile with the first of `flag_sets` that succeeds. Return the program's command and that set's index."""
        relative_directory = f"../../{directory.name}"
        units = [f"{relative_directory}/{unit}" for unit in self.units]
        attempts = [
            [self._build_link_argv(relative_directory, [*self.flags, *extra_flags, *units])]
            for extra_flags in flag_sets
        ]
        return self._build_run_command(directory), compile_cached(directory, self.pool, self.files, attempts)

    def compile_with_fallback_checks(self, directory: Path, standard: str) -> Command:
        """Link in a separate step; otherwise the compiler would look for the library that checks.c replaces."""
        relative_directory = f"../../{directory.name}"
        flags = [*self.flags, standard, *sanitizers.FALLBACK_FLAGS, "-idirafter", relative_directory]
        steps = [
            [*self.driver, *flags, "-c", f"{relative_directory}/{unit}", "-o", f"{relative_directory}/{unit}.o"]
            for unit in self.units
        ]
        steps.append(
            self._build_link_argv(
                relative_directory,
                [
                    "-w",
                    f"{relative_directory}/{CHECKS_PATH.name}",
                    *(f"{relative_directory}/{unit}.o" for unit in self.units),
                ],
            )
        )
        compile_cached(directory, self.pool, {**self.files, CHECKS_PATH.name: CHECKS_PATH.read_text("utf-8")}, [steps])
        return self._build_run_command(directory)

    def _build_link_argv(self, relative_directory: str, arguments: list[str]) -> list[str]:
        return [
            *self.driver,
            *STACK_FLAGS,
            "-idirafter",
            relative_directory,
            *arguments,
            "-o",
            f"{relative_directory}/solution.exe",
            "-lm",
        ]

    def _build_run_command(self, directory: Path) -> Command:
        return Command([str(directory / "solution.exe")], get_tool_environment(self.compiler) | sanitizers.ENVIRONMENT)


def build_sanitized_command(build: Build, standard: str) -> Command | None:
    try:
        directory = build.pool.workspace.create_subdirectory("checked")
        # Zig lacks AddressSanitizer's library, but links an empty program without it.
        if build.compiler != zig.get_executable() and has_sanitizers(build):
            return build.compile_program(directory, [[standard, *sanitizers.FLAGS]])[0]
        return build.compile_with_fallback_checks(directory, standard)
    except CompileError, BanryeError, OSError:  # an old compiler or a full disk must not prevent the verdict
        return None


def has_sanitizers(build: Build) -> bool:
    """MinGW can't link them, and on some macOS they hang before main. The result is cached per compiler and system."""
    key = repr((str(build.compiler), build.compiler.stat().st_mtime_ns, platform.release()))
    cache_path = get_cache_directory() / "sanitizers" / hashlib.sha256(key.encode()).hexdigest()[:32]
    with suppress(OSError, KeyError):
        return {b"yes": True, b"no": False}[cache_path.read_bytes()]
    is_supported = can_start_sanitizers(build)
    with suppress(OSError):
        cache_path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        cache_path.write_bytes(b"yes" if is_supported else b"no")
    return is_supported


def can_start_sanitizers(build: Build) -> bool:
    empty = replace(build, files={"probe.c": "int main(void) { return 0; }\n"}, units=["probe.c"], flags=["-w"])
    try:
        command, _ = empty.compile_program(build.pool.workspace.create_subdirectory("probe"), [sanitizers.FLAGS])
    except CompileError:
        return False
    return build.pool.run_command(command, PROBE_LIMITS).exit_code == 0
