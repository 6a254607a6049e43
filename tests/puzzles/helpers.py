"""Helpers shared by the tests of individual puzzles."""

from banrye.kit.simulation import format_answer


def solve_with_reference(puzzle, text):
    return format_answer(puzzle.start_simulation(text).run_to_completion())


def evaluate_and_cross_check(puzzle, text):
    """Assert that both solvers agree, and return the answer and the ids of the input's violations."""
    evaluation = puzzle.evaluate_input(text)
    assert solve_with_reference(puzzle, text) == evaluation.answer
    return evaluation.answer, [problem.id for problem in evaluation.problems]


def get_marked_cells(step, role, grid="board"):
    return [(mark.row, mark.column) for mark in step.marks if (mark.grid, mark.role) == (grid, role)]
