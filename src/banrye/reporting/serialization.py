"""Serializes results and replays as JSON."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from banrye.model.errors import BanryeError
from banrye.model.steps import Step
from banrye.model.text import Text
from banrye.version import VERSION


def serialize_value(value: object) -> Any:
    """Convert `value` to dicts, lists, numbers and strings, with each `Text` in the current locale."""
    if isinstance(value, Text):
        return str(value)
    if is_dataclass(value):
        return {field.name: serialize_value(getattr(value, field.name)) for field in fields(value) if field.repr}
    if isinstance(value, Mapping):
        return {key: serialize_value(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [serialize_value(item) for item in value]
    return value


def format_json(puzzle_id: str | None, result: object) -> str:
    """Return ASCII-only JSON, which is valid in any console's code page."""
    return json.dumps({"puzzle": puzzle_id, "version": VERSION, **serialize_value(result)})


def format_error_json(error: BanryeError) -> str:
    return json.dumps({"error": {"id": error.id, "message": str(error.message)}})


def stream_replay_json(puzzle_id: str, answer: str | None, steps: Iterable[Step]) -> Iterator[str]:
    """Yield the chunks of one JSON object, with one step on each line."""
    yield format_json(puzzle_id, {"answer": answer, "steps": []}).removesuffix("]}")
    for index, step in enumerate(steps):
        step_data: dict[str, object] = {
            "turn": step.turn,
            "phase": step.phase,
            "caption": str(step.caption),
            "grids": dict(step.grids),
            "marks": [mark._asdict() for mark in step.marks],
            "values": dict(step.values),
        }
        if step.labels:
            step_data["labels"] = [cell._asdict() | {"text": str(label)} for cell, label in step.labels.items()]
        if step.arrows:
            step_data["arrows"] = [cell._asdict() | {"direction": arrow} for cell, arrow in step.arrows.items()]
        yield (",\n" if index else "\n") + json.dumps(step_data, separators=(",", ":"))
    yield "\n]}\n"
