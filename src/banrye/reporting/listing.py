"""Source listings: the lines around a location, and a repair as a diff or applied to the source.

Lines are split at line feeds only. `splitlines` would also split at a form feed, which no compiler counts.
"""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from banrye.model.results import Edit, LookAt, Repair
from banrye.model.text import Text, format_count
from banrye.reporting.escaping import escape_control_codes

_LOCATION_CONTEXT_LINES, _DIFF_CONTEXT_LINES = 3, 1

_EVIDENCE_MESSAGES = {
    "repair": Text("A tested repair changes this code.", "수정안이 고치는 부분입니다."),
    "crash": Text("It crashes here.", "여기서 에러가 납니다."),
    "sanitizer": Text("A checking build found an error here.", "검사용 빌드가 여기서 오류를 찾았습니다."),
    "state": Text("The first wrong step is in this code.", "처음 틀리는 단계가 이 코드에 있습니다."),
    "submission": Text("Change it before you submit.", "제출하기 전에 고쳐야 하는 줄입니다."),
    "profile": Text("It spends most of its time here.", "실행 시간의 대부분을 여기서 씁니다."),
}


class ListingRow(NamedTuple):
    sign: Literal[" ", ">", "-", "+", "gap"]
    number: int | None  # in the original source; None for an added line
    text: str


def format_location(location: LookAt) -> Text:
    if location.function is None:
        return Text(f"line {location.line}", f"{location.line}번째 줄")
    return Text(
        f"line {location.line}, in `{location.function}`", f"`{location.function}` 함수, {location.line}번째 줄"
    )


def format_location_heading(location: LookAt) -> Text:
    return (
        Text("Look at {location}.", "살펴볼 곳: {location}.").format(location=format_location(location))
        + _EVIDENCE_MESSAGES[location.evidence]
    )


def format_repair_caveat(repair: Repair) -> Text:
    return Text(
        f"With this change it passed {format_count(repair.cases_passed, 'input')}. That is no proof that it is right.",
        f"이렇게 고친 코드는 입력 {repair.cases_passed:,}개를 통과했습니다. 정답이라는 보장은 없습니다.",
    )


def build_context_rows(source: str, location: LookAt) -> list[ListingRow]:
    rows = [
        ListingRow(">" if number == location.line else " ", number, line)
        for number, line in enumerate(source.split("\n"), 1)
        if abs(number - location.line) <= _LOCATION_CONTEXT_LINES
    ]
    nonblank_indices = [index for index, row in enumerate(rows) if row.text.strip()]
    return _dedent_rows(rows[nonblank_indices[0] : nonblank_indices[-1] + 1]) if nonblank_indices else []


def build_diff_rows(source: str, repair: Repair) -> list[ListingRow]:
    rows = list(_generate_full_diff(source.split("\n"), repair.edits))
    changed_indices = [index for index, row in enumerate(rows) if row.sign != " "]
    visible_indices = sorted(
        {index + offset for index in changed_indices for offset in range(-_DIFF_CONTEXT_LINES, _DIFF_CONTEXT_LINES + 1)}
    )
    visible_rows: list[ListingRow] = []
    for index in (index for index in visible_indices if 0 <= index < len(rows)):
        visible_rows += [ListingRow("gap", None, "")] * (bool(visible_rows) and index - 1 not in visible_indices) + [
            rows[index]
        ]
    return _dedent_rows(visible_rows)


def apply_repair(source: str, repair: Repair) -> str:
    """Return `source` with `repair` applied. New lines get the line ending of the line that they replace."""
    parts = re.split(r"(\r\n|\r|\n)", source)
    lines, line_endings = parts[::2], [*parts[1::2], ""]
    for edit in reversed(repair.edits):
        start, new = edit.line - 1, edit.new.split("\n") if edit.new else []
        stop = start + len(edit.old.split("\n"))
        inner_ending = line_endings[start] or line_endings[0] or "\n"
        lines[start:stop] = new
        line_endings[start:stop] = [*[inner_ending] * (len(new) - 1), line_endings[stop - 1]] if new else []
    return "".join(line + end for line, end in zip(lines, line_endings))


def _generate_full_diff(lines: list[str], edits: Sequence[Edit]) -> Iterator[ListingRow]:
    """Yield a row for each line. Each edit is diffed, since one that moves a statement spans unchanged lines."""
    next_index = 0
    for edit in edits:
        start, old, new = edit.line - 1, edit.old.split("\n"), edit.new.split("\n") if edit.new else []
        yield from (ListingRow(" ", index + 1, lines[index]) for index in range(next_index, start))
        for tag, old_start, old_stop, new_start, new_stop in SequenceMatcher(None, old, new).get_opcodes():
            for index in range(old_start, old_stop):
                yield ListingRow(" " if tag == "equal" else "-", edit.line + index, old[index])
            if tag != "equal":
                yield from (ListingRow("+", None, line) for line in new[new_start:new_stop])
        next_index = start + len(old)
    yield from (ListingRow(" ", index + 1, lines[index]) for index in range(next_index, len(lines) - (lines[-1] == "")))


def _dedent_rows(rows: list[ListingRow]) -> list[ListingRow]:
    """Escape `rows` and remove their common indentation, so that deeply nested code fits."""
    texts = [escape_control_codes(row.text.expandtabs(4).rstrip()) for row in rows]
    indent = min((len(text) - len(text.lstrip()) for text in texts if text), default=0)
    return [row._replace(text=text[indent:]) for row, text in zip(rows, texts)]
