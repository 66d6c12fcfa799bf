"""Discord's objects, with the fields that discord.py needs."""

import itertools
import time

import discord

APPLICATION = 1000
SOME_TIME = "2026-01-01T00:00:00+00:00"
EVERYONE = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    use_application_commands=True,
).value

_serial = itertools.count()


def snowflake():
    milliseconds = time.time_ns() // 10**6 - discord.utils.DISCORD_EPOCH
    return milliseconds << 22 | next(_serial) % (1 << 22)


def user(user_id):
    return {
        "id": str(user_id),
        "username": f"user{user_id}",
        "discriminator": "0",
        "avatar": None,
        "bot": user_id == APPLICATION,
    }


def member(user_id):
    return {
        "user": user(user_id),
        "roles": [],
        "joined_at": SOME_TIME,
        "flags": 0,
        "permissions": str(EVERYONE),
    }


def channel(channel_id, guild_id):
    if not guild_id:
        return {"id": str(channel_id), "type": discord.ChannelType.private.value}
    return {
        "id": str(channel_id),
        "type": discord.ChannelType.text.value,
        "guild_id": str(guild_id),
        "name": "table",
        "position": 0,
    }


def guild(guild_id, channel_ids, roles):
    role_ids = [guild_id + number for number in range(roles)]
    return {
        "id": str(guild_id),
        "name": "club",
        "unavailable": False,
        "member_count": 20,
        "owner_id": "1",
        "roles": [
            {"id": str(each), "name": "role", "permissions": str(EVERYONE)} for each in role_ids
        ],
        "members": [member(APPLICATION)],
        "channels": [channel(each, guild_id) for each in channel_ids],
    }


def application():
    return {
        "id": str(APPLICATION),
        "name": "Sweepdice",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
        "flags": 0,
    }


def message(message_id, channel_id, body):
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "author": user(APPLICATION),
        "type": 0,
        "timestamp": SOME_TIME,
        "edited_timestamp": None,
        "tts": False,
        "pinned": False,
        "mention_everyone": False,
        "mentions": [],
        "mention_roles": [],
        "attachments": [],
        "content": body.get("content") or "",
        "embeds": body.get("embeds") or [],
        "components": body.get("components") or [],
        "flags": body.get("flags", 0),
    }
