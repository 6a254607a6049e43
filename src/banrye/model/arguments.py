"""Run-time type checks for the public API's arguments, so that an error names the argument at the call site."""

import os
from collections.abc import Callable, Iterable
from numbers import Real
from pathlib import Path
from typing import Any

from banrye.model.errors import BanryeError
from banrye.model.text import Text

_INPUT_DESCRIPTION = Text(
    "an input's text, such as Path(...).read_text()", "입력 내용을 담은 문자열(예: Path(...).read_text())"
)
_NUMBER_DESCRIPTION = Text("a number", "수")
_PATH_DESCRIPTION = Text("a path", "경로")

_EXPECTED_TYPES: dict[str, tuple[Any, Text]] = {
    "puzzle": (str, Text('a name, such as "blizzard" or "21611"', '문제 이름 문자열(예: "blizzard", "21611")')),
    "text": (str, _INPUT_DESCRIPTION),
    "input": (str | None, _INPUT_DESCRIPTION),
    "shape": (str | None, Text("a shape's id", "입력 유형의 id 문자열")),
    "seed": (Real | str | bytes | None, Text("a whole number", "정수")),
    "mistakes": (str, Text("the ids of mistakes", "실수의 id 문자열")),
    "solution": (str | os.PathLike, _PATH_DESCRIPTION),
    "solutions": (str | os.PathLike, Text("one path or several", "경로 하나 또는 여러 개")),
    "cases": (str | os.PathLike, _PATH_DESCRIPTION),
    "search_time": (Real, _NUMBER_DESCRIPTION),
    "time_limit": (Real | None, _NUMBER_DESCRIPTION),
    "memory_limit": (Real | None, _NUMBER_DESCRIPTION),
    "run": (str | None, Text('a command in one string, such as "pypy3 {}"', '명령 문자열(예: "pypy3 {}")')),
    "progress": (Callable, Text("a function", "함수")),
    "on_found": (Callable, Text("a function", "함수")),
}


def check_types(**arguments: object) -> None:
    for name, value in arguments.items():
        types, expected = _EXPECTED_TYPES[name]
        if not isinstance(value, types):
            message = Text(
                "`{name}` takes {expected}, not {given}.", "`{name}`에는 {given} 대신 {expected} 값을 주세요."
            )
            raise TypeError(str(message.format(name=name, expected=expected, given=type(value).__name__)))


def coerce_to_list(name: str, value: Any) -> list[Any]:
    values = list(value) if isinstance(value, Iterable) and not isinstance(value, str | bytes) else [value]
    for item in values:
        check_types(**{name: item})
    return values


def coerce_to_path(name: str, value: str | os.PathLike[str]) -> Path:
    check_types(**{name: value})
    text = os.fspath(value)
    is_code = "\n" in text or "\0" in text or (isinstance(value, str) and text.endswith((")", ";", "}")))
    if is_code and not os.path.exists(text):  # noqa: PTH110 (Path.exists would raise for a long name)
        message = Text(
            f"`{name}` takes a path, not a file's contents. Save them to a file, and pass its name.",
            f"`{name}`에는 파일 내용이 아니라 경로를 주세요. 파일로 저장한 뒤 그 이름을 넘기면 됩니다.",
        )
        raise BanryeError("file", message)
    return Path(text)
