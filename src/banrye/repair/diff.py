"""Converts a patched text to the line edits that a `Repair` reports."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from banrye.model.results import Edit


def diff_lines(old_text: str, new_text: str) -> Iterator[Edit]:
    """An `Edit` replaces at least one whole line, so a pure insertion includes an adjacent line."""
    old, new = old_text.split("\n"), new_text.split("\n")
    hunks: list[tuple[int, int, int, int]] = []
    for tag, start, end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag == "insert" and start:
            start, new_start = start - 1, new_start - 1
        elif tag == "insert":
            end, new_end = end + 1, new_end + 1
        if tag != "equal":
            if hunks and start < hunks[-1][1]:
                start, _, new_start, _ = hunks.pop()
            hunks.append((start, end, new_start, new_end))
    for start, end, new_start, new_end in hunks:
        yield Edit(line=start + 1, old="\n".join(old[start:end]), new="\n".join(new[new_start:new_end]))
