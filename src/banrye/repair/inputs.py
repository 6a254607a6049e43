"""The sources of the tests that patches are run on."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import count, islice, tee
from random import Random
from typing import Protocol

from banrye.generation.generators import (
    TestCase,
    build_legal_test,
    generate_mixed_tests,
    generate_tests,
    get_sort_key,
    list_shapes,
    load_corpus_tests,
)
from banrye.kit.puzzle import Puzzle
from banrye.kit.shapes import Size

MAX_SMALL_TEST_COST = 5000  # in the units of `TestCase.cost`
_ATTEMPTS_PER_MUTATED_TEST = 8
_LARGEST_TEST_COUNT = 10
_PREGENERATED_TEST_COUNT = 1500


class RepairTests(Protocol):
    @property
    def corpus(self) -> Sequence[TestCase]:
        """The stored tests."""

    @property
    def pregenerated_count(self) -> int:
        """The number of held-out tests that are already generated."""

    def pregenerate_tests(self) -> Iterator[TestCase]:
        """Generate and cache the tests that validation will need, one for each step of the iterator."""

    def generate_small_tests(self) -> Iterator[TestCase]: ...

    def generate_held_out_tests(self) -> Iterator[TestCase]:
        """Yield tests of all shapes and sizes that are not in the search's pool. Each call yields the same ones."""

    def generate_largest_tests(self) -> Iterator[TestCase]: ...

    def mutate_tests(self, tests: Sequence[TestCase], max_count: int) -> Iterator[TestCase]:
        """Yield valid tests that differ slightly from `tests`. A rare fault is common among them."""


class GivenRepairTests:
    """Tests that no puzzle describes. They are never mutated, since nothing can check that the result is valid."""

    corpus, pregenerated_count = (), 0

    def __init__(self, known_tests: Iterable[TestCase], held_out_tests: Iterable[TestCase]) -> None:
        self._known_tests, self._held_out_tests = sorted(known_tests, key=get_sort_key), iter(held_out_tests)

    def pregenerate_tests(self) -> Iterator[TestCase]:
        return iter(())  # generating a test can need a run, and no run can start during a build

    def generate_small_tests(self) -> Iterator[TestCase]:
        return iter(self._known_tests)

    def generate_held_out_tests(self) -> Iterator[TestCase]:
        self._held_out_tests, tests = tee(self._held_out_tests)
        return tests

    def generate_largest_tests(self) -> Iterator[TestCase]:
        return reversed(self._known_tests[-_LARGEST_TEST_COUNT:])

    def mutate_tests(self, tests: Sequence[TestCase], max_count: int) -> Iterator[TestCase]:
        return iter(())


class PuzzleRepairTests:
    """Caches its tests, since generating one costs about as much as running it."""

    def __init__(self, puzzle: Puzzle, seed: int) -> None:
        self._puzzle, self._seed, self._random = puzzle, seed, Random(seed)
        self._held_out_tests: list[TestCase] = []
        self._held_out_generator = generate_mixed_tests(puzzle, seed + 1)  # the hunt used `seed`

    @cached_property
    def corpus(self) -> list[TestCase]:
        return list(load_corpus_tests(self._puzzle).values())

    @property
    def pregenerated_count(self) -> int:
        return len(self._held_out_tests)

    def pregenerate_tests(self) -> Iterator[TestCase]:
        yield from self._largest_tests
        yield from islice(self.generate_held_out_tests(), _PREGENERATED_TEST_COUNT)

    def generate_small_tests(self) -> Iterator[TestCase]:
        return generate_tests(self._puzzle, Size.SMALL, f"repair/{self._seed}")

    def generate_held_out_tests(self) -> Iterator[TestCase]:
        for index in count():
            if index == len(self._held_out_tests):
                self._held_out_tests.append(next(self._held_out_generator))
            yield self._held_out_tests[index]

    def generate_largest_tests(self) -> Iterator[TestCase]:
        return iter(self._largest_tests)

    def mutate_tests(self, tests: Sequence[TestCase], max_count: int) -> Iterator[TestCase]:
        seen_inputs, small_tests = {test.text for test in tests}, [t for t in tests if t.cost <= MAX_SMALL_TEST_COST]
        remaining_count = max_count if small_tests else max_count // 10
        for _ in range(remaining_count * _ATTEMPTS_PER_MUTATED_TEST):
            text = self._mutate_input(self._random.choice(small_tests or tests).text)
            if text not in seen_inputs and (test := build_legal_test(self._puzzle, text)):
                yield test
                if not (remaining_count := remaining_count - 1):
                    return
            seen_inputs.add(text)

    @cached_property
    def _largest_tests(self) -> list[TestCase]:
        """One of each shape."""
        return list(islice(generate_tests(self._puzzle, Size.LARGEST, self._seed), len(list_shapes(self._puzzle))))

    def _mutate_input(self, text: str) -> str:
        """Make up to four changes, each of which adjusts a number or swaps two tokens."""
        random, rows = self._random, [line.split() for line in text.splitlines()]
        cells = [(row, column) for row in rows for column in range(len(row))]
        for _ in range(random.randint(1, 4)):
            (row, column), (other_row, other_column) = random.choice(cells), random.choice(cells)
            if row[column].isdecimal() and random.random() < 0.6:
                row[column] = str(max(0, int(row[column]) + random.choice((-2, -1, 1, 1, 2, 3))))
            elif len(row) == len(other_row):
                row[column], other_row[other_column] = other_row[other_column], row[column]
        return "".join(" ".join(row) + "\n" for row in rows)
