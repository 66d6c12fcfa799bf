"""The closed lists of words that the data files may use."""

from typing import Literal

Attribute = Literal["STR", "AGI", "END", "LOG", "INT", "WIL", "CHA", "LUC", "REP", "$$", "CHI"]
SizeName = Literal["tiny", "small", "medium", "large", "enormous", "gigantic", "colossal"]
QualityName = Literal["standard", "high", "superior", "mastercraft", "artisan", "unique"]
Trait = Literal[
    "auto", "beam", "double", "grenades", "heavy", "reach", "restrains", "sidearm", "stun"
]
DamageType = Literal[
    "acid",
    "ballistic",
    "blunt",
    "cold",
    "crushing",
    "cutting",
    "electricity",
    "force",
    "heat",
    "ion",
    "poison",
    "radiation",
    "sonic",
    "stabbing",
]

# Counted in d6. An attack is a check too, so what changes checks changes attacks.
Pool = Literal["check", "attack", "damage", "initiative", "countdown", "vulnerability"]
Score = Literal[
    "HEALTH",
    "DEFENSE",
    "MENTAL DEFENSE",
    "SOAK",
    "SPEED",
    "CLIMB",
    "JUMP",
    "CARRY",
    "check total",
    "attack total",
    "damage total",
    "range",  # The increment, in squares.
    "fall",  # In feet.
    "actions",
    "exchange",  # The attack dice that an exploit costs.
    "difficulty",  # Of a technique, in benchmark steps.
    "skill ranks",
    "chi points",
    "money",
    "price",
    "XP",
]
Event = Literal[
    "heal",
    "harm",  # Damage of the type in `name`, with no attack roll.
    "condition",  # Gives the condition in `name`.
    "cure",  # Ends the condition in `name`, or one of the player's choice.
    "immune",  # To the condition, modifier, exploit or other thing in `name`.
    "free attack",
    "push",  # In feet.
    "succeed",  # No roll is needed.
    "explode",  # Dice explode from the face in `by` upwards, without limit unless named "once".
    "exploding dice",  # That many of the sixes are rolled again, once.
    "reroll",  # Dice up to the face in `by` are rolled again.
    "substitute",  # Roll the attribute in `name` instead.
    "pool",  # Gives the bonus pool in `name`.
    "refill",  # More dice a day come back to the pool in `name`.
]
What = Literal[Pool, Attribute, Score, Event]

Who = Literal["self", "ally", "allies", "target", "attacker"]
# What the bot can tell for itself. Anything else is a change's `situation`.
When = Literal[
    "melee",
    "ranged",
    "unarmed",
    "not attacking",
    "opposed",
    "ambush",  # The roll is for a place in the ambush turn.
    "target unaware",
    "prone",
    "hit",  # An attack has just hit this character.
    "missed",  # An attack has just missed this character.
    "dropped",  # This character has just reached 0 HEALTH.
]
Period = Literal["turn", "fight", "target", "day", "week", "month", "ever"]
Unit = Literal["rounds", "minutes", "hours", "days"]
