"""Mutations, and the interface of mutant schemata: one build that can run as any of thousands of mutants.

A run's *setting* selects the mutants. The program consumes *fuel* in loops and calls, and exits when it has none left,
so a non-terminating mutant ends at once. It emits the fuel, coverage and predicate events of `instrumentation.events`,
the first fuel event at `INITIAL_FUEL`.
"""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple, Protocol

from banrye.source.edits import AstEdit, Placement
from banrye.source.tree import Node

OUT_OF_FUEL_EXIT_CODE = 86
INITIAL_FUEL = 256


class ReportLevel(IntEnum):
    NONE = 0
    FUEL = 1
    FUEL_AND_COVERAGE = 2


class Predicate(NamedTuple):
    """An expression that is evaluated next to the statement `node`, if `precondition` is empty or true."""

    node: Node
    placement: Placement
    precondition: str
    expression: str


class Mutation(NamedTuple):
    cost: float  # -log2 of how likely it is to be a real fix, up to a constant
    edits: tuple[AstEdit, ...]
    signature: str = ""  # equal for the same change at different locations; empty if it is never repeated
    triggers: tuple[tuple[Predicate, bool], ...] = ()  # it affects only runs in which one of these outcomes occurs


type Patch = Sequence[Mutation]  # a higher-order mutant


def replace_node(node: Node, text: str, cost: float, signature: str = "") -> Mutation:
    return Mutation(cost, (AstEdit(node, text),), signature)


def collect_edits(patch: Patch) -> tuple[AstEdit, ...]:
    return tuple(edit for mutation in patch for edit in mutation.edits)


class Schemata(Protocol):
    mutations: Sequence[Mutation]  # those that a setting can select
    predicates: Mapping[Predicate, int]  # those that a setting can select, with their indexes
    may_reuse_classes: bool  # see `RunRequest`
    startup_seconds: float  # the shortest usable timeout for a run
    max_fuel: int  # more than a correct program needs for a small input

    def emit_source(self) -> str:
        """Return the text to build. `mutations` and `predicates` describe the text that was last emitted."""

    def drop_mutants_at(self, lines: Sequence[int]) -> bool:
        """Remove the mutants that cause compile errors at `lines` of the emitted text. Return whether any did."""

    def encode_setting(self, patch: Patch, fuel: int, report_level: ReportLevel, predicate_mask: str) -> str | None:
        """Return the setting that applies `patch`, or None if its mutations cannot be active together.

        `predicate_mask` has "1" at the index of each predicate to evaluate, and "0" elsewhere.
        """
