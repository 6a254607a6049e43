"""Codetree's Tree Tycoon is Rain Clouds with other direction codes, a smaller board and shorter moves."""

from dataclasses import replace

from banrye.kit.limits import Codetree
from banrye.kit.schema import InputSchema
from banrye.model.text import Text
from banrye.puzzles import rain_clouds as original

METADATA = original.METADATA._replace(
    id="tree-tycoon",
    title=Text("Tree Tycoon", "나무 타이쿤"),
    aliases=(),
    judges=[Codetree()],
    rules=(
        Text(
            "Here a tree's height is called water, and a supplement a cloud, as in Baekjoon 21610.",
            "여기서는 백준 21610번처럼 나무의 높이를 물, 특수 영양제를 구름이라고 부릅니다.",
        ),
        *original.METADATA.rules[:-1],
        Text("d = 1 to 8 is →, ↗, ↑, ↖, ←, ↙, ↓, ↘.", "d는 1부터 8까지 차례로 →, ↗, ↑, ↖, ←, ↙, ↓, ↘입니다."),
    ),
    source="reconstructed",
    assumed=Text(
        "banrye assumes this puzzle's bounds (3 ≤ N ≤ 15, a distance of at most N, the rest as in Baekjoon 21610).",
        "이 문제의 범위는 banrye가 가정한 것입니다(3 ≤ N ≤ 15, 이동 거리는 N 이하, 나머지는 백준 21610번과 같음).",
    ),
)


def read_input(schema: InputSchema) -> original.Case:
    side, orders = schema.read_size(original.SIDE.replace_bounds(3, 15)), schema.read_turn_count(original.ORDERS)
    heights = schema.read_board(original.WATER, side, side)
    return original.Case(
        side, heights, schema.read_rows(orders, original.DIRECTION, original.DISTANCE.replace_high(side))
    )


PUZZLE = replace(
    original.PUZZLE,
    metadata=METADATA,
    read_input=read_input,
    edits={
        "LEFT, (-1, -1), UP, (-1, 1), RIGHT, (1, 1), DOWN, (1, -1)": (
            "RIGHT, (-1, 1), UP, (-1, -1), LEFT, (1, -1), DOWN, (1, 1)"
        )
    },
    shapes=original.SHAPES[:-1],
)
