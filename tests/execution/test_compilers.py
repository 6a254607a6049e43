"""Other compilers, each simulated by a real one behind a wrapper script with their defaults or defects."""

import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from banrye.cli import install_compiler
from banrye.execution.toolchains import jdks, zig
from banrye.execution.toolchains.c_compilers import select_compiler
from banrye.execution.toolchains.compilers import find_programs
from banrye.model.errors import BanryeError
from banrye.model.program import CompileError, Limits

pytestmark = [pytest.mark.needs("g++", "gcc"), pytest.mark.skipif(sys.platform == "win32", reason="uses sh")]

LIMITS = Limits(cpu_seconds=5, memory_mb=256)
OUT_OF_RANGE = """
    #include <cstdio>
    #include <vector>
    int board[5][5];
    int main() {
        int n; scanf("%d", &n);
        if (n < 0) board[1][n] = 1;
        if (n == 7) printf("%d", std::vector<int>(3)[n]);
        if (n == 9) printf("%d", n * 1000000000);
    }
"""


@pytest.fixture
def install_wrapper(tmp_path, monkeypatch):
    """Puts a script first on PATH as g++ and gcc, and returns the file that logs their arguments."""

    def write_compiler_wrapper(real, before="", flags=""):
        (directory := tmp_path / "bin").mkdir()
        script = f'#!/bin/sh\necho "$*" >> "{directory}/log"\n{before}\nexec {shutil.which(real)} {flags} "$@"\n'
        for name in ("g++", "gcc"):
            (directory / name).write_text(script)
            (directory / name).chmod(0o700)
        monkeypatch.setenv("PATH", f"{directory}{os.pathsep}{os.environ['PATH']}")
        return directory / "log"

    return write_compiler_wrapper


@pytest.fixture(scope="module")
def libcxx():
    """The flag that selects libc++."""
    argv = ["clang++", "-stdlib=libc++", "-xc++", "-", "-o", os.devnull]
    source = b"#include <vector>\nint main() {}"
    if not shutil.which("clang++") or subprocess.run(argv, input=source, capture_output=True).returncode:
        pytest.skip("needs clang++ with libc++")
    return "-stdlib=libc++"


def write_script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o700)


def write_wrapper(path, real, flags="", before=""):
    """The wrapper restores the current PATH, on which `real` finds its assembler and linker."""
    write_script(path, f'PATH="{os.environ["PATH"]}"\n{before}\nexec {shutil.which(real)} {flags} "$@"')


NO_STATIC_LIBRARY = 'case "$1" in -print-file-name*) exit 1;; esac'
NO_LIBRARY = 'case "$*" in *" -c "*) ;; *-fsanitize*) echo "ld: cannot find -lubsan" >&2; exit 1;; esac'
HANGS = 'case "$*" in *-fsanitize=address*) set -- "$@" -include "{}";; esac'


@pytest.mark.parametrize(
    ("real", "defect"),
    [("g++", NO_LIBRARY), pytest.param("clang++", NO_LIBRARY, marks=pytest.mark.needs("clang++")), ("g++", HANGS)],
    ids=["as MinGW", "Clang", "hangs before main"],
)
def test_fallback_checks_detect_out_of_range_index(program, install_wrapper, tmp_path, real, defect):
    (hang := tmp_path / "hang.h").write_text(
        "__attribute__((constructor)) void hang() { for (volatile int i;;) i = 0; }"
    )
    log = install_wrapper(real, defect.format(hang))
    found = [
        notice.message.en for notice in program(OUT_OF_RANGE, "a.cpp").run_sanitizers(["1", "-1", "7", "9"], LIMITS)
    ]
    assert [(message.split(":")[0], message.split("\n")[-1]) for message in found] == [
        ("a.cpp", "7"),
        ("a.cpp, line 8", "9"),
        ("a.cpp, line 6", "-1"),
    ]
    assert "index 7, but container only holds 3" in found[0]
    assert program("int main() {}", "b.cpp").run_sanitizers(["1"], LIMITS) == []
    assert log.read_text().count("-fsanitize=address") == 1


# GCC 6 accepts -std=gnu++17 but has little more than C++14, and rejects -std=gnu++20.
AS_GCC_6 = """for word; do shift; case $word in -std=*17) word=-std=gnu++14;; -std=*20) word=${word}x;; esac
set -- "$@" "$word"; done"""
CPP17 = "#include <optional>\nint main() { return *std::optional<int>(7); }"


@pytest.fixture
def old_compiler(tmp_path, monkeypatch):
    """The only compiler on PATH. Zig's download is replaced by a wrapper that, like Zig, defines NDEBUG."""
    write_wrapper(path := tmp_path / "old/g++", "g++", before=AS_GCC_6)
    write_wrapper(download := tmp_path / "download", "g++", "-DNDEBUG", before="shift")

    def download_zig():
        zig.get_executable().parent.mkdir(parents=True)
        download.rename(zig.get_executable())

    monkeypatch.setattr(zig, "download_compiler", download_zig)
    monkeypatch.setenv("BANRYE_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(path.parent))
    return path


def test_old_compiler_error_recommends_install_compiler(program, old_compiler):
    solution = program("int main() { return 7; }", "a.cpp")
    assert solution.run_isolated("", LIMITS).exit_code == 7
    with pytest.raises(CompileError):
        solution.build_variant(CPP17)
    with pytest.raises(BanryeError, match=r"(?s)b\.cpp:2:\d+: error: .*optional.*banrye install-compiler") as caught:
        program(CPP17, "b.cpp")
    assert caught.value.id == "old_compiler"


def test_old_compiler_is_skipped_for_newer_one(program, tmp_path, monkeypatch):
    write_wrapper(tmp_path / "old/g++", "g++", before=AS_GCC_6)
    write_wrapper(tmp_path / "new/g++", "g++")
    monkeypatch.setenv("PATH", os.pathsep.join([str(tmp_path / "old"), str(tmp_path / "new")]))
    assert program(CPP17, "a.cpp").run_isolated("", LIMITS).exit_code == 7


def test_install_compiler_supersedes_old_compiler(program, old_compiler):
    result = CliRunner().invoke(install_compiler.install_compiler)
    assert (result.exit_code, str(zig.get_executable()) in result.stdout) == (0, True)
    assert program(CPP17, "a.cpp").run_isolated("", LIMITS).exit_code == 7


def test_zig_evaluates_assertions(program, old_compiler):
    zig.download_compiler()
    assert (
        program("#include <cassert>\nint main() { int n = 0; assert(++n); return n; }", "a.cpp")
        .run_isolated("", LIMITS)
        .exit_code
        == 1
    )


def test_windows_compilers_are_ordered_by_version(tmp_path, monkeypatch):
    for version in (9, 13, 8):
        write_wrapper(tmp_path / f"mingw-{version}/g++", "g++", f"-w -U__GNUC__ -D__GNUC__={version}")
    monkeypatch.setattr("banrye.execution.toolchains.c_compilers.INSTALL_DIRECTORIES", [f"{tmp_path}/mingw-*"])
    monkeypatch.setattr("banrye.execution.toolchains.c_compilers.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setenv("PATH", str(tmp_path))
    assert select_compiler("c++").path == tmp_path / "mingw-13/g++"


def test_gcc_15_accepts_legacy_c(program, install_wrapper):
    as_gcc_15 = """case "$*" in *-dM*) set -- -U__GNUC__ -D__GNUC__=15 "$@";; *-fpermissive*) ;;
    *) for word; do shift; [ "$word" = -w ] || set -- "$@" "$word"; done; set -- -Werror=return-type "$@";; esac"""
    install_wrapper("gcc", as_gcc_15)
    source = "int total;\nadd(count) { if (!count) return; total += count; }\nint main() { add(7); return total; }"
    assert program(source, "a.c").run_isolated("", LIMITS).exit_code == 7


@pytest.mark.needs("clang")
def test_long_has_64_bits_where_compiler_gives_it_32(program, install_wrapper):
    """A 32-bit target needs libraries that may be missing, so for that target the code is only type-checked."""
    as_32_bit = """case "$*" in *-dM*) set -- -U__SIZEOF_LONG__ -D__SIZEOF_LONG__=4 "$@";;
    *solution.c*) clang --target=x86_64-w64-mingw32 -fsyntax-only -Werror=format ../../build-1/solution.c || exit;;
    esac"""
    install_wrapper("gcc", as_32_bit)
    source = """
        #include "total.h"
        int printf(const char *, ...);
        _Static_assert(sizeof total == 8 && sizeof(unsigned long) == 8 && sizeof 1L == 8, "");
        _Static_assert(__LONG_MAX__ > 1LL << 62, "");
        int main() { printf("%ld %%ld", total * 1000000000); }
    """
    solution = program(source, "a.c", beside={"total.h": "long total = 3;"})
    assert solution.run_isolated("", LIMITS).stdout == "3000000000 %ld"


TIES = """
    #include <algorithm>
    #include <cstdio>
    #include <queue>
    #include <vector>
    using namespace std;
    struct Item { int key, id; bool operator<(const Item &other) const { return key < other.key; } };
    void print(const vector<Item> &items) { for (Item item : items) printf("%d ", item.id); }
    int main() {
        for (int size : {5, 16, 17, 200, 3000}) {
            vector<Item> items;
            priority_queue<Item> queue;
            for (int id = 0; id < size; id++) {  // at size 3000, this input makes quicksort reach its depth limit
                items.push_back({size < 3000 ? id * id % 7 : min(id, size - id) / 2, id});
                queue.push(items.back());
            }
            for (; !queue.empty(); queue.pop()) printf("%d ", queue.top().id);
            vector<Item> heap = items;
            make_heap(heap.begin(), heap.end()), print(heap), sort_heap(heap.begin(), heap.end()), print(heap);
            sort(items.begin(), items.end()), print(items);
        }
    }
"""


def test_libcxx_orders_ties_like_libstdcxx(program, install_wrapper, libcxx):
    expected = program(TIES, "a.cpp").run_isolated("", LIMITS).stdout.split()
    install_wrapper("clang++", NO_STATIC_LIBRARY, libcxx)
    assert len(expected) == 4 * 3238
    assert program(TIES, "a.cpp").run_isolated("", LIMITS).stdout.split() == expected


@pytest.mark.parametrize(
    "source",
    [
        "#include <iostream>\nusing namespace std;\nint y1 = 3, sort = 4;\nint main() { return y1 + sort; }",
        "#define first X\n#include <queue>\nstd::priority_queue<int> q;\nint main() { return std::make_pair(7, 1).X; }",
    ],
    ids=["clashing global", "macro before headers"],
)
def test_libcxx_accepts_names_that_libstdcxx_accepts(program, install_wrapper, libcxx, source):
    install_wrapper("clang++", NO_STATIC_LIBRARY, libcxx)
    assert program(source, "a.cpp").run_isolated("", LIMITS).exit_code == 7


def test_diagnostics_come_from_standard_with_fewest_errors(program):
    source = "#include <array>\nusing namespace std; int size;\nint main() { size = 3; retrun 0; }"
    with pytest.raises(CompileError, match="retrun") as caught:
        program(source, "a.cpp")
    assert "ambiguous" not in str(caught.value)


@pytest.mark.parametrize(
    "body",
    [
        "vector<int> v(5); int pair[] = {1, v.size()}; return pair[0] + pair[1];",
        "return __gcd(12, 18) * std::__gcd(5LL, 7LL);",
    ],
)
def test_apple_clang_accepts_gcc_compatible_cpp(program, install_wrapper, libcxx, body):
    install_wrapper("clang++", NO_STATIC_LIBRARY, libcxx)
    source = f"#include <algorithm>\n#include <vector>\nusing namespace std;\nint main() {{ {body} }}"
    assert program(source, "a.cpp").run_isolated("", LIMITS).exit_code == 6


@pytest.mark.needs("clang")
def test_clang_accepts_gcc_compatible_c(program, install_wrapper):
    install_wrapper("clang")
    source = """
        int fill(char *row) { memset(row, 6, 9); return; }  // the missing header is an error from Clang 16 on
        int main() { char row[9]; fill(row); return row[8]; }
    """
    assert program(source, "a.c").run_isolated("", LIMITS).exit_code == 6


def test_missing_compiler_error_suggests_command_without_download(program, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("BANRYE_CACHE_DIR", str(tmp_path / "cache"))
    with pytest.raises(BanryeError, match=r"Visual Studio(.|\n)*banrye install-compiler") as caught:
        program(OUT_OF_RANGE, "a.cpp")
    assert caught.value.id == "no_compiler"
    assert not (tmp_path / "cache").exists()


@pytest.mark.needs("javac")
@pytest.mark.parametrize(
    "jdk_home",
    ["Downloads/eclipse-java/eclipse/plugins/org.eclipse.justj.jre.full_21/jre", "AppData/Local/Programs/IDEA/jbr"],
)
def test_jdk_discovery_finds_ide_installation(tmp_path, monkeypatch, jdk_home):
    (directory := tmp_path / jdk_home / "bin").mkdir(parents=True)
    (directory / "javac").symlink_to(shutil.which("javac"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    assert directory / "javac" in find_programs(["javac"], jdks.INSTALL_DIRECTORIES)


def test_jdks_are_ordered_by_version(tmp_path, monkeypatch):
    for directory, version in {"corretto-21": "21.0.2", "corretto-8": "1.8.0_402", "temurin-11": "11"}.items():
        write_script(tmp_path / directory / "bin/java", "")
        write_script(tmp_path / directory / "bin/javac", f"echo javac {version} >&2")
    (tmp_path / "corretto-8/release").write_text('JAVA_VERSION="1.8.0_402"\n')
    monkeypatch.setattr(jdks, "INSTALL_DIRECTORIES", [f"{tmp_path}/*/bin"])
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    assert jdks.find_default_jdk("Main.java").javac == tmp_path / "corretto-21/bin/javac"


@pytest.mark.needs("javac")
@pytest.mark.parametrize(
    ("statement", "error_type"),
    [
        ('"a".repeat(2);', BanryeError),
        ("var n = 1;", BanryeError),
        ("sealed class A {}", BanryeError),
        ('"a".repaet(2);', CompileError),
    ],
)
def test_old_jdk_error_names_required_version(program, tmp_path, monkeypatch, statement, error_type):
    write_wrapper(tmp_path / "jdk/bin/javac", "javac", "--release 8")
    write_wrapper(tmp_path / "jdk/bin/java", "java")
    (tmp_path / "jdk/release").write_text('JAVA_VERSION="1.8.0_402"\n')
    monkeypatch.setattr(jdks, "INSTALL_DIRECTORIES", [])
    monkeypatch.setenv("PATH", str(tmp_path / "jdk/bin"))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    with pytest.raises(error_type, match=r"(?s)feature of Java 1[017], .* is 8:\na\.java:1: |^a\.java:1: .*repaet"):
        program(f"class Main {{ public static void main(String[] args) {{ {statement} }} }}", "a.java")
