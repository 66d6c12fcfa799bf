"""The GM's aids: random tables, monsters and organizations."""

from math import ceil

from rules.dice import Dice
from rules.names import find
from rules.now.blocks import level_of, xp_value
from rules.now.catalogue.objects import SIZES
from rules.now.catalogue.organizations import ORGANIZATION_SIZES
from rules.now.catalogue.tables import CHASES, TABLES, Table
from rules.now.character import ATTRIBUTES
from rules.now.derived import pool_left
from rules.now.pools import dice_for
from rules.now.rolling import Pool
from rules.now.sheet import NowSheet

ALL_TABLES: dict[str, Table] = {**TABLES, **CHASES}
# One roll on each table whose name starts with the word.
SETS = {
    word: [name for name in TABLES if name.startswith(word)]
    for word in ("Technobabble", "Settlement", "Country")
}
ROLLABLE = [*SETS, *ALL_TABLES]


def roll_on(dice: Dice, typed: str) -> list[str]:
    name, lines = find(typed, ROLLABLE, "table"), []
    for table in (ALL_TABLES[each] for each in SETS.get(name, [name])):
        total = sum(dice.throw(table.count, table.sides))
        row = table.row_for(total)
        lines.append(
            f"{table.name} ({table.dice}: {total}): "
            f"{row.text}{f'. {row.detail}' if row.detail else ''}"
        )
    return lines


def luck_of(dice: Dice, party: dict[str, NowSheet]) -> list[str]:
    """Everyone rolls what LUCK they have left. It is not spent, and does not explode."""
    totals = {name: sum(dice.throw(pool_left(sheet, "LUCK"), 6)) for name, sheet in party.items()}
    ends = {"windfall": max(totals.values()), "mishap": min(totals.values())}
    picked = [
        f"A {what} goes to {' or '.join(n for n, t in totals.items() if t == end)}."
        for what, end in ends.items()
    ]
    return [", ".join(f"{name} {total}" for name, total in totals.items()), *picked]


def monster(size: str, fields: str) -> tuple[NowSheet, str]:
    """It starts from the attributes that are typical of its size."""
    sheet = NowSheet(
        npc=True,
        size=size,
        stage=-1,
        attributes=dict.fromkeys(ATTRIBUTES, 0) | dict.fromkeys(("LOG", "INT", "WIL", "CHA"), 2),
    )
    sheet.attributes |= dict(SIZES[size].typical.items())
    sheet.paste(fields)
    xp = xp_value(sheet)
    return sheet, f"It is worth {xp:,} XP, and is level {level_of(xp)}."


def organization(dice: Dice, size: str, commander: int, against: int) -> list[str]:
    """Its opposing rolls, which win ties, and how long its help takes."""
    figures = ORGANIZATION_SIZES[size]
    lines = figures.entry.lines
    for name, score in (("REP", figures.rep), ("$$", figures.money)):
        total, working = Pool({name: dice_for(score)}).roll(dice)
        lead = total - against
        result = (
            "they get what they want"
            if lead < 0
            else "nothing comes of it"
            if lead < 3
            else "it goes badly"
        )
        lines.append(
            f"It opposes with {name} {total}: "
            f"{working}.{f' Against {against}, {result}.' if against else ''}"
        )
    lines.append(f"Reinforcements come in {sum(dice.throw(2, 6))} minutes.")
    luck = (
        f"Its commander has LUC {max(commander // 2, 1)}, and luck points: {ceil(commander / 4)}."
    )
    return lines + ([luck] if commander else [])
