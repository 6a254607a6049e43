"""The source rewrites and hazard checks that make the browser's C++ behave like a judge's."""

import pytest

from banrye.browser.language_detection import detect_languages
from banrye.browser.validation import add_red_zones, find_hazards
from banrye.browser.wasm_program import is_compiler_independent_error
from banrye.languages.c.portability import rename_identifiers, widen_longs
from banrye.languages.c_family.rewriter import SourceRewriter


def apply_rewrite(source, edit, *arguments):
    rewriter = SourceRewriter(source)
    edit(rewriter, *arguments)
    return rewriter.apply_edits()


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("unsigned long int a = 1UL << 40, b = 0x1fl;", "long unsigned long int a = 1ULL << 40, b = 0x1fLL;"),
        ('printf("%5ld %lf %lld long", stol(s), LONG_MAX);', 'printf("%5lld %lf %lld long", stoll(s), LLONG_MAX);'),
        ("long probe;\n#line 1\nlong own;", "long probe;\n#line 1\nlong long own;"),
        ("long long a = 1LL, along; long double b = 1.25L; // long", None),
    ],
)
def test_long_is_widened_to_64_bits(source, expected):
    assert apply_rewrite(source, widen_longs) == (expected or source)


def test_renaming_skips_library_names():
    source = "#include <map>\nint map, size; std::map<int, int> m; p.size = m.size() + size;"
    renamed = "#include <map>\nint map__, size__; std::map<int, int> m; p.size__ = m.size() + size__;"
    assert apply_rewrite(source, rename_identifiers, ["map", "size"]) == renamed


@pytest.mark.parametrize(
    ("use", "lines"),
    [("for (auto &p : seen) {}", [2]), ("auto i = seen.begin();", [2]), ("if (seen.find(1) != seen.end()) {}", [])],
)
def test_unordered_iteration_is_hazard(use, lines):
    assert [hazard.line for hazard in find_hazards(f"unordered_map<int, pair<int, int>> seen;\n{use}", "")] == lines


@pytest.mark.parametrize(
    ("error", "header", "expected"),
    [
        ("use of undeclared identifier 'anwser'", "iostream", True),
        ("use of undeclared identifier 'fork'", "unistd.h", False),
        ("use of undeclared identifier '__lg'", "iostream", False),
        ("cannot use 'try' with exceptions disabled", "iostream", False),
    ],
)
def test_compile_error_is_classified_by_portability(error, header, expected):
    assert is_compiler_independent_error(f"solution.cpp:2:1: error: {error}", f"#include <{header}>") == expected


@pytest.mark.parametrize(
    ("source", "languages"),
    [
        ("#include <stdio.h>\nprint(1)", ["python"]),
        ("print(1", ["python"]),
        ("#include <stdio.h>\nint main() {}", ["c", "c++"]),
        ("#include <vector>\nint main() {}", ["c++"]),
        ("class Main { public static void main(String[] a) {} }", ["java"]),
    ],
)
def test_language_is_detected_from_source(source, languages):
    assert detect_languages(source) == languages


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("int a[N][5] = {0};", "int a__margin[2][5] USED = {}, a[(N) + 2][5] = {0};"),
        ("Node n, *a[9];", "Node n, *a__margin[2] USED = {}, *a[(9) + 2];"),
        ("void f(int a[3], int b) { int c[3]; }", None),
        ("typedef int Board[3][3];", None),
        ("int first = order[0], d[] = {1};", None),
    ],
)
def test_only_global_arrays_get_red_zones(source, expected):
    assert add_red_zones(source).replace("__attribute__((used))", "USED") == (expected or source)
