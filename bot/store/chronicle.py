"""What happened in a game session, gathered from the journal, the rolls and the notes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Self

from sqlmodel import col, select

from bot.store.history import Roll, Visibility, rolls
from bot.store.models import Entry, Event, GameSession, LoggedRoll, Note
from bot.store.sessions import Outcome
from bot.store.table import UNDID, Table
from rules.narcissist.combat.scene import GM, TABLE

# Of changes, and of rolls. A session that is longer than this shows its end.
MOST_LOGGED = 5000
NEVER = 2**63 - 1


@dataclass
class Happening:
    interaction_id: int
    secret: bool
    # Who did what. Time Combat has neither, because even whose move it was is a secret.
    user_id: int = 0
    did: str = ""
    lines: list[str] = field(default_factory=list)
    headline: str = ""
    roll: Roll | None = None


@dataclass
class Chronicle:
    session: GameSession
    joined: list[int]
    happenings: list[Happening]
    outcomes: list[Outcome]
    is_cut_short: bool
    has_secrets: bool = True

    @property
    def players(self) -> list[int]:
        """Those who joined, and those whom the table saw take part."""
        acted = [each.user_id for each in self.happenings if not each.secret]
        everyone = dict.fromkeys([*self.joined, *acted])
        return [each for each in everyone if each and each != self.session.gm_id]

    def for_the_table(self) -> Self:
        """The one place that takes the secrets out."""
        seen = [each for each in self.outcomes if each.changes and not each.hidden]
        return replace(
            self,
            happenings=[each for each in self.happenings if not each.secret],
            outcomes=[each.model_copy(update={"secrets": []}) for each in seen],
            has_secrets=False,
        )


async def chronicle_of(table: Table, row: GameSession) -> Chronicle:
    """With its secrets, if the member may have them."""
    during = row.opened, row.closed or NEVER
    made = await rolls(table, col(LoggedRoll.id).between(*during), limit=MOST_LOGGED)
    entries = await _entries(table, row, during)
    notes = await table.session.exec(select(Note).where(Note.session_id == row.id))
    happenings = [*map(_noted, notes), *map(_rolled, made)]
    # A check or a note is in the journal too.
    told = {each.interaction_id for each in happenings} | set(during)
    events = await _events(table, entries)
    for entry in entries:
        if entry.interaction_id not in told:
            happenings += _done(entry, events[entry.id])
    chronicle = Chronicle(
        row,
        [each.user_id for each in await table.sessions.players(row)],
        sorted(happenings, key=attrgetter("interaction_id")),
        await table.sessions.outcomes(row),
        is_cut_short=MOST_LOGGED in (len(made), len(entries)),
    )
    return chronicle if table.sessions.shows_secrets(row) else chronicle.for_the_table()


async def _entries(table: Table, row: GameSession, during: tuple[int, int]) -> Sequence[Entry]:
    query = (
        select(Entry)
        .where(Entry.guild_id == row.guild_id, col(Entry.interaction_id).between(*during))
        .where(Entry.channel_id == row.channel_id, ~col(Entry.personal), ~col(Entry.undone))
        .where(~col(Entry.summary).startswith(UNDID))
        .order_by(col(Entry.interaction_id).desc())
    )
    return (await table.session.exec(query.limit(MOST_LOGGED))).all()


async def _events(table: Table, entries: Sequence[Entry]) -> dict[int | None, list[Event]]:
    query = select(Event).where(
        col(Event.entry_id).in_([entry.id for entry in entries]),
        col(Event.audience).in_([TABLE, GM]),
    )
    events: dict[int | None, list[Event]] = defaultdict(list)
    for event in await table.session.exec(query.order_by(col(Event.position))):
        events[event.entry_id].append(event)
    return events


def _noted(note: Note) -> Happening:
    did = f"{'awarded' if note.award else 'noted:'} {note.text}"
    headline = f"Award: {note.text}" if note.award else note.text
    return Happening(note.interaction_id, note.secret, note.user_id, did, headline=headline)


def _rolled(roll: Roll) -> Happening:
    return Happening(roll.id, roll.visibility != Visibility.EVERYONE, roll.user_id, roll=roll)


def _done(entry: Entry, events: list[Event]) -> Iterator[Happening]:
    when, story = entry.interaction_id, entry.story.splitlines()
    if not events:
        yield Happening(when, not entry.public, entry.user_id, entry.summary, story, entry.headline)
    if secret := [each.text for each in events if each.audience == GM]:
        yield Happening(when, True, lines=secret)
    if said := [each.text for each in events if each.audience == TABLE]:
        yield Happening(when, False, lines=said, headline=entry.headline)
