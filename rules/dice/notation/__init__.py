"""The dice language: from typed text to a tree, and from a tree to a result."""
