"""Disambiguation of puzzles that agree on most inputs, such as a puzzle and its variant, by distinguishing tests."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from banrye.generation.corpus import load_corpus_inputs
from banrye.generation.generators import TestCase, build_legal_test, generate_cached_tests
from banrye.generation.random_builder import RandomBuilder
from banrye.identification.scoring import DEFAULT_LIMITS, MatchScore, generate_probe_tests, score_match
from banrye.kit.puzzle import Puzzle
from banrye.kit.shapes import GeneratorContext, Size
from banrye.model.errors import InputError
from banrye.model.program import Program
from banrye.puzzles import find_base_ids, find_variant_ids, load_all_puzzles

_MAX_SHORT_INPUT_LENGTH = 400
_GENERATED_TEST_COUNT, _SAMPLE_COUNT = 100, 4
_MIN_PASS_RATE_MARGIN = 0.3


def find_confusable_puzzles(puzzle: Puzzle) -> list[Puzzle]:
    """Return the variants of `puzzle`, and every other puzzle that gives the same answer to several of its inputs."""
    variant_ids, tests = find_variant_ids(puzzle.id), list(islice(generate_probe_tests(puzzle), _SAMPLE_COUNT))

    def is_confusable(other: Puzzle) -> bool:
        return (
            sum(other.count_violations(test.text) == 0 and has_same_answer(other, test) for test in tests)
            >= _SAMPLE_COUNT // 2
        )

    return [
        other
        for other in load_all_puzzles()
        if other is not puzzle and (other.id in variant_ids or is_confusable(other))
    ]


def select_likelier_puzzle(program: Program, score: MatchScore, alternative: Puzzle) -> Puzzle | None:
    """Return `score.puzzle` or `alternative`, whichever `program` matches where they differ, or None if undecided."""
    own_score = score_match(
        program,
        score.puzzle,
        score.has_case_count,
        DEFAULT_LIMITS,
        _generate_distinguishing_tests(score.puzzle, alternative),
    )
    alternative_score = score_match(
        program,
        alternative,
        score.has_case_count,
        DEFAULT_LIMITS,
        _generate_distinguishing_tests(alternative, score.puzzle),
    )
    if not (own_score.test_count or alternative_score.test_count):
        return _select_narrower_variant(score.puzzle, alternative)
    if abs(own_score.pass_rate - alternative_score.pass_rate) < _MIN_PASS_RATE_MARGIN:
        return None
    return score.puzzle if own_score.pass_rate > alternative_score.pass_rate else alternative


def generate_short_tests(puzzle: Puzzle) -> Iterator[TestCase]:
    """Yield generated small tests, then the short corpus tests, which cover the rules that seldom apply."""
    corpus_tests = (
        build_legal_test(puzzle, text)
        for text in load_corpus_inputs(puzzle.id).values()
        if len(text) <= _MAX_SHORT_INPUT_LENGTH
    )
    return chain(
        islice(generate_cached_tests(puzzle, Size.SMALL, "twins"), _GENERATED_TEST_COUNT), filter(None, corpus_tests)
    )


def has_same_answer(puzzle: Puzzle, test: TestCase) -> bool:
    """Return whether `puzzle` gives `test.answer` for `test.text`, even if that violates its bounds."""
    try:
        return puzzle.evaluate_input(test.text).answer == test.answer
    except InputError:
        return False


def _generate_distinguishing_tests(puzzle: Puzzle, other: Puzzle) -> Iterator[TestCase]:
    return (test for test in generate_short_tests(puzzle) if not has_same_answer(other, test))


def _select_narrower_variant(one: Puzzle, other: Puzzle) -> Puzzle | None:
    """Return the puzzle whose inputs are legal in both, if any, since it cannot give a false counterexample."""
    base, variant = (other, one) if other.id in find_base_ids(one.id) else (one, other)
    for narrow, wide in (variant, base), (base, variant):
        if all(wide.count_violations(text) == 0 for text in _generate_boundary_inputs(narrow)):
            return narrow
    return None


def _generate_boundary_inputs(puzzle: Puzzle) -> Iterator[str]:
    yield from load_corpus_inputs(puzzle.id).values()
    for size in Size:
        for seed in range(_SAMPLE_COUNT):
            with suppress(InputError):
                if (
                    puzzle.count_violations(
                        text := RandomBuilder(GeneratorContext(seed, size), {}).build_input(puzzle).text
                    )
                    == 0
                ):
                    yield text
