"""Trace events of Python programs."""

import pytest
from commands import write_file

from banrye.execution import open_program
from banrye.instrumentation.tracing import ProgramPoint, TraceConfig, build_traced_program, parse_trace
from banrye.model.program import Limits, RunRequest

SIMULATION = """from __future__ import annotations
from collections import deque
class Santa:
    def __init__(self, cell):
        self.cell, self.stun = cell, 0
def wake(santas):
    for santa in santas:
        santa.stun += 1
    return len(santas)
santas, seen, queue = [Santa((1, 2))], {(0, 1): True}, deque("ab")
turn = 0
while wake(santas) > turn:
    turn += 1
print(santas[0].stun)
"""


def trace_source(tmp_path, source, config, command=None):
    with open_program(write_file(tmp_path, "a.py", source), command=command) as program:
        [run] = build_traced_program(program).run_batch([RunRequest("", config.run_configuration)], Limits(10, 256))
    return parse_trace(run.stdout)


def list_values(events, name):
    return [event.changed[name] for event in events if name in event.changed]


@pytest.mark.parametrize("command", [None, pytest.param("pypy3 {}", marks=pytest.mark.needs("pypy3"))])
def test_objects_and_containers_are_traced_on_change(tmp_path, command):
    output, events = trace_source(tmp_path, SIMULATION, TraceConfig(1, 5, 25), command)
    assert output == "2\n"
    assert list_values(events, "santas") == [[{"cell": [1, 2], "stun": stun}] for stun in (0, 1, 2)]
    assert (list_values(events, "seen"), list_values(events, "queue")) == ([{"0,1": 1}], [[97, 98]])


def test_deep_events_are_emitted_only_in_window(tmp_path):
    deep_point = ProgramPoint(False, (12, 8), 2)
    _, coarse_events = trace_source(tmp_path, SIMULATION, TraceConfig(1, 5, 25))
    _, all_events = trace_source(tmp_path, SIMULATION, TraceConfig(1, 5, 25, 0, len(coarse_events)))
    assert [event.point for event in all_events if event.point.depth < 2] == [event.point for event in coarse_events]
    assert [event.point for event in all_events].count(deep_point) == 2


def test_thread_is_traced(tmp_path):
    source = "import threading\ndef main():\n    line = [1, 2, 3]\nthreading.Thread(target=main).start()\n"
    assert list_values(trace_source(tmp_path, source, TraceConfig(1, 5, 25))[1], "main:line") == [[1, 2, 3]]
