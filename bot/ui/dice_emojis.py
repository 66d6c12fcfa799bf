"""The dice's faces, as emojis of the application's own. They work on every server and in DMs."""

import asyncio
import logging
from collections.abc import Iterable
from itertools import islice

import discord

from bot.pictures.dice import FACES, Face, draw_face
from bot.ui.deferring import DELIVERY_FAULTS

log = logging.getLogger(__name__)

# On a phone: two lines of small ones, and one line of a heading.
MOST_SHOWN, MOST_LARGE = 24, 9


class DiceEmojis:
    def __init__(self) -> None:
        self._texts: dict[Face, str] = {}

    @property
    def is_complete(self) -> bool:
        return len(self._texts) == len(FACES)

    def row(self, wanted: Iterable[Face]) -> str:
        """Empty unless all of them can be shown."""
        faces = list(islice(wanted, MOST_SHOWN + 1)) if self._texts else []
        fits = len(faces) <= MOST_SHOWN and all(each in self._texts for each in faces)
        size = "## " * (0 < len(faces) <= MOST_LARGE)
        return size + "".join(self._texts[each] for each in faces) if fits else ""

    async def fetch(self, client: discord.Client, uploads: bool) -> None:
        """Discord keeps them, so each is uploaded once in the application's life."""
        try:
            held = {each.name: each for each in await client.fetch_application_emojis()}
            self._texts = {each: str(held[each.name]) for each in FACES if each.name in held}
            for face in (each for each in FACES if uploads and each not in self._texts):
                image = await asyncio.to_thread(draw_face, face)
                emoji = await client.create_application_emoji(name=face.name, image=image)
                self._texts[face] = str(emoji)
        # Something between the bot and Discord can answer with a body of another shape.
        except (*DELIVERY_FAULTS, KeyError, TypeError) as error:
            log.warning("Dice are shown as numbers until their faces can be uploaded: %r", error)
