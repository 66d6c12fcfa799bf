"""A cursor over the text of a roll."""

import re

from rules.core.errors import NotationError
from rules.dice.notation import limits

# One character for one, so that a place in the tidied text is the same place in the typed text.
_LOOKALIKES = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},  # full-width ASCII
    **{code: code + 32 for code in range(ord("A"), ord("Z") + 1)},
    **{code: code - 0xFEE0 + 32 for code in range(0xFF21, 0xFF3B)},  # full-width capitals
    **dict.fromkeys(map(ord, "−–—‒‐‑"), ord("-")),
    **dict.fromkeys(
        map(ord, "`\t\n\r\u00a0\u2009\u200b\u200e\u200f\u2060\u202f\u3000\ufeff"), ord(" ")
    ),
    **dict.fromkeys(map(ord, "×✕✖"), ord("*")),
    ord("➕"): ord("+"),
    ord("÷"): ord("/"),
}
# Anything after a space but a sign, a number or a plain target.
_WORD = re.compile(r" (?![-+*/<=\d ]|>(?!>)|vs \d)|,|^ *[a-z]{2}")


def tidy(typed: str) -> str:
    """Lower case, with the signs that phones and PDFs substitute put back."""
    is_plain = typed.isascii() and typed.isprintable() and "`" not in typed
    return typed.lower() if is_plain else typed.translate(_LOOKALIKES)


def token(pattern: str) -> re.Pattern[str]:
    """A pattern that may have spaces before it."""
    return re.compile(f" *(?:{pattern})", re.ASCII)


class Scanner:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.text = tidy(typed)
        self.position = 0
        # Most rolls have none, and are spared the search for each.
        self.has_words = " " in self.text and _WORD.search(self.text) is not None

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Step over the pattern if it comes next."""
        found = pattern.match(self.text, self.position)
        if found:
            self.position = found.end()
        return found

    def as_typed(self, found: re.Match[str], group: int | str = 1) -> str:
        """Someone's own words, in their own case."""
        return " ".join(self.typed[found.start(group) : found.end(group)].split())

    def sees(self, pattern: re.Pattern[str]) -> bool:
        return pattern.match(self.text, self.position) is not None

    def number(self, digits: str) -> int:
        """The number just taken."""
        if len(digits) > limits.DIGITS:
            reason = f"A number can have at most {limits.DIGITS} digits."
            raise self.error(reason, self.text.rfind(digits, 0, self.position))
        return int(digits)

    def error(self, reason: str, position: int | None = None) -> NotationError:
        """An error that points at the first thing written from `position` on."""
        rest = self.text[self.position if position is None else position :]
        return NotationError(reason, self.typed, len(self.text) - len(rest.lstrip(" ")))
