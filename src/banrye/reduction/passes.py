"""Reduction passes for any puzzle. They edit a parsed input, so they also apply to inputs that a user supplied.

A pass yields candidates, which need not be legal: `InputNormalizer` fits them to the schema, and the reducer discards
those that remain illegal.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import product

from banrye.generation.builder import ItemGroup, RecordGroup, SizeReference, TokenPosition
from banrye.generation.parsed_input import EditedLines, ParsedInput, clamp_value
from banrye.kit.fields import AnyField, Field, Token
from banrye.kit.shapes import generate_chunks, list_lower_values

Reduction = Callable[[], EditedLines]  # lazy, because a large input has thousands of candidates
Reductions = Iterator[Reduction]


def truncate_sizes(parsed_input: ParsedInput) -> Reductions:
    """Lower each size by deleting its trailing elements, starting with the turn count."""
    for position in sorted(parsed_input.sizes, key=lambda position: position != parsed_input.turn_count_position):
        size, field = parsed_input.get_integer(position), parsed_input.sizes[position]
        doubled_sizes = (field.low + field.step * 2**power for power in range(size.bit_length()))
        for new_size in sorted({*list_lower_values(size, field.low), *doubled_sizes, size - field.step}):
            if field.low <= new_size < size:
                yield partial(truncate_input, parsed_input, position, new_size)


def delete_chunks(parsed_input: ParsedInput) -> Reductions:
    """Lower each size by deleting elements from both ends, which keeps the center, and then ddmin chunks."""
    for position, field in parsed_input.sizes.items():
        size = parsed_input.get_integer(position)
        for length in list_lower_values((size - field.low) // 2 + 1, 1)[::-1]:
            ends = [*range(length), *range(size - length, size)]
            yield partial(_delete_indices, parsed_input, position, ends, ends)
        is_square = _is_square_size(parsed_input, position)
        for chunk in generate_chunks(size):
            if size - len(chunk) >= field.low and len(chunk) % field.step == 0:
                alternatives = [chunk, range(len(chunk)), range(size - len(chunk), size)] if is_square else [chunk]
                pairs = dict.fromkeys([*product([chunk], alternatives), *product(alternatives, [chunk])])
                yield from (partial(_delete_indices, parsed_input, position, rows, columns) for rows, columns in pairs)


def sort_lines(parsed_input: ParsedInput) -> Reductions:
    """Sort each record group, so that a counterexample is unsorted only if the failure requires it."""
    grid_start_lines = {group.lines.start for group in parsed_input.sized_groups if isinstance(group, ItemGroup)}
    for group in parsed_input.sized_groups:
        if isinstance(group, RecordGroup) and group.bounds[0] not in grid_start_lines:
            yield partial(_sort_line_range, parsed_input, group.bounds[0], group.bounds[-1])


def reset_values(parsed_input: ParsedInput) -> Reductions:
    """Set chunks of each field's values to the field's shrink target."""
    positions_by_field = defaultdict(list)
    for position in _list_reducible_positions(parsed_input):
        positions_by_field[parsed_input.value_infos[position].field.name].append(position)
    for positions in positions_by_field.values():
        for chunk in [range(len(positions)), *(chunk for chunk in generate_chunks(len(positions)) if len(chunk) > 1)]:
            yield partial(_replace_values, parsed_input, dict.fromkeys(positions[chunk.start : chunk.stop]))


def minimize_values(parsed_input: ParsedInput) -> Reductions:
    """Lower equal values together, since an id must change at every use, and then each value separately."""
    positions, positions_by_value = _list_reducible_positions(parsed_input), defaultdict(list)
    for position in positions:
        positions_by_value[parsed_input.get_token(position)].append(position)
    for group in (
        *(group for group in positions_by_value.values() if len(group) > 1),
        *([position] for position in positions),
    ):
        for value in _list_simpler_values(parsed_input.get_token(group[0]), parsed_input.value_infos[group[0]].field):
            yield partial(_replace_values, parsed_input, dict.fromkeys(group, value))


def shorten_time_gaps(parsed_input: ParsedInput) -> Reductions:
    """Shorten one gap between increasing values, and keep the other gaps."""
    time_positions = [position for position, value_info in parsed_input.value_infos.items() if value_info.is_time]
    for index, position in enumerate(time_positions):
        for earlier_time in _list_simpler_values(
            parsed_input.get_token(position), parsed_input.value_infos[position].field
        ):
            yield partial(
                _shift_values,
                parsed_input,
                time_positions[index:],
                int(earlier_time) - parsed_input.get_integer(position),
            )


def truncate_input(parsed_input: ParsedInput, position: TokenPosition, new_size: int) -> EditedLines:
    """Return the lines with the size at `position` lowered to `new_size`, and the trailing elements deleted."""
    deleted_count = parsed_input.get_integer(position) - new_size
    ends = [
        (group, range(max(group.size - deleted_count, 0), group.size))
        for group in _find_sized_groups(parsed_input, position)
    ]
    return _delete_elements(_replace_values(parsed_input, {position: new_size}), ends)


def _delete_indices(
    parsed_input: ParsedInput, position: TokenPosition, rows: Sequence[int], columns: Sequence[int]
) -> EditedLines:
    """Delete `rows` and `columns` from the groups sized by `position`, and renumber coordinates and record ids."""
    groups = _find_sized_groups(parsed_input, position)
    deleted_ids = _find_record_ids(parsed_input, position, groups, rows) or rows
    changes: dict[TokenPosition, Token | None] = {}
    for value_position, (field, is_column, _) in parsed_input.value_infos.items():
        if isinstance(field, Field) and _is_size_reference(field.high, position):
            value = parsed_input.get_integer(value_position)
            changes[value_position] = value - bisect_left(
                columns if is_column else deleted_ids, value - (field.low > 0)
            )
    lines = _replace_values(parsed_input, changes | {position: parsed_input.get_integer(position) - len(rows)})
    return _delete_elements(lines, [(group, columns if isinstance(group, ItemGroup) else rows) for group in groups])


def _find_record_ids(
    parsed_input: ParsedInput,
    position: TokenPosition,
    groups: Sequence[RecordGroup | ItemGroup],
    deleted_indices: Sequence[int],
) -> list[int]:
    """Return the 0-based ids of the records at `deleted_indices`, or [] unless each starts with a unique id."""
    for group in groups:
        if isinstance(group, RecordGroup) and group.size == parsed_input.get_integer(position):
            record_ids = [parsed_input.lines[line][0] for line in group.bounds[:-1]]
            value_info = parsed_input.value_infos.get((group.bounds[0], 0))
            if (
                value_info
                and isinstance(value_info.field, Field)
                and _is_size_reference(value_info.field.high, position)
                and len(set(record_ids)) == group.size
            ):
                return sorted(int(record_ids[index]) - 1 for index in deleted_indices)
    return []


def _delete_elements(
    lines: list[list[Token | None]], deletions: Sequence[tuple[RecordGroup | ItemGroup, Sequence[int]]]
) -> EditedLines:
    deleted_offsets: defaultdict[int, set[int]] = defaultdict(set)
    for group, indices in deletions:
        for index in (index for index in indices if index < group.size):
            if isinstance(group, RecordGroup):
                for line in range(group.bounds[index], group.bounds[index + 1]):
                    lines[line] = []
            else:
                first = group.first + index * group.width
                for line in group.lines:
                    deleted_offsets[line].update(range(first, first + group.width))
    for line, offsets in deleted_offsets.items():
        lines[line] = [value for offset, value in enumerate(lines[line]) if offset not in offsets]
    return lines


def _replace_values(
    parsed_input: ParsedInput, changes: Mapping[TokenPosition, Token | None]
) -> list[list[Token | None]]:
    lines: list[list[Token | None]] = [list(line) for line in parsed_input.lines]
    for (line, offset), value in changes.items():
        lines[line][offset] = value
    return lines


def _shift_values(parsed_input: ParsedInput, positions: Sequence[TokenPosition], offset: int) -> EditedLines:
    return _replace_values(
        parsed_input, {position: parsed_input.get_integer(position) + offset for position in positions}
    )


def _sort_line_range(parsed_input: ParsedInput, start: int, stop: int) -> EditedLines:
    records = sorted(parsed_input.lines[start:stop], key=lambda line: str(line[0]).zfill(20))
    return [*parsed_input.lines[:start], *records, *parsed_input.lines[stop:]]


def _list_reducible_positions(parsed_input: ParsedInput) -> list[TokenPosition]:
    """Return the positions of the values that are not yet at their shrink target, except sizes and colors.

    Lowering the colors of a full board makes it no easier to read, and makes different steps look alike.
    """
    item_lines = {line for group in parsed_input.sized_groups if isinstance(group, ItemGroup) for line in group.lines}

    def is_color_field(position: TokenPosition, field: AnyField) -> bool:
        return (
            position[0] in item_lines
            and isinstance(field, Field)
            and 0 < field.low < field.high < 10
            and not field.small
        )

    values = (
        (position, value_info)
        for position, value_info in parsed_input.value_infos.items()
        if position not in parsed_input.sizes and not is_color_field(position, value_info.field)
    )
    return [
        position
        for position, value_info in values
        if parsed_input.get_token(position) != clamp_value(None, value_info.field)
    ]


def _list_simpler_values(value: Token, field: AnyField) -> Sequence[Token]:
    if isinstance(field, Field):
        sign = -1 if int(value) < 0 else 1
        return [sign * magnitude for magnitude in list_lower_values(abs(int(value)), abs(field.shrink_target))]
    options: Sequence[Token] = field.options
    return options[: options.index(value)] if value in options else options


def _find_sized_groups(parsed_input: ParsedInput, position: TokenPosition) -> list[RecordGroup | ItemGroup]:
    return [group for group in parsed_input.sized_groups if _is_size_reference(group.size, position)]


def _is_square_size(parsed_input: ParsedInput, position: TokenPosition) -> bool:
    """Return whether the size at `position` counts both rows and columns."""
    if len({type(group) for group in _find_sized_groups(parsed_input, position)}) == 2:
        return True
    coordinates = (
        value_info
        for value_info in parsed_input.value_infos.values()
        if isinstance(value_info.field, Field) and _is_size_reference(value_info.field.high, position)
    )
    return len({value_info.is_column for value_info in coordinates}) == 2


def _is_size_reference(number: int, position: TokenPosition) -> bool:
    """Return whether `number` is the size at `position`, plus or minus a constant."""
    return isinstance(number, SizeReference) and number.position == position
