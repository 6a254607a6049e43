from pathlib import Path

import click

from banrye.cli.common import (
    PATH_TYPE,
    LocalizedCommand,
    build_locale_option,
    localize_text,
    print_warnings,
    read_input,
)
from banrye.kit.multi_case import evaluate_all_cases
from banrye.puzzles import find_puzzle


@click.command(
    "solve",
    cls=LocalizedCommand,
    help=localize_text(
        "Print an input's answer. With no FILE, read standard input.",
        "입력의 정답을 출력합니다. FILE이 없으면 표준 입력을 읽습니다.",
    ),
    short_help=localize_text("Print an input's answer.", "입력의 정답을 출력합니다."),
)
@click.argument("puzzle")
@click.argument("file", type=PATH_TYPE, required=False)
@build_locale_option()
def solve_input(puzzle: str, file: Path | None) -> None:
    evaluation = evaluate_all_cases(find_puzzle(puzzle), read_input(file))
    print_warnings(evaluation.problems)
    print(evaluation.answer)
