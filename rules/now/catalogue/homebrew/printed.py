"""Reading a stat block as the book prints it, into the fields of a creature.

Line breaks mean nothing: a PDF adds its own, and a command's option takes them all out.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator

from rules.core.errors import RuleError
from rules.engine.homebrew import fields as f
from rules.engine.homebrew.kinds import Pasted
from rules.engine.sheet.spelling import Choices
from rules.now.catalogue.homebrew import shared as s
from rules.now.catalogue.homebrew.creatures import ATTACK, BOOK_TECHNIQUES, GOODS, read_attack
from rules.now.catalogue.homebrew.effects import ATTRIBUTES, DAMAGE_TYPES
from rules.now.catalogue.objects import CLASSIFICATIONS

LONGEST_BLOCK, LONGEST_ITEM = 10_000, 50
# What only a hero's block has. Each is a field of the sheet, and of no creature.
OF_A_HERO = {"HERITAGE": "Heritage", "CAREERS": "Careers", "AGE": "Age"}
_FIGURES = "SPEED", "CLIMB", "SWIM", "CARRY", "HEALTH", "DEFENSE", "MENTAL DEFENSE", "SOAK"
_DICE = "INITIATIVE", "PERCEPTION", "NATURAL DAMAGE"
_LISTS = "RESISTANCES", "VULNERABILITIES", "SKILLS", "EQUIPMENT", "MODIFICATIONS", "TECHNIQUES"
_TITLES = "MOVEMENT", "ATTACKS", "ABILITIES"
_WORDS = (*ATTRIBUTES, "TECH", *_FIGURES, *_DICE, *_LISTS, *_TITLES, *OF_A_HERO, "JUMP", "SIZE")
_HEADING = re.compile(
    r"(?<![\w\[])((?:(?:HERITAGE|CAREER|UNIVERSAL|ATTRIBUTE) )?EXPLOITS|HEIGHT|WEIGHT|"
    + "|".join(re.escape(each) for each in sorted(_WORDS, key=len, reverse=True))
    + r")(?![\w\]]):?"
)
# An attribute is a heading only before its score. So is SOAK, and not in `+2 SOAK against`.
_SCORE = re.compile(r" ?(?:[0-9]|[—–-](?![0-9]))")
_TYPE = re.compile(
    rf"\b({'|'.join(s.SIZES)}|huge) ((?:semi-)?sentient) (\w+)[;:,]? "
    r"level [0-9]+ \(([0-9,.]+) XP\)",
    re.IGNORECASE,
)
_TECHNIQUE = re.compile(r"([^\W\d][^()\[\];,]{2,40}?) \((?:([0-5]) chi[^()]*|(automatic)[^()]*)\)")
_STANCE = re.compile(r"\S+ Stance \[\w+\]|\((?:[0-9]+ chi points?|none required)\)")
_ROMAN = {"I": 1, "II": 2, "III": 3, "IV": 4, "V": 5}


def is_a_stat_block(text: str) -> bool:
    return bool(re.search(r"INITIATIVE\W{1,6}[0-9]{1,2}d6", text)) and "HEALTH" in text


def _tidy(text: str) -> str:
    text = re.sub(r"(?<=[a-z])-\n(?=[a-z])(?!sentient)|\u00ad\n?", "", text.replace("\r", ""))
    text = unicodedata.normalize("NFKC", text.replace("′", "'").replace("’", "'"))
    return " ".join(re.sub(r"[*#\\\x00-\x1f]", lambda e: " " * e[0].isspace(), text).split())


def _sections(text: str) -> Iterator[tuple[str, str]]:
    """Each heading with what follows it. The first has none."""
    starts = [
        each
        for each in _HEADING.finditer(text)
        if each[1] not in (*ATTRIBUTES, "TECH", *_FIGURES, *_DICE) or _SCORE.match(text, each.end())
    ]
    yield "", text[: starts[0].start()] if starts else text
    for found, following in zip(starts, [*starts[1:], None], strict=False):
        yield found[1], text[found.end() : following.start() if following else None].strip()


class _Reader:
    def __init__(self, exploits: Choices) -> None:
        self.name, self.fields, self.left_out = "", dict[str, str](), list[str]()
        self._exploits = exploits

    def leave(self, text: str, about: str = "") -> None:
        if re.search(r"\w", text := text.strip(" ,;")):
            self.left_out.append(f"{about} {text}".strip())

    def add(self, heading: str, value: object) -> None:
        self.fields[heading] = "; ".join(filter(None, (self.fields.get(heading), str(value))))

    def read(self, heading: str, text: str) -> None:
        if not heading:
            self._top(text)
        elif heading in (*ATTRIBUTES, "TECH"):
            self._score(heading, text)
        elif heading in (*_FIGURES, *_DICE, "JUMP"):
            self._figure(heading, text)
        elif heading.endswith("EXPLOITS"):
            self._list(text, self._exploit, self._exploits)
        elif heading == "TECHNIQUES":
            self._techniques(text)
        elif heading in ("RESISTANCES", "VULNERABILITIES"):
            self._by_damage(heading.capitalize(), text)
        elif heading == "SKILLS":
            self._list(text, self._skill)
        elif heading in ("EQUIPMENT", "MODIFICATIONS"):
            self._list(text, lambda each: self.add("Equipment", each), GOODS)
        elif heading == "SIZE" or heading in OF_A_HERO:
            self._of_a_hero(OF_A_HERO.get(heading, "Size"), text)
        else:
            self.leave(text, heading * (heading not in _TITLES))

    def _top(self, text: str) -> None:
        if found := _TYPE.search(text):
            self.fields |= {"Size": found[1], "Sentience": found[2]}
            self.fields["XP"] = re.sub(r"\D", "", found[4])
            if found[3].capitalize() in CLASSIFICATIONS:
                self.fields["Type"] = found[3]
            else:
                self.leave(found[3])
            self.leave(text[found.end() :])
            text = text[: found.start()]
        name = text.partition(" - ")[0].strip()
        if len(name) <= LONGEST_ITEM:
            self.name, text = name.title() if name.isupper() else name, text.partition(" - ")[2]
        self.leave(text)

    def _score(self, name: str, text: str) -> None:
        """The book gives some twice."""
        found = re.match(r"(?:([0-9]{1,3})(?: \([0-9]+d6\))?|[—–-])", text)
        assert found is not None
        earlier = s.scores_in(self.fields.get("Attributes", ""), 999)
        if name in earlier and earlier[name] != int(found[1] or 0):
            self.leave(found[0], name)
        elif name not in earlier and found[1]:
            self.add("Attributes", f"{name} {found[1]}")
        self.leave(text[found.end() :])

    def _figure(self, heading: str, text: str) -> None:
        # SPEED repeats itself in feet, and DEFENSE opens the bracket that SOAK closes.
        patterns = {
            "JUMP": r"([0-9]+'?/[0-9]+)'?",
            "SWIM": r"([0-9]+'?)(?: \([0-9]+'\))?",
            "SOAK": r"([0-9]+)(?:; [^()]*)?\)?",
        }
        usual = r"([0-9]+d6)" if heading in _DICE else r"([0-9][0-9,]*)(?: \([0-9]+'\)| lbs?\.?)?"
        if heading == "MENTAL DEFENSE" and f.is_blank(text[:1]):
            self.fields[heading], text = "none", text[1:]
        elif (found := re.match(patterns.get(heading, usual), text)) and heading not in self.fields:
            value, text = found[1].rstrip(","), text[found.end() :]
            is_in_feet = heading == "SWIM" and value.endswith("'")
            self.fields[heading] = str(int(value[:-1]) // 5) if is_in_feet else value
        if heading == "NATURAL DAMAGE":
            text = ATTACK.sub(self._attack, text)
        self.leave(text, heading * (heading != "NATURAL DAMAGE"))

    def _attack(self, found: re.Match[str]) -> str:
        attack, unread = read_attack(found)
        self.add("Attacks", attack)
        for each in unread:
            self.leave(each, f"{attack.name}:")
        return ""

    def _by_damage(self, heading: str, text: str) -> None:
        for part in f.parts_of(re.sub(r"\(([0-9]+d6)\)", r"\1", text)):
            immune = re.fullmatch(r"(?:immune )?\(?([a-z, ]+)\)?", part.lower())
            if re.fullmatch(rf"({'|'.join(DAMAGE_TYPES)}) [0-9]+(d6)?", part.lower()):
                self.add(heading, part)
            elif immune and heading == "Resistances":
                for each in f.parts_of(immune[1]):
                    if each in DAMAGE_TYPES:
                        self.add("Immune", each)
                    else:
                        self.leave(each, heading)
            else:
                self.leave(part, heading)

    def _list(self, text: str, take: Callable[[str], None], known: Choices | None = None) -> None:
        """The description that follows a block runs on from its last list."""
        listed = re.split('["“]', text)[0]
        rest = text.removeprefix(listed)
        parts = re.split(r"[,;](?![^()]*\))(?![0-9]{3})", listed)
        for at, part in enumerate(map(str.strip, parts)):
            prose = re.search(r"(?<=[a-z0-9)]) (?=[A-Z][a-z]* [a-z])", part)
            is_known = known and known.get(re.sub(r" \([^()]*\)$", "", part))
            if not is_known and (prose or len(part) > LONGEST_ITEM):
                head = part[: prose.start()] if prose and prose.start() <= LONGEST_ITEM else ""
                rest = ",".join([part[len(head) :], *parts[at + 1 :]]) + rest
                if not f.is_blank(head):
                    take(head)
                break
            if not f.is_blank(part):
                take(part)
        self.leave(rest)

    def _exploit(self, text: str) -> None:
        bare, bracket, inside = text.partition(" (")
        if not (name := self._exploits.get(text) or self._exploits.get(bare)):
            self.leave(text, "Exploit")
        elif name not in self.fields.get("Exploits", "").split("; "):
            self.add("Exploits", name)
            self.leave(bracket + inside, name)

    def _skill(self, text: str) -> None:
        words = text.split()
        if not re.fullmatch(r"[a-z][a-z ()-]*( [0-9]{1,2}| [IV]+)?", text):
            self.leave(text, "Skill")
        else:
            self.add("Skills", " ".join([*words[:-1], str(_ROMAN.get(words[-1], words[-1]))]))

    def _techniques(self, text: str) -> None:
        def take(found: re.Match[str]) -> str:
            if not (name := BOOK_TECHNIQUES.get(found[1])):
                return found[0]
            self.add("Techniques", f"{name} {found[2] or found[3]}")
            return ""

        self.leave(_TECHNIQUE.sub(take, _STANCE.sub(";", text)))

    def _of_a_hero(self, heading: str, text: str) -> None:
        age = re.search(r"[0-9]+", text)
        self.fields[heading] = age[0] if heading == "Age" and age else text


def read_block(text: str, exploits: Choices = s.BOOK_EXPLOITS) -> Pasted:
    """A hero's has the fields in `OF_A_HERO` too."""
    if len(text) > LONGEST_BLOCK:
        raise RuleError(f"A stat block can be at most {LONGEST_BLOCK:,} characters long.")
    reader, tidy = _Reader(exploits), _tidy(text)
    if len(_TYPE.findall(tidy)) > 1:
        raise RuleError("That is more than one stat block. Paste one at a time.")
    for heading, rest in _sections(tidy):
        reader.read(heading, rest)
    if missing := [each for each in ("HEALTH", "DEFENSE") if each not in reader.fields]:
        raise RuleError(f"I can't find that stat block's {missing[0]}.")
    # A block lists all that it has.
    given = s.scores_in(reader.fields.get("Attributes", ""), 999)
    for each in (each for each in (*ATTRIBUTES, "TECH") if given and each not in given):
        reader.add("Attributes", f"{each} 0")
    return Pasted(reader.fields, reader.name, reader.left_out)


def as_a_creature(text: str) -> Pasted | None:
    """A form's own lines have a colon after INITIATIVE."""
    if "INITIATIVE:" in text or not is_a_stat_block(text):
        return None
    fields, name, left_out = read_block(text)
    others = [f"{key} {fields.pop(key)}" for key in OF_A_HERO.values() if key in fields]
    return Pasted(fields, name, [*others, *left_out])
