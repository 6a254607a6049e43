"""One round of the search: a best-first schedule of mutations, each discarded at the first test that refutes it."""

import heapq
import math
from collections import Counter, deque
from collections.abc import Generator, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field

from banrye.generation.generators import TestCase
from banrye.model.budget import Budget
from banrye.model.program import RunResult
from banrye.repair.evaluator import PatchEvaluator, sample_evenly
from banrye.repair.predicates import PredicateProfile
from banrye.repair.ranking import measure_spectrum
from banrye.source.mutations import Mutation
from banrye.source.tree import Node, SyntaxTree

# A mutation is first run on one failing test, its *screening test*. That test can expose two faults at once, so a
# mutation that fails it is queued again with the next screening test, at these additional costs.
_SCREENING_COSTS = (0, 2, 3.5, 4.5, 5, 5.5, 6, 6)
_STALL_SECONDS = 0.6  # to improve on a promising partial patch
_EARLY_PASSING_TESTS = 5  # that run before most of the other failing tests
_MAX_FAILING_TESTS = 16


@dataclass(eq=False)
class CandidateState:
    mutation: Mutation
    screening_index: int
    queued_tests: deque[TestCase] = field(default_factory=deque)
    running_count: int = 0
    pass_count: int = 0
    failure_count: int = 0  # of failing tests that still fail
    is_discarded: bool = False


type _Job = tuple[CandidateState, TestCase]


class CandidateScheduler:
    def __init__(
        self,
        evaluator: PatchEvaluator,
        tree: SyntaxTree,
        suspiciousness: Mapping[Node, float],
        profile: PredicateProfile,
        *,
        can_extend_patch: bool,
    ) -> None:
        self._evaluator, self._profile, self._can_extend_patch = evaluator, profile, can_extend_patch
        failing_tests = sample_evenly(evaluator.failing_tests, _MAX_FAILING_TESTS)
        profiled_tests = [test for test in profile.outcomes if test in evaluator.failing_tests]
        tests = profiled_tests if len(profiled_tests) > 2 else sample_evenly(failing_tests, len(_SCREENING_COSTS))
        self._screening_tests = tests[: len(_SCREENING_COSTS)]
        self._failing_tests = list(dict.fromkeys([*self._screening_tests, *failing_tests]))
        self._spectrum = measure_spectrum(evaluator, tree, self._failing_tests)
        self.best_partial: CandidateState | None = None  # fixes some failing tests and breaks no passing test
        self._round_budget = Budget(evaluator.budget.remaining_seconds)
        self._last_improvement_time = 0.0
        self._screened: deque[CandidateState] = deque()  # passed their screening test, and have tests left
        self._decided: set[Mutation] = set()  # need no further screening
        # For each statement, the number of its mutations that left the output of a screening test unchanged, changed
        # it, and fixed it.
        self._unchanged_counts, self._changed_counts, self._fixed_counts = (Counter[Node]() for _ in range(3))
        self._heap = [  # (priority, mutation index, screening index, cost)
            (cost, index, 0, cost)
            for index, mutation in enumerate(evaluator.schemata.mutations)
            for cost in [mutation.cost + self._spectrum.get_cost(mutation, suspiciousness) + profile.get_cost(mutation)]
        ]
        heapq.heapify(self._heap)

    def find_plausible_mutations(self) -> Generator[Mutation]:
        """Yield each mutation that passes all the evaluator's tests, until `_should_stop_round`."""
        while (self._heap or self._screened) and not self._should_stop_round():
            plausible, pending = None, list[_Job]()
            jobs, limits = self._generate_jobs(pending), self._evaluator.estimate_mutant_limits()
            with closing(self._evaluator.run_jobs(jobs, limits)) as results:
                for (candidate, test), run, has_passed in results:
                    pending.pop(0)
                    if self._record_result(candidate, test, run, has_passed):
                        plausible = candidate
                    if plausible or self._should_stop_round():
                        break
            for candidate, test in pending:  # read ahead by the runner, and then cancelled
                candidate.running_count -= 1
                candidate.queued_tests.appendleft(test)
                self._screened += [candidate] * (candidate not in self._screened)
            if plausible:
                yield plausible.mutation

    def record_validation_failure(self, mutation: Mutation, test: TestCase) -> None:
        """Add a `test` that a plausible `mutation` failed: either it is a regression, or there is a second fault."""
        self._evaluator.add_tests([test])
        if test in self._evaluator.passing_tests:
            _move_to_front(test, self._evaluator.passing_tests)
        else:
            self._failing_tests.insert(0, test)
            self._finish_candidate(CandidateState(mutation, 0, failure_count=1))
        for candidate in self._screened:
            candidate.queued_tests.appendleft(test)

    def _should_stop_round(self) -> bool:
        """Return whether the budget has expired, or no candidate has improved on `best_partial` for a while."""
        if not (self.best_partial and self._can_extend_patch) or self._round_budget.is_expired:
            return self._round_budget.is_expired
        fixed_count = len(self._failing_tests) - self.best_partial.failure_count
        is_promising = fixed_count >= max(2, len(self._failing_tests) / 4)
        stall_timeout = _STALL_SECONDS if is_promising else self._round_budget.seconds / 3
        return self._round_budget.elapsed_seconds > self._last_improvement_time + stall_timeout

    def _get_feedback_cost(self, mutation: Mutation) -> float:
        """Penalize a statement whose mutations have had no effect, and favor one where a mutation fixed a test."""
        node = mutation.edits[0].node.statement
        if self._fixed_counts[node]:
            return 0
        return 1 + math.log2(1 + self._unchanged_counts[node] / (4 + 8 * self._changed_counts[node]))

    def _generate_jobs(self, pending: list[_Job]) -> Iterator[tuple[_Job, str, TestCase]]:
        while candidate := self._select_candidate():
            test, patch = candidate.queued_tests.popleft(), (*self._evaluator.base_patch, candidate.mutation)
            if setting := self._evaluator.encode_setting(patch, self._evaluator.get_fuel_limit(test)):
                candidate.running_count += 1
                pending.append((candidate, test))
                yield (candidate, test), setting, test

    def _select_candidate(self) -> CandidateState | None:
        """Prefer a screened candidate. The more tests it has passed, the more of its tests run concurrently."""
        for candidate in list(self._screened):
            if candidate.is_discarded or not (candidate.queued_tests or candidate.running_count):
                self._screened.remove(candidate)
            elif candidate.queued_tests and candidate.running_count <= candidate.pass_count // 4:
                return candidate
        while self._heap:
            priority, index, screening_index, cost = heapq.heappop(self._heap)
            mutation, test = self._evaluator.schemata.mutations[index], self._screening_tests[screening_index]
            current_priority = cost + _SCREENING_COSTS[screening_index] + self._get_feedback_cost(mutation)
            if current_priority > priority + 0.25:
                heapq.heappush(self._heap, (current_priority, index, screening_index, cost))
            elif not any(have_overlapping_edits(mutation, other) for other in self._evaluator.base_patch):
                if (next_index := screening_index + 1) < len(self._screening_tests):
                    heapq.heappush(self._heap, (cost + _SCREENING_COSTS[next_index], index, next_index, cost))
                can_fix_test = self._spectrum.is_covered(mutation, test) and self._profile.can_affect_test(
                    mutation, test
                )
                if can_fix_test and mutation not in self._decided:
                    return CandidateState(mutation, screening_index, deque([test]))
        return None

    def _record_result(self, candidate: CandidateState, test: TestCase, run: RunResult, has_passed: bool) -> bool:
        """Return whether this result makes `candidate` plausible."""
        candidate.running_count -= 1
        if candidate.is_discarded:
            return False
        if not candidate.pass_count:
            self._record_screening(candidate, test, run, has_passed)
        elif has_passed:
            candidate.pass_count += 1
        elif test in self._failing_tests:
            candidate.failure_count += 1
            max_failure_count = self.best_partial.failure_count - 1 if self.best_partial else math.inf
            candidate.is_discarded = not self._can_extend_patch or candidate.failure_count > max_failure_count
            _move_to_front(test, self._failing_tests)
        else:
            candidate.is_discarded = True
            _move_to_front(test, self._evaluator.passing_tests)
        is_complete = not (candidate.is_discarded or candidate.queued_tests or candidate.running_count)
        return is_complete and self._finish_candidate(candidate)

    def _record_screening(self, candidate: CandidateState, test: TestCase, run: RunResult, has_passed: bool) -> None:
        node, baseline = candidate.mutation.edits[0].node.statement, self._evaluator.baseline_runs[test]
        if not has_passed:
            candidate.is_discarded = True
            is_unchanged = (run.stdout, run.exit_code) == (baseline.stdout, baseline.exit_code)
            if is_unchanged or run.exit_code == 0:
                (self._unchanged_counts if is_unchanged else self._changed_counts)[node] += 1
            elif run.exit_code and baseline.exit_code == 0:
                self._decided.add(candidate.mutation)  # it introduces a crash
            return
        self._fixed_counts[node] += 1
        self._decided.add(candidate.mutation)
        passing, failing = self._evaluator.passing_tests, [each for each in self._failing_tests if each is not test]
        candidate.pass_count = 1
        candidate.queued_tests += [
            *passing[:1],
            *failing[:2],
            *passing[1:_EARLY_PASSING_TESTS],
            *failing[2:],
            *passing[_EARLY_PASSING_TESTS:],
        ]
        self._screened += [candidate] * (candidate not in self._screened)

    def _finish_candidate(self, candidate: CandidateState) -> bool:
        """Update `best_partial`, and return whether `candidate` is plausible."""
        best_count = self.best_partial.failure_count if self.best_partial else math.inf
        if 0 < candidate.failure_count < best_count:
            self.best_partial, self._last_improvement_time = candidate, self._round_budget.elapsed_seconds
            self._prioritize_clone_mutations(candidate)
        return not candidate.failure_count

    def _prioritize_clone_mutations(self, candidate: CandidateState) -> None:
        """The remaining failures can come from the same fault in a code clone."""
        edits = candidate.mutation.edits
        for index, mutation in enumerate(self._evaluator.schemata.mutations):
            if edits[0] in mutation.edits and len(mutation.edits) > len(edits):
                heapq.heappush(self._heap, (-math.inf, index, candidate.screening_index, -math.inf))


def have_overlapping_edits(first: Mutation, second: Mutation) -> bool:
    return any(
        (a.placement == "replace" and a.node.contains_node(b.node))
        or (b.placement == "replace" and b.node.contains_node(a.node))
        for a in first.edits
        for b in second.edits
    )


def _move_to_front(test: TestCase, tests: list[TestCase]) -> None:
    """A test that refutes one candidate is likely to refute the next."""
    tests.insert(0, tests.pop(tests.index(test)))
