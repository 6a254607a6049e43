"""Input prefixes: the same simulation with fewer turns, for puzzles whose input has a turn count."""

from collections.abc import Iterator

from banrye.generation.builder import TokenPosition
from banrye.generation.generators import TestCase, build_legal_test
from banrye.generation.parsed_input import ParsedInput, normalize_lines, parse_structure
from banrye.kit.puzzle import Puzzle
from banrye.reduction.passes import truncate_input


def count_turns(puzzle: Puzzle, text: str) -> int | None:
    parsed_input = parse_structure(puzzle, text)
    return parsed_input.turn_count_position and parsed_input.get_integer(parsed_input.turn_count_position)


def generate_prefixes(puzzle: Puzzle, text: str) -> Iterator[tuple[int, TestCase]]:
    """Yield (turn count, test) for each proper prefix of `text` that is legal, shortest first."""
    parsed_input = parse_structure(puzzle, text)
    if position := parsed_input.turn_count_position:
        for turn_count in range(max(parsed_input.sizes[position].low, 1), parsed_input.get_integer(position)):
            if test := build_truncated_test(puzzle, parsed_input, position, turn_count):
                yield turn_count, test


def build_truncated_test(
    puzzle: Puzzle, parsed_input: ParsedInput, position: TokenPosition, size: int
) -> TestCase | None:
    """Return the test with the size at `position` lowered to `size`, or None if it is illegal."""
    truncated = normalize_lines(puzzle, truncate_input(parsed_input, position, size))
    return build_legal_test(puzzle, truncated) if truncated else None


def locate_turn(puzzle: Puzzle, text: str, turn: int) -> tuple[int, int]:
    """Convert the replay's `turn` to a 1-based case number and a turn within that case."""
    parsed_input = parse_structure(puzzle, text)
    for case_count in reversed(range(1, int(parsed_input.lines[0][0]) if parsed_input.has_case_count else 1)):
        if truncated := normalize_lines(puzzle, truncate_input(parsed_input, (0, 0), case_count)):
            turn_count = max(event.turn for event in puzzle.start_simulation(truncated).iterate_events())
            if turn_count < turn:
                return case_count + 1, turn - turn_count
    return 1, turn
