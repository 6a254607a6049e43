"""Short descriptions of a `Grade`, shared by the terminal table, the CSV file and the page."""

import re
from collections import defaultdict
from collections.abc import Sequence
from os.path import commonpath, relpath
from pathlib import Path

from banrye.model.errors import Notice, PuzzleMismatch
from banrye.model.program import Verdict
from banrye.model.results import Grade
from banrye.model.text import Text, get_locale
from banrye.oracle.verdicts import list_assumption_warnings
from banrye.puzzles import find_puzzle
from banrye.reporting.escaping import escape_control_codes
from banrye.reporting.listing import format_location
from banrye.reporting.page_data import PageData, build_hunt_data, serialize_text
from banrye.reporting.verdict_names import VERDICT_NAMES

_EXCEPTION_NAME = re.compile(r"\b\w+(?:Error|Exception)\b")


def list_relative_names(grades: Sequence[Grade]) -> list[str]:
    """Return each grade's path relative to the directory that they have in common."""
    paths = [Path(grade.path).absolute() for grade in grades]
    if len({path.anchor for path in paths}) > 1:  # on different drives
        return [escape_control_codes(grade.path) for grade in grades]
    common_directory = commonpath([path.parent for path in paths])
    return [escape_control_codes(relpath(path, common_directory)) for path in paths]


def get_puzzle_title(grade: Grade) -> Text | None:
    return find_puzzle(grade.puzzle).metadata.title if grade.puzzle else None


def describe_cause(grade: Grade) -> Text | None:
    if mismatch := next((warning for warning in grade.warnings if isinstance(warning, PuzzleMismatch)), None):
        return mismatch.summary
    if titles := [mistake.title for mistake in grade.mistakes]:
        return Text("; ".join(title.en for title in titles), ", ".join(title.ko for title in titles))
    stderr = grade.counterexample.stderr if grade.counterexample else ""
    if grade.verdict == Verdict.RUNTIME_ERROR and (names := _EXCEPTION_NAME.findall(stderr)):
        return Text(names[-1], names[-1])
    divergence = grade.hunt.divergence if grade.hunt else None
    if divergence and divergence.differs == "output":
        return Text("Only the output is wrong", "출력만 틀림")
    if (
        divergence
        and divergence.differs
        and grade.puzzle
        and (phase := find_puzzle(grade.puzzle).phases.get(divergence.phase or ""))
    ):
        return Text("Goes wrong at: {phase}", "‘{phase}’ 단계에서 틀림").format(phase=phase)
    return None


def describe_location(grade: Grade) -> Text | None:
    return format_location(grade.look_at) if grade.look_at else None


def group_warnings(grades: Sequence[Grade]) -> list[Notice]:
    """Merge warnings that differ only in file name and line: keep the first file's, and list the other files."""
    groups: defaultdict[str, list[tuple[str, Notice]]] = defaultdict(list)
    for name, grade in zip(list_relative_names(grades), grades):
        for warning in (
            grade.warnings if grade.verdict == Verdict.NOT_RUN else map(_remove_quoted_input, grade.warnings)
        ):
            key = re.sub(r"line \d+", "", warning.message.en.replace(Path(grade.path).name, ""))
            groups[key].append((name, warning))
    puzzle_warnings = [
        warning for grade in grades if grade.puzzle for warning in list_assumption_warnings(find_puzzle(grade.puzzle))
    ]
    notices = []
    for (name, first), *others in groups.values():
        message, names = first.message, ", ".join(dict.fromkeys(other for other, _ in others if other != name))
        if first not in puzzle_warnings:  # which concern no particular file
            message = Text(f"[{name}]", f"[{name}]") + message
            message = message + Text(f"(Also: {names})", f"(같은 경우: {names})") if names else message
        notices.append(Notice(first.id, message))
    return notices


def build_group_data(grades: Sequence[Grade]) -> PageData:
    """Return the page data for `banrye judge`."""
    members = [_build_member_data(name, grade) for name, grade in zip(list_relative_names(grades), grades)]
    return {"language": get_locale(), "title": serialize_text(Text("Grades", "채점 결과")), "members": members}


def _remove_quoted_input(warning: Notice) -> Notice:
    """Remove the multi-line input that `warning` quotes. The page and the JSON keep it."""
    english, korean = (re.sub(r"(?s) \S+:\n.*", "", message) for message in (warning.message.en, warning.message.ko))
    return Notice(warning.id, Text(english, korean))


def _build_member_data(name: str, grade: Grade) -> PageData:
    passed = f"{grade.passed}/{grade.total}" if grade.total else ""
    cells = (
        get_puzzle_title(grade),
        VERDICT_NAMES[grade.verdict],
        Text(passed, passed),
        describe_cause(grade),
        describe_location(grade),
    )
    hunt = grade.hunt if grade.verdict != Verdict.NOT_RUN else None
    page = build_hunt_data(find_puzzle(grade.puzzle), hunt, name) if grade.puzzle and hunt else None
    notes = [warning.message for warning in grade.warnings]
    notes += [Text(grade.compiler_output, grade.compiler_output)] if grade.compiler_output else []
    return {
        "name": name,
        "passed": grade.verdict == Verdict.PASSED,
        "cells": [cell and serialize_text(cell) for cell in cells],
        "page": page,
        "notes": [] if page else list(map(serialize_text, notes)),
    }
