"""`Budget` arithmetic, with a process clock that the test advances."""

from types import SimpleNamespace

import pytest

from banrye.model.budget import CPU_RATE, MIN_RUN_SECONDS, WORK_CLOCK, Budget
from banrye.model.program import RunResult


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(seconds=100.0, idle_seconds=0.0, process_time=lambda: clock.seconds)
    clock.monotonic = lambda: clock.seconds + clock.idle_seconds
    monkeypatch.setattr("banrye.model.budget.time", clock)
    return clock


def test_budget_adds_process_time_and_run_time(clock):
    budget = Budget(3)
    clock.seconds += CPU_RATE
    WORK_CLOCK.charge_run(RunResult("", cpu_seconds=1.5 * CPU_RATE))
    assert (budget.elapsed_seconds, budget.remaining_seconds) == pytest.approx((2.5, 0.5))
    assert not budget.is_expired
    clock.seconds += CPU_RATE
    assert (budget.remaining_seconds, budget.is_expired) == (0, True)


def test_budget_charges_minimum_for_unmeasured_run():
    budget = Budget(1)
    WORK_CLOCK.charge_run(RunResult(""))
    assert budget.elapsed_seconds == pytest.approx(MIN_RUN_SECONDS / CPU_RATE)


def test_budget_ignores_idle_time_until_wall_timeout(clock):
    budget = Budget(1)
    clock.idle_seconds += 4
    assert not budget.is_expired
    clock.idle_seconds += 2
    assert budget.is_expired


def test_budget_ignores_excluded_work(clock):
    budget = Budget(1)
    with WORK_CLOCK.exclude_work():
        clock.seconds += 5
    assert budget.elapsed_seconds == pytest.approx(0)
