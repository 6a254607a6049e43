"""Rewrite Java sources so that they compile under banrye's file names and read the test input."""

import re
from collections.abc import Iterator, Mapping

from banrye.languages.c_family.rewriter import SourceRewriter, Span, redirect_files
from banrye.source.source_file import SourceFile

MAIN_FILE = "Main.java"  # the name of the solution's copy
PACKAGE = r"^[ \t]*package\s+([\w$.\s]+);"
PUBLIC_TYPE = r"\bpublic\b(?=\s+(?:(?:final|abstract|strictfp)\s+)*(?:class|enum|interface|record)\b)"
TYPE = r"(?<!\.)\b(?:class|enum|interface|record)\s+([\w$]+)[^{};]*\{"
EVENT_TEMPLATE = "(System.err.append({event}) == null ? null : {path})"
# `try { System.setIn(...); } catch (...) {}` reads standard input on a judge, where the file doesn't exist.
GUARDED_SET_IN = (
    r"\btry\s*\{\s*(System\s*\.\s*setIn\b[^;{}]*);\s*\}\s*catch\s*\([^()]*\)\s*"
    r"\{(?![^{}]*\b(?:return|throw|exit|out)\b)"
)


def rewrite_sources(sources: Mapping[str, SourceFile], *, for_worker: bool) -> dict[str, str]:
    texts = {}
    for name, source in sources.items():
        rewriter = SourceRewriter(source.text)
        event_template = (
            EVENT_TEMPLATE if name == MAIN_FILE else "{path}"
        )  # an event's line always refers to the main file
        redirect_files(
            rewriter,
            list(find_file_accesses(rewriter)),
            event_template,
            source.missing_file_lines | find_guarded_lines(rewriter),
        )
        for token in rewriter.find_matches(PUBLIC_TYPE):  # only a public class must match its file's name
            if get_brace_depth(rewriter, token.start()) == 0 and "/" not in name:
                rewriter.replace_span(Span(*token.span()), " " * len(token[0]))
        for call in rewriter.find_matches(r"(?:\bjava\.lang\.)?\bSystem\s*\.\s*exit\b") if for_worker else ():
            rewriter.replace_span(Span(*call.span()), "banrye.Worker.exit")
        texts[name] = rewriter.apply_edits()
    names = {name for text in texts.values() for name in find_declared_names(text)}
    return {name: escape_identifiers(text, names) for name, text in texts.items()}


def find_guarded_lines(rewriter: SourceRewriter) -> set[int]:
    """Return the lines of each `System.setIn` whose failure the program ignores."""
    calls = rewriter.find_matches(GUARDED_SET_IN)
    return {
        line
        for call in calls
        for line in range(rewriter.get_line_number(call.start(1)), rewriter.get_line_number(call.end(1)) + 1)
    }


def get_brace_depth(rewriter: SourceRewriter, position: int) -> int:
    return rewriter.code.count("{", 0, position) - rewriter.code.count("}", 0, position)


def find_file_accesses(rewriter: SourceRewriter) -> Iterator[tuple[Span, bool, str]]:
    def find_variable_names(types: str) -> set[str]:
        return {match[1] for match in rewriter.find_matches(rf"\b(?:{types})\s+(\w+)\s*[=;,)]")}

    files, strings = find_variable_names("File|Path"), find_variable_names("String")
    new = r"\bnew\s+(?:java\.\w+\.)?"
    for call, (path, *_) in rewriter.find_calls(
        rf"{new}(File(?:Reader|Writer|InputStream|OutputStream)|RandomAccessFile)\s*\("
    ):
        if "FileDescriptor" not in rewriter[path]:
            yield path, call[1] in ("FileWriter", "FileOutputStream"), "{}"
    for call, (path, *_) in rewriter.find_calls(rf"{new}(Scanner|PrintWriter|PrintStream)\s*\("):
        writes = call[1] != "Scanner"  # a Scanner reads a string itself, not the file of that name
        is_file = rewriter[path] in files or re.match(rf"{new}File\s*\(|[\w.]*Paths?\.(get|of)\b", rewriter[path])
        if is_file or (writes and (rewriter[path] in strings or rewriter[path].startswith('"'))):
            yield path, writes, "new java.io.File({})"
    for call, (path, *_) in rewriter.find_calls(
        r"\bFiles\s*\.\s*(read\w+|lines|write\w*|new(?:Buffered|Input|Output)\w+)\s*\("
    ):
        yield path, bool(re.search("write|Writer|Output", call[1])), "java.nio.file.Paths.get({})"
    resource = r"[\w$.]+\.class\s*(?:\.\s*getClassLoader\s*\(\s*\)\s*)?\.\s*getResourceAsStream\s*\("
    for call, (path, *_) in rewriter.find_calls(resource):
        # This one throws no checked exception, so its replacement may not either.
        yield Span(call.start(), path.end + 1), False, "({} == null ? null : System.in)"


def find_declared_names(text: str) -> set[str]:
    rewriter = SourceRewriter(text)
    packages = rewriter.find_matches(r"^[ \t]*package\s+([^;]+)")
    return {match[1] for match in rewriter.find_matches(TYPE)} | {
        part for match in packages for part in re.findall(r"[\w$]+", match[1])
    }


def escape_identifiers(text: str, names: set[str]) -> str:
    """Escape the non-ASCII characters of `names`: they become file names, which some JVMs can't open in Hangul."""
    rewriter = SourceRewriter(text)
    for token in rewriter.find_matches(r"[\w$]+"):
        if token[0] in names:
            rewriter.replace_span(Span(*token.span()), escape_non_ascii(token[0]))
    return rewriter.apply_edits()


def escape_non_ascii(name: str) -> str:
    return re.sub(r"[^\0-\x7f]", lambda letter: f"U{ord(letter[0]):05X}_", name)


def unescape_non_ascii(text: str) -> str:
    return re.sub(r"U([0-9A-F]{5})_", lambda escape: chr(int(escape[1], 16)), text)
