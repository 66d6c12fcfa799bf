"""The worst text that fits an option, by a name for each kind."""

from itertools import product
from string import ascii_lowercase

from rules.engine.sheet import MOST_SKILLS

# Like no field of any sheet, so that each is taken as a skill.
WORDS = ["zq" + "".join(each) for each in product("qxzj", ascii_lowercase, ascii_lowercase)]
SKILLS = ", ".join(f"{word} 3" for word in WORDS[: MOST_SKILLS - 5])
# They make the most of each limit of a roll, or have odds just cheap enough for the loop.
ROLLS = (
    "1000d1000000",
    "1000d1000000kh500",
    "50#20d6!",
    "1000d6rr<6",
    "1000d10e>1",
    "1000d8!!>1",
    "50#countdown 20 slow",
    "countdown 1000 slow",
    "200d6 vs 700",
    "; ".join(f"20d{sides} vs 200" for sides in range(10, 60)),
    "50d6!!mi2 vs 200",
    "+".join(f"d{sides}" for sides in range(2, 200)) + " vs 9",
    "+".join(["d6"] * 330) + " vs 9",
    "(" * 20 + "d6" + ")*9" * 12 + ")" * 8,
    "d4000 vs 9",
    "200d6 + 50 luck vs 900",
)


def repeated(unit, length, start=""):
    """Whole units, so that what is legal stays legal."""
    return start + unit * max((length - len(start)) // len(unit), 0)


def listed(items, mark, length):
    return mark.join(items)[: length + len(mark)].rpartition(mark)[0]


def worst_texts(length, usual=""):
    """`usual` is something that the option accepts."""
    # One character that Unicode unfolds to eighteen.
    yield "U+FDFA", repeated("ﷺ", length)
    yield "commas", repeated(",", length)
    yield "open brackets", repeated("a (", length)
    yield "digits", repeated("9", length)
    yield "spaces", repeated(" ", length - 1, "1") + "?"
    yield "markdown", repeated("*_[`@<", length)
    yield "NUL and a surrogate", "a\0b\ud800"[:length]
    yield "a list", listed(WORDS, ", ", length)
    if usual:
        yield "the usual, repeated", listed([usual] * length, ", ", length)


def worst_for(name, length, usual=""):
    """With those that only an option of this name would read."""
    yield from worst_texts(length, usual)
    if name in ("dice", "extra"):
        yield from ((roll[:24], roll) for roll in ROLLS if len(roll) <= length)
    if name == "sheet":
        first = usual.partition(",")[0] or "STR 4"
        yield "skills", SKILLS
        yield "skills, then a field repeated", repeated(f", {first}", length, SKILLS)
        yield "unknown fields", listed([f"{word} x" for word in WORDS], "\n", length)
        yield "Gear, open brackets", repeated("a (", length, "Gear ")
        yield "Gear, repeated", repeated("Gear Club\n", length)
    if name in ("sheet", "value"):
        start = "Gear " if name == "sheet" else ""
        yield "60 unknown things", start + " + ".join(f"{word} pistol" for word in WORDS[:60])
