"""The user's own headers, and the source files that go with them."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from banrye.languages.c.msvc import UNAVAILABLE_HEADERS
from banrye.languages.c_family.rewriter import SourceRewriter, Span
from banrye.source.source_file import read_source

# Users keep local versions of these headers, which neither banrye nor a judge needs.
SUBSTITUTED_HEADERS = re.compile(rf"bits/stdc\+\+\.h|({UNAVAILABLE_HEADERS})\.h", re.IGNORECASE)


class LocalIncludes:
    """Copies of the local headers and their sources, with ASCII names, all in one directory."""

    def __init__(self, solution: Path, copy: str, edit: Callable[[SourceRewriter], None]) -> None:
        self.copies = {solution.resolve(): copy}
        self.files: dict[str, str] = {}
        self.units: list[str] = []  # additional translation units
        self._suffix, self._edit = solution.suffix, edit

    def rewrite_includes(self, rewriter: SourceRewriter, path: Path) -> list[int]:
        """Redirect the local includes of `path` to copies, and return the lines of the unconditional ones."""
        lines = []
        for match in rewriter.find_matches(r'^[ \t]*#[ \t]*include[ \t]*"( +)"'):
            name = rewriter[span := Span(*match.span(1))].replace("\\", "/")
            if not SUBSTITUTED_HEADERS.fullmatch(name) and os.path.isfile(header := path.parent / name):  # noqa: PTH113
                rewriter.replace_span(span, self._copy_file(header.resolve(), ".h"))
                if not rewriter.is_conditional(span.start):
                    lines.append(rewriter.get_line_number(span.start))
                    self._add_unit(header.resolve().with_suffix(self._suffix))
        return lines

    def restore_file_names(self, stderr: str) -> str:
        """Return `stderr` with the user's file names in place of the copies' paths."""
        for path, name in self.copies.items():
            stderr = re.sub(rf"(?:(?<!\S)\S*[/\\])?{re.escape(name)}", path.name.replace("\\", r"\\"), stderr)
        return stderr

    def _add_unit(self, path: Path) -> None:
        """Add the util.cpp that implements a util.h, unless it has its own `main`."""
        is_new = path not in self.copies and path.is_file()
        if is_new and not any(SourceRewriter(read_source(path)).find_matches(r"\bmain\s*\(")):
            self.units.append(self._copy_file(path, self._suffix.lower()))

    def _copy_file(self, path: Path, suffix: str) -> str:
        if path not in self.copies:
            name = self.copies[path] = f"beside-{len(self.copies)}{suffix}"
            rewriter = SourceRewriter(read_source(path))
            self._edit(rewriter)
            self.rewrite_includes(rewriter, path)
            self.files[name] = rewriter.apply_edits()
        return self.copies[path]
