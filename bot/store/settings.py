"""What a server's managers can choose."""

from functools import lru_cache

from pydantic import BaseModel

from rules.core.house_rules import BY_THE_BOOK, HouseRules


class Settings(BaseModel, frozen=True):
    version: int = 1
    gm_role_id: int | None = None
    default_game: str = "now"
    show_chance: bool = True
    house: HouseRules = BY_THE_BOOK


@lru_cache(maxsize=1000)
def read_settings(document: str | None) -> Settings:
    return Settings.model_validate_json(document) if document else Settings()
