"""What the commands share: exit codes, options, localized help, messages, and reading the input."""

import math
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click
lazy from rich.text import Text as RichText

from banrye.model.errors import Notice
from banrye.model.files import read_stream, read_text, translate_file_errors
from banrye.model.text import LOCALES, Text
from banrye.reporting.escaping import escape_control_codes
lazy from banrye.reporting.console import create_console, print_paragraph

EXIT_SUCCESS, EXIT_FAILURE, EXIT_ERROR, EXIT_INTERRUPTED = 0, 1, 2, 130

PATH_TYPE = click.Path(path_type=Path, readable=False)  # a read error is raised on opening, and is localized


_MIN_HELP_WIDTH = 20
_HEADINGS = {"Options": Text("Options", "옵션"), "Commands": Text("Commands", "명령")}


def localize_text(english: str, korean: str) -> str:
    """Return the text for the current locale, since click needs a str. `main` sets the locale first."""
    return str(Text(english, korean))


class _HelpFormatter(click.HelpFormatter):
    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        super().write_usage(prog, args, localize_text("Usage: ", "사용법: "))

    def write_heading(self, heading: str) -> None:
        super().write_heading(str(_HEADINGS.get(heading, heading)))

    # click counts a Hangul syllable as one column, not two, so the terminal would wrap its lines again mid-word.
    def write_text(self, text: str) -> None:
        self._write_wrapped_text(" " * self.current_indent, text)

    def write_dl(self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2) -> None:
        rows = list(rows)
        width = max(len(term) for term, _ in rows) + col_spacing
        for term, text in rows:
            self._write_wrapped_text(" " * self.current_indent + term.ljust(width), text)

    def _write_wrapped_text(self, prefix: str, text: str) -> None:
        for line in RichText(text).wrap(create_console(), max(self.width - len(prefix), _MIN_HELP_WIDTH)):
            self.write(f"{prefix}{line.plain}".rstrip() + "\n")
            prefix = " " * len(prefix)


class _Context(click.Context):
    formatter_class = _HelpFormatter


class LocalizedCommand(click.Command):
    """A command whose help, and whose error for extra arguments, are localized."""

    context_class = _Context
    allow_extra_args = True

    def get_help_option_names(self, ctx: click.Context) -> list[str]:
        return ["-h", "--help"]

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        if option := super().get_help_option(ctx):
            option.help = localize_text("Show this help.", "이 도움말을 봅니다.")
        return option

    def invoke(self, ctx: click.Context) -> Any:
        if ctx.args and not isinstance(self, click.Group):
            extra_arguments = " ".join(ctx.args)
            ctx.fail(
                localize_text(
                    f"Too many arguments: {extra_arguments}. Put a name that has spaces in quotes.",
                    f"명령 뒤에 필요 없는 말이 붙었습니다: {extra_arguments}. 공백이 있는 이름은 따옴표로 감싸세요.",
                )
            )
        return super().invoke(ctx)


def build_locale_option[Function: Callable[..., Any]]() -> Callable[[Function], Function]:
    return click.option(
        "--locale",
        type=click.Choice(LOCALES, case_sensitive=False),
        expose_value=False,
        help=localize_text("Language (default: the system's).", "언어(기본: 시스템 언어)."),
    )


def build_json_option[Function: Callable[..., Any]]() -> Callable[[Function], Function]:
    return click.option(
        "--json", "json", is_flag=True, help=localize_text("Print the result as JSON.", "JSON으로 출력합니다.")
    )


def build_force_option[Function: Callable[..., Any]]() -> Callable[[Function], Function]:
    return click.option(
        "--force",
        is_flag=True,
        help=localize_text(
            "Replace an output file even if banrye didn't write it, or you have edited it.",
            "직접 만들거나 고친 파일이 있어도 덮어씁니다.",
        ),
    )


def print_message(message: Text) -> None:
    """Print `message` to stderr, since stdout is reserved for the result."""
    if sys.stderr.isatty():  # a terminal would wrap a long line mid-word
        print_paragraph(message, stderr=True)
    else:
        print(escape_control_codes(str(message)), file=sys.stderr)


def print_written_path(path: Path) -> None:
    print_message(Text(f"Wrote {path}", f"저장했습니다: {path}"))


def print_warnings(notices: Iterable[Notice]) -> None:
    for notice in notices:
        print_message(Text("Warning:", "경고:") + notice.message)


def read_input(file: Path | None) -> str:
    if file is not None and str(file) != "-":
        return read_text(file)
    if sys.stdin is None:
        return ""
    if sys.stdin.isatty():
        keys = "Ctrl+Z, Enter" if sys.platform == "win32" else "Ctrl+D"
        print_message(
            Text(
                f"Waiting for the puzzle's input. Paste it, then press Enter and {keys}.",
                f"입력을 기다립니다. 붙여 넣은 뒤 Enter, {keys} 순서로 누르세요.",
            )
        )
    with translate_file_errors(Path("stdin")):
        return read_stream(sys.stdin.buffer, "stdin")


class SecondsType(click.FloatRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        seconds: float = super().convert(value, param, ctx)
        return self.fail("nan", param, ctx) if math.isnan(seconds) else seconds  # NaN passes every range check


class HiddenRangeOption(click.Option):
    """An option whose help omits the range, which only rejects absurd values."""

    def get_help_extra(self, ctx: click.Context) -> click.types.OptionHelpExtra:
        return {}


def get_sandbox_warning() -> str:
    return localize_text(
        "The program runs with your own rights. This is no sandbox.",
        "풀이는 격리 없이 내 컴퓨터에서 그대로 실행됩니다. 남의 코드는 먼저 읽어 보세요.",
    )


def add_run_options[Function: Callable[..., object]](function: Function) -> Function:
    options = (
        click.option(
            "--time-limit",
            cls=HiddenRangeOption,
            type=SecondsType(0.01, 3600),
            metavar="SECONDS",
            help=localize_text(
                "CPU time for one input (default: 1.5 × the judge's).", "시간 제한(기본: 문제의 1.5배)."
            ),
        ),
        click.option(
            "--memory-limit",
            cls=HiddenRangeOption,
            type=click.IntRange(1, 1_000_000),
            metavar="MB",
            help=localize_text("Memory (default: the judge's).", "메모리 제한(기본: 문제와 같음)."),
        ),
        click.option(
            "--run",
            metavar='"COMMAND {}"',
            help=localize_text('How to run the file, such as "pypy3 {}".', '파일을 실행할 명령. 예: "pypy3 {}"'),
        ),
    )
    for option in reversed(options):
        function = option(function)
    return function
