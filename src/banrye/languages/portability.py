"""Warnings about code that works locally and fails on a judge.

A running program emits a runtime event as a line on stderr: the character 0o36, the id, a space and a detail.
So code that is commented out, behind an inactive #ifdef or never reached causes no warning.
"""

import re

from banrye.model.errors import BanryeError, Notice, SubmissionBlocker
from banrye.model.text import Text

RUNTIME_EVENT = re.compile(r"\036(\w+) (\S*)\n")

PORTABILITY_MESSAGES = {
    "reads_file": Text(
        "It reads a file. Baekjoon, Codetree and the exam give standard input.",
        "백준, 코드트리, 실제 시험 모두 파일이 아니라 표준 입력에서 읽어야 합니다.",
    ),
    "writes_file": Text(
        "It writes a file. Baekjoon, Codetree and the exam read standard output.",
        "백준, 코드트리, 실제 시험 모두 파일이 아니라 표준 출력으로 출력해야 합니다.",
    ),
    "third_party_import": Text(
        "It imports a module outside the standard library, which judges don't have.",
        "표준 라이브러리가 아닌 모듈은 채점 서버에 없어서 import만 해도 런타임 에러가 납니다.",
    ),
    "undefined_annotation": Text(
        "A type hint uses a name that isn't defined yet. Up to Python 3.13, and on PyPy, that is a NameError.",
        "타입 힌트에 아직 정의되지 않은 이름이 있습니다. Python 3.13까지와 PyPy에서는 NameError가 납니다.",
    ),
    "java_package": Text(
        "Baekjoon, Codetree and the exam take no package line.",
        "package 줄은 백준, 코드트리, 실제 시험 모두 지우고 제출해야 합니다.",
    ),
    "java_class_name": Text(
        "Baekjoon and Codetree want the class to be named Main.",
        "백준과 코드트리에서는 클래스 이름이 Main이어야 합니다.",
    ),
    "second_file": Text(
        "It needs a second file of yours. Every judge takes only one.",
        "어느 채점 사이트든 파일은 하나만 받습니다. 제출할 때는 한 파일로 합치세요.",
    ),
    "visual_studio": Text(
        "It needs Visual Studio or Windows. Baekjoon and Codetree want standard C (scanf, int main).",
        "Visual Studio나 Windows 전용이라 백준과 코드트리에서는 안 됩니다. scanf, int main 같은 표준으로 바꾸세요.",
    ),
}
# Only some judges reject these, so they are no SubmissionBlocker.
ADVISORY_MESSAGES = {
    "nonportable": Text(
        'void main and system("pause") are Visual Studio habits, and can be a runtime error on a judge.',
        'void main이나 system("pause")는 채점 서버에서 런타임 에러가 날 수 있습니다.',
    ),
}


def format_location(name: str, line: int | str | None) -> Text:
    return Text(f"{name}, line {line}:", f"{name} {line}번째 줄:") if line else Text(f"{name}:", f"{name}:")


def build_portability_warning(id: str, name: str, line: int | str) -> Notice:
    if id in ADVISORY_MESSAGES:
        return Notice(id, format_location(name, line) + ADVISORY_MESSAGES[id])
    return SubmissionBlocker(id, format_location(name, line) + PORTABILITY_MESSAGES[id], int(line))


def describe_public_class(name: str, line: int) -> SubmissionBlocker:
    """For a public class beside `Main`, which javac rejects in a file called Main.java."""
    message = Text(
        "On Baekjoon and Codetree only Main may be a public class. Remove public here.",
        "백준과 코드트리에서는 Main만 public 클래스일 수 있습니다. 여기서 public을 지우세요.",
    )
    return SubmissionBlocker("java_class_name", format_location(name, line) + message, line)


def describe_language_version(name: str, version: str, line: int | None) -> Notice:
    """`version` names the language too, as in "C++20" or "Java 21"."""
    message = Text(
        "It needs {version} or later. Check that your judge offers it.",
        "{version} 이상에서만 되는 코드입니다. 채점 사이트가 지원하는 버전인지 확인하세요.",
    )
    return Notice("language_version", format_location(name, line) + message.format(version=version))


def describe_name_clash(name: str, line: int, identifier: str) -> Notice:
    message = Text(
        "The standard library also has a `{identifier}`, so this global is a compile error on some judges. Rename it.",
        "`{identifier}`: 표준 라이브러리에도 있는 이름이라 채점 사이트에 따라 컴파일 에러가 납니다. 이름을 바꾸세요.",
    )
    return Notice("name_clash", format_location(name, line) + message.format(identifier=identifier))


def build_missing_module_error(name: str, module: str) -> BanryeError:
    message = Text(
        "{name} imports {module}, which is not installed for the Python that runs it. Remove the import if it is "
        "unused; otherwise check its spelling, install it, or choose another Python with --run. "
        "A judge takes one file, so paste a module of your own into the solution.",
        "{name}: import한 {module} 모듈이 설치되어 있지 않습니다. 쓰지 않는 import라면 지우세요. "
        "필요하다면 철자를 확인하거나, 설치하거나, --run으로 다른 Python을 지정하세요. "
        "직접 만든 모듈이라면 풀이 파일 안에 합치세요.",
    )
    return BanryeError("missing_module", message.format(name=name, module=module))
