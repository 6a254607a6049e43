"""Diagnosis: the last stage of state alignment, which decides what to report.

Input: an alignment and, if mistakes were classified, the wrong step that they predict. Output: a `FaultLocation`.
"""

from collections.abc import Sequence
from dataclasses import replace

from banrye.kit.puzzle import Puzzle
from banrye.localization import messages
from banrye.localization.alignment.aligner import TraceAlignment
from banrye.localization.alignment.blame import find_phase_lines, rank_suspicious_lines
from banrye.localization.alignment.mapping import VariableMapping
from banrye.localization.alignment.projections import Entries, Key
from banrye.localization.alignment.reference_trace import (
    BOARD_GRID,
    BOARD_PROJECTIONS,
    BOARD_TRACK,
    COMPACTED_TRACK,
    SCORE,
    ReferenceTrace,
)
from banrye.localization.alignment.termination import detect_wrong_termination, find_lines_after_loop
from banrye.localization.alignment.window import DivergenceWindow
from banrye.localization.functions import FunctionIndex
from banrye.localization.location import FaultLocation
from banrye.localization.prediction import PredictedStep
from banrye.model.results import Divergence, LookAt
from banrye.model.steps import BOARD, Grid
from banrye.oracle.testing import TestResult

_MAX_LISTED_VARIABLES, _MAX_OUTPUT_LENGTH = 3, 200  # in an explanation; characters of `Divergence.actual`


def diagnose_alignment(
    puzzle: Puzzle,
    functions: FunctionIndex,
    alignment: TraceAlignment,
    failure: TestResult,
    predicted: PredictedStep | None,
) -> FaultLocation | None:
    """Report the first that applies: `predicted`, a wrong variable, a wrong loop exit, or state that always matches.

    `predicted` applies if it precedes every mismatch, as it does when the mistake is in state that no variable holds.
    """
    window = alignment.find_divergence_window() if alignment.mismatches else None
    if predicted and (not window or predicted.step < window.first_missed_step):
        divergence = build_predicted_divergence(puzzle, predicted)
        if predicted.board == alignment.traces.counterexample.reference.snapshots[predicted.step].step.grids[BOARD]:
            divergence = _convert_to_output_divergence(alignment, divergence, failure)
        return _build_location(functions, divergence, find_phase_lines(alignment, predicted.phase))
    if window:
        divergence, lines = _diagnose_mismatch(puzzle, functions, alignment, window, predicted)
        if window.mapping.expected == SCORE and not alignment.covers_all_phases:  # unmapped state may be wrong sooner
            return FaultLocation(
                Divergence(differs=None, turn=window.turn, explanation=messages.describe_wrong_answer(window.turn)),
                None,
                lines,
            )
        if (
            not divergence.phase and not window.mapping.statistics.is_significant
        ):  # any line of the turn may be at fault
            return FaultLocation(divergence, None, lines)
        divergence = _convert_to_output_divergence(alignment, divergence, failure)
        return _build_location(functions, divergence, lines)
    if wrong_termination := detect_wrong_termination(alignment):
        return _build_location(functions, *wrong_termination)
    if alignment.covers_all_phases:
        divergence = _convert_to_output_divergence(alignment, _report_matching_state(alignment), failure)
        return _build_location(functions, divergence, find_lines_after_loop(alignment.traces.counterexample))
    return None


def build_predicted_divergence(puzzle: Puzzle, predicted: PredictedStep) -> Divergence:
    return Divergence(
        differs="state",
        turn=predicted.turn,
        phase=predicted.phase,
        step=predicted.step,
        explanation=messages.describe_wrong_step(predicted.turn, puzzle.phases[predicted.phase]),
    )


def _build_location(functions: FunctionIndex, divergence: Divergence, lines: Sequence[int]) -> FaultLocation:
    if not lines:
        return FaultLocation(divergence)
    look_at = LookAt(function=functions.find_function_name(lines[0]), line=lines[0], evidence="state")
    return FaultLocation(replace(divergence, function=look_at.function, line=look_at.line), look_at, lines)


def _diagnose_mismatch(
    puzzle: Puzzle,
    functions: FunctionIndex,
    alignment: TraceAlignment,
    window: DivergenceWindow,
    predicted: PredictedStep | None,
) -> tuple[Divergence, list[int]]:
    """Return the divergence for the first wrong entry in `window`, and the suspicious lines."""
    step, phase = window.wrong_step
    if predicted and predicted.turn == window.turn:  # within one turn, a classified mistake is better evidence
        phase = predicted.phase
    entries = window.get_actual_entries(step)
    if not window.find_mismatched_keys(step, entries):  # an intermediate state matches by coincidence
        step, entries = window.end_step, window.final_entries
    key = window.find_mismatched_keys(step, entries)[0]
    actual_key = window.encoding.transform.transform_key(key)
    divergence = Divergence(
        differs="state",
        turn=window.turn,
        phase=phase,
        step=step,
        expected=window.reference.snapshots[step].step.grids[BOARD],
        actual=_decode_board(window.reference, window.mapping, step, entries) or _find_wrong_board(alignment, step),
        explanation=messages.describe_wrong_entry(
            window.turn,
            puzzle.phases[phase] if phase else None,
            window.mapping.actual,
            actual_key,
            actual=entries.get(actual_key, 0),
            expected=window.encoding.encode_value(window.get_expected_entries(step)[key]),
        ),
    )
    return divergence, rank_suspicious_lines(functions, window, step, actual_key)


def _find_wrong_board(alignment: TraceAlignment, step: int) -> Grid | None:
    """Return the solution's board from any mismatch at `step`: the error may reach it from another variable."""
    pair = alignment.traces.counterexample
    boards = (
        _decode_board(
            pair.reference, mapping, step, pair.iterations[turn - 1].get_entries(mapping.actual, mapping.position)
        )
        for turn, mapping in alignment.mismatches
        if pair.reference.find_boundary_step(turn, mapping.boundaries[0]) == step
    )
    return next(filter(None, boards), None)


def _decode_board(reference: ReferenceTrace, mapping: VariableMapping, step: int, actual: Entries) -> Grid | None:
    """Return `actual` as a board in the reference encoding, or None unless it is a board that differs at `step`."""
    snapshot = reference.snapshots[step]
    expected = snapshot.projections.get(mapping.expected, {})
    # While the track has gaps, an index in the compacted track identifies no cell.
    has_gaps = mapping.expected == COMPACTED_TRACK and not expected.items() <= snapshot.projections[BOARD_TRACK].items()
    if not _maps_board(mapping) or has_gaps:
        return None
    encoding = mapping.statistics.encoding
    cells: dict[Key, Key] = {(index,): (row - 1, column - 1) for index, (row, column) in enumerate(reference.track)}
    board = [list(row) for row in snapshot.step.grids[BOARD]]
    for key in encoding.find_mismatched_keys(expected, actual):
        row, column = key if mapping.expected == BOARD_GRID else cells[key]
        board[row][column] = encoding.decode_value(actual.get(encoding.transform.transform_key(key), 0))
    return board if board != snapshot.step.grids[BOARD] else None


def _maps_board(mapping: VariableMapping) -> bool:
    return mapping.expected in BOARD_PROJECTIONS and mapping.actual.view == "value"


def _report_matching_state(alignment: TraceAlignment) -> Divergence:
    """Name the variables that match throughout: globals first, and then those that track the most changes."""
    mappings = sorted(
        alignment.state_mappings,
        key=lambda mapping: (":" in mapping.actual.variable, -mapping.statistics.tracked_changes.total()),
    )
    names = list(dict.fromkeys(mapping.actual.unqualified_name for mapping in mappings))
    return Divergence(differs=None, explanation=messages.describe_matching_state(names[:_MAX_LISTED_VARIABLES]))


def _convert_to_output_divergence(alignment: TraceAlignment, divergence: Divergence, failure: TestResult) -> Divergence:
    """Report that only the output differs, if the board is mapped and nothing but the score mismatches."""
    if not any(map(_maps_board, alignment.state_mappings)) or any(
        mismatch.mapping.expected != SCORE for mismatch in alignment.mismatches
    ):
        return divergence
    actual = failure.run.stdout.strip().rpartition("\n")[2][:_MAX_OUTPUT_LENGTH]
    return replace(divergence, differs="output", expected=failure.test.answer, actual=actual)
