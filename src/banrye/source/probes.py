"""The one traversal that inserts *probes*, code before and after a node, for tracing, schemata and sampling."""

from collections.abc import Callable

from banrye.source.text_edit import TextEdit
from banrye.source.tree import Node, SyntaxTree

type Probes = tuple[str, str]  # the code before a node, and the code after it

NO_PROBES: Probes = ("", "")


def insert_probes(tree: SyntaxTree, node: Node, emit_probes: Callable[[Node], Probes]) -> list[TextEdit]:
    """Return, in source order, insertions that put `node` and each of its descendants between its probes.

    A statement that must come first gets none. Braces enclose each body that has probes of its own, and each unbraced
    body that contains any.
    """
    is_pinned = node.is_statement and not tree.can_insert_before(node)
    before, after = NO_PROBES if is_pinned else emit_probes(node)
    inner_edits = [edit for child in node.children for edit in insert_probes(tree, child, emit_probes)]
    is_body = node.role in ("body", "else") and (node.is_block or node.kind == "if")
    if is_body and (before or after or (node.kind == "unbraced" and inner_edits)):
        before, after = f"{{ {before}", f"{after} }}"
    opening, closing = wrap_node(node, before, after)
    return [opening, *inner_edits, closing] if before or after else inner_edits


def wrap_node(node: Node, before: str, after: str) -> tuple[TextEdit, TextEdit]:
    return TextEdit(node.start, node.start, before), TextEdit(node.end, node.end, after)
