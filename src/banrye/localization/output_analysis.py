"""Localization from the output alone, for search and query puzzles, which have no single simulation to align with.

Input: a wrong answer. Output: the turn that produces the first wrong value, and how that value is wrong.
"""

from itertools import cycle

from banrye.kit.puzzle import Puzzle
from banrye.model.results import Divergence
from banrye.model.text import Text
from banrye.oracle.checker import find_first_mismatch
from banrye.oracle.testing import TestResult
from banrye.reduction.prefixes import count_turns, generate_prefixes

_SUBOPTIMAL = Text(
    "The program prints {actual}, so it misses this choice, which gives {expected}, or it works that out wrongly.",
    "아래처럼 하면 {expected}까지 되는데 내 출력은 {actual}입니다. 이 경우를 빠뜨렸거나 잘못 계산했습니다.",
)
_UNATTAINABLE = Text(
    "No choice gives {actual}: the program allows one that the rules don't, or works one out wrongly. "
    "The best gives {expected}.",
    "어떻게 해도 내 출력({actual})은 나오지 않습니다. 안 되는 경우를 셌거나 잘못 계산했습니다. 최선은 아래의 "
    "{expected}입니다.",
)
_INFEASIBLE = Text(
    "No choice works, so the answer is {expected}. The program prints {actual}: it allows one that the rules don't, or "
    "doesn't notice that it found none.",
    "가능한 방법이 없어서 답은 {expected}인데 내 출력은 {actual}입니다. 안 되는 경우를 셌거나, 못 찾았을 때의 처리가 "
    "빠졌습니다.",
)
_NO_SOLUTION = -1  # the answer for the goal "fewest" when no choice is feasible
_MAX_NUMBER_LENGTH = 19  # characters; a longer token is not read as an answer


def analyze_search_output(puzzle: Puzzle, failure: TestResult) -> Divergence | None:
    """Compare the first wrong value with the optimum. Return None unless the output is one integer for each value."""
    expected_tokens, actual_tokens = failure.test.answer.split(), failure.run.stdout.split()
    if len(actual_tokens) != len(expected_tokens) or not all(
        len(token) <= _MAX_NUMBER_LENGTH and token.removeprefix("-").isdecimal() for token in actual_tokens
    ):
        return None
    values = zip(cycle(puzzle.goals), map(int, expected_tokens), map(int, actual_tokens))
    for turn, (goal, expected, actual) in enumerate(values, 1):
        if expected != actual:
            return _build_divergence(
                puzzle, failure, turn, _select_message(goal, expected, actual).format(expected=expected, actual=actual)
            )
    return None


def _select_message(goal: str, expected: int, actual: int) -> Text:
    if goal == "fewest" and _NO_SOLUTION in (expected, actual):
        return _INFEASIBLE if expected == _NO_SOLUTION else _SUBOPTIMAL
    is_worse = actual < expected if goal == "max" else actual > expected
    return _SUBOPTIMAL if is_worse else _UNATTAINABLE


def analyze_query_output(puzzle: Puzzle, failure: TestResult) -> Divergence | None:
    """Find the command that the first wrong line answers: the last of the shortest input prefix that prints it."""
    test = failure.test
    line = find_first_mismatch(test.answer, failure.run.stdout)
    if line is None or line > len(test.answer.splitlines()) or puzzle.exceeds_reference_budget(test.cost):
        return None
    turn_counts = (
        count for count, prefix in generate_prefixes(puzzle, test.text) if len(prefix.answer.splitlines()) >= line
    )
    turn = next(turn_counts, None) or count_turns(puzzle, test.text)
    explanation = Text(
        f"Line {line} of the output answers command {turn}. The fault is in that command or an earlier one. "
        "By the rules, this is the state then.",
        f"출력의 {line}번째 줄은 {turn}번째 명령의 답입니다. 이 명령이나 그 앞의 명령을 잘못 처리했습니다. "
        "그때의 올바른 상태는 다음과 같습니다.",
    )
    return _build_divergence(puzzle, failure, turn, explanation) if turn else None


def _build_divergence(puzzle: Puzzle, failure: TestResult, turn: int, explanation: Text) -> Divergence:
    """Return a divergence at the first step of `turn`."""
    step = next(
        (
            index
            for index, event in enumerate(puzzle.start_simulation(failure.test.text).iterate_events())
            if event.turn == turn
        ),
        None,
    )
    return Divergence(differs=None, turn=turn, step=step, explanation=explanation)
