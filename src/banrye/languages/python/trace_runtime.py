"""Emits trace events from inside a Python solution. It runs on PyPy 3.9, and cannot import banrye."""

from __future__ import annotations

import atexit
import json
import os
import sys
import threading
from collections import deque
from collections.abc import Iterable
from itertools import islice
from typing import Any

_SEQUENCES = (list, tuple, deque, bytearray, bytes)
_MAX_NESTING = 6  # of containers within containers, which can form a cycle
_UNLIMITED_DEPTH = 1 << 30
_INTEGER_LIMIT = 1 << 63


def serialize_value(value: Any, max_side: int, max_length: int, level: int = 0) -> Any:
    """Return `value` as a `TraceValue`. The limits are those of `TraceConfig`."""
    if type(value) is list and level < _MAX_NESTING:  # the most common case
        return _serialize_items(value[:max_length], max_side, max_length, level)
    if isinstance(value, int):
        return int(value) if abs(value) < _INTEGER_LIMIT else None
    if isinstance(value, float):
        return int(value) if value.is_integer() and abs(value) < _INTEGER_LIMIT else None
    if isinstance(value, str):
        return ord(value) if len(value) == 1 else list(map(ord, value[:max_length]))
    if level == _MAX_NESTING or value is None or callable(value):
        return None
    if isinstance(value, dict):
        entries = ((format_key(key), item) for key, item in islice(value.items(), max_length))
        return {key: serialize_value(item, max_side, max_length, level + 1) for key, item in entries if key}
    if fields := _get_fields(value):
        return {name: serialize_value(item, max_side, max_length, level + 1) for name, item in fields.items()}
    if isinstance(value, (set, frozenset)):
        return sorted(
            (serialize_value(item, max_side, max_length, level + 1) for item in islice(value, max_length)), key=repr
        )
    if type(value).__module__ == "numpy":
        return serialize_value(value.tolist(), max_side, max_length, level)
    if not isinstance(value, _SEQUENCES):
        return None
    return _serialize_items(list(islice(value, max_length)), max_side, max_length, level)


def _serialize_items(items: list[Any], max_side: int, max_length: int, level: int) -> list[Any]:
    for item in items:
        if type(item) is not int or not -_INTEGER_LIMIT < item < _INTEGER_LIMIT:
            break
    else:
        return items
    return [
        serialize_value(item, max_side, max_side, level + 1)
        for item in items[: max_side if _is_matrix(items) else max_length]
    ]


def _is_matrix(items: list[Any]) -> bool:
    return isinstance(items[-1], list) and len(items[-1]) > 8


def format_key(key: Any) -> str | None:
    parts = key if isinstance(key, tuple) else (key,)
    if all(isinstance(part, int) for part in parts):
        return ",".join(str(int(part)) for part in parts)
    return key if isinstance(key, str) and key.isidentifier() else None


def _get_fields(value: Any) -> dict[str, Any]:
    value_type = type(value)
    if value_type.__module__ != "__main__" and not value_type.__module__.startswith("banrye."):
        return {}
    names = (
        getattr(value_type, "_fields", None) or getattr(value_type, "__slots__", None) or getattr(value, "__dict__", ())
    )
    return {name: getattr(value, name, None) for name in names}


class Frame:
    """An active call. The probes set `line` and `loop_depth` before each statement that can call another function."""

    __slots__ = "base_depth", "caller", "function", "line", "loop_depth"

    def __init__(self, function: str, caller: Frame | None) -> None:
        self.function, self.caller, self.line, self.loop_depth = function, caller, 0, 0
        self.base_depth: int = caller.base_depth + caller.loop_depth if caller else 0  # the depth outside its own loops


class Tracer:
    def __init__(self, setting: str) -> None:
        config = [int(field) for field in setting.split()] or [-1] * 6  # the fields of a `TraceConfig`
        self.max_depth, self.max_side, self.max_length, self.window_start, self.window_end, self.max_events = config
        # Probes skip every event that is deeper than this.
        self.depth_limit = _UNLIMITED_DEPTH if self.window_start <= 0 < self.window_end else self.max_depth
        self._coarse_count = 0
        self._thread = threading.local()
        self._active_counts: dict[str, int] = {}
        self._last_emitted: dict[str, Any] = {}
        self._events: list[Any] = []
        atexit.register(self._flush_events)

    def enter_function(self, function: str) -> Frame:
        frame = self._thread.frame = Frame(function, getattr(self._thread, "frame", None))
        frame.base_depth += bool(active_count := self._active_counts.get(function, 0))
        self._active_counts[function] = active_count + 1
        return frame

    def leave_function(self, frame: Frame) -> None:
        self._thread.frame = frame.caller
        self._active_counts[frame.function] -= 1

    def record_event(
        self, frame: Frame, is_iteration_start: int, line: int, loop_depth: int, names: Iterable[str] | None
    ) -> None:
        """`names` are the variables that the statement can have changed, or None for all."""
        lines, caller = [line], frame.caller
        while caller:
            lines.append(caller.line)
            caller = caller.caller
        changed = self._collect_changes(frame, sys._getframe(1), names)
        self._events.append([is_iteration_start, lines[::-1], frame.base_depth + loop_depth, changed])
        self._coarse_count += frame.base_depth + loop_depth <= self.max_depth
        self.depth_limit = (
            _UNLIMITED_DEPTH if self.window_start <= self._coarse_count < self.window_end else self.max_depth
        )
        if len(self._events) >= self.max_events:
            self.depth_limit = -1

    def _collect_changes(self, frame: Frame, python_frame: Any, names: Iterable[str] | None) -> dict[str, Any]:
        changed = {}
        scopes = [("", python_frame.f_globals), *[(f"{frame.function}:", python_frame.f_locals)] * bool(frame.function)]
        for prefix, variables in scopes:
            for name in list(variables) if names is None else names:
                if name in variables and not name.startswith("__"):
                    value = serialize_value(variables[name], self.max_side, self.max_length)
                    if value != self._last_emitted.get(prefix + name):
                        changed[prefix + name] = self._last_emitted[prefix + name] = value
        return changed

    def _flush_events(self) -> None:
        text = "".join("\x1ft" + json.dumps(event, separators=(",", ":")) + "\x03" for event in self._events)
        os.write(1, text.encode())
