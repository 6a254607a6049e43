"""The settings of one hunt."""

import secrets
from dataclasses import dataclass, field
from enum import Flag, auto


class Phase(Flag):
    """The optional phases, which follow the verdict."""

    NONE = 0
    LOCALIZATION = auto()  # classify the mistake, and find the first wrong step
    REPAIR = auto()
    PROFILING = auto()  # find where a slow program spends its time
    STRESS_TEST = auto()  # look for a timeout in a wrong program that has no repair
    ALL = LOCALIZATION | REPAIR | PROFILING | STRESS_TEST


def generate_seed() -> int:
    return secrets.randbelow(1_000_000)


@dataclass(frozen=True, kw_only=True)
class Settings:
    input: str | None = None  # the only input to test, in place of a search
    seed: int = field(default_factory=generate_seed)
    should_retry: bool = False  # whether to test the previous counterexample first
    search_time: float = 10  # wall-clock seconds of fuzzing
    time_limit: float | None = None  # None selects the judge's limit, as for memory_limit
    memory_limit: int | None = None
    phases: Phase = Phase.ALL

    def __post_init__(self) -> None:
        for name, limit in {"time_limit": self.time_limit, "memory_limit": self.memory_limit}.items():
            if not (limit is None or limit > 0):
                raise ValueError(f"`{name}` must be greater than 0")
