"""Errors, which abort a command, and notices, which do not. Each has a stable id and a localized message."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from banrye.model.text import Text


@dataclass(frozen=True)
class Notice:
    """A warning, or a reason why an input is not legal. `id` is stable; the message may be reworded."""

    id: str
    message: Text


@dataclass(frozen=True)
class SubmissionBlocker(Notice):
    """A warning about a source line for which a judge is certain to reject the file."""

    line: int = field(repr=False)


class VerdictNote(Notice):
    """A warning that explains the verdict, and so is shown beside it."""


class PerformanceWarning(VerdictNote):
    """The program is too slow, or never ends."""


@dataclass(frozen=True)
class PuzzleMismatch(Notice):
    """The verdict would differ for another puzzle that the author may have meant. It is shown before the verdict."""

    summary: Text = field(repr=False)  # a few words, for a table


def get_blockers(warnings: Iterable[Notice]) -> list[SubmissionBlocker]:
    return [warning for warning in warnings if isinstance(warning, SubmissionBlocker)]


class BanryeError(Exception):
    """The command cannot be completed. `id` is stable; the message may be reworded."""

    def __init__(self, id: str, message: Text) -> None:
        super().__init__(id, message)
        self.id = id
        self.message = message

    def __str__(self) -> str:
        return str(self.message)


class InputError(BanryeError):
    """The input is malformed or has no answer."""


class UnreadableInputError(InputError):
    """The input cannot be tokenized as numbers."""


class InputWarning(UserWarning):
    """The input violates a bound or a guarantee, but is still solvable."""
