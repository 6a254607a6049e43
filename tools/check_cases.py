"""Check `solve` against known answers: python tools/check_cases.py DIRECTORY

DIRECTORY contains PUZZLE/NAME.in and NAME.out. Line breaks in an answer are ignored, since copies of a judge's samples
often lose them.
"""

import sys
from pathlib import Path

from banrye.kit.simulation import format_answer
from banrye.model.errors import BanryeError
from banrye.model.files import read_text
from banrye.puzzles import find_puzzle


def main() -> None:
    checked_count, failed_paths = 0, []
    for path in sorted(Path(sys.argv[1]).glob("*/*.in")):
        try:
            puzzle = find_puzzle(path.parent.name)
        except BanryeError:
            continue
        text, answer = read_text(path), read_text(path.with_suffix(".out")).split()
        checked_count += 1
        if (
            not answer
            == puzzle.evaluate_input(text).answer.split()
            == format_answer(puzzle.start_simulation(text).run_to_completion()).split()
        ):
            failed_paths.append(path)
            print(f"{path}: wrong answer")
    print(f"cases: {checked_count - len(failed_paths)} passed, {len(failed_paths)} failed")
    sys.exit(bool(failed_paths) or not checked_count)


if __name__ == "__main__":
    main()
