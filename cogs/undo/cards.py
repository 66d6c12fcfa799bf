"""The answer to an undo or a redo, and the word that others get of it."""

import asyncio

from discord import ButtonStyle
from sqlmodel import col

from bot.store.models import Character, JournalEntry, TimeCombatRow
from bot.store.undo import Passed, Reversal, may_read
from bot.store.unit_of_work import UnitOfWork
from bot.ui.cards import Card, Control, address, button
from bot.ui.text import bold, mention, plain
from cogs.sweep.notifications import players
from cogs.sweep.tracker import LoadedTimeCombat, view_button
from cogs.undo.differences import Reader, differences, fate_of
from cogs.wording import lines_for
from rules.engine.secrecy import Viewer

MOST_PINGED, MOST_NAMED, MOST_PASSED = 40, 5, 3


async def fight_of(table: UnitOfWork, reversal: Reversal) -> LoadedTimeCombat | None:
    """Letting someone go changes another channel's fight too, which is not the one meant."""
    found = [
        await table.time_combats.with_id(each.record.id) for each in reversal.of(TimeCombatRow)
    ]
    return next(filter(None, found), None)


def _touched(table: UnitOfWork, reversal: Reversal) -> list[int]:
    rows = [row for each in reversal.of(Character) for row in each if row and not row.hidden]
    everyone = dict.fromkeys(
        [reversal.entry.user_id, reversal.undone_by, *(row.owner_id for row in rows)]
    )
    return [each for each in everyone if each not in (0, table.origin.user_id)][:MOST_PINGED]


def _redo_button(entry: JournalEntry) -> list[Control]:
    to = address("redo", entry.interaction_id)
    return [button("Redo", to, ButtonStyle.primary)] if entry.undone else []


async def _reader(table: UnitOfWork, reversal: Reversal) -> Reader:
    house, user_id = table.settings.house, table.origin.user_id
    if reversal.entry.public:
        return Reader(house=house, catalogue=table.context.catalogue)
    knows_it, readable = await may_read(table, reversal.entry), set()
    for each in reversal.of(Character):
        rows = [row for row in each if row]
        # No more than its name is told of one who is gone or back.
        is_told = len(rows) == 1 and knows_it and not rows[0].hidden
        is_own = any(row.owner_id == user_id for row in rows)
        if is_told or is_own or (knows_it and await table.characters.may_change(rows[0])):
            readable.add(rows[0].id)
    combat = await fight_of(table, reversal)
    own = combat.viewer(user_id).audiences if combat and not table.is_gm else ()
    return Reader(readable, knows_it, table.is_gm, Viewer(table.is_gm and knows_it, own), house)


async def reversal_card(table: UnitOfWork, reversal: Reversal) -> Card:
    """Public if the change was, and otherwise with all that the member may know of it."""
    entry, reader = reversal.entry, await _reader(table, reversal)
    told = await table.events.read(reader.viewer, col(JournalEntry.id) == entry.id)
    story = [line for each in told for line in lines_for(each.viewer, [each.event])]
    mark = "~~" if entry.undone else ""
    # The mark of small print would show as it is, inside a struck line.
    lines = [f"- {mark}{plain(str(each))}{mark}" for each in story if each.strip()]
    lines += await asyncio.to_thread(differences, reader, reversal)
    what = f"{mention(entry.user_id)} {plain(entry.summary)}" if reader.knows_it else "a change"
    text = [f"{'↩️ Undone' if entry.undone else '↪️ Redone'}: {what}."]
    pings = _touched(table, reversal) if entry.public else []
    if others := [mention(each) for each in pings if each != entry.user_id]:
        text.append(f"-# This touches {', '.join(others)}.")
    return Card(
        "\n".join(text),
        body="\n".join(lines) or ("" if reader.knows_it else "It touched nothing of yours."),
        controls=_redo_button(entry) if reader.knows_it else [],
        private=not entry.public,
        pings=pings,
    )


def passed_line(passed: Passed) -> str:
    """For the member alone, since it can tell of a private roll."""
    named = list(dict.fromkeys(each.summary for each in passed.entries))
    named[MOST_PASSED:] = [f"{len(named) - MOST_PASSED} more"] if named[MOST_PASSED:] else []
    named += ["a roll"] if passed.has_rolls else []
    return f"-# Passed over, with nothing to take back: {plain('; '.join(named))}." if named else ""


def notice(table: UnitOfWork, reversal: Reversal, combat: LoadedTimeCombat | None) -> Card | None:
    """For a change that the table did not see. It says no more than that there was one."""
    entry, touched = reversal.entry, _touched(table, reversal)
    if entry.public:
        return None
    who = "the GM" if table.is_gm else mention(table.origin.user_id)
    verb = "↩️ {} took back" if entry.undone else "↪️ {} gave back"
    see = button("See what", address("undone", entry.interaction_id))
    if reversal.of(TimeCombatRow) and table.is_gm and (touched or entry.needs_gm):
        # To call only those whom it touched would tell the others who they are.
        called = sorted({*touched, *(players(combat) if combat else ())})
        text = f"{verb.format('The GM')} a step of Time Combat. {' '.join(map(mention, called))}"
        view = [view_button(combat.row.id)] if combat else []
        return Card(text.strip(), controls=[*view, see], pings=called)
    if reversal.of(TimeCombatRow) and not table.is_gm:
        # Whose step it was is a secret.
        text = f"{verb.format('A player')} a step of Time Combat. {mention(reversal.undone_by)}"
        overrules = reversal.undone_by in touched
        return Card(text, controls=[see], pings=[reversal.undone_by]) if overrules else None
    if not touched:
        return None
    what = "a change of yours" if touched == [entry.user_id] else "a change"
    known = [each for each in reversal.of(Character) if not each.record.hidden][:MOST_NAMED]
    lines = [fate_of(*each) or f"It was to {bold(each.record.name)}." for each in known]
    to = f"{', '.join(map(mention, touched))}, {who}"
    text = " ".join([f"{verb.format(to)} {what}.", *lines])
    return Card(text, controls=[see, *_redo_button(entry)], pings=touched)
