"""The one representation of a change to source text."""

from collections.abc import Iterable
from typing import NamedTuple


class TextEdit(NamedTuple):
    """Replaces the characters from `start` up to `end` with `text`."""

    start: int
    end: int
    text: str


def apply_edits(text: str, edits: Iterable[TextEdit], start: int = 0, end: int | None = None) -> str:
    """Return `text[start:end]` with `edits` applied.

    Insertions at one offset keep their order. An edit that starts inside an earlier one is dropped.
    """
    parts: list[str] = []
    end = len(text) if end is None else end
    for edit in sorted(edits, key=lambda edit: edit[:2]):
        if start <= edit.start <= end:
            parts += text[start : edit.start], edit.text
            start = edit.end
    return "".join(parts) + text[start:end]
