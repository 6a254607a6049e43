"""Parses the stack trace of an uncaught Java exception."""

import re

from banrye.source.crashes import ExceptionCauses, UncaughtException, build_exception

_CAUSES: ExceptionCauses = {
    "IndexOutOfBoundsException": {"index"},
    "ArrayIndexOutOfBoundsException": {"index"},
    "StringIndexOutOfBoundsException": {"index"},
    "NoSuchElementException": {"empty"},
    "EmptyStackException": {"empty"},
    "NullPointerException": {"null", "key", "empty"},
    "ArithmeticException": {"division"},
    "StackOverflowError": {"deep"},
}


def parse_crash(stderr: str, file_name: str) -> UncaughtException | None:
    if not (heading := re.search(r'Exception in thread "[^"\n]*" ', stderr)):
        return None
    summary, _, stack_trace = stderr[heading.end() :].rpartition("\nCaused by: ")[2].partition("\n")
    frames = re.findall(rf"^\tat (\S+)\({re.escape(file_name)}:(\d+)\)", stack_trace, re.MULTILINE)
    return build_exception(re.sub(r"^(\w+\.)+", "", summary), frames, _CAUSES)
