"""Writing a command's output files without destroying a file of the user's."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import file_digest, sha256
from itertools import count
from pathlib import Path

from banrye.cli.artifact_cache import load_output_digest, save_output_digest
from banrye.cli.common import print_message, print_written_path
from banrye.model.errors import BanryeError
from banrye.model.files import build_file_error, is_stream, translate_file_errors, write_bytes
from banrye.model.text import Text
lazy from banrye.reporting.page_data import PageData
lazy from banrye.reporting.page_file import open_page, render_page

STDIN = Path("-")

_IS_INPUT = Text(
    "{path}: this command uses that file as an input, so it can't be replaced. Name another file to write to.",
    "{path}: 이 명령이 입력으로 쓰는 파일이라 덮어쓸 수 없습니다. 저장할 파일 이름을 따로 주세요.",
)
_IS_OTHER_OUTPUT = Text(
    "{path}: two of this command's outputs would go to that file. Give each a file of its own.",
    "{path}: 두 가지 결과를 한 파일에 저장할 수 없습니다. 파일 이름을 서로 다르게 주세요.",
)
_HAS_USER_DATA = Text(
    "{path}: that file exists and may hold your own work, so it was left alone. "
    "Name another file, or add --force to replace it.",
    "{path}: 이미 있는 파일입니다. 직접 작성한 내용이 있을 수 있어서 덮어쓰지 않았습니다. "
    "다른 이름을 주거나, 덮어쓰려면 --force를 붙이세요.",
)
_REDIRECTED = Text(
    "Warning: {path} has changed or come into use since this command started, so the result goes to another file.",
    "경고: 실행하는 동안 {path} 파일이 바뀌었거나 사용 중이어서, 덮어쓰지 않고 다른 파일에 저장합니다.",
)


class OutputFiles:
    """The output files of one command.

    A file is replaced only if it is empty, or unchanged since banrye wrote it at that path. `force` also allows the
    contents that it has when `add_output` is called. A file that `find_inputs` yields is never replaced.
    """

    def __init__(self, find_inputs: Callable[[], Iterable[Path]] = tuple, *, force: bool = False) -> None:
        self._find_inputs = find_inputs
        self._force = force
        self._outputs: list[Path] = []
        self._replaceable_digests: dict[Path, str | None] = {}  # so that --watch works without a cache

    def add_output(self, path: Path | None, data: bytes | None = None) -> None:
        """Raise BanryeError unless `path` can be written. `data` is its new contents, if they are already known."""
        if path is None:
            return
        with translate_file_errors(path):
            if path.is_dir() or not path.parent.is_dir():
                raise build_file_error(path, IsADirectoryError() if path.is_dir() else FileNotFoundError())
            if is_stream(path):
                return
            if self._force:
                self._replaceable_digests[path] = _hash_file(path)
            if conflict := self._find_conflict(path, self._outputs, data):
                raise BanryeError("would_overwrite", conflict.format(path=path))
            self._replaceable_digests[path] = _hash_file(path)
        self._outputs.append(path)

    def write_output(self, path: Path, data: bytes) -> Path:
        """Write `data`, record the file as banrye's own, and return its path.

        That is `path`, unless it may no longer be replaced. Then it is a sibling, so that the result is not lost.
        """
        with translate_file_errors(path):
            if is_stream(path):
                write_bytes(path, data)
                return path
            other_outputs = [output for output in self._outputs if output != path]
            destination = path
            if self._find_conflict(path, other_outputs, data):
                print_message(_REDIRECTED.format(path=path))
                siblings = (path.with_name(f"{path.stem}.banrye-{index}{path.suffix}") for index in count(1))
                destination = next(file for file in siblings if not self._find_conflict(file, other_outputs, data))
            write_bytes(destination, data)
        self._replaceable_digests[destination] = digest = sha256(data).hexdigest()
        save_output_digest(destination, digest)
        return destination

    def write_page(self, path: Path, data: PageData) -> None:
        destination = self.write_output(path, render_page(data).encode())
        open_page(destination)
        print_written_path(destination)

    def _find_conflict(self, path: Path, other_outputs: Iterable[Path], data: bytes | None) -> Text | None:
        if any(_is_open_as(path, 0) if file == STDIN else _is_same_file(path, file) for file in self._find_inputs()):
            return _IS_INPUT
        if any(_is_same_file(path, file) for file in other_outputs) or _is_open_as(path, 1) or _is_open_as(path, 2):
            return _IS_OTHER_OUTPUT
        digest = _hash_file(path)
        if digest is None or (data is not None and digest == sha256(data).hexdigest()):
            return None
        return None if digest in (self._replaceable_digests.get(path), load_output_digest(path)) else _HAS_USER_DATA


def _hash_file(path: Path) -> str | None:
    """Return None if `path` is missing or empty."""
    if not (path.exists() and path.stat().st_size):
        return None
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def _is_same_file(path: Path, other: Path) -> bool:
    """Follows symbolic and hard links. Neither file has to exist."""
    return path.samefile(other) if path.exists() and other.exists() else path.resolve() == other.resolve()


def _is_open_as(path: Path, descriptor: int) -> bool:
    """Return whether the shell has redirected the standard stream `descriptor` to or from `path`."""
    with suppress(OSError):
        return os.path.samestat(path.stat(), os.fstat(descriptor))
    return False
