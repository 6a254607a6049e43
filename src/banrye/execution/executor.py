"""The processes of one core: a launcher for new processes, and a persistent worker. Each starts on first use."""

import marshal
import os
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from banrye.execution.worker_process import MB, ResourceMonitor, WorkerProcess, get_file_size
from banrye.execution.workers.protocol import REQUEST_HEADER, RESULT_HEADER
from banrye.execution.workers.runtime import choose_output
from banrye.execution.workspace import (
    PYTHON,
    Command,
    Workspace,
    build_start_error,
    build_worker_import,
    encode_for_worker,
)
from banrye.model.program import Limits, RunRequest, RunResult, Verdict

ISOLATED_PYTHON_ARGV = [PYTHON, "-I", "-S", "-X", "utf8", "-c"]
LAUNCHER = Command([*ISOLATED_PYTHON_ARGV, f"{build_worker_import('launcher')}; main()"])
TRUNCATED_STDOUT_BYTES = 1 << 15  # the prefix of stdout that is kept if a limit is exceeded
RETAINED_STDERR_BYTES = 1 << 20  # from each end of stderr, which may hold much debug output
MAX_STACK_MB = 1024
BLOCK_BYTES = 4096  # if the disk can't take one more block, the program's output may be incomplete

# A persistent worker is restarted beyond this age or size, so that leaks don't accumulate.
MAX_WORKER_AGE_SECONDS = 20
MAX_WORKER_BYTES = 128 * MB
MEMORY_CHECK_INTERVAL_SECONDS = 0.25


class PersistentRequest(NamedTuple):
    worker: Command
    frame: bytes
    limits: Limits
    input_file_text: str | None  # the input, if the program opens it as a file


def build_persistent_request(
    worker: Command, request: RunRequest, limits: Limits, *, reads_file: bool
) -> PersistentRequest:
    header = REQUEST_HEADER.pack(limits.output_mb * MB, request.may_reuse_classes)
    frame = header + f"{request.configuration}\n{request.argument}\n{request.input_text}".encode()
    return PersistentRequest(worker, frame, limits, request.input_text if reads_file else None)


def build_spawner_command(program: Command, memory_mb: int) -> Command:
    """Return the command of the persistent worker for a compiled `program`."""
    argv = [str(memory_mb * MB), str(get_stack_bytes(memory_mb)), *program.argv]
    return Command([*ISOLATED_PYTHON_ARGV, f"{build_worker_import('spawner')}; main()", *argv], program.environment)


def get_stack_bytes(memory_mb: int) -> int:
    return min(memory_mb, MAX_STACK_MB) * MB


@dataclass
class Executor:
    workspace: Workspace
    launcher: WorkerProcess | None = None
    worker: WorkerProcess | None = None
    memory_check_time: float = 0.0
    worker_bytes: int = 0

    def run_in_new_process(
        self, command: Command, text: str, limits: Limits, *, input_file_name: str | None = None
    ) -> RunResult:
        """Run `command` in an empty directory. If `input_file_name` is given, a file of that name also holds `text`."""
        launcher = self.launcher = self.launcher or WorkerProcess(self.workspace, LAUNCHER, runs_in_process=False)
        try:
            (launcher.directory / "input").write_bytes(text.encode())
            if input_file_name:
                (launcher.working_directory / input_file_name).write_bytes(text.encode())
            environment = {**self.workspace.environment, **command.environment}
            stack_bytes = get_stack_bytes(limits.memory_mb)
            launcher.send_requests(
                [marshal.dumps((list(map(encode_for_worker, command.argv)), environment, stack_bytes))], limits
            )
            reply, monitor = launcher.receive_reply()
            exit_code = None
            if reply is not None:
                if isinstance(exit_status := marshal.loads(reply), str):
                    raise build_start_error(command.argv[0], exit_status)
                exit_code, cpu_seconds, peak_bytes, has_orphans = exit_status
                monitor.cpu_seconds = max(monitor.cpu_seconds, cpu_seconds)
                monitor.peak_bytes = max(monitor.peak_bytes, peak_bytes)
                launcher.is_alive &= not has_orphans
            elif not monitor.exceeded_limit:
                raise build_start_error(command.argv[0], "its launcher was killed")
            limit = (
                Verdict.OUTPUT_LIMIT
                if launcher.exceeds_output_limit(limits)
                else monitor.exceeded_limit or monitor.find_exceeded_limit()
            )
            if not limit:
                self.workspace.check_disk_space(BLOCK_BYTES)
            stdout, stderr = read_output(launcher, TRUNCATED_STDOUT_BYTES if limit else limits.output_mb * MB)
            return RunResult(stdout, stderr, exit_code, limit, monitor.cpu_seconds, monitor.peak_bytes / MB)
        finally:
            if not (launcher.is_alive and clear_run_directory(launcher)):
                self.launcher = None
                launcher.close()

    @property
    def has_pending_requests(self) -> bool:
        return bool(self.worker and self.worker.pending)

    def prefetch_requests(self, requests: Sequence[PersistentRequest]) -> None:
        """Send the requests of the next `run_persistent` calls in advance, which about doubles the throughput."""
        if self.worker and self.worker.command == requests[0].worker and not self.worker.pending:
            self.worker.send_requests([request.frame for request in requests], requests[0].limits)

    def run_persistent(self, request: PersistentRequest) -> RunResult | None:
        """Run `request` in the persistent worker. Return None if the worker died within the limits."""
        if self.worker and (
            self.worker.command != request.worker
            or (self.has_pending_requests and self.worker.pending[0] != request.frame)
        ):
            self._stop_worker()
        worker = self.worker = self.worker or WorkerProcess(self.workspace, request.worker, runs_in_process=True)
        try:
            if request.input_file_text is not None:
                overwrite_file(worker.directory / "input", request.input_file_text.encode())
            if not worker.pending:
                worker.send_requests([request.frame], request.limits)
            reply, monitor = worker.receive_reply()
            if reply is None:
                return (
                    RunResult("", "", None, monitor.exceeded_limit, monitor.cpu_seconds, monitor.peak_bytes / MB)
                    if monitor.exceeded_limit
                    else None
                )
            if worker.pending:  # it has started on later requests, which the measurements may include
                monitor = ResourceMonitor(request.limits)
            exit_code, cpu_seconds, has_exceeded_output_limit, needs_restart, stdout_length = RESULT_HEADER.unpack_from(
                reply
            )
            monitor.cpu_seconds = max(monitor.cpu_seconds, cpu_seconds)
            now = time.monotonic()
            if monitor.tick_count or now > self.memory_check_time + MEMORY_CHECK_INTERVAL_SECONDS:
                self.memory_check_time, self.worker_bytes = now, worker.measure_resident_bytes()
                needs_restart |= (
                    self.worker_bytes > MAX_WORKER_BYTES or now > worker.start_time + MAX_WORKER_AGE_SECONDS
                )
            worker.is_alive &= not needs_restart
            stdout, stderr = (
                decode_output(reply[RESULT_HEADER.size :][:stdout_length]),
                decode_output(reply[RESULT_HEADER.size + stdout_length :]),
            )
            limit = (
                Verdict.OUTPUT_LIMIT
                if has_exceeded_output_limit
                else monitor.exceeded_limit or monitor.find_exceeded_limit()
            )
            peak_mb = max(monitor.peak_bytes, self.worker_bytes) / MB
            return RunResult(
                stdout, stderr, None if has_exceeded_output_limit else exit_code, limit, monitor.cpu_seconds, peak_mb
            )
        finally:
            if not worker.is_alive:
                self._stop_worker()

    def _stop_worker(self) -> None:
        worker, self.worker = self.worker, None
        if worker:
            worker.close()

    def enforce_limits(self, cancel_after_seconds: float) -> None:
        for process in filter(None, (self.launcher, self.worker)):
            process.enforce_limits(cancel_after_seconds)

    def close(self) -> None:
        self._stop_worker()
        if self.launcher:
            self.launcher.close()


def read_output(launcher: WorkerProcess, max_bytes: int) -> tuple[str, str]:
    written = {line: read_file_range(path, max_bytes) for line, path in launcher.list_written_files().items()}
    stdout, line = choose_output(read_file_range(launcher.directory / "output", max_bytes), written)
    errors = launcher.directory / "errors"
    stderr = read_file_range(errors, RETAINED_STDERR_BYTES)
    if len(stderr) == RETAINED_STDERR_BYTES:
        skipped = max(0, get_file_size(errors) - 2 * RETAINED_STDERR_BYTES)
        stderr += (b"\n...\n" if skipped else b"") + read_file_range(
            errors, RETAINED_STDERR_BYTES, RETAINED_STDERR_BYTES + skipped
        )
    return decode_output(stdout), (f"\036writes_file {line}\n" if line else "") + decode_output(stderr)


def read_file_range(path: Path, max_bytes: int, start: int = 0) -> bytes:
    with suppress(OSError), path.open("rb") as file:
        file.seek(start)
        return file.read(min(max_bytes, os.fstat(file.fileno()).st_size))
    return b""


def overwrite_file(path: Path, data: bytes) -> None:
    """Write in place, because Windows can't delete a file that the last run left open."""
    path.touch()
    with path.open("r+b") as file:
        file.write(data)
        file.truncate()


def decode_output(data: bytes) -> str:
    return data.decode(errors="replace").replace("\r\n", "\n")


def clear_run_directory(launcher: WorkerProcess) -> bool:
    """Delete the last run's files. Return False if that fails; the next run then needs a new directory."""
    try:
        for name in ("input", "output", "errors"):
            (launcher.directory / name).unlink(missing_ok=True)
        for path in launcher.working_directory.iterdir():
            path.unlink()
    except OSError:
        return False
    return True
