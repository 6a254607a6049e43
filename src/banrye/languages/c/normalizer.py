"""Normalize C and C++ source for any compiler, native or in a browser."""

import re
from collections.abc import Iterator, Set

from banrye.languages import portability
from banrye.languages.c.msvc import replace_msvc_extensions
from banrye.languages.c_family.rewriter import SourceRewriter, Span, redirect_files
from banrye.model.errors import Notice

# libc++ lacks GCC's bits/stdc++.h, and its own __gcd accepts only unsigned types.
STANDARD_HEADERS = """algorithm array bitset cassert cctype cfloat chrono climits cmath complex cstdint cstdio cstdlib
    cstring ctime deque fstream functional iomanip iostream iterator limits list map memory numeric queue random set
    sstream stack string tuple unordered_map unordered_set utility vector"""
GCD = """#include <cstddef>
#ifdef _LIBCPP_VERSION
#include <numeric>
namespace std { template <class T> T __gnu_gcd(T a, T b) { return b == 0 ? a : __gnu_gcd<T>(b, a % b); } }
#define __gcd __gnu_gcd
#endif
"""
UMBRELLA_HEADER = "".join(f"#include <{header}>\n" for header in STANDARD_HEADERS.split())

_EVENT_TEMPLATE = "(fputs({event}, stderr), {path})"
# `if (fopen("input.txt", "r")) freopen(...)` reads standard input on a judge, where the file doesn't exist.
_GUARDED_FREOPEN = (
    r"\bif\s*\(\s*(?:(?:FILE\s*\*|auto\s)\s*\w+\s*=\s*)?(?:std::)?(fopen|ifstream)\s*\([^()]*\)"
    r"\s*(?:!=\s*\w+\s*|\.(?:good|is_open)\(\)\s*)?\)\s*\{?\s*(?:fclose\(\w+\)\s*[;,]\s*)?(?:std::)?freopen\b"
)


def normalize_source(rewriter: SourceRewriter, name: str, language: str, missing_file_lines: Set[int]) -> list[Notice]:
    """Replace MSVC extensions and redirect file accesses. Return the portability warnings."""
    guard_lines = {rewriter.get_line_number(guard.start(1)) for guard in rewriter.find_matches(_GUARDED_FREOPEN)}
    redirect_files(rewriter, list(find_file_accesses(rewriter)), _EVENT_TEMPLATE, missing_file_lines | guard_lines)
    return [
        portability.build_portability_warning(id, name, line)
        for id, line in replace_msvc_extensions(rewriter, language).items()
    ]


def normalize_local_include(language: str, rewriter: SourceRewriter) -> None:
    """Like `normalize_source`, but emit no runtime events, whose lines would be mistaken for the solution's."""
    redirect_files(rewriter, list(find_file_accesses(rewriter)), "{path}")
    replace_msvc_extensions(rewriter, language)


def find_file_accesses(rewriter: SourceRewriter) -> Iterator[tuple[Span, bool, str]]:
    for call, arguments in rewriter.find_calls(r"\bf(?:re)?open(_s)?\s*\("):
        path, *rest = arguments[bool(call[1]) :] or arguments
        if rest and rewriter[path] not in ("NULL", "nullptr", "0") and not rewriter[path].startswith("const "):
            yield path, bool(re.match(r'"[wa]', rewriter[rest[0]])), "{}"
    direction = {match[2]: match[1] for match in rewriter.find_matches(r"\b([io]?)fstream\s*&?\s*(\w+)")}
    for call, (path, *rest) in rewriter.find_calls(r"\b([io]?)fstream\b\s*\w*\s*[({]|\b(\w+)\s*\.\s*open\s*\("):
        kind = direction.get(call[2]) if call[2] else call[1]
        is_declaration = re.search(r"[\w&*]\s+[&*]?\w+$", rewriter[path])  # of a function that returns a stream
        if kind is not None and not is_declaration:
            mode = "".join(rewriter[argument] for argument in rest)
            yield path, kind == "o" or (kind == "" and bool(re.search(r"\b(out|app)\b", mode))), "{}"
