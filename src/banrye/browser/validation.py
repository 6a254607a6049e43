"""Checks that a C or C++ failure would occur on a judge, by rerunning it with compiler-dependent behavior varied."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from banrye.browser.program import UnsupportedProgramError
from banrye.browser.uninitialized import diagnose_uninitialized_read
from banrye.browser.wasm_program import RERUN_TIMEOUT_SECONDS, BuildOption, WasmProgram
from banrye.execution import sanitizers
from banrye.kit.puzzle import Puzzle
from banrye.languages.c_family.rewriter import SourceRewriter, Span
from banrye.model.program import (
    CORRECT_ANSWER_VERDICTS,
    LIMIT_VERDICTS,
    Limits,
    Program,
    RunResult,
    Verdict,
)
from banrye.model.results import Counterexample
from banrye.model.text import Text
from banrye.oracle.io_format import detect_io_format
from banrye.oracle.verdicts import determine_verdict

_FORMAT_WARNING = re.compile(r":(\d+):\d+: warning: format specifies type '(.*?)'.* has (?:underlying )?type '(.*)'")
_UNSEQUENCED_WARNING = re.compile(r":(\d+):\d+: warning: .*unsequenced")
_UNORDERED_DECLARATION = r"\bunordered_\w+\s*<[^;(){}]*>[\s&]*(\w+)"
_ARRAY_DECLARATOR = r"([*\s]*)\b(\w+)\s*\[([^\[\]]+)\]((?:\s*\[[^\[\]]+\])*)(?=\s*[=,;{])"
_NOT_A_DEFINITION = re.compile(r"\b(?:typedef|extern|using)\b|=[^,]*$")
_RED_ZONE_ROWS = 2  # an index that is further out of bounds is unlikely to be harmless on a judge
_SORTED_CONTAINERS = """#include <map>
#include <set>
template <class Key> using sorted__set = std::set<Key, std::{order}<Key>>;
template <class Key, class Value> using sorted__map = std::map<Key, Value, std::{order}<Key>>;
"""
_FIRST_ELEMENT = r"\*\s*([\w.]+(?:\[[^;]*?\][\w.]*?)*)\.begin\(\)(?!\s*(?:->|[.\[]))"
_FIRST_OR_ZERO = r"""#include <stdio.h>
template <class Range> auto first_or_zero__(Range &range, int line, long) -> decltype(*range.begin()) {
    return *range.begin();
}
template <class Set> typename Set::key_type first_or_zero__(Set &set, int line, int, typename Set::key_compare * = 0) {
    if (!set.empty()) return *set.begin();
    fprintf(stderr, "empty set at line %d\n", line);
    return {};
}
"""

_FORMAT_MISMATCH = Text(
    "printf or scanf gets a number of another size than its format says",
    "printf나 scanf의 서식과 변수의 자료형이 다릅니다",
)
_EVALUATION_ORDER = Text(
    "the result depends on which part is worked out first", "식의 어느 쪽을 먼저 계산하느냐에 따라 결과가 달라집니다"
)
_UNORDERED_ITERATION = Text(
    "it goes through an unordered container, whose order differs", "unordered 컨테이너를 도는 순서는 환경마다 다릅니다"
)
_EMPTY_SET = Text(
    "it reads the first element of an empty set, and what that gives depends on the compiler. Fix that first",
    "비어 있는 set의 첫 원소를 읽는데, 그 값은 컴파일러마다 다릅니다. 여기부터 고쳐 보세요",
)
_OUT_OF_BOUNDS = Text(
    "an index steps outside its array, and what lies there depends on the compiler. Fix that first",
    "인덱스가 배열 범위를 벗어나는데, 그 자리에 든 값은 컴파일러마다 다릅니다. 여기부터 고쳐 보세요",
)
_UNRELIABLE_FAILURE = Text(
    "The program failed in the browser, but may run differently on a judge. At line {line}, {reason}.",
    "브라우저에서는 답이 틀리게 나왔지만 채점 서버에서는 다를 수 있습니다. {line}번째 줄: {reason}.",
)


class PortabilityHazard(NamedTuple):
    """A line at which the program may behave differently on a judge."""

    line: int
    reason: Text


def find_hazards(source: str, diagnostics: str) -> Iterator[PortabilityHazard]:
    """Yield undefined or unspecified behavior that may work with a judge's compiler and fail in the browser."""
    for line, expected_type, actual_type in _FORMAT_WARNING.findall(diagnostics):
        if (
            any((type_name in expected_type) != (type_name in actual_type) for type_name in ("long long", "double"))
            and "*" not in expected_type
        ):
            yield PortabilityHazard(int(line), _FORMAT_MISMATCH)
    yield from (PortabilityHazard(int(line), _EVALUATION_ORDER) for line in _UNSEQUENCED_WARNING.findall(diagnostics))
    rewriter = SourceRewriter(source)
    for name in {declaration[1] for declaration in rewriter.find_matches(_UNORDERED_DECLARATION)}:
        for use in rewriter.find_matches(rf"(?<!:):\s*{name}\b(?:\[[^;)]*\])?\s*\)|\b{name}\b(?:\[[^;]*?\])?\.begin\b"):
            yield PortabilityHazard(rewriter.get_line_number(use.start()), _UNORDERED_ITERATION)


@dataclass
class FailureValidator:
    puzzle: Puzzle
    program: WasmProgram
    counterexample: Counterexample
    limits: Limits

    def validate_verdict(self, verdict: Verdict) -> None:
        """Raise UnsupportedProgramError if `verdict` may be caused by the browser's compiler or standard library."""
        hazards = find_hazards(self.program.code.text, self.program.diagnostics)
        # An exceeded limit is not rerun, so any static hazard counts against it.
        if hazard := next(hazards, None) if verdict in LIMIT_VERDICTS else self._find_cause(hazards):
            raise UnsupportedProgramError("not_faithful", _UNRELIABLE_FAILURE.format(**hazard._asdict()))

    def _find_cause(self, hazards: Iterator[PortabilityHazard]) -> PortabilityHazard | None:
        """Raise UnsupportedProgramError if zeroing the uninitialized locals, as a judge may, removes the failure."""
        if hazard := next(
            (each for each in hazards if each.reason != _UNORDERED_ITERATION or self._may_depend_on_order), None
        ):
            return hazard
        if not self.program.checked_variant:
            return None
        checked_run = self._run_counterexample(self.program.checked_variant)
        if self._is_correct_run(checked_run):
            program = detect_io_format(self.puzzle, self.program, self.limits)
            raise diagnose_uninitialized_read(
                program,
                self.counterexample.input,
                self.limits.cap_cpu_time(RERUN_TIMEOUT_SECONDS),
                self._is_correct_run,
            )
        return self._find_out_of_bounds_access(checked_run) or self._find_empty_set_read()

    def _find_empty_set_read(self) -> PortabilityHazard | None:
        """With libstdc++, `*set.begin()` of an empty set reads its size, 0. With libc++ it reads adjacent memory."""
        rewriter = SourceRewriter(self.program.code.text)
        for use in rewriter.find_matches(_FIRST_ELEMENT) if any(rewriter.find_matches(r"\b(?:multi)?set\s*<")) else ():
            container = " ".join(rewriter[Span(*use.span(1))].split())
            rewriter.replace_span(
                Span(*use.span()), f" first_or_zero__({container}, {rewriter.get_line_number(use.start())}, 0)"
            )
        run = (
            self._run_variant(_FIRST_OR_ZERO + source) if (source := rewriter.apply_edits()) != rewriter.text else None
        )
        report = re.search(r"empty set at line (\d+)", run.stderr) if run and self._is_correct_run(run) else None
        return PortabilityHazard(int(report[1]), _EMPTY_SET) if report else None

    def _is_correct_run(self, run: RunResult) -> bool:
        return determine_verdict(self.counterexample.expected, run) in CORRECT_ANSWER_VERDICTS

    @cached_property
    def _may_depend_on_order(self) -> bool:
        """False if ascending and descending order reproduce the failure exactly. A judge's hash order is unknown."""
        runs = (
            self._run_variant(sort_unordered_containers(self.program.code.text, order)) for order in ("less", "greater")
        )
        failure = self.counterexample.exit_code, self.counterexample.actual
        return not all(run and (run.exit_code, run.stdout.rstrip()) == failure for run in runs)

    def _find_out_of_bounds_access(self, checked_run: RunResult) -> PortabilityHazard | None:
        """Return the out-of-bounds index in `checked_run`, if red zones around the arrays remove the failure."""
        report = next(sanitizers.parse_reports(checked_run.stderr), None)
        run = report and self._run_variant(add_red_zones(self.program.code.text), BuildOption.ZERO_LOCALS)
        return (
            PortabilityHazard(int(report[0]), _OUT_OF_BOUNDS) if report and run and self._is_correct_run(run) else None
        )

    def _run_variant(self, source: str, options: BuildOption = BuildOption.NONE) -> RunResult | None:
        """Return None if `source` does not compile."""
        variant = self.program.try_build_variant(source, options)
        return self._run_counterexample(variant) if variant else None

    def _run_counterexample(self, variant: Program) -> RunResult:
        return detect_io_format(self.puzzle, variant, self.limits).run_isolated(
            self.counterexample.input, self.limits.cap_cpu_time(RERUN_TIMEOUT_SECONDS)
        )


def sort_unordered_containers(source: str, order: str) -> str:
    """Return `source` with its unordered containers sorted by `order`, which is `less` or `greater`."""
    rewriter = SourceRewriter(source)
    for use in rewriter.find_matches(r"(?:\bstd\s*::\s*)?\bunordered_(set|map)\b(?=\s*<)"):
        rewriter.replace_span(Span(*use.span()), f"sorted__{use[1]}")
    return _SORTED_CONTAINERS.format(order=order) + rewriter.apply_edits()


def add_red_zones(source: str) -> str:
    """Return `source` with zeroed rows before and after each global array."""
    rewriter = SourceRewriter(source)
    for array in rewriter.find_matches(_ARRAY_DECLARATOR):
        preceding_code = rewriter.code[: array.start(2)]
        is_global = all(preceding_code.count(left) == preceding_code.count(right) for left, right in zip("{(", "})"))
        if is_global and not _NOT_A_DEFINITION.search(preceding_code.rpartition(";")[2]):
            stars, name, row_count, inner_dimensions = (" ".join(part.split()) for part in array.groups())
            red_zone = f"{name}__margin[{_RED_ZONE_ROWS}]{inner_dimensions} __attribute__((used)) = {{}}"
            rewriter.replace_span(
                Span(array.start(2), array.end(3)), f"{red_zone}, {stars}{name}[({row_count}) + {_RED_ZONE_ROWS}"
            )
    return rewriter.apply_edits()
