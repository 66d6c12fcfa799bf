"""What follows from who is on whose side: bonuses for allies, and XP."""

from rules.engine.context import Context
from rules.engine.events import GM
from rules.now.catalogue import things_in
from rules.now.catalogue.effects import Passive, notes_for_the_gm
from rules.now.catalogue.modifiers import Adjustment
from rules.now.catalogue.objects import Classification
from rules.now.character.in_force import effects_of, entries_of
from rules.now.character.model import MOST_WEALTH, WHOLE_FIGHT, ActiveEffect
from rules.now.character.resolver import value_of
from rules.now.character.situation import Situation
from rules.now.character.sorts import creature_of, is_a_thing, is_a_vehicle
from rules.now.character.stat_blocks import xp_value
from rules.now.character.stats import health_left
from rules.now.combat import events
from rules.now.effects import running
from rules.now.effects.events import LeftToTheGm
from rules.now.effects.fight import NowActor, allies_of


def share_with_allies(context: Context[NowActor]) -> None:
    """What someone hidden gives would give them away, so it waits until they are seen."""
    for giver in (each for each in context.actors.values() if not each.state.hidden):
        for name in entries_of(giver.sheet):
            parts = (
                (effect.id, place, modifier)
                for effect in effects_of(giver.sheet, name)
                if isinstance(effect, Passive)
                for place, modifier in enumerate(effect.modifiers)
                if modifier.of == "allies"
            )
            for effect, place, modifier in parts:
                shared = ActiveEffect(
                    source=name,
                    effect=effect,
                    part=place,
                    role="ally",
                    rounds=WHOLE_FIGHT,
                    by=giver.id,
                )
                if isinstance(modifier, Adjustment) and not modifier.amount.plain:
                    shared.amount = value_of(modifier.amount, Situation.of(giver.sheet), name)
                for ally in allies_of(context, giver) if shared.amount != 0 else ():
                    running.begin(ally.sheet, shared.model_copy())


def count_xp(context: Context[NowActor], earned: dict[str, int]) -> None:
    """A foe is whoever is on no player's side. XP for a hidden one would give them away."""
    friendly = {each.state.side for each in context.actors.values() if not each.gm_run}
    for key, foe in context.actors.items():
        sheet = foe.sheet
        if not foe.state.hidden:
            is_foe = foe.state.side not in friendly and not is_a_thing(sheet)
            earned[key] = xp_value(sheet) if is_foe and not health_left(sheet) else 0


def share_xp(context: Context[NowActor], xp: int) -> None:
    """Among the players' characters who have lived."""
    party = [each for each in context.actors.values() if not (each.gm_run or each.sheet.dead)]
    if party and (share := xp // len(party)):
        for each in party:
            each.sheet.xp = min(each.sheet.xp + share, MOST_WEALTH)
        context.emit(events.XpShared(share, tuple(each.who for each in party)))


def remind_the_gm(context: Context[NowActor], actor: NowActor) -> None:
    """Of what the bot does not play for a creature or a vehicle. Once for several of a kind."""
    sheet = actor.sheet
    catalogue, things = sheet.catalogue, things_in(sheet.catalogue)
    block = creature_of(sheet)
    kinds = map(catalogue[Classification].get, [block.classification] if block else sheet.body)
    fitted = map(things.get, entries_of(sheet) if is_a_vehicle(sheet) else ())
    told = {(e.name, e.note) for e in context.events if isinstance(e, LeftToTheGm)}
    for entry in filter(None, (block, *kinds, *fitted)):
        for note in notes_for_the_gm(entry.effects):
            if (entry.name, note) not in told:
                context.emit(LeftToTheGm(actor.who, entry.name, note, audience=GM))
