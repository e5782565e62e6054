"""Requests, and how they are written to the stream."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from decimal import Decimal, InvalidOperation
from typing import Any, TypedDict

Cost = Decimal | int | str | float
"""An amount of money. A float counts by its shortest form, so 0.1 is one tenth."""

StrPath = str | os.PathLike[str]


class Request(TypedDict, total=False):
    """The keywords of `admit` and `check`. One that is None is left out."""

    task: str | None
    action: str | None
    tool: str | None
    input: Mapping[str, Any] | None
    cwd: StrPath | None
    other_dirs: Sequence[StrPath] | None
    remote: bool | None
    context: Mapping[str, Any] | None
    cost: Cost | None
    task_id: str | None
    confidence: float | None


@dataclass(frozen=True, slots=True)
class Usage:
    """A model call's tokens. The counts do not overlap: input leaves out both cache counts."""

    model: str
    input: int = 0
    output: int = 0
    cache_read: int = 0
    cache_write: int = 0


def encode_line(op: str, members: Mapping[str, Any]) -> bytes:
    """Return the line for an op. It raises if a value has no JSON form."""
    if "op" in members:
        raise ValueError('a request has no key "op"')
    given = {key: value for key, value in members.items() if value is not None}
    if op != "admit":  # The command reads a line with no op fastest.
        given["op"] = op
    is_local_call = "tool" in given and op != "schema" and not given.get("remote")
    if is_local_call:
        # The command stays where it started, while this program may change its directory.
        given["cwd"] = os.path.abspath(given["cwd"]) if "cwd" in given else os.getcwd()
    if "cost" not in given:
        return f"{encode(given)}\n".encode()
    cost = _number(given.pop("cost"))
    separator = "," if given else ""
    return f'{encode(given)[:-1]}{separator}"cost":{cost}}}\n'.encode()


def encode(value: object) -> str:
    """Return JSON in which a Decimal is a number with all of its digits."""
    try:
        return _ENCODER.encode(value)
    except _HasDecimal:
        return _encode_with_decimals(value)


class _HasDecimal(Exception):
    """Leaves the standard encoder, which cannot write a Decimal as a number."""


def _plain(value: object) -> object:
    if isinstance(value, Decimal):
        raise _HasDecimal
    if isinstance(value, Usage):
        return asdict(value)
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a {type(value).__name__} has no JSON form")


_ENCODER = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=_plain)


def _encode_with_decimals(value: object) -> str:
    if isinstance(value, Decimal):
        return _number(value)
    if isinstance(value, Mapping):
        members = [f"{_key(key)}:{_encode_with_decimals(item)}" for key, item in value.items()]
        return "{" + ",".join(members) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join(map(_encode_with_decimals, value)) + "]"
    return _ENCODER.encode(value)


def _key(key: object) -> str:
    return _ENCODER.encode(key if isinstance(key, str) else _ENCODER.encode(key))


def _number(value: object) -> str:
    if isinstance(value, float):
        value = float.__repr__(value)
    if isinstance(value, bool) or not isinstance(value, Decimal | int | str):
        raise TypeError(f"a {type(value).__name__} is not an amount")
    try:
        number = Decimal(value)
    except InvalidOperation:
        raise ValueError(f"{value!r} is not a number") from None
    if not number.is_finite():
        raise ValueError(f"{value!r} is not a finite number")
    return str(number)
