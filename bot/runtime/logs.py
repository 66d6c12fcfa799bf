"""The host's log. Our own lines hold no secrets; this keeps them out of libraries' lines too."""

import logging
import re

import discord

from bot.config import Config
from bot.runtime.connection_errors import FAILURES, explain

# An interaction's token, in the address of a failed request.
_TOKEN_IN_ADDRESS = r"((?:/interactions|/webhooks)/\d+/)[\w.-]+"
# What pydantic and PostgreSQL quote of a record that they refuse, which may be a secret roll.
_QUOTED = r"(input_value=|DETAIL: ).*"


class RedactingFormatter(logging.Formatter):
    def __init__(self, config: Config) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s")
        self._config = config

    def format(self, record: logging.LogRecord) -> str:
        text = self._config.without_secrets(super().format(record))
        for pattern in (_TOKEN_IN_ADDRESS, _QUOTED):
            text = re.sub(pattern, r"\1[hidden]", text)
        return text


def _with_cause_for_traceback(record: logging.LogRecord) -> bool:
    """A gateway that is out of reach is no bug, and discord.py logs it at every try."""
    if record.exc_info and isinstance(error := record.exc_info[1], FAILURES):
        record.msg = f"{record.getMessage()} {explain(error)}"
        record.args = record.exc_info = None
    return True


def start_log(config: Config) -> None:
    discord.utils.setup_logging(formatter=RedactingFormatter(config))
    logging.getLogger("discord.shard").addFilter(_with_cause_for_traceback)
