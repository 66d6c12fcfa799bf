"""A pool of dice that turns mental attacks aside until they have worn it away."""

from rules.engine.context import Context
from rules.now.character.resolver import resolve
from rules.now.character.situation import Situation
from rules.now.effects import events
from rules.now.effects.fight import NowActor


def wear(context: Context, victim: NowActor) -> bool:
    """The first hit takes the sixes, the next the fives too. Returns whether there was a ward."""
    sheet = victim.sheet
    dice = resolve("ward", 0, at := Situation.of(sheet)).total
    if not at.counted:
        return False
    ward = at.counted[0]
    faces, lost_from = tuple(context.dice.throw(dice, 6)), max(6 - ward.hits, 1)
    ward.amount, ward.hits = sum(each < lost_from for each in faces), ward.hits + 1
    context.emit(events.WardRolled(victim.who, ward.source, faces, lost_from, ward.amount))
    if not ward.amount:
        sheet.boons = [each for each in sheet.boons if each.source != ward.source]
        context.emit(events.EffectEnded(victim.who, ward.source))
    return True
