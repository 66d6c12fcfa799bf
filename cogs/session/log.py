"""A game session's log, as a Markdown file."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby

from discord.utils import snowflake_time

from bot.store.session_log import Chronicle, Happening
from bot.ui.text import bold, plain
from cogs.session.recap import changes_of, length_of, title_of
from rules.registry import GAMES

# Discord takes 10 MiB.
MOST_BYTES = 8_000_000
CUT_SHORT = "The start of this log is left out, since it is too long for a file."


def write_log(chronicle: Chronicle, names: Mapping[int, str | None]) -> bytes:
    head = _encoded(_head(chronicle, names))
    body = _encoded(_days(chronicle.happenings, names))
    if len(body) > MOST_BYTES:
        body = body[-MOST_BYTES:].partition(b"\n")[2]
    elif not chronicle.is_cut_short:
        return head + body
    return head + f"\n{CUT_SHORT}\n\n".encode() + body


def _encoded(lines: Iterator[str]) -> bytes:
    # Discord shows `&lt;` as it is typed, and Markdown does not.
    text = re.sub(r"&(?=#?\w+;)", r"\\&", "".join(f"{line}\n" for line in lines))
    return text.encode(errors="replace")


def _who(user_id: int, names: Mapping[int, str | None]) -> str:
    return names.get(user_id) or (f"Member {user_id}" if user_id else "A former member")


def _head(chronicle: Chronicle, names: Mapping[int, str | None]) -> Iterator[str]:
    session = chronicle.session
    yield f"# {title_of(session)}\n"
    yield f"- Game: {GAMES[session.game].sheet.title}"
    yield f"- Began: {snowflake_time(session.opened):%Y-%m-%d %H:%M} UTC ({length_of(session)})"
    yield f"- GM: {plain(_who(session.gm_id, names))}"
    if chronicle.players:
        yield f"- Players: {', '.join(plain(_who(each, names)) for each in chronicle.players)}"
    if chronicle.has_secrets:
        yield "\nThis is the GM's copy. What is marked 🔒 was not shown to the table."
    if chronicle.outcomes:
        yield "\n## Characters\n"
    for each in chronicle.outcomes:
        yield f"- {'🔒 ' if each.hidden else ''}{bold(each.name)}: {changes_of(each)}"


def _days(happenings: list[Happening], names: Mapping[int, str | None]) -> Iterator[str]:
    for day, those in groupby(happenings, lambda each: snowflake_time(each.interaction_id).date()):
        yield f"\n## {day}\n"
        for each in those:
            first, *rest = _lines(each, bold(_who(each.user_id, names)))
            yield f"- {snowflake_time(each.interaction_id):%H:%M} {'🔒 ' * each.secret}{first}"
            yield from (f"  - {line}" for line in rest)


def _lines(happening: Happening, who: str) -> list[str]:
    if happening.roll:
        record = happening.roll.record
        first, *rest = record.lines
        playing = f" as {plain(record.character)}" if record.character else ""
        return [f"{who}{playing} rolled {first}", *rest]
    did = [f"{who} {plain(happening.did)}"] if happening.did else []
    return [*did, *map(plain, happening.lines)]
