"""What there is to do in a level: beacons to light, things to find and hints to read."""

import math
from dataclasses import dataclass, field

from brodilka.ai.brain import Brain
from brodilka.ai.population.creatures import Creatures
from brodilka.ai.records.fields import PLAYER
from brodilka.content.level.objects import Beacon, Hint, Level, Pickup
from brodilka.core.arrays import Vector
from brodilka.core.clock import THINK_EVERY, TICK, TICKS_PER_SECOND
from brodilka.sim.events import Event
from brodilka.sim.logic.reach import is_within_reach
from brodilka.sim.player import MAX_HEALTH, Player

GUARD_DISTANCE = 6.0  # metres; an attacker this near stops the lighting
LIGHTING_SECONDS = 3.0
SHAKEN_FOR = TICKS_PER_SECOND  # after a hit


@dataclass
class Quest:
    """Every number here is an index among the level's objects."""

    beacons: list[int]
    sights: list[int]  # beacons, pickups and hints
    lit: set[int] = field(default_factory=set)
    taken: set[int] = field(default_factory=set)
    reading: set[int] = field(default_factory=set)
    lighting: int | None = None
    progress: float = 0.0
    blocked: bool = False
    objective: str = ""
    won: bool = False  # by a rule
    lost: bool = False
    goes_on: bool = False  # to the next level, with no ending
    last_words: str = ""  # of the rule that won or lost it

    @property
    def finished(self) -> bool:
        return self.won or (bool(self.beacons) and len(self.lit) == len(self.beacons) and not self.lost)

    def win(self, words: str, where: Vector, events: list[Event], *, goes_on: bool) -> None:
        """The first outcome stands, though a rule may still give its words to a win."""
        if self.lost:
            return
        if not self.finished or (goes_on and not self.goes_on):
            events.append(Event("finished", where))
        self.won, self.goes_on, self.last_words = True, self.goes_on or goes_on, self.last_words or words

    def lose(self, words: str, where: Vector, events: list[Event]) -> None:
        if not (self.finished or self.lost):
            self.lost, self.last_words = True, words
            events.append(Event("lost", where, text=words))

    def advance(self, level: Level, player: Player, brain: Brain, events: list[Event]) -> None:
        if self.sights and brain.now.tick % THINK_EVERY == 0:
            self._look_round(level, player, brain, events)
        if self.lighting is None or self.blocked:
            self.progress = max(self.progress - TICK / LIGHTING_SECONDS, 0.0)
            return
        self.progress = min(self.progress + TICK / LIGHTING_SECONDS, 1.0)
        if self.progress >= 1 and player.grounded:  # where they stand is to be their checkpoint
            self.lit.add(self.lighting)
            player.checkpoint, player.safe, player.health = player.point, player.point, MAX_HEALTH
            events.append(Event("beacon_lit", level.objects[self.lighting].position, self.lighting))
            self.lighting, self.progress = None, 0.0
            if self.finished and not self.won:
                events.append(Event("finished", player.point))

    def _look_round(self, level: Level, player: Player, brain: Brain, events: list[Event]) -> None:
        here, rays, self.lighting = player.point, brain.ground.rays, None
        for index in () if player.dead else self.sights:
            thing = level.objects[index]
            if isinstance(thing, Hint):
                distance = math.dist(thing.position, here)
                if distance <= thing.radius and index not in self.reading:
                    events.append(Event("hint", thing.position, index))
                (self.reading.add if distance <= thing.radius else self.reading.discard)(index)
            elif isinstance(thing, Beacon) and index not in self.lit and is_within_reach(rays, here, thing):
                self.lighting = index
            elif isinstance(thing, Pickup) and index not in self.taken and is_within_reach(rays, here, thing):
                self._take(index, thing, player, events)
        self.blocked = self.lighting is not None and (
            player.ticks_unhurt < SHAKEN_FOR or _is_beset(player, brain.creatures)
        )

    def _take(self, index: int, pickup: Pickup, player: Player, events: list[Event]) -> None:
        if pickup.item == "flamethrower":
            player.has_flamethrower, player.weapon, player.swing_tick = True, "flamethrower", 0
        elif player.health < MAX_HEALTH:
            player.health = MAX_HEALTH
        else:
            return
        self.taken.add(index)
        events.append(Event("pickup", pickup.position, index))


def _is_beset(player: Player, creatures: Creatures) -> bool:
    crowd = creatures.rows
    return any(
        crowd.decisions[row].target == PLAYER
        and crowd.facts[row].target_visible > 0
        and creatures.compiled.rows.activities[crowd.decisions[row].activity].attacks
        for row in creatures.near(player.point, GUARD_DISTANCE)
    )
