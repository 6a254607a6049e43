"""Java."""

import re

from banrye.languages.c_family import BASE_DIALECT, CFamilyLanguage
from banrye.languages.c_family.lexer import strip_comments_and_literals
from banrye.languages.c_family.parser import build_tree
from banrye.languages.java import checks, tracebacks, tracing
from banrye.languages.java.schemata import JavaSchemata
from banrye.source.runtimes import load_runtime
from banrye.source.tree import SyntaxTree

_DIALECT = BASE_DIALECT._replace(
    abs_function="Math.abs",
    empty_test=".isEmpty()",
    confusable_names=f"{BASE_DIALECT.confusable_names}, addFirst addLast, pollFirst pollLast, peek poll",
    input_pattern=r"\b(input\s*\(|readLine|next(Int|Token|Long|Line)?\s*\(\))",
    file_access_pattern=r"\b(open|close|set(In|Out)|File(Reader|Writer|(In|Out)putStream)?|getResourceAsStream)\b",
    allows_local_shadowing=False,
)
_UNSAFE_NAMES = re.compile(
    r"""\b(Runtime|Process(Builder|Handle)|\w*Socket\w*|UR[LI]|HttpClient|InetAddress|Files|File(Channel|System)s?
    |RandomAccessFile|forName|\w*ClassLoader|loadLibrary|native|renameTo|mkdirs?|createNewFile|createTempFile
    |deleteOnExit)\b|\.delete\s*\(\s*\)""",
    re.VERBOSE,
)


class JavaLanguage(CFamilyLanguage):
    stack_trace_pattern: str | None = "^Exception in thread "
    sample_probe_template = "Banrye__.enterStatement({});"
    create_schemata = JavaSchemata
    parse_crash = staticmethod(tracebacks.parse_crash)
    emit_traced_sources = staticmethod(tracing.emit_traced_sources)
    emit_checked_source = staticmethod(checks.emit_checked_source)

    def __init__(self) -> None:
        super().__init__("java", _DIALECT, "long")

    def parse_source(self, text: str) -> SyntaxTree | None:
        return build_tree(self._language_id, self._dialect, text, macro_invocations=())

    def attach_sampler(self, text: str, **values: int) -> str:
        return text + load_runtime(__file__, "SampleRuntime.java", **values)

    def has_side_effects(self, tree: SyntaxTree) -> bool:
        code = re.sub(r"\bimport\s+(?!static)[^;]*;", "", strip_comments_and_literals(tree.text))
        return bool(_UNSAFE_NAMES.search(code))
