"""The event format, and the events of mutant schemata in each language."""

import json

import pytest
from commands import run_banrye, write_file

from banrye.execution import open_program
from banrye.instrumentation.events import EventKind, read_events, strip_events
from banrye.languages import get_language, parse_code
from banrye.model.program import Limits, RunRequest
from banrye.source.mutations import Predicate, ReportLevel

C_LOOP = "int n = 0; for (int i = 0; i < 300; i++) n++; if (n < 0) n--;"
LOOP_SOURCES = {
    "a.py": "def main():\n    n = 0\n    while n < 300:\n        n += 1\n    if n < 0:\n        n -= 1\nmain()\n",
    "a.c": f"int main() {{ {C_LOOP} }}",
    "Main.java": f"public class Main {{ public static void main(String[] a) {{ {C_LOOP} }} }}",
}
COMPILERS = {"a.py": (), "a.c": ("gcc",), "Main.java": ("javac",)}
INVALID_ESCAPE = r"""path = "C:\Java\input.txt"
n = int(input())
rooms = list(map(int, input().split()))
b, c = map(int, input().split())
total = n
for people in rooms:
    if people > b + 1:
        total += (people - b + c - 1) // c
print(total)
"""


def test_reader_selects_kind_and_skips_truncated_events():
    stream = "2\x03text\x1fc7\x03\x1fs[1,2,3]\x03more\x1fc8\x03\x1fc9"
    assert read_events(stream, EventKind.COVERAGE) == [7, 8]
    assert read_events(stream, EventKind.SAMPLE) == [[1, 2, 3]]
    assert strip_events("a\x1ft[]\x03b") == "ab"


def test_reader_rejects_malformed_payload():
    with pytest.raises(json.JSONDecodeError):
        read_events("\x1ft[1,\x03", EventKind.TRACE)


@pytest.mark.parametrize("name", [pytest.param(name, marks=pytest.mark.needs(*COMPILERS[name])) for name in COMPILERS])
def test_schemata_emit_fuel_coverage_and_predicate_events(tmp_path, name):
    with open_program(write_file(tmp_path, name, LOOP_SOURCES[name])) as program:
        tree = parse_code(program.code)
        predicate = Predicate(tree.statements[3], "before", "", "n == 300")
        schemata = get_language(tree.language_id).create_schemata(tree, [], [predicate])
        variant = program.build_variant(schemata.emit_source())
        setting = schemata.encode_setting((), 10_000, ReportLevel.FUEL_AND_COVERAGE, "1")
        [run] = variant.run_batch([RunRequest("", setting)], Limits(10, 512))
    events = [read_events(run.stderr, kind) for kind in (EventKind.FUEL, EventKind.COVERAGE, EventKind.PREDICATE)]
    assert events == [[256], [0, 1, 2, 3], [1]]


def test_invalid_escape_prints_no_syntax_warning(tmp_path):
    solution = write_file(tmp_path, "a.py", INVALID_ESCAPE)
    process = run_banrye("hunt", "13458", solution, "--input", "-", "--seed", 1, stdin="1\n2\n1 1\n")
    assert process.stdout.startswith("Wrong answer")
    assert "SyntaxWarning" not in process.stdout + process.stderr
