"""Descriptions of each field's bounds, derived by running a puzzle's input schema on sample inputs."""

from itertools import islice

from banrye.generation.builder import SizeReference
from banrye.generation.generators import generate_tests
from banrye.generation.parsed_input import ParsedInput, parse_structure
from banrye.kit.fields import AnyField, Field, Word
from banrye.kit.puzzle import Puzzle
from banrye.kit.schema import describe_count
from banrye.kit.shapes import Size
from banrye.model.text import Text

_SAMPLE_COUNT = 30  # enough to cover every record type


def describe_bounds(puzzle: Puzzle) -> dict[Text, Text]:
    declared_fields = {
        field.name: field for field in puzzle.simulate_case.__globals__.values() if isinstance(field, Field)
    }
    descriptions: dict[Text, dict[Text, AnyField]] = {}
    for test in islice(generate_tests(puzzle, Size.SMALL, "bounds"), _SAMPLE_COUNT):
        parsed_input = parse_structure(puzzle, test.text)
        for field, _, is_time in parsed_input.value_infos.values():
            description = (
                _INCREASING_BOUNDS.format(bounds=_describe_field(declared_fields.get(field.name, field), parsed_input))
                if is_time
                else _describe_field(field, parsed_input)
            )
            descriptions.setdefault(field.name, {})[description] = field
    return {
        name.format(index="i", row="r", column="c"): _merge_descriptions(alternatives, declared_fields.get(name))
        for name, alternatives in descriptions.items()
    }


_INCREASING_BOUNDS = Text("{bounds}, each greater than the last", "{bounds}, 오름차순")
_DEPENDENT_BOUNDS = Text("{low} to {high}, as far as earlier values allow", "{low}~{high}, 앞의 값에 따라 제한됨")


def _merge_descriptions(alternatives: dict[Text, AnyField], declared_field: Field | None) -> Text:
    if len(alternatives) == 1:
        return next(iter(alternatives))
    if declared_field:
        return _DEPENDENT_BOUNDS.format(low=declared_field.low, high=declared_field.high)
    return Text("as earlier values allow", "앞의 값에 따라 정해짐")


def _describe_field(field: AnyField, parsed_input: ParsedInput) -> Text:
    if isinstance(field, Word):
        return Text(f"such as {field.options[0]}", f"예: {field.options[0]}")
    if isinstance(field, Field):
        low, high = (_format_bound(bound, parsed_input) for bound in (field.low, field.high))
        description = Text(low, low) if low == high else Text(f"{low} to {high}", f"{low}~{high}")
    else:
        description = Text(*[", ".join(map(str, field.options))] * 2)
    for piece, count in parsed_input.pieces.get(field.name, {}).items():
        template = Text("{words}; and {piece} in {count} of the cells", "{words}, 그리고 값이 {piece}인 칸 {count}개")
        description = template.format(words=description, piece=piece, count=describe_count(count))
    return description


def _format_bound(bound: int, parsed_input: ParsedInput) -> str:
    """Format `bound` as a number or, if it refers to a size, as that size's symbol with an offset."""
    if not isinstance(bound, SizeReference):
        return f"{bound:,}"
    offset = int(bound) - parsed_input.get_integer(bound.position)
    return parsed_input.sizes[bound.position].name.en.split()[0] + (f"{offset:+}" if offset else "")
