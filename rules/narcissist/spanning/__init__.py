"""Spanning outside Time Combat, and the cards that keep its record."""
