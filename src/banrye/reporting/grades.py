"""The results of `judge`, as a table in the terminal and as CSV."""

import csv
import io
from collections import defaultdict
from collections.abc import Sequence

from rich import box
from rich.table import Table

from banrye.model.program import Verdict
from banrye.model.results import Grade, NamedMistake
from banrye.model.text import Text
from banrye.reporting.console import create_console, print_paragraph, print_verbatim
from banrye.reporting.escaping import escape_control_codes
from banrye.reporting.grade_summary import describe_cause, describe_location, get_puzzle_title, list_relative_names
from banrye.reporting.verdict_names import VERDICT_NAMES

_FILE, _PUZZLE, _VERDICT = Text("File", "파일"), Text("Puzzle", "문제"), Text("Verdict", "결과")
_PASSED, _TIME, _MEMORY = Text("Passed", "통과"), Text("Time (s)", "시간(초)"), Text("Memory (MB)", "메모리(MB)")
_FAILING_CASE = Text("First failing case", "처음 틀린 테스트")
_CAUSE, _LOCATION = Text("Cause", "원인"), Text("Look at", "살펴볼 곳")
_MAX_COMPILER_LINES = 8
_VERDICT_STYLES = {Verdict.PASSED: "green", Verdict.NOT_RUN: "yellow"}
_PAGE_HINT = Text(
    "\nFor each one's counterexample, add `--html group.html`.",
    "\n각자의 반례는 명령 뒤에 `--html 결과.html`을 붙이면 볼 수 있습니다.",
)


def print_grades(grades: Sequence[Grade], *, is_puzzle_given: bool, has_custom_cases: bool, has_page: bool) -> None:
    """Print the table. The failing case is named only for custom cases: the suite's names are opaque."""
    names = list_relative_names(grades)
    columns: dict[Text, Sequence[object]] = {
        _FILE: names,
        _PUZZLE: [] if is_puzzle_given else list(map(get_puzzle_title, grades)),
        _VERDICT: [VERDICT_NAMES[grade.verdict] for grade in grades],
        _PASSED: [_has_run(grade) and f"{grade.passed}/{grade.total}" for grade in grades],
        # The table has no width for both the puzzle and the time.
        _TIME: [_has_run(grade) and f"{grade.max_cpu_seconds:.2f}" for grade in grades if is_puzzle_given],
        _FAILING_CASE: [grade.failing_case for grade in grades if has_custom_cases],
        _CAUSE: list(map(describe_cause, grades)),
        _LOCATION: list(map(describe_location, grades)),
    }
    columns = {heading: cells for heading, cells in columns.items() if any(cells)}
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True, padding=0)
    for heading in columns:
        is_number = heading in (_PASSED, _TIME)
        table.add_column(str(heading), justify="right" if is_number else "left", no_wrap=is_number, overflow="fold")
    for grade, *cells in zip(grades, *columns.values()):
        table.add_row(
            *(escape_control_codes(str(cell or "")) for cell in cells), style=_VERDICT_STYLES.get(grade.verdict, "red")
        )
    create_console().print(table)
    for name, grade in zip(names, grades):
        if grade.compiler_output:
            create_console().print(f"\n{name}: {VERDICT_NAMES[grade.verdict]}", style="bold")
            print_verbatim("\n".join(escape_control_codes(grade.compiler_output).splitlines()[:_MAX_COMPILER_LINES]))
    _print_mistakes(names, grades)
    if any(grade.counterexample for grade in grades) and not has_page:
        print_paragraph(_PAGE_HINT, "dim")


def format_grades_csv(grades: Sequence[Grade], *, has_custom_cases: bool) -> str:
    """Return the table as CSV. English cells hold ids, and Korean cells hold titles and messages.

    `passed` and `total` are separate columns, because Excel would parse 3/12 as a date.
    """
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    extra_headings = Text("Mistakes", "실수"), Text("Warnings", "경고"), _PUZZLE, _CAUSE, _LOCATION
    writer.writerow((_FILE, _VERDICT, _PASSED, Text("Total", "전체"), _TIME, _MEMORY, _FAILING_CASE, *extra_headings))
    for grade in grades:
        numbers = grade.passed, grade.total, grade.max_cpu_seconds, grade.peak_memory_mb
        case, mistakes, warnings = grade.failing_case or "", grade.mistakes, grade.warnings
        text_cells = (
            Text(case, case if has_custom_cases or not case else f"{int(case.partition('-')[0])}번"),
            Text(" ".join(item.id for item in mistakes), ", ".join(item.title.ko for item in mistakes)),
            Text(" ".join(dict.fromkeys(item.id for item in warnings)), " ".join(item.message.ko for item in warnings)),
            get_puzzle_title(grade),
            describe_cause(grade),
            describe_location(grade),
        )
        verdict = Text(grade.verdict.value, VERDICT_NAMES[grade.verdict].ko)
        writer.writerow(
            (
                _escape_csv_cell(grade.path),
                verdict,
                *numbers,
                *(_escape_csv_cell(str(cell or "")) for cell in text_cells),
            )
        )
    return buffer.getvalue()


def _escape_csv_cell(cell: str) -> str:
    """Prefix a quote to a `cell` that a spreadsheet would evaluate as a formula."""
    return ("'" if cell.lstrip().startswith(("=", "+", "-", "@")) else "") + escape_control_codes(cell)


def _print_mistakes(names: Sequence[str], grades: Sequence[Grade]) -> None:
    """Print each mistake with its files, most frequent first."""
    files_by_mistake: defaultdict[NamedMistake, list[str]] = defaultdict(list)
    for name, grade in zip(names, grades):
        for mistake in grade.mistakes:
            files_by_mistake[mistake].append(name)
    for mistake, files in sorted(files_by_mistake.items(), key=lambda item: -len(item[1])):
        heading = Text("{title} ({id}), in {count} of {all}: {files}", "{title} ({id}), {all}개 중 {count}개: {files}")
        print()
        print_paragraph(
            heading.format(
                title=mistake.title, id=mistake.id, count=len(files), all=len(grades), files=", ".join(files)
            ),
            "bold",
        )
        print_paragraph(mistake.explanation)


def _has_run(grade: Grade) -> bool:
    return grade.verdict not in (Verdict.COMPILE_ERROR, Verdict.NOT_RUN)
