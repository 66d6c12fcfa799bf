"""The paths through time that a picture of the fight can show."""

from typing import NamedTuple

from rules.narcissist.time_combat.context import Fighter, Scene
from rules.narcissist.time_combat.state import Leg


class Track(NamedTuple):
    name: str
    legs: list[Leg]
    # Only glimpsed now and then, so nothing joins one leg to the next.
    glimpsed: bool = False


def all_tracks(scene: Scene) -> list[Track]:
    return [Track(fighter.name, fighter.state.path) for fighter in scene.fighters.values()]


def tracks_known_to(scene: Scene, own: list[Fighter]) -> list[Track]:
    seen = {key: sighting for fighter in own for key, sighting in fighter.state.sightings.items()}
    glimpses = [
        Track(scene.fighters[key].name, [Leg(sweep=s.sweep, at=s.at, until=s.until)], glimpsed=True)
        for key, s in seen.items()
        if key in scene.fighters and scene.fighters[key] not in own
    ]
    return [*(Track(fighter.name, fighter.state.path) for fighter in own), *glimpses]
