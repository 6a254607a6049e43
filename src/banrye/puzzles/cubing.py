"""Cubing: represent each sticker as a 3D point, so one rotation formula replaces a table of strips for each face."""

from collections.abc import Iterator
from functools import cache
from itertools import product

from banrye.kit.fields import Choice, Field
from banrye.kit.frames import EventStream, Frame, phase, start
from banrye.kit.grid import Cell, build_grid, shift_cell
from banrye.kit.limits import Baekjoon
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import Rows, Shape, generate_deletions
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="cubing",
    title=Text("Cubing", "큐빙"),
    aliases=("5373",),
    exam="2018 H2",
    kind="game",
    judges=[Baekjoon(1, 128)],
    rules=(
        Text(
            "Each test starts with a solved 3×3×3 cube: the top (U) is white (w), the bottom (D) yellow (y), the "
            "front (F) red (r), the back (B) orange (o), the left (L) green (g) and the right (R) blue (b).",
            "테스트 케이스마다 다 맞춰진 3×3×3 큐브에서 시작합니다. 윗면(U)은 흰색(w), 아랫면(D)은 노란색(y), "
            "앞면(F)은 빨간색(r), 뒷면(B)은 오렌지색(o), 왼쪽 면(L)은 초록색(g), 오른쪽 면(R)은 파란색(b)입니다.",
        ),
        Text(
            "A move such as `L+` turns that face by 90°: + clockwise and - anticlockwise, as seen when you look "
            "straight at it. After a test's moves, print the top face as three lines of three letters, from the back "
            "row to the front, each from left to right.",
            "`L+`처럼 주어진 면을 90° 돌립니다. 그 면을 정면에서 봤을 때 +는 시계 방향, -는 반시계 방향입니다. 다 "
            "돌린 뒤 윗면의 색을 뒷면에 닿은 줄부터 세 줄로, 각 줄은 왼쪽부터 붙여서 출력합니다.",
        ),
    ),
)


# The input

TESTS = Field(Text("T (the number of tests)", "T(테스트 케이스 수)"), 1, 100, small=2, hard_max=200)
MOVES = Field(
    Text("n (the number of moves) of test {index}", "{index}번 테스트의 n(돌린 횟수)"), 1, 1000, small=8, hard_max=2000
)
MOVE = Choice(
    Text("a move of test {index}", "{index}번 테스트에서 돌린 방법"), tuple(map("".join, product("UDFBLR", "+-")))
)


def read_input(schema: InputSchema) -> list[list[str]]:
    return [read_moves(schema) for _ in schema.iterate_test_cases(TESTS)]


def read_moves(schema: InputSchema) -> list[str]:
    count = schema.read_size(MOVES)
    schema.end_line()
    return [schema.read_choice(MOVE) for _ in range(count)]


# The rules

Point = tuple[int, int, int]  # (right, back, up) from the centre: ±2 on the face's axis, -1 to 1 on the others
Cube = dict[Point, str]

AXES = {"U": (0, 0, 1), "D": (0, 0, -1), "F": (0, -1, 0), "B": (0, 1, 0), "L": (-1, 0, 0), "R": (1, 0, 0)}
COLOURS = {"U": "w", "D": "y", "F": "r", "B": "o", "L": "g", "R": "b"}


def simulate_case(tests: list[list[str]]) -> EventStream:
    lines, turn, solved = list[str](), 0, build_solved_cube()
    yield render_start(0, solved)
    for test, moves in enumerate(tests, 1):
        cube = dict(solved)
        if test > 1:
            yield render_next_test(turn + 1, cube, test)
        for count, move in enumerate(moves, 1):
            cube.update([(new, cube[old]) for old, new in list_sticker_moves(move)])
            yield render_twist(turn := turn + 1, cube, test, count, move)
        lines += format_top_face(cube)
    return lines


def build_solved_cube() -> Cube:
    points = [(x, y, z) for x, y, z in product(range(-2, 3), repeat=3) if [abs(x), abs(y), abs(z)].count(2) == 1]
    return {point: COLOURS[face] for point in points for face, axis in AXES.items() if get_height(axis, point) == 2}


@cache
def list_sticker_moves(move: str) -> list[tuple[Point, Point]]:
    """Return (source, destination) for the face's 9 stickers and the 12 around it."""
    axis, sign = AXES[move[0]], 1 if move[1] == "+" else -1
    return [(point, rotate_point(point, axis, sign)) for point in build_solved_cube() if get_height(axis, point) >= 1]


def get_height(axis: Point, point: Point) -> int:
    """Return the height of `point` along `axis`, which is their dot product."""
    return axis[0] * point[0] + axis[1] * point[1] + axis[2] * point[2]


def rotate_point(point: Point, axis: Point, sign: int) -> Point:
    """Rotate `point` by 90° about `axis` using the cross product: clockwise seen from outside if `sign` is 1."""
    (x, y, z), (right, back, up), height = point, axis, get_height(axis, point)
    return (
        height * right + sign * (y * up - z * back),
        height * back + sign * (z * right - x * up),
        height * up + sign * (x * back - y * right),
    )


def format_top_face(cube: Cube) -> list[str]:
    return ["".join(cube[x, y, 2] for x in (-1, 0, 1)) for y in (1, 0, -1)]


# The replay

TILES = {"w": 2, "y": 4, "r": 5, "o": 6, "g": 3, "b": 7}  # the tile numbers with the closest colours
CENTRES = {"U": (1, 4), "L": (4, 1), "F": (4, 4), "R": (4, 7), "B": (4, 10), "D": (7, 4)}
FACE_NAMES = {
    "U": Text("top", "윗면"),
    "D": Text("bottom", "아랫면"),
    "F": Text("front", "앞면"),
    "B": Text("back", "뒷면"),
    "L": Text("left", "왼쪽 면"),
    "R": Text("right", "오른쪽 면"),
}


def build_scene(tests: list[list[str]]) -> Scene:
    return Scene(
        panels={
            BOARD: Panel(
                Text("The cube, unfolded", "큐브의 전개도"), symbols={tile: colour for colour, tile in TILES.items()}
            )
        },
        value_labels={"score": Text("Moves in this test", "이 테스트에서 돌린 횟수"), "test": Text("Test", "테스트")},
        legend={"focus": Text("turned", "돌아간 칸")},
    )


@cache
def get_net_cell(point: Point) -> Cell:
    x, y, z = point
    face = next(face for face, axis in AXES.items() if get_height(axis, point) == 2)
    return shift_cell(
        CENTRES[face], {"U": (-y, x), "L": (-z, -y), "F": (-z, x), "R": (-z, y), "B": (-z, -x), "D": (y, x)}[face]
    )


def build_frame(cube: Cube, test: int, count: int, caption: Text) -> Frame:
    net = build_grid({get_net_cell(point): TILES[colour] for point, colour in cube.items()}, 9, 12)
    return Frame(caption, net, score=count, test=test)


@start
def render_start(cube: Cube) -> Frame:
    caption = Text(
        "The middle band is the left, front, right and back. Below the front is the bottom, and above it the top, "
        "just as it is printed.",
        "가운데 줄은 차례로 왼쪽 면, 앞면, 오른쪽 면, 뒷면입니다. 앞면 아래가 아랫면, 위가 윗면이고 윗면은 보이는 "
        "그대로 출력합니다.",
    )
    return build_frame(cube, 1, 0, caption)


@phase("next-test", "다음 테스트")
def render_next_test(cube: Cube, test: int) -> Frame:
    return build_frame(
        cube,
        test,
        0,
        Text(f"Test {test} starts with a solved cube.", f"{test}번 테스트는 다 맞춰진 큐브에서 새로 시작합니다."),
    )


@phase("twist", "돌리기")
def render_twist(cube: Cube, test: int, count: int, move: str) -> Frame:
    direction = Text("clockwise", "시계") if move[1] == "+" else Text("anticlockwise", "반시계")
    caption = Text(
        "{move}: the {face} face turns {way}, as seen from outside it, with the twelve stickers round it.",
        "{move}: {face}을 그 면에서 봤을 때 {way} 방향으로 돌립니다. 둘레의 12칸도 함께 돕니다.",
    ).format(move=move, face=FACE_NAMES[move[0]], way=direction)
    return build_frame(cube, test, count, caption).mark_cells(
        "focus", [get_net_cell(new) for _, new in list_sticker_moves(move)]
    )


# The mistakes

MISTAKES = [
    Mistake(
        "cube-is-not-reset",
        "next-test",
        {"cube = dict(solved)": "cube = solved"},
        Text("The cube stays mixed between tests", "테스트마다 큐브를 초기화하지 않음"),
        Text(
            "Every test starts with a solved cube. The program goes on with the one that the test before left.",
            "테스트 케이스마다 다 맞춰진 큐브에서 시작합니다. 이 프로그램은 앞 테스트의 큐브를 이어서 돌립니다.",
        ),
    ),
    Mistake(
        "face-itself-stays",
        "twist",
        {">= 1]": "== 1]"},
        Text("Only the stickers round the face move", "돌린 면 자체는 회전하지 않음"),
        Text(
            "A move turns the face's own nine stickers too. The program shifts only the twelve round it.",
            "돌린 면의 9칸도 함께 회전합니다. 이 프로그램은 둘레의 12칸만 옮깁니다.",
        ),
    ),
    Mistake(
        "seen-from-the-other-side",
        "twist",
        {'move[1] == "+"': '(move[1] == "+") != (move[0] in "DB")'},
        Text("Clockwise is seen from the wrong side", "시계 방향을 반대쪽에서 보고 정함"),
        Text(
            "Clockwise is as seen from outside the face that turns. The program turns the bottom, back or left as if "
            "seen through the cube.",
            "시계 방향은 돌리는 면을 정면에서 본 기준입니다. 이 프로그램은 아랫면, 뒷면, 왼쪽 면 중 일부를 반대쪽 "
            "면에서 본 방향으로 돌립니다.",
        ),
        variants=[
            {'move[1] == "+"': f'(move[1] == "+") != (move[0] in "{faces}")'} for faces in ("D", "B", "L", "DBL")
        ],
    ),
    Mistake(
        "front-row-first",
        None,
        {"(1, 0, -1)": "(-1, 0, 1)"},
        Text("The front row is printed first", "앞면 쪽 줄부터 출력"),
        Text(
            "The first line is the row that touches the back. The program starts with the one that touches the front.",
            "첫 줄은 뒷면에 닿은 줄입니다. 이 프로그램은 앞면에 닿은 줄부터 출력합니다.",
        ),
    ),
]


# The shapes

SHAPES = [Shape("scramble", Text("all twelve moves, evenly", "열두 가지 회전이 고르게 나옴"), {MOVE: MOVE.options})]


def generate_reductions(tests: list[list[str]]) -> Iterator[Rows]:
    """Yield `tests` with a range of one test's moves removed."""
    for index, moves in enumerate(tests):
        for kept in filter(None, generate_deletions(moves)):
            rows: list[Rows] = [[[len(test)], test] for test in (*tests[:index], kept, *tests[index + 1 :])]
            yield [[len(tests)], *(row for test in rows for row in test)]


PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=lambda tests: sum(30 + 8 * len(moves) for moves in tests),
    reduction_pass=generate_reductions,
)
