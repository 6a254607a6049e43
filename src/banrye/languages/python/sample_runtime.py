"""Emits profile samples from inside a Python solution. It runs on PyPy 3.9, and cannot import banrye."""

import sys
from time import perf_counter
from typing import Any


def create_sampler(statement_count: int, ticks_per_second: int, ticks_per_report: int, max_ticks: int) -> Any:
    """Return the probe. It reads the clock at each statement, since a browser has no threads or signals."""
    self_seconds, entry_times = [0.0] * statement_count, [0.0] * statement_count
    running_index, start_time, interval = 0, perf_counter(), ticks_per_report / ticks_per_second
    previous_time, report_time = start_time, start_time + interval

    def enter_statement(index: int) -> None:
        nonlocal running_index, previous_time, report_time
        now = entry_times[index] = perf_counter()
        self_seconds[running_index] += now - previous_time
        running_index, previous_time = index, now
        if now > report_time:
            report_time = now + interval
            emit_samples()
            if now > start_time + max_ticks / ticks_per_second:
                raise SystemExit

    def emit_samples() -> None:
        samples = (
            [index, round(self_seconds[index] * ticks_per_second), int((entry_time - start_time) * ticks_per_second)]
            for index, entry_time in enumerate(entry_times)
            if entry_time
        )
        sys.stderr.write("".join(f"\x1fs{sample}\x03" for sample in samples))

    return enter_statement
