"""The top of a hunt's page describes a crash or a timeout."""

from functools import partial

import pytest
from commands import write_file
from playwright.sync_api import expect

from banrye.engine.pipeline import Engine
from banrye.execution import open_program
from banrye.model.results import Counterexample
from banrye.model.settings import Phase, Settings
from banrye.puzzles import find_puzzle
from banrye.reporting.crash_summary import summarize_crash
from banrye.reporting.page_data import build_hunt_data

INPUT = "1\n1 7\n"


def build_page_data(directory, source, **options):
    puzzle = find_puzzle("resignation")
    settings = Settings(input=INPUT, phases=Phase.LOCALIZATION | Phase.PROFILING, **options)
    result = Engine(partial(open_program, write_file(directory, "a.py", source)), settings, puzzle).collect_result()
    return build_hunt_data(puzzle, result, "a.py")


@pytest.mark.needs("chromium")
def test_crash_page_shows_exception_and_line_first(open_page, tmp_path):
    page = open_page(build_page_data(tmp_path, "days = [0] * int(input())\nprint(days[99])\n"), width=390)
    for selector, expected_text in (".exception", "IndexError: list index out of range"), (".here", "print(days[99])"):
        expect(page.locator(selector)).to_have_text(expected_text)
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)


@pytest.mark.needs("chromium")
def test_infinite_loop_page_shows_input_and_line_first(open_page, tmp_path):
    data = build_page_data(tmp_path, "days = int(input())\nwhile days: days += 1\n", time_limit=0.5)
    page = open_page(data, width=390)
    for selector, expected_text in (".finding .text pre", data["input"]), (".here", "while days: days += 1"):
        expect(page.locator(selector)).to_have_text(expected_text)
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)
    expect(page.locator(".finding")).to_contain_text("It never leaves the loop at line 2.")


TRACEBACK = 'Traceback (most recent call last):\n  File "a.py", line 2, in <module>\n    f()\n'
UNCAUGHT = "terminate called after throwing an instance of 'std::out_of_range'\n  what():  vector"


@pytest.mark.parametrize(
    ("stderr", "expected_text"),
    [
        (f"debug{TRACEBACK}KeyError: 3\n\nDuring handling\n\n{TRACEBACK}ValueError: x\n", "ValueError: x"),
        ('1 2\nException in thread "main" java.lang.Error: 5\n\tat Main.main(Main.java:3)\n', "java.lang.Error: 5"),
        (f"1 2\n{UNCAUGHT}\nSIGABRT: aborted\n", UNCAUGHT),
        ("1 2\nSIGFPE: division by zero\n", "SIGFPE: division by zero"),
        ("", "exit code 3"),
    ],
    ids=["python", "java", "c++", "signal", "silent"],
)
def test_crash_summary_skips_debug_output(stderr, expected_text):
    assert (
        summarize_crash(Counterexample(input=INPUT, expected="7", actual="", stderr=stderr, exit_code=3)).en
        == expected_text
    )
