"""Money and things that change hands. What leaves one place is what arrives at the other."""

import re
from collections.abc import Sequence

from rules.core.documents import Document
from rules.core.errors import RuleError
from rules.core.names import find, fold, meant_by
from rules.dice.notation.words import NUMBERS, number_in
from rules.engine.events import Event, Fact, Who
from rules.engine.sheet import Sheet
from rules.engine.sheet.parcels import Parcel
from rules.engine.sheet.spelling import Choices

MOST_SORTS, MOST_OF_A_SORT, MOST_MONEY = 24, 1000, 10**9
_COINS = "cash|money|dollars?|bucks|gold|gp|coins?|credits?"
_MONEY = re.compile(rf"[$€£]? ?([0-9]{{1,12}}) ?(?:\$|{_COINS})?", re.IGNORECASE)
_ALL_MONEY = re.compile(rf"(?:all )?(?:my |the )?(?:{_COINS})", re.IGNORECASE)
_UNITS = r"(?:ft|foot|feet|m|met(?:er|re)s?|lbs?|kg|inch|mm|gauge)\b"
_COUNT_FIRST = re.compile(
    rf"([0-9]{{1,9}}|all|an?|the|{'|'.join(NUMBERS)})(?: ?[x×])? (?!{_UNITS})(.+)", re.IGNORECASE
)
_COUNT_LAST = re.compile(r"(.+?) ?(?:×| x) ?([0-9]{1,9})", re.IGNORECASE)
_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))")


class Goods(Document):
    money: int = 0
    parcels: list[Parcel] = []

    def __bool__(self) -> bool:
        return bool(self.money or self.parcels)

    def add(self, other: "Goods", sign: int = 1) -> None:
        self.money += sign * other.money
        for parcel in other.parcels:
            if not (held := next(filter(parcel.is_like, self.parcels), None)):
                self.parcels.append(held := parcel.times(0))
            held.count += sign * parcel.count
        self.parcels = [each for each in self.parcels if each.count]

    def pick(self, text: str, whose: str) -> "Goods":
        """The part that is asked for, such as `2 Medkits, $50` or `all Rope`."""
        picked, left = Goods(), self.model_copy(deep=True)
        if fold(text) in ("all", "everything") and self:
            return Goods(money=left.money, parcels=left.parcels)
        for part in _parts(text, [each.name for each in self.parcels]):
            piece = left._one(part, whose)
            picked.add(piece)
            left.add(piece, -1)
        return picked

    def _one(self, text: str, whose: str) -> "Goods":
        names = [each.name for each in self.parcels]
        is_a_name = fold(text) in map(fold, names)
        if not is_a_name and (_ALL_MONEY.fullmatch(text) or _MONEY.fullmatch(text)):
            money = _money_in(text) or self.money
            if not 0 < money <= self.money:
                raise RuleError(f"{whose} has {self.money:,} in money, which is not enough.")
            return Goods(money=money)
        count, name = (1, text) if is_a_name else _checked(text)
        if not (typed := next((each for each in _singulars(name) if meant_by(each, names)), None)):
            raise RuleError(f"{whose} has no “{name[:50]}”. There is: {self.listed()}.")
        name = find(typed, names, "one thing")
        held = [each for each in self.parcels if each.name == name]
        total = sum(each.count for each in held)
        if (wanted := total if count is None else count) > total:
            raise RuleError(f"{whose} has only {total:,} of {name}.")
        taken = []
        for each in held:
            taken.append(each.times(min(each.count, wanted)))
            wanted -= taken[-1].count
        return Goods(parcels=[each for each in taken if each.count])

    def listed(self) -> str:
        return ", ".join(map(str, self.parcels[:MOST_SORTS])) or "nothing"

    def check_fits_a_pile(self) -> None:
        if len(self.parcels) > MOST_SORTS:
            raise RuleError(f"A pile can hold {MOST_SORTS} sorts of thing.")
        if self.money > MOST_MONEY or any(each.count > MOST_OF_A_SORT for each in self.parcels):
            raise RuleError(f"A pile can hold {MOST_OF_A_SORT:,} of a thing, and {MOST_MONEY:,}.")

    @property
    def told(self) -> "Lot":
        return Lot(self.money, tuple(map(str, self.parcels)))


class Pile(Goods):
    game: str


class Lot(Fact):
    money: int
    things: tuple[str, ...]


class Gave(Event):
    """With no giver it came from the pile. With no receiver it was spent."""

    giver: Who | None
    receiver: Who | None
    lot: Lot


class LootDropped(Event):
    lot: Lot


def _parts(text: str, names: Sequence[str]) -> list[str]:
    """Neither a name nor a bracket is parted."""
    if any(fold(each) == fold(form) for each in names for form in (text, _counted(text)[1])):
        return [text.strip()]
    parts, folded = list[str](), list(map(fold, names))
    for part in re.split(r"[,;\n](?![^()]*\))| (?:and|\+) (?![^()]*\))", _THOUSANDS.sub("", text)):
        joined = f"{parts[-1]}, {part.strip()}" if parts else ""
        start = fold(_counted(joined)[1])
        if joined and any(each.startswith(start) for each in folded):
            parts[-1] = joined
        elif part.strip():
            parts.append(part.strip())
        if len(parts) > MOST_SORTS + 1:
            break
    if not 0 < len(parts) <= MOST_SORTS + 1:
        raise RuleError(f"Name from 1 to {MOST_SORTS} things, with commas between.")
    return parts


def _counted(text: str) -> tuple[int | None, str]:
    """None is for all of them."""
    if found := _COUNT_LAST.fullmatch(text):
        word, name = found[2], found[1]
    elif found := _COUNT_FIRST.fullmatch(text):
        word, name = found[1].lower(), found[2]
    else:
        word, name = "1", text
    is_a_number = word.isdecimal() or word in NUMBERS
    return None if word == "all" else number_in(word) if is_a_number else 1, name


def _singulars(name: str) -> list[str]:
    endings = {"$": "", "s$": "", "es$": "", "ves$": "fe", "ies$": "y"}
    return [re.sub(ending, singular, name) or name for ending, singular in endings.items()]


def _checked(text: str) -> tuple[int | None, str]:
    count, name = _counted(text)
    if count == 0 or re.match(r"[-−]? ?\$|[-−][0-9]|[0-9]+(\.[0-9]+$|d[0-9])", name):
        raise RuleError("An amount is a whole number above 0, such as $50 or 2 Medkits.")
    return count, name


def _money_in(text: str) -> int:
    if (found := _MONEY.fullmatch(text)) and not int(found[1]):
        raise RuleError("An amount is a whole number above 0.")
    return int(found[1]) if found else 0


def goods_of(sheet: Sheet) -> Goods:
    goods = Goods(money=int(sheet.fields()[sheet.money_field]) if sheet.money_field else 0)
    goods.add(Goods(parcels=sheet.parcels()))
    return goods


def part_of(sheet: Sheet, text: str, name: str) -> Goods:
    if not (sheet.money_field or sheet.gear_field):
        raise RuleError(f"A {sheet.title} sheet has neither gear nor money.")
    return goods_of(sheet).pick(text, name)


def new_goods(blank: Sheet, text: str) -> Goods:
    """What a GM makes up. The sheet is asked what each thing is in its game."""
    field, goods = blank.gear_field, Goods()
    known = blank.list_fields[field].known if field else Choices("thing", ())
    for part in _parts(text, [each for each in known.names if "," in each]):
        if money := _money_in(part):
            _check_has_money(blank)
            goods.money += money
            continue
        count, name = (1, part) if known.get(part) else _checked(part)
        forms = [blank.parcel_of(each) for each in _singulars(name)]
        parcel = next((each for each in forms if known.get(each.name)), forms[0])
        goods.add(Goods(parcels=[parcel.times(count or 1)]))
    goods.check_fits_a_pile()
    return goods


def labels_in(goods: Goods, blank: Sheet) -> list[str]:
    """The things that no rule knows, in a game that has a catalogue."""
    known = blank.list_fields[blank.gear_field].known if blank.gear_field else None
    if not (known and blank.money_field and any(known.names)):
        return []
    return [each.name for each in goods.parcels if not known.get(each.name.partition(" (")[0])]


def _check_has_money(sheet: Sheet) -> str:
    if not sheet.money_field:
        raise RuleError(f"A {sheet.title} sheet has no money.")
    return sheet.money_field


def change(sheet: Sheet, goods: Goods, sign: int) -> None:
    if goods.money:
        sheet.put(_check_has_money(sheet), str(goods_of(sheet).money + sign * goods.money))
    for parcel in goods.parcels:
        sheet.change_by(parcel.times(sign * parcel.count))
