"""Tests of the registry: adding or deleting a puzzle needs no other edit, and a lookup imports one puzzle."""

import shutil
from pathlib import Path

import pytest
from commands import EXAMPLES_DIRECTORY, run_banrye, run_banrye_json

import banrye as package
from banrye import puzzles as registry
from banrye.puzzles import list_puzzle_ids, load_index
from banrye.reporting.overview import filter_entries


@pytest.fixture
def puzzle_directory(tmp_path):
    """The directory of puzzles in a copy of the package."""
    return shutil.copytree(Path(package.__file__).parent, tmp_path / "banrye") / "puzzles"


def test_deleted_module_leaves_registry(puzzle_directory):
    (puzzle_directory / "forest.py").unlink()
    environment = {"PYTHONPATH": str(puzzle_directory.parents[1])}
    assert [puzzle["id"] for puzzle in run_banrye_json("list", **environment)[1]["puzzles"]] == [
        id for id in list_puzzle_ids() if id != "forest"
    ]
    assert run_banrye_json("list", "마법의 숲", **environment)[1]["error"]["id"] == "unknown_puzzle"


def test_added_module_is_registered(puzzle_directory):
    shutil.copy(Path(__file__).parent / "fixture_puzzle.py", puzzle_directory / "yard.py")
    process = run_banrye("solve", "YARD", stdin="1 1 1 1 @ put 1 1", PYTHONPATH=str(puzzle_directory.parents[1]))
    assert process.stdout == "#1 Yes 1\n"


@pytest.mark.parametrize("name", ["ruins", "고대 문명 유적 탐사", "Ancient-Ruin-Exploration"])
def test_lookup_imports_only_named_puzzle(name):
    imports = run_banrye("solve", name, EXAMPLES_DIRECTORY / "ruins/sample.in", PYTHONVERBOSE="1").stderr
    assert [id for id in list_puzzle_ids() if f"import 'banrye.puzzles.{id.replace('-', '_')}'" in imports] == ["ruins"]


@pytest.mark.parametrize("name", ["21612", "2161", "마법사 상어와 친구들", "연구소 9", "아기 상어 2"])
def test_unknown_puzzle_suggests_no_other(name):
    process = run_banrye("list", name)
    assert (process.returncode, process.stdout) == (2, "")
    assert "Did you mean" not in process.stderr
    assert "--reference" in process.stderr


def test_shared_title_error_lists_both_puzzles():
    with pytest.raises(package.BanryeError, match=r"dragon-curve = .*코드트리.*dragon-curve-baekjoon = .*백준"):
        registry.find_puzzle("드래곤커브")


def test_title_is_not_treated_as_typo_of_another(monkeypatch):
    index = registry._build_name_index()
    for entry in load_index():
        others = {name: id for name, id in index.items() if id != entry.id}
        monkeypatch.setattr(registry, "_build_name_index", lambda others=others: others)
        with pytest.raises(package.BanryeError) as raised:
            registry.find_puzzle(entry.title.ko)
        assert "Did you mean" not in raised.value.message.en


@pytest.mark.parametrize(
    ("query", "included_id", "excluded_id"),
    [
        ("상어 2021", "blizzard", "baby-shark"),
        ("2024년 상반기", "ruins", "rudolph"),
        ("SHARK", "baby-shark", "ruins"),
        ("탐색", "laboratory", "forest"),  # matches the kind, although forest's title contains the word
        ("2023h2 simulation", "rudolph", "forest"),
    ],
)
def test_query_filters_puzzle_list(query, included_id, excluded_id):
    ids = {entry.id for entry in filter_entries(load_index(), query.split())}
    assert ids & {included_id, excluded_id} == {included_id}


def test_list_shows_matched_alias_without_importing_puzzles():
    process = run_banrye("list", "로봇", "2018", "--locale", "ko", PYTHONVERBOSE="1")
    assert "2018 하반기 아기 상어 (전투 로봇) 16236 시뮬레이션" in " ".join(process.stdout.split())
    assert "import 'banrye.puzzles." not in process.stderr
