"""Any other game."""

import re

from cogs.wording.lines import WORKING, Wording, listed
from rules.other import events


def _roll(e: events.FreeRoll) -> str:
    headline = f"{e.who} attacks {e.target}: {e.headline}" if e.target else e.headline
    # These lines are plain text, in which nothing can be struck out.
    working = re.sub(r"~~(.+?)~~", r"\1 dropped", (e.working or "").replace("**", ""))
    return f"{headline}\n{WORKING}{working}" if working else headline


def _initiative(e: events.InitiativeRolled) -> str:
    lacking = f" ({listed(*e.lacking)} is not on the sheet, and counts 0)" if e.lacking else ""
    return f"{e.who}: initiative {e.total}{lacking}."


def _hit_points(e: events.HitPointsChanged) -> str:
    change = f"heals {e.by}" if e.by > 0 else f"takes {-e.by}"
    return listed(f"{e.who} {change}", f"{e.left} HP left" * bool(e.left), "down" * e.is_down) + "."


def _row(e: events.FreeRow) -> str:
    health = f"HP {e.left}/{e.most}" if e.most else "hurt" * e.is_hurt
    return listed(f"initiative {e.initiative}", health, "down" * e.is_down)


LINES: Wording = {
    events.FreeRoll: _roll,
    events.InitiativeRolled: _initiative,
    events.HitPointsChanged: _hit_points,
    events.FreeRow: _row,
}
