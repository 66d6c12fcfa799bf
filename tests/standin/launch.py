"""Aim discord.py at the stand-in, then become `sweepdice`, or with `bare` the bare bot.

These addresses decide where the token is sent, which is why the bot has no setting for them.
"""

import os
import sys
import threading

import discord
import yarl


def aim_at(port):
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.asset.Asset.BASE = f"http://127.0.0.1:{port}/cdn"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")


def die_with_parent():
    """Standard input is a pipe from the parent, and closes however that ends."""
    os.read(0, 1)
    os._exit(1)


if __name__ == "__main__":
    port, *arguments = sys.argv[1:]
    aim_at(int(port))
    threading.Thread(target=die_with_parent, daemon=True).start()
    if arguments == ["bare"]:
        from tests.standin.bare import run

        run()
    else:
        from bot.cli import main

        sys.exit(main(arguments))
