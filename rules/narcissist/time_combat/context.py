"""A fight together with its sheets and dice, for the length of one command."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.core.house_rules import HouseRules
from rules.core.names import fold
from rules.core.randomness import Dice
from rules.engine.audience import GM, TABLE
from rules.narcissist.character.sheet import NarcissistSheet
from rules.narcissist.time_combat.state import (
    Combatant,
    Hit,
    Phase,
    Prompt,
    Spot,
    Status,
    TimeCombat,
    Wait,
)

UNKNOWN = "someone unknown"


class Notice(NamedTuple):
    """Plain text for one audience: the table, the GM, or the combatant with that id."""

    audience: str
    sweep: int
    text: str


@dataclass(eq=False)
class Fighter:
    name: str
    sheet: NarcissistSheet
    state: Combatant

    @property
    def id(self) -> str:
        return self.state.id

    @property
    def now(self) -> int:
        return self.sheet.now or 0

    @property
    def is_active(self) -> bool:
        return self.state.status is Status.ACTIVE

    @property
    def arrival(self) -> int:
        declaration = self.state.declaration
        return self.now + (declaration.shift if declaration else 0)

    @property
    def spot(self) -> Spot:
        """Where they are, and have been since they came to this Level."""
        return Spot(at=self.now - self.sheet.duration, until=self.now, place=self.sheet.place)

    def knows(self, other: "Fighter") -> bool:
        """Whether this fighter may be shown the other's name."""
        state = self.state
        return state.gm_run or not other.state.hidden or other is self or other.id in state.knows

    def name_for(self, other: "Fighter") -> str:
        return other.name if self.knows(other) else UNKNOWN

    def learn_of(self, ids: Iterable[str]) -> None:
        self.state.knows = list(dict.fromkeys([*self.state.knows, *ids]))

    def learn_of_hits(self, ids: Iterable[str]) -> None:
        self.state.knows_hits = list(dict.fromkeys([*self.state.knows_hits, *ids]))


@dataclass
class TimeCombatContext:
    fight: TimeCombat
    fighters: dict[str, Fighter]
    dice: Dice
    house: HouseRules
    # Unique to the command, so that an id is not used again even after an undo.
    stamp: str
    notices: list[Notice] = field(default_factory=list)
    _ids_made: int = 0

    def new_id(self) -> str:
        self._ids_made += 1
        return f"{self.stamp}.{self._ids_made}"

    def tell(self, fighter: Fighter, text: str) -> None:
        self.notices.append(Notice(fighter.id, self.fight.sweep, text))

    def tell_news(self, fighter: Fighter, text: str) -> None:
        """Something that could change their mind about a draft."""
        fighter.state.has_news = True
        self.tell(fighter, text)

    def tell_gm(self, text: str) -> None:
        self.notices.append(Notice(GM, self.fight.sweep, text))

    def tell_table(self, text: str) -> None:
        self.notices.append(Notice(TABLE, self.fight.sweep, text))

    def ask(
        self,
        wait: Wait,
        text: str,
        options: Sequence[str] = (),
        actor: Fighter | None = None,
        target: Fighter | None = None,
        note: str = "",
    ) -> None:
        prompt = Prompt(
            id=self.new_id(),
            wait=wait,
            text=text,
            options=list(options),
            actor=actor.id if actor else "",
            target=target.id if target else "",
            note=note,
        )
        # Whether the fight goes on comes before anything that assumes it does.
        self.fight.prompts.insert(0 if wait is Wait.ENDING else len(self.fight.prompts), prompt)

    def ask_if_over(self, reason: str) -> None:
        self.ask(Wait.ENDING, f"{reason} Is the fight over?", ENDINGS)

    def raise_ending(self, key: str, reason: str) -> None:
        """Ask the GM whether the fight is over, once for each cause."""
        fight = self.fight
        if key not in fight.endings_raised and fight.phase in (Phase.SWEEPING, Phase.CLOSE):
            fight.endings_raised.append(key)
            self.ask_if_over(reason)

    def seconds_to_declare(self, prompt: Prompt) -> int:
        """Those who have just met get three minutes more, to talk."""
        met = self.fighters[prompt.actor].state.met
        return int(self.house.declare_seconds) + (
            180 if met and met.sweep == self.fight.sweep - 1 else 0
        )

    def level_of(self, moment: int) -> int:
        return moment // int(self.house.level_window)

    def is_at(self, spot: Spot, moment: int, place: str = "") -> bool:
        """A place that nobody has named matches any."""
        in_time = self.level_of(spot.at) <= self.level_of(moment) <= self.level_of(spot.until)
        return in_time and (not place or not spot.place or fold(place) == fold(spot.place))

    def hits_known_to(self, fighter: Fighter) -> list[Hit]:
        return [hit for hit in self.fight.hits if hit.id in fighter.state.knows_hits]


END_NOW, FINISH_SWEEP, PLAY_ON = ENDINGS = ("End it now", "Finish this Sweep", "Play on")
