"""Precompile the modules that the site imports, which every visit would otherwise do. build.js runs this in Pyodide."""

import py_compile
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile


def precompile_standard_library(output_path: str) -> None:
    """Copy the standard library's archive to `output_path`, replacing each imported module with its bytecode."""
    library_path = next(entry for entry in sys.path if entry.endswith(".zip"))
    imported_paths = {getattr(module, "__file__", None) for module in sys.modules.values()}
    source, bytecode = Path("module.py"), Path("module.pyc")
    with ZipFile(library_path) as original, ZipFile(output_path, "w", ZIP_DEFLATED) as output:
        for name in original.namelist():
            if (path := f"{library_path}/{name}") in imported_paths:
                source.write_bytes(original.read(name))
                py_compile.compile(str(source), str(bytecode), path, doraise=True)
                output.writestr(f"{name}c", bytecode.read_bytes())
            else:
                output.writestr(name, original.read(name))


def add_bytecode(archive_path: str) -> None:
    """Append bytecode for each imported banrye module, except the puzzles: a visit imports only one of those."""
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH  # unpacking changes each source's mtime
    with ZipFile(archive_path, "a", ZIP_DEFLATED) as package:
        for name, module in sorted(sys.modules.items()):
            if name.startswith("banrye") and not name.startswith("banrye.puzzles."):
                bytecode = py_compile.compile(module.__file__, doraise=True, invalidation_mode=unchecked)
                package.write(bytecode, Path(bytecode).relative_to(Path.cwd()))
