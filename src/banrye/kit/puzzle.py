"""The definition of a puzzle, and its operations on input text. `Case` is opaque outside the puzzle's module."""

__lazy_modules__ = ["banrye.model.program"]  # only annotations use it, and `solve` has to start quickly

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, NamedTuple

from banrye.kit.frames import Answer, EventStream, Phase
from banrye.kit.limits import JudgeLimits
from banrye.kit.mistakes import Edits, Mistake
from banrye.kit.parser import Parser
from banrye.kit.schema import InputSchema
from banrye.kit.shapes import Rows, Shape
from banrye.kit.simulation import Simulation, format_answer
from banrye.kit.tokens import TokenStream
from banrye.model.errors import BanryeError, InputError, Notice
from banrye.model.program import LanguageId
from banrye.model.steps import START, Scene, Step
from banrye.model.text import Text

# Codetree's usual time limit, and the highest that is known for a query puzzle.
_ASSUMED_SECONDS, _ASSUMED_QUERY_SECONDS = 1, 2.5
_ASSUMED_MEMORY_MB = 256
COST_PER_TOKEN = 20
_MAX_QUERY_COST = 4000 * COST_PER_TOKEN
_BASE_FUEL, _FUEL_PER_COST = 20_000, 10


class PuzzleMetadata(NamedTuple):
    id: str  # the module's name, with hyphens
    title: Text
    aliases: Sequence[str]  # Baekjoon's number, Codetree's slug, and other common names
    exam: str | None  # such as "2023 H2"
    kind: Literal["game", "search", "queries"]
    judges: Sequence[JudgeLimits]  # each judge that has the puzzle
    rules: Sequence[Text]  # the statement paraphrased, one short paragraph per element
    # "reconstructed" means inferred from accepted programs and solvers' notes.
    source: Literal["statement", "reconstructed"] = "statement"
    assumed: Text | None = None  # describes the bounds or guarantees that are unconfirmed

    def get_time_limit(self, language: LanguageId) -> float:
        """Return the most lenient judge's limit in seconds. An unknown limit is assumed to be the usual one."""
        assumed = JudgeLimits(_ASSUMED_QUERY_SECONDS if self.kind == "queries" else _ASSUMED_SECONDS)
        return max((judge if judge.seconds else assumed).get_seconds(language) or 0 for judge in self.judges)

    def get_memory_limit(self, language: LanguageId) -> int:
        """Return the most lenient judge's limit in MB, or an assumed limit if none is known."""
        judges = [judge for judge in self.judges if judge.memory_mb] or [JudgeLimits(memory_mb=_ASSUMED_MEMORY_MB)]
        return max(judge.get_memory_mb(language) or 0 for judge in judges)


class Evaluation(NamedTuple):
    answer: str
    problems: list[Notice]  # the bounds and guarantees that the input violates
    cost: int
    is_multiline_answer: bool  # whether the answer is a list of lines


@dataclass(frozen=True, eq=False)
class Puzzle[Case = Any]:
    metadata: PuzzleMetadata
    read_input: Callable[[InputSchema], Case]
    simulate_case: Callable[[Case], EventStream]  # may mutate the case, which is parsed anew for each run
    build_scene: Callable[[Case], Scene]
    shapes: Sequence[Shape]
    mistakes: Sequence[Mistake]
    _: KW_ONLY
    # Estimates the microseconds that a typical Python solution takes; the default is 20 per input token. The cost
    # determines how often large inputs are generated, and is the primary sort key of the reducer.
    cost_model: Callable[[Case], int] | None = None
    # Shares no logic with `simulate_case`, so that each checks the other. Returning None falls back to `simulate_case`.
    fast_solver: Callable[[Case], Answer | None] | None = None
    # A puzzle-specific reduction pass for what deletion cannot find, such as restarting from turn k.
    reduction_pass: Callable[[Case], Iterable[Rows]] | None = None
    # for a variant puzzle: its edits to the base puzzle's reference solution
    edits: Edits = field(default_factory=dict)
    # For a search puzzle: the objective of each value in the answer. Turn k of the replay shows the optimum for value
    # k. The sequence is cycled, so one goal covers many queries. "fewest" is a minimum where -1 means infeasible.
    goals: Sequence[Literal["max", "min", "fewest"]] = ()

    @property
    def id(self) -> str:
        return self.metadata.id

    @property
    def phases(self) -> dict[str, Text]:
        """The name of each phase by id, in the order of a turn."""
        phases = (value for value in self.simulate_case.__globals__.values() if isinstance(value, Phase))
        return {phase.id: phase.name for phase in phases if phase.id != START}

    def parse_input(self, text: str) -> tuple[Case, Parser]:
        parser = Parser(TokenStream(text))
        case = self.read_input(parser)
        parser.expect_end()
        return case, parser

    def count_violations(self, text: str) -> int | None:
        """Return the number of violations found by parsing `text`, without solving it, or None if parsing fails."""
        try:
            return len(self.parse_input(text)[1].problems)
        except InputError:
            return None

    def evaluate_input(self, text: str) -> Evaluation:
        """Parse, solve and validate `text`. Simulation may find further violations, or raise `InputError`."""
        case, parser = self.parse_input(text)
        cost, problems = self.estimate_cost(case, parser), parser.problems
        try:
            answer = self.fast_solver(case) if self.fast_solver else None
            if answer is None:
                simulation = self._create_simulation(case, cost, ())
                answer = simulation.run_to_completion()
                problems += simulation.problems.values()
        except InputError as error:
            raise _prepend_violation(problems, parser.build_error(error.id, error.message)) from None
        return Evaluation(format_answer(answer), problems, cost, isinstance(answer, list))

    def estimate_cost(self, case: Case, parser: Parser) -> int:
        return self.cost_model(case) if self.cost_model else COST_PER_TOKEN * parser.position

    def exceeds_reference_budget(self, cost: int) -> bool:
        """Return whether an input of this `cost` is too slow for a query puzzle's naive `simulate_case`."""
        return self.metadata.kind == "queries" and cost > _MAX_QUERY_COST

    def start_simulation(self, text: str, mistakes: Sequence[Mistake] = ()) -> Simulation:
        """Start a simulation of `text` with the reference solution, mutated by any `mistakes`."""
        case, parser = self.parse_input(text)
        return self._create_simulation(case, self.estimate_cost(case, parser), mistakes)

    def iterate_steps(self, text: str, mistakes: Sequence[Mistake] = ()) -> Iterator[Step]:
        return self.start_simulation(text, mistakes).iterate_steps(self.parse_scene(text).legend)

    def parse_scene(self, text: str) -> Scene:
        return self.build_scene(self.parse_input(text)[0])

    def get_mistake(self, id: str) -> Mistake:
        for mistake in self.mistakes:
            if mistake.id == id.lower():
                return mistake
        message = Text(
            f"{self.id} has no mistake {id!r}. `banrye list {self.id}` shows them all.",
            f"{self.id}에는 그런 실수가 없습니다: {id!r}. `banrye list {self.id}` 명령으로 목록을 볼 수 있습니다.",
        )
        raise BanryeError("unknown_mistake", message)

    def _create_simulation(self, case: Case, cost: int, mistakes: Sequence[Mistake]) -> Simulation:
        if not (mistakes or self.edits):
            return Simulation(self.simulate_case(case))
        from banrye.kit.mutants import compile_reference_mutant  # deferred for `solve`'s start-up

        edit_sets = [self.edits, *(mistake.edits for mistake in mistakes)]
        mutant = compile_reference_mutant(self.simulate_case, tuple(tuple(edits.items()) for edits in edit_sets))
        if mistakes:
            mutant.fuel = _BASE_FUEL + _FUEL_PER_COST * cost
        return Simulation(mutant.simulate_case(case), is_mutant=bool(mistakes))


def _prepend_violation(problems: Sequence[Notice], error: InputError) -> InputError:
    """Prefix `error` with the first of `problems`, since a violated bound or guarantee is its likeliest cause."""
    return InputError(error.id, problems[0].message + error.message) if problems else error
