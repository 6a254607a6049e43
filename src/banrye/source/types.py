"""The notation for types in a `SyntaxTree`: as in C++ without qualifiers, "int[][]" for an array, "" if unknown."""

import re

from banrye.source.tree import SyntaxTree

NUMBER_TYPES = ("int", "long", "double")

_SYNONYMS = {"boolean": "bool", "Boolean": "bool", "Integer": "int", "Long": "long", "longlong": "long", "ll": "long"}
_QUALIFIERS = re.compile(r"\b(const|unsigned|struct|final)\b|std::|[\s&]")
_CONTAINER = re.compile(
    r"(?:vector|deque|queue|stack|list|set|array|\w*(?:List|Queue|Deque|Set|Stack))<(.*?)(?:,\d+)?>"
)


def normalize_type(declared_type: str) -> str:
    type = _QUALIFIERS.sub("", declared_type)
    return _SYNONYMS.get(type, "pair<int,int>" if type == "pii" else type)


def get_element_type(type: str) -> str:
    if type.endswith("[]"):
        return normalize_type(type.removesuffix("[]"))
    return normalize_type(match[1]) if (match := _CONTAINER.fullmatch(type)) else ""


def get_field_types(type: str, tree: SyntaxTree) -> dict[str, str]:
    if pair := re.fullmatch(r"pair<(\w+(?:<[^<>]*>)?),(.*)>", type):
        return {"first": normalize_type(pair[1]), "second": normalize_type(pair[2])}
    return tree.fields.get(type.removesuffix("*"), {})
