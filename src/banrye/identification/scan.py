"""A scan of all puzzles: one probe per puzzle and round, with full scoring after a correct answer."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import takewhile

from banrye.generation.generators import TestCase
from banrye.identification.scoring import (
    DEFAULT_LIMITS,
    MatchScore,
    Probe,
    generate_probe_tests,
    get_short_limits,
    is_significant,
    run_probes,
    score_match,
)
from banrye.model.budget import Budget
from banrye.model.program import Limits, Program
from banrye.puzzles import find_puzzle

_ROUND_COUNT = 3  # a faulty program may fail the first probes
_MAX_EARLY_RETRIES, _TIMEOUT_FACTOR = 3, 4
_EARLY_EXIT_PASS_RATE = 0.75

PuzzleFormat = tuple[str, bool]  # a puzzle's id, and whether a test count precedes its input


def scan_puzzles(program: Program, ids: Sequence[str], seconds: float, extra_round_count: int = 0) -> list[MatchScore]:
    """Return the scores of the puzzles with a correct answer, best first. The scan stops at a conclusive match.

    The `extra_round_count` final rounds add a significance test, for a program that is wrong on most inputs.
    """
    scanner = _Scanner(program, Budget(seconds))
    for has_case_count in (False, True) * _ROUND_COUNT:
        scanner.probe_formats(
            [(id, has_case_count) for id in ids if (id, has_case_count) not in scanner.timeouts],
            get_short_limits(program),
        )
        # With few timeouts, a slow run of the program's own puzzle is likelier than a loop on another's input.
        if len(scanner.timeouts) <= _MAX_EARLY_RETRIES:
            scanner.retry_timeouts(get_short_limits(program, _TIMEOUT_FACTOR**2))
    scanner.retry_timeouts(get_short_limits(program, _TIMEOUT_FACTOR))
    for _ in range(extra_round_count):
        scanner.probe_formats(
            [(id, False) for id in ids if (id, False) not in scanner.timeouts], get_short_limits(program)
        )
        scanner.check_significance()
    scanner.retry_timeouts(DEFAULT_LIMITS)
    return sorted(scanner.scores.values(), key=lambda score: (score.is_conclusive, score.pass_rate), reverse=True)


@dataclass
class _Scanner:
    program: Program
    budget: Budget
    scores: dict[PuzzleFormat, MatchScore] = field(default_factory=dict)
    timeouts: dict[PuzzleFormat, float] = field(default_factory=dict)  # the CPU limit that was exceeded
    _probe_streams: dict[PuzzleFormat, Iterator[TestCase]] = field(default_factory=dict)
    _significance_checked: set[PuzzleFormat] = field(default_factory=set)

    def retry_timeouts(self, limits: Limits) -> None:
        """Probe again each format that timed out under a lower limit than `limits`."""
        self.probe_formats(
            [puzzle_format for puzzle_format, seconds in self.timeouts.items() if seconds < limits.cpu_seconds], limits
        )

    def check_significance(self) -> None:
        for puzzle_format, score in self.scores.items():
            if score.is_plausible and puzzle_format not in self._significance_checked and not self._should_stop():
                self._significance_checked.add(puzzle_format)
                self.scores[puzzle_format] = score._replace(is_significant=is_significant(self.program, score))

    def probe_formats(self, formats: Sequence[PuzzleFormat], limits: Limits) -> None:
        if self._should_stop():
            return
        limits = limits.cap_cpu_time(self.budget.remaining_seconds)
        # Scoring has a limit too: a correct answer may be a coincidence, and the next input may cause a loop.
        scoring_limits = DEFAULT_LIMITS.cap_cpu_time(_TIMEOUT_FACTOR * limits.cpu_seconds)
        with closing(
            run_probes(self.program, takewhile(self._has_time, self._generate_probes(formats)), limits)
        ) as results:
            for (puzzle, _, has_case_count), is_correct, has_exceeded_limit, *_ in takewhile(self._has_time, results):
                if has_exceeded_limit:
                    self.timeouts[puzzle.id, has_case_count] = limits.cpu_seconds
                elif is_correct:
                    score = self.scores[puzzle.id, has_case_count] = score_match(
                        self.program, puzzle, has_case_count, scoring_limits
                    )
                    if score.is_conclusive and score.pass_rate >= _EARLY_EXIT_PASS_RATE:
                        return

    def _generate_probes(self, formats: Sequence[PuzzleFormat]) -> Iterator[Probe]:
        for id, has_case_count in formats:
            puzzle = find_puzzle(id)
            tests = self._probe_streams.setdefault((id, has_case_count), generate_probe_tests(puzzle))
            if (id, has_case_count) not in self.scores and (test := next(tests, None)):
                yield Probe(puzzle, test, has_case_count)

    def _should_stop(self) -> bool:
        return any(score.is_conclusive for score in self.scores.values()) or not self._has_time()

    def _has_time(self, _: object = None) -> bool:
        return not self.budget.is_expired
