"""Which mutations are generated, and how they are rendered. No test here runs a program."""

import pytest

from banrye.languages import parse_code
from banrye.model.budget import WORK_CLOCK, Budget
from banrye.model.program import RunResult, SourceCode
from banrye.model.results import Repair
from banrye.repair.diff import diff_lines
from banrye.repair.operators import generate_mutations
from banrye.repair.operators.context import MutationContext
from banrye.repair.operators.registry import OPERATORS
from banrye.reporting.listing import apply_repair
from banrye.source.edits import render_source

PYTHON = """\
n, m = map(int, input().split())
hp = [1] * n
def best():
    found = []
    for c in range(m):
        for r in range(n):
            if hp[r] <= 0:
                continue
            found.append((r, c))  # 후보
    return min(found)
def play():
    total = 0
    for turn in range(n):
        who = int(input())
        if hp[who] <= 0:
            continue
        hp[who] -= 1
        for step in range(m):
            total += step
        total += 1
    if not best():
        total = 0
    print(total + 1, turn + 1)
"""
CPP = """\
struct Place { int x, y; };
int n, m, board[9][9];
Place shooter;
void blast(int x, int y) {
    for (int d = 0; d < 4; d++) {
        int nx = (x - d + n) % n, ny = y + d;
        if (nx == shooter.x && ny == shooter.y) continue;
        board[nx][ny]--;
    }
    if (x < 0 || x >= n || y < 0 || y >= m) return;
    for (int i = 0; i < n; i++) {
        if (board[i][y] <= 0) continue;
        board[i][y]++;
    }
    if (board[x][y] <= 0 && y < m) n--;
}
"""
JAVA = """\
class Main {
    static int count, size;
    static int[][] board;
    static void turn(int r, int c) {
        count = 0;
        int least = 1000000000;
        if (r + 1 >= size) count++;
        if (c + 1 >= size) count++;
        board[r][c] = Math.min(least, count);
    }
}
"""
SOURCES = {"python": PYTHON, "c++": CPP, "java": JAVA}


def render_mutants(language, text):
    tree = parse_code(SourceCode(language, text))
    return (render_source(tree, mutation.edits) for mutation in generate_mutations(tree, Budget(600)).mutations)


@pytest.mark.parametrize("operator", OPERATORS, ids=lambda operator: operator.generate_mutations.__name__)
def test_operator_fixes_its_example(operator):
    faulty, fixed = operator.example
    context = MutationContext(parse_code(SourceCode(operator.example_language, faulty)))
    nodes = operator.category.select_nodes(context)
    mutations = (mutation for node in nodes for mutation in operator.generate_mutations(node, context))
    assert fixed in [render_source(context.tree, mutation.edits) for mutation in mutations]


def test_generation_stops_when_budget_expires():
    tree, budget = parse_code(SourceCode("python", PYTHON)), Budget(600)
    assert generate_mutations(tree, budget).is_complete
    WORK_CLOCK.charge_run(RunResult("", cpu_seconds=1200))
    assert generate_mutations(tree, budget) == ([], False)


FAULTS = {
    "loops swapped": (
        "python",
        "c in range(m):\n        for r in range(n)",
        "r in range(n):\n        for c in range(m)",
    ),
    "a guard for another variable": ("python", "        if hp[who] <= 0:\n            continue\n", ""),
    "a line indented too far": ("python", "        total += 1", "            total += 1"),
    "a sign on the wrong side": ("python", "-= 1", "= -1"),
    "a pair's order": ("python", "(r, c)", "(c, r)"),
    "both parts of the output": ("python", "total + 1, turn + 1", "total, turn"),
    "a function that is not called": ("python", "not best()", "not best"),
    "a redundant condition": (
        "java",
        "        count = 0;\n",
        "        if (r > 0) {\n            count = 0;\n        }\n",
    ),
    "a negative remainder": ("c++", "(x - d + n)", "(x - d)"),
    "a missing position guard": ("c++", "        if (nx == shooter.x && ny == shooter.y) continue;\n", ""),
    "a guard that needs braces": (
        "c++",
        " {\n        if (board[i][y] <= 0) continue;\n        board[i][y]++;\n    }",
        "\n        board[i][y]++;",
    ),
    "a bound that looks like a template": ("c++", "y >= m", "y > m"),
    "the other axis": ("c++", "y < m", "y < n"),
    "a reset": ("java", "        count = 0;\n", ""),
    "a small infinity": ("java", "1000000000", "2500"),
    "a fault in two clones": (
        "java",
        ">= size) count++;\n        if (c + 1 >=",
        "> size) count++;\n        if (c + 1 >",
    ),
}


@pytest.mark.parametrize(("language", "correct_text", "faulty_text"), FAULTS.values(), ids=FAULTS)
def test_mutations_revert_seeded_fault_and_keep_layout(language, correct_text, faulty_text):
    source = SOURCES[language]
    assert source.count(correct_text) == 1
    faulty = source.replace(correct_text, faulty_text)
    assert source in render_mutants(language, faulty)
    assert apply_repair(faulty, Repair(edits=list(diff_lines(faulty, source)), cases_passed=0)) == source


@pytest.mark.parametrize(
    ("language", "source", "statement"),
    [
        ("python", "n = 1\nfor i in range(n):\n    {}\n    n += i\n", "file = open(str(n + 1))"),
        ("c", "int main() {{\n  int n = 1;\n  if (n > 0) {{\n    {}\n  }}\n}}\n", 'freopen(names[n + 1], "r", stdin);'),
        ("java", "class A {{ void f(int n) {{\n  n++;\n  {}\n}} }}\n", 'in = new FileReader("in" + (n + 1));'),
    ],
)
def test_mutations_preserve_file_open_statement(language, source, statement):
    source = source.format(statement)
    (line,) = (line for line in source.split("\n") if statement in line)
    texts = list(render_mutants(language, source))
    assert texts
    assert all(text.split("\n").count(line) == text.count(statement[:12]) == 1 for text in texts)
