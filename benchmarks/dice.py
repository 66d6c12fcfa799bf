"""Sweepdice's dice beside d20's, and its odds beside icepool's. Run it with .venv/bin/python."""

import itertools
import platform
import subprocess
import sys
import timeit
from collections.abc import Callable
from statistics import geometric_mean

import d20

import rules

# Each roll as Sweepdice writes it and as d20 does.
ROLLS = {
    "small": ("1d20+5", "1d20+5"),
    "keep": ("4d6kh3", "4d6kh3"),
    "reroll": ("8d6ro<3", "8d6ro<3"),
    "exploding": ("5d6!", "5d6e6"),
    "100 dice": ("100d6", "100d6"),
}
# A depth of 16 is what icepool needs to be within 1e-12 on a d6.
ODDS = {
    "5d6 vs 16": "(5 @ d6).probability('>=', 16)",
    "20d6 vs 70": "(20 @ d6).probability('>=', 70)",
    "100d6 vs 350": "(100 @ d6).probability('>=', 350)",
    "5d6 + 3 luck vs 29": "(5 @ d6 + 3 @ d6.explode(depth=16)).probability('>=', 29)",
    "10d6! vs 45": "(10 @ d6.explode(depth=16)).probability('>=', 45)",
    "4d6kh3 vs 15": "d6.pool(4).highest(3).sum().probability('>=', 15)",
    "50d6kh25 vs 125": "d6.pool(50).highest(25).sum().probability('>=', 125)",
    "10d10cs>=7 vs 4": "(10 @ (d10 >= 7)).probability('>=', 4)",
}
FIRST_CALL = """\
import time
{setup}
start = time.perf_counter()
chance = float({call})
print(time.perf_counter() - start, chance)
"""


def microseconds(*calls: Callable[[], object]) -> list[float]:
    """The best of nine rounds for each call, taken in turn so that both meet the same load."""
    rounds = [[timeit.timeit(call, number=500) / 500 * 1e6 for call in calls] for _ in range(9)]
    return list(map(min, zip(*rounds, strict=True)))


def compare_rolls(title: str, suffix: Callable[[], str]) -> None:
    print(f"\n{title:<22}{'ours µs':>10}{'d20 µs':>12}{'times':>8}")
    ratios = []
    for name, (ours, theirs) in ROLLS.items():
        mine, other = microseconds(
            lambda text=ours: str(rules.roll(text + suffix())),
            lambda text=theirs: str(d20.roll(text + suffix())),
        )
        ratios.append(other / mine)
        print(f"{name:<22}{mine:>10.1f}{other:>12.1f}{ratios[-1]:>8.1f}")
    print(f"{'geometric mean':<44}{geometric_mean(ratios):>8.1f}")


def first_call(setup: str, call: str) -> tuple[float, float]:
    """Microseconds and the answer: the best of seven fresh processes, imports not counted."""
    command = [sys.executable, "-c", FIRST_CALL.format(setup=setup, call=call)]
    runs = [subprocess.check_output(command).split() for _ in range(7)]
    return min(float(run[0]) for run in runs) * 1e6, float(runs[0][1])


def compare_odds(title: str, our_setup: str, their_setup: str) -> None:
    print(f"\n{title:<22}{'ours µs':>10}{'icepool µs':>12}{'times':>8}")
    ratios = []
    for ours, theirs in ODDS.items():
        mine, chance = first_call(our_setup, f"odds({ours!r}).chance")
        other, expected = first_call(their_setup, theirs)
        if abs(chance - expected) > 1e-12:
            raise SystemExit(f"{ours}: we say {chance}, icepool says {expected}")
        ratios.append(other / mine)
        print(f"{ours:<22}{mine:>10.0f}{other:>12.0f}{ratios[-1]:>8.1f}")
    print(f"{'geometric mean':<44}{geometric_mean(ratios):>8.1f}")


if __name__ == "__main__":
    print(f"Python {platform.python_version()} on {platform.machine()}")
    numbers = itertools.count()
    compare_rolls("Rolls, warm cache", str)
    compare_rolls("Rolls, unseen text", lambda: f"+{next(numbers)}")
    ours, theirs = "from rules import odds", "from icepool import d4, d6, d10"
    compare_odds("Odds, new process", ours, theirs)
    # As in a running bot: the code has run before, but on no die that these questions use.
    ours += "\nfor n in range(2, 12): odds(f'{n}d4kh2 + {n}d4! + {n}d4cs>2 + {n}d4 vs 9')"
    theirs += (
        "\nfor n in range(2, 12): (d4.pool(n).highest(2).sum() + n @ d4.explode(depth=2)"
        " + n @ (d4 > 2) + n @ d4).probability('>=', 9)"
    )
    compare_odds("Odds, new question", ours, theirs)
