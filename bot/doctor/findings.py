"""What a check can say."""

from enum import StrEnum
from typing import NamedTuple


class Verdict(StrEnum):
    FINE = "ok"
    # Worth knowing, but the bot works.
    NOTE = "note"
    FAULT = "MEND"


class Finding(NamedTuple):
    verdict: Verdict
    text: str


def fine(text: str) -> Finding:
    return Finding(Verdict.FINE, text)


def note(text: str) -> Finding:
    return Finding(Verdict.NOTE, text)


def fault(text: str) -> Finding:
    return Finding(Verdict.FAULT, text)
