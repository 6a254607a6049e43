"""Edit C, C++ or Java source by regular expression, even if it doesn't parse. Line numbers are preserved."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from banrye.languages.c_family.lexer import mask_comments_and_literals
from banrye.source.text_edit import TextEdit, apply_edits

PUNCTUATION = re.compile(r"[(){}\[\],]")


class Span(NamedTuple):
    start: int
    end: int


class SourceRewriter:
    def __init__(self, text: str) -> None:
        self.text = text
        self.code = mask_comments_and_literals(text)
        self._edits: list[TextEdit] = []

    def __getitem__(self, span: Span) -> str:
        return self.text[span.start : span.end].strip()

    def get_line_number(self, position: int) -> int:
        """Count as the compiler does: in an instrumented variant, numbering restarts after the runtime."""
        return self.text[:position].rpartition("\n#line 1\n")[2].count("\n") + 1

    def is_conditional(self, position: int) -> bool:
        """Return whether `position` is under an #if, and so may not be compiled on a judge."""
        before = self.code[:position]
        return len(re.findall(r"#\s*if", before)) != len(re.findall(r"#\s*endif", before))

    def find_matches(self, pattern: str) -> Iterator[re.Match[str]]:
        return re.finditer(pattern, self.code, re.MULTILINE)

    def find_first_line(self, pattern: str) -> int | None:
        return next((self.get_line_number(match.start()) for match in self.find_matches(pattern)), None)

    def find_calls(self, pattern: str) -> Iterator[tuple[re.Match[str], list[Span]]]:
        """Yield each match of `pattern`, which ends in an opening bracket, with its arguments. Skip calls with none."""
        for match in self.find_matches(pattern):
            arguments, start, depth = [], match.end(), 0
            for punctuator in PUNCTUATION.finditer(self.code, start):
                depth += (punctuator[0] in "([{") - (punctuator[0] in ")]}")
                if depth < 0 or (depth == 0 and punctuator[0] == ","):
                    arguments.append(Span(start, punctuator.start()))
                    start = punctuator.end()
                if depth < 0:
                    if self[arguments[0]]:
                        yield match, arguments
                    break

    def replace_span(self, span: Span, replacement: str) -> None:
        """Line ends inside `span` are kept. Of two edits that overlap, the one that starts first is applied."""
        self._edits.append(TextEdit(*span, replacement + "\n" * self.text.count("\n", *span)))

    def apply_edits(self) -> str:
        return apply_edits(self.text, self._edits)


def redirect_files(
    rewriter: SourceRewriter,
    accesses: list[tuple[Span, bool, str]],
    event_template: str,
    missing_file_lines: Container[int] = (),
) -> None:
    """Redirect each path that is read to the input, and each that is written to a file that banrye collects.

    An access is a path's span, whether it is written, and a template for its replacement. `event_template` is an
    expression that emits a runtime event and evaluates to a path. A bare file name that the program both writes and
    reads is not redirected. On `missing_file_lines`, a file can be neither read nor created.
    """
    written, read = ({rewriter[span] for span, writes, _ in accesses if writes == kind} for kind in (True, False))
    for span, writes, template in accesses:
        path, line = rewriter[span], rewriter.get_line_number(span.start)
        if path in written & read and not re.search(r"[/\\]", path):
            continue
        if path == '"/dev/stdin"':
            replacement = '"../input"'
        elif path in ('"/dev/stderr"', '"/dev/null"'):
            continue
        elif writes and line in missing_file_lines:
            replacement = '"../absent/file"'
        elif writes:
            replacement = path if path == '"/dev/stdout"' else f'"written-{line}"'
        elif line in missing_file_lines:
            replacement = '"../absent"'
        else:
            replacement = event_template.format(event=rf'"\036reads_file {line}\n"', path='"../input"')
        rewriter.replace_span(span, template.format(replacement))
