import shutil
from pathlib import Path

import pytest

from banrye.execution import open_program
from banrye.execution.toolchains.jdks import find_newest_jdk
from banrye.model.errors import get_blockers
from banrye.model.program import CompileError, Limits, Verdict

pytestmark = pytest.mark.needs("javac")

LIMITS = Limits(cpu_seconds=10, memory_mb=64, output_mb=1)
NUMBERS = range(30)


def collect_outputs(solution):
    return [run.stdout for run in solution.run_inputs((f"{n}\n" for n in NUMBERS), LIMITS)]


def list_warning_lines(solution):
    return sorted(
        (warning.id, int(warning.message.en.split("line ")[1].split(":")[0])) for warning in solution.warnings
    )


def test_ide_project_file_runs_with_warnings(program):
    source = """
        package 백준.gold;
        import java.io.*;
        import java.nio.file.*;
        import java.util.*;
        class Other { public static void main(String[] args) { System.out.println("not this one"); } }
        public class 마법사_상어 {
            static int total; // 정적 변수 { "
            public static void main(String[] args) throws Exception {
                // System.setIn(new FileInputStream("old.txt"));
                System.setIn(new FileInputStream("C:\\\\입력.txt"));
                File file = new File("input.txt");
                total += new Scanner(System.in).nextInt() + new Scanner(file).nextInt();
                total += new Scanner(new BufferedReader(new FileReader(new File("a", "b")))).nextInt();
                total += new Scanner(Files.readAllLines(Paths.get("in")).get(0)).nextInt();
                System.out.println("합 " + total);
                if (total == 400) throw new IllegalStateException("구슬");
            }
        }
    """
    solution = program(source.lstrip("\n").replace("\n", "\r\n").encode("cp949"), "내 풀이.java")
    assert collect_outputs(solution) == [f"합 {4 * n}\n" for n in NUMBERS]
    assert solution._worker
    reads = [("reads_file", line) for line in (10, 12, 13, 14)]
    assert list_warning_lines(solution) == [("java_class_name", 6), ("java_package", 1), *reads]
    for run in (solution.run_isolated("100\n", LIMITS), *solution.run_inputs(["100\n"] * 4, LIMITS)):
        assert run.stderr.splitlines() == [
            'Exception in thread "main" java.lang.IllegalStateException: 구슬',
            "\tat 백준.gold.마법사_상어.main(내 풀이.java:16)",
        ]


def test_persistent_mode_preserves_exit_status(program):
    source = """
        import java.util.*;
        public class Main {
            static int deep(int n) { return n == 0 ? 0 : 1 + deep(n - 1); }
            public static void main(String[] args) throws Exception {
                switch (new Scanner(System.in).next()) {
                case "exit": try { System.out.print("a"); System.exit(3); } finally { System.out.print("late"); } break;
                case "thread": new Thread(null, () -> System.out.print(deep(9)), "", 1 << 26).start(); break;
                case "deep": System.out.print(deep(300000)); break;
                case "endless": deep(-1);
                case "close": System.out.print("b"); System.out.close(); break;
                case "hog": for (List<int[]> rows = new ArrayList<>(); ; ) rows.add(new int[1 << 20]);
                case "flood": while (true) System.out.print(new char[999]);
                case "loop": while (true) {}
                case "halt": System.out.print("c"); Runtime.getRuntime().halt(0);
                }
            }
        }
    """
    solution = program(source, "Main.java")
    endings = {"exit": ("a", 3), "thread": ("9", 0), "deep": ("300000", 0), "close": ("b", 0), "": ("", 1)}
    runs = solution.run_inputs([*endings] * 4, LIMITS)
    assert [(run.stdout, run.exit_code) for run in runs] == [*endings.values()] * 4
    assert "StackOverflowError\n\tat Main.deep(Main.java:3)" in solution.run_isolated("endless", LIMITS).stderr
    limits = {"hog": Verdict.MEMORY_LIMIT, "flood": Verdict.OUTPUT_LIMIT}
    assert [run.exceeded_limit for run in solution.run_inputs(limits, LIMITS)] == [*limits.values()]
    assert [solution.run_isolated(text, LIMITS).exceeded_limit for text in limits] == [*limits.values()]
    assert next(solution.run_inputs(["loop"], Limits(0.5, 64))).exceeded_limit == Verdict.TIME_LIMIT
    assert solution._worker
    assert [run.stdout for run in solution.run_inputs(["halt", "close"], LIMITS)] == ["c", "b"]
    assert solution.warnings == []


def test_file_output_is_captured_with_jdk_off_path(program, monkeypatch):
    monkeypatch.setenv("JAVA_HOME", str(Path(shutil.which("javac")).resolve().parent.parent))
    monkeypatch.setenv("PATH", "")
    source = """
        public class Main { public static void main(String[] args) throws Exception {
            System.setIn(Main.class.getResourceAsStream("input.txt"));
            System.setOut(new java.io.PrintStream("output.txt"));
            System.out.print(System.in.read());
        } }
    """
    solution = program(source, "Main.java")
    assert [run.stdout for run in solution.run_inputs("AB", LIMITS)] == ["65", "66"]
    assert list_warning_lines(solution) == [("reads_file", 2), ("writes_file", 3)]


def test_compile_error_quotes_original_file_and_line(program):
    line = "public class 풀이 { int n = missing; }"
    with pytest.raises(CompileError, match=r"^풀이\.java:2: error: cannot find symbol") as caught:
        program(f"package a;\n{line}\n", "풀이.java")
    assert line in str(caught.value).splitlines()


def test_sibling_classes_are_compiled_only_if_referenced(program):
    source = """
        import java.util.*;
        public class Main { public static void main(String[] args) {
            System.out.print(new 도구().half(new Scanner(System.in).nextInt()));
        } }
    """
    beside = {
        "도구.java": "public class 도구 { int half(int n) { return Numbers.divide(12, n); } }",
        "Numbers.java": "public class Numbers { static int divide(int a, int b) { return a / b; } }",
        "Scanner.java": "another exercise",
    }
    solution = program(source, "Main.java", beside=beside)
    assert [run.stdout for run in solution.run_inputs("1234", LIMITS)] == ["12", "6", "4", "3"]
    assert list_warning_lines(solution) == [("second_file", 3)]
    assert "Numbers.divide(Numbers.java:1)\n\tat 도구.half(도구.java:1)" in solution.run_isolated("0", LIMITS).stderr


def test_heap_size_matches_memory_limit(program):
    source = """
        public class Main { public static void main(String[] args) {
            java.util.Scanner in = new java.util.Scanner(System.in);
            System.out.print(new byte[in.nextInt()][in.nextInt() << 20].length);
        } }
    """
    solution, limits = program(source, "Main.java"), Limits(cpu_seconds=10, memory_mb=256)
    expected = {"1 183": None, "1 250": None, "1 300": Verdict.MEMORY_LIMIT, "300 1": Verdict.MEMORY_LIMIT}
    assert {text: solution.run_isolated(text, limits).exceeded_limit for text in expected} == expected
    assert [run.exceeded_limit for run in solution.run_inputs(expected, limits)] == [*expected.values()]


def test_imported_classes_are_found_under_source_root(tmp_path):
    files = {
        "study/Main.java": """package study;
            import study.Other.Job;
            import util.Numbers;
            public class Main { public static void main(String[] args) {
                System.out.print(new Job().pay + Numbers.FOUR);
            } }""",
        "study/Other.java": "package study; public class Other { static class Job { int pay = 3; } }",
        "study/Unused.java": "not Java",
        "util/Numbers.java": "package util; public class Numbers { public static int FOUR = 4; }",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    with open_program(tmp_path / "study/Main.java") as solution:
        assert solution.run_isolated("", LIMITS).stdout == "7"
        assert list_warning_lines(solution) == [("java_package", 1), ("second_file", 2)]


@pytest.mark.parametrize(
    ("statement", "version"),
    [
        ('System.out.print("7".repeat(1));', None),
        ("System.out.print(switch (args.length) { default -> 7; });", 14),
        ("System.out.print(java.util.stream.Stream.of(7).toList().get(0));", 16),
    ],
)
def test_newer_java_runs_with_version_warning(program, statement, version):
    if find_newest_jdk().version < 16:
        pytest.skip("needs JDK 16 or later")
    solution = program(f"class Main {{ public static void main(String[] args) {{\n{statement} }} }}", "Main.java")
    assert solution.run_isolated("", LIMITS).stdout == "7"
    assert list_warning_lines(solution) == [("language_version", 2)] * bool(version)
    assert all(f"needs Java {version} " in warning.message.en for warning in solution.warnings)


MAIN = "public static void main(String[] args) { System.out.print(7); }"


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        (f"class Main {{ {MAIN} }}", []),
        (f"class Solver {{ {MAIN} }} public class Main extends Solver {{}}", []),
        (f"class Solution {{ {MAIN} }}", [1]),
        (f"class Main {{ public class Inner {{}} {MAIN} }}\npublic final class Node {{}}", [2]),
    ],
)
def test_class_name_blocker_points_at_rejected_class(program, source, lines):
    solution = program(source, "a.java")
    assert solution.run_isolated("", LIMITS).stdout == "7"
    assert [(blocker.id, blocker.line) for blocker in get_blockers(solution.warnings)] == [
        ("java_class_name", line) for line in lines
    ]


@pytest.mark.parametrize(("handler", "expected"), [("", []), ("return;", [("reads_file", 2)])])
def test_tolerated_missing_file_gets_no_warning(program, handler, expected):
    source = f"""
        class Main {{ public static void main(String[] args) throws Exception {{
            try {{ System.setIn(new java.io.FileInputStream("input.txt")); }} catch (Exception error) {{ {handler} }}
            System.out.print(System.in.read());
        }} }}
    """
    solution = program(source, "Main.java")
    assert (solution.run_isolated("A", LIMITS).stdout, list_warning_lines(solution)) == ("65", expected)
