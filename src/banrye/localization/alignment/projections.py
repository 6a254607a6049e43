"""Projections: flat tables of integers, which make variables comparable whatever data structure holds them.

Input: one variable's value, from either side. Output: the entries of each of its projections. For example,
`santas = [{"stun": 2}, {"stun": 0}]` has the projection `santas[{}].stun` with the entries `{(0,): 2, (1,): 0}`.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

from banrye.instrumentation.tracing import TraceValue

type Key = tuple[int, ...]  # () for a scalar, (index,) or (row, column)
type Entries = dict[Key, int]  # a missing key counts as 0

# "length" and "sum" aggregate a list. "histogram" counts a list's records by cell, which is their first two numbers.
type View = Literal["value", "length", "sum", "histogram"]

_MAX_DIMENSIONS = 2  # indices in a key


class Projection(NamedTuple):
    """One table of integers within a variable: a board, a field of every piece, or the piece count of each cell."""

    variable: str
    path: str  # from the variable to an integer, with {} for each index of the key: "[{}].stun"
    view: View = "value"

    @property
    def unqualified_name(self) -> str:
        """The variable's name without the `function:` prefix of a local."""
        return self.variable.rpartition(":")[2]

    @property
    def dimensions(self) -> int:
        return 2 if self.view == "histogram" else self.path.count("{}")

    def format_entry(self, key: Key) -> str:
        """Return the source expression for the entry at `key`."""
        return self.unqualified_name + self.path.format(*key)


def project_value(variable: str, value: TraceValue, max_record_length: int = 0) -> dict[Projection, Entries]:
    """Return every projection of `value`.

    A list of at most `max_record_length` items is also projected as a record, such as [row, column, health].
    """
    tables: defaultdict[tuple[str, View], Entries] = defaultdict(dict)

    def add_value(path: str, key: Key, value: TraceValue) -> None:
        if isinstance(value, int):
            tables[path, "value"][key] = value
        elif isinstance(value, list):
            add_list(path, key, value)
        elif isinstance(value, dict):
            add_dict(path, key, value)

    def add_list(path: str, key: Key, items: list[TraceValue]) -> None:
        tables[path, "length"][key] = len(items)
        is_flat = set(map(type, items)) <= {int}
        if len(key) < _MAX_DIMENSIONS and is_flat:
            tables[path + "[{}]", "value"].update({(*key, index): item for index, item in enumerate(items)})
        elif len(key) < _MAX_DIMENSIONS:
            for index, item in enumerate(items):
                add_value(path + "[{}]", (*key, index), item)
        elif is_flat:
            tables[path, "sum"][key] = sum(items)
        if len(items) <= max_record_length and (is_flat or (key and is_record(items))):
            for index, item in enumerate(items):
                add_value(f"{path}[{index}]", key, item)
        if not (key or (is_flat and items)):
            add_histogram(path, items)

    def add_dict(path: str, key: Key, items: dict[str, TraceValue]) -> None:
        for name, item in items.items():
            if name.isidentifier():
                add_value(f"{path}.{name}", key, item)
            elif len(item_key := (*key, *map(int, name.split(",")))) <= _MAX_DIMENSIONS:
                add_value(path + ("[{}, {}]" if "," in name else "[{}]"), item_key, item)
        if not key and not any(map(str.isidentifier, items)):
            tables[path, "length"][key] = len(items)
            add_histogram(path, list(items.values()))

    def add_histogram(path: str, items: list[TraceValue]) -> None:
        cells = [
            cell for record in filter(is_record, items) if len(cell := tuple(islice(_flatten_value(record), 2))) == 2
        ]
        if cells or not items:
            tables[path, "histogram"] = dict(Counter(cells))

    def is_record(value: TraceValue) -> bool:
        if not isinstance(value, list):
            return isinstance(value, dict)
        return len(value) + sum(len(item) - 1 for item in value if isinstance(item, list)) <= max_record_length

    add_value("", (), value)
    return {Projection(variable, path, view): entries for (path, view), entries in tables.items()}


def _flatten_value(value: TraceValue) -> Iterator[int]:
    if isinstance(value, int):
        yield value
    elif value:
        for item in value.values() if isinstance(value, dict) else value:
            yield from _flatten_value(item)
