"""Parses the message that a C or C++ program prints when it aborts. It has no stack trace."""

import re

from banrye.source.crashes import UncaughtException

_CPP_EXCEPTION = re.compile(r"(?:instance of '|exception of type )([\w:]+)'?(?:\s+what\(\))?(?::\s+(.*))?")
_FAILED_ASSERTION = re.compile(r"(Assertion .*failed.*)")


def parse_crash(stderr: str, file_name: str) -> UncaughtException | None:
    match = _CPP_EXCEPTION.search(stderr) or _FAILED_ASSERTION.search(stderr)
    return match and UncaughtException(match[1], ": ".join(filter(None, match.groups())), 0, set())
