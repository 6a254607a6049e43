"""The output of `list` for one puzzle."""

from collections.abc import Iterable

from rich.padding import Padding
from rich.table import Table

from banrye.generation.bounds import describe_bounds
from banrye.generation.generators import describe_shapes
from banrye.kit.puzzle import Puzzle
from banrye.model.text import Text
from banrye.oracle.verdicts import list_assumption_warnings
from banrye.reporting.console import create_console, print_paragraph


def describe_puzzle(puzzle: Puzzle) -> dict[str, object]:
    field_names = "id", "title", "aliases", "kind", "exam", "source"
    return {name: getattr(puzzle.metadata, name) for name in field_names} | {
        "time_limit": puzzle.metadata.get_time_limit("c++"),
        "memory_limit": puzzle.metadata.get_memory_limit("c++"),
        "judges": [
            {"judge": type(judge).__name__.lower(), "time_limit": judge.seconds, "memory_limit": judge.memory_mb}
            for judge in puzzle.metadata.judges
        ],
        "shapes": [{"id": shape_id, "description": text} for shape_id, text in describe_shapes(puzzle).items()],
        "mistakes": [
            {"id": mistake.id, "title": mistake.title, "explanation": mistake.explanation}
            for mistake in puzzle.mistakes
        ],
    }


def print_details(puzzle: Puzzle) -> None:
    metadata = puzzle.metadata
    create_console().print(
        f"{puzzle.id}: {metadata.title}" + f" ({', '.join(metadata.aliases)})" * bool(metadata.aliases), style="bold"
    )
    for text in (*metadata.rules, *(notice.message for notice in list_assumption_warnings(puzzle))):
        print_paragraph(text)
    print_paragraph(Text("\nInput, in order", "\n입력 (순서대로)"), "bold")
    _print_rows(describe_bounds(puzzle).items())
    print_paragraph(Text("\nInput shapes (gen --shape)", "\n입력 유형 (gen --shape)"), "bold")
    _print_rows(describe_shapes(puzzle).items())
    print_paragraph(Text("\nKnown mistakes (replay --mistake)", "\n자주 하는 실수 (replay --mistake)"), "bold")
    _print_rows((mistake.id, f"{mistake.title}. {mistake.explanation}") for mistake in puzzle.mistakes)


def _print_rows(rows: Iterable[tuple[object, object]]) -> None:
    if not (console := create_console()).is_terminal:  # a table would pad every line to the longest
        console.print("\n".join(f"  {name}: {text}" for name, text in rows))
        return
    table = Table.grid(padding=(0, 2))
    table.add_column(style="cyan")
    for name, text in rows:
        table.add_row(str(name), str(text))
    console.print(Padding(table, (0, 0, 0, 2), expand=False))
