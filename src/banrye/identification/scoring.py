"""Match scores: how well a program's outputs on small inputs agree with a puzzle's answers, and whether by chance."""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from itertools import islice, takewhile, tee
from typing import NamedTuple

from banrye.generation.generators import TestCase, generate_cached_tests, generate_tests
from banrye.kit.puzzle import Puzzle
from banrye.kit.shapes import Size
from banrye.model.budget import Budget
from banrye.model.program import Limits, Program
from banrye.oracle.io_format import strip_case_labels
from banrye.oracle.verdicts import matches_answer
from banrye.reduction.batches import add_case_count

_MIN_PROBE_COUNT, _MAX_PROBE_COUNT, _GENERATED_TEST_COUNT = 12, 40, 60
_TRIVIAL_ANSWERS = ("", "0", "-1", "1")  # likely outputs of a program that misreads its input
_MIN_DISTINCT_ANSWERS = 3
_CONCLUSIVE_THRESHOLDS = (_MIN_DISTINCT_ANSWERS, 0.6), (7, 0.3)  # (distinct correct answers, pass rate)
_LONG_ANSWER_LENGTH = 3
_SCORING_BUDGET_SECONDS = 1
_HINT_TIMEOUT_FACTOR = 12
# The JVM's timeout includes its start-up.
_SHORT_TIMEOUT_SECONDS, _JVM_TIMEOUT_SECONDS = {"c": 0.03, "c++": 0.03, "python": 0.08}, 0.4

DEFAULT_LIMITS = Limits(cpu_seconds=3, memory_mb=512, is_speculative=True)

# For the significance test.
_SIGNIFICANCE_TEST_COUNT, _SIGNIFICANCE_TIMEOUT_FACTOR = 300, 12
_MIN_SIGNIFICANT_ANSWERS = 7
_MIN_RATIO_TO_CHANCE = 5


class Probe(NamedTuple):
    puzzle: Puzzle
    test: TestCase
    has_case_count: bool  # whether a test count precedes the input


class ProbeResult(NamedTuple):
    probe: Probe
    is_correct: bool
    has_exceeded_limit: bool
    answer: str
    output: str  # like `answer`, without case labels and with whitespace normalized


class MatchScore(NamedTuple):
    puzzle: Puzzle
    has_case_count: bool
    correct_answers: list[str]
    test_count: int
    is_significant: bool = False  # the result of the significance test, if it was run

    @property
    def pass_rate(self) -> float:
        return len(self.correct_answers) / max(self.test_count, 1)

    @property
    def is_conclusive(self) -> bool:
        """Whether coincidence is ruled out. Short answers match by chance, so they need a higher threshold."""
        answers = set(self.correct_answers)
        long_answer_count = sum(len(answer) >= _LONG_ANSWER_LENGTH for answer in answers)
        meets_threshold = any(
            len(answers) >= min_count and self.pass_rate >= min_pass_rate
            for min_count, min_pass_rate in _CONCLUSIVE_THRESHOLDS
        )
        return self.is_significant or long_answer_count >= _MIN_DISTINCT_ANSWERS or meets_threshold

    @property
    def is_plausible(self) -> bool:
        return len(set(self.correct_answers) - set(_TRIVIAL_ANSWERS)) >= _MIN_DISTINCT_ANSWERS - 1


def generate_probe_tests(puzzle: Puzzle) -> Iterator[TestCase]:
    """Lazily yield tests, most informative first: distinct nontrivial answers, trivial ones, then duplicates."""
    seen_answers, trivial, repeated = set(), [], []
    for test in islice(generate_cached_tests(puzzle, Size.SMALL, "identify"), _GENERATED_TEST_COUNT):
        if test.answer in seen_answers:
            repeated.append(test)
        elif strip_case_labels(test.answer) in _TRIVIAL_ANSWERS:
            trivial.append(test)
        else:
            yield test
        seen_answers.add(test.answer)
    yield from trivial
    yield from sorted(repeated, key=lambda test: test.answer in _TRIVIAL_ANSWERS)


def run_probes(program: Program, probes: Iterable[Probe], limits: Limits) -> Generator[ProbeResult]:
    input_probes, result_probes = tee(probes)
    texts = (add_case_count(test.text) if has_case_count else test.text for _, test, has_case_count in input_probes)
    with closing(program.run_inputs(texts, limits)) as runs:
        for run, probe in zip(runs, result_probes):
            output, answer = strip_case_labels(run.stdout), strip_case_labels(probe.test.answer)
            is_correct = not run.exceeded_limit and matches_answer(
                output, answer, is_multiline_answer=probe.test.is_multiline_answer
            )
            yield ProbeResult(
                probe, is_correct, bool(run.exceeded_limit), " ".join(answer.split()), " ".join(output.split())
            )


def get_short_limits(program: Program, factor: int = 1) -> Limits:
    """Return limits with a short timeout times `factor`, since another puzzle's input often causes a loop."""
    return DEFAULT_LIMITS.cap_cpu_time(
        factor * _SHORT_TIMEOUT_SECONDS.get(program.code.language if program.code else "", _JVM_TIMEOUT_SECONDS)
    )


def score_match(
    program: Program, puzzle: Puzzle, has_case_count: bool, limits: Limits, tests: Iterable[TestCase] | None = None
) -> MatchScore:
    """Score `program` on `tests`, by default the puzzle's probes. Sampling continues while the score is undecided."""
    tests = list(islice(generate_probe_tests(puzzle) if tests is None else tests, _MAX_PROBE_COUNT))
    correct_answers, exceeded_count, budget = [], 0, Budget(_SCORING_BUDGET_SECONDS)
    with closing(run_probes(program, (Probe(puzzle, test, has_case_count) for test in tests), limits)) as results:
        for probe_count, result in enumerate(results, 1):
            if result.is_correct:
                correct_answers.append(result.probe.test.answer)
            exceeded_count += result.has_exceeded_limit
            if exceeded_count > len(correct_answers):
                break
            score = MatchScore(puzzle, has_case_count, correct_answers, probe_count)
            if (probe_count >= _MIN_PROBE_COUNT and (score.is_conclusive or not score.is_plausible)) or (
                budget.is_expired and probe_count > _MIN_DISTINCT_ANSWERS and score.is_conclusive
            ):
                return score
    return MatchScore(puzzle, has_case_count, correct_answers, len(tests))


def is_plausible_match(program: Program, puzzle: Puzzle, limits: Limits) -> bool:
    """Return whether the score for `puzzle` is plausible in either input format, stopping as soon as it is."""
    for has_case_count in False, True:
        correct_answers: list[str] = []
        probes = (
            Probe(puzzle, test, has_case_count) for test in islice(generate_probe_tests(puzzle), _MIN_PROBE_COUNT)
        )
        with closing(run_probes(program, probes, limits)) as results:
            for result in takewhile(lambda result: not result.has_exceeded_limit, results):
                correct_answers += [result.probe.test.answer] * result.is_correct
                if MatchScore(puzzle, has_case_count, correct_answers, _MIN_PROBE_COUNT).is_plausible:
                    return True
    return False


def score_best_format(program: Program, puzzle: Puzzle) -> MatchScore:
    limits = get_short_limits(program, _HINT_TIMEOUT_FACTOR)
    plain_score = score_match(program, puzzle, False, limits)
    return (
        plain_score
        if plain_score.is_conclusive
        else max(plain_score, score_match(program, puzzle, True, limits), key=lambda score: score.pass_rate)
    )


def is_significant(program: Program, score: MatchScore) -> bool:
    """Return whether `program` is correct far more often than if its outputs were shuffled among the inputs.

    The most common answer is excluded, since a program that always prints 0 or -1 would match it.
    """
    tests = islice(generate_tests(score.puzzle, Size.SMALL, "luck"), _SIGNIFICANCE_TEST_COUNT)
    probes = (Probe(score.puzzle, test, score.has_case_count) for test in tests)
    with closing(run_probes(program, probes, get_short_limits(program, _SIGNIFICANCE_TIMEOUT_FACTOR))) as all_results:
        results = list(takewhile(lambda result: not result.has_exceeded_limit, all_results))
    answer_counts = Counter(result.answer for result in results)
    modal_answer = max(answer_counts, key=answer_counts.__getitem__, default=None)
    informative = [result for result in results if result.answer != modal_answer]
    correct_answers = [result.answer for result in informative if result.is_correct]
    if len(set(correct_answers)) < _MIN_SIGNIFICANT_ANSWERS:
        return False
    chance_match_count = sum(
        answer_counts[result.output] for result in informative if result.output != modal_answer
    ) / len(informative)
    return len(correct_answers) >= _MIN_RATIO_TO_CHANCE * chance_match_count
