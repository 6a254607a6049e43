"""Localization for inputs that hold several test cases."""

from commands import write_file
from localization.hunts import hunt_without_repair

from banrye.generation.generators import build_legal_test
from banrye.localization.multi_case import detect_wrong_labels
from banrye.model.program import RunResult, Verdict
from banrye.oracle.testing import TestResult
from banrye.puzzles import find_puzzle
from banrye.reduction.prefixes import locate_turn

# Three cases of 2, 1 and 3 turns. Each stone weighs 1, so it scores 3 on a clear cell.
THREE_CASES = "3\n5 5 1\n0 2 1 1 1 1\n5 5 1\n0 1 1 1 1 1\n5 5 1\n0 3 1 1 1 1\n"

MISSING_MUD_RESET = """
mud = [[0] * 30 for _ in range(30)]
for test in range(1, int(input()) + 1):
    n, m, k = map(int, input().split())
    mud = [[mud[r][c] if r < len(mud) and c < len(mud[0]) else 0 for c in range(m)] for r in range(n)]
    cells = [(r, c) for r in range(n) for c in range(m)]
    lines = [map(int, input().split()) for _ in range(k)]
    stones = [(s + i * d + h - 1, n - h, c, a) for c, s, d, a, h, p in lines for i in range(p)]
    scores = []
    for time in range(1, min(max(stones)[0], 50) + 1):
        now = [stone[1:] for stone in stones if stone[0] == time]
        wave = {(r, c): sum(max(0, 3 * a - 5 * (abs(r - y) + abs(c - x))) for y, x, a in now) for r, c in cells}
        scores.append(sum(max(0, wave[r, c] - mud[r][c]) for r, c in cells))
        beside = lambda r, c: {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
        muddy, left = {(r, c) for r, c in cells if mud[r][c]}, {cell for cell in cells if wave[cell]}
        mud = [[max(0, mud[r][c] - 2 + (beside(r, c) <= muddy)) for c in range(m)] for r in range(n)]
        mud = [row[1:] + [0] for row in mud]
        while left:
            patch = [left.pop()]
            for cell in patch:
                patch += (new := left & beside(*cell))
                left -= new
            for r, c in patch:
                mud[r][c] += sum(map(wave.get, patch)) // len(patch)
    print(f"#{test}", *scores)
"""


def hunt_three_cases(tmp_path, source):
    return hunt_without_repair("wave-of-lake", write_file(tmp_path, "a.py", source), input=THREE_CASES)


def test_replay_turn_maps_to_case_and_local_turn():
    positions = [locate_turn(find_puzzle("wave-of-lake"), THREE_CASES, turn) for turn in range(1, 7)]
    assert positions == [(1, 1), (1, 2), (2, 1), (3, 1), (3, 2), (3, 3)]


def test_divergence_in_later_case_reports_both_turn_numbers(tmp_path):
    result = hunt_three_cases(tmp_path, MISSING_MUD_RESET)
    assert result.output_line == 2
    assert "is turn 1 of test 2" in result.divergence.explanation.en


def test_missing_labels_are_reported(tmp_path):
    result = hunt_three_cases(tmp_path, MISSING_MUD_RESET.replace('f"#{test}", ', ""))
    assert result.divergence.explanation.en.startswith("Only the labels")


def test_wrong_labels_are_reported_only_if_answers_match():
    test = build_legal_test(find_puzzle("wave-of-lake"), THREE_CASES)
    divergence = detect_wrong_labels(TestResult(test, RunResult("#0 0 3\n#1 3\n#2 0 0 3"), Verdict.WRONG_ANSWER))
    assert divergence.explanation.en.startswith("Only the labels are wrong")
    assert detect_wrong_labels(TestResult(test, RunResult("#0 0 3\n#1 4\n#2 0 0 3"), Verdict.WRONG_ANSWER)) is None
