"""Find the class whose `main` starts a Java solution."""

import re

from banrye.languages import portability
from banrye.languages.c_family.rewriter import SourceRewriter
from banrye.languages.java.normalizer import PACKAGE, PUBLIC_TYPE, TYPE, escape_non_ascii, get_brace_depth
from banrye.model.errors import Notice


def find_entry_point(rewriter: SourceRewriter, name: str) -> tuple[str, list[Notice]]:
    """Return the binary name of the main class, and the portability warnings about the package and class names."""
    warnings: list[Notice] = []
    prefix = ""
    if package := next(rewriter.find_matches(PACKAGE), None):
        prefix = "".join(package[1].split()) + "."
        warnings.append(
            portability.build_portability_warning("java_package", name, rewriter.get_line_number(package.start(1)))
        )
    candidates = [find_enclosing_types(rewriter, main.start()) for main in rewriter.find_matches(r"\bvoid\s+main\s*\(")]

    def rank_candidate(types: list[re.Match[str]]) -> tuple[int, bool, bool]:
        is_public = re.search(r"\bpublic\s+(\w+\s+)?$", rewriter.code[: types[0].start()][-40:])
        return len(types), not is_public, types[0][1] != "Main"

    types = min(filter(None, candidates), key=rank_candidate, default=[])
    main_class = "$".join(match[1] for match in types) or "Main"
    if any(rewriter.find_matches(rf"\bclass\s+Main\s+extends\s+{re.escape(main_class)}\b")):  # Main inherits `main`
        main_class = "Main"
    if main_class != "Main":
        warnings.append(
            portability.build_portability_warning("java_class_name", name, rewriter.get_line_number(types[-1].start(1)))
        )
    else:
        warnings += [
            portability.describe_public_class(name, rewriter.get_line_number(public.start()))
            for public in rewriter.find_matches(rf"{PUBLIC_TYPE}[\w\s]*?{TYPE}")
            if public[1] != "Main" and get_brace_depth(rewriter, public.start()) == 0
        ][:1]
    return escape_non_ascii(prefix + main_class), warnings


def find_enclosing_types(rewriter: SourceRewriter, position: int) -> list[re.Match[str]]:
    declarations = {match.end() - 1: match for match in rewriter.find_matches(TYPE)}
    braces: list[int] = []
    for brace in re.finditer(r"[{}]", rewriter.code[:position]):
        braces = [*braces, brace.start()] if brace[0] == "{" else braces[:-1]
    return [declarations[brace] for brace in braces if brace in declarations]
