"""Codetree's Tetromino has a smaller paper."""

from dataclasses import replace
from functools import partial

from banrye.kit.limits import Codetree
from banrye.model.text import Text
from banrye.puzzles import tetromino as original

MAX_SIDE = 200

METADATA = original.METADATA._replace(
    id="max-sum-of-tetris-block",
    title=Text("Largest Sum in a Tetris Block", "테트리스 블럭 안의 합 최대화 하기"),
    aliases=(),
    judges=[Codetree(2)],
    assumed=Text(
        "That N and M are at most 200 is inferred from accepted programs. The other bounds are those of Baekjoon "
        "14500.",
        "N, M ≤ 200은 통과한 코드에서 추정했고, 나머지 범위는 백준 14500번과 같다고 가정했습니다.",
    ),
)

PUZZLE = replace(
    original.PUZZLE,
    metadata=METADATA,
    read_input=partial(original.read_input, max_side=MAX_SIDE),
    shapes=[
        *original.SHAPES[:-1],
        original.SHAPES[-1]._replace(generator=partial(original.generate_planted_form, max_side=MAX_SIDE)),
    ],
)
