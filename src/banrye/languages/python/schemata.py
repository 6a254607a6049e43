"""Python's mutant schemata. The setting carries the text of each patched *unit*, a top-level statement.

Only those units are compiled at run time, so the build contains no mutants.
"""

import ast
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import compress

from banrye.languages.python.parser import parse_ast
from banrye.source.edits import AstEdit, Placement, convert_to_text_edits
from banrye.source.mutations import (
    INITIAL_FUEL,
    OUT_OF_FUEL_EXIT_CODE,
    Mutation,
    Patch,
    Predicate,
    ReportLevel,
    collect_edits,
)
from banrye.source.runtimes import load_runtime
from banrye.source.text_edit import TextEdit, apply_edits
from banrye.source.tree import Node, SyntaxTree

# The `try` receives the units. It exits without a traceback, which is slow to print.
_DRIVER = f"""
banrye__install_runtime(__setting__, {INITIAL_FUEL}, {OUT_OF_FUEL_EXIT_CODE}, globals())
try: pass
except banrye__Exception: raise SystemExit(1)
"""
_UNIT_SWITCH = "if {0} in banrye__patched_units: banrye__exec(banrye__patched_units[{0}], banrye__namespace)"
_WHILE = re.compile(r"^([ \t]*while)\b", re.MULTILINE)


class PythonSchemata:
    may_reuse_classes = False
    startup_seconds, max_fuel = 0.3, 100_000

    def __init__(self, tree: SyntaxTree, mutations: Sequence[Mutation], predicates: Sequence[Predicate]) -> None:
        self._tree, self._units, self.mutations = tree, tree.root.children, mutations
        self.predicates: Mapping[Predicate, int] = {predicate: index for index, predicate in enumerate(predicates)}
        self._unit_starts = [unit.start for unit in self._units]
        self._fuel_checks: dict[int, list[TextEdit]] = defaultdict(list)
        for edit in _generate_fuel_checks(tree):
            self._fuel_checks[self._find_unit_index(edit.start)].append(edit)

    def emit_source(self) -> str:
        module = parse_ast(load_runtime(__file__, "schemata_runtime.py") + _DRIVER)
        try_statement = module.body[-1]
        assert isinstance(try_statement, ast.Try)
        for index, unit in enumerate(self._units):
            original = parse_ast(self._render_unit(index, [])).body
            if unit.text.startswith("from __future__"):
                module.body[:0] = original
                continue
            switch = parse_ast(_UNIT_SWITCH.format(index)).body[0]
            assert isinstance(switch, ast.If)
            switch.orelse = original
            try_statement.body.append(switch)
        return ast.unparse(module)

    def drop_mutants_at(self, lines: Sequence[int]) -> bool:
        return False

    def encode_setting(self, patch: Patch, fuel: int, report_level: ReportLevel, predicate_mask: str) -> str | None:
        covered = self._tree.statements if report_level == ReportLevel.FUEL_AND_COVERAGE else []
        edits = [
            AstEdit(node, f"banrye__record_coverage({index})", "before")
            for index, node in enumerate(covered)
            if node.parent is not self._tree.root
        ]
        edits += collect_edits(patch)
        sites: dict[tuple[Node, Placement], dict[str, dict[int, str]]] = defaultdict(lambda: defaultdict(dict))
        for predicate, index in compress(self.predicates.items(), map(int, predicate_mask)):
            sites[predicate.node, predicate.placement][predicate.precondition][index] = predicate.expression
        edits += (
            AstEdit(node, f"banrye__evaluate_predicates({index})", placement)
            for index, (node, placement) in enumerate(sites)
        )
        edits_by_unit: dict[int, list[AstEdit]] = defaultdict(list)
        for edit in edits:
            edits_by_unit[self._find_unit_index(edit.node.start)].append(edit)
        units = {index: self._render_unit(index, unit_edits) for index, unit_edits in edits_by_unit.items()}
        groups = [[_encode_group(*group) for group in site.items()] for site in sites.values()]
        return ascii((fuel, report_level.value, units, groups))

    def _find_unit_index(self, offset: int) -> int:
        return bisect_right(self._unit_starts, offset) - 1

    def _render_unit(self, index: int, ast_edits: Sequence[AstEdit]) -> str:
        unit, checks = self._units[index], self._fuel_checks[index]
        edits = convert_to_text_edits(self._tree, ast_edits)
        if any(edit.end > edit.start for edit in edits):  # a fuel check must not overlap a replacement
            checks = [
                check
                for check in checks
                if not any(e.start <= check.start < e.end or check.start <= e.start < check.end for e in edits)
            ]
        start = min([unit.start, *(edit.start for edit in edits)])
        end = max([unit.end, *(edit.end for edit in edits)])
        return _WHILE.sub(r"\1 banrye__consume_fuel() and", apply_edits(self._tree.text, [*checks, *edits], start, end))


def _encode_group(precondition: str, expressions: dict[int, str]) -> list[object]:
    """Add one expression that combines all `expressions`, since one `eval` is many times faster than one for each."""
    return [precondition, expressions, f"({''.join(f'not({each}),' for each in expressions.values())})"]


def _generate_fuel_checks(tree: SyntaxTree) -> Iterator[TextEdit]:
    """Instrument what can fail to terminate besides `while`: a loop over a growing list, and recursion."""
    for node in tree.nodes:
        if node.role == "sequence" and node.kind == "name" and node.parent.kind == "header":
            yield TextEdit(node.start, node.end, f"banrye__compress({node.text}, banrye__fuel)")
        elif node.kind == "function" and _is_recursive(node) and (body := node.find_child("body")):
            yield from convert_to_text_edits(tree, [AstEdit(body.children[0], "banrye__consume_fuel()", "before")])


def _is_recursive(function: Node) -> bool:
    return any(f"def {node.callee}(" in function.text for node in function.walk_subtree() if node.kind == "call")
