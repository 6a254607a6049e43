"""The traced build of a Python program. Its probes call trace_runtime.py.

A `try` around a body, and a probe after an `elif`, change the indentation. So this pass unparses a modified copy of the
tree's `ast` nodes instead of emitting text edits.
"""

import ast
from collections.abc import Iterator
from copy import replace
from typing import Any

from banrye.languages.python.parser import parse_ast
from banrye.languages.python.prelude import attach_runtime
from banrye.source.tree import SyntaxTree

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_UNTRACED_STATEMENTS = (*_DEFINITIONS, ast.Import, ast.ImportFrom, ast.Global, ast.Nonlocal, ast.Pass)
_LOOPS = (ast.For, ast.While)
_PURE_FUNCTIONS = frozenset(["abs", "divmod", "int", "len", "max", "min", "range", "sum"])


def emit_traced_sources(tree: SyntaxTree) -> Iterator[str]:
    body = list(_instrument_block([node.parser_node for node in tree.root.children], 0))
    setup = "__probe__ = __runtime__['Tracer'](__setting__); __frame__ = __probe__.enter_function('')"
    yield attach_runtime(ast.unparse(ast.Module(body, [])), "trace_runtime.py", setup)


def _instrument_block(statements: list[ast.stmt], loop_depth: int | None) -> Iterator[ast.stmt]:
    """`loop_depth` is None in a class, a generator or a coroutine, where only nested functions are traced."""
    for statement in statements:
        if isinstance(statement, ast.FunctionDef) and not _is_generator(statement):
            yield _instrument_function(statement)
        elif loop_depth is None or isinstance(statement, _UNTRACED_STATEMENTS):
            yield _instrument_clauses(statement, None)
        else:
            yield from _instrument_statement(statement, loop_depth)


def _instrument_function(function: ast.FunctionDef) -> ast.stmt:
    entry = parse_ast(f"__frame__ = __probe__.enter_function({function.name!r})").body
    cleanup = parse_ast("__probe__.leave_function(__frame__)").body
    return replace(function, body=[*entry, ast.Try(list(_instrument_block(function.body, 0)), [], [], cleanup)])


def _instrument_statement(statement: ast.stmt, loop_depth: int) -> Iterator[ast.stmt]:
    line, own_nodes = statement.lineno, list(_walk_own_nodes(statement))
    targets = (node.id for node in own_nodes if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load))
    changed_names = None if any(map(_can_mutate_objects, own_nodes)) else tuple(targets)
    if changed_names is None:
        yield from parse_ast(f"__frame__.line = {line}; __frame__.loop_depth = {loop_depth}").body
    if isinstance(statement, ast.Return | ast.Break | ast.Continue):
        yield from (_create_probe(line, loop_depth, ()), statement)
    elif isinstance(statement, _LOOPS):
        yield from (_instrument_loop(statement, loop_depth, changed_names), _create_probe(line, loop_depth, None))
    else:
        yield from (_instrument_clauses(statement, loop_depth), _create_probe(line, loop_depth, changed_names))


def _instrument_loop(loop: ast.For | ast.While, loop_depth: int, changed_names: tuple[str, ...] | None) -> ast.stmt:
    probe = _create_probe(loop.lineno, loop_depth + 1, changed_names, is_iteration_start=True)
    body, orelse = _instrument_block(loop.body, loop_depth + 1), _instrument_block(loop.orelse, loop_depth)
    changes: dict[str, object] = {"body": [probe, *body], "orelse": list(orelse)}
    if isinstance(loop, ast.While) and changed_names is None:  # its condition runs again after each iteration
        position = f"(setattr(__frame__, 'line', {loop.lineno}), setattr(__frame__, 'loop_depth', {loop_depth + 1}))"
        changes["test"] = ast.BoolOp(ast.And(), [ast.parse(position, mode="eval").body, loop.test])
    return replace(loop, **changes)


def _instrument_clauses(node: Any, loop_depth: int | None) -> Any:
    """Return a copy of a statement, an `except` or a `case`, with each of its blocks instrumented."""
    fields = dict(ast.iter_fields(node))
    blocks = {
        n: list(_instrument_block(fields[n], loop_depth)) for n in fields.keys() & {"body", "orelse", "finalbody"}
    }
    for name in fields.keys() & {"handlers", "cases"}:
        blocks[name] = [_instrument_clauses(clause, loop_depth) for clause in fields[name]]
    return replace(node, **blocks)


def _create_probe(
    line: int, loop_depth: int, changed_names: tuple[str, ...] | None, *, is_iteration_start: bool = False
) -> ast.stmt:
    call = f"__probe__.record_event(__frame__, {int(is_iteration_start)}, {line}, {loop_depth}, {changed_names!r})"
    return parse_ast(f"if __frame__.base_depth + {loop_depth} <= __probe__.depth_limit: {call}").body[0]


def _is_generator(function: ast.FunctionDef) -> bool:
    return any(isinstance(node, ast.Yield | ast.YieldFrom) for node in ast.walk(function))


def _walk_own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Yield the descendants of `node` that are not in a nested statement."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.stmt):
            yield from (child, *_walk_own_nodes(child))


def _can_mutate_objects(node: ast.AST) -> bool:
    """Any variable can be an alias of a mutated object, so the event must then compare them all."""
    if isinstance(node, ast.Call):
        return not (isinstance(node.func, ast.Name) and node.func.id in _PURE_FUNCTIONS and not node.keywords)
    return isinstance(node, ast.Subscript | ast.Attribute) and not isinstance(node.ctx, ast.Load)
