"""The archive of banrye that the site offers for Java."""

import os
import subprocess
import sys
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect
from web.site_driver import click_button, get_editor

pytestmark = pytest.mark.needs("chromium", "npm")

JAVA = "public class Main { // 한글 100%\n  public static void main(String[] a) { System.out.println(-1); }\n}\n"
COMMANDS_BY_USER_AGENT = {
    "Mozilla/5.0 (Windows NT 10.0; Win64; x64)": ("winget", "py"),
    "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)": ("brew", "python3.15"),
    "Mozilla/5.0 (X11; Linux x86_64)": ("apt", "python3.15"),
    "Mozilla/5.0 (Linux; Android 10; K)": ("winget", "py"),
}


def download_file(page, name):
    with page.expect_download() as download:
        page.get_by_role("link", name=name).click()
    return download.value


def test_install_steps_match_user_agent(fresh_page, site_url):
    fresh_page.goto(site_url)
    for agent, (installer, python) in COMMANDS_BY_USER_AGENT.items():
        fresh_page.evaluate(
            "value => Object.defineProperty(navigator, 'userAgent', { value, configurable: true }) && 0", agent
        )
        click_button(fresh_page, "For Java")
        expect(fresh_page.locator(".local code")).to_contain_text(
            [installer, installer, f"{python} start.py Main.java"]
        )


@pytest.mark.needs("javac")
def test_downloaded_archive_runs_displayed_command(fresh_page, site_url, tmp_path):
    """Uses the installed packages, because start.py needs the network to install its own."""
    fresh_page.goto(site_url + "?puzzle=resignation")
    get_editor(fresh_page).fill(JAVA)
    click_button(fresh_page, "For Java")
    with ZipFile(download_file(fresh_page, "Download banrye").path()) as archive:
        archive.extractall(tmp_path)
    code = download_file(fresh_page, "Save my code")
    code.save_as(tmp_path / code.suggested_filename)
    assert (tmp_path / "Main.java").read_text("utf-8") == JAVA

    _, script, *arguments = fresh_page.locator(".local code").last.text_content().split()
    for name in script, "pyproject.toml", "README.md", "LICENSE", "src/banrye/reporting/page/viewer.js":
        assert (tmp_path / name).exists()
    command = [sys.executable, "-m", "banrye", *arguments]
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "src")}
    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8")
    assert (run.returncode, "Wrong answer" in run.stdout) == (1, True), run.stderr
