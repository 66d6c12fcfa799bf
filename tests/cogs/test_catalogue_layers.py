"""A table's own entries work as the book's do, and taking them away breaks nothing."""

import pytest

from rules.engine.sheet.text import MISSING
from rules.narcissist import catalogue as narcissist
from rules.now.catalogue.armor import Armor
from rules.now.catalogue.careers import Career
from rules.now.catalogue.chi import Technique
from rules.now.catalogue.creatures import Creature
from rules.now.catalogue.exploits import UniversalExploit
from rules.now.catalogue.hazards import Disease
from rules.now.catalogue.weapons import Weapon
from rules.now.combat.events import Attacked, DamageRolled
from rules.now.effects.events import ClockRanOut
from rules.nycos import catalogue as nycos
from rules.nycos.catalogue import DAMAGE_TYPES
from rules.registry import BOOKS
from tests.support.heroes import Always


def like(kind, original, name, **changes):
    return BOOKS[kind][original].model_copy(update={"name": name, **changes})


LAYER = [
    nycos.Weapon(name="Sunblade", damage={"Slash": 17}),
    nycos.Armour(name="Dragonhide", against=dict.fromkeys(DAMAGE_TYPES, "Half")),
    narcissist.SkillInfo(name="Parkour", attribute="Quick", summary="Over walls."),
    narcissist.Benefit(
        name="Catlike", summary="Lands well.", bonuses=[{"when": "falling", "amount": 3}]
    ),
    like(narcissist.Weapon, "Club", "Maul", damage=(4, 4, 4, 4), unarmed=False, skill="Parkour"),
    like(Weapon, "Pistol", "Raygun", damage=7),
    like(Armor, "Padded", "Forcefield", soak=23),
    UniversalExploit(
        name="Ironhide",
        effects=[{"kind": "passive", "modifiers": [{"stat": "HEALTH", "add": 300}]}],
    ),
    like(Technique, "Granite Back", "Ox Back", cost=0),
    like(Career, "Burglar", "Corsair", exploits=("Ironhide",), requires=()),
    like(Creature, "Wolf", "Direfox", health=77),
    Disease(name="Greyscale", treatment=10, ending="death", spread="touch"),
]


@pytest.fixture
async def use_layer(club, monkeypatch):
    def use(items):
        monkeypatch.setattr("bot.store.catalogues._NO_HOMEBREW.whole", BOOKS.with_layer(items))

    use(LAYER)
    await club.gm("/gm claim")
    return use


def worked(answer):
    assert not answer.text.startswith("⚠️"), answer
    return answer


async def missing_on_card(person):
    return (await person("/character show")).text.partition(MISSING)[2]


async def fight(club, game, foe, sheet=""):
    await club.gm("/combat start", game=game)
    await club.ana("/combat join")
    worked(await club.gm("/combat add", name=foe, sheet=sheet))
    worked(await club.gm("/combat begin"))


async def test_every_entry_of_a_layer_can_be_looked_up(club, use_layer):
    for item in LAYER:
        assert f"{item.name} ({item.kind})" in await club.ana.offered("/lookup", "name", item.name)
        assert item.entry.lines[0] in worked(await club.ana("/lookup", name=item.name))
    assert "Ox Back (0)" in await club.ana("/lookup", name="Hin")
    assert "Dragonhide: Half" in await club.ana("/lookup", name="Slash", game="nycos")
    use_layer([each for each in LAYER if each.name != "Ironhide"])
    assert (await club.ana("/lookup", name="Ironhide")).refuses("Ironhide")
    assert f"Ironhide: {MISSING}" in await club.ana("/lookup", name="Corsair")


@pytest.mark.parametrize("kind", ["json", "csv"])
async def test_a_file_is_read_with_the_tables_catalogue(club, use_layer, kind):
    await club.ana("/character create", name="Juno", sheet="Exploits Ironhide")
    (file,) = (await (await club.ana("/character export", format=kind)).files()).items()
    worked(await club.ben("/character import", file=file))
    assert "HEALTH 310" in await club.ben("/character show")
    use_layer([])
    assert (await club.onlooker("/character import", file=file)).refuses("Ironhide")


async def test_nycos(club, use_layer):
    sheet = "Grace 60, Weapons Sunblade, Armour Dragonhide"
    worked(await club.ana("/character create", name="Kes", game="nycos", sheet=sheet))
    club.bot.dice = Always(20)
    await fight(club, "nycos", "Rat", "Armour Dragonhide")
    worked(await club.gm("/combat damage", target="Rat", amount=6, kind="Slash"))
    assert "damage 3" in await club.gm.press(await club.gm("/combat status"), "GM view")
    worked(await club.gm("/combat damage", target="Kes", amount=8, kind="Slash"))
    card = await club.ana("/character show")
    assert ("Sunblade: Slash 17" in card, "Damage 4," in card, MISSING in card) == (1, 1, 0)

    use_layer([])
    assert "Dragonhide" in await missing_on_card(club.ana)
    worked(await club.gm("/combat damage", target="Kes", amount=8, kind="Slash"))
    assert "Damage 12," in await club.ana("/character show")
    worked(await club.ana("/check", what="Grace"))
    assert "17" in worked(await club.ana("/combat attack", target="Rat", weapon="Sunblade"))


async def test_narcissist(club, use_layer):
    sheet = "Quick 8, Mind 2, Parkour N, Benefits Catlike"
    worked(await club.ana("/character create", name="Mara", game="narcissist", sheet=sheet))
    club.bot.dice = Always(3)
    assert "against 11" in await club.ana("/check", what="Parkour", mods="Catlike")
    await fight(club, "narcissist", "Thug", "Quick 1, Body 9")
    call = worked(await club.ana("/combat attack", target="Thug", weapon="Maul"))
    worked(await club.gm.press(call, call.buttons[-1]))
    assert "Parkour 8" in club.ana.latest("Maul")

    use_layer([])
    assert "Catlike" in await missing_on_card(club.ana)
    assert "against 2" in await club.ana("/check", what="Parkour")
    worked(await club.gm("/combat next"))
    worked(await club.gm("/combat next"))
    assert (await club.ana("/combat attack", target="Thug", weapon="Maul")).refuses("Maul")
    call = worked(await club.gm("/combat attack", character="Thug", target="Mara"))
    assert "Unarmed Combat" in worked(await club.ana.press(call, call.buttons[-1]))
    worked(await club.ana("/character set", field="Benefits", value="+Lucky"))
    worked(await club.ana("/character set", field="Benefits", value="-catlike"))
    assert not await missing_on_card(club.ana)


async def test_now(club, use_layer):
    sheet = "INT 30, WIL 9, Careers Corsair, Exploits Ironhide, Techniques Ox Back"
    await club.ana("/character create", name="Juno", sheet=f"{sheet}, Gear raygun + forcefield")
    card = await club.ana("/character show")
    assert ("HEALTH 322" in card, "SOAK 23" in card, MISSING in card) == (True, True, False)
    club.bot.dice = Always(5)
    assert "Greyscale" in await club.gm.offered("/now afflict", "what", "grey")
    worked(await club.gm("/now afflict", what="Greyscale", character="Juno"))
    worked(await club.ana("/now use", what="Ox Back"))
    await fight(club, "now", "direfox", "DEFENSE 1")
    assert "Direfox" in await club.gm.offered("/combat add", "name", "dire")
    assert "HEALTH 77" in await club.gm.press(await club.gm("/combat status"), "GM view")
    await club.gm("/combat next")
    worked(await club.ana("/combat attack", target="direfox"))
    assert (await club.last(DamageRolled)).roll.total == 35

    use_layer([])
    missing = await missing_on_card(club.ana)
    assert all(name in missing for name in ("Corsair", "Ironhide", "Ox Back", "Greyscale"))
    assert "HEALTH 22 " in await club.ana("/character show")
    worked(await club.ana("/check", what="AGI"))
    worked(await club.ana("/combat attack", target="direfox"))
    assert (await club.last(Attacked)).weapon == "Unarmed"
    worked(await club.gm("/combat next"))
    worked(await club.gm("/combat attack", character="direfox", target="Juno"))
    worked(await club.gm("/combat end"))
    worked(await club.ana("/character advance"))
    club.bot.dice = Always(6)
    await club.gm("/now newday")
    over = await club.last(ClockRanOut)
    assert (over.name, over.ending) == ("Greyscale", "")
    assert "Dying" not in await club.ana("/character show")
