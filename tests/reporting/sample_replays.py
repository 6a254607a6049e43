"""Hand-made replays that cover every panel style and depend on no puzzle."""

from dataclasses import replace
from types import SimpleNamespace

from banrye.kit.fields import Field
from banrye.model.steps import BOARD, START, GridPosition, Mark, Move, Panel, Rotation, Scene, Step
from banrye.model.text import Text
from banrye.replay.playback import StepPair

URL = "codetree.example/problems/a-rather-long-name/16"
DIRECTIONS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def build_text(english):
    return Text(english, f"{english}(한글)")


def build_step(turn, grids, **fields):
    return Step(
        turn, "act" if turn else START, build_text(f"Step {turn}."), grids, **({"values": {"score": 0}} | fields)
    )


def build_fake_replay(panels, expected_steps, actual_steps=None, answers=("1", "2")):
    """Return a stub of `Replay`."""
    scene = Scene(panels, {"score": build_text("Score"), "left": build_text("Left")}, {"focus": build_text("acted")})
    puzzle = SimpleNamespace(
        metadata=SimpleNamespace(title=build_text("Made up")),
        phases={"act": build_text("act")},
        parse_scene=lambda _: scene,
        read_input=lambda schema: schema.read_number(Field(build_text("N"), 1, 1)),
    )
    return SimpleNamespace(
        puzzle=puzzle,
        text="1\n",
        evaluation=SimpleNamespace(answer=answers[0], problems=[]),
        mistakes=[],
        mutant_outcome=actual_steps and SimpleNamespace(answer=answers[1], failure=None),
        answer=answers[bool(actual_steps)],
        iterate_steps=lambda: iter(actual_steps or expected_steps),
        iterate_reference_steps=lambda: iter(expected_steps),
        iterate_step_pairs=lambda: (
            StepPair(expected, actual, True, True) for expected, actual in zip(expected_steps, actual_steps)
        ),
        has_diverged=lambda pair: pair.expected != pair.actual,
    )


def build_grid(cells, size=6):
    return [[cells.get((row, column), 0) for column in range(1, size + 1)] for row in range(1, size + 1)]


def key_by_position(by_cell):
    return {GridPosition(BOARD, *cell): item for cell, item in by_cell.items()}


def build_path(*cells):
    return tuple(GridPosition(BOARD, *cell) for cell in cells)


def build_actor_replay(has_mismatch=False):
    """Actors face all directions, over two floor panels. `has_mismatch` adds a run whose last step differs."""
    panels = {
        BOARD: Panel(build_text("Board"), "actors", wraps=True),
        "guns": Panel(build_text("Guns"), "floor"),
        "walls": Panel(build_text("Walls"), "floor", symbols={-1: "T"}, solid=range(1, 10)),
        "health": Panel(build_text("Health"), "table", column_labels=[build_text("hp"), build_text("gold")]),
    }
    facing = {(3 + row_step, 3 + column_step): (row_step, column_step) for row_step, column_step in DIRECTIONS}
    others = {cell: number for number, cell in enumerate(facing, 1)} | {
        (6, 1): 9,
        (6, 2): 10,
        (6, 3): -1234,
        (6, 4): 9999,
    }
    labels = {(6, 1): "1 2 3", (6, 2): " ".join(map(str, range(40)))}
    floors = {
        "guns": build_grid({(2, 2): 7, (1, 5): 12, (5, 5): 3}),
        "walls": build_grid({(5, 1): 9, (5, 2): 4, (5, 5): -1}),
    }

    def build_state(turn, runner, motions=()):
        grids = {
            BOARD: build_grid(others | {runner: 11}),
            **floors,
            "health": [[row, 9_876_543_210] for row in range(30)],
        }
        arrows, state_labels = key_by_position(facing | {runner: (0, 1)}), key_by_position(labels | {runner: "7,4"})
        return build_step(
            turn, grids, arrows=arrows, labels=state_labels, motions=motions, values={"score": 0, "left": 5}
        )

    expected_steps = [build_state(0, (1, 6)), build_state(1, (1, 1), [Move(11, build_path((1, 6), (1, 1)))])]
    if not has_mismatch:
        return build_fake_replay(panels, expected_steps)
    last = expected_steps[1]
    grids = {
        "guns": build_grid({(2, 2): 7, (1, 5): 13, (5, 5): 3}),
        "health": [*last.grids["health"][:-1], [-4, 9_876_543_210]],
    }
    arrows = last.arrows | key_by_position({(2, 3): (1, 0)})
    changed = replace(last, grids=last.grids | grids, arrows=arrows, values={"score": 0, "left": 6})
    return build_fake_replay(panels, expected_steps, [expected_steps[0], changed])


def build_shape_replay():
    """Shapes move together and one is removed. Then a square rotates, and then the board changes size."""

    def place_shapes(shift, numbers=(1, 2, 3)):
        cells = {(row, column): 1 for row in (1, 2) for column in (1, 2)} | {(1, 3): 2, (2, 3): 2, (3, 3): 2, (3, 4): 3}
        moved = {(row, column + shift): number for (row, column), number in cells.items() if number in numbers}
        return build_grid(moved | {(6, 6): -1, (5, 6): -1})

    pushes = [
        Move(1, build_path((2, 2), (2, 3))),
        Move(2, build_path((1, 3), (1, 4))),
        Move(3, build_path((3, 4), (3, 5))),
    ]
    steps = [
        build_step(0, {BOARD: place_shapes(0)}),
        build_step(1, {BOARD: place_shapes(1, (1, 3))}, motions=pushes),
        build_step(2, {BOARD: build_grid({(4, 1): 5})}, motions=[Rotation(GridPosition(BOARD, 1, 1), 4, -90)]),
        build_step(3, {BOARD: [[1, 0, 1]]}),
        build_step(4, {BOARD: []}),
    ]
    return build_fake_replay({BOARD: Panel(build_text("Board"), "shapes", solid=[-1])}, steps)


def build_table_replay(has_mismatch=False):
    """The board is a table that grows and shrinks."""
    panels = {
        BOARD: Panel(
            build_text("Waiting"),
            "table",
            column_labels=[build_text("url"), build_text("priority"), build_text("time")],
        ),
        "wide": Panel(build_text("Wide"), "table"),
        "belt": Panel(build_text("Belt")),
    }

    def build_state(turn, rows):
        grids = {
            BOARD: [[0, -row, 1_000_000_000 + row] for row in range(rows)],
            "wide": [list(range(30))] * min(rows, 6),
            "belt": [list(range(1, min(rows, 8) + 1))],
        }
        labels = {GridPosition(BOARD, row + 1, 1): build_text("idle") if row else URL for row in range(rows)}
        return build_step(turn, grids, labels=labels, marks=[Mark(BOARD, rows, 2, "focus")] if rows else [])

    expected_steps = [build_state(turn, rows) for turn, rows in enumerate((0, 30, 2, 0))]
    actual_steps = [*expected_steps[:2], build_state(2, 3), expected_steps[3]] if has_mismatch else None
    lines = [f"#{line} yes" for line in range(1, 21)]
    return build_fake_replay(
        panels, expected_steps, actual_steps, ("\n".join(lines), "\n".join([*lines[:14], "#15 no", *lines[15:]]))
    )
