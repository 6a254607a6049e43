"""Find the user's other Java files that a solution needs."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from banrye.languages.c_family.rewriter import SourceRewriter
from banrye.languages.java.normalizer import MAIN_FILE, PACKAGE, escape_non_ascii
from banrye.source.source_file import SourceFile, read_source

MISSING_NAME = re.compile(r"^ +symbol: +(?:class|variable) ([\w$]+)|: package ([\w$.]+) does not exist", re.MULTILINE)


def find_missing_sources(diagnostics: str, sources: Mapping[str, SourceFile]) -> list[SourceFile]:
    """Return only files that `diagnostics` or an import name: the directory may hold an unrelated Queue.java."""
    directory, known_paths = sources[MAIN_FILE].path.parent, {source.path.resolve() for source in sources.values()}
    # To javac, the outer class of `import study.Other.Job` is part of a missing package.
    names = (name for match in MISSING_NAME.finditer(diagnostics) for name in (match[1] or match[2]).split("."))
    candidates = [*(directory / f"{name}.java" for name in names), *find_imported_paths(sources)]
    paths = dict.fromkeys(path.resolve() for path in candidates if is_named_exactly(path))
    return [SourceFile(path, read_source(path)) for path in paths if path not in known_paths]


def find_imported_paths(sources: Mapping[str, SourceFile]) -> Iterator[Path]:
    """Yield each path, under the solution's source root, that the qualified name in an import can refer to."""
    main = sources[MAIN_FILE]
    package = next(SourceRewriter(main.text).find_matches(PACKAGE), None)
    root = main.path.parent
    for _ in package[1].split(".") if package else ():
        root /= ".."
    for source in sources.values():
        for statement in SourceRewriter(source.text).find_matches(
            r"^[ \t]*import\s+(?:static\s+)?(?!javax?\.)([\w$.]+\w)"
        ):
            parts = statement[1].split(".")
            yield from (root.joinpath(*parts[:count]).with_suffix(".java") for count in range(2, len(parts) + 1))


def is_named_exactly(path: Path) -> bool:
    """Compare case-sensitively: Windows would find Board.java for a misspelt variable `board`."""
    return path.name in (entry.name for entry in path.parent.glob("*.java"))


def choose_copy_name(dependency: SourceFile, sources: Mapping[str, SourceFile]) -> str:
    """Return the file name for a copy of `dependency`. A class of another package stays public, so keeps its name."""
    number = len(sources) + 1
    if dependency.path.parent == sources[MAIN_FILE].path.resolve().parent:
        return f"Main{number}.java"
    return f"imported-{number}/{escape_non_ascii(dependency.name)}"
