"""Build a puzzle's seed corpus by mutation analysis: python tools/store_inputs.py PUZZLE [--mutants]

Each known mistake gets a small input that exposes it and distinguishes it from the others. Each shape gets a large
input, since no small input exposes a short array or a low "infinity". An input is also added for each mutant that the
corpus does not kill: a mistake's variant, another order of the four directions and, with --mutants, a change of one
token in the reference solution. A surviving mutant is printed: it is equivalent, or a shape is missing.

Existing entries are kept, so delete one to regenerate it. --mutants needs Unix, for SIGALRM.
"""

import argparse
import io
import re
import signal
import tokenize
from dataclasses import replace
from functools import cache
from itertools import islice, permutations

from banrye.generation.corpus import CORPUS_DIRECTORY, format_corpus, load_corpus_inputs
from banrye.generation.generators import build_legal_test, generate_test, generate_tests, list_shapes
from banrye.generation.parsed_input import parse_structure
from banrye.kit.mistakes import Mistake, NonTerminationError
from banrye.kit.mutants import get_reference_source
from banrye.kit.shapes import GeneratorContext, Size
from banrye.localization.prediction import UNKNOWN, predict_outcome
from banrye.model.budget import Budget
from banrye.puzzles import find_puzzle
from banrye.reduction.reducer import reduce_test

TEST_COUNTS = {Size.SMALL: 6000, Size.MIXED: 300}
MUTANT_TEST_COUNTS = {Size.SMALL: 400, Size.MIXED: 10}
MAX_COST, MAX_INPUT_LENGTH = 300_000, 6000  # every hunt runs the corpus first, so it must be fast

DIRECTIONS = re.compile(", ".join(["(UP|DOWN|LEFT|RIGHT)"] * 4))
TOKEN_MUTATIONS = {
    "<": ["<="],
    "<=": ["<"],
    ">": [">="],
    ">=": [">"],
    "==": ["!="],
    "!=": ["=="],
    "+": ["-"],
    "-": ["+"],
}
TOKEN_MUTATIONS |= {
    "+=": ["="],
    "and": ["or"],
    "or": ["and"],
    "min": ["max"],
    "max": ["min"],
    "any": ["all"],
    "all": ["any"],
}


class CorpusBuilder:
    def __init__(self, puzzle):
        self.puzzle = puzzle
        self.tests = {name: build_legal_test(puzzle, text) for name, text in load_corpus_inputs(puzzle.id).items()}
        if illegal := [name for name, test in self.tests.items() if test is None]:
            raise SystemExit(f"These stored inputs are not legal: {illegal}")
        self.get_outcome = cache(lambda test, mistake: predict_outcome(puzzle, test, [mistake]))
        self._streams = {size: generate_tests(puzzle, size, 0) for size in TEST_COUNTS}
        self._generated_tests = {size: [] for size in TEST_COUNTS}

    def iterate_generated_tests(self, test_counts):
        for size, count in test_counts.items():
            for index in range(count):
                if index == len(self._generated_tests[size]):
                    self._generated_tests[size].append(next(self._streams[size]))
                if is_cheap_test(self.puzzle, test := self._generated_tests[size][index]):
                    yield test

    def kills_mutant(self, test, mistake, indistinguishable=()):
        outcome = self.get_outcome(test, mistake)
        others = (self.get_outcome(test, other) for other in indistinguishable)
        return outcome not in (test.answer, UNKNOWN) and all(other not in (outcome, UNKNOWN) for other in others)

    def store_killing_test(self, name, mistake, test_counts, indistinguishable=(), seconds=10):
        def find_killing_test(tests):
            return next((test for test in tests if self.kills_mutant(test, mistake, indistinguishable)), None)

        if test := find_killing_test(self.iterate_generated_tests(test_counts)):
            self.save_test(name, reduce_test(self.puzzle, test, find_killing_test, budget=Budget(seconds), seed=0))
        return test

    def save_test(self, name, test):
        self.tests[name] = test
        texts = {name: test.text for name, test in self.tests.items()}
        (CORPUS_DIRECTORY / f"{self.puzzle.id}.txt").write_text(format_corpus(texts), newline="\n")
        print(f"{name}: {len(test.text.split())} values", flush=True)

    def find_indistinguishable_mistakes(self, mistake):
        def list_outcomes(mutant):
            return [self.get_outcome(test, mutant) for test in self.tests.values()]

        return [
            other
            for other in self.puzzle.mistakes
            if other is not mistake and list_outcomes(other) == list_outcomes(mistake)
        ]


def is_cheap_test(puzzle, test):
    return (
        test.cost <= MAX_COST and len(test.text) <= MAX_INPUT_LENGTH and not puzzle.exceeds_reference_budget(test.cost)
    )


def store_mistakes(corpus):
    reference_source = get_reference_source(corpus.puzzle.simulate_case, [corpus.puzzle.edits])
    edits = (old for mistake in corpus.puzzle.mistakes for variant in mistake.all_variants for old in variant.edits)
    if ambiguous_edits := [old for old in edits if reference_source.count(old) != 1]:
        raise SystemExit(f"These substrings don't occur exactly once in the reference solution: {ambiguous_edits}")
    new = [mistake for mistake in corpus.puzzle.mistakes if mistake.id not in corpus.tests]
    for mistake in new:
        if not corpus.store_killing_test(mistake.id, mistake, TEST_COUNTS):
            raise SystemExit(f"No generated input exposes {mistake.id}.")
    for mistake in new:
        if (indistinguishable := corpus.find_indistinguishable_mistakes(mistake)) and not corpus.store_killing_test(
            mistake.id, mistake, TEST_COUNTS, indistinguishable
        ):
            raise SystemExit(
                f"No generated input distinguishes {mistake.id} from {[other.id for other in indistinguishable]}."
            )


def store_variants(corpus):
    """Add tests for the mistakes' variants, since a slow program runs little more than the corpus."""
    for mistake in corpus.puzzle.mistakes:
        for number, variant in enumerate(mistake.all_variants[1:], 2):
            is_killed = any(corpus.kills_mutant(test, variant) for test in corpus.tests.values())
            if not is_killed and not corpus.store_killing_test(f"{mistake.id}-{number}", variant, TEST_COUNTS):
                print(f"No generated input exposes variant {number} of {mistake.id}.", flush=True)


def store_extremes(corpus):
    """Add a test per shape with the first size at its maximum, and the others as high as `is_cheap_test` allows."""
    puzzle = corpus.puzzle
    sizes = {
        field.name: field
        for field in parse_structure(puzzle, next(generate_tests(puzzle, Size.SMALL, 0)).text).sizes.values()
    }
    for shape in list_shapes(puzzle):
        name = f"large-{shape.id}"
        for divisor in () if name in corpus.tests else (1, 3, 10, 1000):
            # The first size is usually the board's, which exposes short arrays and low bounds.
            max_sizes = {
                key: max(field.high // divisor, field.small or 1) for key, field in islice(sizes.items(), 1, None)
            }
            if is_cheap_test(
                puzzle, test := generate_test(puzzle, shape, GeneratorContext(name, Size.LARGEST, max_sizes))
            ):
                corpus.save_test(name, test)
                break


def generate_token_mutants(puzzle):
    """Yield (mutated line, mutant) for each one-token mutation, except on `yield` and `def` lines."""
    reference_source = get_reference_source(puzzle.simulate_case, [puzzle.edits])
    lines = reference_source.splitlines(keepends=True)
    for token in tokenize.generate_tokens(io.StringIO(reference_source).readline):
        (row, first), (_, last) = token.start, token.end
        adjacent_integers = [int(token.string) + 1, int(token.string) - 1] if token.string.isdecimal() else []
        for new in (
            ()
            if token.line.lstrip().startswith(("yield", "def"))
            else TOKEN_MUTATIONS.get(token.string, adjacent_integers)
        ):
            line = f"{token.line[:first]}{new}{token.line[last:]}"
            yield (
                line.strip(),
                replace(MUTANT_TEMPLATE, edits={reference_source: "".join([*lines[: row - 1], line, *lines[row:]])}),
            )


MUTANT_TEMPLATE = Mistake("mutant", None, {}, None, None)


def store_orders(corpus):
    """Add tests for permuted direction priorities, which seldom change the answer and so escape random testing."""
    reference_source = get_reference_source(corpus.puzzle.simulate_case, [corpus.puzzle.edits])
    for match in DIRECTIONS.finditer(reference_source):
        for order in islice(permutations(match.groups()), 1, None):
            mutant = replace(
                MUTANT_TEMPLATE,
                edits={
                    reference_source: reference_source[: match.start()]
                    + ", ".join(order)
                    + reference_source[match.end() :]
                },
            )
            name = f"order-{'-'.join(order).lower()}"
            is_killed = any(corpus.kills_mutant(test, mutant) for test in corpus.tests.values())
            if not (
                is_killed or name in corpus.tests or corpus.store_killing_test(name, mutant, TEST_COUNTS, seconds=2)
            ):
                print(f"survives: {name}", flush=True)


def store_mutants(corpus):
    def raise_timeout(*_):
        raise NonTerminationError

    def predict_with_timeout(test, mutant):
        signal.alarm(5)  # fuel stops only `while` loops
        try:
            return predict_outcome(corpus.puzzle, test, [mutant])
        finally:
            signal.alarm(0)

    signal.signal(signal.SIGALRM, raise_timeout)
    corpus.get_outcome = predict_with_timeout
    for line, mutant in generate_token_mutants(corpus.puzzle):
        if not any(
            corpus.kills_mutant(test, mutant) for test in sorted(corpus.tests.values(), key=lambda test: test.cost)
        ):
            name = next(name for number in range(1, 1000) if (name := f"slip-{number}") not in corpus.tests)
            if not corpus.store_killing_test(name, mutant, MUTANT_TEST_COUNTS, seconds=2):
                print(f"survives: {line}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("puzzle")
    parser.add_argument("--mutants", action="store_true")
    arguments = parser.parse_args()
    corpus = CorpusBuilder(find_puzzle(arguments.puzzle))
    store_mistakes(corpus)
    store_extremes(corpus)
    store_variants(corpus)
    store_orders(corpus)
    if arguments.mutants:
        store_mutants(corpus)


if __name__ == "__main__":
    main()
