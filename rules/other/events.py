"""What happens in a game whose rules the table keeps for itself."""

from rules.engine.events import About, Rolled, Secret, Who


class FreeRoll(Rolled):
    """A check, or with a target an attack."""

    headline: str
    # In Markdown, as /roll writes it.
    working: Secret[str]
    target: Who | None = None


class InitiativeRolled(Rolled):
    total: int
    # The fields that the roll names and their sheet lacks, each of which counted as 0.
    lacking: Secret[tuple[str, ...]]


class HitPointsChanged(About):
    by: int
    left: Secret[int]
    is_down: bool


class FreeRow(About):
    initiative: int | None
    left: Secret[int]
    most: Secret[int]
    is_hurt: bool
    is_down: bool
