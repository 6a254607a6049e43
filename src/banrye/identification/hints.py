"""Metadata hints: longest-match lookup of puzzle names in a file's path and comments."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import PurePath

from banrye.languages.c_family.lexer import COMMENT
from banrye.model.program import SourceCode
from banrye.puzzles import resolve_puzzle_id

_WORD = re.compile(r"\d+|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\dA-Za-z_]+")  # splits `Boj21611번` into three words
_MAX_NAME_WORDS = 10
_MAX_PARENT_DIRECTORIES = 2  # higher directories are likelier to name a user or a project
_MAX_COMMENT_LENGTH = 5000

# A regular expression, because this also reads source that does not parse, and treats docstrings as comments.
_PYTHON_COMMENT = r"#.*|\"\"\"[\s\S]*?\"\"\"|'''[\s\S]*?'''"


def find_path_hints(path: PurePath) -> list[str]:
    """Return the puzzle ids in the file name or, if it has none, in the nearest directory name that has any."""
    names = [path.stem, *(directory.name for directory in path.parents[:_MAX_PARENT_DIRECTORIES])]
    return next((ids for name in names if (ids := list(dict.fromkeys(_find_mentioned_ids(name))))), [])


def find_comment_hints(code: SourceCode | None) -> list[str]:
    if code is None:
        return []
    comments = re.findall(_PYTHON_COMMENT if code.language == "python" else COMMENT, code.text)
    lines = "\n".join(comments)[:_MAX_COMMENT_LENGTH].splitlines()
    return list(dict.fromkeys(id for line in lines for id in _find_mentioned_ids(line)))


def _find_mentioned_ids(text: str) -> Iterator[str]:
    """Yield the ids of the puzzles named in `text`. The longest run of words wins, as titles share prefixes."""
    words = _WORD.findall(unicodedata.normalize("NFC", text))
    while words:
        names = (
            (length, resolve_puzzle_id("".join(words[:length])))
            for length in range(min(len(words), _MAX_NAME_WORDS), 0, -1)
        )
        length, id = next(((length, id) for length, id in names if id), (1, None))
        del words[:length]
        if id:
            yield id
