"""Codetree's Cooling System is Goodbye, Heater! on a square grid, with other codes, and -1 for a goal not reached."""

from dataclasses import replace

from banrye.kit.fields import Field
from banrye.kit.grid import DOWN, LEFT, RIGHT, UP
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows
from banrye.model.text import Text
from banrye.puzzles import heaters as original

METADATA = original.METADATA._replace(
    id="cooling-system",
    title=Text("Cooling System", "냉방 시스템"),
    aliases=(),
    judges=[Codetree()],
    rules=(
        Text(
            "Here an air conditioner is called a heater, coolness temperature, an office a checked cell and a minute "
            "a round, as in Baekjoon 23289.",
            "여기서는 백준 23289번처럼 에어컨을 온풍기, 시원함을 온도, 사무실을 조사하는 칸, 1분을 한 턴이라고 "
            "부릅니다.",
        ),
        *original.METADATA.rules[:-1],
        Text(
            "On the grid, 1 is a checked cell, and 2 to 5 are heaters that face left, up, right and down. A wall `x y "
            "s` is above (x,y) if s is 0, and left of it if s is 1. Print the first round after which every checked "
            "cell has at least K, or -1 if that is later than 100.",
            "격자의 1은 조사하는 칸이고 2~5는 차례로 왼쪽, 위, 오른쪽, 아래를 보는 온풍기입니다. 벽 `x y s`는 s가 "
            "0이면 (x,y)의 위쪽, 1이면 왼쪽에 있습니다. 조사하는 칸이 모두 K 이상이 되는 첫 턴을 출력하고, 100을 "
            "넘으면 -1을 출력합니다.",
        ),
    ),
    source="reconstructed",
    assumed=Text(
        "banrye assumes the bounds of Baekjoon 23289, and that no wall is given twice.",
        "범위는 백준 23289번과 같고, 같은 벽이 두 번 주어지지 않는다고 가정했습니다.",
    ),
)

SIDE = Field(Text("n (the side of the grid)", "n(격자의 크기)"), 2, 20, small=5, hard_max=50)
WALLS = original.WALLS._replace(name=Text("m (the number of walls)", "m(벽의 수)"))
CODES = original.Codes({2: LEFT, 3: UP, 4: RIGHT, 5: DOWN}, 1, (UP, LEFT))


def read_input(schema: InputSchema) -> original.House:
    side = schema.read_size(SIDE)
    walls, goal = schema.read_size(WALLS.replace_high(side * side)), schema.read_number(original.GOAL)
    house = original.read_grid(schema, CODES, side, side, goal)
    original.read_walls(schema, CODES, house, side, side, walls)
    return house


def generate_input(context: GeneratorContext, wall_density: float, turn: int) -> Rows:
    side = context.pick_size(SIDE)
    goal, grid, walls = original.generate_house(context, CODES, side, side, wall_density, turn)
    return [[side, len(walls), goal], *grid, *walls]


EXTRA_ROUND = Mistake(
    "goes-on-to-101",
    None,
    {"in range(1, 101):": "in range(1, 102):"},
    Text("101 is printed", "101을 답으로 출력"),
    Text(
        "An answer above 100 is -1. The program plays one more round, and prints 101 if that reaches the goal.",
        "답이 100을 넘으면 -1입니다. 이 프로그램은 한 턴 더 진행해서 그때 목표에 닿으면 101을 출력합니다.",
    ),
)

PUZZLE = replace(
    original.PUZZLE,
    metadata=METADATA,
    read_input=read_input,
    edits={"return 101": "return -1"},
    shapes=original.build_shapes(generate_input),
    mistakes=[*original.MISTAKES, EXTRA_ROUND],
)
