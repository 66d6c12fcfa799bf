"""How a countdown looks."""

from collections import Counter

from discord import ButtonStyle

from bot.store.models import CountdownRow
from bot.store.repositories.countdowns import label
from bot.ui.cards import Card, Part, Tone, address, button
from bot.ui.text import bold, dice_count, plain
from rules.core.percent import percent
from rules.dice.countdown import Countdown, Step

MOST_FACES_SHOWN = 40


def countdown_card(row: CountdownRow, pool: Countdown, news: list[str] | None = None) -> Card:
    """`news` is what has just happened to it."""
    leaves = "6" if pool.speed.leaves_on == 6 else f"{pool.speed.leaves_on}–6"
    card = Card(
        title=f"{'⏳' if pool.dice else '💥'} {plain(label(row))}: {_state(pool)}",
        body="\n".join([*(news or []), _outlook(pool)]),
        footer=f"{pool.speed.title()} countdown: a die leaves on {leaves}",
        tone=_tone(pool),
        private=row.hidden,
    )
    if pool.stages:
        card.parts = [Part("Stages", [_stage_line(pool, size) for size in pool.stages])]
    if pool.dice and not pool.stabilised:
        to = address("tick", row.id, pool.ticks)
        card.controls = [button("Tick", to, ButtonStyle.primary)]
    return card


def list_line(row: CountdownRow, pool: Countdown) -> str:
    return f"{bold(label(row))}: {_state(pool)}, {pool.speed}"


def tick_news(pool: Countdown, step: Step) -> list[str]:
    lost = step.before - step.after
    result = f"{dice_count(lost)} gone" if lost else "none gone"
    tick = f"Tick {pool.ticks}: {_faces(pool, step.faces)} → {result}"
    return [tick, *_stage_news(step)]


def resize_news(step: Step) -> list[str]:
    change = f"{dice_count(abs(step.after - step.before))}"
    return [f"{change} {'added' if step.after > step.before else 'removed'}", *_stage_news(step)]


def _stage_news(step: Step) -> list[str]:
    reached = [f"⚠️ {bold(stage)}" for stage in step.reached]
    return reached + [f"Lifted: {plain(stage)}" for stage in step.lifted]


def _faces(pool: Countdown, faces: list[int]) -> str:
    def show(face: int) -> str:
        return f"**~~{face}~~**" if face >= pool.speed.leaves_on else str(face)

    if len(faces) <= MOST_FACES_SHOWN:
        return " ".join(map(show, faces))
    return ", ".join(f"{show(face)} ×{count}" for face, count in sorted(Counter(faces).items()))


def _state(pool: Countdown) -> str:
    if not pool.dice:
        return "run out, 0 dice left"
    return f"{dice_count(pool.dice)} left" + (", stabilised" if pool.stabilised else "")


def _outlook(pool: Countdown) -> str:
    if not pool.dice:
        return bold(pool.ending or "Time is up.")
    if pool.stabilised:
        return "It is not counting down."
    return (
        f"Chance of running out on the next tick: **{percent(pool.chance_next_tick, exact=False)}**"
    )


def _stage_line(pool: Countdown, size: int) -> str:
    stage = pool.stages[size]
    shown = f"{bold(stage)} (reached)" if pool.dice <= size else plain(stage)
    return f"At {dice_count(size)}: {shown}"


def _tone(pool: Countdown) -> Tone:
    if not pool.dice:
        return Tone.BAD
    if pool.stabilised:
        return Tone.GOOD
    return Tone.WARNING if pool.stages_reached or pool.dice == 1 else Tone.PLAIN
