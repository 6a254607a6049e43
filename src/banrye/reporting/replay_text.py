"""Prints a replay to the terminal, one step at a time."""

from collections.abc import Container, Iterator
from functools import lru_cache
from itertools import takewhile, zip_longest

from banrye.model.steps import BOARD, Step
from banrye.model.text import Text
from banrye.replay.playback import MUTANT_TITLE, REFERENCE_TITLE, Replay, StepPair, get_phase_names
from banrye.reporting.board import EMPTY, STAR, BoardView, find_differing_cells, render_board, render_board_diff
from banrye.reporting.console import create_console
from banrye.reporting.escaping import escape_control_codes

_MAX_CAPTIONS, _MAX_ROWS = 12, 25
_NO_SUCH_STEP = Text("(no such step)", "(이 단계 없음)")


def print_replay(replay: Replay, turns: Container[int]) -> None:
    printer = _ReplayPrinter(replay)
    if replay.mutant_outcome is None:
        printer.print_single_run(turns)
    else:
        printer.print_paired_runs(turns)


def print_turn(replay: Replay, turn: int) -> None:
    """Print the captions of `turn` and its first and last state, with rendered grids even in a pipe."""
    printer = _ReplayPrinter(replay)
    steps = [step for step in takewhile(lambda step: step.turn <= turn, replay.iterate_steps()) if step.turn == turn]
    for index, step in enumerate(steps):
        is_first_or_last = index in (0, len(steps) - 1)
        if is_first_or_last or len(steps) <= _MAX_CAPTIONS:
            printer.print_line(step.caption)
        if is_first_or_last and all(len(grid) <= _MAX_ROWS for grid in step.grids.values()):
            printer.draw_grids(step, step)


class _ReplayPrinter:
    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.console = create_console()
        self.scene = replay.puzzle.parse_scene(replay.text)
        self.phases = get_phase_names(replay.puzzle)
        self.printed_floors: dict[str, list[BoardView]] = {}

    def print_single_run(self, turns: Container[int]) -> None:
        previous: Step | None = None
        if self.console.is_terminal:
            self.print_line(
                Text(f"{STAR} changed or chosen in this step", f"{STAR} 이 단계에서 바뀌거나 선택된 칸"), "dim"
            )
        for step in self.replay.iterate_steps():
            if step.turn in turns:
                self.print_line(f"{self.format_heading(step)}  {self.format_values(step)}", "bold")
                self.print_line(step.caption)
                if self.console.is_terminal:
                    self.draw_grids(step, previous or step)
                else:
                    print("\n".join(self.format_plain_grids(step)))
                self.print_line("")
            previous = step
        self.print_answer(Text("Answer", "정답"), self.replay.answer)

    def print_paired_runs(self, turns: Container[int]) -> None:
        first_difference: Step | None = None
        for pair in self.replay.iterate_step_pairs():
            is_first = first_difference is None and self.replay.has_diverged(pair)
            first_difference = pair.step if is_first else first_difference
            if pair.step.turn in turns:
                note = f"  <- {Text('first difference', '처음 달라지는 곳')}" if is_first else ""
                self.print_line(self.format_heading(pair.step) + note, "bold red" if is_first else "bold")
                self.draw_pair(pair)
        self.print_summary(first_difference)

    def draw_pair(self, pair: StepPair) -> None:
        expected, actual = pair.expected, pair.actual
        sides = (
            (REFERENCE_TITLE, expected, actual, pair.is_reference_running),
            (MUTANT_TITLE, actual, expected, pair.is_mutant_running),
        )
        for title, step, other, is_running in sides:
            self.print_line(
                f"{title}: {step.caption if is_running else _NO_SUCH_STEP}  {self.format_values(step, other)}"
            )
        self.print_grid_diff(BOARD, BoardView.from_step(expected, BOARD), BoardView.from_step(actual, BOARD))
        for name, panel in self.scene.panels.items():
            if name != BOARD and name in expected.grids and name in actual.grids:
                expected_view, actual_view = BoardView.from_step(expected, name), BoardView.from_step(actual, name)
                if (expected_view != actual_view or panel.style == "floor") and self.should_print_grid(
                    name, expected_view, actual_view
                ):
                    self.print_line(f"{panel.title}:", "bold")
                    self.print_grid_diff(name, expected_view, actual_view)
        self.print_line("")

    def print_grid_diff(self, name: str, expected: BoardView, actual: BoardView) -> None:
        if self.console.is_terminal:
            self.console.print(
                render_board_diff(REFERENCE_TITLE, expected, MUTANT_TITLE, actual, self.scene.panels[name])
            )
            return
        indent = "" if name == BOARD else "  "
        differing_rows = {row for row, _ in find_differing_cells(expected, actual)}
        for row, (expected_row, actual_row) in enumerate(
            zip_longest(_format_rows(expected), _format_rows(actual), fillvalue="")
        ):
            print(f"{indent}{expected_row}  {STAR if row in differing_rows else '|'}  {actual_row}")

    def should_print_grid(self, name: str, *board_views: BoardView) -> bool:
        """Return False for a floor that is unchanged since it was last printed, and record `board_views`."""
        if self.scene.panels[name].style != "floor":
            return True
        previous_views, self.printed_floors[name] = self.printed_floors.get(name), list(board_views)
        return previous_views != list(board_views)

    def print_summary(self, first_difference: Step | None) -> None:
        outcome = self.replay.mutant_outcome
        self.print_answer(REFERENCE_TITLE, self.replay.evaluation.answer)
        self.print_answer(MUTANT_TITLE, (outcome and outcome.failure) or self.replay.answer)
        if first_difference:
            self.print_line(f"{Text('First difference', '처음 달라지는 곳')}: {self.format_heading(first_difference)}")
        elif self.replay.answer == self.replay.evaluation.answer:
            self.print_line(Text("The mistake doesn't show on this input.", "이 입력에서는 실수가 드러나지 않습니다."))
        else:
            self.print_line(
                Text("The boards never differ; only the ending does.", "격자는 끝까지 같고 결과만 다릅니다.")
            )

    def draw_grids(self, step: Step, previous: Step) -> None:
        board = BoardView.from_step(step, BOARD)
        changed_cells, panel = (
            find_differing_cells(BoardView.from_step(previous, BOARD), board),
            self.scene.panels[BOARD],
        )
        self.console.print(render_board(panel.title if panel.style == "table" else None, board, panel, changed_cells))
        for name, board_view in self.select_extra_grids(step):
            panel = self.scene.panels[name]
            marked_cells = {
                (row - 1, column - 1)
                for grid_name, row, column, role in step.marks
                if (grid_name, role) == (name, "best")
            }
            if panel.style == "floor" and name in previous.grids:
                marked_cells |= find_differing_cells(BoardView.from_step(previous, name), board_view)
            self.console.print(render_board(panel.title, board_view, panel, marked_cells))

    def format_plain_grids(self, step: Step) -> Iterator[str]:
        """Yield the board as `print(*row)` does. Other grids are indented, so that a diff can exclude them."""
        if self.scene.panels[BOARD].column_labels:
            yield self.format_plain_title(BOARD)
        yield from _format_rows(BoardView.from_step(step, BOARD))
        for name, board_view in self.select_extra_grids(step):
            yield self.format_plain_title(name)
            yield from (f"  {row}" for row in _format_rows(board_view))

    def format_plain_title(self, name: str) -> str:
        panel = self.scene.panels[name]
        columns = ", ".join(map(str, panel.column_labels))
        return f"  {panel.title} ({columns}):" if columns else f"  {panel.title}:"

    def select_extra_grids(self, step: Step) -> list[tuple[str, BoardView]]:
        board_views = ((name, BoardView.from_step(step, name)) for name in step.grids if name != BOARD)
        return [(name, board_view) for name, board_view in board_views if self.should_print_grid(name, board_view)]

    def format_heading(self, step: Step) -> str:
        return f"{Text(f'Turn {step.turn}', f'{step.turn}턴')}, {self.phases[step.phase]}"

    def format_values(self, step: Step, other: Step | None = None) -> str:
        """Format the values of `step`, with a star on each that differs in `other`."""
        labels, other_values = self.scene.value_labels, (other or step).values
        entries = (
            f"{labels[name]} {value}{STAR * (other_values.get(name, value) != value)}"
            for name, value in step.values.items()
        )
        return f"[{', '.join(entries)}]"

    def print_answer(self, title: Text, answer: str | Text | None) -> None:
        """A multi-line `answer` starts on its own line."""
        separator = "\n" if "\n" in str(answer) else " "
        self.print_line(f"{title}:{separator}{answer}", "bold")

    def print_line(self, line: str | Text, style: str | None = None) -> None:
        line = escape_control_codes(str(line))  # a caption or an answer may quote the input
        if self.console.is_terminal:
            self.console.print(line, style=style)
        else:
            print(line)  # much faster than rich, and a long replay has 100,000 lines


def _format_rows(board_view: BoardView) -> list[str]:
    rows = [_format_row(tuple(row)) for row in board_view.grid]
    annotations = board_view.format_annotations({})
    for row in {row for row, _ in annotations}:
        rows[row] = " ".join(
            annotations.get((row, column), str(number)) for column, number in enumerate(board_view.grid[row])
        )
    return rows if any(rows) else [str(EMPTY)]


@lru_cache(maxsize=1024)  # most rows are unchanged between steps
def _format_row(numbers: tuple[int, ...]) -> str:
    return " ".join(map(str, numbers))
