"""Compare banrye's verdicts under the default limits with the judges' verdicts.

python benchmarks/limits.py DIRECTORY time_limit 60
python benchmarks/limits.py DIRECTORY accepted 150

DIRECTORY is laid out as for solutions.py. The draw takes one program for each author and puzzle. The programs
run with your own rights, so read them first.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path
from random import Random
from typing import Any

from banrye.puzzles import resolve_puzzle_id


def draw_programs(root: Path, verdict: str, seed: int) -> list[Path]:
    """Return one random version for each author and known puzzle, in random order."""
    versions = defaultdict(list)
    for path in sorted(root.glob(f"*/{verdict}/*/*")):
        if resolve_puzzle_id(path.parts[-4]):
            versions[path.parent].append(path)
    random = Random(seed)
    return [random.choice(paths) for paths in random.sample(list(versions.values()), len(versions))]


def run_hunt(path: Path) -> dict[str, Any]:
    arguments = ["hunt", path.parts[-4], str(path), "--seed", "1", "--no-spoilers", "--json", "--locale", "en"]
    process = subprocess.run([sys.executable, "-m", "banrye", *arguments], capture_output=True)
    result = json.loads(process.stdout)
    warnings = {warning["id"]: warning["message"] for warning in result.get("warnings", ())}
    return {"path": str(path), "verdict": result.get("verdict") or result["error"]["id"], "warnings": warnings}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("directory", type=Path, metavar="DIRECTORY")
    parser.add_argument("verdict", help="the judge's verdict")
    parser.add_argument("count", type=int, help="how many programs to hunt")
    parser.add_argument("--skip", type=int, default=0, help="how many programs of the draw to leave out first")
    parser.add_argument("--seed", type=int, default=22, help="for the draw")
    options = parser.parse_args()
    verdicts = Counter[str]()
    for path in draw_programs(options.directory, options.verdict, options.seed)[options.skip :][: options.count]:
        record = run_hunt(path)
        verdicts[record["verdict"]] += 1
        print(json.dumps(record), flush=True)
    print(dict(verdicts), file=sys.stderr)


if __name__ == "__main__":
    main()
