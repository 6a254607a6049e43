"""How a hunt's findings are reported: their order, after Ctrl-C, and as a `--mended` file."""

import codecs
import json
import os
import shlex
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from commands import WRONG_BLIZZARD, run_banrye, run_banrye_json, write_file
from hypothesis import given, settings
from hypothesis import strategies as st
from mended import LINES, NEW_LINE, OFF_BY_ONE, create_full_result, extract_finding

from banrye.cli.outputs import OutputFiles
from banrye.cli.reporting import OutputOptions, report_hunt, write_patched_file
from banrye.engine.pipeline import Engine
from banrye.model.errors import Notice, PuzzleMismatch
from banrye.model.findings import CauseFound, LocationFound, PuzzleSelected, RepairFound, VerdictReached
from banrye.model.program import Verdict
from banrye.model.results import Edit, HuntResult, Repair
from banrye.model.settings import Settings
from banrye.model.text import Text
from banrye.reporting.listing import apply_repair, build_diff_rows

FULL_RESULT = create_full_result()


def report_findings(findings):
    """Report a hunt whose engine yields `findings`, and return the exit code."""
    engine = Engine(open_program=None, settings=Settings())
    engine.run = lambda: (finding for finding in findings)
    return report_hunt(engine, Path("a.py"), OutputOptions())


def report_full_result():
    return report_findings(extract_finding(kind, FULL_RESULT) for kind in (VerdictReached, RepairFound))


def test_each_finding_is_printed_once_on_arrival(capsys):
    stages = []

    def generate_findings():
        yield PuzzleSelected(puzzle_id="blizzard", selection_note=None)
        for finding_class in VerdictReached, CauseFound:
            yield extract_finding(finding_class, replace(FULL_RESULT, look_at=None))
            stages.append(capsys.readouterr().out)
        yield LocationFound(look_at=replace(FULL_RESULT.look_at, line=19))
        yield extract_finding(RepairFound, FULL_RESULT)

    assert report_findings(generate_findings()) == 1
    counterexample, cause, rest = *stages, capsys.readouterr().out
    assert counterexample.startswith("Wrong answer")
    assert counterexample.endswith("Your output:  12\n")
    assert cause == "\nAfter turn 1, `board[0][2]` is 3.\n"
    assert rest.startswith("\nLook at line 64, in `regroup`.")
    assert f"\n> 64 | {LINES[63]}\n" in rest
    assert rest.endswith(
        f"+    | {NEW_LINE.strip()}\n  64 |     {LINES[63].strip()}\n"
        "With this change it passed 1,234 inputs. That is no proof that it is right.\n"
    )


def test_only_mismatch_warning_precedes_verdict(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stderr", sys.stdout)
    warnings = [
        Notice("case_label", Text("Label.", "")),
        PuzzleMismatch("other_puzzle", Text("Mismatch.", ""), Text("", "")),
    ]
    result = HuntResult(verdict=Verdict.PASSED, cases_run=1, seed=1, warnings=warnings)
    assert report_findings([extract_finding(VerdictReached, result)]) == 0
    first, second, *_, last = capsys.readouterr().out.splitlines()
    assert (first, second[:17], last) == ("Warning: Mismatch.", "No counterexample", "Warning: Label.")


def test_printed_replay_command_runs(tmp_path):
    given_input = write_file(tmp_path, "x.in", FULL_RESULT.counterexample.input)
    solution = write_file(tmp_path, "a $b.py", "print(12)")
    report = run_banrye("hunt", "blizzard", solution, "--input", given_input, "--no-spoilers").stdout
    python, *arguments = shlex.split(command := report.splitlines()[-1])
    assert (python, command.replace(" ", "").replace("-", "").isalpha()) == ("python", True)
    exit_code, replay = run_banrye_json(*arguments[2:])
    assert (exit_code, f"Right answer: {replay['answer']}\n" in report) == (0, True)
    assert run_banrye_json("replay", "blizzard", "--found", "../x.in")[1]["error"]["id"] == "unknown_counterexample"


def test_interrupt_keeps_partial_result(tmp_path):
    """SIGINT is raised right after the verdict, so that the test needs no timing."""
    solution = write_file(tmp_path, "a.py", WRONG_BLIZZARD)
    driver = """
import signal
from banrye.cli import main
from banrye.engine.explanation import Explainer
signal.signal(signal.SIGINT, signal.default_int_handler)
Explainer.explain_verdict = lambda *_: signal.raise_signal(signal.SIGINT)
main()
"""
    files = [
        "--input",
        write_file(tmp_path, "x.in", FULL_RESULT.counterexample.input),
        "-o",
        "a.in",
        "--html",
        "a.html",
    ]
    command = [sys.executable, "-c", driver, "hunt", "blizzard", solution, *files, "--json"]
    process = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    result = json.loads(process.stdout)
    assert (process.returncode, result["verdict"], result["warnings"][-1]["id"]) == (130, "wrong_answer", "interrupted")
    assert (tmp_path / "a.in").read_text() == result["counterexample"]["input"]
    assert (tmp_path / "a.html").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("key", "is_shown"), [(b"\r", True), (b"q", False), (b"\x03", False)])
def test_repair_waits_for_enter_at_terminal(key, is_shown):
    import termios

    driver = "from cli.test_reporting import *; sys.exit(report_full_result())"
    controller, terminal = os.openpty()
    popen_options = {"cwd": Path(__file__).parents[1], "stdin": terminal, "stdout": terminal, "stderr": terminal}
    with subprocess.Popen([sys.executable, "-c", driver], **popen_options) as process:
        while termios.tcgetattr(terminal)[3] & termios.ICANON:  # until it waits for a key
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.05)
        os.write(controller, key)
    os.write(terminal, b"END")
    screen = b""
    while not screen.endswith(b"END"):
        screen += os.read(controller, 10_000)
    os.close(controller)
    os.close(terminal)
    assert (process.returncode, b"Press Enter" in screen, b"clear(" in screen) == (1, True, is_shown)


@pytest.mark.parametrize(
    ("bom", "encoding", "line_ending"),
    [
        (b"", "utf-8", "\n"),
        (b"", "cp949", "\r\n"),
        (codecs.BOM_UTF8, "utf-8", "\r\n"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "\r"),
    ],
)
def test_mended_file_keeps_encoding_and_line_endings(tmp_path, bom, encoding, line_ending):
    source = "a = 1\nb = 2  # 구슬을 굴린다\nprint(b)"
    (tmp_path / "a.py").write_bytes(original := bom + source.replace("\n", line_ending).encode(encoding))
    edits = [Edit(line=1, old="a = 1", new=""), Edit(line=3, old="print(b)", new="b += 1\nprint(b)")]
    write_patched_file(
        tmp_path / "b.py",
        tmp_path / "a.py",
        replace(FULL_RESULT, source=source, repair=Repair(edits=edits, cases_passed=1)),
        OutputFiles(),
    )
    assert (tmp_path / "b.py").read_bytes() == bom + line_ending.join(
        ["b = 2  # 구슬을 굴린다", "b += 1", "print(b)"]
    ).encode(encoding)
    assert (tmp_path / "a.py").read_bytes() == original


def test_repair_is_written_unless_no_spoilers(tmp_path):
    solution = write_file(tmp_path, "a.py", OFF_BY_ONE)
    assert "<= n" in run_banrye("hunt", "14501", solution, "--mended", tmp_path / "b.py").stdout
    assert (tmp_path / "b.py").read_text("utf-8") == OFF_BY_ONE.replace("< n", "<= n")
    assert run_banrye_json("hunt", "14501", solution, "--no-spoilers")[1]["repair"] is None


def test_mended_replaces_only_unchanged_output(tmp_path):
    solution, copy = write_file(tmp_path, "a.py", WRONG_BLIZZARD), tmp_path / "b.py"
    write_patched_file(copy, solution, FULL_RESULT, OutputFiles())
    OutputFiles().add_output(copy)
    (user_copy := tmp_path / "c.py").write_bytes(copy.read_bytes())
    write_file(tmp_path, "b.py", copy.read_text("utf-8") + "# mine")
    for path in solution, copy, user_copy:
        assert run_banrye_json("hunt", "blizzard", solution, "--mended", path)[1]["error"]["id"] == "would_overwrite"


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from("abc"), min_size=1, max_size=8), st.data())
def test_diff_rows_match_applied_repair(lines, data):
    start = data.draw(st.integers(0, len(lines) - 1))
    stop = data.draw(st.integers(start + 1, len(lines)))
    new = data.draw(st.lists(st.sampled_from("abcd"), max_size=4))
    source = "".join(line + "\n" for line in lines)
    repair = Repair(edits=[Edit(line=start + 1, old="\n".join(lines[start:stop]), new="\n".join(new))], cases_passed=1)
    patched_lines = apply_repair(source, repair).split()
    assert patched_lines == lines[:start] + new + lines[stop:]
    rows = build_diff_rows(source, repair)
    assert all(lines[row.number - 1] == row.text for row in rows if row.number)
    removed, added = ([row.text for row in rows if row.sign == sign] for sign in "-+")
    assert sorted(lines + added) == sorted(patched_lines + removed)
