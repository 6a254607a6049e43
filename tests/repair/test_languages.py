"""The front end: the registry, parsing, statement macros and side effects."""

import ast
import warnings

import pytest

from banrye.languages import get_language, parse_code
from banrye.languages.c.macros import expand_statement_macros
from banrye.languages.python.parser import parse_ast
from banrye.model.program import SourceCode
from banrye.source.edits import AstEdit, render_source
from banrye.source.text_edit import apply_edits

MACRO_PROGRAM = """\
#define FOR(i, n) for (int i = 0; i < n; i++)
int total;
int main() {
    FOR(y,3) FOR(x, 4) total += y;  // 합
    FOR(k, 5) total--;
}
"""


def test_registry_rejects_unknown_language():
    with pytest.raises(KeyError, match="rust"):
        parse_code(SourceCode("rust", ""))


def test_parse_code_caches_tree():
    assert parse_code(SourceCode("python", "n = 1")) is parse_code(SourceCode("python", "n = 1"))


def test_tree_keeps_offsets_types_and_parser_nodes():
    tree = parse_code(SourceCode("java", "class A { /* 가 */ void f() { long[] sums = null; sums[0]++; } }"))
    statement = tree.statements[-1]
    assert tree.text[statement.start : statement.end] == "sums[0]++;"
    assert statement.parser_node.type == "expression_statement"
    assert tree.get_scope(statement.start)["sums"].type == "long[]"


def find_variable(language, text, name):
    return next(each for each in parse_code(SourceCode(language, text)).variables if each.name == name)


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("c", "void f() { int a[2][N + 1]; }", {"type": "int[][]", "lengths": ("2", "N + 1"), "is_initialized": False}),
        ("c", "void f() { static int *a[2]; }", {"lengths": ("2",), "is_readable": False, "is_initialized": True}),
        ("c", "void f(int (*a)[3]) {}", {"lengths": (), "is_readable": False}),
        ("c", "void f(int a[][3]) {}", {"lengths": ("", "3"), "is_decayed": True}),
        ("c++", "void f(int (&a)[3]) {}", {"lengths": ("3",), "is_decayed": False}),
        ("c++", "void f() { int a(x + dx[1]); }", {"type": "int", "is_initialized": True}),
        ("c++", "int n; vector<int> a(n);", {"type": "vector<int>", "is_local": False}),
        ("c++", "bool less(int, int); Heap a(less);", {"type": "Heap"}),
        ("java", "class A { void f(int... a) {} }", {"type": "int[]", "is_initialized": True}),
        ("java", "class A { void f() { final int a[]; } }", {"type": "int[]", "is_constant": True}),
    ],
)
def test_symbol_table_describes_declarator(language, text, expected):
    variable = find_variable(language, text, "a")
    assert {name: getattr(variable, name) for name in expected} == expected


def test_prototypes_and_extern_declarations_define_no_variable():
    tree = parse_code(SourceCode("c++", "int f(Point); extern int a; int b; struct S { int c; void g(); };"))
    assert [variable.name for node in tree.nodes for variable in node.defined_variables] == ["b", "c"]


@pytest.mark.parametrize(
    "statement",
    [
        "if (int a = g()) h(a); next();",
        "try {} catch (int a) {} next();",
        "\n#ifdef LOCAL\nint a;\n#else\nnext();\n#endif\n",
    ],
)
def test_local_is_out_of_scope_after_its_branch(statement):
    text = f"void f() {{ {statement} }}"
    assert find_variable("c++", text, "a").end < text.index("next")


def test_python_parser_emits_no_syntax_warning():
    text = 'name = "C:\\Java\\input.txt"\n'
    with warnings.catch_warnings(record=True, action="always") as caught:
        assert isinstance(parse_ast(text).body[0], ast.Assign)
        assert parse_code(SourceCode("python", text)).statements
    assert caught == []


@pytest.mark.parametrize(
    ("definitions", "invocation", "expected"),
    [
        ("#define R(i, n) for (;i<n;)", "R(a, f(b, c)) x;", "for (;a<f(b, c);) x;"),
        ("#define R(i, n) for (;i-n;)", "R(a,\n -1) x;", "for (;a- -1;)\n x;"),
        ("#define R(i) while (i) // loop\n#define Q(i) R(i) \\\n R(2)", "Q(1) x;", "while (1)   while (2) x;"),
        ("#define E(x) else", "E(1)y;", "else y;"),
        ("#define STOP return;", 'STOP f("STOP"); // STOP', 'return; f("STOP"); // STOP'),
        ("#define R(i) while (i)", "R; R(1, 2);", "R; R(1, 2);"),
        ("#define N 5", "N", "N"),
        ("#define R(i) f(#i);", "R(1)", "R(1)"),
        ("#define R f();\n#define R g();", "R", "R"),
        ("#define R R;", "R", "R;"),
    ],
)
def test_macro_expansion_is_reversible(definitions, invocation, expected):
    text, invocations = expand_statement_macros(f"{definitions}\n{invocation}")
    assert text == f"{definitions}\n{expected}"
    assert apply_edits(text, invocations) == f"{definitions}\n{invocation}"


@pytest.mark.parametrize(
    ("old_node", "new_node", "old_source", "new_source"),
    [
        ("total += y;", "total += x;", "total += y;", "total += x;"),
        ("k < 5", "k <= 5", "FOR(k, 5)", "for (int k = 0; k <= 5; k++)"),
        ("for (int k = 0; k < 5; k++)", "for (int y = 0; y < 3; y++)", "FOR(k, 5)", "FOR(y,3)"),
    ],
)
def test_render_source_expands_only_edited_macros(old_node, new_node, old_source, new_source):
    tree = parse_code(SourceCode("c++", MACRO_PROGRAM))
    node = next(node for node in reversed(tree.nodes) if node.text == old_node)
    assert render_source(tree, [AstEdit(node, new_node)]) == MACRO_PROGRAM.replace(old_source, new_source)


@pytest.mark.parametrize(
    ("language", "source", "expected"),
    [
        ("python", "import subprocess as s\ns.run(x)", True),
        ("python", "from os import remove\nremove(x)", True),
        ("python", "import sys, socket\nsocket.socket()", True),
        ("python", "exec(x)", True),
        ("python", "import sys\nfrom shutil import move\nsys.stdin = open(0)\nlists.remove(x)", False),
        ("c++", "int main() { system(x); }", True),
        ("c++", "int main() { std::remove(x); }", True),
        ("c++", 'void kill(int x) {} int main() { kill(1); v.remove(1); system("pause"); /* fork() */ }', False),
        ("java", "class A { void f() { Runtime.getRuntime().exec(x); } }", True),
        ("java", "class A { void f() { new File(x).delete(); } }", True),
        ("java", "class A { void f() { new java.net.Socket(x, 1); } }", True),
        ("java", "import java.net.Socket; class A { void f() { text.delete(0, 1); } }", False),
    ],
)
def test_language_detects_side_effects(language, source, expected):
    assert get_language(language).has_side_effects(parse_code(SourceCode(language, source))) == expected
