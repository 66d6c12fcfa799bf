"""A table's own exploits, techniques, careers and diseases."""

import re
from typing import Any, get_args

from rules.core.errors import RuleError
from rules.engine.catalogue import Catalogue, Item
from rules.engine.homebrew import fields as f
from rules.engine.homebrew.fields import Data, Field
from rules.engine.homebrew.kinds import Kind
from rules.now.catalogue.careers import Career, Years
from rules.now.catalogue.chi import DIFFICULTIES, STANCES, Technique
from rules.now.catalogue.combat import CONDITIONS
from rules.now.catalogue.effects import Passive
from rules.now.catalogue.exploits import CareerExploit, Exploit, UniversalExploit
from rules.now.catalogue.hazards import Disease, Stage
from rules.now.catalogue.homebrew import effects
from rules.now.catalogue.homebrew import shared as s
from rules.now.catalogue.homebrew.shared import NOTES, REQUIRES
from rules.now.catalogue.vocabulary import CareerGroup


def _finish_exploit(data: Data) -> type[Item]:
    """One that belongs to a career comes with its grades, and cannot be bought."""
    data.setdefault("grade", 1)
    data["pick_one_effect"] = bool(data.get("pick_one_effect") and data["effects"][1:])
    return CareerExploit if data.get("career") else UniversalExploit


def _check_technique(technique: Any, catalogue: Catalogue) -> None:
    s.check_name(technique, catalogue)
    if any(isinstance(each, Passive) for each in technique.effects):
        raise RuleError(
            "A technique has to be used, so it cannot borrow an effect that is always on."
        )


def _gains(text: str) -> Data:
    scores = s.scores_in(text, 10, -10)
    return {"gains": {f.word_in(name, effects.ATTRIBUTES): by for name, by in scores.items()}}


def _years(text: str) -> Data:
    if not (found := re.fullmatch(r"(?:([1-9])d6)? ?\+? ?([0-9]{1,2})?(?: years?)?", text.lower())):
        raise RuleError("are written as 4, 1d6 or 1d6+2.")
    return {"years": Years(dice=int(found[1] or 0), plus=int(found[2] or 0))}


def _check_career(career: Any, catalogue: Catalogue) -> None:
    s.check_known("exploit", career.exploits, catalogue[Exploit])
    if not career.skill_choices:
        raise RuleError("A career needs Skills to choose from.")


def _condition(text: str) -> str:
    return "" if f.is_blank(text) else f.word_in(text, CONDITIONS)


def _stage(text: str) -> Stage:
    if not (found := re.fullmatch(r"(.{1,50}?) at ([0-9]{1,2})(?: \((.+)\))?", text)):
        raise RuleError("are written as fever at 4, blindness at 2 (Blinded).")
    return Stage(dice_left=int(found[2]), symptom=found[1], condition=_condition(found[3] or ""))


def _stages_of(disease: Any) -> str:
    return ", ".join(
        f"{each.symptom} at {each.dice_left}{each.condition and f' ({each.condition})'}"
        for each in disease.stages
    )


def _check_disease(disease: Any, _: Catalogue) -> None:
    if disease.name.lower() in ("dying", "suffocation", "poison"):
        raise RuleError(f"{disease.name} is a countdown of its own. Pick another name.")


KINDS = (
    Kind(
        "exploit",
        (UniversalExploit, Exploit),
        (
            effects.effects_field(),
            REQUIRES,
            Field(
                "Career", lambda t: {"career": f.line_in(t, 50)}, lambda e: getattr(e, "career", "")
            ),
            NOTES,
        ),
        titles=("Exploit",),
        marks=("Requires", "Effects"),
        finish=_finish_exploit,
        check=s.check_name,
        effect_picks=effects.picks,
    ),
    Kind(
        "technique",
        (Technique,),
        (
            f.word("Stance", "stance", STANCES),
            f.number("Chi", "cost", len(DIFFICULTIES) - 1, "Cost"),
            effects.effects_field(is_used=True),
            NOTES,
        ),
        {"stance": next(iter(STANCES)), "cost": 1},
        titles=("Technique",),
        marks=("Stance",),
        check=_check_technique,
        effect_picks=effects.picks,
    ),
    Kind(
        "career",
        (Career,),
        (
            Field(
                "Attributes",
                _gains,
                lambda c: ", ".join(f"{n} {by:+}" for n, by in c.gains.items()),
            ),
            f.names("Skills", "skills", "Skill choices"),
            s.exploits_field(),
            Field("Years", _years, lambda career: str(career.years)),
            f.number("Grades", "grades", 10, least=1),
            f.word("Group", "group", get_args(CareerGroup)),
            REQUIRES,
            NOTES,
        ),
        {"group": "general", "years": Years(dice=1), "grades": 5},
        titles=("Career",),
        marks=("Years", "Grades"),
        check=_check_career,
    ),
    Kind(
        "disease",
        (Disease,),
        (
            f.number("Treatment", "treatment", 99, least=1),
            f.word("Interval", "interval", ("hour", "day", "week")),
            f.word("Pool", "pool", effects.ATTRIBUTES),
            f.plain_field("Condition", "condition", _condition),
            Field("Stages", lambda t: {"stages": list(map(_stage, f.parts_of(t)))}, _stages_of),
            f.line("Ends in", "ending", "Ending"),
            f.switch("Fatal", "fatal"),
            f.line("Spread", "spread"),
            NOTES,
        ),
        {"treatment": 13, "ending": "death", "spread": ""},
        titles=("Disease",),
        marks=("Treatment",),
        check=_check_disease,
    ),
)
