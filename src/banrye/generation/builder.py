"""Input builders: schema interpreters that write an input's lines and record its structure."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple, Self, cast

from banrye.kit.fields import AnyField, Choice, Field, Token, Word
from banrye.kit.grid import Cell, Grid, build_board
from banrye.kit.puzzle import Puzzle
from banrye.kit.schema import EMPTY_MAPPING, InputSchema, PieceCounts
from banrye.model.errors import InputError
from banrye.model.text import Text

TokenPosition = tuple[int, int]  # (line index, token index within the line)


class SizeReference(int):
    """A size that carries its token position, so that the reducer can lower it when it deletes elements."""

    position: TokenPosition

    def __new__(cls, value: int, position: TokenPosition) -> Self:
        count = super().__new__(cls, value)
        count.position = position
        return count

    def __add__(self, other: int) -> SizeReference:
        return SizeReference(int(self) + other, self.position)

    def __sub__(self, other: int) -> SizeReference:
        return SizeReference(int(self) - other, self.position)


class RecordGroup(NamedTuple):
    """Consecutive records of one or more whole lines each."""

    size: int
    bounds: list[int]  # the first line of each record, then the line after the last


class ItemGroup(NamedTuple):
    """Items that are adjacent on each of `lines`: the elements of a list, or the columns of a grid."""

    size: int
    lines: range
    first: int
    width: int = 1  # tokens per item


class InputBuilder(InputSchema):
    """The base class of the builders. A subclass chooses the values."""

    max_record_attempts = 1  # a record that is rejected this many times is omitted

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[list[Token]] = [[]]
        self.unspaced_lines: set[int] = set()  # the lines whose characters have no separators
        self.sized_groups: list[RecordGroup | ItemGroup] = []
        self.sizes: dict[TokenPosition, Field] = {}
        self.turn_count_position: TokenPosition | None = None
        self.has_case_count = False
        # For each active `iterate_records`, the records after the current one.
        self._remaining_records: list[range] = []
        self._retry_count = 0  # how often the current record has been rejected
        self._is_record_rejected = False

    def build_input(self, puzzle: Puzzle) -> Self:
        puzzle.read_input(self)
        self.end_line()
        return self

    @property
    def text(self) -> str:
        lines = enumerate(self.lines[:-1])
        return "".join(
            ("" if index in self.unspaced_lines else " ").join(map(str, line)) + "\n" for index, line in lines
        )

    @property
    def next_position(self) -> TokenPosition:
        return len(self.lines) - 1, len(self.lines[-1])

    @abstractmethod
    def _choose_value(self, field: AnyField, likely: Sequence[Token]) -> Token: ...

    @abstractmethod
    def _choose_cells(
        self, field: Field | Choice[str], height: int, width: int, pieces: PieceCounts[Any], fixed: Mapping[Cell, Field]
    ) -> Sequence[Sequence[Token]]: ...

    def read_number(self, field: Field, likely: Sequence[int] = ()) -> int:
        return cast(int, self._append_value(field, likely))

    def read_choice[Option: (int, str)](self, field: Choice[Option], likely: Sequence[Option] = ()) -> Option:
        return cast(Option, self._append_value(field, likely))

    def read_word(self, field: Word, likely: Sequence[str] = ()) -> str:
        return cast(str, self._append_value(field, likely))

    def read_numbers(self, field: Field, count: int) -> list[int]:
        line, first = self.next_position
        self.sized_groups.append(ItemGroup(count, range(line, line + 1), first))
        return [self.read_number(field) for _ in range(count)]

    def read_tuples(self, count: int, *fields: Field) -> list[tuple[int, ...]]:
        line, first = self.next_position
        self.sized_groups.append(ItemGroup(count, range(line, line + 1), first, len(fields)))
        return [tuple(map(self.read_number, fields)) for _ in range(count)]

    def read_size(self, field: Field) -> int:
        position = self.next_position
        self.sizes[position] = field
        return SizeReference(self.read_number(field), position)

    def read_turn_count(self, field: Field) -> int:
        # A multi-case input has no single turn count.
        self.turn_count_position = None if self._remaining_records else self.next_position
        return self.read_size(field)

    def iterate_test_cases(self, field: Field) -> Iterator[int]:
        self.has_case_count = True
        return super().iterate_test_cases(field)

    def end_line(self, *, even_if_empty: bool = False) -> None:
        if self.lines[-1] or even_if_empty:
            self.lines.append([])

    def iterate_records(self, count: int) -> Iterator[int]:
        self.end_line()
        bounds, outer_state = [self.next_position[0]], (self._retry_count, self._is_record_rejected)
        self._remaining_records.append(range(0))
        for remaining_count in reversed(range(count)):
            self._remaining_records[-1], self._retry_count = range(remaining_count), 0
            while True:
                self._is_record_rejected = False
                yield len(bounds)
                self.end_line()
                if not self._is_record_rejected:
                    bounds.append(self.next_position[0])
                    break
                self.lines[bounds[-1] :] = [[]]
                self._retry_count += 1
                if self._retry_count >= self.max_record_attempts:
                    self._decrement_count(count)
                    break
        self._remaining_records.pop()
        self._retry_count, self._is_record_rejected = outer_state
        self.sized_groups.append(RecordGroup(count, bounds))

    def read_grid(
        self,
        field: Field,
        height: int,
        width: int,
        pieces: PieceCounts[int] = EMPTY_MAPPING,
        fixed: Mapping[Cell, Field] = EMPTY_MAPPING,
    ) -> Grid:
        return cast(Grid, self._append_grid(field, height, width, pieces, fixed))

    def read_letters(
        self, field: Choice[str], height: int, width: int, pieces: PieceCounts[str] = EMPTY_MAPPING
    ) -> dict[Cell, str]:
        rows = self._append_grid(field, height, width, pieces, EMPTY_MAPPING)
        self.unspaced_lines.update(range(self.next_position[0] - height, self.next_position[0]))
        return build_board(cast(list[list[str]], rows))

    def report_violation(self, id: str, message: Text) -> None:
        self.reject_input(id, message)

    def reject_input(self, id: str, message: Text) -> None:
        if not self._remaining_records:
            raise InputError(id, message)
        self._is_record_rejected = True

    def _append_value(self, field: AnyField, likely: Sequence[Token]) -> Token:
        if isinstance(field, Field) and field.low > field.high:
            self.reject_input("impossible_value", field.name)
            field = field.replace_high(field.low)
        value = self._choose_value(field, likely)
        self.lines[-1].append(value)
        return value

    def _append_grid(
        self, field: Field | Choice[str], height: int, width: int, pieces: PieceCounts[Any], fixed: Mapping[Cell, Field]
    ) -> list[list[Token]]:
        self.end_line()
        top_line, rows = (
            self.next_position[0],
            [list(row) for row in self._choose_cells(field, height, width, pieces, fixed)],
        )
        self.lines[-1:] = [*map(list, rows), []]
        self.sized_groups += (
            RecordGroup(height, list(range(top_line, top_line + height + 1))),
            ItemGroup(width, range(top_line, top_line + height), 0),
        )
        self._check_piece_counts(list(chain(*rows)), pieces)
        return rows

    def _decrement_count(self, count: int) -> None:
        if not isinstance(count, SizeReference):
            raise InputError("impossible_value", Text("an entry doesn't fit", "들어갈 자리가 없습니다"))
        line, offset = count.position
        self.lines[line][offset] = int(self.lines[line][offset]) - 1
