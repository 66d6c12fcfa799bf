"""The games' own rolls, which the dice language speaks too."""
