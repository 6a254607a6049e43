"""Detection of a puzzle mismatch: the verdict would differ for another puzzle, which the author may have meant."""

from collections.abc import Iterable
from contextlib import closing

from banrye.generation.generators import TestCase, build_legal_test, build_suite
from banrye.identification.scan import scan_puzzles
from banrye.identification.scoring import Probe, get_short_limits, is_plausible_match, run_probes
from banrye.identification.selection import format_puzzle_name
from banrye.identification.variants import generate_short_tests, has_same_answer
from banrye.kit.puzzle import Puzzle
from banrye.model.errors import Notice, PuzzleMismatch
from banrye.model.program import Limits, Program
from banrye.model.text import Text
from banrye.oracle.limits import select_limits
from banrye.puzzles import find_puzzle, find_variant_ids, list_puzzle_ids

_SCAN_BUDGET_SECONDS, _TIMEOUT_FACTOR = 3, 4  # short, since it delays the counterexample
_CONCLUSIVE_PASS_COUNT = 30

_PASSES_VARIANT = Text(
    "The program gives the right answers for {other}, whose rules or bounds differ a little. "
    "If that is the one you solved, name `{id}` as the puzzle.",
    "이 프로그램은 규칙이나 범위가 조금 다른 {other} 문제에서는 맞는 답을 냅니다. "
    "그 문제를 풀었다면 문제 이름을 `{id}`(으)로 바꿔 실행하세요.",
)
_MATCHES_OTHER_PUZZLE = Text(
    "The program seems to solve another puzzle, {other}. If so, name `{id}` as the puzzle.",
    "이 프로그램은 다른 문제인 {other} 풀이로 보입니다. 그렇다면 문제 이름을 `{id}`(으)로 바꿔 실행하세요.",
)
_FAILS_VARIANT = Text(
    "The program passes {puzzle}, but fails its twin {other}, whose rules or bounds differ a little. "
    "If that is the one you solved, name `{id}` as the puzzle to get a counterexample.",
    "{puzzle} 문제로는 통과하지만, 규칙이나 범위가 조금 다른 {other} 문제로는 틀립니다. "
    "그 문제를 풀었다면 명령 뒤에 `{id}`도 적어서 반례를 확인하세요.",
)


def detect_other_puzzle(puzzle: Puzzle, program: Program, failing_input: str, passed_count: int = 0) -> list[Notice]:
    """Return the warning `other_puzzle` if `program`, which fails `puzzle`, matches another puzzle.

    `program` must not be wrapped in a `FormatAdapter`. `passed_count` is the number of tests that it has passed.
    """
    variant_ids = find_variant_ids(puzzle.id)
    for variant in map(find_puzzle, variant_ids):
        is_failure_shared = (variant_test := build_legal_test(variant, failing_input)) and has_same_answer(
            puzzle, variant_test
        )
        if not is_failure_shared and _passes_puzzle(variant, program, get_short_limits(program, _TIMEOUT_FACTOR)):
            return [_build_mismatch_warning(_PASSES_VARIANT, variant)]
    if passed_count >= _CONCLUSIVE_PASS_COUNT or is_plausible_match(
        program, puzzle, get_short_limits(program, _TIMEOUT_FACTOR)
    ):
        return []
    other_ids = [id for id in dict.fromkeys([*variant_ids, *list_puzzle_ids()]) if id != puzzle.id]
    return [
        _build_mismatch_warning(_MATCHES_OTHER_PUZZLE, best.puzzle)
        for best in scan_puzzles(program, other_ids, _SCAN_BUDGET_SECONDS)[:1]
        if best.is_conclusive
    ]


def detect_failed_variants(puzzle: Puzzle, program: Program) -> list[Notice]:
    """Return the warning `fails_twin` for each variant of `puzzle` that `program`, which passes `puzzle`, fails."""
    summary = Text("It fails the twin, {title}", "거의 같은 문제 ‘{title}’에서는 틀림")
    return [
        PuzzleMismatch(
            "fails_twin",
            _FAILS_VARIANT.format(puzzle=format_puzzle_name(puzzle), other=format_puzzle_name(variant), id=variant.id),
            summary.format(title=variant.metadata.title),
        )
        for variant in map(find_puzzle, find_variant_ids(puzzle.id))
        if not _passes_puzzle(variant, program, select_limits(variant, program))
    ]


def _passes_puzzle(variant: Puzzle, program: Program, short_test_limits: Limits) -> bool:
    def passes_tests(tests: Iterable[TestCase], has_case_count: bool, limits: Limits) -> bool:
        with closing(run_probes(program, (Probe(variant, test, has_case_count) for test in tests), limits)) as results:
            return all(result.is_correct for result in results)

    return any(
        passes_tests(generate_short_tests(variant), has_case_count, short_test_limits)
        and passes_tests(build_suite(variant).values(), has_case_count, select_limits(variant, program))
        for has_case_count in (False, True)
    )


def _build_mismatch_warning(message: Text, other: Puzzle) -> Notice:
    summary = Text("It suits another puzzle", "다른 문제의 풀이로 보임")
    return PuzzleMismatch("other_puzzle", message.format(other=format_puzzle_name(other), id=other.id), summary)
