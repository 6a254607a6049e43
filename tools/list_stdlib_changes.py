"""Write the table of standard-library names that the judges' Python and banrye's don't share.

python tools/list_stdlib_changes.py PYTHON3.8 PYTHON3.9 ... PYTHON3.15

Give one interpreter for each version, the oldest first. Each lists its own modules and their public names.
"""

import json
import subprocess
import sys

from banrye.execution.workers.inprocess import RESTORABLE_MODULES
from banrye.languages.python.compatibility import CHANGES_PATH, COMMON_VERSION

# Runs on Python 3.8. A module that can't be imported, or whose import has side effects, is listed without names.
LIST_NAMES = """
import importlib, json, os, pkgutil, sys, sysconfig
library = sysconfig.get_path("stdlib")
modules = {module.name for module in pkgutil.iter_modules([library, os.path.join(library, "lib-dynload")])}
names = {}
for module in modules | set(sys.builtin_module_names):
    if not module.startswith("_"):
        try:
            is_safe = module not in ("antigravity", "this", "idlelib", "test")
            names[module] = [name for name in dir(importlib.import_module(module)) if name[0] != "_"] if is_safe else []
        except ImportError:
            names[module] = []
print(json.dumps([sys.version_info[1], names]))
"""
# Removed modules that a Linux build lacks.
OTHER_REMOVED_MODULES = {"msilib", "nis", "ossaudiodev", "spwd"}


def list_names(interpreter: str) -> tuple[int, dict[str, list[str]]]:
    """Return the interpreter's minor version, and the public names of each of its modules."""
    output = subprocess.run([interpreter, "-I", "-W", "ignore", "-c", LIST_NAMES], capture_output=True, check=True)
    minor_version, names = json.loads(output.stdout)
    return minor_version, names


def qualify_names(names: dict[str, list[str]], modules: set[str]) -> set[str]:
    return {f"{module}.{name}" for module in modules for name in names.get(module, ())}


def main() -> None:
    versions = dict(map(list_names, sys.argv[1:]))
    latest = versions[max(versions)]
    comparable = {module for module, names in latest.items() if names}
    changes = dict.fromkeys(OTHER_REMOVED_MODULES, "removed")
    for minor_version, names in versions.items():
        removed = qualify_names(names, comparable) - qualify_names(latest, comparable)
        changes |= dict.fromkeys(removed | (names.keys() - sys.stdlib_module_names), "removed")
        if minor_version > COMMON_VERSION[1]:
            previous = versions[minor_version - 1]
            added = qualify_names(names, RESTORABLE_MODULES) - qualify_names(previous, RESTORABLE_MODULES)
            changes = dict.fromkeys(added, f"3.{minor_version}") | changes
    lines = (f"{name}\t{change}\n" for name, change in sorted(changes.items()))
    CHANGES_PATH.write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main()
