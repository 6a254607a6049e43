"""Parse the reports of AddressSanitizer and UndefinedBehaviorSanitizer for a C or C++ program."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from banrye.languages.portability import format_location
from banrye.model.errors import Notice
from banrye.model.program import Limits, RunResult
from banrye.model.text import Text

FLAGS = ["-g", "-fsanitize=address,undefined", "-fno-omit-frame-pointer", "-D_GLIBCXX_ASSERTIONS"]
# These need no library but toolchains/checks.c. Old GCCs check a vector's index only in debug mode.
FALLBACK_FLAGS = ["-fsanitize=bounds,signed-integer-overflow", "-D_GLIBCXX_DEBUG"]
ENVIRONMENT = {
    "ASAN_OPTIONS": "detect_leaks=0:handle_abort=1:alloc_dealloc_mismatch=0:color=never",
    "UBSAN_OPTIONS": "print_stacktrace=1:halt_on_error=1:color=never",
}
MAX_FINDINGS = 3
_MAX_QUOTED_LENGTH, _QUOTED_PREFIX_LENGTH = 1500, 60  # characters of an input

# An index out of range in a vector shows as a failed assertion in the library.
REPORT = re.compile(r"runtime error: (.+)|(Assertion '.{1,200}' failed)|ERROR: AddressSanitizer: (?!ABRT)([\w-]+)")
DEBUG_MODE_REPORT = re.compile(r"^Error: (attempt to [^.]{1,200})\.\s+Objects involved", re.MULTILINE | re.IGNORECASE)
SOLUTION_LINE = re.compile(r"\bsolution\.(?:c|cpp):(\d+)")

FINDING = Text(
    "undefined behaviour ({what}). A judge may accept it, but the answer then depends on luck. Input:\n{text}",
    "정의되지 않은 동작(UB)이 있습니다({what}). 운 좋게 통과할 수는 있어도 언제든 틀릴 수 있습니다. 입력:\n{text}",
)


def relax_limits(limits: Limits) -> Limits:
    """Return `limits` with an allowance for the sanitizers' overhead."""
    return replace(limits, cpu_seconds=limits.cpu_seconds + 3, memory_mb=2 * limits.memory_mb + 512)


def sort_by_length(texts: Iterable[str]) -> list[str]:
    """Return the distinct `texts`, shortest first, so that each finding quotes its shortest input."""
    return sorted(set(texts), key=lambda text: (len(text), text))


def collect_findings(name: str, runs: Iterable[tuple[str, RunResult]]) -> list[Notice]:
    """Return one notice for each faulty line, with the first input that triggers it."""
    findings: dict[str, Notice] = {}
    for text, run in runs:
        for line, what in parse_reports(run.stderr):
            message = format_location(name, line) + FINDING.format(what=what, text=_abbreviate_input(text.rstrip()))
            findings.setdefault(line, Notice("undefined_behavior", message))
        if run.exceeded_limit or len(findings) >= MAX_FINDINGS:  # the longer inputs would be no faster
            break
    return list(findings.values())


def _abbreviate_input(text: str) -> Text:
    if len(text) <= _MAX_QUOTED_LENGTH:
        return Text(text, text)
    start, lines = text[:_QUOTED_PREFIX_LENGTH], f"{len(text.splitlines()):,}"
    return Text(f"{start}... ({lines} lines in all)", f"{start}... (모두 {lines}줄)")


def parse_reports(stderr: str) -> Iterator[tuple[str, str]]:
    """Yield the report's line number ("" if unknown) and its description."""
    if report := DEBUG_MODE_REPORT.search(stderr):
        yield "", " ".join(report[1].split())
    elif report := REPORT.search(stderr):
        start = stderr.rfind("\n", 0, report.start()) + 1
        if line := SOLUTION_LINE.search(stderr, start):  # without one, it is the sanitizer itself that failed
            yield line[1], next(filter(None, report.groups()))
