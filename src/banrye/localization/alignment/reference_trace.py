"""The reference trace: the reference solution's state after each step, as projections.

Input: a puzzle and a test. Output: one snapshot for each step. A puzzle has no code for alignment: its state is taken
from the arguments of its events and from the frames that they render.
"""

import sys
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from inspect import signature
from itertools import product
from typing import Any, NamedTuple

from banrye.generation.generators import TestCase
from banrye.instrumentation.tracing import TraceValue
from banrye.kit.frames import Event
from banrye.kit.grid import EIGHT_DIRECTIONS
from banrye.kit.puzzle import Puzzle
from banrye.languages.python.trace_runtime import format_key
from banrye.localization.alignment.projections import Entries, Projection, project_value
from banrye.model.steps import BOARD, Cell, Grid, Panel, Step
from banrye.reduction.prefixes import count_turns

# The forms in which a solution may store the board: a grid, its cells along the track, or only the non-empty ones.
BOARD_GRID = Projection(f"frame:{BOARD}", "[{}][{}]")
BOARD_TRACK, COMPACTED_TRACK = Projection("frame:track", "[{}]"), Projection("frame:pieces", "[{}]")
BOARD_PROJECTIONS = (BOARD_GRID, BOARD_TRACK, COMPACTED_TRACK)
SCORE = Projection("frame:values", ".score")

DIRECTION_FIELD = "as_direction"  # added to every pair of integers: its direction code, or 0 if it is no unit step
# The codes are 10 apart, so that no solution's numbering of directions matches them by a mere shift.
_DIRECTION_CODES = {direction: 10 * number for number, direction in enumerate(EIGHT_DIRECTIONS, 1)}
_MAX_NESTING = 6  # levels of containers serialized; objects may form a cycle


class StateSnapshot(NamedTuple):
    step: Step
    projections: dict[Projection, Entries]


class PhaseBoundary(NamedTuple):
    """A time within any turn: when the phases up to `phase_index` have ended."""

    sort_key: int  # the sum of its step indices over all turns, which orders boundaries by time
    phase_index: int
    is_final: bool = True  # if phases repeat within a turn: after their last execution, rather than their first
    max_steps: int = sys.maxsize  # within the turn; it separates two executions of a phase with another between


class ReferenceTrace:
    def __init__(
        self,
        snapshots: Iterable[StateSnapshot],
        phases: Iterable[str],
        track: Sequence[Cell] = (),
        declared_turn_count: int | None = None,
    ) -> None:
        """`declared_turn_count` is the count in the input, if it has one. The simulation may end sooner."""
        self.snapshots, self.track, self.declared_turn_count = list(snapshots), track, declared_turn_count
        self.turn_count = self.snapshots[-1].step.turn
        self._phase_indices = {phase: index for index, phase in enumerate(phases)}
        self._steps_by_turn: list[list[int]] = [[] for _ in range(self.turn_count + 1)]
        for step, snapshot in enumerate(self.snapshots):
            self._steps_by_turn[snapshot.step.turn].append(step)

    def get_phase(self, step: int) -> str:
        return self.snapshots[step].step.phase

    def list_phases(self, turn: int) -> tuple[str, ...]:
        return tuple(map(self.get_phase, self._steps_by_turn[turn]))

    def find_last_step(self, turn: int) -> int:
        """Return the last step of `turn`, or of an earlier turn if it has none."""
        return next((steps[-1] for steps in self._steps_by_turn[max(turn, 0) :: -1] if steps), 0)

    def find_boundary_step(self, turn: int, boundary: PhaseBoundary) -> int:
        """Return the last step before `boundary` of `turn`."""
        last_step = self.find_last_step(turn - 1)
        for step in self._steps_by_turn[turn][: boundary.max_steps]:
            if self._phase_indices.get(self.get_phase(step), -1) <= boundary.phase_index:
                last_step = step
            elif not boundary.is_final:
                break
        return last_step

    def find_changing_steps(
        self, projection: Projection, turn: int, start: PhaseBoundary | None, end: PhaseBoundary
    ) -> list[int]:
        """Return the steps of `turn` that change `projection`, from `start` (None for the turn's start) to `end`."""
        start_step = self.find_boundary_step(turn, start) if start else self.find_last_step(turn - 1)
        steps = range(start_step + 1, self.find_boundary_step(turn, end) + 1)
        states = {step: self.snapshots[step].projections.get(projection) for step in (start_step, *steps)}
        return [step for step in steps if states[step] not in (None, states[step - 1])]


def record_reference_trace(puzzle: Puzzle, test: TestCase) -> ReferenceTrace:
    panels = puzzle.parse_scene(test.text).panels
    return ReferenceTrace(
        _generate_snapshots(puzzle, test.text, panels),
        puzzle.phases,
        panels[BOARD].track,
        count_turns(puzzle, test.text),
    )


def _generate_snapshots(puzzle: Puzzle, text: str, panels: Mapping[str, Panel]) -> Iterator[StateSnapshot]:
    """An event's arguments stay in the snapshots until the end of its turn."""
    arguments: dict[str, object] = {}
    cache: dict[str, tuple[TraceValue, dict[Projection, Entries]]] = {}  # each variable's last value and projections
    turn = 0
    for event in puzzle.start_simulation(text).iterate_events():
        arguments, turn = (arguments if event.turn == turn else {}) | _get_event_arguments(event), event.turn
        step = event.render().build_step(event.turn, event.phase)
        projections: dict[Projection, Entries] = {}
        for name, value in [
            *_extract_frame_values(step, panels),
            *zip(arguments, map(_serialize_value, arguments.values())),
        ]:
            if name not in cache or cache[name][0] != value:
                cache[name] = value, _project_densely(name, value, step.grids[BOARD])
            projections |= cache[name][1]
        yield StateSnapshot(step, projections)


def _get_event_arguments(event: Event) -> dict[str, object]:
    assert isinstance(event.render, partial)
    return dict(signature(event.render.func).bind(*event.render.args, **event.render.keywords).arguments)


def _serialize_value(value: Any, level: int = 0) -> TraceValue:
    """Serialize `value` as the tracer would, except that a tuple is a record, and a pair gets a DIRECTION_FIELD."""
    if isinstance(value, int):
        return int(value)
    if isinstance(value, str):
        return ord(value) if len(value) == 1 else None
    if level == _MAX_NESTING:
        return None
    if isinstance(value, Mapping):
        return {name: _serialize_value(item, level + 1) for key, item in value.items() if (name := format_key(key))}
    if isinstance(value, list | deque | set | frozenset):
        return [_serialize_value(item, level + 1) for item in value]
    if isinstance(value, tuple):
        names = getattr(value, "_fields", None) or [f"part{index}" for index in range(len(value))]
        direction = {DIRECTION_FIELD: _DIRECTION_CODES.get(value, 0)} if list(map(type, value)) == [int, int] else {}
        return {name: _serialize_value(item, level + 1) for name, item in zip(names, value)} | direction
    return {name: _serialize_value(item, level + 1) for name, item in getattr(value, "__dict__", {}).items()} or None


def _extract_frame_values(step: Step, panels: Mapping[str, Panel]) -> Iterator[tuple[str, TraceValue]]:
    """Yield the grids and the values of a frame as variables. Each row of a labelled table is a field."""
    for name, grid in step.grids.items():
        panel = panels[name]
        if panel.row_labels and panel.style == "table":
            yield f"frame:{name}", {f"row{index}": row for index, row in enumerate(grid)}
        elif not panel.column_labels:
            yield f"frame:{name}", grid
        if panel.track and name == BOARD:
            track_values = [grid[row - 1][column - 1] for row, column in panel.track]
            yield BOARD_TRACK.variable, track_values
            yield COMPACTED_TRACK.variable, list(filter(None, track_values))
    yield SCORE.variable, dict(step.values)


def _project_densely(name: str, value: TraceValue, board: Grid) -> dict[Projection, Entries]:
    """Project `value`, and give each sparse projection over cells a 0 for every other cell of `board`.

    Only the expected keys are compared, so without the zeros an extra piece in the solution would go unnoticed.
    """
    cells = list(product(range(len(board)), range(len(board[0]) if board else 0)))
    return {
        projection: {cell: entries.get(cell, 0) for cell in cells}
        if projection.view == "histogram" or "{}, {}" in projection.path
        else entries
        for projection, entries in project_value(name, value).items()
    }
