"""Profiling, and the report of a hunt on a slow or non-terminating program."""

import re
from pathlib import Path

import pytest
from commands import CORRECT_BLIZZARD, EXAMPLES_DIRECTORY, run_banrye, seed_fault_on_input, write_file

import banrye as api
from banrye.execution import open_program
from banrye.model.program import Limits
from banrye.profiling.hotspots import profile_program

# On input 0 each has an infinite loop at line 9, and on input 1 a hotspot at line 4.
PROGRAMS = {
    "a.py": """\
numbers = list(range(200_000))
def search(n):
    for _ in range(2): n += 0
    return n + numbers.index(199_999) * n
mode = int(input())
for turn in range(10**9):
    if mode:
        search(1)
    while not mode:
        for step in range(3):
            turn += step
""",
    "a.cpp": """\
#include <bits/stdc++.h>
std::vector<int> numbers(200000); volatile long sum;
void search(int n) { for (int i = 0; i < 2; i++) sum = sum + n;
    sum = sum + (std::find(numbers.begin(), numbers.end(), n) - numbers.begin());
}
int main() { int mode; std::cin >> mode;
    for (int turn = 1; turn < 1e9; turn++) {
        if (mode) search(turn);
        while (!mode)
            for (int step = 0; step < 3; step++) sum = sum + step;
    }
}
""",
    "Main.java": """\
import java.util.*;
public class Main { static List<Integer> numbers = new ArrayList<>(Collections.nCopies(200000, 0)); static long sum;
    static void search(int n) { for (int i = 0; i < 2; i++) sum += n;
        sum += numbers.indexOf(n);
    }
    public static void main(String[] a) { int mode = new Scanner(System.in).nextInt();
        for (int turn = 1; turn < 1e9; turn++) {
            if (mode > 0) search(turn);
            while (mode == 0)
                for (int step = 0; step < 3; step++) sum += step;
        }
    }
}
""",
}
COMPILERS = {"a.py": (), "a.cpp": ("g++",), "Main.java": ("javac",)}
STDIN_BUFFERING = "import io, sys\ntext = sys.stdin.read()\nsys.stdin = io.StringIO(text)\n"


@pytest.mark.parametrize("name", [pytest.param(name, marks=pytest.mark.needs(*COMPILERS[name])) for name in PROGRAMS])
def test_profile_finds_infinite_loop_and_hotspot(tmp_path, name):
    with open_program(write_file(tmp_path, name, PROGRAMS[name])) as program:
        infinite, slow = (profile_program(program, mode, Limits(5, 512), 1) for mode in ("0\n", "1\n"))
    assert infinite.get_line(infinite.find_infinite_loop()) == 9
    assert slow.get_line(slow.find_hotspot()) == 4


def test_hunt_reports_line_of_infinite_loop(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")  # no PyPy
    text = "3 1\n0 0 0\n0 0 0\n0 0 0\n1 1\n"
    source = "def wait(n):\n    while n != 1:\n        n += 2\n" + seed_fault_on_input(text, "wait(2)")
    result = api.hunt("blizzard", write_file(tmp_path, "a.py", source), input=text, time_limit=0.6)
    assert (result.verdict, result.look_at.function, result.look_at.line) == ("time_limit", "wait", 2)
    assert "never leaves the loop at line 2" in result.warnings[0].message.en


def test_slow_program_report_has_growth_hotspot_and_input_file(tmp_path):
    busy_wait = "import time\nend = time.process_time() + 1.2 * (int(text.split()[0]) / 49) ** 2\n"
    solution = write_file(
        tmp_path, "a.py", STDIN_BUFFERING + busy_wait + "while time.process_time() < end: pass\n" + CORRECT_BLIZZARD
    )
    large = api.generate("blizzard", shape="largest", seed=1)
    process = run_banrye("hunt", "blizzard", solution, "--input", "-", stdin=large, COLUMNS="999")
    assert process.returncode == 0
    assert re.search(r"is 49\. Cut down, the input takes [\d.]+ s at \d+", process.stdout)
    assert "Look at line 6." in process.stdout
    assert Path(process.stdout.splitlines()[-1]).read_text() == large


def test_wrong_answer_report_includes_timeout_warning(tmp_path):
    source = "days = int(input())\nwhile days > 14:\n    days += 1\nprint(-1)\n"
    solution = write_file(tmp_path, "a.py", source)
    process = run_banrye("hunt", "14501", solution, "--time-limit", 0.6, COLUMNS="999")
    assert process.stdout.startswith("Wrong answer")
    assert re.search(r"another input did not finish in 0.6 s.* ([Ll]ine [23]) takes", process.stdout)


def test_pass_report_compares_slowest_input_with_limits():
    process = run_banrye(
        "hunt", "blizzard", EXAMPLES_DIRECTORY / "blizzard/solution.py", "--search-time", 0, COLUMNS="999"
    )
    usage = r"slowest input took [\d.]+ s and [1-9]\d* MB here\. Limits for Python: Baekjoon 1 s and 2176 MB"
    assert re.search(usage, process.stdout)
