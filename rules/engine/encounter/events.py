"""What happens in a fight of any game."""

from rules.engine.events import About, Event, Who


class Joined(About):
    # Empty for a player in the party, or one of the GM's among the foes.
    side: str = ""


class Left(About):
    pass


class Revealed(About):
    pass


class Hid(About):
    pass


class CombatEnded(Event):
    rounds: int
    standing: tuple[Who, ...]
    fallen: tuple[Who, ...]


class Round(Event):
    number: int


class Delayed(About):
    until_after: Who


class Reordered(About):
    # None if they go first.
    after: Who | None


class TurnedOn(About):
    target: Who


class Noted(About):
    text: str
    # 0 until it is taken off.
    rounds: int


class NoteEnded(About):
    text: str


class CountdownTied(Event):
    name: str
    damage: str


class CountdownStruck(Event):
    has_dice = True

    name: str
    damage: str
    faces: tuple[int, ...]
    total: int


class Placed(About):
    # Empty if the party has not seen it.
    square: str


class Went(About):
    # Empty, and 0, if the party has not seen where they are.
    to: str
    squares: int


class StoppedShort(About):
    pass


class InTheWay(About):
    """While they are hidden, they have stopped someone's move, a push or a door."""

    walker: Who
    square: str


class DoorUsed(About):
    square: str
    is_open: bool


class DoorStuck(About):
    """Someone hidden stands in it."""

    square: str
