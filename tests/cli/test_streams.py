"""Standard output in a Korean code page, closed, or full."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from commands import BANRYE_ARGV, EXAMPLES_DIRECTORY, run_banrye, write_file
from rich.cells import cell_len

import banrye

SOLVE_ARGUMENTS = "solve", "blizzard", str(EXAMPLES_DIRECTORY / "blizzard/sample.in")

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full, eventfd or glibc's locales")


def run_with_stdout(arguments, stdout):
    environment = os.environ | {"PYTHONUNBUFFERED": ""}
    process = subprocess.run(
        [*BANRYE_ARGV, *arguments], stdout=stdout, stderr=subprocess.PIPE, text=True, env=environment
    )
    os.close(stdout)
    return process.returncode, process.stderr


@pytest.mark.parametrize("arguments", [SOLVE_ARGUMENTS, ["--help"], ["list"]], ids=lambda arguments: arguments[0])
def test_broken_pipe_exits_2_silently(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    assert run_with_stdout(arguments, writer) == (2, "")


@linux_only
def test_windows_broken_pipe_error_exits_2_silently():
    assert run_with_stdout(SOLVE_ARGUMENTS, os.eventfd(0)) == (2, "")  # an eventfd rejects a short write with EINVAL


@linux_only
@pytest.mark.parametrize("arguments", [SOLVE_ARGUMENTS, ["list"], ["list", "--json"]], ids=["solve", "rich", "json"])
def test_full_disk_is_reported(arguments):
    assert run_with_stdout(arguments, os.open("/dev/full", os.O_WRONLY)) == (
        2,
        "Error: standard output: the disk is full\n",
    )


def test_every_source_character_is_printable_in_cp949(tmp_path):
    sources = "".join(path.read_text("utf-8") for path in Path(banrye.__file__).parent.rglob("*.py"))
    unencodable = "".join(sorted(character for character in set(sources) if not character.encode("cp949", "ignore")))
    solution = write_file(tmp_path, "a.py", f"print({'틀림 −1 ' + unencodable!a})")
    command = [*BANRYE_ARGV, "hunt", "blizzard", solution, "--input", SOLVE_ARGUMENTS[2], "--no-spoilers"]
    report = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp949"}).stdout
    assert "틀림 -1 " in report.decode("cp949")
    assert "\\" not in report.decode("cp949"), "give it a transliteration in cli/streams.py"


@linux_only
def test_pipe_uses_korean_code_page_in_utf8_mode(korean_locale):
    """`-X utf8` keeps UTF-8 mode on, as it is on Windows."""
    command = [sys.executable, "-X", "utf8", "-m", "banrye", "--help"]
    assert subprocess.run(command, capture_output=True, env=korean_locale).stdout.startswith("사용법".encode("cp949"))


@linux_only
def test_korean_arguments_and_paths_use_locale_encoding(tmp_path, korean_locale):
    title, name = "마법사 상어와 블리자드".encode("euc-kr"), "진행.html".encode("euc-kr")
    command = [*BANRYE_ARGV, "replay", title, SOLVE_ARGUMENTS[2], "--html", name]
    process = subprocess.run(command, capture_output=True, cwd=tmp_path, env=korean_locale)
    assert process.stderr.decode("euc-kr") == "저장했습니다: 진행.html\n"
    assert os.listdir(bytes(tmp_path)) == [name]  # noqa: PTH208


@linux_only
def test_terminal_uses_locale_encoding(korean_locale):
    controller, terminal = os.openpty()
    subprocess.run([*BANRYE_ARGV, "solve", "--help"], stdout=terminal, env=korean_locale, check=True)
    screen = os.read(controller, 1000)
    os.close(controller)
    os.close(terminal)
    assert screen.startswith("사용법".encode("euc-kr"))


def test_korean_help_fits_terminal_width():
    lines = run_banrye("hunt", "--help", "--locale", "ko", COLUMNS="80").stdout.splitlines()
    assert 60 < max(map(cell_len, lines)) <= 80
