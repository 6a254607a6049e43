"""Unit tests of state alignment on hand-made traces. No process runs.

The simulation has a 2×2 grid and two phases, and the traced solution has this shape:

    1  grid = read()
    2  for turn in range(turns):
    3      grow(grid)      # adds the turn's number to the top left cell
    4      rotate(grid)    # clockwise
"""

from collections import Counter

import pytest

from banrye.instrumentation.tracing import ProgramPoint, TraceConfig, TraceEvent
from banrye.localization.alignment.aligner import TracedTest, align_traced_tests
from banrye.localization.alignment.blame import find_phase_lines, rank_suspicious_lines
from banrye.localization.alignment.encoding import ANY_VALUE, NON_ZERO, IndexTransform, infer_encoding
from banrye.localization.alignment.loops import find_turn_loops, get_position, split_iterations
from banrye.localization.alignment.mismatches import select_reliable_mappings
from banrye.localization.alignment.projections import Projection, project_value
from banrye.localization.alignment.reference_trace import BOARD_GRID, ReferenceTrace, StateSnapshot
from banrye.localization.alignment.termination import detect_wrong_termination
from banrye.localization.functions import FunctionIndex
from banrye.model.program import RunResult, SourceCode, Verdict
from banrye.model.steps import BOARD, START, Step
from banrye.model.text import Text
from banrye.oracle.testing import TestResult

PHASES = ["grow", "rotate"]
TURN_COUNT = 4
SOURCE = "grid = read()\nfor turn in range(turns):\n    grow(grid)\n    rotate(grid)\n"
TURN_LOOP = ProgramPoint(True, (2,), 1)
GRID = Projection("grid", "[{}][{}]")
IDENTITY = IndexTransform((0, 0))


def create_statement_event(*stack, depth=1, **changed):
    return TraceEvent(ProgramPoint(False, stack, depth), changed)


def create_iteration_event(*stack, depth=1, **changed):
    return TraceEvent(ProgramPoint(True, stack, depth), changed)


def simulate_grids(seed, fault_step=None):
    """Return the grid after each step. Step 0 is the start, and `fault_step` adds 50 to the bottom right cell."""
    grids = [[[seed, 0], [2 * seed + 1, 3 * seed + 2]]]
    for step in range(1, 2 * TURN_COUNT + 1):
        (a, b), (c, d) = grids[-1]
        grids.append([[a + (step + 1) // 2, b], [c, d]] if step % 2 else [[c, a], [d, b]])
        grids[-1][1][1] += 50 * (step == fault_step)
    return grids


def create_reference(seed, variable=BOARD_GRID.variable, declared_turn_count=None):
    snapshots = [
        StateSnapshot(
            Step((step + 1) // 2, PHASES[(step - 1) % 2] if step else START, Text("", ""), {BOARD: grid}),
            {Projection(variable, "[{}][{}]"): project_value("grid", grid)[GRID]},
        )
        for step, grid in enumerate(simulate_grids(seed))
    ]
    return ReferenceTrace(snapshots, PHASES, declared_turn_count=declared_turn_count)


def create_test(seed, grids=None, *, is_passing=True, variable=BOARD_GRID.variable):
    """Return a test on which the solution's `grid` takes the values `grids`, by default the correct ones."""
    initial, *updates = grids or simulate_grids(seed)
    events = [create_statement_event(1, depth=0, grid=initial)]
    for turn, (grown, rotated) in enumerate(zip(updates[::2], updates[1::2])):
        events += [
            create_iteration_event(2, turn=turn),
            create_statement_event(3, grid=grown),
            create_statement_event(4, grid=rotated),
        ]
    events.append(create_statement_event(2, depth=0))
    result = TestResult(None, RunResult(""), Verdict.PASSED if is_passing else Verdict.WRONG_ANSWER)
    return TracedTest(result, create_reference(seed, variable), TraceConfig(1, 9, 9), events)


def create_samples(**options):
    return [create_test(seed, **options) for seed in range(1, 7)]


def create_counterexample(fault_step, **options):
    return create_test(9, simulate_grids(9, fault_step), is_passing=False, **options)


def align_tests(tests):
    return align_traced_tests(tests, PHASES, 1, lambda index, start, end: tests[index].events[start + 1 : end + 1])


def summarize_mappings(mappings):
    """Return the (actual projection, line, phase) of each mapping."""
    return [(mapping.actual, *mapping.stack, PHASES[mapping.boundaries[0].phase_index]) for mapping in mappings]


def summarize_mismatches(alignment):
    return [(turn, *mapping.stack) for turn, mapping in alignment.mismatches]


def infer_from_table(counts):
    return infer_encoding(IDENTITY, Counter(counts))


def test_turn_loop_is_detected_by_iteration_count():
    input_loop = [create_iteration_event(1, row=row) for row in range(9)]
    assert find_turn_loops([(create_reference(1), input_loop + create_test(1).events)], 1) == [TURN_LOOP]


def test_turn_loop_with_most_writes_ranks_first():
    command_loop = [create_iteration_event(1, command=index) for index in range(TURN_COUNT)]
    loops = find_turn_loops([(create_reference(1), command_loop + create_test(1).events)], 1)
    assert loops == [TURN_LOOP, ProgramPoint(True, (1,), 1)]


def test_turn_loop_may_run_for_declared_turn_count():
    events = [create_iteration_event(2)] * 10
    assert find_turn_loops([(create_reference(1, declared_turn_count=10), events)], 1) == [TURN_LOOP]
    assert find_turn_loops([(create_reference(1), events)], 1) == []


def test_iteration_records_value_at_each_position():
    events = [
        create_statement_event(1, depth=0, score=0),
        *(create_iteration_event(2), create_statement_event(3, score=5), create_statement_event(4, score=6)),
        *(create_iteration_event(2), create_statement_event(3), create_statement_event(4, score=9)),
        create_statement_event(2, depth=0),
    ]
    iterations = split_iterations(events, TURN_LOOP)
    assert [iteration.event_indices for iteration in iterations] == [range(1, 4), range(4, 7)]
    positions = [(), get_position(events[2].point), get_position(events[3].point)]
    scores = [[iteration.get_value("score", position).value for position in positions] for iteration in iterations]
    assert scores == [[0, 5, 6], [6, 6, 9]]


def test_iteration_includes_call_in_loop_condition():
    condition, body = create_statement_event(2, 8), [create_iteration_event(2), create_statement_event(3)]
    events = [condition, *body, condition, *body, condition, create_statement_event(2, depth=0)]
    iterations = split_iterations(events, TURN_LOOP)
    assert [iteration.event_indices for iteration in iterations] == [range(3), range(3, 6), range(6, 7)]


def test_records_are_projected_by_field_and_by_cell():
    pieces = [{"r": 1, "c": 2, "stun": 3}, {"r": 1, "c": 2, "stun": 0}]
    projections = project_value("pieces", pieces)
    assert projections[Projection("pieces", "[{}].stun")] == {(0,): 3, (1,): 0}
    assert projections[Projection("pieces", "", "length")] == {(): 2}
    assert projections[Projection("pieces", "", "histogram")] == {(1, 2): 2}


def test_encoding_infers_shift_despite_faulty_pairs():
    encoding = infer_from_table({(0, 1): 9, (1, 2): 9, (2, 3): 7, (2, 0): 2})
    assert (encoding.shift, encoding.table, encoding.is_exact) == (1, {}, True)
    assert encoding.find_mismatched_keys({(0, 0): 2, (0, 1): 2}, {(0, 0): 3, (0, 1): 0}) == [(0, 1)]


def test_encoding_infers_exception_for_walls():
    encoding = infer_from_table({(0, 0): 9, (1, 1): 9, (2, 2): 9, (-1, 99): 9})
    assert (encoding.shift, encoding.table) == (0, {-1: 99})
    assert (encoding.is_exact, encoding.is_near_exact, encoding.decode_value(99)) == (False, True, -1)


def test_encoding_infers_lookup_table_for_directions():
    encoding = infer_from_table({(10, 2): 4, (20, 0): 4, (30, 3): 4, (40, 1): 4})
    assert (encoding.shift, encoding.table, encoding.is_exact) == (None, {10: 2, 20: 0, 30: 3, 40: 1}, True)
    assert encoding.encode_value(50) == ANY_VALUE


def test_encoding_infers_occupancy_map():
    encoding = infer_from_table({(0, 0): 9, (1, 5): 2, (1, 6): 2, (1, 7): 2})
    assert (encoding.table, encoding.default) == ({0: 0, 1: NON_ZERO}, NON_ZERO)
    assert [encoding.accepts_value(*pair) for pair in [(4, 8), (4, 0), (0, 8)]] == [True, False, False]


def test_encoding_accepts_frequent_sentinel():
    encoding = infer_from_table({(1, 1): 9, (2, 2): 9, (1, -1): 3, (2, -1): 3, (2, 77): 1})
    assert encoding.sentinels == {-1}
    assert (encoding.accepts_value(2, -1), encoding.accepts_value(2, 77)) == (True, False)


def test_mapping_pairs_each_statement_with_its_phase():
    alignment = align_tests([*create_samples(), create_counterexample(3)])
    assert summarize_mappings(alignment.mappings) == [(GRID, 3, "grow"), (GRID, 4, "rotate")]
    assert alignment.covers_all_phases
    assert [find_phase_lines(alignment, phase) for phase in PHASES] == [[3], [4]]


@pytest.mark.parametrize(
    ("encode_grid", "transform", "shift"),
    [
        pytest.param(lambda grid: [[0] * 3, *([0, *row] for row in grid)], IndexTransform((1, 1)), 0, id="padded"),
        pytest.param(lambda grid: list(map(list, zip(*grid))), IndexTransform((0, 0), True), 0, id="transposed"),
        pytest.param(lambda grid: [[value + 1 for value in row] for row in grid], IDENTITY, 1, id="shifted"),
    ],
)
def test_mapping_infers_representation(encode_grid, transform, shift):
    tests = [create_test(seed, list(map(encode_grid, simulate_grids(seed)))) for seed in range(1, 8)]
    encodings = [mapping.statistics.encoding for mapping in align_tests(tests).mappings]
    assert [(encoding.transform, encoding.shift) for encoding in encodings] == [(transform, shift)] * 2


def test_mapping_requires_three_samples():
    samples, counterexample = create_samples(), create_counterexample(3)
    assert summarize_mismatches(align_tests([*samples[:3], counterexample]))[0] == (2, 3)
    assert align_tests([*samples[:2], counterexample]) is None


@pytest.mark.parametrize(
    ("fault_step", "phase", "expected_mismatches"),
    [(1, "grow", [(1, 3), (1, 4)]), (4, "rotate", [(2, 4), (3, 3)]), (7, "grow", [(4, 3), (4, 4)])],
)
def test_first_mismatch_identifies_step_phase_and_line(fault_step, phase, expected_mismatches):
    alignment = align_tests([*create_samples(), create_counterexample(fault_step)])
    assert summarize_mismatches(alignment) == expected_mismatches
    window = alignment.find_divergence_window()
    assert window.wrong_step == (fault_step, phase)
    assert window.find_mismatched_keys(fault_step, window.get_actual_entries(fault_step)) == [(1, 1)]
    lines = rank_suspicious_lines(FunctionIndex(SourceCode("python", SOURCE)), window, fault_step, (1, 1))
    assert lines[0] == expected_mismatches[0][1]


def add_benign_mismatches(mapping, sample_count, turn):
    """Return `mapping` with a mismatch at `turn` of the first `sample_count` samples, which all pass."""
    statistics, indices = mapping.statistics, range(sample_count)
    return mapping._replace(
        actual=mapping.actual._replace(variable="stale_copy"),
        statistics=statistics._replace(
            first_mismatches=statistics.first_mismatches | dict.fromkeys(indices, turn),
            tracked_changes=Counter({**statistics.tracked_changes, **dict.fromkeys(indices, turn - 1)}),
        ),
    )


@pytest.mark.parametrize(
    ("variable", "benign_count", "is_kept"),
    [("health", 4, True), ("health", 5, False), (BOARD_GRID.variable, 6, True)],
)
def test_frequent_benign_mismatches_discard_non_board_mapping(variable, benign_count, is_kept):
    """4 benign mismatches leave 20 tracked changes, which is the minimum ratio. 5 leave 19."""
    alignment = align_tests([*create_samples(variable=variable), create_counterexample(4, variable=variable)])
    mapping = alignment.mappings[-1]
    noisy_mapping = add_benign_mismatches(mapping, benign_count, TURN_COUNT)
    reliable = select_reliable_mappings(alignment.traces, [mapping, noisy_mapping])
    assert reliable == ([mapping, noisy_mapping] if is_kept else [mapping])


def test_noisy_mapping_is_kept_if_no_other_mismatches():
    alignment = align_tests([*create_samples(variable="health"), create_counterexample(4, variable="health")])
    noisy_mapping = add_benign_mismatches(alignment.mappings[-1], 5, TURN_COUNT)
    assert select_reliable_mappings(alignment.traces, [noisy_mapping]) == [noisy_mapping]


def test_early_loop_exit_is_reported_at_first_omitted_turn():
    alignment = align_tests([*create_samples(), create_test(9, simulate_grids(9)[:5], is_passing=False)])
    divergence, lines = detect_wrong_termination(alignment)
    assert (alignment.mismatches, divergence.turn, lines) == ([], 3, [2])
