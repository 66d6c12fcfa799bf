"""Setting up Time Combat for tests of the rules alone."""

from rules.dice import ScriptedDice
from rules.house_rules import HouseRules
from rules.narcissist.combat import moves
from rules.narcissist.combat.declaring import Intent
from rules.narcissist.combat.scene import Fighter, Scene
from rules.narcissist.combat.state import Combatant, Fight, Kind
from rules.narcissist.sheet import NarcissistSheet
from rules.narcissist.spacetime import read_moment


class Bout:
    """Fighters are given as name="sheet". Those named in `swarm` are the foes."""

    def __init__(self, dice=(), swarm=("Vance",), hidden=(), house=None, **sheets):
        self.dice = ScriptedDice(dice)
        self.fight = Fight(opens_at=read_moment("1999/03/10 12:00"))
        self.scene = Scene(self.fight, {}, self.dice, HouseRules(**house or {}), "stamp")
        for name, text in sheets.items():
            self.add(name, text, Kind.SWARM if name in swarm else Kind.CRASHER, name in hidden)
        moves.begin(self.scene)

    def add(self, name, text, kind=Kind.CRASHER, hidden=False):
        sheet = NarcissistSheet()
        sheet.paste(text)
        state = Combatant(id=name, kind=kind, side=kind.value, hidden=hidden)
        moves.join(self.scene, Fighter(name, sheet, state))

    def __getitem__(self, name):
        return self.scene.fighters[name]

    @property
    def waiting(self):
        prompt = self.fight.prompt
        return f"{prompt.wait} {prompt.actor}".strip() if prompt else None

    def declare(self, name, stratagem="Do nothing", *faces, waive=False, **intent):
        self.dice.faces.extend(faces)
        moves.declare(self.scene, self[name], Intent(stratagem, **intent), waive)

    def answer(self, move, *arguments):
        move(self.scene, self.fight.prompt.id, *arguments)

    def told(self, audience):
        return "\n".join(each.text for each in self.scene.notices if each.audience == audience)
