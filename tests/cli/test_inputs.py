"""list, solve, validate and gen, and what all commands share."""

import os
import subprocess
import sys

import pytest
from commands import BANRYE_ARGV, EXAMPLES_DIRECTORY, has_hangul, run_banrye, run_banrye_json, write_file

from banrye.cli import COMMANDS
from banrye.puzzles import list_puzzle_ids

CHAIN_REACTION_INPUT = "5 1\n0 0 0 0 3\n2 3 3 3 2\n2 3 0 2 3\n2 3 2 3 2\n3 3 3 2 2\n4 2\n"
ILLEGAL_INPUT = "3 1\n0 0 1\n1 0 1\n1 1 1\n1 1\n"


def test_solve_prints_only_answer():
    process = run_banrye("solve", "21611", stdin=CHAIN_REACTION_INPUT)
    assert (process.returncode, process.stdout, process.stderr) == (0, "40\n", "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_solve_reads_common_encodings(tmp_path, encoding):
    path = tmp_path / "예제 1.txt"
    path.write_bytes(("예제 입력 1\n\n" + CHAIN_REACTION_INPUT).replace("\n", "\r\n").encode(encoding))
    assert run_banrye("solve", "블리자드", path).stdout == "40\n"


def test_violated_guarantee_is_warning():
    process = run_banrye("solve", "blizzard", stdin=ILLEGAL_INPUT)
    assert (process.returncode, process.stdout) == (0, "6\n")
    assert "consecutive from (2,1)" in process.stderr


@pytest.mark.parametrize(
    ("data", "phrase"),
    [
        (b"", "empty"),
        (CHAIN_REACTION_INPUT[:-4].encode(), "Line 6: the input ends before d (the direction) of turn 1"),
        (bytes(range(256)) * 4, "can't be read as text"),
        (
            CHAIN_REACTION_INPUT.replace("2 3 0", "2 x 0").encode(),
            "Line 4: 'x' is not a whole number. Expected here: the cell at row 3",
        ),
        (b"9" * 50_000 + b" 1", "Line 1: N (the side of the board) is 9999"),
        (b"99999999 1", "limit is 999"),
        (b"1 " * 9_000_000, "larger than 16 MB"),
    ],
    ids=["empty", "cut off", "binary", "word", "digits", "huge N", "huge file"],
)
def test_unsolvable_input_exits_2_with_location(tmp_path, data, phrase):
    (tmp_path / "a.in").write_bytes(data)
    process = run_banrye("solve", "blizzard", tmp_path / "a.in")
    assert (process.returncode, process.stdout) == (2, "")
    assert phrase in process.stderr
    assert len(process.stderr) < 400


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_solve_prompts_for_input_at_terminal():
    controller, terminal = os.openpty()
    with subprocess.Popen(
        [*BANRYE_ARGV, "solve", "blizzard"], stdin=terminal, stdout=-1, stderr=-1, text=True
    ) as process:
        assert "Waiting for the puzzle's input" in process.stderr.readline()
        os.write(controller, CHAIN_REACTION_INPUT.encode() + b"\x04")
        assert process.stdout.read() == "40\n"
    os.close(controller)
    os.close(terminal)


@pytest.mark.parametrize(
    ("text", "expected_exit_code", "problems"),
    [(CHAIN_REACTION_INPUT, 0, []), (ILLEGAL_INPUT, 1, ["long_run_at_start"]), ("4 1", 1, ["even_side"])],
)
def test_validate_reports_legality_and_problems(text, expected_exit_code, problems):
    exit_code, result = run_banrye_json("validate", "blizzard", stdin=text)
    assert (exit_code, result["legal"], result["puzzle"]) == (expected_exit_code, not problems, "blizzard")
    assert [problem["id"] for problem in result["problems"]] == problems


@pytest.mark.parametrize(
    ("arguments", "error_id"),
    [
        (["validate", "blizard"], "unknown_puzzle"),
        (["validate", "blizzard"], "empty_input"),
        (["validate", "blizzard", "nowhere.in"], "file"),
        (["validate"], "usage"),
        (["validate", "blizzard", "a", "b"], "usage"),
        (["hunt", "blizzard", "a.py", "--time-limit", "nan"], "usage"),
        (["hunt", "blizzard", "a.py", "--sed", "1"], "usage"),
        (["hnut"], "usage"),
    ],
)
def test_errors_exit_2_and_are_localized(arguments, error_id):
    exit_code, result = run_banrye_json(*arguments, "--locale", "ko")
    assert (exit_code, result["error"]["id"]) == (2, error_id)
    assert has_hangul(result["error"]["message"])
    assert not any(word in result["error"]["message"] for word in ("Missing", "Invalid", "No such", " is "))


def test_unknown_puzzle_error_suggests_name():
    assert "Did you mean blizzard?" in run_banrye("solve", "블리자그").stderr


@pytest.mark.parametrize("command", [[], *([command] for command in COMMANDS)], ids=str)
def test_help_uses_system_locale(command):
    process = run_banrye(*command, "--help", LANGUAGE="", LC_ALL="", LC_MESSAGES="", LANG="ko_KR.UTF-8")
    assert process.returncode == 0
    assert process.stdout.startswith("사용법: banrye")
    assert "Show" not in process.stdout


def test_list_includes_shapes_and_mistakes_of_every_puzzle():
    _, result = run_banrye_json("list")
    assert tuple(puzzle["id"] for puzzle in result["puzzles"]) == list_puzzle_ids()
    assert all(puzzle["shapes"] and puzzle["mistakes"] for puzzle in result["puzzles"])
    (judger,) = (puzzle for puzzle in result["puzzles"] if puzzle["id"] == "codetree-judger")
    assert (judger["kind"], judger["exam"], judger["source"]) == ("queries", "2023 H1", "reconstructed")
    assert "Wizard Shark and Blizzard 21611 simulation" in " ".join(run_banrye("list").stdout.split())
    details = run_banrye("list", "blizzard").stdout
    assert all(phrase in details for phrase in ("along a spiral", "M (the number of turns): 1 to 100", "tail survives"))


def test_gen_is_deterministic_for_seed(tmp_path):
    arguments = "gen", "blizzard", "--shape", "largest", "--seed", 7
    run_banrye(*arguments, "-o", tmp_path / "a.in")
    assert (tmp_path / "a.in").read_text() == run_banrye(*arguments).stdout
    assert (tmp_path / "a.in").read_text().startswith("49 100\n")


def test_gen_suite_keeps_edited_files(tmp_path):
    assert run_banrye("gen", "ruins", "--suite", tmp_path).returncode == 0
    first_input = min(tmp_path.glob("*.in"))
    assert run_banrye("solve", "ruins", first_input).stdout == first_input.with_suffix(".out").read_text()
    assert run_banrye("gen", "ruins", "--suite", tmp_path).returncode == 0
    write_file(tmp_path, first_input.name, "mine")
    assert run_banrye("gen", "ruins", "--suite", tmp_path).returncode == 2
    assert first_input.read_text() == "mine"


def test_solve_imports_no_heavy_library():
    imports = run_banrye("solve", "ruins", EXAMPLES_DIRECTORY / "ruins/sample.in", PYTHONPROFILEIMPORTTIME="1").stderr
    assert "click" in imports
    assert not any(f" {name}\n" in imports for name in ("rich", "psutil", "subprocess", "banrye.execution"))
