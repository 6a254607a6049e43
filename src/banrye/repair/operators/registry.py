"""The mutation operators. To add one, write its function in this package and list it in `OPERATORS`."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from banrye.model.program import LanguageId
from banrye.repair.operators import expressions, insertions, statements
from banrye.repair.operators.context import MutationContext
from banrye.source.mutations import Mutation
from banrye.source.tree import Node


class Category(Enum):
    """Determines which nodes an operator receives. Among mutations of equal cost, an earlier category is first."""

    EXPRESSION = auto()  # every node except the name in a declaration or binding
    STATEMENT = auto()  # every executable statement
    STRUCTURE = auto()  # every node
    INSERTION = auto()  # every unprotected node outside a lambda

    def select_nodes(self, context: MutationContext) -> Sequence[Node]:
        if self is Category.EXPRESSION:
            return [
                node
                for node in context.tree.nodes
                if node.role != "uninitialized" and (node.role != "target" or node.parent.kind == "assignment")
            ]
        if self is Category.INSERTION:
            return context.donor_nodes
        return context.tree.statements if self is Category.STATEMENT else context.tree.nodes


class MutationOperator(NamedTuple):
    """`example` is a faulty program and its fix, which the operator must produce. The examples run as tests."""

    category: Category
    generate_mutations: Callable[[Node, MutationContext], Iterable[Mutation]]
    example: tuple[str, str]
    example_language: LanguageId = "python"


_EXPRESSION, _STATEMENT, _STRUCTURE, _INSERTION = Category
_LOOP = "hp = [1]\nif hp[0] <= 0: f()\nfor i in a:\n    "

OPERATORS = (
    MutationOperator(_EXPRESSION, expressions.replace_operator, ("a < b", "a <= b")),
    MutationOperator(_EXPRESSION, expressions.replace_number, ("a = 3", "a = 4")),
    MutationOperator(_EXPRESSION, expressions.replace_library_name, ("min(a)", "max(a)")),
    MutationOperator(_EXPRESSION, expressions.replace_variable, ("n = m = 1\nf(n)", "n = m = 1\nf(m)")),
    MutationOperator(_EXPRESSION, expressions.replace_field, ("p = P()\np.x + p.x - p.y", "p = P()\np.x + p.y - p.y")),
    MutationOperator(_EXPRESSION, expressions.adjust_value, ("n = 1\nrange(n)", "n = 1\nrange(n + 1)")),
    MutationOperator(_EXPRESSION, expressions.toggle_negation, ("if a: f()", "if not a: f()")),
    MutationOperator(_EXPRESSION, expressions.remove_operand, ("a and b", "a")),
    MutationOperator(_EXPRESSION, expressions.regroup_condition, ("a and b or c", "a and (b or c)")),
    MutationOperator(_EXPRESSION, expressions.swap_operands, ("a[x][y]", "a[y][x]")),
    MutationOperator(_EXPRESSION, expressions.apply_expression_idioms, ("a == 1", "a = 1")),
    MutationOperator(_STATEMENT, statements.delete_statement, ("f()\ng()", "f()")),
    MutationOperator(_STATEMENT, statements.move_statement, ("f()\ng()\nh()", "f()\nh()\ng()")),
    MutationOperator(_STATEMENT, statements.replace_jump, ("while a: break", "while a: continue")),
    MutationOperator(
        _STRUCTURE,
        statements.swap_loops,
        ("for x in a:\n for y in b: f()", "for y in b:\n for x in a: f()"),
    ),
    MutationOperator(
        _STRUCTURE,
        statements.apply_statement_idioms,
        ("void f() { for (int i = 0; i < n; i++) g(); }", "void f() { for (int i = n - 1; i >= 0; i--) g(); }"),
        "c",
    ),
    MutationOperator(_STRUCTURE, statements.restructure_branch, ("if a: f()", "while a: f()")),
    MutationOperator(_STRUCTURE, statements.unwrap_branch, ("if a: f()", "f()")),
    MutationOperator(_STRUCTURE, statements.swap_axes, ("x = y = 1\nf(x, x, y)", "x = y = 1\nf(y, y, x)")),
    MutationOperator(
        _STRUCTURE,
        statements.permute_directions,
        ("(0, 1), (1, 0), (0, -1), (-1, 0)", "(1, 0), (0, 1), (0, -1), (-1, 0)"),
    ),
    MutationOperator(
        _INSERTION,
        insertions.extend_condition,
        (f"{_LOOP}if i > 1: f()", f"{_LOOP}if i > 1 and hp[0] <= 0: f()"),
    ),
    MutationOperator(
        _INSERTION,
        insertions.insert_guard,
        (f"{_LOOP}g()", f"{_LOOP}if hp[0] <= 0:\n        continue\n    g()"),
    ),
    MutationOperator(_INSERTION, insertions.insert_statement, (f"{_LOOP}g()", f"{_LOOP}g()\n    f()")),
)
