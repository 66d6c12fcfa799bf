"""A message as cogs describe it."""

import re
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from hashlib import sha256
from typing import NamedTuple

from discord import ButtonStyle

from bot.ui.text import batches, clip

# The most that an ordinary message holds.
CONTENT = 2000
MOST_CHOICES = 25
_ONCE = re.compile(r"\|([0-9a-f]{8})$")


class Tone(IntEnum):
    PLAIN = 0x5B7FDB
    GOOD = 0x3BA55D
    WARNING = 0xE8A33D
    BAD = 0xD9484B
    SECRET = 0x8E6BBF
    OVER = 0x747F8D
    # Each game's accent.
    NOW = 0xE0662D
    NARCISSIST = 0x2AA9B8
    NYCOS = 0xB89B2E

    @classmethod
    def of(cls, game: str) -> "Tone":
        return cls.__members__.get(game.upper(), cls.PLAIN)


class Part(NamedTuple):
    title: str
    lines: list[str]
    # Its title and lines run on.
    inline: bool = False


class Button(NamedTuple):
    label: str
    to: str
    style: ButtonStyle
    is_disabled: bool = False


class Option(NamedTuple):
    label: str
    about: str = ""
    is_chosen: bool = False


class Menu(NamedTuple):
    placeholder: str
    to: str
    # By their values.
    options: dict[str, Option]
    # How many can be chosen. With 0 it acts on one, and does not hold it.
    holds: int = 0


Control = Button | Menu


@dataclass
class Card:
    """`text` is the message itself. A title, body, parts or footer add a box under it.

    All but the footer are Markdown, so what a member typed goes through `plain`. A mention pings
    only those in `pings`.
    """

    text: str = ""
    title: str = ""
    body: str = ""
    parts: list[Part] = field(default_factory=list)
    footer: str = ""
    # What is wanted now, and the controls that answer it. They go above the box.
    question: str = ""
    answers: list[Control] = field(default_factory=list)
    tone: Tone = Tone.PLAIN
    controls: list[Control] = field(default_factory=list)
    private: bool = False
    pings: Sequence[int] = ()
    files: Mapping[str, bytes] = field(default_factory=dict)
    # The name of the one among them that goes beside the title, small.
    thumbnail: str = ""
    # If it is too long for one message: the address that shows a page, given its number, and the
    # page to show. With no address, its pages are sent one after another.
    turn: str = ""
    page: int = 0
    # Set by `messages_of`.
    page_number: str = ""

    @property
    def has_box(self) -> bool:
        return bool(self.title or self.body or self.parts or self.footer or self.question)


def address(route: str, *arguments: object) -> str:
    """A custom_id. It holds all that a press needs, so it outlives restarts."""
    return ":".join(map(str, (route, *arguments)))


def once(to: str, for_good: bool = False) -> str:
    """The address for a control whose change must not be made twice, however often it is sent.

    With `for_good`, not even from another message that has the same control.
    """
    return f"{to}|{sha256(to.encode()).hexdigest()[:8] if for_good else secrets.token_hex(4)}"


def read_address(custom_id: str) -> tuple[list[str], str]:
    """Its route and arguments, and what `once` added."""
    if found := _ONCE.search(custom_id):
        return custom_id[: found.start()].split(":"), found[1]
    return custom_id.split(":"), ""


def button(label: str, to: str, style: ButtonStyle = ButtonStyle.secondary) -> Control:
    return Button(clip(label, 80), to, style)


def menu(placeholder: str, to: str, choices: Mapping[str, str]) -> Control:
    """A select menu of names, each with a line that explains it."""
    return Menu(
        clip(placeholder, 150), to, {name: Option(name, about) for name, about in choices.items()}
    )


def paged(title: str, lines: list[str], page: int, route: str, *arguments: object) -> Card:
    """One page of a list, in private, with the buttons that turn it."""
    pages = batches(lines, CONTENT - 200, most=20)
    page = min(page, len(pages) - 1)
    place = f" · page {page + 1} of {len(pages)}" if len(pages) > 1 else ""
    card = Card("\n".join([f"**{title}**{place}", *pages[page]]), private=True)
    for label, to in (("Previous", page - 1), ("Next", page + 1)):
        if 0 <= to < len(pages):
            card.controls.append(button(label, address(route, to, *arguments)))
    return card
