"""The one error that bad input raises."""


class RuleError(ValueError):
    """Something asked for cannot be done; the message tells a player why, in plain text."""


class NotationError(RuleError):
    """A roll that cannot be read, with the place where reading stopped."""

    def __init__(self, reason: str, text: str, position: int) -> None:
        super().__init__(reason, text, position)
        self.reason = reason
        self.text = text
        self.position = position

    @property
    def pointer(self) -> str:
        """The text around the fault, over a line with a caret under it."""
        start = max(0, self.position - 30)
        excerpt = "".join(c if c.isprintable() else " " for c in self.text[start : start + 60])
        return f"{excerpt}\n{' ' * (self.position - start)}^"

    def __str__(self) -> str:
        return f"{self.reason}\n{self.pointer}"
