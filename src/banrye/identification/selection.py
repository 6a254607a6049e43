"""Puzzle selection: a path or comment hint that the program's answers confirm, or else a scan of all puzzles."""

from collections.abc import Sequence
from enum import Enum
from pathlib import PurePath
from typing import NamedTuple

from banrye.identification.hints import find_comment_hints, find_path_hints
from banrye.identification.scan import scan_puzzles
from banrye.identification.scoring import MatchScore, is_significant, score_best_format
from banrye.identification.variants import find_confusable_puzzles, select_likelier_puzzle
from banrye.kit.puzzle import Puzzle
from banrye.model.errors import BanryeError
from banrye.model.program import Program
from banrye.model.text import Text
from banrye.puzzles import find_puzzle, find_variant_ids, list_puzzle_ids

_SCAN_BUDGET_SECONDS, _EXTRA_ROUND_COUNT = 20, 5
_MAX_HINTS, _MAX_CANDIDATES = 3, 5


class Evidence(Enum):
    PATH = Text("going by the file's path", "파일 경로를 보고")
    COMMENTS = Text("going by the comments", "주석을 보고")
    ANSWERS = Text("going by the program's answers", "프로그램이 내는 답을 보고")


class Identification(NamedTuple):
    puzzle: Puzzle
    evidence: Evidence

    @property
    def note(self) -> Text:
        """The sentences that tell the user which puzzle was selected, and why."""
        sentence = Text("Puzzle: {puzzle}, {evidence}.", "문제: {puzzle}. {evidence} 골랐습니다.")
        message = sentence.format(puzzle=format_puzzle_name(self.puzzle), evidence=self.evidence.value)
        for variant_id in find_variant_ids(self.puzzle.id) if self.evidence is Evidence.ANSWERS else ():
            advice = Text(
                "If you solved its twin, {twin}, add `{id}` to the command.",
                "거의 같은 문제인 {twin} 풀이라면 명령 뒤에 `{id}`도 적어 주세요.",
            )
            message += advice.format(twin=format_puzzle_name(find_puzzle(variant_id)), id=variant_id)
        return message


def identify_puzzle(program: Program, path: PurePath | None = None) -> Identification:
    """Return the puzzle that `program` is meant for, or raise AmbiguousPuzzleError with the candidates."""
    path_hints = find_path_hints(path) if path else []
    hints = list(dict.fromkeys(path_hints + find_comment_hints(program.code)))[:_MAX_HINTS]

    def accept_hint(id: str) -> Identification:
        return Identification(find_puzzle(id), Evidence.PATH if id in path_hints else Evidence.COMMENTS)

    hint_scores = [score_best_format(program, find_puzzle(id)) for id in hints]
    if conclusive := [score for score in hint_scores if score.is_conclusive]:
        return accept_hint(max(conclusive, key=lambda score: score.pass_rate).puzzle.id)
    scores = scan_puzzles(
        program, [id for id in list_puzzle_ids() if id not in hints], _SCAN_BUDGET_SECONDS, _EXTRA_ROUND_COUNT
    )
    if scores and scores[0].is_conclusive:
        # A wrong solution of one puzzle can be a right one of its variant, so a hint outranks the answers.
        if hint := next((id for id in hints if id in find_variant_ids(scores[0].puzzle.id)), None):
            return accept_hint(hint)
        return Identification(_disambiguate_puzzle(program, scores[0]), Evidence.ANSWERS)
    if len(path_hints) == 1:  # equivalent to naming the puzzle, for a program that fails almost every probe
        return accept_hint(path_hints[0])
    if significant := next((score for score in hint_scores if is_significant(program, score)), None):
        return accept_hint(significant.puzzle.id)
    candidates = [*hint_scores, *(score for score in scores if score.is_plausible)]
    raise AmbiguousPuzzleError(program.name, [score.puzzle for score in candidates])


def format_puzzle_name(puzzle: Puzzle) -> Text:
    number = next((alias for alias in puzzle.metadata.aliases if alias.isdecimal()), None)
    if number is None:
        return Text("{title} ({id})", "{title}({id})").format(title=puzzle.metadata.title, id=puzzle.id)
    template = Text("{title} ({id}, Baekjoon {number})", "{title}({id}, 백준 {number}번)")
    return template.format(title=puzzle.metadata.title, id=puzzle.id, number=number)


class AmbiguousPuzzleError(BanryeError):
    def __init__(self, name: str, candidates: Sequence[Puzzle]) -> None:
        self.candidates = list(dict.fromkeys(candidates))[:_MAX_CANDIDATES]
        message = Text(
            "Can't tell which puzzle {name} solves. Add the puzzle's number or title to the command.",
            "{name}: 어느 문제의 풀이인지 모르겠습니다. 명령 뒤에 문제 번호나 제목을 적어 주세요.",
        ).format(name=name)
        for puzzle in self.candidates:
            candidate = Text("{message}\n  Perhaps {puzzle}", "{message}\n  후보: {puzzle}")
            message = candidate.format(message=message, puzzle=format_puzzle_name(puzzle))
        listing = Text("{message}\n`banrye list` shows them all.", "{message}\n문제 목록: `banrye list`")
        super().__init__("puzzle_unsure", listing.format(message=message))


def _disambiguate_puzzle(program: Program, best: MatchScore) -> Puzzle:
    for alternative in find_confusable_puzzles(best.puzzle):
        selected = select_likelier_puzzle(program, best, alternative)
        if selected is None:
            raise AmbiguousPuzzleError(program.name, [best.puzzle, alternative])
        best = best._replace(puzzle=selected)
    return best.puzzle
