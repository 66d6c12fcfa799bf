"""`sweepdice sheet`: a file's characters, for a terminal."""

from pathlib import Path

from bot.sheet_files.limits import MOST_BYTES
from bot.sheet_files.reading import read_roster
from bot.sheet_files.roster import Member, game_named
from rules.core.errors import RuleError


def describe_file(path: str, game: str | None) -> str:
    try:
        with Path(path).open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise RuleError(f"Cannot read {path}: {error.strerror}.") from None
    roster = read_roster(content, game_named(game) if game else None)
    return "\n\n".join([*map(_describe, roster.members), *roster.remarks])


def _describe(member: Member) -> str:
    sheet = member.sheet
    parts = {section.title: section.lines for section in sheet.sections()} | {
        "Notes": [sheet.notes]
    }
    lines = [f"  {title}: {'; '.join(each)}" for title, each in parts.items() if any(each)]
    return "\n".join([f"{member.name} ({sheet.title}{', hidden' * member.hidden})", *lines])
