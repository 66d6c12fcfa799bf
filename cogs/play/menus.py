"""The menus of the panels that /play opens. They offer only what the command would take."""

from collections.abc import Iterable
from itertools import chain, zip_longest

from bot.store.models import Character
from bot.store.repositories.countdowns import label
from cogs.play.scene import Scene
from rules.core.names import unused_names
from rules.engine.actions import Pick, unexplained
from rules.engine.actors import Actor
from rules.engine.encounter.turns import MOST_COMBATANTS
from rules.engine.grid import generators
from rules.now.catalogue.tables import CHASES
from rules.now.checks.contests import KINDS
from rules.registry import GAMES

YES = "Yes"
MOST_LISTED, MOST_READ = 200, 8


def one_of(option: str, label: str, options: Iterable[object], first: object = "") -> Pick:
    return Pick(option, label, unexplained(options), 1, [str(first)])


def games(scene: Scene, with_combat: bool = False) -> Pick:
    titles = [each.sheet.title for each in GAMES.values() if each.combat or not with_combat]
    return one_of("game", "Game", titles, GAMES[scene.game].sheet.title)


def _members(scene: Scene) -> list[Character]:
    game = scene.game
    return [each for each in scene.party[:MOST_LISTED] if each.game == game]


def giving(scene: Scene) -> list[Pick]:
    if not (giver := scene.character):
        return []
    things = (each.name for each in scene.table.characters.sheet(giver).parcels())
    others = (
        e.name for e in scene.party[:MOST_LISTED] if e.game == giver.game and e.id != giver.id
    )
    return [one_of("what", "What", things), one_of("to", "To", others)]


def party_of(scene: Scene) -> list[str]:
    return [each.name for each in _members(scene)]


def _foes(scene: Scene) -> list[str]:
    game = GAMES[scene.game]
    listed = game.combat.foes(scene.table.context.catalogue) if game.combat else ()
    return [*listed, *game.stock_foes, *game.ready_made]


def _others(scene: Scene) -> list[str]:
    """A ready-made character whom a player has taken is that player's, and no foe."""
    party = party_of(scene)
    return [each for each in _foes(scene) if each not in party]


def adding(scene: Scene) -> list[Pick]:
    ids = scene.combat.encounter.ids if scene.combat else []
    absent = [each.name for each in _members(scene) if each.id not in ids]
    room = min(MOST_COMBATANTS - len(ids), 1 if scene.picked.get("name") in absent else 12)
    own = dict.fromkeys(absent, "One of the party")
    return [
        Pick("name", "Who", unexplained(_others(scene)) | own),
        one_of("count", "How many", range(1, room + 1), 1),
        one_of("hidden", "Hidden from the table", [YES]),
        one_of("side", "Side", ["party", "foes"]),
    ]


def timer(scene: Scene) -> list[Pick]:
    running = [label(each) for each in scene.countdowns if not each.character_id]
    is_new, strikes = (
        scene.picked.get("name") not in running,
        "d6" in scene.picked.get("damage", ""),
    )
    fighters = scene.combat.context.actors.values() if scene.combat and strikes else ()
    kinds = scene.combat.encounter.kinds_of_damage if scene.combat and strikes else ()
    return [
        one_of("name", "Countdown", [*running, "Bomb", "Fire", "Collapse"]),
        one_of("dice", "Dice", range(1, 11) if is_new else (), 5),
        one_of("damage.dice", "Damage when it runs out", (f"{n}d6" for n in range(1, 11))),
        one_of("damage.kind", "Kind of damage", kinds),
        Pick("target", "It strikes everyone, or only…", unexplained(e.name for e in fighters), 20),
    ]


def _new_name(label: str, names: Iterable[str], taken: Iterable[str]) -> Pick:
    free = unused_names(names, taken)
    return one_of("name", label, free, free[0])


def countdown(scene: Scene) -> list[Pick]:
    names = "Countdown", "Bomb", "Fire", "Alarm", "Reinforcements"
    return [
        _new_name("Name", names, (each.name for each in scene.countdowns)),
        one_of("dice", "Dice", range(1, 13), 5),
        one_of("speed", "Speed", ["slow", "medium", "fast"]),
        one_of("hidden", "Only you see it", [YES] * scene.table.is_gm),
    ]


def spanning_foe(scene: Scene) -> list[Pick]:
    fighters = scene.time_combat.context.actors.values() if scene.time_combat else ()
    return [
        _new_name("Name", ("Stranger", "Rival", "Pursuer"), (each.name for each in fighters)),
        one_of("sheet", "Sheet", (f"Span {n}" for n in range(1, 6)), "Span 1"),
    ]


def travel(scene: Scene) -> list[Pick]:
    times = ["1 minute", "1 hour", "1 day", "7 days", "30 days"]
    return [
        one_of("direction", "Direction", ["down", "up", "level"]),
        one_of("distance.level", "Distance", ["10 ft", "100 ft", "1000 ft", "1 mile"], "100 ft")
        if scene.picked.get("direction") == "level"
        else one_of("distance", "Distance", times, "1 hour"),
    ]


def running_countdowns(scene: Scene) -> list[Pick]:
    names = list(map(label, scene.countdowns))
    return [one_of("name", "Countdown", names, next(iter(names), ""))]


def group_check(scene: Scene) -> list[Pick]:
    if not (checks := GAMES[scene.game].checks):
        return []
    characters = scene.table.characters
    party = [characters.sheet(each) for each in _members(scene)[:MOST_READ]]
    sheets = [characters.blank(scene.game), *party]
    # By turns, so that everyone's likeliest come first.
    rolled = chain(*zip_longest(*map(checks.checkable, sheets)))
    picks = checks.picks(scene.table.context, Actor.alone("", "", sheets[0]), {})
    return [
        one_of("what", "Everyone rolls", filter(None, rolled)),
        *(e for e in picks if e.id == "vs"),
    ]


def chase(scene: Scene) -> list[Pick]:
    party, others, kind = party_of(scene), _others(scene), scene.picked.get("kind")
    quarry = [each for each in party if each != scene.picked.get("one")]
    return [
        one_of("kind", "Kind", KINDS),
        one_of("one", "Chaser or questioner", [*party, *others]),
        one_of("other", "Quarry", [*quarry, *others]),
        one_of("size.feet", "Feet apart", (30, 60, 100, 200, 500) if kind in CHASES else (), 100),
        one_of("size.dice", "Dice in each pool", range(3, 11) if kind == "Other" else (), 5),
    ]


def award(scene: Scene) -> list[Pick]:
    """The other games have no XP or cash on their sheets, so theirs are typed."""
    usual = ["100 XP", "250 XP", "500 XP", "1000 XP", "$100", "$500"] * (scene.game == "now")
    return [one_of("what", "Award", usual), one_of("character", "To all, or only", party_of(scene))]


def new_map(_: Scene) -> list[Pick]:
    sides = 8, 12, 16, 20, 30, 40
    return [
        one_of("kind", "Kind", [*generators.KINDS, "blank"], "street"),
        one_of("width", "Squares across", sides, 16),
        one_of("height", "Squares down", sides, 12),
        one_of("fog", "Fog", [YES]),
    ]
