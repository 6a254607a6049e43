"""Expands statement macros, such as `FOR(i, n)`, which no parser can read unexpanded. Other macros are left alone."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from banrye.languages.c_family.lexer import COMMENT, LITERAL, join_lines
from banrye.source.text_edit import TextEdit, apply_edits

_TOKEN = re.compile(rf"^[ \t]*#(?:\\\n|/\*(?s:.*?)\*/|.)*|{COMMENT}|{LITERAL}|\w+|\S", re.MULTILINE)
_DEFINITION = re.compile(r"\s*#\s*define\s+(\w+)(?:\(([^)]*)\))?(.*)", re.DOTALL)
_STATEMENT_TOKENS = {"for", "while", "if", "else", "do", "return", "break", "continue", ";"}


class _Macro(NamedTuple):
    parameters: list[str] | None  # None for an object-like macro
    body: str


def expand_statement_macros(text: str) -> tuple[str, list[TextEdit]]:
    """Return the expanded text, which keeps its line numbers, and the edits of it that restore `text`.

    A macro that is defined twice, is variadic, or uses `#` or `##`, is left to the compiler.
    """
    counts = Counter(match[1] for token in _TOKEN.findall(text) if (match := _DEFINITION.match(token)))
    expansions = list(_generate_expansions(text, {}, {name for name, count in counts.items() if count == 1}))
    invocations, shift = [], 0
    for start, end, expansion in expansions:
        invocations.append(TextEdit(start + shift, start + shift + len(expansion), text[start:end]))
        shift += len(expansion) - (end - start)
    return apply_edits(text, expansions), invocations


def _generate_expansions(text: str, macros: dict[str, _Macro], definable_names: set[str]) -> Iterator[TextEdit]:
    """Yield an edit for each invocation in `text`, and add each definition to `macros` as it is passed."""
    offset = 0
    while token := _TOKEN.search(text, offset):
        offset = token.end()
        if (definition := _DEFINITION.match(token[0])) and definition[1] in definable_names:
            macros |= _parse_definition(definition, macros)
        elif macro := macros.get(token[0]):
            arguments, end = ([], offset) if macro.parameters is None else _parse_arguments(text, offset)
            if len(arguments) == len(macro.parameters or []):
                values = dict(zip(macro.parameters or [], arguments))
                uses = (use for use in _TOKEN.finditer(macro.body) if use[0] in values)
                body = apply_edits(macro.body, (TextEdit(*use.span(), values[use[0]]) for use in uses))
                other_macros = {name: other for name, other in macros.items() if name != token[0]}
                body = apply_edits(body, _generate_expansions(body, other_macros, set()))
                separator = " " * bool(re.fullmatch(r"\w\w", body[-1:] + text[end : end + 1]))
                yield TextEdit(token.start(), end, body + separator + "\n" * text.count("\n", offset, end))
                offset = end


def _parse_definition(definition: re.Match[str], macros: dict[str, _Macro]) -> dict[str, _Macro]:
    """Return the macro by its name, or nothing unless it is a statement macro or invokes one of `macros`."""
    name, parameters, body = definition[1], definition[2], join_lines(definition[3]).strip()
    tokens = set(_TOKEN.findall(body))
    if "#" in tokens or "..." in (parameters or "") or tokens.isdisjoint({*_STATEMENT_TOKENS, *macros}):
        return {}
    return {name: _Macro(None if parameters is None else [each.strip() for each in parameters.split(",")], body)}


def _parse_arguments(text: str, start: int) -> tuple[list[str], int]:
    """Return the arguments that follow offset `start`, and their end offset. There are none if no `(` follows."""
    delimiters, depth = [], 0
    for token in _TOKEN.finditer(text, start):
        if depth == 0 and token[0] != "(":
            break
        depth += (token[0] == "(") - (token[0] == ")")
        if depth == 0 or (depth == 1 and token[0] in ("(", ",")):
            delimiters.append(token.start())
        if depth == 0:
            arguments = (join_lines(text[a + 1 : b]).strip() for a, b in pairwise(delimiters))
            # The space keeps `i-n`, with -1 for n, from becoming `i--1`.
            return [" " * each.startswith(("+", "-")) + each for each in arguments], token.end()
    return [], start
