"""Tree-sitter's tree of C, C++ or Java, whose nodes are the `parser_node`s of a `SyntaxTree`."""

from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING

from banrye.model.program import SourceCode

if TYPE_CHECKING:
    import tree_sitter

type RawNode = tree_sitter.Node

_SPECIFIER_TYPES = ("storage_class_specifier", "type_qualifier")


def parse_source(code: SourceCode) -> RawNode:
    """Return the root. Offsets count the bytes of `code.text.encode()`, and unparsable text becomes an ERROR node."""
    from tree_sitter import Language, Parser  # a browser installs its own only once it has loaded a compiler

    grammar = import_module(f"tree_sitter_{code.language.replace('++', 'pp')}")
    return Parser(Language(grammar.language())).parse(code.text.encode()).root_node


def walk_tree(node: RawNode) -> Iterator[RawNode]:
    """Yield `node` and its descendants in source order."""
    stack = [node]
    while stack:
        yield (node := stack.pop())
        stack += reversed(node.children)


def get_node_text(node: RawNode | None) -> str:
    """Return the text that the parser saw, in which some `<` are `>`. `Node.text` is exact."""
    return node.text.decode() if node and node.text else ""


def get_field_text(node: RawNode, field_name: str) -> str:
    return get_node_text(node.child_by_field_name(field_name))


def find_specifier(node: RawNode, *keywords: str) -> RawNode | None:
    """Return the first of `keywords` among the specifiers or the Java modifiers of `node`."""
    parts = (each for child in node.children for each in (child.children if child.type == "modifiers" else [child]))
    specifiers = (each for each in parts if not each.is_named or each.type in _SPECIFIER_TYPES)
    return next((each for each in specifiers if get_node_text(each) in keywords), None)
