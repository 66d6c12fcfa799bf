"""The commands that /play offers, each with menus in place of its options."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cogs.play import menus, subjects
from cogs.play.scene import Scene
from cogs.play.subjects import Subject
from cogs.shared.autocomplete import READY_MADE
from rules.engine.actions import Pick


@dataclass
class ForTheGm:
    holds: Callable[[Scene], object] = lambda _: True

    def __call__(self, scene: Scene) -> object:
        return scene.table.is_gm and self.holds(scene)


def _no_picks(_: Scene) -> list[Pick]:
    return []


class Shortcut(NamedTuple):
    label: str
    command: str
    # Whether /play lists it now. The command makes its own checks.
    is_listed: Callable[[Scene], object]
    picks: Callable[[Scene], Sequence[Pick]] = _no_picks
    # The options that its form asks for.
    typed: Sequence[str] = ()
    # Options that it always gives.
    given: Sequence[tuple[str, str]] = ()
    # It has nothing to ask, but is not done on one touch of a menu.
    needs_confirming: bool = False
    # It changes who the member is at the table, so /play is shown again after it.
    leads_home: bool = False
    # What it would act on. A panel that was opened for another is refused.
    subject: Callable[[Scene], Awaitable[Subject]] | None = None
    # What its panel says, if not the command's description.
    about: str = ""

    @property
    def has_a_panel(self) -> bool:
        return self.picks is not _no_picks or any((self.typed, self.needs_confirming, self.subject))

    @property
    def is_for_gm(self) -> bool:
        return isinstance(self.is_listed, ForTheGm)


def _is_a_spanner(scene: Scene) -> bool:
    return bool(scene.character and scene.character.game == "narcissist")


def _has_things(scene: Scene) -> bool:
    character = scene.character
    return bool(character and scene.party[1:] and scene.table.characters.sheet(character).parcels())


_IN_NOW = ForTheGm(lambda scene: scene.game == "now")
_IN_COMBAT, _IN_TIME_COMBAT = ForTheGm(lambda s: s.combat), ForTheGm(lambda s: s.time_combat)
SHORTCUTS = {
    each.command: each
    for each in (
        Shortcut(
            "Start a fight",
            "combat start",
            ForTheGm(lambda scene: not scene.combat),
            lambda scene: [menus.games(scene, with_combat=True)],
        ),
        Shortcut("Add foes", "combat add", _IN_COMBAT, menus.adding, ("name", "sheet", "count")),
        Shortcut(
            "Tie a countdown to the rounds",
            "combat countdown",
            _IN_COMBAT,
            menus.timer,
            ("name", "dice", "damage", "target"),
        ),
        Shortcut("Make a map", "map new", ForTheGm(), menus.new_map),
        Shortcut("Show the map", "map show", lambda scene: scene.has_map),
        Shortcut("Show the turn again", "combat status", lambda scene: scene.combat),
        Shortcut("End the combat", "combat end", _IN_COMBAT, subject=subjects.combat),
        Shortcut(
            "Start Time Combat",
            "sweep start",
            ForTheGm(lambda scene: scene.game == "narcissist" and not scene.time_combat),
            lambda _: [menus.one_of("pace", "Pace", ["live", "by post"], "live")],
            ("when", "deadline"),
        ),
        Shortcut(
            "Add a foe to Time Combat",
            "sweep add",
            _IN_TIME_COMBAT,
            menus.spanning_foe,
            ("name", "sheet"),
        ),
        Shortcut("End Time Combat", "sweep end", _IN_TIME_COMBAT, subject=subjects.time_combat),
        Shortcut(
            "Call for a group check",
            "check",
            ForTheGm(),
            menus.group_check,
            ("what", "vs", "mods"),
            [("everyone", menus.YES)],
            about="Each player gets a button to roll it.",
        ),
        Shortcut("Start a chase", "now chase", _IN_NOW, menus.chase, ("one", "other", "size")),
        Shortcut("Let a night pass", "now newday", _IN_NOW, needs_confirming=True),
        Shortcut(
            "Start a countdown",
            "countdown start",
            lambda _: True,
            menus.countdown,
            ("name", "dice", "stages", "ending"),
        ),
        Shortcut(
            "Show a countdown",
            "countdown show",
            lambda scene: scene.countdowns,
            menus.running_countdowns,
        ),
        Shortcut(
            "End a countdown",
            "countdown end",
            lambda scene: scene.countdowns,
            menus.running_countdowns,
        ),
        Shortcut(
            "Start a session",
            "session start",
            ForTheGm(lambda scene: not scene.session),
            lambda scene: [menus.games(scene)],
            ("title",),
        ),
        Shortcut(
            "Give an award",
            "session award",
            ForTheGm(lambda scene: scene.session),
            menus.award,
            ("what",),
        ),
        Shortcut(
            "End the session",
            "session end",
            ForTheGm(lambda s: s.session),
            subject=subjects.session,
        ),
        Shortcut(
            "Span up or down",
            "span travel",
            _is_a_spanner,
            menus.travel,
            ("distance",),
            subject=subjects.character,
        ),
        Shortcut(
            "Give something",
            "give",
            _has_things,
            menus.giving,
            ("what", "to"),
            subject=subjects.character,
        ),
        Shortcut(
            "Drop loot", "loot drop", ForTheGm(lambda s: s.game != "narcissist"), typed=("what",)
        ),
        Shortcut("Prepare an encounter", "encounter new", ForTheGm(), typed=("name",)),
        Shortcut("The party", "party", lambda scene: scene.party),
        Shortcut(
            "Switch character",
            "character use",
            lambda scene: scene.others,
            lambda scene: [menus.one_of("name", "Character", scene.others)],
            leads_home=True,
        ),
        Shortcut(
            "Take a ready-made character",
            "character ready",
            lambda _: True,
            lambda _: [menus.one_of("name", "Who", READY_MADE)],
        ),
        Shortcut(
            "New character",
            "character create",
            lambda _: True,
            lambda scene: [menus.games(scene)],
            ("name",),
        ),
        Shortcut("Be the GM", "gm claim", lambda scene: not scene.table.gm_id, leads_home=True),
        Shortcut("Undo", "undo", lambda _: True, subject=subjects.last_change),
        Shortcut("Help", "help", lambda _: True),
    )
}
