"""Codetree's Atom Collision is Fireballs, but its judge accepts programs that fail on a speed above 100 × N."""

from dataclasses import replace
from functools import partial

from banrye.kit.grid import list_cells
from banrye.kit.limits import Codetree
from banrye.kit.shapes import GeneratorContext, Rows, Shape
from banrye.model.text import Text
from banrye.puzzles import fireballs as original

METADATA = original.METADATA._replace(
    id="atom-collision",
    title=Text("Atom Collision", "원자 충돌"),
    aliases=(),
    judges=[Codetree(1)],
    rules=(
        Text(
            "Here an atom is called a fireball, as in Baekjoon 20056.",
            "여기서는 백준 20056번처럼 원자를 파이어볼이라고 부릅니다.",
        ),
        *original.METADATA.rules,
    ),
    source="reconstructed",
    assumed=Text(
        "banrye assumes that this puzzle has the bounds of Baekjoon 20056, and that no speed is above 100 × N.",
        "이 문제의 범위는 백준 20056번과 같고, 속력은 100 × N 이하라고 가정했습니다.",
    ),
)

MAX_LAPS = 100


def generate_convoy(context: GeneratorContext) -> Rows:
    """No atoms collide, so all last to the end. Moving them cell by cell times out here, but not on Baekjoon."""
    side = min(context.pick_size(original.SIDE), 20)  # a larger full board is slow even for a good Python program
    speed, direction = (
        min(original.SPEED.high, MAX_LAPS * side) - context.randrange(side),
        context.choice(original.DIRECTION.options),
    )
    lines = [[row, column, context.randint(1, 9), speed, direction] for row, column in list_cells(side, side, (1, 1))]
    return [[side, len(lines), context.pick_size(original.TURNS)], *lines]


SHAPES = [
    *original.SHAPES,
    Shape(
        "convoy", Text("a full board flies fast and never meets", "가득 찬 채 만나지 않고 빠르게 이동"), generate_convoy
    ),
]

PUZZLE = replace(
    original.PUZZLE, metadata=METADATA, read_input=partial(original.read_input, max_laps=MAX_LAPS), shapes=SHAPES
)
