"""The language-independent description of a crash: kinds of check violation, and uncaught exceptions."""

import json
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

_MAX_SUMMARY_LENGTH = 200  # characters

type ViolationKind = Literal[
    "index",  # an index out of range
    "write",  # a store at an index out of range, in C or C++
    "key",  # a key that a map lacks
    "empty",  # an item taken from an empty container
    "null",
    "division",  # by zero
    "no_return",  # a non-void function ends without a `return`
    "deep",  # a stack overflow
    "signal",  # any other fatal signal in C or C++
]
type ExceptionCauses = Mapping[str, set[ViolationKind]]  # by the name of an exception's type


class UncaughtException(NamedTuple):
    type_name: str
    summary: str  # the type name and the message
    line: int  # 0 if the language prints no stack trace
    causes: set[ViolationKind]  # the kinds of violation that can raise it


def build_exception(
    summary: str, frames: Sequence[tuple[str, str]], causes_by_type: ExceptionCauses
) -> UncaughtException | None:
    """`frames` are the solution's (function, line) pairs, innermost first. Return None if there are none."""
    type_name = summary.partition(":")[0]
    causes = causes_by_type.get(type_name, set())
    if "deep" in causes:  # the stack can overflow in any callee, so report the recursive call
        functions = [function for function, _ in frames]
        frames = [frame for frame in frames[1:] if functions.count(frame[0]) > 1] or frames
    return UncaughtException(type_name, summary[:_MAX_SUMMARY_LENGTH], int(frames[0][1]), causes) if frames else None


def encode_check_site(kind: ViolationKind, line: int, expression: str) -> str:
    """Return a string literal, valid in C and Java, that holds the first three fields of a violation event."""
    return json.dumps(json.dumps([kind, line, " ".join(expression.split())])[1:-1])
