"""Organizations: their sizes, types and exploits, and the book's example."""

from rules.now.catalogue.base import Facts, Thing, read

# Weakest first, so that a step is a move along the list.
LOYALTY = ("considerable", "strong", "high", "extremely high")
RESPONSE = ("mild", "considerable", "fierce", "very fierce", "extremely fierce")


class OrganizationSize(Thing):
    kind = "organization size"

    fewest_agents: int
    most_agents: int | None = None
    rep: int
    money: int
    exploits: int
    level_bonus: int
    # A month's, and so the reinforcements on call.
    fewest_operations: int
    most_operations: int | None = None
    find_difficulty: int
    loyalty: str
    response: str
    # REP is at least the agents' levels added up and divided by this.
    levels_per_rep: int = 0

    def facts(self) -> Facts:
        return {
            "Agents": _span(self.fewest_agents, self.most_agents),
            "Scores": {"REP": self.rep, "$$": self.money},
            "Exploits": self.exploits,
            "Agent level bonus": self.level_bonus,
            "Operations a month": _span(self.fewest_operations, self.most_operations),
            "Difficulty to find": self.find_difficulty,
            "Loyalty": self.loyalty,
            "Response": self.response,
            "Agent levels per point of REP, if higher": self.levels_per_rep,
        }


class Perk(Thing):
    """Changes to an organization. Those to its agents are in `effects`."""

    rep: int = 0
    advancement: float = 0
    loyalty_steps: int = 0
    response_steps: int = 0
    find_steps: int = 0
    # For a coterie, the score is the agents' levels added up and divided by this.
    levels_per_rep: int = 0
    levels_per_money: int = 0

    def facts(self) -> Facts:
        changes = {
            "REP": self.rep,
            "Advancement level": self.advancement,
            "Steps of loyalty": self.loyalty_steps,
            "Steps of response": self.response_steps,
            "Steps harder to find": self.find_steps,
        }
        return {
            **{label: f"{by:+}" for label, by in changes.items() if by},
            "A coterie's agent levels per point of REP": self.levels_per_rep,
            "A coterie's agent levels per point of $$": self.levels_per_money,
        }


class OrganizationType(Perk):
    kind = "organization type"


class OrganizationExploit(Perk):
    kind = "organization exploit"

    requires: str = ""
    coterie_only: bool = False

    def facts(self) -> Facts:
        return {"Requires": self.requires, "Coteries only": self.coterie_only, **super().facts()}


class Organization(Thing):
    kind = "organization"

    size: str
    type: str
    exploits: tuple[str, ...]
    agents: int
    rep: int
    money: int
    level_bonus: int
    operations: int
    agent: str
    commander: str

    def facts(self) -> Facts:
        return {
            "Type": f"{self.type}, a {self.size.lower()} of {self.agents:,}",
            "Scores": {"REP": self.rep, "$$": self.money},
            "Exploits": self.exploits,
            "Agents": f"{self.agent} led by {self.commander}, at level +{self.level_bonus}",
            "Operations a month": self.operations,
        }


def _span(fewest: int, most: int | None) -> str:
    return f"{fewest:,} to {most:,}" if most else f"{fewest:,} or more"


ORGANIZATION_SIZES = read("organization_sizes", OrganizationSize)
ORGANIZATION_TYPES = read("organization_types", OrganizationType)
ORGANIZATION_EXPLOITS = read("organization_exploits", OrganizationExploit)
ORGANIZATIONS = read("organizations", Organization)
