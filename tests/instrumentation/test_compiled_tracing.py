"""Trace events of C, C++ and Java programs."""

import pytest

from banrye.execution import open_program
from banrye.instrumentation.tracing import TraceConfig, parse_trace
from banrye.languages import get_language, parse_code
from banrye.model.program import Limits, RunRequest

LIMITS = Limits(cpu_seconds=10, memory_mb=512)
FULL_TRACE = TraceConfig(max_depth=9, max_side=3, max_length=5)

# The same program in each language, with the same line numbers.
SHARED_TEMPLATE = """{head}
    {static} int down(int n) {{
        if (n == 0) return 0;
        return down(n - 1) + 1;
    }}
    {main} {{
        int sum;
        sum = 0;
        for (int i = 0; i < 2; i++)
            if (i == 0) continue;
            else sum += down(i);
        while ({true}) {{
            total = sum;
            break;
        }}
        {print}("%d\\n", total);
    }}
{tail}
"""
C_FRAGMENTS = {
    "head": "#include <stdio.h>",
    "static": "int total;",
    "main": "int main()",
    "true": "1",
    "print": "printf",
}
JAVA_FRAGMENTS = {"head": "public class Main {", "static": "static int total; static", "true": "true"}
EQUIVALENT_SOURCES = {
    "a.c": SHARED_TEMPLATE.format(**C_FRAGMENTS, tail=""),
    "a.cpp": SHARED_TEMPLATE.format(**C_FRAGMENTS, tail=""),
    "Main.java": SHARED_TEMPLATE.format(
        **JAVA_FRAGMENTS, main="public static void main(String[] a)", print="System.out.printf", tail="}"
    ),
}
EXPECTED_EVENTS = [  # is_iteration_start, stack, depth, changed
    (False, (7,), 0, {"total": 0, "main:sum": 0}),
    (False, (8,), 0, {}),
    (True, (9,), 1, {"main:i": 0}),
    (False, (10,), 1, {}),
    (True, (9,), 1, {"main:i": 1}),
    (False, (11, 3), 1, {"down:n": 1}),
    (False, (11, 4), 1, {}),
    (False, (11, 4, 3), 2, {"down:n": 0}),
    (False, (11,), 1, {"main:sum": 1}),
    (False, (10,), 1, {}),
    (False, (9,), 0, {}),
    (True, (12,), 1, {}),
    (False, (13,), 1, {"total": 1}),
    (False, (14,), 1, {}),
    (False, (12,), 0, {}),
    (False, (16,), 0, {}),
]


@pytest.fixture
def tracer(tmp_path):
    """A function that returns the output and the events of each run configuration, from the build at `attempt`."""

    def trace_source(name, source, *configurations, attempt=0):
        (tmp_path / name).write_text(source, "utf-8")
        with open_program(tmp_path / name) as program:
            sources = get_language(program.code.language).emit_traced_sources(parse_code(program.code))
            variant = program.build_variant(list(sources)[attempt])
            return [
                parse_trace(run.stdout)
                for run in variant.run_batch(
                    [RunRequest("", configuration) for configuration in configurations], LIMITS
                )
            ]

    return trace_source


def parametrize_files(*names):
    compilers = {"c": "gcc", "cpp": "g++", "java": "javac"}
    return [pytest.param(name, marks=pytest.mark.needs(compilers[name.split(".")[1]])) for name in names]


@pytest.mark.parametrize("name", parametrize_files(*EQUIVALENT_SOURCES))
def test_trace_is_identical_across_languages(tracer, name):
    configs = [
        FULL_TRACE,
        TraceConfig(0, 3, 5),
        TraceConfig(0, 3, 5, window_start=3, window_end=4),
        FULL_TRACE._replace(max_events=4),
    ]
    untraced, *runs = tracer(name, EQUIVALENT_SOURCES[name], "", *(config.run_configuration for config in configs))
    assert untraced == ("1\n", [])
    assert {output for output, _ in runs} == {"1\n"}
    full_trace, *partial_traces = (events for _, events in runs)
    full_trace[0].changed.pop("main:a", None)
    assert [(*event.point, event.changed) for event in full_trace] == EXPECTED_EVENTS
    lines = [[event.point.stack[0] for event in events] for events in partial_traces]
    assert lines == [[7, 8, 9, 12, 16], [7, 8, 9, 12, 13, 14, 12, 16], [7, 8, 9, 10]]


def get_final_state(events):
    return {name: value for event in events for name, value in event.changed.items()}


CPP_VALUES = r"""#include <bits/stdc++.h>
#define X first
#define int long long
using namespace std;
enum class Way { UP, DOWN };
struct Santa { int r, path[2]; bool is_out; void hit(); };
void Santa::hit() { r++; }
class Team { vector<int> members{4}; };
namespace game { int turn = 6; }
const int N = 2;
int board[500][500], count, line[1000] = {1, 0, 2};
Santa santas[2] = {{1, {2, 3}, true}};
vector<vector<char>> rows(4, vector<char>(4, 'A'));
vector<int> zeros(N);
void fill(int grid[2][2]) { grid[1][1] = 5; }
signed main() {
    ios::sync_with_stdio(false);
    cout << "가";
    board[0][1] = 7;
    int n = 2, unset, square[n][n], small[2][2];
    square[1][0] = 3;
    fill(small);
    santas[0].hit();
    pair<int, int> at{1, 2};
    at.X = -1;
    auto [r, c] = at;
    tuple<int, Way, double> mixed{1, Way::DOWN, 0.5};
    map<pair<int, int>, set<int>> cells{{{3, 4}, {9, 8}}};
    queue<int> waiting(deque<int>{1, 2, 3, 4, 5, 6});
    list<array<int, 2>> pieces{{1, 2}};
    vector<bool> seen{true, false};
    string word = "AB";
    Team team;
    auto twice = [&](int k) { return 2 * k; };
    cout << twice(n);
    exit(0);
}"""
CPP_STATE = {
    "N": 2,
    "board": [[0, 7], [0], [0]],
    "count": 0,
    "line": [1, 0, 2],
    "game::turn": 6,
    "zeros": [0, 0],
    "santas": [{"r": 2, "path": [2, 3], "is_out": 1}, {"r": 0, "path": [0], "is_out": 0}],
    "rows": [[65] * 3] * 3,
    "main:n": 2,
    "main:unset": 0,
    "main:square": [[0], [3]],
    "main:small": [[0], [0, 5]],
    "fill:grid": [[0], [0, 5]],
    "hit:this": {"r": 2, "path": [2, 3], "is_out": 1},
    "main:at": [-1, 2],
    "main:r": -1,
    "main:c": 2,
    "main:mixed": [1, 1, 0.5],
    "main:cells": {"3,4": [8, 9]},
    "main:waiting": [1, 2, 3, 4, 5],
    "main:pieces": [[1, 2]],
    "main:seen": [1, 0],
    "main:word": [65, 66],
    "main:team": {"members": [4]},
    "main:twice": None,
    "twice:k": 2,
}

JAVA_VALUES = """import java.io.*;
import java.util.*;
class Piece { private int r = 1; Piece next = this; }
class Rules { static int size = Main.n; }
public class Main {
    enum Way { UP, DOWN }
    static class Santa extends Piece { boolean isOut = true; Santa() { next = null; } }
    private static char[][] rows = {"AAAA".toCharArray(), null};
    static int n;
    int score;
    void play(int... moves) { score += moves.length; }
    public static void main(String[] args) throws IOException {
        BufferedWriter out = new BufferedWriter(new OutputStreamWriter(System.out));
        out.write("가");
        n = 2;
        int unset, line[] = {1, 0, 2, 0, 0, 9};
        Santa[] santas = {new Santa()};
        Piece ring = new Piece();
        Map<List<Integer>, Set<Long>> cells = Collections.singletonMap(Arrays.asList(3, 4), Collections.singleton(8L));
        Deque<int[]> waiting = new ArrayDeque<>();
        waiting.add(new int[] {1, 2});
        java.awt.Point at = new java.awt.Point(1, 2);
        String word = "AB";
        Way way = Way.DOWN;
        double half = 0.5;
        new Main().play(7);
        out.write(Rules.size * 2 + "");
        out.flush();
        System.exit(0);
    }
}"""
JAVA_STATE = {
    "rows": [[65] * 3, None],
    "n": 2,
    "size": 2,
    "main:args": [],
    "main:out": None,
    "main:unset": 0,
    "main:line": [1, 0, 2, 0, 0],
    "main:santas": [{"r": 1, "next": None, "isOut": 1}],
    "main:ring": {"r": 1, "next": {"r": 1, "next": {"r": 1, "next": None}}},
    "main:cells": {"3,4": [8]},
    "main:waiting": [[1, 2]],
    "main:at": {"x": 1, "y": 2},
    "main:word": [65, 66],
    "main:way": 1,
    "main:half": 0.5,
    "play:this": {"score": 1},
    "play:moves": [7],
}
VALUES = {"a.cpp": (CPP_VALUES, CPP_STATE), "Main.java": (JAVA_VALUES, JAVA_STATE)}


@pytest.mark.parametrize("name", parametrize_files(*VALUES))
def test_common_data_structures_are_serialized(tracer, name):
    source, state = VALUES[name]
    [(output, events)] = tracer(name, source, FULL_TRACE.run_configuration)
    assert output == "가4"
    assert get_final_state(events) == state


# Each ends by crashing, and `trail` records its control flow.
CPP_FLOW = r"""#include <cstdio>
#define FOR(i, n) for (int i = 0; i < (n); i++)
#define GRID FOR(r, 2) \
    FOR(c, 2)
#define MARK(digit) trail = trail * 10 + digit;
long long trail;
int *volatile none;
constexpr int two() { return 2; }
int main() {
    freopen("input.txt", "r", stdin);
    GRID if (r == c) MARK(1) else if (r) goto out;
out:
    FOR(i,
        two()) switch (i) {
        case 0: int k; k = 2; MARK(k)
        default: { MARK(3) break; }
    }
#ifdef LOCAL
    int hidden = 0;
#else
    do MARK(4) while (0);
#endif
    try { throw 5; } catch (int k) { MARK(k) }
    for (char k : "6") if (k) MARK(k - 48) // the last
    *none = 0;
}"""
JAVA_FLOW = """package mine;
class Main {
    static long trail;
    final int digit;
    Main() { this(1); mark(digit); }
    Main(int digit) { this.digit = Math.abs(digit); }
    static void mark(int digit) { trail = trail * 10 + digit; }
    static int two(boolean b) { if (b) return 2; else while (true) { throw new Error(); } }
    public static void main(String[] args) {
        new Main();
        outer: for (int i = 0; i < 2; i++) for (;;) switch (i) {
            case 0: int k; k = two(true); mark(k);
            default: { k = 3; mark(k); continue outer; }
        }
        final int four;
        int five;
        if (trail > 0) { four = 4; five = 5; } else return;
        do mark(four); while (false);
        Runnable later = () -> mark(five);
        try { later.run(); } finally { }

        for (int k : new int[] {6})
            // the last
            mark(k);
        two(false);
    }
}"""
FLOWS = {"a.cpp": CPP_FLOW, "Main.java": JAVA_FLOW}


@pytest.mark.parametrize("attempt", [0, 1])
@pytest.mark.parametrize("name", parametrize_files(*FLOWS))
def test_traced_build_keeps_control_flow_until_crash(tracer, name, attempt):
    [(_, events)] = tracer(name, FLOWS[name], FULL_TRACE.run_configuration, attempt=attempt)
    assert get_final_state(events)["trail"] == 1233456
    assert [event.point.stack[0] for event in events if "trail" in event.changed][-1] == 24
    assert ("main:i" in get_final_state(events)) == (attempt == 0)
