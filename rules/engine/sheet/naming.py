"""What a typed name means on a sheet: a field, a skill, or too near a field to tell."""

import re
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from rules.core.errors import RuleError
from rules.core.names import fold, suggestion, tidy_name
from rules.engine.sheet.spelling import (
    LONGEST_KEY,
    is_short_for,
    key_of,
    quoted,
    slips_for,
    unquoted,
)

if TYPE_CHECKING:
    from rules.engine.sheet.base import Sheet

INSISTED = re.compile(r"skill\s*:\s*(.+)", re.IGNORECASE | re.DOTALL)
NOT_A_FIELD = " It is not a field, so I took it for a skill. Other text goes after “Notes:”."
FOR_NOTES = ("note", "background", "backstory", "bio", "description", "secrets", "gm notes")
FOR_GEAR = ("gear", "inventory", "equipment", "items", "belongings", "possessions")
# Words around a number's name: those that change nothing, that mean what is left of it, and that
# mean something worked out from it.
_SAME = "maximum|max|total|base|full|ranks?|score|stat|attribute|attr|value|rating|points|pts|level"
_LEFT = "current|curr?|remaining|left"
_OTHER = "modifier|mod|bonus|dice|pool|core|check|save|temp"
_AROUND = {
    words: re.compile(rf"(?:{words})?(.+?)(?:{words})?")
    for words in (_SAME, f"{_LEFT}|{_SAME}", f"{_OTHER}|{_LEFT}|{_SAME}")
}


class NearMiss(RuleError):
    """A name that may be meant as a field, and so is not taken for a skill unasked."""

    def __init__(self, typed: str, doubt: str) -> None:
        super().__init__(f"{doubt} If it is a skill, write {quoted(f'Skill: {typed}')}.")


class Meaning(NamedTuple):
    name: str
    is_skill: bool = False
    # The name as it was typed, if it is not one of the field's own.
    guessed_from: str = ""


class Vocabulary:
    """The names that one game's sheets know, by their keys."""

    def __init__(self, kind: "type[Sheet]") -> None:
        self.blank = kind().fields()
        self.numbers = {name for name, value in self.blank.items() if value.isdecimal()}
        aliases = {key_of(alias): name for alias, name in kind.aliases.items()}
        others = {**dict.fromkeys(FOR_NOTES, "Notes"), **kind.synonyms}
        self.synonyms = {key_of(word): name for word, name in others.items()}
        self.fields = {
            key: name
            for key, name in aliases.items()
            if name in self.blank and key not in self.synonyms
        } | {key_of(name): name for name in self.blank}
        self.skills = {key: name for key, name in aliases.items() if name not in self.blank}
        self.skills |= {key_of(name): name for name in kind.suggested_skills}
        self.not_fields = {key_of(word): reason for word, reason in kind.not_fields.items()}
        self.spellings = self.synonyms | self.fields

    def field(self, typed: str) -> Meaning | None:
        """Also as `Strength (STR)`, `strength_rank` or `current HP`."""
        keys = [key_of(half) for half in typed.removesuffix(")").split("(", 1)]
        exact = {self.fields.get(key) for key in keys}
        if len(exact) == 1 and (name := exact.pop()):
            return Meaning(name)
        if key_of(typed) in self.skills:
            return None
        guessed = set(map(self._guess, keys))
        name = guessed.pop() if len(guessed) == 1 else None
        return Meaning(name, guessed_from=typed) if name else None

    def _guess(self, key: str) -> str | None:
        if name := self.spellings.get(key):
            return name
        same, left, _ = (self.spellings.get(bare) for bare in _bare(key))
        if same or not left:
            return same if same in self.numbers else None
        pools = (self.fields.get(f"{each}left") for each in (_bare(key)[1], key_of(left)))
        return next(filter(None, pools), left if left in self.numbers else None)

    def doubt(self, typed: str) -> str:
        """Why a name that is no field should not be taken for a skill, if there is a reason."""
        words = [each for each in re.split(r"[\s_():/]+", typed) if each]
        key, bare = key_of(typed), _bare(key_of(typed))[-1]
        first = key_of(words[0]) if words else ""
        for each in (key, bare, first if first in FOR_GEAR else ""):
            if reason := self.not_fields.get(each):
                return reason
        slips = {bare, *slips_for(bare, self.spellings), *slips_for(key, self.spellings)}
        slips |= {each for each in self.fields if each[0] == bare[:1] and is_short_for(bare, each)}
        near = [name for spelling, name in self.spellings.items() if spelling in slips]
        inside = [word for word in words if key_of(word) in self.fields]
        near += [self.fields[key_of(w)] for w in inside if inside[1:] or _stands_out(w, typed)]
        names = list(dict.fromkeys(near))[:2]
        return f"{quoted(typed)} is not a field. Did you mean {' or '.join(names)}?" if near else ""

    def book_skill_like(self, name: str) -> str:
        key = key_of(name)
        near = [] if key in self.skills else slips_for(key, self.skills)
        return self.skills[near[0]] if near else ""


def _bare(key: str) -> list[str]:
    return [found[1] if (found := each.fullmatch(key)) else key for each in _AROUND.values()]


def _stands_out(word: str, typed: str) -> bool:
    """STR in `STR damage` is the field, where Speed in `Speed Reading` is only a word."""
    return word.isupper() and (len(word) == 3 or not typed.isupper())


@cache
def vocabulary_of(kind: "type[Sheet]") -> Vocabulary:
    return Vocabulary(kind)


class Naming:
    """The names on one sheet: its game's, and the skills that it holds."""

    def __init__(self, kind: "type[Sheet]", skills: Iterable[str] = ()) -> None:
        self.words = vocabulary_of(kind)
        self._aliases, self._is_free_form = kind.aliases, kind.is_free_form
        self._held = {fold(name): name for name in skills}
        self._at_first = set(self._held.values())

    def held(self, typed: str) -> str | None:
        return self._held.get(fold(typed[:LONGEST_KEY]))

    def hold(self, skill: str) -> None:
        self._held.setdefault(fold(skill), skill)

    def known(self, typed: str) -> Meaning | None:
        """A field, a skill that the sheet holds, or one in the book."""
        typed = unquoted(typed.strip())
        if typed in self.words.blank:
            return Meaning(typed)
        if skill := self.held(typed):
            return Meaning(skill, is_skill=True)
        if field := self.words.field(typed):
            return field
        if skill := self.words.skills.get(key_of(typed)):
            stays = fold(typed) == fold(skill) and fold(skill) not in self._aliases
            return Meaning(tidy_name(typed) if stays else skill, is_skill=True)
        return None

    def meaning(self, typed: str) -> Meaning:
        """Any other name is a new skill. A near miss for a field has to be marked `Skill:`."""
        if known := self.known(typed):
            return known
        if insisted := INSISTED.fullmatch(typed.strip()):
            return self._insisted(tidy_name(unquoted(insisted[1])))
        name = tidy_name(unquoted(typed.strip()))
        if self._is_free_form:
            return Meaning(name, is_skill=True)
        is_specialty = key_of(re.split("[(:]", name)[0]) in self.words.skills
        if not is_specialty and (doubt := self.words.doubt(name)):
            raise NearMiss(name, doubt)
        # Numbered skills are meant to be that much alike.
        held = {key_of(each): each for each in sorted(self._at_first)}
        if key_of(name).isalpha() and (near := slips_for(key_of(name), held)):
            raise NearMiss(name, f"The sheet has {held[near[0]]}. Did you mean that?")
        return Meaning(name, is_skill=True)

    def hint(self, meaning: Meaning) -> str:
        """For a new skill whose value is no rating, and that may be meant as a field."""
        is_new = meaning.is_skill and key_of(meaning.name) not in self.words.skills
        if not is_new or meaning.name in self._at_first:
            return ""
        if key_of(meaning.name) == "name":
            return " To change a name, use /character rename."
        return suggestion(meaning.name, self.words.blank) or NOT_A_FIELD

    def _insisted(self, name: str) -> Meaning:
        if name in self.words.blank:
            raise RuleError(f"{name} is a field of the sheet, so no skill can have that name.")
        known = self.known(name)
        return known if known and known.is_skill else Meaning(name, is_skill=True)
