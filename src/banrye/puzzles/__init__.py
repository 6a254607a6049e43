"""The puzzle registry. Each module here defines `PUZZLE`, and its name is the puzzle's id.

The index names.tsv, which tools/refresh.py generates, lets puzzles be found and listed without importing them.
"""

import re
import unicodedata
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from banrye.kit.puzzle import Puzzle, PuzzleMetadata
from banrye.model.errors import BanryeError
from banrye.model.text import Text

PUZZLE_DIRECTORY = Path(__file__).parent
INDEX_PATH = PUZZLE_DIRECTORY / "names.tsv"

# A name within a judge's URL, or a number with a prefix or suffix, as in `백준 21611번` or `boj21611`.
_DECORATED_NAME = r"(?i).*/problems?/([^/?#]+).*|(?:.*boj\.kr/|백준|boj|baekjoon)?[\s_-]*(\d+)\s*번?"
_MIN_TYPO_LENGTH = 4  # in keystrokes; in a shorter name, one typo gives a different word


class IndexEntry(NamedTuple):
    """One line of names.tsv."""

    id: str
    title: Text
    exam: str | None
    kind: str
    source: str
    aliases: tuple[str, ...]

    @classmethod
    def from_metadata(cls, metadata: PuzzleMetadata) -> IndexEntry:
        return cls(metadata.id, metadata.title, metadata.exam, metadata.kind, metadata.source, tuple(metadata.aliases))

    @classmethod
    def from_line(cls, line: str) -> IndexEntry:
        id, english, korean, exam, kind, source, *aliases = line.split("\t")
        return cls(id, Text(english, korean), exam or None, kind, source, tuple(aliases))

    def format_line(self) -> str:
        return "\t".join(
            [self.id, self.title.en, self.title.ko, self.exam or "", self.kind, self.source, *self.aliases]
        )


@cache
def list_puzzle_ids() -> tuple[str, ...]:
    return tuple(sorted(path.stem.replace("_", "-") for path in PUZZLE_DIRECTORY.glob("[!_]*.py")))


def load_all_puzzles() -> list[Puzzle[Any]]:
    return [_load_puzzle(id) for id in list_puzzle_ids()]


@cache
def load_index() -> tuple[IndexEntry, ...]:
    """Return an entry for every puzzle. Only a puzzle that is missing from the index is imported."""
    indexed = {entry.id: entry for entry in map(IndexEntry.from_line, INDEX_PATH.read_text("utf-8").splitlines())}
    return tuple(indexed.get(id) or IndexEntry.from_metadata(_load_puzzle(id).metadata) for id in list_puzzle_ids())


def find_puzzle(name: str) -> Puzzle[Any]:
    """Return the puzzle whose id, title or alias is `name`, ignoring letter case and spacing."""
    id = name if name in list_puzzle_ids() else resolve_puzzle_id(name)
    if id is None:
        raise _build_unknown_puzzle_error(name)
    return _load_puzzle(id)


def resolve_puzzle_id(name: str) -> str | None:
    id = _build_name_index().get(normalize_name(name))
    if id is None and (match := re.fullmatch(_DECORATED_NAME, name)):
        return _build_name_index().get(normalize_name(match[1] or match[2]))
    return id


@cache
def find_base_ids(id: str) -> list[str]:
    """Return the ids of the puzzles that puzzle `id` imports. Scanning its source is faster than importing it."""
    source = (PUZZLE_DIRECTORY / f"{id.replace('-', '_')}.py").read_bytes()
    names = re.findall(rb"\nfrom banrye\.puzzles(?: import |\.)(\w+)", source)
    return [other for name in names if (other := name.decode().replace("_", "-")) in list_puzzle_ids()]


def find_variant_ids(id: str) -> list[str]:
    """Return the ids of the base puzzle and the variants of puzzle `id`."""
    return [other for other in list_puzzle_ids() if other in find_base_ids(id) or id in find_base_ids(other)]


def list_names(metadata: PuzzleMetadata | IndexEntry) -> list[str]:
    return list(
        dict.fromkeys(map(normalize_name, (metadata.id, metadata.title.en, metadata.title.ko, *metadata.aliases)))
    )


def normalize_name(name: str) -> str:
    # NFC, because macOS stores Hangul file names in decomposed form.
    return "".join(filter(str.isalnum, unicodedata.normalize("NFC", name).casefold()))


@cache
def _build_name_index() -> dict[str, str]:
    return {name: entry.id for entry in load_index() for name in list_names(entry)}


@cache
def _load_puzzle(id: str) -> Puzzle[Any]:
    puzzle: Puzzle[Any] = import_module(f"{__name__}.{id.replace('-', '_')}").PUZZLE
    return puzzle


def _build_unknown_puzzle_error(name: str) -> BanryeError:
    if same_title_entries := [
        entry for entry in load_index() if normalize_name(entry.title.ko.partition(" (")[0]) == normalize_name(name)
    ]:
        choices = ", ".join(f"{entry.id} = {entry.title.ko}" for entry in same_title_entries)
        message = Text(
            f"The judges have different puzzles called {name!r}. Choose one: {choices}.",
            f"사이트마다 규칙이 다른 문제입니다: {name!r}. 하나를 고르세요: {choices}.",
        )
        return BanryeError("unknown_puzzle", message)
    message = Text(f"banrye has no puzzle {name!r}.", f"banrye에 없는 문제입니다: {name!r}.")
    suggested_id = next(
        (id for known_name, id in _build_name_index().items() if _is_mistyped(normalize_name(name), known_name)), None
    )
    if suggested_id:
        message += Text(f"Did you mean {suggested_id}?", f"혹시 {suggested_id} 문제를 찾으시나요?")
    advice = Text(
        "`banrye list` shows those that it has. For any other, `banrye hunt --reference` compares your solution "
        "with an accepted one.",
        "문제 목록은 `banrye list`로 봅니다. "
        "목록에 없는 문제는 `banrye hunt --reference`로 정답 코드와 비교할 수 있습니다.",
    )
    return BanryeError("unknown_puzzle", message + advice)


def _is_mistyped(name: str, known_name: str) -> bool:
    """Return whether `name` has the digits of `known_name`, and differs from it by at most one keystroke."""
    from difflib import SequenceMatcher

    if list(filter(str.isdecimal, name)) != list(filter(str.isdecimal, known_name)):
        return False
    typed, expected = (unicodedata.normalize("NFD", text) for text in (name, known_name))  # one jamo per keystroke
    matching_length = sum(block.size for block in SequenceMatcher(None, typed, expected).get_matching_blocks())
    return len(typed) >= _MIN_TYPO_LENGTH and matching_length >= max(len(typed), len(expected)) - 1
