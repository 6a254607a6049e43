"""Finding the solutions and the cases that a user names."""

import re
import stat
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from banrye.engine.test_sources import parse_user_input
from banrye.execution import SOURCE_SUFFIXES
from banrye.generation.generators import TestCase
from banrye.kit.puzzle import Puzzle
from banrye.model.errors import BanryeError, InputError, Notice
from banrye.model.files import read_text, translate_file_errors
from banrye.model.text import Text
from banrye.oracle.checker import OutputChecker, find_first_mismatch, split_output_lines
from banrye.oracle.io_format import strip_case_labels

_NOT_SOLUTIONS = {"__pycache__", "node_modules", "site-packages", "venv", "CMakeFiles"}  # what IDEs put in a project
_NO_ONES_SOLUTION = {".in", ".out", ".csv", ".html", ".md", ".h", ".class", ".exe", ".o", ".obj", ".iml"}
_MOST_NAMED = 10


def find_solutions(paths: Iterable[Path]) -> list[Path]:
    """Files as given, and every source file in and below a folder."""
    found: list[Path] = []
    for path in paths:
        with translate_file_errors(path):
            found += _sources_in(path) if stat.S_ISDIR(path.stat().st_mode) else [path]
    if not found:
        kinds = ", ".join(sorted(SOURCE_SUFFIXES))
        message = Text(f"No solution was found ({kinds}).", f"풀이 파일을 찾지 못했습니다({kinds}).")
        raise BanryeError("no_solutions", message)
    return list(dict.fromkeys(found))


def report_skipped_files(paths: Sequence[Path]) -> list[Notice]:
    """A member who handed in a .txt file or a notebook must not vanish from the table unnoticed."""
    files = (file for path in paths if path.is_dir() for file in _files_in(path))
    skipped = [str(file) for file in files if file.suffix.lower() not in {*SOURCE_SUFFIXES, *_NO_ONES_SOLUTION}]
    message = Text(
        "Not graded, since a solution's name ends in .py, .c, .cpp or .java: {names}",
        "확장자가 .py, .c, .cpp, .java가 아니라서 채점하지 않은 파일: {names}",
    )
    more = len(skipped) - _MOST_NAMED
    names = ", ".join(skipped[:_MOST_NAMED]) + f", ... (+{more})" * (more > 0)
    return [Notice("files_skipped", message.format(names=names))] if skipped else []


def _sources_in(folder: Path) -> list[Path]:
    return [file for file in _files_in(folder) if file.suffix.lower() in SOURCE_SUFFIXES]


def _files_in(folder: Path) -> list[Path]:
    files = (file for file in folder.rglob("*") if not _hidden(file.relative_to(folder)) and file.is_file())
    return sorted(files, key=_natural)


def list_case_files(folder: Path) -> list[Path]:
    with translate_file_errors(folder):
        paths = folder.iterdir() if stat.S_ISDIR(folder.stat().st_mode) else []
        return sorted((path for path in paths if path.suffix.lower() == ".in"), key=_natural)


def load_cases(puzzle: Puzzle[Any], folder: Path) -> tuple[dict[str, TestCase], list[Notice]]:
    """Each NAME.in, with the rules' answer. A slip in a group's own cases must not fail anyone, so it is a warning."""
    tests, warnings = dict[str, TestCase](), []
    for path in list_case_files(folder):
        text = read_text(path)
        try:
            test = parse_user_input(puzzle, text)
        except InputError as error:
            message = Text(f"{path}:", f"{path}:") + error.message
            if error.id != "illegal_input":
                raise InputError(error.id, message) from None
            warnings.append(Notice("case_skipped", message + Text("It was left out.", "이 테스트는 뺐습니다.")))
        else:
            tests |= {f"{path.stem}-{number}": case for number, case in enumerate(test.cases, 1)} or {path.stem: test}
            warnings += _other_answer(path.with_suffix(".out"), test.answer)
    if not tests:
        message = Text(f"{folder} holds no legal NAME.in file.", f"{folder}: 조건에 맞는 NAME.in 파일이 없습니다.")
        raise BanryeError("no_cases", sum((warning.message for warning in warnings[:1]), message))
    return tests, warnings


def _other_answer(path: Path, answer: str) -> list[Notice]:
    if not path.exists() or OutputChecker(answer).equals_content(theirs := read_text(path)):
        return []
    if OutputChecker(answer).equals_content(strip_case_labels(theirs)):
        return []
    if len(split_output_lines(answer)) == 1:
        message = Text(
            f"{path} differs from the rules' answer, {answer}, which was used in its place.",
            f"{path}: 적힌 답이 정답({answer})과 다릅니다. 정답을 기준으로 채점했습니다.",
        )
    else:
        line = find_first_mismatch(answer, theirs)
        message = Text(
            f"{path} differs at line {line} from the rules' answer, which was used in its place.",
            f"{path}: {line}번째 줄부터 정답과 다릅니다. 정답을 기준으로 채점했습니다.",
        )
    return [Notice("case_answer_differs", message)]


def _hidden(path: Path) -> bool:
    return any(part.startswith(".") or part in _NOT_SOLUTIONS for part in path.parts)


def _natural(path: Path) -> list[str]:
    """2 before 10."""
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", str(path))]
