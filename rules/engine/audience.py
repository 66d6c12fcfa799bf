"""Whom a line of a fight's log is for. Any other audience is a combatant's id."""

TABLE, GM = "table", "gm"
