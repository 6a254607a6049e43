"""The interface that each package in `banrye.languages` implements."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from banrye.source.crashes import UncaughtException
from banrye.source.mutations import Mutation, Predicate, Schemata
from banrye.source.tree import Node, SyntaxTree


class Language(Protocol):
    is_compiled: bool  # a build is slow, and must already contain every mutant that it is to run
    stack_trace_pattern: str | None  # matches at the start of a stack trace; None if a crash prints none
    has_division_checks: bool  # whether `emit_checked_source` checks divisors
    sample_probe_template: str  # a statement that calls the sampler; its one field is a statement index

    def parse_source(self, text: str) -> SyntaxTree | None:
        """Return None if `text` cannot be parsed. Call this through `languages.parse_code`, which caches."""

    def parse_crash(self, stderr: str, file_name: str) -> UncaughtException | None:
        """Return the exception or failed assertion that ended a run of the solution `file_name`."""

    def emit_traced_sources(self, tree: SyntaxTree) -> Iterator[str]:
        """Yield texts that emit trace events, the most complete first. The first that compiles is used.

        In a language with no stack trace, they also check every line when run with `CHECK_CONFIGURATION`.
        """

    def emit_checked_source(self, tree: SyntaxTree, line: int) -> str:
        """Return a text that emits the check violations at `line`, at least."""

    def attach_sampler(self, text: str, **values: int) -> str:
        """Return `text` with the runtime that sample probes call. `emit_sampled_source` lists the `values`."""

    def has_side_effects(self, tree: SyntaxTree) -> bool:
        """Return whether the program can do more than open a file: delete one, start a process or use the network."""

    def create_schemata(
        self, tree: SyntaxTree, mutations: Sequence[Mutation], predicates: Sequence[Predicate]
    ) -> Schemata:
        """Return schemata with as many of `mutations` and `predicates` as fit, taken in order."""

    def mutate_expression(self, node: Node, tree: SyntaxTree) -> Iterator[Mutation]:
        """Yield the mutations of an expression that exist in this language only."""

    def mutate_statement(self, node: Node, tree: SyntaxTree) -> Iterator[Mutation]:
        """Yield the mutations of a loop or a branch that exist in this language only."""

    def enlarge_declarations(self, tree: SyntaxTree, *, has_overflow: bool) -> list[list[Mutation]]:
        """Return groups of mutations that schemata cannot switch: wider integers if `has_overflow`, or larger sizes."""
