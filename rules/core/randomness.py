"""Where faces come from. Every rule that rolls is handed one of these."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Protocol

from rules.core.errors import RuleError

BLOCK = 512


class Dice(Protocol):
    def throw(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        """The faces of `count` dice, each numbered from `lowest` up."""


def d10(dice: Dice) -> int:
    return dice.throw(1, 10)[0]


class RandomDice:
    """Fair dice cut from a source of random bytes, such as `os.urandom`."""

    def __init__(self, random_bytes: Callable[[int], bytes]) -> None:
        self._random_bytes = random_bytes
        self._streams: dict[int, Iterator[int]] = {}

    def throw(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        if sides < 256:
            faces = list(islice(self._streams.get(sides) or self._open_stream(sides), count))
        else:
            faces = [self._large_face(sides) for _ in range(count)]
        return faces if lowest == 1 else [face + lowest - 1 for face in faces]

    def forget(self) -> None:
        """Throw away the faces drawn ahead."""
        self._streams.clear()

    def _open_stream(self, sides: int) -> Iterator[int]:
        faces = bytes(byte % sides + 1 for byte in range(256))
        # The bytes past the last whole set of faces would favour the low ones.
        unfair = bytes(range(256 - 256 % sides, 256))
        blocks = iter(lambda: self._random_bytes(BLOCK).translate(faces, unfair), None)
        self._streams[sides] = chain.from_iterable(blocks)
        return self._streams[sides]

    def _large_face(self, sides: int) -> int:
        fair = 2**32 - 2**32 % sides
        while (number := int.from_bytes(self._random_bytes(4))) >= fair:
            pass
        return number % sides + 1


class ScriptedDice:
    """Faces given in advance: dice thrown by hand, or a test's script."""

    def __init__(self, faces: Iterable[int] = ()) -> None:
        self.faces = deque(faces)

    def throw(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        if count > len(self.faces):
            raise RuleError(f"The roll needs more faces: {count - len(self.faces)} at least.")
        faces = [self.faces.popleft() for _ in range(count)]
        for face in faces:
            if type(face) is not int or not lowest <= face < lowest + sides:
                highest = lowest + sides - 1
                raise RuleError(f"A die numbered {lowest} to {highest} cannot show {face!r}.")
        return faces

    def check_used_up(self) -> None:
        if self.faces:
            raise RuleError(f"More faces were given than the roll needs: {len(self.faces)} spare.")


def pick(dice: Dice, count: int, faces: Sequence[int]) -> list[int]:
    """Of dice with faces of their own. A script gives the faces, and not their places."""
    if not isinstance(dice, ScriptedDice):
        return [faces[place] for place in dice.throw(count, len(faces), 0)]
    shown = dice.throw(count, max(faces) - min(faces) + 1, min(faces))
    if wrong := [each for each in shown if each not in faces]:
        raise RuleError(f"That die cannot show {wrong[0]}.")
    return shown


class RecordedDice:
    """Gives back the faces that it is handed, by size of die, before it throws any new ones."""

    def __init__(self, dice: Dice, earlier: Mapping[int, Sequence[int]] = {}) -> None:
        self._dice = dice
        self._earlier = {sides: deque(faces) for sides, faces in earlier.items()}
        # All that it has given, counted from 1.
        self.faces: dict[int, list[int]] = {}

    def throw(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        held = self._earlier.get(sides) or deque()
        faces = [held.popleft() + lowest - 1 for _ in range(min(count, len(held)))]
        faces += self._dice.throw(count - len(faces), sides, lowest)
        self.faces.setdefault(sides, []).extend(face - lowest + 1 for face in faces)
        return faces
