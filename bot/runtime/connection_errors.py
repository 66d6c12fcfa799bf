"""Why Discord would not have the bot, as one line for the host."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot import StartupError

NO_TOKEN = "DISCORD_TOKEN is not set. Put it in .env, or try `sweepdice demo`, which needs none."
REFUSED = "Discord refused DISCORD_TOKEN. Reset the token in the Developer Portal and copy it anew."
UPGRADE = "Upgrade Sweepdice."
# The gateway's close codes after which Discord says not to connect again.
FATAL_CLOSES = {
    4004: REFUSED,
    4010: "Discord refused a shard. Check SHARD_COUNT and SHARD_IDS, or unset both.",
    4011: "The bot is on too many servers for its shards. Raise SHARD_COUNT, or unset it.",
    4012: f"Discord no longer speaks this version of its gateway. {UPGRADE}",
    4013: f"Discord does not know the intents that the bot asked for. {UPGRADE}",
    4014: f"Discord does not allow this application the intents that it asked for. {UPGRADE}",
}
CLOUDFLARE_BLOCK = 40333
FAILURES = (
    discord.LoginFailure,
    discord.HTTPException,
    discord.GatewayNotFound,
    discord.ConnectionClosed,
    discord.PrivilegedIntentsRequired,
    aiohttp.ClientError,
    OSError,
)


def check_token(token: str) -> None:
    if not token:
        raise StartupError(NO_TOKEN)
    # Such a token cannot even be put in a request.
    if not (token.isascii() and token.isprintable()):
        raise StartupError(REFUSED)


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except FAILURES as error:
        raise StartupError(explain(error)) from None


def explain(error: BaseException) -> str:
    match error:
        case discord.LoginFailure() | discord.HTTPException(status=401):
            return REFUSED
        case discord.GatewayNotFound(__cause__=cause) if cause:
            return explain(cause)
        case discord.PrivilegedIntentsRequired():
            return _closed(4014)
        case discord.ConnectionClosed():
            return _closed(error.code)
        case aiohttp.WSServerHandshakeError():
            return _by_status(error.status, "open the gateway", "")
        case discord.HTTPException():
            is_about_commands = error.response.url.path.endswith("/commands")
            task = "register its commands" if is_about_commands else "log in"
            # Discord's own refusals are JSON. A web page comes from something on the way.
            is_discords = error.response.headers.get("Content-Type") == "application/json"
            reason = f"{_one_line(error.text)}, code {error.code}"
            is_blocked = not is_discords or error.code == CLOUDFLARE_BLOCK
            return _by_status(error.status, task, "" if is_blocked else reason)
    trouble = _one_line(str(error)) or "it did not answer in time"
    return f"Cannot reach Discord: {trouble}. Check this host's network."


def _closed(code: int) -> str:
    return f"Discord closed the gateway with code {code}. {FATAL_CLOSES.get(code, '')}".strip()


def _by_status(status: int, task: str, reason: str) -> str:
    failed = f"The bot could not {task}"
    if status >= 500:
        return f"{failed}: Discord is in trouble (HTTP {status}). Try again later."
    if status == 429:
        return f"{failed}: Discord limits this host's address for now (HTTP 429). Wait an hour."
    if not reason:
        return (
            f"{failed}: a proxy, a firewall or Discord's Cloudflare blocks this host "
            f"(HTTP {status}). Check the network, or use another address."
        )
    advice = "Look at the application in the Developer Portal." if status == 403 else UPGRADE
    return f"{failed}: Discord refused (HTTP {status}: {reason}). {advice}"


def _one_line(text: str) -> str:
    return " ".join(text.split()).rstrip(".")[:300]
