"""Wrappers for stdout and stderr that handle Korean code pages, broken pipes and full disks."""

import codecs
import errno
import locale
import os
import sys
import unicodedata
from contextlib import suppress
from io import TextIOWrapper
from typing import TextIO

# Characters that CP949 lacks.
_TRANSLITERATIONS = {"−": "-", "–": "-", "—": "-", "≈": "~", "⋯": "...", "•": "·", "✓": "O", "✗": "X"}


class OutputLostError(Exception):
    """A write to stdout failed. Not an OSError, for which click and rich exit with 1, the code of a failure."""

    def __init__(self, cause: OSError) -> None:
        super().__init__(cause)
        self.cause = cause
        self.is_broken_pipe = cause.errno in (errno.EPIPE, errno.EINVAL)  # Windows reports EINVAL


class _MessageStream(TextIOWrapper):
    """After a write error, discards all further output, so that the command continues."""

    def write(self, text: str) -> int:
        try:
            super().write(text)
        except OSError as error:
            self._handle_error(error)
        return len(text)

    def flush(self) -> None:
        try:
            super().flush()
        except OSError as error:
            self._handle_error(error)

    def _handle_error(self, error: OSError) -> None:
        os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())  # or Python's last flush would fail again


class _ResultStream(_MessageStream):
    def _handle_error(self, error: OSError) -> None:
        super()._handle_error(error)
        raise OutputLostError(error) from error


def prepare_streams() -> None:
    _restart_in_locale_encoding()
    codecs.register_error("transliterate", _transliterate_characters)
    sys.stdout, sys.stderr = _wrap_stream(sys.stdout, _ResultStream), _wrap_stream(sys.stderr, _MessageStream)


def _restart_in_locale_encoding() -> None:
    """Under a locale such as ko_KR.EUC-KR, re-execute with UTF-8 mode off, unless PYTHONUTF8 is set.

    UTF-8 mode would misread the arguments and file names, and garble the terminal. Windows has Unicode APIs for these.
    """
    if sys.platform != "win32" and not os.environ.get("PYTHONUTF8") and _get_korean_encoding() != "utf-8":
        os.execve(sys.executable, sys.orig_argv, os.environ | {"PYTHONUTF8": "0"})


def _wrap_stream(stream: TextIO | None, wrapper_class: type[_MessageStream]) -> TextIO:
    if stream is None:  # as under pythonw
        return open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123
    if not isinstance(stream, TextIOWrapper):  # an IDE has replaced it
        return stream
    return wrapper_class(
        stream.buffer,
        _select_encoding(stream),
        "transliterate",
        line_buffering=stream.line_buffering,
        write_through=stream.write_through,
    )


def _select_encoding(stream: TextIO) -> str:
    """Windows' shells decode a pipe with the system's code page, although Python's default is UTF-8."""
    if stream.isatty() or os.environ.get("PYTHONIOENCODING") or os.environ.get("PYTHONUTF8") == "1":
        return _get_korean_encoding(stream.encoding)
    return _get_korean_encoding()


def _get_korean_encoding(preferred: str | None = None) -> str:
    """Return `preferred`, by default the locale's encoding, if it has Hangul, and otherwise UTF-8."""
    with suppress(LookupError, UnicodeEncodeError):
        codec = codecs.lookup(preferred or locale.getencoding())
        codec.encode("한")
        return codec.name
    return "utf-8"


def _transliterate_characters(error: UnicodeError) -> tuple[bytes, int]:
    """Replace each unencodable character with a similar one, or else with an escape such as `\\u20bf`."""
    assert isinstance(error, UnicodeEncodeError)
    unencodable = unicodedata.normalize("NFKC", error.object[error.start : error.end])
    replacement = "".join(_TRANSLITERATIONS.get(character, character) for character in unencodable)
    return replacement.encode(error.encoding, "backslashreplace"), error.end
