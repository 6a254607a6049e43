"""Output files never destroy user data, and file system errors are reported clearly."""

import json
import os
import subprocess
import sys

import pytest
from commands import BANRYE_ARGV, CORRECT_BLIZZARD, EXAMPLES_DIRECTORY, run_banrye, run_banrye_json, write_file

from banrye.cli.artifact_cache import MAX_LONG_INPUTS, save_long_input
from banrye.cli.input_files import find_input_files
from banrye.cli.outputs import OutputFiles

SAMPLE = (EXAMPLES_DIRECTORY / "blizzard/sample.in").read_text()
GEN_ARGUMENTS = "gen", "blizzard", "--seed", "1"

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs links, modes or resource limits")


@pytest.fixture
def directory(tmp_path):
    (tmp_path / "c").mkdir()
    for name in ("a.in", "b.in", "input.txt", "c/1.in"):
        write_file(tmp_path, name, SAMPLE)
    write_file(tmp_path, "c/1.out", "20\n")
    write_file(tmp_path, "notes.md", "# Notes\n")
    write_file(tmp_path, "a.py", "print(-1)")
    write_file(tmp_path, "broken.py", "print(")
    (tmp_path / "program").write_bytes(b"\x7fELF\0\0\0\1\xff")
    (tmp_path / "program").chmod(0o700)
    os.link(tmp_path / "c/1.in", tmp_path / "case.csv")
    return tmp_path


def read_files(directory):
    return {path: path.read_bytes() for path in directory.rglob("*") if path.is_file()}


def run_with_redirected_stdin(directory, command):
    with (directory / "a.in").open() as stdin:
        return subprocess.run(
            [*BANRYE_ARGV, *command.split()], stdin=stdin, capture_output=True, cwd=directory, text=True
        )


def assert_refused(directory, command, reason):
    original_files = read_files(directory)
    process = run_with_redirected_stdin(directory, command)
    assert read_files(directory) == original_files
    assert (process.returncode, reason in process.stderr) == (2, True), process.stderr


OUTPUT_COMMANDS = [
    "gen 14501 -o notes.txt",
    "hunt blizzard a.py --input a.in --no-spoilers -o input.txt",
    "hunt blizzard broken.py --html index.html",
    "judge blizzard broken.py --cases c --csv roster.csv",
    "judge blizzard broken.py --cases c --html index.html",
    "replay blizzard a.in --html index.html",
]


@pytest.mark.parametrize("command", OUTPUT_COMMANDS)
def test_only_unchanged_output_is_replaced_without_force(directory, command):
    path = write_file(directory, command.split()[-1], "1 2 3\n")
    assert_refused(directory, command, "--force")

    assert run_banrye(*command.split(), "--force", cwd=directory).returncode != 2
    assert path.read_bytes() != b"1 2 3\n"
    assert run_banrye(*command.split(), cwd=directory).returncode != 2

    path.write_bytes(path.read_bytes() + b"edited")
    assert_refused(directory, command, "--force")


@pytest.mark.parametrize(
    "command",
    [
        "replay blizzard a.in --html a.in",
        "replay blizzard --html a.in",
        "judge blizzard a.py --cases c --csv c/1.in",
        "judge blizzard a.py --cases c --csv c/1.out",
        "judge blizzard a.py --cases c --csv case.csv",
        "judge blizzard . --html broken.py",
        "judge blizzard main.cpp --csv util.h",
        "hunt blizzard a.py --mended a.py",
        pytest.param("hunt blizzard a.py -o link.txt", marks=posix_only),
        "hunt blizzard a.py --input - -o a.in",
        "hunt blizzard main.cpp -o nested.txt",
        "hunt blizzard main.cpp --mended util.cpp",
        "hunt blizzard Solution.java --mended Cell.java",
        "hunt blizzard Solution.java --mended c/Job.java",
        pytest.param("hunt blizzard a.py --run ./program -o program", marks=posix_only),
        "hunt a.py --reference broken.py --cases c -o c/1.in",
        "hunt a.py --reference main.cpp --generator broken.py -o util.h",
    ],
)
def test_input_file_is_not_replaced_with_force(directory, command):
    sources = {
        "main.cpp": '#include "util.h"\nint main() {}',
        "util.h": '#include "nested.txt"',
        "nested.txt": "int size();",
        "util.cpp": "int size() { return 1; }",
        "Solution.java": "import c.Job;\nclass Main { Board board; }",
        "c/Job.java": "package c;\npublic class Job {}",
        "Board.java": "class Board { Cell cell; }",
        "Cell.java": "class Cell {}",
    }
    for name, source in sources.items():
        write_file(directory, name, source)
    if "link.txt" in command:
        (directory / "link.txt").symlink_to("a.py")
    assert_refused(directory, command + " --force", "as an input")


def test_unused_java_sibling_is_not_an_input(tmp_path):
    solution = write_file(tmp_path, "Solution.java", "class Main { Main next; } // Queue")
    for name in "Main", "Queue":
        write_file(tmp_path, f"{name}.java", f"class {name} {{}}")
    assert set(find_input_files([solution], None, None)) == {solution}


@pytest.mark.parametrize("command", ["hunt blizzard a.py -o f --html c/../f", "judge blizzard a.py --csv f --html f"])
def test_two_outputs_at_one_path_are_refused(directory, command):
    assert_refused(directory, command + " --force", "two of this command's outputs")


def test_output_at_redirected_stdout_is_refused(directory):
    with (directory / "notes.md").open("a") as log:
        process = subprocess.run([*BANRYE_ARGV, *GEN_ARGUMENTS, "-o", "notes.md", "--force"], stdout=log, cwd=directory)
    assert (process.returncode, (directory / "notes.md").read_text()) == (2, "# Notes\n")


def test_copy_of_output_requires_force(directory):
    run_banrye(*GEN_ARGUMENTS, "-o", directory / "new.in")
    (directory / "new.in").copy(directory / "copy.in")
    assert_refused(directory, "gen 14501 -o copy.in", "--force")


@pytest.mark.parametrize("cache_name", ["empty-cache", "notes.md/unwritable"])
def test_missing_record_requires_force_unless_nothing_is_lost(directory, monkeypatch, cache_name):
    path = write_file(directory, "empty.txt", "")
    assert run_banrye(*GEN_ARGUMENTS, "-o", path).returncode == 0
    monkeypatch.setenv("BANRYE_CACHE_DIR", str(directory / cache_name))
    assert_refused(directory, "gen 14501 -o empty.txt", "--force")
    assert run_banrye(*GEN_ARGUMENTS, "-o", path).returncode == 0
    assert path.read_text() == run_banrye(*GEN_ARGUMENTS).stdout


def test_force_replaces_suite(tmp_path):
    command = "gen", "14501", "--suite", tmp_path, "--count", 1, "--seed", 1
    run_banrye(*command)
    original_files = read_files(tmp_path)
    next(iter(original_files)).write_text("edited")
    assert run_banrye(*command).returncode == 2
    assert run_banrye(*command, "--force").returncode == 0
    assert read_files(tmp_path) == original_files


@pytest.mark.parametrize("options", [[], ["--force"]])
def test_file_edited_during_hunt_is_kept_and_result_goes_to_sibling(directory, options):
    path = directory / "found.txt"
    solution = write_file(directory, "writer.py", f"import os\nos.system({f'echo mine> {path}'!r})\nprint(-1)")
    command = "hunt", "blizzard", solution, "--input", directory / "a.in", "--no-spoilers", "-o", path, *options
    process = run_banrye(*command, "--json")
    assert (process.returncode, path.read_text()) == (1, "mine\n")
    assert (directory / "found.banrye-1.txt").read_text() == json.loads(process.stdout)["counterexample"]["input"]
    assert "found.banrye-1.txt" in process.stderr


def test_repeated_writes_need_no_cache_and_reuse_one_sibling(tmp_path, monkeypatch):
    """As under --watch."""
    monkeypatch.setenv("BANRYE_CACHE_DIR", str(write_file(tmp_path, "not-a-directory", "")))
    path, sibling = tmp_path / "a.txt", tmp_path / "a.banrye-1.txt"
    output_files = OutputFiles()
    output_files.add_output(path)
    assert [output_files.write_output(path, data) for data in (b"1", b"2")] == [path, path]
    path.write_bytes(b"edited")
    assert [output_files.write_output(path, data) for data in (b"3", b"4")] == [sibling, sibling]
    assert (path.read_bytes(), sibling.read_bytes()) == (b"edited", b"4")


def test_long_inputs_get_distinct_paths_in_bounded_directory(tmp_path, monkeypatch):
    monkeypatch.setenv("BANRYE_CACHE_DIR", str(tmp_path))
    paths = []
    for index in range(MAX_LONG_INPUTS + 5):
        paths.append(save_long_input(str(index)))
        os.utime(paths[-1], (index, index))
    assert read_files(tmp_path) == {path: str(index).encode() for index, path in enumerate(paths) if index >= 5}


def test_edited_long_input_is_not_overwritten(tmp_path, monkeypatch):
    monkeypatch.setenv("BANRYE_CACHE_DIR", str(tmp_path))
    path = save_long_input("1")
    assert save_long_input("1") == path
    path.write_text("edited")
    assert (save_long_input("1").read_text(), path.read_text()) == ("1", "edited")


@posix_only
def test_null_device_takes_several_outputs(directory):
    command = "hunt blizzard a.py --input a.in --no-spoilers -o /dev/null --html /dev/null"
    assert run_banrye(*command.split(), cwd=directory).returncode == 1


@posix_only
def test_failed_write_keeps_old_file(directory):
    import resource

    original_files = read_files(directory)
    process = subprocess.run(
        [*BANRYE_ARGV, *GEN_ARGUMENTS, "--shape", "largest", "-o", "a.in", "--force"],
        cwd=directory,
        capture_output=True,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
    )
    assert (process.returncode, process.stderr[:13]) == (2, b"Error: a.in: ")
    assert read_files(directory) == original_files


@posix_only
def test_write_keeps_symlink_and_mode(directory):
    (directory / "link.in").symlink_to("a.in")
    (directory / "a.in").chmod(0o640)
    run_banrye(*GEN_ARGUMENTS, "-o", directory / "link.in", "--force")
    assert (directory / "link.in").is_symlink()
    assert (directory / "a.in").read_text() == run_banrye(*GEN_ARGUMENTS).stdout
    assert (directory / "a.in").stat().st_mode & 0o777 == 0o640


@posix_only
def test_dev_stdout_is_valid_output(directory):
    text = run_banrye(*GEN_ARGUMENTS, "-o", "/dev/stdout").stdout
    assert text == run_banrye(*GEN_ARGUMENTS).stdout
    with (directory / "notes.md").open("a") as log:
        subprocess.run([*BANRYE_ARGV, *GEN_ARGUMENTS, "-o", "/dev/stdout"], stdout=log, check=True)
    assert (directory / "notes.md").read_text() == "# Notes\n" + text


@pytest.mark.parametrize(
    ("command", "files"),
    [
        ("hunt blizzard a.py --input a.in --no-spoilers -o f --html f.html", ["f", "f.html"]),
        ("judge blizzard broken.py --cases c --csv f.csv", ["f.csv"]),
    ],
)
def test_files_are_written_after_broken_pipe(directory, command, files):
    reader, writer = os.pipe()
    os.close(reader)
    process = subprocess.run([*BANRYE_ARGV, *command.split()], stdout=writer, stderr=writer, cwd=directory)
    os.close(writer)
    assert all((directory / name).read_bytes() for name in files)
    assert process.returncode == 2


@posix_only
@pytest.mark.parametrize(("name", "reason"), [("n" * 300, "too long"), ("loop", "circle")], ids=["long", "loop"])
@pytest.mark.parametrize(
    "command",
    [
        "solve blizzard {}.in",
        "gen blizzard -o {}.in",
        "replay blizzard {}.in --html new.html",
        "hunt blizzard {}.py",
        "judge blizzard {}.py",
        "judge blizzard a.py --cases {}.in",
    ],
)
def test_os_error_names_path(directory, command, name, reason):
    for link_name in ("loop.in", "loop.py"):
        (directory / link_name).symlink_to(link_name)
    process = run_banrye(*command.format(name).split(), cwd=directory)
    assert (process.returncode, process.stderr.startswith(f"Error: {name}."), reason in process.stderr) == (
        2,
        True,
        True,
    )


def test_mixed_encodings_error_explains_fix(tmp_path):
    comment = "# 구슬을 당긴다\n"
    (tmp_path / "a.py").write_bytes(comment.encode() + comment.encode("cp949") + CORRECT_BLIZZARD.encode())
    exit_code, result = run_banrye_json("hunt", "blizzard", tmp_path / "a.py")
    assert (exit_code, result["error"]["id"]) == (2, "not_text")
    assert all(phrase in result["error"]["message"] for phrase in ("UTF-8, UTF-16 and CP949", "only one", "Save As"))
