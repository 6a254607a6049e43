"""The public functions.

Modules that run programs are imported inside them: Pyodide loads this file, and has no processes or lazy imports.
"""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from os import PathLike

from banrye.generation.generators import TestCase, build_suite, generate_input
from banrye.kit.multi_case import evaluate_all_cases
from banrye.kit.puzzle import Puzzle
from banrye.model.arguments import check_types, coerce_to_list, coerce_to_path
from banrye.model.errors import InputError, InputWarning, Notice, UnreadableInputError
from banrye.model.results import HuntResult, JudgeResult, Validation
from banrye.model.steps import Step
from banrye.model.text import Text
from banrye.puzzles import find_puzzle

AnyPath = str | PathLike[str]


def solve(puzzle: str, text: str) -> str:
    """Return the expected output for the input `text`, with no final newline.

    A violated bound or guarantee emits an `InputWarning`. An input with no answer raises `InputError`.
    """
    check_types(puzzle=puzzle, text=text)
    evaluation = evaluate_all_cases(find_puzzle(puzzle), text)
    _emit_input_warnings(evaluation.problems)
    return evaluation.answer


def validate(puzzle: str, text: str) -> Validation:
    """Return whether `text` is a legal input, and if not, why. Text that isn't numbers raises `InputError`."""
    check_types(puzzle=puzzle, text=text)
    try:
        problems = evaluate_all_cases(find_puzzle(puzzle), text).problems
    except UnreadableInputError:
        raise
    except InputError as error:
        problems = [Notice(error.id, error.message)]
    return Validation(legal=not problems, problems=problems)


def generate(puzzle: str, *, shape: str | None = None, seed: int | None = None) -> str:
    """Return one legal input. The same `seed` gives the same input within one version of banrye."""
    check_types(puzzle=puzzle, shape=shape, seed=seed)
    return generate_input(find_puzzle(puzzle), shape and shape.lower(), seed)


def trace(puzzle: str, text: str, *, mistakes: Iterable[str] = ()) -> Iterator[Step]:
    """Yield each step of the simulation, with `mistakes` applied if given. Warns and raises as `solve` does."""
    from banrye.replay.playback import build_replay

    check_types(puzzle=puzzle, text=text)
    replay = build_replay(find_puzzle(puzzle), text, coerce_to_list("mistakes", mistakes))
    _emit_input_warnings(replay.evaluation.problems)
    return replay.iterate_steps()


def hunt(
    puzzle: str,
    solution: AnyPath,
    *,
    input: str | None = None,
    search_time: float = 10,
    seed: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    run: str | None = None,
    explain: bool = True,
    progress: Callable[[Text], None] = lambda status: None,
    on_found: Callable[[HuntResult], None] = lambda result: None,
) -> HuntResult:
    """Search for a small input on which the program in the file `solution` fails, and explain the failure.

    The program runs with the caller's own rights; this is no sandbox. The options are those of `banrye hunt`.
    """
    from banrye.engine.local import create_engine
    from banrye.model.findings import CauseFound, Finding, VerdictReached

    check_types(puzzle=puzzle, input=input, search_time=search_time, seed=seed)
    check_types(time_limit=time_limit, memory_limit=memory_limit, run=run, progress=progress, on_found=on_found)

    def report_finding(finding: Finding, result: HuntResult) -> None:
        if result.counterexample and isinstance(finding, VerdictReached | CauseFound):
            on_found(result)

    engine = create_engine(
        find_puzzle(puzzle),
        coerce_to_path("solution", solution),
        input=input,
        search_time=search_time,
        seed=seed,
        time_limit=time_limit,
        memory_limit=memory_limit,
        run=run,
        explain=explain,
    )
    engine.on_progress = progress
    return engine.collect_result(report_finding)


def judge(
    puzzle: str | None,
    solutions: AnyPath | Iterable[AnyPath],
    *,
    cases: AnyPath | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    run: str | None = None,
    progress: Callable[[Text], None] = lambda status: None,
) -> JudgeResult:
    """Grade `solutions`, files or directories, on the puzzle's fixed suite or on the NAME.in files in `cases`.

    If `puzzle` is None, each file's puzzle is identified separately.
    The programs run with the caller's own rights; this is no sandbox. The options are those of `banrye judge`.
    """
    from banrye.engine.discovery import find_solutions, load_cases, report_skipped_files
    from banrye.engine.local import grade_solution
    from banrye.model.settings import Settings

    check_types(time_limit=time_limit, memory_limit=memory_limit, run=run, progress=progress)
    settings = Settings(seed=0, time_limit=time_limit, memory_limit=memory_limit)
    if puzzle is not None or cases is not None:
        check_types(puzzle=puzzle)
    named_puzzle = None if puzzle is None else find_puzzle(puzzle)
    given_paths = [coerce_to_path("solutions", path) for path in coerce_to_list("solutions", solutions)]
    paths, notices = find_solutions(given_paths), report_skipped_files(given_paths)
    get_suite: Callable[[Puzzle], Mapping[str, TestCase]] = cache(build_suite)
    if named_puzzle and cases is not None:
        tests, case_notices = load_cases(named_puzzle, coerce_to_path("cases", cases))
        get_suite, notices = lambda _: tests, notices + case_notices
    grades = [grade_solution(path, named_puzzle, get_suite, settings, run, progress) for path in paths]
    return JudgeResult(solutions=grades, warnings=notices)


def _emit_input_warnings(problems: Iterable[Notice]) -> None:
    for problem in problems:
        warnings.warn(str(problem.message), InputWarning, stacklevel=3)
