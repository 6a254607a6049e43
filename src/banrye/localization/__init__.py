"""Fault localization: why a solution fails a test, and at which line. docs/localization.md describes the techniques.

    classify_mistakes   which of the puzzle's known mistakes the solution makes
    localize_fault      where it first diverges from the reference solution, and the lines to suspect
    localize_crash      the same with no puzzle, from an uncaught exception or a run-time check
    locate_repair       the line to report once a repair has been found
    describe_mistakes   classified mistakes as entries of a result

A finding that is uncertain is omitted. Solutions are run only through `Program`, so this also works in a browser.
"""

from banrye.localization.classification import classify_mistakes, describe_mistakes
from banrye.localization.localizer import localize_crash, localize_fault, locate_repair
from banrye.localization.location import FaultLocation

__all__ = [
    "FaultLocation",
    "classify_mistakes",
    "describe_mistakes",
    "localize_crash",
    "localize_fault",
    "locate_repair",
]
