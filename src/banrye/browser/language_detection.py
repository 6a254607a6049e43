"""Detects the language of pasted code, which has no file name."""

import re
from contextlib import suppress

from banrye.languages.python.parser import parse_ast
from banrye.model.program import LanguageId

_JAVA = re.compile(r"^\s*import\s+java\.|\bvoid\s+main\s*\(\s*(?:final\s+)?String\b", re.MULTILINE)
_C = re.compile(r"^\s*#\s*include\s*[<\"]|^\s*(?:int|void|signed)\s+main\s*\(", re.MULTILINE)
_CPP = re.compile(r"#\s*include\s*<(?:\w+|bits/.*)>|\busing\s+namespace\b|\w::\w")


def detect_languages(source: str) -> list[LanguageId]:
    """Return the languages to try, in order. C++ may use only C's headers, so only a compiler can distinguish them."""
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        if not (_JAVA.search(source) or _C.search(source)) or parse_ast(source):
            return ["python"]
    return ["java"] if _JAVA.search(source) else ["c++"] if _CPP.search(source) else ["c", "c++"]
