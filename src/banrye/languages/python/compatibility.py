"""Static checks for the differences between banrye's Python and a judge's. The command and the site both use them."""

import ast
import builtins
import io
import sys
import tokenize
from collections.abc import Iterator, Set
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from pathlib import Path

from banrye.languages import portability
from banrye.languages.python.parser import parse_ast
from banrye.model.errors import Notice
from banrye.model.text import Text

COMMON_VERSION = (3, 9)  # the oldest PyPy that judges offer
CHANGES_PATH = Path(__file__).with_name("stdlib_changes.tsv")  # written by tools/list_stdlib_changes.py
_MIN_TYPO_SIMILARITY = 0.75  # that of "mtah" to "math"
_PYPY_MODULES = {"__pypy__", "pypyjit"}

type Import = ast.Import | ast.ImportFrom

_NEWER_VERSION = Text(
    "It needs Python {version} or later. Check that your judge offers that.",
    "Python {version} 이상에서만 돌아가는 코드입니다. 채점 사이트의 버전을 확인하세요.",
)


class PythonSource:
    """A solution's source text. If it has a syntax error, it is left unchanged and no check fails."""

    def __init__(self, text: str, name: str) -> None:
        self._text, self._name = text, name
        try:
            self._tree = parse_ast(text)
        except SyntaxError, ValueError, RecursionError, MemoryError:
            self._tree = ast.Module([], [])
        names = (node for node in ast.walk(self._tree) if isinstance(node, ast.Name))
        self._loaded_names = {node.id for node in names if isinstance(node.ctx, ast.Load)}
        self._binding_lines = _collect_binding_lines(self._tree)
        self._statements = list(self._iterate_statements(self._tree.body))
        # Only absolute imports that are sure to run: one under `try` or `if` may be optional.
        self._imports = [
            node
            for node, _ in self._statements
            if isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0)
        ]

    def normalize(self) -> str:
        """Return the text without the imports that it doesn't need and that may fail here. No line moves."""
        lines = self._text.encode().split(b"\n")  # column offsets count UTF-8 bytes
        for node in reversed(self._imports):
            names = [alias for alias in node.names if not self._is_droppable(node, alias)]
            if len(names) < len(node.names):
                kept = ast.Import(names) if isinstance(node, ast.Import) else ast.ImportFrom(node.module, names, 0)
                first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
                statement = (ast.unparse(kept) if names else "pass").encode()
                replaced = lines[first][: node.col_offset] + statement + lines[last][node.end_col_offset :]
                lines[first : last + 1] = [replaced, *[b""] * (last - first)]
        return b"\n".join(lines).decode()

    def find_removed_dependency(self) -> str | None:
        """Return a name that the program imports and uses, and that only older versions of Python have."""
        imports = ((node, alias) for node in self._imports for alias in node.names)
        used = (_qualify_name(node, alias) for node, alias in imports if not self._is_droppable(node, alias))
        return next(filter(_is_removed, used), None)

    def collect_warnings(self, importable_modules: Set[str]) -> list[Notice]:
        """`importable_modules` are those that banrye may import itself, to learn what `import *` binds."""
        if not self._tree.body:
            return []
        blockers = [
            ("third_party_import", node.lineno)
            for node in self._imports
            if any(_is_third_party(_qualify_name(node, alias)) for alias in node.names)
        ]
        blockers += [("undefined_annotation", line) for line in self._find_bad_annotations(importable_modules)[:1]]
        notices = [portability.build_portability_warning(id, self._name, line) for id, line in blockers]
        version, line = max(self._iterate_version_requirements(), default=(COMMON_VERSION, 0))
        if version > COMMON_VERSION:
            message = _NEWER_VERSION.format(version=".".join(map(str, version)))
            notices.append(Notice("language_version", portability.format_location(self._name, line) + message))
        return notices

    def _iterate_statements(self, body: list[ast.stmt], in_function: bool = False) -> Iterator[tuple[ast.stmt, bool]]:
        """Yield the statements that are sure to run, and for each whether it is inside a function."""
        for statement in body:
            yield statement, in_function
            match statement:
                case ast.ClassDef():
                    yield from self._iterate_statements(statement.body, in_function)
                case ast.FunctionDef(name=name) if name in self._loaded_names:
                    yield from self._iterate_statements(statement.body, in_function=True)
                case ast.If(test=ast.Compare(left=ast.Name("__name__"), ops=[ast.Eq()])):
                    yield from self._iterate_statements(statement.body, in_function)

    def _is_droppable(self, node: Import, alias: ast.alias) -> bool:
        """An IDE adds `from re import T` on seeing `T = int(input())`, so a rebound name counts as unused."""
        qualified_name, bound_name = _qualify_name(node, alias), _get_bound_name(alias)
        if _is_removed(qualified_name) and len(self._binding_lines.get(bound_name, ())) > 1:
            return True
        is_unused = bound_name != "*" and bound_name not in self._loaded_names
        is_misspelled = bool(suggest_standard_module(qualified_name.partition(".")[0]))  # reported when it fails
        return is_unused and (_is_removed(qualified_name) or (_is_third_party(qualified_name) and not is_misspelled))

    def _find_bad_annotations(self, importable_modules: Set[str]) -> list[int]:
        """Return the lines of annotations that raise NameError up to Python 3.13, which evaluates them at once."""
        imports = [(node, alias) for node in ast.walk(self._tree) for alias in _list_aliases(node)]
        star_modules = {getattr(node, "module", None) for node, alias in imports if alias.name == "*"}
        is_postponed = any(_qualify_name(node, alias) == "__future__.annotations" for node, alias in imports)
        if is_postponed or not star_modules <= importable_modules - {"numpy"}:
            return []
        predefined = set(vars(builtins)).union(*(vars(import_module(str(module))) for module in star_modules))
        return [
            name.lineno
            for statement, in_function in self._statements
            for annotation in _list_evaluated_annotations(statement, in_function)
            for name in ast.walk(annotation)
            if isinstance(name, ast.Name) and name.id not in predefined
            if not any(in_function or line < name.lineno for line in self._binding_lines.get(name.id, ()))
        ]

    def _iterate_version_requirements(self) -> Iterator[tuple[tuple[int, int], int]]:
        """Yield pairs of a Python version and a line whose syntax or library call needs it."""
        for minor_version in range(COMMON_VERSION[1], sys.version_info.minor):
            if not (line := _find_syntax_error(self._text, minor_version)):
                break
            yield (3, minor_version + 1), line
        yield from (((3, 12), line) for line in _find_reused_quotes(self._text))
        # A variable can share a module's name, such as `queue`, so a name counts only if it or its module is imported.
        imported = {_qualify_name(node, alias) for node in self._imports for alias in node.names}
        for node in ast.walk(self._tree):
            names = [_qualify_name(node, alias) for alias in _list_aliases(node)]
            if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
                names.append(f"{node.value.id}.{node.attr}")
            for name in names:
                if (change := _load_changes().get(name, "")).startswith("3.") and imported & {
                    name,
                    name.partition(".")[0],
                }:
                    yield (3, int(change[2:])), getattr(node, "lineno", 0)


@cache
def _load_changes() -> dict[str, str]:
    """Return, for each changed name, "removed" or the version that added it."""
    return dict(map(str.split, CHANGES_PATH.read_text("utf-8").splitlines()))


def _is_removed(qualified_name: str) -> bool:
    return "removed" in (_load_changes().get(qualified_name), _load_changes().get(qualified_name.partition(".")[0]))


def suggest_standard_module(module: str) -> str | None:
    """Return the standard module that `module` may be a typo for."""
    # A name with a different first letter is probably a real package: psutil is not a typo for shutil.
    candidates = [name for name in sys.stdlib_module_names if name[0] == module[0].lower()]
    return next(iter(get_close_matches(module.lower(), candidates, n=1, cutoff=_MIN_TYPO_SIMILARITY)), None)


def _is_third_party(qualified_name: str) -> bool:
    module = qualified_name.partition(".")[0]
    return not (module in sys.stdlib_module_names or module in _PYPY_MODULES or _is_removed(module))


def _qualify_name(node: ast.AST, alias: ast.alias) -> str:
    return f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name


def _list_aliases(node: ast.AST) -> list[ast.alias]:
    return node.names if isinstance(node, ast.Import | ast.ImportFrom) else []


def _get_bound_name(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _collect_binding_lines(tree: ast.Module) -> dict[str, list[int]]:
    """Return, for each name, the lines after which it is bound, in any scope."""
    lines: dict[str, list[int]] = {}
    for node in ast.walk(tree):
        for name in _list_bound_names(node):
            # A class is unbound in the annotations of its own methods.
            lines.setdefault(name, []).append(
                getattr(node, "end_lineno" if isinstance(node, ast.ClassDef) else "lineno")
            )
    return lines


def _list_bound_names(node: ast.AST) -> list[str]:
    match node:
        case ast.Name() if not isinstance(node.ctx, ast.Load):
            return [node.id]
        case ast.FunctionDef() | ast.ClassDef() | ast.TypeVar():
            return [node.name]
        case ast.arg():
            return [node.arg]
    return [_get_bound_name(alias) for alias in _list_aliases(node)]


def _list_evaluated_annotations(statement: ast.stmt, in_function: bool) -> list[ast.expr]:
    if isinstance(statement, ast.FunctionDef) and not statement.type_params:
        parameters = (node for node in ast.walk(statement.args) if isinstance(node, ast.arg))
        return list(filter(None, [*(parameter.annotation for parameter in parameters), statement.returns]))
    return [statement.annotation] if isinstance(statement, ast.AnnAssign) and not in_function else []


def _find_syntax_error(text: str, minor_version: int) -> int | None:
    """Return the first line that the grammar of Python 3.`minor_version` rejects."""
    try:
        parse_ast(text, feature_version=(3, minor_version))
    except SyntaxError as error:
        return error.lineno
    return None


def _find_reused_quotes(text: str) -> Iterator[int]:
    """Yield the lines that reuse an f-string's quote inside it (PEP 701), which `feature_version` ignores."""
    open_quotes: list[str] = []
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        if token.type in (tokenize.STRING, tokenize.FSTRING_START) and any(
            quote in token.string for quote in open_quotes
        ):
            yield token.start[0]
        if token.type == tokenize.FSTRING_START:
            open_quotes.append(token.string.lstrip("fFrR"))
        elif token.type == tokenize.FSTRING_END:
            open_quotes.pop()
