"""How a roll looks. When it is too long for a message, the detail shrinks and the totals stay."""

from collections.abc import Iterator
from itertools import groupby

from discord import ButtonStyle

from bot.store.repositories.roll_history import Roll, RollRecord, Visibility
from bot.ui.cards import CONTENT, Card, Control, Part, address, button, once
from bot.ui.text import clip, length, mention, plain
from cogs.roll.faces import ShowFaces, faces_of_roll
from rules.dice.rolling.markdown import Style
from rules.dice.rolling.results import Result, sentence_of

# What is left when the small print has had its share.
ROOM = CONTENT - 300
MARKS = {True: "✅", False: "❌", None: "🎲"}
NATURALS = {20: "✨ natural 20", 1: "💥 natural 1"}
MOST_WITH_FACES = 3
SECRECY = {
    Visibility.ME: "only you can see it",
    Visibility.GM: "for the roller and the GM",
    Visibility.BLIND: "blind, for the GM alone",
}


def write_roll(results: list[Result], show: ShowFaces = lambda _: "") -> list[str]:
    sentence = list(filter(None, [sentence_of(results, Style(plain))]))
    if (lines := _with_faces(results, show)) and length("\n".join(sentence + lines)) <= ROOM:
        return sentence + lines
    for most_faces in (1000, 100, 30, 0):
        lines = [*sentence, *_lines(results, Style(plain, most_faces))]
        if length("\n".join(lines)) <= ROOM:
            return lines
    return sentence or list(_lines(results, None))


def _verdict(result: Result) -> str:
    natural = NATURALS.get(result.natural or 0, "")
    return _dotted(f"{MARKS[result.success]} **{result.headline}**", natural)


def _with_faces(results: list[Result], show: ShowFaces) -> list[str]:
    """The numbers stay in small print, to be copied or read aloud."""
    lines, line = list[str](), None
    for result in results:
        if len(results) > MOST_WITH_FACES or not (faces := show(faces_of_roll(result))):
            return []
        label = plain(result.line.label) * (result.line is not line)
        lines += [_dotted(_verdict(result), label), faces, f"-# {result.working(Style(plain))}"]
        line = result.line
    return lines


def _lines(results: list[Result], style: Style | None) -> Iterator[str]:
    """With no style, the working is left out."""
    for _, group in groupby(results, key=lambda result: id(result.line)):
        repeats = list(group)
        label = plain(repeats[0].line.label)
        label = label if style else clip(label, 900 // len(results) * len(repeats))
        if len(repeats) > 1 and label:
            yield label
        for result in repeats:
            verdict = _verdict(result)
            working = result.working(style) if style else ""
            if len(results) == 1:
                yield from filter(None, (_dotted(verdict, label), working))
            else:
                yield _dotted(verdict, working, "" if len(repeats) > 1 else label)


def write_brief(results: list[Result]) -> str:
    first = results[0]
    more = f" and {len(results) - 1} more" if len(results) > 1 else ""
    about = (plain(clip(text, 30)) for text in (first.line.text, first.line.label))
    return _dotted(f"**{first.headline}**{more}", *about)


def _dotted(*pieces: str) -> str:
    return " · ".join(filter(None, pieces))


def roller(row: Roll, record: RollRecord) -> str:
    who = mention(row.user_id)
    return f"{plain(record.character)} ({who})" if record.character else who


def buttons_under(row: Roll, record: RollRecord, visibility: Visibility) -> list[Control]:
    others = [
        button(
            f"Read as {each.text}",
            once(address("reread", row.id, at), for_good=True),
            ButtonStyle.primary,
        )
        for at, each in enumerate(record.other_readings)
    ]
    again = [button("Roll again", address("again", row.id, visibility))] * bool(record.text)
    return [*others, *again]


def caution_lines(record: RollRecord) -> list[str]:
    return [f"❓ {plain(each)}" for each in record.caution.splitlines()]


def roll_card(row: Roll, record: RollRecord, visibility: Visibility, note: str = "") -> Card:
    chance = f"{record.chance} chance" if record.chance else ""
    small_print = f"-# {_dotted(roller(row, record), chance, SECRECY.get(visibility, note))}"
    ending = [*caution_lines(record), small_print]
    card = Card("\n".join([*record.lines, *ending]), private=visibility in SECRECY)
    if length(card.text) > CONTENT:
        card.text, card.parts = "\n".join(ending), [Part("Rolls", record.lines)]
    card.controls = buttons_under(row, record, visibility)
    if card.private:
        card.controls.append(button("Reveal", address("reveal", row.id)))
    return card


def secret_notice(row: Roll, record: RollRecord, gm_id: int) -> Card:
    """What the table sees of a roll for the GM."""
    how = "blind" if row.visibility == Visibility.BLIND else "in secret"
    by_gm = row.user_id == gm_id
    text = f"🔒 {roller(row, record)} rolled {how}{'' if by_gm else f' for {mention(gm_id)}'}."
    controls = [button("See the roll", address("see", row.id))]
    return Card(text, controls=controls, pings=[] if by_gm else [gm_id])
