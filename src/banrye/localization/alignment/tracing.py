"""Sample selection and trace collection: the only part of state alignment that runs the solution.

Input: the solution and its traced build. Output: its results on the samples, and its trace events on any test.

Every budget is a count, and a traced run that hits a limit aborts the alignment. So on a busy machine a divergence may
go unreported, but no different one is reported.
"""

from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import accumulate, chain, islice, takewhile, tee

from banrye.generation.generators import TestCase, generate_tests
from banrye.generation.memoization import memoize_iterator
from banrye.instrumentation.tracing import TraceConfig, TraceEvent, parse_trace
from banrye.kit.puzzle import Puzzle
from banrye.kit.shapes import Size
from banrye.localization.alignment.reference_trace import ReferenceTrace
from banrye.model.budget import BudgetExpiredError
from banrye.model.program import Limits, Program, RunRequest
from banrye.oracle.testing import TestResult, run_tests

_CANDIDATE_SAMPLE_COUNT = 120  # generated tests, from which the samples are chosen
_PREFERRED_TURN_COUNTS = range(2, 13)  # of a sample
# Sampling stops at this many turns in passing samples, this many finished runs, or more runs than this at a limit.
_TARGET_PASSING_TURNS, _MAX_SAMPLE_RUNS, _MAX_SAMPLE_TIMEOUTS = 75, 50, 2
_FAILING_SAMPLE_COUNT, _MIN_SAMPLE_COUNT = 8, 20  # failing samples kept; more are kept to reach the minimum in all
_SAMPLE_TIMEOUT_SECONDS, _TRACE_TIMEOUT_SECONDS = 0.5, 5  # for one run of the plain build, and of the traced build
_MAX_FRAME_CELLS = 300_000  # in all the frames of a test that is aligned
_INDEX_MARGIN = 5  # added to the largest expected index, since a solution may pad its arrays
_MAX_FLAT_LENGTH = 500  # items traced of a flat list, which may hold a whole grid, unless one side is longer


def run_samples(puzzle: Puzzle, program: Program, limits: Limits) -> list[TestResult]:
    """Run `program` on short tests, and return the passing results followed by some failing ones.

    Passing samples show how the solution represents the state. Failing ones show which mismatches go with failure.
    """
    passing, failing, timeout_count, passing_turns = list[TestResult](), list[TestResult](), 0, 0
    samples, counted_samples = tee(_get_sample_tests(puzzle))
    with closing(
        run_tests(program, (test for test, _ in samples), limits.cap_cpu_time(_SAMPLE_TIMEOUT_SECONDS))
    ) as results:
        for result, (_, turn_count) in zip(results, counted_samples):
            if result.run.exceeded_limit:
                timeout_count += 1
            elif result.is_wrong_or_crashed:
                failing.append(result)
            else:
                passing.append(result)
                passing_turns += turn_count
            if (
                timeout_count > _MAX_SAMPLE_TIMEOUTS
                or passing_turns >= _TARGET_PASSING_TURNS
                or len(passing + failing) >= _MAX_SAMPLE_RUNS
            ):
                break
    return passing + failing[: max(_FAILING_SAMPLE_COUNT, _MIN_SAMPLE_COUNT - len(passing))]


@memoize_iterator
def _get_sample_tests(puzzle: Puzzle) -> Iterator[tuple[TestCase, int]]:
    """Yield small tests with their turn counts.

    Those whose score changes in the last two turns come first: there, a correct answer is evidence for every turn.
    """
    deferred = []
    for test in islice(generate_tests(puzzle, Size.SMALL, "samples"), _CANDIDATE_SAMPLE_COUNT):
        steps = takewhile(lambda step: step.turn <= _PREFERRED_TURN_COUNTS.stop, puzzle.iterate_steps(test.text))
        scores = {step.turn: step.values["score"] for step in steps}
        turn_count = max(scores)
        if turn_count in _PREFERRED_TURN_COUNTS and len({*list(scores.values())[-3:]}) > 1:
            yield test, turn_count
        elif turn_count:
            deferred.append((test, turn_count))
    yield from sorted(deferred, key=lambda sample: sample[1] not in _PREFERRED_TURN_COUNTS)


def exceeds_trace_budget(puzzle: Puzzle, test: TestCase) -> bool:
    cell_counts = accumulate(sum(map(len, chain(*step.grids.values()))) for step in puzzle.iterate_steps(test.text))
    return any(count > _MAX_FRAME_CELLS for count in cell_counts)


def build_trace_config(reference: ReferenceTrace, max_depth: int) -> TraceConfig:
    """Return a configuration whose size limits cover every key in `reference`."""
    keys = {key for snapshot in reference.snapshots for entries in snapshot.projections.values() for key in entries}
    side = max(chain(*keys), default=0) + _INDEX_MARGIN
    return TraceConfig(max_depth, side, max(side, min(side * side, _MAX_FLAT_LENGTH)))


def collect_traces(
    traced_program: Program, requests: Sequence[tuple[TraceConfig, TestResult]], limits: Limits
) -> Iterator[list[TraceEvent] | None]:
    """Yield the events of `traced_program` on the test of each plain result. Raise BudgetExpiredError at a limit.

    Yield None for a trace that is malformed or truncated, or whose output differs from the plain build's, as it can if
    the solution's behaviour is undefined.
    """
    run_requests = [RunRequest(result.test.text, config.run_configuration) for config, result in requests]
    with closing(traced_program.run_batch(run_requests, limits.cap_cpu_time(_TRACE_TIMEOUT_SECONDS))) as runs:
        for run, (config, result) in zip(runs, requests):
            if run.exceeded_limit:
                raise BudgetExpiredError
            try:
                output, events = parse_trace(run.stdout)
            except ValueError:
                output, events = None, []
            has_same_output = output is not None and output.split() == result.run.stdout.split()
            yield events if has_same_output and (config.window_end or len(events) < config.max_events) else None
