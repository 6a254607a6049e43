"""The traced build of a C or C++ program, which also has run-time checks. Its probes call trace_runtime.h."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from banrye.languages.c.checks import generate_expression_checks, generate_return_check
from banrye.languages.c_family.declarators import get_function_name, get_qualified_name
from banrye.languages.c_family.raw_tree import find_specifier, get_field_text
from banrye.languages.c_family.tracing import FunctionTracer, has_loop_or_call
from banrye.source.runtimes import load_runtime
from banrye.source.text_edit import TextEdit, apply_edits
from banrye.source.tree import Node, SyntaxTree, Variable

# The solution and its templates compile several times faster unoptimized. trace_runtime.h precedes this.
_DISABLE_OPTIMIZATION = '#pragma GCC optimize("O0")\n#pragma clang optimize off\n'
# <bits/stdc++.h> takes longer to compile than everything else, and few programs need more than `_COMMON_HEADERS`.
_UMBRELLA_INCLUDE = re.compile(r"^[ \t]*#[ \t]*include[ \t]*<bits/stdc\+\+\.h>", re.MULTILINE)
_COMMON_HEADERS = """algorithm array bitset cassert cctype cfloat climits cmath cstdint cstdio cstdlib cstring ctime
    deque functional iomanip iostream list map numeric queue set sstream stack string tuple unordered_map unordered_set
    vector"""


def emit_traced_sources(tree: SyntaxTree) -> Iterator[str]:
    """The last source is a fallback that reports only globals, and has no checks."""
    language_runtime = "trace_runtime_cpp.h" if tree.language_id == "c++" else "trace_runtime_c.h"
    runtime = (
        load_runtime(__file__, "trace_runtime.h") + _DISABLE_OPTIMIZATION + load_runtime(__file__, language_runtime)
    )
    for is_complete in (True, False):
        text = f"{apply_edits(tree.text, _generate_edits(tree, is_complete))}\n\n{_emit_globals_writer(tree)}\n"
        if is_complete and _UMBRELLA_INCLUDE.search(text):
            includes = "".join(f"#include <{name}>\n" for name in _COMMON_HEADERS.split())
            yield f"{runtime}{includes}#line 1\n{_UMBRELLA_INCLUDE.sub('', text)}"
        yield f"{runtime}#line 1\n{text}"


def _generate_edits(tree: SyntaxTree, is_complete: bool) -> Iterator[TextEdit]:
    functions, is_cpp = list(filter(_is_runtime_function, tree.nodes)), tree.language_id == "c++"
    declared_methods = {get_function_name(node.parser_node) for node in tree.nodes if _is_instance_member(node)}
    for index, node in enumerate(node for node in functions if _should_trace(node, is_complete)):
        tracer = _CFunctionTracer(tree, node, _get_traced_name(node), has_locals=is_complete)
        yield from tracer.instrument_function(index, has_this=is_complete and _is_method(node, declared_methods))
    if not is_complete:
        return
    macros = (node.parser_node for node in tree.nodes if node.parser_node.type == "preproc_function_def")
    stringizing_macros = {get_field_text(macro, "name") for macro in macros if "#" in get_field_text(macro, "value")}
    for node in (node for node in functions if node.kind == "function"):  # this covers the lambdas inside it
        yield from generate_expression_checks(tree, node, stringizing_macros)
        if is_cpp and not node.parser_node.has_error:
            yield from generate_return_check(tree, node)
    for node in (node for node in tree.nodes if is_cpp and _is_class_body(node) and not node.parser_node.has_error):
        yield TextEdit(node.end - 1, node.end - 1, _emit_field_writer(node))


def _get_traced_name(function: Node) -> str:
    """A lambda has the name of the variable that it initializes, or ""."""
    parent = function.parser_node.parent
    return get_field_text(parent, "declarator") if parent.type == "init_declarator" else function.name


def _should_trace(function: Node, is_complete: bool) -> bool:
    """Operators and anonymous lambdas are skipped: their events would use up `max_events`."""
    if not _get_traced_name(function).isidentifier():
        return False
    if function.kind == "lambda":
        return is_complete and not function.parser_node.has_error
    if not function.parser_node.child_by_field_name("type") and function.name != "main":
        return has_loop_or_call(function)
    return is_complete or function.name == "main" or not function.children[-1].parser_node.has_error


def _is_runtime_function(node: Node) -> bool:
    """Return False for a `constexpr` function, and for an unknown macro whose block parses as a nested function."""
    has_body = node.kind in ("function", "lambda") and node.children[-1].is_block
    return has_body and not node.is_statement and not find_specifier(node.parser_node, "constexpr", "consteval")


def _is_method(function: Node, declared_methods: set[str]) -> bool:
    if function.parent.parser_node.type == "field_declaration_list":
        return not find_specifier(function.parser_node, "static")
    return "::" in get_qualified_name(function.parser_node) and function.name in declared_methods


def _is_class_body(node: Node) -> bool:
    is_in_class = node.parent.parser_node.type in ("struct_specifier", "class_specifier")
    return is_in_class and node.parser_node.type == "field_declaration_list"


def _is_instance_member(node: Node) -> bool:
    return node.parser_node.type == "field_declaration" and not find_specifier(node.parser_node, "static")


def _list_globals(parent: Node, namespace: str = "") -> Iterator[tuple[str, Variable]]:
    """Yield each global with its qualified name. One under an `#if` is skipped, since it may not exist."""
    for child in parent.children:
        yield from ((namespace + variable.name, variable) for variable in child.defined_variables)
        if child.parser_node.type == "namespace_definition":
            name = get_field_text(child.parser_node, "name")
            yield from _list_globals(child.children[-1], f"{namespace}{name}::" if name else namespace)


def _emit_globals_writer(tree: SyntaxTree) -> str:
    is_cpp, variables = tree.language_id == "c++", dict(_list_globals(tree.root))
    calls = (_emit_variable(name, replace(each, name="::" * is_cpp + name), is_cpp) for name, each in variables.items())
    return f"static void banrye_write_globals(void) {{ {''.join(calls)} }}"


def _emit_field_writer(class_body: Node) -> str:
    fields = (each for member in filter(_is_instance_member, class_body.children) for each in member.defined_variables)
    calls = "".join(f'banrye_write_field("{each.name}", this->{each.name});' for each in fields if all(each.lengths))
    return f"public: void banrye_write_fields() const {{ {calls} }}"


def _emit_variable(label: str, variable: Variable, is_cpp: bool) -> str:
    """Return code that serializes `variable`. Array sizes are explicit, since no template accepts `int a[n]`."""
    if not variable.is_readable:
        return ""
    if is_cpp and not variable.lengths:
        return f'banrye_write_object("{label}", {variable.name});'
    dimension_count, first = len(variable.lengths), variable.emit_first_element()
    sizes = [f"sizeof {variable.emit_first_element(depth)}" for depth in range(dimension_count + 1)]
    if variable.is_decayed:  # its declared length is trusted
        if not variable.lengths[0] or dimension_count == 1:
            return ""
        sizes[0] = f"({variable.lengths[0]}) * {sizes[1]}"
    return f'BANRYE_WRITE_ARRAY("{label}", {first}, BANRYE_GET_WRITER({first}), {dimension_count}, {", ".join(sizes)})'


class _CFunctionTracer(FunctionTracer):
    def instrument_function(self, index: int, *, has_this: bool) -> Iterator[TextEdit]:
        self._this_writer = f'banrye_write_object("{self.name}:this", *this);' * has_this
        entry = f"BANRYE_ENTER_FUNCTION({index}, {self.tree.get_line_number(self.function.start)})"
        start = self.body.start + 1
        yield TextEdit(start, start, entry + "banrye_read_setting();" * (self.name == "main"))
        yield from self._zero_locals()
        yield from self.instrument_statements()

    def emit_position(self, line: int, loop_depth: int) -> str:
        return f" BANRYE_SET_POSITION({line}, {loop_depth})"

    def emit_event(
        self, line: int, loop_depth: int, variables: Sequence[Variable], *, is_iteration_start: bool = False
    ) -> str:
        is_cpp = self.tree.language_id == "c++"
        writers = "".join(_emit_variable(f"{self.name}:{each.name}", each, is_cpp) for each in variables)
        return f" BANRYE_EMIT_EVENT({int(is_iteration_start)}, {line}, {loop_depth}, {writers}{self._this_writer})"

    def _zero_locals(self) -> Iterator[TextEdit]:
        """Zero each uninitialized local, unless the rest of its declaration mentions it or that is in a loop header."""
        for local, declaration in self.locals.items():
            if not local.is_initialized and declaration.parent.kind != "header":
                names = [node.text for node in declaration.walk_subtree() if node.kind == "name"]
                code = f" BANRYE_ZERO_LOCAL({local.name}, {local.emit_first_element()})"
                yield TextEdit(declaration.end, declaration.end, code * (names.count(local.name) == 1))
