"""C and C++."""

import re

from banrye.languages.c import tracebacks, tracing
from banrye.languages.c.macros import expand_statement_macros
from banrye.languages.c.schemata import CSchemata
from banrye.languages.c_family import BASE_DIALECT, CFamilyLanguage
from banrye.languages.c_family.lexer import strip_comments_and_literals
from banrye.languages.c_family.parser import build_tree
from banrye.model.program import LanguageId
from banrye.source.runtimes import load_runtime
from banrye.source.tree import SyntaxTree

_DIALECT = BASE_DIALECT._replace(
    input_pattern=r"\b(input\s*\(|cin\b|scanf)",
    file_access_pattern=r"\b(f?open|f(re)?open_s|freopen|f?close|[io]?fstream|system|chdir|sync_with_stdio|c(in|out)\.tie)\b",
    mixed_type_comparisons=("<", "<=", ">", ">="),
    has_sized_array_types=True,
)
_HARMLESS_COMMAND = re.compile(r'\bsystem\s*\(\s*"(pause|cls|clear)"\s*\)', re.IGNORECASE)
_UNSAFE_NAMES = re.compile(
    r"""(?<![.\w>])(system|_?popen|v?fork|_?exec[lv]p?e?|_?spawn\w+|posix_spawnp?|kill|raise|syscall|dlopen|socket|connect
    |_?unlink\w*|remove|rename|_?rmdir|_?mkdir|_?creat|_?open|f?truncate|chmod|symlink|link
    |(Create|Delete|Move|Copy|Terminate|Shell|Win)(File|Process|Execute|Exec)\w*)\s*\(|\b(filesystem|asm|__asm__)\b""",
    re.VERBOSE,
)


class CLanguage(CFamilyLanguage):
    stack_trace_pattern: str | None = None
    sample_probe_template = "banrye__enter_statement({});"
    create_schemata = CSchemata
    parse_crash = staticmethod(tracebacks.parse_crash)
    emit_traced_sources = staticmethod(tracing.emit_traced_sources)

    def __init__(self, language_id: LanguageId) -> None:
        super().__init__(language_id, _DIALECT._replace(has_operator_overloads=language_id == "c++"), "long long")

    def parse_source(self, text: str) -> SyntaxTree | None:
        return build_tree(self._language_id, self._dialect, *expand_statement_macros(text))

    def emit_checked_source(self, tree: SyntaxTree, line: int) -> str:
        return next(tracing.emit_traced_sources(tree))

    def attach_sampler(self, text: str, **values: int) -> str:
        return load_runtime(__file__, "sample_runtime.h", **values) + text

    def has_side_effects(self, tree: SyntaxTree) -> bool:
        code = strip_comments_and_literals(_HARMLESS_COMMAND.sub("", tree.text))
        defined_names = set(re.findall(r"\b(?:void|int|bool)\s+(\w+)\s*\([^()]*\)\s*\{", code))  # such as `kill`
        code = re.sub(r"\bremove\s*\([^,;\"]*begin\b", "", code)  # the algorithm, which removes no file
        return any(match[1] not in defined_names for match in _UNSAFE_NAMES.finditer(code))
