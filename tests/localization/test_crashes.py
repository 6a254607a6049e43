"""Crash localization with no puzzle. Each program is built once, and its input selects the fault."""

from contextlib import contextmanager
from functools import cache
from types import SimpleNamespace

import pytest

from banrye.execution import open_program
from banrye.localization import FaultLocation, localize_crash, localizer
from banrye.model.program import Limits, Verdict
from banrye.oracle.testing import run_test

LIMITS = Limits(cpu_seconds=10, memory_mb=128)
OVERFLOW = "The recursion goes too deep, and the stack overflows."

PYTHON = """from heapq import heappop
board = [[0] * 5 for _ in range(3)]
def down(n):
    return abs(n) + down(n + 1)
def find():
    pass
def play(k):
    if k == 1: board[k][k + 4] += board[0][0]
    if k == 2: print([board[-k * r][0] for r in range(9)])
    if k == 3: {(1, 2): 0}[k, k]
    if k == 4: heappop(board[0][5:])
    if k == 5: k // 2 + k % (k - 5)
    if k == 6: r, c = find()
    if k == 7: down(0)
    if k == 8: print(cell)
    if k == 9: [k].pop() + board[5:].pop()
k = int(input())
play(k)
if k == 10: find()[0]
"""
PYTHON_CRASHES = {
    1: ("play", 8, "`board[k][k + 4]`: the index is 5, and the size is 5."),
    2: ("play", 9, "`board[-k * r]`: the index is -4, and the size is 3."),
    3: ("play", 10, "`{(1, 2): 0}[k, k]`: there is no such key ((3, 3))."),
    4: ("play", 11, "`heappop(board[0][5:])`: it is empty."),
    5: ("play", 12, "It divides by `k - 5`, which is 0."),
    6: ("play", 13, "`find()` is None."),
    7: ("down", 4, OVERFLOW),
    8: ("play", 15, "It stops with `NameError: name 'cell' is not defined`."),
    9: ("play", 16, "`board[5:].pop()`: it is empty."),
    10: (None, 19, "`find()` is None."),
}

# The faults that need run-time checks share one line, because each checked line costs a build.
JAVA = """import java.util.*;
public class Main {
    static class Cell { int r; }
    static int[][] board = new int[3][5];
    static Cell[] cells = new Cell[9];
    static Map<Integer, Cell> map = new HashMap<>();
    static Deque<Integer> queue = new ArrayDeque<>();
    static int down(int n) {
        return Math.abs(n) + down(n + 1);
    }
    public static void main(String[] args) {
        int k = new Scanner(System.in).nextInt();
        List<Integer> list = new ArrayList<>(Arrays.asList(7));
        k = k == 1 ? board[k][k + 4]++ : k == 2 ? list.get(k) : k == 3 ? map.get(k).r : k == 4 ? queue.pop() : k == 5 ? cells[k].r : k;
        if (k == 6) k = k / 2 + k % (k - 6);
        if (k == 7) down(0);
        if (k == 8) Integer.parseInt("x");
    }
}
"""  # noqa: E501
JAVA_CRASHES = {
    1: ("main", 14, "`board[k][k + 4]`: the index is 5, and the size is 5."),
    2: ("main", 14, "`list.get(k)`: the index is 2, and the size is 1."),
    3: ("main", 14, "`map.get(k)`: there is no such key (3)."),
    4: ("main", 14, "`queue.pop()`: it is empty."),
    5: ("main", 14, "`cells[k]` is null."),
    6: ("main", 15, "It divides by `(k - 6)`, which is 0."),
    7: ("down", 9, OVERFLOW),
    8: ("main", 17, 'It stops with `NumberFormatException: For input string: "x"`.'),
}

CPP = """#include <cstdio>
#include <map>
#include <queue>
using namespace std;
struct Cell { int r; Cell *next; } cell;
int board[3][5];
int down(int n) {
    volatile int kept = n;
    if (n < 0) return 0;
    return down(n + 1) * kept;
}
int main() {
    int k;
    scanf("%d", &k);
    vector<int> none;
    vector<vector<int>> rows;
    map<int, int> seen;
    int line[k + 1];
    if (k > 0 && k < 8 && board[k % 3][5] > 0) return 0;
    if (k == 1) board[k * 100000000][0] = 1;
    if (k == 2) k = rows[k][0];
    if (k == 3) k = none.back();
    if (k == 4) k = cell.next->r;
    if (k == 5) k = k / 2 + k % (k - 5 + board[0][0]);
    if (k == 6) k = down(0);
    if (k == 7) k = seen.at(k);
    if (k == 8) k = board[1][k - 3] + board[1][k - 2];
    if (k == 9) line[k + 1] = seen[k];
    printf("%d", k + (&board[0][5] - board[0]));
}
"""
CPP_CRASHES = {
    1: ("main", 20, "`board[k * 100000000]`: the index is 100000000, and the size is 3."),
    2: ("main", 21, "`rows[k]`: the index is 2, and the size is 0."),
    3: ("main", 22, "`none.back()`: it is empty."),
    4: ("main", 23, "`cell.next` is null."),
    5: ("main", 24, "It divides by `(k - 5 + board[0][0])`, which is 0."),
    6: ("down", 10, OVERFLOW),
    7: ("main", 26, "It stops with `std::out_of_range: map::at`."),
    8: ("main", 27, "`board[1][k - 3]`: the index is 5, and the size is 5."),
    9: ("main", 28, "`line[k + 1]`: the index is 10, and the size is 10."),
}

C = """#include <stdio.h>
int board[3][5], *none;
int main() {
    int k;
    scanf("%d", &k);
    if (k == 1) board[k][k + 4] = 1;
    if (k == 2) none[k] = 1;
    printf("%d", board[2][0]);
}
"""
C_CRASHES = {
    1: ("main", 6, "`board[k][k + 4]`: the index is 5, and the size is 5."),
    2: ("main", 7, "It uses memory that it may not."),
}


@contextmanager
def open_crash_localizer(path, source):
    """Yield a function that runs `source` on a selector, which is never the expected output, and localizes the run."""
    path.write_text(source, "utf-8")
    with open_program(path) as program, pytest.MonkeyPatch.context() as patch:
        patch.setattr(localizer, "build_traced_program", cache(localizer.build_traced_program))  # compile once

        def localize_run(selector):
            test = SimpleNamespace(text=f"{selector}\n", answer="-1", is_multiline_answer=False)
            result = run_test(program, test, LIMITS)
            if result.verdict == Verdict.MEMORY_LIMIT:  # a C++ stack overflow can reach the memory limit first
                result = result._replace(verdict=Verdict.RUNTIME_ERROR)
            return localize_crash(program, LIMITS, result)

        yield localize_run


def summarize_location(location):
    explanation = location.divergence.explanation.en.removeprefix("The program crashes. ")
    return location.look_at.function, location.look_at.line, explanation


@pytest.mark.parametrize(
    ("file_name", "source", "expected", "non_fatal_selectors"),
    [
        pytest.param("a.py", PYTHON, PYTHON_CRASHES, [], id="python"),
        pytest.param("풀이.java", JAVA, JAVA_CRASHES, [], id="java", marks=pytest.mark.needs("javac")),
        pytest.param("a.cpp", CPP, CPP_CRASHES, [8, 9], id="c++", marks=pytest.mark.needs("g++")),
        pytest.param("a.c", C, C_CRASHES, [1], id="c", marks=pytest.mark.needs("gcc")),
    ],
)
def test_crash_reports_line_and_cause(tmp_path, file_name, source, expected, non_fatal_selectors):
    with open_crash_localizer(tmp_path / file_name, source) as localize_run:
        assert localize_run(0) == FaultLocation()
        locations = {selector: localize_run(selector) for selector in expected}
    assert {selector: summarize_location(location) for selector, location in locations.items()} == expected
    for selector, location in locations.items():
        assert location.look_at.evidence == ("sanitizer" if selector in non_fatal_selectors else "crash")
        assert location.suspicious_lines == [location.look_at.line]


@pytest.mark.needs("g++")
def test_missing_return_reports_function(tmp_path):
    source = """#include <cstdio>
        int sign(int n) {
            if (n > 0) return 1;
        }
        int main() { int n; scanf("%d", &n); sign(n); }"""
    with open_crash_localizer(tmp_path / "a.cpp", source) as localize_run:
        assert localize_run(1) == FaultLocation()
        assert summarize_location(localize_run(0)) == ("sign", 4, "`sign` ends without returning a value.")
