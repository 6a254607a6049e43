"""Codetree's Inserting Operators has no division, and prints the smallest result first, on one line."""

from dataclasses import replace
from functools import partial

from banrye.kit.limits import Codetree
from banrye.kit.shapes import GeneratorContext, Rows
from banrye.model.text import Text
from banrye.puzzles import insert_operators as original

METADATA = original.METADATA._replace(
    id="arrange-operator",
    title=Text("Arranging Operators", "연산자 배치하기"),
    aliases=(),
    judges=[Codetree()],
    rules=(
        original.METADATA.rules[0],
        Text(
            "The operators are counted in the order +, −, ×. Print the smallest result and the largest, on one line.",
            "연산자 개수는 +, −, × 순서로 주어집니다. 최솟값과 최댓값을 한 줄에 출력합니다.",
        ),
    ),
    assumed=Text(
        "banrye assumes that this puzzle has the bounds and the ±1,000,000,000 guarantee of Baekjoon 14888.",
        "이 문제의 범위와 ±10억 조건은 백준 14888번과 같다고 가정했습니다.",
    ),
)


def generate_billion_product(context: GeneratorContext) -> Rows:
    *numbers, signs = original.generate_billion_product(context)
    return [*numbers, signs[:3]]


PUZZLE = replace(
    original.PUZZLE,
    metadata=METADATA,
    read_input=partial(original.read_input, signs="+-×"),
    edits={
        '"largest": max(expressions), ': "",
        "min(expressions)}": 'min(expressions), "largest": max(expressions)}',
        "[result for result, _ in extremes.values()]": '" ".join(str(result) for result, _ in extremes.values())',
    },
    shapes=[*original.SHAPES[:-1], original.SHAPES[-1]._replace(generator=generate_billion_product)],
    mistakes=original.MISTAKES[1:],
    goals=["min", "max"],
)
