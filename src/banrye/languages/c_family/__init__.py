"""What C, C++ and Java share."""

import re
from collections.abc import Iterator

from banrye.languages.c_family.sizes import enlarge_arrays, enlarge_constants, widen_accumulators
from banrye.model.program import LanguageId
from banrye.source.dialect import Dialect
from banrye.source.mutations import Mutation, replace_node
from banrye.source.tree import Node, SyntaxTree

# Each language adds its own patterns and semantics.
BASE_DIALECT = Dialect(
    and_operator="&&",
    or_operator="||",
    not_prefix="!",
    integer_division="/",
    boolean_literals=("false", "true"),
    null_literal="null",
    terminator=";",
    separator=" ",
    empty_statement="{}",
    if_template="if ({condition}) {statement}",
    else_template="else {statement}",
    else_prefix="else ",
    pinned_statement_pattern=r"(this|super)\s*\(|#",
    abs_function="abs",
    empty_test=".empty()",
    confusable_names="min max, true false, front back, floor ceil",
    input_pattern="",
    file_access_pattern="",
    function_name_pattern=r"[\w>\]]\s+(\w+)\s*\([^;(){}]*\)\s*\{",
)
_ASCENDING_LOOP = re.compile(
    r"(for\s*\(\s*int\s+(\w+)\s*=\s*)([^;,]+);\s*\2\s*<(=?)\s*([^;&|]+);\s*(?:\2\+\+|\+\+\2)\s*\)"
)


class CFamilyLanguage:
    is_compiled, has_division_checks = True, False

    def __init__(self, language_id: LanguageId, dialect: Dialect, int64_type: str) -> None:
        self._language_id, self._dialect, self._int64_type = language_id, dialect, int64_type

    def mutate_expression(self, node: Node, tree: SyntaxTree) -> Iterator[Mutation]:
        return iter(())

    def mutate_statement(self, node: Node, tree: SyntaxTree) -> Iterator[Mutation]:
        """Reverse a counting loop, and turn `else if` into `if`."""
        if node.kind == "header" and (match := _ASCENDING_LOOP.fullmatch(node.text)):
            prefix, counter, low, is_inclusive, high = match.groups()
            header = f"{prefix}{high}{'' if is_inclusive else ' - 1'}; {counter} >= {low}; {counter}--)"
            yield replace_node(node, header, 5, "reversed")
        if node.kind == "if" and node.is_statement and (other := node.find_child("else")) and other.kind == "if":
            index = node.text.rindex("else", 0, other.start - node.start)
            text = node.text[:index] + node.text[index + len("else") :].lstrip(" ")
            yield replace_node(node, text.replace("\n" + tree.get_indentation(node.start), "\n"), 4, "if")

    def enlarge_declarations(self, tree: SyntaxTree, *, has_overflow: bool) -> list[list[Mutation]]:
        if has_overflow:
            return [list(widen_accumulators(tree, self._int64_type))]
        return [list(enlarge_constants(tree)), list(enlarge_arrays(tree))]
