"""Extracts the cause of a crash from a program's stderr."""

import re

from banrye.model.results import Counterexample
from banrye.model.text import Text

_MAX_SUMMARY_LENGTH = 300
_EXCEPTION_PATTERNS = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        r"Traceback \(most recent call last\):\r?\n(?: .*\n)*(\S.*)",  # Python
        r'(?:Exception in thread "[^"\n]*"|^Caused by:) (.*)',  # Java
        r"(terminat(?:e called|ing due to) .*(?:\n +what\(\).*)?|Assertion .*failed.*)",  # C and C++
    )
]


def summarize_crash(counterexample: Counterexample) -> Text:
    """Return the last exception, or else the last line of stderr, in which the runner names the signal."""
    if counterexample.exit_code is not None and not counterexample.stderr.strip():
        return Text(f"exit code {counterexample.exit_code}", f"종료 코드 {counterexample.exit_code}")
    matches = next(filter(None, (pattern.findall(counterexample.stderr) for pattern in _EXCEPTION_PATTERNS)), None)
    summary = (matches or counterexample.stderr.strip().split("\n"))[-1].strip()[:_MAX_SUMMARY_LENGTH]
    return Text(summary, summary)
