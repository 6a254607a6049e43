"""The replay data model: steps, marks, motions and scenes, independent of any puzzle.

Rows and columns in marks and grid positions are 1-based. 0 in a grid is an empty cell.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from banrye.model.text import Text

Grid = list[list[int]]
Cell = tuple[int, int]  # (row, column)
Direction = tuple[int, int]  # (row offset, column offset)

BOARD = "board"  # the grid that every puzzle has
START = "start"  # the phase of turn 0
ARROWS = {(-1, -1): "↖", (-1, 0): "↑", (-1, 1): "↗", (0, -1): "←", (0, 1): "→", (1, -1): "↙", (1, 0): "↓", (1, 1): "↘"}

Role = Literal[
    "focus",  # the subject of this step
    "removed",  # emptied by this step
    "added",  # filled by this step
    "best",  # the optimal choice
    "tied",  # a choice that lost only on the tie-break
    "resting",  # an actor that cannot act
    "door",  # the exit cell of a shape
    "trail",  # passed through
]


class Mark(NamedTuple):
    grid: str
    row: int
    column: int
    role: Role


class GridPosition(NamedTuple):
    grid: str
    row: int
    column: int


class Rotation(NamedTuple):
    """A rotation of the square whose top left cell is `corner`: clockwise, or anticlockwise if `degrees` < 0."""

    corner: GridPosition
    side: int
    degrees: int


class Slide(NamedTuple):
    """A compaction of the grid's pieces along its track."""

    grid: str


class Move(NamedTuple):
    """A move of piece `number` along `route`, whose positions may lie outside the grid.

    For a piece of several cells, `route` follows any one of them, and all cells with that number move together.
    """

    number: int
    route: tuple[GridPosition, ...]


Motion = Rotation | Slide | Move


@dataclass(frozen=True)
class Step:
    """The state after one phase of one turn, with a caption that explains it."""

    turn: int
    phase: str
    caption: Text
    grids: Mapping[str, Grid]
    marks: Sequence[Mark] = ()
    values: Mapping[str, int] = field(default_factory=dict)  # "score" is the running total
    motions: Sequence[Motion] = ()
    # Displayed instead of a cell's number: a word, or the contents of a stack.
    labels: Mapping[GridPosition, str | Text] = field(default_factory=dict)
    # Each piece's direction, one of eight.
    arrows: Mapping[GridPosition, Direction] = field(default_factory=dict)


@dataclass(frozen=True)
class Panel:
    """The rendering options of one grid. A step may omit the grid, and its size may change between steps.

    The values of `style`:
    - pieces: each number is a colored tile.
    - actors: each number is a round token.
    - shapes: adjacent cells with the same number form one outlined shape.
    - table: plain numbers, including 0.
    - floor: terrain, with the board's size, drawn under the board.
    """

    title: Text
    style: Literal["pieces", "actors", "shapes", "table", "floor"] = "pieces"
    track: Sequence[Cell] = ()  # a path to draw under the pieces
    symbols: Mapping[int, str] = field(default_factory=dict)  # a letter displayed instead of a number
    solid: Collection[int] = ()  # the numbers that are walls
    wraps: bool = False  # a torus: a Move takes the shorter way between consecutive positions
    row_labels: Sequence[Text] = ()
    column_labels: Sequence[Text] = ()
    headroom: int = 0  # rows above the grid that motions use


@dataclass(frozen=True)
class Scene:
    """The rendering data that is constant across the steps of one simulation."""

    panels: Mapping[str, Panel]
    value_labels: Mapping[str, Text]
    legend: Mapping[Role, Text]


def to_position(cell: Cell, grid: str = BOARD) -> GridPosition:
    """Convert a 0-based `cell` to a 1-based position."""
    return GridPosition(grid, cell[0] + 1, cell[1] + 1)


def format_cell(cell: Cell) -> str:
    """Format a 0-based `cell` as 1-based coordinates for a caption."""
    return f"({cell[0] + 1},{cell[1] + 1})"


def format_number(number: int) -> str:
    """Format a cell's `number` for display. A traced program's board can hold integers of any length."""
    if abs(number) < 10**15:
        return str(number)
    from decimal import Decimal  # deferred, because every command imports this module

    return f"{Decimal(number):.1e}"
