"""Crash localization by stack traces and run-time checks.

Input: a solution and a failing run. Output: the line that crashed, and the cause in terms of the solution's source.

Python and Java report the line themselves, and a variant with checks on that line identifies the expression. C and C++
report nothing, so their traced build checks every line. It also detects undefined behaviour that does not crash.
"""

from collections.abc import Collection
from contextlib import closing
from typing import NamedTuple

from banrye.instrumentation.checks import CHECK_CONFIGURATION, CheckViolation, parse_violations
from banrye.languages import get_language, parse_code
from banrye.localization.functions import FunctionIndex
from banrye.model.program import CompileError, Limits, Program, RunRequest, RunResult, SourceCode
from banrye.model.text import Text
from banrye.oracle.testing import TestResult
from banrye.source.crashes import UncaughtException, ViolationKind
from banrye.source.tree import SyntaxTree


class Crash(NamedTuple):
    function: str | None  # None outside any function
    line: int
    explanation: Text


_OUT_OF_RANGE = Text(
    "`{expression}`: the index is {value}, and the size is {size}.",
    "`{expression}`: 크기가 {size}인데 인덱스가 {value}입니다.",
)
_VIOLATION_MESSAGES: dict[ViolationKind, Text] = {
    "index": _OUT_OF_RANGE,
    "write": _OUT_OF_RANGE,
    "key": Text("`{expression}`: there is no such key{detail}.", "`{expression}`: 없는 키입니다{detail}."),
    "empty": Text("`{expression}`: it is empty.", "`{expression}`: 비어 있는데 원소를 꺼내려고 합니다."),
    "null": Text("`{expression}` is {null}.", "`{expression}` 값이 {null}입니다."),
    "division": Text("It divides by `{expression}`, which is 0.", "`{expression}` 값이 0인데 그 값으로 나눕니다."),
    "no_return": Text("`{expression}` ends without returning a value.", "`{expression}` 함수가 return 없이 끝납니다."),
    "deep": Text("The recursion goes too deep, and the stack overflows.", "재귀가 너무 깊어져 스택 오버플로가 납니다."),
    "signal": Text("It uses memory that it may not.", "잘못된 메모리에 접근합니다."),
}
_DIVISION_BY_ZERO = Text("It divides by 0.", "0으로 나눕니다.")
_UNCAUGHT_EXCEPTION = Text("It stops with `{summary}`.", "`{summary}` 오류로 멈춥니다.")

_SEVERE_KINDS: set[ViolationKind] = {"write", "empty", "null", "no_return"}  # a read out of range is often benign
_FATAL_KINDS: set[ViolationKind] = {"signal", "division"}
_WINDOWS_ABORT_EXIT_CODE = 3


def find_uncaught_exception(program: Program, code: SourceCode, limits: Limits, failure: TestResult) -> Crash | None:
    """Return where and why `program` raised the exception whose stack trace is in `failure`'s stderr."""
    language, tree = get_language(code.language), parse_code(code)
    if not (exception := language.parse_crash(failure.run.stderr, program.name)):
        return None
    if "deep" in exception.causes:
        explanation = _VIOLATION_MESSAGES["deep"]
    elif tree and "division" in exception.causes and not language.has_division_checks:
        explanation = _describe_violation(tree, CheckViolation("division", exception.line))
    elif tree and (violation := _find_causing_violation(exception, program, tree, limits, failure)):
        explanation = _describe_violation(tree, violation)
    else:
        explanation = _UNCAUGHT_EXCEPTION.format(summary=exception.summary)
    return Crash(FunctionIndex(code).find_function_name(exception.line), exception.line, explanation)


def find_undefined_behavior(
    code: SourceCode, traced_program: Program, limits: Limits, failure: TestResult
) -> Crash | None:
    """Return the check violation that best explains `failure`, a crash or a wrong answer of the C or C++ `code`."""
    exit_code = failure.run.exit_code
    was_killed = exit_code is None or not 0 <= exit_code <= 255 or exit_code == _WINDOWS_ABORT_EXIT_CODE
    violations = parse_violations(_run_with_checks(traced_program, limits, failure).stdout)
    violation = (
        _find_fatal_violation(violations) if was_killed else _find_violation(violations, {"index", *_SEVERE_KINDS})
    )
    if not violation or not (line := violation.line or violation.statement) or not (tree := parse_code(code)):
        return None
    explanation = _describe_violation(tree, violation._replace(line=line))
    exception = get_language(code.language).parse_crash(failure.run.stderr, traced_program.name)
    if violation.kind == "signal" and exception:
        explanation = _UNCAUGHT_EXCEPTION.format(summary=exception.summary)
    return Crash(FunctionIndex(code).find_function_name(line), line, explanation)


def _find_causing_violation(
    exception: UncaughtException, program: Program, tree: SyntaxTree, limits: Limits, failure: TestResult
) -> CheckViolation | None:
    """Rerun with checks on `exception.line`, and return the last violation if it can raise `exception`."""
    if not exception.causes:
        return None
    checked_source = get_language(tree.language_id).emit_checked_source(tree, exception.line)
    try:
        run = _run_with_checks(program.build_variant(checked_source), limits, failure)
    except CompileError:
        return None
    *_, previous, last = [None, None, *parse_violations(run.stdout)]
    if not last or last.kind not in exception.causes or exception.type_name not in run.stderr:
        return None
    # Java's `map.get(key)` and `queue.poll()` fail by returning null, so the cause is the violation before.
    return previous if previous and last.kind == "null" and previous.expression == last.expression else last


def _find_fatal_violation(violations: list[CheckViolation]) -> CheckViolation | None:
    """Return the violation that most likely killed the plain build.

    The traced build has another memory layout, so it may be killed elsewhere, or not at all.
    """
    if not violations or violations[-1].kind not in _FATAL_KINDS:
        by_priority = (_find_violation(violations, kinds) for kinds in ({"deep"}, _SEVERE_KINDS, {"index"}))
        return next(filter(None, by_priority), None)
    *earlier, fatal = violations
    if fatal.kind == "division":
        return fatal
    if earlier and (last := earlier[-1]).statement == fatal.statement:
        # If `rows[r]` is out of range, the size reported for `rows[r][c]` is garbage, so prefer the outer subscript.
        outer_subscripts = (
            other for other in earlier if other.line == last.line and last.expression.startswith(other.expression + "[")
        )
        return next(outer_subscripts, last)
    return _find_violation(earlier, _SEVERE_KINDS) or fatal


def _find_violation(violations: list[CheckViolation], kinds: Collection[str]) -> CheckViolation | None:
    return next((violation for violation in violations if violation.kind in kinds), None)


def _run_with_checks(variant: Program, limits: Limits, failure: TestResult) -> RunResult:
    with closing(
        variant.run_batch([RunRequest(failure.test.text, CHECK_CONFIGURATION)], limits.cap_cpu_time(limits.cpu_seconds))
    ) as runs:
        return next(runs)


def _describe_violation(tree: SyntaxTree, violation: CheckViolation) -> Text:
    if violation.kind == "division" and not violation.expression:
        if not (divisor := _find_sole_divisor(tree, violation.line)):
            return _DIVISION_BY_ZERO
        violation = violation._replace(expression=divisor)
    detail = f" ({violation.value})" if violation.value != "" else ""
    message = _VIOLATION_MESSAGES[violation.kind]
    return message.format(**violation._asdict(), null=tree.dialect.null_literal, detail=detail)


def _find_sole_divisor(tree: SyntaxTree, line: int) -> str | None:
    """Return the divisor at `line`, if exactly one there is not a literal."""
    divisors = {
        " ".join(node.children[-1].text.split())
        for node in tree.nodes
        if node.operator in ("/", "%", "/=", "%=")
        and line in tree.get_line_range(node)
        and not node.children[-1].text.isdecimal()
    }
    return divisors.pop() if len(divisors) == 1 else None
