"""Copies of dataclasses."""

from typing import TypeVar

T = TypeVar("T")


def changed(original: T, **fields: object) -> T:
    """As `dataclasses.replace`, which is too slow for what every command does many times."""
    copy = object.__new__(type(original))
    vars(copy).update(vars(original), **fields)
    return copy
