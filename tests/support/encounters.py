"""Setting up checks and combats for tests of the rules alone."""

from rules.core.house_rules import HouseRules
from rules.core.randomness import ScriptedDice
from rules.engine.context import Actor, Play
from rules.engine.encounter import Arena, Attack, Move
from rules.registry import GAMES


def play(*faces, is_gm=False, **house):
    return Play(ScriptedDice(faces), HouseRules(**house), is_gm)


class Skirmish:
    """Combatants are given as name="sheet", and it has begun."""

    def __init__(self, kind, faces=(), foes=(), house=None, **sheets):
        (game,) = [each for each in GAMES.values() if each.battle is kind]
        self.arena = Arena(ScriptedDice(faces), HouseRules(**house or {}), False, {}, "stamp")
        self.battle = kind()
        for name, text in sheets.items():
            sheet = game.sheet.made_from(text) if isinstance(text, str) else text
            self.arena.actors[name] = Actor(name, name, sheet, name in foes)
            self.battle.ids.append(name)
            self.battle.enter(self.arena, self[name])
        self.battle.begin(self.arena)

    def __getitem__(self, name):
        return self.arena.actors[name]

    @property
    def said(self):
        return "\n".join(self.arena.said)

    def roll(self, *faces):
        self.arena.dice.faces.extend(faces)

    def next(self, *faces):
        self.roll(*faces)
        self.battle.next_turn(self.arena)

    def attack(self, attacker, target, weapon, *faces, **more):
        self.roll(*faces)
        self.battle.attack(self.arena, self[attacker], self[target], Attack(weapon, **more))

    def do(self, actor, deed, target=None, value="", *faces):
        self.roll(*faces)
        self.battle.deeds()[deed].run(Move(self.arena, self[actor], target and self[target], value))

    def choose(self, option, *faces):
        self.roll(*faces)
        choice, self.battle.choice = self.battle.choice, None
        assert option in choice.options
        self.battle.choose(self.arena, choice, option)
