from collections.abc import Mapping
from pathlib import Path

import click

from banrye import api
from banrye.cli.common import (
    PATH_TYPE,
    HiddenRangeOption,
    LocalizedCommand,
    build_force_option,
    build_locale_option,
    localize_text,
    print_message,
)
from banrye.cli.outputs import OutputFiles
from banrye.generation.generators import TestCase, build_private_suite, build_suite
from banrye.model.errors import BanryeError
from banrye.model.files import translate_file_errors, write_bytes
from banrye.model.settings import generate_seed
from banrye.model.text import Text
from banrye.puzzles import find_puzzle

_DEFAULT_CASE_COUNT = 50


@click.command("gen", cls=LocalizedCommand, help=localize_text("Make a legal input.", "조건에 맞는 입력을 만듭니다."))
@click.argument("name", metavar="PUZZLE")
@click.option(
    "--shape", metavar="SHAPE", help=localize_text("One that `list PUZZLE` shows.", "`list PUZZLE`에 나오는 입력 유형.")
)
@click.option(
    "--seed",
    type=int,
    metavar="N",
    help=localize_text("The same seed gives the same input.", "시드가 같으면 같은 입력이 나옵니다."),
)
@click.option(
    "-o", "--output", type=PATH_TYPE, metavar="FILE", help=localize_text("Write it to a file.", "파일에 저장합니다.")
)
@click.option(
    "--suite",
    "suite_directory",
    type=PATH_TYPE,
    metavar="DIR",
    help=localize_text("Write judge's cases as NAME.in and NAME.out.", "judge의 테스트를 폴더에 저장합니다."),
)
@click.option(
    "--count",
    cls=HiddenRangeOption,
    type=click.IntRange(1, 10_000),
    metavar="N",
    help=localize_text(
        "With --suite: this many fresh cases (default: 50, given --seed).",
        "--suite에 새로 만들 테스트 수(--seed만 주면 50개).",
    ),
)
@build_force_option()
@build_locale_option()
def generate_inputs(
    name: str,
    shape: str | None,
    seed: int | None,
    output: Path | None,
    suite_directory: Path | None,
    count: int | None,
    force: bool,
) -> None:
    puzzle = find_puzzle(name)
    if count and suite_directory is None:
        raise click.UsageError(localize_text("--count goes with --suite DIR.", "--count는 --suite DIR과 함께 씁니다."))
    if suite_directory is not None:
        if (shape, output) != (None, None):
            raise click.UsageError(
                localize_text("--suite takes no --shape or -o.", "--suite는 --shape, -o와 함께 쓸 수 없습니다.")
            )
        if count and seed is None:
            seed = generate_seed()
            print_message(Text(f"Seed: {seed}", f"시드: {seed}"))
        tests = build_suite(puzzle) if seed is None else build_private_suite(puzzle, seed, count or _DEFAULT_CASE_COUNT)
        _write_suite(tests, suite_directory, force=force)
    elif output is not None:
        data = api.generate(puzzle.id, shape=shape, seed=seed).encode()
        output_files = OutputFiles(force=force)
        output_files.add_output(output, data)
        output_files.write_output(output, data)
    else:
        print(api.generate(puzzle.id, shape=shape, seed=seed), end="")


def _write_suite(tests: Mapping[str, TestCase], directory: Path, *, force: bool) -> None:
    """Without `force`, even a suite that banrye wrote is not replaced: its seed may be unknown."""
    files = {directory / f"{name}.in": test.text for name, test in tests.items()}
    files |= {directory / f"{name}.out": test.answer + "\n" for name, test in tests.items()}
    with translate_file_errors(directory):
        directory.mkdir(parents=True, exist_ok=True)
        conflicts = [
            path for path, text in files.items() if path.exists() and path.read_bytes() not in (b"", text.encode())
        ]
    if conflicts and not force:
        message = Text(
            "{path} exists and holds something else, so nothing was written. Name a new folder, or add --force.",
            "{path}: 내용이 다른 파일이 이미 있어 아무것도 쓰지 않았습니다. "
            "새 폴더를 지정하거나, 덮어쓰려면 --force를 붙이세요.",
        )
        raise BanryeError("would_overwrite", message.format(path=conflicts[0]))
    for path, text in files.items():
        write_bytes(path, text.encode())
    print_message(
        Text(f"Wrote {len(tests)} cases to {directory}.", f"{directory} 폴더에 테스트 {len(tests)}개를 저장했습니다.")
    )
