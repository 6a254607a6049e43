"""A static file server for the site, and helpers that drive its page."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).parents[2]
WEB = ROOT / "web"


class RecordingHandler(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        """Imitate an old nginx, which has no content type for .mjs or .wasm."""
        content_types = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
        return content_types.get(Path(path).suffix or ".html", "application/octet-stream")

    def log_request(self, code="-", size="-"):
        self.server.requested_paths.append(self.path)


@contextmanager
def serve_directory(directory):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(RecordingHandler, directory=directory)) as server:
        server.requested_paths, server.url = [], f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def get_editor(page):
    return page.get_by_role("textbox", name="Your code")


def get_input_field(page):
    return page.get_by_role("textbox", name="Input")


def get_puzzle_menu(page):
    return page.get_by_label("Puzzle", exact=True)


def click_button(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def select_puzzle(page, puzzle):
    get_puzzle_menu(page).select_option(puzzle)


def submit_code(page, code):
    get_editor(page).fill(code)
    click_button(page, "Find a counterexample")


def wait_for_result(page):
    page.locator(".progress").wait_for(state="detached")
    return page.locator(".output:visible")


def run_hunt(page, code):
    submit_code(page, code)
    return wait_for_result(page)


def check_input(page, text):
    page.get_by_role("tab", name="Replay an input").click()
    get_input_field(page).fill(text)
    click_button(page, "Check and replay")
    return wait_for_result(page)


def read_editor_code(page):
    """Read through the clipboard, because the editor renders only the visible lines."""
    get_editor(page).press("ControlOrMeta+a")
    page.evaluate("navigator.clipboard.writeText('')")
    get_editor(page).press("ControlOrMeta+c")
    return page.evaluate("navigator.clipboard.readText()")


def drop_file(page, name, data):
    files = page.evaluate_handle(
        """([name, bytes]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], name));
            return transfer;
        }""",
        [name, list(data)],
    )
    get_editor(page).dispatch_event("drop", {"dataTransfer": files})
