"""Predicate profiling: which outcomes the conditions that mutations would add have, and on which tests.

There are thousands of possible guards, and one run evaluates them all without acting on any. Most are never true, or
are true in every test. A missing guard is true in the failing tests, and seldom in the passing ones.

An *outcome* is twice a predicate's index, plus 1 if the predicate was true.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import batched, zip_longest

from banrye.generation.generators import TestCase
from banrye.instrumentation.events import EventKind, read_events
from banrye.model.budget import Budget
from banrye.repair.evaluator import PatchEvaluator, sample_evenly
from banrye.source.mutations import Mutation, Predicate, ReportLevel

_PREDICATE_PROFILE_SECONDS = 1.2
_MAX_FAILING_TESTS, _MAX_PASSING_TESTS = 8, 14
_FULLY_PROFILED_TESTS = 3  # the other tests evaluate only the predicates that had both outcomes in these
_SPLIT_COUNT, _MIN_SPLIT_SIZE = 8, 12  # in C a predicate can crash the run, which is then repeated in chunks
_NEVER_TRIGGERED_COST, _ALWAYS_TRIGGERED_COST = 6, 4


@dataclass
class PredicateProfile:
    indexes: Mapping[Predicate, int]
    outcomes: dict[TestCase, set[int]] = field(default_factory=dict)
    crashing_indexes: set[int] = field(default_factory=set)

    def classify_tests(self, failing_tests: Sequence[TestCase], passing_tests: Sequence[TestCase]) -> None:
        """Set which tests count as failing and as passing. Call this before `get_cost`."""
        self._failing_outcomes, self._passing_outcomes = (
            [self.outcomes[test] for test in tests if test in self.outcomes] for tests in (failing_tests, passing_tests)
        )
        self._costs: dict[int, float] = {}

    def get_cost(self, mutation: Mutation) -> float:
        triggers = self._get_triggers(mutation)
        return sum(map(self._score_outcome, triggers)) / len(triggers) if triggers and self._failing_outcomes else 0

    def can_affect_test(self, mutation: Mutation, test: TestCase) -> bool:
        triggers = self._get_triggers(mutation)
        return not triggers or test not in self.outcomes or not self.outcomes[test].isdisjoint(triggers)

    def _get_triggers(self, mutation: Mutation) -> list[int]:
        """Return the outcomes on which `mutation` takes effect, or none unless all of them were profiled."""
        indexes = [self.indexes.get(predicate, -1) for predicate, _ in mutation.triggers]
        if -1 in indexes or not self.crashing_indexes.isdisjoint(indexes):
            return []
        return [2 * index + value for index, (_, value) in zip(indexes, mutation.triggers)]

    def _score_outcome(self, outcome: int) -> float:
        if outcome not in self._costs:
            failing, passing = self._failing_outcomes, self._passing_outcomes
            failing_rate = sum(outcome in each for each in failing) / len(failing)
            passing_rate = (sum(outcome in each for each in passing) + 1.4) / (len(passing) + 2)  # smoothed
            is_constant = not any(outcome ^ 1 in each for each in failing)
            cost = math.inf if is_constant else 3 - 6 * (failing_rate - passing_rate) + (1 - failing_rate)
            self._costs[outcome] = min(cost, _ALWAYS_TRIGGERED_COST) if failing_rate else _NEVER_TRIGGERED_COST
        return self._costs[outcome]


def profile_predicates(evaluator: PatchEvaluator) -> PredicateProfile:
    profile, budget = PredicateProfile(evaluator.schemata.predicates), Budget(_PREDICATE_PROFILE_SECONDS)
    indexes = [index for _, index in sorted((each.node.start, index) for each, index in profile.indexes.items())]
    failing_tests = sample_evenly(evaluator.failing_tests, _MAX_FAILING_TESTS)
    first_tests = sample_evenly(failing_tests, _FULLY_PROFILED_TESTS)
    for tests in (first_tests[:1], first_tests[1:]):  # one test alone finds the crashing predicates
        _record_outcomes(profile, evaluator, budget, tests, indexes)
    observed = set[int]().union(*profile.outcomes.values())
    varying_indexes = [index for index in indexes if {2 * index, 2 * index + 1} <= observed]
    pairs = zip_longest(
        sample_evenly(evaluator.passing_tests, _MAX_PASSING_TESTS),
        (test for test in failing_tests if test not in first_tests),
    )
    _record_outcomes(profile, evaluator, budget, [test for pair in pairs for test in pair if test], varying_indexes)
    profile.classify_tests(evaluator.failing_tests, evaluator.passing_tests)
    return profile


def _record_outcomes(
    profile: PredicateProfile,
    evaluator: PatchEvaluator,
    budget: Budget,
    tests: Sequence[TestCase],
    indexes: Sequence[int],
) -> None:
    """Evaluate the predicates at `indexes`, and add to `profile` each test that completes within `budget`."""
    indexes = [index for index in indexes if index not in profile.crashing_indexes]
    chunks: list[tuple[TestCase, Sequence[int]]] = [(test, indexes) for test in tests]
    outcomes: dict[TestCase, set[int]] = {test: set() for test in tests}
    while chunks and not budget.is_expired:
        jobs = ((chunk, _encode_profiling_setting(evaluator, *chunk), chunk[0]) for chunk in chunks)
        pending, chunks = list(chunks), []
        for (test, selected), run, _ in evaluator.run_jobs(jobs, evaluator.get_limits(extra_seconds=1)):
            pending.pop(0)
            outcomes[test].update(read_events(run.stderr, EventKind.PREDICATE))
            has_crashed = run.exit_code != 0 and evaluator.baseline_runs[test].exit_code == 0
            if has_crashed and len(selected) <= _MIN_SPLIT_SIZE:
                profile.crashing_indexes.update(selected)
            elif has_crashed:
                chunks += ((test, part) for part in batched(selected, math.ceil(len(selected) / _SPLIT_COUNT)))  # noqa: B911
            if budget.is_expired:
                chunks += pending
                break
    incomplete_tests = {test for test, _ in chunks}
    profile.outcomes |= {test: each for test, each in outcomes.items() if test not in incomplete_tests}


def _encode_profiling_setting(evaluator: PatchEvaluator, test: TestCase, indexes: Sequence[int]) -> str:
    selected = set(indexes)
    mask = "".join("01"[index in selected] for index in range(max(indexes, default=0) + 1))
    fuel = evaluator.schemata.max_fuel + evaluator.get_fuel_limit(test)
    return evaluator.encode_setting((), fuel, ReportLevel.FUEL, mask)
