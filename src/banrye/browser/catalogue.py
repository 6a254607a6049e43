"""The puzzle data that the site shows without loading Python. web/build.js writes it to static files."""

import json
from dataclasses import asdict
from itertools import islice

from banrye.browser.dispatch import check_input
from banrye.generation.corpus import load_corpus_inputs
from banrye.generation.generators import describe_shapes, generate_tests
from banrye.kit.puzzle import Puzzle
from banrye.kit.shapes import Size
from banrye.puzzles import load_all_puzzles
from banrye.reporting.page_data import PageData

_EXAMPLE_CANDIDATE_COUNT = 4  # each adds about a second to the build
_TARGET_STEP_COUNT = 20  # enough to show the rules in a short replay
_MAX_INPUT_LENGTH = 2000  # characters, since the input goes in a URL


def build_catalogue() -> str:
    """Return JSON for each puzzle. Every visit loads each "entry", whereas a "guide" is fetched on demand."""
    return json.dumps([_describe_puzzle(puzzle) for puzzle in load_all_puzzles()], default=asdict)


def _describe_puzzle(puzzle: Puzzle) -> PageData:
    inputs = {id: text for id, text in load_corpus_inputs(puzzle.id).items() if len(text) <= _MAX_INPUT_LENGTH}
    return {
        "entry": {name: getattr(puzzle.metadata, name) for name in ("id", "title", "aliases", "exam", "source")},
        "guide": {
            "rules": puzzle.metadata.rules,
            "assumed": puzzle.metadata.assumed,
            "shapes": describe_shapes(puzzle),
            "traps": [
                {"title": mistake.title, "explanation": mistake.explanation, "input": inputs.get(mistake.id)}
                for mistake in puzzle.mistakes
            ],
            "example": check_input(puzzle.id, _select_example(puzzle)),
        },
    }


def _select_example(puzzle: Puzzle) -> str:
    """Return a small input that exercises as many phases as possible."""

    def score_example(text: str) -> tuple[int, int]:
        phases = [step.phase for step in islice(puzzle.iterate_steps(text), 2 * _TARGET_STEP_COUNT)]
        return len(set(phases)), -abs(len(phases) - _TARGET_STEP_COUNT)

    return max(
        (test.text for test in islice(generate_tests(puzzle, Size.SMALL, "example"), _EXAMPLE_CANDIDATE_COUNT)),
        key=score_example,
    )
