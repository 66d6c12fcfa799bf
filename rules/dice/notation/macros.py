"""Saved rolls, written `$name`, read in place while a roll is parsed."""

import re
from collections.abc import Callable, Mapping

from rules.core.errors import NotationError, RuleError
from rules.core.names import suggestion
from rules.dice.notation import limits
from rules.dice.notation.scanner import Scanner
from rules.dice.notation.tree import Line

NAME = r"[^\W\d]\w{0,31}"
# A sheet's field, written `@Stealth`, is read as a macro is. Its key keeps the `@`.
MACRO = re.compile(rf" *(?:\$|(?=@))(@?{NAME})(?!\w)")
FIELD = re.compile(rf"@{NAME}")


def macro_name(typed: str) -> str:
    name = typed.strip().removeprefix("$").lower()
    if not re.fullmatch(NAME, name):
        raise RuleError(
            "A macro's name is one word of up to 32 letters, digits and _, like sneak_2."
        )
    return name


def fields_in(text: str, value_of: Callable[[str], str | None]) -> dict[str, str]:
    """The fields that the text names, and that those name in turn."""
    found: dict[str, str] = {}
    names = FIELD.findall(text)
    for name in names:
        if name.lower() not in found and (value := value_of(name[1:])):
            found[name.lower()] = value
            names += FIELD.findall(value)
    return found


class Macros:
    """The macros that one message can use, and a guard against those that never end."""

    def __init__(
        self, saved: Mapping[str, str], read: Callable[[str, "Macros"], list[Line]]
    ) -> None:
        self._saved = saved
        self._read = read
        self._open: list[str] = []
        self._room = limits.CHARACTERS
        # Brackets and macros that are open; each costs the parser stack.
        self.depth = 0
        # Inside `floor`, `ceil` or `round`.
        self.divides_exactly = False
        # Another reading is being tried, for which no third is looked for.
        self.is_a_trial = False

    def for_a_trial(self) -> "Macros":
        trial = Macros(self._saved, self._read)
        trial.is_a_trial = True
        return trial

    def take(self, scanner: Scanner) -> list[Line] | None:
        """The rolls of the macro that comes next, if one does."""
        if not (found := scanner.take(MACRO)):
            return None
        name = found[1].lower()
        if fault := self._fault(name):
            raise scanner.error(fault, found.start())
        self._open.append(name)
        self._room -= len(self._saved[name])
        self.depth += 1
        try:
            return self._read(self._saved[name], self)
        except NotationError as error:
            reason = (
                error.reason if error.reason.startswith("In $") else f"In ${name}: {error.reason}"
            )
            raise NotationError(reason, error.text, error.position) from None
        finally:
            self._open.pop()
            self.depth -= 1

    def _fault(self, name: str) -> str | None:
        if name not in self._saved and name.startswith("@"):
            return f"Your active character has no number called {name[1:]}."
        if name not in self._saved:
            hint = suggestion(f"${name}", [f"${each}" for each in self._saved])
            return f"There is no macro ${name}.{hint or ' In chat, /macro save makes one.'}"
        if name in self._open:
            loop = " → ".join(f"${each}" for each in [*self._open[self._open.index(name) :], name])
            return f"A macro cannot use itself: {loop}."
        if self.depth >= limits.BRACKETS:
            return f"Macros and brackets can go {limits.BRACKETS} deep at most."
        if len(self._saved[name]) > self._room:
            return f"The macros in a roll can come to at most {limits.CHARACTERS:,} characters."
        return None


class NotedMacros(dict[str, str]):
    """Saved macros that note which of them a roll has used."""

    def __init__(self, saved: Mapping[str, str]) -> None:
        super().__init__(saved)
        self.used: dict[str, str] = {}

    def __getitem__(self, name: str) -> str:
        return self.used.setdefault(name, super().__getitem__(name))
