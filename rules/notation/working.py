"""Writing out a sum with the faces that fell, in Discord's markdown."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.notation.throw import Thrown, values_of
from rules.notation.tree import Brackets, Expression, Noted, Pool, Product, Sum


class Style(NamedTuple):
    """`quote` is applied to what users wrote; a pool of over `most_faces` shows only its total."""

    quote: Callable[[str], str] = str
    most_faces: int = 10_000


def signed(number: int) -> str:
    return str(number) if number >= 0 else f"−{-number}"


def write(node: Expression, thrown: Iterator[Thrown], style: Style) -> str:
    """`thrown` gives the pools in the order in which they were written."""
    match node:
        case Pool():
            return _write_pool(next(thrown), style)
        case int():
            return str(node)
        case Sum(terms):
            text = "".join(
                [f" {'+' if sign > 0 else '−'} {write(t, thrown, style)}" for sign, t in terms]
            )
            return text[3:] if terms[0][0] > 0 else f"−{text[3:]}"
        case Product(first, rest):
            return write(first, thrown, style) + "".join(
                [f" {'×' if sign == '*' else '÷'} {write(f, thrown, style)}" for sign, f in rest]
            )
        case Brackets(inner):
            return f"({write(inner, thrown, style)})"
        case Noted(inner, note):
            return f"{write(inner, thrown, style)} [{style.quote(note)}]"


def _write_pool(thrown: Thrown, style: Style) -> str:
    pool = thrown.pool
    if len(thrown.faces) > style.most_faces:
        return f"{pool.text} (… {signed(thrown.total)})"
    return f"{pool.text} ({', '.join(_write_dice(thrown))})"


def _write_dice(thrown: Thrown) -> list[str]:
    pool = thrown.pool
    shown = [f"{face}!" if face in pool.explode else signed(face) for face in thrown.faces]
    for place, earlier in thrown.rerolled.items():
        shown[place] = f"{' '.join(map(signed, earlier))} ↻ {shown[place]}"
    if thrown.chains:
        for root, chain in thrown.chains.items():
            shown[root] += "".join([f"+{shown[place]}" for place in chain])
        del shown[pool.count :]
    if pool.hits is not None or pool.minimum is not None or pool.maximum is not None:
        _mark_values(thrown, shown)
    for place in thrown.dropped:
        shown[place] = f"~~{shown[place]}~~"
    return shown


def _mark_values(thrown: Thrown, shown: list[str]) -> None:
    pool = thrown.pool
    for place, value in enumerate(values_of(thrown)):
        if (clamped := pool.clamp(value)) != value:
            shown[place] += f"→{signed(clamped)}"
        if pool.hits is not None and clamped in pool.hits and place not in thrown.dropped:
            shown[place] = f"**{shown[place]}**"
