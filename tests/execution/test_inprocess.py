import builtins
import os
import subprocess
import sys

from banrye.execution.workers.inprocess import Script


def test_inprocess_imports_only_browser_compatible_modules():
    code = "import sys, banrye.execution.workers.inprocess; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"psutil", "subprocess", "platformdirs", "ctypes"}.isdisjoint(modules)


def test_script_restores_interpreter_state():
    def capture_interpreter_state():
        return sys.stdin, sys.stdout, builtins.open, os.read, sys.getrecursionlimit(), sys.modules["__main__"], len

    script = Script("import sys, builtins; sys.setrecursionlimit(50); sys.stdout = builtins.len = None; 1 / 0", "a.py")
    before = capture_interpreter_state()
    execution = script.run_input("")
    assert capture_interpreter_state() == before
    assert (execution.exit_code, execution.stderr.splitlines()[-1]) == (1, "ZeroDivisionError: division by zero")


def test_script_reports_runtime_events_and_missing_module():
    execution = Script("\nprint(open('input.txt').read())\nimport not_installed", "a.py").run_input("구슬")
    assert (execution.stdout, execution.runtime_events, execution.missing_module) == (
        "구슬\n",
        [("reads_file", 2)],
        "not_installed",
    )


def test_script_stops_at_output_limit():
    execution = Script("while True: print('x' * 99)", "a.py").run_input("", output_limit=1000)
    assert (execution.has_exceeded_output_limit, len(execution.stdout)) == (True, 1000)


def test_os_exit_does_not_terminate_host():
    assert Script("import os; os._exit(4)", "a.py").run_input("").exit_code == 4
