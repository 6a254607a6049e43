"""The size and speed of a replay: `python benchmarks/replay.py [PUZZLE [INPUT]]`. Needs `chromium` on PATH."""

import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import sync_playwright

import banrye

PAGE_LOAD_COUNT = 5

# Reading a pixel back makes the browser finish the drawing that it has queued.
MEASURE_STEPS_SCRIPT = """async () => {
  const slider = document.querySelector("[type=range]"), canvas = document.querySelector(".board canvas"), times = [];
  const waitForFrame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  slider.valueAsNumber = Math.max(Math.floor(slider.max / 2) - 100, 0);
  slider.dispatchEvent(new Event("input"));
  while (times.length < 200 && slider.value !== slider.max) {
    await waitForFrame();
    const start = performance.now();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
    canvas.getBoundingClientRect();
    canvas.getContext("2d").getImageData(0, 0, 1, 1);
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b);
}"""
MEASURE_FIRST_PAINT_SCRIPT = """async () => {
  while (!document.querySelector(".board canvas")) await new Promise(requestAnimationFrame);
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now();
}"""


def measure_command(name: str, *arguments: object) -> None:
    command = [sys.executable, "-m", "banrye", "replay", *map(str, arguments)]
    start_time, peak_bytes = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak_bytes = max(peak_bytes, process.memory_info().rss)
        time.sleep(0.005)
    if process.returncode:
        sys.exit(f"{name} failed")
    print(f"{name:9} {time.perf_counter() - start_time:5.1f} s, {peak_bytes / 1e6:.0f} MB of memory")


def measure_page(path: Path) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(reduced_motion="reduce")  # disables animation, so that a step is drawn in one frame
        load_times = []
        for _ in range(PAGE_LOAD_COUNT):
            page.goto("about:blank")
            page.goto(path.as_uri())
            load_times.append(page.evaluate(MEASURE_FIRST_PAINT_SCRIPT))
        step_times = page.evaluate(MEASURE_STEPS_SCRIPT)
        print(f"page      {path.stat().st_size / 1e6:.2f} MB, {page.get_attribute('[type=range]', 'max')} steps")
    print(f"opening   median {median(load_times):.0f} ms, slowest {max(load_times):.0f} ms")
    print(f"stepping  median {median(step_times):.0f} ms, 95% within {step_times[len(step_times) * 95 // 100]:.0f} ms")


def main(puzzle: str = "blizzard", file: str | None = None) -> None:
    with TemporaryDirectory() as directory:
        source, page = Path(file or Path(directory, "largest.in")), Path(directory, "replay.html")
        if file is None:
            source.write_text(banrye.generate(puzzle, shape="largest", seed=1))
        measure_command("text", puzzle, source)
        measure_command("--json", puzzle, source, "--json")
        measure_command("--html", puzzle, source, "--html", page)
        measure_page(page)


if __name__ == "__main__":
    main(*sys.argv[1:])
