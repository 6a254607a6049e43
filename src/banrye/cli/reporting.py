"""Reports a hunt: each finding to the terminal as it arrives, and the result to files and as JSON."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import click

from banrye.cli.artifact_cache import save_counterexample, save_long_input
from banrye.cli.common import (
    EXIT_FAILURE,
    EXIT_INTERRUPTED,
    EXIT_SUCCESS,
    print_message,
    print_warnings,
    print_written_path,
)
from banrye.cli.outputs import OutputFiles
from banrye.cli.streams import OutputLostError
from banrye.engine.pipeline import Engine
from banrye.model.errors import Notice, PuzzleMismatch
from banrye.model.files import decode_text, encode_like_original, translate_file_errors
from banrye.model.findings import Finding, PuzzleSelected, VerdictReached
from banrye.model.invocation import get_cli_command
from banrye.model.program import Verdict
from banrye.model.results import HuntResult
from banrye.model.text import Text
from banrye.puzzles import find_puzzle
from banrye.reduction.batches import add_case_count
from banrye.reporting.hunt_text import (
    fits_terminal,
    is_inline_warning,
    print_copyable_line,
    print_finding,
    print_location,
    print_repair,
)
from banrye.reporting.listing import apply_repair
from banrye.reporting.progress import ProgressLine
from banrye.reporting.serialization import format_json
lazy from banrye.reporting.page_data import build_hunt_data

_INTERRUPTED = Notice(
    "interrupted",
    Text("Interrupted. This is what had been found by then.", "중간에 멈춰서 그때까지 찾은 것만 보여 줍니다."),
)
_REPLAY_HINT = Text("\nTo see the right game step by step:", "\n정답이 나오는 과정을 한 단계씩 보려면:")
_SAVED_INPUT_HINT = Text("\nThe whole input is in this file:", "\n입력 전체는 이 파일에 저장했습니다:")
_REPAIR_PROMPT = Text(
    "\nThere is a tested repair. Press Enter to see it, or any other key to find it yourself.",
    "\n테스트를 통과하는 수정안을 찾았습니다. 보려면 Enter, 직접 고쳐 보려면 다른 키를 누르세요.",
)
_REPAIR_WITHHELD = Text(
    "\nThere is a tested repair. To see it, hunt without --watch.",
    "\n테스트를 통과하는 수정안을 찾았습니다. 보려면 --watch 없이 실행하세요.",
)


@dataclass(frozen=True)
class OutputOptions:
    output: Path | None = None
    html: Path | None = None
    mended: Path | None = None
    json: bool = False
    is_watch_mode: bool = False  # if set, never wait for a key press
    output_files: OutputFiles = field(default_factory=OutputFiles)


def report_hunt(engine: Engine, solution: Path, options: OutputOptions) -> int:
    """Run `engine`, report its result, and return the exit code."""
    report = _TerminalReport(options)
    result, is_interrupted = report.print_findings(engine)
    report.print_conclusion(result)
    _write_files(solution, result, options)
    if report.output_error:
        raise report.output_error
    if options.json:  # last, so that an error in writing a file is the only object printed
        print(format_json(result.puzzle_id, result))
    elif result.repair and _confirm_show_repair(options):
        print_repair(result.source, result.repair)
    return EXIT_INTERRUPTED if is_interrupted else EXIT_SUCCESS if result.verdict == Verdict.PASSED else EXIT_FAILURE


@dataclass
class _TerminalReport:
    """Stores a stdout error in `output_error`, so that the hunt continues and the output files are written."""

    options: OutputOptions
    output_error: OutputLostError | None = None

    def print_findings(self, engine: Engine) -> tuple[HuntResult, bool]:
        """Print each finding. Return the result, and whether Ctrl-C ended the hunt after its verdict."""
        partial_result = None
        with ProgressLine() as progress:

            def handle_finding(finding: Finding, result: HuntResult) -> None:
                nonlocal partial_result
                if partial_result or isinstance(finding, VerdictReached):
                    partial_result = result
                progress.clear_line()
                if isinstance(finding, PuzzleSelected) and finding.selection_note:
                    print_message(finding.selection_note)
                print_warnings([warning for warning in finding.warnings if isinstance(warning, PuzzleMismatch)])
                with self._capture_output_error():
                    if not self.options.json:
                        print_finding(finding, result)
                if result.counterexample:
                    progress(Text("Looking further (Ctrl+C stops here)", "더 살펴보는 중(Ctrl+C로 그만두기)"))

            engine.on_progress = progress
            try:
                return engine.collect_result(handle_finding), False
            except KeyboardInterrupt:
                if not partial_result:
                    raise
                return Finding(warnings=[_INTERRUPTED]).apply_to(partial_result), True

    def print_conclusion(self, result: HuntResult) -> None:
        """Print the location and the remaining warnings. The location is last because a repair can change it."""
        warnings = [warning for warning in result.warnings if not isinstance(warning, PuzzleMismatch)]
        if not self.options.json:
            warnings = [warning for warning in warnings if not is_inline_warning(warning, result.verdict)]
            with self._capture_output_error():
                print_location(result)
                self._save_input(result)
        print_warnings(warnings)

    def _save_input(self, result: HuntResult) -> None:
        """Cache the input. Print a replay command for a small counterexample, or the path of a long or slow input."""
        text = result.counterexample and result.counterexample.input
        if text and fits_terminal(text):
            if result.puzzle_id and (name := save_counterexample(text)):
                print_copyable_line(_REPLAY_HINT, f"{get_cli_command()} replay {result.puzzle_id} --found {name}")
            return
        unsaved_text = result.slow_input or (not self.options.output and text)
        if unsaved_text and (path := save_long_input(_format_input(unsaved_text, result))):
            print_copyable_line(_SAVED_INPUT_HINT, str(path))

    @contextmanager
    def _capture_output_error(self) -> Iterator[None]:
        try:
            yield
        except OutputLostError as error:
            self.output_error = error


def _format_input(text: str, result: HuntResult) -> str:
    """Return `text` in the format that the program reads, since a saved input is for the user's debugger."""
    return add_case_count(text) if result.has_case_count else text


def _write_files(solution: Path, result: HuntResult, options: OutputOptions) -> None:
    if options.output and result.counterexample:
        data = _format_input(result.counterexample.input, result).encode()
        print_written_path(options.output_files.write_output(options.output, data))
    if options.html and result.puzzle_id:
        page_data = build_hunt_data(find_puzzle(result.puzzle_id), result, solution.name)
        options.output_files.write_page(options.html, page_data)
    if options.mended:
        write_patched_file(options.mended, solution, result, options.output_files)


def _confirm_show_repair(options: OutputOptions) -> bool:
    """A terminal's last lines are read first, so an interactive user is asked before the repair is printed."""
    if options.mended or not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return True
    print_message(_REPAIR_WITHHELD if options.is_watch_mode else _REPAIR_PROMPT)
    with suppress(KeyboardInterrupt, EOFError):
        return not options.is_watch_mode and click.getchar() in ("\r", "\n")
    return False


def write_patched_file(path: Path, solution: Path, result: HuntResult, output_files: OutputFiles) -> None:
    """Write to `path` a copy of `solution` with `result.repair` applied, in the same encoding."""
    if result.repair is None:
        print_message(
            Text(f"There is no repair, so {path} was not written.", f"수정안이 없어서 저장하지 않았습니다: {path}")
        )
        return
    with translate_file_errors(solution):
        original = solution.read_bytes()
    text = decode_text(original, str(solution))
    if re.sub(r"\r\n?", "\n", text) == result.source:
        data = encode_like_original(original, apply_repair(text, result.repair))
    else:  # `solution` changed during the hunt, and the repair applies to `result.source`
        data = apply_repair(result.source, result.repair).encode()
    print_written_path(output_files.write_output(path, data))
