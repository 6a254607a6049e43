"""Codetree's Colored Bomb is Shark Middle School with other tie-breaks."""

from dataclasses import replace
from functools import partial

from banrye.kit.limits import Codetree
from banrye.model.text import Text
from banrye.puzzles import shark_middle_school as original

METADATA = original.METADATA._replace(
    id="colored-bomb",
    title=Text("Colored Bomb", "색깔 폭탄"),
    aliases=(),
    judges=[Codetree(1, 80)],
    rules=(
        Text(
            "Here a bomb is called a block, a red bomb a rainbow block and a stone a black block, as in Baekjoon "
            "21609.",
            "여기서는 백준 21609번처럼 폭탄을 블록, 빨간색 폭탄을 무지개 블록, 돌을 검은색 블록이라고 부릅니다.",
        ),
        *original.METADATA.rules[:-1],
        Text(
            "A group's anchor is its lowest coloured block, and of those the leftmost. Of equally large groups, the "
            "one with the fewest rainbow blocks goes; then the one with the lowest anchor, then the leftmost.",
            "그룹의 기준 블록은 일반 블록 중 가장 아래, 그중 가장 왼쪽 블록입니다. 크기가 같으면 무지개 블록이 적은 "
            "그룹, 그다음 기준 블록의 행이 큰 그룹, 그다음 열이 작은 그룹을 고릅니다.",
        ),
    ),
    source="reconstructed",
    assumed=Text(
        "banrye assumes that this puzzle has the bounds of Baekjoon 21609, and that N is at least 2.",
        "이 문제의 범위는 백준 21609번과 같고, N은 2 이상이라고 가정했습니다.",
    ),
)

PUZZLE = replace(
    original.PUZZLE,
    metadata=METADATA,
    read_input=partial(original.read_input, sides=original.SIDE.replace_bounds(2, 20)._replace(hard_min=1)),
    edits={
        "min(coloured)": "min(coloured, key=lambda cell: (-cell[0], cell[1]))",
        "group.rainbows, row, column": "-group.rainbows, row, -column",
    },
)
