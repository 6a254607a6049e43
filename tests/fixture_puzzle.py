"""A fixture puzzle: crates are stacked in a yard. Print whether any crate remains, and the maximum stack height."""

from banrye.kit.fields import Choice, Field
from banrye.kit.frames import Frame, phase, start
from banrye.kit.limits import Baekjoon
from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.model.steps import BOARD, Panel, Scene
from banrye.model.text import Text


def build_text(content):
    return Text(content, content)


# The input

TESTS, ORDERS = Field(build_text("T"), 1, 5, small=2), Field(build_text("Q"), 1, 20, small=5)
HEIGHT, WIDTH = Field(build_text("H"), 1, 9, small=3), Field(build_text("W"), 1, 9, small=3)
CELL = Choice(build_text("the cell at row {row}, column {column}"), (".", "#"))
ORDER = Choice(build_text("order {index}"), ("put", "take"))


def read_input(schema):
    return [read_case(schema) for _ in schema.iterate_test_cases(TESTS)]


def read_case(schema):
    height, width, count = schema.read_size(HEIGHT), schema.read_size(WIDTH), schema.read_turn_count(ORDERS)
    yard = schema.read_letters(CELL, height, width, pieces={"@": 1})
    return yard, [
        (schema.read_choice(ORDER), schema.read_cell(build_text("the crate"), height, width))
        for _ in schema.iterate_records(count)
    ]


# The rules


def simulate_case(tests):
    output_lines, turn = [], 0
    for number, (yard, orders) in enumerate(tests, 1):
        stacks = {cell: [] for cell in yard}
        yield render_start(turn, stacks)
        for order, cell in orders:
            stack, turn = stacks[cell], turn + 1
            if order == "take":
                del stack[-1:]
            elif yard[cell] != "#":
                stack.append(turn)
            yield render_order(turn, stacks)
        heights = map(len, stacks.values())
        max_height = max(heights)
        output_lines.append(f"#{number} {'Yes' if max_height else 'No'} {max_height}")
    return output_lines


# The replay


def build_scene(tests):
    return Scene(
        {BOARD: Panel(build_text("Yard"))}, {"score": build_text("Score")}, {"added": build_text("first crate")}
    )


@start
def render_start(stacks):
    return Frame(build_text("An empty yard."), stacks, score=0)


@phase("order", "명령")
def render_order(stacks):
    return Frame(build_text("An order."), stacks, score=0)


PUZZLE = Puzzle(
    PuzzleMetadata("yard", build_text("Yard"), (), None, "game", [Baekjoon(1, 256)], ()),
    read_input,
    simulate_case,
    build_scene,
    [],
    [],
)
