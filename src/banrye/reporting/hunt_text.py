"""A hunt's report in the terminal: the input, the divergence, the cause, the source location and the repair."""

from collections.abc import Sequence
from itertools import takewhile

from rich.table import Table

from banrye.kit.puzzle import Puzzle
from banrye.model.errors import Notice, SubmissionBlocker, VerdictNote
from banrye.model.findings import BuildFailed, CauseFound, Finding, VerdictReached
from banrye.model.program import Verdict
from banrye.model.results import Counterexample, Divergence, HuntResult, LinePair, Repair, ResourceUsage
from banrye.model.steps import BOARD
from banrye.model.text import Text, format_count
from banrye.puzzles import find_puzzle
from banrye.replay.playback import build_replay
from banrye.reporting.board import render_board_diff
from banrye.reporting.console import create_console, print_paragraph, print_verbatim
from banrye.reporting.escaping import escape_control_codes
from banrye.reporting.listing import (
    ListingRow,
    build_context_rows,
    build_diff_rows,
    format_location_heading,
    format_repair_caveat,
)
from banrye.reporting.replay_text import print_turn
from banrye.reporting.verdict_names import VERDICT_NAMES

_MAX_OUTPUT_LINES, _MAX_LINE_WIDTH, _MAX_BOARD_ROWS = 6, 200, 50
_MAX_INPUT_LINES, _MAX_INPUT_LENGTH, _MAX_BOARD_WIDTH, _INPUT_PREVIEW_LINES = 60, 4000, 160, 5
_COLUMN_WIDTH = 30

_EMPTY_OUTPUT = Text("(nothing)", "(없음)")
_RETRY_MESSAGES = {
    "fixed": Text("The last counterexample is fixed now.", "지난번 반례는 이제 통과합니다."),
    "still_fails": Text("The last counterexample still fails.", "지난번 반례에서 여전히 틀립니다."),
}
_ONLY_FORMAT_REMAINS = Text(
    "The last counterexample gets the right answer. Only the extra prints, or the layout, remain to be fixed.",
    "지난번 반례의 답은 맞게 나옵니다. 이제 디버그 출력을 지우고 출력 형식만 맞추면 됩니다.",
)
_VERDICT_HINTS = {
    Verdict.OUTPUT_LIMIT: Text(
        "The program printed too much. Look for debug prints, or for a print in a loop that never ends.",
        "출력이 너무 많습니다. 디버그 출력이 남아 있거나, 끝나지 않는 반복문 안에서 출력하고 있지 않은지 보세요.",
    ),
    Verdict.PRESENTATION_ERROR: Text(
        "The right answer is there, but among other prints, or in another layout or letter case. "
        "The judge wants only the answer.",
        "답은 맞지만 다른 출력이 섞였거나 형식(띄어쓰기, 대소문자)이 다릅니다. 정답만 그대로 출력해야 합니다.",
    ),
    Verdict.MEMORY_LIMIT: Text(
        "The program used too much memory. On a small input, look for a list or a recursion that grows without end.",
        "메모리를 너무 많이 썼습니다. 입력이 작다면 끝없이 커지는 리스트나 재귀를 찾아보세요.",
    ),
    Verdict.TIME_LIMIT: Text("The program did not finish in time.", "제한 시간 안에 끝나지 않았습니다."),
}
_ROW_STYLES = {">": "bold yellow", "-": "red", "+": "green"}


def print_finding(finding: Finding, result: HuntResult) -> None:
    """Print the part of the report that `finding` adds. `result` includes it."""
    counterexample = result.counterexample
    match finding:
        case BuildFailed() | VerdictReached():
            _print_verdict(result)
            if counterexample:
                _print_input(counterexample.input)
                _print_outputs(counterexample, result.verdict)
        case CauseFound(divergence=divergence, mistakes=mistakes):
            if divergence and counterexample and result.puzzle_id:
                _print_divergence(divergence, find_puzzle(result.puzzle_id), counterexample.input)
            for mistake in mistakes:
                heading = Text("\nCause: {title} ({id})", "\n원인: {title} ({id})")
                print_paragraph(heading.format(title=mistake.title, id=mistake.id), "bold")
                print_paragraph(mistake.explanation)
    for warning in finding.warnings:
        if is_inline_warning(warning, result.verdict):
            if result.mistakes or result.divergence:
                print()
            print_paragraph(warning.message)
    if isinstance(finding, VerdictReached) and result.slowest and not counterexample:
        print_paragraph(_describe_usage(result.slowest))


def is_inline_warning(warning: Notice, verdict: Verdict) -> bool:
    """Return whether `warning` explains `verdict`, and so is part of the report."""
    is_blocker = verdict == Verdict.NOT_SUBMITTABLE and isinstance(warning, SubmissionBlocker)
    return is_blocker or isinstance(warning, VerdictNote)


def print_location(result: HuntResult) -> None:
    if result.look_at:
        print()
        print_paragraph(format_location_heading(result.look_at), "bold")
        _print_rows(build_context_rows(result.source, result.look_at))


def print_copyable_line(heading: Text, line: str) -> None:
    print_paragraph(heading)
    print_verbatim(line, "cyan")


def print_repair(source: str, repair: Repair) -> None:
    print_paragraph(Text("\nA repair:", "\n이렇게 고쳐 보세요:"), "bold")
    _print_rows(build_diff_rows(source, repair))
    print_paragraph(format_repair_caveat(repair))


def _print_rows(rows: Sequence[ListingRow]) -> None:
    width = max((len(str(row.number or "")) for row in rows), default=0)
    for sign, number, text in rows:
        line = f"  {'':{width}} :" if sign == "gap" else f"{sign} {number or '':>{width}} | {text}"
        is_changed = sign in "+-"  # a changed line is never truncated, so that it can be copied
        print_verbatim((line if is_changed else _truncate_line(line, _MAX_LINE_WIDTH)).rstrip(), _ROW_STYLES.get(sign))


def _print_verdict(result: HuntResult) -> None:
    if result.last_counterexample:
        is_presentation_error = result.verdict == Verdict.PRESENTATION_ERROR
        print_paragraph(
            _ONLY_FORMAT_REMAINS if is_presentation_error else _RETRY_MESSAGES[result.last_counterexample], "bold"
        )
    if result.compiler_output is not None:
        print_paragraph(VERDICT_NAMES[result.verdict], "bold red")
        print_verbatim(result.compiler_output.rstrip())
    elif result.verdict == Verdict.NOT_SUBMITTABLE:
        heading = Text(
            f"Not submittable: the answers are right on {format_count(result.cases_run, 'case')} (seed {result.seed}), "
            "but a judge will reject this file.",
            f"이대로는 제출할 수 없습니다. 입력 {result.cases_run:,}개의 답은 모두 맞지만(시드 {result.seed}), "
            "아래를 고쳐야 통과합니다.",
        )
        print_paragraph(heading, "bold red")
    elif result.verdict == Verdict.PASSED:
        heading = Text(
            f"No counterexample: {format_count(result.cases_run, 'case')} passed (seed {result.seed}).",
            f"반례를 찾지 못했습니다. 입력 {result.cases_run:,}개 통과(시드 {result.seed}).",
        )
        print_paragraph(heading, "bold green")
        print_paragraph(Text("That is no proof: other inputs may fail.", "정답이라는 보장은 없습니다."))
    else:
        heading = Text(
            "{verdict} (cases run: {cases:,}, seed {seed})", "{verdict} (입력 {cases:,}개 실행, 시드 {seed})"
        )
        verdict = VERDICT_NAMES[result.verdict]
        print_paragraph(heading.format(verdict=verdict, cases=result.cases_run, seed=result.seed), "bold red")


def _describe_usage(slowest: ResourceUsage) -> Text:
    usage = Text(
        f"The slowest input took {slowest.cpu_seconds:.2f} s and {slowest.memory_mb:.0f} MB here.",
        f"가장 오래 걸린 입력은 {slowest.cpu_seconds:.2f}초, {slowest.memory_mb:.0f}MB였습니다.",
    )
    return usage + slowest.limits


def fits_terminal(text: str) -> bool:
    lines = text.splitlines()
    is_board = all(len(line) <= _MAX_BOARD_WIDTH for line in lines)  # a board is shown whole if its rows fit the screen
    return len(lines) <= _MAX_INPUT_LINES and (is_board or len(text) <= _MAX_INPUT_LENGTH)


def _print_input(text: str) -> None:
    print_paragraph(Text("Input:", "입력:"), "bold")
    if fits_terminal(text):
        create_console().print(text, end="", soft_wrap=True)  # unwrapped, so that it can be copied
        return
    lines = text.splitlines()
    print_verbatim("\n".join(_truncate_line(line, _MAX_LINE_WIDTH) for line in lines[:_INPUT_PREVIEW_LINES]))
    size_note = Text(
        f"... Too long to show: {format_count(len(lines), 'line')}, {len(text):,} characters.",
        f"... 너무 길어서 앞부분만 보여 줍니다(전체 {len(lines):,}줄, {len(text):,}자).",
    )
    print_paragraph(size_note)


def _print_outputs(counterexample: Counterexample, verdict: Verdict) -> None:
    has_output = counterexample.actual or verdict == Verdict.WRONG_ANSWER
    if has_output and counterexample.excerpt and "\n" in counterexample.expected:
        _print_excerpt(counterexample.excerpt)
    else:
        _print_output_tail(Text("Right answer:", "정답:   "), counterexample.expected or str(_EMPTY_OUTPUT))
        if has_output:
            _print_output_tail(Text("Your output: ", "내 출력:"), counterexample.actual or str(_EMPTY_OUTPUT))
    exit_code = Text(f"exit code {counterexample.exit_code}", f"종료 코드 {counterexample.exit_code}")
    if verdict == Verdict.RUNTIME_ERROR or (counterexample.stderr and not counterexample.actual):
        _print_output_tail(Text("Error:", "에러:"), counterexample.stderr or str(exit_code))
    if verdict in _VERDICT_HINTS:
        print_paragraph(_VERDICT_HINTS[verdict])


def _print_excerpt(excerpt: Sequence[LinePair]) -> None:
    mismatch = next(pair for pair in excerpt if pair.expected != pair.actual)
    heading = Text(
        f"The output first differs at line {mismatch.number}:", f"출력이 {mismatch.number}번째 줄부터 다릅니다:"
    )
    print_paragraph(heading, "bold")
    common_prefix_length = sum(takewhile(bool, map(str.__eq__, mismatch.expected or "", mismatch.actual or "")))
    # Scroll right until the first difference is visible.
    start = 0 if common_prefix_length < _COLUMN_WIDTH else common_prefix_length - _COLUMN_WIDTH // 2

    def format_cell(line: str | None) -> str:
        if line is None:
            return str(_EMPTY_OUTPUT)
        return "..." * bool(start) + _truncate_line(escape_control_codes(line[start:]), _COLUMN_WIDTH)

    headings = Text("Line", "줄"), Text("Right answer", "정답"), Text("Your output", "내 출력")
    table = Table("", *map(str, headings), box=None, pad_edge=False)
    for pair in excerpt:
        mark, style = (">", "bold red") if pair is mismatch else ("", "")
        table.add_row(mark, str(pair.number), format_cell(pair.expected), format_cell(pair.actual), style=style)
    create_console().print(table)


def _truncate_line(line: str, width: int) -> str:
    return line if len(line) <= width else line[:width] + "..."


def _print_output_tail(label: Text, text: str) -> None:
    """Print `label` and the last lines of `text`, which hold the answer or the exception."""
    lines = escape_control_codes(text).rstrip().split("\n")
    tail = [_truncate_line(line, _MAX_LINE_WIDTH) for line in lines[-_MAX_OUTPUT_LINES:]]
    create_console().print(str(label), style="bold", end=" " if len(lines) == 1 else "\n")
    print_verbatim("\n".join(["..."] * (len(lines) > _MAX_OUTPUT_LINES) + tail))


def _print_divergence(divergence: Divergence, puzzle: Puzzle, text: str) -> None:
    print()
    print_paragraph(divergence.explanation)
    expected, actual = divergence.expected, divergence.actual
    if isinstance(expected, list) and isinstance(actual, list) and len(expected) <= _MAX_BOARD_ROWS:
        panel = puzzle.parse_scene(text).panels[BOARD]
        create_console().print(
            render_board_diff(Text("Right", "정답"), expected, Text("Yours", "내 풀이"), actual, panel)
        )
    elif divergence.differs is None and divergence.step is not None and divergence.turn:
        print_turn(build_replay(puzzle, text), divergence.turn)
