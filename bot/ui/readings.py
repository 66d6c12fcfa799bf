"""Telling someone how the sheet that they typed was read."""

from bot.ui.text import clip, plain
from rules.core.names import fold
from rules.engine.sheet import Reading

# Letters for each line, so that all fit in one message.
MORE_ROOM, ROOM = 800, 220


def reading_lines(reading: Reading, name: str = "") -> list[str]:
    """For a private reply, since it can quote notes. `name` is the character's."""
    groups = {
        f"New {reading.own_fields}": [
            f"{edit.field} (the book has {edit.resembles})" if edit.resembles else edit.field
            for edit in reading.new_skills
        ],
        "Replaced (put + before what is to be added)": [
            f"{edit.field} was “{clip(edit.before or '', 90)}”" for edit in reading.replaced
        ],
        "Read": [f"“{typed}” as {field}" for typed, field in reading.guesses.items()],
        "Kept as text (mark a skill with “Skill:”, and a field with a colon)": [
            f"“{clip(text, 50)}” is in {field}" for text, field in reading.kept
        ],
        "Left out, as typing cannot set it": [f"“{clip(text, 50)}”" for text in reading.left_out],
    }
    lines = [
        f"{title}: {_some(each, MORE_ROOM if title.startswith(('New', 'Left')) else ROOM)}."
        for title, each in groups.items()
        if each
    ]
    if reading.name and fold(reading.name) != fold(name):
        lines.append(
            f"The name {plain(reading.name)} was not used. `/character rename` changes one."
        )
    return lines


def _some(names: list[str], room: int) -> str:
    shown: list[str] = []
    for name in map(plain, names):
        if len(", ".join([*shown, name])) > room and shown:
            return f"{', '.join(shown)} and {len(names) - len(shown)} more"
        shown.append(name)
    return ", ".join(shown)
