"""Where one world's doors stand, as its rays and its walk map see them."""

from brodilka.content.level.doors import leaf_of
from brodilka.content.level.objects import Door
from brodilka.core.tables import records
from brodilka.nav.bake.doorways import Doorways, outline_of
from brodilka.nav.gates import GATES_EACH, MOVING, WHEN_OPEN, WHEN_SHUT
from brodilka.physics.rays import Rays


class Leaves:
    """Doors go by their order in the level."""

    def __init__(self, doors: list[Door], doorways: Doorways, fixed: Rays) -> None:
        self.doors, self.doorways = doors, doorways
        self.rays = fixed.fork() if doors else fixed
        self.planned, self.solid = doorways.gates.copy(), doorways.gates.copy()
        self._planned, self._solid = records(self.planned), records(self.solid)
        self._openness = [-1.0] * len(doors)
        self._wanted = bytearray(len(doors))
        self.key = bytes(self._wanted)  # all that a path depends on
        for number, door in enumerate(doors):
            self.pose(number, float(door.open), door.open)

    def pose(self, number: int, openness: float, wants_open: bool) -> None:
        first = number * GATES_EACH
        if openness != self._openness[number]:
            self._openness[number], leaf = openness, leaf_of(self.doors[number], openness)
            self.rays.move(number, leaf.triangles)
            self.solid[first + MOVING] = (*outline_of(leaf), False, 0 < openness < 1)
        for end in WHEN_SHUT, WHEN_OPEN:
            planned, solid = self._planned[first + end], self._solid[first + end]
            is_going, is_there = wants_open == end, openness == end
            planned.bars = is_going != planned.is_deck
            solid.bars = not (is_going and is_there) if solid.is_deck else is_going or is_there
        if self._wanted[number] != wants_open:
            self._wanted[number] = wants_open
            self.key = bytes(self._wanted)
