"""Simulation events, and their lazy rendering into frames and replay steps. Cell coordinates are 0-based."""

from collections.abc import Callable, Container, Generator, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import islice
from typing import NamedTuple, Self, cast

from banrye.kit.grid import EIGHT_DIRECTIONS, EMPTY, Cell, Direction, Grid
from banrye.model.errors import Notice
from banrye.model.steps import (
    ARROWS,
    BOARD,
    START,
    GridPosition,
    Mark,
    Motion,
    Move,
    Role,
    Rotation,
    Slide,
    Step,
    to_position,
)
from banrye.model.text import Text

CellValue = int | str | Text | Sequence[int]  # a number, a label, or a stack listed bottom first
CellValues = Mapping[Cell, CellValue] | Iterable[Iterable[CellValue]]  # a complete board, or a list of rows

_ENGLISH_NAMES = "up, up-right, right, down-right, down, down-left, left, up-left"
_KOREAN_NAMES = "위쪽, 오른쪽 위, 오른쪽, 오른쪽 아래, 아래쪽, 왼쪽 아래, 왼쪽, 왼쪽 위"
DIRECTION_NAMES = dict(zip(EIGHT_DIRECTIONS, map(Text, _ENGLISH_NAMES.split(", "), _KOREAN_NAMES.split(", "))))


class Frame:
    """A builder for the state after a phase and its caption. The methods that add to it return `self`."""

    def __init__(self, caption: Text, board: CellValues, *, score: int, **values: int) -> None:
        self.caption = caption
        self.values = {"score": score, **values}
        self.grids: dict[str, Grid] = {}
        self.marks: list[Mark] = []
        self.motions: list[Motion] = []
        self.labels: dict[GridPosition, str | Text] = {}
        self.arrows: dict[GridPosition, Direction] = {}
        self._explicit_roles: set[tuple[str, Role]] = set()
        self.add_grid(BOARD, board)

    def add_grid(self, name: str, cell_values: CellValues) -> Self:
        """Add a copy of `cell_values`, so that the simulation may keep mutating the original."""
        rows = list(map(list, _convert_to_rows(cell_values)))
        empty_row = [EMPTY] * len(rows[0]) if rows else []  # fast path: most rows of a wide board are empty
        self.grids[name] = [
            empty_row.copy() if cells == empty_row else self._encode_row(name, row, cells)
            for row, cells in enumerate(rows)
        ]
        return self

    def mark_cells(self, role: Role, cells: Iterable[Cell], on: str = BOARD) -> Self:
        """Mark `cells` with `role` on the grid named `on`, ignoring those outside it."""
        grid = self.grids[on]
        self._explicit_roles.add((on, role))
        inside_cells = ((row, column) for row, column in cells if 0 <= row < len(grid) and 0 <= column < len(grid[row]))
        self.marks += (Mark(on, row + 1, column + 1, role) for row, column in inside_cells)
        return self

    def label_cells(self, texts: Mapping[Cell, str | Text], on: str = BOARD) -> Self:
        self.labels |= {to_position(cell, on): text for cell, text in texts.items()}
        return self

    def add_arrows(self, directions: Mapping[Cell, Direction], on: str = BOARD) -> Self:
        self.arrows |= {to_position(cell, on): direction for cell, direction in directions.items()}
        return self

    def add_piece_arrows(self, pieces: Iterable[tuple[int | str, Cell, Direction]], on: str = BOARD) -> Self:
        """Add an arrow for each (name, cell, direction). Pieces that share a cell get one combined label instead."""
        labels_by_cell: dict[Cell, list[str]] = {}
        directions = {}
        for name, cell, direction in pieces:
            labels_by_cell.setdefault(cell, []).append(f"{name}{ARROWS[direction]}")
            directions[cell] = direction
        self.add_arrows({cell: directions[cell] for cell, labels in labels_by_cell.items() if len(labels) == 1}, on)
        return self.label_cells(
            {cell: " ".join(labels) for cell, labels in labels_by_cell.items() if len(labels) > 1}, on
        )

    def add_move(self, number: int, route: Iterable[Cell], on: str = BOARD) -> Self:
        """Record that piece `number` moved along `route`, which includes both endpoints."""
        self.motions.append(Move(number, tuple(to_position(cell, on) for cell in route)))
        return self

    def add_transfer(self, number: int, start: tuple[Cell, str], end: tuple[Cell, str]) -> Self:
        """Record that piece `number` moved between grids. `start` and `end` are (cell, grid name) pairs."""
        self.motions.append(Move(number, (to_position(*start), to_position(*end))))
        return self

    def add_rotation(self, corner: Cell, side: int, quarters: int = 1, on: str = BOARD) -> Self:
        self.motions.append(Rotation(to_position(corner, on), side, 90 * quarters))
        return self

    def add_slide(self) -> Self:
        """Record that the pieces were compacted along the board's track."""
        self.motions.append(Slide(BOARD))
        return self

    def mark_changes(self, before: Grid, roles: Container[Role]) -> None:
        """Mark the cells emptied or filled since `before`, unless the frame has motions or explicit marks for that."""
        implicit_roles = [
            role for role in ("removed", "added") if role in roles and (BOARD, role) not in self._explicit_roles
        ]
        if self.motions or not implicit_roles:
            return
        changes = list(_find_changed_cells(before, self.grids[BOARD]))
        if "removed" in implicit_roles:
            self.mark_cells("removed", (cell for cell, _, new in changes if new == EMPTY))
        if "added" in implicit_roles:
            self.mark_cells("added", (cell for cell, old, _ in changes if old == EMPTY))

    def build_step(self, turn: int, phase: str) -> Step:
        return Step(
            turn, phase, self.caption, self.grids, self.marks, self.values, self.motions, self.labels, self.arrows
        )

    def _encode_row(self, name: str, row: int, cell_values: list[CellValue]) -> list[int]:
        if set(map(type, cell_values)) <= {int}:  # fast path: a long simulation has millions of cells
            return cast(list[int], cell_values)
        numbers = []
        for column, value in enumerate(cell_values):
            if isinstance(value, int):
                numbers.append(int(value))
            elif isinstance(value, str | Text):
                self.labels[to_position((row, column), name)] = value
                numbers.append(EMPTY)
            else:
                if len(value) > 1:
                    self.labels[to_position((row, column), name)] = " ".join(map(str, value))
                numbers.append(value[-1] if value else EMPTY)
        return numbers


class Event(NamedTuple):
    """The end of a phase. `render` is lazy, and is valid only until the simulation resumes."""

    turn: int
    phase: str
    render: Callable[[], Frame]


Answer = int | str | list[int] | list[str]  # a list is printed one element per line
# A Notice reports a violated guarantee that only simulation can detect.
EventStream = Generator[Event | Notice, None, Answer]


class Phase[**Parameters]:
    """An event factory: calling it with the turn and the arguments of `render` returns the event to yield."""

    def __init__(self, id: str, name: Text, render: Callable[Parameters, Frame]) -> None:
        self.id, self.name, self._render = id, name, render

    def __call__(self, turn: int, /, *args: Parameters.args, **kwargs: Parameters.kwargs) -> Event:
        return Event(turn, self.id, partial(self._render, *args, **kwargs))


def phase[**Parameters](id: str, korean: str) -> Callable[[Callable[Parameters, Frame]], Phase[Parameters]]:
    """Return a decorator for the renderer of phase `id`. Define the renderers in the order of a turn's phases."""
    return lambda render: Phase(id, Text(id.replace("-", " "), korean), render)


def start[**Parameters](render: Callable[Parameters, Frame]) -> Phase[Parameters]:
    """Decorate the renderer of turn 0."""
    return Phase(START, Text("start", "시작"), render)


def format_list(items: Iterable[object], max_items: int = 4) -> str:
    """Join the first `max_items` of `items` for a caption, with an ellipsis if there are more."""
    leading_items = list(map(str, islice(items, max_items + 1)))
    return ", ".join(leading_items[:max_items]) + (", …" if len(leading_items) > max_items else "")


def prefix_noun(noun: str, numbers: str) -> str:
    """Return `shark 2` or `sharks 2, 5` for the output of `format_list`, so that ids are not read as counts."""
    return f"{noun}s {numbers}" if "," in numbers else f"{noun} {numbers}"


def _convert_to_rows(cell_values: CellValues) -> Iterable[Iterable[CellValue]]:
    if not isinstance(cell_values, Mapping):
        return cell_values
    return [map(cell_values.__getitem__, cells) for cells in _list_cell_rows(max(cell_values))]


@lru_cache(maxsize=8)
def _list_cell_rows(last: Cell) -> list[list[Cell]]:
    return [[(row, column) for column in range(last[1] + 1)] for row in range(last[0] + 1)]


def _find_changed_cells(before: Grid, after: Grid) -> Iterator[tuple[Cell, int, int]]:
    for row, (old_row, new_row) in enumerate(zip(before, after)):
        if old_row != new_row:
            yield from (
                ((row, column), old, new) for column, (old, new) in enumerate(zip(old_row, new_row)) if old != new
            )
