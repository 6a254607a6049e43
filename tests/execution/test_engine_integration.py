"""`hunt` and `judge` on programs that are slow or need special handling to run."""

import json
import os
import subprocess
import sys

import pytest
from commands import (
    BANRYE_ARGV,
    CORRECT_BLIZZARD,
    EXAMPLES_DIRECTORY,
    WRONG_BLIZZARD,
    run_banrye,
    seed_fault_on_input,
    write_file,
)

import banrye as api
from banrye.model.program import Limits

SAMPLE = (EXAMPLES_DIRECTORY / "blizzard/sample.in").read_text()
SMALL, LARGE = "3 2\n0 0 3\n1 0 3\n1 1 3\n1 1\n1 1\n", api.generate("blizzard", shape="largest", seed=1)
# These simulate slowness independently of the machine. Only the largest board triggers it.
BUFFER_STDIN = "import io, sys\ntext = sys.stdin.read()\nsys.stdin = io.StringIO(text)\n"
SLOW = BUFFER_STDIN + "while text.startswith('49 ') and {}: pass\n"
SLOW_IN_CPYTHON = SLOW.format("sys.implementation.name == 'cpython'")


def list_warning_ids(result):
    return [warning.id for warning in result.warnings]


def write_cases(tmp_path, *texts):
    (directory := tmp_path / "cases").mkdir()
    for number, text in enumerate(texts):
        write_file(directory, f"{number}.in", text)
    return directory


def test_seed_corpus_runs_with_zero_search_time(tmp_path):
    result = api.hunt("blizzard", write_file(tmp_path, "a.py", WRONG_BLIZZARD), search_time=0, seed=1, explain=False)
    assert (result.verdict, list_warning_ids(result)) == ("wrong_answer", [])


def test_short_search_adds_warning(tmp_path):
    solution = write_file(tmp_path, "a.py", CORRECT_BLIZZARD)
    result = api.hunt("blizzard", solution, search_time=0, seed=1, explain=False)
    assert (result.verdict, list_warning_ids(result)) == ("passed", ["short_search"])
    assert f"Only {result.cases_run} inputs" in result.warnings[0].message.en
    assert list_warning_ids(api.hunt("blizzard", solution, input=SAMPLE, explain=False)) == []


@pytest.mark.needs("pypy3")
def test_pypy_fallback_passes_with_slow_warning(tmp_path):
    solution = write_file(tmp_path, "a.py", SLOW_IN_CPYTHON + CORRECT_BLIZZARD)
    hunt_result = api.hunt("blizzard", solution, input=LARGE, time_limit=1.5, explain=False)
    [judge_result] = api.judge(
        "blizzard", solution, cases=write_cases(tmp_path, LARGE, SMALL, LARGE), time_limit=1.5
    ).solutions
    for result in (hunt_result, judge_result):
        assert (result.verdict, list_warning_ids(result)) == ("passed", ["slow"])
        assert "Submit it as PyPy3" in result.warnings[0].message.en


@pytest.mark.needs("pypy3")
def test_pypy_fallback_keeps_inputs_and_ignores_pypy_crash(program):
    solution = program("""
        import sys
        n, is_pypy = int(input()), sys.implementation.name == "pypy"
        while n == 3 and not is_pypy: pass
        assert not (n == 6 and is_pypy)
        print(n, "pypy" if is_pypy else "python")
    """)
    runs = solution.run_inputs((f"{n}\n" for n in range(9)), Limits(1, 256))
    assert [run.stdout for run in runs] == [f"{n} {'python' if n in (0, 1, 2, 6) else 'pypy'}\n" for n in range(9)]


@pytest.mark.parametrize("has_pypy", [False, pytest.param(True, marks=pytest.mark.needs("pypy3"))])
def test_large_input_timeout_mentions_pypy(tmp_path, monkeypatch, has_pypy):
    monkeypatch.setenv("PATH", os.environ["PATH"] if has_pypy else "")
    solution = write_file(tmp_path, "a.py", SLOW.format(True) + CORRECT_BLIZZARD)
    [judge_result] = api.judge("blizzard", solution, cases=write_cases(tmp_path, LARGE), time_limit=0.4).solutions
    assert (judge_result.verdict, list_warning_ids(judge_result)) == ("time_limit", ["likely_slow"])
    assert ("PyPy was tried" if has_pypy else "With `pypy3` on PATH") in judge_result.warnings[0].message.en


@pytest.mark.parametrize("text", [SMALL, "49 1\n" + ("0 " * 48 + "0\n") * 49 + "1 1\n"], ids=["3", "49"])
def test_report_mentions_infinite_loop_only_for_small_input(tmp_path, text):
    solution = write_file(tmp_path, "a.py", seed_fault_on_input(text, "while True: pass"))
    process = run_banrye(
        "hunt", "blizzard", solution, "--input", "-", "--time-limit", 0.3, stdin=text, PATH="", COLUMNS="999"
    )
    assert (process.returncode, "PyPy" in process.stdout, "PyPy" in process.stderr) == (1, True, False)
    assert ("a loop that never ends" in process.stdout) == (text == SMALL)


@pytest.mark.needs("g++")
def test_sanitizer_input_is_rerun_on_plain_build(tmp_path):
    trap = """
        #include <cstdio>
        static struct Trap { Trap() {
            std::fseek(stdin, 0, SEEK_END);
            volatile long far = std::ftell(stdin) > 4000 ? 1L << 30 : 0;
            static volatile int cells[4]; cells[far] = 1;
            std::rewind(stdin);
        } } trap;
    """
    solution = write_file(tmp_path, "a.cpp", trap + (EXAMPLES_DIRECTORY / "blizzard/solution.cpp").read_text("utf-8"))
    result = api.hunt("blizzard", solution, search_time=0, seed=1, explain=False)
    assert (result.verdict, list_warning_ids(result)) == ("runtime_error", ["undefined_behavior"])


def test_explanation_error_becomes_warning_unless_debugging(tmp_path, monkeypatch):
    def raise_key_error(*_):
        raise KeyError("lost")

    monkeypatch.setattr("banrye.engine.explanation.classify_mistakes", raise_key_error)
    source = f"import subprocess\nsubprocess.run\n{WRONG_BLIZZARD}"  # its side effects rule out a repair search
    solution, cases = write_file(tmp_path, "a.py", source), write_cases(tmp_path, SMALL)
    with pytest.raises(KeyError):
        api.hunt("blizzard", solution, input=SMALL)
    monkeypatch.delenv("BANRYE_DEBUG")
    for result in (
        api.hunt("blizzard", solution, input=SMALL),
        *api.judge("blizzard", solution, cases=cases).solutions,
    ):
        assert (result.verdict, result.counterexample.input, list_warning_ids(result)) == (
            "wrong_answer",
            SMALL,
            ["not_explained"],
        )
        assert "KeyError: 'lost'" in result.warnings[0].message.en


JAVA_FLAG = 'try { new java.io.FileReader("debug.flag"); System.out.println("debug"); } catch (Exception absent) {}'
PYTHON_FLAG = "try:\n    open('debug.flag').close()\n    print('debug')\nexcept FileNotFoundError:\n    pass\n"
C_FLAG = '#include <cstdio>\nstatic int debug = std::fopen("debug.flag", "r") && std::puts("debug");\n'


@pytest.mark.parametrize(
    ("name", "start", "warnings"),
    [
        ("solution.py", PYTHON_FLAG, []),
        ("solution.py", PYTHON_FLAG + "import sys\nsys.stdin = open('input.txt')\n", ["reads_file"]),
        ("solution.py", PYTHON_FLAG + "import sys\nfile = open('input.txt')\nsys.stdin = file\n", ["reads_file"]),
        pytest.param("solution.cpp", C_FLAG, [], marks=pytest.mark.needs("g++")),
        pytest.param("Main.java", f"static {{ {JAVA_FLAG} }}", [], marks=pytest.mark.needs("javac")),
    ],
    ids=["python", "and stdin", "and an input file", "c++", "java"],
)
def test_optional_file_is_missing(tmp_path, name, start, warnings):
    correct_source = (EXAMPLES_DIRECTORY / "blizzard" / name).read_text("utf-8")
    source = (
        correct_source.replace("class Main {", "class Main {" + start)
        if name == "Main.java"
        else start + correct_source
    )
    assert start in source
    result = api.hunt("blizzard", write_file(tmp_path, name, source), input=SAMPLE, explain=False)
    assert (result.verdict, list_warning_ids(result)) == ("not_submittable" if warnings else "passed", warnings)


@pytest.mark.skipif(sys.platform != "linux", reason="mounts a small disk")
@pytest.mark.parametrize(
    ("name", "source", "kilobytes"),
    [
        ("a.py", CORRECT_BLIZZARD, 4),
        ("a.py", CORRECT_BLIZZARD + "print(' ' * 500_000)", 400),
        pytest.param(
            "a.cpp",
            (EXAMPLES_DIRECTORY / "blizzard/solution.cpp").read_text("utf-8"),
            400,
            marks=pytest.mark.needs("g++"),
        ),
    ],
    ids=["for the copy", "for the output", "for the compiler"],
)
def test_full_disk_reports_disk_full_error(tmp_path, name, source, kilobytes):
    mount = ["unshare", "-rm", "sh", "-c", f'mount -t tmpfs -o size={kilobytes}k none "$TMPDIR" && exec "$@"', "sh"]
    (disk := tmp_path / "disk").mkdir()
    environment = os.environ | {"TMPDIR": str(disk), "BANRYE_CACHE_DIR": str(tmp_path / "cache")}
    if subprocess.run([*mount, "true"], env=environment, capture_output=True).returncode:
        pytest.xfail("this system lets no user mount a disk of their own")
    command = [*BANRYE_ARGV, "hunt", "blizzard", write_file(tmp_path, name, source), "--input", "-", "--json"]
    process = subprocess.run([*mount, *command], input=LARGE, env=environment, capture_output=True, text=True)
    assert (process.returncode, json.loads(process.stdout)["error"]["id"]) == (2, "disk_full")
    assert str(disk) in process.stderr
