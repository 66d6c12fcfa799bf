"""A life path: heritage and career grades, and the choices that each leaves the player owing."""

from collections.abc import Callable, Iterable
from textwrap import shorten

from rules.engine.context import Context
from rules.engine.sheet import put_skill
from rules.now.building import events
from rules.now.catalogue.backgrounds import SKILL_CATEGORIES, Background
from rules.now.catalogue.careers import REP_GRADES, Career
from rules.now.catalogue.chi import Technique
from rules.now.catalogue.effects import Activated
from rules.now.catalogue.exploits import CareerExploit, Exploit, TechniquePick
from rules.now.catalogue.gear import Cybernetic
from rules.now.catalogue.heritages import HERITAGES
from rules.now.catalogue.objects import SIZES
from rules.now.catalogue.outcomes import Gain
from rules.now.catalogue.prerequisites import Need, Ways
from rules.now.catalogue.tables import TABLES
from rules.now.catalogue.vehicles import Vehicle
from rules.now.catalogue.weapons import Weapon
from rules.now.catalogue.words import in_brief
from rules.now.character.exploit_choices import REMEMBERED, picks_for
from rules.now.character.model import GRANTED, MOST_PICKS, InventoryItem, PendingChoice
from rules.now.character.sheet import NowSheet
from rules.now.effects import limits

PRISON = "Prison"

# What a pending choice of technique can be about.
AUTOMATIC, SEVERAL = "automatic", "several"


def owe(
    sheet: NowSheet,
    kind: str,
    prompt: str,
    options: Iterable[str],
    about: str = "",
    amount: int = 1,
) -> None:
    if listed := list(dict.fromkeys(options)):
        sheet.owed.append(
            PendingChoice(kind=kind, prompt=prompt, options=listed, about=about, amount=amount)
        )


def _meets(sheet: NowSheet, need: Need) -> bool:
    category = SKILL_CATEGORIES[need.name].skills if need.kind == "skill category" else ()
    careers = filter(None, map(sheet.catalogue[Career].get, sheet.careers))
    has = {
        "attribute": sheet.attributes.get(need.name, 0),
        "skill": sheet.rank(need.name),
        "skill category": max(map(sheet.rank, category), default=0),
        "career": sheet.grade_in(need.name),
        "career group": sum(each.group == need.name for each in careers),
        "exploit": need.name in sheet.exploits,
        "heritage": need.name == sheet.heritage,
        "age": sheet.years,
        "size": need.name == sheet.size,
    }
    return has[need.kind] >= need.least


def qualifies(sheet: NowSheet, ways: Ways) -> bool:
    return not ways or any(all(_meets(sheet, need) for need in way) for way in ways)


def has_grades_left(sheet: NowSheet, name: str) -> bool:
    career = sheet.catalogue[Career][name]
    # With one grade, to be repeatable can only mean that it is taken again.
    if ((grades := career.grades) == 1 and career.repeatable) or career.restarts:
        return True
    end = sheet.starting_end or sheet.attributes["END"]
    return sheet.grade_in(name) < (grades if isinstance(grades, int) else end)


def lacks(sheet: NowSheet, attribute: str) -> bool:
    return attribute in ("CHI", "WIL") and "Machine Mind" in sheet.exploits


def raise_score(sheet: NowSheet, name: str, amount: int) -> None:
    if amount > 0 and lacks(sheet, name):
        return
    sheet.attributes[name] = max(sheet.attributes[name] + amount, 0)
    if name == "CHI" and amount > 0 and sheet.careers:
        known = (
            t.name
            for t in sheet.catalogue[Technique].values()
            if t.cost <= sheet.attributes[name] and t.name not in sheet.techniques
        )
        owe(sheet, "technique", "A technique, for the rise in CHI", known, amount=5)


def raise_skill(sheet: NowSheet, name: str) -> None:
    put_skill(sheet.skills, name, sheet.skills.get(name, 0) + 1)


def gain_exploit(sheet: NowSheet, name: str) -> None:
    # A career may name one that is missing. The sheet then shows it as that.
    exploit = sheet.catalogue[Exploit].get(name) or Exploit(name=name)
    if name in sheet.exploits:
        return
    sheet.check_room("Exploits")
    sheet.check_room("Gear", len(exploit.gear))
    sheet.exploits.append(name)
    if exploit.unless_driving and any(e.name in sheet.catalogue[Vehicle] for e in sheet.gear):
        return
    sheet.gear += [
        InventoryItem(name=k.item or k.label, quality=k.quality, upgrades=list(k.upgrades))
        for k in exploit.gear
    ]
    collect_money(sheet, exploit)
    if exploit.pick_one_effect:
        owe(
            sheet,
            "effect",
            f"The benefit of {name}",
            (shorten(f"{e.id + 1}. {in_brief(e)}", 50, placeholder="…") for e in exploit.effects),
            name,
        )
    if exploit.instead:
        owe(sheet, "alternative", f"What comes with {name}", alternatives_of(exploit), name)
    else:
        _owe_the_usual(sheet, exploit)


def alternatives_of(exploit: Exploit) -> list[str]:
    usual = "Techniques" if exploit.techniques else f"A {exploit.picks[0]}"
    return [usual, "A cybernetic" if exploit.instead == "cybernetic" else exploit.instead]


def _owe_the_usual(sheet: NowSheet, exploit: Exploit) -> None:
    for pick in exploit.techniques:
        _owe_technique(sheet, f"A technique from {exploit.name}", pick)
    if exploit.picks:
        _owe_picks(sheet, exploit.name)


def _owe_technique(sheet: NowSheet, prompt: str, pick: TechniquePick) -> None:
    fitting = (
        t.name
        for t in sheet.catalogue[Technique].values()
        if t.cost <= pick.cost and (not pick.attributes or t.attribute in pick.attributes)
        # A discount is no use on one that is as cheap already.
        if not pick.pays or t.cost > pick.pays
        if sheet.techniques.get(t.name, pick.pays + 1) > pick.pays
        or (pick.automatic and t.name not in sheet.automatic)
    )
    about = AUTOMATIC if pick.automatic else SEVERAL * pick.or_several
    owe(sheet, "technique", prompt, fitting, about, pick.pays)


def collect_money(sheet: NowSheet, exploit: Exploit) -> None:
    """A fixed sum that comes only once needs no asking for."""
    for effect in exploit.effects:
        if isinstance(effect, Activated) and effect.limit and effect.limit.per == "ever":
            sums = [e.amount for e in effect.do if isinstance(e, Gain) and e.gain == "money"]
            if sums and all(each.plain for each in sums):
                limits.count_use(sheet, exploit.name, effect)
                sheet.money += sum(each.times for each in sums)


def owe_remembered_picks(sheet: NowSheet, name: str) -> None:
    exploit = sheet.catalogue[Exploit][name]
    usual: dict[str, Iterable[str]] = {
        "skill": [*sheet.skills, *sheet.suggested_skills],
        "weapon": sheet.catalogue[Weapon],
        "vehicle": sheet.catalogue[Vehicle],
        "heritage": HERITAGES,
    }
    earlier = picks_for(sheet, exploit.among_picks_of) if exploit.among_picks_of else ()
    for kind in (each for each in exploit.picks if each in REMEMBERED):
        among = exploit.among or earlier or usual[kind]
        fresh = (each for each in among if each not in picks_for(sheet, name))
        owe(sheet, "pick", f"A {kind} for {name}", fresh, name)


def pick_again(sheet: NowSheet, name: str) -> None:
    exploit = sheet.catalogue[Exploit][name]
    sheet.chosen.pop(name, None)
    grades = sheet.grade_in(exploit.career) if isinstance(exploit, CareerExploit) else 1
    for _ in range(max(grades, 1) if exploit.every_grade else 1):
        owe_remembered_picks(sheet, name)


def _owe_picks(sheet: NowSheet, name: str) -> None:
    owe_remembered_picks(sheet, name)
    for kind in sheet.catalogue[Exploit][name].picks:
        if kind == "modification" and sheet.heritage:
            fresh = (e for e in HERITAGES[sheet.heritage].modifications if e not in sheet.exploits)
            owe(sheet, "exploit", "A modification", fresh)
        elif kind.endswith("cybernetic"):
            _owe_implant(sheet, name, may_be_major=kind == "cybernetic")


def _owe_implant(sheet: NowSheet, source: str, may_be_major: bool) -> None:
    def is_of_use(implant: Cybernetic) -> bool:
        most = 2 if implant.is_a_limb else 1
        is_unlimited = implant.is_a_chip or implant.in_a_limb
        return is_unlimited or sheet.fittings(implant.name) < most

    implants = (each for each in sheet.catalogue[Cybernetic].values() if is_of_use(each))
    offered = (each.name for each in implants if may_be_major or not each.major)
    owe(sheet, "implant", f"An implant from {source}", offered)


def _take(sheet: NowSheet, background: Background, skills: int) -> None:
    for attribute, amount in background.gains.items():
        raise_score(sheet, attribute, amount)
    for boost in background.boosts:
        owe(
            sheet,
            "boost",
            f"{background.name}: which attribute gets {boost.by:+}?",
            boost.among,
            background.name,
            boost.by,
        )
    for _ in range(skills):
        owe(
            sheet,
            "skill",
            f"A skill from {background.name}",
            background.skill_choices or sheet.suggested_skills,
            background.name,
        )


def take_heritage(sheet: NowSheet, name: str) -> None:
    heritage = HERITAGES[name]
    sheet.heritage = name
    owe(sheet, "size", "Size", heritage.sizes)
    _take(sheet, heritage, heritage.skill_picks - len(heritage.required_skills))
    for skill in heritage.required_skills:
        raise_skill(sheet, skill)
    for exploit in heritage.exploits:
        gain_exploit(sheet, exploit)


def take_grade(context: Context, sheet: NowSheet, name: str) -> None:
    career, dice = sheet.catalogue[Career][name], context.dice
    if not qualifies(sheet, career.requires):
        context.emit(events.PrerequisitesUnmet(name))
    sheet.check_room("Careers")
    grade = career.grade_after(sheet.grade_in(name))
    sheet.careers.append(name)
    time = career.years_at.get(grade, career.years)
    years = sum(dice.throw(time.dice, 6)) + time.plus
    sheet.years += years
    _take(sheet, career, 1)
    if career.boosts_alternate and sheet.careers[-2:] == [name, name]:
        _rule_out_boost(sheet, name, sheet.last_boost)
    raise_score(sheet, "REP", int(grade in REP_GRADES))
    if career.gambles:
        amount, parity = dice.throw(2, 6)
        raise_score(sheet, career.gambles, -amount if parity % 2 else amount)
    for held in (each for each in career.exploits if each in sheet.exploits):
        if held in sheet.catalogue[Exploit] and sheet.catalogue[Exploit][held].every_grade:
            _owe_picks(sheet, held)
    if exploit := career.exploit_at(grade):
        gain_exploit(sheet, exploit)
    context.emit(events.GradeTaken(name, grade, years, sheet.years, exploit))


def _size(context: Context, sheet: NowSheet, owed: PendingChoice, size: str) -> None:
    build = HERITAGES[sheet.heritage].sizes[size]  # type: ignore[index]
    sheet.size = size
    for attribute, amount in build.gains.items():
        raise_score(sheet, attribute, amount)
    if build.inches is None or build.pounds is None:
        return
    figures, shift = [], 0
    for table, usual in (("Height", build.inches), ("Weight", build.pounds)):
        row = TABLES[table].row_for(sum(context.dice.throw(2, 6)))
        count, shift = (
            int(row.figures.get("dice", 0)),
            shift + int(row.figures.get("size_steps", 0)),
        )
        figures.append(
            max(usual + sum(context.dice.throw(abs(count), 6)) * (1 if count > 0 else -1), 12)
        )
    sheet.build = f"{figures[0] // 12}′{figures[0] % 12}″, {figures[1]} lb"
    sizes = list(SIZES)
    # The small do not shrink, and the large do not grow.
    place, medium = sizes.index(size), sizes.index("medium")
    sheet.size = sizes[place + (shift > 0 and place <= medium) - (shift < 0 and place >= medium)]
    context.emit(events.BuildRolled(sheet.build, sheet.size))


def _boost(context: Context, sheet: NowSheet, owed: PendingChoice, attribute: str) -> None:
    raise_score(sheet, attribute, owed.amount)
    _rule_out_boost(sheet, owed.about, attribute)
    sheet.last_boost = attribute


def _rule_out_boost(sheet: NowSheet, background: str, attribute: str) -> None:
    for owed in sheet.owed:
        if (owed.kind, owed.about) == ("boost", background) and owed.options != [attribute]:
            owed.options = [each for each in owed.options if each != attribute]


def _skill(context: Context, sheet: NowSheet, owed: PendingChoice, name: str) -> None:
    career = sheet.catalogue[Career].get(owed.about)
    repeated = (
        career and not career.skills_repeat and sheet.rank(name) and sheet.grade_in(owed.about) > 1
    )
    raise_skill(sheet, name)
    if repeated:
        context.emit(events.SkillRepeated())


def _pick(context: Context, sheet: NowSheet, owed: PendingChoice, name: str) -> None:
    sheet.chosen[owed.about] = [*sheet.chosen.get(owed.about, ()), name][-MOST_PICKS:]
    exploit = sheet.catalogue[Exploit].get(owed.about)
    # Until it is picked, the gear has a label in its place.
    for kit in exploit.gear if exploit and exploit.gives_pick else ():
        labelled = (e for e in sheet.gear if (e.name, e.quality) == (kit.label, kit.quality))
        if item := next(labelled, None):
            item.name = name
    for other in sheet.owed:
        if (other.kind, other.about) == ("pick", owed.about) and other.options != [name]:
            other.options = [each for each in other.options if each != name]


def _technique(context: Context, sheet: NowSheet, owed: PendingChoice, name: str) -> None:
    listed = sheet.catalogue[Technique]
    sheet.techniques[name] = min(listed[name].cost, owed.amount)
    sheet.automatic += [name] if owed.about == AUTOMATIC else []
    if owed.about == SEVERAL:
        cost, dearest = max(listed[name].cost, 1), max(listed[each].cost for each in owed.options)
        for _ in range(dearest - cost):
            _owe_technique(sheet, owed.prompt, TechniquePick(cost=cost, pays=owed.amount))
    for other in sheet.owed:
        if other.kind == "technique" and other.options != [name]:
            other.options = [each for each in other.options if each != name]


def _implant(context: Context, sheet: NowSheet, owed: PendingChoice, name: str) -> None:
    sheet.gear.append(InventoryItem(name=name, upgrades=[GRANTED]))


def _alternative(context: Context, sheet: NowSheet, owed: PendingChoice, option: str) -> None:
    exploit = sheet.catalogue[Exploit][owed.about]
    if option == alternatives_of(exploit)[0]:
        _owe_the_usual(sheet, exploit)
    elif exploit.instead == "cybernetic":
        _owe_implant(sheet, exploit.name, may_be_major=True)
    elif option in sheet.catalogue[Exploit]:
        gain_exploit(sheet, option)
    else:
        sheet.check_room("Gear")
        sheet.gear.append(InventoryItem(name=option))


def _effect(context: Context, sheet: NowSheet, owed: PendingChoice, line: str) -> None:
    sheet.picks[owed.about] = int(line[0]) - 1


SETTLE: dict[str, Callable[[Context, NowSheet, PendingChoice, str], None]] = {
    "heritage": lambda _, sheet, __, name: take_heritage(sheet, name),
    "size": _size,
    "boost": _boost,
    "skill": _skill,
    "implant": _implant,
    "career": lambda context, sheet, _, name: take_grade(context, sheet, name),
    "exploit": lambda _, sheet, __, name: gain_exploit(sheet, name),
    "effect": _effect,
    "alternative": _alternative,
    "technique": _technique,
    "pick": _pick,
}


def what_comes_next(context: Context, sheet: NowSheet) -> str:
    """Roll for prison or a posting. Returns the next career, if it is forced."""
    if not (career := sheet.catalogue[Career].get(sheet.careers[-1])):
        return ""
    by_boost = (odds for name, odds in career.prison_by_boost.items() if name == sheet.last_boost)
    risk = max([career.prison, *by_boost])
    if risk and (die := context.dice.throw(1, 6)[0]) <= risk and has_grades_left(sheet, PRISON):
        context.emit(events.SentToPrison(die))
        return PRISON
    if career.posting:
        context.emit(
            events.Posted(TABLES[career.posting].row_for(context.dice.throw(1, 6)[0]).text)
        )
    return ""
