"""Writing out a sum with the faces that fell, in Discord's markdown."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.dice.notation.tree import Call, Counted, Expression, Group, Noted, Pool, Product, Sum
from rules.dice.rolling.pool import Thrown, values_of


class Style(NamedTuple):
    """`quote` is applied to what users wrote; a pool of over `most_faces` shows only its total."""

    quote: Callable[[str], str] = str
    most_faces: int = 10_000


def signed(number: int) -> str:
    return str(number) if number >= 0 else f"−{-number}"


_FACES = {face: signed(face) for face in range(-1, 101)}


def write(node: Expression, thrown: Iterator[Thrown], style: Style) -> str:
    """`thrown` gives the pools in the order in which they were written."""
    if isinstance(node, Pool):
        return _write_pool(next(thrown), style)
    if isinstance(node, int):
        return str(node)
    if isinstance(node, Sum):
        text = ""
        for plus_or_minus, term in node.terms:
            sign = (" + " if plus_or_minus > 0 else " − ") if text else "−" * (plus_or_minus < 0)
            text += sign + write(term, thrown, style)
        return text
    if isinstance(node, Product):
        text = write(node.first, thrown, style)
        for sign, factor in node.rest:
            text += (" × " if sign == "*" else " ÷ ") + write(factor, thrown, style)
        return text
    if isinstance(node, Counted):
        return write(node.count, thrown, style) + write(node.pool, thrown, style)
    if isinstance(node, Group):
        return _write_group(node, [write(each, thrown, style) for each in node.items], next(thrown))
    inner = write(node.inner, thrown, style)
    if isinstance(node, Noted):
        return f"{inner} [{style.quote(node.note)}]"
    return f"{node.function}({inner})" if isinstance(node, Call) else f"({inner})"


def _write_group(group: Group, items: list[str], totals: Thrown) -> str:
    for place in totals.dropped:
        # Markdown cannot strike out what is struck out already.
        items[place] = f"~~{items[place].replace('~~', '')}~~"
    listed = ", ".join(items)
    return f"{group.function}({listed})" if group.function else f"{{{listed}}}{group.rule.text}"


def _write_pool(thrown: Thrown, style: Style) -> str:
    pool = thrown.pool
    if len(thrown.faces) > style.most_faces:
        return f"{pool.text} (… {signed(thrown.total)})"
    return f"{pool.text} ({', '.join(_write_dice(thrown))})"


def _write_dice(thrown: Thrown) -> list[str]:
    pool = thrown.pool
    shown = list(
        map(_FACES.__getitem__ if pool.faces.stop <= 101 and not pool.own else signed, thrown.faces)
    )
    if pool.explode:
        for place, face in enumerate(thrown.faces):
            if face in pool.explode:
                shown[place] += "!"
    for place, earlier in thrown.rerolled.items():
        shown[place] = " ↻ ".join([*map(signed, earlier), shown[place]])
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
        elif clamped in pool.misses and place not in thrown.dropped:
            shown[place] = f"__{shown[place]}__"
