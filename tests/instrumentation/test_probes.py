"""The traversal that inserts probes."""

import pytest

from banrye.languages import parse_code
from banrye.model.program import SourceCode
from banrye.source.probes import NO_PROBES, insert_probes
from banrye.source.text_edit import apply_edits


def instrument_constructor(body, is_probed):
    """Return the Java constructor `body`, with `<` before and `>` after each node that `is_probed` accepts."""
    prefix, suffix = "class A { A() { ", " } }"
    tree = parse_code(SourceCode("java", prefix + body + suffix))
    edits = insert_probes(tree, tree.root, lambda node: ("<", ">") if is_probed(node) else NO_PROBES)
    return apply_edits(tree.text, edits).removeprefix(prefix).removesuffix(suffix)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("f();g();", "<f();><g();>"),
        ("while (a) if (b) f();", "<while (a) { <if (b) { <f();> }> }>"),
        ("if (a) { f(); }", "<if (a) { <f();> }>"),
        ("while (a);", "<while (a){ <;> }>"),
        ("super(); f();", "super(); <f();>"),
    ],
)
def test_probes_enclose_each_statement(body, expected):
    assert instrument_constructor(body, lambda node: node.is_statement) == expected


def test_only_bodies_with_probes_get_braces():
    text = instrument_constructor("if (a) f(); else if (b) g();", lambda node: node.role == "else")
    assert text == "if (a) f(); else { <if (b) g();> }"
