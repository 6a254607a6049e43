"""C and C++ in the browser, and hunts that call the worker directly."""

import gc
import shutil
import subprocess
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from web.site_driver import ROOT, click_button, get_editor

import banrye

FIREFOX = "firefox-esr" if shutil.which("firefox-esr") else "firefox"  # Debian's name, and Ubuntu's

pytestmark = pytest.mark.needs("npm", "chromium")

CORRECT_SOURCE = (ROOT / "examples/blizzard/solution.cpp").read_text("utf-8")
FAULTY_SOURCE = CORRECT_SOURCE.replace("size() == n * n - 1", "size() == n * n")
FAULT_LINE = CORRECT_SOURCE[: CORRECT_SOURCE.index("size() == n * n - 1")].count("\n") + 1
TIMEOUT_SECONDS = 300  # only a failing test waits this long
INPUT = "3 1\n1 2 1\n1 0 2\n2 3 1\n1 1\n"

CALL_WORKER = """async (request) => {
    if (!window.worker) {
        const script = `import(${JSON.stringify(new URL("worker.js", location).href)})`;
        const blob = new Blob([script], { type: "text/javascript" });
        window.worker = new Worker(URL.createObjectURL(blob), { type: "module" });
        await new Promise((resolve) => (worker.onmessage = resolve));
    }
    worker.postMessage({ call: "hunt", request });
    return new Promise((resolve, reject) => (worker.onmessage = ({ data }) => {
        if (data.kind === "reply") resolve(JSON.parse(data.json));
        if (data.kind === "error") reject(new Error(data.details));
    }));
}"""


@pytest.fixture(scope="module")
def page(create_page):
    return create_page()


@pytest.fixture(scope="module")
def run_hunt(page, site_url):
    """A function that returns the worker's reply for one input, which skips fuzzing and the instrumented builds."""
    page.goto(site_url + "icon.svg")

    def run_hunt(source, puzzle="blizzard", failing_input=INPUT, timeout_seconds=30):
        return page.evaluate(
            CALL_WORKER,
            {"puzzle": puzzle, "source": source, "timeout_seconds": timeout_seconds, "failing_input": failing_input},
        )

    return run_hunt


def get_actual_output(reply):
    return reply["page"]["hunt"]["actual"]


GCC_DEPENDENT_SOURCE = r"""#include <bits/stdc++.h>
using namespace std;
struct Item { int key, id; bool operator<(const Item &other) const { return key < other.key; } };
int main() {
    long big = 1L << 40, hash = 0;
    for (int size : {5, 16, 17, 200}) {
        vector<Item> items;
        priority_queue<Item> heap;
        for (int id = 0; id < size; id++) items.push_back({id * id % 7, id}), heap.push(items.back());
        priority_queue<Item> built(items.begin(), items.end());
        for (; !built.empty(); built.pop()) hash = (hash * 211 + built.top().id) % 1000000007;
        sort(items.begin(), items.end());
        for (Item item : items) hash = (hash * 211 + item.id * 7 + heap.top().id) % 1000000007, heap.pop();
    }
    printf("%ld %ld %d %d\n", big, hash, LONG_MAX > INT_MAX, __gcd(12, 18));
}
"""


@pytest.mark.needs("g++")
def test_long_width_and_tie_order_match_gcc(run_hunt, tmp_path):
    subprocess.run(["g++", "-xc++", "-", "-o", tmp_path / "a"], input=GCC_DEPENDENT_SOURCE, text=True, check=True)
    assert (
        get_actual_output(run_hunt(GCC_DEPENDENT_SOURCE))
        == subprocess.check_output([tmp_path / "a"], text=True).strip()
    )


def test_global_may_reuse_name_from_header_not_included(run_hunt):
    source = (
        '#include <cstdio>\nusing namespace std;\nint map[2] = {41}, y1 = 1;\nint main() { printf("%d", map[0] + y1); }'
    )
    assert get_actual_output(run_hunt(source)) == "42"


def test_c_with_file_io_and_msvc_extensions_runs(run_hunt):
    source = """#include <stdio.h>
    void main() {
        int new;
        freopen("C:/input.txt", "r", stdin);
        freopen("output.txt", "w", stdout);
        scanf_s("%d", &new);
        printf("%d", new * 100);
    }"""
    reply = run_hunt(source)
    assert get_actual_output(reply) == "300"
    assert len(reply["page"]["warnings"] + reply["page"]["caveats"]) == 4


def test_each_run_starts_with_fresh_memory(run_hunt):
    source = """#include <stdio.h>
    #include <stdlib.h>
    int runs, start = 7;
    int main() { int *heap = malloc(4); printf("%d %d %d", ++runs, ++start, ++*heap); }"""
    assert get_actual_output(run_hunt(source)) == "1 8 1"


def test_correct_program_reading_file_with_freopen_is_not_submittable(run_hunt):
    reply = run_hunt('#include <stdio.h>\nint main() {\nfreopen("input.txt", "r", stdin);\nputs("0"); }')
    assert (reply["page"]["hunt"]["verdict"], reply["line"]) == ("not_submittable", 3)


@pytest.mark.parametrize(
    ("body", "signal"),
    [
        ("volatile int zero = 0; return 7 / zero;", "SIGFPE"),
        ("int *volatile none = 0; none[1] = 1;", "SIGSEGV"),
        ("int *volatile none = 0; none[1] = 0;", "SIGSEGV"),
        ("int *volatile none = 0; return none[300];", "SIGSEGV"),
    ],
)
def test_crash_reports_signal(run_hunt, body, signal):
    hunt = run_hunt(f"int main() {{ {body} }}")["page"]["hunt"]
    assert hunt["verdict"] == "runtime_error"
    assert signal in hunt["prints"]["stderr"]


EMPTY_VECTOR = """#include <cstdio>
#include <vector>
std::vector<int> scores;
int main() {
    int *volatile start = &scores[0];
    printf("%d", scores[0]);
}"""


def test_empty_vector_read_is_crash_with_line(run_hunt):
    reply = run_hunt(EMPTY_VECTOR, failing_input=None)
    assert (reply["page"]["hunt"]["verdict"], reply["line"]) == ("runtime_error", 6)


def test_empty_vector_address_is_no_crash(run_hunt):
    assert run_hunt(EMPTY_VECTOR.replace(", scores[0]", ", 0"))["page"]["hunt"]["verdict"] == "passed"


UNINITIALIZED = """#include <cstdio>
#include <vector>
struct Counter { int value; Counter() {} };
int main() {
    int n; std::vector<int> unused; scanf("%d", &n);
    BODY
}"""


@pytest.mark.parametrize(
    ("body", "expected_message"),
    [
        ('int total; for (int i = 0; i < n; i++) total += i / 9; printf("%d", total);', "line 6, `total`"),
        ('int seen[n][9]; seen[0][0] = 1; printf("%d", seen[n - 1][n]);', "line 6, `seen`"),
        ('volatile unsigned count; while (count--) printf("%999999d", 0); puts("0");', "line 6, `count`"),
        ('Counter counter; printf("%d", counter.value);', "memory that was given no value"),
    ],
    ids=["scalar", "array", "output limit", "field"],
)
def test_uninitialized_read_gets_no_verdict(run_hunt, body, expected_message):
    reply = run_hunt(UNINITIALIZED.replace("BODY", body))
    assert reply["kind"] == "unsupported"
    assert expected_message in reply["message"]["en"]


def test_uninitialized_read_does_not_excuse_wrong_answer(run_hunt):
    assert (
        get_actual_output(run_hunt(UNINITIALIZED.replace("BODY", 'int total; printf("%d", total > 0 ? 6 : 5);'))) == "5"
    )


def test_empty_set_read_gets_no_verdict(run_hunt):
    source = """#include <cstdio>
    #include <set>
    #include <vector>
    std::vector<std::set<int>> cells = {{}, {1}, {2}};
    int main() { std::vector<int> row = {1}; *row.begin() = 0;
    printf("%d", *cells[row[0]].begin()); }"""
    assert "At line 6, it reads the first element of an empty set" in run_hunt(source)["message"]["en"]


def test_cpp20_gets_version_warning(run_hunt):
    source = '#include <cstdio>\nconsteval int get_zero() { return 0; }\nint main() { printf("%d", get_zero()); }'
    [warning] = run_hunt(source)["page"]["warnings"]
    assert "line 2: It needs C++20" in warning["en"]


def test_harmless_out_of_bounds_index_gets_warning(run_hunt):
    reply = run_hunt('#include <stdio.h>\nint n, seen[3];\nint main() { scanf("%d", &n);\nprintf("%d", seen[n] * 0); }')
    assert reply["page"]["hunt"]["verdict"] == "passed"
    assert "line 4: undefined behaviour (index out of bounds)" in reply["page"]["warnings"][0]["en"]


ADJACENT_ARRAYS = """#include <stdio.h>
int before[4], seen[4], after[4], n;
int main() {
    scanf("%d", &n);
    for (int i = 0; i < 4; i++) before[i] = seen[i] = after[i] = n;
    printf("%d", ANSWER);
}"""


@pytest.mark.parametrize("index", ["2 - n", "n + 1"])
def test_failure_caused_by_memory_layout_gets_no_verdict(run_hunt, index):
    reply = run_hunt(ADJACENT_ARRAYS.replace("ANSWER", f"seen[{index}]"))
    assert reply["kind"] == "unsupported"
    assert "At line 6, an index steps outside" in reply["message"]["en"]


def test_out_of_bounds_index_does_not_mask_other_fault(run_hunt):
    assert get_actual_output(run_hunt(ADJACENT_ARRAYS.replace("ANSWER", "seen[2 - n] + 5"))) == "8"


@pytest.mark.parametrize(("use", "kind"), [("total += item", "result"), ("total = item", "unsupported")])
def test_unordered_container_withholds_verdict_only_if_order_matters(run_hunt, use, kind):
    source = """#include <cstdio>
    #include <unordered_set>
    std::unordered_set<int> items = {7, 8};
    int main() { int total = 0; for (int item : items) USE; printf("%d", total); }"""
    assert run_hunt(source.replace("USE", use))["kind"] == kind


def test_macro_before_headers_applies_to_library_names(run_hunt):
    source = """#define first X
    #include <cstdio>
    #include <utility>
    int main() { printf("%d", std::make_pair(7, 8).X); }"""
    assert get_actual_output(run_hunt(source)) == "7"


def test_compile_error_reports_line_without_puzzle(run_hunt):
    reply = run_hunt("#include <iostream>\nint main() {\n  int a = 1\n}", puzzle=None)
    assert (reply["page"]["hunt"]["verdict"], reply["line"], reply["puzzle"]) == ("compile_error", 3, None)


@pytest.mark.parametrize(
    ("source", "expected_message"),
    [
        ("#include <stdlib.h>\nint main() { return system(0); }", "can't build"),
        ('#include <stdio.h>\nint main() { long long a = 5;\nprintf("%d %d", a, a); }', "At line 3, printf"),
    ],
)
def test_nonportable_code_gets_no_verdict(run_hunt, source, expected_message):
    reply = run_hunt(source)
    assert reply["kind"] == "unsupported"
    assert expected_message in reply["message"]["en"]


def test_stack_overflow_gets_no_verdict(run_hunt):
    reply = run_hunt("int main() { static volatile int depth; if (++depth < 1000000) main(); depth--; }")
    assert (reply["kind"], reply["reason"]) == ("stopped", "stack")


@pytest.mark.parametrize(
    "source",
    [
        "int main() {\n  volatile int turn = 0;\n  while (turn >= 0) {\n    turn ^= 1;\n  }\n}",
        "turn = 0\n\nwhile turn >= 0:\n    turn ^= 1\n",
    ],
)
def test_infinite_loop_reports_line(run_hunt, source):
    reply = run_hunt(source, timeout_seconds=3)
    assert (reply["kind"], reply["reason"], reply["line"]) == ("stopped", "slow", 3)


def test_cpp_hunt_with_cached_compiler_reports_counterexample_line_and_repair(run_hunt, page, site_url):
    run_hunt("int main() {}")
    page.context.route("**/*.bin", lambda route: route.abort())
    hosts = set()
    page.context.on("request", lambda request: hosts.add(urlsplit(request.url.removeprefix("blob:")).netloc))
    page.goto(site_url)
    get_editor(page).fill(FAULTY_SOURCE)
    click_button(page, "Find a counterexample")
    page.locator(".progress").wait_for(state="detached", timeout=1000 * TIMEOUT_SECONDS)
    output = page.locator(".output:visible")
    expect(output).to_contain_text("Wrong answer")
    text = page.get_by_test_id("counterexample-input").text_content()
    assert output.locator(".answers pre").first.text_content() == banrye.solve("blizzard", text).strip()
    expect(output).to_contain_text(f"line {FAULT_LINE}")
    expect(output.locator("details", has_text="pairs.size() == n * n)")).to_have_count(1)
    assert hosts == {urlsplit(site_url).netloc}


@pytest.mark.needs(FIREFOX)
def test_cpp_hunt_in_firefox_reports_counterexample_and_line(site_url, tmp_path):
    """Playwright drives only a Firefox of its own."""
    from marionette_driver.marionette import Marionette

    options = {"headless": True, "port": 0, "workspace": str(tmp_path), "gecko_log": str(tmp_path / "log")}
    firefox = Marionette(bin=shutil.which(FIREFOX), prefs={"ui.prefersReducedMotion": 1}, **options)
    try:
        firefox.start_session()
        firefox.timeout.implicit = TIMEOUT_SECONDS
        firefox.navigate(site_url)
        firefox.find_element("css selector", ".cm-content").click()
        firefox.execute_script("document.execCommand('insertText', false, arguments[0])", [FAULTY_SOURCE])
        firefox.find_element("xpath", "//button[normalize-space() = 'Find a counterexample']").click()
        text = firefox.find_element("css selector", "[data-testid=counterexample-input]").get_property("textContent")
        assert firefox.find_element("css selector", ".answers pre").text == banrye.solve("blizzard", text).strip()
        assert firefox.find_element("xpath", f"//*[contains(@class, 'output')][contains(., 'line {FAULT_LINE}')]")
    finally:
        firefox.cleanup()
        del firefox
        gc.collect()  # otherwise its profile is removed during interpreter shutdown, which is too late
