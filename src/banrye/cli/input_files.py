"""Finding the files that `hunt` and `judge` read, which no output may replace."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from banrye.engine.discovery import list_case_files
from banrye.execution import SUFFIX_LANGUAGES
from banrye.execution.launch_spec import split_command
from banrye.languages.c.includes import LocalIncludes
from banrye.languages.c_family.rewriter import SourceRewriter
from banrye.languages.java.dependencies import find_imported_paths
from banrye.model.errors import BanryeError
from banrye.source.source_file import SourceFile, read_source


def find_input_files(paths: Iterable[Path | None], cases: Path | None, run: str | None) -> Iterator[Path]:
    """Yield `paths` with their dependencies, the files of the directory `cases`, and those named in the command `run`.

    Errors are suppressed, because the command reports them when it reads the file.
    """
    for path in filter(None, paths):
        yield path
        match SUFFIX_LANGUAGES.get(path.suffix.lower()):
            case "c" | "c++":
                yield from _find_included_files(path)
            case "java":
                yield from _find_java_dependencies(path)
    with suppress(BanryeError):
        for path in list_case_files(cases) if cases else ():
            yield from (path, path.with_suffix(".out"))
    with suppress(BanryeError):
        yield from filter(Path.is_file, map(Path, split_command(run) if run else ()))


def _find_included_files(path: Path) -> Iterable[Path]:
    includes = LocalIncludes(path, path.name, lambda _: None)
    with suppress(BanryeError):
        includes.rewrite_includes(SourceRewriter(read_source(path)), path)
    return includes.copies


def _find_java_dependencies(path: Path) -> list[Path]:
    """Return the files that `path` imports and the siblings whose classes it uses but doesn't declare, transitively."""
    siblings = {file.stem: file for file in path.parent.glob("*.java")}
    dependencies = [path]
    sources: dict[str, SourceFile] = {}
    for file in dependencies:
        with suppress(BanryeError):
            source = sources[str(file) if sources else "Main.java"] = SourceFile(file, read_source(file))
            rewriter = SourceRewriter(source.text)
            for declaration in rewriter.find_matches(r"\b(?:class|enum|interface|record)\s+([\w$]+)"):
                siblings.pop(declaration[1], None)
            dependencies += [siblings.pop(name[0]) for name in rewriter.find_matches(r"[\w$]+") if name[0] in siblings]
            dependencies += set(filter(Path.is_file, find_imported_paths(sources))).difference(dependencies)
    return dependencies
