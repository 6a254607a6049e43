"""How each query puzzle's fast solver grows, from a tenth of the bounds to the bounds.

python benchmarks/queries.py [PUZZLE...] [--commands-only]

Every size falls to a tenth. With --commands-only the other sizes stay, which is fair to a solver whose every command
costs more on a larger structure, but lets a large first command hide the growth. Each puzzle gets its longest shape.
Parsing is left out, and memory is the peak of what the solver itself allocates.
"""

import argparse
import gc
import time
import tracemalloc

from banrye.generation.generators import generate_test, list_shapes
from banrye.generation.parsed_input import parse_structure
from banrye.kit.shapes import GeneratorContext, Size
from banrye.puzzles import find_puzzle, load_all_puzzles

ROUND_COUNT = 5


def generate_scaled_inputs(puzzle, commands_only):
    largest_inputs = {
        shape.id: generate_test(puzzle, shape, GeneratorContext(1, Size.LARGEST)).text for shape in list_shapes(puzzle)
    }
    shape = max(list_shapes(puzzle), key=lambda shape: len(largest_inputs[shape.id]))
    structure = parse_structure(puzzle, largest_inputs[shape.id])
    sizes = [structure.sizes[structure.turn_count_position]] if commands_only else structure.sizes.values()
    small_test = generate_test(
        puzzle, shape, GeneratorContext(1, Size.LARGEST, {field.name: field.high // 10 for field in sizes})
    )
    return small_test.text, largest_inputs[shape.id]


def measure_seconds(puzzle, text):
    case, _ = puzzle.parse_input(text)
    start_time = time.process_time()
    puzzle.fast_solver(case)
    return time.process_time() - start_time


def measure_peak_bytes(puzzle, text):
    case, _ = puzzle.parse_input(text)
    gc.collect()  # clears Python's free lists, whose reuse tracemalloc would not count
    tracemalloc.start()
    puzzle.fast_solver(case)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def measure_puzzle(puzzle, commands_only):
    """Return a table row. It uses the fastest round of each size, since machine load only adds time."""
    texts = generate_scaled_inputs(puzzle, commands_only)
    small_seconds, large_seconds = map(
        min, zip(*([measure_seconds(puzzle, text) for text in texts] for _ in range(ROUND_COUNT)))
    )
    small_bytes, large_bytes = (measure_peak_bytes(puzzle, text) for text in texts)
    time_cells = f"{large_seconds:.2f} s | {large_seconds / small_seconds:.1f}×"
    return f"| {puzzle.id} | {time_cells} | {large_bytes / 2**20:.1f} MB | {large_bytes / small_bytes:.1f}× |"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("puzzles", nargs="*")
    parser.add_argument("--commands-only", action="store_true")
    options = parser.parse_args()
    print("| Puzzle | Time at the bounds | Growth | Memory at the bounds | Growth |\n|---|---|---|---|---|")
    for puzzle in map(find_puzzle, options.puzzles) if options.puzzles else load_all_puzzles():
        if puzzle.metadata.kind == "queries" and puzzle.fast_solver:
            print(measure_puzzle(puzzle, options.commands_only), flush=True)


if __name__ == "__main__":
    main()
