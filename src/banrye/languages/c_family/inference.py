"""Type inference for C, C++ and Java, as far as is needed to write edits that compile."""

from banrye.source.expressions import COMPARISONS
from banrye.source.tree import Node, SyntaxTree
from banrye.source.types import NUMBER_TYPES, get_element_type, get_field_types

_ELEMENT_GETTERS = frozenset("front back top at get peek poll pop getFirst getLast pollFirst pollLast".split())  # noqa: SIM905
_LIBRARY_RETURN_TYPES = {
    "size": "int",
    "length": "int",
    **dict.fromkeys(("empty", "isEmpty", "contains", "equals"), "bool"),
}


def assign_types(root: Node, tree: SyntaxTree, return_types: dict[str, str]) -> None:
    """Set `type` on each node under `root`, children first. `return_types` covers the program's own functions."""
    for node in reversed(list(root.walk_subtree())):
        node.type = node.type if node.kind == "function" else _infer_type(node, tree, return_types)


def _infer_type(node: Node, tree: SyntaxTree, return_types: dict[str, str]) -> str:
    types = [operand.type for operand in node.operands]
    match node.kind:
        case "number":
            return "int"
        case "boolean":
            return "bool"
        case "name":
            return node.variable.type if node.variable else ""
        case "binary" | "unary" if node.operator in (*COMPARISONS, "&&", "||", "!"):
            return "bool"
        case "binary" | "unary" if types and set(types) <= set(NUMBER_TYPES):
            return max(types, key=len)
        case "parenthesized":
            return max(types, key=len, default="")
        case "index":
            return get_element_type(types[0])
        case "member":
            name = node.children[-1].text
            if node.children[0].text == "this" and (variable := tree.get_scope(node.start).get(name)):
                return variable.type
            return get_field_types(types[0], tree).get(name, "int" if name == "length" else "")
        case "call" if node.callee in ("min", "max", "abs") and len(types) > 1:
            return types[1]
        case "call" if node.children[0].kind == "member" and node.callee in _ELEMENT_GETTERS:
            return get_element_type(node.children[0].children[0].type)
        case "call":
            return return_types.get(node.callee) or _LIBRARY_RETURN_TYPES.get(node.callee, "")
    return ""
