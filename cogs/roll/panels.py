"""A message of buttons that roll macros. Each address holds all that a press needs."""

from bot.store.repositories.macros import Scope
from bot.store.unit_of_work import UnitOfWork
from bot.ui.cards import Card, address, button
from bot.ui.text import bold, mention
from rules.core.errors import RuleError
from rules.dice.notation.macros import macro_name

MOST_BUTTONS = 25
# Whose macros a panel of each scope can have, since those are what its users can reach.
REACH = {"character": ("character", "me", "server"), "me": ("me", "server"), "server": ("server",)}


async def roll_panel(table: UnitOfWork, scope: Scope | None, names: str) -> Card:
    """With no scope, it has the nearest one that holds any of the macros."""
    reach, character = await table.macros.within_reach(), await table.macros.character()
    wanted = list(dict.fromkeys(map(macro_name, names.replace(",", " ").split())))
    scope = scope or next((at for at, row in reach if not wanted or row.name in wanted), "me")
    usable = [row.name for at, row in reach if at in REACH[scope]]
    if lacking := [each for each in wanted if each not in usable]:
        raise RuleError(f"A {scope} panel can't reach ${lacking[0]}. See /macro list.")
    if not (wanted := wanted or [row.name for at, row in reach if at == scope]):
        raise RuleError(f"There are no macros of the scope “{scope}”. /macro save makes one.")
    if len(wanted) > MOST_BUTTONS:
        raise RuleError(f"A panel has room for {MOST_BUTTONS}. Say which, in names.")
    if scope != "character":
        holder = str(table.origin.user_id) * (scope == "me")
        card = Card(f"🎲 Rolls for {mention(table.origin.user_id) if holder else 'everyone'}")
    elif character:
        holder = character.id
        card = Card(f"🎲 Rolls for {bold(character.name)}", private=character.hidden)
    else:
        raise RuleError("You have no active character. /play gets you one.")
    card.controls = [
        button(each.replace("_", " ").capitalize(), address("macro", scope, holder, each))
        for each in wanted
    ]
    return card
