"""Codetree's Sam's Pizza School is Tidying the Fish Tanks with smaller amounts."""

from dataclasses import replace

from banrye.kit.limits import Codetree
from banrye.kit.schema import InputSchema
from banrye.model.text import Text
from banrye.puzzles import fish_tanks as original

METADATA = original.METADATA._replace(
    id="sam-pizza-school",
    title=Text("Sam's Pizza School", "Sam의 피자학교"),
    aliases=("피자학교",),
    judges=[Codetree(1)],
    rules=(
        Text(
            "Here a piece of dough is called a tank, its flour fish, and pressing it sharing, as in Baekjoon 23291.",
            "여기서는 백준 23291번처럼 도우 한 칸을 어항, 밀가루를 물고기, 도우 누르기를 조절이라고 부릅니다.",
        ),
        *original.METADATA.rules,
    ),
    source="reconstructed",
    assumed=Text(
        "banrye assumes that each amount is at most 3,000, that they start more than K apart, and the other bounds of "
        "Baekjoon 23291.",
        "밀가루 양은 3,000 이하이고 처음에는 차이가 K보다 크며, 나머지 범위는 백준 23291번과 같다고 가정했습니다.",
    ),
)

# Accepted programs print either 0 or 1 if the initial gap is within the limit, so the judge has no such test.
_ALREADY_LEVEL = Text(
    "the amounts must start more than K apart.", "처음에는 최댓값과 최솟값의 차이가 K보다 커야 합니다."
)


def read_input(schema: InputSchema) -> original.Case:
    case = original.read_input(schema, original.FISH.replace_high(3000))
    if original.compute_difference(case.stacks) <= case.max_gap:
        schema.report_violation("already_level", _ALREADY_LEVEL)
    return case


PUZZLE = replace(original.PUZZLE, metadata=METADATA, read_input=read_input, mistakes=original.MISTAKES[1:])
