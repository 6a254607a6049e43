"""The limits that a solution runs under, and how they are described to its author."""

from banrye.kit.limits import JudgeLimits
from banrye.kit.puzzle import Puzzle
from banrye.model.errors import PerformanceWarning
from banrye.model.program import LanguageId, Limits, Program, RunResult
from banrye.model.text import Text

TIME_MARGIN = 1.5  # for the difference between machines; docs/figures.md has the measurements


def select_limits(
    puzzle: Puzzle, program: Program, time_limit: float | None = None, memory_limit: int | None = None
) -> Limits:
    """Return the user's limits, or by default those of the most lenient judge, with `TIME_MARGIN` on the time."""
    language = get_limit_language(program)
    return Limits(
        time_limit or TIME_MARGIN * puzzle.metadata.get_time_limit(language),
        memory_limit or puzzle.metadata.get_memory_limit(language),
    )


def get_limit_language(program: Program) -> LanguageId:
    """Return the language whose limits apply. An unknown language gets Python's, which are the most lenient."""
    return program.code.language if program.code else "python"


def check_slowness(puzzle: Puzzle, program: Program, run: RunResult) -> list[PerformanceWarning]:
    """Return the warning `slow` if `run` finished, but took longer than a judge is known to allow."""
    language = get_limit_language(program)
    known_limits = filter(None, (judge.get_seconds(language) for judge in puzzle.metadata.judges))
    if run.exceeded_limit or not any(run.cpu_seconds > seconds for seconds in known_limits):
        return []
    usage = Text(f"One input took {run.cpu_seconds:.1f} s here.", f"{run.cpu_seconds:.1f}초 걸린 입력이 있습니다.")
    return [
        PerformanceWarning("slow", usage + describe_limits(puzzle, program) + describe_faster_environments(program))
    ]


def describe_faster_environments(program: Program) -> Text:
    if program.code and program.code.language == "python":
        return Text("The judge's machine, or PyPy, may be faster.", "채점 서버나 PyPy에서는 더 빠를 수 있습니다.")
    return Text("The judge's machine may be faster.", "채점 서버에서는 더 빠를 수 있습니다.")


def describe_limits(puzzle: Puzzle, program: Program) -> Text:
    """Return a sentence with each judge's known limits. An assumed limit is called that."""
    language = get_limit_language(program)
    parts = [part for judge in puzzle.metadata.judges if (part := _describe_judge(judge, language))]
    sentences = []
    if parts:
        listing = Text("; ".join(part.en for part in parts), " / ".join(part.ko for part in parts))
        sentence = Text("Limits for {language}: {listing}.", "{language} 기준 제한: {listing}.")
        sentences.append(sentence.format(language=language.capitalize(), listing=listing))
    if not any(judge.seconds for judge in puzzle.metadata.judges):
        sentence = Text(
            "The judge's time limit is unknown, so banrye assumes {seconds:g} s.",
            "실제 시간 제한은 몰라서 {seconds:g}초로 가정했습니다.",
        )
        sentences.append(sentence.format(seconds=puzzle.metadata.get_time_limit(language)))
    return sum(sentences[1:], sentences[0])


def _describe_judge(judge: JudgeLimits, language: LanguageId) -> Text | None:
    seconds, memory_mb = judge.get_seconds(language), judge.get_memory_mb(language)
    values = [Text(f"{seconds:g} s", f"{seconds:g}초")] if seconds else []
    values += [Text(f"{memory_mb} MB", f"{memory_mb}MB")] if memory_mb else []
    if not values:
        return None
    return judge.name + Text(" and ".join(value.en for value in values), ", ".join(value.ko for value in values))
