"""Record a release's behavior as golden files for test_promises.py. Run it with that release installed:

python tests/released/record.py DIRECTORY

It uses only the public API and the command line. Prose is masked, since it may be reworded.
"""

import json
import subprocess
import sys
import tempfile
import warnings
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from random import Random

import banrye

ROOT = Path(__file__).parents[2]
PROSE_KEYS = {"title", "description", "explanation", "message", "caption", "version"}
CORRUPT_TOKENS = ["0", "0", "1", "1", "2", "3", "4", "9", "-1", "60", "x", "", "1 1", "999999"]

serialize_row = lru_cache(maxsize=4096)(json.dumps)


@cache
def run_command(*arguments):
    """Run banrye, and return its exit code and its output, as masked JSON or as text."""
    command = [sys.executable, "-m", "banrye", *arguments]
    process = subprocess.run(command, input="", capture_output=True, encoding="utf-8", cwd=ROOT)
    return process.returncode, mask_prose(json.loads(process.stdout)) if "--json" in arguments else process.stdout


def mask_prose(value):
    if isinstance(value, dict):
        return {key: "prose" if key in PROSE_KEYS else mask_prose(item) for key, item in value.items()}
    return list(map(mask_prose, value)) if isinstance(value, list) else value


def evaluate_input(puzzle, text):
    """Return the answer or the error's id, and the ids of the input's violations."""
    try:
        problems = [problem.id for problem in banrye.validate(puzzle, text).problems]
    except banrye.InputError:
        problems = None
    try:
        with warnings.catch_warnings(action="ignore"):
            return {"answer": banrye.solve(puzzle, text), "problems": problems}
    except banrye.InputError as error:
        return {"error": error.id, "problems": problems}


def hash_steps(steps, grids, values, roles):
    """Hash the named `grids`, `values` and `roles` of `steps`. Each role has the form phase/grid/role."""

    def serialize_step(step):
        serialized_grids = [serialize_grid(step.grids.get(name)) for name in grids]
        marks = sorted({tuple(mark) for mark in step.marks if f"{step.phase}/{mark.grid}/{mark.role}" in roles})
        values_and_marks = [step.values.get(name) for name in values], marks
        return join_json_list(
            [str(step.turn), f'"{step.phase}"', join_json_list(serialized_grids), *map(json.dumps, values_and_marks)]
        )

    return sha256(join_json_list(map(serialize_step, steps)).encode()).hexdigest()[:12]


def serialize_grid(grid):
    """Return `json.dumps(grid)`, with rows cached because a long trace repeats them."""
    return "null" if grid is None else join_json_list(map(serialize_row, map(tuple, grid)))


def join_json_list(items):
    return f"[{', '.join(items)}]"


def record_puzzle(entry):
    puzzle, rng = entry["id"], Random(0)
    with tempfile.TemporaryDirectory() as directory:
        run_command("gen", puzzle, "--suite", directory)
        texts = [path.read_text() for path in sorted(Path(directory).glob("*.in")) if path.stat().st_size < 700]
    traces = [list(banrye.trace(puzzle, text)) for text in texts]
    steps = [step for trace in traces for step in trace]
    names = {
        "grids": sorted({name for step in steps for name in step.grids}),
        "values": sorted({name for step in steps for name in step.values}),
        "roles": sorted({f"{step.phase}/{mark.grid}/{mark.role}" for step in steps for mark in step.marks}),
    }
    yield {"list": entry, "names": names}
    for text, trace in zip(texts, traces):
        mutant_hashes = {}
        for mistake in entry["mistakes"] if len(trace) < 400 else ():
            mutant_hash = hash_steps(banrye.trace(puzzle, text, mistakes=[mistake["id"]]), **names)
            mutant_hashes |= {mistake["id"]: mutant_hash} if mutant_hash != hash_steps(trace, **names) else {}
        yield {
            "input": text,
            **evaluate_input(puzzle, text),
            "steps": hash_steps(trace, **names),
            "mistakes": mutant_hashes,
        }
    for text in texts * 3:
        tokens = text.split()
        tokens[min(rng.randrange(len(tokens)), rng.choice((6, 999)))] = rng.choice(CORRUPT_TOKENS)
        yield {"input": " ".join(tokens), **evaluate_input(puzzle, " ".join(tokens))}


def generate_commands(puzzle):
    sample, wrong, correct = (f"examples/{puzzle}/{name}" for name in ("sample.in", "wrong.py", "solution.py"))
    yield ["solve", puzzle, sample]
    yield ["validate", puzzle, sample, "--json"]
    yield ["validate", puzzle, correct, "--json"]
    yield ["replay", puzzle, sample, "--json"]
    yield ["replay", puzzle, sample, "--mistake", "none", "--json"]
    yield ["hunt", puzzle, wrong, "--seed", "1", "--json"]
    yield ["hunt", puzzle, correct, "--input", sample, "--seed", "1", "--json"]
    if puzzle == "tower":
        yield ["judge", puzzle, wrong, "--json"]
        yield ["gen", puzzle, "--shape", "none"]
        yield ["solve", "none", sample]


def main():
    directory = Path(sys.argv[1])
    directory.mkdir(exist_ok=True)
    for entry in run_command("list", "--json")[1]["puzzles"]:
        lines = [
            *record_puzzle(entry),
            *({"command": tokens, "gives": run_command(*tokens)} for tokens in generate_commands(entry["id"])),
        ]
        text = "".join(json.dumps(line, ensure_ascii=False, separators=(",", ":")) + "\n" for line in lines)
        (directory / f"{entry['id']}.jsonl").write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    main()
