"""Where a C, C++ or Java function emits trace events. The languages differ in the inserted code."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from banrye.languages.c_family.raw_tree import RawNode, get_node_text
from banrye.source.probes import NO_PROBES, Probes, insert_probes
from banrye.source.text_edit import TextEdit
from banrye.source.tree import Node, SyntaxTree, Variable

# Like a block, these contain statements, and emit no event of their own.
_GROUP_TYPES = {
    *("compound_statement", "case_statement", "labeled_statement", "catch_clause", "finally_clause"),
    *("switch_block", "switch_block_statement_group", "switch_rule"),
    *("preproc_if", "preproc_ifdef", "preproc_else", "preproc_elif"),
}
_STATEMENT_TYPES = {"declaration", "local_variable_declaration", "for_range_loop", "switch_expression"}
_CONDITIONAL_LOOP_TYPES = {"for_statement", "while_statement", "do_statement"}


class FunctionTracer(ABC):
    """Emits the probes of one function or lambda. Events include its locals only if `has_locals`."""

    def __init__(self, tree: SyntaxTree, function: Node, name: str, *, has_locals: bool) -> None:
        self.tree, self.function, self.name, self.body = tree, function, name, function.children[-1]
        self._statements = dict.fromkeys(_walk_statements(self.body))  # an ordered set
        signature = (node for child in function.children[:-1] for node in child.walk_subtree())
        declarations = [*signature, *(each for node in self._statements for each in _list_declarations(node))]
        # The variables that events report, each with its declaration.
        self.locals = {variable: node for node in declarations for variable in node.defined_variables if has_locals}

    @abstractmethod
    def emit_position(self, line: int, loop_depth: int) -> str:
        """Return code that records which statement is running."""

    @abstractmethod
    def emit_event(
        self, line: int, loop_depth: int, variables: Sequence[Variable], *, is_iteration_start: bool = False
    ) -> str: ...

    def emit_guard(self, statement: Node) -> Probes:
        """Return the code that must surround `statement` for a probe after it to compile."""
        return NO_PROBES

    def instrument_statements(self) -> list[TextEdit]:
        return insert_probes(self.tree, self.body, self._emit_probes)

    def _emit_probes(self, node: Node) -> Probes:
        if node not in self._statements or _is_java_label(node.parent):
            return NO_PROBES
        if node.role == "body" and node.parent.kind == "loop":
            line, depth = self.tree.get_line_number(node.parent.start), len(_list_loops(node))
            event = self.emit_event(line, depth, self._list_locals(node.start + 1), is_iteration_start=True)
            return event, self.emit_position(line, depth)
        if _is_group(node) and not _is_java_label(node):
            return NO_PROBES
        before, after = self._emit_statement_probes(node)
        return (f"{{{before}", f"{after}}}") if node.parent.parser_node.type == "switch_rule" else (before, after)

    def _emit_statement_probes(self, statement: Node) -> Probes:
        while _is_java_label(statement):
            statement = statement.children[-1]
        line, loops = self.tree.get_line_number(statement.start), _list_loops(statement)
        # A loop's condition runs in each iteration, so it counts as inside the loop.
        position = self.emit_position(line, len(loops) + (statement.parser_node.type in _CONDITIONAL_LOOP_TYPES))
        scope_offset = statement.end if statement.kind == "declaration" else statement.start + 1
        event = self.emit_event(line, len(loops), self._list_locals(scope_offset))
        opening, closing = self.emit_guard(statement)
        if statement.parser_node.type == "continue_statement" and loops:
            depth = _find_continued_depth(statement, loops)
            event += self.emit_position(self.tree.get_line_number(loops[depth - 1].start), depth)
        if statement.kind == "jump" or statement.parser_node.type == "goto_statement":
            return position + event + opening, closing
        return position + opening, closing + event

    def _list_locals(self, offset: int) -> list[Variable]:
        """`offset` must not be the start of a statement, where the scope of the previous one can end."""
        scope = self.tree.get_scope(offset)
        return [variable for variable in self.locals if scope.get(variable.name) is variable]


def has_loop_or_call(function: Node) -> bool:
    """A constructor without either only sets fields, and is not traced: its events would use up `max_events`."""
    calls = ("call_expression", "method_invocation")
    return any(node.kind == "loop" or node.parser_node.type in calls for node in function.children[-1].walk_subtree())


def _walk_statements(node: Node) -> Iterator[Node]:
    """Yield `node`, and the statements and groups in it that are outside every expression and parsed reliably."""
    yield node
    follows_error = False
    for child in node.children:
        is_nested = _is_group(child) or child.role == "else" or (_is_group(node) and _is_statement(child))
        if is_nested and not follows_error and not _ends_in_error(child.parser_node):
            yield from _walk_statements(child)
        follows_error = _is_group(node) and _ends_in_error(child.parser_node)


def _list_declarations(statement: Node) -> list[Node]:
    """Return the nodes that can define variables for `statement`: itself, and the initializer of a `for`."""
    clauses = statement.children[0].children if statement.children and statement.children[0].kind == "header" else []
    return [statement, *(clause for clause in clauses if clause.role != "condition")]


def _list_loops(node: Node) -> list[Node]:
    """Return the loops that enclose `node` in its own function, outermost first."""
    return [*_list_loops(node.loop), node.loop] if node.loop else []


def _is_group(node: Node) -> bool:
    return node.is_block or node.parser_node.type in _GROUP_TYPES


def _is_statement(node: Node) -> bool:
    raw_type = node.parser_node.type
    return (raw_type.endswith("_statement") or raw_type in _STATEMENT_TYPES) and node.text != ";"


def _is_java_label(node: Node) -> bool:
    """No probe may separate a Java label from its statement. C's label, the target of a `goto`, has a field name."""
    raw = node.parser_node
    return not node.is_block and raw.type == "labeled_statement" and not raw.child_by_field_name("label")


def _ends_in_error(node: RawNode) -> bool:
    """Return whether the end of `node` is unreliable, as it is after an unknown macro."""
    while node.has_error and not node.is_error and node.children:
        node = node.children[-1]
    return node.is_error or node.is_missing


def _find_continued_depth(jump: Node, loops: Sequence[Node]) -> int:
    """Return the depth of the one of `loops` that `jump` continues."""
    label = jump.children[0].text if jump.children else None
    labels = [get_node_text(loop.parser_node.prev_named_sibling) for loop in loops]
    return labels.index(label) + 1 if label in labels else len(loops)
