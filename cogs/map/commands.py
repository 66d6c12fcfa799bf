"""The /map subcommands. The GM's are answered in private, since the map can hold secrets."""

import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.background.jobs import UPLOADS
from bot.cog import Cog, look, or_nothing, route, server_group
from bot.pictures.map_files import MAP_LIMITS, read_map
from bot.store.repositories.maps import MEGABYTE, MOST_MEGABYTES, MOST_SAVED
from bot.store.unit_of_work import UnitOfWork
from bot.ui.attachments import content_of
from bot.ui.autocomplete import Choices, offer
from bot.ui.cards import Card, Tone
from bot.ui.options import Passage, Phrase, Short
from bot.ui.sending import replace, reply
from bot.ui.text import bold, counted, plain
from cogs.combat import autocomplete
from cogs.combat.cards import move_card, told_of
from cogs.combat.moves import CombatCommand
from cogs.gm import role_for_the_seat, take_seat
from cogs.map.cards import map_card, measured
from cogs.shared.fog import lift_fog
from cogs.shared.map_picture import drawing_of, with_map
from rules.core.errors import RuleError
from rules.core.names import fold
from rules.core.randomness import RandomDice
from rules.engine.encounter import tokens
from rules.engine.grid import drawing, generators
from rules.engine.grid.squares import MOST_SQUARES_A_SIDE
from rules.engine.grid.terrain import Terrain
from rules.engine.secrecy import THE_GM, THE_TABLE, Viewer

BLANK, OFF = "blank", "off"
FOG = "Hide what the party has not seen (default: no)"
Side = Range[int, 1, MOST_SQUARES_A_SIDE]


@or_nothing
async def saved_maps(interaction: discord.Interaction, typed: str) -> Choices:
    async with look(interaction) as table:
        return offer(typed, await table.maps.saved())


class MapCommands(Cog):
    map = server_group("map", "The battlemap")

    @asynccontextmanager
    async def _editing(
        self, interaction: discord.Interaction, did: str, remarks: list[str], is_new: bool = False
    ) -> AsyncIterator[UnitOfWork]:
        """Afterwards the fight is brought up to date, and the GM is shown the map."""
        role_id = await role_for_the_seat(self.bot, interaction)
        async with self.bot.change(interaction) as table:
            is_open = is_new and not table.gm_id
            seated = await take_seat(table, interaction, role_id) if is_open else None
            table.need_gm("change the map")
            yield table
            if fight := await table.combats.find():
                if is_new:
                    fight.encounter.forget_map(fight.context)
                await lift_fog(fight.context)
            table.record(did, fight_id=fight.row.id if fight else None)
            shown = await drawing_of(table, fight, THE_GM, is_whole=True)
        await replace(interaction, await with_map(map_card(shown, fight, remarks), shown))
        if seated:
            await reply(interaction, seated)
        if fight and fight.encounter.begun and told_of(fight):
            await self.bot.announcer.announce(interaction, move_card(fight, 0, is_new_wait=False))

    @map.command(description="GM: make this channel a map, blank or generated")
    @app_commands.describe(
        width="In squares of 5 feet",
        height="In squares of 5 feet",
        kind="What is on it (default: blank)",
        fog=FOG,
    )
    @app_commands.choices(kind=[Choice(name=e, value=e) for e in (BLANK, *generators.KINDS)])
    async def new(
        self,
        interaction: discord.Interaction,
        width: Side,
        height: Side,
        kind: str = BLANK,
        fog: bool = False,
    ) -> None:
        async with self._editing(interaction, "made a map", [], is_new=True) as table:
            # The table's own dice are for rolls, and are counted.
            dice = RandomDice(random.Random(interaction.id).randbytes)
            terrain = Terrain.blank(width, height)
            if kind != BLANK:
                generators.generate(terrain, kind, dice)
            terrain.has_fog = fog
            await table.maps.put(terrain)

    @map.command(name="import", description="GM: make a picture or a Universal VTT file the map")
    @app_commands.describe(
        file="PNG, JPEG, WebP or GIF; or .dd2vtt, .df2vtt or .uvtt",
        columns="For a picture: how many squares across it is (default: a guess)",
        fog=FOG,
    )
    async def import_map(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment,
        columns: Side | None = None,
        fog: bool = False,
    ) -> None:
        async with self.bot.look(interaction) as table:
            if table.gm_id:
                table.need_gm("change the map")
        MAP_LIMITS.check_size(file.size)
        read = await UPLOADS.run(read_map, await content_of(file), file.filename, columns)
        read.terrain.has_fog = fog
        async with self._editing(interaction, "imported a map", read.remarks, True) as table:
            await table.maps.put(read.terrain, read.picture, read.walls)

    @map.command(description="GM: draw walls, doors, cover, high ground or smoke")
    @app_commands.describe(
        what="high is 10 feet up, and raised is 5; seen and unseen are for the fog",
        squares="C3, or a block such as C3-F5; several with commas between",
    )
    @app_commands.choices(what=[Choice(name=each, value=each) for each in drawing.BRUSHES])
    async def draw(self, interaction: discord.Interaction, what: str, squares: Phrase) -> None:
        remarks: list[str] = []
        async with self._editing(interaction, "drew on the map", remarks) as table:
            grid, fight = await table.maps.current(), await table.combats.find()
            chosen = drawing.squares_in(grid.terrain, squares)
            if what in ("seen", "unseen") and not grid.terrain.has_fog:
                raise RuleError("This map has no fog. /map fog turns it on.")
            drawing.draw(grid, drawing.BRUSHES[what], chosen)
            if fight:
                tokens.check_all_fit(fight.context)
            remarks.append(f"{what.capitalize()}: {counted(len(chosen), 'square')}.")
            if what == "unseen":
                remarks.append("What is in the party's sight is seen again at once.")
            if what == "clear" and not grid.walls.walls_in.keys().isdisjoint(chosen):
                remarks.append("The walls that came with the file stay.")

    @map.command(name="fog", description="GM: hide what the party has not seen, or show it all")
    @app_commands.describe(on="Whether there is fog")
    async def set_fog(self, interaction: discord.Interaction, on: bool) -> None:
        async with self._editing(interaction, "changed the fog", []) as table:
            (await table.maps.current()).terrain.has_fog = on

    @map.command(description="GM: put combatants on the map, at any time and for free")
    @app_commands.describe(
        who="Whom; several with commas between go round the square",
        square="Such as F7, or off to take them off the map",
    )
    @app_commands.autocomplete(who=autocomplete.targets)
    async def place(self, interaction: discord.Interaction, who: Passage, square: Short) -> None:
        async with CombatCommand.move(self.bot, interaction, "placed someone") as command:
            command.table.need_gm("place combatants")
            terrain, named = tokens.map_of(command.context).terrain, command.several(who)
            if fold(square) == OFF:
                tokens.take_off(command.context, named)
            else:
                tokens.place(command.context, named, terrain.square(square))
            command.answers_privately = True
            command.is_secret = all(each.state.hidden for each in named)

    @route("deploy")
    async def place_the_rest(self, interaction: discord.Interaction, fight: str) -> None:
        async with CombatCommand.move(self.bot, interaction, "placed everyone", fight) as command:
            command.table.need_gm("place combatants")
            tokens.place_the_rest(command.context)
            command.answers_privately = True

    @map.command(description="How far it is between two squares or combatants")
    @app_commands.describe(start="A square or a combatant", end="A square or a combatant")
    @app_commands.autocomplete(start=autocomplete.combatants, end=autocomplete.combatants)
    async def measure(self, interaction: discord.Interaction, start: Short, end: Short) -> None:
        async with self.bot.look(interaction) as table:
            grid, fight = await table.maps.current(), await table.combats.find()
            viewer = fight.viewer(interaction.user.id) if fight else Viewer(table.is_gm)
        await reply(interaction, Card(measured(grid, fight, viewer, start, end), private=True))

    @map.command(description="Show the whole map, as far as you may see it")
    @app_commands.describe(share="Show the channel what the table may see")
    async def show(self, interaction: discord.Interaction, share: bool = False) -> None:
        await self._show(interaction, share)

    @route("overview")
    async def press_show(self, interaction: discord.Interaction, *_: str) -> None:
        await self._show(interaction, share=False)

    async def _show(self, interaction: discord.Interaction, share: bool) -> None:
        async with self.bot.look(interaction) as table:
            await table.maps.current()
            fight, viewer = await table.combats.find(), Viewer(table.is_gm)
            viewer = THE_TABLE if share else fight.viewer(interaction.user.id) if fight else viewer
            shown = await drawing_of(table, fight, viewer, is_whole=True)
        card = map_card(shown, fight)
        card.private = not share
        await reply(interaction, await with_map(card, shown))

    @map.command(description="GM: take the map out of this channel")
    async def remove(self, interaction: discord.Interaction) -> None:
        async with self._editing(interaction, "removed the map", [], is_new=True) as table:
            await table.maps.remove()

    @map.command(description="GM: keep this map for later, where only you can find it")
    @app_commands.describe(name="What to call it")
    @app_commands.autocomplete(name=saved_maps)
    async def save(self, interaction: discord.Interaction, name: Short) -> None:
        async with self.bot.change(interaction) as table:
            table.need_gm("save the map")
            older = " in place of the one that had that name" * await table.maps.save(name)
            table.record("saved a map", personal=True)
        await reply(interaction, Card(f"Saved as {bold(name.strip())}{older}.", private=True))

    @map.command(description="GM: make one of your saved maps this channel's")
    @app_commands.describe(name="Which")
    @app_commands.autocomplete(name=saved_maps)
    async def load(self, interaction: discord.Interaction, name: Short) -> None:
        async with self._editing(interaction, "loaded a map", [], is_new=True) as table:
            await table.maps.load(name)

    @map.command(description="Delete one of your saved maps")
    @app_commands.describe(name="Which")
    @app_commands.autocomplete(name=saved_maps)
    async def delete(self, interaction: discord.Interaction, name: Short) -> None:
        async with self.bot.change(interaction) as table:
            name = await table.maps.delete(name)
            table.record("deleted a saved map", personal=True)
        await reply(interaction, Card(f"{bold(name)} is deleted.", private=True))

    @map.command(name="list", description="List your saved maps")
    async def list_saved(self, interaction: discord.Interaction) -> None:
        async with self.bot.look(interaction) as table:
            names, used = await table.maps.saved(), await table.maps.bytes_used()
        card = Card(title="Your saved maps", tone=Tone.SECRET, private=True)
        card.body = "\n".join(map(plain, names)) or "None yet. `/map save` keeps this channel's."
        card.footer = (
            f"A server can keep {MOST_SAVED}. Its imported maps take "
            f"{used / MEGABYTE:.1f} of {MOST_MEGABYTES} MB."
        )
        await reply(interaction, card)
