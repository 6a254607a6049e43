"""start.py, with real pip, in a project whose build backend needs no network."""

import os
import shutil
import socket
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from commands import EXAMPLES_DIRECTORY

PROJECT = EXAMPLES_DIRECTORY.parent
OLD_PYTHONS = [
    pytest.param("pypy3", marks=pytest.mark.needs("pypy3")),
    *(
        pytest.param(path, id=path.parents[1].name)
        for version in ("2.7.*", "3.[6-9].*", "3.1[0-4].*")
        for path in sorted(Path.home().glob(f".pyenv/versions/{version}/bin/python"))
    ),
]
PYPROJECT = '[build-system]\nrequires = {}\nbuild-backend = "backend"\nbackend-path = ["."]\n'
# Like hatchling, it lists src in a UTF-8 .pth file. The dependencies are those of the Python that runs the tests.
BACKEND = f"""
import os, zipfile

def build_editable(directory, config_settings=None, metadata_directory=None):
    name = "banrye-0-py3-none-any.whl"
    with zipfile.ZipFile(os.path.join(directory, name), "w") as wheel:
        wheel.writestr("banrye.pth", os.path.abspath("src") + "\\n" + {sysconfig.get_path("purelib")!a})
        wheel.writestr("banrye-0.dist-info/METADATA", "Metadata-Version: 2.1\\nName: banrye\\nVersion: 0\\n")
        wheel.writestr("banrye-0.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
        wheel.writestr("banrye-0.dist-info/RECORD", "")
    return name
"""


def create_project(root):
    root.mkdir(exist_ok=True)
    (PROJECT / "start.py").copy_into(root)
    (PROJECT / "src").copy_into(root)
    (root / "pyproject.toml").write_text(PYPROJECT.format([]))
    (root / "backend.py").write_text(BACKEND)
    return root


def run_start_script(root, *arguments, python=sys.executable, environment=os.environ):
    command = [python, root / "start.py", *arguments]
    return subprocess.run(command, capture_output=True, env=environment | {"PYTHONPATH": ""})


@pytest.mark.parametrize("python", OLD_PYTHONS)
def test_old_python_is_refused(tmp_path, python):
    (PROJECT / "start.py").copy_into(tmp_path)
    process = run_start_script(tmp_path, "--version", python=python)
    assert process.returncode == 2
    assert process.stderr.startswith(b"banrye needs Python 3.15 or later, and this is ")
    assert not (tmp_path / ".venv").exists()


@pytest.mark.needs("pypy3")
@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
def test_venv_is_rebuilt_only_for_another_python(tmp_path):
    root = create_project(tmp_path)
    subprocess.run([shutil.which("pypy3"), "-m", "venv", "--without-pip", root / ".venv"], check=True)
    (marker := root / ".venv/marker").touch()
    assert run_start_script(root, "--version").stdout.startswith(b"banrye ")
    assert not marker.exists()
    assert run_start_script(root, "--version").stderr == b""

    marker.touch()
    (root / "pyproject.toml").write_text(PYPROJECT.format([]) + "# changed")
    process = run_start_script(root, "--version")
    assert (process.returncode, b"Installing" in process.stderr, marker.exists()) == (0, True, True)


def test_only_connection_error_mentions_network(tmp_path):
    root = create_project(tmp_path)
    (root / "backend.py").write_text("raise SystemExit('no space left')")
    process = run_start_script(root, "--version")
    assert (process.returncode, b"no space left" in process.stderr, b"network" in process.stderr) == (2, True, False)

    (root / "pyproject.toml").write_text(PYPROJECT.format(["hatchling"]))
    with socket.socket() as closed_port:
        closed_port.bind(("127.0.0.1", 0))  # it doesn't listen, so it refuses connections
        environment = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")} | {
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_INDEX_URL": f"http://127.0.0.1:{closed_port.getsockname()[1]}/",
            "PIP_RETRIES": "1",
            "no_proxy": "127.0.0.1",
        }
        process = run_start_script(root, "--version", environment=environment)
    assert (process.returncode, b"Is the network up?" in process.stderr) == (2, True), process.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs glibc's locales")
def test_printed_command_runs_in_korean_directory_and_locale(tmp_path, korean_locale):
    root = create_project(tmp_path / os.fsdecode("바탕 화면".encode("euc-kr")))
    (solution := tmp_path / "a.py").write_text("print(1)")
    arguments = "hunt", "blizzard", solution, "--input", EXAMPLES_DIRECTORY / "blizzard/sample.in", "--no-spoilers"
    process = run_start_script(root, *arguments, environment=korean_locale)
    assert process.returncode == 1, process.stderr
    assert "설치하는 중" in process.stderr.decode("euc-kr")

    printed_command = process.stdout.splitlines()[-1]
    assert '바탕 화면/start.py" replay blizzard' in printed_command.decode("euc-kr")
    assert subprocess.run(printed_command, shell=True, capture_output=True, env=korean_locale).returncode == 0
