"""Dice Yut: give every cell a unique number. The pieces are identical, so keep the best game per set of positions."""

from functools import cache
from itertools import pairwise

from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, phase, start
from banrye.kit.grid import Cell, build_grid, get_offset
from banrye.kit.limits import Baekjoon, Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import Shape
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="dice-yut",
    title=Text("Dice Yut", "주사위 윷놀이"),
    aliases=("17825", "woodstick-fraud", "윷놀이 사기단"),
    exam="2019 H2",
    kind="search",
    judges=[Baekjoon(2, 512), Codetree()],
    rules=(
        Text(
            "The outer track runs start, 2, 4, ..., 38, 40, finish. A move that begins on its 10, 20 or 30 takes a "
            "short cut: 10 → 13, 16, 19, 25; 20 → 22, 24, 25; 30 → 28, 27, 26, 25. All three go on from the same 25 "
            "to 30, 35 and the outer track's 40. Other cells with equal numbers are different cells.",
            "바깥 길은 시작, 2, 4, ..., 38, 40, 도착입니다. 바깥 길의 10, 20, 30에서 출발하면 지름길로 갑니다: 10 → "
            "13, 16, 19, 25 / 20 → 22, 24, 25 / 30 → 28, 27, 26, 25. 세 길은 같은 25에서 만나 30, 35를 지나 바깥 길의 "
            "40으로 이어집니다. 그 밖에는 숫자가 같아도 다른 칸입니다.",
        ),
        Text(
            "Four pieces are on the start. For each of ten rolls, move one that has not finished by that many cells, "
            "and score the number where it stops. It can't stop on another piece. The finish takes any number of "
            "pieces, needs no exact roll and scores nothing. Print the highest possible score.",
            "말 4개가 시작 칸에 있습니다. 주사위 10번마다 도착하지 않은 말 하나를 나온 수만큼 옮기고, 멈춘 칸의 "
            "숫자를 점수로 얻습니다. 다른 말이 있는 칸에는 멈출 수 없습니다. 도착 칸은 예외이고, 수가 남아도 거기서 "
            "멈추며 점수는 없습니다. 점수의 최댓값을 출력합니다.",
        ),
    ),
)


# The input

ROLLS = 10
ROLL = Field(Text("roll {index}", "{index}번째 주사위 수"), 1, 5, small=5)


def read_input(schema: InputSchema) -> list[int]:
    return schema.read_numbers(ROLL, ROLLS)


# The rules

# A position's last two digits are its points. The hundreds digit identifies the track.
START, FINISH = 0, 500
TRACKS = [
    [*range(START, 41, 2), FINISH, FINISH],
    [113, 116, 119, 425],
    [222, 224, 425],
    [328, 327, 326, 425],
    [425, 430, 435, 40],
]
NEXT = {position: following for track in TRACKS for position, following in pairwise(track)}
SHORT_CUTS = {10: 113, 20: 222, 30: 328}

Pieces = tuple[int, ...]  # their positions
Game = tuple[int, tuple[int, ...]]  # the score, and the start position of each move


def simulate_case(rolls: list[int]) -> EventStream:
    pieces = [START] * 4
    yield render_start(0, pieces)
    games: dict[Pieces, Game] = {tuple(pieces): (0, ())}
    for roll in rolls:
        games = apply_roll(games, roll)
    best, moves = max(games.values())

    # The search is complete. The rest replays the best choice.
    score = 0
    for count, (roll, position) in enumerate(zip(rolls, moves), 1):
        piece, route = pieces.index(position), get_route(position, roll)
        pieces[piece], score = route[-1], score + get_points(route[-1])
        yield render_move(1, pieces, score, count, piece, route)
    return best


def apply_roll(games: dict[Pieces, Game], roll: int) -> dict[Pieces, Game]:
    next_games: dict[Pieces, Game] = {}
    for pieces, (score, moves) in games.items():
        for index, position in enumerate(pieces):
            end = get_route(position, roll)[-1]
            if position != FINISH and (end == FINISH or end not in pieces):
                after = tuple(sorted((*pieces[:index], end, *pieces[index + 1 :])))
                game = score + get_points(end), (*moves, position)
                next_games[after] = max(game, next_games.get(after, game))
    return next_games


@cache
def get_route(position: int, roll: int) -> list[int]:
    """Return the positions visited, including both ends. Only the first step can enter a short cut."""
    route = [position, SHORT_CUTS.get(position, NEXT[position])]
    for _ in range(roll - 1):
        route.append(NEXT[route[-1]])
    return route


def get_points(position: int) -> int:
    return position % 100


# The replay

_LAYOUT = """
    .   .   .   .  500  .   .   .   .
    .   4   2   0  40  38  36   .   .
    6   .   .   .  435  .   .  34   .
    8   .   .   .  430  .   .   .  32
   10  113 116 119 425 326 327 328 30
   12   .   .   .  224  .   .   .  28
    .  14   .   .  222  .   .  26   .
    .   .  16  18  20  22  24   .   .
"""
CELLS = {
    int(token): (row, column)
    for row, line in enumerate(_LAYOUT.strip().splitlines())
    for column, token in enumerate(line.split())
    if token != "."
}
FIRST_STEPS = {
    cell: get_offset(cell, CELLS[get_route(position, 1)[-1]]) for position, cell in CELLS.items() if position != FINISH
}
PLAIN, FORK, OCCUPIED = 1, 2, 3
NAMES = "ABCD"


def build_scene(rolls: list[int]) -> Scene:
    return Scene(
        panels={BOARD: Panel(Text("Board", "게임판"))},
        value_labels={"score": Text("Score", "점수")},
        legend={"best": Text("stops here", "멈춘 칸"), "focus": Text("came from", "출발한 칸")},
    )


def get_label(position: int) -> str:
    return {START: "S", FINISH: "F"}.get(position, str(get_points(position)))


def get_cell(position: int) -> Cell:
    """Return the cell that displays `position`. Mistakes add multiples of 1000 to duplicate a cell."""
    return CELLS[position % 1000]


def build_frame(pieces: list[int], score: int, caption: Text) -> Frame:
    kinds = {cell: FORK if position in SHORT_CUTS else PLAIN for position, cell in CELLS.items()}
    labels = {cell: get_label(position) for position, cell in CELLS.items()}
    for name, cell in zip(NAMES, map(get_cell, pieces)):
        kinds[cell], labels[cell] = OCCUPIED, f"{labels[cell]} {name}"
    return Frame(caption, build_grid(kinds, 8, 9), score=score).label_cells(labels).add_arrows(FIRST_STEPS)


@start
def render_start(pieces: list[int]) -> Frame:
    caption = Text(
        "Pieces A to D go from S to F. An arrow shows the first step from its cell. The best moves follow.",
        "말 A~D가 S에서 F로 갑니다. 화살표는 그 칸에서 출발할 때의 방향입니다. 점수가 최대인 방법을 보여 줍니다.",
    )
    return build_frame(pieces, 0, caption)


@phase("move", "이동")
def render_move(pieces: list[int], score: int, count: int, piece: int, route: list[int]) -> Frame:
    steps, gain = " → ".join(map(get_label, dict.fromkeys(route))), get_points(route[-1])
    caption = Text(
        f"Roll {count} is {len(route) - 1}. {NAMES[piece]} goes {steps} and scores {gain}, which makes {score}.",
        f"{count}번째 주사위는 {len(route) - 1}입니다. {NAMES[piece]} 말이 {steps} 순서로 가서 {gain}점을 얻습니다(합 "
        f"{score}점).",
    )
    if route[0] in SHORT_CUTS:
        caption += Text("It began on a fork, so it takes the short cut.", "갈림길에서 출발해서 지름길로 갑니다.")
    return (
        build_frame(pieces, score, caption)
        .mark_cells("focus", [get_cell(route[0])])
        .mark_cells("best", [get_cell(route[-1])])
    )


# The mistakes

_IS_FREE = "end not in pieces"

MISTAKES = [
    Mistake(
        "equal-numbers-collide",
        "move",
        {_IS_FREE: "get_points(end) not in map(get_points, pieces)"},
        Text("Cells with equal numbers are taken for one", "숫자가 같은 칸을 같은 칸으로 봄"),
        Text(
            "16, 22, 24, 26, 28 and 30 each stand on two different cells. The program lets a piece on one block the "
            "other.",
            "16, 22, 24, 26, 28, 30은 서로 다른 칸에 두 번씩 나옵니다. 이 프로그램은 한쪽에 말이 있으면 다른 쪽도 "
            "막습니다.",
        ),
    ),
    Mistake(
        "shared-cells-kept-apart",
        "move",
        {"[425, 430, 435, 40]": "[425, 430, 435, 1040, FINISH]"},
        Text("A shared cell holds a piece for each track", "길이 합쳐지는 칸을 따로 관리"),
        Text(
            "25, 30, 35 and 40 are one cell each, whichever way a piece came. The program lets two pieces from "
            "different tracks stand there.",
            "25, 30, 35, 40은 어느 길로 왔든 같은 칸입니다. 이 프로그램은 다른 길로 온 말 둘이 같이 서 있게 둡니다.",
        ),
        variants=[
            {
                "[113, 116, 119, 425]": "[113, 116, 119, 1425, 1430, 1435, 1040, FINISH]",
                "[222, 224, 425]": "[222, 224, 2425, 2430, 2435, 2040, FINISH]",
                "[328, 327, 326, 425]": "[328, 327, 326, 3425, 3430, 3435, 3040, FINISH]",
            }
        ],
    ),
    Mistake(
        "inner-30-is-a-fork",
        "move",
        {"30: 328}": "30: 328, 430: 328}"},
        Text("The inner 30 is taken for a fork", "가운데 길의 30도 파란 칸으로 봄"),
        Text(
            "Only the outer track's 30 starts a short cut. The program also turns off at the 30 after 25.",
            "지름길이 시작되는 30은 바깥 길의 30뿐입니다. 이 프로그램은 25 다음의 30에서도 지름길로 꺾습니다.",
        ),
    ),
    Mistake(
        "finished-piece-moves",
        "move",
        {"position != FINISH and ": ""},
        Text("A finished piece uses up a roll", "도착한 말을 또 고름"),
        Text(
            "A piece that has finished can't be chosen. The program spends an unwanted roll on one.",
            "도착한 말은 고를 수 없습니다. 이 프로그램은 불리한 주사위를 도착한 말에 써서 넘깁니다.",
        ),
    ),
]


# The shapes

SHAPES = [
    Shape(
        "short-cuts",
        Text("many 5s, which land on forks", "5가 많아 지름길을 자주 탐"),
        {ROLL: (1, 2, 3, 4, 5, 5, 5, 5)},
    ),
    Shape("far", Text("high rolls, so pieces finish", "큰 수가 많아 말이 도착함"), {ROLL: (3, 4, 4, 5, 5)}),
    Shape("even", Text("all rolls equally likely", "1~5가 고르게 나옴"), {ROLL: (1, 2, 3, 4, 5)}),
]

PUZZLE = Puzzle(
    METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES, cost_model=lambda rolls: 200_000, goals=["max"]
)
