"""Replace MSVC extensions with standard C and C++."""

import re
import sys
from collections.abc import Iterator

from banrye.languages.c_family.rewriter import SourceRewriter, Span

WINDOWS_HEADERS = "stdafx|pch|windows|conio|tchar|crtdbg"
UNAVAILABLE_HEADERS = "stdafx|pch" if sys.platform == "win32" else WINDOWS_HEADERS
TYPES = {"errno_t": "int", "__int64": "long long"}
# MinGW compiles these, and a judge's C library has none of them.
WINDOWS_FUNCTIONS = r"(?:sprintf|strn?cpy|strn?cat|strtok|gets|memcpy|memmove|_itoa)_s|_itoa|_getch|_countof"
MACRO_DEFINITION = r"^[ \t]*#[ \t]*define[ \t]+(\w+)(?:.*\\\n)*.*"


def replace_msvc_extensions(rewriter: SourceRewriter, language: str) -> dict[str, int]:
    """Replace what only Visual Studio or Windows accepts, and return the first line for each warning id.

    The id is `visual_studio` where a judge's compiler is certain to fail, and `nonportable` where the code compiles.
    """
    macros = list(rewriter.find_matches(MACRO_DEFINITION))
    defined = {macro[1] for macro in macros}
    defined |= {function[1] for function in rewriter.find_matches(r"\b(?:int|void|errno_t|char\s*\*)\s*\b(\w+)\s*\(")}
    edits = [
        *(("visual_studio", edit) for edit in find_msvc_extensions(rewriter, defined)),
        *(("nonportable" if language == "c" else "visual_studio", edit) for edit in find_void_main(rewriter)),
        *(("nonportable", edit) for edit in find_console_commands(rewriter)),
    ]
    for _, (span, replacement) in edits:
        rewriter.replace_span(span, replacement)
    uses = [(span.start, id) for id, (span, _) in edits]
    uses += [(position, "visual_studio") for position in find_windows_dependencies(rewriter, defined)]
    first_lines: dict[str, int] = {}
    for position, id in sorted(uses):
        if is_always_compiled(rewriter, position, macros):
            first_lines.setdefault(id, rewriter.get_line_number(position))
    return first_lines


def is_always_compiled(rewriter: SourceRewriter, position: int, macros: list[re.Match[str]]) -> bool:
    """Return whether `position` is outside every #if, and outside any of `macros` that may never be expanded."""
    if rewriter.is_conditional(position):
        return False
    if not (macro := next((macro for macro in macros if macro.start() <= position < macro.end()), None)):
        return True
    others = [other for other in macros if other is not macro]
    uses = (use.start() for use in rewriter.find_matches(rf"\b{macro[1]}\b") if use.start() >= macro.end())
    return any(is_always_compiled(rewriter, use, others) for use in uses)


def find_windows_dependencies(rewriter: SourceRewriter, defined: set[str]) -> Iterator[int]:
    """Yield the positions of the headers and calls that compile unchanged on Windows."""
    yield from (
        call.start() for call in rewriter.find_matches(rf"\b({WINDOWS_FUNCTIONS})\s*\(") if call[1] not in defined
    )
    yield from (span.start for span in find_includes(rewriter, WINDOWS_HEADERS))


def find_includes(rewriter: SourceRewriter, header_pattern: str) -> Iterator[Span]:
    for line in rewriter.find_matches(r"^[ \t]*#[ \t]*include.*"):
        if re.search(rf'include\s*[<"]({header_pattern})\.h[>"]', rewriter[span := Span(*line.span())], re.IGNORECASE):
            yield span


def find_msvc_extensions(rewriter: SourceRewriter, defined: set[str]) -> Iterator[tuple[Span, str]]:
    for call, arguments in rewriter.find_calls(r"\b(f?scanf|sscanf|f?printf|f(?:re)?open)_s\s*\("):
        if f"{call[1]}_s" in defined:
            continue
        if call[1].endswith("open") and len(arguments) > 2:  # it stores the file, and returns 0 for success
            yield Span(call.start(), arguments[0].end + 1), f"!(*({rewriter[arguments[0]]}) = {call[1]}("
            yield Span(arguments[-1].end, arguments[-1].end + 1), "))"
        else:
            yield Span(*call.span()), f"{call[1]}("
    for name, standard in TYPES.items():
        if name not in defined and not any(rewriter.find_matches(rf"\b{name}\s*[;=]")):  # as in the user's own typedef
            yield from ((Span(*use.span()), standard) for use in rewriter.find_matches(rf"\b{name}\b"))
    yield from ((span, "") for span in find_includes(rewriter, UNAVAILABLE_HEADERS))


def find_console_commands(rewriter: SourceRewriter) -> Iterator[tuple[Span, str]]:
    for call, (command, *_) in rewriter.find_calls(r"(?:\bstd\s*::\s*)?\bsystem\s*\("):
        if re.match(r'"\s*(pause|cls)\b', rewriter[command], re.IGNORECASE):
            yield Span(call.start(), command.end + 1), "0"


def find_void_main(rewriter: SourceRewriter) -> Iterator[tuple[Span, str]]:
    for main in rewriter.find_matches(r"\bvoid\s+main\s*\(([^()]*)\)(?=\s*\{)"):
        types = main[1].strip().removeprefix("void")
        names = ", ".join(re.findall(r"(\w+)[\s\[\]]*(?:,|$)", types))
        start = f"void void_main({' '.join(types.split())})"
        yield Span(*main.span()), f"{start}; int main({' '.join(types.split())}) {{ void_main({names}); }} {start}"
