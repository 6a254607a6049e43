"""Complete repair searches, on small programs with seeded faults."""

import pytest

import banrye
from banrye.api import find_puzzle
from banrye.engine.test_sources import parse_user_input
from banrye.execution import open_program
from banrye.model.program import Limits, Verdict
from banrye.oracle.testing import run_test
from banrye.repair.inputs import PuzzleRepairTests
from banrye.repair.search import ExitReason, find_repair
from banrye.repair.validation import validate_patch
from banrye.reporting.listing import apply_repair

PUZZLE = find_puzzle("resignation")
LIMITS = Limits(cpu_seconds=5, memory_mb=1024)

PYTHON = """\
n = int(input())
jobs = [tuple(map(int, input().split())) for _ in range(n)]
best = [0] * (n + 1)
day = n
while day > 0:
    day -= 1
    length, pay = jobs[day]
    best[day] = best[day + 1]
    if day + length <= n:  # 퇴사 전에 끝난다
        best[day] = max(best[day], pay + best[day + length])
print(best[0])
"""
C = """\
#include <stdio.h>
int n, length[16], pay[16], best[21];
int main(void) {
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d %d", &length[i], &pay[i]);
    for (int day = n - 1; day >= 0; day--) {
        best[day] = best[day + 1];
        if (day + length[day] > n) continue;  // 퇴사 전에 못 끝낸다
        int taken = pay[day] + best[day + length[day]];
        if (taken > best[day])
            best[day] = taken;
    }
    printf("%d\\n", best[0]);
}
"""
C_WITH_MACRO = "#define DOWN(i, n) for (int i = n - 1; i >= 0; i--)\n" + C.replace(
    "for (int day = n - 1; day >= 0; day--)", "DOWN(day, n)"
)
JAVA = """\
import java.util.*;
public class Main {
    static int n;
    static int[] length = new int[16], pay = new int[16];
    static int best(int day) {
        if (day >= n) return 0;
        int most;
        most = best(day + 1);
        if (day + length[day] <= n) most = Math.max(most, pay[day] + best(day + length[day]));
        return most;
    }
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        for (int i = 0; i < n; i++) { length[i] = in.nextInt(); pay[i] = in.nextInt(); }
        System.out.println(best(0));
    }
}
"""
ONE_DAY, TWO_DAYS = "1\n1 5\n", "2\n5 1\n1 5\n"


@pytest.fixture(autouse=True)
def search_limits(monkeypatch):
    monkeypatch.setattr("banrye.repair.validation._HELD_OUT_TEST_COUNT", 150)
    monkeypatch.setattr("banrye.repair.inputs._PREGENERATED_TEST_COUNT", 150)


def seed_faults(source, *faults):
    for correct_text, faulty_text in faults:
        assert source.count(correct_text) == 1
        source = source.replace(correct_text, faulty_text)
    return source


def run_search(path, source, text, seconds=120):
    """Return the repaired source, or the `ExitReason` if there is no repair."""
    path.write_text(source, "utf-8")
    with open_program(path) as program:
        failure = run_test(program, parse_user_input(PUZZLE, text), LIMITS)
        assert failure.is_wrong_or_crashed
        exit_reason, repair = find_repair(PuzzleRepairTests(PUZZLE, 0), program, LIMITS, failure, seconds=seconds)
    assert path.read_text("utf-8") == source
    assert (exit_reason == ExitReason.REPAIRED) == bool(repair)
    return apply_repair(source, repair) if repair else exit_reason


def test_hunt_reports_repair(tmp_path):
    path, messages = tmp_path / "a.py", []
    path.write_text(seed_faults(PYTHON, ("<= n", "< n")), "utf-8")
    repair = banrye.hunt("resignation", path, seed=1, progress=messages.append).repair
    line = "    if day + length <= n:  # 퇴사 전에 끝난다"
    assert [(edit.line, edit.old, edit.new) for edit in repair.edits] == [(9, line.replace("<=", "<"), line)]
    assert repair.cases_passed > 100
    assert messages[-1].en == "Looking for a fix"
    assert banrye.hunt("resignation", path, seed=1, explain=False).repair is None


@pytest.mark.parametrize(
    ("name", "source", "faults", "text"),
    [
        ("crash.py", PYTHON, [("n + 1)", "n + 0)")], ONE_DAY),
        ("two.py", PYTHON, [("<= n", "< n"), ("max(", "min(")], TWO_DAYS),
        pytest.param("a.c", C, [("continue", "break")], "2\n1 5\n5 1\n", marks=pytest.mark.needs("gcc")),
        pytest.param("a.cpp", C, [("day >= 0", "day > 0")], ONE_DAY, marks=pytest.mark.needs("g++")),
        pytest.param("a.cpp", C_WITH_MACRO, [("] > n", "] >= n")], ONE_DAY, marks=pytest.mark.needs("g++")),
        pytest.param("Main.java", JAVA, [("<= n", "< n")], ONE_DAY, marks=pytest.mark.needs("javac")),
    ],
    ids=["crash", "two faults", "c", "c++", "macro", "java"],
)
def test_search_reverts_seeded_faults(tmp_path, name, source, faults, text):
    assert run_search(tmp_path / name, seed_faults(source, *faults), text) == source


@pytest.mark.needs("gcc")
def test_size_search_enlarges_only_short_array(tmp_path):
    """The fault is an explicit nonzero exit, because an out-of-bounds access behaves differently in each compiler."""
    source = seed_faults(
        C, ("best[21]", "best[5]"), ("    for (int i", "    if (n >= sizeof best / 4) return 1;\n    for (int i")
    )
    assert run_search(tmp_path / "a.c", source, "5\n" + "1 1\n" * 5) == source.replace("best[5]", "best[500]")


def test_validation_rejects_overfitted_patch(tmp_path):
    path, counterexample = tmp_path / "a.py", parse_user_input(PUZZLE, ONE_DAY)
    path.write_text(seed_faults(PYTHON, ("<= n", "< n")), "utf-8")
    with open_program(path) as program:
        overfitted, correct = (
            program.build_variant(seed_faults(PYTHON, ("<= n", "== n"))),
            program.build_variant(PYTHON),
        )
        assert run_test(overfitted, counterexample, LIMITS).verdict == Verdict.PASSED
        rejected, accepted = (
            validate_patch(each, LIMITS, PuzzleRepairTests(PUZZLE, 1), [counterexample])
            for each in (overfitted, correct)
        )
        assert run_test(overfitted, rejected.failing_test, LIMITS).is_wrong_or_crashed
    assert accepted.failing_test is None


def test_search_is_exhausted_without_small_fix(tmp_path):
    """`+ 1` fixes only the counterexample."""
    assert run_search(tmp_path / "a.py", "n = int(input())\nprint(n)\n", "1\n1 2\n") == ExitReason.EXHAUSTED


def test_search_reports_expired_budget(tmp_path):
    """The budget is less than the minimum charge for the runs that fill the test pool."""
    source = seed_faults(PYTHON, ("<= n", "< n"))
    assert run_search(tmp_path / "a.py", source, ONE_DAY, 0.01) == ExitReason.BUDGET_EXPIRED


def test_search_skips_program_with_side_effects(tmp_path):
    user_file = tmp_path / "user_file.txt"
    user_file.write_text("mine")
    source = f"import os\n{seed_faults(PYTHON, ('<= n', '< n'))}if n < 0:\n    os.remove({str(user_file)!r})\n"
    assert run_search(tmp_path / "a.py", source, ONE_DAY) == ExitReason.UNSUPPORTED
    assert user_file.exists()
