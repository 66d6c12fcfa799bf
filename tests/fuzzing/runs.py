"""Trying cases, and cutting down those that fail."""

import random
import traceback
from pathlib import Path

from rules.core.errors import RuleError

ROOT = Path(__file__).parents[2]
READ, REFUSED = "read", "refused"
MOST_CUTS = 300


def case_of(target, seed, number):
    """Any one case can be made again without those before it."""
    return target.make(random.Random(f"{seed} {number}"))


def outcome_of(target, case):
    """READ, REFUSED, or else the kind of error and the last line of the project that it left."""
    try:
        target.read(*case)
    except RuleError as error:
        return REFUSED if str(error).strip() else "A refusal gives no reason"
    except Exception as error:
        frames = traceback.extract_tb((error.__cause__ or error).__traceback__)
        frames = [*traceback.extract_tb(error.__traceback__), *frames]
        ours = [each for each in frames if _is_ours(each.filename)][-1]
        return f"{type(error).__name__} at {Path(ours.filename).relative_to(ROOT)}:{ours.lineno}"
    return READ


def _is_ours(filename):
    return Path(filename).is_relative_to(ROOT) and "site-packages" not in filename


def shortened(target, case):
    """A case with less input that fails in the same place."""
    *fixed, text = case
    fault, size, tries = outcome_of(target, case), len(text), MOST_CUTS
    while size := size // 2:
        at = 0
        while at < len(text) and tries:
            tries -= 1
            shorter = text[:at] + text[at + size :]
            if outcome_of(target, (*fixed, shorter)) == fault:
                text = shorter
            else:
                at += size
    return *fixed, text
