"""Reading lines such as `STR 7 (3d6), Gear: Pistol, rope, Cash $1,200` into a draft."""

import re
from dataclasses import dataclass

from rules.core.errors import RuleError
from rules.core.names import tidy_name
from rules.engine.sheet.draft import Draft
from rules.engine.sheet.lists import COMMA, ENCLOSED, split_at
from rules.engine.sheet.naming import INSISTED, Meaning
from rules.engine.sheet.phrases import Labelled, Rated, has_foreign_label, labelled, rated
from rules.engine.sheet.spelling import key_of, quoted

# These bound the work that one text can ask for.
MOST_PHRASES, MOST_TRIALS = 700, 60
TOO_MUCH = "That is more than I can read at once. Send it in two parts."
# Beside private text, a skill from the book with a higher number is taken to be part of the text.
HIGHEST_LIKELY = 12
_SEPARATORS = re.compile(rf"{ENCLOSED}|({COMMA}| [·•] |\|)")
# With no colon and a number at its end, it is a skill such as Name dropping.
_NAME = re.compile(r"(?:(?:character name|character|name) ?[:=] ?|name (?!\w+ [a-z]?\d))(.+)", re.I)


@dataclass
class Running:
    """A field of words, which goes on past commas until something else begins."""

    meaning: Meaning
    text: str
    has_colon: bool
    is_under_heading: bool = False
    is_on_later_line: bool = False


class EntryReader:
    def __init__(self, draft: Draft) -> None:
        self._draft, self._naming = draft, draft.naming
        self._kind, self._lists = type(draft.sheet), draft.sheet.list_fields
        self._running: Running | None = None
        self._phrases = self._trials = 0

    def open(self, field: str) -> None:
        """The lines that follow are under that field's heading."""
        self._running = Running(Meaning(field), "", has_colon=True, is_under_heading=True)

    def close(self) -> None:
        self._flush()
        self._running = None

    def read_line(self, line: str) -> None:
        spans = split_at(_SEPARATORS, line)
        self._spend(len(spans))
        last = 0
        for start, end in spans:
            if not (phrase := line[start:end].strip()):
                continue
            running = self._running
            if running and self._continues(running, phrase):
                running.text += line[last if running.text else start : end]
            else:
                self.close()
                self._read_phrase(phrase)
            last = end
            if self._running and self._running.meaning.name == "Notes":
                self._running.text += line[end:]
                self._note_swallowed(line[end:])
                break
        self._flush()
        running = self._running
        if running and (running.is_under_heading or self._takes_lines(running.meaning.name)):
            running.is_on_later_line = True
        else:
            self._running = None

    def ends_section(self, line: str) -> bool:
        """Whether a line under a heading is a field of its own."""
        start, end = split_at(_SEPARATORS, line)[0]
        return self._begins(line[start:end].strip(), Running(Meaning(""), "", True, True, True))

    def _spend(self, phrases: int) -> None:
        self._phrases += phrases
        if self._phrases > MOST_PHRASES:
            raise RuleError(TOO_MUCH)

    def _flush(self) -> None:
        if self._running and self._running.text.strip():
            self._draft.add(self._running.meaning, self._running.text)
            self._running.text = ""

    def _takes_lines(self, field: str) -> bool:
        is_list = field in self._lists
        return field == "Notes" or (is_list and field in self._kind.personal_fields)

    def _rated(self, phrase: str) -> Rated | None:
        return rated(phrase, self._kind, self._naming)

    def _accepts(self, field: str, value: str) -> bool:
        self._trials += 1
        if self._trials > MOST_TRIALS:
            raise RuleError(TOO_MUCH)
        try:
            self._kind(catalogue=self._draft.sheet.catalogue).put(field, value)
        except RuleError:
            # A refusal searches the book for a name to suggest.
            self._trials += 10 * (field in self._lists)
            return False
        return True

    def _continues(self, running: Running, phrase: str) -> bool:
        field, found = running.meaning.name, self._rated(phrase)
        listing, is_personal = (
            self._lists.get(field),
            field in self._kind.personal_fields,
        )
        is_closed = bool(listing and not listing.is_open)
        if self._begins(phrase, running):
            # Boxing 1 is a career and a skill.
            is_skill = bool(found and self._naming.words.skills.get(key_of(found.name)))
            return is_skill and is_closed and running.has_colon and self._accepts(field, phrase)
        if not found or phrase[0].isdecimal():
            if field == "Notes" and labelled(phrase, self._naming):
                self._draft.reading.kept.append((phrase, field))
            return True
        if is_personal:
            if running.text or running.is_on_later_line:
                self._draft.reading.kept.append((phrase, field))
            return True
        if listing:
            return is_closed and self._accepts(field, phrase)
        return not self._accepts(field, running.text)

    def _begins(self, phrase: str, running: Running) -> bool:
        """Whether it is surely a field or a skill, and so no part of the text before it."""
        if INSISTED.match(phrase) or (_NAME.match(phrase) and re.search("[:=]", phrase[:16])):
            return True
        field = running.meaning.name
        is_personal = field in self._kind.personal_fields or running.is_under_heading
        if label := labelled(phrase, self._naming):
            return label.has_colon or not is_personal or self._is_field(label, running)
        found = self._rated(phrase)
        if not found:
            # Its value is a word, or a mistake to point out.
            return not is_personal and bool(self._naming.known(phrase.rpartition(" ")[0]))
        if not (known := self._naming.known(found.name)):
            return False
        if not is_personal:
            return True
        if found.rest and not (self._rated(found.rest) or labelled(found.rest, self._naming)):
            return False
        if not known.is_skill or re.match("[:=]", phrase[len(found.name) :].strip()):
            return True
        is_listed = running.is_under_heading or (running.has_colon and not running.is_on_later_line)
        is_countable = known.name.lower() in self._kind.countable_skills
        if is_listed and is_countable and field == self._kind.gear_field:
            raise RuleError(
                f"Is {quoted(phrase)} {field} or a skill? "
                f"Write {quoted(f'{found.name} ×{found.value}')} or {quoted(f'Skill: {phrase}')}."
            )
        is_high = found.value.isdecimal() and int(found.value[:9]) > HIGHEST_LIKELY
        return bool(self._naming.held(found.name)) or not is_high

    def _is_field(self, label: Labelled, running: Running) -> bool:
        """`Size small` is one, and `size 9 boots` and `gear oil` are not."""
        field = label.meaning.name
        if running.is_under_heading or field == running.meaning.name or not label.text:
            return False
        if label.meaning.guessed_from or (running.has_colon and label.typed.islower()):
            return False
        listing = self._lists.get(field)
        is_after_gear = running.meaning.name == self._kind.gear_field
        if is_after_gear and listing and label.typed == field and field.endswith("s"):
            # `Body bag` is a thing, but `Exploits …` is a list, even with a slip in it.
            return True
        if running.meaning.name == "Notes" and listing and listing.is_open:
            # It would take any sentence that begins with its name, and show it to others.
            is_known = bool(listing.known.get(re.split(r",| \+ ", label.text)[0]))
            is_known = is_known or bool(listing.known.get(label.text))
            return is_known or field in self._kind.private_fields
        # The year of `Now March 10, 1999` is still to come.
        is_date = field in self._kind.date_fields and bool(re.fullmatch(r"\w+ \d+\w*", label.text))
        # What is left of something depends on the rest of the sheet.
        is_left = field in self._kind.following_fields
        return is_date or is_left or self._accepts(field, self._cut(field, label.text)[0])

    def _note_swallowed(self, text: str) -> None:
        for start, end in split_at(_SEPARATORS, text):
            found = self._rated(phrase := text[start:end].strip())
            if found and not found.rest and self._naming.known(found.name):
                self._draft.reading.kept.append((phrase, "Notes"))

    def _read_phrase(self, phrase: str) -> None:
        while phrase:
            self.close()
            self._spend(1)
            label, found = labelled(phrase, self._naming), self._rated(phrase)
            if name := _NAME.fullmatch(phrase):
                text, phrase = self._cut("", name[1])
                if self._draft.reading.name not in ("", tidy_name(text)):
                    raise RuleError("That has two names in it. Give one sheet at a time.")
                self._draft.reading.name = tidy_name(text)
            elif label and not (found and self._is_skill(label, found)):
                text, phrase = self._cut(label.meaning.name, label.text)
                if not text and not label.has_colon:
                    raise self._no_value(label.typed)
                self._running = Running(label.meaning, text, label.has_colon)
            elif phrase.endswith(":") and self._naming.known(phrase):
                # A form's blank changes nothing.
                return
            else:
                found = found or self._by_last_word(phrase)
                self._add(found)
                phrase = found.rest

    def _is_skill(self, label: Labelled, found: Rated) -> bool:
        """Dead reckoning and Weapon smithing begin with the names of fields."""
        field = label.meaning.name
        if self._naming.held(found.name):
            return True
        is_plain_name = key_of(label.typed) == key_of(field)
        if label.has_colon or found.name == label.typed or field in self._kind.personal_fields:
            return False
        if field in self._kind.date_fields or (field in self._lists and is_plain_name):
            return False
        return not self._accepts(field, self._cut(field, label.text)[0])

    def _cut(self, field: str, text: str) -> tuple[str, str]:
        """A value, and the fields that follow it with no comma between."""
        is_personal = field in self._kind.personal_fields
        listing = self._lists.get(field)
        is_whole = field == "Notes" or (listing and listing.known.get(text))
        starts = [] if is_whole else re.finditer(r" (?=[^\W\d]|\$\$)", text[:300])
        for at in (each.end() for each in starts):
            self._spend(1)
            rest = text[at:]
            # The Body of Cartoon Body is no field.
            item = text[:at].rpartition(" + ")[2] + rest.partition(" + ")[0]
            if listing and listing.known.get(item):
                continue
            if label := labelled(rest, self._naming):
                is_exact = label.typed == label.meaning.name and bool(label.text)
                is_new = label.has_colon or (is_exact and not is_personal)
            elif (found := self._rated(rest)) and (known := self._naming.known(found.name)):
                is_marked = found.name.isupper() or rest[len(found.name) :].startswith(":")
                is_new = not known.is_skill and (is_marked or not is_personal)
            else:
                is_new = False
            if is_new:
                return text[:at].strip(), rest
        return text, ""

    def _by_last_word(self, phrase: str) -> Rated:
        """For a value that is no number: a title, or a mistake."""
        name, _, value = phrase.rpartition(" ")
        if marked := re.fullmatch(r"((?:skill ?:)?+[^:=]+)[:=](.*)", phrase, re.IGNORECASE):
            name, value = marked[1].strip(), marked[2].strip()
        if not name or not value:
            raise self._no_value(phrase)
        return Rated(name, value)

    def _no_value(self, phrase: str) -> RuleError:
        return RuleError(f"{quoted(phrase)} needs a field and a value, as in {self._kind.example}.")

    def _add_pool(self, found: Rated) -> None:
        """Such as `HEALTH 11 of 14`, `LUCK 2 of 3d6`, `JUMP 8/3` or `STR 7/3d6`."""
        if self._kind.is_free_form:
            self._draft.add(self._naming.meaning(found.name), f"{found.value}/{found.out_of}")
            return
        whole = self._naming.known(found.name)
        if whole and whole.name in self._kind.pairs:
            self._draft.add(whole, found.value)
            self._draft.add(self._kind.pairs[whole.name], found.out_of)
            return
        names = (found.name, whole.name) if whole else (found.name,)
        pools = (self._naming.words.fields.get(f"{key_of(name)}left") for name in names)
        if not (left := next(filter(None, pools), None)):
            if not found.out_of.endswith("d6"):
                raise RuleError(f"{quoted(found.name)} takes one value.")
            self._draft.add(self._naming.meaning(found.name), found.value)
            return
        self._draft.add(left, found.value)
        if whole and whole.name in self._kind.following_fields:
            self._draft.add(whole, found.out_of)

    def _add(self, found: Rated) -> None:
        draft = self._draft
        if has_foreign_label(found.name, self._naming):
            label = found.name.partition(":")[0]
            self._naming.meaning(label)
            raise RuleError(f"{quoted(label)} is not a field. Put other text after “Notes:”.")
        if key_of(found.name) in self._kind.worked_out and not self._naming.held(found.name):
            draft.leave_out(
                f"{found.name} {found.value}" + "".join(f" ({a})" for a in found.asides)
            )
            return
        if found.out_of:
            self._add_pool(found)
        else:
            draft.add(self._naming.meaning(found.name), found.value)
        for aside in found.asides:
            inner = self._rated(aside)
            if re.fullmatch(self._kind.aside, aside, re.IGNORECASE):
                continue
            if inner and not inner.rest and self._naming.words.field(inner.name):
                self._add(inner)
            else:
                draft.leave_out(f"{found.name} ({aside})")
