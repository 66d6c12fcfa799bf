"""The running program: start-up, storage and messages. It holds no game rules."""


class StartupError(Exception):
    """A command of the host's cannot go on; the message is one line that says what to do."""
