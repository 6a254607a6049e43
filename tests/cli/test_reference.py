"""`--reference`, on a fixture puzzle: print the maximum of some numbers."""

import pytest
from commands import run_banrye_json, write_file

REFERENCE = "input()\nprint(max(map(int, input().split())))\n"
WRONG = """input()
best = 0
for word in input().split():
    if int(word) > best + 1:
        best = int(word)
print(best)
"""
GENERATORS = {
    "make.py": "import sys\nn = int(sys.argv[1]) % 5 + 1\nprint(n)\nprint(*range(1, n + 1))\n",
    "make.c": """#include <stdio.h>
        #include <stdlib.h>
        int main(int argc, char **argv) {
            int n = atoi(argv[1]) % 5 + 1;
            printf("%d\\n", n);
            for (int i = 1; i <= n; i++) printf(i < n ? "%d " : "%d\\n", i);
        }""",
    "Make.java": """class Make { public static void main(String[] words) {
            int n = Integer.parseInt(words[0]) % 5 + 1;
            System.out.println(n);
            for (int i = 1; i <= n; i++) System.out.print(i + (i < n ? " " : "\\n"));
        } }""",
}


def run_hunt(directory, *options, solution=WRONG, reference=REFERENCE, **environment):
    files = write_file(directory, "a.py", solution), "--reference", write_file(directory, "right.py", reference)
    return run_banrye_json(*files, *options, "--seed", 2, **environment)


@pytest.mark.parametrize(
    "name",
    [
        "make.py",
        pytest.param("make.c", marks=pytest.mark.needs("gcc")),
        pytest.param("Make.java", marks=pytest.mark.needs("javac")),
    ],
)
def test_smallest_failure_is_reported(tmp_path, name):
    exit_code, result = run_hunt(tmp_path, "--generator", write_file(tmp_path, name, GENERATORS[name]), "--no-spoilers")
    assert (exit_code, result["puzzle"], result["verdict"]) == (1, None, "wrong_answer")
    assert (result["counterexample"]["input"], result["counterexample"]["expected"]) == ("1\n1\n", "1")


def test_repair_requires_enough_inputs(tmp_path):
    def find_repair(count):
        for n in range(1, count + 1):
            write_file(tmp_path, f"{n}.in", f"3\n{n} {n + 1} {n // 2}\n" if n % 2 else f"2\n{2 * n} 1\n")
        return run_hunt(tmp_path, "--cases", tmp_path)[1]["repair"]

    assert find_repair(3) is None
    assert [edit["line"] for edit in find_repair(30)["edits"]] == [4]


def test_input_that_crashes_reference_is_skipped(tmp_path):
    write_file(tmp_path, "good.in", "2\r\n1 5\r\n")
    write_file(tmp_path, "bad.in", "0\n")
    exit_code, result = run_hunt(tmp_path, "--cases", tmp_path)
    assert (exit_code, result["cases_run"]) == (0, 1)
    assert [warning["id"] for warning in result["warnings"]] == ["reference_fails"]


@pytest.mark.parametrize(
    ("generator", "reference", "error_id"),
    [
        ("1 / 0", REFERENCE, "generator_fails"),
        ("print('x')", REFERENCE, "reference_fails"),
        ("1", "(", "does_not_compile"),
    ],
)
def test_failing_generator_or_reference_exits_2(tmp_path, generator, reference, error_id):
    exit_code, result = run_hunt(
        tmp_path, "--generator", write_file(tmp_path, "make.py", generator), reference=reference
    )
    assert (exit_code, result["error"]["id"]) == (2, error_id)


def test_reference_requires_generator_or_cases(tmp_path):
    assert "--generator" in run_hunt(tmp_path)[1]["error"]["message"]


RANDOM_REFERENCE = "import random\ninput()\nprint(max(map(int, input().split())) + (random.random() < 0.3))\n"


@pytest.mark.parametrize(
    ("generator", "reference", "error_id", "phrase"),
    [
        ("print('1\\n1')", REFERENCE, "generator_fails", "the same input"),
        ("import sys\nprint(1, sys.argv[1], sep='\\n')", RANDOM_REFERENCE, "reference_fails", "different answers"),
        (GENERATORS["make.py"], "pass", "reference_fails", "print its answer"),
    ],
    ids=["constant generator", "random reference", "silent reference"],
)
def test_unusable_generator_or_reference_gives_no_verdict(tmp_path, generator, reference, error_id, phrase):
    generator_path = write_file(tmp_path, "make.py", generator)
    exit_code, result = run_hunt(tmp_path, "--generator", generator_path, solution=REFERENCE, reference=reference)
    assert (exit_code, result["error"]["id"]) == (2, error_id)
    assert phrase in result["error"]["message"]


def test_pass_on_few_distinct_inputs_warns(tmp_path):
    exit_code, result = run_hunt(
        tmp_path, "--generator", write_file(tmp_path, "make.py", GENERATORS["make.py"]), solution=REFERENCE
    )
    assert (exit_code, result["cases_run"], [warning["id"] for warning in result["warnings"]]) == (
        0,
        5,
        ["short_search"],
    )


def test_crash_reports_source_line(tmp_path):
    write_file(tmp_path, "1.in", "2\n1 5\n")
    result = run_hunt(tmp_path, "--cases", tmp_path, solution="input()\nvalues = input().split()\nprint(values[2])\n")[
        1
    ]
    assert (result["verdict"], result["look_at"]["line"], result["look_at"]["evidence"]) == (
        "runtime_error",
        3,
        "crash",
    )


@pytest.mark.needs("gcc")
def test_sanitizers_run_without_puzzle(tmp_path):
    write_file(tmp_path, "1.in", "2\n1 5\n")
    source = """#include <stdio.h>
    int values[2], padding[8];
    int main(void) { int n; scanf("%d %d %d", &n, values, values + 1);
        printf("%d\\n", values[1] + !!values[n] / 2); }"""
    reference = write_file(tmp_path, "right.py", REFERENCE)
    result = run_banrye_json(write_file(tmp_path, "a.c", source), "--reference", reference, "--cases", tmp_path)[1]
    assert (result["verdict"], [warning["id"] for warning in result["warnings"]]) == ("passed", ["undefined_behavior"])
