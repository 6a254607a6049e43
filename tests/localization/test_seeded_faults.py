"""Classification and localization of seeded faults in independent solutions. benchmarks/faults.py runs them all."""

from pathlib import Path

import pytest
from localization.hunts import hunt_without_repair
from planted.faults import FAULTS
from planted.model import build_source

FAULTS_BY_ID = {fault.id: fault for fault in FAULTS}


def hunt_fault(tmp_path, fault_id):
    fault = FAULTS_BY_ID[fault_id]
    path = tmp_path / f"solution{Path(fault.program).suffix}"
    path.write_text(build_source(fault), "utf-8")
    result = hunt_without_repair(fault.puzzle, path, search_time=60)
    assert {mistake.id for mistake in result.mistakes} == set(fault.mistakes)
    return fault, result.divergence


@pytest.mark.parametrize(
    "fault_id",
    [
        *(
            fault.id
            for fault in FAULTS
            if fault.puzzle == "blizzard" and fault.mistakes and fault.program.endswith(".py")
        ),
        "ruins-position-before-angle",
        "ruins-plays-on-printing-0",
        "ruins-refills-relic-by-relic",
        "ruins-dfs-depth-vertical-first",
        "ruins-row-first-and-no-chain",
        "blizzard-strike-one-short",
        "blizzard-first-doomed-marble-survives",
        "blizzard-one-marble-too-many-kept",
        "tower-anticlockwise-codes",
        "tower-earlier-runs-forgotten",
        "tower-pair-takes-the-next-number",
    ],
)
def test_python_fault_is_classified_and_localized(tmp_path, fault_id):
    fault, divergence = hunt_fault(tmp_path, fault_id)
    assert divergence.turn
    if fault.phase:
        assert ("output" if divergence.differs == "output" else divergence.phase) == fault.phase


@pytest.mark.needs("g++")
def test_cpp_fault_with_debug_output_reports_step_board_and_function(tmp_path):
    _, divergence = hunt_fault(tmp_path, "blizzard-cpp-turns-old-tail-survives")
    assert (divergence.differs, divergence.turn, divergence.phase) == ("state", 1, "regroup")
    assert divergence.actual == [[0, 0, 3], [3, 0, 3], [1, 3, 3]]
    assert divergence.function == "change"


@pytest.mark.needs("javac")
def test_java_fault_reports_step_and_function(tmp_path):
    _, divergence = hunt_fault(tmp_path, "blizzard-java-silent-last-run-never-explodes")
    assert (divergence.differs, divergence.turn, divergence.phase) == ("state", 1, "explode")
    assert divergence.function == "explode"


def test_early_exit_diverges_at_first_omitted_turn(tmp_path):
    _, divergence = hunt_fault(tmp_path, "ruins-stops-at-three")
    assert (divergence.differs, divergence.turn, divergence.actual) == ("state", 1, None)


@pytest.mark.needs("g++")
def test_cpp_mistake_that_exhausts_input_is_classified_and_localized(tmp_path):
    _, divergence = hunt_fault(tmp_path, "ruins-cpp-phases-refills-from-the-top")
    assert (divergence.turn, divergence.phase) == (1, "refill")


@pytest.mark.parametrize(
    ("fault_id", "phase", "function"),
    [
        ("tower-length-always-one", "regroup", "change"),
        ("ruins-three-not-collected", None, None),
        ("blizzard-slide-loses-the-first", None, None),
        ("blizzard-three-explode", None, "burst"),
    ],
)
def test_ambiguous_fault_reports_no_wrong_phase(tmp_path, fault_id, phase, function):
    _, divergence = hunt_fault(tmp_path, fault_id)
    assert (divergence.differs, divergence.turn, divergence.phase, divergence.function) == ("state", 1, phase, function)
