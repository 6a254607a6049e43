"""The verdict `not_submittable`: the answers are right, but a judge is certain to reject the file."""

import re
from functools import cache
from itertools import islice

from banrye.engine.fuzzer import Fuzzer
from banrye.localization.functions import FunctionIndex
from banrye.model.errors import Notice, PerformanceWarning, SubmissionBlocker, get_blockers
from banrye.model.results import LookAt
from banrye.oracle.io_format import is_correct_without_files, is_exam_format, select_distinct_tests

_EXAM_CLASS = re.compile(r"\bSolution\b")
_CANDIDATE_COUNT = 100


def check_submission(fuzzer: Fuzzer, *, has_failed: bool) -> tuple[list[Notice], LookAt | None]:
    """Return the program's portability warnings and, unless it has failed, the first line that a judge would reject."""
    program, code = fuzzer.program, fuzzer.program.code
    warnings = [warning for warning in program.warnings if not isinstance(warning, PerformanceWarning)]
    if has_failed or not (code and get_blockers(warnings)):
        return warnings, None
    tests = select_distinct_tests(islice(fuzzer.source.generate_small_tests(), _CANDIDATE_COUNT))
    are_files_optional = cache(lambda: is_correct_without_files(program, tests, fuzzer.limits))

    def is_harmless(warning: Notice) -> bool:
        match warning:
            case SubmissionBlocker(id="java_class_name", line=line):
                return bool(_EXAM_CLASS.search(code.text.split("\n")[line - 1])) and is_exam_format(program, tests)
            case SubmissionBlocker(id="reads_file"):
                return are_files_optional()
        return False

    warnings = [warning for warning in warnings if not is_harmless(warning)]
    if line := min((blocker.line for blocker in get_blockers(warnings)), default=None):
        return warnings, LookAt(function=FunctionIndex(code).find_function_name(line), line=line, evidence="submission")
    return warnings, None
