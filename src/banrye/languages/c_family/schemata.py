"""Mutant schemata for a compiled language: the build contains every mutant, behind a run-time switch.

A `MutationPoint` is a statement, an expression, or the gap next to a statement. Mutant 0 of a point is the original
code. A setting lists the fuel, the report level, the predicate mask, and then pairs of a point's id and a mutant's id.
"""

import math
import re
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from banrye.languages.c_family.lexer import join_lines
from banrye.source.edits import Placement
from banrye.source.mutations import INITIAL_FUEL, OUT_OF_FUEL_EXIT_CODE, Mutation, Patch, Predicate, ReportLevel
from banrye.source.probes import NO_PROBES, Probes, insert_probes
from banrye.source.text_edit import TextEdit, apply_edits
from banrye.source.tree import Node, SyntaxTree
from banrye.source.types import NUMBER_TYPES

_MAX_MUTANTS = 5000  # more take too long to compile
_MAX_PREDICATE_VISITS = 500  # at each point, in one run
_TOKENS_PER_SWITCH = 6
_TOKEN = re.compile(r"\w+|[-+*/%<>=\[]+")
_WHILE = re.compile(r"\bwhile\s*\(")
_MUTANT_LABEL = re.compile(r"/\*@(\d+)\.(\d+)\*/")  # the ids of a point and a mutant, at the start of a line


class MutationPoint(NamedTuple):
    node: Node
    placement: Placement
    precondition: str | None = None  # not None if the point evaluates predicates instead of selecting a mutant


class Mutant(NamedTuple):
    point: MutationPoint
    text: str


class SwitchSchemata(ABC):
    max_fuel = 250_000  # less than it takes to overflow the stack, which costs a second
    startup_seconds: float
    runtime_prefix: str  # qualifies the runtime's functions
    may_reuse_classes = False
    max_function_tokens = math.inf

    def __init__(self, tree: SyntaxTree, mutations: Sequence[Mutation], predicates: Sequence[Predicate]) -> None:
        self._tree = tree
        self._statement_indexes = {node: index for index, node in enumerate(tree.statements)}
        self._predicate_indexes = {predicate: index for index, predicate in enumerate(predicates)}
        self._fuel_checks = [  # for mutants that contain a whole loop
            TextEdit(node.start, node.start, f"if ({self.runtime_prefix}consume_fuel()) {{}} else ")
            for node in tree.nodes
            if node.role == "body" and node.parent.kind == "loop"
        ]
        self._mutants = self._select_mutants([*mutations, *predicates])

    @abstractmethod
    def attach_runtime(self, text: str, **values: int) -> str:
        """Return `text` with the runtime file, whose placeholders get `values`."""

    @abstractmethod
    def requires_constant(self, declaration: Node, specifiers: str) -> bool:
        """Return whether `declaration`, whose text before `=` is `specifiers`, needs a constant initializer."""

    def guard_predicates(self, code: str) -> str:
        """Return `code`, wrapped so that a predicate that fails does not prevent the evaluation of the others."""
        return code

    def emit_source(self) -> str:
        self.mutations: Sequence[Mutation] = [each for each in self._mutants if isinstance(each, Mutation)]
        self.predicates: Mapping[Predicate, int] = {
            predicate: index for predicate, index in self._predicate_indexes.items() if predicate in self._mutants
        }
        self._mutant_ids: dict[MutationPoint, dict[str, int]] = defaultdict(dict)
        for point, text in (mutant for mutants in self._mutants.values() for mutant in mutants):
            self._mutant_ids[point].setdefault(text, len(self._mutant_ids[point]) + 1)
        self._point_ids = {point: index for index, point in enumerate(self._mutant_ids)}
        self._predicate_points = defaultdict(list)
        for point in (point for point in self._point_ids if point.precondition is not None):
            self._predicate_points[point.node, point.placement].append(point)
        instrumented = apply_edits(self._tree.text, insert_probes(self._tree, self._tree.root, self.emit_probes))
        self._source = self.attach_runtime(
            instrumented,
            point_count=len(self._point_ids),
            statement_count=len(self._statement_indexes),
            predicate_count=len(self._predicate_indexes),
            max_predicate_visits=_MAX_PREDICATE_VISITS,
            initial_fuel=INITIAL_FUEL,
            out_of_fuel_exit_code=OUT_OF_FUEL_EXIT_CODE,
            coverage_report_level=ReportLevel.FUEL_AND_COVERAGE.value,
        )
        return self._source

    def drop_mutants_at(self, lines: Sequence[int]) -> bool:
        """An error outside every mutant drops all the mutants of the preceding point."""
        points, invalid, last_label = list(self._point_ids), set[Mutant](), None
        for line_number, line in enumerate(self._source.split("\n"), 1):
            last_label = (label := _MUTANT_LABEL.match(line)) or last_label
            if line_number in lines and last_label:
                point = points[int(last_label[1])]
                ids = self._mutant_ids[point].items()
                invalid.update(Mutant(point, text) for text, id in ids if not label or id == int(label[2]))
        self._mutants = {key: mutants for key, mutants in self._mutants.items() if invalid.isdisjoint(mutants)}
        return bool(invalid)

    def encode_setting(self, patch: Patch, fuel: int, report_level: ReportLevel, predicate_mask: str) -> str | None:
        mutants = [mutant for mutation in patch for mutant in self._mutants[mutation]]
        if len(patch) > 1 and any(_masks_point(a.point, b.point) for a in mutants for b in mutants if a is not b):
            return None
        ids = (id for point, text in mutants for id in (self._point_ids[point], self._mutant_ids[point][text]))
        return " ".join(map(str, (fuel, report_level.value, predicate_mask, *ids)))

    def emit_probes(self, node: Node) -> Probes:
        fuel_check = f"{self.runtime_prefix}consume_fuel(); "
        if is_function_body(node):
            return f"{fuel_check}if (1 > 0) ", ""
        if node.is_block and node.parent.kind == "loop":
            return fuel_check, ""
        point = MutationPoint(node, "replace")
        if node in self._statement_indexes:
            coverage = f"{self.runtime_prefix}record_coverage({self._statement_indexes[node]}); "
            before, after = (self._emit_switch(MutationPoint(node, placement)) for placement in ("before", "after"))
            return coverage + before + self._emit_switch(point) + " else " * (point in self._point_ids), after
        if point in self._point_ids:
            mutants = self._emit_dispatch(point, list(self._mutant_ids[point]))
            return f"({self._emit_selector(point)} != 0 ? {mutants} : (", "))"
        return NO_PROBES

    def _find_switchable_ancestor(self, node: Node) -> Node | None:
        is_unconditional = node.is_statement and (node.kind == "declaration" or not self._tree.can_insert_before(node))
        if node.kind == "function" or node.parent is node or is_unconditional:
            return None
        return node if self._is_switchable(node) else self._find_switchable_ancestor(node.parent)

    def _is_switchable(self, node: Node) -> bool:
        parent = node.parent
        if node.is_statement or (node.role == "condition" and parent.kind in ("if", "header", "loop")):
            return True
        if node.role == "body" and parent.kind == "lambda":
            return not node.is_block
        while parent.kind == "list":
            parent = parent.parent
        is_value = node.role == "value" or node.parent.kind == "list" or (node.role == "" and node.type in NUMBER_TYPES)
        if parent.kind != "declaration" or not is_value or node.kind in ("list", "lambda"):
            return False
        return not self.requires_constant(parent, parent.text.partition("=")[0])

    def _create_mutants(self, item: Mutation | Predicate) -> list[Mutant] | None:
        """Return None if an edit of `item` lies outside every switchable node."""
        if isinstance(item, Predicate):
            prefix, index = self.runtime_prefix, self._predicate_indexes[item]
            code = f"if ({prefix}select_predicate({index})) {prefix}record_outcome(!!({item.expression}));"
            return [Mutant(MutationPoint(item.node, item.placement, item.precondition), code)]
        mutants: list[Mutant] = []
        edits = defaultdict(list)
        for node, text, placement in item.edits:
            if placement != "replace":
                mutants.append(Mutant(MutationPoint(node, placement), text))
            elif ancestor := self._find_switchable_ancestor(node):
                edits[ancestor].append(TextEdit(node.start, node.end, text))
            else:
                return None
        for node in edits:
            if not any(other is not node and other.contains_node(node) for other in edits):
                inner_edits = [edit for other in edits if node.contains_node(other) for edit in edits[other]]
                checks = self._fuel_checks if "{" in node.text or node.kind == "loop" else []
                inner_edits += (check for check in checks if node.start < check.start < node.end)
                text = apply_edits(self._tree.text, inner_edits, node.start, node.end)
                mutants.append(Mutant(MutationPoint(node, "replace"), text))
        return mutants

    def _select_mutants(self, items: Sequence[Mutation | Predicate]) -> dict[Mutation | Predicate, list[Mutant]]:
        """Return the mutants of the first `items` that fit within the size limits."""
        selected, distinct, token_counts = {}, set[Mutant](), Counter[Node | None]()
        for item in items[: 2 * _MAX_MUTANTS]:
            node = item.node if isinstance(item, Predicate) else item.edits[0].node
            if len(distinct) >= _MAX_MUTANTS:
                break
            if token_counts[node.function] < self.max_function_tokens and (mutants := self._create_mutants(item)):
                selected[item] = mutants
                for point, text in (mutant for mutant in mutants if mutant not in distinct):
                    token_counts[point.node.function] += len(_TOKEN.findall(text)) + _TOKENS_PER_SWITCH
                distinct.update(mutants)
        return selected

    def _emit_selector(self, point: MutationPoint) -> str:
        return f"{self.runtime_prefix}get_mutant({self._point_ids[point]})"

    def _emit_switch(self, point: MutationPoint) -> str:
        if point not in self._point_ids:
            return "".join(map(self._emit_predicates, self._predicate_points[point.node, point.placement]))
        mutants = self._emit_dispatch(point, list(self._mutant_ids[point]))
        return f" if ({self._emit_selector(point)} != 0) {{ {mutants} }} "

    def _emit_predicates(self, point: MutationPoint) -> str:
        code, prefix = (
            "".join(self._emit_dispatch(point, [text]) for text in self._mutant_ids[point]),
            self.runtime_prefix,
        )
        code = self.guard_predicates(f"if ({join_lines(point.precondition or '1 > 0')}) {{ {code} }}")
        return f" if ({prefix}begin_predicates({self._point_ids[point]})) {{ {code} {prefix}end_predicates(); }} "

    def _emit_dispatch(self, point: MutationPoint, texts: list[str]) -> str:
        """Emit a binary search: compilers fail on a long `else if` chain, and a `switch` would capture `break`."""
        is_statement, middle = point.node.is_statement, len(texts) // 2
        if not middle:  # a new or moved loop has no fuel check yet
            code = _WHILE.sub(f"while ({self.runtime_prefix}consume_fuel() || ", join_lines(texts[0]))
            label = f"\n/*@{self._point_ids[point]}.{self._mutant_ids[point][texts[0]]}*/"
            return f"{label}{{ {code} }}\n" if is_statement else f"{label}({code})\n"
        condition = f"{self._emit_selector(point)} < {self._mutant_ids[point][texts[middle]]}"
        low, high = self._emit_dispatch(point, texts[:middle]), self._emit_dispatch(point, texts[middle:])
        return f"if ({condition}) {{{low}}} else {{{high}}}" if is_statement else f"({condition} ? {low} : {high})"


def is_function_body(node: Node) -> bool:
    """A constructor's body does not count, since its first statement can be required to come first."""
    return node.is_block and node.role == "body" and node.parent.kind == "function" and bool(node.parent.type)


def _masks_point(outer: MutationPoint, inner: MutationPoint) -> bool:
    """A point runs one mutant at a time, and a mutant's text contains no other points."""
    is_nested = outer.node is not inner.node and outer.node.contains_node(inner.node)
    return outer == inner or (outer.placement == "replace" and is_nested)
