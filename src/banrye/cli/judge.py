from functools import partial
from pathlib import Path
from typing import Any

import click

from banrye import api
from banrye.cli.common import (
    EXIT_ERROR,
    EXIT_FAILURE,
    EXIT_SUCCESS,
    PATH_TYPE,
    LocalizedCommand,
    add_run_options,
    build_force_option,
    build_json_option,
    build_locale_option,
    get_sandbox_warning,
    localize_text,
    print_warnings,
    print_written_path,
)
from banrye.cli.input_files import find_input_files
from banrye.cli.outputs import OutputFiles
from banrye.cli.target import parse_target
from banrye.engine.discovery import find_solutions
from banrye.model.program import Verdict
from banrye.reporting.grade_summary import build_group_data, group_warnings
from banrye.reporting.grades import format_grades_csv, print_grades
from banrye.reporting.progress import ProgressLine
from banrye.reporting.serialization import format_json


@click.command(
    "judge",
    cls=LocalizedCommand,
    help=localize_text(
        "Grade solutions, or folders of them, on a fixed suite. With no PUZZLE, each file's is worked out.",
        "풀이 파일이나 폴더를 채점합니다. 문제를 적지 않으면 파일마다 어느 문제인지 알아냅니다.",
    ),
    short_help=localize_text("Grade solutions, or folders of them.", "풀이 파일이나 폴더를 채점합니다."),
    epilog=get_sandbox_warning(),
)
@click.argument("arguments", metavar="[PUZZLE] SOLUTION_OR_FOLDER...", nargs=-1, required=True)
@click.option(
    "--cases",
    type=PATH_TYPE,
    metavar="DIR",
    help=localize_text("Use this folder's NAME.in files.", "이 폴더의 NAME.in으로 채점합니다."),
)
@click.option(
    "--csv",
    type=PATH_TYPE,
    metavar="OUT",
    help=localize_text("Save the table for Excel.", "표를 엑셀용 CSV로 저장합니다."),
)
@click.option(
    "--html",
    type=PATH_TYPE,
    metavar="OUT",
    help=localize_text("Write a page with each one's counterexample.", "각자의 반례가 담긴 페이지를 만들어 엽니다."),
)
@build_force_option()
@add_run_options
@build_json_option()
@build_locale_option()
def judge_solutions(
    arguments: tuple[str, ...], csv: Path | None, html: Path | None, force: bool, json: bool, **options: Any
) -> int:
    puzzle, paths = parse_target(arguments)
    has_custom_cases = options["cases"] is not None
    if has_custom_cases and not puzzle:
        raise click.UsageError(
            localize_text(
                "With --cases, name the puzzle that they are for.", "--cases를 쓸 때는 어느 문제인지도 적어 주세요."
            )
        )
    find_inputs = partial(find_input_files, find_solutions(paths), options["cases"], options["run"])
    output_files = OutputFiles(find_inputs, force=force)
    for path in csv, html:
        output_files.add_output(path)
    puzzle_id = puzzle.id if puzzle else None
    with ProgressLine() as progress:
        result = api.judge(puzzle_id, paths, progress=progress, **options)
    grades = result.solutions
    try:
        if not json:
            print_grades(grades, is_puzzle_given=bool(puzzle), has_custom_cases=has_custom_cases, has_page=bool(html))
    finally:  # also after a broken pipe, as with `head`
        print_warnings([*result.warnings, *group_warnings(grades)])
        if csv:  # with no BOM, Korean Excel assumes CP949
            print_written_path(
                output_files.write_output(
                    csv, format_grades_csv(grades, has_custom_cases=has_custom_cases).encode("utf-8-sig")
                )
            )
        if html:
            output_files.write_page(html, build_group_data(grades))
    if json:
        print(format_json(puzzle_id, result))
    verdicts = {grade.verdict for grade in grades} - {Verdict.PASSED}
    return EXIT_SUCCESS if not verdicts else EXIT_ERROR if verdicts == {Verdict.NOT_RUN} else EXIT_FAILURE
