"""For a program that is too slow or never ends: the kind of input, how its time grows, and where it is spent."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from banrye.engine.fuzzer import Fuzzer
from banrye.generation.generators import TestCase, generate_tests
from banrye.kit.puzzle import Puzzle
from banrye.kit.shapes import Size
from banrye.localization.functions import FunctionIndex
from banrye.model.errors import PerformanceWarning
from banrye.model.program import Verdict
from banrye.model.results import LookAt
from banrye.model.text import Text
from banrye.oracle.limits import check_slowness, describe_faster_environments, describe_limits, get_limit_language
from banrye.oracle.testing import TestResult
from banrye.profiling.growth import Growth, measure_growth
from banrye.profiling.hotspots import Profile, profile_program
from banrye.profiling.stress import find_timeout

_INFINITE_LOOP_PROFILE_SECONDS, _STRESS_PROFILE_SECONDS, _PROFILE_SECONDS = 0.6, 1, 3
_MIN_MEASURABLE_SECONDS = 0.2  # a shorter run is mostly start-up
_REPORTED_SIZE_COUNT = 3
_SMALL_SAMPLE_COUNT = 60

_LIKELY_ENDLESS = Text(
    "The input is small, so look for a loop that never ends.",
    "입력이 작은데도 끝나지 않으니 무한 루프가 있는지 찾아보세요.",
)
_LIKELY_SLOW = Text(
    "The input is large, so the program may only be slow: look for work that it repeats.",
    "큰 입력에서 난 시간 초과라 그냥 느린 것일 수 있습니다. 같은 계산을 반복하는 곳을 찾아보세요.",
)


class Slowdown(NamedTuple):
    warning: PerformanceWarning
    test: TestCase  # the one that `warning` is about
    is_infinite_loop: bool = False


def is_small_input(puzzle: Puzzle, text: str) -> bool:
    """Return whether `text` is no longer than the puzzle's small tests, on which any terminating program is fast."""
    small_tests = islice(generate_tests(puzzle, Size.SMALL, "endless"), _SMALL_SAMPLE_COUNT)
    return any(len(text) <= len(test.text) for test in small_tests)


def detect_slowdown(fuzzer: Fuzzer, failure: TestResult | None) -> Slowdown | None:
    """Classify a timeout, or report a run that finished but is too slow for a judge."""
    puzzle, program, slowest = fuzzer.source.puzzle, fuzzer.program, fuzzer.slowest
    if puzzle and failure and failure.verdict == Verdict.TIME_LIMIT:
        is_infinite_loop = is_small_input(puzzle, failure.test.text)
        warning = PerformanceWarning("likely_slow", describe_limits(puzzle, program) + _LIKELY_SLOW)
        if is_infinite_loop:
            warning = PerformanceWarning("likely_endless", _LIKELY_ENDLESS)
        return Slowdown(_append_sentences(warning, [failure.run.timeout_note]), failure.test, is_infinite_loop)
    if not slowest:
        return None
    # The program's own warning, that it needs PyPy, says more than the measured time does.
    warnings = [warning for warning in program.warnings if isinstance(warning, PerformanceWarning)]
    warnings += check_slowness(puzzle, program, slowest.run) if puzzle else []
    return Slowdown(warnings[0], slowest.test) if warnings else None


def profile_slowdown(fuzzer: Fuzzer, slowdown: Slowdown) -> tuple[PerformanceWarning, LookAt | None]:
    """Return the warning with the kind of input, the growth and the hotspot appended, and the hotspot's line."""
    (warning, test, is_infinite_loop), program, limits = slowdown, fuzzer.program, fuzzer.limits
    fuzzer.on_progress(Text("Looking at where the time goes", "어디서 오래 걸리는지 보는 중"))
    if not is_infinite_loop:
        puzzle = fuzzer.source.puzzle
        growth = measure_growth(puzzle, program, test.text, limits) if puzzle and not test.cases else None
        warning = _append_sentences(warning, [_describe_shape(test), growth and _describe_growth(growth)])
    seconds = min(_INFINITE_LOOP_PROFILE_SECONDS if is_infinite_loop else _PROFILE_SECONDS, limits.cpu_seconds)
    if not (program.code and (profile := profile_program(program, test.text, limits, seconds))):
        return warning, None
    line, sentence = _describe_hotspot(profile, is_infinite_loop)
    look_at = LookAt(function=FunctionIndex(program.code).find_function_name(line), line=line, evidence="profile")
    return _append_sentences(warning, [sentence]), look_at


def run_stress_test(fuzzer: Fuzzer) -> list[PerformanceWarning]:
    """Look briefly for a timeout in a wrong program, since the judge may have rejected it for time."""
    puzzle, program = fuzzer.source.puzzle, fuzzer.program
    if not puzzle:
        return []
    fuzzer.on_progress(Text("Checking the time too", "시간 초과도 확인하는 중"))
    limits = fuzzer.limits.cap_cpu_time(puzzle.metadata.get_time_limit(get_limit_language(program)))
    if not (timeout := find_timeout(puzzle, program, limits, fuzzer.source.seed)):
        return []
    message = Text(
        f"Besides, another input did not finish in {limits.cpu_seconds:g} s here.",
        f"이 반례 말고 {limits.cpu_seconds:g}초 안에 끝나지 않는 입력도 있습니다.",
    )
    profile = profile_program(program, timeout.test.text, limits, min(limits.cpu_seconds, _STRESS_PROFILE_SECONDS))
    hotspot = _describe_hotspot(profile, is_infinite_loop=False)[1] if profile else None
    sentences = [describe_faster_environments(program), _describe_shape(timeout.test), hotspot]
    return [_append_sentences(PerformanceWarning("slow", message), sentences)]


def _append_sentences(warning: PerformanceWarning, sentences: list[Text | None]) -> PerformanceWarning:
    return replace(warning, message=sum(filter(None, sentences), warning.message))


def _describe_shape(test: TestCase) -> Text | None:
    return test.shape and Text("The kind of input: {shape}.", "입력 유형: {shape}.").format(shape=test.shape)


def _describe_growth(growth: Growth) -> Text:
    points = list(growth.seconds.items())[-_REPORTED_SIZE_COUNT:]
    times = Text(
        ", ".join(f"{seconds:.2f} s at {size:,}" for size, seconds in points),
        ", ".join(f"{size:,}일 때 {seconds:.2f}초" for size, seconds in points),
    )
    sentence = Text(
        "Here {name} is {size:,}. Cut down, the input takes {times}.",
        "이 입력의 {name} 값은 {size:,}입니다. 줄여서 돌려 보면 {times}가 걸립니다.",
    ).format(name=growth.name, size=growth.full_size, times=times)
    if len(points) < 2 or points[-2][1] < _MIN_MEASURABLE_SECONDS or points[-1][0] // points[-2][0] != 2:
        return sentence
    factor = f"{points[-1][1] / points[-2][1]:.1f}"
    return sentence + Text(f"Twice the size takes {factor} times as long.", f"크기가 2배면 시간은 {factor}배입니다.")


def _describe_hotspot(profile: Profile, is_infinite_loop: bool) -> tuple[int, Text]:
    if is_infinite_loop and (loop := profile.find_infinite_loop()):
        line = profile.get_line(loop)
        return line, Text(f"It never leaves the loop at line {line}.", f"{line}번째 줄의 반복문을 빠져나오지 못합니다.")
    node = profile.find_hotspot()
    line, share = profile.get_line(node), f"{profile.get_time_fraction(node):.0%}"
    if node.kind == "loop":
        return line, Text(
            f"The loop at line {line} takes {share} of the time.",
            f"시간의 {share}를 {line}번째 줄의 반복문에서 씁니다.",
        )
    return line, Text(f"Line {line} takes {share} of the time.", f"시간의 {share}를 {line}번째 줄에서 씁니다.")
