"""A step's changed cells, its caption and the axis labels are visible together."""

from dataclasses import replace
from functools import cache
from itertools import islice, pairwise, product

import pytest
from playwright.sync_api import expect
from reporting.sample_replays import build_fake_replay, build_step, build_table_replay, build_text
from reporting.visibility import find_changed_cells, find_visible_cells

from banrye.generation.corpus import load_corpus_inputs
from banrye.generation.generators import generate_input
from banrye.model.steps import BOARD, Panel
from banrye.puzzles import find_puzzle
from banrye.replay.playback import build_replay
from banrye.reporting.page_data import build_replay_data

pytestmark = pytest.mark.needs("chromium")
both_widths = pytest.mark.parametrize("width", [1280, 390])

# Imitates the site's layout: a narrower column, below other content.
EMBED = "Object.assign(document.querySelector('main').style, { margin: '600px 0 0 auto', maxWidth: '740px' })"
OFFSETS = "[...document.querySelectorAll('.board .scroller')].map((box) => [box.scrollLeft, box.scrollTop])"


@cache
def build_large_forest_replay(*mistakes):
    """The largest board, with few golems so that the test is quick."""
    return build_replay(find_puzzle("forest"), "70 70 6\n2 0\n69 1\n35 2\n35 3\n35 0\n3 1\n", mistakes)


@both_widths
@pytest.mark.parametrize("embedded", [False, True])
def test_large_board_keeps_each_step_visible_at_both_zoom_levels(open_page, width, embedded):
    page = open_page(build_replay_data(build_large_forest_replay()), width=width)
    if embedded:
        page.evaluate(EMBED)
    for _ in "small", "large":
        page.get_by_role("button", name="First step").click()
        for before, after in pairwise(build_large_forest_replay().iterate_steps()):
            page.keyboard.press("ArrowRight")
            if changed := find_changed_cells(before, after):
                assert find_visible_cells(page, changed) == (golem := changed)
        page.get_by_role("button", name="Larger cells").click()
        page.keyboard.press("ArrowLeft")
        page.keyboard.press("ArrowLeft")
        assert find_visible_cells(page, golem) == golem


@both_widths
def test_paired_boards_open_at_first_difference_and_scroll_together(open_page, width):
    replay = build_large_forest_replay("slice-lengthens-row")
    pair = next(pair for pair in replay.iterate_step_pairs() if pair.differs)
    differing = find_changed_cells(pair.expected, pair.actual)
    page = open_page(build_replay_data(replay), width=width)
    for _ in "small", "large":
        assert find_visible_cells(page, differing) == find_visible_cells(page, differing, "wrong") == differing
        page.get_by_role("button", name="Larger cells").click()
    for side, offset in ("wrong", [40, 100]), ("right", [0, 30]):
        page.locator(f".board[data-side={side}] .scroller").evaluate("(box, to) => box.scrollTo(...to)", offset)
        page.wait_for_function(f"() => String({OFFSETS}) === String({offset * 2})")
    page.keyboard.press("d")
    assert find_visible_cells(page, differing, "wrong") == differing


@both_widths
def test_small_board_is_fully_visible(open_page, width):
    puzzle = find_puzzle("ruins")
    mistake = puzzle.mistakes[0]
    cells = set(product(range(1, 6), repeat=2))
    for mistakes in [], [mistake]:
        page = open_page(
            build_replay_data(build_replay(puzzle, load_corpus_inputs(puzzle.id)[mistake.id], mistakes)), width=width
        )
        assert find_visible_cells(page, cells) == cells
        expect(page.locator(".controls")).to_be_in_viewport(ratio=1)


def test_viewport_follows_unmarked_piece(open_page):
    puzzle = find_puzzle("rudolph")
    replay = build_replay(puzzle, generate_input(puzzle, "largest", 1))
    page = open_page(build_replay_data(replay), width=390)
    page.get_by_role("button", name="Larger cells").click()
    for before, after in pairwise(islice(replay.iterate_steps(), 8)):
        page.keyboard.press("ArrowRight")
        changed = find_changed_cells(before, after)
        assert not changed or find_visible_cells(page, changed)


def test_viewport_shows_caption_cell_when_all_cells_change(open_page):
    before, after = (build_step(turn, {BOARD: [[turn + 1] * 60] * 60}) for turn in (0, 1))
    steps = [before, replace(after, caption=build_text("For example, (50,55) gains 1."))]
    page = open_page(
        build_replay_data(build_fake_replay({BOARD: Panel(build_text("Board"))}, steps)), "#step=1", width=390
    )
    assert find_visible_cells(page, [(50, 55)])


def test_long_table_shows_marked_row_and_header(open_page):
    page = open_page(build_replay_data(build_table_replay()), "#step=1", width=390)
    for selector in "td.focus", ".board tr:first-child", ".caption":
        expect(page.locator(selector)).to_be_in_viewport()
