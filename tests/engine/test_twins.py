"""A program that solves Monomino Domino 2 (20061) is a wrong solution of its twin, Monomino Domino (19235)."""

import pytest
from commands import run_banrye_json, write_file

NO_GRAVITY = """boards, score = [[[0] * 4 for _ in range(6)] for _ in range(2)], 0
for _ in range(int(input())):
    kind, x, y = map(int, input().split())
    single, wide, tall = [(0, 0)], [(0, 0), (0, 1)], [(0, 0), (1, 0)]
    for board, column, shapes in zip(boards, (y, x), ([single, wide, tall], [single, tall, wide])):
        cells, row = shapes[kind - 1], 0
        while all(row + r < 5 and not board[row + r + 1][column + c] for r, c in cells):
            row += 1
        for r, c in cells:
            board[row + r][column + c] = 1
        kept = [line for line in board if not all(line)]
        score += 6 - len(kept)
        board[:] = [[0] * 4 for _ in range(6 - len(kept))] + kept
        while any(board[1]):
            board[:] = [[0] * 4] + board[:-1]
print(score)
print(sum(sum(line) for board in boards for line in board))
"""


def grade_source(directory, name, source):
    [grade] = run_banrye_json("judge", write_file(directory, name, source))[1]["solutions"]
    return grade["puzzle"], grade["verdict"], [warning["id"] for warning in grade["warnings"]]


@pytest.mark.parametrize(("name", "comment"), [("19235.py", ""), ("a.py", "# BOJ 19235\n")], ids=["path", "comment"])
def test_hint_outranks_twin_that_passes(tmp_path, name, comment):
    solution = write_file(tmp_path, name, comment + NO_GRAVITY)
    exit_code, result = run_banrye_json(solution, "--no-spoilers", "--seed", 1)
    assert (exit_code, result["puzzle"], result["verdict"]) == (1, "monomino-domino", "wrong_answer")
    assert result["warnings"][0]["id"] == "other_puzzle"


def test_judge_without_hint_reports_both_twins(tmp_path):
    assert grade_source(tmp_path, "a.py", NO_GRAVITY) == ("monomino-domino-2", "passed", ["fails_twin"])


def test_judge_with_hint_reports_one_twin(tmp_path):
    assert grade_source(tmp_path, "20061.py", NO_GRAVITY) == ("monomino-domino-2", "passed", [])


def test_judge_gives_other_puzzle(tmp_path):
    puzzle, verdict, warning_ids = grade_source(tmp_path, "19235.py", NO_GRAVITY)
    assert (puzzle, verdict, warning_ids[0]) == ("monomino-domino", "wrong_answer", "other_puzzle")
