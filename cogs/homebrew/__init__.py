"""/homebrew: a server's own entries."""
