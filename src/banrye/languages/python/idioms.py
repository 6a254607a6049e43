"""Mutations for mistakes that are possible in Python only."""

from collections.abc import Iterator

from banrye.source.expressions import is_truth_tested
from banrye.source.mutations import Mutation, replace_node
from banrye.source.tree import Node, SyntaxTree


def mutate_expression(node: Node, tree: SyntaxTree) -> Iterator[Mutation]:
    """Fix `==` as a statement, a function that is tested but not called, and a list that is shared but not copied."""
    parent = node.parent
    if node.kind == "operator" and node.text == "==" and parent.parent.kind == "expression":
        yield replace_node(node, "=", 0)
    if node.kind == "name" and is_truth_tested(node) and f"def {node.text}()" in tree.text:
        yield replace_node(node, f"{node.text}()", 0, "call")
    if node.kind in ("name", "index") and node.role != "target":
        is_aliased = node.role == "value" or (parent.kind == "call" and parent.callee != "len")
        if node.role == "sequence":
            yield replace_node(node, f"list({node.text})", 3.5, "copy")
            yield replace_node(node, f"sorted({node.text})", 5, "sorted")
            yield replace_node(node, f"reversed({node.text})", 5, "reversed")
        elif is_aliased and node.type.endswith("]"):
            copy = f"[row[:] for row in {node.text}]" if node.type.endswith("][]") else f"{node.text}[:]"
            yield replace_node(node, copy, 3.5, "copy")


def mutate_statement(node: Node, tree: SyntaxTree) -> Iterator[Mutation]:
    """Turn `elif` into `if`, and reverse a loop's `range` or move its start."""
    if node.kind == "if" and not node.is_statement:
        yield replace_node(node, node.text.removeprefix("el"), 3.5, "if")
    if node.kind == "header" and (sequence := node.find_child("sequence")) and sequence.callee == "range":
        yield replace_node(sequence, f"reversed({sequence.text})", 4.5, "reversed")
        if len(sequence.children) == 2:
            stop = first_term = sequence.children[1]
            yield replace_node(stop, f"1, {stop.text}", 4, "start at 1")
            yield replace_node(stop, f"1, {stop.text} + 1", 4, "shift range")
            while first_term.operator == "+":
                first_term = first_term.children[0]
                yield replace_node(stop, f"{first_term.text}, {stop.text}", 3, "start at first term")
