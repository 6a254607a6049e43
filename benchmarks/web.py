"""How long a first visit to the site takes, from opening the page to the counterexample, and how much it downloads.

    python benchmarks/web.py examples/blizzard/wrong.py --puzzle blizzard

Build the site first. Each visit has an empty cache. The site comes gzipped from localhost, at --mbps if that is given.
"""

import argparse
import gzip
import mimetypes
import shutil
import statistics
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Page, sync_playwright

from banrye.model.files import read_text

DIST = Path(__file__).resolve().parents[1] / "web" / "dist"


class SiteServer(ThreadingHTTPServer):
    def __init__(self, directory: Path, mbps: float | None) -> None:
        super().__init__(("127.0.0.1", 0), SiteRequestHandler)
        files = (path for path in directory.rglob("*") if path.is_file())
        self.files = {
            f"/{path.relative_to(directory).as_posix()}": gzip.compress(path.read_bytes(), 6) for path in files
        }
        self.mbps, self.bandwidth_lock, self.bytes_sent = mbps, threading.Lock(), 0
        threading.Thread(target=self.serve_forever, daemon=True).start()


class SiteRequestHandler(BaseHTTPRequestHandler):
    server: SiteServer

    def do_GET(self) -> None:
        path = urlsplit(self.path).path
        body = self.server.files[path]
        with self.server.bandwidth_lock:  # concurrent downloads share the bandwidth
            self.server.bytes_sent += len(body)
            time.sleep(len(body) * 8 / (self.server.mbps * 1e6) if self.server.mbps else 0)
        self.send_response(200)
        self.send_header("Content-Type", mimetypes.guess_type(path)[0] or "application/octet-stream")
        self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *arguments: object) -> None:
        pass


def measure_hunt(page: Page, code: str) -> float:
    """Return the seconds until the counterexample is on the page."""
    start_time = time.perf_counter()
    page.get_by_role("textbox", name="Your code").fill(code)
    page.get_by_role("button", name="Find a counterexample").click()
    page.get_by_test_id("counterexample-input").wait_for(timeout=120_000)
    return time.perf_counter() - start_time


def measure_visit(browser: Browser, url: str, first_source: str, second_source: str | None) -> dict[str, float]:
    with browser.new_context(locale="en-US", reduced_motion="reduce") as context:
        page = context.new_page()
        start_time = time.perf_counter()
        page.goto(url)
        measure_hunt(page, first_source)
        seconds = {"first counterexample": time.perf_counter() - start_time}
        if second_source:
            page.locator(".progress").wait_for(state="detached", timeout=120_000)
            seconds["its line and repair"] = time.perf_counter() - start_time
            seconds["second counterexample"] = measure_hunt(page, second_source)
        return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("solution", type=Path, help="a wrong solution")
    parser.add_argument("--puzzle", default="", help="without it, the site identifies the puzzle")
    parser.add_argument("--then", type=Path, help="another, pasted once the first is done")
    parser.add_argument("--against", type=Path, help="another build of the site, visited in turn with this one")
    parser.add_argument("--visits", type=int, default=5)
    parser.add_argument("--mbps", type=float, help="the bandwidth, in megabits per second")
    options = parser.parse_args()
    if not DIST.exists():
        sys.exit("Build the site first: npm ci && npm run build, in web/")

    sites = {directory: SiteServer(directory, options.mbps) for directory in filter(None, [DIST, options.against])}
    query = f"?puzzle={options.puzzle}" if options.puzzle else ""
    sources = read_text(options.solution), options.then and read_text(options.then)
    visits: dict[Path, list[dict[str, float]]] = {directory: [] for directory in sites}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for directory, site in [*sites.items()] * options.visits:
            url = f"http://127.0.0.1:{site.server_port}/index.html{query}"
            visits[directory].append(measure_visit(browser, url, *sources))
    for directory, site in sites.items():
        print(f"{directory}: {site.bytes_sent / options.visits / 1e6:.1f} MB gzipped")
        for label in visits[directory][0]:
            seconds = [timings[label] for timings in visits[directory]]
            print(f"  {label:24}median {statistics.median(seconds):.1f} s, slowest {max(seconds):.1f} s")


if __name__ == "__main__":
    main()
