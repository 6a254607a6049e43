"""Unloading Parcels: parcels never pass each other, so after each removal drop them all again, in input order."""

from itertools import cycle
from typing import NamedTuple

from banrye.kit.fields import Field
from banrye.kit.frames import DIRECTION_NAMES, EventStream, Frame, format_list, phase, prefix_noun, start
from banrye.kit.grid import LEFT, RIGHT, Cell, Direction, build_grid, list_cells
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import Shape
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="delivery-service",
    title=Text("Unloading Parcels", "택배 하차"),
    aliases=(),
    exam="2025 H2",
    kind="game",
    judges=[Codetree()],
    rules=(
        Text(
            "An N × N hold is seen from the side. In the input's order, parcel k, which is h rows tall and w columns "
            "wide, enters at the top with its left edge in column c. It falls until it meets the floor, or a parcel "
            "under any of its columns.",
            "N × N 공간을 옆에서 봅니다. 입력 순서대로 세로 h, 가로 w인 k번 택배를 왼쪽 끝이 c열에 오도록 위에서 "
            "넣습니다. 택배는 바닥에 닿거나 아래의 다른 택배에 한 칸이라도 걸릴 때까지 떨어집니다.",
        ),
        Text(
            "Parcels then leave one at a time: by the left, by the right, and so on. One can leave if nothing is on "
            "that side of it in any of its rows; those on top don't hold it. Of those that can, the smallest number "
            "goes, and then the rest fall as far as they can.",
            "그다음 왼쪽, 오른쪽 순으로 번갈아 하나씩 뺍니다. 택배가 차지한 모든 행에서 그 방향이 끝까지 비어 있어야 "
            "뺄 수 있고, 위에 얹힌 택배는 상관없습니다. 뺄 수 있는 것 중 번호가 가장 작은 택배를 빼고, 그때마다 남은 "
            "택배가 끝까지 떨어집니다.",
        ),
        Text(
            "Print the numbers in the order of leaving, one a line.",
            "뺀 순서대로 택배 번호를 한 줄에 하나씩 출력합니다.",
        ),
    ),
    source="reconstructed",
    assumed=Text(
        "banrye assumes that N is at least 2, that the parcels' numbers differ, and that every parcel fits wholly in "
        "the hold.",
        "N은 2 이상이고, 택배 번호는 서로 다르며, 모든 택배가 공간 안에 완전히 들어간다고 가정했습니다.",
    ),
)


# The input

SIDE = Field(Text("N (the side of the hold)", "N(공간 한 변의 길이)"), 2, 50, small=7, hard_min=1, hard_max=100)
PARCELS = Field(Text("M (the number of parcels)", "M(택배의 수)"), 1, 100, small=9, hard_max=300)
NUMBER = Field(Text("k (the number) of parcel {index}", "{index}번째 택배의 k(번호)"), 1, 100, small=15, hard_max=10**6)
HEIGHT = Field(Text("h (the height) of parcel {index}", "{index}번째 택배의 h(세로 크기)"), 1, 50, small=3)
WIDTH = Field(Text("w (the width) of parcel {index}", "{index}번째 택배의 w(가로 크기)"), 1, 50, small=3)
COLUMN = Field(Text("c (the left column) of parcel {index}", "{index}번째 택배의 c(왼쪽 열)"), 1, 50)

_SAME_NUMBER = Text("an earlier parcel has this number.", "앞의 택배와 번호가 같습니다.")
_ABOVE_TOP = Text("this parcel would stick out of the top of the hold.", "이 택배는 공간 위로 삐져나옵니다.")


class Parcel(NamedTuple):
    height: int
    width: int
    left: int
    top: int = 0

    @property
    def columns(self) -> range:
        return range(self.left, self.left + self.width)

    @property
    def cells(self) -> list[Cell]:
        return list_cells(self.height, self.width, (self.top, self.left))


Hold = dict[int, Parcel]  # by number, in the order of loading


class Case(NamedTuple):
    side: int
    parcels: Hold


def read_input(schema: InputSchema) -> Case:
    side, count = schema.read_size(SIDE), schema.read_size(PARCELS)
    parcels, surface = Hold(), dict.fromkeys(range(side), int(side))
    for _ in schema.iterate_records(count):
        number = schema.read_number(NUMBER, likely=[unused for unused in range(1, count + 1) if unused not in parcels])
        height, width = (
            schema.read_number(HEIGHT.replace_high(int(side))),
            schema.read_number(WIDTH.replace_high(int(side))),
        )
        parcel = Parcel(height, width, schema.read_number(COLUMN.replace_high(side - width + 1)) - 1)
        top = min(surface[column] for column in parcel.columns) - height
        if number in parcels:
            schema.reject_input("same_number", _SAME_NUMBER)
        elif top < 0:
            schema.reject_input("sticks_out", _ABOVE_TOP)
        else:
            parcels[number] = parcel
            surface |= dict.fromkeys(parcel.columns, top)
    return Case(side, parcels)


# The rules


def simulate_case(case: Case) -> EventStream:
    side, hold, unloaded = case.side, Hold(), list[int]()
    yield render_start(0, side)
    for number, parcel in drop_parcels(case.parcels, side).items():
        hold[number] = parcel
        yield render_loading(1, side, hold, number)
    for turn, direction in zip(range(1, len(hold) + 1), cycle((LEFT, RIGHT))):
        candidates = [number for number, parcel in hold.items() if can_unload_parcel(hold, parcel, direction)]
        unloaded.append(min(candidates))
        parcel = hold.pop(unloaded[-1])
        yield render_unloading(turn, side, hold, unloaded, parcel, candidates, direction)
        before, hold = hold, drop_parcels(hold, side)
        if hold != before:
            yield render_fall(turn, side, hold, unloaded, before)
    return unloaded


def drop_parcels(parcels: Hold, side: int) -> Hold:
    """Drop `parcels` into an empty hold, in order. A parcel can only rest on one that was loaded before it."""
    hold, surface = {}, dict.fromkeys(range(side), side)  # each column's topmost occupied row
    for number, parcel in parcels.items():
        top = min(surface[column] for column in parcel.columns) - parcel.height
        hold[number] = parcel._replace(top=top)
        surface |= dict.fromkeys(parcel.columns, top)
    return hold


def can_unload_parcel(hold: Hold, parcel: Parcel, direction: Direction) -> bool:
    for other in hold.values():
        is_on_that_side = other.left < parcel.left if direction == LEFT else other.left > parcel.left
        if is_on_that_side and has_common_row(parcel, other):
            return False
    return True


def has_common_row(one: Parcel, other: Parcel) -> bool:
    return one.top < other.top + other.height and other.top < one.top + one.height


# The replay


def build_scene(case: Case) -> Scene:
    return Scene(
        panels={BOARD: Panel(Text("The hold", "적재 공간"), "shapes")},
        value_labels={"score": Text("Parcels unloaded", "뺀 택배 수")},
        legend={
            "removed": Text("unloaded", "뺀 택배"),
            "tied": Text("could leave too, but has a greater number", "뺄 수 있지만 번호가 더 큰 택배"),
        },
    )


def build_frame(side: int, hold: Hold, caption: Text, unloaded_count: int = 0) -> Frame:
    owners = {cell: number for number, parcel in hold.items() for cell in parcel.cells}
    return Frame(caption, build_grid(owners, side, side), score=unloaded_count)


@start
def render_start(side: int) -> Frame:
    return build_frame(side, {}, Text("The hold is empty.", "빈 공간에서 시작합니다."))


@phase("load", "택배 투입")
def render_loading(side: int, hold: Hold, number: int) -> Frame:
    parcel = hold[number]
    below = {(parcel.top + parcel.height, column) for column in parcel.columns}
    caption = Text(f"Parcel {number} falls to the floor.", f"{number}번 택배가 바닥까지 떨어집니다.")
    if under := format_list(other for other in hold if below.intersection(hold[other].cells)):
        caption = Text(
            f"Parcel {number} comes to rest on {prefix_noun('parcel', under)}.",
            f"{number}번 택배가 {under}번 택배에 걸려 멈춥니다.",
        )
    return build_frame(side, hold, caption).add_move(number, [(0, parcel.left), (parcel.top, parcel.left)])


@phase("unload", "하차")
def render_unloading(
    side: int, hold: Hold, unloaded: list[int], parcel: Parcel, candidates: list[int], direction: Direction
) -> Frame:
    name, number, numbers = DIRECTION_NAMES[direction], unloaded[-1], format_list(sorted(candidates), 6)
    caption = Text(
        f"Only parcel {number} has a clear way to the {name.en}, so it leaves.",
        f"{name.ko}이 끝까지 비어 있는 택배는 {number}번뿐이라 이 택배를 뺍니다.",
    )
    if len(candidates) > 1:
        caption = Text(
            f"Parcels {numbers} have a clear way to the {name.en}. Parcel {number} leaves, as the smallest number.",
            f"{name.ko}으로 뺄 수 있는 택배({numbers}번) 중 번호가 가장 작은 {number}번 택배를 뺍니다.",
        )
    others = [cell for other in candidates if other != number for cell in hold[other].cells]
    return (
        build_frame(side, hold, caption, len(unloaded)).mark_cells("removed", parcel.cells).mark_cells("tied", others)
    )


@phase("fall", "낙하")
def render_fall(side: int, hold: Hold, unloaded: list[int], before: Hold) -> Frame:
    falling = [number for number in hold if hold[number] != before[number]]
    caption = Text(
        f"What has lost its support falls as far as it can: {prefix_noun('parcel', format_list(falling, 6))}.",
        f"받침이 없어진 {format_list(falling, 6)}번 택배가 끝까지 떨어집니다.",
    )
    frame = build_frame(side, hold, caption, len(unloaded))
    for number in falling:
        frame.add_move(number, [(parcel.top, parcel.left) for parcel in (before[number], hold[number])])
    return frame


# The mistakes


def can_place_parcel(hold: Hold, number: int, parcel: Parcel) -> bool:
    others = (other for other_number, other in hold.items() if other_number != number)
    return not any(has_common_row(parcel, other) and {*parcel.columns} & {*other.columns} for other in others)


def drop_each_once(hold: Hold, side: int, numbers: list[int]) -> Hold:
    """Return `hold` after each parcel in `numbers` has fallen once, in that order."""
    hold = dict(hold)
    for number in numbers:
        for top in range(hold[number].top + 1, side - hold[number].height + 1):
            if not can_place_parcel(hold, number, lower := hold[number]._replace(top=top)):
                break
            hold[number] = lower
    return hold


def fill_lowest_gaps(parcels: Hold, side: int) -> Hold:
    hold = Hold()
    for number, parcel in parcels.items():
        placements = (parcel._replace(top=top) for top in range(side - parcel.height, -1, -1))
        hold[number] = next(
            (placement for placement in placements if can_place_parcel(hold, number, placement)), parcel
        )
    return hold


MISTAKES = [
    Mistake(
        "loads-into-a-gap",
        "load",
        {
            "drop_parcels(case.parcels": "fill_lowest_gaps(case.parcels",
            "drop_parcels(hold, side)": (
                "drop_each_once(hold, side, sorted(hold, key=lambda number: -hold[number].top))"
            ),
        },
        Text("A parcel lands in a covered gap", "위가 막힌 빈 곳에 택배를 넣음"),
        Text(
            "A parcel falls from the top, and stops at the first thing in its way. The program looks from the floor "
            "upwards for room, so it fills gaps under other parcels.",
            "택배는 위에서 떨어지다가 처음 걸리는 곳에 멈춥니다. 이 프로그램은 바닥부터 빈 자리를 찾아서 다른 택배 "
            "밑의 틈에도 넣습니다.",
        ),
        variants=[
            {
                "drop_parcels(case.parcels": "fill_lowest_gaps(case.parcels",
                "drop_parcels(hold, side)": "fill_lowest_gaps(hold, side)",
            }
        ],
    ),
    Mistake(
        "falls-in-one-pass",
        "fall",
        {"drop_parcels(hold, side)": "drop_each_once(hold, side, sorted(hold))"},
        Text("Gravity goes through the parcels only once", "중력을 한 바퀴만 적용"),
        Text(
            "When a parcel falls, those on it fall too. The program drops each once, by number or from the top, so "
            "one whose support falls later hangs in the air.",
            "아래 택배가 떨어지면 그 위의 택배도 떨어집니다. 이 프로그램은 번호순이나 위에서부터 한 번씩만 내려서, "
            "받침이 나중에 떨어진 택배가 공중에 뜹니다.",
        ),
        variants=[
            {
                "drop_parcels(hold, side)": (
                    "drop_each_once(hold, side, sorted(hold, key=lambda number: hold[number].top))"
                )
            }
        ],
    ),
    Mistake(
        "falls-after-both-sides",
        "fall",
        {"before, hold = hold, ": "before, hold = hold, hold if direction == LEFT else "},
        Text("Parcels fall only after both sides", "양쪽을 다 뺀 뒤에만 떨어짐"),
        Text(
            "The parcels fall after every single removal. The program unloads by the right before they have fallen.",
            "택배를 하나 뺄 때마다 남은 택배가 떨어집니다. 이 프로그램은 왼쪽에서 뺀 뒤 떨어뜨리지 않고 오른쪽을 "
            "뺍니다.",
        ),
    ),
    Mistake(
        "only-the-next-column",
        "unload",
        {
            "if is_on_that_side": "if (other.columns.stop == parcel.left or parcel.columns.stop == other.left) and "
            "is_on_that_side"
        },
        Text("Only the next column is checked", "바로 옆 열만 확인"),
        Text(
            "A parcel's way must be clear as far as the edge. The program looks only at the cells that touch it.",
            "가장자리까지 모두 비어 있어야 뺄 수 있습니다. 이 프로그램은 바로 옆 칸만 봅니다.",
        ),
    ),
    Mistake(
        "only-one-row",
        "unload",
        {"has_common_row(parcel, other)": "has_common_row(parcel._replace(height=1), other)"},
        Text("Only one of a parcel's rows is checked", "택배의 한 행만 확인"),
        Text(
            "The way must be clear in every row of the parcel. The program looks only along its top or bottom row.",
            "택배가 차지한 모든 행이 비어 있어야 합니다. 이 프로그램은 맨 위나 맨 아래 행만 봅니다.",
        ),
        variants=[
            {
                "has_common_row(parcel, other)": (
                    "has_common_row(parcel._replace(height=1, top=parcel.top + parcel.height - 1), other)"
                )
            }
        ],
    ),
    Mistake(
        "first-loaded-leaves",
        "unload",
        {"min(candidates)": "candidates[0]"},
        Text("The first in the input leaves", "입력 순서가 빠른 택배를 뺌"),
        Text(
            "Of the parcels that can leave, the smallest number goes. The program takes the first in the input, but "
            "the numbers needn't come in order.",
            "뺄 수 있는 택배 중 번호가 가장 작은 것을 뺍니다. 번호는 순서대로 주어지지 않는데, 이 프로그램은 먼저 "
            "입력된 것을 뺍니다.",
        ),
    ),
]


# The shapes

SHAPES = [
    Shape("bricks", Text("many small parcels", "작은 택배가 많음"), {HEIGHT: (1, 1, 2), WIDTH: (1, 1, 2)}),
    Shape(
        "shelves",
        Text("flat parcels that bridge gaps", "납작한 택배가 틈 위에 걸침"),
        {HEIGHT: (1,), WIDTH: (1, 1, 2, 3, 4)},
    ),
    Shape(
        "pillars",
        Text("tall parcels that block several rows", "긴 택배가 여러 행을 막음"),
        {HEIGHT: (1, 2, 3, 4), WIDTH: (1, 1, 2)},
    ),
    Shape(
        "sparse",
        Text("numbers with gaps, up to 100", "번호가 100까지 띄엄띄엄"),
        {NUMBER: (*NUMBER.options, *[100] * 20), HEIGHT: (1, 2), WIDTH: (1, 2, 3)},
    ),
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=lambda case: case.side * (case.side + len(case.parcels) ** 2),
)
