"""The registry of languages. Each subpackage implements `source.language.Language`, and starts no process."""

import re
from functools import lru_cache

from banrye.languages.c import CLanguage
from banrye.languages.java import JavaLanguage
from banrye.languages.python import PythonLanguage
from banrye.model.program import LanguageId, SourceCode
from banrye.source.language import Language
from banrye.source.tree import SyntaxTree

_LANGUAGES: dict[LanguageId, Language] = {
    "python": PythonLanguage(),
    "c": CLanguage("c"),
    "c++": CLanguage("c++"),
    "java": JavaLanguage(),
}


def get_language(language_id: LanguageId) -> Language:
    """Raise KeyError if `language_id` is not registered."""
    return _LANGUAGES[language_id]


def has_stack_trace(stderr: str) -> bool:
    """Try every language, since that of a custom command is unknown."""
    patterns = filter(None, (language.stack_trace_pattern for language in _LANGUAGES.values()))
    return any(re.search(pattern, stderr, re.MULTILINE) for pattern in patterns)


@lru_cache(maxsize=8)
def parse_code(code: SourceCode) -> SyntaxTree | None:
    """Return the shared syntax tree of `code`, or None if it cannot be parsed."""
    return get_language(code.language).parse_source(code.text)
