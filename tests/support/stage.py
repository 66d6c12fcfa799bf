"""A club that can be put back as it was, so that one scene serves many tries."""

import copy
import io
import json
import random
import sqlite3
import zipfile
from typing import NamedTuple

import discord
from discord import InteractionType

from bot.demo.simulator import send_unshown
from bot.demo.typist import read_options
from cogs.help.manual import index, is_use_of
from rules.core.randomness import RandomDice
from tests.support.club import Answer, Person, controls_of
from tests.support.pictures import picture

# The owner has an Ilse already.
ROSTER = b"Name,Grace,Brilliance\nIlse the Tracker,40,30\nKes,25,35\n"


class Still(NamedTuple):
    database: sqlite3.Connection
    rows: dict
    messages: dict
    forms: dict


class Stage:
    """The stranger is the GM of a second server, and has Manage Server there.

    The rival is the GM of another channel on this one.
    """

    def __init__(self, club):
        self.club, self.bot, self.backend = club, club.bot, club.backend
        self.owner, self.player, self.gm, self.admin = club.ana, club.ben, club.gm, club.manager
        self.abroad = club.env.create_guild("Abroad")
        self.channel_abroad = self.abroad.create_text_channel("table")
        managers = self.abroad.create_role("M", permissions=discord.Permissions(manage_guild=True))
        self.stranger = self.send_abroad(club.env.create_user("stranger"), [managers])
        self.owner_abroad = self.send_abroad(self.owner.actor.user)
        self.gm_abroad = self.send_abroad(self.gm.actor.user)
        self.rival = club.onlooker.at(club.guild.create_text_channel("next-table"))
        self.commands = [
            each for each in index(self.bot.tree.get_commands()).values() if is_command(each)
        ]
        self.things = {
            "@friend": club.onlooker.actor,
            "#gm-screen": self._screen(),
            "roster.csv": ("roster.csv", ROSTER),
            "weapons.csv": ("weapons.csv", b"Weapon,Damage,Type\nPike,3d6,Stabbing\n"),
            "portrait.png": ("portrait.png", picture()),
            "docks.png": ("docks.png", picture()),
        }
        # Buttons, menus and forms that were really shown, by their route and a tag.
        self.controls = {}
        self._stills = {}
        self._file = sqlite3.connect(self.bot.database.backend.path)
        self._file.row_factory = sqlite3.Row
        self._file.execute("PRAGMA synchronous = OFF")
        # The rows as they were last read or put back, and the file's version then.
        self._rows = self._version = None

    def close(self):
        for connection in (self._file, *(still.database for still in self._stills.values())):
            connection.close()

    def send_abroad(self, user, roles=()):
        return Person(self.abroad.add_member(user, roles=roles), self.channel_abroad)

    def _screen(self):
        guild = self.club.guild
        may_write = discord.PermissionOverwrite(view_channel=True, send_messages=True)
        overwrites = {
            guild.default_role: discord.PermissionOverwrite(view_channel=False),
            self.gm.actor: may_write,
            self.bot.user: may_write,
        }
        return guild.create_text_channel("gm-screen", overwrites=overwrites)

    async def enter(self, scene):
        """Put everything as the scene left it, playing it first if need be."""
        if scene not in self._stills:
            if scene.after:
                await self.enter(scene.after)
            await scene(self)
            self._stills[scene] = await self._take_still()
        self.still = still = self._stills[scene]
        self.bot.deadlines.stop()
        await self.bot.history.flush()
        if self._rows is not still.rows or self._version != self._version_now():
            still.database.backup(self._file)
            self._rows, self._version = still.rows, self._version_now()
        for guild_id in (self.club.guild.id, self.abroad.id):
            self.bot.store.cache.evict(guild_id)
        for channel_id, now in self.backend.messages.items():
            then = still.messages.get(channel_id, {})
            kept = {
                key: now[key] if now.get(key) == m else copy.deepcopy(m) for key, m in then.items()
            }
            now.clear()
            now.update(kept)
        self.bot.forms._last.clear()
        self.bot.forms._last.update(still.forms)
        self.bot.private_messages._last.clear()
        self.bot.dice = RandomDice(random.Random(1).randbytes)

    async def _take_still(self):
        rows, database = await self.rows(), sqlite3.connect(":memory:")
        self._file.backup(database)
        return Still(database, rows, copy.deepcopy(self.backend.messages), {**self.bot.forms._last})

    async def rows(self):
        """All that is stored."""
        await self.bot.history.flush()
        if self._version != (version := self._version_now()):
            tables = self._file.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            self._version = version
            self._rows = {
                (name, *row): row
                for (name,) in tables.fetchall()
                for row in self._file.execute(f'SELECT * FROM "{name}"')
            }
        return self._rows

    def _version_now(self):
        """It changes whenever another connection commits. Most tries store nothing."""
        return self._file.execute("PRAGMA data_version").fetchone()[0]

    def read(self, typed, is_abroad=False):
        owner = self.owner_abroad if is_abroad else self.owner
        things = {**self.things, "@owner": owner.actor}
        (command,) = [each for each in self.commands if is_use_of(each, typed)]
        name = f"/{command.qualified_name}"
        return name, read_options(command, typed.removeprefix(name), things)

    async def type(self, person, typed):
        name, options = self.read(typed, person.channel is self.channel_abroad)
        return await person(name, **options)

    async def play(self, person, *lines, tag=None, faces=()):
        """Commands that must work. With a tag, the controls of the last answer are noted."""
        fair = self.bot.dice
        if faces:
            self.bot.dice = self.club.dice
            self.club.will_roll(*faces)
        for typed in lines:
            answer = await self.type(person, typed)
            assert not answer.refuses(""), (typed, answer)
        self.bot.dice = fair
        return answer if tag is None else self.note(answer, tag)

    def note(self, shown, tag=""):
        form = isinstance(shown, Answer) and shown.result.modal
        for control in [form] if form else controls_of(shown.message):
            self.controls.setdefault(f"{control['custom_id'].split(':')[0]} {tag}".strip(), control)
        return shown

    async def send(self, person, control, given=""):
        """Send a control's custom_id from anyone, whether or not they were shown it.

        `given` is a menu's choice, or the text for the first box of a form.
        """
        data = {"custom_id": control["custom_id"], "component_type": control.get("type", 2)}
        kind = InteractionType.component
        if "options" in control:
            data["values"] = [given]
        elif "components" in control:
            kind = InteractionType.modal_submit
            data["components"] = list(_filled(control["components"], given))
        sent = await send_unshown(person.actor, person.channel, kind.value, data)
        return Answer(sent)

    def news(self):
        """The messages that have been sent or edited since the scene was entered."""
        return [
            message
            for channel_id, messages in self.backend.messages.items()
            for key, message in messages.items()
            if self.still.messages.get(channel_id, {}).get(key) != message
        ]

    def whole_text(self, message):
        files = [_unpacked(self.backend.file_at(each["url"])) for each in message.attachments]
        parts = [message.content, message.embeds, message.components, message.attachments]
        return "\n".join([json.dumps(parts, ensure_ascii=False), *files])


def is_command(entry):
    return isinstance(entry, discord.app_commands.Command)


def _filled(labels, given):
    for label in labels:
        question = label["component"]
        if "options" in question:
            answer = {"values": [o["value"] for o in question["options"] if o.get("default")]}
        else:
            answer, given = {"value": given or question.get("value") or ""}, ""
        component = {"type": question["type"], "custom_id": question["custom_id"], **answer}
        yield {"type": label["type"], "component": component}


def _unpacked(content):
    if content.startswith((b"\x89PNG", b"\xff\xd8")):
        return ""
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            content = b"\n".join(map(archive.read, archive.namelist()))
    return content.decode()
