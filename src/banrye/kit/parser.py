"""The input parser: an `InputSchema` that reads a user's text. Every diagnostic names the field and its line."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from banrye.kit.fields import AnyField, Choice, Field, Word
from banrye.kit.grid import Cell, Grid, build_board, split_rows
from banrye.kit.schema import EMPTY_MAPPING, InputSchema, PieceCounts
from banrye.kit.tokens import NUMBER, TokenStream, truncate_token
from banrye.model.errors import InputError, Notice, UnreadableInputError
from banrye.model.text import Text

_MAX_NUMBER_LENGTH = 18
_DIGIT_VALUES = bytes.maketrans(b"0123456789", bytes(range(10)))


class Parser(InputSchema):
    def __init__(self, tokens: TokenStream, position: int = 0) -> None:
        super().__init__()
        self._token_stream, self._tokens, self.position = tokens, tokens.tokens, position
        self._index = self._row = self._column = 0  # of the current value, for its field's name
        self._bound_violations: dict[Text, Notice] = {}  # only the first violation of each field is kept
        self._guarantee_violations: dict[str, Notice] = {}

    @property
    def problems(self) -> list[Notice]:
        return [*self._bound_violations.values(), *self._guarantee_violations.values()]

    def read_number(self, field: Field, likely: Sequence[int] = ()) -> int:
        token = self._read_token(field)
        value = self._parse_number(token, field)
        if not field.low <= value <= field.high:
            self._report_out_of_bounds(field, value, truncate_token(token))
        return value

    def read_choice[Option: (int, str)](self, field: Choice[Option], likely: Sequence[Option] = ()) -> Option:
        return self._parse_option(field, field.options, self._read_token(field))

    def read_word(self, field: Word, likely: Sequence[str] = ()) -> str:
        token = self._read_token(field)
        if not re.fullmatch(field.pattern, token):
            message = Text("{word} can't be {name}.", "형식에 맞지 않는 값이 있습니다: {word}. 여기에 올 값: {name}.")
            raise self.build_error(
                "impossible_value",
                message.format(word=repr(truncate_token(token)), name=self._format_field_name(field)),
            )
        return token

    def read_numbers(self, field: Field, count: int) -> list[int]:
        if (numbers := self._read_numbers_in_bulk(field, count)) is not None:
            return numbers
        return [self.read_number(field) for _ in self.iterate_records(count)]

    def end_line(self, *, even_if_empty: bool = False) -> None:
        """Do nothing: line breaks are not significant in a user's input."""

    def iterate_records(self, count: int) -> Iterator[int]:
        outer_index = self._index
        for self._index in range(1, count + 1):
            yield self._index
        self._index = outer_index

    def read_rows(self, count: int, *fields: Field) -> list[tuple[int, ...]]:
        width = len(fields)
        tokens = self._tokens[self.position : self.position + count * width]
        if len(tokens) == count * width > 0 and _are_unsigned_integers(tokens):
            columns = [list(map(int, tokens[offset::width])) for offset in range(width)]
            if all(field.low <= min(column) and max(column) <= field.high for field, column in zip(fields, columns)):
                self.position += len(tokens)
                return list(zip(*columns))
        return super().read_rows(count, *fields)

    def read_grid(
        self,
        field: Field,
        height: int,
        width: int,
        pieces: PieceCounts[int] = EMPTY_MAPPING,
        fixed: Mapping[Cell, Field] = EMPTY_MAPPING,
    ) -> Grid:
        if not fixed and (cells := self._read_numbers_in_bulk(field, height * width)):
            grid = split_rows(cells, width)
        else:
            grid = [self._read_grid_row(field, row, width, pieces, fixed) for row in range(height)]
        if pieces:
            self._check_piece_counts(list(chain(*grid)), pieces)
        return grid

    def read_letters(
        self, field: Choice[str], height: int, width: int, pieces: PieceCounts[str] = EMPTY_MAPPING
    ) -> dict[Cell, str]:
        rows: list[list[str]] = []
        for self._row in range(1, height + 1):
            row = ""
            while len(row) < width:  # the characters may be separated by spaces
                self._column = len(row) + 1
                row += self._read_token(field)
            if len(row) > width:
                message = Text(
                    f"row {self._row} doesn't have {width} characters.",
                    f"{self._row}행의 글자 수가 {width}개가 아닙니다.",
                )
                raise self.build_error("impossible_value", message)
            rows.append([])
            for self._column, letter in enumerate(row, 1):
                rows[-1].append(self._parse_option(field, (*field.options, *pieces), letter))
        self._check_piece_counts(list(chain(*rows)), pieces)
        return build_board(rows)

    def report_violation(self, id: str, message: Text) -> None:
        if id not in self._guarantee_violations:
            # Inside `iterate_records`, the violation belongs to one line. Elsewhere it belongs to a whole board, and
            # `message` names the cell.
            located_message = (
                self._token_stream.add_location(message, self.position) if self._index else _capitalize_message(message)
            )
            self._guarantee_violations[id] = Notice(id, located_message)

    def reject_input(self, id: str, message: Text) -> None:
        raise self.build_error(id, message)

    def build_error(self, id: str, message: Text) -> InputError:
        """Return an `InputError` located at the line of the last token read."""
        return InputError(id, self._token_stream.add_location(message, self.position))

    def expect_end(self) -> None:
        """Raise `InputError` if any token is unread."""
        if extra_count := len(self._tokens) - self.position:
            token = self._tokens[self.position]
            self.position += 1
            if not NUMBER.fullmatch(token):
                raise self._build_non_number_error(token)
            message = Text(
                f"the input is complete, yet it goes on with {truncate_token(token)} ({extra_count:,} too many). "
                "Check the sizes in its first line.",
                f"입력이 끝난 뒤에 값이 {extra_count:,}개 더 있습니다(첫 값: {truncate_token(token)}). "
                "첫 줄의 크기를 확인하세요.",
            )
            raise self.build_error("too_many_numbers", message)

    def _read_numbers_in_bulk(self, field: Field, count: int) -> list[int] | None:
        """Fast path for reading `count` numbers. Return None if any needs a diagnostic from the token-by-token path."""
        tokens = self._tokens[self.position : self.position + count]
        if len(tokens) < count:
            return None
        digits = "".join(tokens).encode(errors="replace")
        if len(digits) == count and not digits.translate(
            None, b"0123456789"[max(field.low, 0) : max(field.high + 1, 0)]
        ):
            numbers = list(digits.translate(_DIGIT_VALUES))
        elif _are_unsigned_integers(tokens):
            numbers = list(map(int, tokens))
            if min(numbers) < field.low or max(numbers) > field.high:
                return None
        else:
            return None
        self.position += count
        return numbers

    def _read_grid_row(
        self, field: Field, row: int, width: int, pieces: PieceCounts[int], fixed: Mapping[Cell, Field]
    ) -> list[int]:
        if all(row != fixed_row for fixed_row, _ in fixed) and (numbers := self._read_numbers_in_bulk(field, width)):
            return numbers
        self._row, numbers = row + 1, []
        for self._column in range(1, width + 1):
            cell_field = fixed.get((row, self._column - 1), field)
            token = self._read_token(cell_field)
            numbers.append(value := self._parse_number(token, cell_field))
            if not cell_field.low <= value <= cell_field.high and (value not in pieces or cell_field is not field):
                self._report_out_of_bounds(cell_field, value, truncate_token(token))
        return numbers

    def _read_token(self, field: AnyField) -> str:
        if self.position == len(self._tokens):
            message = Text("the input ends before {name}.", "입력이 중간에 끝났습니다. 빠진 값: {name}.")
            raise self.build_error("too_few_numbers", message.format(name=self._format_field_name(field)))
        self.position += 1
        return self._tokens[self.position - 1]

    def _parse_number(self, token: str, field: AnyField) -> int:
        if not (token.isdecimal() or NUMBER.fullmatch(token)):
            expected = Text("Expected here: {name}.", "여기에 올 값: {name}.")
            raise self._build_non_number_error(token, expected.format(name=self._format_field_name(field)))
        # int() rejects thousands of digits, so a long token saturates at a value beyond every bound.
        return (
            int(token) if len(token) <= _MAX_NUMBER_LENGTH else (-1 if token[0] == "-" else 1) * 10**_MAX_NUMBER_LENGTH
        )

    def _parse_option[Option: (int, str)](self, field: AnyField, options: Sequence[Option], token: str) -> Option:
        spellings = (
            [self._parse_number(token, field)] if isinstance(options[0], int) else [token, token.upper(), token.lower()]
        )
        for spelling in spellings:
            if spelling in options:
                return options[options.index(spelling)]
        message = Text(
            "{name} is {word}, but must be one of {options}.", "{name} 값이 {word}입니다. 가능한 값: {options}."
        )
        values = {
            "name": self._format_field_name(field),
            "word": repr(truncate_token(token)),
            "options": " ".join(map(str, options)),
        }
        raise self.build_error("impossible_value", message.format(**values))

    def _build_non_number_error(self, token: str, *details: Text) -> UnreadableInputError:
        display_text = repr(truncate_token(token))  # repr() also escapes control characters
        message = Text(f"{display_text} is not a whole number.", f"정수가 아닌 값이 있습니다: {display_text}.")
        return UnreadableInputError(
            "not_a_number", self._token_stream.add_location(sum(details, message), self.position)
        )

    def _report_out_of_bounds(self, field: Field, value: int, display_text: str) -> None:
        hard_min = field.low if field.hard_min is None else field.hard_min
        is_solvable = hard_min <= value <= (field.high if field.hard_max is None else field.hard_max)
        if is_solvable and field.name in self._bound_violations:
            return
        bounds = Text(f"{field.low} to {field.high}", f"{field.low} 이상 {field.high} 이하여야 합니다")
        if field.low == field.high:
            bounds = Text(str(field.low), f"{field.low}만 가능합니다")
        message = Text("{name} is {value}, but must be {bounds}.", "{name} 값이 {value}입니다. {bounds}.")
        message = message.format(name=self._format_field_name(field), value=display_text, bounds=bounds)
        if is_solvable:
            self._bound_violations[field.name] = Notice(
                "out_of_bounds", self._token_stream.add_location(message, self.position)
            )
        elif field.hard_max is not None and value > field.hard_max:
            limit = Text(f"banrye's limit is {field.hard_max:,}.", f"banrye는 {field.hard_max:,}까지만 처리합니다.")
            raise self.build_error("too_large", message + limit)
        else:
            raise self.build_error("impossible_value", message)

    def _format_field_name(self, field: AnyField) -> Text:
        return field.name.format(index=self._index, row=self._row, column=self._column)


def _are_unsigned_integers(tokens: list[str]) -> bool:
    return "".join(tokens).isdecimal() and max(map(len, tokens)) <= _MAX_NUMBER_LENGTH


def _capitalize_message(message: Text) -> Text:
    return Text(message.en[:1].upper() + message.en[1:], message.ko)
