"""Test generators for any puzzle: single inputs, endless streams for fuzzing, and fixed suites."""

from collections.abc import Iterator, Mapping
from itertools import count, cycle, islice
from random import Random
from typing import NamedTuple

from banrye.generation.corpus import load_corpus_inputs
from banrye.generation.memoization import memoize_iterator
from banrye.generation.random_builder import RandomBuilder
from banrye.kit.puzzle import Puzzle
from banrye.kit.shapes import RANDOM, GeneratorContext, Shape, Size, format_rows
from banrye.model.errors import BanryeError, InputError
from banrye.model.text import Text

# Shape ids that `gen` accepts for every puzzle. Each selects one of the puzzle's shapes at a larger size class.
SIZED_SHAPES = {
    "extremes": (
        Size.MIXED,
        Text("each bound at its lowest, its highest or between", "각 범위의 최솟값, 최댓값, 그 사이"),
    ),
    "largest": (Size.LARGEST, Text("every bound at its highest", "모든 범위의 최댓값")),
}

_COST_SHARES = {Size.SMALL: 0.55, Size.MIXED: 0.3, Size.LARGEST: 0.15}
_RUN_OVERHEAD_COST = 500
_INITIAL_SMALL_COST = 200_000  # spent on small tests first: they expose most faults, and need little reduction
_SUITE_TESTS_PER_SHAPE = {Size.SMALL: 3, Size.MIXED: 1, Size.LARGEST: 1}
_MAX_ATTEMPTS_PER_SHAPE = 1000
QUERY_SMALL_TEST_COUNT = 600


class TestCase(NamedTuple):
    """A legal input in the judge's layout, with its expected answer."""

    text: str
    answer: str
    cost: int
    is_multiline_answer: bool
    cases: tuple[TestCase, ...] = ()  # the individual cases of a multi-case input
    shape: Text | None = None  # the description of the shape that generated it


def build_legal_test(puzzle: Puzzle, text: str, max_cost: int | None = None) -> TestCase | None:
    """Return the test for `text`, or None if it is illegal or its cost exceeds `max_cost`.

    Legality is checked on the exact text that the program receives, so an illegal input cannot cause a failure report.
    """
    try:
        if max_cost is not None and puzzle.estimate_cost(*puzzle.parse_input(text)) > max_cost:
            return None
        evaluation = puzzle.evaluate_input(text)
    except InputError:
        return None
    return (
        None
        if evaluation.problems
        else TestCase(text, evaluation.answer, evaluation.cost, evaluation.is_multiline_answer)
    )


def load_corpus_tests(puzzle: Puzzle) -> dict[str, TestCase]:
    """Return the corpus tests by name, smallest first."""
    tests = {
        name: test for name, text in load_corpus_inputs(puzzle.id).items() if (test := build_legal_test(puzzle, text))
    }
    return dict(sorted(tests.items(), key=lambda item: get_sort_key(item[1])))


@memoize_iterator
def iterate_corpus_tests(puzzle: Puzzle) -> Iterator[TestCase]:
    """Yield the corpus tests, smallest first. Each is solved lazily, since a large one can take seconds."""

    def get_input_key(text: str) -> tuple[int, int, int, str]:
        return get_sort_key(TestCase(text, "", puzzle.estimate_cost(*puzzle.parse_input(text)), False))

    shapes = {f"large-{shape.id}": shape.description for shape in list_shapes(puzzle)}
    named_inputs = sorted(load_corpus_inputs(puzzle.id).items(), key=lambda item: get_input_key(item[1]))
    return (
        test._replace(shape=shapes.get(name)) for name, text in named_inputs if (test := build_legal_test(puzzle, text))
    )


def get_sort_key(test: TestCase) -> tuple[int, int, int, str]:
    """Return the key that the reducer minimizes: cost, token count, sum of the values, then text."""
    tokens = test.text.split()
    return test.cost, len(tokens), sum(int(token) if token.isdecimal() else len(token) for token in tokens), test.text


def list_shapes(puzzle: Puzzle) -> list[Shape]:
    return [RANDOM] * all(shape.id != RANDOM.id for shape in puzzle.shapes) + list(puzzle.shapes)


def describe_shapes(puzzle: Puzzle) -> dict[str, Text]:
    descriptions = {shape.id: shape.description for shape in list_shapes(puzzle)}
    return descriptions | {id: description for id, (_, description) in SIZED_SHAPES.items()}


def try_generate_test(
    puzzle: Puzzle, shape: Shape, context: GeneratorContext, max_cost: int | None = None
) -> TestCase | None:
    generated = shape.generator(context) if callable(shape.generator) else shape.generator
    try:
        text = (
            RandomBuilder(context, generated).build_input(puzzle).text
            if isinstance(generated, Mapping)
            else format_rows(generated)
        )
    except InputError:
        return None
    test = build_legal_test(puzzle, text, max_cost)
    return test and test._replace(shape=shape.description)


def generate_test(puzzle: Puzzle, shape: Shape, context: GeneratorContext) -> TestCase:
    for _ in range(_MAX_ATTEMPTS_PER_SHAPE):
        if test := try_generate_test(puzzle, shape, context):
            return test
    raise RuntimeError(f"{puzzle.id}'s shape {shape.id} makes no legal input")


def generate_input(puzzle: Puzzle, shape_id: str | None, seed: int | None) -> str:
    shapes, size = list_shapes(puzzle), Size.SMALL
    if shape_id in SIZED_SHAPES:
        size = SIZED_SHAPES[shape_id][0]
    elif shape_id is not None:
        shapes = [shape for shape in shapes if shape.id == shape_id]
    if not shapes:
        known_ids = ", ".join(describe_shapes(puzzle))
        message = Text(
            f"{puzzle.id} has no shape {shape_id!r}. Its shapes are: {known_ids}.",
            f"{puzzle.id}에는 그런 입력 유형이 없습니다: {shape_id!r}. 유형 목록: {known_ids}.",
        )
        raise BanryeError("unknown_shape", message)
    return generate_test(puzzle, Random(seed).choice(shapes), GeneratorContext(seed, size)).text


def generate_tests(puzzle: Puzzle, size: Size, seed: object, max_cost: int | None = None) -> Iterator[TestCase]:
    """Yield an endless stream of tests of one size class, cycling through the shapes."""
    shapes, context = list_shapes(puzzle), GeneratorContext(f"{seed}/{size.value}", size)
    for shape in cycle(context.sample(shapes, len(shapes))):
        if test := try_generate_test(puzzle, shape, context, max_cost):
            yield test


# For the small tests that every hunt generates with a fixed seed.
generate_cached_tests = memoize_iterator(generate_tests)


def generate_mixed_tests(puzzle: Puzzle, seed: int) -> Iterator[TestCase]:
    """Yield an endless stream of all size classes, balanced by estimated cost so that `seed` fixes the order."""
    streams = {size: generate_tests(puzzle, size, seed) for size in Size}
    spent_costs = dict.fromkeys(Size, 0) | {Size.SMALL: -_INITIAL_SMALL_COST}
    while True:
        size = min(spent_costs, key=lambda size: spent_costs[size] / _COST_SHARES[size])
        test = next(streams[size])
        spent_costs[size] += test.cost + _RUN_OVERHEAD_COST
        yield test


def generate_largest_tests(puzzle: Puzzle, seed: int) -> Iterator[TestCase]:
    """Yield one largest test of each shape. Shapes that are built to be slow, the last in a puzzle's list, go first."""
    return (
        generate_test(puzzle, shape, GeneratorContext(seed, Size.LARGEST)) for shape in reversed(list_shapes(puzzle))
    )


def generate_fuzzing_tests(puzzle: Puzzle, seed: int) -> Iterator[TestCase]:
    """Yield an endless stream of tests. A query puzzle's large tests are slow to generate, so small ones go first."""
    if puzzle.metadata.kind == "queries":
        yield from islice(generate_tests(puzzle, Size.SMALL, f"first/{seed}"), QUERY_SMALL_TEST_COUNT)
    yield from generate_mixed_tests(puzzle, seed)


def build_suite(puzzle: Puzzle) -> dict[str, TestCase]:
    """Return the deterministic suite by test name: the corpus, then every shape in every size class."""
    tests = list(load_corpus_tests(puzzle).values())
    names = ["stored"] * len(tests)  # a mistake's id in the name would be read as a diagnosis
    for size, cases in _SUITE_TESTS_PER_SHAPE.items():
        for shape in list_shapes(puzzle):
            context = GeneratorContext(f"suite/{shape.id}/{size.value}", size)
            tests += (generate_test(puzzle, shape, context) for _ in range(cases))
            names += [f"{size.value}-{shape.id}"] * cases
    return {f"{number:02}-{name}": test for number, name, test in zip(count(1), names, tests)}


def build_private_suite(puzzle: Puzzle, seed: int, size: int) -> dict[str, TestCase]:
    """Return `size` generated tests in the suite's mix of size classes, smallest first, without the public corpus."""
    size_cycle = [*Size, *[Size.SMALL] * (_SUITE_TESTS_PER_SHAPE[Size.SMALL] - 1)]
    streams = {size_class: generate_tests(puzzle, size_class, f"private/{seed}") for size_class in Size}
    tests = sorted((next(streams[size_class]) for size_class in islice(cycle(size_cycle), size)), key=get_sort_key)
    return {f"{number:0{len(str(size))}}": test for number, test in enumerate(tests, 1)}
