import itertools
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from commands import EXAMPLES_DIRECTORY

import banrye
from banrye.execution.pool import MAX_READ_AHEAD, count_executors
from banrye.model.program import Limits, Verdict

STRICT_LIMITS = Limits(cpu_seconds=0.3, memory_mb=100, output_mb=1)
GENEROUS_LIMITS = Limits(cpu_seconds=600, memory_mb=512)
SPAWN = "import subprocess, sys\nchild = subprocess.Popen([sys.executable, '-c', {!r}], start_new_session={})\n"
INFINITE_LOOP = "while True: pass"
UNBOUNDED_ALLOCATION = "rows = []\nwhile True: rows.append([1] * 100_000)"


def wait_until(condition):
    deadline = time.monotonic() + 20
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def has_terminated(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("source", "limit"),
    [
        (INFINITE_LOOP, Verdict.TIME_LIMIT),
        ("import time; time.sleep(600)", Verdict.TIME_LIMIT),
        (UNBOUNDED_ALLOCATION, Verdict.MEMORY_LIMIT),
        ("[0] * 2**60", Verdict.MEMORY_LIMIT),
        ("while True: print('x' * 999)", Verdict.OUTPUT_LIMIT),
        ("while True:\n try: print('x' * 999)\n except BaseException: pass", Verdict.OUTPUT_LIMIT),
        ("file = open('log', 'w')\nwhile True: file.write('x' * 999)", Verdict.OUTPUT_LIMIT),
    ],
)
def test_limits_are_enforced_in_both_modes(program, source, limit):
    limits = STRICT_LIMITS if limit == Verdict.TIME_LIMIT else Limits(cpu_seconds=10, memory_mb=100, output_mb=1)
    solution = program(source)
    assert solution.run_isolated("", limits).exceeded_limit == limit
    assert next(solution.run_inputs(itertools.repeat(""), limits)).exceeded_limit == limit


@pytest.mark.parametrize(
    ("child", "limit"), [(INFINITE_LOOP, Verdict.TIME_LIMIT), (UNBOUNDED_ALLOCATION, Verdict.MEMORY_LIMIT)]
)
def test_limits_include_child_processes(program, child, limit):
    run = program(SPAWN.format(child, False) + "child.wait()").run_isolated("", Limits(cpu_seconds=1, memory_mb=100))
    assert (run.exceeded_limit, run.exit_code) == (limit, None)
    assert run.cpu_seconds > 1 or run.peak_memory_mb > 100


@pytest.mark.parametrize("as_daemon", [False, True] if sys.platform == "linux" else [False])
def test_child_process_is_killed_with_parent(program, as_daemon):
    run = program(SPAWN.format("import time; time.sleep(600)", as_daemon) + "print(child.pid)").run_isolated(
        "", GENEROUS_LIMITS
    )
    assert (run.exit_code, run.exceeded_limit) == (0, None)
    assert wait_until(lambda: has_terminated(int(run.stdout)))


def test_peak_memory_excludes_banrye(program):
    ballast = b"x" * (200 << 20)
    solution = program("data = b'x' * (int(input()) << 20)")
    assert 80 < solution.run_isolated("80\n", GENEROUS_LIMITS).peak_memory_mb < 130
    assert 0 < solution.run_isolated("0\n", GENEROUS_LIMITS).peak_memory_mb < 50 < len(ballast) >> 20


def test_persistent_mode_measures_cpu_time_per_run(program):
    solution = program("import time\nend = time.process_time() + float(input())\nwhile time.process_time() < end: pass")
    seconds = [run.cpu_seconds for run in solution.run_inputs(["0\n"] * 20 + ["0.4\n"] + ["0\n"] * 20, GENEROUS_LIMITS)]
    assert seconds.index(max(seconds)) == 20
    assert seconds[20] >= 0.4 > seconds[-1] * 4


def test_stderr_truncation_keeps_traceback(program):
    run = program("import sys; sys.stderr.write('debug\\n' * 500_000); 1 / 0").run_isolated("", STRICT_LIMITS)
    assert (run.exceeded_limit, run.stderr.splitlines()[-1]) == (None, "ZeroDivisionError: division by zero")
    assert len(run.stderr) < 2_200_000


def test_run_starts_in_empty_directory(program):
    solution = program("import os; print(os.listdir()); open('a', 'w'); input() and os.mkdir('b')")
    assert [solution.run_isolated(text, GENEROUS_LIMITS).stdout for text in ("\n", "1\n", "\n")] == ["[]\n"] * 3


def test_pool_preserves_order_and_bounds_read_ahead(program):
    solution = program("import time; n = int(input()); time.sleep(1 if n == 30 else 0); print(n)")
    numbers = itertools.count()
    runs = solution.run_inputs((f"{n}\n" for n in numbers), GENEROUS_LIMITS)
    assert [int(run.stdout) for run in itertools.islice(runs, 31)] == list(range(31))
    read = next(numbers)
    assert read <= 31 + MAX_READ_AHEAD
    assert read > 31 + 4 * count_executors() or count_executors() == 1  # the other cores went on meanwhile


def test_infinite_runs_are_cancelled_by_isolated_run_and_close(program):
    solution = program("n = input()\nwhile n == 'loop': pass\nprint(n)")
    runs = solution.run_inputs(itertools.chain(["a\n"], itertools.repeat("loop\n")), GENEROUS_LIMITS)
    assert next(runs).stdout == "a\n"
    assert solution.run_isolated("b\n", GENEROUS_LIMITS).stdout == "b\n"
    runs.close()
    assert [run.stdout for run in solution.run_inputs(["c\n", "d\n"], GENEROUS_LIMITS)] == ["c\n", "d\n"]


def test_preempted_runs_are_repeated(program):
    solution = program("import time; n = input(); time.sleep(0.4 * (n == '1')); print(n)")
    runs = solution.run_inputs(["0\n", "1\n", "2\n"], GENEROUS_LIMITS)
    assert next(runs).stdout == "0\n"
    assert solution.run_isolated("3\n", GENEROUS_LIMITS).stdout == "3\n"
    assert [run.stdout for run in runs] == ["1\n", "2\n"]


PARENT_SCRIPT = """
import itertools, pathlib, signal, sys
from banrye.model.program import Limits
from banrye.execution import open_program
signal.signal(signal.SIGINT, signal.default_int_handler)
with open_program(pathlib.Path(sys.argv[1])) as program:
    {}
"""


@pytest.mark.parametrize(
    "call", ["program.run_isolated('', Limits(600, 512))", "list(program.run_inputs([''] * 9, Limits(600, 512)))"]
)
@pytest.mark.parametrize("signal_number", ["kill"] if sys.platform == "win32" else ["ctrl-c", "kill"])
def test_reaper_cleans_up_after_banrye_is_killed(tmp_path, signal_number, call):
    started, temporary_directory = tmp_path / "started", tmp_path / "scratch"
    temporary_directory.mkdir()
    (tmp_path / "loop.py").write_text(f"import os; os.open({str(started)!a}, os.O_CREAT)\n{INFINITE_LOOP}")
    host = subprocess.Popen(
        [sys.executable, "-c", PARENT_SCRIPT.format(call), tmp_path / "loop.py"],
        env=os.environ | {"TMPDIR": str(temporary_directory)},
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        assert wait_until(started.exists)
        children = psutil.Process(host.pid).children(recursive=True)
        assert len(children) >= 3 and list(temporary_directory.iterdir())
        if signal_number == "ctrl-c":
            os.killpg(host.pid, signal.SIGINT)
            assert host.wait(20) == -signal.SIGINT
            assert list(temporary_directory.iterdir()) == []
    finally:
        host.kill()
        host.wait()
    assert wait_until(lambda: all(has_terminated(child.pid) for child in children))
    assert wait_until(lambda: list(temporary_directory.iterdir()) == [])


ECHO_PROGRAMS = {
    "a.py": "import sys; sys.stderr.write(sys.stdin.read())",
    "a.c": "#include <stdio.h>\nint main() { for (int c; (c = getchar()) != EOF;) fputc(c, stderr); }",
    "Main.java": "class Main { public static void main(String[] a) throws Exception {"
    " System.in.transferTo(System.err); } }",
}


@pytest.mark.needs("gcc", "javac")
@pytest.mark.parametrize("name", ECHO_PROGRAMS)
def test_long_stderr_line_is_processed_in_linear_time(program, name):
    solution = program(ECHO_PROGRAMS[name], name)
    lines = [piece * (60_000 // len(piece)) for piece in ("7", "a/", "x\tat ", "Assertion '")]
    started = time.process_time()
    assert [run.stderr for run in solution.run_inputs(lines, GENEROUS_LIMITS)] == lines
    assert solution.run_sanitizers(lines, GENEROUS_LIMITS) == []
    assert time.process_time() - started < 5  # our own CPU time: hundredths of a second, unless a pattern is quadratic


@pytest.mark.parametrize("megabytes", [256.0, 99.5, float("inf")])
def test_memory_limit_accepts_float(megabytes):
    sample = (EXAMPLES_DIRECTORY / "blizzard/sample.in").read_text()
    result = banrye.hunt("blizzard", EXAMPLES_DIRECTORY / "blizzard/solution.py", input=sample, memory_limit=megabytes)
    assert result.verdict == "passed"


INPUT_DEPENDENT_FAILURES = {
    "a.py": "n = int(input())\nwhile n == 300: pass\nassert n != 310\nprint(n)",
    "a.c": """#include <stdio.h>
        int main(void) { volatile int n; scanf("%d", &n); while (n == 300); printf("%d\\n", n); return n == 310; }""",
}


@pytest.mark.parametrize("name", ["a.py", pytest.param("a.c", marks=pytest.mark.needs("gcc"))])
def test_failure_in_batch_is_attributed_to_its_input(program, name):
    runs = list(
        program(INPUT_DEPENDENT_FAILURES[name], name).run_inputs((f"{n}\n" for n in range(400)), Limits(0.2, 256))
    )
    assert {n: run.exceeded_limit or run.exit_code for n, run in enumerate(runs) if run.exit_code != 0} == {
        300: Verdict.TIME_LIMIT,
        310: 1,
    }
    assert all(run.stdout == f"{n}\n" for n, run in enumerate(runs) if n not in (300, 310))
