"""Field types of an input schema. A field's name may contain the placeholders `{index}`, `{row}` and `{column}`."""

from collections.abc import Sequence
from typing import NamedTuple

from banrye.model.text import Text

Token = int | str


class Field(NamedTuple):
    """An integer field.

    A value outside `low`..`high` is illegal, but is still solved if it is within `hard_min`..`hard_max`.
    """

    name: Text
    low: int
    high: int
    small: int | None = None  # the maximum in a small input; for an increasing field, the maximum gap
    hard_min: int | None = None
    hard_max: int | None = None
    step: int = 1  # the stride of generated values: 2 where a side must be odd

    def replace_bounds(self, low: int, high: int) -> Field:
        """Return a copy with bounds that depend on earlier input values."""
        return Field(self.name, low, high, *self[3:])

    def replace_high(self, high: int) -> Field:
        return Field(self.name, self.low, high, *self[3:])

    @property
    def options(self) -> Sequence[int]:
        return range(self.low, self.high + 1, self.step)

    @property
    def shrink_target(self) -> int:
        """The legal value nearest to 0. Negative cell values usually encode obstacles, so they are not simpler."""
        return int(min(max(0, self.low), self.high))


class Choice[Option: (int, str)](NamedTuple):
    """An enumerated field. `options` starts with the shrink target."""

    name: Text
    options: tuple[Option, ...]


class Word(NamedTuple):
    """A token that matches the regular expression `pattern`, which `name` should describe."""

    name: Text
    pattern: str
    options: tuple[str, ...]  # the values to generate, starting with the shrink target


AnyField = Field | Choice[int] | Choice[str] | Word
