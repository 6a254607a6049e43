"""The editor's checks and highlighting, which need no Python."""

import pytest
from playwright.sync_api import expect
from web.site_driver import click_button, drop_file, get_editor, read_editor_code

pytestmark = pytest.mark.needs("chromium", "npm")

CPP = "#include <cstdio>\n"
# The pasted code, the first line with a confusable character, and the normalized code.
CONFUSABLE_CASES = [
    ("a = 1\nif\xa0a:\n\u3000b\u200b = 2", 2, "a = 1\nif a:\n b = 2"),
    ("print(*a, sep='\xa0#') # 가\xa0나", 1, "print(*a, sep=' #') # 가\xa0나"),
    ('# it\'s\nprint("“가”", ‘a’, 2 – 1)', 2, "# it's\nprint(\"“가”\", 'a', 2 - 1)"),
    ("a = 4 //\xa02", 1, "a = 4 // 2"),
    (CPP + "/* \xa0\n*/\n#define\xa0N 4 // \xa0", 4, CPP + "/* \xa0\n*/\n#define N 4 // \xa0"),
]


@pytest.fixture
def page(fresh_page, site_url):
    fresh_page.goto(site_url)
    return fresh_page


def test_confusable_characters_are_replaced_except_where_harmless(page):
    warning = page.get_by_text("Copying from a blog")
    for pasted, line, normalized in CONFUSABLE_CASES:
        get_editor(page).fill(pasted)
        expect(warning).to_contain_text(f"Line {line} has")
        click_button(page, "Replace them all")
        assert read_editor_code(page) == normalized
        expect(warning).to_have_count(0)


def test_title_and_highlighting_match_language(page):
    expect(page.get_by_role("heading", name="Python, C or C++ solution")).to_be_visible()
    for name, code, title, comment in [
        ("a.cc", CPP + "int a = 4; // two", "C or C++ solution", "// two"),
        ("a.py", "a = 4 // 2 # one", "Python solution", "# one"),
        ("Main.java", "import java.util.*; /* three */", "Java solution", "/* three */"),
    ]:
        drop_file(page, name, code.encode())
        expect(page.get_by_role("heading", name=title, exact=True)).to_be_visible()
        expect(page.locator(".editor .comment")).to_have_text(comment)
