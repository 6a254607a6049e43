"""One run of a reference solution or reference mutant, as a stream of events."""

from collections.abc import Container, Iterator

from banrye.kit.frames import Answer, Event, EventStream
from banrye.kit.mistakes import StepLimitError
from banrye.model.errors import Notice
from banrye.model.steps import BOARD, Grid, Role, Step
from banrye.model.text import Text

MAX_MUTANT_STEPS = 200_000  # applies only to mutants, which may not terminate

_STEP_LIMIT_MESSAGE = Text(
    f"it had not ended after {MAX_MUTANT_STEPS:,} steps", f"{MAX_MUTANT_STEPS:,}단계가 지나도 끝나지 않았습니다"
)


class Simulation:
    """A single-use event stream and its result. A mutant may raise any exception, which counts as its outcome."""

    def __init__(self, event_stream: EventStream, *, is_mutant: bool = False) -> None:
        self._event_stream, self._is_mutant = event_stream, is_mutant
        self.answer: Answer = ""  # set when the stream is exhausted
        self.problems: dict[str, Notice] = {}

    def iterate_events(self) -> Iterator[Event]:
        for event_index, event in enumerate(self._capture_answer()):
            if isinstance(event, Notice):
                self.problems.setdefault(event.id, event)
            elif self._is_mutant and event_index == MAX_MUTANT_STEPS:
                raise StepLimitError(_STEP_LIMIT_MESSAGE)
            else:
                yield event

    def iterate_steps(self, roles: Container[Role]) -> Iterator[Step]:
        """Render each event as a step. `roles` are the mark roles in the scene's legend."""
        previous_board: Grid = []
        for event in self.iterate_events():
            frame = event.render()
            frame.mark_changes(previous_board, roles)
            previous_board = frame.grids[BOARD]
            yield frame.build_step(event.turn, event.phase)

    def run_to_completion(self) -> Answer:
        for _ in self.iterate_events():
            pass
        return self.answer

    def _capture_answer(self) -> Iterator[Event | Notice]:
        self.answer = yield from self._event_stream


def format_answer(answer: Answer) -> str:
    return "\n".join(map(str, answer)) if isinstance(answer, list) else str(answer)
