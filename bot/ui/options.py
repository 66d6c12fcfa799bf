"""The kinds of text option. Each takes more than people type, and too little to slow the bot."""

from discord.app_commands import Range

# A name, a date, a number or a choice from autocomplete.
Short = Range[str, None, 200]
# A sentence or a list.
Phrase = Range[str, None, 1000]
# A roll, a note, or everyone in a fight.
Passage = Range[str, None, 2000]
# A whole sheet or field, at the most that Discord allows.
SheetText = Range[str, None, 6000]
