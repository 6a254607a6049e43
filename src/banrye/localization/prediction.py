"""Predictions from a reference mutant: the reference solution with known mistakes applied.

Input: a test and mistakes. Output: the outcome of a solution that makes those mistakes, and its first wrong step.
"""

from collections.abc import Sequence
from typing import NamedTuple

from banrye.generation.generators import TestCase
from banrye.kit.mistakes import Mistake, NonTerminationError, StepLimitError
from banrye.kit.puzzle import Puzzle
from banrye.model.errors import InputError
from banrye.model.program import RunResult
from banrye.model.steps import BOARD, START, Grid, Step
from banrye.oracle.verdicts import matches_answer
from banrye.replay.outcomes import simulate_mutant
from banrye.replay.playback import build_replay

# An outcome is an output, or one of these.
CRASH = "(crash)"
NON_TERMINATION = "(endless)"
UNKNOWN = "(unknown)"  # the mutant reads past the end of the input, where a real program's behaviour is undefined


def predict_outcome(puzzle: Puzzle, test: TestCase, mistakes: Sequence[Mistake]) -> str:
    ending = simulate_mutant(puzzle, test.text, mistakes)
    if ending.answer is not None:
        return ending.answer
    if isinstance(ending.error, InputError):
        return UNKNOWN
    return NON_TERMINATION if isinstance(ending.error, NonTerminationError | StepLimitError) else CRASH


def matches_outcome(outcome: str, run: RunResult, test: TestCase) -> bool:
    """Return whether `run`, a run on `test`, ended with `outcome`."""
    if run.exceeded_limit:
        return outcome == NON_TERMINATION
    if run.exit_code != 0:
        return outcome == CRASH
    return matches_answer(run.stdout, outcome, is_multiline_answer=test.is_multiline_answer)


class PredictedStep(NamedTuple):
    """The first step at which a reference mutant differs from the reference solution."""

    step: int  # its index among the reference solution's steps
    turn: int
    phase: str
    board: Grid  # the mutant's


def predict_wrong_step(puzzle: Puzzle, test: TestCase, mistakes: Sequence[Mistake]) -> PredictedStep | None:
    """Return the first step at which `mistakes` are visible, or None if that is not in the phase of any of them."""
    if not mistakes:
        return None
    mistake_phases, index = {mistake.phase for mistake in mistakes}, -1
    for pair in build_replay(puzzle, test.text, mistakes).iterate_step_pairs():
        index += pair.is_reference_running
        executed_phases = {step.phase for step, is_executed in zip(pair[:2], pair[2:]) if is_executed}
        # one side skips a phase
        if not (pair.is_reference_running and pair.is_mutant_running) or len(executed_phases) > 1:
            phases = [phase for phase in executed_phases if phase in mistake_phases]
            return (
                PredictedStep(index, pair.step.turn, phases[0], pair.actual.grids[BOARD]) if len(phases) == 1 else None
            )
        if _get_visible_state(pair.expected) != _get_visible_state(pair.actual):
            # A mistake whose phase is None can show in any phase.
            is_explained = pair.step.phase != START and not mistake_phases.isdisjoint({None, *executed_phases})
            return (
                PredictedStep(index, pair.step.turn, pair.step.phase, pair.actual.grids[BOARD])
                if is_explained
                else None
            )
    return None


def _get_visible_state(step: Step) -> object:
    return step.grids[BOARD], {mark for mark in step.marks if mark.grid == BOARD}, step.values["score"]
