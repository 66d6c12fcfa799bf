"""The stand-in as a whole: its servers and channels, and the port that it listens on."""

import itertools
from contextlib import asynccontextmanager
from dataclasses import dataclass

from aiohttp import web

from tests.standin import payloads
from tests.standin.application import Application
from tests.standin.channels import Channel
from tests.standin.faults import Faults
from tests.standin.gateway import Gateway
from tests.standin.members import Member
from tests.standin.rest import Rest


@dataclass
class Guild:
    id: int
    channels: list[Channel]
    roles: int

    def payload(self):
        return payloads.guild(self.id, [each.id for each in self.channels], self.roles)


class Discord:
    def __init__(self):
        self.port = None
        self.guilds, self.channels, self.interactions, self.commands = {}, {}, {}, {}
        self.registrations = self.member_requests = 0
        # Requests that the stand-in could make no sense of.
        self.surprises = []
        self.faults = Faults()
        self.application = Application(self)
        self.gateway = Gateway(self.guilds, self.faults)
        # One after another, servers fall on one shard after another.
        self._guild_ids = (number << 22 for number in itertools.count(1 << 36))

    def add_guild(self, channels=1, roles=1):
        guild_id = next(self._guild_ids)
        guild = Guild(guild_id, [self._keep(Channel(guild_id)) for _ in range(channels)], roles)
        self.guilds[guild_id] = guild
        self.gateway.dispatch(guild_id, "GUILD_CREATE", guild.payload())
        return guild

    def add_table(self):
        """The channel of a new server."""
        return self.add_guild().channels[0]

    def add_foreign_table(self):
        """A channel on a server that has not added the bot."""
        return self._keep(Channel(next(self._guild_ids), has_bot=False))

    def add_dm(self, has_bot):
        return self._keep(Channel(has_bot=has_bot))

    def _keep(self, channel):
        self.channels[channel.id] = channel
        return channel

    def delete_channel(self, channel):
        del self.channels[channel.id]
        self.guilds[channel.guild_id].channels.remove(channel)
        data = payloads.channel(channel.id, channel.guild_id)
        self.gateway.dispatch(channel.guild_id, "CHANNEL_DELETE", data)

    def forget_the_past(self):
        """A long benchmark would otherwise slow down with all that it has kept."""
        self.interactions.clear()
        for channel in self.channels.values():
            channel.messages.clear()

    def member(self, channel):
        return Member(self, channel)

    def deliver(self, interaction):
        """Send an interaction, for the first time or again."""
        self.interactions[interaction.id] = interaction
        self.gateway.dispatch(interaction.channel.guild_id, "INTERACTION_CREATE", interaction.event)
        return interaction


@asynccontextmanager
async def standing_in():
    discord, application = Discord(), web.Application(client_max_size=25 << 20)
    application.add_routes([web.get("/gateway", discord.gateway.serve), *Rest(discord).routes()])
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        _, discord.port = runner.addresses[0]
        discord.gateway.url = f"ws://127.0.0.1:{discord.port}/gateway"
        yield discord
    finally:
        await runner.cleanup()
    assert not discord.surprises, discord.surprises
