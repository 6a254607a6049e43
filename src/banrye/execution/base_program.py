"""The base of native and browser programs: their portability warnings, and their variants with missing files."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from banrye.languages import portability
from banrye.model.errors import Notice
from banrye.model.program import BatchRunner, Program, SourceCode

_STDIN_REDIRECTION = re.compile(r"\b(stdin|setIn)\b")


class BaseProgram[Code: SourceCode | None](BatchRunner, ABC):
    def __init__(self, name: str, code: Code, static_warnings: Sequence[Notice] = ()) -> None:
        self.name, self.code, self._static_warnings = name, code, static_warnings
        self._runtime_events: dict[tuple[str, int], None] = {}  # an ordered set of (warning id, line)

    @abstractmethod
    def _build_without_files(self, missing_file_lines: frozenset[int]) -> Program: ...

    @property
    def warnings(self) -> Sequence[Notice]:
        events = list(self._runtime_events)  # a copy, because a run in another thread can add one
        return [
            *self._static_warnings,
            *(portability.build_portability_warning(id, self.name, line) for id, line in events),
        ]

    def iterate_missing_file_variants(self, *, including_stdin: bool = False) -> Iterator[Program]:
        """Every file that is read is redirected to the input, but an optional one such as debug.flag must not exist.

        The first variant lacks all files, as on a judge, and each further one lacks all but one.
        """
        source_lines = self.code.text.split("\n") if isinstance(self.code, SourceCode) else []
        lines = frozenset(
            line
            for id, line in list(self._runtime_events)
            if id in ("reads_file", "writes_file")
            and (including_stdin or not _STDIN_REDIRECTION.search("".join(source_lines[line - 1 : line])))
        )
        return map(self._build_without_files, filter(None, (lines, *(lines - {line} for line in sorted(lines)))))

    def _extract_runtime_events(self, stderr: str) -> str:
        """Record the runtime events in `stderr` that are portability warnings, and return it without any event."""
        for id, line in portability.RUNTIME_EVENT.findall(stderr):
            if id in portability.PORTABILITY_MESSAGES and line.isdecimal():
                self._runtime_events[id, int(line)] = None
        return portability.RUNTIME_EVENT.sub("", stderr)
