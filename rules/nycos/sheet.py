"""A NycosRPG character: six Bases, and skills that each have a value of their own."""

from pydantic import Field

from rules.sheet import Section, Sheet, number_from, write_score

BASES = ("Brilliance", "Cognizance", "Grace", "Presence", "Resilience", "Resolve")
HIGHEST_VALUE = 999


def nearest(dividend: int, divisor: int) -> int:
    """Divide, with halves going up."""
    return (2 * dividend + divisor) // (2 * divisor)


class NycosSheet(Sheet):
    game = "nycos"
    title = "NycosRPG"
    example = "Grace 35, Resolve 20, Tracking 30"

    bases: dict[str, int] = Field(default_factory=lambda: dict.fromkeys(BASES, 25))
    skills: dict[str, int] = {}

    @property
    def foundation(self) -> int:
        return nearest(sum(self.bases.values()), len(BASES))

    def values(self) -> dict[str, str]:
        return {name: str(value) for name, value in (self.bases | self.skills).items()}

    def write(self, field: str, value: str) -> None:
        if field in BASES:
            self.bases[field] = number_from(value, field, self.bases[field], HIGHEST_VALUE)
        else:
            write_score(self.skills, field, value, HIGHEST_VALUE)

    def sections(self) -> list[Section]:
        return [
            Section("Bases", _with_cores(self.bases)),
            Section("Derived", [f"Foundation {self.foundation}"]),
            Section("Skills", _with_cores(self.skills)),
        ]


def _with_cores(values: dict[str, int]) -> list[str]:
    return [f"{name} {value} (Core {nearest(value, 5)})" for name, value in values.items()]
