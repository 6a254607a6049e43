"""Implements the part of py-tree-sitter's API that banrye uses on web-tree-sitter, since Pyodide lacks it."""

import json
import re
import sys
from dataclasses import dataclass, field
from types import ModuleType
from typing import NamedTuple

from banrye.browser.host import Toolchain


class Point(NamedTuple):
    row: int


@dataclass(eq=False, repr=False)
class Node:
    source: bytes
    parent: Node | None
    type: str
    field_name: str | None
    start_byte: int
    end_byte: int
    start_point: Point
    end_point: Point
    is_named: bool
    is_missing: bool
    has_error: bool
    children: list[Node] = field(default_factory=list)

    @property
    def text(self) -> bytes:
        return self.source[self.start_byte : self.end_byte]

    @property
    def is_error(self) -> bool:
        return self.type == "ERROR"

    @property
    def named_children(self) -> list[Node]:
        return [child for child in self.children if child.is_named]

    @property
    def prev_named_sibling(self) -> Node | None:
        previous_siblings = self.parent.children[: self.parent.children.index(self)] if self.parent else []
        return next((sibling for sibling in reversed(previous_siblings) if sibling.is_named), None)

    def field_name_for_child(self, index: int) -> str | None:
        return self.children[index].field_name

    def children_by_field_name(self, name: str) -> list[Node]:
        return [child for child in self.children if child.field_name == name]

    def child_by_field_name(self, name: str) -> Node | None:
        return next(iter(self.children_by_field_name(name)), None)


class Tree(NamedTuple):
    root_node: Node


class Parser(NamedTuple):
    toolchain: Toolchain
    grammar: str

    def parse(self, source: bytes) -> Tree:
        """Non-ASCII bytes are replaced, so that JavaScript's character offsets equal the byte offsets in `source`."""
        path: list[Node] = []  # from the root to the latest node
        rows = json.loads(self.toolchain.parse_source(self.grammar, re.sub(rb"[^\0-~]", b"_", source).decode()))
        for depth, type_name, field_name, start, end, start_row, end_row, *flags in rows:
            parent = path[depth - 1] if depth else None
            path[depth:] = [
                Node(source, parent, type_name, field_name, start, end, Point(start_row), Point(end_row), *flags)
            ]
            if parent:
                parent.children.append(path[-1])
        return Tree(path[0])


def install_tree_sitter_adapter(toolchain: Toolchain) -> None:
    modules: dict[str, dict[str, object]] = {
        "tree_sitter": {"Node": Node, "Language": str, "Parser": lambda grammar: Parser(toolchain, grammar)},
        "tree_sitter_c": {"language": lambda: "c"},
        "tree_sitter_cpp": {"language": lambda: "cpp"},
    }
    for name, members in modules.items():
        vars(sys.modules.setdefault(name, ModuleType(name))).update(members)
