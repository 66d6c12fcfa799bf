"""The GM speaks as someone."""

from rules.engine.events import Event


class Said(Event):
    name: str
    words: str
