"""Python."""

import ast
import re

from banrye.languages.python import checks, idioms, parser, tracebacks, tracing
from banrye.languages.python.prelude import attach_runtime
from banrye.languages.python.schemata import PythonSchemata
from banrye.source.mutations import Mutation
from banrye.source.tree import SyntaxTree

_PURE_MODULES = re.compile(
    """__future__|abc|array|bisect|collections|copy|dataclasses|decimal|enum|fractions|functools|heapq|io|itertools|math
    |numbers|numpy|operator|pprint|queue|random|re|statistics|string|sys|textwrap|threading|time|typing""",
    re.VERBOSE,
)
_UNSAFE_NAMES = re.compile(
    r"""eval|exec|compile|__import__|getattr|globals|vars|breakpoint|__builtins__
    |\.(modules|FileIO|save\w*|tofile|memmap|ctypeslib|__(subclasses|globals)__)""",
    re.VERBOSE,
)


class PythonLanguage:
    is_compiled, has_division_checks = False, True
    stack_trace_pattern: str | None = r"^Traceback \("
    sample_probe_template = "__sample__({})"
    parse_source = staticmethod(parser.parse_source)
    parse_crash = staticmethod(tracebacks.parse_crash)
    emit_traced_sources = staticmethod(tracing.emit_traced_sources)
    emit_checked_source = staticmethod(checks.emit_checked_source)
    create_schemata = PythonSchemata
    mutate_expression = staticmethod(idioms.mutate_expression)
    mutate_statement = staticmethod(idioms.mutate_statement)

    def attach_sampler(self, text: str, **values: int) -> str:
        return attach_runtime(text, "sample_runtime.py", f"__sample__ = __runtime__['create_sampler'](**{values})")

    def enlarge_declarations(self, tree: SyntaxTree, *, has_overflow: bool) -> list[list[Mutation]]:
        """Integers are unbounded, and a list's size is an ordinary expression."""
        return []

    def has_side_effects(self, tree: SyntaxTree) -> bool:
        used_names = {node.text for node in tree.nodes if node.kind == "name"} | {"*"}  # IDEs add unused imports
        used_modules = (
            (getattr(node.parser_node, "module", None) or alias.name).partition(".")[0]
            for node in tree.statements
            if isinstance(node.parser_node, ast.Import | ast.ImportFrom)
            for alias in node.parser_node.names
            if (alias.asname or alias.name).partition(".")[0] in used_names
        )
        unresolved_names = (
            "." * (node.kind == "field") + node.text
            for node in tree.nodes
            if node.kind in ("name", "field") and not node.variable
        )
        return not all(map(_PURE_MODULES.fullmatch, used_modules)) or any(
            map(_UNSAFE_NAMES.fullmatch, unresolved_names)
        )
