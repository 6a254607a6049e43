"""Builders for existing inputs: `ParsedInput` records their structure, and `InputNormalizer` repairs edited lines."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, cast

from banrye.generation.builder import InputBuilder, TokenPosition
from banrye.kit.fields import AnyField, Choice, Field, Token, Word
from banrye.kit.grid import Cell, list_cells
from banrye.kit.parser import Parser
from banrye.kit.puzzle import Puzzle
from banrye.kit.schema import PieceCounts
from banrye.kit.tokens import TokenStream
from banrye.model.errors import InputError
from banrye.model.text import Text

EditedLines = Sequence[Sequence[Token | None]]  # None stands for the field's shrink target


class ValueInfo(NamedTuple):
    """The field and role of one token."""

    field: AnyField
    is_column: bool = False
    is_time: bool = False


class ParsedInput(InputBuilder):
    """The structure of a solvable input, which need not be legal."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._parser = Parser(TokenStream(text))
        # Excludes a grid's pieces, whose count is constrained.
        self.value_infos: dict[TokenPosition, ValueInfo] = {}
        self.pieces: dict[Text, PieceCounts[Any]] = {}

    def get_token(self, position: TokenPosition) -> Token:
        return self.lines[position[0]][position[1]]

    def get_integer(self, position: TokenPosition) -> int:
        return int(self.get_token(position))

    def read_cell(self, name: Text, height: int, width: int, *, first: int = 1, likely: Sequence[Cell] = ()) -> Cell:
        cell = super().read_cell(name, height, width, first=first)
        self._annotate_last_value(is_column=True)
        return cell

    def read_increasing(self, field: Field) -> int:
        value = super().read_increasing(field)
        self._annotate_last_value(is_time=True)
        return value

    def report_violation(self, id: str, message: Text) -> None:
        """Ignore the violation, so that an illegal input is preserved."""

    def _append_value(self, field: AnyField, likely: Sequence[Token]) -> Token:
        self.value_infos[self.next_position] = ValueInfo(field)
        self.lines[-1].append(value := self._choose_value(field, likely))
        return value

    def _choose_value(self, field: AnyField, likely: Sequence[Token]) -> Token:
        if isinstance(field, Field):
            return self._parser.read_number(field)
        return (
            self._parser.read_word(field)
            if isinstance(field, Word)
            else self._parser.read_choice(cast(Choice[str], field))
        )

    def _choose_cells(
        self, field: Field | Choice[str], height: int, width: int, pieces: PieceCounts[Any], fixed: Mapping[Cell, Field]
    ) -> Sequence[Sequence[Token]]:
        rows: Sequence[Sequence[Token]]
        if isinstance(field, Field):
            rows = self._parser.read_grid(field, height, width, pieces, fixed)
        else:
            letters = self._parser.read_letters(field, height, width, pieces)
            rows = [[letters[row, column] for column in range(width)] for row in range(height)]
        top_line, self.pieces[field.name] = self.next_position[0], pieces
        for row, column in list_cells(height, width):
            if rows[row][column] not in pieces:
                self.value_infos[top_line + row, column] = ValueInfo(fixed.get((row, column), field))
        return rows

    def _annotate_last_value(self, **attributes: Any) -> None:
        line, position = self.next_position
        self.value_infos[line, position - 1] = self.value_infos[line, position - 1]._replace(**attributes)


class InputNormalizer(InputBuilder):
    """Rebuilds an input from edited lines. It clamps each value to its bounds, and omits rejected records."""

    def __init__(self, lines: EditedLines) -> None:
        super().__init__()
        self._remaining_lines = filter(None, lines)
        self._current_line: Sequence[Token | None] = ()

    def _choose_value(self, field: AnyField, likely: Sequence[Token]) -> Token:
        position = self.next_position[1]
        if position == 0:
            self._current_line = next(self._remaining_lines, ())
        return clamp_value(self._current_line[position] if position < len(self._current_line) else None, field)

    def _choose_cells(
        self, field: Field | Choice[str], height: int, width: int, pieces: PieceCounts[Any], fixed: Mapping[Cell, Field]
    ) -> Sequence[Sequence[Token]]:
        def clamp_cell(row: int, column: int, value: Token | None) -> Token:
            return (
                value if value is not None and value in pieces else clamp_value(value, fixed.get((row, column), field))
            )

        lines = ([*next(self._remaining_lines, ()), *[None] * width][:width] for _ in range(height))
        return [[clamp_cell(row, column, value) for column, value in enumerate(line)] for row, line in enumerate(lines)]


def parse_structure(puzzle: Puzzle, text: str) -> ParsedInput:
    return ParsedInput(text).build_input(puzzle)


def normalize_input(puzzle: Puzzle, text: str) -> str:
    """Return the values of `text` in the judge's layout."""
    return parse_structure(puzzle, text).text


def normalize_lines(puzzle: Puzzle, lines: EditedLines) -> str | None:
    try:
        return InputNormalizer(lines).build_input(puzzle).text
    except InputError:
        return None


def clamp_value(value: Token | None, field: AnyField) -> Token:
    """Return the legal value of `field` nearest to `value`, or the shrink target if `value` is None."""
    if isinstance(field, Field):
        return int(min(max(value, field.low), field.high) if isinstance(value, int) else field.shrink_target)
    if value is not None and (value in field.options or (isinstance(field, Word) and isinstance(value, str))):
        return value
    return field.options[0]
