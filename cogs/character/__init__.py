"""/character: sheets for the games."""
