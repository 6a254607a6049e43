"""Parses the puzzle and the solution paths from a command's positional arguments, in any order."""

import os
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

from banrye.engine.discovery import find_solutions
from banrye.execution import SUFFIX_LANGUAGES
from banrye.kit.puzzle import Puzzle
from banrye.model.errors import BanryeError
from banrye.model.text import Text
from banrye.puzzles import find_puzzle, resolve_puzzle_id

_MAX_LISTED_PATHS = 5


def parse_target(arguments: Sequence[str]) -> tuple[Puzzle | None, list[Path]]:
    """Return the puzzle and the paths. The puzzle name is optional, first or last, and may span arguments."""
    if _resolve_puzzle_name(arguments) and not any(map(is_path, arguments)):
        message = Text(
            "SOLUTION is missing: add your program's file to the command.",
            "풀이 파일이 빠졌습니다. 명령 뒤에 파일 이름을 적어 주세요.",
        )
        raise BanryeError("usage", message)
    splits = [(arguments[:index], arguments[index:]) for index in range(len(arguments) - 1, 0, -1)]
    splits += [(arguments[index:], arguments[:index]) for index in range(1, len(arguments))]
    for name, paths in splits:
        if (puzzle_id := _resolve_puzzle_name(name)) and (len(name) == 1 or not any(map(_has_source_suffix, name))):
            return find_puzzle(puzzle_id), list(map(Path, paths))
    if os.path.exists(" ".join(arguments)):  # noqa: PTH110
        return None, list(map(Path, arguments))
    given_paths = select_paths(arguments)
    name = [argument for argument in arguments if Path(argument) not in given_paths]
    return find_puzzle(" ".join(name)) if name else None, given_paths


def select_paths(arguments: Sequence[str]) -> list[Path]:
    return [Path(argument) for argument in arguments if is_path(argument)] or [Path(arguments[-1])]


def is_implicit_hunt(arguments: Sequence[str], commands: Sequence[str]) -> bool:
    """Return whether `arguments`, which start with no command, are a hunt and not a misspelt command."""
    is_misspelt = not is_path(arguments[0]) and get_close_matches(arguments[0].lower(), commands)
    return bool(resolve_puzzle_id(" ".join(arguments)) or resolve_puzzle_id(arguments[0])) or (
        any(map(is_path, arguments)) and not is_misspelt
    )


def is_path(argument: str) -> bool:
    """Return whether `argument` exists or has a source suffix."""
    return _has_source_suffix(argument) or os.path.exists(argument)  # noqa: PTH110, since Path.exists can raise


def resolve_solution(paths: Sequence[Path]) -> Path:
    """Return the one solution in `paths`: a file, a directory's only solution, or an unquoted path with spaces."""
    joined_path = " ".join(map(str, paths))
    solutions = find_solutions([Path(joined_path)] if os.path.exists(joined_path) else paths)  # noqa: PTH110
    if len(solutions) == 1:
        return solutions[0]
    message = Text(
        "A hunt takes one solution, and here are {count}: {names}. Name one, or grade them all with `banrye judge`.",
        "풀이가 {count}개입니다: {names}. 하나만 골라 주세요. 한꺼번에 채점하려면 `banrye judge`를 쓰세요.",
    )
    names = ", ".join(map(str, solutions[:_MAX_LISTED_PATHS])) + ", ..." * (len(solutions) > _MAX_LISTED_PATHS)
    raise BanryeError("usage", message.format(count=len(solutions), names=names))


def _resolve_puzzle_name(arguments: Sequence[str]) -> str | None:
    """Return the id for `arguments`: a name, or a number followed by the same puzzle's title."""
    first_id, rest_id = resolve_puzzle_id(arguments[0]), resolve_puzzle_id(" ".join(arguments[1:]))
    return resolve_puzzle_id(" ".join(arguments)) or (first_id if first_id == rest_id else None)


def _has_source_suffix(argument: str) -> bool:
    return Path(argument).suffix.lower() in SUFFIX_LANGUAGES
