"""/undo and /redo."""
