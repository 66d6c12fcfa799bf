"""/check: a roll from a character's sheet, alone, in a contest, or called for by the GM."""
