"""/character: sheets for the three games."""
