"""Queries by line over the syntax tree."""

import pytest

from banrye.localization.functions import FunctionIndex
from banrye.model.program import SourceCode

PYTHON = """def put(line, out):
    count = 0  # board = put(1)
    if board[0]: count += 1
    out[0] = line[0]
    board[1].append(count)
def main():
    put([1], [2])
"""
CPP = """void put(int *line, int *out) {
    int count = 0;  // board = put(1)
    if (board[0] < 0 || count >= 1) count++;
    out[0] = line[0];
    board[1].push_back(count); }
int main() {
    put(0, 0); }
void put(int *line, int *out);
"""


@pytest.mark.parametrize("code", [SourceCode("python", PYTHON), SourceCode("c++", CPP)], ids=["python", "c++"])
def test_index_finds_callers_mutations_and_parameters(code):
    index = FunctionIndex(code)
    function = index.find_function(3)
    assert [caller.name for caller in index.find_callers(function)] == ["main"]
    assert [index.find_next_mutation(name, 2) for name in ("count", "out", "board", "line")] == [2, 4, 5, None]
    assert index.find_source_parameters(function, 4) & {"line", "out"} == {"line"}


def test_unparsable_source_has_no_functions():
    assert FunctionIndex(SourceCode("python", "def f(:")).find_function_name(1) is None
