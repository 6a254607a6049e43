"""The built site in a real Chromium, served under a sub-path. Pages are shared, because each loads its own Python."""

import re
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from engine.test_twins import NO_GRAVITY
from mended import OFF_BY_ONE
from playwright.sync_api import expect
from web.site_driver import (
    ROOT,
    check_input,
    click_button,
    drop_file,
    get_editor,
    get_input_field,
    run_hunt,
    select_puzzle,
    serve_directory,
    submit_code,
    wait_for_result,
)

import banrye
from banrye.generation.corpus import load_corpus_inputs
from banrye.puzzles import find_puzzle

pytestmark = pytest.mark.needs("chromium", "npm")

FAULTY_PATH = ROOT / "examples/blizzard/wrong.py"
FAULTY_SOURCE = FAULTY_PATH.read_text("utf-8")
SAMPLE = (ROOT / "examples/blizzard/sample.in").read_text("utf-8")
CORRECT_SOURCE = OFF_BY_ONE.replace("days < n", "days <= n")
CHEAP_PUZZLE = "resignation"  # its hunts cost a fraction of blizzard's

OVERFLOW = """
import functools, sys
sys.setrecursionlimit(10**6)
@functools.cache
def depth(n):
    return n and depth(n - 1) + 1
"""

# It clicks within the page: on a busy machine, the hunt can end before a click from the test arrives.
STOP_AT_COUNTEREXAMPLE = """() => new Promise((resolve, reject) => {
    const observer = new MutationObserver(stopIfFound);
    function stopIfFound() {
        const stop = [...document.querySelectorAll("button")].find(
            (button) => button.textContent.trim() === "Stop" && button.checkVisibility(),
        );
        if (stop && !document.querySelector("[data-testid=counterexample-input]")) return;
        observer.disconnect();
        if (stop) resolve(stop.click());
        else reject(new Error("the hunt ended before it was stopped"));
    }
    observer.observe(document.body, { childList: true, subtree: true });
    stopIfFound();
})"""


@pytest.fixture(scope="module")
def shared_page(site_url, create_page):
    page = create_page()
    page.goto(site_url)
    return page


@pytest.fixture
def page(shared_page):
    errors = []

    def record_error(error):
        errors.append(error)

    shared_page.on("pageerror", record_error)
    shared_page.get_by_role("tab", name="Test a solution").click()
    select_puzzle(shared_page, CHEAP_PUZZLE)
    yield shared_page
    shared_page.remove_listener("pageerror", record_error)
    assert not errors


def get_counterexample_input(page):
    return page.get_by_test_id("counterexample-input").text_content()


def get_answers(output):
    return output.locator(".answers pre").all_text_contents()


def read_clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


def test_faulty_example_matches_api_result(page):
    select_puzzle(page, "")
    click_button(page, "Try a wrong example")
    output = wait_for_result(page)
    expect(output.get_by_test_id("result-puzzle")).to_have_text("Wizard Shark and Blizzard (21611)")
    cases, seed = map(int, re.findall(r"\d+", output.locator(".facts small").text_content()))
    api_result = banrye.hunt("blizzard", FAULTY_PATH, seed=seed)

    counterexample = api_result.counterexample
    assert (cases, get_counterexample_input(page), get_answers(output)) == (
        api_result.cases_run,
        counterexample.input,
        [counterexample.expected, counterexample.actual],
    )
    expect(page.locator(".editor .marked")).to_have_text(FAULTY_SOURCE.split("\n")[api_result.look_at.line - 1])
    expect(output.locator(".games.two .board canvas")).to_have_count(2)
    cause = output.get_by_text(api_result.mistakes[0].explanation.en)
    expect(cause).to_be_hidden()
    output.get_by_text("Show the cause").click()
    expect(cause).to_be_visible()
    click_button(page, "Copy the input")
    assert read_clipboard(page) == counterexample.input


def test_apply_button_patches_code_and_keeps_old_draft(page):
    output = run_hunt(page, OFF_BY_ONE)
    expect(output.locator("ins")).to_be_hidden()
    output.get_by_text("Show a tested repair").click()
    click_button(page, "Apply it to my code")
    expect(page.locator(".editor .marked")).to_contain_text("if day + days <= n:  # 퇴사")
    page.get_by_label("Saved versions").select_option(index=1)
    expect(get_editor(page)).to_contain_text("if day + days < n:")


def test_stop_keeps_counterexample(page):
    select_puzzle(page, "blizzard")
    submit_code(page, "while '__probe__' in globals():\n    pass\n" + FAULTY_SOURCE)
    page.evaluate(STOP_AT_COUNTEREXAMPLE)
    expected, actual = get_answers(wait_for_result(page))
    assert banrye.solve("blizzard", get_counterexample_input(page)) == expected != actual


def test_switching_locale_keeps_result(page):
    output = run_hunt(page, "print(-1)")
    before = get_counterexample_input(page), get_answers(output)
    click_button(page, "한국어")
    try:
        expect(output).to_contain_text("내 풀이의 출력")
        expect(page.get_by_role("textbox", name="내 코드")).to_be_visible()
        assert (get_counterexample_input(page), get_answers(output)) == before
    finally:
        click_button(page, "English")
    expect(output).to_contain_text("Your program's output")


def test_slow_correct_program_passes_without_state_leaks(page):
    """Each assertion in the program fails if state leaks from the previous run."""
    state_leaking_prefix = """
import builtins, collections, decimal, io, os, sys, textwrap, time, zlib
assert "seen" not in globals() and not hasattr(builtins, "seen") and not hasattr(collections, "seen")
assert not hasattr(zlib, "seen") and "SEEN" not in os.environ
assert sys.getrecursionlimit() == 1000 and decimal.getcontext().prec == 28
seen = builtins.seen = collections.seen = zlib.seen = os.environ["SEEN"] = "yes"
sys.setrecursionlimit(50_000)
decimal.getcontext().prec = 3
def down(n):
    return n and down(n - 1)
down(5000)
text = sys.stdin.read()
sys.stdin = io.StringIO(text)
if text == {first!r}:
    time.sleep(2.5)
"""
    first = next(iter(load_corpus_inputs(CHEAP_PUZZLE).values()))
    output = run_hunt(page, state_leaking_prefix.format(first=first) + CORRECT_SOURCE)
    expect(output).to_contain_text("No counterexample in")
    # The sleeps may cause the warning about a low test count, but none about speed.
    expect(output.locator(".warning", has_not_text="too few to mean much")).to_have_count(0)
    expect(page.get_by_test_id("counterexample-input")).to_have_count(0)


def test_correct_program_reading_file_is_not_submittable(page):
    output = run_hunt(page, "import sys\nsys.stdin = open('input.txt')\n" + CORRECT_SOURCE)
    expect(output.locator(".verdict")).to_contain_text("Not submittable")
    expect(output.locator(".finding.passed")).to_have_count(0)
    expect(output).to_contain_text("reads a file")
    expect(page.locator(".editor .marked")).to_have_text("sys.stdin = open('input.txt')")


def test_solution_of_twin_puzzle_gets_other_puzzle_caveat(page):
    select_puzzle(page, "monomino-domino")
    submit_code(page, NO_GRAVITY)
    page.evaluate(STOP_AT_COUNTEREXAMPLE)  # the caveat comes with the verdict, before the repair search
    output = wait_for_result(page)
    expect(output.locator(".verdict")).to_contain_text("Wrong answer")
    expect(output.locator(".warning").first).to_contain_text(find_puzzle("monomino-domino-2").metadata.title.en)


@pytest.mark.parametrize(
    "read", ["open(0).read()", "sys.stdin.buffer.read().decode()", "sys.stdin.readline()", "open('input.txt').read()"]
)
def test_every_read_method_receives_input(page, read):
    output = run_hunt(page, f"import sys\nprint(-int({read}.split()[0]))\n")
    assert get_answers(output)[1] == "-" + get_counterexample_input(page).split()[0]


def test_crash_shows_error_and_line(page):
    output = run_hunt(page, "def first(row):\n    return row[0]\n\nprint(first([]))\n")
    expect(output).to_contain_text("Runtime error")
    expect(output).to_contain_text("IndexError: list index out of range")
    expect(page.locator(".editor .marked")).to_have_text("return row[0]")
    assert banrye.validate(CHEAP_PUZZLE, get_counterexample_input(page)).legal


def test_syntax_error_marks_line(page):
    expect(run_hunt(page, "n = 1\nif n\n    print(n)\n")).to_contain_text("SyntaxError")
    expect(page.locator(".editor .marked")).to_have_text("if n")


def test_replacing_long_code_removes_all_lines(page):
    """The selection and the input event occur in one task, so the editor cannot render between them."""
    drop_file(page, "long.py", b"old = 1\n" * 500)
    expect(get_editor(page)).to_contain_text("old = 1")
    get_editor(page).evaluate(
        """element => {
            getSelection().selectAllChildren(element);
            const typing = { inputType: "insertText", data: "new = 1\\nnew = 2", bubbles: true, cancelable: true };
            element.dispatchEvent(new InputEvent("beforeinput", typing));
        }"""
    )
    expect(page.locator(".cm-line")).to_have_text(["new = 1", "new = 2"])


def test_markup_in_output_is_escaped(page):
    markup = "<img src=x onerror=alert()><b>bold</b></pre><script>alert()</script>"
    output = run_hunt(page, f"print({markup!r})\nraise ValueError({markup!r})\n")
    assert get_answers(output)[1] == markup
    expect(output).to_contain_text(f"ValueError: {markup}")
    expect(output.locator("img, b, script")).to_have_count(0)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("import threading\ntry:\n    threading.Thread(target=print).start()\nexcept:\n    pass\n", "uses threads"),
        ("import numpy\nnumpy.zeros(1)\n", "uses the module numpy, which is not in Python's standard library"),
        ("import tkinter\n", "That doesn't make it wrong"),
        ("rows = [0] * 300_000_000\n", "ran out of memory"),
        (OVERFLOW + "depth(50_000)\n", "too deep for a browser"),
    ],
    ids=["threads", "module", "standard module", "memory", "stack"],
)
def test_browser_limitation_gets_no_verdict(page, code, message):
    output = run_hunt(page, code)
    expect(output).to_contain_text(message)
    expect(output.get_by_role("link", name="Download banrye")).to_be_visible()
    expect(output.locator(".verdict")).to_have_count(0)


@pytest.mark.parametrize(
    ("line", "suggestion"),
    [("from collection import deque", "collections"), ("import heap", "heapq"), ("from Queue import Queue", "queue")],
)
def test_misspelled_module_gets_suggestion(page, line, suggestion):
    output = run_hunt(page, f"import sys\n{line}\n")
    assert f"Did you mean {suggestion}?" in output.text_content()
    expect(output).not_to_contain_text("make it wrong")
    expect(page.locator(".editor .marked")).to_have_text(line)


def test_python_loads_without_wasm_content_type(page, site_url):
    assert (
        page.request.head(site_url + "pyodide/pyodide.asm.wasm").headers["content-type"] == "application/octet-stream"
    )
    assert "SyntaxError" in run_hunt(page, "print(").text_content()


def test_counterexample_survives_worker_crash_during_localization(page):
    select_puzzle(page, "blizzard")
    output = run_hunt(page, OVERFLOW + "if '__probe__' in globals():\n    depth(50_000)\n" + FAULTY_SOURCE)
    expect(output).to_contain_text("The counterexample still holds")
    expected, actual = get_answers(output)
    assert banrye.solve("blizzard", get_counterexample_input(page)) == expected != actual


def test_infinite_loops_during_reduction_do_not_block_counterexample(page):
    corpus = list(load_corpus_inputs(CHEAP_PUZZLE).values())
    output = run_hunt(page, f"text = open(0).read()\nwhile text not in {corpus!r}:\n    pass\nprint(-1)\n")
    assert (get_counterexample_input(page) in corpus, get_answers(output)[1]) == (True, "-1")
    expect(output).not_to_contain_text("had to be stopped")


def test_cross_origin_request_is_blocked(page, site_url, tmp_path):
    def request_url(url):
        code = f"import js\nr = js.XMLHttpRequest.new()\nr.open('GET', {url!r}, False)\nr.send()\nprint(-r.status)\n"
        return run_hunt(page, code)

    assert get_answers(request_url(site_url + "icon.svg"))[1] == "-200"
    with serve_directory(tmp_path) as other_server:
        expect(request_url(other_server.url)).to_contain_text("NetworkError")
        assert other_server.requested_paths == []


@pytest.mark.parametrize(("name", "file"), [("풀이.java", "풀이.java"), ("a b;c.java", "Main.java")])
def test_java_command_uses_shell_safe_file_name(page, name, file):
    get_editor(page).fill("")
    drop_file(page, name, (ROOT / "examples/blizzard/Main.java").read_bytes())
    expect(get_editor(page)).to_contain_text("import java")
    click_button(page, "Find a counterexample")
    wait_for_result(page).get_by_label("Your system").select_option("Windows")
    expect(wait_for_result(page).locator("code").last).to_have_text(f"py start.py hunt {CHEAP_PUZZLE} {file}")


def test_puzzle_is_identified_and_displayed(page):
    select_puzzle(page, "")
    output = run_hunt(page, OFF_BY_ONE)
    puzzle_label = output.get_by_test_id("result-puzzle")
    expect(puzzle_label).to_contain_text("Worked out from your code")
    name = puzzle_label.get_by_role("link", name=find_puzzle(CHEAP_PUZZLE).metadata.title.en)
    assert name.get_attribute("href") == f"{page.url}?puzzle={CHEAP_PUZZLE}"
    assert banrye.solve(CHEAP_PUZZLE, get_counterexample_input(page)) == get_answers(output)[0]


def test_unidentified_code_prompts_for_puzzle_and_is_kept(page):
    select_puzzle(page, "")
    expect(run_hunt(page, "print('hello')")).to_contain_text("Which puzzle is this for?")
    click_button(page, "Search the list")
    page.keyboard.type("14501\n")
    click_button(page, "Find a counterexample")
    assert get_answers(wait_for_result(page))[1] == "hello"
    expect(page.get_by_test_id("result-puzzle")).to_have_text(f"{find_puzzle(CHEAP_PUZZLE).metadata.title.en} (14501)")


def test_ambiguous_code_offers_candidates_and_is_kept(page):
    select_puzzle(page, "")
    output = run_hunt(page, "print(int(input()))")  # right on a few inputs of some puzzles
    expect(output).to_contain_text("Which puzzle is this for?")
    candidate_button = output.get_by_role("button").first
    name = candidate_button.text_content()
    candidate_button.click()
    expect(wait_for_result(page).get_by_test_id("result-puzzle")).to_have_text(name)
    expect(page.locator("#puzzle option:checked")).to_have_text(name)
    expect(get_editor(page)).to_have_text("print(int(input()))")


def test_result_is_marked_stale_after_edit_and_cleared_with_code(page):
    output = run_hunt(page, "a = 1\nb = 2\nprint(a + b")
    note = output.get_by_text("for the code before your edit")
    expect(note).to_be_hidden()
    get_editor(page).press("End")
    get_editor(page).press("x")
    expect(note).to_be_visible()
    get_editor(page).press("Backspace")
    expect(note).to_be_hidden()
    expect(output).to_contain_text("SyntaxError")
    get_editor(page).fill("other = 1")
    expect(output).not_to_contain_text("SyntaxError")


def test_no_break_spaces_are_reported_and_replaced(page):
    output = run_hunt(page, "if True:\n\xa0\xa0print(-1)\n")
    expect(output).to_contain_text("Line 2 has a special space")
    click_button(page, "Replace them and test again")
    assert get_answers(wait_for_result(page))[1] == "-1"
    expect(page.get_by_text("special space")).to_have_count(0)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_dropped_file_encoding_is_detected(page, encoding):
    get_editor(page).fill("old")
    drop_file(page, "a.py", "# 똠방각하 구슬\r\nprint(1)\r\n".encode(encoding))
    expect(get_editor(page)).to_contain_text("구슬")
    assert page.locator(".cm-line").all_text_contents() == ["# 똠방각하 구슬", "print(1)", ""]


def test_binary_file_is_rejected_and_code_is_kept(page):
    get_editor(page).fill("mine")
    drop_file(page, "a.exe", b"MZ\0\0\x90")
    expect(wait_for_result(page)).to_contain_text("not a text file")
    expect(get_editor(page)).to_have_text("mine")


def test_stop_cancels_hunt(fresh_page, site_url):
    fresh_page.goto(site_url)
    submit_code(fresh_page, "print(-1)")
    click_button(fresh_page, "Stop")
    expect(wait_for_result(fresh_page)).to_have_text("Stopped.")


@pytest.mark.parametrize(
    "text", ["3 1\n1 1 1\n1 0 1\n1 1 1\n1 1\n", "3 1\n0 0 0\n"], ids=["violated constraint", "truncated"]
)
def test_invalid_input_shows_validation_errors(page, text):
    select_puzzle(page, "blizzard")
    output = check_input(page, text)
    expect(output).to_contain_text("The input is not legal")
    reasons = [problem.message.en for problem in banrye.validate("blizzard", text).problems]
    assert output.locator(".box li").all_text_contents() == reasons != []


def test_generated_input_is_valid_and_replays(page):
    select_puzzle(page, "blizzard")
    page.get_by_role("tab", name="Replay an input").click()
    page.get_by_label("Kind to generate").select_option("largest")
    click_button(page, "Generate")
    output = wait_for_result(page)
    text = get_input_field(page).input_value()
    assert text.startswith("49 100\n")
    expect(output).to_contain_text("The input is legal")
    expect(page.get_by_test_id("answer")).to_have_text(banrye.solve("blizzard", text))
    expect(output.locator(".board canvas")).to_be_visible()


def test_url_and_result_track_input_and_keys_control_replay(page, site_url):
    first, second = "1\n1 5\n", "2\n1 3\n1 4\n"
    page.goto(f"{site_url}?puzzle={CHEAP_PUZZLE}#{urlencode({'input': first})}")
    expect(page.get_by_test_id("answer")).to_have_text("5")
    get_input_field(page).fill(second)
    expect(page.get_by_test_id("answer")).to_have_count(0)
    assert "#" not in page.url
    click_button(page, "Check and replay")
    expect(page.get_by_test_id("answer")).to_have_text("7")
    assert parse_qs(urlsplit(page.url).fragment) == {"input": [second.rstrip()]}
    page.keyboard.press("ArrowRight")
    expect(page.locator(".banrye-viewer:visible")).to_have_attribute("data-step", "1")
    page.go_back()
    expect(page.get_by_test_id("answer")).to_have_text("5")


def test_shared_link_contains_only_puzzle_and_input(page, site_url, create_page):
    select_puzzle(page, "blizzard")
    get_editor(page).fill("secret = 1")
    check_input(page, "a secret title\n" + SAMPLE)
    click_button(page, "Copy a link")
    link = read_clipboard(page)
    parts = urlsplit(link)
    assert link.startswith(site_url + "?")
    assert parse_qs(parts.query) | parse_qs(parts.fragment) == {"puzzle": ["blizzard"], "input": [SAMPLE.rstrip()]}

    recipient_page = create_page("ko-KR", viewport={"width": 360, "height": 740})
    requested = []
    recipient_page.context.on("request", lambda request: requested.append(request.url))
    recipient_page.goto(link)
    expect(recipient_page.get_by_test_id("answer")).to_have_text(banrye.solve("blizzard", SAMPLE))
    expect(wait_for_result(recipient_page)).to_contain_text("조건에 맞는 입력입니다")
    assert recipient_page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert site_url + "banrye.zip" in requested
    assert [url for url in requested if not url.startswith((site_url, "blob:"))] == []

    recipient_page.goto(f"{site_url}?puzzle=blizzard#{urlencode({'input': 'print(1)', 'code': 'print(2)'})}")
    expect(wait_for_result(recipient_page)).to_contain_text("조건에 맞지 않는 입력입니다")
    recipient_page.get_by_role("tab", name="풀이 검사").click()
    expect(recipient_page.get_by_role("textbox", name="내 코드")).not_to_contain_text("print")
    recipient_page.context.close()


def test_draft_typed_during_loading_survives_reload_and_example(fresh_page, site_url):
    fresh_page.goto(site_url)
    get_editor(fresh_page).press_sequentially("mine = 1")
    click_button(fresh_page, "Try a wrong example")
    expect(fresh_page.get_by_role("status")).to_have_text("Loading Python")
    fresh_page.reload()
    click_button(fresh_page, "Back to my code")
    fresh_page.reload()
    expect(get_editor(fresh_page)).to_have_text("mine = 1")


def test_failed_download_is_retried_and_infinite_loop_is_stopped(site_url, create_page):
    page = create_page()
    page.clock.install()
    page.context.route("**/*.wasm", lambda route: route.abort())
    page.goto(f"{site_url}?puzzle={CHEAP_PUZZLE}")
    expect(run_hunt(page, "print(-1)")).to_contain_text("Check the connection")
    page.context.unroute("**/*.wasm")
    # This loop never polls for signals, so only the page's watchdog ends it, and always on the first input. A loop that
    # the worker can interrupt would move on to a probe with a case count, which is not a valid input.
    submit_code(page, "import itertools\nsum(itertools.repeat(0))\n")
    while page.locator(".progress").count():
        page.clock.fast_forward(10_000)
        page.wait_for_timeout(300)
    expect(wait_for_result(page)).to_contain_text("may be slow or endless")
    expect(wait_for_result(page).locator(".verdict")).to_have_count(0)
    assert banrye.validate(CHEAP_PUZZLE, get_counterexample_input(page)).legal
    page.context.close()
