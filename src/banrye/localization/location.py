"""The result of fault localization."""

from collections.abc import Sequence
from typing import NamedTuple

from banrye.model.results import Divergence, LookAt


class FaultLocation(NamedTuple):
    """`FaultLocation()` means that nothing was found."""

    divergence: Divergence | None = None
    look_at: LookAt | None = None
    suspicious_lines: Sequence[int] = ()  # the most suspicious first
