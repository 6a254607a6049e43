"""Renders boards in the terminal. A marked cell is followed by a star, so the mark is visible without colour."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from rich.cells import cell_len, set_cell_size
from rich.console import Console, ConsoleOptions, RenderableType
from rich.segment import Segment
from rich.style import Style

from banrye.model.steps import ARROWS, Cell, Direction, Grid, Panel, Step, format_number
from banrye.model.text import Text
from banrye.reporting.escaping import escape_control_codes

Line = list[Segment]

STAR = "*"
_BOARD_GAP = 4
_MAX_BOARD_LABEL_WIDTH = 16  # in terminal columns; the longest label sets the width of every cell
# Based on the Okabe-Ito palette for colour-blind readers, lightened so that black digits are legible.
_TILE_COLOURS = ("#f0b13c", "#7cc4ee", "#3dbb94", "#f3e96b", "#dd9cc0", "#f08a4b", "#b9c0cc")
_TILE_STYLES = [Style(color="#000000", bgcolor=colour) for colour in _TILE_COLOURS]
_DIFFERENCE_STYLE = Style(color="#ffffff", bgcolor="#b3182f", bold=True)
_WALL_STYLE = Style(color="#ffffff", bgcolor="#3d4558")
_BOLD, _DIM = Style(bold=True), Style(dim=True)


EMPTY = Text("(empty)", "(비어 있음)")


@dataclass(frozen=True)
class BoardView:
    """A grid with its labels and arrows. Cell indices are zero-based."""

    grid: Grid
    labels: Mapping[Cell, str] = field(default_factory=dict)
    arrows: Mapping[Cell, Direction] = field(default_factory=dict)

    @classmethod
    def from_step(cls, step: Step, name: str) -> BoardView:
        return cls(
            step.grids[name],
            {
                (row - 1, column - 1): str(label)
                for (grid_name, row, column), label in step.labels.items()
                if grid_name == name
            },
            {
                (row - 1, column - 1): arrow
                for (grid_name, row, column), arrow in step.arrows.items()
                if grid_name == name
            },
        )

    def format_annotations(self, symbols: Mapping[int, str]) -> dict[Cell, str]:
        """Return the text of each cell that has a label or an arrow."""
        return {
            (row, column): self._format_annotation((row, column), _format_value(self.grid[row][column], symbols))
            for row, column in (*self.labels, *self.arrows)
            if 0 <= row < len(self.grid) and 0 <= column < len(self.grid[row])
        }

    def _format_annotation(self, cell: Cell, value_text: str) -> str:
        words = escape_control_codes(self.labels.get(cell, value_text)).split()
        cell_text = words[0] if len(words) == 1 else f"[{' '.join(words)}]"  # brackets keep several words in one cell
        return cell_text + (ARROWS.get(self.arrows[cell], "") if cell in self.arrows else "")


def render_board_diff(
    left_title: Text, left: Grid | BoardView, right_title: Text, right: Grid | BoardView, panel: Panel
) -> RenderableType:
    """Render two boards with a star on each differing cell, stacked if the terminal is too narrow."""
    left_view, right_view = (board if isinstance(board, BoardView) else BoardView(board) for board in (left, right))
    differing_cells = find_differing_cells(left_view, right_view)
    legend = Text(f"{STAR} differs", f"{STAR} 서로 다른 칸") if differing_cells else None
    return _Boards(
        [(left_title, left_view), (right_title, right_view)], panel, differing_cells, _DIFFERENCE_STYLE, legend
    )


def render_board(title: Text | None, board: BoardView, panel: Panel, marked_cells: Collection[Cell]) -> RenderableType:
    return _Boards([(title, board)], panel, marked_cells, _BOLD, None)


def find_differing_cells(left: BoardView, right: BoardView) -> set[Cell]:
    """Return the cells whose value, label or arrow differs. The boards may have different sizes."""
    value_cells = {
        (row, column)
        for row, (left_row, right_row) in enumerate(zip_longest(left.grid, right.grid, fillvalue=()))
        if left_row != right_row
        for column, (left_value, right_value) in enumerate(zip_longest(left_row, right_row))
        if left_value != right_value
    }
    label_cells = {cell for cell, _ in left.labels.items() ^ right.labels.items()}
    return value_cells | label_cells | {cell for cell, _ in left.arrows.items() ^ right.arrows.items()}


@dataclass
class _Boards:
    boards: Sequence[tuple[Text | None, BoardView]]
    panel: Panel
    marked_cells: Collection[Cell]
    mark_style: Style
    legend: Text | None

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        blocks = [self._render_block(title, board, options.max_width) for title, board in self.boards]
        widths = [max(map(Segment.get_line_length, block), default=0) for block in blocks]
        if sum(widths) + _BOARD_GAP * (len(blocks) - 1) <= options.max_width:
            lines = [_join_lines(parts, widths) for parts in zip_longest(*blocks, fillvalue=[])]
        else:
            lines = [line for block in blocks for line in block]
        if self.legend:
            lines.append([Segment(str(self.legend), _DIM)])
        for line in lines:
            yield from Segment.simplify(line)
            yield Segment.line()

    def _render_block(self, title: Text | None, board: BoardView, max_width: int) -> list[Line]:
        """Render `board` under `title`. Columns beyond `max_width` continue below."""
        grid = board.grid
        lines = [[Segment(escape_control_codes(str(title)), _BOLD)]] if title else []
        if not any(grid):
            return [*lines, [Segment(str(EMPTY), _DIM)]]
        cell_texts = {number: _format_value(number, self.panel.symbols) for number in set().union(*grid)}
        styles = {number: self._get_cell_style(number) for number in cell_texts}
        row_labels = _build_axis_labels(self.panel.row_labels, len(grid))
        column_labels = _build_axis_labels(self.panel.column_labels, max(map(len, grid)))
        margin = max(map(cell_len, row_labels)) + 1
        max_label_width = max_width - margin - 1 if self.panel.style == "table" else _MAX_BOARD_LABEL_WIDTH
        annotations = {
            cell: _truncate_label(cell_text, max_label_width)
            for cell, cell_text in board.format_annotations(self.panel.symbols).items()
        }
        widths = self._compute_column_widths(cell_texts.values(), annotations, len(column_labels))
        if margin + sum(widths) + 2 * len(widths) <= max_width:  # pad each cell, if that fits
            widths = [width + 1 for width in widths]

        def render_cell(row: int, column: int) -> Segment:
            number = grid[row][column]
            cell_text = _align_right(annotations.get((row, column), cell_texts[number]), widths[column])
            if (row, column) in self.marked_cells:
                return Segment(cell_text + STAR, styles[number] + self.mark_style)
            return Segment(cell_text + " ", styles[number])

        for column_range in _split_columns(widths, max_width - margin):
            heading = "".join(
                _align_right(column_labels[column][-widths[column] :], widths[column]) + " " for column in column_range
            )
            lines.append([Segment(" " * margin + heading, _DIM)])
            for row, label in enumerate(row_labels):
                cells = (render_cell(row, column) for column in column_range if column < len(grid[row]))
                lines.append([Segment(_align_right(label, margin - 1) + " ", _DIM), *cells])
        return lines

    def _compute_column_widths(
        self, cell_texts: Collection[str], annotations: Mapping[Cell, str], column_count: int
    ) -> list[int]:
        """A board's columns have one width. In a table, a long label widens only its own column."""
        widths = [max(map(cell_len, [*cell_texts, *map(str, self.panel.column_labels)]))] * column_count
        for (_, column), cell_text in annotations.items():
            widths[column] = max(widths[column], cell_len(cell_text))
        return widths if self.panel.style == "table" else [max(widths)] * column_count

    def _get_cell_style(self, number: int) -> Style:
        if self.panel.style == "table":
            return Style.null()
        if number in self.panel.solid:
            return _WALL_STYLE
        return _TILE_STYLES[(number - 1) % len(_TILE_STYLES)] if number else _DIM


def _format_value(number: int, symbols: Mapping[int, str]) -> str:
    return symbols.get(number) or format_number(number)


def _split_columns(widths: Sequence[int], max_width: int) -> Iterator[range]:
    first = used_width = 0
    for column, width in enumerate(widths):
        if column > first and used_width + width + 1 > max_width:
            yield range(first, column)
            first, used_width = column, 0
        used_width += width + 1
    yield range(first, len(widths))


def _build_axis_labels(labels: Sequence[Text], count: int) -> list[str]:
    return [str(labels[index]) if index < len(labels) else str(index + 1) for index in range(count)]


def _truncate_label(text: str, width: int) -> str:
    """Truncate `text` to `width`, but keep its last character, which may be an arrow."""
    return text if cell_len(text) <= width else f"{set_cell_size(text, width - 5)}...{text[-1]}"


def _align_right(text: str, width: int) -> str:
    """Like `rjust`, but a Hangul syllable counts as two columns."""
    return " " * (width - cell_len(text)) + text


def _join_lines(parts: Sequence[Line], widths: Sequence[int]) -> Line:
    padded = (Segment.adjust_line_length(part, width + _BOARD_GAP) for part, width in zip(parts[:-1], widths))
    return [segment for part in (*padded, parts[-1]) for segment in part]
