import os
import signal
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest
from commands import (
    BANRYE_ARGV,
    CORRECT_BLIZZARD,
    EXAMPLE_PUZZLE_IDS,
    EXAMPLES_DIRECTORY,
    WRONG_BLIZZARD,
    has_hangul,
    run_banrye,
    run_banrye_json,
    seed_fault_on_input,
    write_file,
)
from mended import OFF_BY_ONE

import banrye as api
from banrye.engine.pipeline import Engine
from banrye.execution import open_program
from banrye.generation.corpus import load_corpus_inputs
from banrye.model.settings import Phase, Settings
from banrye.puzzles import find_puzzle

MINIMAL_INPUT = "3 2\n0 0 3\n1 0 3\n1 1 3\n1 1\n1 1\n"
TRIGGER_INPUT = load_corpus_inputs("blizzard")["old-tail-survives"]
QUICK_OPTIONS = "--search-time", 0.5, "--seed", 1


def run_hunt(tmp_path, source, *arguments):
    return run_banrye_json("hunt", "blizzard", write_file(tmp_path, "내 풀이.py", source), *QUICK_OPTIONS, *arguments)


def localize_failure(puzzle_id, path):
    """Return the result of a hunt that skips the repair search, which is slow if no repair exists."""
    settings = Settings(seed=1, phases=Phase.LOCALIZATION)
    return Engine(partial(open_program, path), settings, find_puzzle(puzzle_id)).collect_result()


@pytest.mark.parametrize("puzzle", EXAMPLE_PUZZLE_IDS)
def test_wrong_example_gets_legal_counterexample_and_mistake(puzzle):
    path = EXAMPLES_DIRECTORY / puzzle / "wrong.py"
    exit_code, result = run_banrye_json("hunt", puzzle, path, "--seed", 1, "--no-spoilers")
    counterexample = result["counterexample"]
    assert (exit_code, result["verdict"], result["output_line"]) == (1, "wrong_answer", 1)
    assert list(counterexample) == ["input", "expected", "actual", "stderr", "exit_code"]
    assert api.validate(puzzle, counterexample["input"]).legal
    assert counterexample["actual"] != counterexample["expected"] == api.solve(puzzle, counterexample["input"])
    localized = localize_failure(puzzle, path)
    assert len(localized.mistakes) == 1
    assert localized.divergence.turn


def test_default_report_is_ordered_and_fits_screen(tmp_path):
    """The README's command, with every default."""
    process = run_banrye(write_file(tmp_path, "wrong.py", WRONG_BLIZZARD))
    parts = MINIMAL_INPUT, "Your output:  12", "regroup phase of turn 1", "the old tail survives", "in `regroup`"
    assert process.returncode == 1
    assert sorted(parts, key=process.stdout.index) == list(parts)
    assert len(process.stdout.splitlines()) <= 34


def test_report_uses_korean_locale(tmp_path):
    solution = write_file(tmp_path, "a.py", OFF_BY_ONE)
    assert has_hangul(run_banrye("hunt", "14501", solution, "--seed", 1, "--locale", "ko").stdout.splitlines()[0])


def test_no_spoilers_omits_explanation(tmp_path):
    _, result = run_hunt(tmp_path, WRONG_BLIZZARD, "--no-spoilers", "-o", tmp_path / "a.in")
    assert (tmp_path / "a.in").read_text() == MINIMAL_INPUT
    assert (result["counterexample"]["input"], result["mistakes"], result["divergence"]) == (MINIMAL_INPUT, [], None)


def test_passing_report_never_claims_correctness():
    process = run_banrye("hunt", "blizzard", EXAMPLES_DIRECTORY / "blizzard/solution.py", *QUICK_OPTIONS)
    assert process.returncode == 0
    assert "cases passed (seed 1)" in process.stdout
    assert "correct" not in process.stdout.lower()


def test_user_input_is_reduced(tmp_path):
    large_input = write_file(tmp_path, "big.in", api.generate("blizzard", shape="largest", seed=1))
    _, result = run_hunt(tmp_path, "print(-1)", "--input", large_input, "--no-spoilers")
    assert result["cases_run"] == 1
    assert result["counterexample"]["input"].startswith("3 1\n0 0 0\n0 0 0\n0 0 0\n")


def test_illegal_input_gives_no_verdict(tmp_path):
    illegal_input = write_file(tmp_path, "a.in", "3 1\n0 0 1\n1 0 1\n1 1 1\n1 1\n")
    exit_code, result = run_hunt(tmp_path, "print(-1)", "--input", illegal_input)
    assert (exit_code, result["error"]["id"]) == (2, "illegal_input")


def test_crash_reports_exception_and_line(tmp_path):
    result = localize_failure("blizzard", write_file(tmp_path, "내 풀이.py", "def f():\n    return [][0]\n\nf()\n"))
    assert (result.verdict, result.divergence.function, result.divergence.line) == ("runtime_error", "f", 2)
    assert '"내 풀이.py", line 2' in result.counterexample.stderr
    assert "IndexError" in result.counterexample.stderr


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        ("while True: pass", "time_limit"),
        (seed_fault_on_input(TRIGGER_INPUT, "while True: print('x' * 1000)"), "output_limit"),
        (
            seed_fault_on_input(TRIGGER_INPUT, "hoard = [b'x' * 2**20 + bytes([i % 256]) for i in range(500)]"),
            "memory_limit",
        ),
        (seed_fault_on_input(TRIGGER_INPUT, "while True: input()"), "runtime_error"),
        ("exit()", "wrong_answer"),
        ("print(", "compile_error"),
        ("print('debug', [1, 2])\n" + CORRECT_BLIZZARD, "presentation_error"),
        ("print('debug', [0, 12])\n" + WRONG_BLIZZARD, "wrong_answer"),
    ],
    ids=lambda value: value[:20],
)
def test_each_failure_kind_gets_its_verdict(tmp_path, source, verdict):
    is_limit = verdict.endswith("limit")  # these start no repair search
    options = "--time-limit", 0.4, "--memory-limit", 100, "--search-time", 0.2
    exit_code, result = run_hunt(tmp_path, source, *options, *([] if is_limit else ["--no-spoilers"]))
    assert (exit_code, result["verdict"]) == (1, verdict)
    if is_limit:
        assert (result["mistakes"], result["divergence"]) == ([], None)


def test_exceeding_judge_time_limit_is_warning(tmp_path):
    busy_loop = "import time\n    end = time.process_time() + 1.1\n    while time.process_time() < end: pass"
    source = write_file(tmp_path, "a.py", seed_fault_on_input(TRIGGER_INPUT, busy_loop))
    result = api.hunt("blizzard", source, input=TRIGGER_INPUT, explain=False)
    assert (result.verdict, [warning.id for warning in result.warnings]) == ("passed", ["slow"])


def test_case_count_format_is_detected(tmp_path):
    body = "".join(f"    {line}\n" for line in WRONG_BLIZZARD.splitlines())
    source = (
        f"import builtins\nfor case in range(1, int(input()) + 1):\n    builtins.print(f'#{{case}}', end=' ')\n{body}"
    )
    _, result = run_hunt(tmp_path, source, "--no-spoilers", "-o", tmp_path / "a.in")
    assert [warning["id"] for warning in result["warnings"]] == ["test_count", "case_label"]
    assert (result["counterexample"]["input"], result["counterexample"]["actual"]) == (MINIMAL_INPUT, "12")
    assert [mistake.id for mistake in localize_failure("blizzard", tmp_path / "내 풀이.py").mistakes] == [
        "old-tail-survives"
    ]
    assert (tmp_path / "a.in").read_text() == "1\n" + MINIMAL_INPUT


def test_second_hunt_retries_last_counterexample(tmp_path):
    def hunt_source(source, **options):
        return api.hunt("blizzard", write_file(tmp_path, "a.py", source), search_time=0.3, explain=False, **options)

    assert hunt_source(WRONG_BLIZZARD, input=MINIMAL_INPUT).last_counterexample is None
    second = hunt_source(WRONG_BLIZZARD)
    assert (second.last_counterexample, second.cases_run) == ("still_fails", 1)
    assert hunt_source(CORRECT_BLIZZARD, seed=1).last_counterexample is None
    assert hunt_source(CORRECT_BLIZZARD).last_counterexample == "fixed"
    assert hunt_source(CORRECT_BLIZZARD).last_counterexample is None


def test_solution_is_never_overwritten(tmp_path):
    solution = write_file(tmp_path, "a.py", WRONG_BLIZZARD)
    assert run_banrye("hunt", "blizzard", solution, "-o", solution).returncode == 2
    assert (
        run_banrye("judge", "blizzard", "--csv", solution, EXAMPLES_DIRECTORY / "blizzard/solution.py").returncode == 2
    )
    assert run_banrye("gen", "blizzard", "-o", solution).returncode == 2
    assert solution.read_text("utf-8") == WRONG_BLIZZARD


def test_control_codes_in_output_are_escaped(tmp_path):
    solution = write_file(tmp_path, "a.py", r"print('\x1b[2J[red]x')")
    report = run_banrye("hunt", "blizzard", solution, *QUICK_OPTIONS, "--no-spoilers").stdout
    assert r"\x1b[2J[red]x" in report


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_interrupt_leaves_no_processes_or_files(tmp_path):
    (temp_directory := tmp_path / "scratch").mkdir()
    command = [*BANRYE_ARGV, "hunt", "blizzard", write_file(tmp_path, "a.py", "while True: pass")]
    process = psutil.Popen(
        command,
        stderr=subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(temp_directory)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background shell passes on SIG_IGN
    )
    while len(children := process.children(recursive=True)) < 3:
        time.sleep(0.05)
    process.send_signal(signal.SIGINT)
    assert b"Traceback" not in process.communicate()[1]
    assert process.returncode == 130
    assert [child for child in psutil.wait_procs(children, 5)[1] if child.status() != psutil.STATUS_ZOMBIE] == []
    assert list(temp_directory.iterdir()) == []


# Like printed boards: little output on a small input, and over the output limit on a large one.
DEBUG_PRINTS = (
    "import io, sys\ntext = sys.stdin.read()\nsys.stdin = io.TextIOWrapper(io.BytesIO(text.encode()))\n"
    "for _ in range(1 if len(text) < 1000 else 20_000): print('[board]' * 150)\n"
)


def test_fixed_solution_with_debug_prints_is_presentation_error(tmp_path):
    def hunt_source(source, *arguments):
        return run_banrye("hunt", "blizzard", write_file(tmp_path, "a.py", source), "--search-time", 0.1, *arguments)

    hunt_source(DEBUG_PRINTS + WRONG_BLIZZARD, "--no-spoilers", "--input", write_file(tmp_path, "a.in", MINIMAL_INPUT))
    result = api.hunt("blizzard", write_file(tmp_path, "a.py", DEBUG_PRINTS + CORRECT_BLIZZARD), search_time=60)
    assert (result.last_counterexample, result.verdict) == ("fixed", "presentation_error")
    assert "prints_hide_large_inputs" in [warning.id for warning in result.warnings]
    assert len(result.counterexample.input) < 100
    report = hunt_source("print('board')\n" + CORRECT_BLIZZARD).stdout
    assert "Only the extra prints" in report
    assert "still fails" not in report


def test_endless_printing_with_debug_prints_is_output_limit(tmp_path):
    source = f"{DEBUG_PRINTS}while text.startswith('5 '):\n    print('x' * 1000)\n{CORRECT_BLIZZARD}"
    assert run_hunt(tmp_path, source, "--no-spoilers", "--search-time", 30)[1]["verdict"] == "output_limit"
