"""The time and memory limits of the judges that have a puzzle. docs/limits.md gives their sources."""

__lazy_modules__ = ["banrye.model.program"]  # only annotations use it, and `solve` has to start quickly

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from banrye.model.program import LanguageId
from banrye.model.text import Text


class Allowance(NamedTuple):
    """How a judge derives one language's limits from those for C and C++."""

    time_factor: int = 1
    extra_seconds: int = 0
    memory_factor: int = 1
    extra_memory_mb: int = 0


# Baekjoon and Codetree use the same formulas. Python's memory is that of PyPy.
ALLOWANCES: dict[LanguageId, Allowance] = {
    "c": Allowance(),
    "c++": Allowance(),
    "java": Allowance(2, 1, 2, 16),
    "python": Allowance(3, 2, 2, 128),
}


@dataclass(frozen=True)
class JudgeLimits:
    """One judge's limits for C and C++. None means that the limit is unknown."""

    name: ClassVar[Text]

    seconds: float | None = None
    memory_mb: int | None = None
    vm_seconds: float | None = None  # the limit for Java and Python, where the statement overrides `ALLOWANCES`

    def get_seconds(self, language: LanguageId) -> float | None:
        allowance = ALLOWANCES[language]
        if self.vm_seconds and allowance.extra_seconds:
            return self.vm_seconds
        return self.seconds and self.seconds * allowance.time_factor + allowance.extra_seconds

    def get_memory_mb(self, language: LanguageId) -> int | None:
        allowance = ALLOWANCES[language]
        return self.memory_mb and self.memory_mb * allowance.memory_factor + allowance.extra_memory_mb


class Baekjoon(JudgeLimits):
    """Limits from the statement."""

    name = Text("Baekjoon", "백준")


class Codetree(JudgeLimits):
    """Limits inferred from the time and memory at which the judge stopped rejected submissions."""

    name = Text("Codetree (inferred)", "코드트리(추정)")
