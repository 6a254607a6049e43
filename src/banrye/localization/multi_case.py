"""Localization for multi-case inputs, whose judge expects a label such as `#1` before each answer.

Input: a failing test. Output: whether only the labels differ, and the case that a divergent turn belongs to.
"""

import re
from dataclasses import replace

from banrye.kit.puzzle import Puzzle
from banrye.model.results import Divergence
from banrye.model.text import Text
from banrye.oracle.testing import TestResult
from banrye.reduction.prefixes import locate_turn

_LABEL_PATTERN = re.compile(r"^# ?\d+:?\s", re.MULTILINE)
_WRONG_LABELS = Text(
    "Only the labels are wrong. Each test's answer starts with `#` and its number from 1, as in `#1`.",
    "답은 맞고 앞의 번호만 다릅니다. 테스트마다 `#1`처럼 `#`과 1부터 세는 번호를 먼저 출력해야 합니다.",
)


def detect_wrong_labels(failure: TestResult) -> Divergence | None:
    """Return a divergence if the expected and actual outputs are equal but for their labels."""
    expected, actual = failure.test.answer, failure.run.stdout
    if (
        _LABEL_PATTERN.match(expected)
        and _LABEL_PATTERN.sub("", expected).split() == _LABEL_PATTERN.sub("", actual).split()
    ):
        return Divergence(differs=None, explanation=_WRONG_LABELS)
    return None


def add_case_note(puzzle: Puzzle, failure: TestResult, divergence: Divergence) -> Divergence:
    """Add the case and its own turn number: `divergence.turn` counts across cases, and a solution restarts at each."""
    case_number, turn = locate_turn(puzzle, failure.test.text, divergence.turn or 0)
    if case_number == 1:
        return divergence
    note = Text(
        f"Turns count on through the tests: turn {divergence.turn} is turn {turn} of test {case_number}.",
        f"턴은 테스트를 이어서 셉니다. {divergence.turn}번째 턴은 {case_number}번 테스트의 {turn}번째 턴입니다.",
    )
    return replace(divergence, explanation=divergence.explanation + note)
