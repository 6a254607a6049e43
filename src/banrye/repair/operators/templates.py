"""Fix templates: the program's own conditions and statements (donor code), adapted to another location.

Code that is missing in one location is usually present in another: `hp[i] <= 0` there, `hp[number] <= 0` here. So the
local variables of donor code become holes, which are filled with ingredients: expressions used near the new location.
"""

import math
import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from banrye.repair.operators.names import is_axis_pair, list_counterparts
from banrye.source.expressions import AND, NOT, OR, is_truth_tested, negate_condition
from banrye.source.probes import wrap_node
from banrye.source.text_edit import TextEdit, apply_edits
from banrye.source.tree import Node, SyntaxTree, Variable
from banrye.source.types import NUMBER_TYPES, get_element_type, get_field_types

_PURE_CALLS = frozenset("range len abs min max sum any all size empty isEmpty get contains count length equals".split())  # noqa: SIM905
_COMPARISON_COSTS = {  # a comparison and its negation, appended to a number
    ("== 0", "!= 0"): 1.5,
    ("<= 0", "> 0"): 1.3,
    ("< 0", ">= 0"): 3,
    ("== -1", "!= -1"): 3,
    ("== 1", "!= 1"): 3.2,
    ("<= 1", "> 1"): 3.5,
}
_MAX_CONDITIONS, _MAX_STATEMENTS = 36, 20  # at one location
_MAX_TEMPLATES = 100  # of one signature, at one location; this keeps generation linear in the program's size
_MAX_GENERIC_HOLES = 2
_MAX_INGREDIENTS = 5  # of one signature, at one location
_WINDOW = 500  # characters
_HOLES = "\x01\x02\x03\x04\x05\x06\x07\x08"


class Template(NamedTuple):
    texts: tuple[str, ...]  # a statement, or a condition and its negation; a hole is a character of `_HOLES`
    signature: tuple[str, ...]  # the types of the holes
    free_variables: frozenset[Variable]  # the variables that are not holes, and so must be in scope


class Donor(NamedTuple):
    """One occurrence of a template in the program."""

    cost: float
    template: Template
    arguments: tuple[Variable, ...]  # what the holes were there
    is_generic: bool  # the holes are indexes, arguments or objects, so other ingredients make sense too


class Instance(NamedTuple):
    """A template with its holes filled."""

    cost: float
    texts: tuple[str, ...]


class _DonorIndex:
    """Lists of donors, the cheapest first. A template that occurs often is cheaper."""

    def __init__(self, donors: Iterable[Donor]) -> None:
        donors = sorted(donors, key=lambda donor: donor.cost)
        counts = Counter(donor.template for donor in donors)
        distinct: dict[Template, dict[tuple[Variable, ...], Donor]] = defaultdict(dict)
        for donor in donors:
            cost = donor.cost - min(counts[donor.template] - 1, 3) / 6
            distinct[donor.template].setdefault(donor.arguments, donor._replace(cost=cost))
        self.by_first_argument: dict[Variable | None, list[Donor]] = defaultdict(list)
        self.generic_by_signature: dict[tuple[str, ...], list[Donor]] = defaultdict(list)
        for donor in sorted(
            (d for each in distinct.values() for d in each.values()), key=lambda d: (d.cost, d.template.texts)
        ):
            self.by_first_argument[next(iter(donor.arguments), None)].append(donor)
            if donor.arguments and donor.is_generic and donor is next(iter(distinct[donor.template].values())):
                self.generic_by_signature[donor.template.signature].append(donor)


class FixTemplates:
    def __init__(self, tree: SyntaxTree, donor_nodes: list[Node]) -> None:
        self._tree, self._nodes = tree, donor_nodes
        self._io_pattern = re.compile(rf"{tree.dialect.input_pattern}|print|cout")
        self._ingredients = sorted(self._collect_ingredients(), key=lambda item: item[1][0].start)
        self._conditions = _DonorIndex(self._collect_conditions())
        self._statements = _DonorIndex(self._collect_statements())
        self._condition_cache: dict[tuple[Node, int], list[Instance]] = {}

    def find_conditions(self, anchor: Node, offset: int) -> list[Instance]:
        if (anchor, offset) not in self._condition_cache:
            site = self._create_site(anchor, offset)
            instances = _select_cheapest(site.instantiate_templates(self._conditions), _MAX_CONDITIONS)
            self._condition_cache[anchor, offset] = instances + sorted(site.compare_positions())[: _MAX_CONDITIONS // 3]
        return self._condition_cache[anchor, offset]

    def find_statements(self, anchor: Node, offset: int) -> list[Instance]:
        return _select_cheapest(
            self._create_site(anchor, offset).instantiate_templates(self._statements), _MAX_STATEMENTS
        )

    def is_pure(self, node: Node) -> bool:
        """Return whether `node` has no side effects. It can call the program's own pure functions."""
        return _has_only_pure_calls(node, self._pure_functions)

    def _create_site(self, anchor: Node, offset: int) -> _InsertionSite:
        start = bisect_right(self._ingredients, offset - _WINDOW / 2, key=lambda item: item[1][0].start)
        end = bisect_left(self._ingredients, offset + _WINDOW, key=lambda item: item[1][0].start)
        nearby = sorted(self._ingredients[start:end], key=lambda item: (_measure_distance(item[1][0], offset), item[0]))
        return _InsertionSite(self._tree, anchor, offset, [ingredient for _, ingredient in nearby])

    @cached_property
    def _pure_functions(self) -> frozenset[str]:
        names = _PURE_CALLS
        for function in (node for node in self._tree.nodes if node.kind == "function"):
            targets = (each.operands[0] for each in function.walk_subtree() if each.kind == "assignment")
            callees = (each.callee for each in function.walk_subtree() if each.kind == "call")
            writes_only_locals = all(each.variable and each.variable.is_local for each in targets)
            if writes_only_locals and not self._io_pattern.search(function.text) and names.issuperset(callees):
                names |= {function.name}
        return names

    def _collect_ingredients(self) -> Iterator[tuple[int, tuple[Node, ...]]]:
        """Yield local variables, index expressions and coordinate pairs, each with its order of discovery."""
        found: list[tuple[Node, ...]] = []
        for node in self._nodes:
            is_subscript = node.parent.kind == "index" and node.parent.children[-1] is node
            if (node.variable and node.variable.is_local) or (
                is_subscript and node.kind in ("member", "index", "name")
            ):
                found.append((node,))
            if node.kind == "index" and node.children[0].kind == "index":
                found.append((node.children[0].children[-1], node.children[-1]))
            elif node.kind in ("call", "list"):
                elements = node.children[node.kind == "call" :]
                found += (pair for pair in pairwise(elements) if _is_position(pair[0].text, pair[1].text))
        return enumerate(
            nodes for nodes in found if all(n.type and n.kind != "number" and _has_only_pure_calls(n) for n in nodes)
        )

    def _collect_conditions(self) -> Iterator[Donor]:
        for node in self._nodes:
            if (
                len(node.text) > 100
                or "\n" in node.text
                or node.kind in ("operator", "boolean", "number", "parenthesized")
            ):
                continue
            is_loop_bound = node.parent.kind == "header" and node.parent.text.startswith("for")
            if is_truth_tested(node) and not is_loop_bound and node.operator not in NOT and self.is_pure(node):
                cost = 0.5 + (node.operator in (*AND, *OR)) + (node.role != "condition") / 2
                variants = wrap_node(node, "(", ")") if node.operator in OR else (), negate_condition(node, self._tree)
                yield from self._create_donor(node, variants, cost)
            elif node.kind in ("name", "index", "member", "call") and _has_only_pure_calls(node):
                yield from self._synthesize_conditions(node)

    def _synthesize_conditions(self, node: Node) -> Iterator[Donor]:
        """Yield simple tests of a value: a comparison with a constant, its truth, or its emptiness."""
        dialect = self._tree.dialect
        is_dereferenced = node.parent.kind in ("index", "member", "call") and node.is_first_child
        if node.type in NUMBER_TYPES and not (node.variable and node.variable.is_constant):
            for comparisons, cost in _COMPARISON_COSTS.items():
                variants = [[TextEdit(node.end, node.end, f" {comparison}")] for comparison in comparisons]
                yield from self._create_donor(node, variants, cost + (node.kind == "name") / 2)
        elif node.type == "bool" or (dialect.is_dynamically_typed and node.type == "int[]" and not is_dereferenced):
            yield from self._create_donor(
                node, [[], negate_condition(node, self._tree)], 1 if node.type == "bool" else 2
            )
        elif node.type.endswith(">") and get_element_type(node.type):
            call = TextEdit(node.end, node.end, dialect.empty_test)
            yield from self._create_donor(
                node, [[call], [TextEdit(node.start, node.start, dialect.not_prefix), call]], 2.5
            )

    def _collect_statements(self) -> Iterator[Donor]:
        """Yield the one-line calls and assignments, and then a reset of each assigned number or boolean."""
        dialect = self._tree.dialect
        for node in self._nodes:
            if (
                node.kind != "expression"
                or "\n" in node.text
                or not node.children
                or self._io_pattern.search(node.text)
            ):
                continue
            expression = node.children[0]
            if expression.kind == "call":
                yield from self._create_donor(node, [[]], 0.5 if len(expression.children) == 1 else 2)
            elif expression.kind == "assignment":
                value = expression.find_child("value")
                is_reset = not (value and any(variable.is_local for variable in value.variables))
                yield from self._create_donor(node, [[]], 0.5 if is_reset else 1.5)
        for node in self._nodes:
            is_assigned = node.role == "target" and node.parent.kind == "assignment" and _has_only_pure_calls(node)
            if is_assigned and node.type in (*NUMBER_TYPES, "bool"):
                for literal in dialect.boolean_literals if node.type == "bool" else ["0"]:
                    reset = TextEdit(node.end, node.end, f" = {literal}{dialect.terminator}")
                    yield from self._create_donor(node, [[reset]], 1.5)

    def _create_donor(self, node: Node, variants: Iterable[Iterable[TextEdit]], cost: float) -> Iterator[Donor]:
        """Yield at most one donor, whose texts are `node` with each of `variants` applied."""
        uses = [(each, each.variable) for each in node.walk_subtree() if each.variable]
        uses = [(each, variable) for each, variable in uses if not node.start <= variable.start <= node.end]
        holes = tuple(dict.fromkeys(v for _, v in uses if v.is_local and not v.type.endswith(("]", ">"))))
        if len(holes) > len(_HOLES) or any(each.text == "this" for each in node.walk_subtree()):
            return
        hole_uses = {each: _HOLES[holes.index(variable)] for each, variable in uses if variable in holes}
        hole_edits = [TextEdit(each.start, each.end, marker) for each, marker in hole_uses.items()]
        texts = tuple(apply_edits(self._tree.text, [*edits, *hole_edits], node.start, node.end) for edits in variants)
        is_generic = len(holes) <= _MAX_GENERIC_HOLES and (
            all(each.parent.kind in ("index", "member", "call") and each is not node for each in hole_uses)
            or (len(holes) == 2 and len(hole_uses) > 2 and _is_position(holes[0].name, holes[1].name))
        )
        free_variables = frozenset(variable for _, variable in uses if variable not in holes)
        yield Donor(cost, Template(texts, tuple(hole.type for hole in holes), free_variables), holes, is_generic)


class _InsertionSite:
    """The variables in scope at one offset, and the ingredients near it."""

    def __init__(self, tree: SyntaxTree, anchor: Node, offset: int, nearest_first: list[tuple[Node, ...]]) -> None:
        self._tree, self._anchor, self._scope = tree, anchor, set(tree.get_scope(offset).values())
        self._distances: dict[Variable, int] = {}
        self._ingredients: dict[tuple[str, ...], list[tuple[str, ...]]] = defaultdict(list)  # by signature
        for nodes in nearest_first:
            variables = [variable for node in nodes for variable in node.variables]
            if self._scope.issuperset(variables):
                texts, known = tuple(node.text for node in nodes), self._ingredients[tuple(node.type for node in nodes)]
                known += [texts] * (texts not in known and len(known) < _MAX_INGREDIENTS)
                for variable in variables:
                    self._distances.setdefault(variable, _measure_distance(nodes[0], offset))

    def instantiate_templates(self, index: _DonorIndex) -> Iterator[Instance]:
        """Yield each donor with its own arguments, and each generic donor with the nearby ingredients."""
        for variable in (None, *self._scope):
            for donor in self._select_usable(index.by_first_argument.get(variable, ())):
                if self._scope.issuperset(donor.arguments):
                    distances = (self._distances.get(each, 2 * _WINDOW) for each in donor.arguments)
                    texts = _fill_holes(donor.template.texts, tuple(each.name for each in donor.arguments))
                    yield Instance(donor.cost + 2 * max(distances, default=_WINDOW / 2) / _WINDOW, texts)
        for signature, ingredients in self._ingredients.items():
            for donor in self._select_usable(index.generic_by_signature.get(signature, ())):
                for rank, texts in enumerate(ingredients):
                    yield Instance(donor.cost + 0.3 + math.log2(1 + rank), _fill_holes(donor.template.texts, texts))

    def compare_positions(self) -> Iterator[Instance]:
        """Yield tests of whether a position used here equals another one in scope, such as an attacker's."""
        dialect = self._tree.dialect
        for rank, (row, column) in enumerate(self._ingredients.get(("int", "int"), [])[:2]):
            for index, (other_row, other_column) in enumerate(self._positions):
                if {row, column}.isdisjoint((other_row, other_column)):
                    equal = f"{row} == {other_row} {dialect.and_operator} {column} == {other_column}"
                    unequal = f"({row} != {other_row} {dialect.or_operator} {column} != {other_column})"
                    yield Instance(0.7 + rank + math.log2(1 + index) / 2, (equal, unequal))

    def _select_usable(self, donors: Iterable[Donor]) -> Iterator[Donor]:
        return islice((donor for donor in donors if donor.template.free_variables <= self._scope), _MAX_TEMPLATES)

    @cached_property
    def _positions(self) -> list[tuple[str, str]]:
        """The coordinate pairs in scope, except board sizes. Those that the enclosing function mentions are first."""
        function_text = (self._anchor.function or self._tree.root).text
        positions = (pair for pair in dict.fromkeys(self._generate_positions()) if pair[0].lower() not in ("n", "h"))
        return sorted(positions, key=lambda pair: pair[0] not in function_text)

    def _generate_positions(self) -> Iterator[tuple[str, str]]:
        names = {variable.name for variable in self._scope if variable.type == "int"}
        yield from ((a, b) for a in sorted(names) for b in list_counterparts(a) if b in names and is_axis_pair(a, b))
        for variable in sorted(self._scope, key=lambda variable: variable.name):
            fields = get_field_types(variable.type, self._tree)
            prefix = variable.name + ("->" if variable.type.endswith("*") else ".")
            for first, second in ((a, b) for a in fields for b in fields if is_axis_pair(a, b)):
                if fields[first] == fields[second] == "int":
                    yield prefix + first, prefix + second
            elements = f"{variable.name}[0]", f"{variable.name}[1]"
            if variable.type == "int[]" and all(element in self._tree.text for element in elements):
                yield elements
        yield from ((row, column) for row, column in self._ingredients.get(("int", "int"), []))


def _measure_distance(node: Node, offset: int) -> int:
    """Code after `offset` counts as twice as near, since that is the code that a guard protects."""
    return node.start - offset if node.start >= offset else 2 * (offset - node.start)


def _is_position(first: str, second: str) -> bool:
    return is_axis_pair(first, second) or is_axis_pair(second, first) or (first[-3:], second[-3:]) == ("[0]", "[1]")


def _has_only_pure_calls(node: Node, pure_functions: frozenset[str] = _PURE_CALLS) -> bool:
    """Return whether `node` assigns nothing, reads no input, and calls only `pure_functions`."""
    return not any(
        each.kind in ("assignment", "lambda")
        or each.operator == ">>"
        or (each.kind == "call" and each.callee not in pure_functions)
        for each in node.walk_subtree()
    )


@lru_cache(maxsize=20_000)
def _fill_holes(texts: tuple[str, ...], ingredients: tuple[str, ...]) -> tuple[str, ...]:
    table = dict(enumerate(ingredients, 1))
    return tuple(text.translate(table) for text in texts)


def _select_cheapest(instances: Iterable[Instance], max_count: int) -> list[Instance]:
    """The cost also grows with rank, so that a location with many variables in scope does not dominate the search."""
    distinct: dict[str, Instance] = {}
    for instance in sorted(instances):
        distinct.setdefault("".join(min(instance.texts).split()), instance)
        if len(distinct) == max_count:
            break
    return [
        instance._replace(cost=(instance.cost + math.log2(1 + rank)) / 2 + instance.cost / 4)
        for rank, instance in enumerate(distinct.values())
    ]
