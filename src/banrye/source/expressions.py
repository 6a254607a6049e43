"""Writing expressions: operator precedence, parentheses and negation."""

from banrye.source.probes import wrap_node
from banrye.source.text_edit import TextEdit, apply_edits
from banrye.source.tree import Node, SyntaxTree
from banrye.source.types import NUMBER_TYPES

COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
OPPOSITES = {"<": ">=", ">=": "<", ">": "<=", "<=": ">", "==": "!=", "!=": "==", "in": "not in", "not in": "in"}
AND, OR, NOT = ("and", "&&"), ("or", "||"), ("not", "!")

_PRECEDENCE = [OR, AND, ("not",), tuple(OPPOSITES), ("|", "^", "&", "<<", ">>"), ("+", "-"), ("*", "/", "//", "%")]


def _get_precedence(operator: str) -> int:
    return next((level for level, operators in enumerate(_PRECEDENCE) if operator in operators), len(_PRECEDENCE))


def is_truth_tested(node: Node) -> bool:
    return node.role == "condition" or node.parent.operator in (*AND, *OR, *NOT)


def render_operand(node: Node, operator: str) -> str:
    """Return `node.text`, parenthesized if it has lower precedence than `operator`."""
    is_lower = node.kind in ("binary", "unary") and _get_precedence(node.operator) < _get_precedence(operator)
    return f"({node.text})" if is_lower or node.kind in ("other", "assignment") else node.text


def render_replacement(node: Node, text: str, operator: str) -> str:
    """Return `text`, whose outermost operator is `operator`, parenthesized if it must be to replace `node`."""
    parent = node.parent
    if parent.kind not in ("binary", "unary") or (parent.operator in ("<<", ">>") and node.type == "int"):
        return text
    neighbors = (
        parent.text[: node.start - parent.start].rstrip()[-1:] + parent.text[node.end - parent.start :].lstrip()[:1]
    )
    outer, inner = _get_precedence(parent.operator), _get_precedence(operator)
    is_associative = node.is_first_child or parent.operator not in ("-", "*", "/", "//", "%")
    is_safe = neighbors == "()" or (parent.kind == "binary" and (outer < inner or (outer == inner and is_associative)))
    return text if is_safe else f"({text})"


def has_opposite_operator(comparison: Node, tree: SyntaxTree) -> bool:
    """Return whether `comparison` is sure to compile with the opposite operator."""
    has_primitive_operand = any(each.type in (*NUMBER_TYPES, "char", "bool") for each in comparison.operands)
    return has_primitive_operand or not tree.dialect.has_operator_overloads


def negate_condition(node: Node, tree: SyntaxTree) -> tuple[TextEdit, ...]:
    if node.kind == "unary" and node.operator in NOT:
        return (TextEdit(node.start, node.end - len(node.text.removeprefix(node.operator).lstrip()), ""),)
    is_comparison = node.kind == "binary" and len(node.children) == 3 and node.operator in OPPOSITES
    if is_comparison and has_opposite_operator(node, tree):
        return (TextEdit(node.children[1].start, node.children[1].end, OPPOSITES[node.operator]),)
    opening, closing = ("(", ")") if node.kind in ("binary", "other") else ("", "")
    return wrap_node(node, tree.dialect.not_prefix + opening, closing)


def render_negation(node: Node, tree: SyntaxTree) -> str:
    return apply_edits(tree.text, negate_condition(node, tree), node.start, node.end)
