"""Input shapes and size classes for generation, and the delta-debugging helpers for reduction passes."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import Enum
from random import Random
from typing import NamedTuple

from banrye.kit.fields import AnyField, Field, Token
from banrye.model.text import Text

Rows = Sequence[Sequence[Token]]  # the tokens of an input, line by line
ValuePools = dict[AnyField, Sequence[Token]]  # the values to sample for a field; repetition adds weight


class Size(Enum):
    SMALL = "small"  # fits on a screen
    MIXED = "mixed"  # each size independently at its minimum, at its maximum or between
    LARGEST = "largest"  # every size at its maximum


class GeneratorContext(Random):
    """A random number generator with a size class. `max_sizes` caps sizes by field name."""

    def __init__(self, seed: int | str | None, size: Size, max_sizes: Mapping[Text, int] | None = None) -> None:
        super().__init__(seed)
        self.size = size
        self._max_sizes = max_sizes or {}

    def pick_size(self, field: Field, small: int | None = None) -> int:
        """Return a value of the size `field` for this size class. `small` overrides `field.small`."""
        options = field.replace_high(
            max(field.low, min(field.high, self._max_sizes.get(field.name, field.high)))
        ).options
        if self.size is Size.LARGEST:
            return options[-1]
        small = small or field.small or field.high
        small_value = self.choice(options[: max(small - field.low, 0) // field.step + 1])
        if self.size is Size.SMALL:
            return small_value
        return self.choice((options[0], options[-1], small_value, self.choice(options), self.choice(options)))


class Shape(NamedTuple):
    """A named class of inputs.

    `generator` is value pools for the schema, or a function that returns value pools or a complete input. An illegal
    result is discarded and generated again.
    """

    id: str
    description: Text
    generator: ValuePools | Callable[[GeneratorContext], ValuePools | Rows]


RANDOM = Shape("random", Text("every value at random", "모든 값을 무작위로"), {})


def format_rows(rows: Iterable[Iterable[Token]]) -> str:
    """Format `rows` with single spaces, LF and a final newline, since many solutions use `split(' ')`."""
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


def generate_chunks(count: int) -> Iterator[range]:
    """Yield the index ranges that ddmin deletes from `count` items: halves first, single items last."""
    length = count // 2 or count
    while length:
        for start in reversed(range(0, count, length)):
            yield range(start, min(start + length, count))
        length //= 2


def generate_deletions[Item](items: Sequence[Item]) -> Iterator[list[Item]]:
    return ([*items[: chunk.start], *items[chunk.stop :]] for chunk in generate_chunks(len(items)))


def list_lower_values(value: int, low: int) -> list[int]:
    """Return replacements for `value` in ascending order from `low`, halving the gap as in a binary search."""
    gaps = ((value - low) >> halvings for halvings in range((value - low).bit_length()))
    return sorted({lower for lower in (low + 1, *(value - gap for gap in gaps)) if low <= lower < value})
