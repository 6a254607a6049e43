"""The traced build of a Java program. Its probes call TraceRuntime.java."""

from collections.abc import Iterator, Sequence

from banrye.languages.c_family.raw_tree import find_specifier, get_field_text
from banrye.languages.c_family.tracing import FunctionTracer, has_loop_or_call
from banrye.source.probes import NO_PROBES, Probes
from banrye.source.runtimes import load_runtime
from banrye.source.text_edit import TextEdit, apply_edits
from banrye.source.tree import Node, SyntaxTree, Variable, map_bytes_to_characters

_LIBRARY_CALLBACKS = {"compareTo", "compare", "equals", "hashCode", "toString"}  # would use up `max_events`
_DEFAULT_VALUES = {"boolean_type": "false", "integral_type": "0", "floating_point_type": "0"}
_CLOSURE_TYPES = ("lambda_expression", "class_body")
_MAX_LINES = 1 << 12  # a position is packed into one small constant, since a method is limited to 64 KB of bytecode


def emit_traced_sources(tree: SyntaxTree) -> Iterator[str]:
    """The second source is a fallback that reports no locals."""
    for has_locals in (True, False):
        edits: list[TextEdit] = []
        for index, node in enumerate(filter(_should_trace, tree.nodes)):
            edits += _MethodTracer(tree, node, node.name, has_locals=has_locals).instrument_method(index)
        for node in (node for node in tree.nodes if node.parser_node.type == "class_declaration"):
            edits += _expose_fields(node)
        yield f"{apply_edits(tree.text, edits)}\n{load_runtime(__file__, 'TraceRuntime.java')}"


def emit_initializer(variable: Variable, declaration: Node) -> str:
    """Return the text that gives the uninitialized `variable` the default value of its type."""
    type_kind = "" if "[" in variable.type else declaration.parser_node.child_by_field_name("type").type
    return f" = {_DEFAULT_VALUES.get(type_kind, 'null')}"


def _should_trace(node: Node) -> bool:
    if node.kind != "function" or not node.find_child("body"):
        return False
    return node.name not in _LIBRARY_CALLBACKS if node.type else has_loop_or_call(node)


def _expose_fields(declaration: Node) -> Iterator[TextEdit]:
    """Remove `private`, and register the static fields last: an earlier read would initialize the class earlier."""
    fields = [member for member in declaration.children[-1].children if member.kind == "declaration"]
    for field in fields:
        if keyword := find_specifier(field.parser_node, "private"):
            start = field.start + map_bytes_to_characters(field.text)[keyword.start_byte - field.parser_node.start_byte]
            yield TextEdit(start, start + len("private"), "")
    is_static = declaration.parent.parser_node.type == "program" or find_specifier(declaration.parser_node, "static")
    if is_static and any(find_specifier(field.parser_node, "static") for field in fields):
        code = f"static {{ BanryeFrame.registerStatics({get_field_text(declaration.parser_node, 'name')}.class); }}"
        yield TextEdit(declaration.end - 1, declaration.end - 1, code)


def _pack_position(line: int, loop_depth: int) -> int:
    return loop_depth * _MAX_LINES + line % _MAX_LINES


class _MethodTracer(FunctionTracer):
    def instrument_method(self, index: int) -> Iterator[TextEdit]:
        self._receiver_names = [] if find_specifier(self.function.parser_node, "static") else ["this"]
        delegations = (child.end for child in self.body.children if not self.tree.can_insert_before(child))
        start, end = next(delegations, self.body.start + 1), self.body.end - 1
        yield TextEdit(start, start, f'BanryeFrame $ = BanryeFrame.enterMethod({index}, "{self.name}"); try {{')
        yield from self._initialize_locals()
        yield from self.instrument_statements()
        # Never executed, but `emit_guard` makes the end of the body reachable to the compiler.
        ending = "" if self.function.type in ("", "void") else "throw null;"
        yield TextEdit(end, end, f"{ending} }} finally {{ $.leaveMethod(); }}")

    def emit_position(self, line: int, loop_depth: int) -> str:
        return f"$.position = {_pack_position(line, loop_depth)};"

    def emit_event(
        self, line: int, loop_depth: int, variables: Sequence[Variable], *, is_iteration_start: bool = False
    ) -> str:
        names = [*self._receiver_names, *(variable.name for variable in variables if variable.name != "_")]
        additions = "".join(f".addLocal({name})" for name in names)
        call = f'${additions}.emitEvent({int(is_iteration_start)}, "{" ".join(names)}");'
        return f"if ($.shouldEmit({_pack_position(line, loop_depth)})) {call}"

    def emit_guard(self, statement: Node) -> Probes:
        """To the compiler, code after `if (true) {...}` is reachable, and what it assigns is definitely assigned."""
        return NO_PROBES if statement.kind == "declaration" else ("if (true) {", "}")

    def _initialize_locals(self) -> Iterator[TextEdit]:
        """Add default values, so that probes can read the locals. Do not report one that may be assigned only once."""
        closures = (node for node in self.body.walk_subtree() if node.parser_node.type in _CLOSURE_TYPES)
        captured_names = {node.text for closure in closures for node in closure.walk_subtree() if node.kind == "name"}
        for variable in [variable for variable in self.locals if not variable.is_initialized]:
            if variable.is_constant or variable.name in captured_names:
                del self.locals[variable]
            else:
                yield TextEdit(variable.start, variable.start, emit_initializer(variable, self.locals[variable]))
