"""One thing that an effect does to dice, damage or a score."""

from typing import Literal, get_args

from rules.engine.catalogue import Part
from rules.now.catalogue.amounts import NOTHING, Amount
from rules.now.catalogue.vocabulary import Pool, What, When, Who

_EVENTS = {
    "heal": "heals {by}",
    "harm": "{by} {name} damage",
    "condition": "{name}",
    "cure": "ends {name}",
    "immune": "immune to {name}",
    "free attack": "free attacks: {by}",
    "push": "pushed {by} feet",
    "succeed": "succeeds without a roll",
    "explode": "dice explode on {by}+ {name}",
    "exploding dice": "sixes that explode once: {by}",
    "reroll": "reroll dice showing up to {by}",
    "substitute": "roll {name} instead",
    "pool": "gains a {name} pool",
    "refill": "more {name} dice back each day: {by}",
}
_WHEN = {
    "melee": "in melee",
    "ranged": "at range",
    "not attacking": "except attacks",
    "opposed": "when opposed",
    "ambush": "for the ambush turn",
    "target unaware": "against an unaware target",
    "prone": "while prone",
    "hit": "when hit",
    "missed": "when missed",
    "dropped": "at 0 HEALTH",
}


class Change(Part):
    what: What
    by: Amount = NOTHING
    # A percentage is of the old figure, so 150 adds half.
    how: Literal["add", "set", "percent"] = "add"
    # The condition, damage type, attribute or pool that `what` speaks of. SOAK is natural unless
    # named "armor", or "unarmored" if it never adds to armor. "environmental" dice never stack.
    name: str = ""
    who: Who = "self"
    # All of these must hold.
    when: tuple[When, ...] = ()
    # One of these must be in play: an attribute, skill, exploit, modifier or damage type, or
    # the sort of roll: "initiative", "damage" or "disease".
    only: tuple[str, ...] = ()
    # A circumstance that only the table can judge, so the bot has to be told.
    situation: str = ""

    @property
    def in_dice(self) -> bool:
        return self.what in get_args(Pool)

    def __str__(self) -> str:
        words = [
            "" if self.who == "self" else f"{self.who}:",
            self._core(),
            f"({' or '.join(self.only)})" if self.only else "",
            *(_WHEN.get(when, when) for when in self.when),
            self.situation,
        ]
        return " ".join(" ".join(words).split())

    def _core(self) -> str:
        if self.what in _EVENTS:
            unnamed = "a condition" if self.what == "cure" else ""
            return _EVENTS[self.what].format(by=self.by, name=self.name or unnamed)
        if self.how == "percent":
            return f"{self.what} × {self.by}%"
        figure = str(self.by)
        if self.in_dice and "dice" not in figure:
            figure = f"{figure}d6" if self.by.plain else f"({figure})d6"
        if self.name and self.what == "damage":
            figure += f" {self.name}"
        if self.how == "set":
            return f"{self.what} set to {figure}"
        return f"{self.what} {'' if self.by.times < 0 else '+'}{figure}"
