"""Seeded random fights: none gets stuck, each reloads at every step, and none leaks."""

import random

import pytest

from rules import RuleError
from rules.core.house_rules import HouseRules
from rules.core.randomness import RandomDice
from rules.engine.audience import GM, TABLE
from rules.narcissist.character.sheet import NarcissistSheet
from rules.narcissist.time_combat import actions, gm_actions
from rules.narcissist.time_combat.context import Fighter, TimeCombatContext
from rules.narcissist.time_combat.declaring import Intent, directions, open_stratagems, targets
from rules.narcissist.time_combat.paths import tracks_known_to
from rules.narcissist.time_combat.state import Combatant, Kind, Phase, TimeCombat, Topic, Wait

PLAYERS, FOES = ("Mara", "Theo", "Ines"), ("Vance", "Quill", "Rook")


class Run:
    def __init__(self, seed):
        self.random = random.Random(seed)
        pick = self.random.choice
        self.dice = RandomDice(self.random.randbytes)
        self.house = HouseRules(
            sweep_mode=pick(["book", "simultaneous"]), sweep_secrecy=pick(["secret", "open"])
        )
        self.steps = 0
        self.context = TimeCombatContext(
            TimeCombat(opens_at=10**9, review=seed % 5 == 0), {}, self.dice, self.house, "0"
        )
        for name in (*PLAYERS, *FOES):
            sheet = (
                f"Quick {pick('3456')}, Span {pick([0.3, 0.8, 1, 1, 2, 2])}, "
                "History 8, Dreaming G, Benefits Lucky"
            )
            foe = name in FOES
            kind = Kind.SWARM if foe else Kind.CRASHER
            state = Combatant(id=name, kind=kind, side=kind, hidden=foe, gm_run=foe)
            actions.join(self.context, Fighter(name, NarcissistSheet.made_from(sheet), state))
        actions.begin(self.context)

    def reloaded(self):
        """The scene as the next command would find it."""
        self.steps += 1
        old = self.context
        fight = TimeCombat.model_validate_json(old.fight.model_dump_json())
        assert fight == old.fight
        fighters = {}
        for key, state in fight.combatants.items():
            saved = old.fighters[key].sheet.model_dump_json()
            sheet = state.elder.sheet if state.elder else NarcissistSheet.model_validate_json(saved)
            assert sheet == old.fighters[key].sheet
            fighters[key] = Fighter(old.fighters[key].name, sheet, state)
        return TimeCombatContext(fight, fighters, self.dice, self.house, str(self.steps))

    def step(self):
        context, pick = self.reloaded(), self.random.choice
        prompt = context.fight.prompt
        assert prompt, "a running fight always waits for someone"
        actor = context.fighters.get(prompt.actor)
        try:
            if self.random.random() < 0.04:
                actor = None
                gm_actions.mark(
                    context, pick(list(context.fighters.values())), pick(list(gm_actions.MARKS))
                )
            elif prompt.wait is Wait.DECLARE:
                actions.declare(context, actor, self.intent(context, actor))
            elif prompt.wait is Wait.ENDING:
                actions.choose(context, pick([*prompt.options, *["Play on"] * 6]))
            elif prompt.options:
                actions.choose(context, pick(prompt.options))
            else:
                actions.answer_in_own_words(context, "An answer.", True)
        except RuleError as error:
            assert prompt.wait is Wait.DECLARE or actor is None
            self.check(self.context, actor and self.context.fighters[actor.id], str(error))
            return
        self.context = context
        self.check_all()

    def intent(self, context, actor):
        pick, offered = self.random.choice, open_stratagems(context, actor)
        assert offered, "someone who is asked to declare has something to declare"
        rare = [
            each for each in offered if each.name in ("Isolate", "Rendezvous", "Patch", "Harbinger")
        ]
        stratagem = pick(offered + rare * 3)
        names = list(targets(context, actor, stratagem))
        self.check(context, actor, " ".join(names))
        way = pick(["", "", *directions(actor, stratagem)])
        return (
            Intent(
                stratagem.name,
                direction=way,
                to=pick(["1s", "3d"]) if (way or actor.state.locked) in ("Down", "Up") else "",
                place=pick(["", "the Loft"]),
                target=pick(names) if names else "",
                description=""
                if stratagem.name in ("Cobweb", "Surrender")
                else f"<plan of {actor.id}>",
                topic=pick(list(Topic)),
            )
            if stratagem.name != "Cobweb"
            else Intent("Cobweb", description="A lie.")
        )

    def check(self, context, reader, text):
        """With no reader, the text was the GM's."""
        if reader is None or reader.state.gm_run:
            return
        for other in context.fighters.values():
            if other is not reader:
                assert f"<plan of {other.id}>" not in text
            if other.name in FOES and other.state.hidden and other.id not in reader.state.knows:
                found_elder = any(
                    context.fighters[k].name.startswith(other.name) for k in reader.state.knows
                )
                revealed = any(
                    f.name.startswith(other.name) and not f.state.hidden
                    for f in context.fighters.values()
                )
                assert other.name not in text or found_elder or revealed

    def check_all(self):
        context, prompt = self.context, self.context.fight.prompt
        for audience, _, text in context.notices:
            if audience == TABLE:
                outsider = Combatant(id="onlooker", kind=Kind.LEVELLER, side="")
                self.check(context, Fighter("", NarcissistSheet(), outsider), text)
            elif audience != GM:
                self.check(context, context.fighters[audience], text)
                if text.startswith("You take"):
                    assert not any(name in text for name in (*PLAYERS, *FOES))
        if prompt and not prompt.wait.is_for_gm:
            self.check(context, context.fighters[prompt.actor], prompt.text)
        for fighter in context.fighters.values():
            own, *glimpses = tracks_known_to(context, [fighter])
            assert own.legs == fighter.state.path
            assert all(len(each.legs) == 1 and not each.legs[0].frag for each in glimpses)
            self.check(context, fighter, " ".join(each.name for each in glimpses))
            self.check(context, fighter, str(fighter.sheet.sections()))


@pytest.mark.parametrize("seed", range(30))
def test_a_random_fight(seed):
    run = Run(seed)
    while run.context.fight.phase is not Phase.ENDED and run.context.fight.sweep < 7:
        assert run.steps < 600, "the fight is not moving"
        run.step()
    for _ in range(2):
        if run.context.fight.phase is not Phase.ENDED:
            actions.end(run.context)
    assert run.context.fight.phase is Phase.ENDED
