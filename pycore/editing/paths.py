"""Read and replace a value deep in the lesson's immutable records, by a dotted path."""

from dataclasses import is_dataclass, replace
from typing import Any

from pycore.content.lesson import OF_LESSON, Lesson, Step

# The only parts of the lesson's data that a path can reach. The recorded values are not among them.
HYPOTHETICAL_DATA = ("denominators", "narrowing", "samples", "left_out")


def field_name(step: Step, path: str) -> str:
    return path.removeprefix(OF_LESSON) if path.startswith(OF_LESSON) else f"{step.name}.{path}"


def value_at(lesson: Lesson, step: Step, at: str, key: str) -> int | float | str:
    record: Any = lesson if at.startswith(OF_LESSON) else step
    for part in (*_parts(at), key):
        record = _child(record, part)
    if not isinstance(record, int | float | str):
        raise KeyError(key)
    return record


def with_values(lesson: Lesson, step: Step, at: str, values: dict[str, Any]) -> tuple[Lesson, Step]:
    if at.startswith(OF_LESSON):
        return _replaced(lesson, _parts(at), values), step
    return lesson, _replaced(step, _parts(at), values)


def _parts(at: str) -> list[str]:
    match at.split("."):
        case ["lesson", data, *rest] if data in HYPOTHETICAL_DATA:
            return [data, *rest]
        case ["presets", name]:
            return ["presets", name, "inputs"]
        case ["start" | "given" as name]:
            return [name]
    raise KeyError(at)


def _child(record: Any, key: str) -> Any:
    return record[key] if isinstance(record, dict) else getattr(record, key)


def _replaced(record: Any, parts: list[str], values: dict[str, Any]) -> Any:
    if parts:
        values = {parts[0]: _replaced(_child(record, parts[0]), parts[1:], values)}
    if isinstance(record, dict):
        return record | values
    if is_dataclass(record) and not isinstance(record, type):
        return replace(record, **values)
    return record._replace(**values)
