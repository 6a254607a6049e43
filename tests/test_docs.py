"""Generated docs match the code, and relative links resolve."""

import re
import runpy
import tomllib
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import unquote, urlsplit

import pytest

from banrye.puzzles import load_all_puzzles

ROOT = Path(__file__).resolve().parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])

refresh = SimpleNamespace(**runpy.run_path(str(ROOT / "tools" / "refresh.py")))

LINK_PATTERN = re.compile(r"""(?:\]\(|^\[[^]^]+\]: +|\b(?:href|src|srcset)=["'])([^\s)"']+)""", re.MULTILINE)


def read_prose(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def collect_anchors(page):
    """Return the anchors that GitHub derives from the headings of `page`."""
    headings = re.findall(r"^#+ +(.+)", read_prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.strip().lower()).replace(" ", "-") for heading in headings}


def is_broken_link(link, page):
    url = urlsplit(link)
    if url.scheme or url.netloc:
        return False
    target = (page.parent / unquote(url.path)).resolve() if url.path else page
    if not target.exists():
        return True
    return bool(url.fragment) and target.suffix == ".md" and unquote(url.fragment) not in collect_anchors(target)


def find_broken_links(page):
    return [
        link for link in LINK_PATTERN.findall(re.sub(r"`[^`\n]*`", "", read_prose(page))) if is_broken_link(link, page)
    ]


def test_generated_files_are_current():
    stale = [path.name for path, text in refresh.generate_derived_files() if path.read_text("utf-8") != text]
    assert stale == [], "run tools/refresh.py"


def test_refresh_replaces_only_marked_section(tmp_path):
    page, puzzle = tmp_path / "page.md", load_all_puzzles()[0]
    page.write_text("above\n<!-- traps -->\nstale words\n<!-- /traps -->\nbelow\n")
    text = refresh.insert_mistakes(page, puzzle, "en")
    assert text.startswith("above\n<!-- traps -->\n") and text.endswith("\n<!-- /traps -->\nbelow\n")
    assert "stale words" not in text
    assert all(f"`{mistake.id}`" in text for mistake in puzzle.mistakes)


def test_refresh_rejects_page_without_markers(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("<!-- traps -->\n")
    with pytest.raises(ValueError, match="/traps"):
        refresh.insert_mistakes(page, load_all_puzzles()[0], "en")


def test_refresh_escapes_markdown():
    assert refresh.escape_markdown("2~4, a[i] < 2*b") == r"2\~4, a\[i\] \< 2\*b"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_relative_links_resolve(page):
    assert find_broken_links(page) == []


def test_link_checker_detects_broken_links(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# banrye's 한도\n"
        "[a](page.md) [b](#banryes-한도) [c](https://example.com/x.md) `f[i](code)`\n"
        "```\n[d](code.md)\n```\n"
        '[`e`](gone.md) [f](page.md#gone) <img src="gone.png">\n'
        "[g]: gone.txt\n",
        "utf-8",
    )
    assert find_broken_links(page) == ["gone.md", "page.md#gone", "gone.png", "gone.txt"]


def test_architecture_page_lists_enforced_layers():
    contract = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]["contracts"][0]
    layout = (ROOT / "docs" / "architecture.md").read_text("utf-8").partition("## Checks")[0]
    rows = re.findall(r"^\| (`.*?`) \|", layout, re.MULTILINE)
    assert [row.replace("`", "").replace(",", " |") for row in rows] == contract["layers"]
