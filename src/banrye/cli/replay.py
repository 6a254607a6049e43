import re
import sys
from pathlib import Path

import click

from banrye.cli.artifact_cache import load_counterexample
from banrye.cli.common import (
    PATH_TYPE,
    LocalizedCommand,
    build_force_option,
    build_json_option,
    build_locale_option,
    localize_text,
    print_warnings,
    read_input,
)
from banrye.cli.outputs import STDIN, OutputFiles
from banrye.model.errors import BanryeError, Notice
from banrye.model.text import Text
from banrye.puzzles import find_puzzle
from banrye.replay.playback import build_replay
lazy from banrye.reporting.page_data import build_replay_data
lazy from banrye.reporting.replay_text import print_replay
lazy from banrye.reporting.serialization import stream_replay_json

ALL_TURNS = range(sys.maxsize)


@click.command(
    "replay",
    cls=LocalizedCommand,
    help=localize_text(
        "Show an input's game step by step, with the reason for each. With no FILE, read standard input.",
        "입력의 진행 과정을 이유와 함께 한 단계씩 보여 줍니다. FILE이 없으면 표준 입력을 읽습니다.",
    ),
    short_help=localize_text("Show an input's game step by step.", "진행 과정을 한 단계씩 보여 줍니다."),
)
@click.argument("name", metavar="PUZZLE")
@click.argument("file", type=PATH_TYPE, required=False)
@click.option(
    "--html",
    type=PATH_TYPE,
    metavar="OUT",
    help=localize_text("Write a page that plays the game, and open it.", "재생할 수 있는 페이지를 만들어 엽니다."),
)
@click.option(
    "--mistake",
    "mistake_ids",
    metavar="ID",
    multiple=True,
    help=localize_text(
        "Show the game with this mistake beside the right one. `banrye list PUZZLE` has the ids.",
        "이 실수를 한 경우를 정답과 나란히 보여 줍니다. ID는 `banrye list PUZZLE`로 봅니다.",
    ),
)
@click.option(
    "--turns",
    metavar="3-5",
    help=localize_text(
        "Only these turns. A page opens at the first of them.", "이 턴만 봅니다. 페이지는 그 첫 턴에서 열립니다."
    ),
)
@click.option(
    "--found",
    metavar="NAME",
    help=localize_text("A counterexample that hunt found.", "hunt가 찾은 반례를 입력으로 씁니다."),
)
@build_force_option()
@build_json_option()
@build_locale_option()
def replay_input(
    name: str,
    file: Path | None,
    html: Path | None,
    mistake_ids: tuple[str, ...],
    turns: str | None,
    found: str | None,
    force: bool,
    json: bool,
) -> None:
    puzzle = find_puzzle(name)
    turn_range = ALL_TURNS if turns is None else _parse_turns(turns)
    output_files = OutputFiles(lambda: [] if found else [file or STDIN], force=force)
    output_files.add_output(html)
    for mistake_id in mistake_ids:  # validate the ids before blocking on stdin
        puzzle.get_mistake(mistake_id)
    if found and file:
        raise click.UsageError(localize_text("Give FILE or --found, not both.", "FILE과 --found 중 하나만 주세요."))
    replay = build_replay(puzzle, load_counterexample(found) if found else read_input(file), mistake_ids)
    print_warnings(replay.evaluation.problems)
    if turn_range.start > 0 and turn_range.start > (last_turn := replay.find_last_turn()):
        message = Text(
            f"There is no turn {turn_range.start}: this game ends in turn {last_turn}.",
            f"{turn_range.start}턴은 없습니다. 이 입력은 {last_turn}턴에서 끝납니다.",
        )
        raise BanryeError("no_such_turn", message)
    if html:
        output_files.write_page(html, build_replay_data(replay, None if turns is None else turn_range.start))
    if json:
        if replay.mutant_outcome and replay.mutant_outcome.failure:
            print_warnings([Notice("mistake_fails", replay.mutant_outcome.failure)])
        steps = (step for step in replay.iterate_steps() if step.turn in turn_range)
        sys.stdout.writelines(stream_replay_json(puzzle.id, replay.answer, steps))
    elif not html:
        print_replay(replay, turn_range)


def _parse_turns(text: str) -> range:
    match = re.fullmatch(r"(\d{1,9})?(?:([-~])(\d{1,9})?)?", text.replace(" ", ""))
    if match and (match[1] or match[3]):
        first, last = match[1] or 0, match[3] if match[2] else match[1]
        if turns := range(int(first), int(last) + 1 if last else ALL_TURNS.stop):
            return turns
    message = Text(
        f"--turns takes a turn or a range from low to high, such as 3, 3-5 or 3-, not {text!r}.",
        f"--turns에는 3, 3-5, 3-처럼 턴 하나나 작은 수부터 쓴 범위를 주세요. 받은 값: {text!r}.",
    )
    raise BanryeError("usage", message)
