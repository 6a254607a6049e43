"""A solution's previous counterexample, which its next hunt tests first. Losing it is harmless."""

import os
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import override

from banrye.engine.test_sources import TestSource
from banrye.generation.generators import TestCase
from banrye.model.errors import BanryeError
from banrye.model.files import read_text
from banrye.oracle.testing import TestResult


@dataclass
class FailureDatabase:
    """Keeps one failure in memory."""

    input: str | None = None
    verdict: str = ""

    def load_failure(self, source: TestSource) -> tuple[TestCase, str] | None:
        test = None if self.input is None else source.parse_test(self.input)
        return test and (test, self.verdict)

    def save_failure(self, source: TestSource, failure: TestResult | None) -> None:
        self.input, self.verdict = (failure.test.text, failure.verdict) if failure else (None, "")


class CachedFailureDatabase(FailureDatabase):
    """Keeps one failure for each puzzle that the file `solution` is tested on, under `cache_directory`."""

    def __init__(self, cache_directory: Path, solution: Path) -> None:
        self._directory = cache_directory / "counterexamples"
        self._key = sha256(os.fsencode(solution.resolve())).hexdigest()[:32]

    @override
    def load_failure(self, source: TestSource) -> tuple[TestCase, str] | None:
        with suppress(BanryeError):
            self.input = read_text(self._get_path(source, ".in"))
            self.verdict = read_text(self._get_path(source, ".verdict"))
        return super().load_failure(source)

    @override
    def save_failure(self, source: TestSource, failure: TestResult | None) -> None:
        input_path, verdict_path = self._get_path(source, ".in"), self._get_path(source, ".verdict")
        with suppress(OSError):
            if failure:
                self._directory.mkdir(parents=True, exist_ok=True)
                input_path.write_text(failure.test.text)
                verdict_path.write_text(failure.verdict)
            else:
                input_path.unlink()
                verdict_path.unlink()

    def _get_path(self, source: TestSource, suffix: str) -> Path:
        return self._directory / f"{source.puzzle and source.puzzle.id}-{self._key}{suffix}"
