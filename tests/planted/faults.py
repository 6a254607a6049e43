"""Faults seeded into correct programs in students' styles, to measure fuzzing, classification and localization."""

from planted import blizzard, compiled, ruins, tower

FAULTS = ruins.FAULTS + blizzard.FAULTS + tower.FAULTS + compiled.FAULTS
