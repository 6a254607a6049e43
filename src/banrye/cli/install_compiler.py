import tempfile
from pathlib import Path

import click

from banrye.cli.common import LocalizedCommand, build_locale_option, localize_text, print_message
from banrye.model.errors import BanryeError
from banrye.model.program import CompileError, Limits
from banrye.model.text import Text
lazy from banrye.execution import open_program
lazy from banrye.execution.toolchains import zig
lazy from banrye.execution.toolchains.c_compilers import select_compiler

_LIMITS = Limits(cpu_seconds=10, memory_mb=256)
_TEST_PROGRAM = '#include <iostream>\nint main() { int n; std::cin >> n; std::cout << n + 1 << "\\n"; }\n'


@click.command(
    "install-compiler",
    cls=LocalizedCommand,
    help=localize_text(
        "Install a C and C++ compiler for banrye alone, if this computer has no GCC or Clang with C++17. "
        "It takes 500 MB of disk.",
        "C++17을 지원하는 GCC나 Clang이 없는 컴퓨터에 banrye 전용 C/C++ 컴파일러를 설치합니다. "
        "디스크를 500 MB쯤 씁니다.",
    ),
    short_help=localize_text("Install a C++ compiler, if there is none.", "C++ 컴파일러가 없으면 설치합니다."),
)
@build_locale_option()
def install_compiler() -> None:
    if not (compiler := select_compiler("c++")) or compiler.is_outdated:
        zig.download_compiler()
        path = zig.get_executable()
    else:
        path = compiler.path
    print_message(
        Text(
            "Trying the compiler. The first time can take minutes.", "컴파일해 보는 중입니다. 처음에는 몇 분 걸립니다."
        )
    )
    _verify_compiler()
    print(localize_text(f"The compiler is ready: {path}", f"컴파일러가 준비됐습니다: {path}"))


def _verify_compiler() -> None:
    """Compile and run `_TEST_PROGRAM`. Zig then builds its standard library here, and not in the first hunt."""
    with tempfile.TemporaryDirectory() as directory:
        (path := Path(directory, "first.cpp")).write_text(_TEST_PROGRAM)
        try:
            with open_program(path) as program:
                run = program.run_isolated("41", _LIMITS)
            diagnostics = None if run.stdout == "42\n" else run.stderr
        except CompileError as error:
            diagnostics = str(error)
    if diagnostics is not None:
        message = Text(
            "The compiler doesn't work:\n{diagnostics}", "컴파일러가 제대로 동작하지 않습니다:\n{diagnostics}"
        )
        raise BanryeError("not_installed", message.format(diagnostics=diagnostics))
