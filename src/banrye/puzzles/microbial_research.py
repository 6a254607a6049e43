"""Microbe Research: keep each colony as a list of cells, and try its shifts in order until one fits the new dish."""

from collections import Counter
from typing import NamedTuple

from banrye.kit.bfs import find_components
from banrye.kit.fields import Field
from banrye.kit.frames import EventStream, Frame, format_list, phase, start
from banrye.kit.grid import Board, Cell, build_grid, get_neighbors, list_cells, shift_cell
from banrye.kit.limits import Codetree
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import GeneratorContext, Rows, Shape
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text

METADATA = PuzzleMetadata(
    id="microbial-research",
    title=Text("Microbe Research", "미생물 연구"),
    aliases=(),
    exam="2025 H1",
    kind="game",
    judges=[Codetree()],
    rules=(
        Text(
            "An N × N dish starts empty. Each experiment `x1 y1 x2 y2` adds a colony on every cell with x1 ≤ x < x2 "
            "and y1 ≤ y < y2, in place of what was there. An older colony that this cuts into two or more parts "
            "vanishes altogether.",
            "N × N 배양 용기는 처음에 비어 있습니다. 실험 `x1 y1 x2 y2`마다 x1 ≤ x < x2, y1 ≤ y < y2인 칸에 새 무리를 "
            "넣고, 원래 있던 미생물은 잡아먹힙니다. 그 때문에 둘 이상으로 나뉜 무리는 통째로 사라집니다.",
        ),
        Text(
            "Then the colonies move to an empty dish, the largest first, and on a tie the older. Each keeps its "
            "shape, unturned, and goes where it fits with the smallest x, then the smallest y. One that fits nowhere "
            "vanishes, and the later ones are still tried.",
            "그다음 넓이가 큰 무리부터(같으면 먼저 넣은 무리부터) 새 용기로 옮깁니다. 모양을 그대로 유지한 채, "
            "겹치거나 벗어나지 않는 자리 중 x가 가장 작은 곳, 그다음 y가 가장 작은 곳에 놓습니다. 놓을 자리가 없는 "
            "무리는 사라지고, 남은 무리는 계속 옮깁니다.",
        ),
        Text(
            "After each experiment print the sum, over the pairs of colonies that share a side, of the product of "
            "their areas. A pair counts once.",
            "실험마다 변이 맞닿은 두 무리의 넓이를 곱한 값을 모두 더해 출력합니다. 같은 쌍은 한 번만 셉니다.",
        ),
    ),
    source="reconstructed",
    assumed=Text(
        "The bounds of N and Q, and that every new colony has a cell, are inferred from accepted programs.",
        "N과 Q의 범위, 그리고 새 무리의 넓이가 1 이상이라는 조건은 정답 코드를 보고 추정했습니다.",
    ),
)


# The input

SIDE = Field(Text("N (the side of the dish)", "N(배양 용기 한 변의 길이)"), 2, 15, small=6, hard_min=1, hard_max=30)
EXPERIMENTS = Field(Text("Q (the number of experiments)", "Q(실험 횟수)"), 1, 50, small=7, hard_max=200)
X1 = Field(Text("x1 of experiment {index}", "{index}번째 실험의 x1"), 0, 14)
Y1 = Field(Text("y1 of experiment {index}", "{index}번째 실험의 y1"), 0, 14)
X2 = Field(Text("x2 of experiment {index}", "{index}번째 실험의 x2"), 1, 15)
Y2 = Field(Text("y2 of experiment {index}", "{index}번째 실험의 y2"), 1, 15)


class Case(NamedTuple):
    side: int
    experiments: list[tuple[int, int, int, int]]
    results: list[int]  # appended to during the simulation


def read_input(schema: InputSchema) -> Case:
    side, experiments = schema.read_size(SIDE), []
    for _ in schema.iterate_records(schema.read_turn_count(EXPERIMENTS)):
        x1, y1 = schema.read_number(X1.replace_high(side - 1)), schema.read_number(Y1.replace_high(side - 1))
        experiments.append(
            (
                x1,
                y1,
                schema.read_number(X2.replace_bounds(x1 + 1, side)),
                schema.read_number(Y2.replace_bounds(y1 + 1, side)),
            )
        )
    return Case(side, experiments, [])


# The rules


def simulate_case(case: Case) -> EventStream:
    side, experiments, results = case
    dish: Board = {}  # the colony on each cell (x, y) that has one
    yield render_start(0, case)
    for turn, (x1, y1, x2, y2) in enumerate(experiments, 1):
        dish |= dict.fromkeys(list_cells(x2 - x1, y2 - y1, (x1, y1)), turn)
        yield render_addition(turn, case, dish, turn, (x1, y1, x2, y2))
        parts = Counter(dish[group[0]] for group in find_components(dish))
        if broken := [colony for colony in parts if parts[colony] > 1]:
            dish = {cell: colony for cell, colony in dish.items() if colony not in broken}
            yield render_split(turn, case, dish, broken)
        waiting, dish = group_by_colony(dish), {}
        for colony in sorted(waiting, key=lambda colony: (-len(waiting[colony]), colony)):
            cells = waiting.pop(colony)
            placed = find_first_fit(side, dish, cells)
            dish |= dict.fromkeys(placed, colony)
            yield render_move(turn, case, dish, waiting, colony, len(cells), placed)
        areas, pairs = Counter(dish.values()), find_adjacent_pairs(dish)
        results.append(sum(areas[one] * areas[other] for one, other in pairs))
        yield render_score(turn, case, dish, pairs)
    return results


def group_by_colony(dish: Board) -> dict[int, list[Cell]]:
    colonies: dict[int, list[Cell]] = {}
    for cell, colony in dish.items():
        colonies.setdefault(colony, []).append(cell)
    return colonies


def find_first_fit(side: int, dish: Board, cells: list[Cell]) -> list[Cell]:
    """Return the shifted `cells`, or [] if they fit nowhere. Only they must be free, not their bounding box."""
    xs, ys = zip(*cells)
    for shift_x in range(-min(xs), side - max(xs)):
        for shift_y in range(-min(ys), side - max(ys)):
            if all((x + shift_x, y + shift_y) not in dish for x, y in cells):
                return [shift_cell(cell, (shift_x, shift_y)) for cell in cells]
    return []


def find_adjacent_pairs(dish: Board) -> list[tuple[int, int]]:
    contacts = [
        (dish[cell], dish[neighbour]) for cell in dish for neighbour in get_neighbors(cell) if neighbour in dish
    ]
    return sorted({(one, other) for one, other in contacts if one < other})


# The replay

OLD = "old"


def build_scene(case: Case) -> Scene:
    return Scene(
        panels={
            BOARD: Panel(Text("Dish (x down, y across)", "배양 용기(세로 x, 가로 y)"), "shapes"),
            OLD: Panel(Text("Still in the old dish", "기존 용기에 남은 무리"), "shapes"),
        },
        value_labels={"score": Text("All results so far", "지금까지 결과의 합")},
        legend={"focus": Text("just placed", "방금 놓은 무리"), "removed": Text("vanished", "사라진 무리")},
    )


def build_frame(case: Case, dish: Board, caption: Text) -> Frame:
    return Frame(caption, build_grid(dish, case.side, case.side), score=sum(case.results))


@start
def render_start(case: Case) -> Frame:
    caption = Text(
        "The dish is empty. Row 1 of the picture is x = 0, and column 1 is y = 0.",
        "빈 용기에서 시작합니다. 그림의 1행이 x = 0, 1열이 y = 0입니다.",
    )
    return build_frame(case, {}, caption)


@phase("add", "투입")
def render_addition(case: Case, dish: Board, colony: int, corners: tuple[int, int, int, int]) -> Frame:
    x1, y1, x2, y2 = corners
    region = f"{x1} ≤ x < {x2}, {y1} ≤ y < {y2}"
    caption = Text(
        f"Colony {colony} takes every cell with {region}.", f"{colony}번 무리가 {region} 범위의 칸을 모두 차지합니다."
    )
    return build_frame(case, dish, caption).mark_cells("focus", group_by_colony(dish)[colony])


@phase("split", "분리")
def render_split(case: Case, dish: Board, broken: list[int]) -> Frame:
    numbers = format_list(sorted(broken))
    caption = Text(
        f"A colony that is cut into parts vanishes altogether: colony {numbers}.",
        f"{numbers}번 무리는 둘 이상으로 나뉘어서 통째로 사라집니다.",
    )
    return build_frame(case, dish, caption)


@phase("move", "이동")
def render_move(
    case: Case, dish: Board, waiting: dict[int, list[Cell]], colony: int, area: int, placed: list[Cell]
) -> Frame:
    caption = Text(
        f"Colony {colony} is the largest in the old dish (area {area}).",
        f"기존 용기에서 가장 넓은 {colony}번 무리(넓이 {area}) 차례입니다.",
    )
    if ties := format_list(sorted(other for other, cells in waiting.items() if len(cells) == area)):
        caption += Text(
            f"Colony {ties} has that area too, but is younger.", f"{ties}번도 넓이가 같지만 더 나중에 넣었습니다."
        )
    if placed:
        caption += Text(
            "It goes where it fits with the smallest x, then the smallest y.",
            "놓을 수 있는 자리 중 x가 가장 작고, 그다음 y가 가장 작은 곳에 놓습니다.",
        )
    else:
        caption += Text("It fits nowhere in the new dish, so it vanishes.", "새 용기에 놓을 자리가 없어서 사라집니다.")
    old = build_grid({cell: other for other, cells in waiting.items() for cell in cells}, case.side, case.side)
    # moved, not removed
    return build_frame(case, dish, caption).add_grid(OLD, old).mark_cells("focus", placed).mark_cells("removed", ())


@phase("score", "결과")
def render_score(case: Case, dish: Board, pairs: list[tuple[int, int]]) -> Frame:
    areas, caption = (
        Counter(dish.values()),
        Text("No two colonies touch, so the result is 0.", "맞닿은 무리가 없어서 결과는 0입니다."),
    )
    if pairs:
        english = format_list((f"colonies {one} and {other} ({areas[one]}×{areas[other]})" for one, other in pairs), 6)
        korean = format_list((f"{one}번과 {other}번({areas[one]}×{areas[other]})" for one, other in pairs), 6)
        caption = Text(
            f"Each touching pair adds the product of its areas: {english}. In all, {case.results[-1]}.",
            f"맞닿은 쌍마다 넓이의 곱을 더합니다: {korean}. 합은 {case.results[-1]}입니다.",
        )
    return build_frame(case, dish, caption)


# The mistakes

_FIT_CONDITION = "(x + shift_x, y + shift_y) not in dish for x, y in cells"

MISTAKES = [
    Mistake(
        "split-colony-stays",
        "split",
        {"parts[colony] > 1": "False"},
        Text("A colony survives being cut apart", "나뉜 무리를 없애지 않음"),
        Text(
            "A colony that is cut into parts vanishes altogether. The program keeps the parts, and moves them as one.",
            "둘 이상으로 나뉜 무리는 통째로 사라집니다. 이 프로그램은 조각들을 남겨 두고 한 무리처럼 옮깁니다.",
        ),
    ),
    Mistake(
        "younger-first",
        "move",
        {"(-len(waiting[colony]), colony)": "(-len(waiting[colony]), -colony)"},
        Text("Of equal areas, the younger moves first", "넓이가 같을 때 나중 무리부터 옮김"),
        Text(
            "Of colonies with equal areas, the one that was added first moves first. The program takes the latest.",
            "넓이가 같으면 먼저 넣은 무리부터 옮깁니다. 이 프로그램은 나중에 넣은 무리부터 옮깁니다.",
        ),
    ),
    Mistake(
        "y-before-x",
        "move",
        {
            "for shift_x in range(-min(xs), side - max(xs))": "for shift_y in range(-min(ys), side-max(ys))",
            "for shift_y in range(-min(ys), side - max(ys))": "for shift_x in range(-min(xs), side-max(xs))",
        },
        Text("The smallest y comes before the smallest x", "x보다 y를 먼저 비교"),
        Text(
            "A colony goes to the smallest x, and only then the smallest y. The program looks at y first.",
            "x가 가장 작은 자리가 먼저이고, y는 그다음입니다. 이 프로그램은 y를 먼저 따집니다.",
        ),
    ),
    Mistake(
        "corner-must-be-free",
        "move",
        {_FIT_CONDITION: "(x + shift_x, y + shift_y) not in dish for x, y in [*cells, (min(xs), min(ys))]"},
        Text("Cells outside the shape must be free too", "모양에 없는 칸까지 비어 있어야 한다고 봄"),
        Text(
            "Only a colony's own cells must be free. The program also wants the corner of the rectangle round it, or "
            "all of that rectangle, so it misses a place.",
            "무리가 실제로 차지할 칸만 비어 있으면 됩니다. 이 프로그램은 무리를 감싸는 직사각형의 꼭짓점이나 전체까지 "
            "비어 있어야 한다고 봐서 자리를 놓칩니다.",
        ),
        variants=[{_FIT_CONDITION: "(x + shift_x, y + shift_y) not in dish for x in set(xs) for y in set(ys)"}],
    ),
    Mistake(
        "stops-at-a-misfit",
        "move",
        {"dish |= dict.fromkeys(placed, colony)": "if not placed:\n    break\ndish |= dict.fromkeys(placed, colony)"},
        Text("Moving stops at a colony that doesn't fit", "못 옮기는 무리가 나오면 멈춤"),
        Text(
            "Only the colony that fits nowhere vanishes. The program also drops the smaller ones after it.",
            "놓을 자리가 없는 그 무리만 사라집니다. 이 프로그램은 그 뒤의 무리까지 버립니다.",
        ),
    ),
    Mistake(
        "pair-counted-again",
        "score",
        {
            "{(one, other) for one, other in contacts if one < other}": (
                "(one, other) for one, other in contacts if one < other"
            )
        },
        Text("A pair counts more than once", "같은 쌍을 여러 번 셈"),
        Text(
            "Two colonies that touch count once. The program counts them for each shared side, or once from each "
            "colony.",
            "맞닿은 두 무리는 한 번만 셉니다. 이 프로그램은 맞닿은 변마다, 또는 양쪽에서 한 번씩 셉니다.",
        ),
        variants=[{"one < other": "one != other"}],
    ),
]


# The shapes


def generate_experiments(context: GeneratorContext, max_fraction: float, *, strip_probability: float = 0) -> Rows:
    """Colony sides are at most `max_fraction` of the dish's. Some colonies are long strips, which split others."""
    side, rows = context.pick_size(SIDE), []
    for _ in range(context.pick_size(EXPERIMENTS, small=10)):
        height, width = (context.randint(1, max(round(side * max_fraction), 1)) for _ in range(2))
        if context.random() < strip_probability:
            height, width = context.sample((1, context.randint(side // 2, side)), 2)
        x1, y1 = context.randint(0, side - height), context.randint(0, side - width)
        rows.append([x1, y1, x1 + height, y1 + width])
    return [[side, len(rows)], *rows]


SHAPES = [
    Shape(
        "specks",
        Text("many small colonies of equal area", "넓이가 같은 작은 무리가 많음"),
        lambda context: generate_experiments(context, 0.3),
    ),
    Shape(
        "bites",
        Text("bitten shapes lie in each other's hollows", "일부를 먹힌 무리끼리 맞물림"),
        lambda context: generate_experiments(context, 0.6),
    ),
    Shape(
        "crowded",
        Text("large colonies, so some fit nowhere", "무리가 커서 못 옮기기도 함"),
        lambda context: generate_experiments(context, 0.9),
    ),
    Shape(
        "cuts",
        Text("strips cut colonies apart", "가늘고 긴 무리가 다른 무리를 자름"),
        lambda context: generate_experiments(context, 0.8, strip_probability=0.4),
    ),
]

PUZZLE = Puzzle(
    METADATA,
    read_input,
    simulate_case,
    build_scene,
    SHAPES,
    MISTAKES,
    cost_model=lambda case: 12 * case.side**2 * len(case.experiments),
)
