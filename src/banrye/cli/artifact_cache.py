"""What a command stores in the cache for later: counterexamples, and the digests of the output files that it wrote.

The cache may be missing or read-only, so no function that saves to it raises. Each directory has a maximum size.
"""

import os
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from string import ascii_lowercase

from banrye.model.errors import BanryeError
from banrye.model.files import read_text, write_bytes
from banrye.model.text import Text
lazy from banrye.execution import get_cache_directory

MAX_LONG_INPUTS = 50  # each can be megabytes
_MAX_SMALL_FILES = 2000
_NAME_LENGTH = 8


def save_counterexample(text: str) -> str | None:
    """Return the name that `replay --found` takes, or None if the cache can't be written."""
    data = text.encode()
    with suppress(OSError, BanryeError):
        path = get_cache_directory() / "kept" / _derive_name(data)
        _save_file(path, data, _MAX_SMALL_FILES)
        return path.name
    return None


def load_counterexample(name: str) -> str:
    path = get_cache_directory() / "kept" / name
    if not (name.isalpha() and len(name) == _NAME_LENGTH and path.exists()):
        message = Text(
            f"This computer has no counterexample {name!r}. Hunt again, and copy the command from its report.",
            f"이 컴퓨터에 저장된 반례가 아닙니다: {name!r}. hunt를 다시 실행하고 거기에 나오는 명령을 복사하세요.",
        )
        raise BanryeError("unknown_counterexample", message)
    return read_text(path)


def save_long_input(text: str) -> Path | None:
    """Return the path of a file that holds `text`, or None if the cache can't be written.

    The user opens this file, so an earlier copy that they have edited is not overwritten.
    """
    data = text.encode()
    with suppress(OSError, BanryeError):
        directory, name = get_cache_directory() / "inputs", _derive_name(data)
        candidates = (directory / f"{name}-{index}.txt" for index in count(1))
        path = next(path for path in candidates if not path.exists() or path.read_bytes() == data)
        _save_file(path, data, MAX_LONG_INPUTS)
        return path
    return None


def save_output_digest(output: Path, digest: str) -> None:
    with suppress(OSError, BanryeError):
        _save_file(_get_digest_path(output), digest.encode(), _MAX_SMALL_FILES)


def load_output_digest(output: Path) -> str | None:
    """Return the digest of what banrye last wrote to `output`, or None if there is no record of it."""
    with suppress(OSError):
        return _get_digest_path(output).read_text("ascii", "replace")
    return None


def _get_digest_path(output: Path) -> Path:
    return get_cache_directory() / "outputs" / sha256(os.fsencode(os.path.normcase(output.resolve()))).hexdigest()[:32]


def _save_file(path: Path, data: bytes, max_file_count: int) -> None:
    """Write `path`, and delete the oldest files of its directory beyond `max_file_count`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    write_bytes(path, data)
    other_files = [file for file in path.parent.iterdir() if file != path]
    if len(other_files) >= max_file_count:
        with suppress(OSError):  # another process is pruning too, or has a file open
            other_files.sort(key=lambda file: file.stat().st_mtime_ns, reverse=True)
            for file in other_files[max_file_count - 1 :]:
                file.unlink()


def _derive_name(data: bytes) -> str:
    """Hash `data` to lowercase letters, which need no quoting in any shell."""
    return "".join(ascii_lowercase[byte % len(ascii_lowercase)] for byte in sha256(data).digest()[:_NAME_LENGTH])
