"""/combat: turn-by-turn fighting in any of the games."""
