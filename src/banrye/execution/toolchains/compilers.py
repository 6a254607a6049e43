"""Find and run compilers, and cache their output."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from glob import escape, glob
from itertools import chain
from pathlib import Path

from banrye.execution import get_cache_directory
from banrye.execution.pool import ExecutorPool
from banrye.execution.toolchains import zig
from banrye.execution.workspace import Command
from banrye.languages.diagnostics import build_compile_error
from banrye.model.program import Limits, RunResult

Attempt = Sequence[list[str]]  # commands that must all succeed

COMPILER_LIMITS = Limits(cpu_seconds=60, memory_mb=4096)
FIRST_ZIG_LIMITS = Limits(cpu_seconds=900, memory_mb=16_384)  # it may have to build its library, on every core
BUILD_BYTES = 16 << 20  # a compiler that runs out of disk space deletes its output, which frees some again
CACHED_BUILDS = 100
CACHE_FORMAT = 2  # part of the cache key; increment it when an archive's contents change


def find_programs(names: Sequence[str], directory_patterns: Iterable[str]) -> Iterator[Path]:
    """Yield the programs on PATH, in the order of `names`, then those in the glob patterns `directory_patterns`."""
    home = escape(os.path.expanduser("~"))  # noqa: PTH111
    patterns = (
        os.path.expandvars(pattern).replace("~", home, pattern.startswith("~")) for pattern in directory_patterns
    )
    directories = (directory for pattern in patterns for directory in sorted(glob(pattern)))  # noqa: PTH207
    on_path = (shutil.which(name, path=directory) for name in names for directory in os.get_exec_path())
    off_path = (shutil.which(name, path=directory) for directory in directories for name in names)
    return (Path(program).absolute() for program in chain(on_path, off_path) if program)


def get_tool_environment(compiler: Path) -> dict[str, str]:
    """Return the variables that `compiler` and its output need. MinGW finds its tools and DLLs only on PATH."""
    if compiler == zig.get_executable():
        return zig.get_environment()
    return (
        {"PATH": os.pathsep.join([str(compiler.parent), os.environ.get("PATH", "")])} if sys.platform == "win32" else {}
    )


@cache
def query_tool(path: Path, *arguments: str) -> str | None:
    """Return the tool's stdout, or its stderr if stdout is empty. Return None if it fails."""
    environment = os.environ | get_tool_environment(path)
    try:
        result = subprocess.run(
            [path, *arguments], input=b"", capture_output=True, timeout=30, env=environment, check=True
        )
    except OSError, subprocess.SubprocessError:
        return None
    return (result.stdout or result.stderr).decode(errors="replace")


def write_files(directory: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_bytes(text.encode())


def compile_cached(directory: Path, pool: ExecutorPool, files: Mapping[str, str], attempts: Sequence[Attempt]) -> int:
    """Build into `directory` with the first attempt that succeeds and return its index, or raise CompileError.

    The commands run in another directory, and see `directory` as `../../NAME`. Paths stay relative, and so ASCII,
    because MinGW and javac fail on a Hangul user name in an absolute path.
    """
    compiler = Path(attempts[0][0][0])
    key = hashlib.sha256(
        repr((CACHE_FORMAT, files, attempts, compiler.stat().st_mtime_ns, sys.platform)).encode()
    ).hexdigest()
    archive = get_cache_directory() / "builds" / f"{key[:32]}.zip"
    if not restore_build(archive, directory):
        write_files(directory, files)
        index, first_diagnostics = run_compile_attempts(pool, attempts)
        write_files(directory, {"attempt": str(index), "diagnostics": first_diagnostics})
        archive_build(directory, archive)
    return int((directory / "attempt").read_text())


def read_first_diagnostics(directory: Path) -> str:
    """Return the output of the first attempt of `compile_cached(directory, ...)`, which is empty unless it failed."""
    return (directory / "diagnostics").read_text("utf-8")


def run_compile_attempts(pool: ExecutorPool, attempts: Sequence[Attempt]) -> tuple[int, str]:
    all_diagnostics: list[str] = []
    for index, steps in enumerate(attempts):
        runs = (run_compiler(pool, argv) for argv in steps)
        if not (failed_run := next((run for run in runs if run.exit_code != 0), None)):
            return index, next(iter(all_diagnostics), "")
        output = (failed_run.stdout + failed_run.stderr).strip()
        all_diagnostics.append(
            output or f"{Path(steps[0][0]).name}: {failed_run.exceeded_limit or failed_run.exit_code}"
        )
        if failed_run.exceeded_limit:
            break
    pool.workspace.check_disk_space(BUILD_BYTES)
    raise build_compile_error(min(all_diagnostics, key=rank_diagnostic))


def run_compiler(pool: ExecutorPool, argv: list[str]) -> RunResult:
    """Run `argv` with English messages, since its diagnostics are parsed."""
    environment = (
        get_tool_environment(Path(argv[0])) | dict.fromkeys(("TMP", "TEMP", "TMPDIR"), ".") | {"LANGUAGE": "en"}
    )
    limits = FIRST_ZIG_LIMITS if Path(argv[0]) == zig.get_executable() else COMPILER_LIMITS
    return pool.run_command(Command(argv, environment), limits)


def rank_diagnostic(diagnostics: str) -> tuple[bool, int]:
    """Return a sort key: a rejected -std option ranks last, and otherwise the fewest errors rank first."""
    return "-std=" in diagnostics.partition("\n")[0], diagnostics.count("error:") or sys.maxsize


def restore_build(archive: Path, directory: Path) -> bool:
    try:
        with zipfile.ZipFile(archive) as zip_file:  # its checksums detect corruption
            if zip_file.comment != str(len(zip_file.namelist())).encode():
                return False
            for name in zip_file.namelist():
                Path(zip_file.extract(name, directory)).chmod(0o700)
    except Exception:  # zipfile raises many exception types for a corrupt archive
        shutil.rmtree(directory, ignore_errors=True)
        return False
    with suppress(OSError):
        os.utime(archive)
    return True


def archive_build(directory: Path, archive: Path) -> None:
    with suppress(OSError, ValueError):
        archive.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=archive.parent) as temporary_directory:
            with zipfile.ZipFile(Path(temporary_directory, "new"), "w") as zip_file:
                for path in directory.rglob("*"):
                    zip_file.write(path, path.relative_to(directory))
                zip_file.comment = str(len(zip_file.namelist())).encode()
            Path(temporary_directory, "new").replace(archive)
        for old in sorted(archive.parent.glob("*.zip"), key=os.path.getmtime)[:-CACHED_BUILDS]:
            old.unlink()
