"""From a plan to a combat. All of it is one change, which one undo takes back."""

from bot.store.models import PlanRow
from bot.store.unit_of_work import UnitOfWork
from cogs.combat.adding import add_foes, is_a_known_foe, open_combat, pattern_of
from cogs.combat.moves import CombatCommand
from cogs.countdown.commands import named_or_new
from cogs.shared.fog import lift_fog
from rules.core.errors import RuleError
from rules.engine.actors import Combatant
from rules.engine.encounter import timers, tokens
from rules.engine.encounter.plans import EncounterPlan, PlannedFoes
from rules.engine.sheet import Reading, Sheet


async def sheet_for(table: UnitOfWork, game: str, foes: PlannedFoes) -> tuple[Sheet, Reading]:
    if not (foes.sheet or await is_a_known_foe(table, game, foes.name)):
        how = "Give its fields or a stat block as the sheet."
        raise RuleError(f"There is no creature or character of yours called “{foes.name}”. {how}")
    sheet = await pattern_of(table, game, foes.name)
    return sheet, sheet.read(foes.sheet)


async def start(table: UnitOfWork, row: PlanRow, begins: bool) -> CombatCommand:
    plan = table.plans.plan(row)
    if not plan.foes:
        raise RuleError("That encounter has no foes yet.")
    if plan.map:
        await table.maps.load(plan.map)
    command = CombatCommand(table, await open_combat(table, plan.game))
    command.encounter.loot_from = row.id * bool(plan.loot)
    context = command.context
    await _bring_the_party(command, plan)
    has_party = bool(context.actors)
    for foes in plan.foes:
        await sheet_for(table, plan.game, foes)
        before = set(context.actors)
        await add_foes(
            command, Combatant(label=foes.name, side="", hidden=foes.hidden), foes.sheet, foes.count
        )
        if foes.square:
            added = [each for key, each in context.actors.items() if key not in before]
            tokens.place(context, added, tokens.map_of(context).terrain.square(foes.square))
    if context.map and context.actors.keys() - command.encounter.squares.keys():
        tokens.place_the_rest(context)
    await lift_fog(context)
    for each in plan.countdowns:
        countdown = await named_or_new(table, each.name, each.dice)
        timers.tie(context, countdown.id, countdown.name, False, each.damage, [])
    if begins and has_party:
        command.encounter.begin(context)
    command.answers_privately = True
    return command


async def _bring_the_party(command: CombatCommand, plan: EncounterPlan) -> None:
    table, context = command.table, command.context
    for each in await table.characters.played_here():
        is_free = each.game == plan.game and not await table.combats.is_engaged(each)
        if is_free and each.owner_id != table.gm_id and not table.characters.sheet(each).is_dead:
            await command.bring_in(each, Combatant())
    if plan.entrance and context.actors:
        square = tokens.map_of(context).terrain.square(plan.entrance)
        tokens.place(context, list(context.actors.values()), square)
