"""The output checker: exact comparison as on a judge, and token-level comparison that tolerates debug output."""

import re
from collections.abc import Sequence
from itertools import zip_longest

_NUMBER = r"-?\d+(?:\.\d+)?"
_LETTER = r"[^\W\d_]"
_ONLY_NUMBERS = re.compile(r"[-\d\s.,\[\]()]*")
_SHORT_WORD_LENGTH = 3  # a word this short, such as `Yes`, may be an answer; `start` is debug output


def split_output_lines(text: str) -> list[str]:
    """Return the lines of `text` without trailing whitespace or trailing blank lines, which a judge ignores."""
    text = text.rstrip()
    return [line.rstrip() for line in text.split("\n")] if text else []


def find_first_mismatch(answer: str, output: str) -> int | None:
    """Return the 1-based number of the first line that differs, or None if a judge would accept `output`."""
    if output.rstrip() == answer:  # fast path for a correct output
        return None
    pairs = zip_longest(split_output_lines(answer), split_output_lines(output))
    return next((line_number for line_number, (expected, actual) in enumerate(pairs, 1) if expected != actual), None)


class OutputChecker:
    """Compares outputs with the answer `text`. Words and symbols count as tokens only if the answer has some.

    With `is_multiline_answer`, every output line that has the layout of an answer line is part of the answer.
    """

    def __init__(self, text: str, is_multiline_answer: bool = False) -> None:
        self._text, self._lines = text, split_output_lines(text)
        self._is_list = is_multiline_answer or not self._lines
        self._max_word_length = max(map(len, re.findall(f"{_LETTER}+", text)), default=0)
        symbols = map(re.escape, set(re.sub(rf"#?{_NUMBER}|{_LETTER}|\s", "", text)))  # as in a row such as `.#.`
        self._token_pattern = re.compile("|".join([_NUMBER, *symbols, *[f"{_LETTER}+"] * bool(self._max_word_length)]))
        self._content = self._normalize_content(text)

    def equals_content(self, output: str) -> bool:
        """Return whether `output` has the answer's tokens, ignoring layout and letter case."""
        return self._normalize_content(output) == self._content and bool(self._lines or not output.strip())

    def matches_output(self, output: str) -> bool:
        """Return whether `output` is the answer, ignoring layout and lines that are certainly debug output."""
        lines = split_output_lines(output)
        answer_lines = self._filter_answer_lines(lines) if self._is_list else lines[-len(self._lines) :]
        return self.equals_content(output) or self.equals_content("\n".join(answer_lines))

    def matches_last_token(self, output: str) -> bool:
        return self._extract_tokens(output.rstrip()[-100:])[-1:] == self._extract_tokens(self._text[-100:])[-1:]

    def contains_answer(self, output: str, prints_answer_last: bool) -> bool:
        """Return whether `output` contains the answer.

        Amid debug output, any subsequence of tokens matches, which avoids false wrong-answer verdicts.
        """
        if self.equals_content(output):
            return True
        lines = [line.strip() for line in split_output_lines(output) if line]
        if self._is_list and len(answer_lines := self._filter_answer_lines(lines)) in (len(lines), len(self._lines)):
            return self.equals_content("\n".join(answer_lines))
        if self._lines and len(lines) in (1, len(self._lines)) and all(map(_ONLY_NUMBERS.fullmatch, lines)):
            return False  # debug output would have added a line
        if (
            prints_answer_last
            and self._lines
            and lines
            and self._is_single_token(lines[-1])
            and not self.matches_last_token(output)
        ):
            return False
        remaining_tokens = iter(self._extract_tokens(output))
        return all(token in remaining_tokens for token in self._extract_tokens(self._text))

    def _extract_tokens(self, text: str) -> list[str]:
        return [token.removesuffix(".0").lower() for token in self._token_pattern.findall(text)]

    def _normalize_content(self, text: str) -> str:
        """Return the tokens of `text` as one string. Letters are concatenated, so that `r r r` equals `rrr`."""
        return "".join(token if token.isalpha() else f" {token} " for token in self._extract_tokens(text))

    def _is_single_token(self, line: str) -> bool:
        return line.isdecimal() or (line.isalpha() and bool(self._max_word_length))

    def _filter_answer_lines(self, lines: Sequence[str]) -> list[str]:
        """Return the `lines` that are a single number, or have the layout of one of the answer's lines."""
        word_pattern = re.compile(rf"\b{_LETTER}{{1,{max(self._max_word_length, _SHORT_WORD_LENGTH)}}}\b")

        def get_layout(line: str) -> str:
            return word_pattern.sub("a", re.sub(_NUMBER, "0", " ".join(line.split())))

        layouts = {"0", *map(get_layout, set(self._lines))} | (set() if self._lines else {"a"})
        return [line for line in lines if get_layout(line) in layouts]
