"""Source edits that make another C or C++ toolchain behave like a judge's 64-bit GCC. The site uses them too."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from banrye.languages.c_family.rewriter import SourceRewriter, Span

TIE_ORDER_HEADER = Path(__file__).with_name("tie_order.hpp")
_LONG_LONG_EQUIVALENTS = {
    "LONG_MAX": "LLONG_MAX",
    "LONG_MIN": "LLONG_MIN",
    "ULONG_MAX": "ULLONG_MAX",
    "__LONG_MAX__": "__LONG_LONG_MAX__",
    "atol": "atoll",
    "labs": "llabs",
    "lrint": "llrint",
    "lround": "llround",
    "stol": "stoll",
    "stoul": "stoull",
    "strtol": "strtoll",
    "strtoul": "strtoull",
    **{f"__builtin_{name}l": f"__builtin_{name}ll" for name in ("popcount", "clz", "ctz", "ffs", "parity")},
}
_TYPE_KEYWORD = r"(?:long|int|unsigned|signed|double|const)\b"
# Common names of globals, by the headers that declare them in every standard library.
_DECLARED_NAMES = {
    ("ctime", "time.h", "chrono"): {"time", "clock"},
    ("cmath", "math.h"): {"y0", "y1", "yn", "j0", "j1", "jn", "round", "floor", "pow", "exp", "log"},
    ("cstring", "string.h"): {"index"},
    ("algorithm",): {"count", "find", "max", "min", "remove", "reverse", "rotate", "search", "sort"},
}
_NAME_CLASH = re.compile(
    r"""error:\ (?:reference\ to\ ['‘](\w+)['’]\ is\ ambiguous
    |redefinition\ of\ '(\w+)'\ as\ different\ kind
    |['‘][^'’(\n]*?(\w+)(?:\ ?\[\d*\])*['’]\ redeclared\ as\ different\ kind)""",
    re.VERBOSE,
)


def widen_longs(rewriter: SourceRewriter) -> None:
    """Replace `long` with `long long`, for targets where it has 32 bits. An instrumentation runtime is skipped."""
    solution_start = max(rewriter.text.rfind("\n#line 1\n"), 0)
    for span, replacement in _find_long_uses(rewriter):
        if span.start >= solution_start:
            rewriter.replace_span(span, replacement)


def _find_long_uses(rewriter: SourceRewriter) -> Iterator[tuple[Span, str]]:
    for keywords in rewriter.find_matches(rf"\b{_TYPE_KEYWORD}(?:\s+{_TYPE_KEYWORD})*"):
        if keywords[0].split().count("long") == 1 and "double" not in keywords[0]:
            yield Span(keywords.start(), keywords.start()), "long "
    for number in rewriter.find_matches(r"\b(?<!\.)(?:0[xXbB][\da-fA-F']+|\d[\d']*)[uU]?([lL])[uU]?\b"):
        yield Span(*number.span(1)), "LL"
    for name in rewriter.find_matches(rf"\b(?:{'|'.join(_LONG_LONG_EQUIVALENTS)})\b"):
        yield Span(*name.span()), _LONG_LONG_EQUIVALENTS[name[0]]
    for literal in rewriter.find_matches(r'"( +)"'):
        for conversion in re.finditer(r"%%|%[-+#\d.*]*(l)[diouxX]", rewriter.text[literal.start() : literal.end()]):
            if conversion[1]:
                yield Span(literal.start() + conversion.start(1), literal.start() + conversion.end(1)), "ll"


def find_clashing_names(diagnostics: str) -> set[str]:
    """Return the globals that, according to GCC's or Clang's `diagnostics`, a library header also declares."""
    return {"".join(groups) for groups in _NAME_CLASH.findall(diagnostics)}


def find_renamable_names(diagnostics: str, text: str, *, uses_libcxx: bool) -> set[str]:
    """Return the globals that clash only with a header that `text` doesn't include, so that a judge may accept them.

    libc++'s headers include far more of each other than libstdc++'s. Those differ between judges only in <time.h>.
    """
    headers = set(re.findall(r'^[ \t]*#[ \t]*include[ \t]*[<"]([^>"]+)', text, re.MULTILINE))
    if "bits/stdc++.h" in headers:
        return set()
    names = find_clashing_names(diagnostics) - headers
    names = names.difference(*(declared for group, declared in _DECLARED_NAMES.items() if headers.intersection(group)))
    return names if uses_libcxx else names & {"time", "clock"}


def rename_identifiers(rewriter: SourceRewriter, names: Collection[str]) -> None:
    """Append `__` to each use of `names`, except after `std::`, in an #include, and in a method call."""
    for use in rewriter.find_matches(
        rf"(#\s*include.*|\bstd\s*::\s*\w+|(?:\.|->)\s*\w+\s*\()|\b(?:{'|'.join(names)})\b"
    ):
        if names and not use[1]:
            rewriter.replace_span(Span(*use.span()), f"{use[0]}__")
