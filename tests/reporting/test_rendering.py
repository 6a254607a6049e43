"""Every panel style and annotation of a step: on the page, in the terminal and as JSON."""

import json
import re

import pytest
from playwright.sync_api import expect
from reporting.sample_replays import (
    URL,
    build_actor_replay,
    build_fake_replay,
    build_shape_replay,
    build_step,
    build_table_replay,
    build_text,
)

from banrye.model.steps import BOARD, GridPosition, Panel
from banrye.reporting.page_data import build_replay_data
from banrye.reporting.replay_text import print_replay
from banrye.reporting.serialization import stream_replay_json

in_browser = pytest.mark.needs("chromium")

# Replaces the page's clock. Each call of `advance` renders one frame.
INSTALL_MANUAL_CLOCK = """() => {
  let now = 0;
  performance.now = () => now;
  window.requestAnimationFrame = (draw) => void (window.advance = () => { now += 5; draw(); });
}"""
RECORD_FRAMES = """() => Array.from({ length: 400 }, () => {
  advance();
  return document.querySelector(".board canvas").painted;
})"""


def read_canvas_text(page):
    """Return the texts drawn in each cell, by 1-based row and column."""
    cells = {}
    for row, column, label in page.evaluate("document.querySelector('.board canvas').painted"):
        cells.setdefault((row + 1, column + 1), []).append(label)
    return cells


def locate_cell(page, row, column, row_offset=0, column_offset=0, side="right"):
    canvas = page.locator(f".board[data-side={side}] canvas")
    left, top, cell = (float(canvas.get_attribute(f"data-{name}")) for name in ("left", "top", "cell"))
    return canvas, {"x": left + (column - 0.5 + column_offset) * cell, "y": top + (row - 0.5 + row_offset) * cell}


# Reads from a copy, because the browser logs a warning about repeated reads of a canvas.
READ_PIXEL = """(canvas, { x, y }) => {
  const copy = new OffscreenCanvas(1, 1).getContext("2d");
  copy.drawImage(canvas, -Math.floor(x), -Math.floor(y));
  return [...copy.getImageData(0, 0, 1, 1).data].slice(0, 3);
}"""


def read_pixel_color(page, *coordinates, **side):
    canvas, position = locate_cell(page, *coordinates, **side)
    return canvas.evaluate(READ_PIXEL, position)


def record_animation_frames(page):
    """Advance one step, and return each frame of its animation as {label: cell}."""
    page.evaluate(INSTALL_MANUAL_CLOCK)
    page.keyboard.press("ArrowRight")
    return [{label: (row + 1, column + 1) for row, column, label in frame} for frame in page.evaluate(RECORD_FRAMES)]


@in_browser
def test_canvas_draws_labels_arrows_floors_and_walls(open_page):
    page = open_page(build_replay_data(build_actor_replay()))
    cells = read_canvas_text(page)
    assert [cells[6, column] for column in (1, 3, 4)] == [["1 2 3"], ["-1234"], ["9999"]]
    assert cells[6, 2][-1].endswith("…")
    assert (cells[2, 2], cells[5, 5], cells[5, 1]) == (["7", "1"], ["3", "T"], ["9"])
    assert max(read_pixel_color(page, 5, 1, 0.35, 0.35)) < 120, "a wall is dark"
    assert read_pixel_color(page, 1, 5, 0.35, 0.35) != read_pixel_color(page, 1, 4, 0.35, 0.35), "a floor has a tint"
    assert max(read_pixel_color(page, 2, 3, -0.36, 0)) < 60 < max(read_pixel_color(page, 2, 3, 0.36, 0)), (
        "the arrow points up"
    )
    for cell, tooltip in ((6, 2), " ".join(map(str, range(40)))), ((2, 2), "1↖\nGuns: 7"):
        canvas, position = locate_cell(page, *cell)
        canvas.hover(position=position)
        assert canvas.get_attribute("title").endswith(tooltip)
    assert page.locator("figure").count() == 1, "floors are not beside the board"


@in_browser
def test_label_wraps_around_edge_with_piece(open_page):
    frames = record_animation_frames(open_page(build_replay_data(build_actor_replay()), motion="no-preference"))
    assert {frame["7,4"] for frame in frames} == {(1, 6), (1, 1)}


@in_browser
def test_shapes_move_together_and_square_rotates(open_page):
    page = open_page(build_replay_data(build_shape_replay()), motion="no-preference")
    frames = record_animation_frames(page)
    assert {(frame["2"], frame["3"]) for frame in frames if "2" in frame} == {((2, 3), (3, 4)), ((2, 4), (3, 5))}
    route = [frame["5"] for frame in record_animation_frames(page) if "5" in frame]
    assert (route[0], route[-1]) == ((1, 1), (4, 1))


@in_browser
def test_board_resizes_between_steps(open_page):
    page = open_page(build_replay_data(build_shape_replay()), "#step=3")
    assert read_canvas_text(page) == {(1, 1): ["1"], (1, 3): ["1"]}
    page.keyboard.press("ArrowRight")
    expect(page.get_by_text("(empty)")).to_be_visible()
    page.keyboard.press("Home")
    assert locate_cell(page, 1, 1)[0].bounding_box()["height"] > locate_cell(page, 6, 6)[1]["y"]


@in_browser
def test_table_board_resizes_at_phone_width(open_page):
    page = open_page(build_replay_data(build_table_replay()), width=390)
    cells = page.locator(".board td")
    for rows in 0, 30, 2, 0:
        expected_rows = [["idle" if row else URL, str(-row), str(10**9 + row)] for row in range(rows)]
        assert cells.all_text_contents() == [cell_text for row in expected_rows for cell_text in row]
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowLeft")
    page.get_by_role("button", name="한국어").click()
    expect(cells.nth(3)).to_have_text("idle(한글)")


@in_browser
def test_page_marks_difference_in_any_grid_or_value(open_page):
    page = open_page(build_replay_data(build_actor_replay(has_mismatch=True)))
    page.set_viewport_size({"width": 1280, "height": 1000})
    expect(page.locator("td.differs")).to_have_text(["29", "-4"])
    expect(page.locator("td.differs").last).to_be_in_viewport()
    expect(page.locator("dd.differs")).to_have_text(["5", "6"])
    red = [204, 31, 69]
    flagged = [cell for cell in [(1, 5), (2, 3), (3, 4), (6, 1)] if read_pixel_color(page, *cell, -0.45, 0.45) == red]
    assert flagged == [(1, 5), (2, 3)], "the floor's number and the arrow"


@in_browser
def test_first_mismatch_of_long_answer_is_visible(open_page):
    page = open_page(build_replay_data(build_table_replay(has_mismatch=True)))
    page.evaluate("scrollTo(0, 0)")
    lines = page.locator(".answers mark")
    expect(lines).to_have_text(["#15 yes", "#15 no"])
    expect(lines.last).to_be_in_viewport()


@pytest.fixture(params=["pipe", "terminal"])
def render_replay_text(request, monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setenv("TERM", "xterm")
    if request.param == "terminal":
        monkeypatch.setenv("FORCE_COLOR", "1")

    def render_replay_text(replay):
        print_replay(replay, range(9))
        return re.sub(r"\x1b\[[\d;]*m", "", capsys.readouterr().out)

    return render_replay_text


def test_terminal_shows_labels_arrows_and_unchanged_floor_once(render_replay_text):
    output = render_replay_text(build_actor_replay())
    assert [output.count(part) for part in ("[1 2 3]", "7,4→", "1↖", "Guns", "9876543210")] == [2, 2, 2, 1, 60]


def test_terminal_marks_difference_in_any_grid_or_value(render_replay_text):
    same, differing = render_replay_text(build_actor_replay(has_mismatch=True)).split("first difference")
    assert "*" not in same and "Health" not in same and "Walls" not in differing
    assert "Left 5*" in differing and "Left 6*" in differing
    for part in "2↓", " 13", " -4":
        assert any(part in line and "*" in line for line in differing.splitlines()), part


def test_terminal_shows_resized_tables_and_long_answers(render_replay_text):
    output = render_replay_text(build_table_replay())
    assert (output.count(URL), output.count("(empty)")) == (2, 6)
    assert "1000000029" in output
    assert "Answer:\n#1 yes\n#2 yes\n" in output
    assert "1000000002" in render_replay_text(build_table_replay(has_mismatch=True)).split("first difference")[1], (
        "a row that only one game has"
    )


def test_terminal_escapes_control_characters_in_labels(render_replay_text):
    steps = [build_step(0, {BOARD: [[0]]}, labels={GridPosition(BOARD, 1, 1): "\x1b[2J"})]
    assert "\\x1b[2J" in render_replay_text(build_fake_replay({BOARD: Panel(build_text("Board"), "table")}, steps))


def test_json_includes_labels_and_arrows():
    first = json.loads("".join(stream_replay_json("made-up", "1", build_actor_replay().iterate_steps())))["steps"][0]
    assert {"grid": BOARD, "row": 1, "column": 6, "text": "7,4"} in first["labels"]
    assert {"grid": BOARD, "row": 2, "column": 3, "direction": [-1, 0]} in first["arrows"]
