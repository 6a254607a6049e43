import tempfile
import textwrap
from contextlib import ExitStack

import pytest

from banrye.execution import open_program


@pytest.fixture
def temporary_directory(tmp_path, monkeypatch):
    """The directory that `tempfile` uses as the system's temporary directory."""
    directory = tmp_path / "임시 폴더"
    directory.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(directory))
    return directory


@pytest.fixture
def program(tmp_path, temporary_directory):
    """A function that opens source text as a program. Teardown checks for modified sources and leftover files."""
    source_directory = tmp_path / "내 풀이"
    source_directory.mkdir()
    saved = {}

    def open_source_as_program(source, name="answer.py", command=None, beside=None):
        for file, text in ({name: source} | (beside or {})).items():
            saved[file] = text if isinstance(text, bytes) else textwrap.dedent(text).lstrip("\n").encode()
            (source_directory / file).write_bytes(saved[file])
        return programs.enter_context(open_program(source_directory / name, command=command))

    with ExitStack() as programs:
        yield open_source_as_program
    assert {path.name: path.read_bytes() for path in source_directory.iterdir()} == saved
    assert list(temporary_directory.iterdir()) == []
