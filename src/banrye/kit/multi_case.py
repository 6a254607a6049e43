"""Parsing of multi-case inputs in the exam's format: a test count, followed by that many inputs."""

from banrye.kit.fields import Field
from banrye.kit.parser import Parser
from banrye.kit.puzzle import Evaluation, Puzzle
from banrye.kit.tokens import TokenStream
from banrye.model.errors import InputError
from banrye.model.text import Text

_CASE_COUNT = Field(Text("the test count", "테스트 케이스 수"), 1, 1000, hard_max=1000)


def evaluate_all_cases(puzzle: Puzzle, text: str) -> Evaluation:
    """Evaluate each case in `text`, and combine the results into one `Evaluation`."""
    evaluations = [puzzle.evaluate_input(case) for case in split_cases(puzzle, text)]
    answer = "\n".join(evaluation.answer for evaluation in evaluations)
    problems = [problem for evaluation in evaluations for problem in evaluation.problems]
    return Evaluation(
        answer, problems, sum(evaluation.cost for evaluation in evaluations), evaluations[0].is_multiline_answer
    )


def split_cases(puzzle: Puzzle, text: str) -> list[str]:
    """Return the cases of a multi-case `text`, or `[text]` if it is better parsed as a single input.

    Raises the multi-case parse error if the first case is legal and `text` cannot be parsed as a single input.
    """
    tokens = TokenStream(text)
    if not tokens.starts_with_single_token:
        return [text]
    parser, boundaries, is_first_case_legal = Parser(tokens), [1], False
    try:
        for _ in range(parser.read_number(_CASE_COUNT)):
            parser = Parser(tokens, position=boundaries[-1])
            puzzle.read_input(parser)
            is_first_case_legal |= len(boundaries) == 1 and not parser.problems
            boundaries.append(parser.position)
        parser.expect_end()
    except InputError:
        if is_first_case_legal and puzzle.count_violations(text) is None:
            raise
        return [text]
    violation_count = puzzle.count_violations(text)
    return (
        list(tokens.split_text(boundaries))
        if violation_count is None or (violation_count and is_first_case_legal)
        else [text]
    )
