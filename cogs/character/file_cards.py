"""What a member is told of an import, before and after it."""

from collections.abc import Callable

from discord import ButtonStyle

from bot.sheet_files.roster import Member
from bot.ui.cards import Card, Part, Tone, address, button
from bot.ui.text import bold, clip, counted, mention, plain
from cogs.character.cards import edit_line
from cogs.character.importing import Plan, Target, becomes_active
from rules.engine.sheet import Edit

# Of a long roster, so that what is said of its columns is never crowded out.
MOST_DETAILED, MOST_EDITS, ROOM_FOR_NAMES = 8, 6, 700


def question_card(plan: Plan, upload_id: int, user_id: int) -> Card:
    pairs = [(each, target) for each in plan.roster.members if (target := plan.target_of(each))]
    names = _names([member for member, _ in pairs])
    owners = dict.fromkeys(mention(t.owner_id) for _, t in pairs if t.owner_id != user_id)
    whose = f" That includes characters played by {', '.join(owners)}." if owners else ""
    card = _card(plan, f"Overwrite {names}? Nothing has been imported yet.{whose}", "Would be new")
    card.parts.append(Part("Would change", [_changes(*pair) for pair in pairs[:MOST_DETAILED]]))
    if pairs[MOST_DETAILED:]:
        card.footer = f"And {counted(len(pairs) - MOST_DETAILED, 'more character')}."
    card.tone = Tone.WARNING
    card.controls = [
        button("Overwrite", address("import", upload_id, plan.seal), ButtonStyle.danger),
        button("Cancel", address("noimport", upload_id)),
    ]
    return card


def done_card(plan: Plan) -> Card:
    members = plan.roster.members
    what = counted(len(members), "character") if members[1:] else bold(members[0].name)
    active = ", who is now your active character" if becomes_active(plan) else ""
    card = _card(plan, f"Imported {what}{active}. `/undo` takes it back.", "New")
    if overwritten := [each for each in members if plan.target_of(each)]:
        card.parts.append(Part("Overwritten", [_names(overwritten)]))
    card.tone = Tone.GOOD
    return card


def _card(plan: Plan, text: str, title_of_new: str) -> Card:
    games: dict[str, list[Member]] = {}
    for member in plan.roster.members:
        if not plan.target_of(member):
            games.setdefault(member.sheet.title, []).append(member)
    parts = [Part(f"{title_of_new} ({game})", [_names(new)]) for game, new in games.items()]
    if skills := _new_skills(plan):
        parts.append(Part("New skills", [_some(skills, plain)]))
    if macros := dict.fromkeys(name for each in plan.roster.members for name in each.macros):
        parts.append(Part("Macros", [_some([f"${name}" for name in macros], plain)]))
    remarks = "\n".join(clip(plain(each), 900) for each in plan.roster.remarks)
    return Card(text, body=clip(remarks, 2000), parts=parts, private=True)


def _new_skills(plan: Plan) -> list[str]:
    """Each that at least one of the characters lacked."""
    new: dict[str, None] = {}
    for member in plan.roster.members:
        held = target.sheet.skill_names() if (target := plan.target_of(member)) else ()
        new |= dict.fromkeys(name for name in member.sheet.skill_names() if name not in held)
    return list(new)


def _names(members: list[Member]) -> str:
    return _some([member.name for member in members], bold)


def _some(names: list[str], show: Callable[[str], str]) -> str:
    shown: list[str] = []
    for name in names:
        if len(", ".join(shown)) > ROOM_FOR_NAMES:
            return f"{', '.join(shown)} and {len(names) - len(shown)} more"
        shown.append(show(name))
    return ", ".join(shown)


def _changes(member: Member, target: Target) -> str:
    before, after = target.sheet.fields(), member.sheet.fields()
    moved = [name for name in after | before if before.get(name) != after.get(name)]
    edits = [
        edit_line(Edit(name, _short(before.get(name)), _short(after.get(name))))
        for name in moved[:MOST_EDITS]
    ]
    edits += [f"and {len(moved) - MOST_EDITS} more"] if moved[MOST_EDITS:] else []
    if lost := [
        name for name, text in member.macros.items() if target.macros.get(name, text) != text
    ]:
        edits.append(f"replaces the macros {clip(plain(', '.join(lost)), 100)}")
    # Comparing the secrets too would let an owner test guesses at them.
    is_same = member.sheet.for_owner().model_dump() == target.sheet.for_owner().model_dump()
    otherwise = "nothing that you can see" if is_same else "details other than the fields"
    return f"{bold(member.name)}: {', '.join(edits) or otherwise}"


def _short(value: str | None) -> str | None:
    return value and clip(value, 30)
