"""Mutations of declarations. Schemata cannot switch these at run time, so each attempt costs a build."""

import math
import re
from collections.abc import Iterator

from banrye.source.edits import AstEdit
from banrye.source.mutations import Mutation
from banrye.source.tree import Node, SyntaxTree

_GROWTH_BY_DIMENSION_COUNT = {1: 100, 2: 10, 3: 3}
_MAX_ELEMENT_COUNT = 5_000_000
_ASSUMED_SIZE = 30  # of a dimension that is not a literal


def enlarge_arrays(tree: SyntaxTree) -> Iterator[Mutation]:
    for declaration in (node for node in tree.nodes if node.kind == "declaration"):
        arrays: list[list[Node]] = []
        for child in declaration.children:
            if child.role == "target":
                arrays.append([])
            elif child.role == "size" and arrays:
                arrays[-1].append(child)
        has_initializer_list = any(each.role == "value" and len(each.children) > 1 for each in declaration.children)
        for sizes in (sizes for sizes in arrays if sizes and not has_initializer_list):
            factor = _GROWTH_BY_DIMENSION_COUNT.get(len(sizes), 2)
            count = math.prod(factor * (int(size.text) if size.kind == "number" else _ASSUMED_SIZE) for size in sizes)
            yield Mutation(0, tuple(_scale_size(size, factor if count <= _MAX_ELEMENT_COUNT else 2) for size in sizes))


def enlarge_constants(tree: SyntaxTree) -> Iterator[Mutation]:
    """Enlarge named bounds, and constants that represent infinity."""
    for node in tree.nodes:
        is_constant = node.role == "value" and re.match(r"#|(static\s+)?const", node.parent.text)
        if is_constant and node.kind == "number" and 10 <= int(node.text) < 10**8:
            yield Mutation(0, (_scale_size(node, 10 if int(node.text) < 1000 else 10 ** (9 - len(node.text))),))


def widen_accumulators(tree: SyntaxTree, int64_type: str) -> Iterator[Mutation]:
    """Widen each `int` that is the target of `+=` or `*=`, and the `%d` of a C `printf` that prints it."""
    targets = (node.children[0] for node in tree.nodes if node.kind == "assignment" and node.operator in ("+=", "*="))
    accumulators = {target.variable for target in targets if target.variable and target.type == "int"}
    prints = [node for node in tree.nodes if node.callee == "printf" and node.children[0].kind != "member"]
    for node in (node for node in tree.nodes if node.kind == "declaration"):
        if names := {each.name for each in accumulators if node.start < each.start <= node.end}:
            formats = (call.children[1] for call in prints if call.children[-1].text in names)
            edits = (AstEdit(each, each.text.replace("%d", "%lld")) for each in formats)
            yield Mutation(0, (AstEdit(node, re.sub(r"\bint\b", int64_type, node.text, count=1)), *edits))


def _scale_size(size: Node, factor: int) -> AstEdit:
    if size.kind == "number":
        return AstEdit(size, str(int(size.text) * factor))
    return AstEdit(size, f"{size.text if size.kind == 'name' else f'({size.text})'} * {factor}")
