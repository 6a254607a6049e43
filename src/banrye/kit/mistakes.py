"""Known mistakes, each defined as a textual mutation of a puzzle's reference solution."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from banrye.model.text import Text

# Maps a substring that occurs exactly once in the section `# The rules` to its replacement. Continuation lines of a
# replacement get the indentation of its first line. A replacement may use the puzzle module's names, and those in
# grid.py, bfs.py and this module.
Edits = Mapping[str, str]


@dataclass(frozen=True, eq=False)
class Mistake:
    """A misreading of the rules that occurs in real solutions. The corpus input with the same `id` exposes it."""

    id: str
    phase: str | None  # the phase in which the state diverges; None if only the output differs
    edits: Edits
    title: Text
    explanation: Text  # the correct rule, then what the program does instead
    variants: Sequence[Edits] = ()  # alternatives that differ in a detail, such as search order

    @property
    def all_variants(self) -> list[Mistake]:
        return [self, *(replace(self, edits=edits) for edits in self.variants)]


class NonTerminationError(Exception):
    """Raised by a reference mutant where a program with the same mistake would never terminate."""


class StepLimitError(Exception):
    """A reference mutant was stopped, though it might have terminated. The argument is the reason, as a `Text`."""
