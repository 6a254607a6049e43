"""Localization for search puzzles, query puzzles, and a simulation whose input has no turn count."""

import pytest
from commands import run_banrye, write_file
from localization.hunts import hunt_without_repair

from banrye.generation.generators import build_legal_test
from banrye.localization.output_analysis import analyze_search_output
from banrye.model.program import RunResult, Verdict
from banrye.oracle.testing import TestResult
from banrye.puzzles import find_puzzle

SHARK = """
n = int(input())
sea = [list(map(int, input().split())) for _ in range(n)]
(y, x), = [(r, c) for r in range(n) for c in range(n) if sea[r][c] == 9]
sea[y][x] = 0
size, eaten, seconds = 2, 0, 0

def meals():
    far, queue = {(y, x): 0}, [(y, x)]
    for r, c in queue:
        for a, b in (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c):
            if 0 <= a < n and 0 <= b < n and (a, b) not in far and sea[a][b] <= size:
                far[a, b] = far[r, c] + 1
                queue.append((a, b))
    return [(far[r, c], -r, c) for r, c in queue if 0 < sea[r][c] < size]

while found := meals():
    distance, y, x = min(found)
    y = -y
    sea[y][x] = 0
    seconds, eaten = seconds + distance, eaten + 1
    if eaten == size:
        size, eaten = size + 1, 0
print(seconds)
"""

LABORATORY = """
from itertools import combinations
n, m = map(int, input().split())
lab = {(r, c): v for r in range(n) for c, v in enumerate(input().split())}
best = 0
for walls in combinations([cell for cell in lab if lab[cell] == "0"][1:], 3):
    free = {cell for cell in lab if lab[cell] == "0"} - set(walls)
    queue = [cell for cell in lab if lab[cell] == "2"]
    for r, c in queue:
        queue += (new := free & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)})
        free -= new
    best = max(best, len(free))
print(best)
"""

JUDGER_THAT_NEVER_STARTS = """
waiting = set()
for _ in range(int(input())):
    words = input().split()
    if words[0] in ("100", "200"):
        waiting.add(words[-1])
    if words[0] == "500":
        print(len(waiting))
"""


def test_simulation_without_turn_count_reports_wrong_step(tmp_path):
    result = hunt_without_repair("16236", write_file(tmp_path, "a.py", SHARK))
    divergence = result.divergence
    assert (divergence.differs, divergence.phase, list(result.mistakes)) == ("state", "eat", [])
    assert divergence.expected != divergence.actual
    assert len(result.counterexample.input.split()) <= 10


def test_suboptimal_answer_reports_best_choice(tmp_path):
    report = run_banrye("hunt", "14502", write_file(tmp_path, "a.py", LABORATORY), "--seed", 1).stdout
    assert "misses this choice" in report
    assert "New walls (W) at (" in report


def test_unattainable_answer_reports_no_choice(tmp_path):
    result = hunt_without_repair("14502", write_file(tmp_path, "a.py", "print(99)"))
    assert result.divergence.explanation.en.startswith("No choice gives 99")


def test_second_answer_value_reports_its_own_choice():
    puzzle = find_puzzle("14888")
    test = build_legal_test(puzzle, "3\n1 2 3\n1 0 1 0\n")
    divergence = analyze_search_output(puzzle, TestResult(test, RunResult("9\n9\n"), Verdict.WRONG_ANSWER))
    assert "misses this choice, which gives 5" in divergence.explanation.en
    assert "1 × 2 + 3" in list(puzzle.iterate_steps(test.text))[divergence.step].caption.en


@pytest.mark.parametrize(
    ("output", "turn", "expected_text"),
    [
        ("1 6 -1", 2, "misses this choice, which gives 5"),
        ("1 -1 -1", 2, "misses this choice, which gives 5"),
        ("1 2 -1", 2, "No choice gives 2"),
        ("1 5 7", 3, "No choice works"),
    ],
)
def test_search_query_reports_its_own_turn(output, turn, expected_text):
    puzzle = find_puzzle("frog-journey")
    test = build_legal_test(puzzle, "3\n.S.\n.##\n##.\n3\n1 1 2 1\n1 1 1 3\n1 1 3 3\n")
    divergence = analyze_search_output(
        puzzle, TestResult(test, RunResult(output.replace(" ", "\n")), Verdict.WRONG_ANSWER)
    )
    assert expected_text in divergence.explanation.en
    assert divergence.turn == list(puzzle.iterate_steps(test.text))[divergence.step].turn == turn


def test_query_puzzle_reports_output_line_and_command(tmp_path):
    result = hunt_without_repair("codetree-judger", write_file(tmp_path, "a.py", JUDGER_THAT_NEVER_STARTS))
    assert result.counterexample.input == "3\n100 1 a.io/1\n300 1\n500 2\n"
    assert (result.output_line, result.divergence.turn) == (1, 3)
    assert "reconstructed" in [warning.id for warning in result.warnings]
