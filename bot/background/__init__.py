"""Work that is done apart from the command that calls for it."""
