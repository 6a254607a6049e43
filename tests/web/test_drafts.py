"""No action on the page loses a user's code."""

import pytest
from playwright.sync_api import expect
from web.site_driver import ROOT, click_button, drop_file, get_editor, read_editor_code, select_puzzle

pytestmark = pytest.mark.needs("chromium", "npm")

EXAMPLE = (ROOT / "examples/blizzard/wrong.py").read_text("utf-8")


@pytest.fixture
def page(fresh_page, site_url):
    fresh_page.goto(site_url + "?puzzle=blizzard")
    return fresh_page


def collect_saved_drafts(page):
    """Return every draft that the page can open after a reload."""
    page.reload()
    drafts = {read_editor_code(page)}
    menu = page.get_by_label("Saved versions")
    for value in menu.locator("option").evaluate_all("options => options.map(({ value }) => value)"):
        if menu.is_visible() and menu.locator(f"option[value='{value}']").count():
            menu.select_option(value)
            drafts.add(read_editor_code(page))
    return drafts - {"", EXAMPLE}


def write_legacy_storage(page, **values):
    page.evaluate(
        "values => Object.assign(localStorage, values)", {f"banrye.{key}": value for key, value in values.items()}
    )
    page.reload()


def test_edited_example_does_not_replace_draft(page):
    get_editor(page).fill("mine = 1")
    click_button(page, "Try a wrong example")
    get_editor(page).press("#")
    edited = read_editor_code(page)
    click_button(page, "Try a wrong example")
    click_button(page, "Back to my code")
    assert read_editor_code(page) == "mine = 1"
    assert collect_saved_drafts(page) == {"mine = 1", edited}


def test_code_pasted_over_example_becomes_draft(page):
    get_editor(page).fill("older = 1")
    click_button(page, "Try a wrong example")
    get_editor(page).fill("newer = 2")
    assert page.get_by_role("button", name="Back to my code").is_hidden()
    click_button(page, "Try a wrong example")
    click_button(page, "Back to my code")
    assert read_editor_code(page) == "newer = 2"
    assert collect_saved_drafts(page) == {"older = 1", "newer = 2"}


def test_two_tabs_keep_separate_drafts(page):
    get_editor(page).fill("first = 1")
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    get_editor(other_tab).fill("second = 2")
    page.bring_to_front()
    # Writes to localStorage reach other tabs asynchronously.
    page.wait_for_function("() => ['first = 1', 'second = 2'].every((it) => Object.values(localStorage).includes(it))")
    for tab, text in (page, "first = 1"), (other_tab, "second = 2"):
        tab.reload()
        tab.bring_to_front()
        assert read_editor_code(tab) == text
    other_tab.close()
    assert collect_saved_drafts(page) == {"first = 1", "second = 2"}


def test_dropped_input_file_is_replayed_and_keeps_draft(page):
    get_editor(page).fill("mine = 1")
    drop_file(page, "input.txt", b"3 1\r\n0 0 0\r\n")
    expect(page.get_by_role("textbox", name="Input")).to_have_value("3 1\n0 0 0\n")
    assert collect_saved_drafts(page) == {"mine = 1"}


def test_dropped_text_file_opens_as_new_draft(page):
    get_editor(page).fill("mine = 1")
    drop_file(page, "notes.txt", b"to do\r\n")
    expect(get_editor(page)).to_have_text("to do")
    assert collect_saved_drafts(page) == {"mine = 1", "to do\n"}


def test_each_puzzle_has_separate_draft_and_undo_history(page):
    menu = page.get_by_label("Puzzle", exact=True)
    get_editor(page).fill("blizzard = 1")
    menu.select_option("forest")
    assert read_editor_code(page) == ""
    click_button(page, "Bring the code from the last puzzle")
    assert read_editor_code(page) == "blizzard = 1"
    get_editor(page).fill("forest = 2")
    menu.select_option("blizzard")
    get_editor(page).press("ControlOrMeta+z")
    assert collect_saved_drafts(page) == {"blizzard = 1"}
    menu.select_option("forest")
    assert collect_saved_drafts(page) == {"forest = 2"}


def test_legacy_draft_opens_intact_for_any_puzzle(page):
    long_code, aside = "".join(f'줄_{line} = "{{\\n}}"\t# ,\n' for line in range(500)), "aside = 1"
    write_legacy_storage(page, code=long_code, puzzle="forest", **{"set-aside": aside})
    assert read_editor_code(page) == long_code
    get_editor(page).fill("new = 1")
    assert collect_saved_drafts(page) == {long_code, aside, "new = 1"}
    page.get_by_label("Puzzle", exact=True).select_option("forest")
    assert collect_saved_drafts(page) == {long_code, aside}


def test_legacy_backup_draft_replaces_example(page):
    write_legacy_storage(page, code=EXAMPLE, **{"set-aside": "mine = 1"})
    assert read_editor_code(page) == "mine = 1"


def test_draft_without_puzzle_moves_to_selected_puzzle(page, site_url):
    get_editor(page).fill("blizzard = 1")
    page.goto(site_url)
    assert read_editor_code(page) == ""
    get_editor(page).fill("pasted = 2")
    assert collect_saved_drafts(page) == {"pasted = 2"}
    page.get_by_role("button", name="Last time").click()
    assert read_editor_code(page) == "blizzard = 1"
    page.go_back()
    get_editor(page).fill("pasted = 3")
    select_puzzle(page, "blizzard")
    assert read_editor_code(page) == "pasted = 3"
    assert collect_saved_drafts(page) == {"blizzard = 1", "pasted = 3"}


def test_legacy_draft_opens_without_selected_puzzle(page, site_url):
    page.goto(site_url)
    write_legacy_storage(page, code="mine = 1", puzzle="forest", **{"set-aside": "aside = 2"})
    assert read_editor_code(page) == "mine = 1"
    assert collect_saved_drafts(page) == {"mine = 1", "aside = 2"}


def test_blocked_storage_warns_and_keeps_draft_in_memory(page, site_url):
    page = page.context.new_page()  # an init script cannot be removed
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked'); } })")
    page.goto(site_url + "?puzzle=blizzard")
    get_editor(page).fill("mine = 1")
    expect(page.get_by_text("can't save your code")).to_be_visible()
    for puzzle in "forest", "blizzard":
        page.get_by_label("Puzzle", exact=True).select_option(puzzle)
    assert read_editor_code(page) == "mine = 1"
