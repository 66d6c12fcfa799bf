"""A simulated server for conversations with the real cogs, on a real database."""

import re
from datetime import timedelta

import discord
from pydantic import TypeAdapter
from sqlmodel import select

from bot.client import Sweepdice
from bot.config import Config
from bot.demo.simulator import Backend, send_unshown
from bot.demo.table import SIMULATED_PATIENCE
from bot.store.models import Character, CombatRow, CountdownRow, EventRow, JournalEntry, LoggedRoll
from bot.store.repositories.events import event_from
from bot.store.repositories.roll_history import Roll
from bot.store.rows import made_from
from rules.core.randomness import ScriptedDice
from rules.engine.countdown.pool import Countdown
from rules.engine.events import Event
from rules.registry import GAMES


def text_of(message):
    pieces = [message.content or ""]
    for embed in message.embeds:
        pieces += [embed.title or "", embed.description or "", embed.footer.text or ""]
        pieces += [f"{field.name}\n{field.value}" for field in embed.fields]
    for component in components_of(message):
        pieces += [component.get(key) for key in ("content", "label", "placeholder")]
        pieces += [option["label"] for option in component.get("options", [])]
    return "\n".join(filter(None, pieces))


def said_in(message):
    """What stands above a card's box, or all of a message that has none."""
    return message.content or next(components_of(message)).get("content", "")


def title_of(message):
    return re.match("### (.*)", _main_text(message))[1]


def parts_of(message):
    """The text of each part of a card, by its title."""
    return dict(re.findall(r"(?m)^\*\*(.*)\*\*\n((?s:.*?))(?=\n\n|\Z)", _main_text(message)))


def _main_text(message):
    (box,) = [each for each in components_of(message) if "accent_color" in each]
    return box["components"][0]["content"]


def controls_of(message):
    return [each for each in components_of(message) if "custom_id" in each or "url" in each]


def components_of(message):
    return _nested(
        each if isinstance(each, dict) else each.to_dict() for each in message.components
    )


def _nested(components):
    """In reading order, however deep a V2 card has them."""
    for each in filter(None, components):
        yield each
        yield from _nested([*each.get("components", ()), each.get("accessory")])


def routes_of(shown):
    """The handlers that the buttons and menus of an answer lead to."""
    return [each["custom_id"].partition(":")[0] for each in controls_of(shown.message)]


def menus_of(shown):
    """A panel's menus, by their ids."""
    menus = (each for each in controls_of(shown.message) if "options" in each)
    return {each["custom_id"].split(":")[-2]: each for each in menus}


def options_of(shown, menu, chosen=False):
    options = menus_of(shown)[menu]["options"]
    return [each["value"] for each in options if each.get("default") or not chosen]


def numbers_in(shown, after=""):
    """All the numbers of a text, or those from the first `after` to the end of its line."""
    text = re.sub(r"<(@|#|t:)[^>]*>", "", getattr(shown, "text", shown))
    if after:
        assert after in text, f"{after!r} is not in:\n{text}"
        text = text.partition(after)[2].partition("\n")[0]
    found = re.findall(r"(?:(?<!\w)-)?\d+(?:,\d{3})*(?:\.\d+)?", text)
    return [float(each) if "." in each else int(each.replace(",", "")) for each in found]


class Answer:
    """The bot's first answer to a command or a press."""

    def __init__(self, result):
        assert result.acknowledged, "the bot did not answer"
        self.result = result
        self.message = result.response
        self.text = text_of(self.message) if self.message else ""
        self.private = bool(self.message and self.message.ephemeral)

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<{'private' if self.private else 'public'} answer: {self.text}>"

    @property
    def buttons(self):
        return [each["label"] for each in controls_of(self.message) if "label" in each]

    @property
    def questions(self):
        labels = self.result.modal["components"]
        return {label["component"]["custom_id"]: label["component"] for label in labels}

    async def files(self):
        return {each.filename: await each.read() for each in self.message.attachments}

    def refuses(self, reason):
        return self.private and self.text.startswith("⚠️") and reason in self.text


class Person:
    def __init__(self, actor, channel):
        self.actor = actor
        self.channel = channel
        self.mention = f"<@{actor.id}>"

    def at(self, channel):
        return Person(self.actor, channel)

    async def __call__(self, command, /, **options):
        options = {k: v.actor if isinstance(v, Person) else v for k, v in options.items()}
        return Answer(await self.actor.slash(self.channel, command.lstrip("/"), **options))

    async def press(self, on, label):
        return Answer(await self.actor.click(getattr(on, "message", on), label=label))

    async def follow(self, on, route):
        """Press the one button that has this route, whatever its label."""
        to = controls_of(on.message)[routes_of(on).index(route)]["custom_id"]
        assert routes_of(on).count(route) == 1
        return Answer(await self.actor.click(on.message, custom_id=to))

    async def choose(self, on, value):
        menus = [each for each in controls_of(on.message) if "options" in each]
        (menu,) = [each for each in menus if value in [o["value"] for o in each["options"]]]
        return Answer(await self.actor.select(on.message, [value], custom_id=menu["custom_id"]))

    async def pick(self, on, menu, *values):
        """From the menu of a panel that has this id."""
        to = menus_of(on)[menu]["custom_id"]
        return Answer(await self.actor.select(on.message, list(values), custom_id=to))

    async def tap(self, on, start):
        """Press the one button whose label starts so."""
        (found,) = [e for e in controls_of(on.message) if e.get("label", "").startswith(start)]
        return Answer(await self.actor.click(on.message, custom_id=found["custom_id"]))

    async def form_of(self, on, route):
        """Of the panel that a button opens."""
        return await self.press(await self.follow(on, route), "Type it…")

    async def send(self, control):
        """A button that is no longer on show."""
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        kind = discord.InteractionType.component.value
        return Answer(await send_unshown(self.actor, self.channel, kind, data))

    async def submit(self, form, **answers):
        """Send a form, leaving the questions that are not named as they were."""
        values = {}
        for key, question in form.questions.items():
            if "options" in question:
                preset = [each["value"] for each in question["options"] if each.get("default")]
                values[key] = [answers.pop(key)] if key in answers else preset
            else:
                values[key] = answers.pop(key, question.get("value") or "")
        assert not answers, f"the form does not ask for {answers}"
        return Answer(await self.actor.submit_modal(form.result, values))

    async def offered(self, command, option, typed="", /, **filled):
        name = command.lstrip("/")
        choices = await self.actor.autocomplete(self.channel, name, option, typed, **filled)
        assert len(choices) <= 25
        return [choice["name"] for choice in choices]

    def history(self):
        return self.channel.history(viewer=self.actor)

    def sees(self):
        """All that is in the channel for this person, private messages included."""
        return "\n".join(map(text_of, self.history()))

    def latest_with(self, route):
        """The last message in the channel that has a control with this route."""
        return [each for each in map(Posted, self.history()) if route in routes_of(each)][-1]

    def latest(self, holding):
        """The last message in the channel that holds some text."""
        found = [message for message in self.history() if holding in text_of(message)]
        assert found, f"no message holds {holding!r} in:\n{self.sees()}"
        return Posted(found[-1])


class Posted:
    def __init__(self, message):
        self.message = message
        self.text = text_of(message)

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<message: {self.text}>"


class Club:
    """`gm` holds no seat until a test claims it, and only `manager` has Manage Server."""

    def __init__(self, database_url):
        self.config = Config.model_construct(
            database_url=database_url,
            user_commands_per_minute=0,
            server_commands_per_minute=0,
            dice_emojis=False,
        )
        self.dice = ScriptedDice()
        self.bot = self.new_bot()

    def new_bot(self):
        bot = Sweepdice(self.config, self.dice)
        bot.admission.patience = SIMULATED_PATIENCE
        return bot

    def open(self, env):
        self.env, self.backend = env, Backend(env)
        self.guild = env.create_guild("Club")
        self.channel = self.guild.create_text_channel("table")
        self.gm, self.ana, self.ben, self.onlooker = map(
            self.member, ("gm", "ana", "ben", "onlooker")
        )
        role = self.guild.create_role(
            "Managers", permissions=discord.Permissions(manage_guild=True)
        )
        self.manager = self.member("manager", roles=[role])

    def member(self, name, roles=()):
        return Person(self.guild.add_member(self.env.create_user(name), roles=roles), self.channel)

    def elsewhere(self, person):
        """The same user, on a second server."""
        guild = self.env.create_guild("Other club")
        return Person(guild.add_member(person.actor.user), guild.create_text_channel("table"))

    async def thread(self):
        channel = await self.bot.fetch_channel(self.channel.id)
        await channel.create_thread(name="aside", type=discord.ChannelType.public_thread)
        await self.env.settle()
        return self.channel.threads[-1]

    async def rows(self, model, *order):
        await self.bot.history.flush()
        async with self.bot.database.reading() as connection:
            found = await connection.execute(select(model).order_by(*order))
            return [made_from(model, each) for each in found.mappings()]

    async def names(self):
        """Of every character that is stored, on any server."""
        return [each.name for each in await self.rows(Character, Character.name_key)]

    async def sheet(self, name):
        (row,) = [each for each in await self.rows(Character) if each.name == name]
        return GAMES[row.game].sheet.model_validate_json(row.document)

    async def countdowns(self):
        rows = await self.rows(CountdownRow)
        return {each.name: TypeAdapter(Countdown).validate_json(each.document) for each in rows}

    async def dice_left(self):
        return {name: pool.dice for name, pool in (await self.countdowns()).items()}

    async def combat(self):
        (row,) = await self.rows(CombatRow)
        return GAMES[row.game].combat.model_validate_json(row.document)

    async def foes(self):
        """The sheets of those who were made up for the combat."""
        combat = await self.combat()
        return {combat.combatants[key].label: each.sheet for key, each in combat.npcs.items()}

    async def rolls(self):
        return [Roll(**dict(each)).record for each in await self.rows(LoggedRoll, LoggedRoll.id)]

    async def changes(self):
        """The journal, oldest first."""
        return await self.rows(JournalEntry, JournalEntry.id)

    async def events(self, kind=Event):
        """The stored events of a kind, in order and with all their secrets."""
        rows = await self.rows(EventRow, EventRow.entry_id, EventRow.position)
        stored = [event_from(row.audience, row.document) for row in rows]
        return [each for each in stored if isinstance(each, kind)]

    async def last(self, kind):
        return (await self.events(kind))[-1]

    def will_roll(self, *faces):
        self.dice.faces.extend(faces)

    async def a_round(self, days=0):
        """Of the cleanup, as if so many days from now."""
        await self.bot.get_cog("Cleanup").do_a_round(self.env.now() + timedelta(days))

    def asked(self, path):
        """How often the bot has fetched it."""
        return sum((each.method, each.path) == ("GET", path) for each in self.env.http_requests)

    async def restart(self):
        await self.bot.close_store()
        self.bot = self.new_bot()
        await self.env.restart_bot(self.bot)

    def messages_sent(self):
        """The body of every message that the bot has sent or edited."""
        for request in self.env.http_requests:
            body = request.json if isinstance(request.json, dict) else {}
            body = body.get("data") or body
            is_form = "custom_id" in body
            if body.keys() & {"content", "embeds", "components"} and not is_form:
                yield body

    def could_ping_at_large(self):
        """The messages that leave it to their text who is pinged."""
        sent = self.messages_sent()
        return [body for body in sent if (body.get("allowed_mentions") or {}).get("parse") != []]

    def pinged(self):
        sent = self.messages_sent()
        return [f"<@{user}>" for body in sent for user in body["allowed_mentions"].get("users", [])]


async def forget(person, scope):
    """Go through with /privacy delete."""
    return await person.submit(await person("/privacy delete", scope=scope), sure="DELETE")
