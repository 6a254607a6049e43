"""Engines for solution files on this computer, for the command and the API."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

from banrye.engine.discovery import list_case_files
from banrye.engine.failure_database import CachedFailureDatabase
from banrye.engine.pipeline import Engine
from banrye.engine.reference import ReferenceSource, run_generator
from banrye.execution import get_cache_directory, open_program
from banrye.generation.generators import TestCase
from banrye.kit.puzzle import Puzzle
from banrye.model.errors import BanryeError, Notice
from banrye.model.program import CompileError, Program, Verdict
from banrye.model.results import Grade, HuntResult
from banrye.model.settings import Phase, Settings, generate_seed
from banrye.model.text import Text
from banrye.source.source_file import read_source


def create_engine(
    puzzle: Puzzle | None,
    solution: Path,
    *,
    input: str | None,
    search_time: float,
    seed: int | None,
    time_limit: float | None,
    memory_limit: int | None,
    run: str | None,
    explain: bool,
) -> Engine:
    """Return an engine for the options of `banrye hunt`."""
    settings = Settings(
        input=input,
        seed=generate_seed() if seed is None else seed,
        should_retry=seed is None and input is None,
        search_time=search_time,
        time_limit=time_limit,
        memory_limit=memory_limit,
        phases=Phase.ALL if explain else Phase.NONE,
    )
    database = CachedFailureDatabase(get_cache_directory(), solution)
    open_solution = partial(open_program, solution, command=run)
    return Engine(open_solution, settings, puzzle, path=solution.absolute(), database=database)


@contextmanager
def open_reference(reference: Path, generator: Path | None, cases: Path | None, seed: int) -> Iterator[ReferenceSource]:
    """Yield the tests that `reference` answers. The inputs come from `generator`, or else from `cases`."""
    with ExitStack() as stack:
        inputs: Iterable[str] = _read_inputs(cases) if cases else []
        if generator:
            inputs = stack.enter_context(closing(run_generator(_open_trusted_program(generator, stack), seed)))
        source = ReferenceSource(_open_trusted_program(reference, stack), inputs, seed, is_exhaustive=not generator)
        yield stack.enter_context(closing(source))


def grade_solution(
    path: Path,
    puzzle: Puzzle | None,
    get_suite: Callable[[Puzzle], Mapping[str, TestCase]],
    settings: Settings,
    run: str | None,
    progress: Callable[[Text], None],
) -> Grade:
    """Return one row of `judge`. An error that concerns this file goes into its row, so that the others are graded."""

    def report_progress(status: Text) -> None:
        progress(Text(f"{path.name}:", f"{path.name}:") + status)

    open_solution = partial(open_program, path, command=run)
    engine = Engine(
        open_solution, settings, puzzle, get_suite=get_suite, path=path.absolute(), on_progress=report_progress
    )
    try:
        result = engine.collect_result()
    except BanryeError as error:
        warnings, puzzle_id = [Notice(error.id, error.message)], engine.puzzle.id if engine.puzzle else None
        result = HuntResult(verdict=Verdict.NOT_RUN, cases_run=0, seed=0, warnings=warnings, puzzle_id=puzzle_id)
    return Grade(
        path=str(path),
        puzzle=result.puzzle_id,
        verdict=result.verdict,
        total=len(get_suite(engine.puzzle)) if engine.puzzle else 0,
        warnings=result.warnings,
        mistakes=result.mistakes,
        look_at=result.look_at,
        repair=result.repair,
        compiler_output=result.compiler_output,
        hunt=result,
        **(result.suite_summary._asdict() if result.suite_summary else {}),
    )


def _read_inputs(directory: Path) -> list[str]:
    if not (paths := list_case_files(directory)):
        message = Text(f"{directory} holds no NAME.in file.", f"{directory}: NAME.in 파일이 없습니다.")
        raise BanryeError("no_cases", message)
    return sorted((read_source(path).rstrip() + "\n" for path in paths), key=len)


def _open_trusted_program(path: Path, stack: ExitStack) -> Program:
    """Open the reference or the generator. A compile error in it is no verdict on the solution."""
    try:
        return stack.enter_context(open_program(path))
    except CompileError as error:
        message = Text("{path} doesn't compile:\n{error}", "{path}: 컴파일되지 않습니다.\n{error}")
        raise BanryeError("does_not_compile", message.format(path=path, error=error)) from None
