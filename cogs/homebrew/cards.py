"""An entry as its author sees it, and the form in which it is changed."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.sheet_files.packs import Pack
from bot.store.models import HomebrewRow
from bot.store.repositories.authored import entry_of
from bot.ui.cards import Card, Tone, address, button
from bot.ui.forms import Form
from bot.ui.text import clip, counted, plain
from rules.engine.actions import Input
from rules.engine.homebrew.kinds import LONGEST_FIELD, Kind, Recipe
from rules.homebrew import kind_in
from rules.registry import GAMES

# A form has five boxes. The last holds all the fields that have none of their own.
REST, OWN_BOXES = "rest", 3
NAME = "name"


def entry_card(row: HomebrewRow, may_change: bool, remarks: Sequence[str] = ()) -> Card:
    entry = entry_of(row)
    card = Card(
        text="\n".join(remarks),
        title=plain(row.name),
        body="\n".join(map(plain, entry.item.entry.lines)),
        footer=f"{GAMES[row.game].sheet.title} homebrew {row.kind}"
        + ", hidden from players" * row.hidden,
        tone=Tone.SECRET if row.hidden else Tone.of(row.game),
        private=True,
    )
    if may_change:
        has_effects = bool(kind_in(row.game, row.kind).effect_picks)
        card.controls = [
            button("Edit…", address("rebrew", row.id), ButtonStyle.primary),
            *[button("Add an effect…", address("effect", row.id))] * has_effects,
            button(
                "Show players" if row.hidden else "Hide",
                address("brewhide", row.id, int(not row.hidden)),
            ),
            button("Delete", address("unbrew", row.id), ButtonStyle.danger),
        ]
    return card


def entry_form(game: str, kind: Kind, recipe: Recipe, to: str, name: str | None = None) -> Form:
    """With a `name` it is for a new entry, whose name can still be changed."""
    fields = list(kind.written(GAMES[game].book, recipe).items())
    own, rest = fields[:OWN_BOXES], fields[OWN_BOXES:]
    boxes = (
        [Input(NAME, "Name", answer=name, required=True, longest=50)] if name is not None else []
    )
    boxes += [
        Input(heading, heading, answer=text, longest=LONGEST_FIELD if text[80:] else 100)
        for heading, text in own
    ]
    lines = "\n".join(f"{heading}: {text}" for heading, text in rest)
    boxes += [Input(REST, "The rest, a line each", answer=lines, longest=4000)] * bool(rest)
    return Form(f"Homebrew {kind.id}", to, boxes)


def left_out_lines(left_out: Sequence[str]) -> list[str]:
    items = (f"- {plain(clip(each, 80))}" for each in left_out)
    return ["**Not understood, and left out:**", *items] if left_out else []


def imported_card(pack: Pack, replaced: Sequence[str]) -> Card:
    counts = [counted(len(pack.entries), "entry", "entries")] * bool(pack.entries)
    counts += [counted(len(pack.tables), "table")] * bool(pack.tables)
    names = [f"{each.name} ({each.kind})" for each in pack.entries]
    names += [f"{each.name} (table)" for each in pack.tables]
    lines = [clip(", ".join(names), 1200)]
    lines += [clip(f"Replaced: {', '.join(replaced)}", 600)] * bool(replaced)
    return Card(
        f"Imported {' and '.join(counts)}. `/undo` takes it all back.",
        body="\n".join(map(plain, [*lines, *pack.remarks])),
        private=True,
    )
