"""An import: what it would do, and doing it.

The file is read between two transactions, so that a large one holds up nobody else. The second
checks that the sheets which it would overwrite are still as the first found them.
"""

import asyncio
import hashlib
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import discord

from bot.client import Sweepdice
from bot.rosters.reading import read_roster
from bot.rosters.roster import Member, Roster
from bot.store.characters import in_public
from bot.store.models import Character
from bot.store.table import Table
from bot.ui.text import counted
from rules.errors import RuleError
from rules.names import fold
from rules.sheet import Sheet


class Target(NamedTuple):
    """A character that a name in a file would overwrite, as it was found."""

    id: str
    owner_id: int
    document: str
    sheet: Sheet


@dataclass
class Plan:
    roster: Roster
    # By folded name.
    targets: dict[str, Target]

    def target_of(self, member: Member) -> Target | None:
        return self.targets.get(fold(member.name))

    @property
    def seal(self) -> str:
        """Changes if the sheets to overwrite do. Members can read it, so no secret goes into it."""
        seen = [
            (t.id, t.owner_id, t.sheet.for_owner().model_dump_json()) for t in self.targets.values()
        ]
        return hashlib.sha256(repr(seen).encode()).hexdigest()[:16]


async def _namesakes(table: Table) -> dict[str, list[Character]]:
    """Whom each name means: the member's own character, or else those that they are the GM of."""
    found: dict[str, list[Character]] = defaultdict(list)
    for character in await table.characters.in_my_care():
        others = found[character.name_key]
        if not (others and others[0].owner_id == table.where.user_id):
            others.append(character)
    return found


async def make_plan(
    bot: Sweepdice, interaction: discord.Interaction, content: bytes, game: str | None
) -> Plan:
    async with bot.look(interaction) as table:
        usual = table.settings.default_game
        known = {
            key: Target(first.id, first.owner_id, first.document, table.characters.sheet(first))
            for key, (first, *_) in (await _namesakes(table)).items()
        }
    existing = {key: target.sheet for key, target in known.items()}
    roster = await asyncio.to_thread(read_roster, content, game, usual, existing)
    keys = [fold(member.name) for member in roster.members]
    return Plan(roster, {key: known[key] for key in keys if key in known})


async def check_plan(table: Table, plan: Plan) -> dict[str, Character]:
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


async def carry_out(table: Table, plan: Plan) -> None:
    characters, members = table.characters, plan.roster.members
    rows = await check_plan(table, plan)
    for name, sheet, hidden, _ in members:
        if character := rows.get(fold(name)):
            await characters.overwrite(character, sheet)
            continue
        character = await characters.create(name, sheet, hidden)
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
