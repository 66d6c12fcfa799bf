"""A bot whose /roll answers with a constant: the most that any discord.py bot could do."""

import asyncio
import os

import discord
import uvloop


def run():
    client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
    tree = discord.app_commands.CommandTree(client)

    @tree.command(description="Answer at once")
    async def roll(interaction: discord.Interaction, dice: str):
        await interaction.response.send_message("16")

    client.setup_hook = tree.sync
    # The bot's own loop is faster than Python's, so the benchmark compares with both.
    with asyncio.Runner(
        loop_factory=uvloop.new_event_loop if "FAST_LOOP" in os.environ else None
    ) as runner:
        runner.run(client.start(os.environ["DISCORD_TOKEN"]))
