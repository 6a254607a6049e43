"""The table of puzzles and its keyword filter. It needs only the index, so it imports no puzzle."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from rich.table import Table

from banrye.model.text import Text, format_count
from banrye.puzzles import IndexEntry, list_names, normalize_name
from banrye.reporting.console import create_console, print_paragraph

KIND_NAMES = {
    "game": Text("simulation", "시뮬레이션"),
    "search": Text("search", "탐색"),
    "queries": Text("queries", "쿼리"),
}

_HEADINGS = Text("Exam", "시험"), Text("Title", "제목"), Text("Short name", "짧은 이름"), Text("Kind", "유형")
_RECONSTRUCTED_NOTE = Text(
    "* The rules are reconstructed from accepted programs.", "* 정답 코드를 보고 규칙을 복원한 문제"
)
_USAGE_HINT = Text(
    "`banrye list NAME` shows one's rules. A word, a year or a kind narrows this table: `banrye list shark 2021`.",
    "규칙은 `banrye list 이름`으로 봅니다. 단어, 연도, 유형으로 추릴 수도 있습니다: `banrye list 상어 2021`",
)


def filter_entries(entries: Iterable[IndexEntry], keywords: Sequence[str]) -> list[IndexEntry]:
    return [entry for entry in entries if all(_matches_keyword(entry, normalize_name(keyword)) for keyword in keywords)]


def sort_by_exam(entries: Iterable[IndexEntry]) -> list[IndexEntry]:
    return sorted(entries, key=lambda entry: entry.exam or "", reverse=True)


def format_exam(exam: str | None) -> Text:
    return Text(exam or "", (exam or "").replace("H1", "상반기").replace("H2", "하반기"))


def print_overview(entries: Sequence[IndexEntry], keywords: Sequence[str] = ()) -> None:
    table = Table(box=None, pad_edge=False, padding=(0, 1, 0, 0))
    for heading in _HEADINGS:
        table.add_column(str(heading), no_wrap=heading is not _HEADINGS[1], overflow="fold")
    table.columns[2].style = "cyan"
    for exam, group in groupby(sort_by_exam(entries), lambda entry: entry.exam):
        for index, entry in enumerate(group):
            exam_label = str(format_exam(exam)) or "-"
            table.add_row(
                "" if index else exam_label,
                _format_title(entry, keywords),
                _select_short_name(entry),
                str(KIND_NAMES[entry.kind]),
            )
    create_console().print(table)
    print()
    if any(entry.source == "reconstructed" for entry in entries):
        print_paragraph(_RECONSTRUCTED_NOTE, "dim")
    print_paragraph(Text(f"{format_count(len(entries), 'puzzle')}.", f"모두 {len(entries)}문제.") + _USAGE_HINT, "dim")


def _matches_keyword(entry: IndexEntry, keyword: str) -> bool:
    for kind, name in KIND_NAMES.items():
        if keyword in (kind, name.en, name.ko):
            return entry.kind == kind
    exam = format_exam(entry.exam)
    for year, _, half in (name.casefold().partition(" ") for name in (exam.en, exam.ko) if name):
        if keyword in (year, f"{year}년", half, year + half):
            return True
    if keyword.isdecimal():  # a number must match exactly, not as a substring
        return keyword in (*entry.aliases, *map(normalize_name, entry.title.en.split()))
    return bool(keyword) and any(keyword in name for name in list_names(entry))


def _format_title(entry: IndexEntry, keywords: Sequence[str]) -> str:
    """Return the title, followed by any other name that a keyword matched, such as Codetree's title."""
    title = str(entry.title)
    unmatched_keywords = [
        keyword
        for keyword in map(normalize_name, keywords)
        if keyword not in normalize_name(title + _select_short_name(entry))
    ]
    matching_names = (
        name
        for name in (*entry.aliases, entry.title.en, entry.title.ko)
        for keyword in unmatched_keywords
        if keyword in normalize_name(name)
    )
    matching_name = next(matching_names, None)
    return title + "*" * (entry.source == "reconstructed") + (f" ({matching_name})" if matching_name else "")


def _select_short_name(entry: IndexEntry) -> str:
    """Return the Baekjoon number, or else the shortest name that needs no quotes."""
    names = (name for name in (entry.id, *entry.aliases) if name.isascii() and " " not in name)
    return min(names, key=lambda name: (not name.isdecimal(), len(name)))
