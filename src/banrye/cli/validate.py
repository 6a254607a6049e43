from pathlib import Path

import click

from banrye import api
from banrye.cli.common import (
    EXIT_FAILURE,
    EXIT_SUCCESS,
    PATH_TYPE,
    LocalizedCommand,
    build_json_option,
    build_locale_option,
    localize_text,
    print_warnings,
    read_input,
)
from banrye.oracle.verdicts import list_assumption_warnings
from banrye.puzzles import find_puzzle
from banrye.reporting.serialization import format_json


@click.command(
    "validate",
    cls=LocalizedCommand,
    help=localize_text("Say whether an input is legal, and if not, why.", "입력이 문제의 조건에 맞는지 확인합니다."),
)
@click.argument("name", metavar="PUZZLE")
@click.argument("file", type=PATH_TYPE, required=False)
@build_json_option()
@build_locale_option()
def validate_input(name: str, file: Path | None, json: bool) -> int:
    puzzle = find_puzzle(name)
    result = api.validate(puzzle.id, read_input(file))
    if json:
        print(format_json(puzzle.id, result))
    elif result.legal:
        print(localize_text("The input is legal.", "조건에 맞는 입력입니다."))
    else:
        print(localize_text("The input is not legal.", "조건에 맞지 않는 입력입니다."))
        for problem in result.problems:
            print(f"- {problem.message}")
        print_warnings(list_assumption_warnings(puzzle))
    return EXIT_SUCCESS if result.legal else EXIT_FAILURE
