"""The syntax tree and symbol table that every language is parsed into. Offsets count characters."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from banrye.model.program import LanguageId
from banrye.source.dialect import Dialect
from banrye.source.text_edit import TextEdit

type Kind = Literal[
    "name",
    "field",
    "number",
    "boolean",
    "operator",
    "binary",  # children: operands, with an operator between each two
    "unary",  # children: operator, operand
    "assignment",  # children: target, operator, value; `i++` has no value
    "index",  # children: container, index
    "member",  # children: object, field
    "call",  # children: callee, arguments
    "list",
    "parenthesized",
    "lambda",
    "expression",  # an expression statement
    "declaration",
    "if",
    "loop",
    "jump",  # return, break or continue
    "function",
    "header",  # a loop up to its body
    "block",
    "unbraced",  # a body of one statement, which needs braces to take a second
    "other",
]
type Role = Literal["", "condition", "body", "else", "target", "value", "size", "sequence", "uninitialized"]

_IDENTIFIER = re.compile(r"[^\W\d]\w*")


@dataclass(eq=False)
class Variable:
    name: str
    type: str  # in the notation of `source.types`
    start: int  # it is in scope from `start` to `end`, inclusive
    end: int
    is_local: bool
    is_constant: bool = False
    # What generated code needs in order to read it, in C, C++ and Java.
    is_initialized: bool = True
    is_readable: bool = True  # False for a pointer, and for a declaration with no type
    lengths: tuple[str, ...] = ()  # of a C array, outermost first; "" where one is omitted
    is_decayed: bool = False  # an array parameter, which is in fact a pointer

    def emit_first_element(self, depth: int | None = None) -> str:
        """Return the name with `[0]` for `depth` dimensions, by default all."""
        return self.name + "[0]" * len(self.lengths[:depth])


@dataclass(eq=False)
class Node:
    kind: Kind
    start: int
    end: int
    text: str
    children: list[Node]
    parser_node: Any = field(default=None, repr=False)  # the `ast` or tree-sitter node that it was converted from
    role: Role = ""  # within `parent`
    type: str = ""  # of an expression, or the return type of a function
    name: str = ""  # of a function, unqualified
    variable: Variable | None = None  # what a name resolves to
    # Those of a declaration, a parameter or a range-based loop that generated code may refer to.
    defined_variables: list[Variable] = field(default_factory=list)
    parent: Node = field(init=False, repr=False)  # the root is its own parent

    def __post_init__(self) -> None:
        self.parent = self
        for child in self.children:
            child.parent = self

    def assign_role(self, role: Role) -> Node:
        self.role = role
        return self

    def find_child(self, role: Role) -> Node | None:
        return next((child for child in self.children if child.role == role), None)

    def walk_subtree(self) -> Iterator[Node]:
        """Yield this node and its descendants in source order."""
        stack = [self]
        while stack:
            yield (node := stack.pop())
            stack += reversed(node.children)

    def walk_ancestors(self) -> Iterator[Node]:
        """Yield this node, then each ancestor up to the root."""
        yield (node := self)
        while node.parent is not node:
            yield (node := node.parent)

    def find_ancestor(self, *kinds: Kind) -> Node | None:
        """Return the innermost node of one of `kinds` that contains this node, or is this node."""
        return next((node for node in self.walk_ancestors() if node.kind in kinds), None)

    def contains_node(self, other: Node) -> bool:
        return self.start <= other.start and other.end <= self.end

    @property
    def is_block(self) -> bool:
        return self.kind in ("block", "unbraced")

    @property
    def is_statement(self) -> bool:
        return self.parent.is_block and self.parent is not self

    @property
    def is_first_child(self) -> bool:
        return self.parent.children[0] is self

    @cached_property
    def statement(self) -> Node:
        return self if self.is_statement or self.parent is self else self.parent.statement

    @cached_property
    def loop(self) -> Node | None:
        """The loop that a `continue` at this node would refer to."""
        ancestor = self.parent.find_ancestor("loop", "function", "lambda")
        return ancestor if ancestor and ancestor.kind == "loop" else None

    @cached_property
    def variables(self) -> set[Variable]:
        return {node.variable for node in self.walk_subtree() if node.variable}

    @cached_property
    def function(self) -> Node | None:
        return self if self.kind == "function" else None if self.parent is self else self.parent.function

    @cached_property
    def operator(self) -> str:
        return next((child.text for child in self.children if child.kind == "operator"), "")

    @property
    def operands(self) -> list[Node]:
        return [child for child in self.children if child.kind != "operator"]

    @cached_property
    def callee(self) -> str:
        """The unqualified name of the function or method, if this is a call."""
        if self.kind != "call":
            return ""
        return "".join(_IDENTIFIER.findall(self.children[0].text.partition("<")[0])[-1:])

    @property
    def inner_expression(self) -> Node:
        """This expression without enclosing parentheses."""
        return self.children[0].inner_expression if self.kind == "parenthesized" else self

    @cached_property
    def clone_key(self) -> str:
        """Equal for code clones that differ only in identifiers and whitespace."""
        return "".join(_IDENTIFIER.sub("_", self.text).split())


@dataclass(eq=False)
class SyntaxTree:
    """Trees are cached and shared, so a pass must not modify one.

    `text` is the source with its statement macros expanded, and has the same line numbers. Offsets refer to `text`.
    Applying `macro_invocations` to `text` restores the source.
    """

    language_id: LanguageId
    dialect: Dialect
    text: str
    root: Node
    variables: list[Variable]
    fields: dict[str, dict[str, str]]  # class name -> field name -> type
    macro_invocations: Sequence[TextEdit] = ()
    _scopes: dict[int, dict[str, Variable]] = field(default_factory=dict)  # by index into `_scope_boundaries`

    @cached_property
    def nodes(self) -> list[Node]:
        return list(self.root.walk_subtree())

    @cached_property
    def statements(self) -> list[Node]:
        """The executable statements, which excludes function definitions."""
        return [node for node in self.nodes if node.is_statement and node.kind != "function"]

    @cached_property
    def indent_unit(self) -> str:
        """The most common difference in indentation between a body and its owner."""
        units = Counter(
            self.get_indentation(node.start).removeprefix(self.get_indentation(node.parent.parent.start))
            for node in self.statements
            if node.parent.role == "body"
        )
        return next((unit for unit, _ in units.most_common() if unit), "    ")

    def get_scope(self, offset: int) -> dict[str, Variable]:
        """Return the variables in scope at `offset`, by name. An inner variable shadows an outer one."""
        index = bisect_right(self._scope_boundaries, offset)
        if index not in self._scopes:
            visible = (variable for variable in self.variables if variable.start <= offset <= variable.end)
            self._scopes[index] = {each.name: each for each in sorted(visible, key=lambda each: -each.end)}
        return self._scopes[index]

    def get_line_number(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def get_line_range(self, node: Node) -> range:
        return range(self.get_line_number(node.start), self.get_line_number(node.end) + 1)

    def can_insert_before(self, statement: Node) -> bool:
        return not re.match(self.dialect.pinned_statement_pattern, statement.text)

    def get_indentation(self, offset: int) -> str:
        """Return the indentation of the line that contains `offset`."""
        line = self.text[self.text.rfind("\n", 0, offset) + 1 : offset]
        return line[: len(line) - len(line.lstrip())]

    def get_separator(self, statement: Node) -> str:
        """Return the text to put between `statement` and a statement that is inserted before it."""
        indentation = self.get_indentation(statement.start)
        starts_line = self.text.rfind("\n", 0, statement.start) + 1 + len(indentation) == statement.start
        return f"\n{indentation}" if starts_line else self.dialect.separator

    def get_dedented_text(self, node: Node) -> str:
        """Return `node.text`, indented as if its first line started in column 0."""
        return node.text.replace("\n" + self.get_indentation(node.start), "\n")

    @cached_property
    def _scope_boundaries(self) -> list[int]:
        return sorted({offset for variable in self.variables for offset in (variable.start, variable.end + 1)})

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]


def map_bytes_to_characters(text: str) -> list[int]:
    """Return the character offset for each UTF-8 byte offset in `text`. Parsers count bytes."""
    return [*(index for index, character in enumerate(text) for _ in character.encode()), len(text)]
