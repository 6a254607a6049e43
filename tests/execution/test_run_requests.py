import pytest

from banrye.model.program import CompileError, Limits, RunRequest

LIMITS = Limits(cpu_seconds=5, memory_mb=512)
# A program that echoes its input, and the replacement that makes it print its configuration too.
ECHO_PROGRAMS = {
    "answer.py": ("print('' + input())", "''", "__setting__"),
    "answer.c": (
        '#include <stdio.h>\n#include <stdlib.h>\nint main() { int n; scanf("%d", &n); printf("%s%d\\n", "", n); }',
        '""',
        'getenv("BANRYE_SETTING")',
    ),
    "Main.java": (
        'class Main { public static void main(String[] a) { System.out.println("" + new java.util.Scanner(System.in)'
        ".nextInt()); } }",
        '""',
        "banrye.Worker.setting",
    ),
}


@pytest.mark.parametrize(
    "name",
    [
        "answer.py",
        pytest.param("answer.c", marks=pytest.mark.needs("gcc")),
        pytest.param("Main.java", marks=pytest.mark.needs("javac")),
    ],
)
def test_variant_reads_configuration_of_each_request(program, name):
    source, old, new = ECHO_PROGRAMS[name]
    solution = program(source, name)
    copy = solution.build_variant(solution.code.text.replace(old, new))
    runs = copy.run_batch([RunRequest(f"{n}\n", f"s {n}:") for n in range(20)], LIMITS)
    assert [run.stdout for run in runs] == [f"s {n}:{n}\n" for n in range(20)]
    assert (copy.run_isolated("7\n", LIMITS).stdout, solution.run_isolated("7\n", LIMITS).stdout) == ("7\n", "7\n")
    with pytest.raises(CompileError):
        solution.build_variant("(")


STATIC_STATE_PROGRAM = """import java.util.*;
public class Main {
    enum Way { UP, DOWN }
    interface Sizes { int[] ALL = {1, 2}; }
    static class Piece { static int made; final int number = ++made; }
    static final List<Integer> seen = new ArrayList<>();
    static final long[] totals = {10_000_000_000L};
    static Scanner in = new Scanner(System.in);
    static double unset;
    static { seen.add(Sizes.ALL[1]); }
    public static void main(String[] a) {
        seen.add(in.nextInt());
        switch (Way.DOWN) { case DOWN: totals[0]++; }
        System.out.println(seen + " " + totals[0] + " " + new Piece().number + " " + unset++);
        if (seen.contains(3)) System.exit(7);
    }
}"""


@pytest.mark.needs("javac")
def test_class_reuse_resets_static_state(program):
    runs = program(STATIC_STATE_PROGRAM, "Main.java").run_batch(
        [RunRequest(f"{n}\n", may_reuse_classes=True) for n in range(20)], LIMITS
    )
    assert [(run.stdout, run.exit_code) for run in runs] == [
        (f"[2, {n}] 10000000001 1 0.0\n", 7 * (n == 3)) for n in range(20)
    ]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", "import sys; print(sys.argv[1])"),
        pytest.param(
            "a.c", "int puts(const char *); int main(int c, char **v) { puts(v[1]); }", marks=pytest.mark.needs("gcc")
        ),
        pytest.param(
            "Main.java",
            "class Main { public static void main(String[] a) { System.out.println(a[0]); } }",
            marks=pytest.mark.needs("javac"),
        ),
    ],
)
def test_program_receives_argument_of_each_request(program, name, source):
    runs = program(source, name).run_batch([RunRequest("", argument=str(seed)) for seed in range(9)], LIMITS)
    assert [run.stdout for run in runs] == [f"{seed}\n" for seed in range(9)]
