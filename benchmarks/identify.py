"""Count how many programs are matched to their puzzle from their output alone.

python benchmarks/identify.py DIRECTORY [--count N] [--log FILE]

DIRECTORY is laid out as for solutions.py. The draw takes at most one program an author and puzzle, of any verdict.
Each is renamed and stripped of comments. Its time is that of a new process, from the built program to the choice.

The programs run with your own rights, so read them first.
"""

import argparse
import ast
import os
import sys
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random

from solutions import append_record, format_median, list_programs, read_log

from banrye import BanryeError
from banrye.execution import SUFFIX_LANGUAGES, open_program
from banrye.identification.selection import identify_puzzle
from banrye.languages.c_family.raw_tree import parse_source, walk_tree
from banrye.model.program import CompileError, SourceCode
from banrye.puzzles import find_variant_ids, resolve_puzzle_id
from banrye.source.source_file import read_source

TIMEOUT_SECONDS = 5
OUTCOMES = ["Right", "Twin", "Too late", "Unsure", "Wrong", "Not built"]


def sample_programs(directory, count, seed, lacking):
    programs = defaultdict(list)
    for puzzle in sorted(
        path for path in directory.iterdir() if path.is_dir() and bool(resolve_puzzle_id(path.name)) != lacking
    ):
        for program in list_programs(puzzle):
            programs[program.author, resolve_puzzle_id(program.puzzle) or program.puzzle].append(program)

    def get_random_rank(name):  # seeded by name, so that adding a puzzle barely changes the sample
        return Random(f"{seed} {name}").random()

    return [min(programs[key], key=get_random_rank) for key in sorted(programs, key=get_random_rank)[:count]]


def strip_comments(code):
    if code.language == "python":
        tree = ast.parse(code.text)
        for node in ast.walk(tree):
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                node.value = ast.Constant(None)
        return ast.unparse(tree)
    source = bytearray(code.text.encode())
    for node in walk_tree(parse_source(code)):
        if node.type.endswith("comment"):
            source[node.start_byte : node.end_byte] = b" " * (node.end_byte - node.start_byte)
    return source.decode()


def measure_identification(path):
    language = SUFFIX_LANGUAGES[path.suffix.lower()]
    with tempfile.TemporaryDirectory() as directory:
        anonymized_path = Path(directory, "Main.java" if language == "java" else f"a{path.suffix}")
        try:
            anonymized_path.write_text(strip_comments(SourceCode(language, read_source(path))), "utf-8")
            with open_program(anonymized_path) as program:
                start_time = time.monotonic()
                try:
                    record = {"chosen": identify_puzzle(program).puzzle.id}
                except BanryeError as error:
                    record = {"chosen": None, "error": error.message.en}
                return record | {"seconds": round(time.monotonic() - start_time, 2)}
        except (SyntaxError, CompileError, BanryeError) as error:
            return {"chosen": None, "seconds": None, "error": str(error)[:200]}


def classify_outcome(program, record):
    expected_id = resolve_puzzle_id(program.puzzle)
    if record["chosen"] is None:
        return "Not built" if record["seconds"] is None else "Unsure"
    if expected_id is None or record["chosen"] not in (expected_id, *find_variant_ids(expected_id)):
        return "Wrong"
    return "Too late" if record["seconds"] > TIMEOUT_SECONDS else "Right" if record["chosen"] == expected_id else "Twin"


def measure_programs(programs, options):
    logged_records, records = read_log(options.log), {}
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as processes:
        for number, program in enumerate(programs, 1):
            if not logged_records[program.path]:
                record = {"path": program.path} | processes.submit(
                    measure_identification, options.directory / program.path
                ).result()
                logged_records[program.path].append(record)
                if options.log:
                    append_record(options.log, record)
            record = records[program] = logged_records[program.path][-1]
            line = f"[{number}/{len(programs)}] {program.path}: {classify_outcome(program, record)}"
            print(line, record["chosen"], record["seconds"], file=sys.stderr, flush=True)
    return records


def print_table(records):
    print("| Language | Programs |", " | ".join(OUTCOMES), "| Median s |\n" + "|---" * (len(OUTCOMES) + 3) + "|")
    for language in [*sorted({program.language for program in records}), "all"]:
        group = {program: record for program, record in records.items() if language in (program.language, "all")}
        counts = Counter(classify_outcome(*item) for item in group.items())
        seconds = format_median((record["seconds"] for record in group.values()), 1)
        print("|", " | ".join(map(str, [language, len(group), *(counts[name] for name in OUTCOMES), seconds])), "|")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add_argument = parser.add_argument
    add_argument("directory", type=Path, metavar="DIRECTORY")
    add_argument("--count", type=int, default=150)
    add_argument("--seed", type=int, default=1)
    add_argument(
        "--lacking", action="store_true", help="draw from the puzzles that banrye lacks, where any match is wrong"
    )
    add_argument(
        "--log", type=Path, metavar="FILE", help="append a JSON line a program, and don't repeat those already there"
    )
    options = parser.parse_args()
    if not options.directory.is_dir():
        parser.error(f"{options.directory} is not a directory")
    with tempfile.TemporaryDirectory() as cache:  # keeps these builds out of the user's own cache
        os.environ["BANRYE_CACHE_DIR"] = os.environ.get("BANRYE_CACHE_DIR") or cache
        print_table(
            measure_programs(sample_programs(options.directory, options.count, options.seed, options.lacking), options)
        )


if __name__ == "__main__":
    main()
