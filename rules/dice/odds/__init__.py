"""Odds, worked out by counting and never by sampling.

`plans` prices a roll's tree before any work starts, `spreads` and `keeping` do the counting,
`forms` answers for each kind of roll, and `report` lays the answer out.
"""
