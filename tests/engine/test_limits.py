"""Each language gets its judge's limits, and a pass includes the largest inputs."""

from types import SimpleNamespace

import pytest
from commands import run_banrye_json, write_file

import banrye as api
from banrye.engine.fuzzer import Fuzzer
from banrye.engine.test_sources import PuzzleSource
from banrye.model.program import Limits, RunResult, SourceCode
from banrye.oracle.limits import describe_limits, select_limits
from banrye.puzzles import find_puzzle

SPINNING_PROCTORS = """#include <cstdio>
#include <ctime>
int rooms[1000000];
int main() {
    int n, b, c;
    scanf("%%d", &n);
    for (int i = 0; i < n; i++) scanf("%%d", rooms + i);
    scanf("%%d %%d", &b, &c);
    long long total = n;
    while (n == 3 && rooms[0] == 777 && clock() < %s * CLOCKS_PER_SEC) {}
    for (int i = 0; i < n; i++) if (rooms[i] > b) total += (rooms[i] - b + c - 1) / c;
    printf("%%lld\\n", total);
}
"""


def create_program(language):
    return SimpleNamespace(code=SourceCode(language, ""))


@pytest.mark.parametrize(
    ("puzzle", "language", "judge_seconds", "memory_mb"),
    [
        ("13458", "c++", 2, 512),
        ("13458", "java", 5, 1040),
        ("13458", "python", 8, 1152),
        ("21611", "python", 1, 2176),  # the statement gives no extra time
        ("17140", "python", 5, 1152),  # nor does this one, but Codetree has the puzzle too
        ("codetree-omakase", "java", 4, 176),
        ("rabit-and-race", "c++", 2.5, 80),
        ("codetree-mountain-climbing-games", "c++", 1, 80),
    ],
)
def test_default_limits_follow_judge_and_language(puzzle, language, judge_seconds, memory_mb):
    limits = select_limits(find_puzzle(puzzle), create_program(language))
    assert (limits.cpu_seconds, limits.memory_mb) == (1.5 * judge_seconds, memory_mb)


@pytest.mark.parametrize(
    ("puzzle", "sentence"),
    [
        ("16236", "Limits for Java: Baekjoon 5 s and 1040 MB; Codetree (inferred) 3 s and 176 MB."),
        ("codetree-tour", "Limits for Java: Codetree (inferred) 3 s."),
        ("commissariat", "The judge's time limit is unknown, so banrye assumes 6 s."),
    ],
)
def test_assumed_limit_is_not_attributed_to_judge(puzzle, sentence):
    assert describe_limits(find_puzzle(puzzle), create_program("java")).en == sentence


def test_list_gives_null_for_unknown_limit():
    [puzzle] = run_banrye_json("list", "codetree-tour")[1]["puzzles"]
    assert puzzle["judges"] == [{"judge": "codetree", "time_limit": 1, "memory_limit": None}]


@pytest.mark.parametrize(
    ("puzzle_id", "limits"),
    [("blizzard", (1, 1024)), ("forest", (1, 256)), ("rudolph", (1, 80)), ("ruins", (1, 80)), ("tower", (1, 256))],
)
def test_list_gives_limits_for_cpp(puzzle_id, limits):
    [puzzle] = run_banrye_json("list", puzzle_id)[1]["puzzles"]
    assert (puzzle["time_limit"], puzzle["memory_limit"]) == limits


@pytest.mark.needs("g++")
@pytest.mark.parametrize(("cpu_seconds", "verdict"), [(4, "time_limit"), (2.2, "passed")])
def test_cpp_is_judged_by_its_own_limit(tmp_path, cpu_seconds, verdict):
    write_file(tmp_path, "1.in", "3\n777 1 1\n2 2\n")
    solution = write_file(tmp_path, "a.cpp", SPINNING_PROCTORS % cpu_seconds)
    [grade] = api.judge("13458", solution, cases=tmp_path).solutions
    messages = " ".join(warning.message.en for warning in grade.warnings)
    assert (grade.verdict, "PyPy" in messages) == (verdict, False)
    assert verdict == "time_limit" or "Baekjoon 2 s" in messages


@pytest.mark.parametrize(("puzzle", "min_length"), [("commissariat", 100_000), ("tornado", 400_000)])
def test_largest_inputs_are_run_with_no_search_time(tmp_path, puzzle, min_length):
    source = f"""import sys
sys.path.append({api.__path__[0] + "/.."!r})
text = sys.stdin.read()
assert len(text) < {min_length}
print(__import__("banrye").solve({puzzle!r}, text))
"""
    result = api.hunt(puzzle, write_file(tmp_path, "a.py", source), search_time=0, seed=1, explain=False)
    assert result.verdict == "runtime_error"


def test_query_puzzle_runs_600_small_inputs_before_largest():
    source, input_lengths = PuzzleSource(find_puzzle("queen-ant"), seed=1), []

    def run_inputs(texts, limits):
        for text in texts:
            input_lengths.append(len(text))
            if len(text) > 100_000:
                raise InterruptedError
            yield RunResult(api.solve("queen-ant", text))

    program = SimpleNamespace(run_inputs=run_inputs, has_case_count=False)
    with pytest.raises(InterruptedError):
        Fuzzer(source, program, Limits(1, 256), lambda _: None, lambda _: None).search_failure(search_time=600)
    assert len(input_lengths) > 600
