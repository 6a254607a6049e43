"""Replay construction, with size limits, and step-by-step alignment of the reference solution with a mutant."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from heapq import merge
from itertools import groupby, islice
from typing import NamedTuple

from banrye.kit.mistakes import Mistake
from banrye.kit.multi_case import split_cases
from banrye.kit.puzzle import Evaluation, Puzzle
from banrye.model.errors import BanryeError, InputError, Notice
from banrye.model.steps import BOARD, START, Step
from banrye.model.text import Text
from banrye.replay.outcomes import MutantOutcome, simulate_mutant

# An input within the puzzle's bounds is limited in steps only if a step exceeds MAX_CELLS. Every limit applies to an
# input outside the bounds.
MAX_CELLS = 100 * 100
MAX_COST = 2_000_000  # in the units of `Puzzle.cost_model`
MAX_STEPS = 50_000
MAX_CELLS_DRAWN = 100_000_000  # cells × steps

REFERENCE_TITLE = Text("By the rules", "맞는 풀이")
MUTANT_TITLE = Text("With the mistake", "실수한 풀이")
_LAST_CASE = Text(
    "The input has {count} cases, and this is the last one's game.",
    "입력에 테스트 케이스가 {count}개 있어서 마지막 케이스를 보여 줍니다.",
)


class StepPair(NamedTuple):
    """Aligned steps of both runs. A run with no step here repeats its last one, and is flagged as not running."""

    expected: Step
    actual: Step
    is_reference_running: bool
    is_mutant_running: bool

    @property
    def step(self) -> Step:
        return self.expected if self.is_reference_running else self.actual

    @property
    def differs(self) -> bool:
        """Whether the steps differ in a label, an arrow, or a grid or value that both have."""
        expected, actual = self.expected, self.actual
        grids = expected.grids.keys() & actual.grids.keys()
        # other data may be specific to one phase
        if not (self.is_reference_running and self.is_mutant_running):
            return expected.grids[BOARD] != actual.grids[BOARD] or expected.values["score"] != actual.values["score"]
        return (
            any(expected.grids[name] != actual.grids[name] for name in grids)
            or any(
                expected.values[name] != actual.values[name] for name in expected.values.keys() & actual.values.keys()
            )
            or (expected.labels, expected.arrows) != (actual.labels, actual.arrows)
        )


@dataclass(frozen=True)
class Replay:
    puzzle: Puzzle
    text: str
    evaluation: Evaluation
    mistakes: Sequence[Mistake]
    mutant_outcome: MutantOutcome | None  # None if `mistakes` is empty

    @property
    def answer(self) -> str | None:
        """The answer of the run that `iterate_steps` yields."""
        return self.mutant_outcome.answer if self.mutant_outcome else self.evaluation.answer

    def iterate_steps(self) -> Iterator[Step]:
        """Yield the mutant's steps until it ends or fails, or the reference's steps if there are no mistakes."""
        if self.mutant_outcome is None:
            yield from self.iterate_reference_steps()
        else:
            with suppress(Exception):  # a mutant can reach a state that cannot be rendered
                yield from islice(self.puzzle.iterate_steps(self.text, self.mistakes), self.mutant_outcome.step_count)

    def iterate_reference_steps(self) -> Iterator[Step]:
        return self.puzzle.iterate_steps(self.text)

    def find_last_turn(self) -> int:
        """Return the last turn of the longer run."""
        return max(
            max(event.turn for event in self.puzzle.start_simulation(self.text).iterate_events()),
            self.mutant_outcome.turn if self.mutant_outcome else 0,
        )

    def iterate_step_pairs(self) -> Iterator[StepPair]:
        """Yield the steps of the reference and the mutant, aligned by turn and phase."""
        expected = actual = next(self.iterate_reference_steps())
        for expected_step, actual_step in _align_steps(self.iterate_reference_steps(), self.iterate_steps()):
            expected, actual = expected_step or expected, actual_step or actual
            yield StepPair(expected, actual, expected_step is not None, actual_step is not None)

    def has_diverged(self, pair: StepPair) -> bool:
        """Return whether the steps in `pair` differ, or the mutant has failed while the reference continues."""
        has_failed = self.mutant_outcome is not None and self.mutant_outcome.error is not None
        # A query can print a wrong line without changing the state. Then only the caption differs.
        has_different_caption = self.puzzle.metadata.kind == "queries" and pair.expected.caption != pair.actual.caption
        return pair.differs or has_different_caption or (has_failed and not pair.is_mutant_running)


def build_replay(puzzle: Puzzle, text: str, mistakes: Iterable[Mistake | str] = ()) -> Replay:
    """Raises `BanryeError` for an unknown mistake's id, an input with no answer, or one that is too large."""
    resolved_mistakes = list(
        dict.fromkeys(puzzle.get_mistake(mistake) if isinstance(mistake, str) else mistake for mistake in mistakes)
    )
    *earlier_cases, text = split_cases(puzzle, text)
    _check_replay_size(puzzle, text)
    evaluation = puzzle.evaluate_input(text)
    if earlier_cases:
        evaluation.problems.append(Notice("last_case", _LAST_CASE.format(count=len(earlier_cases) + 1)))
    return Replay(
        puzzle,
        text,
        evaluation,
        resolved_mistakes,
        simulate_mutant(puzzle, text, resolved_mistakes) if resolved_mistakes else None,
    )


def get_phase_names(puzzle: Puzzle) -> dict[str, Text]:
    return {START: Text("start", "시작"), **puzzle.phases}


def _check_replay_size(puzzle: Puzzle, text: str) -> None:
    """Raise the error `too_large` if `text` exceeds a replay limit. The cheapest checks run first."""
    case, parser = puzzle.parse_input(text)
    cost = puzzle.estimate_cost(case, parser)
    if puzzle.exceeds_reference_budget(cost):
        raise _build_size_error(Text("it has too many commands", "명령이 너무 많습니다"))
    is_in_bounds = all(problem.id != "out_of_bounds" for problem in parser.problems)
    if cost > MAX_COST and not is_in_bounds:
        raise _build_size_error(Text("it is far past the puzzle's bounds", "문제의 범위를 크게 벗어납니다"))
    events = puzzle.start_simulation(text).iterate_events()
    cell_count = sum(len(row) for grid in next(events).render().grids.values() for row in grid)
    if is_in_bounds and cell_count <= MAX_CELLS:
        return
    if cell_count > MAX_CELLS and not is_in_bounds:
        raise _build_size_error(
            Text(f"a step has more than {MAX_CELLS:,} cells", f"한 단계가 {MAX_CELLS:,}칸을 넘습니다")
        )
    max_steps = min(MAX_STEPS, MAX_CELLS_DRAWN // max(cell_count, 1))
    with suppress(InputError):  # `evaluate_input` reports the error later, with its location
        if next(islice(events, max_steps, None), None):
            raise _build_size_error(Text(f"it has more than {max_steps:,} steps", f"{max_steps:,}단계를 넘습니다"))


def _build_size_error(reason: Text) -> BanryeError:
    message = Text(
        "This input is too large to replay: {reason}. `banrye solve` can still give its answer.",
        "입력이 너무 커서 리플레이할 수 없습니다: {reason}. 정답은 `banrye solve`로 구할 수 있습니다.",
    )
    return BanryeError("too_large", message.format(reason=reason))


def _align_steps(expected: Iterable[Step], actual: Iterable[Step]) -> Iterator[tuple[Step | None, Step | None]]:
    """Align two step streams, buffering one turn at a time."""
    merged = merge(
        ((True, step) for step in expected), ((False, step) for step in actual), key=lambda item: item[1].turn
    )
    for _, items in groupby(merged, key=lambda item: item[1].turn):
        turn = list(items)
        expected_steps, actual_steps = (
            [step for is_expected, step in turn if is_expected == side] for side in (True, False)
        )
        yield from _align_turn(expected_steps, actual_steps)


def _align_turn(expected: list[Step], actual: list[Step]) -> Iterator[tuple[Step | None, Step | None]]:
    """Pair each phase's nth step in `expected` with its nth in `actual`. Two unmatched steps form a pair too."""
    expected_steps, actual_steps = _index_by_occurrence(expected), _index_by_occurrence(actual)
    while expected_steps and actual_steps:
        expected_key, actual_key = next(iter(expected_steps)), next(iter(actual_steps))
        if expected_key == actual_key or (expected_key not in actual_steps and actual_key not in expected_steps):
            yield expected_steps.pop(expected_key), actual_steps.pop(actual_key)
        elif expected_key in actual_steps:
            yield None, actual_steps.pop(actual_key)
        else:
            yield expected_steps.pop(expected_key), None
    yield from ((step, None) for step in expected_steps.values())
    yield from ((None, step) for step in actual_steps.values())


def _index_by_occurrence(steps: list[Step]) -> dict[tuple[str, int], Step]:
    occurrence_counts: Counter[str] = Counter()
    indexed_steps = {}
    for step in steps:
        occurrence_counts[step.phase] += 1
        indexed_steps[step.phase, occurrence_counts[step.phase]] = step
    return indexed_steps
