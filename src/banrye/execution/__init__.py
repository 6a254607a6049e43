"""Build a user's solution and run it under limits.

Processes and psutil are imported late, so that `workers.inprocess` can be used where there are none.
"""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from banrye.model.program import LanguageId, Program

SUFFIX_LANGUAGES: dict[str, LanguageId] = {
    ".py": "python",
    ".c": "c",
    ".cpp": "c++",
    ".cc": "c++",
    ".cxx": "c++",
    ".java": "java",
}


def get_cache_directory() -> Path:
    """Return the cache directory. It may not exist yet, and may not be writable."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("BANRYE_CACHE_DIR") or user_cache_path("banrye", appauthor=False))


@contextmanager
def open_program(path: Path, *, command: str | None = None) -> Iterator[Program]:
    """Yield the built solution in `path`. `command` is a custom command, in which `{}` is a copy of the file.

    Raises CompileError, or BanryeError if the file or a tool is missing. Running can raise BanryeError too.
    """
    from banrye.execution.build import build_program
    from banrye.execution.launch_spec import split_command
    from banrye.execution.pool import ExecutorPool

    with closing(ExecutorPool()) as pool:
        yield build_program(path, None if command is None else split_command(command), pool)
