"""Run-time checks on one line of a Python program. They call check_runtime.py."""

import ast
from collections.abc import Iterator

from banrye.languages.python.parser import SpanFinder
from banrye.languages.python.prelude import attach_runtime
from banrye.source.crashes import ViolationKind
from banrye.source.text_edit import TextEdit, apply_edits
from banrye.source.tree import SyntaxTree

_NONEMPTY_METHODS = {"pop", "popleft", "popitem"}  # these raise on an empty container
_NONEMPTY_FUNCTIONS = {"heappop", "min", "max"}


def emit_checked_source(tree: SyntaxTree, line: int) -> str:
    find_span, checks = SpanFinder(tree.text).find_span, dict[ast.expr, tuple[str, ...]]()
    # Outer nodes come first, so `q` in `q.pop()` gets the check of the call, and not that of the attribute.
    nodes = (node for statement in tree.root.children for node in ast.walk(statement.parser_node))
    for node in (node for node in nodes if _covers_line(node, line)):
        for kind, operand, reported in _list_checked_operands(node):
            if isinstance(node, ast.expr) or _covers_line(operand, line):
                texts = (" ".join(tree.text[slice(*find_span(each))].split()) for each in (operand, reported))
                checks.setdefault(operand, (kind, *texts))
    # A check's texts are passed by index, since an f-string before Python 3.12 cannot contain every string literal.
    edits: list[TextEdit] = []
    for index, (start, end) in enumerate(map(find_span, checks)):
        edits += TextEdit(start, start, f"(__check__({index}, ("), TextEdit(end, end, ")))")
    setup = f"__check__ = __runtime__['create_checker']({list(checks.values())!a})"
    return attach_runtime(apply_edits(tree.text, edits), "check_runtime.py", setup)


def _covers_line(node: ast.AST, line: int) -> bool:
    return isinstance(node, ast.expr | ast.stmt) and node.lineno <= line <= (node.end_lineno or node.lineno)


def _list_checked_operands(node: ast.AST) -> Iterator[tuple[ViolationKind, ast.expr, ast.expr]]:
    """Yield each violation that `node` can have, with the operand to check and the expression to report."""
    match node:
        case ast.Subscript(value):
            yield "index", value, node
        case ast.Call(ast.Attribute(value, name)) if name in _NONEMPTY_METHODS:
            yield "empty", value, node
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), [value]) if name in _NONEMPTY_FUNCTIONS:
            if not isinstance(value, ast.Starred):
                yield "empty", value, node
        case ast.BinOp(_, ast.Div() | ast.FloorDiv() | ast.Mod(), value):
            yield "division", value, value
        case ast.AugAssign(_, ast.Div() | ast.FloorDiv() | ast.Mod(), value):
            yield "division", value, value
        case ast.BinOp(left, _, right) | ast.Compare(left, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], [right]):
            yield from (("null", value, value) for value in (left, right))
        case ast.Attribute(value) | ast.AugAssign(value=value) | ast.For(iter=value):
            yield "null", value, value
        case ast.Assign([ast.Tuple() | ast.List()], value):
            yield "null", value, value
