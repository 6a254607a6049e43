"""The terminal report for inputs and answers that are longer than a screen."""

from types import SimpleNamespace

import pytest
from mended import extract_finding

from banrye.model.findings import VerdictReached
from banrye.model.program import RunResult
from banrye.model.results import HuntResult
from banrye.oracle.verdicts import build_counterexample, determine_verdict
from banrye.reporting.hunt_text import print_finding


def render_report(capsys, text, answer, output):
    counterexample = build_counterexample(SimpleNamespace(text=text, answer=answer), RunResult(output))
    verdict = determine_verdict(answer, RunResult(output), is_multiline_answer=True)
    result = HuntResult(verdict=verdict, cases_run=1, seed=1, counterexample=counterexample)
    print_finding(extract_finding(VerdictReached, result), result)
    return [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]


def test_long_answer_is_excerpted_at_first_mismatch(capsys):
    answer = "\n".join(str(7 * number) for number in range(1, 50_001))
    lines = render_report(capsys, "1\n", answer, answer.replace("\n175000\n", "\n[red]-1\n"))
    assert lines[-5:-2] == ["24999 174993 174993", "> 25000 175000 [red]-1", "25001 175007 175007"]
    assert len(lines) < 15


def test_excerpt_shows_missing_line_and_distant_difference(capsys):
    assert render_report(capsys, "1\n", "Yes\nNo", "Yes\n")[-1] == "> 2 No (nothing)"
    assert render_report(capsys, "1\n", "1\n" + "r" * 99 + "g", "1\n" + "r" * 99 + "b")[-1].endswith(
        "rg ..." + "r" * 15 + "b"
    )


@pytest.mark.parametrize("text", ["1 2\n" * 999, "1\n" + "12 " * 5000 + "\n"], ids=["tall", "wide"])
def test_long_input_is_truncated(capsys, text):
    assert len(report := "\n".join(render_report(capsys, text, "1", "2"))) < 600
    assert "Too long to show" in report


def test_large_board_is_printed_in_full(capsys):
    row = " ".join("1" * 49)
    assert render_report(capsys, "49 1\n" + f"{row}\n" * 49 + "1 1\n", "1", "2").count(row) == 49
