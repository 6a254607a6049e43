"""The library for writing puzzles. See docs/adding-a-puzzle.md, and puzzles/baby_shark.py for a template."""
