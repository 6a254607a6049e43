"""Mutation operators that act within one expression."""

import math
from collections.abc import Iterator
from itertools import combinations, pairwise

from banrye.languages import get_language
from banrye.repair.operators.context import MutationContext
from banrye.repair.operators.names import are_similar_names, list_counterparts
from banrye.source.edits import AstEdit
from banrye.source.expressions import (
    AND,
    COMPARISONS,
    NOT,
    OPPOSITES,
    OR,
    has_opposite_operator,
    render_negation,
    render_operand,
    render_replacement,
)
from banrye.source.mutations import Mutation, replace_node
from banrye.source.tree import Node
from banrye.source.types import NUMBER_TYPES, get_field_types

# Old operator -> new operator -> cost. A new "//" stands for the language's integer division.
_OPERATOR_COSTS: dict[str, dict[str, float]] = {
    "<": {"<=": 1, ">": 3.5, "!=": 5, "==": 5.5, ">=": 5},
    "<=": {"<": 1, ">=": 3.5, "==": 4, ">": 5},
    ">": {">=": 1, "<": 3.5, "!=": 4, "==": 5, "<=": 5},
    ">=": {">": 1, "<=": 3.5, "==": 4, "<": 5},
    "==": {">=": 2.5, "<=": 2.5, "!=": 3.5, ">": 4.5, "<": 4.5},
    "!=": {">": 3, "<": 4, "==": 3.5},
    "+": {"-": 3.5, "*": 6},
    "-": {"+": 3.2},
    "*": {"+": 5.5},
    "/": {"%": 5, "//": 2},
    "//": {"%": 5},
    "%": {"//": 5.5},
    "=": {"+=": 3.5, "-=": 5},
    "+=": {"=": 3, "-=": 4},
    "-=": {"=": 4.5, "+=": 4},
    "*=": {"+=": 3},
    "++": {"--": 5},
    "--": {"++": 4},
}
_LOGICAL_SWAPS = {
    "and": "or",
    "or": "and",
    "&&": "||",
    "||": "&&",
    ",": "&&",
    "&": "&&",
    "in": "not in",
    "not in": "in",
}
_INFINITY = 1_000_000_000
_MAX_ALTERNATIVE_VARIABLES = 7


def replace_operator(node: Node, context: MutationContext) -> Iterator[Mutation]:
    parent = node.parent
    if node.kind != "operator" or parent.kind == "unary":
        return
    if node.text in _LOGICAL_SWAPS and (node.text not in ",&" or parent.role == "condition"):
        yield replace_node(node, _LOGICAL_SWAPS[node.text], 2.5, "logical")
    types = {operand.type for operand in parent.operands}
    if types <= {*NUMBER_TYPES, "char"} or node.text in context.dialect.mixed_type_comparisons:
        for new, cost in _OPERATOR_COSTS.get(node.text, {}).items():
            is_obvious = parent.parent.kind == "header" and cost > 1  # the author would have noticed it in a loop
            new = context.dialect.integer_division if new == "//" else new
            yield replace_node(node, new, cost + 3 * is_obvious, f"{node.text} {new}")
    elif node.text in ("==", "!=") and has_opposite_operator(parent, context.tree):
        yield replace_node(node, OPPOSITES[node.text], 3.5)
    value = parent.children[-1]
    if node.text == "=" and value.kind == "number" and value.text.startswith("-") and types <= set(NUMBER_TYPES):
        yield Mutation(2.5, (AstEdit(node, "-="), AstEdit(value, value.text[1:])), "-=")


def replace_number(node: Node, context: MutationContext) -> Iterator[Mutation]:
    """Replace a literal with a nearby number, a far larger one, or a variable."""
    if node.kind != "number":
        return
    value, parent = int(node.text.replace(" ", "").replace("(", "").replace(")", ""), 0), node.parent
    is_stored = node.role == "value" or parent.kind == "jump" or (parent.kind == "list" and parent.role == "value")
    is_in_table = parent.kind == "list" and (len(parent.children) > 3 or parent.parent.kind == "list")
    cost = 4.5 if is_in_table else 3.5 if parent.kind == "index" else 2
    for step, extra_cost in {1: 0, -1: 0, 2: 2.5, -2: 2.5}.items():
        yield _set_literal(node, value + step, cost + extra_cost, f"{step:+}")
    if abs(value) > 2:
        yield _set_literal(node, 0, cost + 3, "0")
    if is_in_table:
        return
    if abs(value) >= 10 and (is_stored or node.role == "size" or parent.kind in ("binary", "call")):
        is_sentinel = is_stored and abs(value) < _INFINITY
        cost = 5 if parent.operator in COMPARISONS else 1.5  # raising a threshold usually only makes a fault rarer
        text = str(_INFINITY if value > 0 else -_INFINITY) if is_sentinel else f"{value}0"
        yield replace_node(node, text, cost, "larger")
        if is_sentinel:
            yield replace_node(node, f"{value}00", 2, "times 100")
    elif is_stored and value in (0, -1):
        yield replace_node(node, str(-_INFINITY), 4.5, "smaller")
    if parent.kind != "index":
        for rank, name in enumerate(_rank_alternative_variables(node, "int", context)[:4]):
            yield replace_node(node, name, 5.5 + rank / 2 - (abs(value) > 1), f"to {name}")


def replace_library_name(node: Node, context: MutationContext) -> Iterator[Mutation]:
    is_method = node.kind == "field" and node.parent.parent.kind == "call"
    if (node.kind in ("name", "boolean") and not node.variable) or is_method:
        pairs = (pair.split()[::step] for pair in context.dialect.confusable_names.split(",") for step in (1, -1))
        yield from (replace_node(node, new, 3.5, new) for old, new in pairs if old == node.text)


def replace_variable(node: Node, context: MutationContext) -> Iterator[Mutation]:
    if node.kind != "name" or not node.type or (node.parent.operator in ("++", "--") and node.find_ancestor("header")):
        return
    is_dereferenced = node.parent.kind in ("index", "member") and node.is_first_child
    if is_dereferenced or not (node.type.endswith("]") and context.dialect.has_sized_array_types):
        for rank, name in enumerate(_rank_alternative_variables(node, node.type, context)):
            cost = 3 if name in list_counterparts(node.text) else 3.7 if are_similar_names(name, node.text) else 5.2
            yield replace_node(node, name, cost + math.log2(1 + rank / 2), f"{node.text} {name}")


def replace_field(node: Node, context: MutationContext) -> Iterator[Mutation]:
    fields = get_field_types(node.parent.children[0].type, context.tree) if node.kind == "field" else {}
    for name, type in fields.items():
        if name != node.text and type == fields.get(node.text):
            yield replace_node(node, name, 3 if name in list_counterparts(node.text) else 5.5, f"{node.text} {name}")


def adjust_value(node: Node, context: MutationContext) -> Iterator[Mutation]:
    """Add or subtract 1, change the sign, square a size, or keep a difference or a remainder non-negative."""
    parent = node.parent
    if node.type not in NUMBER_TYPES or node.kind in ("number", "function"):
        return
    is_term = parent.kind == "binary" and parent.operator in ("+", "-", "<<", ">>") and "cout" not in parent.text
    is_target = node.role == "target" or (parent.role == "target" and parent.kind == "list") or parent.operator == ">>"
    is_referenced = parent.text.startswith("&") or parent.callee in ("swap", "tie")
    if is_term or is_target or is_referenced or parent.kind in ("expression", "parenthesized"):
        return
    if not (node.operator in ("+", "-") and node.children[-1].kind == "number"):  # `replace_number` covers that
        cost = 3.3 if parent.callee in ("range", "print") or node.role in ("value", "size") else 4.5
        is_compared = parent.operator in ("<", "<=", ">", ">=")  # `replace_operator` has the same effect
        for step in ("+ 1", "- 1"):
            yield replace_node(
                node, render_replacement(node, f"{node.text} {step}", "+"), cost + 1.5 * is_compared, step
            )
    if node.role == "size":
        yield replace_node(node, f"{render_operand(node, '*')} * {render_operand(node, '*')}", 4, "square")
    if node.kind != "unary" and (parent.kind in ("list", "jump") or parent.callee.startswith("make_")):
        yield replace_node(node, f"-{render_operand(node, '!')}", 3 if node.find_ancestor("lambda") else 5, "negate")
    if node.operator == "-" and node.kind == "binary":
        yield replace_node(node, f"{context.dialect.abs_function}({node.text})", 5, "abs")
    if node.operator == "%" and context.dialect.has_negative_remainder:
        dividend, modulus = node.operands[0].inner_expression.text, node.operands[1].text
        yield replace_node(node.operands[0], f"({dividend} + {modulus})", 2.5 if "-" in dividend else 4, "add modulus")
        yield replace_node(node, f"({node.text} + {modulus}) % {modulus}", 3.5, "floor modulo")


def toggle_negation(node: Node, context: MutationContext) -> Iterator[Mutation]:
    """Remove `not`, `-` or `abs`, or negate the condition of an `if`."""
    if node.kind == "unary" and node.operator in (*NOT, "-"):
        yield replace_node(node, node.text[len(node.operator) :].lstrip(), 3.5, "unwrap")
    elif node.role == "condition" and node.parent.kind == "if" and node.kind != "binary":
        yield replace_node(node, render_negation(node, context.tree), 4.5, "not")
    if node.callee == "abs":
        yield replace_node(node, render_replacement(node, node.children[-1].text, "+"), 5, "unwrap")


def remove_operand(node: Node, context: MutationContext) -> Iterator[Mutation]:
    """The text is cut at the operators, because a Python operand's offsets exclude its parentheses."""
    is_logical = node.operator in (*AND, *OR)
    if node.kind != "binary" or not (is_logical or (node.type in NUMBER_TYPES and node.operator in "+-*//%")):
        return
    text, children = context.tree.text, node.children
    yield replace_node(node, text[children[1].end : node.end].lstrip(), 3 if is_logical else 6, "remove operand 0")
    for index in range(2, len(children), 2):
        suffix = f" {text[children[index + 1].start : node.end]}" if index + 1 < len(children) else ""
        prefix = text[node.start : children[index - 1].start].rstrip()
        yield replace_node(node, prefix + suffix, 3 if is_logical else 4.5, f"remove operand {index}")


def regroup_condition(node: Node, context: MutationContext) -> Iterator[Mutation]:
    if node.kind != "binary" or node.operator not in (*AND, *OR):
        return
    text, first, last = context.tree.text, node.children[0], node.children[-1]
    if node.operator in AND:  # `a and x != p and y != q` is a wrong negation of "(x, y) equals (p, q)"
        left, right = [*(first.operands[-1:] if first.operator in AND else [first]), *node.operands[1:]][-2:]
        if left.start > node.start and left.operator == right.operator == "!=":
            disjunction = f"({left.text} {context.dialect.or_operator} {right.text})"
            yield replace_node(node, text[node.start : left.start] + disjunction + text[right.end : node.end], 1, "or")
        return
    if first.operator in AND and first.start == node.start:  # `a and b or c` to `a and (b or c)`
        offset = first.children[-2].end
        yield replace_node(node, f"{text[node.start : offset]} ({text[offset : node.end].lstrip()})", 2)
    if last.operator in AND and last.end == node.end:  # `a or b and c` to `(a or b) and c`
        offset = last.children[1].start
        yield replace_node(node, f"({text[node.start : offset].rstrip()}) {text[offset : node.end]}", 2)


def swap_operands(node: Node, context: MutationContext) -> Iterator[Mutation]:
    """Swap two indexes, arguments, tuple elements, or operands of a subtraction."""
    pairs: list[tuple[Node, Node]] = []
    if node.kind == "index" and node.children[0].kind == "index":
        pairs = [(node.children[0].children[-1], node.children[-1])]
    elif node.kind == "call" and node.callee not in ("min", "max", "swap", "range", "map"):
        pairs = list(pairwise(node.children[1:]))
    elif node.kind == "list" and len(node.children) <= 5 and any(each.kind != "number" for each in node.children):
        pairs = list(combinations(node.children, 2))
    elif node.kind == "binary" and node.operator == "-" and node.children[0].kind != "binary":
        pairs = [(node.children[0], node.children[-1])]
    for left, right in pairs:
        have_same_type = left.type == right.type != "" or left.text[0] == right.text[0] == "&"
        if left.text != right.text and (have_same_type or context.dialect.is_dynamically_typed):
            is_sort_key = node.kind == "list" and node.find_ancestor("lambda")
            cost = 2 if is_sort_key else 3.3 if right.text in list_counterparts(left.text) else 4.5
            yield Mutation(cost, (AstEdit(left, right.text), AstEdit(right, left.text)), "swap")


def apply_expression_idioms(node: Node, context: MutationContext) -> Iterator[Mutation]:
    return get_language(context.tree.language_id).mutate_expression(node, context.tree)


def _set_literal(node: Node, value: int, cost: float, signature: str) -> Mutation:
    """Write `n` and `n + 1` instead of `n + 0` and `n - -1`."""
    parent = node.parent
    if value <= 0 and parent.kind == "binary" and parent.operator in "+-" and parent.children[-1] is node:
        left = parent.text[: parent.children[1].start - parent.start].rstrip()
        return replace_node(
            parent, f"{left} {'+-'[parent.operator == '+']} {-value}" if value else left, cost, signature
        )
    return replace_node(node, str(value), cost, signature)


def _rank_alternative_variables(node: Node, type: str, context: MutationContext) -> list[str]:
    """Return the names of variables of `type` that could replace `node`, by name similarity and then by distance."""
    if not (node.function or context.dialect.has_top_level_statements):  # no input has been read yet
        return []
    ranked, closure = [], node.find_ancestor("lambda")
    is_written = node.role == "target" or node.parent.operator == ">>"
    is_local = bool(node.variable and node.variable.is_local)
    for name, variable in context.tree.get_scope(node.start).items():
        is_captured = not closure or variable in closure.variables
        if variable.type == type and name != node.text and is_captured and not (is_written and variable.is_constant):
            similarity = 2 if name in list_counterparts(node.text) else are_similar_names(name, node.text)
            distance = context.measure_distance_to_use(variable, node.start)
            ranked.append((-similarity, distance / (8 if is_local == variable.is_local else 1), name))
    return [name for *_, name in sorted(ranked)[:_MAX_ALTERNATIVE_VARIABLES]]
