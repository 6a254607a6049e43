"""The viewer's data, as plain dicts and lists. page/types.d.ts describes every field.

Each text is included in both locales, so that the page can switch between them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from banrye.generation.parsed_input import normalize_input
from banrye.kit.mistakes import Mistake
from banrye.kit.puzzle import Puzzle
from banrye.model.errors import BanryeError, Notice, PuzzleMismatch, VerdictNote, get_blockers
from banrye.model.program import Verdict
from banrye.model.results import Counterexample, Divergence, HuntResult, NamedMistake
from banrye.model.steps import BOARD, Grid, Motion, Move, Panel, Rotation, Scene, Slide, Step, format_number
from banrye.model.text import Text, get_locale
from banrye.oracle.verdicts import matches_answer, truncate_output
from banrye.replay.playback import MUTANT_TITLE, REFERENCE_TITLE, Replay, build_replay, get_phase_names
from banrye.reporting.crash_summary import summarize_crash
from banrye.reporting.escaping import escape_control_codes
from banrye.reporting.listing import (
    ListingRow,
    build_context_rows,
    build_diff_rows,
    format_location_heading,
    format_repair_caveat,
)

PageData = dict[str, Any]
Annotations = dict[int, dict[int, PageData]]  # a grid's labels and arrows, by row and then column, from 0

_SAFE_INTEGER_LIMIT = 2**53  # JavaScript would round a larger number

_REENACTMENT_TITLE = Text("Your program, re-enacted", "내 풀이(재현)")
_PROGRAM_TITLE = Text("Your program", "내 풀이")


def build_replay_data(replay: Replay, opening_turn: int | None = None) -> PageData:
    """Return the page data for `banrye replay`."""
    page = _create_page_data(replay.puzzle) | _serialize_replay(replay, MUTANT_TITLE)
    return page | {"causes": _serialize_mistakes(replay.mistakes), "openingTurn": opening_turn}


def build_hunt_data(puzzle: Puzzle | None, result: HuntResult, name: str) -> PageData:
    """Return the page data for a hunt of the file `name`. `puzzle` may be None after a compile error."""
    page: PageData = _create_page_data(puzzle) | {
        "hunt": _serialize_hunt(result, name),
        "causes": _serialize_mistakes(result.mistakes),
    }
    reasons: list[Notice] = [
        warning for warning in result.warnings if result.counterexample and isinstance(warning, VerdictNote)
    ]
    reasons += get_blockers(result.warnings) if result.verdict == Verdict.NOT_SUBMITTABLE else []
    page["hunt"]["reasons"] = [serialize_text(reason.message) for reason in reasons]
    warnings = [warning for warning in result.warnings if warning not in reasons]
    if puzzle and result.counterexample:
        page["input"] = escape_control_codes(result.counterexample.input)
        try:
            replay = build_replay(puzzle, result.counterexample.input, [mistake.id for mistake in result.mistakes])
        except BanryeError as error:  # an input from --input can be too large to replay; keep the rest of the page
            warnings.append(Notice(error.id, error.message))
        else:
            if replay.answer and not matches_answer(
                result.counterexample.actual, replay.answer, is_multiline_answer=replay.evaluation.is_multiline_answer
            ):
                replay = replace(replay, mistakes=(), mutant_outcome=None)  # the program has a variant of the mistake
            page |= _serialize_replay(replay, _REENACTMENT_TITLE)
            if result.divergence and not replay.mistakes:
                page |= _serialize_divergence(page["runs"][0], result.divergence)
    return page | {
        "caveats": [serialize_text(warning.message) for warning in warnings if isinstance(warning, PuzzleMismatch)],
        "warnings": [
            serialize_text(warning.message) for warning in warnings if not isinstance(warning, PuzzleMismatch)
        ],
    }


def _create_page_data(puzzle: Puzzle | None) -> PageData:
    return {
        "language": get_locale(),
        "title": serialize_text(puzzle.metadata.title if puzzle else Text("", "")),
        "phases": {phase: serialize_text(name) for phase, name in get_phase_names(puzzle).items()} if puzzle else {},
        "scene": {"panels": {}, "valueLabels": {}, "legend": {}},
        "input": None,
        "runs": [],
        "pairs": None,
        "firstDifference": None,
        "openingTurn": None,
        "hunt": None,
        "caveats": [],
    }


def _serialize_replay(replay: Replay, mutant_title: Text) -> PageData:
    puzzle, evaluation = replay.puzzle, replay.evaluation
    reference = _RunData(REFERENCE_TITLE, evaluation.answer)
    data = {
        "scene": _serialize_scene(puzzle.parse_scene(replay.text)),
        "input": normalize_input(puzzle, replay.text),
        "warnings": [serialize_text(problem.message) for problem in evaluation.problems],
    }
    if replay.mutant_outcome is None:
        reference.add_steps(replay.iterate_reference_steps())
        return data | {"runs": [reference.data]}
    mutant = _RunData(mutant_title, replay.mutant_outcome.answer, replay.mutant_outcome.failure)
    pairs = []
    for pair in replay.iterate_step_pairs():
        reference.add_steps([pair.expected] if pair.is_reference_running else [])
        mutant.add_steps([pair.actual] if pair.is_mutant_running else [])
        pairs.append([reference.last_index, mutant.last_index, replay.has_diverged(pair)])
    first_difference = next((index for index, (_, _, differs) in enumerate(pairs) if differs), None)
    return data | {"runs": [reference.data, mutant.data], "pairs": pairs, "firstDifference": first_difference}


def _serialize_divergence(reference: PageData, divergence: Divergence) -> PageData:
    """Return the index of the diverging step, with the program's board at that step if it is known."""
    steps, index = reference["steps"], divergence.step
    if divergence.differs == "output":
        return {}
    if index is None or index >= len(steps):
        turn_indices = [index for index, step in enumerate(steps) if step["turn"] == divergence.turn]
        return {"firstDifference": turn_indices[0] if turn_indices else None}
    if not isinstance(divergence.actual, list):
        return {"firstDifference": index}
    program = _RunData(_PROGRAM_TITLE, None)
    caption = Text("Your program's board at this step.", "내 풀이가 이 단계에서 만든 격자입니다.")
    program.add_steps([Step(steps[index]["turn"], steps[index]["phase"], caption, {BOARD: divergence.actual})])
    pairs = [[step_index, 0 if step_index == index else None, step_index == index] for step_index in range(len(steps))]
    return {"runs": [reference, program.data | {"numbersOnly": True}], "pairs": pairs, "firstDifference": index}


class _RunData:
    """The steps of one run. Each step stores only its changed rows, which keeps a long run small."""

    def __init__(self, title: Text, answer: str | None, failure: Text | None = None) -> None:
        self.data: PageData = {
            "title": serialize_text(title),
            "answer": answer,
            "failure": failure and serialize_text(failure),
            "steps": [],
        }
        self._grids: dict[str, Grid] = {}
        self._annotations: dict[str, Annotations] = {}

    @property
    def last_index(self) -> int:
        return len(self.data["steps"]) - 1

    def add_steps(self, steps: Iterable[Step]) -> None:
        for step in steps:
            self.data["steps"].append(
                {
                    "turn": step.turn,
                    "phase": step.phase,
                    "caption": serialize_text(step.caption),
                    "marks": _serialize_marks(step),
                    "values": {
                        name: value if abs(value) < _SAFE_INTEGER_LIMIT else str(value)
                        for name, value in step.values.items()
                    },
                    "motions": [_serialize_motion(motion) for motion in step.motions],
                }
                | self._compute_changes(step)
            )

    def _compute_changes(self, step: Step) -> PageData:
        changes: PageData = {"rows": {}}
        for name, grid in step.grids.items():
            previous, annotations = self._grids.get(name, []), _collect_annotations(step, name)
            changes["rows"][name] = _find_changed_rows(previous, grid)
            if len(grid) < len(previous):
                changes.setdefault("heights", {})[name] = len(grid)
            if changed := _find_changed_annotations(self._annotations.get(name, {}), annotations):
                changes.setdefault("notes", {})[name] = changed
            self._grids[name], self._annotations[name] = grid, annotations
        return changes


def _find_changed_rows(previous: Grid, grid: Grid) -> dict[int, list[int | str]]:
    return {
        index: [
            number if -_SAFE_INTEGER_LIMIT < number < _SAFE_INTEGER_LIMIT else format_number(number) for number in row
        ]
        for index, row in enumerate(grid)
        if index >= len(previous) or row != previous[index]
    }


def _find_changed_annotations(previous: Annotations, annotations: Annotations) -> Annotations:
    return {
        row: annotations.get(row, {}) for row in previous | annotations if previous.get(row) != annotations.get(row)
    }


def _collect_annotations(step: Step, name: str) -> Annotations:
    annotations: Annotations = {}
    for (grid, row, column), label in step.labels.items():
        if grid == name:
            label_data = serialize_text(label) if isinstance(label, Text) else escape_control_codes(label)
            annotations.setdefault(row - 1, {})[column - 1] = {"label": label_data}
    for (grid, row, column), arrow in step.arrows.items():
        if grid == name:
            annotations.setdefault(row - 1, {}).setdefault(column - 1, {})["arrow"] = list(arrow)
    return annotations


def _serialize_marks(step: Step) -> dict[str, dict[str, list[int]]]:
    grouped: dict[str, dict[str, list[int]]] = {}
    for grid, row, column, role in step.marks:
        grouped.setdefault(grid, {}).setdefault(role, []).extend((row, column))
    return grouped


def _serialize_motion(motion: Motion) -> PageData:
    match motion:
        case Rotation(corner, side, degrees):
            return {"kind": "spin", "corner": list(corner), "side": side, "degrees": degrees}
        case Slide(grid):
            return {"kind": "slide", "grid": grid}
        case Move(number, route):
            return {"kind": "move", "number": number, "route": [list(cell) for cell in route]}


def _serialize_scene(scene: Scene) -> PageData:
    return {
        "panels": {name: _serialize_panel(panel) for name, panel in scene.panels.items()},
        "valueLabels": {name: serialize_text(label) for name, label in scene.value_labels.items()},
        "legend": {role: serialize_text(meaning) for role, meaning in scene.legend.items()},
    }


def _serialize_panel(panel: Panel) -> PageData:
    return {
        "title": serialize_text(panel.title),
        "style": panel.style,
        "track": [list(cell) for cell in panel.track],
        "symbols": dict(panel.symbols),
        "solid": list(panel.solid),
        "wraps": panel.wraps,
        "rowLabels": [serialize_text(label) for label in panel.row_labels],
        "columnLabels": [serialize_text(label) for label in panel.column_labels],
        "headroom": panel.headroom,
    }


def _serialize_hunt(result: HuntResult, name: str) -> PageData:
    counterexample, divergence, location, repair = (
        result.counterexample,
        result.divergence,
        result.look_at,
        result.repair,
    )
    return {
        "name": escape_control_codes(name),
        "verdict": Verdict(result.verdict).value,
        "casesRun": result.cases_run,
        "expected": counterexample and counterexample.expected,
        "actual": counterexample and _serialize_output(counterexample.actual),
        "compilerOutput": _serialize_output(result.compiler_output or ""),
        "exception": serialize_text(summarize_crash(counterexample))
        if counterexample and result.verdict == Verdict.RUNTIME_ERROR
        else None,
        "whatDiffers": divergence and serialize_text(divergence.explanation),
        "prints": counterexample and _serialize_debug_output(counterexample),
        "lookAt": location
        and _serialize_listing(format_location_heading(location), build_context_rows(result.source, location)),
        "repair": repair and _serialize_listing(format_repair_caveat(repair), build_diff_rows(result.source, repair)),
        "onlyOutput": divergence is not None and divergence.differs == "output",
    }


def _serialize_debug_output(counterexample: Counterexample) -> PageData | None:
    """Return the program's stdout and stderr, if they hold more than an answer."""
    stdout, stderr = counterexample.full_output or (counterexample.actual, counterexample.stderr)
    has_extra_lines = stdout.strip().count("\n") > counterexample.expected.count("\n")
    if not (has_extra_lines or stderr.strip()):
        return None
    return {"stdout": escape_control_codes(stdout) if has_extra_lines else "", "stderr": escape_control_codes(stderr)}


def _serialize_listing(note: Text, rows: Sequence[ListingRow]) -> PageData:
    return {"note": serialize_text(note), "rows": [list(row) for row in rows]}


def _serialize_mistakes(mistakes: Sequence[Mistake | NamedMistake]) -> list[PageData]:
    return [
        {"title": serialize_text(mistake.title), "explanation": serialize_text(mistake.explanation)}
        for mistake in mistakes
    ]


def _serialize_output(output: str) -> str:
    return escape_control_codes(truncate_output(output, "⋯"))


def serialize_text(text: Text) -> dict[str, str]:
    return {"en": escape_control_codes(text.en), "ko": escape_control_codes(text.ko)}
