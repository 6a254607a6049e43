"""Random input generation from a schema, with swarm testing.

Uniformly sampled values seldom tie, repeat or reach a bound, which is where faults occur. Each input therefore chooses
a value distribution per field.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, cycle
from typing import Any

from banrye.generation.builder import InputBuilder
from banrye.kit.fields import AnyField, Choice, Field, Token
from banrye.kit.grid import Cell, list_cells
from banrye.kit.schema import PieceCounts
from banrye.kit.shapes import GeneratorContext, Size, ValuePools
from banrye.model.text import Text

ValueDistribution = Callable[[], float]  # returns the next value's quantile in the field's options, from 0 to 1

_MAX_BIASED_ATTEMPTS = 3
_MAX_GAP = 1000


class RandomBuilder(InputBuilder):
    max_record_attempts = 25

    def __init__(self, context: GeneratorContext, value_pools: ValuePools) -> None:
        super().__init__()
        self._context = context
        self._value_pools = {field.name: values for field, values in value_pools.items()}
        # Both are chosen per field name, at its first use.
        self._distributions = defaultdict[Text, ValueDistribution](lambda: _choose_distribution(context))
        self._is_small_by_field = defaultdict[Text, bool](
            lambda: context.random() < (0.9 if context.size is Size.SMALL else 0.3)
        )
        self._likely_probability = context.choice((0.6, 0.9, 1.0))  # of sampling from `likely`

    def read_cell(self, name: Text, height: int, width: int, *, first: int = 1, likely: Sequence[Cell] = ()) -> Cell:
        if likely and not self._retry_count and self._context.random() < self._likely_probability:
            cell = self._context.choice(likely)
        elif self._retry_count:  # the distributions may be confined to cells that are occupied
            cell = self._context.randrange(height), self._context.randrange(width)
        else:
            return super().read_cell(name, height, width, first=first)
        self.lines[-1] += (coordinate + first for coordinate in cell)
        return cell

    def read_increasing(self, field: Field) -> int:
        """Sample the gap from the previous value, leaving range for the remaining records. A value pool lists gaps."""
        earliest = self._restrict_to_increasing(field).low
        max_gap = (field.high - earliest + 1) // (
            len(self._remaining_records[-1]) + 1 if self._remaining_records else 1
        )
        gap = int(self._choose_value(field.replace_bounds(1, max(min(max_gap, _MAX_GAP), 1)), ()))
        time = self._last_values[field.name] = earliest + gap - 1
        self.lines[-1].append(time)
        return time

    def _choose_value(self, field: AnyField, likely: Sequence[Token]) -> Token:
        context, is_biased = self._context, self._retry_count < _MAX_BIASED_ATTEMPTS
        for pool, probability in (self._value_pools.get(field.name), 1.0), (likely, self._likely_probability):
            if pool and is_biased and context.random() < probability:
                value = context.choice(pool)
                if not isinstance(field, Field) or field.low <= int(value) <= field.high:
                    return value
        if isinstance(field, Field) and self.sizes.get(self.next_position) is field:
            return context.pick_size(field)
        options = self._choose_options(field)
        # Later retries favor low values, which are likelier to be accepted.
        quantile = self._distributions[field.name]() if is_biased else context.random() ** (self._retry_count / 4)
        return options[min(int(quantile * len(options)), len(options) - 1)]

    def _choose_cells(
        self, field: Field | Choice[str], height: int, width: int, pieces: PieceCounts[Any], fixed: Mapping[Cell, Field]
    ) -> Sequence[Sequence[Token]]:
        options = self._value_pools.get(field.name) or self._choose_options(field)
        weights = None if field.name in self._value_pools else self._choose_weights(len(options))
        rows = [self._context.choices(options, cum_weights=weights, k=width) for _ in range(height)]
        for (row, column), cell_field in fixed.items():
            rows[row][column] = self._choose_value(cell_field, ())
        free_cells = [cell for cell in list_cells(height, width) if cell not in fixed] if pieces else []
        tokens = [
            piece for piece, count in pieces.items() for _ in range(self._choose_piece_count(count, len(free_cells)))
        ]
        for (row, column), piece in zip(self._context.sample(free_cells, min(len(tokens), len(free_cells))), tokens):
            rows[row][column] = piece
        return rows

    def _choose_piece_count(self, count: int | range, cell_count: int) -> int:
        if isinstance(count, int):
            return count
        counts = range(count.start, max(min(count.stop, cell_count // 2), count.start + 1))
        return self._context.choice(
            (counts[0], counts[-1], self._context.choice(counts), self._context.choice(counts[:3]))
        )

    def _choose_options(self, field: AnyField) -> Sequence[Token]:
        if not isinstance(field, Field) or field.small is None:
            return field.options
        return (
            field.options[: max(field.small - field.low + 1, 1)]
            if self._is_small_by_field[field.name]
            else field.options
        )

    def _choose_weights(self, count: int) -> list[float] | None:
        """Return cumulative weights for `count` cell values: uniform (None), or skewed to the first or a random few."""
        context = self._context
        style = context.randrange(4)
        if style == 0:
            return None
        weights = [context.random() ** (1, 1, 4, 4)[style] + 1e-9 for _ in range(count)]
        weights[0] += sum(weights) * context.choice((0.5, 1, 4)) * (style % 2)
        return list(accumulate(weights))


def _choose_distribution(context: GeneratorContext) -> ValueDistribution:
    favorites, fraction = [context.random() for _ in range(context.randint(1, 4))], context.random()
    distributions: list[ValueDistribution] = [
        context.random,
        context.random,
        context.random,
        lambda: context.choice(favorites),
        cycle(favorites).__next__,
        lambda: 0 if context.random() < fraction else context.random(),
        lambda: context.random() * fraction,
        lambda: 1 - context.random() * fraction,
        lambda: context.choice((0, 1, context.random())),
    ]
    return context.choice(distributions)
