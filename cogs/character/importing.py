"""An import: what it would do, and doing it.

The file is read between two transactions, so that a large one holds up nobody else. The second
checks that the sheets which it would overwrite are still as the first found them.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import discord

from bot.client import Sweepdice
from bot.pacing import off_the_loop, paced
from bot.sheet_files.reading import read_roster
from bot.sheet_files.roster import Member, Roster
from bot.store.models import Character
from bot.store.repositories.authored import entry_of
from bot.store.repositories.characters import in_public
from bot.store.unit_of_work import UnitOfWork
from bot.ui.text import counted
from rules.core.errors import RuleError
from rules.core.names import fold
from rules.engine.sheet import Sheet


async def sheets_of(
    table: UnitOfWork, characters: Iterable[Character]
) -> list[tuple[Character, Sheet]]:
    return [(each, table.characters.sheet(each)) async for each in paced(characters)]


class Target(NamedTuple):
    """A character that a name in a file would overwrite, as it was found."""

    id: str
    owner_id: int
    document: str
    sheet: Sheet
    macros: Mapping[str, str] = {}


@dataclass
class Plan:
    roster: Roster
    # By folded name.
    targets: dict[str, Target]

    def target_of(self, member: Member) -> Target | None:
        return self.targets.get(fold(member.name))

    @cached_property
    def seal(self) -> str:
        """Changes if the sheets to overwrite do. Members can read it, so no secret goes into it."""
        digest = hashlib.sha256()
        for t in self.targets.values():
            seen = (t.id, t.owner_id, t.sheet.for_owner().model_dump_json(), *t.macros.items())
            digest.update(repr(seen).encode())
        return digest.hexdigest()[:16]


async def _namesakes(table: UnitOfWork) -> dict[str, list[Character]]:
    """Whom each name means: the member's own character, or else those that they are the GM of."""
    found: dict[str, list[Character]] = defaultdict(list)
    for character in await table.characters.in_my_care():
        others = found[character.name_key]
        if not (others and others[0].owner_id == table.origin.user_id):
            others.append(character)
    return found


async def make_plan(
    bot: Sweepdice, interaction: discord.Interaction, content: bytes, game: str | None
) -> Plan:
    async with bot.look(interaction) as table:
        usual, catalogue = table.settings.default_game, table.context.catalogue
        opened = await sheets_of(table, [first for first, *_ in (await _namesakes(table)).values()])
    existing = {row.name_key: sheet for row, sheet in opened}
    roster = await off_the_loop(lambda: read_roster(content, game, usual, existing, catalogue))
    members = {fold(member.name): member for member in roster.members}
    found = {row.name_key: row for row, _ in opened}
    rows = [found[key] for key in members if key in found]
    with_macros, macros = [row.id for row in rows if members[row.name_key].macros], {}
    if with_macros:
        async with bot.look(interaction) as table:
            macros = await table.macros.of_characters(with_macros)
    targets = {
        c.name_key: Target(c.id, c.owner_id, c.document, existing[c.name_key], macros.get(c.id, {}))
        for c in rows
    }
    return Plan(roster, targets)


async def check_plan(table: UnitOfWork, plan: Plan) -> dict[str, Character]:
    """The characters to overwrite, by folded name, if the plan can still be carried out."""
    namesakes, rows = await _namesakes(table), {}
    for member in plan.roster.members:
        found, target = namesakes[fold(member.name)], plan.target_of(member)
        if found[1:]:
            raise RuleError(
                f"{member.place}: several players here have a {member.name}. "
                "Have the owner import it, or rename one."
            )
        if [(c.id, c.document) for c in found] != (
            [(target.id, target.document)] if target else []
        ):
            raise RuleError(f"{member.name} changed while I was reading the file. Try again.")
        if found:
            await table.characters.check_not_fighting(found[0])
            rows[found[0].name_key] = found[0]
        elif member.hidden:
            table.need_gm(f"import {member.name}, whom the file marks as hidden")
    return rows


async def _bring_homebrew(table: UnitOfWork, roster: Roster) -> None:
    """An entry that the server has already stays as it is."""
    homebrew, new, differing = table.homebrew, [], []
    for entry in roster.homebrew:
        if not (held := await homebrew.like(entry)):
            new.append(entry)
        elif entry_of(held).recipe != entry.recipe:
            differing.append(entry.name)
    names = ", ".join(each.name for each in new[:20])
    # Where anyone could take the empty seat, they need not.
    is_open = not (table.gm_id or table.settings.gm_role_id)
    if new and (not is_open or any(each.replaces_the_books for each in new)):
        table.need_gm(f"import a character who brings homebrew that this server lacks: {names}")
    async for entry in paced(new):
        await homebrew.put(entry)
    roster.remarks += [f"Added to this server's homebrew: {names}."] * bool(new)
    kept = f"This server has its own {', '.join(differing[:20])}, and that is what counts here."
    roster.remarks += [kept] * bool(differing)


async def carry_out(table: UnitOfWork, plan: Plan) -> None:
    characters, members = table.characters, plan.roster.members
    rows = await check_plan(table, plan)
    await _bring_homebrew(table, plan.roster)
    async for name, sheet, hidden, _, macros in paced(members):
        if character := rows.get(fold(name)):
            await characters.overwrite(character, sheet)
            await table.macros.restore(character, macros)
            continue
        character = await characters.create(name, sheet, hidden)
        await table.macros.restore(character, macros)
        if becomes_active(plan):
            await characters.use(character)
        elif table.is_gm and not hidden:
            # So that the GM can hand them out, and still keep them up to date.
            await characters.bring(character)
    assert character is not None
    what = counted(len(members), "character") if members[1:] else in_public(character)
    table.record(f"imported {what}")


def becomes_active(plan: Plan) -> bool:
    """One new character does, as with /character create."""
    first, *others = plan.roster.members
    return not (others or first.hidden or plan.targets)
