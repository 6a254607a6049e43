"""Loads a runtime file at the start of an instrumented Python program."""

import re

from banrye.source.runtimes import load_runtime

_FUTURE_IMPORT = re.compile(r"^from\s+__future__\s+import\s*(?:\([^)]*\)|(?:\\\n|[^;\n])*)", re.MULTILINE)


def attach_runtime(text: str, file_name: str, setup: str) -> str:
    """Return `text` with a prelude that executes `file_name` in the namespace `__runtime__`, and then `setup`.

    The separate namespace keeps the solution's names from shadowing the runtime's.
    """
    prelude = f"__runtime__ = {{}}; exec({load_runtime(__file__, file_name)!a}, __runtime__); {setup}"
    return "\n".join([*_FUTURE_IMPORT.findall(text), prelude, _FUTURE_IMPORT.sub("pass", text)])
