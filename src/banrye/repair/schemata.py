"""Builds variants of a solution, among them the meta-mutant: the program built from mutant schemata."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from threading import Event, Thread

from banrye.model.budget import WORK_CLOCK
from banrye.model.program import CompileError, Program
from banrye.source.mutations import Schemata

_MAX_BUILD_ATTEMPTS = 4


@dataclass
class VariantBuilder:
    """Builds are not charged to any budget, because their cost varies widely between compilers."""

    program: Program
    background_tasks: Iterator[object] | None  # advanced during builds, since a compiler leaves the other cores idle

    def build_variant(self, text: str) -> Program:
        """Raise CompileError if `text` does not compile."""
        with WORK_CLOCK.exclude_work():
            if self.background_tasks is None or sys.platform == "emscripten":  # a browser has no threads
                return self.program.build_variant(text)
            finished = Event()
            thread = Thread(target=_run_tasks, args=(self.background_tasks, finished), daemon=True)
            thread.start()
            try:
                return self.program.build_variant(text)
            finally:
                finished.set()
                thread.join()

    def build_meta_mutant(self, schemata: Schemata, attempt: int = 1) -> Program:
        """Drop the mutants that do not compile and retry. Raise CompileError if no attempt succeeds."""
        try:
            return self.build_variant(schemata.emit_source())
        except CompileError as error:
            if attempt == _MAX_BUILD_ATTEMPTS or not schemata.drop_mutants_at(error.lines):
                raise
        return self.build_meta_mutant(schemata, attempt + 1)


def _run_tasks(tasks: Iterator[object], finished: Event) -> None:
    while not finished.is_set() and next(tasks, None):
        pass
