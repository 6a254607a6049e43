"""How fast `solve` is.

python benchmarks/solve.py PUZZLE BASELINE.py    against a Python solution, on fresh largest inputs, in one process
python benchmarks/solve.py                       growth on the deepest chain, memory at N=999, and start-up
"""

import compileall
import io
import shutil
import subprocess
import sys
import tempfile
import time
import warnings
from contextlib import redirect_stdout
from functools import partial
from itertools import count, islice
from pathlib import Path
from random import Random
from statistics import median

import banrye
from banrye.generation.generators import generate_test, list_shapes
from banrye.kit.grid import LEFT
from banrye.kit.shapes import GeneratorContext, Size, format_rows
from banrye.model.files import read_text
from banrye.puzzles import find_puzzle
from banrye.puzzles.blizzard import build_rows
from banrye.puzzles.fast.blizzard import list_ray_indices

SAMPLE = Path(__file__).parents[1] / "examples/blizzard/sample.in"
BATCH_COUNT, SECONDS_PER_BATCH = 5, 0.7


def measure_call(function, *arguments):
    start_time = time.process_time()
    result = function(*arguments)
    return time.process_time() - start_time, result


def run_baseline(code, text):
    sys.stdin = io.TextIOWrapper(io.BytesIO(text.encode()))
    with redirect_stdout(io.StringIO()) as output:
        exec(code, {"__name__": "__main__"})
    return output.getvalue().strip()


def compare_with_baseline(name, path):
    """Both solvers get each input once, so nothing can be cached. Start-up and imports are excluded."""
    puzzle, code, context = (
        find_puzzle(name),
        compile(read_text(path), path.name, "exec"),
        GeneratorContext(None, Size.LARGEST),
    )
    sys.setrecursionlimit(100_000)

    def measure_mean_seconds(solve, texts):
        return measure_call(list, map(solve, texts))[0] / len(texts)

    solvers = partial(run_baseline, code), partial(banrye.solve, name)
    baseline_total = banrye_total = 0
    for shape in list_shapes(puzzle):
        inputs = (generate_test(puzzle, shape, context).text for _ in count())
        estimated_seconds = max(measure_mean_seconds(solve, [next(inputs)]) for solve in solvers)
        batches = [
            list(islice(inputs, min(max(5, int(SECONDS_PER_BATCH / estimated_seconds)), 200)))
            for _ in range(BATCH_COUNT)
        ]
        times = [[measure_mean_seconds(solve, texts) for solve in solvers] for texts in batches]
        baseline_seconds, banrye_seconds = sorted(times, key=lambda pair: pair[0] / pair[1])[
            BATCH_COUNT // 2
        ]  # the median ratio
        baseline_total, banrye_total = baseline_total + baseline_seconds, banrye_total + banrye_seconds
        speedup = baseline_seconds / banrye_seconds
        print(f"{shape.id:24} {baseline_seconds * 1e3:9.2f} ms {banrye_seconds * 1e3:8.3f} ms {speedup:7.1f}×")
    print(f"{'one of each shape':49} {baseline_total / banrye_total:7.1f}×")


def generate_deepest_chain(side):
    """Return a full board on which one strike near the middle causes an explosion for every four marbles."""
    capacity = side * side - 1
    hits = [hit for hit in list_ray_indices(LEFT, side // 2) if hit <= capacity // 2]
    join = hits[-1] - len(hits) + 1
    line = [1 + (join - 1 - index if index < join else index - join) // 2 % 2 for index in range(capacity - len(hits))]
    for hit in hits:
        line.insert(hit, 3)
    return format_rows(build_rows(side, line, [(3, len(hits))]))


def measure_growth():
    warnings.simplefilter("ignore", banrye.InputWarning)
    for small, large in ((49, 155), (315, 999)):
        texts = generate_deepest_chain(small), generate_deepest_chain(large)
        rounds = [[measure_call(banrye.solve, "blizzard", text)[0] for text in texts] for _ in range(9)]
        time_ratio = median(second / first for first, second in rounds)
        print(
            f"deepest chain, N={small} to N={large}: {large**2 / small**2:.1f}× the cells, {time_ratio:.1f}× the time"
        )


def measure_memory():
    """Measure from a small parent process, because a child's peak memory starts at its parent's."""
    reporter_script = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], capture_output=True, check=True);"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN);"
        "print(f'{used.ru_maxrss / 1024:.0f} MB, {used.ru_utime + used.ru_stime:.1f} s')"
    )
    rng = Random()
    casts = "".join(f"{rng.randint(1, 4)} {rng.randint(1, 499)}\n" for _ in range(99))
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "large.in")
        path.write_text(generate_deepest_chain(999).replace("999 1\n", "999 100\n", 1) + casts)
        print("N=999, M=100: ", end="", flush=True)
        subprocess.run(
            [sys.executable, "-c", reporter_script, sys.executable, "-m", "banrye", "solve", "blizzard", path]
        )


def measure_startup():
    def measure_command(*command):
        start_time = time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - start_time

    compileall.compile_dir(Path(banrye.__file__).parent, quiet=1)  # as pip does when it installs
    command = shutil.which("banrye", path=Path(sys.executable).parent)
    rounds = [
        (measure_command(sys.executable, "-c", "pass"), measure_command(command, "solve", "blizzard", SAMPLE))
        for _ in range(40)
    ]
    interpreter_seconds, solve = map(median, zip(*rounds))
    print(
        f"start-up: {solve * 1e3:.0f} ms against {interpreter_seconds * 1e3:.0f} ms for `python -c pass`, "
        f"{solve / interpreter_seconds:.1f}×"
    )


if __name__ == "__main__":
    if len(sys.argv) == 3:
        compare_with_baseline(sys.argv[1], Path(sys.argv[2]))
    else:
        measure_growth()
        measure_memory()
        measure_startup()
