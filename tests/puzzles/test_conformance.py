"""The conformance suite: properties that every puzzle must satisfy, with no exemptions."""

import re
from functools import cache
from itertools import combinations, islice
from pathlib import Path
from random import Random

import pytest
from puzzles.helpers import solve_with_reference

from banrye.generation.bounds import describe_bounds
from banrye.generation.corpus import load_corpus_inputs, parse_corpus
from banrye.generation.generators import (
    generate_test,
    generate_tests,
    list_shapes,
    load_corpus_tests,
    try_generate_test,
)
from banrye.generation.parsed_input import normalize_input
from banrye.kit.mistakes import Mistake
from banrye.kit.mutants import get_reference_source
from banrye.kit.shapes import GeneratorContext, Size
from banrye.localization.prediction import UNKNOWN, predict_outcome
from banrye.model.budget import Budget
from banrye.model.errors import InputError
from banrye.model.steps import BOARD, START
from banrye.puzzles import find_puzzle, load_all_puzzles
from banrye.reduction.prefixes import generate_prefixes
from banrye.reduction.reducer import reduce_test
from banrye.replay.outcomes import simulate_mutant

ANSWERS_DIRECTORY = Path(__file__).parent / "answers"
NO_MISTAKE = Mistake("none", None, {}, None, None)


def parametrize_puzzles(puzzles):
    return pytest.mark.parametrize("puzzle", puzzles, ids=lambda puzzle: puzzle.id)


every_puzzle = parametrize_puzzles(load_all_puzzles())


@cache
def get_corpus_tests(puzzle):
    return load_corpus_tests(puzzle)


@cache
def get_small_tests(puzzle):
    return list(islice(generate_tests(puzzle, Size.SMALL, 1), 120))


@cache
def get_large_tests(puzzle):
    """Return a test of each shape with mixed sizes, followed by a largest test of each shape."""
    sizes = Size.MIXED, Size.LARGEST
    return [
        generate_test(puzzle, shape, GeneratorContext(shape.id, size))
        for size in sizes
        for shape in list_shapes(puzzle)
    ]


def get_largest_tests(puzzle):
    return get_large_tests(puzzle)[len(list_shapes(puzzle)) :]


def select_costliest_simulable_test(puzzle):
    """Return the costliest large test that the reference solution can simulate, as a list of at most one."""
    tests = [
        test for test in get_large_tests(puzzle) if not puzzle.exceeds_reference_budget(test.cost) and test.cost < 10**6
    ]
    return sorted(tests, key=lambda test: test.cost)[-1:]


@every_puzzle
def test_every_name_resolves_to_puzzle(puzzle):
    metadata = puzzle.metadata
    for name in (
        metadata.id,
        metadata.id.upper(),
        metadata.title.en.lower().replace(" ", "-"),
        metadata.title.ko,
        *metadata.aliases,
    ):
        assert find_puzzle(name) is puzzle


@every_puzzle
def test_prose_has_english_and_korean(puzzle):
    prose = [*puzzle.metadata.rules, *describe_bounds(puzzle), *(shape.description for shape in puzzle.shapes)]
    prose += (mistake.explanation for mistake in puzzle.mistakes)
    assert puzzle.metadata.rules and puzzle.mistakes
    assert [text for text in prose if not re.search("[가-힣]", text.ko) or re.search("[가-힣]", text.en)] == []


@every_puzzle
def test_solvers_match_known_answers(puzzle):
    """The inputs are the project's own, with answers on which other people's accepted programs agreed."""
    known_answers = parse_corpus((ANSWERS_DIRECTORY / f"{puzzle.id}.txt").read_text("ascii"))
    assert len(known_answers) >= 10
    for name, entry in known_answers.items():
        text, _, answer = entry.partition("=\n")
        evaluation = puzzle.evaluate_input(text)
        assert (evaluation.answer, evaluation.problems) == (answer.strip(), []), name
        assert solve_with_reference(puzzle, text) == answer.strip(), name


@every_puzzle
def test_shapes_generate_legal_normalized_inputs(puzzle):
    for shape in list_shapes(puzzle):
        context = GeneratorContext(0, Size.SMALL)
        tests = list(filter(None, (try_generate_test(puzzle, shape, context) for _ in range(30))))
        assert len(tests) >= 6, shape.id
        assert [normalize_input(puzzle, test.text) for test in tests] == [test.text for test in tests], shape.id
    smallest = min(get_largest_tests(puzzle), key=lambda test: test.cost)
    assert normalize_input(puzzle, smallest.text) == smallest.text


@every_puzzle
def test_pasted_input_normalizes_to_original(puzzle):
    for test in get_small_tests(puzzle)[:10]:
        for text in "예제 입력 1\r\n" + test.text.replace("\n", " \r\n\r\n"), " ".join(test.text.split()):
            assert normalize_input(puzzle, text) == test.text


@parametrize_puzzles([puzzle for puzzle in load_all_puzzles() if puzzle.fast_solver])
def test_fast_solver_matches_reference(puzzle):
    """A largest input is added only if `test_unmutated_reference_has_enough_fuel` does not already compare one."""
    mixed, compared = get_large_tests(puzzle)[: len(list_shapes(puzzle))], select_costliest_simulable_test(puzzle)
    largest = [] if set(compared) & set(get_largest_tests(puzzle)) else get_largest_tests(puzzle)[:1]
    for test in *get_small_tests(puzzle), *islice(generate_tests(puzzle, Size.SMALL, 2), 380), *mixed, *largest:
        if not puzzle.exceeds_reference_budget(test.cost):
            assert test.answer == solve_with_reference(puzzle, test.text), test.text


@every_puzzle
def test_unmutated_reference_has_enough_fuel(puzzle):
    """With too little fuel, a mutant that is merely slow on a large input would be reported as non-terminating."""
    for test in *get_small_tests(puzzle)[:20], *select_costliest_simulable_test(puzzle):
        assert simulate_mutant(puzzle, test.text, [NO_MISTAKE]).answer == test.answer, test.text


@every_puzzle
def test_input_prefix_yields_same_initial_events(puzzle):
    for test in get_small_tests(puzzle)[:15]:
        events = [event[:2] for event in puzzle.start_simulation(test.text).iterate_events()]
        for turns, prefix in generate_prefixes(puzzle, test.text):
            expected = [(turn, phase) for turn, phase in events if turn < turns]
            prefix_events = [event[:2] for event in puzzle.start_simulation(prefix.text).iterate_events()]
            assert prefix_events[: len(expected)] == expected and prefix_events[-1][0] <= turns


@every_puzzle
def test_reducer_returns_small_legal_input(puzzle):
    largest = min(get_largest_tests(puzzle), key=lambda test: test.cost)
    smallest = reduce_test(puzzle, largest, lambda tests: next(iter(tests), None), budget=Budget(120), seed=0)
    assert puzzle.evaluate_input(smallest.text).problems == []
    assert smallest.cost <= min(test.cost for test in get_small_tests(puzzle)[:20])


@every_puzzle
def test_corpus_inputs_are_legal_and_normalized(puzzle):
    assert {
        name: normalize_input(puzzle, test.text) for name, test in get_corpus_tests(puzzle).items()
    } == load_corpus_inputs(puzzle.id)


@every_puzzle
def test_each_edit_matches_exactly_once(puzzle):
    reference_source = get_reference_source(puzzle.simulate_case, [puzzle.edits])
    assert (reference_source != get_reference_source(puzzle.simulate_case)) == bool(puzzle.edits)
    for variant in (variant for mistake in puzzle.mistakes for variant in mistake.all_variants):
        assert {old: reference_source.count(old) for old in variant.edits} == dict.fromkeys(variant.edits, 1), (
            variant.id
        )
        assert variant.phase is None or variant.phase in puzzle.phases


@every_puzzle
def test_mutants_raise_no_programming_errors(puzzle):
    for variant in (variant for mistake in puzzle.mistakes for variant in mistake.all_variants):
        for test in get_corpus_tests(puzzle)[variant.id], *get_small_tests(puzzle)[:5]:
            error = simulate_mutant(puzzle, test.text, [variant]).error
            assert not isinstance(error, NameError | AttributeError | TypeError), (variant.id, error)


@every_puzzle
def test_corpus_exposes_and_distinguishes_mistakes(puzzle):
    tests = get_corpus_tests(puzzle)
    for mistake in puzzle.mistakes:
        test = tests[mistake.id]
        assert predict_outcome(puzzle, test, [mistake]) not in (test.answer, UNKNOWN), mistake.id
    for one, other in combinations(puzzle.mistakes, 2):
        assert one.id != other.id
        first = [tests[one.id], tests[other.id], *tests.values()]
        assert any(predict_outcome(puzzle, test, [one]) != predict_outcome(puzzle, test, [other]) for test in first)


# Caption patterns that readers misinterpret.
MISLEADING_WORDING = re.compile(
    r"\d→|→\d"  # "1→11" reads as one number
    r"|(: number|\. Number|numbered) \d"  # an id without its noun
    r"|(Shoved|along|under it|smell|back|number): \d"  # an id that reads as a count
    r"|differ by (?P<bound>\d+) to (?P=bound)\b"
    r"|(?<!squared )distance \d+ →"
    r"|(Turning|turns) (90|270)°(?! (anti)?clockwise)"
)


@every_puzzle
def test_steps_conform_to_scene(puzzle):
    phases = set()
    for test in (
        *get_small_tests(puzzle)[:40],
        *(get_corpus_tests(puzzle)[mistake.id] for mistake in puzzle.mistakes[:8]),
    ):
        scene, steps = puzzle.parse_scene(test.text), list(puzzle.iterate_steps(test.text))
        assert (steps[0].turn, steps[0].phase) == (0, START)
        assert [step.turn for step in steps] == sorted(step.turn for step in steps)
        phases.update(step.phase for step in steps)
        for step in steps:
            assert re.search("[가-힣]", step.caption.ko) and not re.search("[가-힣{]", step.caption.en)
            assert not MISLEADING_WORDING.search(f"{step.caption.en} {step.caption.ko}"), step.caption
            assert BOARD in step.grids
            assert set(step.grids) <= set(scene.panels)
            assert set(step.values) <= set(scene.value_labels)
            assert {mark.role for mark in step.marks} <= set(scene.legend)
    assert phases == {START, *puzzle.phases}


@every_puzzle
def test_invalid_token_error_names_its_line(puzzle):
    for test in get_small_tests(puzzle)[:20]:
        lines = test.text.splitlines()
        for index in range(1, len(lines)):
            with pytest.raises(InputError, match=f"^Line {index + 3}: "):
                puzzle.evaluate_input(
                    "\n".join(["title", "", *lines[:index], "?" + lines[index][1:], *lines[index + 1 :]])
                )


@every_puzzle
def test_corrupted_input_gives_answer_or_input_error(puzzle):
    rng, answered_count, rejected_count = Random(2), 0, 0
    for test in get_small_tests(puzzle) * 2:
        tokens = test.text.split()
        for _ in range(rng.randint(1, 2)):
            index = rng.randrange(rng.choice([len(tokens), min(len(tokens), 4)]))
            tokens[index] = rng.choice(["0", "0", "1", "1", "2", "3", "4", "9", "-1", "60", "x", ""])
        text = " ".join(tokens)
        try:
            evaluation = puzzle.evaluate_input(text)
        except InputError:
            rejected_count += 1
        else:
            assert not puzzle.fast_solver or evaluation.answer == solve_with_reference(puzzle, text), text
            assert list(islice(puzzle.iterate_steps(text), 200)), text
            answered_count += 1
    assert answered_count and rejected_count
