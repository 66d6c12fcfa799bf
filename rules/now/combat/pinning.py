"""Being pinned down: the whole turns that someone has spent in one place."""

from pydantic import BaseModel

from rules.engine.grid.squares import Space, Square

# In squares. A shorter move leaves someone pinned.
LEAST_MOVE = 2


class Spot(BaseModel):
    square: Square
    turns: int = 0


class Pin(BaseModel):
    # Where they are, and then where they were before, since going back there is no move.
    spots: list[Spot]

    def _spot_at(self, square: Square) -> Spot | None:
        near = (e for e in self.spots if Space(e.square).distance_to(Space(square)) < LEAST_MOVE)
        return next(near, None)

    def turns_at(self, square: Square) -> int:
        return spot.turns if (spot := self._spot_at(square)) else 0

    def end_turn_at(self, square: Square) -> None:
        spot = self._spot_at(square)
        if spot is self.spots[0]:
            spot.turns += 1
        else:
            self.spots = [spot or Spot(square=square), self.spots[0]]
