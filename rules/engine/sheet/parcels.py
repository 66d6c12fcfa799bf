"""A thing on its way from one sheet to another."""

from pydantic import BaseModel


class Parcel(BaseModel):
    name: str
    count: int = 1
    # All that the game records of it, such as wear, in the game's own form.
    details: str = ""

    def __str__(self) -> str:
        return f"{self.name} ×{self.count:,}" if self.count > 1 else self.name

    def times(self, count: int) -> "Parcel":
        return self.model_copy(update={"count": count})

    def is_like(self, other: "Parcel") -> bool:
        return (self.name, self.details) == (other.name, other.details)
