"""The /now subcommands."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any, Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.cog import Cog, look, server_group
from bot.store.calls import open_call
from bot.store.models import Character
from bot.store.table import Table
from bot.ui.cards import BODY, Card
from bot.ui.completion import Choices, offer
from bot.ui.sending import reply
from bot.ui.text import batches, plain
from cogs.character.cards import sheet_card
from cogs.character.completion import character_names
from cogs.now.chase import contest_card
from rules.errors import RuleError
from rules.now import harm, openings, passing, powers, shelf
from rules.now.catalogue.objects import SIZES
from rules.now.catalogue.organizations import ORGANIZATION_SIZES
from rules.now.catalogue.tables import CHARTS
from rules.now.contests import KINDS
from rules.now.harm import Hero
from rules.now.sheet import NowSheet
from rules.play import Play

WHO = "Who (default: your active character)"
CARE = {"first aid": harm.first_aid, "stabilise": harm.stabilise, "treat a disease": passing.treat}


def _choices(names: Iterable[str]) -> list[Choice[str]]:
    return [Choice(name=name, value=name) for name in names]


def _among(
    names: Iterable[str],
) -> Callable[[discord.Interaction, str], Coroutine[Any, Any, Choices]]:
    async def complete(interaction: discord.Interaction, typed: str) -> Choices:
        return offer(typed, names)

    return complete


async def powers_of(interaction: discord.Interaction, typed: str) -> Choices:
    async with look(interaction) as table:
        try:
            return offer(
                typed, powers.usable((await _mine(table, interaction.namespace.character)).sheet)
            )
        except RuleError:
            return []


def _hero(table: Table, character: Character) -> Hero:
    table.characters.sheet_as(character, NowSheet)
    return table.characters.actor(character)


async def _mine(table: Table, name: str | None) -> Hero:
    return _hero(table, await table.characters.to_change(await table.characters.get(name)))


async def _at_this_table(table: Table, name: str) -> Hero:
    character = await table.characters.get(name)
    if not await table.characters.is_here(character):
        await table.characters.to_change(character)
    return _hero(table, character)


async def _party(table: Table) -> list[Hero]:
    party = [each for each in await table.characters.party() if each.game == NowSheet.game]
    if not party:
        raise RuleError("No N.O.W. character has been brought to this table.")
    return [_hero(table, each) for each in party]


class NowCommands(Cog):
    now = server_group("now", "N.O.W. between fights, and the GM's shelf")

    async def _happen(
        self,
        interaction: discord.Interaction,
        did: str,
        event: Callable[[Table], Awaitable[tuple[list[str], bool]]],
    ) -> None:
        """`event` gives what happened, and whether it was to a hidden character."""
        async with self.bot.change(interaction) as table:
            lines, secret = await event(table)
            table.record(did, public=not secret, story=lines)
        for batch in batches(map(plain, lines), BODY):
            await reply(interaction, Card(body="\n".join(batch), private=secret))

    async def _to_one(
        self,
        interaction: discord.Interaction,
        did: str,
        name: str | None,
        event: Callable[[Play, Hero], list[str]],
        gm_only: bool = False,
    ) -> None:
        async def run(table: Table) -> tuple[list[str], bool]:
            if gm_only:
                table.need_gm("do that")
            hero = await _mine(table, name)
            return event(table.play, hero), hero.gm_run

        await self._happen(interaction, did, run)

    @now.command(description="Use an exploit, a chi technique or a drug")
    @app_commands.describe(
        what="Which; after a comma, unpaid for a technique without chi, or 2 for its second use",
        target="On whom (default: yourself)",
        character=WHO,
    )
    @app_commands.autocomplete(what=powers_of, target=character_names, character=character_names)
    async def use(
        self,
        interaction: discord.Interaction,
        what: str,
        target: str | None = None,
        character: str | None = None,
    ) -> None:
        async def run(table: Table) -> tuple[list[str], bool]:
            user, other = (
                await _mine(table, character),
                await _at_this_table(table, target) if target else None,
            )
            return powers.use(table.play, user, other, what)[0], user.gm_run or bool(
                other and other.gm_run
            )

        await self._happen(interaction, "used something", run)

    @now.command(description="Give first aid, stabilise the dying, or treat a disease")
    @app_commands.describe(
        how="What kind of care", target="The patient", mods="Such as +1, 1 luck", character=WHO
    )
    @app_commands.choices(how=_choices(CARE))
    @app_commands.autocomplete(target=character_names, character=character_names)
    async def care(
        self,
        interaction: discord.Interaction,
        how: str,
        target: str,
        mods: str = "",
        character: str | None = None,
    ) -> None:
        async def run(table: Table) -> tuple[list[str], bool]:
            carer, patient = await _mine(table, character), await _at_this_table(table, target)
            patient = carer if patient.id == carer.id else patient
            return CARE[how](table.play, carer, patient, mods), carer.gm_run or patient.gm_run

        await self._happen(interaction, "gave care", run)

    @now.command(description="Outside combat, let a turn, a minute of meditation or an hour pass")
    @app_commands.describe(interval="How long (default: a turn)", character=WHO)
    @app_commands.autocomplete(character=character_names)
    async def tick(
        self,
        interaction: discord.Interaction,
        interval: Literal["turn", "minute", "hour"] = "turn",
        character: str | None = None,
    ) -> None:
        def run(play: Play, hero: Hero) -> list[str]:
            lines = (
                passing.start_turn(play, hero)
                if interval == "turn"
                else passing.tick_all(play, hero, interval)
            )
            return [*lines, *passing.pass_time(play, hero, interval)] or [
                f"One {interval} passes for {hero.name}."
            ]

        await self._to_one(interaction, "let time pass", character, run)

    @now.command(description="GM: start or end a disease, suffocation, poison or environment")
    @app_commands.describe(what="Which; naming one that is under way ends it", character="Whom")
    @app_commands.autocomplete(what=_among(passing.AFFLICTIONS), character=character_names)
    async def afflict(self, interaction: discord.Interaction, what: str, character: str) -> None:
        await self._to_one(
            interaction,
            "afflicted someone",
            character,
            lambda play, hero: passing.afflict(play, hero, what),
            gm_only=True,
        )

    @now.command(description="Fall, or jump down")
    @app_commands.describe(feet="How far", character=WHO)
    @app_commands.autocomplete(character=character_names)
    async def fall(
        self,
        interaction: discord.Interaction,
        feet: Range[int, 1, 2000],
        character: str | None = None,
    ) -> None:
        await self._to_one(
            interaction, "fell", character, lambda play, hero: harm.fall(play, hero, feet)
        )

    @now.command(description="GM: a night passes. The party heals, pools refill and illness ticks")
    @app_commands.describe(care="Medical care overnight")
    @app_commands.choices(care=_choices(CHARTS["Medical care"].rows))
    async def newday(self, interaction: discord.Interaction, care: str = "") -> None:
        async def run(table: Table) -> tuple[list[str], bool]:
            table.need_gm("start a new day")
            return [
                "A new day.",
                *(
                    line
                    for hero in await _party(table)
                    for line in passing.new_day(table.play, hero, care)
                ),
            ], False

        await self._happen(interaction, "started a new day", run)

    @now.command(
        description="GM: a LUCK check for the party, to see who gets a windfall or a mishap"
    )
    async def luck(self, interaction: discord.Interaction) -> None:
        async def run(table: Table) -> tuple[list[str], bool]:
            table.need_gm("call for LUCK")
            return shelf.luck_of(
                table.dice, {hero.name: hero.sheet for hero in await _party(table)}
            ), False

        await self._happen(interaction, "rolled the party's LUCK", run)

    @now.command(description="GM: give XP to everyone in the party")
    @app_commands.describe(xp="How much each gets")
    async def award(self, interaction: discord.Interaction, xp: Range[int, 1, 100_000]) -> None:
        async def run(table: Table) -> tuple[list[str], bool]:
            table.need_gm("award XP")
            party = await _party(table)
            for hero in party:
                hero.sheet.xp += xp
            return [f"{hero.name} has {hero.sheet.xp:,} XP." for hero in party], False

        await self._happen(interaction, "awarded XP", run)

    @now.command(description="GM: start a chase, a tail, an interrogation or another contest")
    @app_commands.describe(
        kind="The terrain of a chase, or the kind of contest",
        one=(
            "The chaser or questioner: a character, creature, "
            "vehicle, or a name and dice as in Cops 3"
        ),
        other="The quarry, likewise",
        size="The distance in feet for a chase; otherwise the dice in each pool",
    )
    @app_commands.choices(kind=_choices(KINDS))
    @app_commands.autocomplete(one=character_names, other=character_names)
    async def chase(
        self,
        interaction: discord.Interaction,
        kind: str,
        one: str,
        other: str,
        size: Range[int, 1, 10_000] | None = None,
    ) -> None:
        async with self.bot.change(interaction) as table:
            table.need_gm("start a contest")
            entrants = []
            for typed in (one[:50], other[:50]):
                named = await table.characters.named(typed)
                entrants.append(
                    openings.entrant(
                        typed, table.characters.sheet_as(named[0], NowSheet) if named else None
                    )
                )
            contest = openings.open_contest(table.play, kind, entrants, size)
            row = await open_call(table, contest)
            table.record("started a contest", public=True)
        await reply(
            interaction, contest_card(row.id, contest, ["The first pool to run out loses."])
        )

    @now.command(description="Roll on one of the book's random tables")
    @app_commands.describe(name="Which", share="Show it to the channel")
    @app_commands.autocomplete(name=_among(shelf.ROLLABLE))
    async def table(self, interaction: discord.Interaction, name: str, share: bool = False) -> None:
        await reply(
            interaction,
            Card(body=plain("\n".join(shelf.roll_on(self.bot.dice, name))), private=not share),
        )

    @now.command(description="GM: build a monster as a hidden character, and get its XP")
    @app_commands.describe(
        name="Its name",
        size="Its size, which sets typical attributes",
        sheet="Changes, such as STR 12, brawling 3",
    )
    @app_commands.choices(size=_choices(SIZES))
    async def monster(
        self, interaction: discord.Interaction, name: str, size: str = "medium", sheet: str = ""
    ) -> None:
        async with self.bot.change(interaction) as table:
            table.need_gm("build a monster")
            built, worth = shelf.monster(size, sheet)
            card = sheet_card(
                await table.characters.create(name, built, hidden=True), built, whole=True
            )
            table.record("built a monster")
        card.text = worth
        await reply(interaction, card)

    @now.command(description="An organization's figures, and its secret rolls to oppose the party")
    @app_commands.describe(
        size="How large it is",
        commander="Its commander's level",
        against="The total that a character rolled against it",
    )
    @app_commands.choices(size=_choices(ORGANIZATION_SIZES))
    async def organization(
        self,
        interaction: discord.Interaction,
        size: str,
        commander: Range[int, 0, 99] = 0,
        against: Range[int, 0, 999] = 0,
    ) -> None:
        lines = shelf.organization(self.bot.dice, size, commander, against)
        await reply(interaction, Card(title=size, body=plain("\n".join(lines)), private=True))
