"""Shared configuration: the English locale, a temporary cache, xdist groups, and the `needs` marker."""

import gc
import os
import shutil
import subprocess
from pathlib import Path

import pytest


def pytest_configure(config):
    gc.set_threshold(50_000)  # as the command does
    config.addinivalue_line("markers", "needs(*programs): skip unless these programs are on PATH")
    config.option.loadscopereorder = False  # otherwise xdist orders the groups by test count


def get_xdist_group(item):
    """Tests that share expensive work run in one process: a file's, or one puzzle's conformance tests."""
    return (
        item.callspec.params["puzzle"].id if is_conformance_test(item) else f"{item.path.parent.name}-{item.path.stem}"
    )


def is_conformance_test(item):
    return item.path.name == "test_conformance.py"


def get_schedule_key(item):
    """Sort long groups first and the many short ones last, so that the workers finish together."""
    return is_conformance_test(item), item.path.parent.name not in ("web", "reporting")


@pytest.hookimpl(tryfirst=True)  # xdist reads the groups in this same hook
def pytest_collection_modifyitems(items):
    items.sort(key=get_schedule_key)
    for item in items:
        if not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group(get_xdist_group(item)))
        required_programs = [program for marker in item.iter_markers("needs") for program in marker.args]
        if missing := [program for program in required_programs if shutil.which(program) is None]:
            item.add_marker(pytest.mark.skip(reason=f"needs {', '.join(missing)} on PATH"))


def forbid_skip(report):
    """With BANRYE_NO_SKIPS=1, turn a skip into a failure: every dependency should be installed."""
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("BANRYE_NO_SKIPS") == "1":
        report.outcome = "failed"
        report.longrepr = f"BANRYE_NO_SKIPS=1 forbids this skip. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return forbid_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return forbid_skip((yield))


@pytest.fixture(scope="session", autouse=True)
def environment(tmp_path_factory):
    base_directory = tmp_path_factory.getbasetemp()
    shared_directory = (
        base_directory.parent if "PYTEST_XDIST_WORKER" in os.environ else base_directory
    )  # so that the workers share their builds
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BANRYE_CACHE_DIR", str(shared_directory / "cache"))
        patch.setenv("LANGUAGE", "en")
        patch.setenv("BANRYE_DEBUG", "1")  # internal errors are raised, not converted to warnings
        yield


@pytest.fixture(scope="session")
def korean_locale(tmp_path_factory):
    """Environment variables under which the system's encoding is Korean and not UTF-8, as on Korean Windows."""
    if not Path("/usr/share/i18n/locales/ko_KR").exists():
        pytest.skip("needs the sources of glibc's locales")
    directory = tmp_path_factory.mktemp("locales")
    subprocess.run(["localedef", "-i", "ko_KR", "-f", "EUC-KR", directory / "ko_KR.EUC-KR"], check=True)
    variables = {"LOCPATH": str(directory), "LC_ALL": "ko_KR.EUC-KR"}
    return os.environ | variables | dict.fromkeys(["LANGUAGE", "PYTHONIOENCODING", "PYTHONUTF8"], "")
