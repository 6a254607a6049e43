"""Parse compiler diagnostics and turn them into errors."""

import re
from collections.abc import Sequence

from banrye.model.errors import BanryeError
from banrye.model.program import CompileError
from banrye.model.text import Text

MAX_ERROR_LINES = 40
ERROR_LINE = re.compile(r"\.(?:c|cpp|java):(\d+):(?:\d+:)? +(?:error:|required from here)")

_UNICODE_SPACE = re.compile("[\u00a0\u2000-\u200b\u202f\u3000]")
_UNICODE_SPACE_MESSAGE = Text(
    "Line {line} has a special space, which often comes with code from a blog. Type its spaces again.",
    "{line}번째 줄에 특수 공백이 있습니다. 블로그에서 복사하면 자주 섞여 들어옵니다. 공백을 지우고 다시 입력하세요.",
)


class OutdatedCompilerError(CompileError):
    """A compile error that the compiler's age may have caused. A variant's caller handles it like any other."""

    def __init__(self, diagnostics: str, lines: Sequence[int], message: Text) -> None:
        super().__init__(diagnostics, lines)
        self.message = message


def find_error_line(diagnostics: str, file_name: str) -> int | None:
    """Return the line of `file_name` with the first error, or with the first instantiation that caused one."""
    pattern = rf"\b{re.escape(file_name)}:(\d+):(?:\d+:)? +(?:(?:fatal )?error:|required from here)"
    return int(match[1]) if (match := re.search(pattern, diagnostics)) else None


def build_compile_error(diagnostics: str) -> CompileError:
    lines = diagnostics.split("\n")
    excerpt = "\n".join(lines[:MAX_ERROR_LINES] + ["..."] * (len(lines) > MAX_ERROR_LINES))
    return CompileError(excerpt, [int(line) for line in ERROR_LINE.findall(diagnostics)])


def explain_invisible_characters(error: CompileError, source: str) -> CompileError | BanryeError:
    """Return the error to raise for `source`, with a cause that it hides: a special space or an old compiler."""
    for number, line in enumerate(source.split("\n"), 1):
        if _UNICODE_SPACE.search(re.split("#|//", line)[0]) and re.search(rf"(?:line |:){number}\b", str(error)):
            return CompileError(f"{error}\n{_UNICODE_SPACE_MESSAGE.format(line=number)}", error.lines)
    return BanryeError("old_compiler", error.message) if isinstance(error, OutdatedCompilerError) else error


def restore_lines(diagnostics: str, edited: str, original: str) -> str:
    """Return `diagnostics` with each quoted line of `edited` replaced by the same line of `original`."""
    for new, old in zip(edited.split("\n"), original.split("\n")):
        if new != old and new.strip():
            indent = len(old) - len(old.lstrip())  # compilers may expand its tabs
            quoted = rf"{re.escape(new[indent:].rstrip())}[ \t]*$"
            diagnostics = re.sub(quoted, old.strip().replace("\\", r"\\"), diagnostics, flags=re.MULTILINE)
    return diagnostics
