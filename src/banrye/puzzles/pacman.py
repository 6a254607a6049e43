"""Codetree's Pac-Man is Fish Copying with other direction codes, the shark's line first, and fewer turns."""

from collections import Counter
from dataclasses import replace

from banrye.kit.limits import Codetree
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import Shape
from banrye.model.text import Text
from banrye.puzzles import fish_copying as original

METADATA = original.METADATA._replace(
    id="pacman",
    title=Text("Pac-Man", "팩맨"),
    aliases=(),
    judges=[Codetree(1, 120)],
    rules=(
        Text(
            "Here Pac-Man is called the shark, a monster a fish, a corpse a smell and an egg a copy, as in Baekjoon "
            "23290.",
            "여기서는 백준 23290번처럼 팩맨을 상어, 몬스터를 물고기, 시체를 냄새, 알의 부화를 복제라고 부릅니다.",
        ),
        *original.METADATA.rules[:-1],
        Text(
            "d = 1 to 8 is ↑, ↖, ←, ↙, ↓, ↘, →, ↗. The shark's cell is on the second line.",
            "d는 1부터 8까지 차례로 ↑, ↖, ←, ↙, ↓, ↘, →, ↗입니다. 상어의 위치는 둘째 줄에 주어집니다.",
        ),
    ),
    source="reconstructed",
    assumed=Text(
        "banrye assumes that this puzzle has at most 25 turns, and otherwise the bounds and the guarantee of Baekjoon "
        "23290.",
        "이 문제의 턴 수는 25 이하이고, 나머지 범위와 조건은 백준 23290번과 같다고 가정했습니다.",
    ),
)


def read_input(schema: InputSchema) -> original.Case:
    side, count, turns = (
        original.SIDE,
        schema.read_size(original.FISH),
        schema.read_turn_count(original.TURNS.replace_high(25)),
    )
    schema.end_line()
    shark = schema.read_cell(original.SHARK_NAME, side, side)
    # The direction codes run anticlockwise, and code 3 is the original's direction 0.
    fish = Counter(
        (schema.read_cell(original.FISH_NAME, side, side), (3 - schema.read_number(original.DIRECTION)) % 8)
        for _ in schema.iterate_records(count)
    )
    return original.Case(fish, shark, turns)


SHAPES = [
    Shape(
        "one-way", Text("the fish all face up or left", "물고기가 모두 위나 왼쪽을 봄"), {original.DIRECTION: (1, 2, 3)}
    )
]

PUZZLE = replace(original.PUZZLE, metadata=METADATA, read_input=read_input, shapes=SHAPES)
