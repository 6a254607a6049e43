"""Fault localization for the search. Each kind of evidence raises or lowers the cost of mutating a statement."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from banrye.generation.generators import TestCase
from banrye.repair.evaluator import PatchEvaluator
from banrye.source.mutations import Mutation
from banrye.source.tree import Node, SyntaxTree

_MAX_TRACED_FAILING, _MAX_TRACED_PASSING = 8, 24
_MAX_SUSPICIOUSNESS = 2.5  # of a line that is the only suspect
_UNCOVERED_COST = 5


def score_suspiciousness(tree: SyntaxTree, suspect_lines: Sequence[int]) -> dict[Node, float]:
    """Score each statement that starts within three lines of one of `suspect_lines`, which has the likeliest first."""
    ranks = {line: rank for rank, line in reversed(list(enumerate(suspect_lines)))}
    scores = {}
    for node in tree.statements:
        line = tree.get_line_number(node.start)
        if distances := [ranks[each] + 4 * abs(each - line) for each in range(line - 3, line + 4) if each in ranks]:
            scores[node] = max(1, _MAX_SUSPICIOUSNESS - math.log2(1 + min(distances)) / 4 - math.log2(len(ranks)) / 8)
    return scores


class Spectrum:
    """Spectrum-based fault localization: a statement is cheap if failing tests cover it and passing tests do not."""

    def __init__(
        self, tree: SyntaxTree, failing_coverage: Mapping[TestCase, set[Node]], passing_coverage: Sequence[set[Node]]
    ) -> None:
        self._failing_coverage = failing_coverage
        failing_counts = Counter(node for covered in failing_coverage.values() for node in covered)
        passing_counts = Counter(node for covered in passing_coverage for node in covered)
        self._costs = {
            node: (2 * (1 - failing_counts[node] / len(failing_coverage)) if failing_counts[node] else _UNCOVERED_COST)
            + 0.7 * math.log2((passing_counts[node] + 3) / (len(passing_coverage) + 3))
            for node in tree.statements
            if node.parent is not tree.root  # top-level statements are not instrumented; every test covers them
        }

    def get_cost(self, mutation: Mutation, suspiciousness: Mapping[Node, float]) -> float:
        """Return the cost of the cheapest statement that `mutation` edits."""
        statements = (edit.node.statement for edit in mutation.edits)
        return min(self._costs.get(node, 0) - suspiciousness.get(node, 0) for node in statements)

    def is_covered(self, mutation: Mutation, failing_test: TestCase) -> bool:
        statements = (edit.node.statement for edit in mutation.edits)
        return any(node in self._failing_coverage[failing_test] or node not in self._costs for node in statements)


def measure_spectrum(evaluator: PatchEvaluator, tree: SyntaxTree, failing_tests: Sequence[TestCase]) -> Spectrum:
    failing_tests = failing_tests[:_MAX_TRACED_FAILING]
    traces = evaluator.measure_coverage([*failing_tests, *evaluator.passing_tests[:_MAX_TRACED_PASSING]])
    coverage = [{tree.statements[index] for index in trace} for trace in traces]
    return Spectrum(tree, dict(zip(failing_tests, coverage)), coverage[len(failing_tests) :])
