"""Setting up checks and combats for tests of the rules alone."""

from rules.core.house_rules import HouseRules
from rules.core.randomness import ScriptedDice
from rules.engine.context import Actor, Context
from rules.engine.encounter import Attack, EncounterContext, Move
from rules.registry import GAMES


def play(*faces, is_gm=False, **house):
    return Context(ScriptedDice(faces), HouseRules(**house), is_gm)


class Skirmish:
    """Combatants are given as name="sheet", and it has begun."""

    def __init__(self, kind, faces=(), foes=(), house=None, **sheets):
        (game,) = [each for each in GAMES.values() if each.encounter is kind]
        self.context = EncounterContext(
            ScriptedDice(faces), HouseRules(**house or {}), False, {}, "stamp"
        )
        self.encounter = kind()
        for name, text in sheets.items():
            sheet = game.sheet.made_from(text) if isinstance(text, str) else text
            self.context.actors[name] = Actor(name, name, sheet, name in foes)
            self.encounter.ids.append(name)
            self.encounter.enter(self.context, self[name])
        self.encounter.begin(self.context)

    def __getitem__(self, name):
        return self.context.actors[name]

    @property
    def said(self):
        return "\n".join(self.context.said)

    def roll(self, *faces):
        self.context.dice.faces.extend(faces)

    def next(self, *faces):
        self.roll(*faces)
        self.encounter.next_turn(self.context)

    def attack(self, attacker, target, weapon, *faces, **more):
        self.roll(*faces)
        self.encounter.attack(self.context, self[attacker], self[target], Attack(weapon, **more))

    def do(self, actor, deed, target=None, value="", *faces):
        self.roll(*faces)
        self.encounter.other_actions()[deed].run(
            Move(self.context, self[actor], target and self[target], value)
        )

    def choose(self, option, *faces):
        self.roll(*faces)
        choice, self.encounter.choice = self.encounter.choice, None
        assert option in choice.options
        self.encounter.choose(self.context, choice, option)
