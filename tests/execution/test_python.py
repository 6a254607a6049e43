import subprocess
import sys

import pytest

from banrye.execution import open_program
from banrye.model.errors import BanryeError
from banrye.model.program import CompileError, Limits

LIMITS = Limits(cpu_seconds=5, memory_mb=512)
DOUBLE = "print(2 * int(input()))"
NUMBERS = range(1, 41)

# Each prints twice its input in a new process.
PERSISTENT_PROGRAMS = {
    "open(0)": "print(2 * int(open(0).read()))",
    "/dev/stdin": "print(2 * int(open('/dev/stdin').read()))",
    "buffer": "import sys; sys.stdout.buffer.write(b'%d\\n' % (2 * int(sys.stdin.buffer.readline())))",
    "os.read": "import os; os.write(1, b'%d\\n' % (2 * int(os.read(0, os.fstat(0).st_size))))",
    "exit()": f"{DOUBLE}\nexit()\nprint('late')",
    "sys.exit": f"import sys\n{DOUBLE}\nsys.exit(0)\nprint('late')",
    "main guard": f"if __name__ == '__main__': {DOUBLE}",
    "thread": f"import threading\ndef main(): {DOUBLE}\nthreading.Timer(0.001, main).start()",
    "atexit": "import atexit; atexit.register(print, 2 * int(input()))",
    "closes stdout": f"import sys\n{DOUBLE}\nsys.stdout.close()",
    "own stdout": "import sys, io; out = io.TextIOWrapper(sys.stdout.buffer); out.write(f'{2 * int(input())}\\n')",
    "raw stdout": "open(1, 'wb', buffering=0).write(b'%d\\n' % (2 * int(open(0, 'rb', 0).read())))",
    "patched builtin": f"import builtins\n{DOUBLE}\nbuiltins.print = builtins.int = builtins.set = None",
    "patched module": "import math; math.n = getattr(math, 'n', 0) + int(input()); print(2 * math.n)",
    "patched class": "from collections import Counter as C; C.n = getattr(C, 'n', 1) + 1; print(C.n * int(input()))",
    "submodule": f"import collections.abc; collections.abc.Sized; {DOUBLE}",
    "recursion limit": "import sys; print(sys.getrecursionlimit() // 500 * int(input())); sys.setrecursionlimit(10**6)",
    "unused import": f"from xmlrpc.client import FastParser\n{DOUBLE}",
    "own file": "open('t.txt', 'a').write(''); f = open('t.txt', 'a'); f.write(input()); f.close()\n"
    "print(2 * int(open('t.txt').read()))",
}
FRESH_PROCESS_PROGRAMS = {
    "os._exit": "import os; print(2 * int(input()), flush=True); print('lost'); os._exit(0)",
    "unbuffered": "import os; open(1, 'wb', buffering=0).write(b'%d\\n' % (2 * int(input()))); os._exit(0)",
    "unbuffered input": "import os; os.write(1, b'%d\\n' % (2 * int(open(0, 'rb', 0).readall()))); os._exit(0)",
    "line-buffered": "import os; out = open('/dev/stdout', 'w', 1); print(2 * int(input()), file=out); os._exit(0)",
    "environment": "import os; os.environ['N'] = os.environ.get('N', '') + input(); print(2 * int(os.environ['N']))",
    "decimal": "import decimal; c = decimal.getcontext(); print(c.prec // 14 * int(input())); c.prec = 50",
    "raw stdin": "import io; print(2 * int(io.FileIO(0).read()))",
}


def collect_outputs(solution, numbers):
    return [(run.stdout, run.exit_code) for run in solution.run_inputs((f"{n}\n" for n in numbers), LIMITS)]


@pytest.mark.parametrize("kind", [*PERSISTENT_PROGRAMS, *FRESH_PROCESS_PROGRAMS])
def test_batch_results_match_new_process(program, kind):
    solution = program((PERSISTENT_PROGRAMS | FRESH_PROCESS_PROGRAMS)[kind])
    numbers = NUMBERS if kind in PERSISTENT_PROGRAMS else NUMBERS[:5]
    assert solution.run_isolated("21\n", LIMITS).stdout == "42\n"
    assert collect_outputs(solution, numbers) == [(f"{2 * n}\n", 0) for n in numbers]
    assert bool(solution._python._worker) == (kind in PERSISTENT_PROGRAMS)
    assert solution.warnings == []


def test_persistent_mode_reuses_processes(program):
    solution = program("import os, sys; print(os.getpid(), file=sys.stderr)")
    assert len({run.stderr for run in solution.run_inputs([""] * 1000, LIMITS)}) < 200


def test_mismatch_disables_persistent_mode(program):
    solution = program("import sys; print(type(sys.stdin.buffer.raw).__name__)")
    assert collect_outputs(solution, range(6)) == [("FileIO\n", 0)] * 6


def test_traceback_contains_only_user_frames(program):
    source = """
        import fractions
        def invert(n):
            return fractions.Fraction(1, n)
        print("so far")
        invert(int(input()))
    """
    solution = program(source, "유적 탐사.py")
    for run in (solution.run_isolated("0\n", LIMITS), *solution.run_inputs(["0\n"] * 6, LIMITS)):
        assert (run.stdout, run.exit_code, run.exceeded_limit) == ("so far\n", 1, None)
        assert run.stderr.splitlines() == [
            "Traceback (most recent call last):",
            '  File "유적 탐사.py", line 5, in <module>',
            "    invert(int(input()))",
            '  File "유적 탐사.py", line 3, in invert',
            "    return fractions.Fraction(1, n)",
            "ZeroDivisionError: Fraction(1, 0)",
        ]


@pytest.mark.parametrize(
    ("source", "exit_code", "message"),
    [
        ("input(); input()", 1, "EOFError"),
        ("exit(3)", 3, ""),
        ("exit('no')", 1, "no"),
        ("f=lambda:f();f()", 1, "Recursion"),
    ],
)
def test_persistent_mode_preserves_failures(program, source, exit_code, message):
    solution = program(source)
    for run in (solution.run_isolated("1\n", LIMITS), *solution.run_inputs(["1\n"] * 6, LIMITS)):
        assert run.exit_code == exit_code
        assert message in run.stderr


def test_recursion_depth_matches_plain_python(program):
    source = "def f(n):\n try: return f(n + 1)\n except RecursionError: return n\nprint(f(0))"
    plain = subprocess.run([sys.executable, "-c", source], capture_output=True, text=True, check=True)
    assert collect_outputs(program(source), range(6)) == [(f"{int(plain.stdout) + 1}\n", 0)] * 6


def test_infinite_recursion_traceback_is_truncated(program):
    run = program("import sys; sys.setrecursionlimit(50_000)\ndef f(): f()\nf()").run_isolated("", LIMITS)
    assert "[49995 more calls]" in run.stderr
    assert len(run.stderr.splitlines()) == 15


def test_raised_recursion_limit_allows_deep_recursion(program):
    cache = "" if sys.platform == "win32" else "@functools.cache"  # it recurses in C, and Windows fixes that stack
    source = f"import functools, sys\nsys.setrecursionlimit(10**6)\n{cache}\ndef f(n): return n and 1 + f(n - 1)\n"
    depth = 100_000
    assert collect_outputs(program(source + "print(f(int(input())))"), [depth] * 3) == [(f"{depth}\n", 0)] * 3


@pytest.mark.parametrize(
    "reading",
    [
        "sys.stdin = open('input.txt')",
        r"sys.stdin = open('C:\\Users\\민수\\입력.txt', 'rt', encoding='cp949')",
        "input = open(os.path.join(os.path.dirname(__file__), '..', 'in')).readline",
        "input = pathlib.Path('/no/such/directory/1.in').read_text().strip",
    ],
)
def test_file_reads_are_redirected_to_input(program, reading):
    solution = program(f"import os, pathlib, sys\n# open('old.txt')\n{reading}\n{DOUBLE}")
    assert collect_outputs(solution, NUMBERS) == [(f"{2 * n}\n", 0) for n in NUMBERS]
    [warning] = solution.warnings
    assert warning.id == "reads_file"
    assert "answer.py, line 3:" in warning.message.en


def test_output_file_is_captured_and_log_file_ignored(program, tmp_path):
    log, answer = tmp_path / "log.txt", tmp_path / "output.txt"
    solution = program(
        f"import sys\nopen({str(log)!r}, 'w').write('a long log')\nsys.stdout = open({str(answer)!r}, 'w')\n{DOUBLE}"
    )
    assert collect_outputs(solution, NUMBERS) == [(f"{2 * n}\n", 0) for n in NUMBERS]
    assert [(warning.id, "line 3:" in warning.message.en) for warning in solution.warnings] == [("writes_file", True)]
    assert not log.exists() and not answer.exists()


@pytest.mark.parametrize("encoding", ["cp949", "utf-16", "utf-8-sig"])
def test_windows_source_encodings_are_accepted(program, encoding):
    solution = program("# -*- coding: cp949 -*-\r\n# 구슬을 센다\r\nprint('구슬', input())\r\n".encode(encoding))
    assert solution.run_isolated("3\n", LIMITS).stdout == "구슬 3\n"
    assert solution.code.text.split("\n")[2] == "print('구슬', input())"


@pytest.mark.parametrize("line", ["print(1 +)", "return 1"])
def test_syntax_error_raises_compile_error(program, line):
    with pytest.raises(CompileError, match=r'File "answer.py", line 2\n(.*\n)+SyntaxError') as caught:
        program(f"n = 1\n{line}\n")
    assert line in str(caught.value)


def test_missing_module_raises_banrye_error(program):
    with pytest.raises(BanryeError, match="imports not_installed") as caught:
        program("import not_installed.linalg as la\nla.solve()")
    assert caught.value.id == "missing_module"
    late = program("def main():\n import not_installed\n not_installed.solve()\nmain()", "late.py")
    with pytest.raises(BanryeError, match="imports not_installed"):
        list(late.run_inputs([""], LIMITS))
    optional = program("try:\n import not_installed\nexcept ImportError:\n print(1)", "optional.py")
    assert optional.run_isolated("", LIMITS).stdout == "1\n"


def test_variant_redirects_files_without_adding_warning(program):
    solution = program(f"import sys; sys.stdin = open('input.txt')\n{DOUBLE}")
    script = f"exec(compile({solution.code.text!r}, 'traced', 'exec'), {{}}); print('done')"
    run = solution.build_variant(script).run_isolated("4\n", LIMITS)
    assert (run.stdout, run.stderr, solution.warnings) == ("8\ndone\n", "", [])


@pytest.mark.parametrize(
    "command", ['"{python}" {{}}', '"{python}" -B', pytest.param("pypy3 {{}}", marks=pytest.mark.needs("pypy3"))]
)
def test_custom_interpreter_keeps_redirection_and_persistent_mode(program, command):
    source = f"import sys; sys.stdin = open('input.txt')\n{DOUBLE}"
    solution = program(source, command=command.format(python=sys.executable))
    assert collect_outputs(solution, NUMBERS) == [(f"{2 * n}\n", 0) for n in NUMBERS]
    assert [warning.id for warning in solution.warnings] == ["reads_file"]
    assert solution._worker


def test_custom_command_runs_unknown_language(program):
    solution = program("print(open('input.txt').read() + input())\n1 / 0", "answer.xyz", f'"{sys.executable}" {{}}')
    run = solution.run_isolated("7\n", LIMITS)
    assert (run.stdout, solution.code) == ("7\n7\n", None)
    assert 'File "answer.xyz", line 2' in run.stderr


@pytest.mark.parametrize(
    ("name", "command", "error"),
    [
        ("answer.xyz", None, "unknown_language"),
        ("answer.py", "no-such-program {}", "cannot_start"),
        ("answer.py", f'"{sys.executable}" --no-such-flag {{}}', "cannot_start"),
        ("answer.py", '"unclosed {}', "bad_command"),
    ],
)
def test_unrunnable_program_raises_error(program, name, command, error):
    with pytest.raises(BanryeError) as caught:
        program(DOUBLE, name, command)
    assert caught.value.id == error


def test_missing_source_file_raises_error(tmp_path):
    with pytest.raises(BanryeError, match="no such file"), open_program(tmp_path / "absent.py"):
        pass
