"""Regenerate the files that are derived from the puzzle modules: python tools/refresh.py

They are the name index, the table of puzzles, and the lists of mistakes in the walk-throughs. A test checks that they
are current.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from banrye.generation.corpus import CORPUS_DIRECTORY
from banrye.kit.puzzle import Puzzle
from banrye.model.text import Text
from banrye.puzzles import INDEX_PATH, IndexEntry, find_puzzle, load_all_puzzles
from banrye.reporting.overview import KIND_NAMES, sort_by_exam

DOCS_DIRECTORY = Path(__file__).parents[1] / "docs"
SUFFIXES = {"en": ".md", "ko": ".ko.md"}
START_MARKER, END_MARKER = "<!-- traps -->", "<!-- /traps -->"

TABLE_HEADER = """# Puzzles

Each file holds the puzzle's rules in English and Korean, its input, a solution to learn from, and its known mistakes.
`banrye list PUZZLE` prints them. A puzzle answers to its id, either title, Baekjoon's number and Codetree's name.
`python tools/refresh.py` writes this page.

| Id | Title | 제목 | Exam | Kind | Mistakes | Walk-through |
|---|---|---|---|---|---|---|
"""
INTRODUCTION = Text(
    "Each id links to an input that exposes the mistake. "
    "`banrye replay {puzzle} FILE --mistake ID` plays the wrong game beside the right one.",
    "id를 누르면 그 실수가 드러나는 입력이 나옵니다. "
    "`banrye replay {puzzle} FILE --mistake ID` 명령은 틀린 진행과 맞는 진행을 나란히 보여 줍니다.",
)


def get_page_path(puzzle: Puzzle, locale: str) -> Path:
    return DOCS_DIRECTORY / "puzzles" / f"{puzzle.id}{SUFFIXES[locale]}"


def escape_markdown(prose: str) -> str:
    """Escape Markdown's special characters, such as the tildes in `2~4행, 2~4열`, which mean strikethrough."""
    return re.sub(r"[\\`*_~<\[\]]", r"\\\g<0>", prose)


def format_table_row(entry: IndexEntry) -> str:
    puzzle = find_puzzle(entry.id)
    metadata = puzzle.metadata
    title = " ".join([metadata.title.en, *(f"({alias})" for alias in metadata.aliases if alias.isdecimal())])
    kind = KIND_NAMES[metadata.kind].en + ", rules reconstructed" * (metadata.source == "reconstructed")
    pages = [
        f"[{name}](puzzles/{puzzle.id}{suffix})"
        for name, suffix in SUFFIXES.items()
        if get_page_path(puzzle, name).exists()
    ]
    link = f"[`{puzzle.id}`](../src/banrye/puzzles/{puzzle.id.replace('-', '_')}.py)"
    cells = link, title, metadata.title.ko, metadata.exam or "", kind, len(puzzle.mistakes), " ".join(pages)
    return f"| {' | '.join(map(str, cells))} |\n"


def format_mistakes(puzzle: Puzzle, locale: str) -> str:
    lines = [getattr(INTRODUCTION.format(puzzle=puzzle.id), locale), ""]
    corpus_lines = (CORPUS_DIRECTORY / f"{puzzle.id}.txt").read_text("ascii").splitlines()
    for mistake in puzzle.mistakes:
        title, explanation = (escape_markdown(getattr(text, locale)) for text in (mistake.title, mistake.explanation))
        target = f"../../src/banrye/puzzles/stored/{puzzle.id}.txt#L{corpus_lines.index(f'# {mistake.id}') + 1}"
        lines += [f"- **{title}** ([`{mistake.id}`]({target})).", f"  {explanation}"]
    return "\n".join(lines)


def insert_mistakes(page: Path, puzzle: Puzzle, locale: str) -> str:
    before, _, rest = page.read_text("utf-8").partition(START_MARKER)
    _, end_marker, after = rest.partition(END_MARKER)
    if not end_marker:
        raise ValueError(f"{page} needs {START_MARKER} and then {END_MARKER}.")
    return f"{before}{START_MARKER}\n{format_mistakes(puzzle, locale)}\n{END_MARKER}{after}"


def generate_derived_files() -> Iterator[tuple[Path, str]]:
    puzzles = load_all_puzzles()
    entries = [IndexEntry.from_metadata(puzzle.metadata) for puzzle in puzzles]
    yield INDEX_PATH, "".join(entry.format_line() + "\n" for entry in entries)
    yield DOCS_DIRECTORY / "puzzles.md", TABLE_HEADER + "".join(map(format_table_row, sort_by_exam(entries)))
    for puzzle in puzzles:
        for locale in SUFFIXES:
            if (page := get_page_path(puzzle, locale)).exists():
                yield page, insert_mistakes(page, puzzle, locale)


if __name__ == "__main__":
    for path, text in generate_derived_files():
        path.write_text(text, "utf-8", newline="\n")
