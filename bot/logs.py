"""The host's log. Our own lines hold no secrets; this keeps them out of libraries' lines too."""

import logging
import re

import discord
from sqlalchemy import make_url

from bot.config import Config

# An interaction's token, in the address of a failed request.
_TOKEN_IN_ADDRESS = r"((?:/interactions|/webhooks)/\d+/)[\w.-]+"
# What pydantic and PostgreSQL quote of a record that they refuse, which may be a secret roll.
_QUOTED = r"(input_value=|DETAIL: ).*"


class Discreet(logging.Formatter):
    def __init__(self, config: Config) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s")
        self._secrets = list(filter(None, [config.token, make_url(config.database_url).password]))

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, "[hidden]")
        for pattern in (_TOKEN_IN_ADDRESS, _QUOTED):
            text = re.sub(pattern, r"\1[hidden]", text)
        return text


def start_log(config: Config) -> None:
    discord.utils.setup_logging(formatter=Discreet(config))
