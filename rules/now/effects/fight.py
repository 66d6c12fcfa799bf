"""The part of a combat that effects read and change."""

from collections.abc import Collection

from pydantic import BaseModel

from rules.engine.actions import Intent
from rules.engine.actors import Actor
from rules.engine.context import Context
from rules.engine.encounter.turns import Combat
from rules.engine.encounter.walking import Stride
from rules.now.character.sheet import NowSheet
from rules.now.character.situation import NO_ROLL, Party, Roll, Situation

NowActor = Actor[NowSheet]


class Inflicted(BaseModel):
    by: str
    source: str = ""
    ends_if_attacked: bool = False
    damage_each_turn: int = 0
    ends_with_hold: bool = False
    ends_within_feet: int = 0
    takes_an_attack: bool = False
    # On a map: how far apart the two can be for a hold to last.
    feet: int = 0


class Terms(BaseModel):
    """What a free attack has to be."""

    source: str = ""
    attack: tuple[str, ...] = ()
    weapon: tuple[str, ...] = ()
    target: str = ""
    # For one that follows a turn's last action: the exploits that it can be made with.
    late: tuple[str, ...] = ()


class Streak(BaseModel):
    """The turns running that an entry has worked on one target, up to `round`."""

    source: str
    target: str
    round: int
    turns: int


class Fight(Combat[NowSheet]):
    # Round 0 is the ambush turn.
    round: int = 0
    actions_left: int = 0
    # Given by effects, for use in or out of turn. Actions below 0 come off the next turn.
    spare_actions: dict[str, int] = {}
    free_attacks: dict[str, int] = {}
    # For those of the free attacks that have any.
    free_terms: dict[str, list[Terms]] = {}
    # On a map: moves that cost no action, the next one first.
    free_moves: dict[str, list[Stride]] = {}
    reactions_used: dict[str, int] = {}
    # Whom each has attacked, and with what they have attacked since their turn began.
    attacked: dict[str, list[str]] = {}
    attacks_made: dict[str, list[str]] = {}
    last_attack: dict[str, list[str]] = {}
    streaks: dict[str, Streak] = {}
    # The damage of the hits that each has chosen to take, for a counter.
    blows: dict[str, list[int]] = {}
    # Who dealt each of them the last of those hits.
    blows_from: dict[str, str] = {}
    last_technique: str = ""
    # Those who have dropped a weapon, and have not spent an action since.
    disarmed: list[str] = []
    have_fired: list[str] = []
    # What is known of the conditions that were given in this fight, by victim and by name.
    inflicted: dict[str, dict[str, Inflicted]] = {}
    # They act before those whose initiative is higher.
    goes_first: list[str] = []
    # Those who have reached 0 HEALTH, and whose triggers have yet to be looked at.
    just_dropped: list[str] = []
    # What a trigger has done to the attack that is under way, and whose it was.
    interception: tuple[str, str] | None = None

    @property
    def round_number(self) -> int:
        return self.round

    def perform(self, context: Context[NowActor], intent: Intent) -> None:
        self.end_late_attacks(but=intent.actor)
        super().perform(context, intent)

    def give_free_attacks(self, key: str, count: int, terms: Terms | None = None) -> None:
        add_to(self.free_attacks, key, count)
        if terms:
            self.free_terms.setdefault(key, []).extend([terms] * count)

    def take_free_attack(self, key: str, terms: Terms | None = None) -> None:
        add_to(self.free_attacks, key, -1)
        if terms:
            self.free_terms[key].remove(terms)

    def lose_free_attacks(self, key: str, late: Collection[str] = ()) -> None:
        """One is kept for the `late` exploits, so that no turn has to wait for a follow-up."""
        self.free_attacks.pop(key, None)
        self.free_terms.pop(key, None)
        if late:
            self.give_free_attacks(key, 1, Terms(late=tuple(late)))

    def end_late_attacks(self, but: str = "") -> None:
        for key, held in self.free_terms.items():
            for terms in [each for each in held if each.late and key != but]:
                self.take_free_attack(key, terms)

    def turns_on(self, user: NowActor, source: str, target: NowActor) -> int:
        streak = self.streaks.get(user.id)
        last = source, target.id, self.round - 1
        return (
            streak.turns if streak and (streak.source, streak.target, streak.round) == last else 0
        )

    def inflicted_on(self, victim: NowActor) -> dict[str, Inflicted]:
        known = self.inflicted.get(victim.id, {})
        return {name: each for name, each in known.items() if name in victim.sheet.conditions}

    def put_first(self, key: str) -> None:
        """From the next round on."""
        self.goes_first.append(key)
        self.ids.insert(0, self.ids.pop(self.ids.index(key)))


def fight_of(context: Context) -> Fight | None:
    return context.encounter if isinstance(context.encounter, Fight) else None


def add_to(counts: dict[str, int], key: str, more: int) -> None:
    if total := counts.pop(key, 0) + more:
        counts[key] = total


def allies_of(context: Context, actor: NowActor) -> list[NowActor]:
    """Outside a fight the bot knows of none."""
    others = context.actors.values() if fight_of(context) else ()
    return [each for each in others if each is not actor and each.state.side == actor.state.side]


def situation(
    context: Context,
    actor: NowActor,
    foe: NowActor | None = None,
    roll: Roll = NO_ROLL,
    wields: Collection[str] = (),
) -> Situation:
    if not (fight := fight_of(context)):
        me, other = (
            Party(actor.sheet, actor.id, tuple(wields)),
            Party(foe.sheet, foe.id) if foe else None,
        )
        return Situation(me, other, roll, actor.is_fighting)
    me, other = _party(fight, actor, tuple(wields)), _party(fight, foe) if foe else None
    return Situation(me, other, roll, True, fight.round if fight.begun else None)


def _party(fight: Fight, actor: NowActor, wields: tuple[str, ...] = ()) -> Party:
    key = actor.id
    past = (
        fight.attacked.get(key, ()),
        fight.attacks_made.get(key, ()),
        fight.last_attack.get(key, ()),
    )
    party = Party(actor.sheet, key, wields, *past)
    if fight.inflicted and (hold := fight.inflicted.get(key, {}).get("Grabbed")):
        party.held_by, party.held_with = hold.by, hold.source
    return party
