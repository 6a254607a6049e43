"""Converts tree-sitter's tree for C, C++ or Java to a `SyntaxTree`."""

import re
from collections.abc import Sequence
from itertools import takewhile

from banrye.languages.c_family.declarators import find_constructor_argument, get_function_name, unwrap_declarator
from banrye.languages.c_family.inference import assign_types
from banrye.languages.c_family.lexer import join_lines
from banrye.languages.c_family.raw_tree import RawNode, find_specifier, get_field_text, get_node_text, parse_source
from banrye.model.program import LanguageId, SourceCode
from banrye.source.dialect import Dialect
from banrye.source.text_edit import TextEdit
from banrye.source.tree import Kind, Node, Role, SyntaxTree, Variable, map_bytes_to_characters
from banrye.source.types import get_element_type, normalize_type

_RAW_TYPES_BY_KIND: dict[Kind, str] = {
    "name": "identifier",
    "field": "field_identifier",
    "boolean": "true false",
    "binary": "binary_expression comma_expression",
    "unary": "unary_expression",
    "assignment": "assignment_expression update_expression",
    "index": "subscript_expression array_access",
    "member": "field_expression field_access",
    "call": "call_expression method_invocation object_creation_expression",
    "list": "initializer_list array_initializer",
    "parenthesized": "parenthesized_expression",
    "lambda": "lambda_expression",
    "expression": "expression_statement",
    "declaration": "declaration field_declaration local_variable_declaration preproc_def",
    "if": "if_statement",
    "loop": "for_statement while_statement do_statement for_range_loop enhanced_for_statement",
    "jump": "return_statement break_statement continue_statement",
    "function": "function_definition method_declaration constructor_declaration",
    "block": "compound_statement block constructor_body",
}
_KINDS = {raw_type: kind for kind, raw_types in _RAW_TYPES_BY_KIND.items() for raw_type in raw_types.split()}
_FLATTENED_TYPES = re.compile(r"\w*argument_list|condition_clause|else_clause|(init|variable|array)_declarator")
_OMITTED_TYPES = re.compile(
    r"\w*comment|\w*type\w*|\w*modifiers?|\w*annotation|switch_label|dimensions|preproc_include"
)
_PARAMETER_TYPES = ("parameter_declaration", "optional_parameter_declaration", "formal_parameter", "spread_parameter")
_CLASS_TYPES = ("struct_specifier", "class_specifier", "class_declaration")
_CASE_TYPES = ("case_statement", "switch_block_statement_group")
_PREPROCESSOR_BRANCH_TYPES = ("preproc_if", "preproc_ifdef", "preproc_elif", "preproc_else")
_ROLES: dict[str | None, Role] = {"condition": "condition", "size": "size"}
# The grammar parses `x < 0 || x >= n` as a template, so it is given `>` for that `<`. `Node.text` is unaffected, but
# the text of `Node.parser_node` has the substitute.
_AMBIGUOUS_LESS_THAN = re.compile(r"(?<!<)<(?![<=])(?=[^<>;{}]*(?:\|\||&&))")
_INTEGER = re.compile(r"-?(0|[1-9]\d*)")


def build_tree(
    language_id: LanguageId, dialect: Dialect, text: str, macro_invocations: Sequence[TextEdit]
) -> SyntaxTree | None:
    """Return None if the whole text is a parse error. A local error becomes a node of kind "other"."""
    raw_root = parse_source(SourceCode(language_id, _AMBIGUOUS_LESS_THAN.sub(">", text)))
    converter = _Converter(text)
    root = converter.convert_node(raw_root)
    tree = SyntaxTree(language_id, dialect, text, root, converter.variables, converter.fields, macro_invocations)
    variables_by_name: dict[str, list[Variable]] = {}
    for variable in sorted(tree.variables, key=lambda variable: variable.end):
        variables_by_name.setdefault(variable.name, []).append(variable)
    for node in tree.nodes:
        is_callee = node.parent.kind == "call" and node.is_first_child
        if node.kind == "name" or (is_callee and not node.children):
            candidates = variables_by_name.get(node.text + "()", []) * is_callee + variables_by_name.get(node.text, [])
            node.variable = next((each for each in candidates if each.start <= node.start <= each.end), None)
    for variable, value in converter.auto_variables:
        assign_types(value, tree, converter.return_types)
        variable.type = get_element_type(value.type) if value.role == "sequence" else value.type
    assign_types(root, tree, converter.return_types)
    return None if raw_root.is_error else tree


class _Converter:
    def __init__(self, text: str) -> None:
        self.text, self.offsets = text, map_bytes_to_characters(text)
        self.variables: list[Variable] = []
        self.fields: dict[str, dict[str, str]] = {}
        self.return_types: dict[str, str] = {}
        self.auto_variables: list[tuple[Variable, Node]] = []  # each with its initializer, or the sequence it iterates

    def create_node(self, kind: Kind, raw: RawNode, children: list[Node], end: int | None = None) -> Node:
        start, end = self.offsets[raw.start_byte], end or self.offsets[raw.end_byte]
        return Node(kind, start, end, self.text[start:end], children, raw)

    def convert_node(self, raw: RawNode) -> Node:
        kind = _KINDS.get(raw.type, "other")
        if raw.type.endswith(("_literal", "_expression", "_arg")) and _INTEGER.fullmatch(get_node_text(raw)):
            return self.create_node("number", raw, [])
        if raw.is_error or raw.type in ("qualified_identifier", "template_function", "method_reference"):
            return self.create_node("other", raw, [])
        children = self.convert_children(raw, kind)
        if kind == "assignment":
            for operand, role in zip((child for child in children if child.kind != "operator"), ("target", "value")):
                operand.role = role  # type: ignore[assignment]
        elif raw.type in ("method_invocation", "object_creation_expression"):
            children = self.group_callee(raw, children)
        elif kind == "member":
            children[-1].kind = "field"
        elif kind == "loop" and raw.type != "do_statement":
            header_end = self.text.rindex(")", 0, children[-1].start) + 1
            children = [self.create_node("header", raw, children[:-1], header_end), children[-1]]
        elif raw.type in _CASE_TYPES:
            children = self.group_case_body(raw, children[bool(raw.child_by_field_name("value")) :])
        elif kind == "block" and raw.parent and raw.parent.type == "switch_statement":
            kind = "other"
        node = self.create_node("other" if kind in ("parenthesized", "index") and not children else kind, raw, children)
        self.record_declarations(raw, node)
        return node

    def convert_children(self, raw: RawNode, kind: Kind) -> list[Node]:
        children = []
        for index, child in enumerate(raw.children):
            field_name = raw.field_name_for_child(index)
            if kind in ("if", "loop") and field_name in ("body", "consequence", "alternative"):
                children.append(self.convert_body(child, "else" if field_name == "alternative" else "body"))
            elif not child.is_named:
                if kind in ("binary", "unary", "assignment"):
                    children.append(self.create_node("operator", child, []))
            elif field_name == "condition" and child.type in ("parenthesized_expression", "condition_clause"):
                role: Role = "condition" if kind in ("if", "loop") else ""  # a switch's operand is no condition
                children += (node.assign_role(role) for node in self.convert_children(child, "other"))
            elif _FLATTENED_TYPES.fullmatch(child.type):
                children += self.convert_children(child, "other")
            elif child.type == "type_definition" or not _OMITTED_TYPES.fullmatch(child.type):
                children.append(self.convert_node(child).assign_role(_determine_role(raw, kind, field_name)))
        return children

    def convert_body(self, raw: RawNode, role: Role) -> Node:
        node = self.convert_node(raw.named_children[-1] if raw.type == "else_clause" else raw)
        needs_no_wrapper = node.kind == "block" or (role == "else" and node.kind == "if")
        return (node if needs_no_wrapper else self.create_node("unbraced", node.parser_node, [node])).assign_role(role)

    def group_callee(self, raw: RawNode, children: list[Node]) -> list[Node]:
        """Java's grammar lists a call's object and method name separately. Make them one node, as in C++."""
        name = raw.child_by_field_name("name") or raw.child_by_field_name("type") or raw
        end = self.offsets[name.end_byte]
        callee = [child for child in children if child.end <= end]
        if len(callee) == 2:
            callee[1].kind = "field"
            return [self.create_node("member", raw, callee, end), *children[2:]]
        return [self.create_node("other", name, []), *children[len(callee) :]]

    def group_case_body(self, raw: RawNode, statements: list[Node]) -> list[Node]:
        if not statements:
            return []
        start, end = statements[0].start, statements[-1].end
        return [Node("block", start, end, self.text[start:end], statements, raw)]

    def record_declarations(self, raw: RawNode, node: Node) -> None:
        base_type = get_field_text(raw, "type")
        declarators = raw.children_by_field_name("declarator") or raw.children_by_field_name("name")
        if raw.type == "spread_parameter":  # the grammar gives its parts no field names
            base_type, declarators = get_node_text(raw.named_children[-2]) + "[]", raw.named_children[-1:]
        if node.kind == "function":
            node.type, node.name = normalize_type(base_type), get_function_name(raw)
            self.declare_function(raw, node.name, base_type)
        elif node.kind in ("declaration", "loop") or raw.type in _PARAMETER_TYPES:
            for declarator in declarators:
                self.declare_variable(raw, declarator, base_type, node)

    def declare_function(self, raw: RawNode, name: str, return_type: str) -> None:
        """A function enters the symbol table as `name()`, which cannot collide with a variable."""
        scope = _find_scope(raw.parent or raw)
        self.return_types[name] = normalize_type(return_type)
        start, end = self.offsets[(scope if scope.parent else raw).start_byte], self.offsets[scope.end_byte]
        if name.isidentifier() and not any((each.name, each.end) == (f"{name}()", end) for each in self.variables):
            self.variables.append(Variable(f"{name}()", "", start, end, is_local=False, is_constant=True))

    def declare_variable(self, raw: RawNode, declarator: RawNode, base_type: str, node: Node) -> None:
        layers, scope = unwrap_declarator(declarator), _find_scope(raw)
        is_prototype = any(self.is_signature(layer, scope) for layer in layers)
        if is_prototype and declarator.type == "function_declarator" and scope.parent is None:
            self.declare_function(raw, get_node_text(layers[0]), base_type)
            return
        if raw.type == "preproc_def":
            base_type = "const int" if _INTEGER.fullmatch(get_field_text(raw, "value").strip()) else ""
        is_binding = layers[0].type == "structured_binding_declarator"
        for name in layers[0].named_children if is_binding else layers[:1]:
            variable = self.create_variable(raw, get_node_text(name), layers, base_type, scope)
            self.variables.append(variable)
            if not is_prototype and name.type in ("identifier", "field_identifier") and _is_addressable(raw):
                node.defined_variables.append(variable)
            if scope.type in _CLASS_TYPES:
                self.fields.setdefault(_get_class_name(scope), {})[variable.name] = variable.type
            values = (child for child in node.walk_subtree() if child.role in ("value", "sequence"))
            value = next((child for child in values if child.start >= self.offsets[name.end_byte]), None)
            if is_binding:
                variable.type = "int"  # structured bindings are nearly always coordinates
            elif base_type in ("auto", "var") and value:
                self.auto_variables.append((variable, value))

    def is_signature(self, declarator: RawNode, scope: RawNode) -> bool:
        """`T f(x)` is no signature in a function, and at file scope if `x` is a variable or a function."""
        if not (argument := find_constructor_argument(declarator)) or scope.type in _CLASS_TYPES:
            return declarator.type == "function_declarator"
        declared_names = (each.name.removesuffix("()") for each in self.variables)
        return scope.parent is None and get_node_text(argument) not in declared_names

    def create_variable(
        self, raw: RawNode, name: str, layers: list[RawNode], base_type: str, scope: RawNode
    ) -> Variable:
        """`raw` is the declaration, and `layers` is its unwrapped declarator."""
        declarator, types = layers[-1], [layer.type for layer in layers]
        dimension_count = types.count("array_declarator") + get_field_text(declarator, "dimensions").count("[")
        own_layers = takewhile(lambda layer: layer.type != "pointer_declarator", layers)
        sizes = [layer.child_by_field_name("size") for layer in own_layers if layer.type == "array_declarator"]
        is_member, has_value = scope.type in _CLASS_TYPES, bool(declarator.child_by_field_name("value"))
        is_local = not (is_member or scope.parent is None)
        return Variable(
            name,
            normalize_type(base_type) + "*" * types.count("pointer_declarator") + "[]" * dimension_count,
            start=self.offsets[scope.start_byte if is_member else declarator.end_byte],
            end=self.offsets[_find_local_scope_end(raw, scope) if is_local else scope.end_byte],
            is_local=is_local,
            is_constant=base_type.startswith("const ") or bool(find_specifier(raw, "const", "constexpr", "final")),
            is_initialized=has_value or "function_declarator" in types or not _is_automatic_declaration(raw),
            is_readable=bool(raw.child_by_field_name("type")) and "pointer_declarator" not in types,
            lengths=tuple(join_lines(self.create_node("other", size, []).text) if size else "" for size in sizes),
            is_decayed=bool(sizes) and raw.type in _PARAMETER_TYPES and "reference_declarator" not in types,
        )


def _determine_role(parent: RawNode, parent_kind: Kind, field_name: str | None) -> Role:
    if parent_kind == "loop" and field_name in ("value", "right"):
        return "sequence"
    if field_name in ("declarator", "name") and parent_kind != "call":
        is_uninitialized = parent.type == "variable_declarator" and not parent.child_by_field_name("value")
        return "uninitialized" if is_uninitialized else "target"
    if field_name == "value" and parent.type.endswith(("declarator", "preproc_def")):
        return "value"
    if field_name == "body" and parent_kind in ("function", "lambda"):
        return "body"
    return "size" if parent.type == "dimensions_expr" else _ROLES.get(field_name, "")


def _is_automatic_declaration(raw: RawNode) -> bool:
    is_static = find_specifier(raw, "static", "thread_local")
    return raw.type in ("declaration", "local_variable_declaration") and not is_static


def _is_addressable(declaration: RawNode) -> bool:
    """Return False if generated code that takes the address of a variable of `declaration` may not compile or link."""
    header = (child for child in declaration.children if child.type not in ("compound_statement", *_CLASS_TYPES))
    return not find_specifier(declaration, "extern", "register") and not any(child.has_error for child in header)


def _get_class_name(raw: RawNode) -> str:
    alias = raw.parent and raw.parent.type == "type_definition" and raw.parent.child_by_field_name("declarator")
    return get_node_text(alias or raw.child_by_field_name("name"))


def _find_local_scope_end(declaration: RawNode, scope: RawNode) -> int:
    """Return a byte offset. A local under an `#if` may not exist outside its branch."""
    branch = declaration.parent
    if not branch or branch.type not in _PREPROCESSOR_BRANCH_TYPES or declaration.type != "declaration":
        return scope.end_byte
    return other.start_byte if (other := branch.child_by_field_name("alternative")) else branch.end_byte


def _find_scope(raw: RawNode) -> RawNode:
    while raw.parent and not (
        _KINDS.get(raw.type) in ("block", "loop", "function", "lambda")
        or raw.type in (*_CLASS_TYPES, *_CASE_TYPES, "function_declarator", "if_statement", "catch_clause")
    ):
        raw = raw.parent
    is_definition = (
        raw.type == "function_declarator" and raw.parent and raw.parent.type not in ("declaration", *_PARAMETER_TYPES)
    )
    return _find_scope(raw.parent) if is_definition and raw.parent else raw
