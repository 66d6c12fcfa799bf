"""Feed the parsers mangled input. It fails if anything but a RuleError comes out."""

import argparse
import itertools
import math
import random
import signal
import time
from collections import Counter

from tests.fuzzing.runs import READ, REFUSED, case_of, outcome_of, shortened
from tests.fuzzing.targets import TARGETS

SECONDS_FOR_A_CASE = 5


def give_up(*_):
    raise TimeoutError(f"still at work after {SECONDS_FOR_A_CASE} seconds")


def fuzz(target, seed, seconds, numbers):
    """How often each outcome came up, and the first case of each fault."""
    counts, firsts, end = Counter(), {}, time.monotonic() + seconds
    for number in itertools.takewhile(lambda _: time.monotonic() < end, numbers):
        case = case_of(target, seed, number)
        signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS_FOR_A_CASE)
        outcome = outcome_of(target, case)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        counts[outcome] += 1
        if outcome not in (READ, REFUSED):
            firsts.setdefault(outcome, (number, case))
    return counts, firsts


def main():
    parser = argparse.ArgumentParser("scripts/fuzz", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"part of a name: {', '.join(TARGETS)}")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    limit = parser.add_mutually_exclusive_group()
    limit.add_argument("--seconds", type=float, default=60, help="in all (default: 60)")
    limit.add_argument("--count", type=int, help="cases for each parser")
    limit.add_argument("--case", type=int, help="run only this case, and show its traceback")
    asked = parser.parse_args()
    names = [name for name in TARGETS if any(part in name for part in asked.parts or [""])]
    if not names:
        parser.error("no parser has such a name")
    if asked.case is not None:
        for name in names:
            print(name, ascii(case := case_of(TARGETS[name], asked.seed, asked.case)))
            TARGETS[name].read(*case)
        return 0
    signal.signal(signal.SIGVTALRM, give_up)
    print(f"Seed {asked.seed}")
    faults, seconds = 0, math.inf if asked.count else asked.seconds / len(names)
    for name in names:
        numbers = range(asked.count) if asked.count else itertools.count()
        counts, firsts = fuzz(TARGETS[name], asked.seed, seconds, numbers)
        print(f"{name:<30}{counts[READ]:>9,} read{counts[REFUSED]:>9,} refused", flush=True)
        for fault, (number, case) in firsts.items():
            case = case if fault.startswith("Timeout") else shortened(TARGETS[name], case)
            print(f"  {fault}, {counts[fault]:,} times. --case {number}: {case!a:.300}")
        faults += len(firsts)
    return bool(faults)


if __name__ == "__main__":
    raise SystemExit(main())
