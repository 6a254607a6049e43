"""A solution's source file."""

from pathlib import Path
from typing import NamedTuple

from banrye.model.files import read_text


class SourceFile(NamedTuple):
    path: Path
    text: str  # with LF line ends
    missing_file_lines: frozenset[int] = frozenset()  # opening a file on one of these lines must fail

    @property
    def name(self) -> str:
        return self.path.name


def read_source(path: Path) -> str:
    return read_text(path).replace("\r\n", "\n").replace("\r", "\n")
