"""What a server's managers can choose."""

from functools import lru_cache

from pydantic import ConfigDict

from rules.core.documents import Document
from rules.core.house_rules import BY_THE_BOOK, HouseRules


class Settings(Document):
    model_config = ConfigDict(frozen=True)

    gm_role_id: int | None = None
    default_game: str = "now"
    show_chance: bool = True
    dice_faces: bool = True
    house: HouseRules = BY_THE_BOOK


@lru_cache(maxsize=1000)
def read_settings(document: str | None) -> Settings:
    return Settings.model_validate_json(document) if document else Settings()
