import os
import shutil
import subprocess
import time

import pytest
from playwright.sync_api import expect, sync_playwright
from web.site_driver import WEB, serve_directory

TIMEOUT_MS = 120_000  # only a failing test waits this long


@pytest.fixture(scope="session")
def dist_directory(tmp_path_factory):
    """The built site. The xdist worker that creates `directory` builds it, and the others wait."""
    base_directory = tmp_path_factory.getbasetemp()
    directory = (base_directory.parent if "PYTEST_XDIST_WORKER" in os.environ else base_directory) / "site"
    try:
        directory.mkdir()
    except FileExistsError:
        while not (directory / "ended").exists():
            time.sleep(0.2)
    else:
        try:
            build_site(directory)
        finally:
            (directory / "ended").touch()
    assert (directory / "built").exists(), "the build failed in another worker"
    return directory / "dist"


def build_site(directory):
    if not (WEB / "node_modules").exists():
        subprocess.run([shutil.which("npm"), "ci"], cwd=WEB, check=True)
    subprocess.run([shutil.which("node"), "build.js", directory], cwd=WEB, check=True)
    (directory / "built").touch()


@pytest.fixture(scope="session")
def site_url(dist_directory):
    """The site's URL, which has a sub-path."""
    with serve_directory(dist_directory.parent) as server:
        yield f"{server.url}{dist_directory.name}/"


@pytest.fixture(scope="module")
def create_page(site_url):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])

        def create_page(locale="en-US", **options):
            permissions = ["clipboard-read", "clipboard-write"]
            # With no GPU, a spinner keeps a core busy.
            context = browser.new_context(locale=locale, permissions=permissions, reduced_motion="reduce", **options)
            context.set_default_timeout(TIMEOUT_MS)
            return context.new_page()

        expect.set_options(timeout=TIMEOUT_MS)
        yield create_page
        browser.close()


@pytest.fixture(scope="module")
def idle_page(create_page):
    """A page whose worker never loads Python. It is shared, because opening a window is slower than most tests."""
    page = create_page()
    page.context.route("**/worker.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    return page


@pytest.fixture
def fresh_page(idle_page, site_url):
    """`idle_page` with empty storage, as on a first visit."""
    size = idle_page.viewport_size
    yield idle_page
    for other_page in idle_page.context.pages:
        if other_page is not idle_page:
            other_page.close()
    idle_page.unroute_all()
    idle_page.set_viewport_size(size)
    idle_page.goto(site_url + "icon.svg")
    idle_page.evaluate("localStorage.clear(), sessionStorage.clear()")
