"""Hunt every seeded fault in tests/planted, and count how many are found, classified and localized.

python benchmarks/faults.py [REGEX] [--repair]
"""

import argparse
import re
import sys
import tempfile
import time
from collections import Counter
from functools import partial
from pathlib import Path

from banrye.engine.pipeline import Engine
from banrye.execution import open_program
from banrye.model.findings import CauseFound, VerdictReached
from banrye.model.settings import Phase, Settings
from banrye.puzzles import find_puzzle

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from planted.faults import FAULTS
from planted.model import build_source


def hunt_fault(fault, directory, phases):
    """Return the result, the seconds until the counterexample was reproduced, and the seconds of localization."""
    path = directory / (fault.id + Path(fault.program).suffix)
    path.write_text(build_source(fault), "utf-8")
    settings = Settings(seed=1, search_time=15, phases=phases)
    engine = Engine(partial(open_program, path), settings, find_puzzle(fault.puzzle))
    start_time, elapsed_seconds = time.monotonic(), {}
    result = engine.collect_result(
        lambda finding, _: elapsed_seconds.setdefault(type(finding), time.monotonic() - start_time)
    )
    search_seconds = elapsed_seconds.get(VerdictReached, 0)
    return result, search_seconds, elapsed_seconds.get(CauseFound, search_seconds) - search_seconds


def grade_classification(fault, mistakes):
    mistake_ids = {mistake.id for mistake in mistakes}
    return (
        "unclassified" if not mistake_ids else "classified" if mistake_ids == set(fault.mistakes) else "MISCLASSIFIED"
    )


def grade_localization(fault, divergence):
    if fault.phase is None:
        return "no single phase"
    phase = divergence and ("output" if divergence.differs == "output" else divergence.phase)
    return "unlocalized" if phase is None else "localized" if phase == fault.phase else "MISLOCALIZED"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("regex", nargs="?", default="", help="only the faults whose id or file name matches")
    parser.add_argument("--repair", action="store_true", help="also search for a repair of each fault")
    options = parser.parse_args()
    phases = Phase.LOCALIZATION | (Phase.REPAIR if options.repair else Phase.NONE)
    counts, max_search_seconds, python_durations = Counter(), 0, []
    with tempfile.TemporaryDirectory() as directory:
        for fault in FAULTS:
            if not re.search(options.regex, f"{fault.id} {fault.program}"):
                continue
            result, search_seconds, localization_seconds = hunt_fault(fault, Path(directory), phases)
            divergence, is_python = result.divergence, fault.program.endswith(".py")
            outcomes = [
                "found" if result.counterexample else "MISSED",
                grade_classification(fault, result.mistakes),
                grade_localization(fault, divergence),
                *["repaired"] * bool(result.repair),
            ]
            group = ("catalogued" if fault.mistakes else "other", "Python" if is_python else "C++ and Java")
            counts.update((*group, outcome) for outcome in outcomes)
            max_search_seconds = max(max_search_seconds, search_seconds)
            python_durations += [localization_seconds] * is_python
            durations = f"{search_seconds:.1f} s + {localization_seconds:.1f} s"
            print(f"{fault.id} ({fault.program}): {', '.join(outcomes)}; {durations};", end=" ")
            location = divergence and (divergence.turn, divergence.phase, divergence.function)
            print(fault.phase, fault.function, "→", location, flush=True)
    for key, count in sorted(counts.items()):
        print(*key, count, sep=", ")
    print(f"Slowest to find and reduce: {max_search_seconds:.1f} s")
    if python_durations:
        median = sorted(python_durations)[len(python_durations) // 2]
        print(f"Localization in Python: median {median:.1f} s, maximum {max(python_durations):.1f} s")


if __name__ == "__main__":
    main()
