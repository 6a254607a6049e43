"""The `banrye` command: selects the locale, runs a subcommand, and converts each outcome to an exit code."""

import gc
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from typing import NoReturn

import click

from banrye.cli.common import (
    EXIT_ERROR,
    EXIT_INTERRUPTED,
    LocalizedCommand,
    build_locale_option,
    localize_text,
    print_message,
)
from banrye.cli.streams import OutputLostError, prepare_streams
from banrye.model.errors import BanryeError
from banrye.model.files import build_file_error
from banrye.model.text import LOCALES, Text, set_locale
from banrye.version import VERSION
lazy from banrye.cli.target import is_implicit_hunt
lazy from banrye.reporting.serialization import format_error_json

# Each command is a function in the module of the same name.
COMMANDS = {
    "list": "list_puzzles",
    "solve": "solve_input",
    "validate": "validate_input",
    "gen": "generate_inputs",
    "replay": "replay_input",
    "hunt": "hunt_solution",
    "judge": "judge_solutions",
    "install-compiler": "install_compiler",
}


class RootGroup(LocalizedCommand, click.Group):
    """Imports a command only when it is used, so that `solve` starts quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """Default to `hunt`, as in `banrye my.cpp`."""
        if args[0].lower() not in COMMANDS:
            if is_implicit_hunt(args, list(COMMANDS)):
                args = ["hunt", *args]
            elif args[0].startswith("-"):
                raise click.NoSuchOption(args[0], ctx=ctx)
        return super().resolve_command(ctx, args)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if (name := cmd_name.lower()) not in COMMANDS:
            message = Text(
                "There is no command {name!r}. The commands are: {commands}.",
                "그런 명령이 없습니다: {name!r}. 명령 목록: {commands}.",
            )
            raise BanryeError("usage", message.format(name=cmd_name, commands=", ".join(COMMANDS)))
        command: click.Command = getattr(import_module(f"{__name__}.{name.replace('-', '_')}"), COMMANDS[name])
        return command


def main() -> NoReturn:
    gc.set_threshold(50_000)  # imports and simulations allocate many objects but few cycles
    arguments = sys.argv[1:]
    _select_locale(arguments)
    prepare_streams()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that SIGTERM also runs the cleanup
    try:
        exit_code = _build_root_group().main(prog_name="banrye", standalone_mode=False)
        sys.stdout.flush()  # inside the try, so that a write error is reported
        sys.exit(exit_code)
    except click.Abort, KeyboardInterrupt:
        print_message(Text("Interrupted.", "중단했습니다."))
        sys.exit(EXIT_INTERRUPTED)
    except click.UsageError as error:
        _exit_with_error(_build_usage_error(error), arguments)
    except BanryeError as error:
        _exit_with_error(error, arguments)
    except OutputLostError as error:
        if error.is_broken_pipe:  # as in `banrye replay ... | head`
            sys.exit(EXIT_ERROR)
        _exit_with_error(build_file_error(Text("standard output", "표준 출력"), error.cause), arguments)
    except OSError as error:  # uncaught, it would give exit code 1, which means that the solution fails
        _exit_with_error(build_file_error(Path(str(error.filename or "banrye")), error), arguments)


def _build_root_group() -> click.Command:
    @click.group(
        "banrye",
        cls=RootGroup,
        invoke_without_command=True,
        context_settings={"ignore_unknown_options": True},  # they go to `hunt`, as in `banrye --watch my.cpp`
        help=localize_text(
            "Answers, replays and counterexamples for the past puzzles of Samsung's coding test.",
            "삼성 코딩 테스트 기출 문제의 정답, 리플레이, 반례를 구합니다.",
        ),
        epilog=localize_text("To check a solution: banrye my_solution.py", "풀이를 검사하려면: banrye 내풀이.py"),
    )
    @build_locale_option()
    @click.version_option(
        VERSION, message="banrye %(version)s", help=localize_text("Show the version.", "버전을 봅니다.")
    )
    @click.pass_context
    def print_default_help(context: click.Context) -> None:
        if context.invoked_subcommand is None:
            click.echo(context.get_help())

    return print_default_help


def _select_locale(arguments: Sequence[str]) -> None:
    """Apply `--locale` before click parses `arguments`, because its help and its errors are localized too."""
    tokens = [token for argument in arguments for token in argument.lower().split("=", 1)]
    for option, value in pairwise(tokens):
        if option == "--locale" and value in LOCALES:
            set_locale(value)


def _exit_with_error(error: BanryeError, arguments: Sequence[str]) -> NoReturn:
    print_message(Text("Error:", "오류:") + error.message)
    with suppress(OutputLostError):
        if "--json" in arguments:
            print(format_error_json(error))
        sys.stdout.flush()
    sys.exit(EXIT_ERROR)


def _build_usage_error(error: click.UsageError) -> BanryeError:
    command = error.ctx.command_path if error.ctx else "banrye"
    return BanryeError(
        "usage", _describe_usage_error(error) + Text(f"See `{command} --help`.", f"도움말: `{command} --help`")
    )


def _describe_usage_error(error: click.UsageError) -> Text:
    match error:
        case click.NoSuchOption(option_name=name, possibilities=[suggestion, *_]):
            return Text(
                f"There is no option {name}. Did you mean {suggestion}?",
                f"없는 옵션입니다: {name}. 비슷한 옵션: {suggestion}.",
            )
        case click.NoSuchOption(option_name=name):
            return Text(f"There is no option {name}.", f"없는 옵션입니다: {name}.")
        case click.BadOptionUsage(option_name=name):
            return Text(error.message, f"{name} 옵션의 값이 빠졌거나, 값을 받지 않는 옵션입니다.")
        case click.MissingParameter(param=click.Parameter(human_readable_name=name)):
            name = name.removeprefix("[PUZZLE] ")
            return Text(f"{name} is missing.", f"{name} 자리가 비어 있습니다.")
        case click.BadParameter(param=click.Parameter() as parameter):
            name = parameter.opts[-1]
            return Text("{name} takes {expected}.", "{name} 옵션의 값이 잘못됐습니다. 가능한 값: {expected}.").format(
                name=name, expected=_describe_parameter_type(parameter.type)
            )
    return Text(error.message, error.message)


def _describe_parameter_type(parameter_type: object) -> Text:
    match parameter_type:
        case click.Choice(choices=choices):
            return Text(" or ".join(choices), ", ".join(choices))
        case click.IntRange(min=minimum, max=maximum):
            return Text(f"a whole number from {minimum} to {maximum}", f"{minimum} 이상 {maximum} 이하의 정수")
        case click.FloatRange(min=minimum, max=maximum):
            return Text(f"a number from {minimum} to {maximum}", f"{minimum} 이상 {maximum} 이하의 수")
        case click.Path():
            return Text("a path", "경로")
    return Text("a whole number", "정수")
