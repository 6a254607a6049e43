"""Limits on the work of a phase, in CPU time, so that a busy machine takes longer but does as much."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from banrye.model.errors import Notice
from banrye.model.program import RunResult
from banrye.model.text import Text

MIN_RUN_SECONDS = 0.0003  # the worker's overhead, which `RunResult.cpu_seconds` omits
# The CPU seconds that a hunt uses in one second on two idle cores, or in a browser, which has one thread.
CPU_RATE = 1 if sys.platform == "emscripten" else 1.75
MAX_WALL_TIME_FACTOR = 5  # a program that sleeps uses no CPU, so a budget also expires after this multiple


@dataclass
class WorkClock:
    """This process's CPU time plus that of the runs that it has started, and the wall-clock time."""

    _cpu_offset: float = 0
    _wall_offset: float = 0

    def read_times(self) -> tuple[float, float]:
        return time.process_time() + self._cpu_offset, time.monotonic() + self._wall_offset

    def charge_run(self, run: RunResult) -> RunResult:
        self._cpu_offset += max(run.cpu_seconds, MIN_RUN_SECONDS)
        return run

    @contextmanager
    def exclude_work(self) -> Iterator[None]:
        """Count nothing that happens inside the `with` block, such as a build."""
        cpu_start, wall_start = self.read_times()
        try:
            yield
        finally:
            self._cpu_offset, self._wall_offset = cpu_start - time.process_time(), wall_start - time.monotonic()


WORK_CLOCK = WorkClock()  # one for the process, like `time.process_time`


class BudgetExpiredError(Exception):
    """A phase ran out of time, and a result from the evidence so far would depend on the machine's speed."""


class Budget:
    """Expires after the work that takes `seconds` on an idle two-core machine, counted by `WORK_CLOCK` from now."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._cpu_start, self._wall_start = WORK_CLOCK.read_times()

    @property
    def elapsed_seconds(self) -> float:
        cpu_time, wall_time = WORK_CLOCK.read_times()
        return max((cpu_time - self._cpu_start) / CPU_RATE, (wall_time - self._wall_start) / MAX_WALL_TIME_FACTOR)

    @property
    def remaining_seconds(self) -> float:
        return max(0.0, self.seconds - self.elapsed_seconds)

    @property
    def is_expired(self) -> bool:
        return self.elapsed_seconds >= self.seconds


def build_budget_warning(message: Text) -> Notice:
    """Return the warning with which a phase says that its budget expired before it was done."""
    return Notice("budget_exhausted", message)
