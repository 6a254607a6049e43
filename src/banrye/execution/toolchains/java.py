"""The Java toolchain: compile with javac, and build the JVM's command."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from banrye.execution.launch_spec import LaunchSpec, substitute_path
from banrye.execution.pool import ExecutorPool
from banrye.execution.toolchains.compilers import compile_cached
from banrye.execution.toolchains.jdks import INSTALL_COMMANDS, Jdk, find_default_jdk, find_newest_jdk
from banrye.execution.workspace import Command
from banrye.languages import portability
from banrye.languages.c_family.rewriter import SourceRewriter
from banrye.languages.diagnostics import OutdatedCompilerError, find_error_line, restore_lines
from banrye.languages.java.dependencies import choose_copy_name, find_missing_sources
from banrye.languages.java.diagnostics import find_missing_feature, restore_file_names
from banrye.languages.java.entry_point import find_entry_point
from banrye.languages.java.normalizer import MAIN_FILE, find_file_accesses, rewrite_sources
from banrye.model.errors import Notice
from banrye.model.program import CompileError
from banrye.model.text import Text
from banrye.source.source_file import SourceFile

WORKER_FILES = [Path(__file__).with_name(name) for name in ("Worker.java", "ReusableLoader.java")]
JUDGE_RELEASE = 11  # the newest Java that judges commonly offer

# The JVM defaults to the console's encoding, and the property that overrides it depends on the version.
UTF_8_FLAGS = [f"-D{name}.encoding=UTF-8" for name in ("file", "stdout", "stderr", "sun.stdout", "sun.stderr")]
# The JVM's own warnings can go to stdout, and would be mistaken for the program's answer. Java 8 has no -Xlog.
QUIET_FLAGS = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-Xlog:disable",
    "-XX:-PrintWarnings",
    "-XX:+DisplayVMOutputToStderr",
]
BASE_FLAGS = ["-XX:+UseSerialGC", "-XX:-UsePerfData", *QUIET_FLAGS, *UTF_8_FLAGS]
ENGLISH_FLAG = "-Duser.language=en"
FAST_START_FLAG = "-XX:TieredStopAtLevel=1"
# Small memory pools make the JVM unload each run's classes early, which keeps the worker small.
WORKER_FLAGS = [FAST_START_FLAG, "-Xms16m", "-Xmn4m", "-XX:MetaspaceSize=4m"]
# Each run reloads the classes. javac's output needs no verification, which would dominate a run of mutant schemata.
WORKER_FLAGS += ["-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote"]
STACK_MB = 64
# With reserved pages, an overflow makes the JVM search the whole stack, which costs a second and hundreds of MB.
STACK_FLAGS = [f"-Xss{STACK_MB}m", "-XX:StackReservedPages=0"]
MAX_YOUNG_GENERATION_MB = 128
JVM_OVERHEAD_MB = 512  # beyond the old generation, which the JVM limits exactly; a stack overflow can take most of this

# These names give access to state that the persistent worker doesn't reset between runs.
REQUIRES_FRESH_PROCESS = re.compile(
    r"""\b(FileDescriptor|RandomAccessFile|ProcessBuilder|[gs]etProperties|setProperty|clearProperty|setAccessible
    |Locale\.setDefault|setDefaultUncaughtExceptionHandler|addShutdownHook|setSecurityManager)\b""",
    re.VERBOSE,
)

OUTDATED_JDK = Text(
    "{name} uses a feature of Java {required}, and the newest JDK on this computer is {installed}:\n{diagnostic}\n"
    "A judge may lack it too, so it is safest to do without it. Or install a newer JDK:\n"
    "  Windows: {windows}\n  macOS:   {macos}",
    "{name} 파일은 Java {required}부터 되는 기능을 쓰는데, 이 컴퓨터의 JDK 버전은 {installed}입니다.\n{diagnostic}\n"
    "채점 사이트에서도 안 될 수 있으니 이 기능을 안 쓰는 편이 안전합니다. 그대로 쓰려면 새 JDK를 설치하세요.\n"
    "  Windows: {windows}\n  macOS:   {macos}",
)


class Target(NamedTuple):
    jdk: Jdk
    release: int | None = None  # javac's --release


# A pool serves one solution. Its variants reuse its target and version warning, so each is compiled only once.
_TARGETS: WeakKeyDictionary[ExecutorPool, tuple[Target, list[Notice]]] = WeakKeyDictionary()


def prepare_launch(source: SourceFile, directory: Path, pool: ExecutorPool, argv: list[str] | None) -> LaunchSpec:
    main_class, warnings = find_entry_point(SourceRewriter(source.text), source.name)
    sources = {MAIN_FILE: source}  # keyed by the file name of each copy
    rewrite_stderr = partial(restore_file_names, sources)
    if argv:
        (directory / MAIN_FILE).write_bytes(rewrite_sources(sources, for_worker=False)[MAIN_FILE].encode())
        return LaunchSpec(
            command=lambda _: Command(substitute_path(argv, directory / MAIN_FILE)),
            portability_warnings=warnings,
            rewrite_stderr=rewrite_stderr,
        )
    class_path = f"../../{directory.name}"
    for target in [_TARGETS[pool][0]] if pool in _TARGETS else generate_targets(source.name):
        if not (error := compile_with_dependencies(target, directory, pool, sources)):
            break
    if error and (feature := find_missing_feature(str(error), target.jdk.version)):
        versions = {"required": feature[0], "installed": target.jdk.version}
        message = OUTDATED_JDK.format(
            name=source.name, diagnostic=rewrite_stderr(feature[1]), **versions, **INSTALL_COMMANDS
        )
        raise OutdatedCompilerError(rewrite_stderr(str(error)), error.lines, message)
    if error:
        raise CompileError(rewrite_stderr(str(error)), error.lines)
    if dependencies := list(sources.values())[1:]:
        line = SourceRewriter(source.text).find_first_line(rf"\b{re.escape(dependencies[0].path.stem)}\b")
        warnings.append(portability.build_portability_warning("second_file", source.name, line or 1))
    if pool not in _TARGETS:
        may_be_newer = not target.release and target.jdk.version > JUDGE_RELEASE
        _TARGETS[pool] = target, check_required_release(target.jdk, pool, sources) if may_be_newer else []
    warnings += _TARGETS[pool][1]
    rewriters = [SourceRewriter(each.text) for each in sources.values()]
    file_accesses = [access for rewriter in rewriters for access in find_file_accesses(rewriter)]
    supports_persistent_mode = not any(REQUIRES_FRESH_PROCESS.search(rewriter.code) for rewriter in rewriters)

    def build_jvm_command(memory_mb: int, arguments: Sequence[str] = ()) -> Command:
        options = [*BASE_FLAGS, *build_heap_flags(memory_mb), *STACK_FLAGS, "-DONLINE_JUDGE=1", "-DBOJ=1"]
        return Command([str(target.jdk.java), *options, "-cp", class_path, *arguments, main_class])

    return LaunchSpec(
        command=build_jvm_command,
        worker=partial(build_jvm_command, arguments=[*WORKER_FLAGS, "banrye.Worker", class_path])
        if supports_persistent_mode and not any(writes for _, writes, _ in file_accesses)
        else None,
        worker_reads_file=bool(file_accesses),
        portability_warnings=warnings,
        rewrite_stderr=rewrite_stderr,
        overhead_memory_mb=JVM_OVERHEAD_MB,
    )


def build_heap_flags(memory_mb: int) -> list[str]:
    """An array must fit in one generation, so the old one gets all of `memory_mb`, and a small young one is added."""
    old_mb = max(memory_mb, 16)
    young_mb = min(old_mb // 8, MAX_YOUNG_GENERATION_MB)
    return [f"-Xmx{old_mb + young_mb}m", f"-Xmn{young_mb}m"]


def generate_targets(name: str) -> Iterator[Target]:
    """Yield the default JDK, restricted to `JUDGE_RELEASE`, and then the newest JDK without restriction."""
    default = find_default_jdk(name)
    yield (first := Target(default, JUDGE_RELEASE if default.version > JUDGE_RELEASE else None))
    if (second := Target(find_newest_jdk() or default)) != first:
        yield second


def check_required_release(jdk: Jdk, pool: ExecutorPool, sources: Mapping[str, SourceFile]) -> list[Notice]:
    """Bisect for the oldest release that compiles `sources`, and warn if it is newer than `JUDGE_RELEASE`."""

    @cache
    def compile_for_release(release: int) -> CompileError | None:
        return compile_sources(Target(jdk, release), pool.workspace.create_subdirectory("release"), pool, sources)

    releases = range(JUDGE_RELEASE, jdk.version + 1)
    index = bisect_left(releases, True, key=lambda release: not compile_for_release(release))
    if not 0 < index < len(releases):  # every release may fail, since --release also hides the JDK's internal packages
        return []
    error = compile_for_release(releases[index - 1])
    if not (error and error.lines):  # this JDK lacks the data for older releases
        return []
    line = find_error_line(str(error), MAIN_FILE)
    return [portability.describe_language_version(sources[MAIN_FILE].name, f"Java {releases[index]}", line)]


def compile_with_dependencies(
    target: Target, directory: Path, pool: ExecutorPool, sources: dict[str, SourceFile]
) -> CompileError | None:
    """Like `compile_sources`, but add to `sources` each of the user's files that javac misses, and retry."""
    while (error := compile_sources(target, directory, pool, sources)) and (
        missing_sources := find_missing_sources(str(error), sources)
    ):
        for source in missing_sources:
            sources[choose_copy_name(source, sources)] = source
    return error


def compile_sources(
    target: Target, directory: Path, pool: ExecutorPool, sources: Mapping[str, SourceFile]
) -> CompileError | None:
    """Compile `sources` and the worker's classes into `directory`. Return the error, or None on success."""
    relative_directory = f"../../{directory.name}"
    files = rewrite_sources(sources, for_worker=True) | {path.name: path.read_text("utf-8") for path in WORKER_FILES}
    jvm_flags = (f"-J{flag}" for flag in (*BASE_FLAGS, FAST_START_FLAG, ENGLISH_FLAG))
    options = [*jvm_flags, "-encoding", "UTF-8", "-nowarn", "-proc:none"]
    options += ["--release", str(target.release)] if target.release else []
    paths = ["-cp", relative_directory, "-d", relative_directory, *(f"{relative_directory}/{name}" for name in files)]
    try:
        compile_cached(directory, pool, files, [[[str(target.jdk.javac), *options, *paths]]])
    except CompileError as error:
        return CompileError(restore_lines(str(error), files[MAIN_FILE], sources[MAIN_FILE].text), error.lines)
    return None
