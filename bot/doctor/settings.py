"""Settings that can be read, and still do not do what the host meant."""

import errno
import socket
from collections.abc import AsyncIterator, Iterator
from difflib import get_close_matches

from dotenv import dotenv_values

from bot.config import ENV_FILE, Config, env_file_encoding
from bot.doctor.findings import Finding, fault, fine, note


async def check_settings(config: Config) -> AsyncIterator[Finding]:
    findings = [*_misspelt(), *_shards(config), *_health_port(config)]
    file = f" and {ENV_FILE.resolve()}" if ENV_FILE.is_file() else ", as there is no .env here"
    for finding in findings or [fine(f"Read from the environment{file}.")]:
        yield finding


def _misspelt() -> Iterator[Finding]:
    known = [name.upper() for name in Config.model_fields]
    for name in dotenv_values(ENV_FILE, encoding=env_file_encoding()):
        # Other programs keep settings here too, such as DATABASE_USER.
        meant = get_close_matches(name.upper(), known, n=1, cutoff=0.9)
        if meant and name.upper() not in known:
            yield fault(f"{ENV_FILE} sets {name}, which is ignored. Did you mean {meant[0]}?")


def _shards(config: Config) -> Iterator[Finding]:
    ids = config.shard_ids or []
    if len(set(ids)) < len(ids):
        yield fault("SHARD_IDS names a shard twice. Name each once.")
    if 0 < len(set(ids)) < (config.shard_count or 0) and config.database_url.startswith("sqlite"):
        yield note("SHARD_IDS leaves shards to other processes, which should share PostgreSQL.")


def _health_port(config: Config) -> Iterator[Finding]:
    host, port = config.health_host, config.health_port
    if not port:
        return
    try:
        family, *_ = socket.getaddrinfo(host, port)[0]
        socket.create_server((host, port), family=family).close()
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            yield note(f"HEALTH_PORT {port} is in use. Unless the bot is running, pick another.")
        else:
            yield fault(f"Cannot listen on {host}: {error}. Change HEALTH_HOST or HEALTH_PORT.")
