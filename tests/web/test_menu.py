"""Puzzle selection, puzzle details, URL state, and the files that the build takes from the package."""

import json
from urllib.parse import parse_qs, urlencode, urlsplit
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect
from web.site_driver import ROOT, click_button, get_editor, get_input_field, get_puzzle_menu, select_puzzle

import banrye
from banrye.generation.corpus import load_corpus_inputs
from banrye.puzzles import find_puzzle, load_index

pytestmark = pytest.mark.needs("chromium", "npm")


@pytest.fixture
def page(fresh_page, site_url):
    fresh_page.set_viewport_size({"width": 360, "height": 740})
    fresh_page.goto(site_url)
    return fresh_page


def get_search_field(page):
    return page.get_by_label("Find by title, number or year")


def search_puzzles(page, query):
    get_search_field(page).fill(query)
    rows = page.get_by_role("listbox").get_by_role("option")
    return rows.evaluate_all("rows => rows.map(({ id }) => id.replace('match-', ''))")


def has_no_horizontal_overflow(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def parse_url_input(url):
    return parse_qs(urlsplit(url).fragment)["input"][0] + "\n"


def test_menu_groups_puzzles_by_exam_and_starts_unselected(page, site_url):
    groups = get_puzzle_menu(page).locator("optgroup").evaluate_all("groups => groups.map(({ label }) => label)")
    exams = sorted({entry.exam or "" for entry in load_index()}, reverse=True)
    assert groups == [exam or "Other puzzles" for exam in exams]
    expect(get_puzzle_menu(page).locator("optgroup option")).to_have_count(len(load_index()))
    get_puzzle_menu(page).select_option(label="Baby Shark (16236)")
    assert page.url.endswith("?puzzle=baby-shark")
    expect(page.get_by_role("button", name="Try a wrong example")).to_be_hidden()
    page.goto(site_url)
    expect(get_puzzle_menu(page)).to_have_value("")
    assert has_no_horizontal_overflow(page)


def test_search_matches_title_number_and_year(page):
    assert set(search_puzzles(page, "2023")) == {entry.id for entry in load_index() if "2023" in (entry.exam or "")}
    assert set(search_puzzles(page, "2023년 하반기")) == {entry.id for entry in load_index() if entry.exam == "2023 H2"}
    for query in "1623", "SHARK baby", "아기 상ㅇ", "백준 16236번", "https://www.acmicpc.net/problem/16236":
        assert "baby-shark" in search_puzzles(page, query)
    assert search_puzzles(page, "zebra") == []
    sharks = search_puzzles(page, "shark")
    assert has_no_horizontal_overflow(page)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(get_puzzle_menu(page)).to_have_value(sharks[1])
    get_search_field(page).fill("전투 로봇")
    page.get_by_role("listbox").get_by_text("Baby Shark").click()
    expect(get_puzzle_menu(page)).to_have_value("baby-shark")


def test_search_ranks_exact_name_first(page):
    names = {
        name: entry.id for entry in load_index() for name in (entry.id, entry.title.en, entry.title.ko, *entry.aliases)
    }
    first_matches = get_search_field(page).evaluate(
        """(finder, names) => names.map((name) => {
            finder.value = name;
            finder.dispatchEvent(new Event("input"));
            return finder.getAttribute("aria-activedescendant").replace("match-", "");
        })""",
        list(names),
    )
    assert dict(zip(names, first_matches)) == names


def test_url_selects_puzzle_by_any_name(fresh_page, site_url):
    for name in "유적", "Fighting-Robot":
        fresh_page.goto(f"{site_url}?{urlencode({'puzzle': name})}")
        expect(get_puzzle_menu(fresh_page)).to_have_value(find_puzzle(name).id)
    fresh_page.goto(site_url + "?puzzle=<b>chess")
    expect(fresh_page.get_by_role("alert")).to_contain_text("There is no puzzle “<b>chess”")


def test_rules_are_collapsed_and_flag_reconstruction(page):
    metadata = find_puzzle(next(entry.id for entry in load_index() if entry.source == "reconstructed")).metadata
    select_puzzle(page, metadata.id)
    rules = page.locator(".rules")
    expect(rules).to_be_hidden()
    click_button(page, "The rules (reconstructed)")
    for expected_text in metadata.rules[0].en.replace("`", ""), "not from the statement", metadata.assumed.en:
        expect(rules).to_contain_text(expected_text)
    assert has_no_horizontal_overflow(page)
    click_button(page, "한국어")
    for expected_text in metadata.rules[0].ko.replace("`", ""), "복원한 규칙입니다", metadata.assumed.ko:
        expect(rules).to_contain_text(expected_text)


def test_mistakes_and_example_load_without_python(fresh_page, site_url):
    page, mistakes = fresh_page, find_puzzle("snake").mistakes
    page.goto(site_url + "?puzzle=snake")
    click_button(page, "Its traps")
    expect(page.locator(".traps h3")).to_have_text([mistake.title.en for mistake in mistakes])
    page.locator(".traps a").first.click()
    expect(get_input_field(page)).to_have_value(load_corpus_inputs("snake")[mistakes[0].id].rstrip())
    click_button(page, "Watch an example")
    expect(page.locator(".board canvas")).to_be_visible()
    assert parse_url_input(page.url).split() == get_input_field(page).input_value().split()
    expect(page.get_by_test_id("answer")).to_have_text(banrye.solve("snake", parse_url_input(page.url)))


def test_failed_guide_request_is_retried(page):
    page.route("**/guides/*", lambda route: route.abort())
    select_puzzle(page, "snake")
    click_button(page, "The rules")
    expect(page.get_by_text("could not be loaded")).to_be_visible()
    page.unroute_all()
    click_button(page, "The rules")
    expect(page.locator(".rules")).to_be_visible()


def test_every_puzzle_has_valid_example_with_steps(dist_directory):
    for entry in load_index():
        example = json.loads((dist_directory / f"guides/{entry.id}.json").read_text("utf-8"))["example"]
        assert not example["problems"], entry.id
        assert len(example["page"]["runs"][0]["steps"]) > 1, entry.id


def test_history_navigation_restores_page_state(fresh_page, site_url):
    page = fresh_page
    for text in "1+1+5", "1+1+6":
        page.goto(f"{site_url}?puzzle=resignation#input={text}")
    select_puzzle(page, "snake")
    assert page.url == site_url + "?puzzle=snake"
    for text in "1 1 6", "1 1 5":
        page.go_back()
        expect(get_puzzle_menu(page)).to_have_value("resignation")
        expect(get_input_field(page)).to_have_value(text)
    page.get_by_role("tab", name="Test a solution").click()
    page.reload()
    expect(get_editor(page)).to_be_visible()


def test_back_from_example_returns_to_puzzle(page, site_url):
    select_puzzle(page, "snake")
    click_button(page, "Watch an example")
    expect(page.get_by_test_id("answer")).to_be_visible()
    page.go_back()
    expect(get_editor(page)).to_be_visible()
    assert page.url == site_url + "?puzzle=snake"


def test_input_without_puzzle_prompts_for_one_and_is_kept(page):
    page.get_by_role("tab", name="Replay an input").click()
    get_input_field(page).fill("1 1 5")
    click_button(page, "Check and replay")
    expect(page.get_by_text("Choose the puzzle first.")).to_be_visible()
    page.keyboard.type("14501\n")
    expect(get_puzzle_menu(page)).to_have_value("resignation")
    expect(get_input_field(page)).to_have_value("1 1 5")


def test_input_for_unknown_puzzle_is_not_replayed(fresh_page, site_url):
    fresh_page.goto(site_url + "?puzzle=99999#input=1+2")
    expect(fresh_page.get_by_role("alert")).to_contain_text("--reference")
    expect(fresh_page.get_by_role("tab", selected=True)).to_have_text("Test a solution")


def test_archive_contains_all_package_files(dist_directory):
    source = ROOT / "src"
    files = (path for path in (source / "banrye").rglob("*") if path.is_file())
    expected_names = {
        path.relative_to(source).as_posix() for path in files if not {"__pycache__", "page"} & set(path.parts[-2:])
    }
    with ZipFile(dist_directory / "banrye.zip") as archive:
        assert {name for name in archive.namelist() if not name.endswith(".pyc")} == expected_names
