"""Prerequisites of careers and exploits."""

from typing import Literal

from rules.engine.catalogue import Part


class Need(Part):
    kind: Literal[
        "attribute",
        "skill",
        "skill category",
        "career",
        "career group",
        "exploit",
        "heritage",
        "age",
        "size",
    ]
    name: str = ""
    # The score, rank, grade or age.
    least: int = 1

    def __str__(self) -> str:
        name = {
            "skill category": f"any {self.name} skill",
            "career group": f"any {self.name} career",
            "age": "age",
            "size": f"{self.name} or bigger",
        }.get(self.kind, self.name)
        grade = " grade" if self.kind == "career" else ""
        return f"{name}{grade} {self.least}+" if self.least > 1 else name


# Ways to qualify: any one will do, and it takes every need in it. No ways means open to all.
Ways = tuple[tuple[Need, ...], ...]


def ways_in_words(ways: Ways) -> str:
    return "; or ".join(" and ".join(map(str, way)) for way in ways)
