"""The /countdown subcommands and the card's Tick button."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.client import Sweepdice
from bot.cog import Cog, look, or_nothing, route, server_group
from bot.store.models import Character, CountdownRow
from bot.store.repositories.countdowns import label
from bot.store.unit_of_work import UnitOfWork
from bot.ui.autocomplete import Choices, offer
from bot.ui.cards import Card, paged
from bot.ui.options import Passage, Phrase, Short
from bot.ui.sending import replace, reply
from bot.ui.text import bold, dice_count, mention, plain
from cogs.countdown.cards import countdown_card, list_line
from cogs.roll.faces import faces_for, faces_of_events
from cogs.shared.autocomplete import character_names
from cogs.wording import lines_for
from cogs.wording.countdown import ON_CARD
from rules.core.errors import RuleError
from rules.core.names import fold, one_line, tidy_name
from rules.dice.countdown import Speed
from rules.engine.actions import Intent, perform
from rules.engine.countdown.actions import END, REVEAL, TICK, actions
from rules.engine.countdown.events import DyingSettled
from rules.engine.countdown.pool import Countdown
from rules.engine.secrecy import THE_TABLE
from rules.now.character.sheet import NowSheet
from rules.now.effects.harm import check_not_dying, die, dying_pool

SpeedName = Literal["slow", "medium", "fast"]
WHICH = "Which countdown (default: the only one here)"
SPEED = "A die leaves on 6 if slow, 5–6 if medium, 4–6 if fast (default: slow, or the house rule)"
HIDDEN = "Only the GM sees it"
# What the journal calls each action.
DID = {
    TICK: "ticked",
    "add": "added {dice} to",
    "remove": "removed {dice} from",
    "stabilise": "stabilised",
    "resume": "resumed",
    REVEAL: "revealed",
    END: "ended",
}


@or_nothing
async def countdown_names(interaction: discord.Interaction, typed: str) -> Choices:
    async with look(interaction) as table:
        return offer(typed, map(label, await table.countdowns.visible()))


def _speed(table: UnitOfWork, name: str | None) -> Speed:
    return Speed(name or table.settings.house.countdown_speed)


async def _perform(
    bot: Sweepdice, table: UnitOfWork, row: CountdownRow, action: str, dice: int = 0
) -> Card:
    pool = table.countdowns.pool(await table.countdowns.to_change(row))
    had, intent = pool.dice, Intent(action, values={"dice": str(dice or "")})
    perform(table.context, actions(row.name, pool, row.hidden), intent)
    if row.character_id and bool(had) != bool(pool.dice):
        _settle_life(table, await table.characters.anyone(row.character_id), not pool.dice)
    if action == REVEAL:
        await table.countdowns.reveal(row)
    did = DID[action].format(dice=dice_count(dice))
    # The events of a change that is not public are kept from the table.
    table.record(f"{did} {row.name}", public=not row.hidden, reveals=action == REVEAL)
    if action == END:
        await table.countdowns.end(row)
        return Card(f"{bold(row.name)} has ended.", private=row.hidden)
    faces = faces_for(bot, table.settings)(faces_of_events(table.context.events))
    news = [*filter(None, [faces]), *lines_for(THE_TABLE, table.context.events, ON_CARD)]
    card = countdown_card(row, pool, news)
    if action == TICK:
        card.text = f"-# Ticked by {mention(table.origin.user_id)}"
    return card


def _settle_life(table: UnitOfWork, victim: Character, is_dead: bool) -> None:
    # An import can have made it another game's since.
    if victim.game == NowSheet.game:
        hero = table.characters.actor(victim)
        if is_dead:
            die(hero.sheet)
        hero.sheet.dead = is_dead
        table.context.emit(DyingSettled(hero.who, is_dead))


async def _begin(
    table: UnitOfWork, name: str, pool: Countdown, hidden: bool, dying: Character | None = None
) -> CountdownRow:
    row = await table.countdowns.start(name, pool, hidden, dying)
    table.record(f"started the countdown {name}", public=not hidden)
    return row


async def named_or_new(table: UnitOfWork, name: str, dice: int | None) -> CountdownRow:
    """Only its whole name means one that is running."""
    running = (e for e in await table.countdowns.visible() if table.countdowns.pool(e).dice)
    row = next((e for e in running if fold(name) in (e.name_key, fold(label(e)))), None)
    if row and (dice or row.character_id):
        why = "counts a life, which goes by turns" if row.character_id else "has its dice already"
        raise RuleError(f"{row.name} {why}.")
    pool = Countdown.start(dice or 5, _speed(table, None))
    return row or await table.countdowns.start(tidy_name(name), pool, hidden=False)


class CountdownCommands(Cog):
    countdown = server_group("countdown", "Pools of d6 that run out: bombs, dying, deadlines")

    @countdown.command(description="Start a countdown in this channel")
    @app_commands.describe(
        name="What is counting down",
        dice="How many d6 it starts with (default: 5)",
        speed=SPEED,
        stages="What happens as it shrinks, such as 4: smoke; 2: flames",
        ending="What happens when it runs out",
        hidden=HIDDEN,
    )
    async def start(
        self,
        interaction: discord.Interaction,
        name: Short,
        dice: Range[int, 1, 1000] = 5,
        speed: SpeedName | None = None,
        stages: Passage = "",
        ending: Phrase = "",
        hidden: bool = False,
    ) -> None:
        async with self.bot.change(interaction) as table:
            pool = Countdown.start(dice, _speed(table, speed), stages, ending)
            row = await _begin(table, tidy_name(name), pool, hidden)
        await reply(interaction, countdown_card(row, pool))

    @countdown.command(description="Set a bomb ticking")
    @app_commands.describe(
        dice="The length of the fuse in d6 (default: 5)",
        speed=SPEED,
        name="Its name (default: Bomb)",
        hidden=HIDDEN,
    )
    async def bomb(
        self,
        interaction: discord.Interaction,
        dice: Range[int, 1, 1000] = 5,
        speed: SpeedName | None = None,
        name: Short = "Bomb",
        hidden: bool = False,
    ) -> None:
        stages = "2: The ticking quickens" if dice > 2 else ""
        async with self.bot.change(interaction) as table:
            pool = Countdown.start(dice, _speed(table, speed), stages, "It explodes.")
            row = await _begin(table, tidy_name(name), pool, hidden)
        await reply(interaction, countdown_card(row, pool))

    @countdown.command(description="Start a N.O.W. character's slow countdown to death, from END")
    @app_commands.describe(
        character="Who is dying (default: your active character)", blow="What brought them down"
    )
    @app_commands.autocomplete(character=character_names)
    async def dying(
        self, interaction: discord.Interaction, character: Short | None = None, blow: Phrase = ""
    ) -> None:
        async with self.bot.change(interaction) as table:
            victim = await table.characters.to_change(await table.characters.get(character))
            sheet = table.characters.sheet_as(victim, NowSheet)
            check_not_dying(table.characters.actor(victim))
            cause = f" The final blow: {one_line(blow, 'The blow', 100)}" if blow.strip() else ""
            size = dying_pool(table.context, sheet)
            pool = Countdown.start(size, Speed.SLOW, ending=f"{victim.name} dies.{cause}")
            row = await _begin(table, f"{victim.name} dying", pool, victim.hidden, victim)
        advice = "Tick it each turn. Each further hit costs a die: `/countdown remove`."
        news = [f"END {sheet.attributes['END']} gives {dice_count(size)}.{plain(cause)}", advice]
        await reply(interaction, countdown_card(row, pool, news))

    @countdown.command(description="Roll a countdown's pool for one turn")
    @app_commands.describe(name=WHICH)
    @app_commands.autocomplete(name=countdown_names)
    async def tick(self, interaction: discord.Interaction, name: Short | None = None) -> None:
        await self._typed(interaction, name, TICK)

    @route("tick")
    async def press_tick(self, interaction: discord.Interaction, key: str, ticks: str) -> None:
        async with self.bot.change(interaction) as table:
            row = await table.countdowns.with_id(key)
            pool = table.countdowns.pool(row)
            if pool.ticks == int(ticks):
                card = await _perform(self.bot, table, row, TICK)
            else:
                # Two people reaching for one button mean one tick.
                card = countdown_card(row, pool, ["That card is out of date, so I did not tick."])
                card.private = True
        await replace(interaction, card)

    @countdown.command(description="Show a countdown")
    @app_commands.describe(name=WHICH)
    @app_commands.autocomplete(name=countdown_names)
    async def show(self, interaction: discord.Interaction, name: Short | None = None) -> None:
        async with self.bot.look(interaction) as table:
            row = await table.countdowns.get(name)
            card = countdown_card(row, table.countdowns.pool(row))
        await reply(interaction, card)

    @countdown.command(description="Put dice into a countdown, buying time")
    @app_commands.describe(name=WHICH, dice="How many (default: 1)")
    @app_commands.autocomplete(name=countdown_names)
    async def add(
        self,
        interaction: discord.Interaction,
        name: Short | None = None,
        dice: Range[int, 1, 1000] = 1,
    ) -> None:
        await self._typed(interaction, name, "add", dice)

    @countdown.command(description="Take dice out of a countdown")
    @app_commands.describe(name=WHICH, dice="How many (default: 1)")
    @app_commands.autocomplete(name=countdown_names)
    async def remove(
        self,
        interaction: discord.Interaction,
        name: Short | None = None,
        dice: Range[int, 1, 1000] = 1,
    ) -> None:
        await self._typed(interaction, name, "remove", dice)

    @countdown.command(description="Stop a countdown where it stands")
    @app_commands.describe(name=WHICH)
    @app_commands.autocomplete(name=countdown_names)
    async def stabilise(self, interaction: discord.Interaction, name: Short | None = None) -> None:
        await self._typed(interaction, name, "stabilise")

    @countdown.command(description="Set a stabilised countdown going again")
    @app_commands.describe(name=WHICH)
    @app_commands.autocomplete(name=countdown_names)
    async def resume(self, interaction: discord.Interaction, name: Short | None = None) -> None:
        await self._typed(interaction, name, "resume")

    async def _typed(
        self, interaction: discord.Interaction, name: str | None, action: str, dice: int = 0
    ) -> None:
        async with self.bot.change(interaction) as table:
            card = await _perform(self.bot, table, await table.countdowns.get(name), action, dice)
        await reply(interaction, card)

    @countdown.command(description="Show a hidden countdown to the table")
    @app_commands.describe(name=WHICH)
    @app_commands.autocomplete(name=countdown_names)
    async def reveal(self, interaction: discord.Interaction, name: Short | None = None) -> None:
        await self._typed(interaction, name, REVEAL)

    @countdown.command(description="Take a countdown off the table")
    @app_commands.describe(name=WHICH)
    @app_commands.autocomplete(name=countdown_names)
    async def end(self, interaction: discord.Interaction, name: Short | None = None) -> None:
        await self._typed(interaction, name, END)

    @countdown.command(name="list", description="List this channel's countdowns")
    async def list_all(self, interaction: discord.Interaction) -> None:
        await self.turn_page(interaction, "0")

    @route("countdowns")
    async def turn_page(self, interaction: discord.Interaction, page: str) -> None:
        async with self.bot.look(interaction) as table:
            rows = await table.countdowns.visible()
            lines = [list_line(row, table.countdowns.pool(row)) for row in rows]
        lines = lines or ["None yet. Try `/countdown start` or `/countdown bomb`."]
        await replace(interaction, paged("Countdowns", lines, int(page), "countdowns"))
