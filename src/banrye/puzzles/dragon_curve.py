"""Codetree's Dragon Curve gives the row first, and its judge accepts programs whose coordinates end at 99."""

from dataclasses import replace
from functools import partial

from banrye.kit.limits import Codetree
from banrye.model.text import Text
from banrye.puzzles import dragon_curve_baekjoon as original

PLANE = original.Plane(99, is_row_first=True)

METADATA = original.METADATA._replace(
    id="dragon-curve",
    title=Text("Dragon Curve (Codetree)", "드래곤 커브 (코드트리)"),
    aliases=(),
    judges=[Codetree()],
    rules=(
        Text(
            "A line `x y d g` is a dragon curve of generation g that starts in row x, column y. Both count from 0 to "
            "99, and no curve leaves that range.",
            "`x y d g`는 x행 y열에서 시작하는 g세대 드래곤 커브입니다. 좌표는 0부터 99까지이고, 커브는 이 범위를 "
            "벗어나지 않습니다.",
        ),
        *original.METADATA.rules[1:],
    ),
    source="reconstructed",
    assumed=Text(
        "That no coordinate is above 99 is inferred from accepted programs. The other bounds are those of Baekjoon "
        "15685.",
        "좌표가 99 이하라는 것은 통과한 코드에서 추정했고, 나머지 범위는 백준 15685번과 같다고 가정했습니다.",
    ),
)

PUZZLE = replace(
    original.PUZZLE,
    metadata=METADATA,
    read_input=partial(original.read_input, plane=PLANE),
    shapes=original.build_shapes(PLANE),
)
