"""Patch ranking, on hand-made coverage, predicate outcomes and runs."""

from types import SimpleNamespace

import pytest

from banrye.languages import parse_code
from banrye.model.budget import Budget
from banrye.model.program import RunResult, SourceCode
from banrye.repair.predicates import PredicateProfile
from banrye.repair.ranking import Spectrum, score_suspiciousness
from banrye.repair.scheduler import CandidateScheduler, have_overlapping_edits
from banrye.source.edits import AstEdit
from banrye.source.mutations import Mutation, Predicate, replace_node

TREE = parse_code(SourceCode("python", "start()\ndef f():\n" + "".join(f"    step{index}()\n" for index in range(8))))
TOP_LEVEL, *STEPS = TREE.statements  # STEPS[0] is on line 3
DELETIONS = [replace_node(step, "", 1) for step in STEPS]


def test_suspiciousness_decreases_with_distance():
    scores = score_suspiciousness(TREE, [6])
    assert scores[STEPS[3]] == 2.5
    assert scores[STEPS[3]] > scores[STEPS[4]] == scores[STEPS[2]] > scores[STEPS[6]] >= 1
    assert STEPS[7] not in scores


def test_suspiciousness_decreases_with_rank_and_suspect_count():
    scores = score_suspiciousness(TREE, [10, 3])
    assert score_suspiciousness(TREE, [10])[STEPS[7]] > scores[STEPS[7]] > scores[STEPS[0]]


@pytest.fixture
def spectrum():
    """STEPS[0] is covered by both failing tests only, [1] by all tests, [2] by all but one failing test."""
    failing_coverage = {"a": set(STEPS[:3]), "b": set(STEPS[:2])}
    return Spectrum(TREE, failing_coverage, [set(STEPS[1:4])] * 5)


def test_spectrum_ranks_statements_by_failure_correlation(spectrum):
    costs = [spectrum.get_cost(deletion, {}) for deletion in DELETIONS[:4]]
    assert costs == [pytest.approx(-0.99, abs=0.01), 0, 1, 5]


def test_spectrum_cost_uses_cheapest_edit_and_suspiciousness(spectrum):
    mutation = Mutation(1, (*DELETIONS[2].edits, *DELETIONS[3].edits))
    assert spectrum.get_cost(mutation, {}) == 1
    assert spectrum.get_cost(mutation, {STEPS[2]: 2.5}) == -1.5


def test_spectrum_treats_top_level_statement_as_covered(spectrum):
    assert spectrum.is_covered(replace_node(TOP_LEVEL, "", 1), "b")
    assert spectrum.is_covered(DELETIONS[2], "a")
    assert not spectrum.is_covered(DELETIONS[2], "b")


def create_guard(expression):
    predicate = Predicate(STEPS[0], "before", "", expression)
    return Mutation(1, (AstEdit(STEPS[0], f"if {expression}: return", "before"),), triggers=((predicate, True),))


GUARDS = {name: create_guard(name) for name in ("only_failing", "everywhere", "constant", "never")}


@pytest.fixture
def profile():
    """Outcome 2i means that predicate i was false, and 2i + 1 that it was true."""
    indexes = {guard.triggers[0][0]: index for index, guard in enumerate(GUARDS.values())}
    profile = PredicateProfile(indexes, {"failing": {0, 1, 2, 3, 5, 6}, "passing": {0, 2, 3, 5, 6}})
    profile.classify_tests(["failing"], ["passing"])
    return profile


def test_profile_prefers_guard_that_separates_failing_tests(profile):
    costs = [profile.get_cost(guard) for guard in GUARDS.values()]
    assert costs == [pytest.approx(-0.2), pytest.approx(1.8), 4, 6]


def test_profile_prunes_guard_only_on_profiled_test(profile):
    assert profile.can_affect_test(GUARDS["only_failing"], "failing")
    assert not profile.can_affect_test(GUARDS["never"], "failing")
    assert profile.can_affect_test(GUARDS["never"], "unprofiled")


def test_profile_ignores_crashing_and_unknown_predicates(profile):
    profile.crashing_indexes.add(3)
    for guard in GUARDS["never"], create_guard("unknown"):
        assert profile.get_cost(guard) == 0
        assert profile.can_affect_test(guard, "failing")


def create_scheduler(passed_tests_by_mutation, suspiciousness):
    """Tests "a" and "b" fail and "c" passes. Every test covers every statement except the last."""

    def run_jobs(jobs, limits):
        for tag, patch, test in jobs:
            yield tag, RunResult("changed"), test in passed_tests_by_mutation[patch[-1]]

    evaluator = SimpleNamespace(
        schemata=SimpleNamespace(mutations=list(passed_tests_by_mutation)),
        budget=Budget(600),
        base_patch=(),
        failing_tests=["a", "b"],
        passing_tests=["c"],
        baseline_runs=dict.fromkeys("abc", RunResult("")),
        measure_coverage=lambda tests: [set(range(len(STEPS)))] * len(tests),
        estimate_mutant_limits=lambda: None,
        get_fuel_limit=lambda test: 0,
        encode_setting=lambda patch, fuel: patch,
        run_jobs=run_jobs,
    )
    return CandidateScheduler(evaluator, TREE, suspiciousness, PredicateProfile({}), can_extend_patch=True)


def test_scheduler_orders_plausible_mutations_by_total_cost():
    costly, cheap, suspicious, uncovered = (
        replace_node(STEPS[i], "", cost) for i, cost in [(0, 4), (1, 2), (2, 3), (7, 0)]
    )
    scheduler = create_scheduler(dict.fromkeys([costly, cheap, suspicious, uncovered], "abc"), {STEPS[2]: 2.5})
    assert list(scheduler.find_plausible_mutations()) == [suspicious, cheap, costly]


def test_scheduler_keeps_partial_fix_without_regression():
    regression, partial, useless = DELETIONS[:3]
    scheduler = create_scheduler({regression: "ab", partial: "bc", useless: "c"}, {})
    assert list(scheduler.find_plausible_mutations()) == []
    assert (scheduler.best_partial.mutation, scheduler.best_partial.failure_count) == (partial, 1)


def test_edits_overlap_only_inside_replaced_node():
    assert have_overlapping_edits(replace_node(STEPS[0].children[0], "g()", 1), DELETIONS[0])
    assert not have_overlapping_edits(DELETIONS[0], DELETIONS[1])
    assert not have_overlapping_edits(GUARDS["never"], GUARDS["constant"])
