"""Backward-compatibility tests. Each directory here holds the golden files that record.py wrote for one release."""

import json
from pathlib import Path

import pytest
from released.record import evaluate_input, hash_steps, run_command

import banrye

RECORD_PATHS = sorted(Path(__file__).parent.glob("*/*.jsonl"))

# These depend on the search or on the machine, so only their types are compared.
VARYING_KEYS = {"cases_run", "input", "expected", "actual", "step", "turn", "passed", "total", "failing_case", "path"}
VARYING_KEYS |= {"max_cpu_seconds", "peak_memory_mb"}
# These describe a judge, and follow the evidence about it. tests/engine/test_limits.py has their current values.
JUDGE_LIMIT_KEYS = {"time_limit", "memory_limit"}
EXTENSIBLE_KEYS = {"aliases", "shapes", "mistakes", "marks"}

pytestmark = pytest.mark.parametrize("path", RECORD_PATHS, ids=lambda path: f"{path.parent.name}-{path.stem}")


def load_records(key, path):
    lines = [line for line in map(json.loads, path.read_text("utf-8").splitlines()) if key in line]
    assert lines
    return lines


def find_regressions(old, new, json_path, varying=(), extensible=EXTENSIBLE_KEYS):
    """List how `new` breaks `old`. New keys, new items in `extensible` lists and replaced nulls are allowed."""
    if old is None:
        return []
    if type(old) is not type(new):
        return [f"{json_path}: {old!r} became {new!r}"]
    key = json_path.rpartition(".")[2]
    if key in varying:
        return []
    if isinstance(old, dict):
        missing = [f"{json_path}.{name} is gone" for name in old.keys() - new.keys()]
        parts = (
            find_regressions(old[name], new[name], f"{json_path}.{name}", varying, extensible)
            for name in old.keys() & new.keys()
        )
        return sum(parts, missing)
    if isinstance(old, list) and key in extensible:
        return [
            f"{json_path} lost {item}" for item in old if all(find_regressions(item, other, "item") for other in new)
        ]
    if isinstance(old, list) and len(old) == len(new):
        return [
            regression
            for pair in zip(old, new)
            for regression in find_regressions(*pair, f"{json_path}.item", varying, extensible)
        ]
    return [] if old == new else [f"{json_path}: {old!r} became {new!r}"]


def test_list_keeps_released_names_shapes_and_mistakes(path):
    (line,) = load_records("list", path)
    code, listed = run_command("list", path.stem, "--json")
    assert (code, find_regressions(line["list"], listed["puzzles"][0], "list", JUDGE_LIMIT_KEYS)) == (0, [])


def test_solve_keeps_released_answers_errors_and_warnings(path):
    for line in load_records("input", path):
        expected = {key: line[key] for key in ("answer", "error", "problems") if key in line}
        assert evaluate_input(path.stem, line["input"]) == expected, line["input"]


def test_trace_keeps_released_reference_and_mutant_steps(path):
    names = load_records("names", path)[0]["names"]
    for line in load_records("steps", path):
        assert hash_steps(banrye.trace(path.stem, line["input"]), **names) == line["steps"], line["input"]
        for mistake, expected in line["mistakes"].items():
            steps = banrye.trace(path.stem, line["input"], mistakes=[mistake])
            assert hash_steps(steps, **names) == expected, (mistake, line["input"])


def test_commands_keep_released_exit_codes_and_json(path):
    for line in load_records("command", path):
        is_search = line["command"][0] in ("hunt", "judge")
        varying, extensible = (VARYING_KEYS, {"warnings"}) if is_search else ((), EXTENSIBLE_KEYS)
        assert (
            find_regressions(line["gives"], list(run_command(*line["command"])), "output", varying, extensible) == []
        ), line["command"]
