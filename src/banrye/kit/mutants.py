"""Source-level mutation of a puzzle's reference solution, for puzzle variants, known mistakes and mutation tests."""

import ast
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from pathlib import Path
from types import CodeType
from typing import Any

from banrye.kit import bfs, grid, mistakes
from banrye.kit.frames import EventStream
from banrye.kit.mistakes import Edits, StepLimitError
from banrye.model.text import Text

Simulator = Callable[[Any], EventStream]

_RULES_HEADING, _NEXT_HEADING = "\n# The rules\n", "\n# The "
_MUTANT_GLOBALS = vars(grid) | vars(bfs) | vars(mistakes)  # a linter would remove imports that only edits use
_FUEL_EXHAUSTED_MESSAGE = Text("a loop kept running", "반복문이 끝나지 않습니다")


def get_reference_source(simulate_case: Simulator, edit_sets: Iterable[Edits] = ()) -> str:
    """Return the section `# The rules` with `edit_sets` applied. Of two edits to one substring, the first wins."""
    reference_source = _read_sections(simulate_case.__globals__["__file__"])[0]
    for edits in edit_sets:
        for old, new in edits.items():
            if old in reference_source:
                reference_source = _apply_edit(reference_source, old, new)
    return reference_source


class ReferenceMutant:
    """`simulate_case` recompiled from `reference_source`, along with the functions defined below that section.

    Every `while` iteration consumes one unit of `fuel`, which guarantees that those loops terminate.
    """

    def __init__(self, simulate_case: Simulator, reference_source: str) -> None:
        self.fuel = float("inf")
        namespace: dict[str, Any] = _MUTANT_GLOBALS | simulate_case.__globals__ | {"_has_fuel": self._has_fuel}
        # Most definitions are identical across mutants, so each is compiled separately and cached.
        for definition in (*reference_source.split("\n\n\n"), _read_sections(namespace["__file__"])[1]):
            exec(_compile_with_fuel(definition), namespace)
        self.simulate_case: Simulator = namespace[simulate_case.__name__]

    def _has_fuel(self) -> bool:
        self.fuel -= 1
        if self.fuel < 0:
            raise StepLimitError(_FUEL_EXHAUSTED_MESSAGE)
        return True


@lru_cache(maxsize=512)
def compile_reference_mutant(
    simulate_case: Simulator, edit_sets: tuple[tuple[tuple[str, str], ...], ...]
) -> ReferenceMutant:
    return ReferenceMutant(simulate_case, get_reference_source(simulate_case, map(dict, edit_sets)))


@cache
def _read_sections(path: str) -> tuple[str, str]:
    """Return the source of the section `# The rules`, and that of the functions below it."""
    reference_source, _, remainder = Path(path).read_text("utf-8").partition(_RULES_HEADING)[2].partition(_NEXT_HEADING)
    return reference_source, "\n\n\n".join(
        definition for definition in remainder.split("\n\n\n") if definition.lstrip().startswith(("def ", "@"))
    )


def _apply_edit(reference_source: str, old: str, new: str) -> str:
    line = reference_source[reference_source.rfind("\n", 0, reference_source.find(old)) + 1 :]
    indent = line[: len(line) - len(line.lstrip(" "))]
    return reference_source.replace(old, new.replace("\n", "\n" + indent), 1)


@lru_cache(maxsize=4096)
def _compile_with_fuel(source: str) -> CodeType:
    if "while " not in source:
        return compile(source, "<rules>", "exec")
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.While):
            node.test = ast.BoolOp(ast.And(), [ast.Call(ast.Name("_has_fuel", ast.Load()), [], []), node.test])
    return compile(ast.fix_missing_locations(tree), "<rules>", "exec")
