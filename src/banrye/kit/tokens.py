"""The input tokenizer. It tolerates titles, code fences and separators, and maps tokens to line numbers."""

import re
from collections.abc import Iterator, Sequence
from io import StringIO
from itertools import islice, pairwise

from banrye.model.errors import UnreadableInputError
from banrye.model.text import Text

MAX_TOKENS = 1_500_000

NUMBER = re.compile(r"[+-]?\d+")

# Treated as whitespace: punctuation, the byte order mark, the zero-width space and Windows' Ctrl-Z.
_SEPARATORS = ",;\ufeff\u200b\x1a"
_CODE_FENCE = r"(?m)^[^\S\n]*+(?:```|~~~).*|```"
_NUMBER_TOKEN = r"(?:[+-]?\d++(?!\S)[^\S\n]*+)"
# Lines above the first all-numeric line are a title. Only the first 100 tokens of a long line are checked.
_LINE_OF_NUMBERS = re.compile(rf"^[^\S\n]*+(?:{_NUMBER_TOKEN}{{100}}|{_NUMBER_TOKEN}++$)", re.MULTILINE)
_MAX_TITLE_LINES = 100


class TokenStream:
    def __init__(self, text: str) -> None:
        self._text = text = _normalize_text(text)
        first_line = _LINE_OF_NUMBERS.search(text)
        self._start = first_line.start() if first_line else 0  # without one, the parser reports the first token
        self.tokens = text[self._start :].split(maxsplit=MAX_TOKENS)
        if not self.tokens:
            raise UnreadableInputError(
                "empty_input", Text("Line 1: the input is empty.", "1번째 줄: 입력이 비어 있습니다.")
            )
        if len(self.tokens) > MAX_TOKENS:
            message = Text(
                f"The input has more than {MAX_TOKENS:,} numbers, which is banrye's limit.",
                f"입력이 너무 깁니다. 값은 {MAX_TOKENS:,}개까지만 읽을 수 있습니다.",
            )
            raise UnreadableInputError("too_large", message)

    @property
    def starts_with_single_token(self) -> bool:
        return len(self._text[self._start :].partition("\n")[0].split(maxsplit=1)) == 1

    def add_location(self, message: Text, position: int) -> Text:
        """Prefix `message` with the line number of the token before `position`."""
        tokens = re.compile(r"\S+").finditer(self._text, self._start)
        line = self._text.count("\n", 0, next(islice(tokens, max(position - 1, 0), None)).start()) + 1
        located_message = Text("Line {line}: {message}", "{line}번째 줄: {message}").format(line=line, message=message)
        # A first line with a typo is skipped as a title, which shifts every value, so the message mentions it.
        for line, title in enumerate(islice(StringIO(self._text[: self._start]), _MAX_TITLE_LINES), 1):
            if any(map(NUMBER.match, title.split(maxsplit=2)[:2])):
                display_text = repr(truncate_token(title.strip()))
                return located_message + Text(
                    f"(Line {line}, {display_text}, is not all numbers, so it was skipped as a title.)",
                    f"({line}번째 줄 {display_text}에는 숫자가 아닌 글자가 있어 제목으로 보고 건너뛰었습니다.)",
                )
        return located_message

    def split_text(self, boundaries: Sequence[int]) -> Iterator[str]:
        """Yield the text between consecutive token `boundaries`, padded with newlines to keep its line numbers."""
        starts = [token.start() for token in re.compile(r"\S+").finditer(self._text, self._start)] + [len(self._text)]
        for first, end in pairwise(starts[boundary] for boundary in boundaries):
            yield "\n" * self._text.count("\n", 0, first) + self._text[first:end]


def truncate_token(token: str) -> str:
    return token if len(token) <= 24 else token[:20] + "..."


def _normalize_text(text: str) -> str:
    for separator in _SEPARATORS:
        if separator in text:
            text = text.replace(separator, " ")
    if "\r" in text or not text.isascii():
        text = re.sub("\r\n?|[\x85\u2028\u2029]", "\n", text)
    return re.sub(_CODE_FENCE, " ", text) if "`" in text or "~" in text else text
