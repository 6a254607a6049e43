"""Helpers that run the `banrye` command in a subprocess."""

import json
import os
import subprocess
import sys
from pathlib import Path

EXAMPLES_DIRECTORY = Path(__file__).parents[1] / "examples"
EXAMPLE_PUZZLE_IDS = sorted(path.name for path in EXAMPLES_DIRECTORY.iterdir())
CORRECT_BLIZZARD = (EXAMPLES_DIRECTORY / "blizzard/solution.py").read_text("utf-8")
WRONG_BLIZZARD = (EXAMPLES_DIRECTORY / "blizzard/wrong.py").read_text("utf-8")
BANRYE_ARGV = [sys.executable, "-m", "banrye"]


def run_banrye(*arguments, stdin="", cwd=None, **environment):
    return subprocess.run(
        [*BANRYE_ARGV, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | environment,
    )


def run_banrye_json(*arguments, **options):
    """Return the exit code and the parsed JSON output."""
    process = run_banrye(*arguments, "--json", **options)
    assert "Traceback" not in process.stderr
    return process.returncode, json.loads(process.stdout)


def write_file(directory, name, text):
    path = directory / name
    path.write_text(text, "utf-8")
    return path


def seed_fault_on_input(text, statement):
    """Return a correct Blizzard solution that executes `statement` if its input is `text`.

    A program that fails on every input would also be tested against every other puzzle, which takes seconds.
    """
    prelude = "import io, sys\ntext = sys.stdin.read()\nsys.stdin = io.StringIO(text)\n"
    return f"{prelude}if text == {text!r}:\n    {statement}\n{CORRECT_BLIZZARD}"


def has_hangul(text):
    return any("가" <= character <= "힣" for character in text)
