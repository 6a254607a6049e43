"""Mutation operators that add missing code, made from fix templates: a guard, a further condition, or a statement."""

import re
from collections.abc import Iterator
from itertools import accumulate

from banrye.repair.operators.context import MutationContext
from banrye.source.edits import AstEdit
from banrye.source.expressions import AND, OR, render_operand
from banrye.source.mutations import Mutation, Predicate, replace_node
from banrye.source.tree import Node


def extend_condition(condition: Node, context: MutationContext) -> Iterator[Mutation]:
    """Add an operand to a condition. A guard more often lacks an `or`, and any other condition an `and`."""
    owner, dialect = condition.parent, context.dialect
    is_branch_condition = condition.role == "condition" and owner.kind in ("if", "header")
    if not is_branch_condition or condition.kind in ("boolean", "number") or owner.text.startswith("for"):
        return
    body = owner.find_child("body")
    is_guard = bool(body and body.children and body.children[0].kind == "jump")
    can_profile = owner.kind == "if" and owner.is_statement and context.templates.is_pure(condition)
    for operator, is_usual in (dialect.and_operator, not is_guard), (dialect.or_operator, is_guard):
        old, precondition = (
            render_operand(condition, operator),
            f"{dialect.not_prefix * (operator in OR)}({condition.text})",
        )
        for cost, texts in context.templates.find_conditions(condition, condition.end):
            predicate, total_cost = (
                Predicate(owner, "before", precondition, texts[0]),
                3.2 + cost + 1.5 * (not is_usual),
            )
            for text in (text for text in texts if text not in condition.text):
                new = _strip_parentheses(text) if operator in OR else text
                triggers = ((predicate, (text is texts[0]) == (operator in OR)),) * can_profile
                edit = AstEdit(condition, f"{old} {operator} {new}")
                yield Mutation(total_cost + 1.5 * (not can_profile), (edit,), f"{operator} {text}", triggers)
                can_be_bounds_check = "[" in old and "[" not in new  # which must come before the indexing
                if can_be_bounds_check and is_usual and (operator in AND or condition.operator in OR):
                    yield replace_node(condition, f"{new} {operator} {old}", total_cost + 2.5, f"{text} {operator}")


def insert_guard(node: Node, context: MutationContext) -> Iterator[Mutation]:
    """Insert a conditional jump next to a statement, or make the statement conditional."""
    if not _is_insertion_anchor(node, context):
        return
    siblings, dialect = node.parent.children, context.dialect
    index = siblings.index(node)
    if index and _is_plain_assignment(node, context) and _is_plain_assignment(siblings[index - 1], context):
        return  # the same guard can go before or after the whole run of assignments
    is_in_prologue = all(_is_prologue_statement(each, context) for each in siblings[:index])
    starts_branch, follows_guard = (
        node.parent.parent.kind == "if" and index == 0,
        index and _is_guard(siblings[index - 1]),
    )
    base_cost = (2.7 if is_in_prologue else 3.7) + 2 * starts_branch + follows_guard
    jumps = context.list_jumps(node)
    if node.loop and _is_simulation_loop(node.loop, context):  # a simulation can end in the middle of a turn
        jumps[f"break{dialect.terminator}"] = 0
    ends_loop = node is siblings[-1] and node.parent.parent.kind == "loop"
    can_wrap = node.kind in ("expression", "jump") and "\n" not in node.text and not ends_loop and len(siblings) > 1
    for cost, texts in context.templates.find_conditions(node, node.start):
        before, after = (Predicate(node, placement, "", texts[0]) for placement in ("before", "after"))
        for condition, value in zip(map(_strip_parentheses, texts), (True, False)):
            for jump, jump_cost in jumps.items():
                guard, total_cost = _render_if(condition, jump, context), base_cost + cost + jump_cost
                yield Mutation(total_cost, (AstEdit(node, guard, "before"),), guard, ((before, value),))
                if ends_loop and jump.startswith("break") and node.kind != "jump":
                    yield Mutation(total_cost + 0.5, (AstEdit(node, guard, "after"),), guard, ((after, value),))
            if can_wrap:
                edit = AstEdit(node, _render_if(condition, node.text, context))
                yield Mutation(4.5 + cost, (edit,), f"if {condition}", ((before, not value),))


def insert_statement(node: Node, context: MutationContext) -> Iterator[Mutation]:
    """Insert a statement such as a reset, or end a branch or a function with a jump."""
    if not _is_insertion_anchor(node, context):
        return
    siblings, owner, insertions = node.parent.children, node.parent.parent, []
    index = siblings.index(node)
    if index == 0 or node.kind != "expression" or siblings[index - 1].kind != "expression":
        insertions.append((AstEdit(node, "", "before"), 4.3 if index == 0 else 4.8))
    if node is siblings[-1] and node.kind != "jump":
        insertions.append((AstEdit(node, "", "after"), 4.3))
        for jump, cost in context.list_jumps(node).items() if owner.kind == "if" else ():
            yield Mutation(3 + cost / 2, (AstEdit(node, jump, "after"),), jump)
        if owner.kind == "function" and "return " in node.parent.text:
            values = context.dialect.default_return_values
            yield from (Mutation(3, (AstEdit(node, f"return {value}", "after"),)) for value in values)
    for insertion, base_cost in insertions:
        for cost, (text,) in context.templates.find_statements(node, insertion.scope_offset):
            yield Mutation(base_cost + cost, (insertion._replace(text=text),), text)


def _render_if(condition: str, statement: str, context: MutationContext) -> str:
    return context.dialect.if_template.format(condition=condition, indent=context.tree.indent_unit, statement=statement)


def _is_insertion_anchor(node: Node, context: MutationContext) -> bool:
    is_nested_statement = node.is_statement and node.kind != "function" and node.parent is not context.tree.root
    return is_nested_statement and not _is_in_input_loop(node, context)


def _is_in_input_loop(node: Node, context: MutationContext) -> bool:
    """Return whether `node` is, or is inside, a short loop that only reads the input."""
    loop, pattern = node.loop or (node if node.kind == "loop" else None), context.dialect.input_pattern
    if not loop or loop.text.count("\n") > 12 or "continue" in loop.text:
        return False
    loops = (each for each in loop.walk_subtree() if each.kind == "loop")
    return all(re.search(pattern, each.text) for each in loops) and not context.calls_user_function(loop)


def _is_simulation_loop(loop: Node, context: MutationContext) -> bool:
    """Return whether `loop` looks like the loop over a simulation's turns."""
    is_in_main = not loop.function or re.search(
        r"(?i)main|sol|simul|play|game|run", loop.function.text.partition("(")[0]
    )
    is_shallow = not (loop.loop and loop.loop.loop)
    return bool(is_in_main) and is_shallow and (loop.text.count("\n") > 15 or context.calls_user_function(loop))


def _strip_parentheses(text: str) -> str:
    """Remove one pair of parentheses that encloses all of `text`."""
    depths = accumulate((character == "(") - (character == ")") for character in text[1:-1])
    return text[1:-1] if text[0] + text[-1] == "()" and min(depths, default=0) >= 0 else text


def _is_plain_assignment(node: Node, context: MutationContext) -> bool:
    """Return whether `node` assigns to names and has no other effect."""
    target = node.children[0].find_child("target") if node.kind == "expression" and node.children else None
    assigns_names = node.kind == "declaration" or bool(target and target.kind in ("name", "list"))
    return assigns_names and not context.calls_user_function(node)


def _is_guard(node: Node) -> bool:
    body = node.find_child("body") if node.kind == "if" else None
    return bool(body and body.children and body.children[-1].kind == "jump")


def _is_prologue_statement(node: Node, context: MutationContext) -> bool:
    return _is_plain_assignment(node, context) or _is_guard(node) or node.text.startswith(("cin", "scanf"))
