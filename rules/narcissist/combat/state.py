"""Everything that a fight remembers between commands. Now, Span and Frag stay on the sheets."""

from enum import StrEnum

from pydantic import BaseModel


class Direction(StrEnum):
    DOWN = "Down"
    STAY_LEVEL = "Stay Level"
    SPAN_LEVEL = "Span Level"
    UP = "Up"


class Kind(StrEnum):
    CRASHER = "crasher"
    SWARM = "Swarm"
    LEVELLER = "leveller"


class Status(StrEnum):
    ACTIVE = "active"
    SPENT = "spent"
    DOWN = "down"
    FRAGGED_OUT = "fragged out"
    DEPARTED = "departed"


class Phase(StrEnum):
    MUSTER = "muster"
    SWEEPING = "sweeping"
    ENDED = "ended"


class Wait(StrEnum):
    DECLARE = "declare"
    STAR = "star"
    ORACLE = "oracle"
    COMMIT = "commit"
    ENDING = "ending"


class Declaration(BaseModel):
    stratagem: str
    direction: Direction
    # Seconds Up (plus) or Down (minus) from the combatant's Now.
    shift: int = 0
    place: str = ""
    corner: bool = False
    duration: int = 0
    target: str = ""
    description: str = ""
    waived: bool = False


class Combatant(BaseModel):
    id: str
    kind: Kind
    side: str
    hidden: bool = False
    status: Status = Status.ACTIVE
    in_corner: bool = False
    # Unbroken time on the present Level, which is what an Oracle can trace.
    on_level: int = 0
    # +1 while hidden, −1 after botching it.
    hiding: int = 0
    frag_dealt: int = 0
    frag_taken: int = 0
    fragged_by: str = ""
    hits: dict[str, int] = {}
    escapes: int = 0
    # The hidden combatants whom this one has found.
    knows: list[str] = []
    locked: Direction | None = None
    must_pocket: bool = False
    declaration: Declaration | None = None
    # An early declaration is a draft, and is put to its owner again if news has reached them.
    has_news: bool = False

    @property
    def in_the_fight(self) -> bool:
        return self.status in (Status.ACTIVE, Status.SPENT)


class Prompt(BaseModel):
    id: str
    wait: Wait
    actor: str = ""
    target: str = ""
    text: str = ""


class Fight(BaseModel):
    version: int = 1
    phase: Phase = Phase.MUSTER
    sweep: int = 0
    # The Now of those who join without one. It overrides a sheet's only if the GM stated it.
    opens_at: int
    time_stated: bool = False
    combatants: dict[str, Combatant] = {}
    # What is left of this Sweep, in the order in which it is worked off.
    prompts: list[Prompt] = []
    to_execute: list[str] = []
    to_declare: list[str] = []
    declared: list[str] = []
    levels: list[list[str]] = []
    deferred: list[str] = []
    # Each combatant's roll-off dice this Sweep; the higher list goes first.
    roll_offs: dict[str, list[int]] = {}
    last_sweep: bool = False
    # The GM has ended it, and it waits only for a last COMMIT.
    closing: bool = False
    endings_raised: list[str] = []

    @property
    def prompt(self) -> Prompt | None:
        return self.prompts[0] if self.prompts else None
