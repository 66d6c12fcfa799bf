"""Things to buy, other than arms, drugs and vehicles, and the qualities they come in."""

from rules.now.catalogue.base import Facts, Thing, d6, dollars, read


class Goods(Thing):
    # In dollars. Unset where it hangs on something else, which the note explains.
    cost: int | None = None
    pounds: float = 0

    def facts(self) -> Facts:
        return {"Cost": dollars(self.cost), "Weight": self.pounds and f"{self.pounds:g} lb"}


class Gear(Goods):
    kind = "gear"

    # Its bonus is only for someone who has the skill for the job.
    needs_skill: bool = False

    def facts(self) -> Facts:
        return {**super().facts(), "Needs the skill": self.needs_skill}


class Gadget(Goods):
    kind = "gadget"

    advancement: float | None = None

    def facts(self) -> Facts:
        return {**super().facts(), "Advancement level": self.advancement}


class Service(Thing):
    kind = "service"

    cost: float

    def facts(self) -> Facts:
        return {"Cost": dollars(self.cost)}


class Cybernetic(Thing):
    kind = "cybernetic"

    major: bool = False
    is_a_limb: bool = False
    # It goes into a part that is already artificial, and so costs no CHI.
    in_a_limb: bool = False
    # Every two of these cost a point of WIL.
    is_a_chip: bool = False
    # A second one adds to the first.
    stacks: bool = False
    is_retinal: bool = False
    # Each one keeps the skill that it is first named for.
    holds_a_skill: bool = False

    @property
    def chi_lost(self) -> float:
        return 0 if self.in_a_limb else 1 if self.major else 0.5

    @property
    def least_cost(self) -> int:
        return 20_000 if self.major else 5_000

    def facts(self) -> Facts:
        return {
            "Alteration": "major" if self.major else "minor",
            "Cost": f"from {dollars(self.least_cost)}",
            "With other retinal implants": self.is_retinal
            and "they are one device, at their total cost times their number; a Cyborg has two",
            "CHI lost": self.chi_lost,
            "Inside an artificial part": self.chi_lost == 0.5
            and f"it costs no CHI; write it as {self.name} (granted)",
            "WIL lost": self.is_a_chip and "1 for every two memory chips or skill implants",
        }


class Quality(Thing):
    kind = "quality"

    price_times: int = 1
    price_plus: int = 0
    # On checks and attacks, never more than the user's ranks in the skill.
    dice: int = 0
    extra_range_percent: int = 0
    extra_slots: int = 0
    armor_soak: int = 0
    armor_lighter_percent: int = 0
    # What a creature's best item adds to the sum that is squared for its XP.
    xp_bonus: int = 0

    def price(self, standard: int) -> int:
        return standard * self.price_times + self.price_plus

    def facts(self) -> Facts:
        return {
            "Price": f"×{self.price_times:,}, plus ${self.price_plus:,}",
            "Check bonus": d6(self.dice, "(at most your ranks in the skill)"),
            "Range": self.extra_range_percent and f"+{self.extra_range_percent}%",
            "Extra upgrade slots": self.extra_slots,
            "Extra armor SOAK": self.armor_soak,
            "Armor weight": self.armor_lighter_percent and f"−{self.armor_lighter_percent}%",
        }


GEAR = read("gear", Gear)
GADGETS = read("gadgets", Gadget)
SERVICES = read("services", Service)
CYBERNETICS = read("cybernetics", Cybernetic)
QUALITIES = read("qualities", Quality)
