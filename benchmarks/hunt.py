"""Cases a second in a blizzard hunt, against an earlier commit, a new process for each case, and `oj` if installed.

python benchmarks/hunt.py [SOLUTION...] [--against COMMIT] [--seconds N] [--rounds N]

The solutions must be correct: by default those in examples/blizzard. The two versions alternate, on the same seeds.
"""

import argparse
import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil

import banrye

ROOT = Path(__file__).resolve().parents[1]
EXAMPLES = [ROOT / "examples/blizzard" / name for name in ("solution.py", "solution.cpp", "Main.java")]
RELEASE_COMMIT = "4b025a6"
BASELINE_CASE_COUNT = 60


def extract_source_tree(commit, directory):
    archive = subprocess.check_output(["git", "-C", ROOT, "archive", "--format=zip", commit, "src"])
    zipfile.ZipFile(io.BytesIO(archive)).extractall(directory)
    return directory / "src"


def build_run_command(solution, directory):
    if solution.suffix == ".py":
        return [sys.executable, str(solution)]
    if solution.suffix != ".java":
        subprocess.run(["g++", "-O2", solution, "-o", directory / "solution.exe"], check=True)
        return [str(directory / "solution.exe")]
    shutil.copy(solution, directory / "Main.java")
    subprocess.run(["javac", "-encoding", "UTF-8", directory / "Main.java"], check=True)
    return ["java", "-cp", str(directory), "Main"]


def measure_process_rate(command, texts):
    start_time = time.perf_counter()
    for text in texts:
        subprocess.run(command, input=text, text=True, capture_output=True, check=True)
    return len(texts) / (time.perf_counter() - start_time)


def measure_oj_rate(command, texts, directory):
    directory.mkdir(exist_ok=True)
    for index, text in enumerate(texts):
        (directory / f"{index}.in").write_text(text)
        (directory / f"{index}.out").write_text(banrye.solve("blizzard", text) + "\n")
    start_time = time.perf_counter()
    subprocess.run(["oj", "test", "-d", directory, "-c", " ".join(command)], capture_output=True, check=True)
    return len(texts) / (time.perf_counter() - start_time)


def measure_hunt(source, solution, seconds, seed, directory):
    """Return the cases per second of the whole command, including start-up, and its process tree's peak MB."""
    options = ["--search-time", str(seconds), "--seed", str(seed), "--json"]
    command = [sys.executable, "-P", "-m", "banrye", "hunt", "blizzard", solution, *options]
    variables = {
        "PYTHONPATH": source,
        "BANRYE_CACHE_DIR": directory / "cache",
        "PYTHONPYCACHEPREFIX": directory / "bytecode",
    }
    environment = os.environ | {name: str(path) for name, path in variables.items()} | {"PYTHONDONTWRITEBYTECODE": ""}
    start_time, memory_samples = time.perf_counter(), [0]
    process = psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment)
    while process.poll() is None:
        with suppress(psutil.Error):
            memory_samples.append(
                sum(item.memory_info().rss for item in [process, *process.children(recursive=True)]) / 2**20
            )
            process.wait(1)
    result = json.load(process.stdout)
    if result.get("verdict") != "passed":
        sys.exit(f"{solution} must be a correct solution: {result}")
    return result["cases_run"] / (time.perf_counter() - start_time), max(memory_samples)


def measure_solution(solution, sources, options, directory):
    for source in sources:  # warm the build cache, so that no timed run compiles
        measure_hunt(source, solution, 0, 0, directory)
    seeds = range(1, options.rounds + 1)
    current_runs, baseline_runs = zip(
        *([measure_hunt(item, solution, options.seconds, seed, directory) for item in sources] for seed in seeds)
    )
    rate, baseline_rate = (median(rate for rate, _ in runs) for runs in (current_runs, baseline_runs))
    command = build_run_command(solution, directory)
    texts = [banrye.generate("blizzard", seed=seed) for seed in range(BASELINE_CASE_COUNT)]
    return {
        "Solution": solution.name,
        "Cases a second": f"{rate:,.0f}",
        options.against: f"{baseline_rate:,.0f}",
        "Ratio": f"{rate / baseline_rate:.2f}",
        "Against a new process each": f"{rate / measure_process_rate(command, texts):.0f}×",
        "Against `oj test`": f"{rate / measure_oj_rate(command, texts, directory / 'cases'):.0f}×"
        if shutil.which("oj")
        else "-",
        "Memory": f"{max(size for _, size in current_runs):.0f} MB",
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("solutions", nargs="*", type=Path, default=EXAMPLES)
    parser.add_argument("--against", default=RELEASE_COMMIT, metavar="COMMIT", help="by default the last release")
    parser.add_argument("--seconds", type=float, default=10, help="of searching in each hunt")
    parser.add_argument("--rounds", type=int, default=3, help="the median is given")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        sources = ROOT / "src", extract_source_tree(options.against, Path(name, "earlier"))
        for index, solution in enumerate(options.solutions):
            cells = measure_solution(solution.resolve(), sources, options, Path(name))
            for line in [cells, ["---"] * len(cells)] * (index == 0) + [cells.values()]:
                print("|", " | ".join(line), "|", flush=True)


if __name__ == "__main__":
    main()
