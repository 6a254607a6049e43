import sys
from contextlib import closing

import pytest

from banrye.execution import get_cache_directory
from banrye.execution.build import build_program
from banrye.execution.pool import ExecutorPool
from banrye.execution.sanitizers import collect_findings
from banrye.languages.c import msvc
from banrye.languages.c_family.rewriter import SourceRewriter
from banrye.model.errors import get_blockers
from banrye.model.program import CompileError, Limits, RunResult, Verdict

pytestmark = pytest.mark.needs("g++", "gcc")

LIMITS = Limits(cpu_seconds=5, memory_mb=256)


def list_warning_lines(solution):
    return sorted(
        (warning.id, int(warning.message.en.split("line ")[1].split(":")[0])) for warning in solution.warnings
    )


def test_file_warning_requires_executed_open(program):
    source = r"""
        #include <cstdio>
        #include <fstream>
        int main() {
            // 입력: freopen("old.txt", "r", stdin);
        #ifndef ONLINE_JUDGE
            freopen("local.txt", "r", stdin);
        #endif
            std::freopen("C:\Users\민수\input (1).txt",
                         "r", stdin);
            freopen("output.txt", "w", stdout);
            std::ifstream first("/no/such/in"), second;
            std::fstream third; third.open("in.txt", std::ios::in);
            std::ofstream log("log.txt");
            int a, b, c, d;
            scanf("%d", &a); first >> b; third >> c; fscanf(fopen("in", "r"), "%d", &d);
            log << "a log that is longer than the answer";
            printf("합 %d fopen(\"x\", \"r\")\n", a + b + c + d);
        }
    """
    solution = program(source.lstrip("\n").replace("\n", "\r\n").encode("cp949"), "마법사 상어.cpp")
    runs = solution.run_inputs((f"{n}\n" for n in range(9)), LIMITS)
    assert [run.stdout for run in runs] == [f'합 {4 * n} fopen("x", "r")\n' for n in range(9)]
    assert list_warning_lines(solution) == [*(("reads_file", line) for line in (8, 11, 12, 15)), ("writes_file", 10)]


@pytest.mark.parametrize("name", ["a.c", "a.cpp"])
def test_msvc_extensions_compile_with_warning(program, name):
    source = """
        #include <stdio.h>
        #include <stdlib.h>
        #include "stdafx.h"
        void main(void) {
            FILE *file; int n;
            if (freopen_s(&file, "input.txt", "r", stdin) != 0) return;
            scanf_s("%d", &n);
            printf_s("%d\\n", 2 * n);
            system("pause");
        }
    """
    solution = program(source, name)
    run = solution.run_isolated("4\n", LIMITS)
    assert (run.stdout, run.stderr, run.exit_code) == ("8\n", "", 0)
    assert list_warning_lines(solution) == [
        ("nonportable", 4 if name == "a.c" else 9),
        ("reads_file", 6),
        ("visual_studio", 3),
    ]


@pytest.mark.parametrize(
    ("name", "code", "expected"),
    [
        ("a.c", "void main() {}", [("nonportable", 3)]),
        ("a.cpp", "void main() {}", [("visual_studio", 3)]),
        ("a.cpp", 'int main() { system("pause"); }', [("nonportable", 3)]),
        ("a.c", '#define READ(n) scanf_s("%d", &n)\nint main() {}', []),
        ("a.c", '#define READ(n) scanf_s("%d", &n)\nint main() { int n; READ(n); }', [("visual_studio", 3)]),
        ("a.c", 'int main() {\n#ifndef ONLINE_JUDGE\nprintf_s("x");\n#endif\n}', []),
        ("a.c", "int scanf_s(const char *format, int *n) { return scanf(format, n); } int main() {}", []),
        ("a.c", 'int main() { if (fopen("in", "r")) freopen("in", "r", stdin); return getchar() != 55; }', []),
        ("a.c", 'int main() { freopen("in", "r", stdin); }', [("reads_file", 3)]),
    ],
)
def test_blocking_warning_requires_certain_rejection(program, name, code, expected):
    solution = program(f"#include <stdio.h>\n#include <stdlib.h>\n{code}\n", name)
    assert solution.run_isolated("7", LIMITS).exit_code == 0
    assert list_warning_lines(solution) == expected
    assert [blocker.id for blocker in get_blockers(solution.warnings)] == [
        id for id, _ in expected if id != "nonportable"
    ]


@pytest.mark.parametrize("line", ["#include <Windows.h>", 'void copy(char *to) { strcpy_s(to, 9, "x"); }'])
def test_windows_dependency_is_reported_where_it_compiles(monkeypatch, line):
    monkeypatch.setattr(msvc, "UNAVAILABLE_HEADERS", "stdafx|pch")  # its value on Windows
    assert msvc.replace_msvc_extensions(SourceRewriter(f"\n{line}\n"), "c++") == {"visual_studio": 2}


@pytest.mark.parametrize(
    ("code", "version"),
    [
        ("int main() { int row[7]; return std::span(row).size(); }", "C++20"),
        ('int main() { return 7 * std::string("ab").contains("b"); }', "C++23"),
    ],
)
def test_newer_standard_runs_with_version_warning(program, code, version):
    for _ in ("compiled", "cached"):
        solution = program(f"#include <span>\n#include <string>\n{code}\n", "a.cpp")
        assert solution.run_isolated("", LIMITS).exit_code == 7
        assert list_warning_lines(solution) == [("language_version", 3)]
        assert f"needs {version} " in solution.warnings[0].message.en


def test_global_named_time_compiles_unless_its_header_is_included(program):
    source = "#include <iostream>\nusing namespace std;\nint time = 7;\nint main() { cout << time; }\n"
    solution = program(source, "a.cpp")
    assert (solution.run_isolated("", LIMITS).stdout, list_warning_lines(solution)) == ("7", [("name_clash", 3)])
    with pytest.raises(CompileError, match="redeclared"):
        program(f"#include <ctime>\n{source}", "b.cpp")


def test_cpp14_fallback_accepts_global_named_size(program):
    source = (
        '#include <array>\n#include <cstdio>\nusing namespace std; int size = 3; int main() { printf("%d", size); }'
    )
    solution = program(source, "a.cpp")
    assert (solution.run_isolated("", LIMITS).stdout, solution.warnings) == ("3", [])


def test_compile_error_identifies_no_break_space(program):
    with pytest.raises(CompileError, match="Line 2 has a special space"):
        program("int main() { //\u00a0\n\u00a0 return 0; }", "a.c")


def test_compile_error_quotes_original_file_and_line(program):
    line = 'int main() { freopen("input.txt", "r", stdin); return missing; }'
    with pytest.raises(CompileError, match=r"내 풀이\.c:2:\d+: error: .*missing") as caught:
        program(f"#include <stdio.h>\n{line}\n", "내 풀이.c")
    assert line in str(caught.value)
    assert "build" not in str(caught.value)


def test_native_runs_report_crashes_and_limits(program):
    source = """
        #include <stdio.h>
        #include <stdlib.h>
        #include <string.h>
        int deep(int n) { volatile char pad[100]; pad[0] = 1; return n ? deep(n - 1) + pad[0] : 0; }
        int main() {
            volatile int *volatile nowhere = 0;
            switch (getchar()) {
            case 'd': printf("%d", deep(1000000)); break;
            case 's': *nowhere = 1; break;
            case 'm': for (;;) { nowhere = memset(malloc(1 << 20), 1, 1 << 20); }
            case 'o': for (;;) puts("flood flood flood flood flood flood flood flood");
            }
        }
    """
    deep, crash, memory_run, output_run = program(source, "a.c").run_inputs("dsmo", LIMITS)
    assert (deep.stdout, deep.exit_code) == ("1000000", 0)
    assert crash.exit_code and "invalid memory access" in crash.stderr
    assert (memory_run.exceeded_limit, output_run.exceeded_limit) == (Verdict.MEMORY_LIMIT, Verdict.OUTPUT_LIMIT)


@pytest.mark.skipif(sys.platform == "win32", reason="MinGW has no sanitizers")
def test_sanitizers_report_line_and_shortest_input(program):
    source = """
        #include <cstdio>
        #include <vector>
        int board[5];
        int main() {
            int n; scanf("%d", &n);
            int *leaked = new int[9]();
            if (n < 0) board[n] = 1;
            if (n == 7) printf("%d", std::vector<int>(3)[n]);
            if (n == 9) printf("%d", leaked[n]);
        }
    """
    solution = program(source, "a.cpp")
    assert solution.run_sanitizers(["1\n"], LIMITS) == []
    found = [notice.message.en for notice in solution.run_sanitizers(["-10\n", "1\n", "-1\n", "7\n", "9\n"], LIMITS)]
    assert [(message.split(":")[0], message.split("\n")[-1]) for message in found] == [
        ("a.cpp, line 8", "7"),
        ("a.cpp, line 9", "9"),
        ("a.cpp, line 7", "-1"),
    ]


def test_build_cache_tolerates_corruption(program, tmp_path, monkeypatch):
    def assert_program_runs():
        return program("int main() { return 7; }", "a.c").run_isolated("", LIMITS).exit_code == 7

    monkeypatch.setenv("BANRYE_CACHE_DIR", str(tmp_path / "cache"))
    assert assert_program_runs()
    [archive] = (get_cache_directory() / "builds").iterdir()
    identity, data = archive.stat().st_ino, archive.read_bytes()
    assert assert_program_runs() and archive.stat().st_ino == identity
    archive.write_bytes(data[:2000] + bytes(3000) + data[5000:])
    assert assert_program_runs() and archive.stat().st_ino != identity
    monkeypatch.setenv("BANRYE_CACHE_DIR", str(archive))  # a file, so nothing can be made in it
    assert assert_program_runs()


def test_local_headers_are_compiled(program):
    source = """
        #include <stdio.h>
        #ifdef LOCAL
        #include "debug.h"
        #endif
        #include "도구.h"
        int main() { printf("%d", twice(next())); }
    """
    beside = {
        "debug.h": "not C",
        "도구.h": '#pragma once\n#include "reader.h"\nint twice(int n); // 두 배\n'.encode("cp949"),
        "도구.cpp": '#include "도구.h"\nint twice(int n) { return 2 * n; }',
        "reader.h": '#include <stdio.h>\n#include "도구.h"\ninline int next() { int n; scanf_s("%d", &n); return n; }',
        "reader.cpp": "int main() {}",
    }
    solution = program(source, "a.cpp", beside=beside)
    assert (solution.run_isolated("4", LIMITS).stdout, list_warning_lines(solution)) == ("8", [("second_file", 5)])
    with pytest.raises(CompileError, match=r"\nbad\.h:2:\d+: error: .*missing"):
        program('#include "bad.h"\nint main() {}', "b.c", beside={"bad.h": "\n// one\nint n = missing;"})


def test_absent_output_file_cannot_be_created(tmp_path):
    (path := tmp_path / "a.c").write_text('#include <stdio.h>\nint main() { return fopen("out", "w") ? 0 : 7; }\n')
    with closing(ExecutorPool()) as pool:
        assert (
            build_program(path, None, pool, missing_file_lines=frozenset({2})).run_isolated("", LIMITS).exit_code == 7
        )


def test_msvc_types_are_replaced(program):
    source = """
        #include <stdio.h>
        int main() {
            FILE *file; errno_t error = freopen_s(&file, "input.txt", "r", stdin);
            unsigned __int64 large = 1; printf("%d %llu", error, large << 40);
        }
    """
    solution = program(source, "a.cpp")
    assert (solution.run_isolated("", LIMITS).stdout, list_warning_lines(solution)[-1]) == (
        f"0 {1 << 40}",
        ("visual_studio", 3),
    )
    assert program("typedef int errno_t; errno_t main() { return 7; }", "b.c").run_isolated("", LIMITS).exit_code == 7


def test_sanitizer_finding_truncates_long_input():
    run = RunResult("", "solution.cpp:4:2: runtime error: index 9 out of bounds")
    [finding] = collect_findings("a.cpp", [("7 7\n" * 5000, run)])
    assert finding.message.en.endswith("... (5,000 lines in all)")
    assert len(finding.message.en) < 300
