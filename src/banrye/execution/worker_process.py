"""A worker process that answers one request at a time, and the monitoring of its resource usage."""

import io
import os
import shutil
import tempfile
import threading
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import cast

from banrye.execution.workers import protocol
from banrye.execution.workspace import Command, Workspace
from banrye.model.program import Limits, Verdict

MB = 1 << 20
TICK_SECONDS = 0.02
GRACE_SECONDS = 0.15  # an unneeded run may continue this long, which is cheaper than restarting its worker
FULL_SCAN_INTERVAL_TICKS = 16  # between scans for processes that have left the session
MAX_STDERR_BYTES = 256 * MB  # judges ignore stderr, but it must not fill the disk


class RunCancelledError(Exception):
    """The run was killed because its result is no longer needed, or to make way for an exclusive run."""


@dataclass
class ResourceMonitor:
    """The measured resource usage of one run."""

    limits: Limits
    start_time: float = field(default_factory=time.monotonic)
    tick_count: int = 0
    baseline_cpu_seconds: float | None = None
    cpu_seconds: float = 0.0
    peak_bytes: int = 0
    exceeded_limit: Verdict | None = None
    is_cancelled: bool = False

    @property
    def elapsed_seconds(self) -> float:
        return time.monotonic() - self.start_time

    def find_exceeded_limit(self) -> Verdict | None:
        if self.peak_bytes > self.limits.memory_mb * MB:
            return Verdict.MEMORY_LIMIT
        return Verdict.TIME_LIMIT if self.cpu_seconds > self.limits.cpu_seconds else None

    def exceeds_wall_timeout(self) -> bool:
        """Detect a program that only waits. The timeout grows with `cpu_seconds`, so system load can't cause it."""
        return self.elapsed_seconds > self.limits.cpu_seconds + 1 + 8 * self.cpu_seconds


class WorkerProcess:
    """`send_requests`, `receive_reply` and `close` belong to one thread; `enforce_limits` is called by another."""

    def __init__(self, workspace: Workspace, command: Command, *, runs_in_process: bool) -> None:
        self.command = command
        self.directory = Path(tempfile.mkdtemp(dir=workspace.directory))
        self.working_directory = self.directory / "work"
        self.working_directory.mkdir()
        self.start_time = time.monotonic()
        self.is_alive = True
        self._workspace, self._runs_in_process = workspace, runs_in_process
        self._process, self._tree = workspace.start_process(
            command, self.working_directory if runs_in_process else self.directory
        )
        self._lock = threading.Lock()
        self._monitor: ResourceMonitor | None = None  # of the first pending request
        self.pending: deque[bytes] = deque()

    def send_requests(self, requests: Sequence[bytes], limits: Limits) -> None:
        """Multiple `requests` must fit in the pipe's buffer together, or both sides could block on writing."""
        self.pending += requests
        self._monitor = ResourceMonitor(limits)
        with suppress(OSError):
            protocol.send_frames(cast(io.BufferedIOBase, self._process.stdin), *requests)

    def receive_reply(self) -> tuple[bytes | None, ResourceMonitor]:
        """Return the next reply, or None if the worker died or was killed at a limit, and the run's monitor."""
        reply, monitor = None, self._monitor
        assert monitor
        with suppress(OSError):
            reply = protocol.receive_frame(cast(io.BufferedIOBase, self._process.stdout))
        self.pending.popleft()
        with self._lock:
            self._monitor = ResourceMonitor(monitor.limits) if self.pending else None
        if reply is None or monitor.exceeded_limit or monitor.is_cancelled:
            self.is_alive = False
        if monitor.is_cancelled:
            raise RunCancelledError
        return reply, monitor

    def enforce_limits(self, cancel_after_seconds: float) -> None:
        """Kill the process tree if the current run exceeds its `Limits` or has run for `cancel_after_seconds`."""
        with self._lock:
            monitor = self._monitor
            if monitor is None or monitor.exceeded_limit or monitor.is_cancelled:
                return
            if monitor.elapsed_seconds >= cancel_after_seconds:
                monitor.is_cancelled = True
            elif monitor.elapsed_seconds >= TICK_SECONDS:
                self._measure_usage(monitor)
                monitor.exceeded_limit = (
                    Verdict.OUTPUT_LIMIT if self.exceeds_output_limit(monitor.limits) else monitor.find_exceeded_limit()
                )
                if not monitor.exceeded_limit and monitor.exceeds_wall_timeout():
                    monitor.exceeded_limit = Verdict.TIME_LIMIT
            if monitor.exceeded_limit or monitor.is_cancelled:
                self._tree.kill()

    def _measure_usage(self, monitor: ResourceMonitor) -> None:
        monitor.tick_count += 1
        is_full_scan = monitor.tick_count % FULL_SCAN_INTERVAL_TICKS == 0
        cpu_seconds, resident_bytes = self._tree.measure_usage(
            includes_leader=self._runs_in_process, is_full_scan=is_full_scan
        )
        if (
            monitor.baseline_cpu_seconds is None
        ):  # read at the first tick, so that short runs don't pay for the measurement
            monitor.baseline_cpu_seconds = cpu_seconds
        monitor.cpu_seconds = max(monitor.cpu_seconds, cpu_seconds - monitor.baseline_cpu_seconds)
        monitor.peak_bytes = max(monitor.peak_bytes, resident_bytes)

    def measure_resident_bytes(self) -> int:
        return self._tree.measure_usage(includes_leader=True, is_full_scan=False)[1]

    def list_written_files(self) -> dict[int, Path]:
        """Return the redirected output files, keyed by the source line that opened each."""
        with suppress(OSError), os.scandir(self.working_directory) as entries:
            parts = ((entry.name.removeprefix("written-"), entry) for entry in entries)
            return {int(line): Path(entry) for line, entry in parts if line.isdecimal() and line != entry.name}
        return {}

    def exceeds_output_limit(self, limits: Limits) -> bool:
        output = sum(map(get_file_size, [self.directory / "output", *self.list_written_files().values()]))
        return output > limits.output_mb * MB or get_file_size(self.directory / "errors") > MAX_STDERR_BYTES

    def close(self) -> None:
        self._workspace.stop_process(self._process, self._tree)
        shutil.rmtree(self.directory, ignore_errors=True)


def get_file_size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0
