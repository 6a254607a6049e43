"""A seeded fault is a correct program and the edits that break it."""

from pathlib import Path
from typing import NamedTuple

PROGRAMS_DIRECTORY = Path(__file__).parent / "programs"

Edit = tuple[str, str]  # (old, new), applied in order


class CorrectProgram(NamedTuple):
    """Its edits only adapt the file to the puzzle or add debug output."""

    puzzle: str
    program: str  # a file name in PROGRAMS_DIRECTORY
    edits: list[Edit]

    def seed_fault(self, name, phase, function, *edits, mistakes=()):
        return SeededFault(
            f"{self.puzzle}-{name}", self.puzzle, self.program, [*self.edits, *edits], mistakes, phase, function
        )

    def seed_mistake(self, mistake_id, phase, function, *edits):
        return self.seed_fault(mistake_id, phase, function, *edits, mistakes=(mistake_id,))


class SeededFault(NamedTuple):
    id: str
    puzzle: str
    program: str
    edits: list[Edit]
    mistakes: tuple[str, ...]  # ids of the puzzle's known mistakes; empty for any other fault
    # The phase in which the board first differs. "output" if only the answer does; None for a crash, or if it varies.
    phase: str | None
    # The function that writes or returns the first wrong board, which need not contain the edit. None if it varies.
    function: str | None


def build_source(fault: SeededFault | CorrectProgram) -> str:
    source = (PROGRAMS_DIRECTORY / fault.program).read_text("utf-8")
    for old, new in fault.edits:
        if source.count(old) != 1:
            raise ValueError(f"{old!r} occurs {source.count(old)} times in {fault.program}, expected once")
        source = source.replace(old, new)
    return source
