import click

from banrye.cli.common import LocalizedCommand, build_json_option, build_locale_option, localize_text
from banrye.puzzles import find_puzzle, load_index, resolve_puzzle_id
from banrye.reporting.overview import filter_entries, print_overview
from banrye.reporting.puzzle_details import describe_puzzle, print_details
from banrye.reporting.serialization import format_json


@click.command(
    "list",
    cls=LocalizedCommand,
    help=localize_text(
        "Show the puzzles or, for one, its rules, bounds and known mistakes. "
        "Words, a year or a kind (simulation, search, queries) narrow the table.",
        "문제 목록을 보여 줍니다. 단어, 연도, 유형(시뮬레이션, 탐색, 쿼리)을 적으면 목록을 추리고, "
        "문제 이름을 적으면 그 문제의 규칙과 범위, 자주 하는 실수를 보여 줍니다.",
    ),
    short_help=localize_text("Show the puzzles and their known mistakes.", "문제 목록과 자주 하는 실수를 보여 줍니다."),
    epilog=localize_text("Example: banrye list shark 2021", "예: banrye list 상어 2021"),
)
@click.argument("words", metavar="[PUZZLE | WORD...]", nargs=-1)
@build_json_option()
@build_locale_option()
def list_puzzles(words: tuple[str, ...], json: bool) -> None:
    keywords = " ".join(words).split()
    name, entries = " ".join(keywords), filter_entries(load_index(), keywords)
    puzzle = find_puzzle(name) if resolve_puzzle_id(name) or not entries else None  # raises if nothing matches
    if json:
        puzzles = [puzzle] if puzzle else [find_puzzle(entry.id) for entry in entries]
        print(format_json(puzzle.id if puzzle else None, {"puzzles": list(map(describe_puzzle, puzzles))}))
    elif puzzle:
        print_details(puzzle)
    else:
        print_overview(entries, keywords)
