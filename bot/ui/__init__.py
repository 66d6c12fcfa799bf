"""Saying things in Discord: within its limits, and with no stray markdown or pings."""
