"""Where the player can get to, as more of a level's doors open."""

from brodilka.content.level.objects import Door, Level
from brodilka.lab.wayfinding.goals import goal_of
from brodilka.lab.wayfinding.reachability import Reachability
from brodilka.lab.wayfinding.search import SearchTooLong
from brodilka.nav.ground import Ground
from brodilka.physics.walker import Walker


class DoorReach:
    """Objects go by their indices. What has once been reached stays so."""

    def __init__(self, level: Level, ground: Ground, start: Walker) -> None:
        self._level, self._ground, self._start = level, ground, start
        self._doors = [at for at, thing in enumerate(level.objects) if isinstance(thing, Door)]
        self._latest: tuple[frozenset[int], Reachability] | None = None
        self._reached: set[int] = set()
        self._missed: set[int] = set()  # with the latest doors

    def through(self, open_doors: frozenset[int]) -> Reachability:
        if not self._latest or self._latest[0] != open_doors:
            ground = self._ground.fork()
            for number, index in enumerate(self._doors):
                ground.leaves.pose(number, float(index in open_doors), index in open_doors)
            self._latest, self._missed = (open_doors, Reachability(ground, self._start)), set()
        return self._latest[1]

    def can_reach(self, index: int, open_doors: frozenset[int]) -> bool:
        """True, too, where the search cannot tell."""
        reachability = self.through(open_doors)
        if index not in self._reached and index not in self._missed:
            try:
                is_reached = reachability.can_reach(goal_of(self._level, index, reachability.ground.rays))
            except SearchTooLong:
                is_reached = True
            (self._reached if is_reached else self._missed).add(index)
        return index in self._reached
