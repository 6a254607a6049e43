"""Statement-level profiling of one run, which finds a hotspot or an infinite loop."""

from collections import Counter
from dataclasses import dataclass

from banrye.instrumentation.sampling import emit_sampled_source, parse_samples
from banrye.languages import parse_code
from banrye.model.program import CompileError, Limits, Program
from banrye.source.tree import Node, SyntaxTree

_MIN_HOTSPOT_FRACTION = 0.5
_MIN_TOTAL_TICKS = 10


@dataclass
class Profile:
    tree: SyntaxTree
    self_ticks: Counter[Node]  # excluding nested statements
    last_entry_ticks: dict[Node, int]  # the tick of each statement's latest start

    def get_line(self, node: Node) -> int:
        return self.tree.get_line_number(node.start)

    def get_time_fraction(self, node: Node) -> float:
        """Return the fraction of all ticks spent in `node`, including nested statements but excluding callees."""
        return (
            sum(ticks for inner, ticks in self.self_ticks.items() if node.contains_node(inner))
            / self.self_ticks.total()
        )

    def find_hotspot(self) -> Node:
        """Return the smallest statement with at least half of the ticks, or else the loop with the most."""
        if candidates := [
            node for node in self.last_entry_ticks if self.get_time_fraction(node) >= _MIN_HOTSPOT_FRACTION
        ]:
            return min(candidates, key=lambda node: len(node.text))
        return max((node.loop or node for node in self.last_entry_ticks), key=self._count_loop_ticks)

    def _count_loop_ticks(self, node: Node) -> int:
        """Return the ticks of the loop `node`, excluding nested loops."""
        return sum(ticks for inner, ticks in self.self_ticks.items() if (inner.loop or inner) is node)

    def find_infinite_loop(self) -> Node | None:
        """Return a loop whose body started in the second half of the run, although the loop itself did not."""
        recent = {node for node, tick in self.last_entry_ticks.items() if 2 * tick > self.self_ticks.total()}
        unfinished_loops = [node.loop for node in recent if node.loop and node.loop not in recent]
        return max(unfinished_loops, key=lambda loop: (self.last_entry_ticks.get(loop, 0), loop.start), default=None)


def profile_program(program: Program, text: str, limits: Limits, seconds: float) -> Profile | None:
    """Profile the first `seconds` on the input `text`. Return None if the build fails or the run is too short."""
    if not (tree := program.code and parse_code(program.code)):
        return None
    try:
        variant = program.build_variant(emit_sampled_source(tree, seconds))
    except CompileError:
        return None
    run = variant.run_isolated(text, Limits(2 * seconds + 1, limits.memory_mb, is_speculative=True))
    samples = parse_samples(tree, run.stderr)
    self_ticks = Counter({node: ticks for node, (ticks, _) in samples.items()})
    profile = Profile(tree, self_ticks, {node: entry_tick for node, (_, entry_tick) in samples.items()})
    return profile if self_ticks.total() >= _MIN_TOTAL_TICKS else None
