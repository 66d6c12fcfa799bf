"""What an undo or a redo did to each record, in words, for one reader."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from bot.store.models import (
    Authored,
    Character,
    CombatRow,
    CountdownRow,
    DraftRow,
    GameSession,
    HomebrewRow,
    Macro,
    MapRow,
    Note,
    PileRow,
    PlanRow,
    Portrait,
    Record,
    SavedMap,
    Server,
    TableRow,
    TimeCombatRow,
)
from bot.store.repositories.countdowns import StoredCountdown
from bot.store.settings import read_settings
from bot.store.undo import Reversal
from bot.ui.text import bold, clip, dice_count, mention, plain
from rules.core.house_rules import HouseRules
from rules.engine.catalogue import Catalogue
from rules.engine.secrecy import THE_TABLE, Viewer
from rules.engine.sheet_diff import changes_between
from rules.narcissist.time_combat.encounter import TimeCombat
from rules.narcissist.time_combat.state import Declaration, Drafts, Spanner
from rules.registry import BOOKS, sheet_from

MOST_NAMED = 20
_WHOLES: dict[type[Record], str] = {
    TimeCombatRow: "Time Combat",
    CombatRow: "The combat",
    MapRow: "The map",
    SavedMap: "The saved map",
    PileRow: "The pile of loot",
}


@dataclass
class Reader:
    """By default, the whole table."""

    # The characters of whose sheets they may read all. With None, the open parts of open ones.
    characters: set[str] | None = None
    # They may know what the change was.
    knows_it: bool = True
    is_gm: bool = False
    viewer: Viewer = THE_TABLE
    house: HouseRules = field(default_factory=HouseRules)
    catalogue: Catalogue = BOOKS


def differences(reader: Reader, reversal: Reversal) -> list[str]:
    lines = [line for old, new in reversal.of(Character) for line in _character(reader, old, new)]
    for old, new in reversal.of(TimeCombatRow):
        lines += _declarations(reader, old, new) if old and new else ()
    if not reader.knows_it:
        return lines
    for each in reversal.of(CountdownRow):
        if reader.is_gm or not all(row.hidden for row in each if row):
            lines.append(_countdown(*each))
    if not reversal.of(Character):
        lines += [
            f"The portrait is {'back' if new else 'gone'}." for _, new in reversal.of(Portrait)
        ]
    lines += [_note(*each) for each in reversal.of(Note)]
    lines += [line for each in reversal.of(GameSession) if (line := _session(*each))]
    for kind, name in _WHOLES.items():
        lines += [
            f"{name} is {'back' if new else 'gone'}."
            for old, new in reversal.of(kind)
            if not (old and new)
        ]
    if reversal.entry.personal:
        lines += [_draft(*each) for each in reversal.of(DraftRow)]
        own = (each for kind in (HomebrewRow, TableRow, PlanRow) for each in reversal.of(kind))
        lines += [_authored(old, new) for old, new in islice(own, MOST_NAMED)]
        lines += [_macro(*each) for each in reversal.of(Macro)]
        lines += [line for each in reversal.of(Server) for line in _settings(*each)]
    return lines


def fate_of(old: Character | None, new: Character | None) -> str:
    """Of one who is gone or back, which anyone can tell from the list."""
    if old and not new:
        return f"{bold(old.name)} is deleted."
    return f"{bold(new.name)} is back." if new and not old else ""


def _character(reader: Reader, old: Character | None, new: Character | None) -> Iterator[str]:
    rows = [each for each in (old, new) if each]
    has_all = reader.characters is not None
    is_open = not all(each.hidden for each in rows)
    if not (rows[0].id in (reader.characters or ()) if has_all else is_open):
        return
    if not (old and new):
        yield fate_of(old, new)
        return
    changes = [f"no longer called {plain(old.name)}"] if old.name != new.name else []
    changes += [f"belongs to {mention(new.owner_id)}"] if old.owner_id != new.owner_id else []
    changes += ["hidden" if new.hidden else "revealed"] if old.hidden != new.hidden else []
    before, after = (
        sheet_from(each.game, each.document, reader.house, reader.catalogue) for each in (old, new)
    )
    if old.game != new.game:
        changes.append(f"a {after.title} character")
    elif before != after:
        seen, secret = changes_between(before, after)
        changes += map(plain, [*seen, *secret] if has_all else seen)
        changes = changes or (["the sheet is as it was then"] if has_all else [])
    if changes:
        yield f"{bold(new.name)}: {'; '.join(changes)}"


def _countdown(old: CountdownRow | None, new: CountdownRow | None) -> str:
    if not new:
        return f"The countdown {bold(old.name if old else '')} is gone."
    pool = StoredCountdown.model_validate_json(new.document)
    had = StoredCountdown.model_validate_json(old.document).dice if old else None
    was = "back, with " if had is None else f"{had} → " * (had != pool.dice)
    state = ", stabilised" * pool.stabilised + ", hidden" * new.hidden
    return f"{bold(new.name)}: {was}{dice_count(pool.dice)}{state}"


def _declarations(reader: Reader, old: TimeCombatRow, new: TimeCombatRow) -> Iterator[str]:
    """A draft leaves no line in the log."""
    before, after = (TimeCombat.model_validate_json(each.document) for each in (old, new))
    for key, state in after.combatants.items():
        if not reader.viewer.hears(key) or not (was := before.combatants.get(key)):
            continue
        name = bold(state.label or "Someone")
        for then, now, what in (
            (_not_a_draft(was), _not_a_draft(state), "declaration"),
            (was.next_declaration, state.next_declaration, "draft for the next Sweep"),
        ):
            if then != now:
                yield f"{name}'s {what}: {_declared(then)} → {_declared(now)}"
        if key in after.undeclared and was.settled_draft != state.settled_draft:
            what = f", {_declared(was.declaration)}," * (was.declaration != _not_a_draft(was))
            yield f"{name}'s own draft{what} stays, and can be changed until its turn comes again."


def _not_a_draft(state: Spanner) -> Declaration | None:
    declared = state.declaration
    return None if declared and declared.id and declared.id == state.settled_draft else declared


def _draft(old: DraftRow | None, new: DraftRow | None) -> str:
    before, after = (
        Drafts.model_validate_json(each.document).by_sweep if each else {} for each in (old, new)
    )
    sweep = max(before | after)
    return f"Your declaration: {_declared(before.get(sweep))} → {_declared(after.get(sweep))}"


def _declared(declaration: Declaration | None) -> str:
    if not declaration:
        return "none"
    how = f" (“{declaration.description}”)" if declaration.description else ""
    return plain(declaration.stratagem + how)


def _note(old: Note | None, new: Note | None) -> str:
    text = clip(plain(note.text), 300) if (note := new or old) else ""
    return f"“{text}” is {'back in' if new else 'out of'} the recap."


def _session(old: GameSession | None, new: GameSession | None) -> str:
    if not new:
        return f"Session {old.number if old else ''} is gone."
    if old and old.closed == new.closed:
        return ""
    return f"Session {new.number} is {'over' if new.closed else 'under way'}."


def _authored(old: Authored | None, new: Authored | None) -> str:
    name = bold(row.name) if (row := new or old) else ""
    return f"{name} is {'as it was then' if old and new else 'back' if new else 'gone'}."


def _macro(old: Macro | None, new: Macro | None) -> str:
    if not new:
        return f"The macro {bold(old.name if old else '')} is gone."
    return f"The macro {bold(new.name)} is {plain(clip(new.text, 200))}"


def _settings(old: Server | None, new: Server | None) -> Iterator[str]:
    before, after = (
        read_settings(each and each.document).model_dump(mode="json") for each in (old, new)
    )
    before, after = (each.pop("house") | each for each in (before, after))
    yield from (
        plain(f"{name}: {before[name]} → {value}")
        for name, value in after.items()
        if value != before[name]
    )
