"""Arithmetic on spreads. A spread maps each total to the number of ways of rolling it.

The counts are exact integers. Only dice that explode have no last total: their spreads are
rounded to PRECISION bits, which drops the tail where it no longer matters.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from operator import mul

Spread = dict[int, int]

PRECISION = 64
# Packing costs about as much for each slot as three turns of a double loop.
PACKING_COST = 3
# With so few faces in a pool, counting exactly is quicker than doubling and rounding.
FEW_FACES = 200


def mapped(spread: Spread, change: Callable[[int], int]) -> Spread:
    result: Spread = defaultdict(int)
    for total, ways in spread.items():
        result[change(total)] += ways
    return result


def combined(one: Spread, other: Spread, operation: Callable[[int, int], int]) -> Spread:
    result: Spread = defaultdict(int)
    for left, left_ways in one.items():
        for right, right_ways in other.items():
            result[operation(left, right)] += left_ways * right_ways
    return result


def rounded(spread: Spread) -> Spread:
    excess = max(sum(spread.values()).bit_length() - PRECISION, 0)
    return {total: kept for total, ways in spread.items() if (kept := ways >> excess)}


def mixed(parts: Iterable[tuple[int, Spread]]) -> Spread:
    """One of several spreads, each chosen with a weight on the scale of 2**PRECISION."""
    result: Spread = defaultdict(int)
    for weight, spread in parts:
        out_of = sum(spread.values())
        for total, ways in spread.items():
            result[total] += ways * weight // out_of
    return rounded(result)


def added(one: Spread, other: Spread) -> Spread:
    """Written as the digits of two huge numbers, spreads add by one multiplication in C."""
    low, slots = min(one) + min(other), max(one) + max(other) - min(one) - min(other) + 1
    if len(one) * len(other) <= PACKING_COST * slots:
        return combined(one, other, int.__add__)
    width = bytes_for(sum(one.values()) * sum(other.values()))
    number = pack(one, width)
    return unpack(number * (number if other is one else pack(other, width)), width, low)


def bytes_for(ways: int) -> int:
    return ways.bit_length() // 8 + 1


def pack(spread: Spread, width: int) -> int:
    totals = range(min(spread), max(spread) + 1)
    digits = [spread.get(total, 0).to_bytes(width, "little") for total in totals]
    return int.from_bytes(b"".join(digits), "little")


def unpack(number: int, width: int, low: int) -> Spread:
    raw, read = number.to_bytes(bytes_for(number), "little"), int.from_bytes
    digits = [read(raw[at : at + width], "little") for at in range(0, len(raw), width)]
    return {total: ways for total, ways in enumerate(digits, low) if ways}


def repeated(die: Spread, count: int) -> Spread:
    """The exact sum of `count` such dice.

    As polynomials Q = P**n, so Q'P = nP'Q, which gives each count from the ones before it.
    """
    if count <= 1:
        return die if count else {0: 1}
    low = min(die)
    first, *rest = [die.get(face, 0) for face in range(low, max(die) + 1)]
    sides, ways = len(rest), [first**count]
    weighted = [(count + 1) * step * each for step, each in enumerate(rest, 1)]
    for k in range(1, count * sides + 1):
        earlier = ways[: -sides - 1 : -1]
        ways.append(
            (sum(map(mul, weighted, earlier)) - k * sum(map(mul, rest, earlier))) // (k * first)
        )
    return {total: each for total, each in enumerate(ways, low * count) if each}


def fair_dice(count: int, faces: range) -> Spread:
    """As `repeated`, where P = (1 - x**s) / (1 - x) leaves three terms and a mirror image."""
    sides = len(faces)
    slots = count * (sides - 1) + 1
    ways = [0] * sides + [1]
    for k in range((slots - 1) // 2):
        back = k - sides
        step = (k + count) * ways[-1] + (back + 1 - count * sides) * ways[k + 1]
        ways.append((step + (slots - 1 - back) * ways[k]) // (k + 1))
    half = ways[sides:]
    return dict(enumerate(half + half[: slots // 2][::-1], count * faces.start))


def repeated_rounded(die: Spread, count: int) -> Spread:
    """The sum of `count` dice whose spread is already rounded, by doubling."""
    if count <= 1:
        return die if count else {0: 1}
    half = repeated_rounded(die, count // 2)
    whole = rounded(added(half, half))
    return rounded(added(whole, die)) if count % 2 else whole


def chained(stops: Spread, explodes: Spread) -> Spread:
    """The total of one die and of all the dice that its explosions add."""
    out_of = sum(stops.values()) + sum(explodes.values())
    # The totals so far of the chains that are still exploding, and of every such point passed.
    going, passed = {0: 1 << PRECISION}, defaultdict[int, int](int)
    while going:
        for total, ways in going.items():
            passed[total] += ways
        going = combined(going, explodes, int.__add__)
        going = {total: ways // out_of for total, ways in going.items() if ways >= out_of}
    return rounded(added(passed, stops))


def explosions(count: int, explodes: int, out_of: int) -> Iterator[tuple[int, int]]:
    """Each number of dice that `count` dice can add by exploding, with its weight."""
    extra, ways, total = 0, (out_of - explodes) ** count, out_of**count
    while (weight := (ways << PRECISION) // total) or extra * (
        out_of - explodes
    ) < count * explodes:
        yield extra, weight
        ways, total = ways * (count + extra) // (extra + 1) * explodes, total * out_of
        extra += 1


def exploded(stops: Spread, explodes: Spread, count: int) -> Spread:
    """The total of `count` dice and of all that they add."""
    if len(explodes) > 1:
        return repeated_rounded(chained(stops, explodes), count)
    # With one exploding face, it is that face so many times, plus a last throw for each die.
    ((face, ways),) = explodes.items()
    bursts: Spread = defaultdict(int)
    for extra, weight in explosions(count, ways, ways + sum(stops.values())):
        bursts[face * extra] += weight
    ends = (
        repeated(stops, count)
        if count * len(stops) <= FEW_FACES
        else repeated_rounded(stops, count)
    )
    return rounded(added(rounded(bursts), rounded(ends)))


def mean(spread: Spread) -> float:
    return sum(map(mul, spread, spread.values())) / sum(spread.values())
