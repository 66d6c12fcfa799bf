"""Fitting a card to Discord's limits. What one message cannot hold goes on to further pages."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.ui.cards import (
    BODY,
    CONTENT,
    FIELD,
    FOOTER,
    MOST_FIELDS,
    QUESTION,
    TITLE,
    WHOLE_EMBED,
    Card,
    Part,
    address,
    button,
)
from bot.ui.text import batches, clip, length

PAGE_NUMBER = 30


def messages_of(card: Card) -> list[Card]:
    if (
        not (card.title or card.body or card.parts or card.question)
        and length(card.text) <= CONTENT
    ):
        return [card]
    pages = _pages(card)
    if len(pages) == 1:
        return pages
    for number, page in enumerate(pages, 1):
        page.footer = " · ".join(filter(None, (f"Page {number} of {len(pages)}", page.footer)))
    if card.turn:
        return [_turnable(pages, min(card.page, len(pages) - 1), card.turn)]
    for page in pages[1:]:
        page.files, page.pings = {}, [each for each in card.pings if str(each) in page.text]
    for page in pages[:-1]:
        page.controls, page.question = [], ""
    return pages


def _turnable(pages: list[Card], at: int, turn: str) -> Card:
    turns = [
        button(label, address(turn, to))
        for label, to in (("Previous page", at - 1), ("Next page", at + 1))
        if 0 <= to < len(pages)
    ]
    return replace(pages[at], controls=[*pages[at].controls, *turns])


def _pages(card: Card) -> list[Card]:
    card = replace(card, title=clip(card.title, TITLE), footer=clip(card.footer, FOOTER))
    if length(card.question) > QUESTION:
        card.parts, card.question = [*card.parts, Part("Question", card.question.split("\n"))], ""
    *opening, text = _pieces(card.text, CONTENT)
    pages = [replace(card, text="", body=each, parts=[]) for each in _pieces(card.body, BODY)]
    pages[0].text = text
    whole = WHOLE_EMBED - PAGE_NUMBER - length(card.title + card.footer + card.question)
    room = whole - length(pages[-1].body)
    for field in _fields(card.parts):
        size = length(field.title + "\n".join(field.lines))
        if size > room or len(pages[-1].parts) == MOST_FIELDS:
            pages.append(replace(card, text="", body="", parts=[]))
            room = whole
        pages[-1].parts.append(field)
        room -= size
    return [*(replace(card, text=each, title="", body="", parts=[]) for each in opening), *pages]


def _fields(parts: Iterable[Part]) -> Iterator[Part]:
    for part in parts:
        for number, piece in enumerate(_pieces("\n".join(part.lines), FIELD) if part.lines else ()):
            title = clip(part.title, TITLE - 10) + (" (cont.)" if number else "")
            yield Part(title, [piece], part.inline)


def _pieces(text: str, room: int) -> list[str]:
    """Parted between lines where that is enough, and otherwise between words."""
    if length(text) <= room:
        return [text]
    lines = (piece for line in text.split("\n") for piece in _wrapped(line, room - 1))
    return [piece for batch in batches(lines, room) if (piece := "\n".join(batch)).strip()] or [""]


def _wrapped(line: str, room: int) -> Iterator[str]:
    while length(line) > room:
        # `clip` keeps an emoji, and an escaped mark, in one piece.
        fits = clip(line, room)[:-1] or line[: room // 2 & ~1]
        piece = fits.rpartition(" ")[0] or fits
        yield piece
        line = line[len(piece) :].lstrip(" ")
    yield line
