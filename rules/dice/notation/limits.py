"""How large a roll may be, so that no text can keep the bot busy."""

CHARACTERS = 1_000
DICE_ASKED = 1_000
DICE_THROWN = 10_000
SIDES = 1_000_000
ROLLS = 50
BRACKETS = 20
DIGITS = 15
LARGEST = 10**DIGITS
# Of one member, character or server.
MACROS_PER_HOLDER = 100
