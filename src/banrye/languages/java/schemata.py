"""Mutant schemata for Java, whose flow analysis rejects much code once it is behind a switch."""

import re

from banrye.languages.c_family.schemata import SwitchSchemata, is_function_body
from banrye.languages.java.tracing import emit_initializer
from banrye.source.probes import Probes
from banrye.source.runtimes import load_runtime
from banrye.source.tree import Node

_BLANK_FINAL = re.compile(r"\bfinal\b(?=[^=;(){]*;)")  # must be assigned exactly once, whatever the switches select


class JavaSchemata(SwitchSchemata):
    startup_seconds, runtime_prefix = 2.0, "Banrye__."
    may_reuse_classes = True  # classes are reset between runs instead of being loaded again
    max_function_tokens = 18_000  # a method is limited to 64 KB of bytecode, and a token takes two or three bytes

    def attach_runtime(self, text: str, **values: int) -> str:
        return _BLANK_FINAL.sub("", text) + load_runtime(__file__, "SchemataRuntime.java", **values)

    def requires_constant(self, declaration: Node, specifiers: str) -> bool:
        return False

    def guard_predicates(self, code: str) -> str:
        handler = "catch (RuntimeException error__) { retry__ = Banrye__.skip_predicate(); }"
        return f"for (boolean retry__ = true; retry__;) try {{ {code} retry__ = false; }} {handler}"

    def emit_probes(self, node: Node) -> Probes:
        """Also initialize each local, and end each body that must return a value with a `throw`."""
        parent = node.parent
        if node.role == "uninitialized":
            locals_ = (each for each in parent.defined_variables if not (each.is_initialized or each.is_constant))
            return "", "".join(emit_initializer(each, parent) for each in locals_ if each.start == node.end)
        if is_function_body(node) and re.search(r"\bvoid\s+main\s*\(", parent.text[: node.start - parent.start]):
            # Otherwise the runner would start a new JVM to reproduce each type of exception.
            return "try ", " catch (RuntimeException error__) { System.exit(1); }"
        if is_function_body(node) and parent.type != "void":
            return super().emit_probes(node)[0], " throw new Error();"
        if node.is_block and parent.kind == "lambda" and re.search(r"\breturn\s*[^\s;]", node.text):
            return "if (1 > 0) ", " throw new Error();"
        return super().emit_probes(node)
