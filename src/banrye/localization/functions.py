"""Queries by line over a solution's syntax tree. Output: the function at a line, its callers, and mutations."""

from banrye.languages import parse_code
from banrye.model.program import SourceCode
from banrye.source.tree import Node

_MUTATING_METHOD_PREFIXES = ("append", "add", "push", "insert", "extend", "remove", "pop", "erase", "set", "put")


class FunctionIndex:
    """It is empty if `code` cannot be parsed."""

    def __init__(self, code: SourceCode) -> None:
        tree = parse_code(code)
        self._lines = {node: tree.get_line_range(node) for node in tree.nodes} if tree else {}
        self._functions = [node for node in self._lines if node.name]

    def find_function(self, line: int) -> Node | None:
        """Return the innermost function that contains `line`."""
        enclosing = (function for function in self._functions if line in self._lines[function])
        return min(enclosing, key=lambda function: len(self._lines[function]), default=None)

    def find_function_name(self, line: int) -> str | None:
        return node.name if (node := self.find_function(line)) else None

    def find_callers(self, function: Node) -> set[Node | None]:
        """Return the other functions that call `function`. None stands for top-level code."""
        return {node.function for node in self._lines if node.callee == function.name} - {function}

    def find_next_mutation(self, name: str, start_line: int) -> int | None:
        """Return the first line from `start_line` to the end of its function that assigns to or mutates `name`."""
        function = self.find_function(start_line)
        nodes = function.walk_subtree() if function else self._lines
        uses = (node for node in nodes if node.text == name and self._lines[node].start >= start_line)
        return next((self._lines[node].start for node in uses if any(map(_is_mutated, node.walk_ancestors()))), None)

    def find_source_parameters(self, function: Node, line: int) -> set[str]:
        """Return the parameters of `function` that `line` mentions at most in a value that it assigns."""
        body, nodes = function.find_child("body") or function, list(function.walk_subtree())
        names = [node for node in nodes if node.kind == "name"]
        return {name.text for name in names if name.end <= body.start} - {
            name.text
            for name in names
            if line in self._lines[name] and all(node.role != "value" for node in name.walk_ancestors())
        }


def _is_mutated(node: Node) -> bool:
    """Return whether `node` is assigned, initialized, or the receiver of a mutating method."""
    parent = node.parent
    if parent.kind == "member":
        return (
            node.is_first_child and parent.is_first_child and parent.parent.callee.startswith(_MUTATING_METHOD_PREFIXES)
        )
    return node.role == "target" and (parent.kind == "assignment" or parent.find_child("value") is not None)
