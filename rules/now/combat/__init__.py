"""Turns, attacks and the other actions of a fight."""
