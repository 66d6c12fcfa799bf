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

# Counted in d6. An attack and initiative are checks too, so what changes checks changes them.
DiceStat = Literal[
    "check", "attack", "damage", "initiative", "countdown", "disease countdown", "vulnerability"
]
Derived = Literal["HEALTH", "DEFENSE", "MENTAL DEFENSE", "SPEED", "CLIMB", "JUMP", "CARRY"]
# Only some bodies have these.
OtherSpeed = Literal["FLY", "SWIM"]
# docs/effects.md says what each means.
Stat = Literal[
    DiceStat,
    Attribute,
    Derived,
    OtherSpeed,
    "check total",
    "attack total",
    "damage total",
    "SOAK",
    "natural SOAK",
    "armor SOAK",
    "unarmored SOAK",
    "damage stopped",
    "ward",
    "explodes from",
    "explodes once from",
    "exploding sixes",
    "rerolls up to",
    "rerolls",
    "REP rerolls",
    "natural damage",
    "score in formulas",
    "range",
    "reach",
    "reload",
    "capacity",
    "strength needed",
    "weight",
    "fall",
    "actions",
    "strikes",
    "free attacks",
    "reactions",
    "exchange",
    "exploit dice",
    "free exploits",
    "focus steps",
    "skill ranks",
    "chi points",
    "TECH pool",
    "LUCK dice",
    "REP dice",
    "LUCK refill",
    "REP refill",
    "price",
    "sale price",
    "skill XP",
]
AttackKind = Literal["melee", "ranged", "unarmed", "thrown", "mental"]
# What a roll is for, where the bot knows.
Purpose = Literal[
    "attack",
    "damage",
    "initiative",
    "opposed",
    "swaying",
    "ambush",
    "first aid",
    "stabilising",
    "treating",
    "resisting poison",
    "resisting disease",
    "addiction",
    "falling",
    "chase",
    "focus",
]
Position = Literal[
    "Range",
    "Prone target",
    "Cover",
    "Automatic suppression",
    "Obscured target",
    "Crossfire",
    "Pinned down",
    "Firing into melee",
    "Higher ground",
    "Flanking",
    "Helpless target",
    "Target unaware",
    "Overwatch",
    "Target climbing",
    "Attacker climbing",
]
ConditionName = Literal[
    "Obscured",
    "Blinded",
    "Charmed",
    "Dominated",
    "Confused",
    "Amnesia",
    "Shaken",
    "Terrified",
    "Slowed",
    "Immobilized",
    "Paralyzed",
    "Sick",
    "Nauseated",
    "Dazed",
    "Stunned",
    "Stabilized",
    "Asleep",
    "Unconscious",
    "Prone",
    "Grabbed",
]
Sort = Literal[
    "Human",
    "Augmented",
    "Designed",
    "Mutant",
    "Robot",
    "Animated",
    "mechanoid",
    "book creature",
    "Insectoid",
    "object",
    "vehicle",
    "sentient",
    "with CHI",
]
Period = Literal["turn", "round", "fight", "day", "week", "month", "ever"]
Unit = Literal["rounds", "minutes", "hours", "days"]
# Who gets an outcome or carries a modifier. The party is the user and their allies.
Recipient = Literal["self", "target", "allies", "party"]
# When a part of an effect comes: at once, if its check fails, or with the user's attack.
Moment = Literal["use", "failure", "hit", "wound", "miss", "attack", "all hit"]
CareerGroup = Literal[
    "starter",
    "academic",
    "criminal",
    "general",
    "investigative",
    "military",
    "martial arts",
    "vocational",
    "destined",
    "heritage",
    "animated",
]
