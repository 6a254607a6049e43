"""Tests of the standalone example solutions that accompany the walk-throughs."""

import subprocess
import sys

import pytest
from commands import EXAMPLE_PUZZLE_IDS, EXAMPLES_DIRECTORY

from banrye.generation.generators import build_suite
from banrye.puzzles import find_puzzle


@pytest.mark.parametrize("id", EXAMPLE_PUZZLE_IDS)
def test_example_solution_passes_suite(id):
    for name, test in build_suite(find_puzzle(id)).items():
        command = [sys.executable, "-I", "-S", EXAMPLES_DIRECTORY / id / "solution.py"]
        output = subprocess.run(command, input=test.text, capture_output=True, text=True, check=True).stdout
        assert output.strip() == test.answer, name
