"""Small random changes to good input, which get further into a parser than noise would."""

import copy
import re

NUMBERS = (
    *"0 00 1 -1 +1 2 7 12 13 31 60 99 100 101 365 999 1000 1001 1,000 99999 999999 1000000".split(),  # noqa: SIM905
    *("0.5", ".5", "1.", "1e9", "1e999", "nan", "inf", "1_0", "2147483648", "9" * 20, "9" * 4400),
    # Python counts these as digits in some places and not in others.
    *("²", "６", "٣", "①", "½", "−3"),
)
MARKS = (
    *",;:=+-*/\\#$%&@!?.'\"`|<>()[]{} \t\n\r",
    *("\0", "\ud800", "\ufeff", "\u200b", "\u202e", "\u0301", "\xa0", "\x85", "\u2028", "\x1c"),
    *("ﷺ", "İ", "ı", "ſ", "ß", "K", "🎲", "，", " + ", ", ", "\r\n", "```", "none", "auto"),
)
JSON_VALUES = (
    *(None, True, False, "", [], {}, [[]], [{}], [None], {"": ""}, "x" * 600, "\0", "\ud800"),
    *(0, 1, -1, 2, 99, 10**6, 10**12, -(10**12), 10**30, 0.5, 1e308, float("inf"), float("nan")),
)
_TOKEN = re.compile(r"\d+|[^\W\d]+|.", re.DOTALL)


def mangle(chance, text, words=()):
    """`words` mean something to the parser."""
    tokens = _TOKEN.findall(text) or [""]
    for _ in range(chance.choice((1, 1, 1, 2, 2, 3, 6))):
        at = chance.randrange(len(tokens) + 1)
        end = at + chance.choice((1, 1, 2, 3, 8))
        piece = chance.choice(chance.choice((NUMBERS, MARKS, words or MARKS, words or NUMBERS)))
        match chance.randrange(8):
            case 0:
                del tokens[at:end]
            case 1:
                tokens[at:end] *= chance.choice((2, 2, 3, 25, 70))
            case 2:
                tokens[at:at] = tokens[chance.randrange(len(tokens) + 1) :][:6]
            case 3:
                tokens[at : at + 1] = [piece]
            case 4:
                tokens.insert(at, piece)
            case 5:
                tokens.insert(at, f" {piece} ")
            case _:
                if numbers := [place for place, each in enumerate(tokens) if each.isdigit()]:
                    tokens[chance.choice(numbers)] = chance.choice(NUMBERS)
    return "".join(tokens)


def mangle_bytes(chance, content):
    mangled = bytearray(content)
    for _ in range(chance.randint(1, 4)):
        at, length = chance.randrange(len(mangled) + 1), chance.choice((1, 1, 1, 2, 4))
        mangled[at : at + length] = chance.randbytes(chance.choice((0, length, length, length)))
    return bytes(mangled)


def mangle_json(chance, document):
    """The result is still JSON, so that it reaches the checks behind the decoder."""
    document = copy.deepcopy(document)
    for _ in range(chance.randint(1, 2)):
        places = list(_places(document))
        (holder, key), (other, other_key) = chance.choice(places), chance.choice(places)
        match chance.randrange(6), holder[key]:
            case 0, _:
                del holder[key]
            case 1, _:
                holder[key] = copy.deepcopy(other[other_key])
            case 2, value if isinstance(key, str):
                holder[mangle(chance, key)] = value
            case ((2 | 3), list(items)):
                holder[key] = copy.deepcopy(items) * chance.choice((2, 70))
            case 3, str(text):
                holder[key] = mangle(chance, text)
            case _:
                holder[key] = copy.deepcopy(chance.choice(JSON_VALUES))
    return document


def _places(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from _places(holder[key])
