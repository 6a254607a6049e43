"""Mutation operators that rearrange existing statements."""

import math
from collections.abc import Iterator
from itertools import pairwise, permutations

from banrye.languages import get_language
from banrye.repair.operators.context import MutationContext
from banrye.repair.operators.names import is_axis_pair
from banrye.source.edits import AstEdit
from banrye.source.mutations import Mutation, replace_node
from banrye.source.tree import Node, SyntaxTree
from banrye.source.types import get_field_types

_DELETION_COSTS = {"expression": 2.7, "jump": 2.7, "if": 3, "loop": 4.5}  # by the kinds that can be deleted or moved
_MAX_MOVED_LINES, _MAX_REWRITTEN_LINES = 8, 25
_MAX_MOVE_DISTANCE = 6  # statements


def delete_statement(node: Node, context: MutationContext) -> Iterator[Mutation]:
    if node.kind in _DELETION_COSTS:
        yield replace_node(node, "", _DELETION_COSTS[node.kind], "delete")


def move_statement(node: Node, context: MutationContext) -> Iterator[Mutation]:
    """Move or duplicate a statement: within its block, out of it, or into the body of a nearby statement."""
    if node.kind not in _DELETION_COSTS or node.text.count("\n") >= _MAX_MOVED_LINES:
        return
    text, siblings = context.tree.get_dedented_text(node), node.parent.children
    own_index, last_index, destinations = siblings.index(node), len(siblings) - 1, []
    nearby_indexes = range(max(own_index - _MAX_MOVE_DISTANCE, 0), min(own_index + _MAX_MOVE_DISTANCE, last_index) + 1)
    for index in sorted({0, *nearby_indexes, last_index} - {own_index}):
        sibling, distance = siblings[index], abs(index - own_index)
        if node.kind != "jump":
            cost = 3.5 + math.log2(min(distance, 2) if index in (0, last_index) else distance)
            destinations.append((AstEdit(sibling, text, "before" if index < own_index else "after"), cost))
        if distance <= 2 and sibling.kind in ("if", "loop"):
            for block in (each for each in sibling.children if each.is_block and each.children):
                destinations.append((AstEdit(block.children[0], text, "before"), 3.5 + distance))
                destinations.append((AstEdit(block.children[-1], text, "after"), 3.5 + distance))
    ancestors = [each for each in node.parent.walk_ancestors() if each.is_statement and each.kind in ("if", "loop")]
    for depth, ancestor in enumerate(ancestors[:3]):
        destinations.append((AstEdit(ancestor, text, "before"), 4.5 + depth / 2 - (own_index == 0)))
        destinations.append((AstEdit(ancestor, text, "after"), 4.5 + depth / 2 - (own_index == last_index)))
    needs_loop = any(each.kind == "jump" and each.loop is node.loop is not None for each in node.walk_subtree())
    for insertion, cost in destinations:
        anchor = insertion.node
        is_reachable = anchor.kind != "jump" or insertion.placement == "before"
        keeps_jumps = (anchor.loop or not needs_loop) and anchor.find_ancestor("lambda") is node.find_ancestor("lambda")
        if is_reachable and keeps_jumps and context.can_move_to(node, insertion.scope_offset):
            yield Mutation(cost, (AstEdit(node, ""), insertion))
            if anchor.parent is not node.parent or node.kind == "if":
                yield Mutation(cost + 1, (insertion,))


def replace_jump(node: Node, context: MutationContext) -> Iterator[Mutation]:
    for text, cost in context.list_jumps(node).items() if node.kind == "jump" else ():
        skips_break = node.text.startswith("return") and text.startswith("continue")  # `break` is the closer fix
        yield replace_node(node, text, 2.5 + cost / 2 + 1.5 * skips_break, text)


def swap_loops(loop: Node, context: MutationContext) -> Iterator[Mutation]:
    """Exchange the header of a `for` loop with that of a `for` loop nested up to three levels inside it."""
    if loop.kind != "loop" or (header := loop.children[0]).kind != "header":
        return
    inner = loop
    for depth in range(3):
        body = inner.find_child("body")
        loops = [each for each in body.children if each.kind == "loop"] if body else []
        if len(loops) != 1 or (inner := loops[0]).children[0].kind != "header":
            break
        other = inner.children[0]
        used_between = {each.variable for each in loop.children[1].walk_subtree() if not inner.contains_node(each)}
        is_independent = not any(each and loop.start <= each.start <= header.end for each in used_between)
        if header.text[:3] == other.text[:3] == "for" and is_independent and context.can_move_to(other, loop.start):
            yield Mutation(1.5 + 2 * depth, (AstEdit(header, other.text), AstEdit(other, header.text)), "swap loops")


def apply_statement_idioms(node: Node, context: MutationContext) -> Iterator[Mutation]:
    return get_language(context.tree.language_id).mutate_statement(node, context.tree)


def restructure_branch(node: Node, context: MutationContext) -> Iterator[Mutation]:
    """Chain an `if` to the previous one with `else`, turn it into a `while`, or give it an `else` that jumps."""
    if node.kind != "if" or node.parent.kind != "block":
        return
    tree, siblings = context.tree, node.parent.children
    text, previous = tree.get_dedented_text(node), siblings[siblings.index(node) - 1]
    if not node.is_first_child and previous.kind == "if" and not previous.find_child("else"):
        chain = f"{tree.get_dedented_text(previous)}\n{tree.dialect.else_prefix}{text}"
        yield Mutation(3.5, (AstEdit(previous, chain), AstEdit(node, "")))
    if not node.find_child("else"):
        yield replace_node(node, "while" + text.removeprefix("if"), 5, "while")
        for jump, cost in context.list_jumps(node).items():
            if not (node is siblings[-1] and jump.startswith("continue")):
                branch = tree.dialect.else_template.format(indent=tree.indent_unit, statement=jump)
                yield replace_node(node, f"{text}\n{branch}", 3.5 + cost / 2, f"else {jump}")


def unwrap_branch(node: Node, context: MutationContext) -> Iterator[Mutation]:
    """Replace an `if` that has no `else` with its body."""
    body = node.kind == "if" and node.is_statement and not node.find_child("else") and node.find_child("body")
    if body and body.children and node.text.count("\n") <= _MAX_REWRITTEN_LINES:
        tree, first, last = context.tree, body.children[0], body.children[-1]
        if last.kind != "jump" and (node.parent.kind == "block" or first is last):
            text = tree.text[first.start : last.end].replace("\n" + tree.get_indentation(first.start), "\n")
            yield replace_node(node, text, 3.5, "unwrap branch")


def swap_axes(node: Node, context: MutationContext) -> Iterator[Mutation]:
    """Exchange row and column names throughout a statement, or only in the conditions of an `if`, as in a tie-break."""
    is_target = node.kind in ("expression", "declaration", "jump", "if") or node.role == "condition"
    if not is_target or node.text.count("\n") > _MAX_REWRITTEN_LINES:
        return
    uses = [n for n in node.walk_subtree() if (n.variable and node.start >= n.variable.start) or n.kind == "field"]
    condition_uses = [use for use in uses if any(each.role == "condition" for each in use.walk_ancestors())]
    for selected, cost in [(uses, 4), (condition_uses, 3)] if node.kind == "if" else [(uses, 4)]:
        names = dict.fromkeys(use.text for use in selected)
        pairs = [(first, second) for first in names for second in names if is_axis_pair(first, second)]
        for swapped_pairs in [pairs, *([pair] for pair in pairs if len(pairs) > 1)]:
            renames = {old: new for pair in swapped_pairs for old, new in (pair, pair[::-1])}
            edits = tuple(AstEdit(use, renames[use.text]) for use in selected if use.text in renames)
            if len(edits) > 1 and all(_is_valid_rename(edit, context.tree) for edit in edits):
                yield Mutation(cost, edits)


def permute_directions(root: Node, context: MutationContext) -> Iterator[Mutation]:
    """Reorder the four directions, whether they are one table of pairs or two adjacent tables."""
    if root is not context.tree.root:
        return
    tables = [node for node in context.tree.nodes if node.kind == "list" and len(node.children) == 4]
    delta_tables = [table for table in tables if {each.text for each in table.children} == {"-1", "0", "1"}]
    groups = [list(zip(a.children, b.children)) for a, b in pairwise(delta_tables) if b.start - a.end < 60]
    for table in tables:
        if all([each.kind for each in row.children] == ["number"] * 2 for row in table.children):
            groups.append([(row.children[0], row.children[1]) for row in table.children])
    for rows in groups:
        for permutation in permutations(rows):
            cells = (pair for old, new in zip(rows, permutation) for pair in zip(old, new))
            if edits := tuple(AstEdit(old, new.text) for old, new in cells if old.text != new.text):
                yield Mutation(3 + len(edits) / 4, edits)


def _is_valid_rename(edit: AstEdit, tree: SyntaxTree) -> bool:
    """Return whether the new name exists at that location, with the same type."""
    node = edit.node
    if node.kind == "field":
        fields = get_field_types(node.parent.children[0].type, tree)
        return edit.text in fields and fields[edit.text] == fields.get(node.text)
    variable = tree.get_scope(node.start).get(edit.text)
    return bool(variable and variable.type == node.type)
