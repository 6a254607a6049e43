"""The Python toolchain. A start script runs the source with `open` redirected."""

import re
from pathlib import Path, PureWindowsPath

from banrye.execution.launch_spec import LaunchSpec, substitute_path
from banrye.execution.pool import ExecutorPool
from banrye.execution.workers.inprocess import RESTORABLE_MODULES
from banrye.execution.workspace import PYTHON, VENV_ENVIRONMENT, Command, build_start_error, build_worker_import
from banrye.languages import portability
from banrye.languages.python.compatibility import PythonSource
from banrye.model.program import CompileError, Limits
from banrye.source.source_file import SourceFile

INTERPRETER = re.compile(r"(python|pypy|py)[\d.]*(\.exe)?", re.IGNORECASE)
CHECK_LIMITS = Limits(cpu_seconds=30, memory_mb=2048)


def is_interpreter(argv: list[str]) -> bool:
    return any(INTERPRETER.fullmatch(PureWindowsPath(argument).name) for argument in argv)


def prepare_launch(source: SourceFile, directory: Path, pool: ExecutorPool, argv: list[str] | None) -> LaunchSpec:
    def write_start_script(mode: str) -> Command:
        script_path = directory / f"start-{mode}.py"
        arguments = mode, str(source_path), source.name, sorted(source.missing_file_lines)
        script_path.write_text(f"{build_worker_import('python')}; main{arguments!a}\n", "ascii")
        return (
            Command(substitute_path(argv, script_path))
            if argv
            else Command([PYTHON, str(script_path)], VENV_ENVIRONMENT)
        )

    source_path = directory / "solution.txt"
    python_source = PythonSource(source.text, source.name)
    if not argv and (removed_name := python_source.find_removed_dependency()):
        raise portability.build_missing_module_error(source.name, removed_name)
    source_path.write_bytes(python_source.normalize().encode())
    check, once, serve = map(write_start_script, ("check", "once", "serve"))
    check_run = pool.run_command(check, CHECK_LIMITS)
    events = dict(portability.RUNTIME_EVENT.findall(check_run.stderr))
    diagnostics = portability.RUNTIME_EVENT.sub("", check_run.stderr).rstrip()
    if "syntax_error" in events:
        raise CompileError(diagnostics)
    if "missing_module" in events:
        raise portability.build_missing_module_error(source.name, events["missing_module"])
    if check_run.exit_code != 0:
        raise build_start_error(check.argv[0], diagnostics or check_run.exit_code)
    worker = (lambda _: serve) if check_run.stdout == "persistent\n" else None
    return LaunchSpec(
        command=lambda _: once, worker=worker, portability_warnings=python_source.collect_warnings(RESTORABLE_MODULES)
    )
