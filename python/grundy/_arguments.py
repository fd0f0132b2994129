"""Python values as the library takes them."""

from __future__ import annotations

import operator
from typing import Any, TypedDict

from . import _native


class Effort(TypedDict, total=False):
    """The bounds that every call takes as keywords. `memory` is in bytes."""

    threads: int | None
    limit: int | None
    memory: int | None
    reference: bool


def natural(value: Any, name: str) -> int:
    """An integer that is 0 or more. A float such as `1e6` passes while it is exact."""
    if isinstance(value, float) and value.is_integer() and abs(value) <= 2**53:
        value = int(value)
    try:
        number = operator.index(value)
    except TypeError:
        raise ValueError(f"{name} must be an exact integer such as 10**6, not {value!r}") from None
    if number < 0:
        raise ValueError(f"{name} cannot be negative; use 0 or more")
    return number


def count(value: Any, name: str) -> int:
    """A natural number that fits in 64 bits."""
    number = natural(value, name)
    if number >= 2**64:
        raise ValueError(f"{name} must be below 2^64; use less")
    return number


def optional_count(value: Any, name: str) -> int | None:
    return None if value is None else count(value, name)


def spelled(value: Any) -> str:
    """A set or a position as the command line takes it: text, a number or several numbers."""
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return _native.decimal(natural(value, "a number"))
    try:
        return _native.decimal(operator.index(value))
    except TypeError:
        pass
    try:
        return ",".join(map(spelled, value))
    except TypeError:
        raise ValueError(f"give text, an integer or a list of integers, not {value!r}") from None


def kind(outcomes: bool, misere: bool) -> str:
    return "misere" if misere else "outcome" if outcomes else "grundy"


def effort(bounds: Effort, *, inline: bool = False) -> _native.Effort:
    for name in bounds.keys() - Effort.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {name!r}")
    return _native.Effort(
        count(bounds.get("threads") or 0, "threads"),
        optional_count(bounds.get("limit"), "limit"),
        optional_count(bounds.get("memory"), "memory"),
        bool(bounds.get("reference")),
        inline,
    )
