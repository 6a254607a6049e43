"""The declarators of C, C++ and Java, from which the parser fills the symbol table."""

from banrye.languages.c_family.raw_tree import RawNode, get_field_text

_INNERMOST_TYPES = ("identifier", "field_identifier", "qualified_identifier", "structured_binding_declarator")


def unwrap_declarator(declarator: RawNode) -> list[RawNode]:
    """Return the declared name, and then each declarator around it, innermost first: `a`, `a[2]`, `*a[2]`."""
    inner = declarator.child_by_field_name("declarator") or next(iter(declarator.named_children), None)
    return (
        [*unwrap_declarator(inner), declarator] if inner and declarator.type not in _INNERMOST_TYPES else [declarator]
    )


def get_qualified_name(function: RawNode) -> str:
    """Return the name in a function's definition or prototype, or "" if `function` is neither."""
    layers = (layer for each in function.children_by_field_name("declarator") for layer in unwrap_declarator(each))
    signature = next((layer for layer in layers if layer.type == "function_declarator"), None)
    return get_field_text(signature, "declarator") if signature else get_field_text(function, "name")


def get_function_name(function: RawNode) -> str:
    return get_qualified_name(function).split("::")[-1].strip()


def find_constructor_argument(declarator: RawNode) -> RawNode | None:
    """Return `n` of `vector<int> row(n)`, which the grammar reads as a function with a parameter of type `n`."""
    parameters = declarator.child_by_field_name("parameters")
    parts = parameters.named_children[0].named_children if parameters and parameters.named_children else []
    return parts[0] if [part.type for part in parts] == ["type_identifier"] else None
