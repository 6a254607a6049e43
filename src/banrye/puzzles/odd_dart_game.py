"""Codetree's Odd Dart Game is Turning Discs with the average rounded down."""

from dataclasses import replace

from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.model.text import Text
from banrye.puzzles import turning_discs as original

METADATA = original.METADATA._replace(
    id="odd-dart-game",
    title=Text("Odd Dart Game", "이상한 다트 게임"),
    aliases=(),
    judges=[Codetree()],
    rules=(
        *original.METADATA.rules[:-1],
        Text(
            "If an order erases nothing and numbers are left, those above their average lose 1 and those below it "
            "gain 1. The average is rounded down.",
            "지운 수가 없고 남은 수가 있으면, 남은 수의 평균보다 큰 수는 1을 빼고 작은 수는 1을 더합니다. 평균의 "
            "소수점 아래는 버립니다.",
        ),
    ),
    source="reconstructed",
    assumed=Text(
        "banrye assumes that this puzzle has the bounds of Baekjoon 17822.",
        "이 문제의 범위는 백준 17822번과 같다고 가정했습니다.",
    ),
)

EXACT_AVERAGE = Mistake(
    "average-not-rounded",
    "level",
    {"sum(remaining) // len(remaining)": "sum(remaining) / len(remaining)"},
    Text("The average is not rounded down", "평균의 소수점 아래를 버리지 않음"),
    Text(
        "An average of 3.5 counts as 3, so a 3 stays. The program keeps the fraction, as in Baekjoon 17822, and adds "
        "1.",
        "평균이 3.5라면 3으로 쳐서 3은 그대로입니다. 이 프로그램은 백준 17822번처럼 실수로 비교해서 1을 더합니다.",
    ),
)

PUZZLE = replace(
    original.PUZZLE,
    metadata=METADATA,
    edits={"sum(remaining) / len(remaining)": "sum(remaining) // len(remaining)"},
    mistakes=[EXACT_AVERAGE, *original.MISTAKES[1:]],
)
