"""End-to-end tests of puzzle identification, with real processes."""

import shutil
import textwrap
from pathlib import PurePosixPath

import pytest
from commands import CORRECT_BLIZZARD, EXAMPLES_DIRECTORY, WRONG_BLIZZARD, run_banrye, run_banrye_json, write_file

from banrye import BanryeError, hunt
from banrye.cli.target import parse_target
from banrye.execution import open_program
from banrye.identification.hints import find_comment_hints, find_path_hints
from banrye.identification.selection import identify_puzzle
from banrye.model.program import SourceCode

TOWER = (EXAMPLES_DIRECTORY / "tower/solution.py").read_text("utf-8")
TETROMINO = """
n, m = map(int, input().split())
paper = {(r, c): int(word) for r in range(n) for c, word in enumerate(input().split())}
assert max(n, m) <= 200
shapes = {frozenset([(0, 0)])}
for _ in range(3):
    steps = ((0, 1), (1, 0), (0, -1), (-1, 0))
    shapes = {shape | {(r + a, c + b)} for shape in shapes for r, c in shape for a, b in steps}
shapes = {tuple(sorted((r - min(s)[0], c - min(s)[1]) for r, c in s)) for s in shapes if len(s) == 4}
print(max(sum(paper.get((r + a, c + b), -9999) for a, b in shape) for r, c in paper for shape in shapes))
"""


def identify_file(path):
    with open_program(path) as program:
        return identify_puzzle(program, PurePosixPath(path.name)).puzzle.id


@pytest.mark.parametrize(
    ("path", "ids"),
    [
        ("study/Boj21611번.py", ["blizzard"]),
        ("백준/Gold/14502. 연구소/a.cc", ["laboratory"]),
        ("14502/마법사_상어와_블리자드_2트.cpp", ["blizzard"]),
        ("ancient-ruin-exploration/src/Main.java", ["ruins"]),
        ("forest/far/above/216110.py", []),
    ],
)
def test_path_hints_find_puzzle_names(path, ids):
    assert find_path_hints(PurePosixPath(path)) == ids


def test_comment_hints_ignore_code():
    assert find_comment_hints(SourceCode("c++", "int snake = 14502; // https://www.acmicpc.net/problem/21611")) == [
        "blizzard"
    ]


@pytest.mark.parametrize(
    "arguments",
    [
        "21611번 a.py",
        "a.py 마법사 상어와 블리자드",
        "백준 21611 a.py",
        "21611번 마법사 상어와 블리자드 a.py",
        "https://www.acmicpc.net/problem/21611 a.py",
        "a.py boj.kr/21611",
    ],
)
def test_parse_target_accepts_any_order_and_spelling(arguments):
    puzzle, paths = parse_target(arguments.split())
    assert (puzzle.id, list(map(str, paths))) == ("blizzard", ["a.py"])


@pytest.mark.parametrize(
    ("name", "source", "id"),
    [
        ("a.py", WRONG_BLIZZARD, "blizzard"),
        ("a.py", TOWER, "tower"),
        ("a.py", "for _ in range(int(input())):\n    print('#1', end=' ')\n" + textwrap.indent(TOWER, "    "), "tower"),
        ("14502.py", CORRECT_BLIZZARD, "blizzard"),  # its answers outrank its name
        ("14502.py", "print(1 / 0)", "laboratory"),
        ("a.py", TETROMINO, "max-sum-of-tetris-block"),  # the variant with the narrower bounds
        ("14500.py", TETROMINO, "tetromino"),
    ],
    ids=["wrong", "variant", "test count", "misnamed", "crashing", "narrower variant", "named variant"],
)
def test_identification_selects_expected_puzzle(tmp_path, name, source, id):
    assert identify_file(write_file(tmp_path, name, source)) == id


@pytest.mark.needs("g++")
def test_compiled_program_is_identified(tmp_path):
    assert identify_file(shutil.copy(EXAMPLES_DIRECTORY / "blizzard/solution.cpp", tmp_path / "a.cpp")) == "blizzard"


@pytest.mark.needs("g++")
def test_mostly_wrong_program_is_identified(tmp_path):
    source = (EXAMPLES_DIRECTORY / "blizzard/solution.cpp").read_text("utf-8").replace("length >= 4", "length > 4")
    assert identify_file(write_file(tmp_path, "a.cpp", source)) == "blizzard"


def test_unconfirmed_comment_hint_is_only_candidate(tmp_path):
    with pytest.raises(BanryeError, match=r"Can't tell(.|\n)*Perhaps .*laboratory"):
        identify_file(write_file(tmp_path, "a.py", "# 14502\nprint(len(open(0).read()) % 3)"))


@pytest.mark.parametrize(("puzzle", "other"), [("blizzard", "tower"), ("ruins", "tower"), ("tower", None)])
def test_other_puzzle_warning_comes_first(tmp_path, puzzle, other):
    source = TOWER if other else (EXAMPLES_DIRECTORY / "tower/wrong.py").read_text("utf-8")
    result = hunt(puzzle, write_file(tmp_path, "a.py", source), explain=False, seed=1)
    mentions = [f"`{other}`" in warning.message.en for warning in result.warnings[:1] if warning.id == "other_puzzle"]
    assert result.counterexample
    assert mentions == ([True] if other else [])


def test_directory_argument_hunts_its_only_solution(tmp_path):
    write_file(tmp_path, "a.py", WRONG_BLIZZARD)
    process = run_banrye("--no-spoilers", tmp_path)
    assert process.returncode == 1
    assert "Puzzle: Wizard Shark and Blizzard" in process.stderr
    write_file(tmp_path, "b.py", WRONG_BLIZZARD)
    assert "b.py" in run_banrye_json(tmp_path)[1]["error"]["message"]


def test_compile_error_is_reported_without_puzzle(tmp_path):
    code, result = run_banrye_json(write_file(tmp_path, "a.py", "print("))
    assert (code, result["verdict"], result["puzzle"]) == (1, "compile_error", None)
