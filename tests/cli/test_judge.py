import csv
import subprocess
from pathlib import Path

import pytest
from commands import (
    BANRYE_ARGV,
    EXAMPLES_DIRECTORY,
    run_banrye,
    run_banrye_json,
    write_file,
)
from mended import OFF_BY_ONE

from banrye import judge, solve
from banrye.puzzles import find_puzzle

# The wrong programs solve Resignation and have a quick repair, since `judge` always searches for one.
MISTAKE_ID = "last-day-unused"
FILE_READING_SOLUTION = "import sys\nsys.stdin = open('input.txt')\n" + OFF_BY_ONE
BLIZZARD_INPUT = "3 2\n0 0 3\n1 0 3\n1 1 3\n1 1\n1 1\n"


@pytest.fixture
def cases(tmp_path):
    (directory := tmp_path / "cases").mkdir()
    write_file(directory, "1.in", (EXAMPLES_DIRECTORY / "blizzard/sample.in").read_text())
    write_file(directory, "2.in", BLIZZARD_INPUT)
    write_file(directory, "2.out", "0\n")
    return directory


@pytest.fixture
def resignation_cases(tmp_path):
    """OFF_BY_ONE passes the first case and fails the second."""
    (directory := tmp_path / "cases").mkdir()
    write_file(directory, "1.in", "2\n1 5\n2 1\n")
    write_file(directory, "2.in", "1\n1 7\n")
    write_file(directory, "2.out", "7\n")
    return directory


@pytest.fixture
def group(tmp_path):
    (directory := tmp_path / "스터디 1조").mkdir()
    sources = {
        "=1+1.py": OFF_BY_ONE.replace("< n", "<= n"),
        "broken.py": "print(",
        "import.py": "import no_such_module\nno_such_module.run()",
        "loop.py": "while True: pass",
        "notes.txt": "not a solution",
        "wrong1.py": OFF_BY_ONE,
        "wrong2.py": FILE_READING_SOLUTION,
    }
    for name, source in sources.items():
        write_file(directory, name, source)
    return directory


def test_bad_file_does_not_stop_grading_and_directory_is_unchanged(group, resignation_cases, tmp_path):
    original_files = {path: path.read_bytes() for path in group.iterdir()}
    process = run_banrye(
        "judge", "14501", ".", "--cases", resignation_cases, "--time-limit", 0.4, "--csv", tmp_path / "a.csv", cwd=group
    )
    assert process.returncode == 1
    assert f"({MISTAKE_ID}), in 2 of 6: wrong1.py, wrong2.py" in process.stdout
    assert "wrong2.py, line 2" in process.stderr
    assert {path: path.read_bytes() for path in group.iterdir()} == original_files

    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    _, *rows = csv.reader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())
    assert [row[:4] + row[6:7] for row in rows] == [
        ["'=1+1.py", "passed", "2", "2", ""],
        ["broken.py", "compile_error", "0", "2", ""],
        ["import.py", "not_run", "0", "2", ""],
        ["loop.py", "time_limit", "0", "2", "1"],
        ["wrong1.py", "wrong_answer", "1", "2", "2"],
        ["wrong2.py", "wrong_answer", "1", "2", "2"],
    ]


@pytest.mark.parametrize(
    "name",
    [
        "solution.py",
        pytest.param("solution.cpp", marks=pytest.mark.needs("g++")),
    ],
)
def test_examples_pass_suite(name):
    exit_code, result = run_banrye_json("judge", "blizzard", EXAMPLES_DIRECTORY / "blizzard" / name)
    (row,) = result["solutions"]
    assert (exit_code, row["verdict"], row["warnings"], row["counterexample"]) == (0, "passed", [], None)
    assert row["passed"] == row["total"] > 50
    assert row["peak_memory_mb"] > 0


@pytest.mark.needs("javac")
def test_java_example_passes(cases):
    assert run_banrye("judge", "blizzard", EXAMPLES_DIRECTORY / "blizzard/Main.java", "--cases", cases).returncode == 0


def test_invalid_cases_are_warnings(cases):
    write_file(cases, "2.out", "12\n")
    write_file(cases, "3.in", "3 1\n0 0 1\n1 0 1\n1 1 1\n1 1\n")
    exit_code, result = run_banrye_json(
        "judge", "blizzard", EXAMPLES_DIRECTORY / "blizzard/solution.py", "--cases", cases
    )
    assert (exit_code, result["solutions"][0]["total"]) == (0, 2)
    assert [warning["id"] for warning in result["warnings"]] == ["case_answer_differs", "case_skipped"]


def test_missing_compiler_exits_2(cases):
    process = run_banrye("judge", "blizzard", EXAMPLES_DIRECTORY / "blizzard/solution.cpp", "--cases", cases, PATH="")
    assert process.returncode == 2
    assert "Not run" in process.stdout


def test_directory_may_mix_puzzles(tmp_path):
    (directory := tmp_path / "1조").mkdir()
    write_file(directory, "가_21611.py", "print(0")
    write_file(directory, "나_yard.txt", "print(1)")
    write_file(directory, "다_14888.py", "print(0)")
    write_file(directory, "라_14501.py", OFF_BY_ONE)
    result = judge(None, directory)
    rows = [(Path(grade.path).name[0], grade.puzzle, grade.verdict) for grade in result.solutions]
    assert rows == [
        ("가", None, "compile_error"),
        ("다", "insert-operators", "wrong_answer"),
        ("라", "resignation", "wrong_answer"),
    ]
    assert ["나_yard.txt" in warning.message.en for warning in result.warnings] == [True]
    assert len(result.solutions[1].hunt.counterexample.input.split()) <= 7


def test_table_and_csv_use_korean_locale(resignation_cases, tmp_path):
    for name in "ab":
        write_file(tmp_path, f"{name}.py", FILE_READING_SOLUTION)
    command = [
        *BANRYE_ARGV,
        "judge",
        "a.py",
        "b.py",
        "14501",
        "--cases",
        resignation_cases,
        "--csv",
        "a.csv",
        "--locale",
        "ko",
    ]
    output = subprocess.run(command, cwd=tmp_path, stdout=-1, stderr=subprocess.STDOUT, encoding="utf-8").stdout
    cause = find_puzzle("14501").get_mistake(MISTAKE_ID).title.ko
    table, _ = output.split("경고:")  # the shared warning is printed once, after the table
    assert [cause in line for line in table.splitlines() if "틀렸습니다" in line] == [True, True]
    _, row, _ = csv.reader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())
    assert (row[1], row[7]) == ("틀렸습니다", cause)


def test_private_suite_is_deterministic_for_seed(tmp_path):
    def generate_suite(directory, seed):
        assert run_banrye("gen", "14501", "--suite", tmp_path / directory, "--seed", seed, "--count", 2).returncode == 0
        return [path.read_text() for path in sorted((tmp_path / directory).glob("*.in"))]

    assert len(first := generate_suite("a", 1)) == 2
    assert first == generate_suite("b", 1) != generate_suite("c", 2)
    assert solve("14501", first[1]) + "\n" == (tmp_path / "a/2.out").read_text()


def test_empty_directory_is_error(tmp_path):
    assert run_banrye_json("judge", "blizzard", tmp_path)[1]["error"]["id"] == "no_solutions"
