"""Parses the traceback of an uncaught Python exception."""

import re

from banrye.source.crashes import ExceptionCauses, UncaughtException, build_exception

_CAUSES: ExceptionCauses = {
    "IndexError": {"index", "empty"},
    "KeyError": {"key", "empty"},
    "ValueError": {"empty"},
    "TypeError": {"null"},
    "AttributeError": {"null"},
    "ZeroDivisionError": {"division"},
    "RecursionError": {"deep"},
}


def parse_crash(stderr: str, file_name: str) -> UncaughtException | None:
    _, heading, traceback = stderr.rpartition("Traceback (most recent call last):\n")
    frames = re.findall(rf'^  File "{re.escape(file_name)}", line (\d+), in (.*)', traceback, re.MULTILINE)
    summary = re.search(r"^\S.*", traceback, re.MULTILINE) if heading else None
    return summary and build_exception(summary[0], [(function, line) for line, function in reversed(frames)], _CAUSES)
