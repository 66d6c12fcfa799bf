"""Maps that are made up on the spot. Every square that is no wall can be walked to."""

from collections.abc import Callable

from rules.core.errors import RuleError
from rules.core.randomness import Dice
from rules.engine.grid.squares import Square, rectangle
from rules.engine.grid.terrain import COVER, DOOR, HIGH, OPEN_DOOR, RAISED, SHUT_DOOR, WALL, Terrain

SMALLEST_SIDE = 8
TRIES_FOR_EACH = 8


class _Plan:
    def __init__(self, terrain: Terrain, dice: Dice) -> None:
        self.terrain, self._dice = terrain, dice
        self.right, self.bottom = terrain.width - 1, terrain.height - 1

    def between(self, lowest: int, highest: int) -> int:
        return self._dice.throw(1, highest - lowest + 1, lowest)[0]

    def fill(self, mark: int, left: int, top: int, right: int, bottom: int) -> None:
        for square in rectangle(Square(left, top), Square(right, bottom)):
            self.terrain.mark(square, mark, WALL)

    def outer_walls(self) -> None:
        self.fill(WALL, 0, 0, self.right, self.bottom)
        self.fill(0, 1, 1, self.right - 1, self.bottom - 1)

    def scatter(self, mark: int, one_in: int, length: int = 1) -> None:
        """Each piece has bare ground all round it, so it shuts nothing off."""
        wanted = self.terrain.width * self.terrain.height // one_in
        for _ in range(TRIES_FOR_EACH * wanted):
            corner = Square(self.between(1, self.right - 1), self.between(1, self.bottom - 1))
            more = self.between(1, length) - 1
            end = corner.moved(*((more, 0) if self.between(0, 1) else (0, more)))
            # Cover can be crossed, so it may stand against a wall.
            in_the_way = ~WALL if mark == COVER else ~0
            around = rectangle(corner.moved(-1, -1), end.moved(1, 1))
            is_bare = not any(map(self.terrain.at, rectangle(corner, end)))
            if is_bare and not any(self.terrain.at(each) & in_the_way for each in around):
                self.fill(mark, *corner, *end)
                if not (wanted := wanted - 1):
                    return


def _street(plan: _Plan) -> None:
    """Buildings and alleys down both sides, with cars along the kerbs."""
    depth = max(plan.terrain.height // 5, 1)
    for top, bottom, kerb in (
        (0, depth - 1, depth + 1),
        (plan.bottom - depth + 1, plan.bottom, plan.bottom - depth - 1),
    ):
        x = 0
        while x < plan.right:
            end = min(x + plan.between(3, 6), plan.right)
            plan.fill(HIGH if plan.between(1, 5) == 1 else WALL, x, top, end, bottom)
            x = end + plan.between(2, 3)
        x = plan.between(1, 3)
        while x < plan.right - 1:
            plan.fill(COVER, x, kerb, x + 1, kerb)
            x += plan.between(4, 8)
    plan.scatter(COVER, 70)


def _warehouse(plan: _Plan) -> None:
    """Racks and crates, under a gantry."""
    plan.outer_walls()
    plan.fill(HIGH, plan.right // 3, 1, 2 * plan.right // 3, 1)
    for x in (0, plan.right):
        y = plan.between(2, plan.bottom - 3)
        plan.fill(OPEN_DOOR, x, y, x, y + 1)
    plan.scatter(WALL, 45, length=4)
    plan.scatter(COVER, 18, length=2)


def _office(plan: _Plan) -> None:
    """Rooms with desks, off a corridor."""
    plan.outer_walls()
    middle = plan.bottom // 2
    for wall, far in ((middle - 1, 0), (middle + 2, plan.bottom)):
        plan.fill(WALL, 0, wall, plan.right, wall)
        x = 0
        while x < plan.right:
            end = x + plan.between(4, 7)
            end = plan.right if end > plan.right - 3 else end
            plan.fill(WALL, end, wall, end, far)
            door = plan.between(x + 1, end - 1)
            plan.fill(SHUT_DOOR if plan.between(0, 1) else OPEN_DOOR, door, wall, door, wall)
            x = end
    plan.terrain.mark(Square(0, middle), SHUT_DOOR, WALL | DOOR)
    plan.scatter(COVER, 16, length=2)


def _woodland(plan: _Plan) -> None:
    """Trees and bushes, round a rise."""
    x, y = plan.between(2, plan.right - 4), plan.between(1, plan.bottom - 3)
    plan.fill(RAISED, x, y, x + 2, y + 2)
    plan.terrain.mark(Square(x + 1, y + 1), HIGH, RAISED)
    plan.scatter(WALL, 18)
    plan.scatter(COVER, 16, length=2)


KINDS: dict[str, Callable[[_Plan], None]] = {
    "street": _street,
    "warehouse": _warehouse,
    "office": _office,
    "woodland": _woodland,
}


def generate(blank: Terrain, kind: str, dice: Dice) -> None:
    if min(blank.width, blank.height) < SMALLEST_SIDE:
        raise RuleError(f"That kind needs {SMALLEST_SIDE} by {SMALLEST_SIDE} squares at least.")
    KINDS[kind](_Plan(blank, dice))
