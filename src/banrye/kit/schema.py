"""The input schema: one function reads a puzzle's values in order, and several interpreters run it.

`Parser` reads a user's text, and the builders in generation/ generate a random input or normalize a reduced one. A
puzzle's `read_input` must therefore have no side effects: it only reads values and builds the case.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from types import MappingProxyType
from typing import Any

from banrye.kit.fields import Choice, Field, Word
from banrye.kit.grid import Board, Cell, Grid, build_board
from banrye.model.text import Text

# required counts of the cell values outside the field's range
type PieceCounts[Item] = Mapping[Item, int | range]
EMPTY_MAPPING: Mapping[Any, Any] = MappingProxyType({})


class InputSchema(ABC):
    """The operations available to `read_input`.

    The parameter `likely` affects only generation: it lists values to prefer, such as the ids in use.
    """

    def __init__(self) -> None:
        self._last_values: dict[Text, int] = {}

    # Values on the current line

    @abstractmethod
    def read_number(self, field: Field, likely: Sequence[int] = ()) -> int: ...

    @abstractmethod
    def read_choice[Option: (int, str)](self, field: Choice[Option], likely: Sequence[Option] = ()) -> Option: ...

    @abstractmethod
    def read_word(self, field: Word, likely: Sequence[str] = ()) -> str: ...

    @abstractmethod
    def read_numbers(self, field: Field, count: int) -> list[int]: ...

    def read_tuples(self, count: int, *fields: Field) -> list[tuple[int, ...]]:
        """Read `count` tuples like `read_rows`, but all on the current line."""
        return self.read_rows(count, *fields)

    def read_size(self, field: Field) -> int:
        """Read a count of lines, items, rows or columns. The reducer deletes the elements that it counts."""
        return self.read_number(field)

    def read_turn_count(self, field: Field) -> int:
        """Read a size that counts the replay's turns, so that lowering it gives a prefix of the simulation."""
        return self.read_size(field)

    def read_increasing(self, field: Field) -> int:
        """Read a value, such as a time, that must exceed the previous value of `field`."""
        field = self._restrict_to_increasing(field)
        value = self._last_values[field.name] = self.read_number(field)
        return value

    def read_cell(self, name: Text, height: int, width: int, *, first: int = 1, likely: Sequence[Cell] = ()) -> Cell:
        """Read a row and a column whose minimum is `first`, and return them as a 0-based cell."""
        row_name, column_name = _build_cell_names(name)
        row, column = Field(row_name, first, height - (1 - first)), Field(column_name, first, width - (1 - first))
        return self.read_number(row) - first, self.read_number(column) - first

    # Whole lines

    @abstractmethod
    def end_line(self, *, even_if_empty: bool = False) -> None:
        """End the current line. The methods that read whole lines do so themselves."""

    @abstractmethod
    def iterate_records(self, count: int) -> Iterator[int]:
        """Yield 1 to `count`, once per record of one or more lines. A record's fields may depend on earlier ones."""

    @abstractmethod
    def read_grid(
        self,
        field: Field,
        height: int,
        width: int,
        pieces: PieceCounts[int] = EMPTY_MAPPING,
        fixed: Mapping[Cell, Field] = EMPTY_MAPPING,
    ) -> Grid:
        """Read a grid of `field` values and `pieces`. `fixed` overrides the field of individual cells."""

    @abstractmethod
    def read_letters(
        self, field: Choice[str], height: int, width: int, pieces: PieceCounts[str] = EMPTY_MAPPING
    ) -> dict[Cell, str]:
        """Read rows of characters that have no separators."""

    def read_board(
        self,
        field: Field,
        height: int,
        width: int,
        pieces: PieceCounts[int] = EMPTY_MAPPING,
        fixed: Mapping[Cell, Field] = EMPTY_MAPPING,
    ) -> Board:
        return build_board(self.read_grid(field, height, width, pieces, fixed))

    def read_rows(self, count: int, *fields: Field) -> list[tuple[int, ...]]:
        """Read `count` lines, each with one number per field."""
        return [tuple(map(self.read_number, fields)) for _ in self.iterate_records(count)]

    def iterate_test_cases(self, field: Field) -> Iterator[int]:
        """Read a test count, and yield each case number like `iterate_records`."""
        for case_number in self.iterate_records(self.read_size(field)):
            self._last_values.clear()
            yield case_number

    # Guarantees. Inside `iterate_records`, a builder discards the violating record and continues, so `read_input` must
    # keep no state from that record.

    @abstractmethod
    def report_violation(self, id: str, message: Text) -> None:
        """Report that the values just read violate a guarantee, though the input is still solvable."""

    @abstractmethod
    def reject_input(self, id: str, message: Text) -> None:
        """Report that the values just read make the input unsolvable."""

    def check_size_limit(self, name: str, amount: int, maximum: int) -> None:
        """Reject the input if `amount`, a product of sizes that are each within `hard_max`, exceeds `maximum`."""
        if amount > maximum:
            message = Text(
                f"{name} is {amount:,}. banrye's limit is {maximum:,}.",
                f"{name} 값이 {amount:,}입니다. banrye는 {maximum:,}까지만 처리합니다.",
            )
            self.reject_input("too_large", message)

    def check_quotas(self, codes: Iterable[int], max_counts: Mapping[int, int]) -> None:
        """Report a violation for each command code that occurs in `codes` more often than `max_counts` allows."""
        for code, count in Counter(codes).items():
            if count > max_counts.get(code, count):
                message = Text(
                    f"command {code} comes {count:,} times, but at most {max_counts[code]:,} are allowed.",
                    f"{code} 명령이 {count:,}번 나옵니다. 최대 {max_counts[code]:,}번까지 가능합니다.",
                )
                self.report_violation("too_many_commands", message)

    def _restrict_to_increasing(self, field: Field) -> Field:
        low = self._last_values.get(field.name, field.low - 1) + 1
        return Field(field.name, low, field.high, field.small, field.low, field.hard_max)

    def _check_piece_counts[Item](self, cells: Sequence[Item], pieces: PieceCounts[Item]) -> None:
        """Reject the input if an exact count in `pieces` is wrong; report a violation if a range is missed."""
        for piece, expected in pieces.items():
            actual_count = cells.count(piece)
            if actual_count not in (expected if isinstance(expected, range) else [expected]):
                message = Text(
                    "the board holds {piece} in {found} of its cells, but that count must be {expected}.",
                    "격자에서 값이 {piece}인 칸이 {found}개입니다. 가능한 개수: {expected}.",
                ).format(piece=piece, found=actual_count, expected=describe_count(expected))
                (self.report_violation if isinstance(expected, range) else self.reject_input)("piece_count", message)


def describe_count(count: int | range) -> Text:
    low, high = (count[0], count[-1]) if isinstance(count, range) else (count, count)
    return Text(str(low), str(low)) if low == high else Text(f"{low} to {high}", f"{low}~{high}")


@cache
def _build_cell_names(name: Text) -> tuple[Text, Text]:
    return Text(f"the row of {name.en}", f"{name.ko}의 행"), Text(f"the column of {name.en}", f"{name.ko}의 열")
