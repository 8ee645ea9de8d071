"""Typed records as JSON's plain data, and back. Reading checks every type."""

import re
from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin
from zlib import crc32


class RecordError(ValueError):
    """The data is not the record that was asked for."""


def to_data(value: Any) -> Any:
    if isinstance(value, dict):
        return value if _is_texts(value) else {key: to_data(each) for key, each in value.items()}
    if hasattr(value, "_asdict"):
        return to_data(value._asdict())
    return list(map(to_data, value)) if isinstance(value, list | tuple) else value


def from_data[Record](kind: type[Record], data: object, parameter: type = NoneType) -> Record:
    """`parameter` is the type that a generic record's variable stands for."""
    record: Record = _reader(cast("Any", kind), parameter)(data)
    return record


def stamp(*texts: object) -> str:
    """Eight characters that change when the words do, but not with markup or spacing."""
    words = re.sub(r"<[^<>]*>|\s", "", "|".join(map(str, texts)))
    return f"{crc32(words.encode(errors='replace')):08x}"


@cache
def _reader(kind: Any, parameter: type) -> Callable[[Any], Any]:
    base, arguments = get_origin(kind) or kind, get_args(kind)
    if isinstance(kind, TypeVar):
        return _reader(parameter, parameter)
    if base is Any:
        return lambda data: data
    if base is Literal:
        return lambda data: _checked(data, data in arguments)
    if hasattr(base, "_fields"):
        return lambda data: _record(base, data, parameter)
    if not arguments:
        return lambda data: _checked(data, type(data) is base)
    if arguments == (str, str):
        return lambda data: _checked(data, type(data) is dict and _is_texts(data))
    read = _reader(arguments[base is dict], parameter)
    if base in (Union, UnionType):
        return lambda data: None if data is None else read(data)
    if base is dict:
        return lambda data: {
            key: read(each) for key, each in _checked(data, type(data) is dict).items()
        }
    return lambda data: base(map(read, _checked(data, type(data) is list)))


def _record(kind: Any, data: Any, parameter: type) -> Any:
    if type(data) is list:
        data = dict(zip(kind._fields, data, strict=False))
    types, required = kind.__annotations__, kind._fields - kind._field_defaults.keys()
    _checked(data, type(data) is dict and required <= data.keys())
    return kind(**{key: _reader(types[key], parameter)(data[key]) for key in types if key in data})


def _is_texts(data: dict[str, object]) -> bool:
    """The editor has hundreds of inputs, so these are not gone through one by one."""
    return set(map(type, data.values())) <= {str}


def _checked(data: Any, fits: bool) -> Any:
    if not fits:
        raise RecordError(f"unexpected {type(data).__name__}")
    return data
