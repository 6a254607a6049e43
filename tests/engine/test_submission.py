"""The verdict `not_submittable`, and the differences between banrye's Python and a judge's."""

import pytest
from commands import run_banrye, run_banrye_json, write_file

import banrye as api

INPUT = "2\n1 5\n1 7\n"
BODY = """jobs = [tuple(map(int, input().split())) for _ in range(int(input()))]
best = [0] * (len(jobs) + 6)
for day, (days, pay) in reversed(list(enumerate(jobs))):
    best[day] = max(best[day + 1], pay + best[day + days] if day + days <= len(jobs) else 0)
"""
RIGHT = BODY + "print(best[0])\n"
READS_FILE = "import sys\nsys.stdin = open('input.txt')\n"
JAVA = """import java.util.*;
public class %s {
    static int solve(Scanner in) {
        int n = in.nextInt();
        int[] best = new int[n + 6];
        for (int day = 0; day < n; day++) {
            int days = in.nextInt(), pay = in.nextInt();
            best[day + 1] = Math.max(best[day + 1], best[day]);
            best[day + days] = Math.max(best[day + days], best[day] + pay);
        }
        return best[n];
    }
    public static void main(String[] arguments) { Scanner in = new Scanner(System.in); %s }
}
"""
PLAIN_MAIN = "System.out.println(solve(in));"
EXAM_MAIN = 'for (int count = in.nextInt(), t = 1; t <= count; t++) System.out.println("#" + t + " " + solve(in));'


def hunt_source(directory, source, name="a.py"):
    result = api.hunt("14501", write_file(directory, name, source), input=INPUT, explain=False)
    return result.verdict, [warning.id for warning in result.warnings], result.look_at and result.look_at.line


@pytest.mark.parametrize(
    ("prefix", "warning_id", "line"),
    [
        (READS_FILE, "reads_file", 2),
        ("import sys\nsys.stdout = open('output.txt', 'w')\n", "writes_file", 2),
        ("import sys\nimport click\n", "third_party_import", 2),
        ("import click\nclick.style('used')\n", "third_party_import", 1),
        ("from not_installed import (\n    unused,\n)\n", "third_party_import", 1),
        ("def load():\n    import rich\nload()\n", "third_party_import", 2),
        ("def unused(board: List[int]): pass\n", "undefined_annotation", 1),
        ("class Node:\n    def link(self, other: Node): pass\n", "undefined_annotation", 2),
        ("from collections import *\nqueue: Deque[int] = deque()\n", "undefined_annotation", 2),
    ],
)
def test_blocker_makes_right_program_not_submittable(tmp_path, prefix, warning_id, line):
    assert hunt_source(tmp_path, prefix + RIGHT) == ("not_submittable", [warning_id], line)


@pytest.mark.parametrize(
    "prefix",
    [
        "import sys\ntry:\n    sys.stdin = open('input.txt')\nexcept OSError:\n    pass\n",
        "try:\n    import click\nexcept ImportError:\n    pass\n",
        "from typing import *\ndef unused(board: List[int]) -> 'Later': pass\n",
        "from __future__ import annotations\ndef unused(board: List[int]): pass\n",
        "def count():\n    total: Undefined = 0\ncount()\n",
        "from re import T\n",
        "from re import T\nT = 1\nassert T\n",
        "import sys, cgitb; assert sys\n",
        "from cgitb import (\n    reset,\n    text,\n)\n",
        "queue = type('Queue', (), {'ShutDown': 1})\nqueue.ShutDown\n",
    ],
)
def test_code_that_judges_accept_passes(tmp_path, prefix):
    assert hunt_source(tmp_path, prefix + RIGHT) == ("passed", [], None)


def test_dropped_import_keeps_line_numbers(tmp_path):
    solution = write_file(tmp_path, "a.py", "from cgitb import (\n    reset,\n)\n1 / 0\n")
    assert "line 4" in api.hunt("14501", solution, input=INPUT, explain=False).counterexample.stderr


def test_misspelt_import_is_runtime_error(tmp_path):
    assert hunt_source(tmp_path, "from collections import dequeue\n" + RIGHT)[0] == "runtime_error"


def test_unused_misspelled_module_is_not_dropped(tmp_path):
    with pytest.raises(api.BanryeError, match="heap"):
        hunt_source(tmp_path, "import heap\n" + RIGHT)


def test_needed_removed_name_is_no_verdict(tmp_path):
    with pytest.raises(api.BanryeError, match=r"fractions\.gcd"):
        hunt_source(tmp_path, "from fractions import gcd\ngcd(1, 2)\n" + RIGHT)


@pytest.mark.parametrize(
    ("statement", "version"),
    [
        ("try: pass\nexcept OSError, KeyError: pass", "3.14"),
        ("match 1:\n    case _: pass", "3.10"),
        ('f"{ {"a": 1}["a"] }"', "3.12"),
        ("from itertools import pairwise", "3.10"),
        ("import heapq; heapq.heapify_max([])", "3.14"),
    ],
)
def test_newer_python_feature_names_its_version(tmp_path, statement, version):
    result = api.hunt("14501", write_file(tmp_path, "a.py", f"{statement}\n{RIGHT}"), input=INPUT)
    [warning] = result.warnings
    assert (result.verdict, warning.id) == ("passed", "language_version")
    assert f"Python {version} " in warning.message.en


def test_wrong_answer_outranks_blocker(tmp_path):
    verdict, warning_ids, _ = hunt_source(tmp_path, READS_FILE + BODY + "print(best[0] + (best[0] == 12))\n")
    assert (verdict, warning_ids) == ("wrong_answer", ["reads_file"])


@pytest.mark.needs("javac")
@pytest.mark.parametrize(
    ("class_name", "main", "verdict"),
    [
        ("Solution", PLAIN_MAIN, "not_submittable"),
        ("Solution", EXAM_MAIN, "passed"),
        ("Resignation", EXAM_MAIN, "not_submittable"),
    ],
)
def test_only_exam_form_may_name_its_class_solution(tmp_path, class_name, main, verdict):
    assert hunt_source(tmp_path, JAVA % (class_name, main), f"{class_name}.java")[0] == verdict


def test_report_shows_blocking_line_and_exits_with_1(tmp_path):
    solution = write_file(tmp_path, "a.py", READS_FILE + RIGHT)
    process = run_banrye("hunt", "14501", solution, "--input", "-", stdin=INPUT)
    assert (process.returncode, process.stderr) == (1, "")
    assert process.stdout.startswith("Not submittable: the answers are right")
    assert "> 2 | sys.stdin = open('input.txt')" in process.stdout


def test_judge_gives_not_submittable(tmp_path):
    write_file(tmp_path, "1.in", INPUT)
    solution = write_file(tmp_path, "a.py", READS_FILE + RIGHT)
    exit_code, result = run_banrye_json("judge", "14501", solution, "--cases", tmp_path)
    [grade] = result["solutions"]
    assert (exit_code, grade["verdict"], grade["passed"], grade["look_at"]["line"]) == (1, "not_submittable", 1, 2)
