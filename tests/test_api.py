import pickle
from pathlib import Path

import pytest

import banrye

BLIZZARD_INPUT = "3 2\n0 0 3\n1 0 3\n1 1 3\n1 1\n1 1\n"


def test_solve_warns_of_violated_bound_and_returns_answer():
    with pytest.warns(banrye.InputWarning, match="centre"):
        assert banrye.solve("blizzard", BLIZZARD_INPUT.replace("1 0 3", "1 9 3")) == "0"


def test_trace_yields_reference_or_mutant_steps_lazily():
    steps = banrye.trace("blizzard", BLIZZARD_INPUT)
    assert next(steps).phase == "start"
    assert [step.phase for step in steps] == ["strike", "slide", "regroup"] * 2
    *_, last = banrye.trace("blizzard", BLIZZARD_INPUT, mistakes=["old-tail-survives"])
    assert last.values["score"] == 12


def test_error_is_picklable_with_id_and_both_locales():
    with pytest.raises(banrye.BanryeError) as exception_info:
        banrye.generate("blizzard", shape="round")
    error = pickle.loads(pickle.dumps(exception_info.value))
    assert (error.id, str(error)) == ("unknown_shape", error.message.en)
    assert "유형" in error.message.ko


def test_package_exports_only_public_names():
    assert [getattr(banrye, name).__name__ for name in banrye.__all__] == banrye.__all__
    assert not hasattr(banrye, "solver")


@pytest.mark.parametrize(
    ("function", "name", "value"),
    [
        (banrye.solve, "text", Path("a.in")),
        (banrye.solve, "puzzle", 21611),
        (banrye.validate, "text", b"3 1"),
        (banrye.trace, "text", None),
        (banrye.trace, "mistakes", [1]),
        (banrye.generate, "shape", 1),
        (banrye.generate, "seed", [1]),
        (banrye.hunt, "solution", print),
        (banrye.hunt, "input", Path("a.in")),
        (banrye.hunt, "search_time", "3"),
        (banrye.hunt, "run", ["pypy3", "{}"]),
        (banrye.hunt, "progress", True),
        (banrye.judge, "solutions", [None]),
        (banrye.judge, "time_limit", "1"),
        (banrye.judge, "cases", [BLIZZARD_INPUT]),
    ],
)
def test_type_error_names_argument(function, name, value):
    required = {banrye.generate: {}, banrye.hunt: {"solution": __file__}, banrye.judge: {"solutions": __file__}}
    arguments = {"puzzle": "blizzard"} | required.get(function, {"text": BLIZZARD_INPUT})
    with pytest.raises(TypeError, match=f"`{name}` takes"):
        function(**arguments | {name: value})


@pytest.mark.parametrize("code", ["print(0)", "n = int(input())\n" * 50], ids=["short", "long"])
@pytest.mark.parametrize(("function", "name"), [(banrye.hunt, "solution"), (banrye.judge, "solutions")])
def test_source_code_as_path_error_names_argument(function, name, code):
    with pytest.raises(banrye.BanryeError, match=f"`{name}` takes a path"):
        function("blizzard", code)
