"""File I/O for users' files: encoding detection, size limits, atomic writes and localized errors."""

import codecs
import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from banrye.model.errors import BanryeError, UnreadableInputError
from banrye.model.text import Text

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

MAX_FILE_MB = 16

_BOM_ENCODINGS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_ERRNO_MESSAGES = {
    errno.ENAMETOOLONG: Text("the name is too long", "이름이 너무 깁니다"),
    errno.ELOOP: Text("its links lead round in a circle", "링크가 자기 자신을 가리킵니다"),
    errno.ENOSPC: Text("the disk is full", "디스크에 남은 공간이 없습니다"),
}


def read_text(path: Path) -> str:
    with translate_file_errors(path), path.open("rb") as file:
        return read_stream(file, str(path))


def read_stream(stream: BinaryIO, name: str) -> str:
    data = stream.read((MAX_FILE_MB << 20) + 1)
    if len(data) > MAX_FILE_MB << 20:
        message = Text(f"{name} is larger than {MAX_FILE_MB} MB.", f"{name}: 파일이 {MAX_FILE_MB} MB보다 큽니다.")
        raise UnreadableInputError("too_large", message)
    return decode_text(data, name)


def decode_text(data: bytes, name: str) -> str:
    return str(_detect_encoding(data, name))


def encode_like_original(original: bytes, text: str) -> bytes:
    """Encode `text` with the encoding and byte order mark of `original`, so that the same tools can read it."""
    encoding = _detect_encoding(original, "").encoding
    mark = next((mark for mark in _BOM_ENCODINGS if original.startswith(mark)), b"")
    return mark + text.encode(_BOM_ENCODINGS.get(mark, encoding))


def _detect_encoding(data: bytes, name: str) -> CharsetMatch:
    from charset_normalizer import from_bytes  # deferred: it takes longer than Python's start-up

    # The detector scores digits and code as noise, so an infinite threshold makes it rank encodings without rejecting
    # any.
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp949"], threshold=float("inf")).best()
    if match is None or "\0" in str(match):
        message = Text(
            f"{name} can't be read as text. banrye reads UTF-8, UTF-16 and CP949, but only one of them in a file, "
            "and a comment pasted from another file may be in a second. In your editor, delete any garbled letters, "
            'then choose "Save As" or "Save with Encoding", and UTF-8.',
            f"{name}: 텍스트로 읽을 수 없습니다. UTF-8, UTF-16, CP949 중 한 가지로 저장된 파일만 읽는데, "
            "다른 파일에서 붙여 넣은 주석 때문에 인코딩이 섞였을 수 있습니다. 편집기에서 깨진 글자를 지우고 "
            '"다른 이름으로 저장"이나 "인코딩하여 저장"에서 UTF-8을 고르세요.',
        )
        raise UnreadableInputError("not_text", message)
    return match


def write_bytes(path: Path, data: bytes) -> None:
    """Replace a regular file atomically, or append to a stream."""
    with translate_file_errors(path):
        if is_stream(path):
            with path.open("ab") as stream:
                stream.write(data)
        else:
            _replace_file(path.resolve(), data)


def is_stream(path: Path) -> bool:
    """Return whether `path` must be appended to instead of replaced: a device, a pipe or /dev/stdout."""
    try:
        is_file = stat.S_ISREG(path.stat().st_mode)
    except FileNotFoundError:
        return False
    return not is_file or str(path).startswith(("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/"))


def _replace_file(path: Path, data: bytes) -> None:
    if exists := path.exists():
        path.open("ab").close()  # raises if the file is read-only, which a rename would ignore
    temporary_file = path.with_name(f".banrye-{os.urandom(6).hex()}")
    try:
        with temporary_file.open("xb") as file:
            if exists:
                with suppress(OSError):  # FAT file systems have no permissions
                    temporary_file.chmod(stat.S_IMODE(path.stat().st_mode))
            file.write(data)
        temporary_file.replace(path)
    finally:
        temporary_file.unlink(missing_ok=True)


@contextmanager
def translate_file_errors(path: Path) -> Iterator[None]:
    """Convert an OSError to a BanryeError that names `path`."""
    try:
        yield
    except OSError as error:
        raise build_file_error(path, error) from error


def build_file_error(path: Path | Text, error: OSError) -> BanryeError:
    if isinstance(error, FileNotFoundError):
        reason = Text("there is no such file or folder", "그런 파일이나 폴더가 없습니다")
    elif error.errno in _ERRNO_MESSAGES:
        reason = _ERRNO_MESSAGES[error.errno]
    elif isinstance(path, Path) and path.is_dir():
        reason = Text("this is a folder, not a file", "파일이 아니라 폴더입니다")
    elif isinstance(error, PermissionError):
        reason = Text(
            "access is denied; is it open in another program?",
            "접근할 수 없습니다. 다른 프로그램에서 열려 있지 않은지 확인하세요",
        )
    else:
        reason = Text(error.strerror or str(error), error.strerror or str(error))
    return BanryeError("file", Text("{path}: {reason}", "{path}: {reason}").format(path=path, reason=reason))
