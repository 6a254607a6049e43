"""Termination analysis, for a solution whose state matches in every turn that it executes.

Input: an alignment with no mismatch. Output: whether the turn loop ends too early or too late, and the lines to blame.
"""

from banrye.localization import messages
from banrye.localization.alignment.aligner import TraceAlignment
from banrye.localization.alignment.reference_trace import BOARD_PROJECTIONS, SCORE
from banrye.localization.alignment.series import TracePair
from banrye.model.results import Divergence


def detect_wrong_termination(alignment: TraceAlignment) -> tuple[Divergence, list[int]] | None:
    """Return a divergence and its suspicious lines if the counterexample's loop ends unlike every passing sample's.

    A correct solution may skip a last turn that can't affect the answer, or iterate idly, so the reference solution's
    turn count alone decides nothing.
    """
    *samples, failing = alignment.traces.pairs
    passing = [sample for sample in samples if sample.is_passing]
    if not (failing.iterations and passing):
        return None
    turn_count, header_line = failing.reference.turn_count, _get_loop_stack(failing)[-1]
    exits_mid_turn = _exits_mid_turn(alignment, failing) and not any(
        _exits_mid_turn(alignment, pair) for pair in passing
    )
    if exits_mid_turn or _count_extra_iterations(failing) < min(0, *map(_count_extra_iterations, passing)):
        turn, last = len(failing.iterations) + (not exits_mid_turn), failing.iterations[-1]
        has_jumped = last.last_position < max(
            iteration.last_position for pair in passing for iteration in pair.iterations
        )
        divergence = Divergence(differs="state", turn=turn, explanation=messages.describe_early_exit(turn))
        jump_line = failing.events[last.event_indices[-1]].point.stack[-1]
        return divergence, [jump_line, header_line] if has_jumped else [header_line]
    if _writes_after_last_turn(alignment, failing) and not any(
        _writes_after_last_turn(alignment, pair) for pair in passing
    ):
        return Divergence(differs="state", turn=turn_count + 1, explanation=messages.describe_late_exit(turn_count)), [
            header_line
        ]
    return None


def find_lines_after_loop(pair: TracePair) -> list[int]:
    """Return the lines in the loops that compute the answer after the turn loop, if there are such loops."""
    if not pair.iterations:
        return []
    loop_stack = _get_loop_stack(pair)
    points = [point for point, _ in pair.events[pair.iterations[-1].event_indices.stop :] if point.stack != loop_stack]
    return (
        [point.stack[-1] for point in points if point.depth]
        if any(point.is_iteration_start for point in points)
        else []
    )


def _get_loop_stack(pair: TracePair) -> tuple[int, ...]:
    return pair.events[pair.iterations[0].event_indices[0]].point.stack


def _count_extra_iterations(pair: TracePair) -> int:
    return len(pair.iterations) - pair.reference.turn_count


def _exits_mid_turn(alignment: TraceAlignment, pair: TracePair) -> bool:
    """Return whether the last iteration ends before a statement that should change the board or the score."""
    turn = len(pair.iterations)
    return 0 < turn <= pair.reference.turn_count and any(
        pair.reference.find_changing_steps(mapping.expected, turn, None, mapping.boundaries[0])
        for mapping in alignment.state_mappings
        if pair.iterations[-1].last_position < mapping.position and mapping.expected in (*BOARD_PROJECTIONS, SCORE)
    )


def _writes_after_last_turn(alignment: TraceAlignment, pair: TracePair) -> bool:
    """Return whether a state variable changes in an iteration after the reference solution's last turn."""
    return any(
        len(iteration.history.get(mapping.actual.variable, ())) > 1
        for mapping in alignment.state_mappings
        for iteration in pair.iterations[pair.reference.turn_count :]
    )
