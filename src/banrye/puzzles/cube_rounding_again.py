"""Codetree's variant of Rolling a Die 2 has a square map, numbers up to 6, and a mirrored die."""

from dataclasses import replace

from banrye.kit.limits import Codetree
from banrye.kit.schema import InputSchema
from banrye.model.text import Text
from banrye.puzzles import rolling_die_2 as original

METADATA = original.METADATA._replace(
    id="cube-rounding-again",
    title=Text("Rolling a Cube Again", "정육면체 한번 더 굴리기"),
    aliases=(),
    judges=[Codetree()],
    rules=(
        Text(
            "A die starts on (1,1) of a square map, heading right (east), with 1 on top, 3 facing east and 2 facing "
            "south. Opposite faces add up to 7.",
            "주사위는 정사각형 지도의 (1,1)에서 오른쪽(동쪽)으로 출발합니다. 윗면이 1, 동쪽 면이 3, 남쪽 면이 2이고, "
            "마주 보는 면의 합은 7입니다.",
        ),
        *original.METADATA.rules[1:],
    ),
    source="reconstructed",
    assumed=Text(
        "banrye assumes that this puzzle has the bounds of Baekjoon 23288, with numbers from 1 to 6.",
        "이 문제의 범위는 백준 23288번과 같고, 칸의 수는 1~6이라고 가정했습니다.",
    ),
)

SIDE = original.HEIGHT._replace(name=Text("n (the side of the map)", "n(격자의 크기)"))
ROLLS = original.ROLLS._replace(name=Text("m (the number of rolls)", "m(굴리는 횟수)"))


def read_input(schema: InputSchema) -> original.Case:
    side, rolls = schema.read_size(SIDE), schema.read_turn_count(ROLLS)
    return original.Case(schema.read_board(original.CELL.replace_high(6), side, side), rolls)


PUZZLE = replace(original.PUZZLE, metadata=METADATA, read_input=read_input, edits={"south: int = 5": "south: int = 2"})
