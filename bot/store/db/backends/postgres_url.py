"""The parameters of a PostgreSQL URL. Hosts hand out libpq's, and asyncpg has other names."""

import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL

from bot import StartupError

# SQLAlchemy or asyncpg takes these as they are.
DIRECT = {"host", "port", "user", "password", "database", "servicefile", "direct_tls"}
FILES = {"sslrootcert", "sslcert", "sslkey", "sslcrl"}
# asyncpg reads these only from a URL of its own.
IN_DSN = {
    *FILES,
    *("sslmode", "sslpassword", "sslnegotiation"),
    *("ssl_min_protocol_version", "ssl_max_protocol_version"),
    *("application_name", "options", "target_session_attrs"),
    *("passfile", "service", "krbsrvname", "gsslib"),
}
SECONDS = {"timeout", "command_timeout"}
COUNTS = {"prepared_statement_cache_size", "statement_cache_size"}
# With these values they ask for nothing that asyncpg does not do anyway.
ALREADY_SO = {
    "channel_binding": ("disable", "prefer"),
    "gssencmode": ("disable", "prefer"),
    "client_encoding": ("utf8", "utf-8"),
}
YES, NO = ("true", "1", "yes", "on"), ("false", "0", "no", "off")
SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
OTHER_NAMES = {"ssl": "sslmode", "dbname": "database", "connect_timeout": "timeout"}
VERIFIED = "sslmode=verify-full&sslrootcert=system"
# A pooler gives each transaction another connection, so no statement may outlast one.
THROUGH_A_POOLER = {
    "statement_cache_size": 0,
    "prepared_statement_cache_size": 0,
    "prepared_statement_name_func": lambda: "",
}


def for_asyncpg(url: URL) -> tuple[URL, dict[str, Any]]:
    """The URL for SQLAlchemy, and the arguments for each connection."""
    _check_address(url)
    direct: dict[str, Any] = {}
    dsn: dict[str, str] = {}
    arguments: dict[str, Any] = {"timeout": 10, "command_timeout": 120}
    for written, values in url.normalized_query.items():
        name, value = OTHER_NAMES.get(written, written), values[-1]
        if name in DIRECT:
            direct[name] = url.query[written]
        elif name == "sslmode":
            dsn[name] = _ssl_mode(written, value)
        elif name in IN_DSN:
            dsn[name] = value
        elif name in SECONDS:
            arguments[name] = _seconds(written, value)
        elif name in COUNTS:
            arguments.setdefault(name, _number(name, value))
        elif name == "pgbouncer":
            arguments |= THROUGH_A_POOLER if _is_on(name, value) else {}
        elif value.lower() not in ALREADY_SO.get(name, ()):
            raise _unsupported(name)
    if dsn.get("sslrootcert") == "system":
        if dsn.get("sslmode", "verify-full") != "verify-full" or len(FILES & dsn.keys()) > 1:
            raise _refusal("sslrootcert", "can be system only with verify-full, and no other file")
        arguments["ssl"] = True
    else:
        _check_files(dsn)
    arguments["dsn"] = f"postgresql://?{urlencode(dsn)}"
    return url.set(drivername="postgresql+asyncpg", query=direct), arguments


def _check_address(url: URL) -> None:
    # The rest of such a password would be taken for something else, and shown in messages.
    unknown = [item for item in url.query.items() if item[0] not in DIRECT | IN_DSN]
    if "@" in f"{url.host}{url.database}{unknown}":
        raise StartupError("DATABASE_URL has a second @. In a password, write it as %40.")
    ports = [str(url.port or 0), *",".join(url.normalized_query.get("port", "0")).split(",")]
    if not all(_number("port", each) < 65536 for each in ports):
        raise _refusal("port", "must be a number up to 65535")


def _ssl_mode(name: str, value: str) -> str:
    mode = value.lower().replace("_", "-")
    mode = "require" if mode in YES else "disable" if mode in NO else mode
    if mode not in SSL_MODES:
        raise _refusal(name, f"must be one of {', '.join(SSL_MODES)}")
    return mode


def _number(name: str, value: str) -> int:
    if not (value.isdecimal() and len(value) < 10):
        raise _refusal(name, "must be a whole number")
    return int(value)


def _seconds(name: str, value: str) -> float | None:
    """As in libpq, 0 is no limit."""
    if not re.fullmatch(r"\d{1,6}(\.\d+)?", value):
        raise _refusal(name, "must be a number of seconds")
    return float(value) or None


def _is_on(name: str, value: str) -> bool:
    if value.lower() not in YES + NO:
        raise _refusal(name, "must be true or false")
    return value.lower() in YES


def _check_files(dsn: dict[str, str]) -> None:
    for name in sorted(FILES & dsn.keys()):
        if not (os.access(dsn[name], os.R_OK) and Path(dsn[name]).is_file()):
            raise _refusal(name, f"names {dsn[name]}, which is not a file that the bot can read")


def _unsupported(name: str) -> StartupError:
    if name == "channel_binding":
        # Dropped in silence, it would leave the host believing that the server is verified.
        return _refusal(name, f"cannot be required with this driver. Use {VERIFIED} in its place")
    return _refusal(name, "is not supported. Take it out")


def _refusal(name: str, problem: str) -> StartupError:
    return StartupError(f"In DATABASE_URL, {name} {problem}.")
