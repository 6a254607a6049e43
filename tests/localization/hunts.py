"""Hunts that end after localization, since a search for a repair costs many times more."""

from functools import partial

from banrye.engine.pipeline import Engine
from banrye.execution import open_program
from banrye.model.settings import Phase, Settings
from banrye.puzzles import find_puzzle


def hunt_without_repair(puzzle, path, **options):
    settings = Settings(seed=1, phases=Phase.LOCALIZATION, **options)
    return Engine(partial(open_program, path), settings, find_puzzle(puzzle), path=path).collect_result()
