import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from banrye.reporting.page_file import render_page

# Records the row, column and text of each `fillText` call on a canvas since its last `clearRect`.
RECORD_CANVAS_TEXT = """
const { fillText, clearRect } = CanvasRenderingContext2D.prototype;
Object.assign(CanvasRenderingContext2D.prototype, {
  clearRect(...area) { this.canvas.painted = []; clearRect.apply(this, area); },
  fillText(text, x, y, ...rest) {
    const { left, top, cell } = this.canvas.dataset;
    this.canvas.painted?.push([Math.floor((y - top) / cell), Math.floor((x - left) / cell), text]);
    fillText.call(this, text, x, y, ...rest);
  },
});
"""


@pytest.fixture(scope="module")
def tab():
    """A tab that a module's tests share, because opening one is slower than most tests."""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.add_init_script(RECORD_CANVAS_TEXT)
        expect.set_options(timeout=120_000)  # only a failing test waits this long
        yield page


@pytest.fixture
def open_page(tab, tmp_path):
    """A function that opens page data. The test fails if the page logs a message or requests another URL."""
    unexpected_events, paths = [], []
    listeners = {
        "console": lambda message: unexpected_events.append(message.text),
        "pageerror": lambda error: unexpected_events.append(error),
        "request": lambda request: request.url.startswith(paths[-1].as_uri()) or unexpected_events.append(request.url),
    }

    def open_page(data, url_fragment="", width=1280, motion="reduce"):
        paths.append(tmp_path / f"{len(paths)}.html")
        paths[-1].write_text(render_page(data), encoding="utf-8")
        tab.set_viewport_size({"width": width, "height": 800})
        tab.emulate_media(reduced_motion=motion)
        tab.goto(paths[-1].as_uri() + url_fragment)
        tab.wait_for_selector(".banrye-viewer")
        return tab

    for event, listener in listeners.items():
        tab.on(event, listener)
    yield open_page
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert unexpected_events == []
