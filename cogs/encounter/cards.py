"""A prepared encounter, and its forms."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.store.models import PlanRow
from bot.store.unit_of_work import UnitOfWork
from bot.ui.cards import Card, Menu, Option, Part, Tone, address, button
from bot.ui.forms import Form
from bot.ui.text import plain
from cogs.combat.adding import combat_of
from cogs.encounter.starting import sheet_for
from cogs.wording.lines import listed
from rules.core.errors import RuleError
from rules.engine.actions import Input
from rules.engine.encounter.plans import EncounterPlan, PlannedCountdown, PlannedFoes
from rules.registry import GAMES

FOES, COUNTDOWN, PLACE = "foes", "countdown", "place"


def line_of(part: PlannedFoes | PlannedCountdown) -> str:
    if isinstance(part, PlannedCountdown):
        return listed(part.name, f"{part.dice}d6", part.damage and f"strikes for {part.damage}")
    count = f" ×{part.count}" * (part.count > 1)
    return listed(part.name + count, part.square and f"at {part.square}", "hidden" * part.hidden)


def parts_of(plan: EncounterPlan) -> dict[str, PlannedFoes | PlannedCountdown]:
    """The keys hold their names, so that an old menu cannot remove another."""
    every: list[PlannedFoes | PlannedCountdown] = [*plan.foes, *plan.countdowns]
    return {f"{at} {each.name}": each for at, each in enumerate(every)}


async def plan_card(table: UnitOfWork, row: PlanRow, remarks: Sequence[str] = ()) -> Card:
    plan, key, lines, total = table.plans.plan(row), row.id, [], 0
    for foes in plan.foes:
        try:
            sheet, _ = await sheet_for(table, plan.game, foes)
        except RuleError as error:
            lines.append(f"{line_of(foes)}: ⚠ {error}")
            continue
        total += (xp := combat_of(plan.game).xp_for(sheet) * foes.count)
        lines.append(line_of(foes) + f": {xp:,} XP" * bool(xp))
    parts = {
        "Foes" + f", {total:,} XP in all" * bool(total): lines or ["None yet."],
        "Countdowns": list(map(line_of, plan.countdowns)),
        "Map": [listed(plan.map, plan.entrance and f"the party comes in at {plan.entrance}")],
        "Loot": [plan.loot],
    }
    card = Card("\n".join(remarks), plain(row.name), tone=Tone.SECRET, private=True)
    card.parts = [Part(title, list(map(plain, each))) for title, each in parts.items() if any(each)]
    card.footer = f"A {GAMES[plan.game].sheet.title} encounter. Only you can see it."
    card.controls = [
        button("Add foes…", address("planning", key, FOES)),
        button("Countdown…", address("planning", key, COUNTDOWN)),
        button("Map and loot…", address("planning", key, PLACE)),
    ]
    if options := {name: Option(line_of(each)[:100]) for name, each in parts_of(plan).items()}:
        card.controls.append(Menu("Remove…", address("unplan", key), options))
    if plan.foes:
        card.controls.append(button("Start", address("launch", key, 1), ButtonStyle.primary))
        card.controls.append(button("Set up only", address("launch", key, 0)))
    return card


def plan_form(key: str, plan: EncounterPlan, part: str) -> Form:
    boxes = {
        FOES: [
            Input("name", "Who or what", "A creature, or a name", required=True, longest=50),
            Input("count", "How many", answer="1", required=True),
            Input("square", "Square", "Such as F7; several go round it"),
            Input("hidden", "Hidden", answer="no", choices=("no", "yes")),
            Input("sheet", "Fields or a stat block", "For a foe that you make up", longest=4000),
        ],
        COUNTDOWN: [
            Input("name", "What is counting down", required=True, longest=50),
            Input("dice", "How many d6", answer="5", required=True),
            Input("damage", "Damage to all when it runs out", "Such as 3d6 heat", longest=50),
        ],
        PLACE: [
            Input("map", "Map", "One that you have kept with /map save", plan.map),
            Input("entrance", "Where the party comes in", "Such as B5", plan.entrance),
            Input("loot", "Loot", "Such as 2 Medkits, $300", plan.loot, longest=1000),
        ],
    }
    return Form("Prepare an encounter", address("planned", key, part), boxes[part])
