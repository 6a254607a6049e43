"""Answers, replays and counterexamples for the past puzzles of Samsung's coding test.

The names in `__all__` are the public API. Every module below this package is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from banrye.model.errors import BanryeError, InputError, InputWarning, Notice
from banrye.model.steps import Step
from banrye.model.text import Text
from banrye.version import VERSION

if TYPE_CHECKING:
    from banrye.api import generate, hunt, judge, solve, trace, validate
    from banrye.model.program import Verdict
    from banrye.model.results import (
        Counterexample,
        Divergence,
        Grade,
        HuntResult,
        JudgeResult,
        NamedMistake,
        Validation,
    )
else:

    def __getattr__(name: str) -> object:
        """Import `name` on first use, so that `banrye solve` starts quickly."""
        if name not in __all__:
            raise AttributeError(f"module 'banrye' has no attribute {name!r}")
        modules = (import_module(f"banrye.{module}") for module in ("model.results", "api"))
        return next(getattr(module, name) for module in modules if hasattr(module, name))

    def __dir__() -> list[str]:
        return __all__


__version__ = VERSION

__all__ = [
    "BanryeError",
    "Counterexample",
    "Divergence",
    "Grade",
    "HuntResult",
    "InputError",
    "InputWarning",
    "JudgeResult",
    "NamedMistake",
    "Notice",
    "Step",
    "Text",
    "Validation",
    "Verdict",
    "generate",
    "hunt",
    "judge",
    "solve",
    "trace",
    "validate",
]
