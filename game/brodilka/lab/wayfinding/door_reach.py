"""Where the player can get to, as more of a level's doors open."""

from collections import defaultdict

from brodilka.content.level.objects import Door, Level
from brodilka.lab.wayfinding.blocks import Blocks
from brodilka.lab.wayfinding.goals import goal_of
from brodilka.lab.wayfinding.reachability import Reachability
from brodilka.lab.wayfinding.search import SearchTooLong
from brodilka.nav.ground import Ground
from brodilka.physics.walker import Walker

Doors = frozenset[int]  # those that are open


class DoorReach:
    """Objects go by their indices. What has once been reached stays so.

    To show that no jump leads somewhere is dear, and of no use if a door is about to open on it. So there are
    three questions, each to be asked only when those before it have stopped giving news.
    """

    def __init__(self, level: Level, ground: Ground, start: Walker) -> None:
        self._level, self._ground, self._start, self._blocks = level, ground, start, Blocks(ground)
        self._doors = [at for at, thing in enumerate(level.objects) if isinstance(thing, Door)]
        self._latest: tuple[Doors, Reachability] | None = None
        self._reached: set[int] = set()
        self._put_off: dict[Doors, set[int]] = defaultdict(set)  # what there was no walking to
        self._missed: dict[Doors, set[int]] = defaultdict(set)

    def through(self, doors: Doors) -> Reachability:
        if not self._latest or self._latest[0] != doors:
            ground = self._ground.fork()
            for number, index in enumerate(self._doors):
                ground.leaves.pose(number, float(index in doors), index in doors)
            self._latest = doors, Reachability(ground, self._start, self._blocks)
        return self._latest[1]

    def can_walk_to(self, index: int, doors: Doors) -> bool:
        """With no running jump."""
        if index not in self._reached and index not in self._put_off[doors]:
            reachability = self.through(doors)
            if reachability.may_walk_to(goal_of(self._level, index, reachability.ground.rays)):
                return self.can_reach(index, doors)
            self._put_off[doors].add(index)
        return index in self._reached

    def can_reach(self, index: int, doors: Doors) -> bool:
        """True, too, where the search cannot tell."""
        if index not in self._reached and index not in self._missed[doors]:
            reachability = self.through(doors)
            try:
                is_reached = reachability.can_reach(goal_of(self._level, index, reachability.ground.rays))
            except SearchTooLong:
                is_reached = True
            (self._reached if is_reached else self._missed[doors]).add(index)
        return index in self._reached

    def could_reach(self, index: int, doors: Doors) -> bool:
        """Or while fewer doors were open: a leaf may be a step when shut, or in the way when open."""
        for earlier, indices in self._put_off.items():
            for put_off in sorted(indices):
                self.can_reach(put_off, earlier)
        return self.can_reach(index, doors)
