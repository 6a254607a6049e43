"""A hand-built `HuntResult` with every field set, for the tests of reporting."""

from dataclasses import fields

from commands import WRONG_BLIZZARD

from banrye.model.program import Verdict
from banrye.model.results import Counterexample, Divergence, Edit, HuntResult, LookAt, Repair
from banrye.model.text import Text

LINES = WRONG_BLIZZARD.split("\n")
NEW_LINE = "    clear('<img src=x>', [red])"

# A solution to Resignation with a fault that the repair search fixes quickly.
OFF_BY_ONE = """n = int(input())
jobs = [tuple(map(int, input().split())) for _ in range(n)]
best = [0] * (n + 1)
for day in range(n - 1, -1, -1):
    days, pay = jobs[day]
    best[day] = best[day + 1]
    if day + days < n:  # 퇴사 전에 끝나는가
        best[day] = max(best[day], pay + best[day + days])
print(best[0])
"""


def create_full_result(stdout="12\n", stderr=""):
    text = "3 2\n0 0 3\n1 0 3\n1 1 3\n1 1\n1 1\n"
    explanation = Text("After turn 1, `board[0][2]` is 3.", "1턴이 끝난 뒤 `board[0][2]` 값이 3입니다.")
    return HuntResult(
        verdict=Verdict.WRONG_ANSWER,
        cases_run=7,
        seed=1,
        counterexample=Counterexample(
            input=text, expected="0", actual=stdout[-100:], stderr="", exit_code=0, full_output=(stdout, stderr)
        ),
        divergence=Divergence(differs="state", turn=1, step=2, explanation=explanation),
        look_at=LookAt(function="regroup", line=64, evidence="repair"),
        repair=Repair(edits=[Edit(line=64, old=LINES[63], new=f"{NEW_LINE}\n{LINES[63]}")], cases_passed=1234),
        source=WRONG_BLIZZARD,
    )


def extract_finding(finding_class, result):
    """Return a `finding_class` whose fields have their values in `result`."""
    return finding_class(**{field.name: getattr(result, field.name) for field in fields(finding_class)})
