"""Run-time checks for undefined behaviour in C and C++. They need no sanitizer, which MinGW lacks."""

from collections.abc import Iterator

from banrye.languages.c_family.lexer import join_lines
from banrye.languages.c_family.raw_tree import find_specifier, get_field_text, get_node_text, walk_tree
from banrye.source.crashes import ViolationKind, encode_check_site
from banrye.source.probes import wrap_node
from banrye.source.text_edit import TextEdit
from banrye.source.tree import Node, SyntaxTree

_NONEMPTY_METHODS = {"front", "back", "top", "pop", "pop_back", "pop_front"}  # undefined on an empty container
# A container that contains one of these is not evaluated a second time.
_UNREPEATABLE_TYPES = {
    *("call_expression", "update_expression", "assignment_expression", "lambda_expression", "new_expression"),
    *('"', "'"),
}
# These must stay constant, or are never evaluated, or are checked separately.
_UNCHECKED_TYPES = {
    *("array_declarator", "template_method", "sizeof_expression", "static_assert_declaration"),
    *("enumerator_list", "field_declaration_list"),
}


def generate_expression_checks(tree: SyntaxTree, function: Node, stringizing_macros: set[str]) -> Iterator[TextEdit]:
    """The arguments of `stringizing_macros` are skipped, since a check would appear in the resulting string."""
    for node in _walk_evaluated_nodes(function.children[-1], stringizing_macros):
        line = tree.get_line_number(node.start)
        if node.kind == "index" and not _is_address_operand(node):
            yield from _generate_index_check(line, node, node.children[0])
        elif node.kind == "member":
            receiver, call = node.children[0], node.parent
            method = node.children[-1].text if call.kind == "call" and node.is_first_child else ""
            if get_field_text(node.parser_node, "operator") == "->":
                site = encode_check_site("null", line, receiver.text)
                yield from wrap_node(receiver, f"banrye_check_pointer({site}, ", ")")
            elif method in _NONEMPTY_METHODS and len(call.children) == 1:
                site = encode_check_site("empty", line, call.text)
                yield from wrap_node(receiver, f"banrye_check_nonempty({site}, ", ")")
            elif method == "at":
                yield from _generate_index_check(line, call, receiver)


def generate_return_check(tree: SyntaxTree, function: Node) -> Iterator[TextEdit]:
    """Report a non-void C++ function that reaches its end, and return 0 from it if its type is a number."""
    type = function.parser_node.child_by_field_name("type")
    if type and get_node_text(type) not in ("void", "auto") and function.name != "main":
        site = encode_check_site("no_return", tree.get_line_number(function.end), function.name)
        is_number = type.type in ("primitive_type", "sized_type_specifier")
        returns_by_value = function.children[-2].parser_node.type == "function_declarator"
        code = f"banrye_record_violation({site}, 0, 0);" + "return 0;" * (is_number and returns_by_value)
        yield TextEdit(function.end - 1, function.end - 1, code)


def _walk_evaluated_nodes(node: Node, stringizing_macros: set[str]) -> Iterator[Node]:
    is_constant = node.role == "size" or find_specifier(node.parser_node, "constexpr")
    if node.parser_node.type not in _UNCHECKED_TYPES and node.callee not in stringizing_macros and not is_constant:
        if not node.parser_node.has_error:
            yield node
        for child in node.children:
            yield from _walk_evaluated_nodes(child, stringizing_macros)


def _generate_index_check(line: int, access: Node, container: Node) -> Iterator[TextEdit]:
    """`access` is a subscript or a call of `at`. The check evaluates `container` a second time, for its size."""
    indices = access.children[1:]  # the C++ grammar allows several
    is_repeatable = all(part.type not in _UNREPEATABLE_TYPES for part in walk_tree(container.parser_node))
    if len(indices) == 1 and indices[0].kind != "list" and is_repeatable:
        size_macro = "BANRYE_GET_LOCAL_SIZE" if _is_local_array(container) else "BANRYE_GET_SIZE"
        kind: ViolationKind = "write" if _is_assignment_target(access) else "index"
        site, size = encode_check_site(kind, line, access.text), f"{size_macro}(({join_lines(container.text)}))"
        yield from wrap_node(indices[0], f"banrye_check_key({site}, {size}, (", "))")


def _is_local_array(node: Node, depth: int = 0) -> bool:
    """Return whether `node`, with `depth` more subscripts, is a local array or a row of one. Its length can vary."""
    if node.kind == "index":
        return _is_local_array(node.children[0], depth + 1)
    variable = node.variable
    return bool(variable and variable.is_local and not variable.is_decayed and depth < len(variable.lengths))


def _is_address_operand(node: Node) -> bool:
    """`&a[n]` is a valid pointer past the end of `a`."""
    return node.parent.parser_node.type == "pointer_expression" and node.parent.text.startswith("&")


def _is_assignment_target(node: Node) -> bool:
    if node.parent.kind in ("index", "member") and node.is_first_child:
        return _is_assignment_target(node.parent)
    return node.role == "target"
