"""What the host can set, in the environment or in a `.env` file."""

import re
from pathlib import Path
from typing import Annotated, Self
from urllib.parse import unquote

from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot import StartupError
from bot.encoding import encoding_of

ENV_FILE = Path(".env")
# Found without parsing the URL, so that a malformed one is covered too.
_PASSWORDS = re.compile(r"://[^:/]*:([^@]*)@|password=([^&]*)")


class Config(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=ENV_FILE, env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    database_url: str = "sqlite+aiosqlite:///sweepdice.db"
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    # 0 is no limit.
    user_commands_per_minute: int = Field(default=200, ge=0)
    server_commands_per_minute: int = Field(default=2000, ge=0)
    dice_emojis: bool = True
    health_port: int | None = Field(default=None, ge=1, le=65535)
    health_host: str = "127.0.0.1"

    @property
    def token(self) -> str:
        return self.discord_token.get_secret_value().strip()

    def without_secrets(self, text: str) -> str:
        """The text with the token and the database's passwords blanked out."""
        passwords = [each for pair in _PASSWORDS.findall(self.database_url) for each in pair]
        secrets = {self.token, *passwords, *map(unquote, passwords)} - {""}
        for secret in sorted(secrets, key=len, reverse=True):
            text = text.replace(secret, "[hidden]")
        return text

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split(cls, ids: object) -> object:
        return ids.strip("[] ").replace(",", " ").split() if isinstance(ids, str) else ids

    @model_validator(mode="after")
    def _check_shards(self) -> Self:
        if any(not 0 <= each < (self.shard_count or 0) for each in self.shard_ids or ()):
            raise ValueError("SHARD_IDS needs SHARD_COUNT, and each id must be below it")
        return self


def env_file_encoding() -> str:
    return encoding_of(ENV_FILE.read_bytes() if ENV_FILE.is_file() else b"")


def read_config() -> Config:
    try:
        return Config(_env_file_encoding=env_file_encoding())  # type: ignore[call-arg]
    except ValidationError as error:
        faults = {
            str(each["loc"][0]).upper() if each["loc"] else "The settings": each["msg"]
            for each in error.errors()
        }
        said = [f"{name}: {text.removeprefix('Value error, ')}." for name, text in faults.items()]
        raise StartupError(" ".join(said)) from None
    except (OSError, ValueError) as error:
        raise StartupError(f"Cannot read .env: {error}") from None
