"""Generates a program's mutations by applying the operators in `registry.OPERATORS`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from banrye.model.budget import Budget
from banrye.repair.operators.context import MutationContext
from banrye.repair.operators.registry import OPERATORS, Category
from banrye.source.edits import AstEdit
from banrye.source.mutations import Mutation, collect_edits
from banrye.source.text_edit import TextEdit, apply_edits
from banrye.source.tree import SyntaxTree

_MAX_COST = 9.5
_MAX_CLONED_COST = 7
_MAX_CLONE_COUNT = 8
_COMPOUND_KINDS = ("binary", "index", "call")


class MutationList(NamedTuple):
    mutations: list[Mutation]  # distinct, the cheapest first
    is_complete: bool  # False if the budget expired first


def generate_mutations(tree: SyntaxTree, budget: Budget) -> MutationList:
    """Apply the operators category by category, so that an expired `budget` loses only the later categories."""
    context, is_complete = MutationContext(tree), True
    expression_counts = Counter("".join(node.text.split()) for node in tree.nodes if node.kind in _COMPOUND_KINDS)
    mutations: list[Mutation] = []
    for category, node in ((category, node) for category in Category for node in category.select_nodes(context)):
        if not (is_complete := not budget.is_expired):
            break
        for mutation in (
            m for op in OPERATORS if op.category is category for m in op.generate_mutations(node, context)
        ):
            if category is Category.EXPRESSION:
                mutation = _discount_consistency_fix(mutation, tree, expression_counts)
            if mutation.cost <= _MAX_COST and context.protected_nodes.isdisjoint(e.node for e in mutation.edits):
                mutations.append(mutation)
    distinct: dict[tuple[AstEdit, ...], Mutation] = {}
    for mutation in sorted([*mutations, *_combine_clone_mutations(mutations)], key=lambda mutation: mutation.cost):
        if any(edit.text != edit.node.text or edit.placement != "replace" for edit in mutation.edits):
            distinct.setdefault(mutation.edits, mutation)
    return MutationList(list(distinct.values()), is_complete)


def _discount_consistency_fix(mutation: Mutation, tree: SyntaxTree, expression_counts: Counter[str]) -> Mutation:
    """Lower the cost if `mutation` turns an expression that occurs once into one that occurs elsewhere."""
    expression = mutation.edits[0].node.parent
    if expression.kind not in _COMPOUND_KINDS or expression_counts["".join(expression.text.split())] > 1:
        return mutation
    edits = (TextEdit(node.start, node.end, text) for node, text, _ in mutation.edits)
    count = expression_counts["".join(apply_edits(tree.text, edits, expression.start, expression.end).split())]
    return mutation._replace(cost=mutation.cost - min(count, 3) / 2)


def _combine_clone_mutations(mutations: Iterable[Mutation]) -> Iterator[Mutation]:
    """Yield mutations that make one change in every code clone, since a fault is often pasted.

    Clones are grouped by several keys, because their identifiers or their locations can differ.
    """
    groups: dict[tuple[object, ...], list[Mutation]] = defaultdict(list)
    for mutation in mutations:
        if mutation.signature and mutation.cost <= _MAX_CLONED_COST:
            node, change = mutation.edits[0].node, (mutation.signature, mutation.edits[0].placement)
            clone = node if node.is_statement or node.role == "condition" else node.parent
            index = 0 if clone is node else clone.children.index(node)
            groups[change, index, clone.text].append(mutation)
            groups[change, index, clone.clone_key, node.function, node.statement.kind].append(mutation)
            groups[change, index, clone.clone_key, node.statement.parent].append(mutation)
            groups[change, node.clone_key, node.statement].append(mutation)
            if node.kind in ("name", "number"):
                groups[change, node.text, node.function, node.role].append(mutation)
    for group in groups.values():
        if 1 < len(group) <= _MAX_CLONE_COUNT:
            edits = tuple(dict.fromkeys(collect_edits(group)))
            spans = sorted((edit.node.start, edit.node.end) for edit in edits)
            if all(first[1] <= second[0] for first, second in pairwise(spans)):
                triggers = tuple(trigger for mutation in group for trigger in mutation.triggers)
                cost = sum(mutation.cost for mutation in group) / len(group) + 0.8
                yield Mutation(cost, edits, triggers=triggers if len(triggers) == len(group) else ())
