"""Classification of a run as a verdict, and construction of its counterexample."""

from itertools import islice, zip_longest

from banrye.generation.generators import TestCase
from banrye.kit.puzzle import Puzzle
from banrye.model.errors import Notice
from banrye.model.program import RunResult, Verdict
from banrye.model.results import Counterexample, LinePair
from banrye.model.text import Text
from banrye.oracle.checker import OutputChecker, find_first_mismatch, split_output_lines

_MAX_OUTPUT_LENGTH = 20_000  # characters
_CONTEXT_LINE_COUNT = 3  # on each side of the first mismatch

_RECONSTRUCTED = Notice(
    "reconstructed",
    Text(
        "This puzzle's rules are reconstructed from accepted programs and solvers' notes, not taken from its "
        "statement.",
        "이 문제의 규칙은 원문이 아니라 정답 코드와 풀이 글을 보고 복원한 것입니다.",
    ),
)


def determine_verdict(answer: str, run: RunResult, *, is_multiline_answer: bool = False) -> Verdict:
    """Return the verdict of `run`. With `is_multiline_answer`, an extra answer-like line is a wrong answer."""
    if run.exceeded_limit:
        return run.exceeded_limit
    if run.exit_code != 0:
        return Verdict.RUNTIME_ERROR
    if find_first_mismatch(answer, run.stdout) is None:
        return Verdict.PASSED
    has_answer = OutputChecker(answer, is_multiline_answer).contains_answer(run.stdout, run.prints_answer_last)
    return Verdict.PRESENTATION_ERROR if has_answer else Verdict.WRONG_ANSWER


def matches_answer(output: str, answer: str, *, is_multiline_answer: bool = False) -> bool:
    """Return whether `output` is `answer`, ignoring layout and preceding debug output."""
    return OutputChecker(answer, is_multiline_answer).matches_output(output)


def build_counterexample(test: TestCase, run: RunResult) -> Counterexample:
    return Counterexample(
        input=test.text,
        expected=test.answer,
        actual=truncate_output(run.stdout.rstrip()),
        stderr=truncate_output(run.stderr),
        exit_code=run.exit_code,
        excerpt=_build_excerpt(test.answer, run.stdout),
        full_output=None if run.exceeded_limit else (run.stdout, run.stderr),
    )


def _build_excerpt(answer: str, output: str) -> list[LinePair]:
    mismatch_line = find_first_mismatch(answer, output)
    if mismatch_line is None:
        return []
    pairs = enumerate(zip_longest(split_output_lines(answer), split_output_lines(output)), 1)
    context = islice(pairs, max(mismatch_line - 1 - _CONTEXT_LINE_COUNT, 0), mismatch_line + _CONTEXT_LINE_COUNT)
    return [LinePair(number, expected, actual) for number, (expected, actual) in context]


def truncate_output(output: str, ellipsis: str = "...") -> str:
    """Keep both ends of a long `output`, because the answer or the exception comes last."""
    half = _MAX_OUTPUT_LENGTH // 2
    return output if len(output) <= _MAX_OUTPUT_LENGTH else f"{output[:half]}\n{ellipsis}\n{output[-half:]}"


def list_assumption_warnings(puzzle: Puzzle) -> list[Notice]:
    """Return the warnings for a counterexample that depends on reconstructed rules or assumed bounds."""
    metadata = puzzle.metadata
    assumptions = [Notice("assumed_bounds", metadata.assumed)] if metadata.assumed else []
    return [_RECONSTRUCTED] * (metadata.source == "reconstructed") + assumptions
