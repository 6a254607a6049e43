"""benchmarks/solutions.py reports correct totals, and resumes from its log."""

import json
import subprocess
import sys
from pathlib import Path

from mended import OFF_BY_ONE

ROOT = Path(__file__).resolve().parents[1]
WRONG = OFF_BY_ONE.encode()
CORRECT = WRONG.replace(b"< n", b"<= n")
FILES = {
    "14501/accepted/ann/1.py": CORRECT,
    "14501/accepted/ann/2.py": CORRECT,  # only one program of each author is sampled
    "14501/accepted/bob/1.py": WRONG,
    "14501/accepted/cat/1.py": b"def (",
    "14501/wrong_answer/ann/1.py": WRONG,
    "14501/wrong_answer/ann/2.last.py": WRONG,
    "14501/time_limit/bob/1.last.py": WRONG,
    "no-such-puzzle/accepted/ann/1.py": CORRECT,
}


def run_benchmark(*arguments):
    command = [sys.executable, ROOT / "benchmarks/solutions.py", "--seconds", "0", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def parse_totals(output, *columns):
    rows = [line.strip("| ").split(" | ") for line in output.splitlines() if line.startswith("|")]
    return [int(rows[-1][rows[0].index(column)]) for column in columns]


def test_solutions_benchmark_counts_results_and_resumes_from_log(tmp_path):
    directory, log = tmp_path / "solutions", tmp_path / "log.jsonl"
    for name, source in FILES.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_bytes(source)

    output = run_benchmark(directory, "--log", log)
    assert parse_totals(output, "Accepted", "Accused", "Compile errors", "Not run") == [2, 1, 1, 0]
    assert parse_totals(output, "Rejected", "Broken", "Named", "Placed", "Turn only") == [1, 1, 1, 1, 0]
    assert f"accused:\n- {directory / '14501/accepted/bob/1.py'}: wrong_answer" in output
    assert "lacks their puzzles: 1" in output
    assert run_benchmark(directory, "--log", log) == output
    assert len(log.read_text().splitlines()) == 4

    # A logged passing record avoids a full search. The truncated line after it simulates a killed run.
    passing_record = json.loads(log.read_text().splitlines()[-1]) | {"verdict": "passed", "counterexample": None}
    log.write_text(json.dumps(passing_record) + '\n{"path": ')
    output = run_benchmark(directory, "resignation", "--only", "rejected", "--all-versions", "--log", log)
    assert parse_totals(output, "Accepted", "Rejected", "Broken") == [0, 2, 1]
    assert f"survived:\n- {directory / passing_record['path']}" in output
    assert json.loads(log.read_text().splitlines()[-1])["path"] == "14501/wrong_answer/ann/1.py"
