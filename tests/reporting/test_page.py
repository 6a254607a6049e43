"""The page, in a real browser."""

import pytest
from commands import EXAMPLE_PUZZLE_IDS
from mended import LINES, NEW_LINE, create_full_result
from playwright.sync_api import expect

from banrye.generation.corpus import load_corpus_inputs
from banrye.generation.generators import generate_input
from banrye.model.program import Verdict
from banrye.model.results import Counterexample, Divergence, Grade, HuntResult
from banrye.model.steps import BOARD
from banrye.model.text import Text
from banrye.puzzles import find_puzzle, load_all_puzzles
from banrye.replay.playback import build_replay
from banrye.reporting.grade_summary import build_group_data
from banrye.reporting.page_data import build_hunt_data, build_replay_data

pytestmark = pytest.mark.needs("chromium")
every_puzzle = pytest.mark.parametrize("puzzle", load_all_puzzles(), ids=lambda puzzle: puzzle.id)
plain_boards = pytest.mark.parametrize("puzzle", [find_puzzle(id) for id in EXAMPLE_PUZZLE_IDS], ids=EXAMPLE_PUZZLE_IDS)
PUZZLE = find_puzzle("blizzard")
MARKUP = "</script><img src=x onerror=console.error(1)>"

READ_SIDE = """side => ({
  painted: document.querySelector(`.board[data-side=${side}] canvas`).painted,
  score: document.querySelector(`[data-side=${side}] [data-value=score]`)?.textContent,
  caption: document.querySelector(`[data-side=${side}] .caption`).textContent,
  tables: Object.fromEntries([...document.querySelectorAll(`[data-side=${side}] [data-grid]:has(table)`)].map(
    (table) => [table.dataset.grid, [...table.querySelectorAll("td")].map((cell) => cell.textContent)])),
})"""


def build_small_replay(puzzle):
    """Return the longest of five small replays."""
    replays = [build_replay(puzzle, generate_input(puzzle, None, seed)) for seed in range(5)]
    return max(replays, key=lambda replay: len(list(replay.iterate_steps())))


def get_step_index(page):
    return int(page.get_attribute(".banrye-viewer", "data-step"))


def assert_step_rendered(page, replay, step, side="right"):
    rendered = page.evaluate(READ_SIDE, side)
    panels = replay.puzzle.parse_scene(replay.text).panels
    expected_cells = {
        (row, column): panels[BOARD].symbols.get(number, str(number))
        for row, numbers in enumerate(step.grids[BOARD])
        for column, number in enumerate(numbers)
        if number
    }
    painted = {(row, column): cell_text for row, column, cell_text in rendered["painted"]}
    if panels[BOARD].style == "shapes":  # one label for each shape
        assert painted.items() <= expected_cells.items()
        assert sorted(painted.values()) == sorted(set(expected_cells.values()))
    else:
        assert painted == expected_cells
    assert rendered["score"] == str(step.values["score"])
    for name in rendered["tables"].keys() & step.grids.keys():
        assert sorted(rendered["tables"][name]) == sorted(str(number) for row in step.grids[name] for number in row)
    return rendered


@every_puzzle
def test_every_puzzle_renders_mutant_replay_at_phone_width(open_page, puzzle):
    mistake = puzzle.mistakes[0]
    replay = build_replay(puzzle, load_corpus_inputs(puzzle.id)[mistake.id], [mistake])
    page = open_page(build_replay_data(replay), width=360)
    page.keyboard.press("Home")
    for pair in list(replay.iterate_step_pairs())[:6]:
        if pair.is_reference_running:
            assert page.locator("[data-side=right] .caption").text_content() == pair.expected.caption.en.replace(
                "`", ""
            )
        page.keyboard.press("ArrowRight")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert "`" not in page.locator(".banrye-viewer").text_content()


@plain_boards
def test_each_step_matches_trace(open_page, puzzle):
    replay = build_small_replay(puzzle)
    page = open_page(build_replay_data(replay))
    for step in list(replay.iterate_steps())[:30]:
        assert assert_step_rendered(page, replay, step)["caption"] == step.caption.en
        page.keyboard.press("ArrowRight")


@plain_boards
def test_animated_playback_ends_on_last_step(open_page, puzzle):
    replay = build_small_replay(puzzle)
    steps = list(replay.iterate_steps())
    page = open_page(build_replay_data(replay), f"#step={max(len(steps) - 5, 0)}", motion="no-preference")
    page.get_by_label("Speed").select_option("4")
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".banrye-viewer")).to_have_attribute("data-step", str(len(steps) - 1))
    page.keyboard.press("Home")
    page.keyboard.press("End")
    assert_step_rendered(page, replay, steps[-1])


@plain_boards
def test_largest_input_fits_phone_width(open_page, puzzle):
    replay = build_replay(puzzle, generate_input(puzzle, "largest", 1))
    page = open_page(build_replay_data(replay), width=360)
    page.keyboard.press("End")
    *_, last = replay.iterate_steps()
    assert_step_rendered(page, replay, last)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@plain_boards
def test_mutant_replay_opens_at_first_difference_with_cause_collapsed(open_page, puzzle):
    for mistake in filter(lambda mistake: mistake.phase, puzzle.mistakes):
        replay = build_replay(puzzle, load_corpus_inputs(puzzle.id)[mistake.id], [mistake.id])
        if replay.answer is not None:
            break
    index, pair = next((index, pair) for index, pair in enumerate(replay.iterate_step_pairs()) if pair.differs)
    page = open_page(build_replay_data(replay))
    assert get_step_index(page) == index
    assert_step_rendered(page, replay, pair.expected)
    assert_step_rendered(page, replay, pair.actual, "wrong")
    explanation = mistake.explanation.en.replace("`", "")
    expect(page.get_by_text(explanation)).to_be_hidden()
    page.get_by_text("Show the cause").click()
    expect(page.get_by_text(explanation)).to_be_visible()
    page.keyboard.press("Home")
    page.keyboard.press("d")
    assert get_step_index(page) == index


def test_keys_slider_and_turn_buttons_select_step(open_page):
    replay = build_small_replay(PUZZLE)
    steps = list(replay.iterate_steps())
    turn_2 = next(index for index, step in enumerate(steps) if step.turn == 2)
    page = open_page(build_replay_data(replay), "#step=2")
    for key, index in ("ArrowLeft", 1), ("Shift+ArrowRight", turn_2), ("End", len(steps) - 1), ("Home", 0):
        page.keyboard.press(key)
        assert get_step_index(page) == index
    # Without timers, playback cannot end before the click arrives.
    page.evaluate("() => { window.savedSetTimeout = setTimeout; window.setTimeout = () => 0; }")
    page.keyboard.press("Space")
    page.get_by_role("button", name="Pause").click()
    page.evaluate("() => { window.setTimeout = savedSetTimeout; }")
    page.get_by_role("navigation").get_by_role("button", name="Turn 2").click()
    assert get_step_index(page) == turn_2
    page.get_by_role("slider").fill("3")
    page.wait_for_url("**#step=3")
    page.get_by_role("button", name="한국어").click()
    assert assert_step_rendered(page, replay, steps[3])["caption"] == steps[3].caption.ko


def test_keyboard_controls_replay_after_any_click(open_page):
    mistake = PUZZLE.mistakes[0]
    page = open_page(build_replay_data(build_replay(PUZZLE, generate_input(PUZZLE, "largest", 1), [mistake])))
    for control in (".next", ".zoom", ".track input", "select", "summary", ".current > button", "#switches .theme"):
        page.locator(control).click()
        if control == "select":
            page.keyboard.press("Escape")
        page.keyboard.press("Home")
        page.keyboard.press("ArrowRight")
        assert get_step_index(page) == 1, control
        page.locator(control).focus()
        page.keyboard.press("Space")
        expect(page.get_by_role("button", name="Pause")).to_be_visible()
        page.keyboard.press("Space")
    assert page.get_by_label("Speed").input_value() == "1"
    assert page.locator(".cause[open], .zoom[aria-pressed=true]").count() == 2  # as the clicks left them


def test_control_focused_by_tab_keeps_its_keys(open_page):
    page = open_page(build_replay_data(build_small_replay(PUZZLE)))
    page.get_by_role("button", name="Next step").click()
    for key in "Tab", "Shift+Tab", "Space":
        page.keyboard.press(key)
    assert get_step_index(page) == 2
    for key in "Tab", "Tab", "Tab", "End":
        page.keyboard.press(key)
    assert (get_step_index(page), page.get_by_label("Speed").input_value()) == (2, "16")


def build_failing_result(replay, **fields):
    text = replay.text
    example = Counterexample(input=text, expected=replay.answer, actual=MARKUP, stderr=MARKUP + "\x1b[2J", exit_code=0)
    return HuntResult(verdict=Verdict.WRONG_ANSWER, cases_run=1, seed=0, counterexample=example, **fields)


def test_program_output_is_escaped(open_page):
    replay = build_small_replay(PUZZLE)
    page = open_page(build_hunt_data(PUZZLE, build_failing_result(replay), MARKUP))
    expect(page.get_by_text(MARKUP)).to_have_count(3)
    expect(page.get_by_text("\\x1b[2J")).to_be_visible()
    assert page.locator("img").count() == 0
    assert_step_rendered(page, replay, next(replay.iterate_steps()))


def test_actual_board_is_shown_at_divergence_step(open_page):
    replay = build_small_replay(PUZZLE)
    step = list(replay.iterate_steps())[2]
    board = [row[:] for row in step.grids[BOARD]]
    board[0][:2] = -7, 10**5000
    divergence = Divergence(differs="state", turn=step.turn, step=2, actual=board, explanation=Text("Here.", "여기."))
    page = open_page(build_hunt_data(PUZZLE, build_failing_result(replay, divergence=divergence), "a.py"))
    assert get_step_index(page) == 2
    assert page.evaluate(READ_SIDE, "wrong")["painted"][:2] == [[0, 0, "-7"], [0, 1, "1.0e+5000"]]
    page.keyboard.press("ArrowLeft")
    assert page.evaluate(READ_SIDE, "wrong")["painted"] == []


@pytest.mark.parametrize("width", [360, 1280])
def test_page_shows_location_and_debug_output_with_repair_collapsed(open_page, width):
    stdout = "".join(f"turn {turn} {MARKUP}\n" for turn in range(2000)) + "12\n"
    page = open_page(
        build_hunt_data(find_puzzle("blizzard"), create_full_result(stdout, "on stderr"), "a.py"), width=width
    )
    expect(page.locator(".place .here")).to_have_text(LINES[63].strip())
    assert page.locator(".game .prints pre").all_text_contents() == [stdout, "on stderr\n"]
    expect(page.locator("ins")).to_be_hidden()
    page.get_by_text("Show a tested repair").click()
    page.get_by_role("button", name="한국어").click()
    expect(page.locator(".repair[open] ins")).to_have_text(NEW_LINE.strip())
    expect(page.get_by_text("입력 1,234개를 통과")).to_be_visible()
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_group_page_shows_selected_solution(open_page):
    passing_hunt = HuntResult(verdict=Verdict.PASSED, cases_run=9, seed=0)
    hunt = create_full_result()
    grades = [
        Grade(path="a.py", puzzle="ruins", verdict=Verdict.PASSED, passed=9, total=9, hunt=passing_hunt),
        Grade(path="<b>.py", puzzle="blizzard", verdict=hunt.verdict, total=9, look_at=hunt.look_at, hunt=hunt),
        Grade(path="c.py", puzzle=None, verdict=Verdict.COMPILE_ERROR, total=0, compiler_output=MARKUP),
    ]
    page = open_page(build_group_data(grades), width=360)
    expect(page.get_by_role("row", name="<b>.py")).to_contain_text("line 64, in regroup")
    expect(page.locator(".place .here")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("button", name="c.py").click()
    expect(page.get_by_text(MARKUP)).to_be_visible()
    page.get_by_role("button", name="a.py").click()
    expect(page.get_by_text("No counterexample in 9 inputs")).to_be_visible()


def test_page_without_counterexample_shows_verdict(open_page):
    page = open_page(build_hunt_data(PUZZLE, HuntResult(verdict=Verdict.PASSED, cases_run=1200, seed=0), "a.py"))
    expect(page.get_by_text("No counterexample in 1,200 inputs")).to_be_visible()
    result = HuntResult(verdict=Verdict.COMPILE_ERROR, cases_run=0, seed=0, compiler_output="expected ';'")
    expect(open_page(build_hunt_data(PUZZLE, result, "a.cpp")).get_by_text("expected ';'")).to_be_visible()
