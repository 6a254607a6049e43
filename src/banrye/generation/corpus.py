"""The seed corpus: stored inputs that expose faults. Each puzzle has one file, with `# name` above each input."""

import re
from collections.abc import Mapping
from pathlib import Path

CORPUS_DIRECTORY = Path(__file__).parents[1] / "puzzles" / "stored"


def load_corpus_inputs(puzzle_id: str) -> dict[str, str]:
    """Return the stored inputs by name. Each known mistake has one under its id."""
    path = CORPUS_DIRECTORY / f"{puzzle_id}.txt"
    return parse_corpus(path.read_text("ascii")) if path.exists() else {}


def parse_corpus(content: str) -> dict[str, str]:
    _, *parts = re.split(r"^# (.+)\n", content, flags=re.MULTILINE)
    return {name: text.rstrip("\n") + "\n" for name, text in zip(parts[::2], parts[1::2])}


def format_corpus(texts: Mapping[str, str]) -> str:
    return "\n".join(f"# {name}\n{text}" for name, text in texts.items())
