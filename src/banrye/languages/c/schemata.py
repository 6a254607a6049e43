"""Mutant schemata for C and C++."""

import re

from banrye.languages.c_family.schemata import SwitchSchemata
from banrye.source.runtimes import load_runtime
from banrye.source.tree import Node


class CSchemata(SwitchSchemata):
    startup_seconds, runtime_prefix = 0.3, "banrye__"

    def attach_runtime(self, text: str, **values: int) -> str:
        return load_runtime(__file__, "schemata_runtime.h", **values) + text

    def requires_constant(self, declaration: Node, specifiers: str) -> bool:
        is_constant = "constexpr" in specifiers or (re.search(r"\bconst\b", specifiers) and "[" not in specifiers)
        is_static_in_c = self._tree.language_id == "c" and ("static" in specifiers or not declaration.function)
        return bool("#" in specifiers or is_static_in_c or (is_constant and not declaration.is_statement))
