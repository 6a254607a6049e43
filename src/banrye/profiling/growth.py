"""Empirical complexity: a doubling experiment that times a program on truncations of one input."""

from typing import NamedTuple

from banrye.generation.parsed_input import parse_structure
from banrye.kit.puzzle import Puzzle
from banrye.model.program import Limits, Program
from banrye.model.text import Text
from banrye.reduction.prefixes import build_truncated_test

_SIZE_DIVISORS = (32, 16, 8, 4, 2)
_SUFFICIENT_SECONDS, _TIMEOUT_SECONDS = 0.8, 4


class Growth(NamedTuple):
    name: Text  # the name of the size field
    full_size: int
    seconds: dict[int, float]  # CPU time by truncated size, in ascending order of size


def measure_growth(puzzle: Puzzle, program: Program, text: str, limits: Limits) -> Growth | None:
    """Time `program` while varying a query puzzle's command count, or else the first size, usually the board's."""
    parsed_input = parse_structure(puzzle, text)
    position = (
        parsed_input.turn_count_position if puzzle.metadata.kind == "queries" else next(iter(parsed_input.sizes), None)
    )
    if not position:
        return None
    field, full_size, seconds = parsed_input.sizes[position], parsed_input.get_integer(position), {}
    for size in sorted(
        {full_size // divisor for divisor in _SIZE_DIVISORS if full_size // divisor >= max(field.low, 1)}
    ):
        if truncated_test := build_truncated_test(puzzle, parsed_input, position, size):
            run = program.run_isolated(truncated_test.text, limits.cap_cpu_time(_TIMEOUT_SECONDS))
            if run.exit_code == 0 and not run.exceeded_limit:
                seconds[size] = run.cpu_seconds
            if run.exceeded_limit or run.cpu_seconds > _SUFFICIENT_SECONDS:
                break
    return Growth(field.name, full_size, seconds) if seconds else None
