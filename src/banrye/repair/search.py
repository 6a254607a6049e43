"""The repair search, from a failing test to a validated patch of the solution's text."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain, islice, takewhile
from typing import NamedTuple

from banrye.generation.generators import TestCase
from banrye.languages import get_language, parse_code
from banrye.model.budget import Budget
from banrye.model.program import CompileError, Limits, Program, Verdict
from banrye.model.results import Repair
from banrye.model.text import Text
from banrye.oracle.testing import TestResult, run_test
from banrye.repair.diff import diff_lines
from banrye.repair.evaluator import PatchEvaluator
from banrye.repair.inputs import MAX_SMALL_TEST_COST, RepairTests
from banrye.repair.operators import generate_mutations
from banrye.repair.predicates import PredicateProfile, profile_predicates
from banrye.repair.ranking import measure_spectrum, score_suspiciousness
from banrye.repair.scheduler import CandidateScheduler
from banrye.repair.schemata import VariantBuilder
from banrye.repair.validation import validate_patch
from banrye.source.edits import render_source
from banrye.source.language import Language
from banrye.source.mutations import Mutation, Patch, collect_edits
from banrye.source.tree import Node, SyntaxTree

_SEARCH_SECONDS = 8.5
_SIZE_SEARCH_SECONDS = 8.5  # a budget of its own, even after the search's has expired
_TEST_POOL_SECONDS = 0.8  # for each group of tests that joins the evaluator's pool
_MAX_PATCH_SIZE = 3
_SMALL_TEST_COUNT, _MUTATED_TEST_COUNT = 120, 30
_MAX_VALIDATIONS = 6
_MAX_PREDICATES = 4000
_GENERATION_SHARE = 1 / 3  # of the remaining budget, for generating mutations


class ExitReason(Enum):
    REPAIRED = auto()
    EXHAUSTED = auto()  # the search ended by itself, within its budget
    BUDGET_EXPIRED = auto()
    UNSUPPORTED = auto()  # the program cannot be parsed or instrumented, or it has side effects


class RepairOutcome(NamedTuple):
    exit_reason: ExitReason
    repair: Repair | None = None


def find_repair(
    source: RepairTests,
    program: Program,
    limits: Limits,
    failure: TestResult,
    suspect_lines: Sequence[int] = (),
    progress: Callable[[Text], None] = lambda _: None,
    seconds: float = _SEARCH_SECONDS,
) -> RepairOutcome:
    """`suspect_lines` has the likeliest line first, and affects only the order of the search."""
    budget = Budget(seconds)
    tree = program.code and parse_code(program.code)
    if not (tree and tree.statements) or (language := get_language(tree.language_id)).has_side_effects(tree):
        return RepairOutcome(ExitReason.UNSUPPORTED)
    progress(Text("Looking for a fix", "고칠 방법을 찾는 중"))
    builder = VariantBuilder(program, source.pregenerate_tests() if language.is_compiled else None)
    return _RepairSearch(tree, language, builder, source, limits, failure, suspect_lines, budget).run_strategies()


@dataclass
class _RepairSearch:
    tree: SyntaxTree
    language: Language
    builder: VariantBuilder
    source: RepairTests
    limits: Limits
    failure: TestResult
    suspect_lines: Sequence[int]
    budget: Budget
    validation_count: int = 0
    exit_reason: ExitReason = ExitReason.EXHAUSTED  # if no repair is found

    def run_strategies(self) -> RepairOutcome:
        """The size search needs many builds, so it is first only if the failure is a crash or needs a large input."""
        suggests_size = self.failure.verdict == Verdict.RUNTIME_ERROR or self.failure.test.cost > MAX_SMALL_TEST_COST
        for search in [self._search_mutations, self._search_sizes][:: -1 if suggests_size else 1]:
            if repair := search():
                return RepairOutcome(ExitReason.REPAIRED, repair)
        return RepairOutcome(ExitReason.BUDGET_EXPIRED if self.budget.is_expired else self.exit_reason)

    def _search_mutations(self) -> Repair | None:
        """Greedy search: each round that finds no repair adds its best partial fix to the evaluator's base patch."""
        suspiciousness = score_suspiciousness(self.tree, self.suspect_lines)
        try:
            evaluator, profile = self._prepare_evaluator(suspiciousness)
        except CompileError:
            self.exit_reason = ExitReason.UNSUPPORTED
            return None
        failing_tests = [self.failure.test]
        while evaluator.failing_tests and not self.budget.is_expired:
            failing_tests = list(dict.fromkeys([*failing_tests, *evaluator.failing_tests]))
            can_extend = len(evaluator.base_patch) + 1 < _MAX_PATCH_SIZE
            scheduler = CandidateScheduler(evaluator, self.tree, suspiciousness, profile, can_extend_patch=can_extend)
            with closing(scheduler.find_plausible_mutations()) as mutations:
                for mutation in mutations:
                    patch = _minimize_patch((*evaluator.base_patch, mutation), evaluator)
                    result = self._validate_patch(patch, failing_tests)
                    if isinstance(result, Repair) or self.validation_count == _MAX_VALIDATIONS:
                        return result if isinstance(result, Repair) else None
                    if result:
                        scheduler.record_validation_failure(mutation, result)
            if not (scheduler.best_partial and can_extend):
                break
            mutation = scheduler.best_partial.mutation
            evaluator = self._extend_base_patch(evaluator, mutation)
            profile.classify_tests(evaluator.failing_tests, evaluator.passing_tests)
            edited_lines = [self.tree.get_line_number(edit.node.start) for edit in mutation.edits]
            suspiciousness = score_suspiciousness(self.tree, edited_lines) | suspiciousness
        return None

    def _prepare_evaluator(self, suspiciousness: Mapping[Node, float]) -> tuple[PatchEvaluator, PredicateProfile]:
        """A compiled program needs one build to profile predicates, and a second with the best-ranked mutations."""
        generation_budget = Budget(self.budget.remaining_seconds * _GENERATION_SHARE)
        mutations, is_complete = generate_mutations(self.tree, generation_budget)
        self.exit_reason = ExitReason.EXHAUSTED if is_complete else ExitReason.BUDGET_EXPIRED
        predicates = list(dict.fromkeys(each for m in mutations for each, _ in m.triggers))[:_MAX_PREDICATES]
        schemata = self.language.create_schemata(self.tree, [] if self.language.is_compiled else mutations, predicates)
        evaluator = PatchEvaluator(self.builder.build_meta_mutant(schemata), schemata, self.limits, self.budget)
        evaluator.add_tests([self.failure.test])
        corpus = (test for test in self.source.corpus if test.cost <= MAX_SMALL_TEST_COST)
        self._add_to_pool(evaluator, chain(corpus, islice(self.source.generate_small_tests(), _SMALL_TEST_COUNT)))
        self._add_mutated_tests(evaluator)
        profile = profile_predicates(evaluator)
        if self.language.is_compiled and evaluator.failing_tests:
            spectrum = measure_spectrum(evaluator, self.tree, evaluator.failing_tests)
            mutations.sort(key=lambda m: m.cost + spectrum.get_cost(m, suspiciousness) + profile.get_cost(m))
            evaluator.schemata = self.language.create_schemata(self.tree, mutations, ())
            evaluator.program = self.builder.build_meta_mutant(evaluator.schemata)
        return evaluator, profile

    def _extend_base_patch(self, old: PatchEvaluator, mutation: Mutation) -> PatchEvaluator:
        evaluator = PatchEvaluator(old.program, old.schemata, self.limits, self.budget, (*old.base_patch, mutation))
        evaluator.add_tests([*old.failing_tests, *old.passing_tests])
        self._add_mutated_tests(evaluator)
        return evaluator

    def _add_mutated_tests(self, evaluator: PatchEvaluator) -> None:
        """Sort the failing tests by cost first, so that the independently generated ones precede their mutants."""
        evaluator.failing_tests.sort(key=lambda test: (test.cost, len(test.text)))
        if evaluator.failing_tests:
            self._add_to_pool(evaluator, self.source.mutate_tests(evaluator.failing_tests[:4], _MUTATED_TEST_COUNT))

    def _add_to_pool(self, evaluator: PatchEvaluator, tests: Iterator[TestCase]) -> None:
        budget = Budget(_TEST_POOL_SECONDS)
        evaluator.add_tests(takewhile(lambda _: not budget.is_expired, tests))

    def _validate_patch(self, patch: Patch, failing_tests: Sequence[TestCase]) -> Repair | TestCase | None:
        """Return the repair, or a test that `patch` fails, or None if the patched text does not compile."""
        self.validation_count += 1
        text = render_source(self.tree, collect_edits(patch))
        try:
            patched = self.builder.build_variant(text)
        except CompileError:
            return None
        pass_count, failing_test = validate_patch(patched, self.limits, self.source, failing_tests)
        return failing_test or Repair(
            edits=list(diff_lines(render_source(self.tree, ()), text)), cases_passed=pass_count
        )

    def _search_sizes(self) -> Repair | None:
        """Apply a whole group of size mutations, then bisect it for as long as the counterexample stays fixed."""
        budget = Budget(_SIZE_SEARCH_SECONDS)
        has_overflow = any(token.isdecimal() and int(token) >= 2**31 for token in self.failure.test.answer.split())
        for patch in self.language.enlarge_declarations(self.tree, has_overflow=has_overflow):
            if not (patch and self._fixes_counterexample(patch, budget)):
                continue
            while len(patch) > 1:
                halves = patch[: len(patch) // 2], patch[len(patch) // 2 :]
                if not (half := next((half for half in halves if self._fixes_counterexample(half, budget)), None)):
                    break
                patch = half
            result = len(patch) <= _MAX_PATCH_SIZE and self._validate_patch(patch, [self.failure.test])
            if isinstance(result, Repair):
                return result
        return None

    def _fixes_counterexample(self, patch: Patch, budget: Budget) -> bool:
        if not budget.is_expired:
            with suppress(CompileError):
                patched = self.builder.build_variant(render_source(self.tree, collect_edits(patch)))
                result = run_test(patched, self.failure.test, self.limits.cap_cpu_time(2))
                return result.verdict == Verdict.PASSED
        return False


def _minimize_patch(patch: Patch, evaluator: PatchEvaluator) -> Patch:
    """Remove each earlier mutation that the last one makes redundant."""
    for mutation in patch[:-1]:
        reduced = tuple(each for each in patch if each is not mutation)
        patch = reduced if evaluator.passes_all_tests(reduced) else patch
    return patch
