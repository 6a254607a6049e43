"""Emits check violations from inside a Python solution. It runs on PyPy 3.9, and cannot import banrye."""

import json
import operator
import sys
from typing import Any

_STDOUT = sys.stdout  # the solution may replace `sys.stdout`


def emit_violation(kind: str, expression: str, value: object = 0, size: int = 0) -> None:
    print("\x1fv" + json.dumps([kind, 0, expression, 0, value, size]), end="\x03", file=_STDOUT, flush=True)


def create_checker(sites: list[tuple[str, str, str]]) -> Any:
    """Each of `sites` is a kind of violation, the text of an operand, and that of the expression to report."""

    def check_operand(site_index: int, operand: Any) -> Any:
        kind, operand_text, expression = sites[site_index]
        is_zero_divisor = kind == "division" and isinstance(operand, (int, float)) and operand == 0
        if operand is None:
            emit_violation("null", operand_text)
        elif is_zero_divisor or (kind == "empty" and hasattr(operand, "__len__") and len(operand) == 0):
            emit_violation(kind, expression)
        return SubscriptProxy(operand, expression) if kind == "index" else operand

    return check_operand


class SubscriptProxy:
    """Replaces `container` in one subscript, and emits a violation if the index or the key is invalid."""

    def __init__(self, container: Any, expression: str) -> None:
        self.container, self.expression = container, expression

    def __getitem__(self, key: Any) -> Any:
        return self.apply_operation(operator.getitem, key)

    def __setitem__(self, key: Any, item: Any) -> None:
        self.apply_operation(operator.setitem, key, item)

    def __delitem__(self, key: Any) -> None:
        self.apply_operation(operator.delitem, key)

    def apply_operation(self, operation: Any, key: Any, *item: Any) -> Any:
        try:
            return operation(self.container, key, *item)
        except IndexError:
            emit_violation("index", self.expression, repr(key), len(self.container))
            raise
        except KeyError:
            emit_violation("key", self.expression, repr(key))
            raise
