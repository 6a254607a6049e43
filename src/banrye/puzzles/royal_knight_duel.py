"""Royal Knight Duel: first find all knights that an order pushes, then move them only if none hits a wall."""

from dataclasses import dataclass
from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import DIRECTION_NAMES, EventStream, Frame, format_list, phase, prefix_noun, start
from banrye.kit.grid import FOUR_DIRECTIONS, Board, Cell, Direction, find_cells, list_cells, shift_cell
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Shape, ValuePools
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="royal-knight-duel",
    title=Text("Royal Knight Duel", "왕실의 기사 대결"),
    aliases=("왕실의 기사", "기사 대결"),
    exam="2023 H2",
    kind="game",
    judges=[Codetree(1)],
    rules=(
        Text(
            "A cell is empty (0), a trap (1) or a wall (2), and all beyond the edge is wall. Each knight fills a "
            "rectangle. An order moves one knight a cell (0 up, 1 right, 2 down, 3 left), which pushes every knight "
            "in the way, and so on. If any of them would meet a wall, nobody moves.",
            "칸은 빈칸(0), 함정(1), 벽(2) 중 하나이고 체스판 밖도 벽입니다. 기사는 직사각형을 차지합니다. 명령을 받은 "
            "기사가 한 칸 움직이면(0 위, 1 오른쪽, 2 아래, 3 왼쪽) 그 자리의 기사들이 연쇄로 밀립니다. 하나라도 벽에 "
            "막히면 아무도 움직이지 않습니다.",
        ),
        Text(
            "Each pushed knight loses one health for every trap under its new rectangle; the ordered one loses none. "
            "With no health left a knight vanishes, and ignores orders. Print the damage taken in all by those who "
            "are left.",
            "밀린 기사는 새 자리의 함정 수만큼 체력이 깎이고, 명령을 받은 기사는 피해가 없습니다. 체력이 0 이하가 "
            "되면 사라지고, 사라진 기사에게 내린 명령은 무시됩니다. 살아남은 기사들이 받은 피해의 합을 출력합니다.",
        ),
    ),
)


# The input

TRAP, WALL = 1, 2

SIDE = Field(Text("L (the side of the board)", "L(체스판 한 변의 길이)"), 3, 40, small=6, hard_min=1, hard_max=100)
KNIGHTS = Field(Text("N (the number of knights)", "N(기사의 수)"), 1, 30, small=6, hard_max=1000)
ORDERS = Field(Text("Q (the number of orders)", "Q(명령의 수)"), 1, 100, small=10, hard_min=0, hard_max=1000)
CELL = Field(Text("the cell at row {row}, column {column}", "{row}행 {column}열의 칸"), 0, 2)
HEIGHT = Field(Text("h (the height) of knight {index}", "{index}번 기사의 h(세로 길이)"), 1, 40, small=3)
WIDTH = Field(Text("w (the width) of knight {index}", "{index}번 기사의 w(가로 길이)"), 1, 40, small=3)
HEALTH = Field(Text("k (the health) of knight {index}", "{index}번 기사의 k(체력)"), 1, 100, small=4, hard_max=10**9)
KNIGHT = Field(Text("i (the knight) of order {index}", "{index}번째 명령의 i(기사 번호)"), 1, 30)
DIRECTION = Field(Text("d (the direction) of order {index}", "{index}번째 명령의 d(방향)"), 0, 3)

_OVERLAP = Text("this knight overlaps a wall or another knight.", "이 기사가 벽이나 다른 기사와 겹칩니다.")


@dataclass
class Knight:
    corner: Cell
    height: int
    width: int
    health: int
    damage: int = 0

    def get_cells(self, offset: Direction = (0, 0)) -> list[Cell]:
        return list_cells(self.height, self.width, shift_cell(self.corner, offset))


class Case(NamedTuple):
    floor: Board
    knights: dict[int, Knight]  # by number
    orders: list[tuple[int, ...]]


def read_input(schema: InputSchema) -> Case:
    side, count, orders = schema.read_size(SIDE), schema.read_size(KNIGHTS), schema.read_turn_count(ORDERS)
    floor, knights = schema.read_board(CELL, side, side), dict[int, Knight]()
    free, adjacent_cells = set(find_cells(floor, 0, TRAP)), list[Cell]()
    for number in schema.iterate_records(count):
        row, column = schema.read_cell(Text("knight {index}", "{index}번 기사"), side, side, likely=adjacent_cells)
        size = (
            schema.read_number(HEIGHT.replace_high(int(side) - row)),
            schema.read_number(WIDTH.replace_high(int(side) - column)),
        )
        knight = Knight((row, column), *size, schema.read_number(HEALTH))
        if free.issuperset(knight.get_cells()):
            knights[number] = knight
            free.difference_update(knight.get_cells())
            adjacent_cells += (
                cell for direction in FOUR_DIRECTIONS for cell in knight.get_cells(direction) if cell in free
            )
        else:
            schema.reject_input("overlap", _OVERLAP)
    # A generator may fail to place some; this form preserves the size reference.
    placed_count = count - (count - len(knights))
    return Case(floor, knights, schema.read_rows(orders, KNIGHT.replace_high(placed_count), DIRECTION))


# The rules


def simulate_case(case: Case) -> EventStream:
    floor, knights, orders = case
    yield render_start(0, case)
    for turn, (first, code) in enumerate(orders, 1):
        if not is_alive(knights[first]):
            yield render_ignored_order(turn, case, first)
            continue
        direction = FOUR_DIRECTIONS[code]
        chain = find_pushed_knights(knights, first, direction)
        if stuck := [number for number in chain if is_blocked_by_wall(floor, knights[number], direction)]:
            yield render_blocked_push(turn, case, chain, stuck[0], direction)
            continue
        for number in chain:
            knights[number].corner = shift_cell(knights[number].corner, direction)
        yield render_push(turn, case, chain, direction)
        losses = {number: count_traps(floor, knights[number]) for number in chain[1:]}
        for number, loss in losses.items():
            knights[number].damage += loss
        if losses:
            yield render_damage(turn, case, losses)
    return sum(knight.damage for knight in knights.values() if is_alive(knight))


def find_pushed_knights(knights: dict[int, Knight], first: int, direction: Direction) -> list[int]:
    """Return knight `first` and all knights that it pushes, found by BFS. Each appears once."""
    owner, chain = map_cells_to_knights(knights), [first]
    for number in chain:
        for cell in knights[number].get_cells(direction):
            if cell in owner and owner[cell] not in chain:
                chain.append(owner[cell])
    return chain


def is_alive(knight: Knight) -> bool:
    return knight.damage < knight.health


def map_cells_to_knights(knights: dict[int, Knight]) -> Board:
    return {cell: number for number, knight in knights.items() if is_alive(knight) for cell in knight.get_cells()}


def is_blocked_by_wall(floor: Board, knight: Knight, direction: Direction) -> bool:
    return any(floor.get(cell, WALL) == WALL for cell in knight.get_cells(direction))


def count_traps(floor: Board, knight: Knight) -> int:
    return sum(floor[cell] == TRAP for cell in knight.get_cells())


# The replay

FLOOR, TABLE = "floor", "knights"


def build_scene(case: Case) -> Scene:
    rows = [Text("health", "체력"), Text("damage", "받은 피해")]
    return Scene(
        panels={
            BOARD: Panel(Text("Knights", "기사"), "shapes"),
            FLOOR: Panel(
                Text("Traps (^) and walls (#)", "함정(^)과 벽(#)"),
                "floor",
                symbols={TRAP: "^", WALL: "#"},
                solid=[WALL],
            ),
            TABLE: Panel(Text("By knight", "기사별 상태"), "table", row_labels=rows),
        },
        value_labels={"score": Text("Damage of those left", "남은 기사의 피해 합")},
        legend={
            "focus": Text("ordered", "명령받은 기사"),
            "resting": Text("blocked", "막힌 기사"),
            "removed": Text("vanished", "사라진 기사"),
        },
    )


def build_frame(case: Case, caption: Text) -> Frame:
    knights, board = case.knights.values(), dict.fromkeys(case.floor, 0) | map_cells_to_knights(case.knights)
    table = [[max(knight.health - knight.damage, 0) for knight in knights], [knight.damage for knight in knights]]
    score = sum(knight.damage for knight in knights if is_alive(knight))
    return Frame(caption, board, score=score).add_grid(FLOOR, case.floor).add_grid(TABLE, table)


@start
def render_start(case: Case) -> Frame:
    return build_frame(case, Text("The board as given.", "입력으로 주어진 체스판입니다."))


@phase("move", "이동")
def render_push(case: Case, chain: list[int], direction: Direction) -> Frame:
    heading, others = DIRECTION_NAMES[direction], format_list(chain[1:], 6)
    caption = Text(f"Knight {chain[0]} moves {heading.en}.", f"{chain[0]}번 기사가 {heading.ko}으로 이동합니다.")
    if others:
        caption += Text(f"He pushes {prefix_noun('knight', others)}.", f"{others}번 기사가 함께 밀립니다.")
    frame = build_frame(case, caption).mark_cells("focus", case.knights[chain[0]].get_cells())
    for number in chain:
        frame.add_move(number, [shift_cell(case.knights[number].corner, direction, -1), case.knights[number].corner])
    return frame


@phase("move", "이동")
def render_blocked_push(case: Case, chain: list[int], stuck: int, direction: Direction) -> Frame:
    heading = DIRECTION_NAMES[direction]
    caption = Text(
        f"Knight {chain[0]} is ordered {heading.en}, but knight {stuck} would meet a wall or the edge. Nobody moves.",
        f"{chain[0]}번 기사가 {heading.ko}으로 가려 하지만 {stuck}번 기사가 벽이나 가장자리에 막혀 아무도 움직이지 "
        "않습니다.",
    )
    return (
        build_frame(case, caption)
        .mark_cells("focus", case.knights[chain[0]].get_cells())
        .mark_cells("resting", case.knights[stuck].get_cells())
    )


@phase("move", "이동")
def render_ignored_order(case: Case, number: int) -> Frame:
    return build_frame(
        case,
        Text(
            f"Knight {number} has vanished, so nothing happens.", f"{number}번 기사는 이미 사라져서 명령을 무시합니다."
        ),
    )


@phase("damage", "피해")
def render_damage(case: Case, losses: dict[int, int]) -> Frame:
    caption = Text("No pushed knight stands on a trap.", "밀린 기사 중 함정 위에 선 기사는 없습니다.")
    if hit := [(number, loss) for number, loss in losses.items() if loss]:
        caption = Text(
            "One health for each trap under a pushed knight: "
            f"{format_list(f'knight {n} loses {loss}' for n, loss in hit)}.",
            f"밀린 기사는 밟은 함정 수만큼 체력이 깎입니다: {format_list(f'{n}번은 {loss} 감소' for n, loss in hit)}.",
        )
    if eliminated := format_list(number for number in losses if not is_alive(case.knights[number])):
        caption += Text(
            f"Gone, with no health left: {prefix_noun('knight', eliminated)}.",
            f"체력이 다한 {eliminated}번 기사는 사라집니다.",
        )
    return build_frame(case, caption)


# The mistakes

_ELIMINATION_RULE = Text(
    "A knight who has vanished is off the board, and ignores orders.",
    "사라진 기사는 체스판에 없고, 명령을 받아도 아무 일도 일어나지 않습니다.",
)

MISTAKES = [
    Mistake(
        "vanished-knight-obeys",
        "move",
        {"if not is_alive(knights[first]):": "if False:"},
        Text("A vanished knight obeys an order", "사라진 기사도 명령을 수행"),
        _ELIMINATION_RULE
        + Text(
            "The program still moves him from his last place, and he pushes others.",
            "이 프로그램은 마지막 위치에서 그 기사를 움직여 다른 기사를 밉니다.",
        ),
    ),
    Mistake(
        "vanished-knight-is-pushed",
        "move",
        {"knight in knights.items() if is_alive(knight)": "knight in knights.items()"},
        Text("A vanished knight stays on the board", "사라진 기사를 체스판에서 안 지움"),
        _ELIMINATION_RULE
        + Text(
            "The program leaves him there, to be pushed and to block.",
            "이 프로그램은 그 기사를 남겨 둬서 밀리기도 하고 길을 막기도 합니다.",
        ),
    ),
    Mistake(
        "ordered-knight-is-hurt",
        "damage",
        {"in chain[1:]": "in chain"},
        Text("The ordered knight is hurt too", "명령받은 기사도 피해를 입음"),
        Text(
            "Only pushed knights lose health. The program also counts the traps under the one who got the order.",
            "피해는 밀려난 기사만 입습니다. 이 프로그램은 명령을 받은 기사가 밟은 함정도 셉니다.",
        ),
    ),
    Mistake(
        "survives-at-0",
        "damage",
        {"damage < knight": "damage <= knight"},
        Text("A knight survives with no health", "체력이 0이어도 살아남음"),
        Text(
            "A knight vanishes once the damage reaches his health. The program keeps him until it is greater.",
            "체력이 딱 0이 되어도 기사는 사라집니다. 이 프로그램은 음수가 되어야 없앱니다.",
        ),
    ),
    Mistake(
        "vanished-damage-counts",
        None,
        {"knights.values() if is_alive(knight)": "knights.values()"},
        Text("Vanished knights' damage counts", "사라진 기사의 피해도 더함"),
        Text(
            "The answer is the damage of the knights who are left. The program adds that of the vanished ones too.",
            "답은 살아남은 기사가 받은 피해의 합입니다. 이 프로그램은 사라진 기사의 피해까지 더합니다.",
        ),
    ),
]


# The shapes


def build_floor_hints(*values: int) -> ValuePools:
    return {CELL: values, HEIGHT: (1, 1, 1, 2, 2, 3), WIDTH: (1, 1, 1, 2, 2, 3)}


def generate_repeated_push_hints(context: GeneratorContext) -> ValuePools:
    """A few knights push back and forth along one axis, so the same knights take damage repeatedly."""
    return build_floor_hints(0, TRAP, TRAP) | {
        KNIGHT: context.choices(range(1, 5), k=3),
        DIRECTION: context.choice(((0, 2), (1, 3), (1,), (2,))),
    }


SHAPES = [
    Shape("crowd", Text("knights side by side, and no walls", "벽 없이 기사가 붙어 있음"), build_floor_hints(0, TRAP)),
    Shape(
        "walls",
        Text("some chains end at a wall", "연쇄가 벽에 막히기도 함"),
        build_floor_hints(0, 0, 0, TRAP, TRAP, TRAP, TRAP, WALL),
    ),
    Shape(
        "frail",
        Text("traps everywhere, so knights vanish", "함정이 많아 기사가 잘 사라짐"),
        build_floor_hints(TRAP) | {HEALTH: (1, 1, 2, 3, 100)},
    ),
    Shape(
        "shoving", Text("the same knights push to and fro", "같은 기사가 계속 밀고 밀림"), generate_repeated_push_hints
    ),
]

PUZZLE = Puzzle(METADATA, read_input, simulate_case, build_scene, SHAPES, MISTAKES)
