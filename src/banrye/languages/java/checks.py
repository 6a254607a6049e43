"""Run-time checks on one line of a Java program. They call CheckRuntime.java."""

from collections.abc import Iterator

from banrye.source.crashes import encode_check_site
from banrye.source.probes import wrap_node
from banrye.source.runtimes import load_runtime
from banrye.source.text_edit import TextEdit, apply_edits
from banrye.source.tree import Node, SyntaxTree

_NONEMPTY_METHODS = {  # these throw or return null on an empty collection
    *("pop", "peek", "poll", "remove", "element", "first", "last"),
    *(verb + end for verb in ("get", "peek", "poll", "remove") for end in ("First", "Last")),
}
_KEYED_METHODS = {"get", "set", "remove", "charAt"}  # the first argument is an index or a key


def emit_checked_source(tree: SyntaxTree, line: int) -> str:
    return f"{apply_edits(tree.text, _generate_checks(tree, line))}\n{load_runtime(__file__, 'CheckRuntime.java')}"


def _generate_checks(tree: SyntaxTree, line: int) -> Iterator[TextEdit]:
    variable_names = {variable.name for variable in tree.variables}
    for index, access in enumerate(node for node in tree.nodes if line in tree.get_line_range(node)):
        if not (receiver := _find_receiver(access)) or not _is_object_expression(receiver, variable_names):
            continue
        site = encode_check_site("null", line, receiver.text)
        yield from wrap_node(receiver, f"BanryeCheck.checkReceiver({index}, {site}, ", ")")
        if access.kind == "index" or (access.callee in _KEYED_METHODS and len(access.children) > 1):
            sites = f"{encode_check_site('index', line, access.text)}, {encode_check_site('key', line, access.text)}"
            yield from wrap_node(access.children[1], f"BanryeCheck.checkKey({index}, {sites}, ", ")")
        elif access.callee in _NONEMPTY_METHODS:
            site = encode_check_site("empty", line, access.text)
            yield from wrap_node(receiver, f"BanryeCheck.checkNonempty({site}, ", ")")


def _find_receiver(node: Node) -> Node | None:
    """Return the expression that `node` dereferences. A method call counts once, as the call and not as its callee."""
    if node.kind == "loop":
        return node.children[0].find_child("sequence")
    if node.kind == "call":
        return node.children[0].children[0] if node.children[0].kind == "member" else None
    is_callee = node.parent.kind == "call" and node.is_first_child
    return node.children[0] if node.kind in ("index", "member") and not is_callee else None


def _is_object_expression(receiver: Node, variable_names: set[str]) -> bool:
    """Return False for `this`, `super`, and a name that may be a class."""
    if receiver.kind in ("name", "member"):
        return receiver.text.split(".")[-1].strip() in variable_names
    return receiver.text not in ("this", "super")
