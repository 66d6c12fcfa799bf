"""What a server's managers can choose."""

from pydantic import BaseModel

from rules.house_rules import BY_THE_BOOK, HouseRules


class Settings(BaseModel):
    version: int = 1
    gm_role_id: int | None = None
    default_game: str = "now"
    show_chance: bool = True
    house: HouseRules = BY_THE_BOOK
