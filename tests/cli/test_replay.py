import json
import os
import subprocess
import sys
from functools import cached_property

import pytest
from commands import EXAMPLE_PUZZLE_IDS

from banrye.generation.corpus import load_corpus_inputs
from banrye.generation.generators import generate_input
from banrye.model.errors import BanryeError
from banrye.model.steps import BOARD
from banrye.puzzles import find_puzzle, load_all_puzzles
from banrye.replay.playback import Replay, build_replay
from banrye.reporting.page_data import build_replay_data
from banrye.reporting.replay_text import print_replay

for_every_puzzle = pytest.mark.parametrize("puzzle", load_all_puzzles(), ids=lambda puzzle: puzzle.id)
for_example_puzzles = pytest.mark.parametrize(
    "puzzle", [find_puzzle(id) for id in EXAMPLE_PUZZLE_IDS], ids=EXAMPLE_PUZZLE_IDS
)
TWO_TURNS = "3 2\n0 0 3\n1 0 3\n1 1 3\n1 1\n1 1\n"


def run_replay(*arguments, text=TWO_TURNS, **environment):
    command = [sys.executable, "-m", "banrye", "replay", *map(str, arguments)]
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8", env=os.environ | environment)


@for_example_puzzles
def test_json_steps_match_trace(puzzle):
    text = generate_input(puzzle, None, 1)
    result = json.loads(run_replay(puzzle.id, "--json", text=text).stdout)
    assert (result["puzzle"], result["answer"]) == (puzzle.id, puzzle.evaluate_input(text).answer)
    assert result["steps"] == [
        {
            "turn": step.turn,
            "phase": step.phase,
            "caption": step.caption.en,
            "grids": step.grids,
            "marks": [dict(zip(("grid", "row", "column", "role"), mark)) for mark in step.marks],
            "values": step.values,
        }
        for step in build_replay(puzzle, text).iterate_steps()
    ]


@for_example_puzzles
def test_piped_boards_match_print_format(puzzle):
    text = generate_input(puzzle, None, 1)
    blocks = run_replay(puzzle.id, text=text).stdout.split("\n\n")[:-1]
    for block, step in zip(blocks, build_replay(puzzle, text).iterate_steps(), strict=True):
        rows = [line for line in block.splitlines()[2:] if not line.startswith(" ")]
        assert rows == [" ".join(map(str, row)) for row in step.grids[BOARD]]


class CachedReplay(Replay):
    """Caches the steps, since each view iterates over both runs, which may have thousands of steps."""

    @cached_property
    def cached_steps(self):
        return list(super().iterate_reference_steps()), list(super().iterate_steps())

    def iterate_reference_steps(self):
        return iter(self.cached_steps[0])

    def iterate_steps(self):
        return iter(self.cached_steps[1])


@for_every_puzzle
def test_every_mistake_replays_beside_reference(puzzle, capsys):
    for mistake in puzzle.mistakes:
        replay = CachedReplay(
            **vars(build_replay(puzzle, load_corpus_inputs(puzzle.id)[mistake.id], [mistake.id, mistake.id]))
        )
        pairs = list(replay.iterate_step_pairs())
        assert [pair.expected for pair in pairs if pair.is_reference_running] == list(replay.iterate_reference_steps())
        assert sum(pair.is_mutant_running for pair in pairs) == replay.mutant_outcome.step_count, mistake.id
        assert replay.answer != replay.evaluation.answer
        assert (
            build_replay_data(replay)["firstDifference"] is not None or mistake.phase is None or replay.answer is None
        )
        print_replay(replay, range(1))
        output = capsys.readouterr().out.split()
        assert " ".join(f"With the mistake: {replay.mutant_outcome.failure or replay.answer}".split()) in " ".join(
            output
        )


def test_terminal_output_has_colour_and_stars():
    output = run_replay("blizzard", FORCE_COLOR="1", NO_COLOR="", TERM="xterm-256color").stdout
    assert "\x1b[" in output
    assert "0*" in output


@pytest.mark.parametrize(("turns", "expected"), [("1", {1}), ("1-2", {1, 2}), ("2-", {2}), ("-1", {0, 1})])
def test_turns_option_filters_steps(turns, expected):
    steps = json.loads(run_replay("blizzard", "--json", "--turns", turns).stdout)["steps"]
    assert {step["turn"] for step in steps} == expected


@pytest.mark.parametrize(
    ("option", "value", "id"),
    [("--turns", "2-1", "usage"), ("--turns", "3", "no_such_turn"), ("--mistake", "x", "unknown_mistake")],
)
def test_invalid_option_exits_2(option, value, id):
    result = run_replay("blizzard", "--json", option, value)
    assert (result.returncode, json.loads(result.stdout)["error"]["id"]) == (2, id)


def test_illegal_input_is_replayed_with_warning():
    result = run_replay("blizzard", "--json", text="3 1\n1 0 0\n0 0 0\n0 0 0\n1 1\n")
    assert "Warning" in result.stderr
    assert json.loads(result.stdout)["answer"] == "0"


def test_page_is_written_but_never_replaces_input(tmp_path):
    source, page = tmp_path / "a.in", tmp_path / "a.html"
    source.write_text(TWO_TURNS)
    assert run_replay("blizzard", source, "--html", source).returncode == 2
    assert source.read_text() == TWO_TURNS
    assert run_replay("blizzard", source, "--html", page).stdout == ""
    assert "default-src 'none'" in page.read_text("utf-8")


@pytest.mark.parametrize(("board_size", "turns"), [(49, 5000), (101, 1), (3, 50_000)])
def test_oversized_input_is_rejected_eagerly(board_size, turns):
    with pytest.raises(BanryeError, match="too large to replay"):
        build_replay(find_puzzle("blizzard"), f"{board_size} {turns}\n" + "0 " * board_size**2 + "1 1\n" * turns)


def test_tornado_replay_limit_is_board_size_99():
    tornado = find_puzzle("tornado")
    assert build_replay(tornado, "99\n" + "0 " * 99**2).answer == "0"
    with pytest.raises(BanryeError, match="too large to replay"):
        build_replay(tornado, "101\n" + "0 " * 101**2)
