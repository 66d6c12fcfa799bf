"""A bot whose /roll answers with a constant: the most that any discord.py bot could do."""

import os

import discord


def run():
    client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
    tree = discord.app_commands.CommandTree(client)

    @tree.command(description="Answer at once")
    async def roll(interaction: discord.Interaction, dice: str):
        await interaction.response.send_message("16")

    client.setup_hook = tree.sync
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
