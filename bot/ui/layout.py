"""A card as discord.py sends it: an ordinary message if it is only text, and otherwise a layout.

A layout is what Discord calls Components V2.
"""

import io
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import discord
from discord import ui

from bot.ui.cards import CONTENT, Button, Card, Control, Option, Part
from bot.ui.text import clip, length, plain

# A layout also holds 40 components at most, of which all but the controls take about seven.
MOST_TEXT, ROW = 4000, 5
# In an ordinary message.
MOST_ROWS = 5
Item = ui.Item[Any]


def is_ordinary(card: Card) -> bool:
    fits = length(card.text) <= CONTENT and len(_grouped(card.controls)) <= MOST_ROWS
    return fits and not (card.has_box or card.page_number)


def as_message(card: Card) -> dict[str, Any]:
    """The arguments that send a card which fits one message, as those from `messages_of` do."""
    return _arguments(card, is_ordinary(card), "files")


def as_edit(card: Card, *, over_layout: bool = True) -> dict[str, Any]:
    """The arguments that leave nothing of what a message held, such as an older version's embeds.

    A layout can never become an ordinary message again. So unless the message is known not to be
    one, even bare text goes as a layout.
    """
    arguments = _arguments(card, is_ordinary(card) and not over_layout, "attachments")
    return {"content": None, "embeds": [], "attachments": [], "view": None} | arguments


def text_size(card: Card) -> int:
    """How much of a layout's `MOST_TEXT` it takes."""
    return length(card.text + _main(card) + _closing(card) + card.question)


def _arguments(card: Card, ordinary: bool, files_as: str) -> dict[str, Any]:
    users = [discord.Object(user_id) for user_id in card.pings if user_id]
    pings = discord.AllowedMentions(everyone=False, users=users, roles=False, replied_user=False)
    arguments: dict[str, Any] = {"allowed_mentions": pings}
    if card.files:
        arguments[files_as] = [
            discord.File(io.BytesIO(data), name) for name, data in card.files.items()
        ]
    if not ordinary:
        arguments["view"] = _stopped(ui.LayoutView(timeout=None), _layout(card))
        return arguments
    if card.controls:
        rows = enumerate(_grouped(card.controls))
        items = (_control(each, number) for number, row in rows for each in row)
        arguments["view"] = _stopped(ui.View(timeout=None), items)
    arguments["content"] = card.text or None
    return arguments


def _stopped(view: ui.View | ui.LayoutView, items: Iterable[Item]) -> ui.View | ui.LayoutView:
    """discord.py neither keeps nor times a view that has stopped. We route presses by custom_id."""
    for item in items:
        view.add_item(item)
    view.stop()
    return view


def _layout(card: Card) -> list[Item]:
    items = _texts(_main(card))
    if items and card.thumbnail in card.files:
        items = [ui.Section(*items, accessory=ui.Thumbnail(f"attachment://{card.thumbnail}"))]
    if below := [*_files(card), *_texts(_closing(card))]:
        items += [ui.Separator(visible=False), *below]
    if items and isinstance(items[0], ui.Separator):
        del items[0]
    items += _rows(card.controls)
    if card.has_box and items:
        items = [ui.Container(*items, accent_colour=card.tone.value)]
    return [*_texts(card.text), *_texts(card.question), *_rows(card.answers), *items]


def _texts(text: str) -> list[Item]:
    return [ui.TextDisplay(text)] if text.strip() else []


def _main(card: Card) -> str:
    """One component for all the parts, so that their number does not matter."""
    title = _one_line(card.title)
    # Markdown drops a # that ends a heading.
    title = f"**{title}**" if title.endswith("#") else title
    blocks = filter(None, (card.body, *map(_part, card.parts)))
    return _lines(title and f"### {title}", "\n\n".join(blocks))


def _part(part: Part) -> str:
    lines = [part.title and f"**{_one_line(part.title)}**", *part.lines]
    return (" · " if part.inline else "\n").join(lines).strip("\n") if part.lines else ""


def _closing(card: Card) -> str:
    # The page number stays bare, as the reader of pasted sheets knows it so.
    return _lines(card.footer and f"-# {plain(_one_line(card.footer))}", card.page_number)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))


def _files(card: Card) -> Iterator[Item]:
    """A layout shows only the files that it names."""
    links = [f"attachment://{name}" for name in card.files if name != card.thumbnail]
    if pictures := [each for each in links if each.endswith((".png", ".jpg"))]:
        yield ui.MediaGallery(*map(discord.MediaGalleryItem, pictures))
    yield from (ui.File(each) for each in links if each not in pictures)


def _rows(controls: Iterable[Control]) -> list[Item]:
    return [ui.ActionRow(*map(_control, row)) for row in _grouped(controls)]


def _grouped(controls: Iterable[Control]) -> list[list[Control]]:
    """A menu takes a row, and ends the row of buttons before it."""
    rows: list[list[Control]] = []
    buttons: list[Control] = []
    for control in controls:
        if not isinstance(control, Button):
            rows.append([control])
            buttons = []
        elif 0 < len(buttons) < ROW:
            buttons.append(control)
        else:
            buttons = [control]
            rows.append(buttons)
    return rows


def _control(control: Control, row: int | None = None) -> Item:
    if isinstance(control, Button):
        label, to, style, is_disabled = control
        return ui.Button(label=label, custom_id=to, style=style, disabled=is_disabled, row=row)
    options = [_option(value, each) for value, each in control.options.items()]
    return ui.Select(
        placeholder=control.placeholder,
        custom_id=control.to,
        options=options,
        row=row,
        min_values=0 if control.holds else 1,
        max_values=min(control.holds, len(options)) or 1,
    )


@lru_cache(maxsize=500)
def _option(value: str, option: Option) -> discord.SelectOption:
    """Every move in a fight offers much the same ones."""
    label, about, is_on = option
    return discord.SelectOption(
        label=clip(label, 100), value=value, description=clip(about, 100) or None, default=is_on
    )


def components_of(message: discord.Message) -> Iterator[discord.Component]:
    """Of a message that has come back from Discord, in reading order."""
    return _nested(_top_of(message))


def _top_of(message: discord.Message) -> Iterable[Any]:
    # Discord can leave them out, and discord.py then has no such attribute.
    return getattr(message, "components", ())


def _nested(components: Iterable[Any]) -> Iterator[discord.Component]:
    for each in components:
        yield each
        yield from _nested(getattr(each, "children", ()))


def text_of(message: discord.Message) -> str:
    """What its card had as `text`."""
    first = next(iter(_top_of(message)), None)
    return first.content if isinstance(first, discord.TextDisplay) else message.content
