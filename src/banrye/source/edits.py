"""Edits of syntax tree nodes, and their conversion to text edits that follow the source's own layout."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from banrye.source.text_edit import TextEdit, apply_edits
from banrye.source.tree import Node, SyntaxTree

type Placement = Literal["replace", "before", "after"]


class AstEdit(NamedTuple):
    node: Node
    text: str  # indented as if its first line started in column 0; empty to delete a statement
    placement: Placement = "replace"  # "before" and "after" apply to statements only

    @property
    def scope_offset(self) -> int:
        """An offset that has the same variables in scope as the new text."""
        is_after = self.placement == "after" and self.node.kind in ("expression", "declaration")
        return self.node.end if is_after else self.node.start


def render_source(tree: SyntaxTree, edits: Sequence[AstEdit]) -> str:
    """Return the source with `edits` applied. A macro stays expanded only if an edit changes its expansion."""
    text_edits = convert_to_text_edits(tree, edits)
    for invocation in tree.macro_invocations:
        expansion = tree.text[invocation.start : invocation.end]
        text_edits = [edit._replace(text=edit.text.replace(expansion, invocation.text)) for edit in text_edits]
        if not any(edit.start < invocation.end and invocation.start < edit.end for edit in text_edits):
            text_edits.append(invocation)
    return apply_edits(tree.text, text_edits)


def convert_to_text_edits(tree: SyntaxTree, edits: Sequence[AstEdit]) -> list[TextEdit]:
    """Return edits of `tree.text`, including the braces for each unbraced body that gains a statement."""
    innermost_first = sorted(edits, key=lambda edit: -edit.node.start if edit.placement == "after" else 0)
    text_edits = [_convert_edit(tree, edit) for edit in innermost_first]
    bodies = {edit.node.parent for edit in edits if edit.placement != "replace" and edit.node.parent.kind == "unbraced"}
    for body in bodies:
        opening, closing = _insert_braces(tree, body)
        text_edits = [opening, *text_edits, closing]
    return text_edits


def _convert_edit(tree: SyntaxTree, edit: AstEdit) -> TextEdit:
    node, source, dialect = edit.node, tree.text, tree.dialect
    if not node.is_statement:
        return TextEdit(node.start, node.end, edit.text)
    indentation = tree.get_indentation(node.start)
    line_start, line_end = source.rfind("\n", 0, node.start) + 1, _find_line_end(source, node.end)
    separator = tree.get_separator(node)
    fills_line = "\n" in separator and re.fullmatch(r"[\s;]*(#.*|//.*)?", source[node.end : line_end])
    text = edit.text.replace("\n", "\n" + indentation)
    if edit.placement == "before":
        return TextEdit(node.start, node.start, text + separator)
    if edit.placement == "after":
        offset, separator = (line_end, separator) if fills_line else (node.end, dialect.separator)
        return TextEdit(offset, offset, separator + text)
    if text:
        return TextEdit(node.start, node.end, text)
    can_delete = dialect.allows_empty_block or (fills_line and len(node.parent.children) > 1)
    if node.parent.kind == "unbraced" or not can_delete:
        return TextEdit(node.start, node.end, dialect.empty_statement)
    return TextEdit(max(line_start - 1, 0), line_end, "") if fills_line else TextEdit(node.start, node.end, "")


def _find_line_end(text: str, offset: int) -> int:
    return index if (index := text.find("\n", offset)) >= 0 else len(text)


def _insert_braces(tree: SyntaxTree, body: Node) -> tuple[TextEdit, TextEdit]:
    prefix = tree.text[: body.start].rstrip()
    start, end = len(prefix), _find_line_end(tree.text, body.end)
    is_on_own_line = "\n" in tree.text[start : body.start] and "//" not in prefix.rpartition("\n")[2]
    if is_on_own_line and re.fullmatch(r"\s*(//.*)?", tree.text[body.end : end]):
        return TextEdit(start, start, " {"), TextEdit(end, end, f"\n{tree.get_indentation(start)}}}")
    return TextEdit(body.start, body.start, "{ "), TextEdit(body.end, body.end, " }")
