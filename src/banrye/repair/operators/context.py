"""The analyses of one program that mutation operators share."""

import re
from bisect import bisect_left
from collections import defaultdict
from functools import cached_property

from banrye.repair.operators.templates import FixTemplates
from banrye.source.tree import Node, SyntaxTree, Variable

_MAX_RETURN_LENGTH = 40  # characters


class MutationContext:
    def __init__(self, tree: SyntaxTree) -> None:
        self.tree, self.dialect = tree, tree.dialect
        self.protected_nodes = _find_protected_nodes(tree)
        self.donor_nodes = [n for n in tree.nodes if n not in self.protected_nodes and not n.find_ancestor("lambda")]
        self._function_names = set(re.findall(tree.dialect.function_name_pattern, tree.text))
        self._use_offsets: dict[Variable, list[int]] = defaultdict(list)
        self._returns: dict[Node | None, list[Node]] = defaultdict(list)  # by enclosing function, at any depth
        for node in tree.nodes:
            if node.variable:
                self._use_offsets[node.variable].append(node.start)
            elif node.kind == "jump" and node.text.startswith("return"):
                for function in (each for each in node.walk_ancestors() if each.kind == "function"):
                    self._returns[function].append(node)

    @cached_property
    def templates(self) -> FixTemplates:
        return FixTemplates(self.tree, self.donor_nodes)

    def measure_distance_to_use(self, variable: Variable, offset: int) -> float:
        """Return the number of characters between `offset` and the nearest use of `variable`."""
        offsets = self._use_offsets[variable]
        index = bisect_left(offsets, offset)
        return min((abs(each - offset) for each in offsets[max(index - 1, 0) : index + 1]), default=float("inf"))

    def calls_user_function(self, node: Node) -> bool:
        return any(each.callee in self._function_names for each in node.walk_subtree())

    def can_move_to(self, node: Node, offset: int) -> bool:
        """Return whether each name in `node` would resolve to the same variable at `offset`."""
        scope = self.tree.get_scope(offset)
        for variable in node.variables:
            visible, is_declared_inside = scope.get(variable.name), node.start <= variable.start <= node.end
            is_illegal_shadowing = visible and visible.is_local and not self.dialect.allows_local_shadowing
            if is_illegal_shadowing if is_declared_inside else visible is not variable:
                return False
        return True

    def list_jumps(self, node: Node) -> dict[str, float]:
        """Return the jump statements that could be written at `node`, with their costs."""
        terminator = self.dialect.terminator
        jumps = {f"continue{terminator}": 0.0, f"break{terminator}": 2} if node.loop else {}
        function = node.find_ancestor("function", "lambda")
        if function and function.kind == "function":
            returns = self._returns[function]
            texts = [r.text for r in returns if len(r.text) < _MAX_RETURN_LENGTH and self.can_move_to(r, node.start)]
            if function.type == "void" or (self.dialect.is_dynamically_typed and not returns):
                texts = [f"return{terminator}"]
            jumps |= dict.fromkeys(list(dict.fromkeys(texts))[:2], 2.5 if node.loop else 0.5)
        return jumps


def _find_protected_nodes(tree: SyntaxTree) -> set[Node]:
    """Return each statement that opens a file, with its descendants and ancestors. None of them is ever edited.

    The runner redirects such a call to the input or to a private directory, whatever its arguments.
    """
    protected: set[Node] = set()
    for node in tree.nodes:
        is_checked = node.kind in ("expression", "declaration", "header", "call", "jump")
        if is_checked and re.search(tree.dialect.file_access_pattern, node.text):
            protected.update(node.walk_subtree(), node.walk_ancestors())
    return protected
