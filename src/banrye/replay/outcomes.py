"""The outcome of simulating a reference mutant: an answer, a crash or non-termination."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from banrye.kit.mistakes import Mistake, NonTerminationError, StepLimitError
from banrye.kit.puzzle import Puzzle
from banrye.kit.simulation import format_answer
from banrye.model.errors import InputError
from banrye.model.text import Text

_MAX_NONTERMINATING_STEPS = 30  # steps shown of the turn that does not terminate


class MutantOutcome(NamedTuple):
    """Exactly one of `answer` and `error` is set."""

    step_count: int  # the number of steps to show
    turn: int  # the turn of the last step
    answer: str | None = None
    error: Exception | None = None

    @property
    def failure(self) -> Text | None:
        location = Text(f"after its last step in turn {self.turn}", f"{self.turn}턴의 마지막 화면 다음에")
        if not self.turn:
            location = Text("before its first step", "첫 단계에서")
        match self.error:
            case None:
                return None
            case StepLimitError(args=[reason]):
                sentence = Text(
                    "The replay stopped {where}, because {reason}. A program with this mistake may still finish.",
                    "{where} 리플레이를 멈췄습니다({reason}). 이 실수를 한 프로그램은 끝까지 돌 수도 있습니다.",
                )
                return sentence.format(where=location, reason=reason)
            case NonTerminationError():
                sentence = Text("It loops for ever {where}.", "{where} 무한 루프에 빠집니다.")
            case InputError():
                sentence = Text("It runs out of input {where}.", "{where} 읽을 입력이 모자랍니다.")
            case _:
                sentence = Text("It crashes {where} ({error}).", "{where} 에러가 납니다({error}).")
        return sentence.format(where=location, error=type(self.error).__name__)


def simulate_mutant(puzzle: Puzzle, text: str, mistakes: Sequence[Mistake]) -> MutantOutcome:
    """Run the reference solution with `mistakes` on `text`, without rendering frames."""
    simulation, turns = puzzle.start_simulation(text, mistakes), [0]
    try:
        for event in simulation.iterate_events():
            turns.append(event.turn)
    except Exception as error:
        step_counts = Counter(turns[1:])
        if isinstance(error, NonTerminationError | StepLimitError):
            step_counts[turns[-1]] = min(step_counts[turns[-1]], _MAX_NONTERMINATING_STEPS)
        return MutantOutcome(step_counts.total(), turns[-1], error=error)
    return MutantOutcome(len(turns) - 1, turns[-1], format_answer(simulation.answer))
