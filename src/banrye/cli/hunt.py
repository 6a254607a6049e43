from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import click

from banrye.cli.common import (
    PATH_TYPE,
    HiddenRangeOption,
    LocalizedCommand,
    SecondsType,
    add_run_options,
    build_force_option,
    build_json_option,
    build_locale_option,
    get_sandbox_warning,
    localize_text,
    read_input,
)
from banrye.cli.input_files import find_input_files
from banrye.cli.outputs import OutputFiles
from banrye.cli.reporting import OutputOptions, report_hunt
from banrye.cli.target import parse_target, resolve_solution, select_paths
from banrye.engine.failure_database import FailureDatabase
from banrye.engine.local import create_engine, open_reference
lazy from banrye.cli.file_watcher import watch_file

_MUTUALLY_EXCLUSIVE_OPTIONS = [
    ("--no-spoilers", "--mended"),
    ("--watch", "--html"),  # each save would open another tab
    ("--reference", "--html"),  # a replay needs a built-in puzzle
    ("--reference", "--input"),
    ("--generator", "--cases"),
]


@click.command(
    "hunt",
    cls=LocalizedCommand,
    help=localize_text("Find a small input that breaks a solution, and say why.", "작은 반례와 틀린 이유를 찾습니다."),
    short_help=localize_text("Find a small input that breaks a solution.", "작은 반례를 찾습니다."),
    epilog=get_sandbox_warning(),
)
@click.argument("arguments", metavar="[PUZZLE] SOLUTION", nargs=-1, required=True)
@click.option(
    "--input",
    type=PATH_TYPE,
    metavar="FILE",
    help=localize_text("Try and shrink only this input.", "이 입력만 돌려 보고, 틀리면 작게 줄입니다."),
)
@click.option(
    "--search-time",
    cls=HiddenRangeOption,
    type=SecondsType(0, 86_400),
    default=10,
    metavar="SECONDS",
    help=localize_text("How long to search (default: 10).", "반례를 찾을 시간(기본: 10초)."),
)
@click.option(
    "--seed",
    type=int,
    metavar="N",
    help=localize_text("Repeat the search that had this seed.", "이 시드로 다시 찾습니다."),
)
@click.option(
    "-o",
    "--output",
    type=PATH_TYPE,
    metavar="FILE",
    help=localize_text("Save the counterexample.", "반례를 저장합니다."),
)
@click.option(
    "--html",
    type=PATH_TYPE,
    metavar="OUT",
    help=localize_text("Write a page that replays it.", "리플레이 페이지를 만들어 엽니다."),
)
@click.option(
    "--mended",
    type=PATH_TYPE,
    metavar="FILE",
    help=localize_text("Write a copy with the repair in it.", "수정안을 적용한 사본을 저장합니다."),
)
@build_force_option()
@click.option("--watch", is_flag=True, help=localize_text("Hunt again at each save.", "저장할 때마다 다시 검사합니다."))
@click.option(
    "--reference",
    type=PATH_TYPE,
    metavar="RIGHT",
    help=localize_text(
        "For a puzzle that banrye lacks: an accepted program to compare with.",
        "banrye에 없는 문제일 때 비교할 정답 코드.",
    ),
)
@click.option(
    "--generator",
    type=PATH_TYPE,
    metavar="FILE",
    help=localize_text(
        "With --reference: a program that gets a seed as its argument and prints an input.",
        "--reference에 쓸 입력 생성기. 시드를 인자로 받아 입력 하나를 출력하는 프로그램입니다.",
    ),
)
@click.option(
    "--cases",
    type=PATH_TYPE,
    metavar="DIR",
    help=localize_text("With --reference: a folder of NAME.in files.", "--reference에 쓸 NAME.in 파일이 든 폴더."),
)
@click.option(
    "--no-spoilers", is_flag=True, help=localize_text("Stop after the input.", "원인과 수정안 없이 반례만 봅니다.")
)
@add_run_options
@build_json_option()
@build_locale_option()
def hunt_solution(
    arguments: tuple[str, ...],
    input: Path | None,
    output: Path | None,
    html: Path | None,
    mended: Path | None,
    force: bool,
    watch: bool,
    reference: Path | None,
    generator: Path | None,
    cases: Path | None,
    no_spoilers: bool,
    json: bool,
    **options: Any,
) -> int:
    _check_options(click.get_current_context().params)
    puzzle, paths = (None, select_paths(arguments)) if reference else parse_target(arguments)
    solution = resolve_solution(paths)
    find_inputs = partial(find_input_files, [solution, input, reference, generator], cases, options["run"])
    output_files = OutputFiles(find_inputs, force=force)
    for path in output, html, mended:
        output_files.add_output(path)
    output_options = OutputOptions(output, html, mended, json, is_watch_mode=watch, output_files=output_files)
    options |= {"explain": not no_spoilers, "input": read_input(input) if input else None}
    reference_database = FailureDatabase()  # not on disk: the same file name may later hold another puzzle's solution

    def run_hunt() -> int:
        nonlocal puzzle
        engine = create_engine(puzzle, solution, **options)
        with ExitStack() as stack:
            if reference:
                engine.reference = stack.enter_context(
                    open_reference(reference, generator, cases, engine.settings.seed)
                )
                engine.database = reference_database
            exit_code = report_hunt(engine, solution, output_options)
        puzzle = engine.puzzle  # --watch identifies it only once
        return exit_code

    if watch:
        return watch_file(solution, run_hunt)
    return run_hunt()


def _check_options(values: dict[str, Any]) -> None:
    given_options = {f"--{name.replace('_', '-')}" for name, value in values.items() if value}
    for first, second in _MUTUALLY_EXCLUSIVE_OPTIONS:
        if {first, second} <= given_options:
            raise click.UsageError(
                localize_text(f"{first} can't go with {second}.", f"{first}, {second} 옵션은 함께 쓸 수 없습니다.")
            )
    if ("--reference" in given_options) != bool(given_options & {"--generator", "--cases"}):
        raise click.UsageError(
            localize_text(
                "--reference goes with --generator FILE or --cases DIR, which gives the inputs to compare on.",
                "--reference는 비교할 입력을 주는 --generator FILE이나 --cases DIR 옵션과 함께 씁니다.",
            )
        )
