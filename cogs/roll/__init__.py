"""/roll and what surrounds it."""
