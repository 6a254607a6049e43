"""Test-case reduction: greedy delta debugging over the structure that a puzzle's input schema defines.

Invariants:

- `best` is always legal and interesting: it is the original test, or one that `find_failure` returned.
- Each new `best` has a strictly smaller `get_sort_key`, so reduction terminates.
- A candidate that is known to be uninteresting is not run again.
- Until `budget` expires, the result depends only on `seed` and on which tests are interesting.

The passes, from coarse to fine:

1. `truncate_sizes` deletes trailing elements.
2. `resample_narrow_inputs` generates inputs with one size lowered.
3. `generate_puzzle_reductions` applies the puzzle's own `reduction_pass`.
4. `delete_chunks` deletes records, rows and columns.
5. `resample_small_inputs` generates new small inputs.
6. `simplify_values` runs the passes that leave the length unchanged.

After any pass succeeds, the sequence restarts. Reduction ends at a fixed point, or when `budget` expires.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import cycle, islice, takewhile
from random import Random

from banrye.generation.generators import (
    TestCase,
    build_legal_test,
    generate_tests,
    get_sort_key,
    list_shapes,
    try_generate_test,
)
from banrye.generation.memoization import memoize_iterator
from banrye.generation.parsed_input import ParsedInput, normalize_lines, parse_structure
from banrye.kit.puzzle import Puzzle
from banrye.kit.shapes import GeneratorContext, Size
from banrye.model.budget import Budget
from banrye.reduction import passes

# The interestingness test: returns the first candidate that fails in the same way as the original.
FailureFinder = Callable[[Iterable[TestCase]], TestCase | None]

_QUICK_RESAMPLE_COUNT, _FULL_RESAMPLE_COUNT = 150, 1500
_COST_SAMPLE_COUNT = 60  # enough small tests to tell whether any is cheaper than `best`
_LARGE_TOKEN_COUNT = 100  # an input that stays this large may be stuck in a local minimum
_TINY_TOKEN_COUNT = 24  # below this, a long search is not worth the gain
_NARROW_RESAMPLE_COUNT = 300


def reduce_test(puzzle: Puzzle, test: TestCase, find_failure: FailureFinder, *, budget: Budget, seed: int) -> TestCase:
    return _Reducer(puzzle, test, find_failure, budget, seed).run_to_fixed_point()


class _Reducer:
    def __init__(self, puzzle: Puzzle, test: TestCase, find_failure: FailureFinder, budget: Budget, seed: int) -> None:
        self.puzzle, self.best, self.find_failure, self.budget, self.seed = puzzle, test, find_failure, budget, seed
        self.uninteresting_hashes: set[int] = set()  # of input texts
        self.narrowing_token_limit = float("inf")  # lowered when `resample_narrow_inputs` fails
        self.iterate_small_tests = memoize_iterator(lambda: generate_tests(puzzle, Size.SMALL, f"shrink/{seed}"))

    def run_to_fixed_point(self) -> TestCase:
        schedule: list[Callable[[], bool]] = [
            partial(self.run_pass, passes.truncate_sizes),
            self.resample_narrow_inputs,
            partial(self.run_pass, self.generate_puzzle_reductions),
            partial(self.run_pass, passes.delete_chunks),
            self.resample_small_inputs,
            self.simplify_values,
        ]
        if len(self.best.text.split()) >= _LARGE_TOKEN_COUNT:  # most faults also occur on some small input
            self.resample_small_inputs(_QUICK_RESAMPLE_COUNT)
        while not self.budget.is_expired and any(run_pass() for run_pass in schedule):
            pass
        return self.best

    def simplify_values(self) -> bool:
        value_passes = passes.sort_lines, passes.reset_values, passes.shorten_time_gaps, passes.minimize_values
        return sum(map(self.run_pass, value_passes)) > 0

    def run_pass(self, reduction_pass: Callable[[ParsedInput], passes.Reductions]) -> bool:
        """Try every candidate of `reduction_pass`, and return whether `best` improved.

        After an improvement the pass resumes at the same index, since the earlier candidates were uninteresting.
        """
        initial_best, indices_by_text = self.best, dict[str | None, int]()

        def generate_candidates(start_index: int) -> Iterator[TestCase | None]:
            indices_by_text.clear()
            reductions = reduction_pass(parse_structure(self.puzzle, self.best.text))
            for index, reduction in islice(enumerate(reductions), start_index, None):
                indices_by_text.setdefault(text := normalize_lines(self.puzzle, reduction()), index)
                yield (
                    build_legal_test(self.puzzle, text)
                    if text and hash(text) not in self.uninteresting_hashes
                    else None
                )

        while not self.budget.is_expired and self.try_candidates(
            generate_candidates(indices_by_text.get(self.best.text, 0))
        ):
            pass
        return self.best is not initial_best

    def generate_puzzle_reductions(self, parsed_input: ParsedInput) -> passes.Reductions:
        if self.puzzle.reduction_pass:
            yield from (
                partial(list, rows)
                for rows in self.puzzle.reduction_pass(self.puzzle.parse_input(parsed_input.text)[0])
            )

    def resample_small_inputs(self, test_count: int = _FULL_RESAMPLE_COUNT) -> bool:
        """Try new small inputs. Deletion reaches local minima, since a smaller board has a different geometry."""
        if len(self.best.text.split()) <= _TINY_TOKEN_COUNT:
            test_count = min(test_count, _QUICK_RESAMPLE_COUNT)
        samples = takewhile(
            lambda _: not self.budget.is_expired, islice(self.iterate_small_tests(), _COST_SAMPLE_COUNT)
        )
        return any(test.cost < self.best.cost for test in samples) and self.try_candidates(
            test if test.cost < self.best.cost else None for test in islice(self.iterate_small_tests(), test_count)
        )

    def resample_narrow_inputs(self) -> bool:
        """Try new inputs with one size lowered, since a fault seldom needs every size to be large."""
        token_count = len(self.best.text.split())
        if token_count < _LARGE_TOKEN_COUNT or token_count >= self.narrowing_token_limit:
            return False
        pass_budget = Budget(self.budget.remaining_seconds / 2)
        tests = islice(_generate_narrow_tests(self.puzzle, self.best, self.seed), _NARROW_RESAMPLE_COUNT)
        if self.try_candidates(takewhile(lambda _: not pass_budget.is_expired, tests)):
            return True
        self.narrowing_token_limit = token_count / 2
        return False

    def try_candidates(self, tests: Iterable[TestCase | None]) -> bool:
        """Replace `best` with the first smaller interesting test, if any. A None only lets `budget` be checked."""
        best_key, tried_hashes = get_sort_key(self.best), list[int]()

        def filter_candidates() -> Iterator[TestCase]:
            for test in takewhile(lambda _: not self.budget.is_expired, tests):
                if test and hash(test.text) not in self.uninteresting_hashes and get_sort_key(test) < best_key:
                    tried_hashes.append(hash(test.text))
                    yield test

        failure = self.find_failure(filter_candidates())
        # `find_failure` prefetches a varying number of tests. Ignoring those after `failure` keeps this deterministic.
        self.uninteresting_hashes.update(
            tried_hashes[: tried_hashes.index(hash(failure.text))] if failure else tried_hashes
        )
        self.best = failure or self.best
        return failure is not None


def _generate_narrow_tests(puzzle: Puzzle, test: TestCase, seed: int) -> Iterator[TestCase | None]:
    """Yield tests with the sizes of `test`, except that one size is at most halved, biased toward its minimum."""
    parsed_input, rng = parse_structure(puzzle, test.text), Random(f"narrower/{seed}/{len(test.text)}")
    sizes = {field: parsed_input.get_integer(position) for position, field in parsed_input.sizes.items()}
    max_sizes = {field.name: size for field, size in sizes.items()}
    for field in cycle([field for field, size in sizes.items() if size >= 2 * max(field.low, 1)]):
        minimum = max(field.low, 1)
        reduced_size = int(minimum * (sizes[field] / 2 / minimum) ** rng.random() ** 2)
        context = GeneratorContext(rng.getrandbits(32), Size.LARGEST, max_sizes | {field.name: reduced_size})
        yield try_generate_test(puzzle, rng.choice(list_shapes(puzzle)), context)
