"""The tracker: turns by an initiative roll of the table's choice, and HP."""

from rules.core.errors import RuleError
from rules.core.names import one_line
from rules.dice.notation.macros import fields_in
from rules.dice.notation.parser import parse_with
from rules.dice.rolling.roller import roll_lines
from rules.engine.actions import Input, Intent, Move
from rules.engine.context import Context
from rules.engine.encounter.events import Round
from rules.engine.encounter.turns import Combat
from rules.engine.events import Event
from rules.other import events, rolls
from rules.other.rolls import Someone
from rules.other.sheet import OtherSheet

Fight = Context[Someone]


class OtherCombat(Combat[OtherSheet]):
    has_long_turns = has_own_initiative = True

    round: int = 0
    initiative_roll: str = rolls.USUAL_DIE
    initiatives: dict[str, int] = {}

    @property
    def round_number(self) -> int:
        return self.round

    def roll_initiative_with(self, text: str) -> None:
        text = one_line(text, "An initiative roll", 100)
        first, *more = parse_with(text, fields_in(text, lambda _: "0"))
        if more or first.repeats > 1 or first.label:
            raise RuleError("Initiative is one roll, such as 1d20 + @DEX.")
        self.initiative_roll = text

    def enter(self, context: Fight, actor: Someone) -> None:
        """The highest goes first, and of equals the one who joined first."""
        leader = self.groups.get(actor.id, actor.id)
        if leader not in self.initiatives:
            self.initiatives[leader] = self._roll_initiative(context, actor)
        mine = self.initiatives[actor.id] = self.initiatives[leader]
        self.ids.remove(actor.id)
        lower = (at for at, key in enumerate(self.ids) if self.initiatives[key] < mine)
        self.ids.insert(next(lower, len(self.ids)), actor.id)
        if self.current in self.ids and self.ids.index(actor.id) > self.ids.index(self.current):
            # Not sorted afresh, which would undo a delay.
            behind = self.ids[self.ids.index(actor.id) + 1 :]
            places = (at for at, key in enumerate(self.queue) if key in behind)
            self.queue.insert(next(places, len(self.queue)), actor.id)

    def _roll_initiative(self, context: Fight, actor: Someone) -> int:
        text, sheet = self.initiative_roll, actor.sheet
        fields = fields_in(text, lambda name: sheet.for_rolls(name) or "0")
        total = roll_lines(parse_with(text, fields), context.dice)[0].total
        lacking = tuple(each for each in fields if not sheet.for_rolls(each[1:]))
        context.emit(events.InitiativeRolled(actor.who, total, lacking))
        return total

    def next_turn(self, context: Fight) -> None:
        """A player who is down keeps their turn, since many games roll for dying then."""
        able = [key for key, e in context.actors.items() if not (e.gm_run and e.sheet.is_down)]
        self.queue = [each for each in self.queue[1:] if each in able]
        if not self.queue:
            self.round, self.queue = self.round + 1, [each for each in self.ids if each in able]

    def attack_inputs(self, context: Fight, actor: Someone) -> tuple[Input, ...]:
        hint = "A field, or dice such as 1d20+5; 1d8+3"
        weapon = Input("weapon", "What to roll", hint, suggestions=lambda: actor.sheet.rollable)
        return weapon, Input("mods", "Added to the first roll", suggestions=lambda: ("+2", "-2"))

    def weapon_for(self, context: Fight, attack: Intent) -> str:
        return self.last_weapon(context.actors[attack.actor]) or rolls.USUAL_DIE

    def attack(self, move: Move[Someone]) -> None:
        """Whether it hits, and for how much, is the table's to say."""
        text = rolls.as_a_roll(move.actor.sheet, move["weapon"] or rolls.USUAL_DIE, move["mods"])
        results = rolls.roll(move.context, move.actor, text)
        rolls.tell(move.context, move.actor, results, move.target)

    def hurt(self, context: Fight, target: Someone, amount: int, kind: str) -> None:
        if kind:
            raise RuleError("This game has no kinds of damage. Leave that out.")
        _change_hit_points(context, target, -amount)

    def heal(self, context: Fight, target: Someone, amount: int) -> None:
        _change_hit_points(context, target, amount)

    def has_fallen(self, context: Fight, actor: Someone) -> bool:
        return actor.sheet.is_down

    def heading(self, context: Fight) -> list[Event]:
        return [Round(self.round)]

    def row(self, context: Fight, actor: Someone) -> events.FreeRow:
        left, most = actor.sheet.hit_points, actor.sheet.most_hit_points
        initiative = self.initiatives.get(actor.id)
        return events.FreeRow(actor.who, initiative, left, most, left < most, actor.sheet.is_down)


def _change_hit_points(context: Fight, target: Someone, amount: int) -> None:
    sheet = target.sheet
    if not sheet.most_hit_points:
        raise RuleError(f"{target.name} has no HP on their sheet, such as HP 12.")
    sheet.hit_points = min(max(sheet.hit_points + amount, 0), sheet.most_hit_points)
    context.emit(events.HitPointsChanged(target.who, amount, sheet.hit_points, sheet.is_down))
