"""Plays the examples in this folder through the real rules. The README gives their format."""

import tomllib
from collections import deque
from copy import deepcopy
from pathlib import Path

from cogs.wording import lines_for
from rules import RuleError
from rules.core.house_rules import BY_THE_BOOK
from rules.engine.actions import Intent, perform
from rules.engine.actors import FOES, PARTY, Actor, Combatant, Controller
from rules.engine.context import Context
from rules.engine.game import CheckRequest
from rules.engine.secrecy import THE_GM
from rules.now.building import advancement, life_path
from rules.now.catalogue import BOOK, goods_in
from rules.now.catalogue.armor import ArmorUpgrade
from rules.now.catalogue.chi import Technique
from rules.now.catalogue.exploits import CareerExploit, Exploit
from rules.now.catalogue.gear import Cybernetic
from rules.now.catalogue.objects import Classification
from rules.now.catalogue.vehicles import VehicleUpgrade
from rules.now.catalogue.weapons import WeaponUpgrade
from rules.now.character.model import ATTRIBUTES, BUILT, InventoryItem
from rules.now.character.sheet import NowSheet
from rules.now.character.stat_blocks import spawn
from rules.now.checks import check
from rules.now.combat.declaration import readied_weapon
from rules.now.combat.encounter import NowCombat
from rules.now.effects import afflictions, care, clocks, harm, using
from tests.rules.now.played.results import Results

CAST = ("hero", "foe", "ally", "foe2")
FOE = "HEALTH 100, DEFENSE 1, MENTAL DEFENSE 1"
CARE = {"first aid": care.first_aid, "stabilise": care.stabilise}
FITTED = WeaponUpgrade, ArmorUpgrade, VehicleUpgrade

EXAMPLES = [
    (name, file.stem, example)
    for file in sorted(Path(__file__).parent.glob("*.toml"))
    for name, examples in tomllib.loads(file.read_text(encoding="utf-8")).items()
    for example in examples
]


class LoadedDice:
    def __init__(self):
        self.load({})

    def load(self, step):
        self.first, self.face, self.thrown = deque(step.get("dice", ())), step.get("face", 4), 0

    def throw(self, count, sides, lowest=1):
        self.thrown += count
        assert self.thrown < 2000, "the dice explode for ever"
        return [self.first.popleft() if self.first else self.face for _ in range(count)]


def _sheet(catalogue, key, spec):
    spec = {"sheet": spec} if isinstance(spec, str) else spec
    if "creature" in spec:
        sheet = spawn(catalogue, spec["creature"])
    else:
        scores, is_foe = dict.fromkeys(ATTRIBUTES, 6), key.startswith("foe")
        sheet = NowSheet(catalogue=catalogue, attributes=scores, stage=BUILT, npc=is_foe)
        sheet.read(FOE if is_foe else "")
    _change(sheet, spec.get("sheet", ""))
    return sheet


def _change(sheet, text):
    if text:
        sheet.paste(text)


def _give(sheet, name, example):
    catalogue = sheet.catalogue
    if exploit := catalogue[Exploit].get(name):
        sheet.exploits.append(name)
        life_path.collect_money(sheet, exploit)
    elif name in catalogue[Technique]:
        sheet.techniques[name] = catalogue[Technique][name].cost
    elif name in catalogue[Classification]:
        sheet.body.append(name)
    elif name in (*goods_in(catalogue), *catalogue[Cybernetic], *catalogue[VehicleUpgrade]):
        sheet.gear.append(InventoryItem(name=name))


def _has(sheet, name):
    carried = (each for item in sheet.gear for each in (item.name, *item.upgrades))
    return name in (*sheet.exploits, *sheet.techniques, *sheet.body, *carried, sheet.block)


def _settle_picks(sheet, name, example):
    """A career's grades come with its exploit, but without their gains."""
    catalogue = sheet.catalogue
    for held in filter(None, map(catalogue[CareerExploit].get, sheet.exploits)):
        sheet.careers += [held.career] * (held.grade - sheet.grade_in(held.career))
    sheet.automatic = [name] if name in sheet.techniques else []
    if exploit := _has(sheet, name) and catalogue[Exploit].get(name):
        if "picked" in example:
            sheet.chosen[name if exploit.picks else exploit.shares_picks] = example["picked"]
        if exploit.pick_one_effect:
            sheet.picks[name] = BOOK[Exploit][name].effects[example.get("picked_effect", 1) - 1].id


class Play:
    def __init__(self, name, example, catalogue=BOOK):
        self.name, self.example, self.dice = name, example, LoadedDice()
        self.house = BY_THE_BOOK.with_rule("cap", "off")
        self.catalogue, specs = catalogue, {key: example.get(key, "") for key in CAST}
        is_fitted = name in catalogue[VehicleUpgrade] and example.get("given", True)
        if is_fitted and isinstance(specs["hero"], str):
            scores = ", ".join(f"{each} 6" for each in ATTRIBUTES)
            specs["hero"] = {
                "creature": "Automobile, sports",
                "sheet": f"{scores}, {specs['hero']}",
            }
        sheets = {key: _sheet(catalogue, key, spec) for key, spec in specs.items()}
        if example.get("given", True) and not any(_has(each, name) for each in sheets.values()):
            _give(sheets["hero"], name, example)
        for sheet in sheets.values():
            _settle_picks(sheet, name, example)
        sheets["hero"].techniques |= example.get("techniques", {})
        self.actors = {key: Actor(key, sheet, self._state(key)) for key, sheet in sheets.items()}
        self.fight, self.events = None, []
        if example.get("fight", True):
            self._open(example.get("begun", True))

    @staticmethod
    def _state(key):
        if key.startswith("foe"):
            return Combatant(label=key, side=FOES, controller=Controller.GM)
        return Combatant(label=key, side=PARTY)

    def context(self, is_gm=False):
        actors, events = self.actors, self.events
        return Context(
            self.dice, self.house, is_gm, "", self.fight, actors, events, catalogue=self.catalogue
        )

    def _open(self, begun):
        self.fight, cast, self.actors = NowCombat(), self.actors, {}
        for actor in cast.values():
            self.fight.join(self.context(), actor)
        if not self.example.get("rolls_initiative"):
            self.fight.initiative = {key: [9 - place] for place, key in enumerate(CAST)}
        if begun:
            self.fight.begin(self.context(True))

    def run(self):
        if "gives" in self.example or "asks_for" in self.example:
            self._gain()
        for number, step in enumerate(self.example.get("steps", ()), 1):
            expected = dict(step.get("expect", {}))
            found = self._take(step).of(expected)
            assert found == expected, f"step {number}: {step}\ngot {found}\n{self.story}"

    def _gain(self):
        sheet = _sheet(self.catalogue, "hero", self.example.get("hero", ""))
        sheet.exploits = [each for each in sheet.exploits if each != self.name]
        had, sheet.heritage = len(sheet.gear), sheet.heritage or "Robot"
        life_path.gain_exploit(sheet, self.name)
        if sheet.owed and sheet.owed[0].kind == "alternative":
            owed = sheet.owed.pop(0)
            life_path.SETTLE[owed.kind](None, sheet, owed, owed.options["instead" in self.example])
        given = [each.name for each in sheet.gear[had:]] + sheet.exploits[
            sheet.exploits.index(self.name) + 1 :
        ]
        assert sorted(given) == sorted(self.example.get("gives", given)), f"it gives {given}"
        asked = [_asked_for(each) for each in sheet.owed]
        assert sorted(asked) == sorted(self.example.get("asks_for", asked)), f"it asks for {asked}"

    def _take(self, step):
        by, before = step.get("by", "hero"), deepcopy((self.fight, self.actors))
        self.dice.load(step)
        self.events, refusal = [], ""
        try:
            self._do(by, step)
        except RuleError as error:
            (self.fight, self.actors), self.events, refusal = before, [], str(error)
        self.story = refusal or "\n".join(lines_for(THE_GM, self.events))
        assert bool(refusal) == step.get("expect", {}).get("refused", False), (
            f"{step}\n{self.story}"
        )
        if self.fight:  # What a prompt waits on has to outlive a restart.
            self.fight = NowCombat.model_validate_json(self.fight.model_dump_json())
            self.fight.combatants = {key: each.state for key, each in self.actors.items()}
        return Results(self, by, step, bool(refusal))

    def _act(self, action, by, targets=(), is_gm=False, **values):
        if not (self.fight.begun or is_gm):
            self.fight.begin(self.context(True))
        while self.fight.prompt and not is_gm:
            self._answer("no")
        self.fight.perform(self.context(is_gm), Intent(action, by, tuple(targets), values))

    def _do(self, by, step):
        actor, context, mods = self.actors[by], self.context(), step.get("mods", "")
        targets = _listed(step.get("target", ()))
        others = [self.actors[each] for each in targets]
        if "attack" in step:
            self._act(
                "attack",
                by,
                _listed(step["attack"]),
                weapon=step.get("weapon", self._usual(by, mods)),
                mods=mods,
            )
        elif "check" in step:
            order = CheckRequest(step["check"], str(step.get("vs", "")), 0, mods)
            if rival := self.actors.get(step.get("against")):
                check.contest(
                    context, actor, order, rival, CheckRequest(step.get("their", order.what))
                )
            else:
                check.check(context, actor, order)
        elif "use" in step and self.fight:
            self._act("use", by, targets, value=", ".join(filter(None, [step["use"], mods])))
        elif "use" in step:
            using.use(context, actor, others, step["use"])
        elif "answer" in step:
            self._answer(step["answer"])
        elif step.get("do") == "ambush":
            self._act("ambush", by, [by], True, value=step.get("value") or targets[0])
        elif "do" in step and not self.fight:
            CARE[step["do"]](context, actor, others[0], step.get("value", mods))
        elif "do" in step:
            self._act(step["do"], by, targets, step["do"] == "ram", value=step.get("value", mods))
        elif "treat" in step:
            care.treat(context, actor, self.actors[step["treat"]], mods)
        elif "buy" in step or "sell" in step:
            self._shop(actor, step)
        elif "turn" in step:
            self._wait_for(step["turn"])
        else:
            self._as_gm(targets[0] if targets else by, step)

    def _usual(self, by, mods):
        """With no weapon it is unarmed, unless they have an attack of their own or one readied."""
        sheet = self.actors[by].sheet
        return "" if sheet.block or sheet.pool or readied_weapon(sheet) else "Unarmed"

    def _answer(self, given):
        prompt = self.fight.prompt
        assert prompt, "nobody is being asked anything"
        name, _, way = given.rpartition(" ") if given[-1].isdigit() else (given, "", "1")
        fitting = [e for e in prompt.options if e.lower().startswith(name.rstrip(",").lower())]
        assert fitting, f"{given} is not among {prompt.options}"
        self.fight.answer(self.context(), fitting[min(int(way), len(fitting)) - 1])

    def _wait_for(self, whose):
        for _ in range(12):
            while self.fight.prompt:
                self._answer("no")
            following = [*self.fight.queue[1:], *self.fight.ids][0]
            if following == whose and harm.why_cannot_act(self.actors[whose]):
                return  # Their turn would pass at once.
            self._act("end turn", self.fight.current or "hero")
            if self.fight.current == whose:
                return
        raise AssertionError(f"{whose} gets no turn")

    def _as_gm(self, whom, step):
        actor, context = self.actors[whom], self.context(True)
        if "begin" in step:
            self.fight.begin(context)
        elif "end" in step or "new_fight" in step:
            if self.fight:
                self.fight.end(context)
            self.fight = None
            if "new_fight" in step:
                self._open(True)
        elif "hurt" in step and self.fight:
            self._act("damage", whom, (), True, amount=str(step["hurt"]), kind=step.get("type", ""))
        elif "hurt" in step:
            NowCombat().hurt(context, actor, step["hurt"], step.get("type", ""))
        elif key := next((each for each in ("condition", "afflict", "fall") if each in step), None):
            rule = {
                "condition": harm.give_condition,
                "afflict": afflictions.afflict,
                "fall": harm.fall,
            }
            if self.fight:
                self._act(key, whom, [whom], True, value=str(step[key]))
            else:
                rule[key](context, actor, step[key])
        elif "time" in step:
            for _ in range(step.get("times", 1)):
                if step["time"] == "day":
                    clocks.new_day(context, actor)
                else:
                    clocks.pass_time(context, actor, step["time"])
        elif "shots" in step:
            for name, count in step["shots"].items():
                actor.sheet.belonging(name).capacity = count
        elif "set" in step:
            _change(actor.sheet, step["set"])
        else:
            assert set(step) <= {"expect", "by"}, f"{step} is no step"

    def _shop(self, actor, step):
        def fill_in(action, **values):
            page = advancement.page(self.context(), actor)
            (found,) = (each for each in page.actions if each.id == action)
            answers = {each.key: each.answer for each in found.inputs} | values
            perform(self.context(), [found], Intent(action, actor.id, values=answers))

        mods = step.get("mods", "")
        if "sell" in step:
            fill_in("sell", name=step["sell"], price=mods or "half")
            return
        name, _, upgrade = step["buy"].removesuffix(")").partition(" (")
        if not any(upgrade in self.catalogue[kind] for kind in FITTED):
            fill_in("buy", name=step["buy"], price=mods)
            return
        if not actor.sheet.belonging(name):
            fill_in("buy", name=name)
        fill_in("fit", name=name, upgrade=upgrade, price=mods)


def _listed(names):
    return [names] if isinstance(names, str) else list(names)


def _asked_for(owed):
    if owed.kind == "pick":
        return owed.prompt.split()[1]
    return {"implant": "cybernetic", "exploit": "modification"}.get(owed.kind, owed.kind)
