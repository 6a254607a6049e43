"""The profiling pass: a probe before each statement records that it is running, and a timer samples the record."""

from banrye.instrumentation.events import EventKind, read_events
from banrye.languages import get_language
from banrye.source.probes import NO_PROBES, insert_probes
from banrye.source.text_edit import apply_edits
from banrye.source.tree import Node, SyntaxTree

_TICKS_PER_SECOND, _TICKS_PER_REPORT = 100, 10
_SAMPLED_KINDS = ("expression", "declaration", "if", "loop", "jump")


def emit_sampled_source(tree: SyntaxTree, duration_seconds: float) -> str:
    """Return the text of a build that emits samples, and exits after `duration_seconds`."""
    language = get_language(tree.language_id)
    probes = {
        node: (language.sample_probe_template.format(index) + tree.get_separator(node), "")
        for index, node in enumerate(tree.statements)
        if node.kind in _SAMPLED_KINDS
    }
    return language.attach_sampler(
        apply_edits(tree.text, insert_probes(tree, tree.root, lambda node: probes.get(node, NO_PROBES))),
        statement_count=len(tree.statements) + 1,  # C has no empty array
        ticks_per_second=_TICKS_PER_SECOND,
        ticks_per_report=_TICKS_PER_REPORT,
        max_ticks=int(duration_seconds * _TICKS_PER_SECOND),
    )


def parse_samples(tree: SyntaxTree, stderr: str) -> dict[Node, list[int]]:
    """Return, for each statement that ran, the ticks spent in it and the tick of its latest start, in source order."""
    latest = {index: ticks for index, *ticks in read_events(stderr, EventKind.SAMPLE)}
    return {tree.statements[index]: latest[index] for index in sorted(latest)}
