"""Hunt solutions whose verdicts are known, and count false positives, counterexamples, localizations and repairs.

python benchmarks/solutions.py DIRECTORY [PUZZLE...] [--log FILE]

The layout is DIRECTORY/PUZZLE/VERDICT/AUTHOR/file. PUZZLE is any name that banrye knows; directories of puzzles that it
lacks are counted and skipped. VERDICT is the judge's: accepted, wrong_answer, runtime_error, time_limit and so on.
An author's last rejected version has .last before its extension.

The programs run with your own rights, so read them first.
"""

import argparse
import json
import os
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from banrye.engine.pipeline import Engine
from banrye.execution import open_program
from banrye.model.findings import BuildFailed, CauseFound, Finding, PuzzleSelected, RepairFound, VerdictReached
from banrye.model.settings import Phase, Settings
from banrye.puzzles import find_puzzle, resolve_puzzle_id

LANGUAGES = {".py": "Python", ".cpp": "C++", ".cc": "C++", ".c": "C", ".java": "Java"}
REJECTED_VERDICTS = [
    "wrong_answer",
    "runtime_error",
    "time_limit",
    "memory_limit",
    "output_limit",
    "presentation_error",
]
UNTESTED_VERDICTS = ("compile_error", "not_run")  # these say nothing about the search
DIVERGENCE_FIELDS = ("differs", "turn", "phase", "step", "function", "line")
# The stage that ends with each type of finding.
STAGES = {
    PuzzleSelected: "search",
    BuildFailed: "search",
    VerdictReached: "search",
    CauseFound: "explain",
    RepairFound: "repair",
}


class Program(NamedTuple):
    puzzle: str
    judge_verdict: str
    author: str
    file: str

    @property
    def path(self):
        """Relative to the root directory, so that a log stays valid if that is moved."""
        return "/".join(self)

    @property
    def language(self):
        return LANGUAGES.get(Path(self.file).suffix.lower())

    @property
    def is_accepted(self):
        return self.judge_verdict == "accepted"


def list_puzzle_directories(root, puzzles):
    directories = sorted(path for path in root.iterdir() if path.is_dir())
    puzzle_ids = set(map(resolve_puzzle_id, puzzles))
    return [directory for directory in directories if not puzzles or resolve_puzzle_id(directory.name) in puzzle_ids]


def list_programs(directory):
    programs = (Program(*path.parts[-4:]) for path in directory.glob("*/*/*") if path.is_file())
    return sorted(program for program in programs if program.language)


def sample_accepted_programs(programs, author_count, seed):
    """Return one program per author, each in the language that is least represented so far."""
    candidates, sample = [program for program in programs if program.is_accepted], []
    # Seeded by name, so that many versions give an author no advantage, and a new file barely changes the sample.
    candidates.sort(key=lambda program: [Random(f"{seed} {program.puzzle} {name}").random() for name in program[2:]])
    while candidates and len(sample) < author_count:
        counts = Counter(program.language for program in sample)
        sample.append(min(candidates, key=lambda program: counts[program.language]))
        candidates = [program for program in candidates if program.author != sample[-1].author]
    return sample


def select_programs(directory, options):
    programs, selected = list_programs(directory), []
    if options.only != "rejected":
        selected += sample_accepted_programs(programs, options.authors, options.seed)
    if options.only != "accepted":
        rejected = (program for program in programs if program.judge_verdict in options.verdicts)
        selected += [
            program for program in rejected if options.all_versions or Path(program.file).stem.endswith(".last")
        ]
    return selected


def get_hunt_settings(program, options):
    if program.is_accepted:
        return {"seed": options.seed, "explain": options.explain, "search_time": options.seconds}
    return {"seed": options.seed, "explain": options.explain}


def measure_hunt(puzzle, path, *, explain, **settings):
    """Return the result and the seconds of each stage. The solution's own build counts as "builds"."""
    seconds, stage_start_time = {"builds": 0}, time.monotonic()

    def end_stage(stage):
        nonlocal stage_start_time
        now = time.monotonic()
        seconds[stage], stage_start_time = round(seconds.get(stage, 0) + now - stage_start_time, 3), now

    @contextmanager
    def open_timed_program():
        with open_program(path) as program:
            end_stage("builds")
            yield program

    def record_finding(finding, result):
        # The first plain Finding follows the sanitizers. A second follows a repair search that found nothing.
        is_search_end = type(finding) is Finding and "checks" in seconds
        end_stage(STAGES.get(type(finding), "repair" if is_search_end else "checks"))

    phases = Phase.ALL if explain else Phase.NONE
    engine = Engine(open_timed_program, Settings(phases=phases, **settings), find_puzzle(puzzle))
    result = engine.collect_result(record_finding)
    return result, {"explain": None, "repair": None} | seconds


def serialize_result(result):
    counterexample, divergence = result.counterexample, result.divergence
    return {
        "verdict": result.verdict.value,
        "counterexample": counterexample
        and {key: getattr(counterexample, key) for key in ("input", "expected", "actual", "stderr")},
        "warnings": {warning.id: warning.message.en for warning in result.warnings},
        "mistakes": [mistake.id for mistake in result.mistakes],
        "divergence": divergence
        and {key: getattr(divergence, key) for key in DIVERGENCE_FIELDS} | {"says": divergence.explanation.en},
        "look_at": result.look_at and asdict(result.look_at),
        "repair": result.repair and asdict(result.repair),
        "error": result.compiler_output,
    }


def measure_program(program, options):
    settings = get_hunt_settings(program, options)
    record = {"path": program.path, "settings": settings}
    try:
        result, seconds = measure_hunt(program.puzzle, options.directory / program.path, **settings)
        return record | serialize_result(result) | {"seconds": seconds}
    except Exception as error:  # one failing program must not abort a long run
        empty_fields = {"counterexample": None, "mistakes": [], "divergence": None, "seconds": None}
        return record | {"verdict": "not_run", "error": f"{type(error).__name__}: {error}"} | empty_fields


def read_log(log):
    records = defaultdict(list)
    for line in log.read_text("utf-8").splitlines() if log and log.exists() else ():
        try:
            record = json.loads(line)
        except ValueError:  # truncated when a run was killed
            continue
        records[record["path"]].append(record)
    return records


def append_record(log, record):
    is_truncated = log.exists() and log.read_bytes()[-1:] not in (b"", b"\n")
    with log.open("a", encoding="utf-8") as file:
        file.write("\n" * is_truncated + json.dumps(record) + "\n")


def measure_programs(programs, options):
    """Return each program's record. A logged record is reused only if its settings are the same."""
    logged_records, records = read_log(options.log), {}
    for number, program in enumerate(programs, 1):
        matching_records = [
            record
            for record in logged_records[program.path]
            if record["settings"] == get_hunt_settings(program, options)
        ]
        record = records[program] = matching_records[-1] if matching_records else measure_program(program, options)
        if options.log and not matching_records:
            append_record(options.log, record)
        note = " (logged)" if matching_records else ""
        print(f"[{number}/{len(programs)}] {program.path}: {record['verdict']}{note}", file=sys.stderr, flush=True)
    return records


def classify_localization(record):
    divergence = record["divergence"] or {}
    if any(divergence.get(key) is not None for key in ("phase", "step", "line")):
        return "placed"
    return "turn" if divergence.get("turn") is not None else None


def format_median(values, digits):
    known = [value for value in values if value is not None]
    return f"{median(known):.{digits}f}" if known else "-"


def compute_statistics(records):
    verdicts = Counter(record["verdict"] for record in records.values())
    tested = {program: record for program, record in records.items() if record["verdict"] not in UNTESTED_VERDICTS}
    accepted = [record for program, record in tested.items() if program.is_accepted]
    rejected = [record for program, record in tested.items() if not program.is_accepted]
    failing = [record for record in rejected if record["counterexample"]]
    repaired = [record for record in failing if record.get("repair")]
    localizations = Counter(map(classify_localization, failing))
    return {
        "Accepted": len(accepted),
        "Accused": sum(record["verdict"] != "passed" for record in accepted),
        "Rejected": len(rejected),
        "Broken": len(failing),
        "Named": sum(bool(record["mistakes"]) for record in failing),
        "Placed": localizations["placed"],
        "Turn only": localizations["turn"],
        "Mended": len(repaired),
        "Median words": format_median((len(record["counterexample"]["input"].split()) for record in failing), 0),
        "Median s to find": format_median((record["seconds"]["search"] for record in failing), 1),
        "Median s to explain": format_median((record["seconds"]["explain"] for record in failing), 1),
        "Median s to repair": format_median((record["seconds"]["repair"] for record in repaired), 1),
        "Most s on a repair": format_median(
            [max((record["seconds"].get("repair") or 0 for record in failing), default=None)], 1
        ),
        "Compile errors": verdicts["compile_error"],
        "Not run": verdicts["not_run"],
    }


def print_table(records):
    groups, languages = defaultdict(dict), defaultdict(dict)
    for program, record in records.items():
        groups[program.puzzle, program.language][program] = languages["Total", program.language][program] = record
    rows = [*sorted(groups.items()), *sorted(languages.items()), (("Total", "all"), records)]
    header = ["Puzzle", "Language", *compute_statistics({})]
    for cells in [
        header,
        ["---"] * len(header),
        *([*names, *compute_statistics(group).values()] for names, group in rows),
    ]:
        print("|", " | ".join(map(str, cells)), "|")


def classify_disagreement(program, record):
    """Return the heading to list `program` under, or None if banrye and the judge agree."""
    if record["verdict"] in UNTESTED_VERDICTS:
        return "Not tried"
    if program.is_accepted:
        return "Accepted, but accused" if record["verdict"] != "passed" else None
    return None if record["counterexample"] or "slow" in record.get("warnings", ()) else "Rejected, but survived"


def print_disagreements(records, directory):
    lists = defaultdict(list)
    for program, record in records.items():
        if heading := classify_disagreement(program, record):
            reason = f" ({record['error']})" if record["verdict"] == "not_run" else ""
            lists[heading].append(f"- {directory / program.path}: {record['verdict']}{reason}")
    for heading, lines in sorted(lists.items()):
        print(f"\n{heading}:", *lines, sep="\n")


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add_argument = parser.add_argument
    add_argument("directory", type=Path, metavar="DIRECTORY")
    add_argument("puzzles", nargs="*", default=[], help="only these, by any of their names")
    add_argument("--only", choices=["accepted", "rejected"])
    add_argument(
        "--authors", type=int, default=6, metavar="N", help="accepted programs per puzzle directory; 6 by default"
    )
    add_argument(
        "--seconds", type=int, default=3, metavar="N", help="of searching for each accepted program; 3 by default"
    )
    add_argument("--all-versions", action="store_true", help="every rejected version, not only the .last ones")
    add_argument(
        "--verdicts",
        nargs="+",
        choices=REJECTED_VERDICTS,
        default=REJECTED_VERDICTS[:2],
        help="by default the first two",
    )
    add_argument(
        "--no-explain", dest="explain", action="store_false", help="skip classification, localization and repair"
    )
    add_argument("--seed", type=int, default=1, help="for the draw and the hunts")
    add_argument(
        "--log", type=Path, metavar="FILE", help="append a JSON line a program, and don't repeat those already there"
    )
    options = parser.parse_intermixed_args()
    if not options.directory.is_dir():
        parser.error(f"{options.directory} is not a directory")
    if unknown := [puzzle for puzzle in options.puzzles if not resolve_puzzle_id(puzzle)]:
        parser.error(f"banrye has no puzzle {', '.join(unknown)}")
    return options


def main():
    options = parse_options()
    directories = list_puzzle_directories(options.directory, options.puzzles)
    known = [directory for directory in directories if resolve_puzzle_id(directory.name)]
    # Keeps these builds and counterexamples out of the user's own cache.
    with tempfile.TemporaryDirectory() as cache:
        os.environ["BANRYE_CACHE_DIR"] = os.environ.get("BANRYE_CACHE_DIR") or cache
        records = measure_programs(
            [program for directory in known for program in select_programs(directory, options)], options
        )
    print_table(records)
    print_disagreements(records, options.directory)
    if len(known) < len(directories):
        print(f"\nFolders skipped, since banrye lacks their puzzles: {len(directories) - len(known)}")


if __name__ == "__main__":
    main()
