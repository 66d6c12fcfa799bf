"""A fight together with its sheets and dice, for the length of one command."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rules.dice import Dice
from rules.house_rules import HouseRules
from rules.narcissist.combat.state import Combatant, Fight, Prompt, Wait
from rules.narcissist.sheet import NarcissistSheet

TABLE, GM = "table", "gm"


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
    def arrival(self) -> int:
        declaration = self.state.declaration
        return self.now + (declaration.shift if declaration else 0)

    def knows(self, other: "Fighter") -> bool:
        """Whether this fighter may be shown the other's name. Hidden foes are the GM's."""
        return self.state.hidden or not other.state.hidden or other.id in self.state.knows

    def name_for(self, other: "Fighter") -> str:
        return other.name if self.knows(other) else "whoever fragged you"


@dataclass
class Scene:
    fight: Fight
    fighters: dict[str, Fighter]
    dice: Dice
    house: HouseRules
    # Unique to the command, so that a prompt's id is not used again even after an undo.
    stamp: str
    notices: list[Notice] = field(default_factory=list)
    _prompts_made: int = 0

    def tell(self, fighter: Fighter, text: str) -> None:
        self.notices.append(Notice(fighter.id, self.fight.sweep, text))

    def tell_gm(self, text: str) -> None:
        self.notices.append(Notice(GM, self.fight.sweep, text))

    def tell_table(self, text: str) -> None:
        self.notices.append(Notice(TABLE, self.fight.sweep, text))

    def ask(
        self,
        wait: Wait,
        actor: Fighter | None = None,
        target: Fighter | None = None,
        text: str = "",
    ) -> None:
        self._prompts_made += 1
        prompt = Prompt(
            id=f"{self.stamp}.{self._prompts_made}",
            wait=wait,
            actor=actor.id if actor else "",
            target=target.id if target else "",
            text=text,
        )
        # Whether the fight goes on comes before anything that assumes it does.
        self.fight.prompts.insert(0 if wait is Wait.ENDING else len(self.fight.prompts), prompt)

    def raise_ending(self, key: str, reason: str) -> None:
        """Ask the GM whether the fight is over, once for each cause."""
        if key not in self.fight.endings_raised:
            self.fight.endings_raised.append(key)
            self.ask(Wait.ENDING, text=reason)
