"""Converts Python's `ast` to a `SyntaxTree`, and infers each variable's type from its uses."""

import ast
import re
import warnings
from collections import defaultdict
from itertools import accumulate, pairwise

from banrye.source.dialect import Dialect
from banrye.source.expressions import COMPARISONS
from banrye.source.tree import Kind, Node, Role, SyntaxTree, Variable, map_bytes_to_characters

_OPERATOR = re.compile(r"(?:[\s()\\]|#.*)*(not\s+in|is\s+not|[a-z]+|[-+*/%<>=!&|^@]+)")
_CONTAINER_EXPRESSION = re.compile(r"(\w+\.)?(list|set|dict|deque|defaultdict|sorted|tuple|deepcopy)\(|[\[{]")
_KINDS: dict[type, Kind] = {
    ast.Name: "name",
    ast.Subscript: "index",
    ast.Call: "call",
    ast.Tuple: "list",
    ast.List: "list",
    ast.Lambda: "lambda",
    ast.Expr: "expression",
    ast.If: "if",
    ast.FunctionDef: "function",
    **dict.fromkeys((ast.Return, ast.Break, ast.Continue), "jump"),
    **dict.fromkeys((ast.Global, ast.Nonlocal, ast.Import, ast.ImportFrom), "declaration"),
}
_ROLES: dict[str, Role] = {"test": "condition", "ifs": "condition", "iter": "sequence", "target": "target"}

_DIALECT = Dialect(
    and_operator="and",
    or_operator="or",
    not_prefix="not ",
    integer_division="//",
    boolean_literals=("False", "True"),
    null_literal="None",
    terminator="",
    separator="; ",
    empty_statement="pass",
    if_template="if {condition}:\n{indent}{statement}",
    else_template="else:\n{indent}{statement}",
    else_prefix="el",
    pinned_statement_pattern=r"from\s+__future__\b",
    abs_function="abs",
    empty_test=" == []",
    confusable_names="min max, True False, any all, pop popleft, append appendleft, append extend, floor ceil",
    input_pattern=r"\b(input\s*\(|readline)",
    file_access_pattern=r"\b(open|close|system|chdir)\b",
    function_name_pattern=r"\bdef\s+(\w+)",
    mixed_type_comparisons=COMPARISONS,
    default_return_values=("0", "-1", "False", "True"),
    is_dynamically_typed=True,
    has_top_level_statements=True,
    has_negative_remainder=False,
    allows_empty_block=False,
)


def parse_ast(text: str, feature_version: tuple[int, int] | None = None) -> ast.Module:
    """Return a new `ast` of a solution, without warnings such as one for an invalid escape. Raise SyntaxError."""
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(text, feature_version=feature_version)


def parse_source(text: str) -> SyntaxTree | None:
    try:
        module = parse_ast(text)
    except SyntaxError:  # the solution's interpreter can be a different version
        return None
    tree = SyntaxTree("python", _DIALECT, text, _Converter(text).convert_block(module.body), [], {})
    _resolve_variables(tree)
    _infer_types(tree)
    return tree


class SpanFinder:
    """Converts the positions of `ast` nodes, which are lines and byte columns, to offsets in `text`."""

    def __init__(self, text: str) -> None:
        self.text, self.offsets = text, map_bytes_to_characters(text)
        self.line_starts = [0, 0, *accumulate(len(line.encode()) + 1 for line in text.split("\n"))]  # by line number

    def find_span(self, raw: ast.expr | ast.stmt | ast.arg) -> tuple[int, int]:
        first = (getattr(raw, "decorator_list", None) or [raw])[0]
        start = self.offsets[self.line_starts[first.lineno] + raw.col_offset]
        return start, self.offsets[self.line_starts[raw.end_lineno or 0] + (raw.end_col_offset or 0)]


class _Converter(SpanFinder):
    def create_node(self, kind: Kind, start: int, end: int, children: list[Node], raw: ast.AST | None = None) -> Node:
        name = raw.name if isinstance(raw, ast.FunctionDef) else ""
        return Node(kind, start, end, self.text[start:end], children, raw, name=name)

    def convert_block(self, statements: list[ast.stmt]) -> Node:
        children = [self.convert_node(statement) for statement in statements]
        start, end = (children[0].start, children[-1].end) if children else (0, 0)
        return self.create_node("block", start, end, children)

    def convert_node(self, raw: ast.expr | ast.stmt | ast.arg) -> Node:
        (start, end), kind = self.find_span(raw), _KINDS.get(type(raw), "other")
        children = [] if isinstance(raw, ast.JoinedStr) else self.convert_children(raw)
        match raw:
            case ast.Constant(value=bool()):
                kind = "boolean"
            case ast.Constant(value=int()) | ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int())):
                kind, children = "number", []
            case ast.arg():
                kind, children = "name", []
            case ast.BinOp() | ast.BoolOp() | ast.Compare():
                kind, children = "binary", self.insert_operators(children)
            case ast.UnaryOp(op=operator):
                length = len("not") if isinstance(operator, ast.Not) else 1
                kind, children = "unary", [self.create_node("operator", start, start + length, []), *children]
            case ast.Attribute(attr=name):
                kind, children = "member", [*children, self.create_node("field", end - len(name), end, [])]
            case ast.Assign() | ast.AugAssign():
                operands = [*(each.assign_role("target") for each in children[:-1]), children[-1].assign_role("value")]
                assignment = self.create_node("assignment", start, end, self.insert_operators(operands), raw)
                kind, children = "expression", [assignment]
            case ast.For() | ast.While():
                clauses = [child for child in children if not child.is_block]
                header = self.create_node("header", start, self.text.index(":", clauses[-1].end), clauses, raw)
                kind, children = "loop", [header, *children[len(clauses) :]]
        return self.create_node(kind, start, end, children, raw)

    def convert_children(self, raw: ast.AST) -> list[Node]:
        children = []
        for name, value in ast.iter_fields(raw):
            values = value if isinstance(value, list) else [value]
            if values and isinstance(values[0], ast.stmt):
                block = self.convert_block(values)
                body = block.children[0] if name == "orelse" and block.text.startswith("elif") else block
                children.append(body.assign_role("else" if name == "orelse" else "body"))
                continue
            for each in values:
                if isinstance(each, ast.arg | ast.expr):
                    role = "target" if isinstance(each, ast.arg) else _ROLES.get(name, "")
                    children.append(self.convert_node(each).assign_role(role))
                elif isinstance(each, ast.AST):
                    children += self.convert_children(each)
        return sorted(children, key=lambda child: child.start)

    def insert_operators(self, operands: list[Node]) -> list[Node]:
        """`ast` has no offsets for operators, so find each in the text between its operands."""
        children = operands[:1]
        for left, right in pairwise(operands):
            match = _OPERATOR.match(self.text, left.end, right.start)
            assert match
            children += self.create_node("operator", *match.span(1), []), right
        return children


def _is_binding(name: Node) -> bool:
    return name.role == "target" or (name.parent.kind == "list" and _is_binding(name.parent))


def _resolve_variables(tree: SyntaxTree) -> None:
    """Fill the symbol table. A module-level variable that is first assigned inside a loop counts as local."""
    symbols: dict[tuple[Node | None, str], Variable] = {}
    names = [node for node in tree.nodes if node.kind == "name"]
    nonlocal_names = {
        (node.function, name)
        for node in tree.statements
        if isinstance(node.parser_node, ast.Global | ast.Nonlocal)
        for name in node.parser_node.names
    }
    for name in filter(_is_binding, names):
        function = name.find_ancestor("function", "lambda")
        if (function, name.text) in nonlocal_names:
            function = function and function.parent.function
        is_in_comprehension = name.parent.kind == "other" and not name.parent.is_statement
        scope = name.parent if is_in_comprehension else function
        if (scope, name.text) not in symbols:
            is_local = bool(scope or name.loop)
            start = name.parent.start if is_in_comprehension else name.end if is_local else 0
            symbols[scope, name.text] = Variable(name.text, "int", start, (scope or tree.root).end, is_local)
    for name in names:
        scopes = (*name.walk_ancestors(), None)
        name.variable = next((symbols[key] for scope in scopes if (key := (scope, name.text)) in symbols), None)
    tree.variables += symbols.values()


def _infer_types(tree: SyntaxTree) -> None:
    """A value that is never indexed, iterated, called or dereferenced is taken to be an `int`."""
    types_by_variable = defaultdict(list)
    for node in tree.nodes:
        if node.variable:
            types_by_variable[node.variable].append(_infer_type_from_use(node))
    for variable, types in types_by_variable.items():
        variable.type = max(types, key=len)
    for node in tree.nodes:
        if node.kind == "name":
            node.type = node.variable.type if node.variable else ""
        elif node.kind == "boolean" or node.operator in ("and", "or", "not", "in", *COMPARISONS):
            node.type = "bool"
        elif node.kind in ("number", "binary", "unary", "index", "member", "call"):
            node.type = "" if _CONTAINER_EXPRESSION.match(node.text) else _infer_type_from_use(node)
        if node.kind == "member" and node.parent.kind != "call" and node.type == "int":
            tree.fields.setdefault("object", {})[node.children[1].text] = "int"


def _infer_type_from_use(node: Node) -> str:
    parent, is_first = node.parent, node.is_first_child
    if is_first and parent.kind == "index":
        return _infer_type_from_use(parent) + "[]"
    if is_first and parent.kind == "member":
        return "int[]" if parent.parent.kind == "call" and parent.is_first_child else "object"
    if is_first and parent.kind == "call":
        return "function"
    if node.role == "sequence" or parent.callee == "len":
        return "int[]"
    if parent.kind == "assignment" and parent.operator == "=":
        other = parent.children[-1] if is_first else parent.children[0]
        if other.kind == "list" or (is_first and _CONTAINER_EXPRESSION.match(other.text)):
            return "int[]"
        return "bool" if other.kind == "boolean" else "int"
    return "int"
