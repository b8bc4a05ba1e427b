"""What there is to do in a level: beacons to light, things to find and hints to read."""

import math
from collections.abc import Container
from dataclasses import dataclass, field

from brodilka.ai.brain import Brain
from brodilka.ai.population.creatures import Creatures
from brodilka.ai.records.fields import PLAYER
from brodilka.content.level.objects import Beacon, Hint, Level, Pickup
from brodilka.core.arrays import Vector
from brodilka.core.clock import THINK_EVERY, TICK, TICKS_PER_SECOND
from brodilka.sim.events import Event
from brodilka.sim.logic.reach import is_within_reach
from brodilka.sim.player import MAX_HEALTH, MOST_BERRIES, Player

GUARD_DISTANCE = 6.0  # metres; an attacker this near stops the lighting
LIGHTING_SECONDS = 3.0
SHAKEN_FOR = TICKS_PER_SECOND  # after a hit
HINT_AGAIN = 60 * TICKS_PER_SECOND  # for one who is still stuck
HANDFUL = 3  # berries
NEARLY_FULL = 0.8  # of fuel


@dataclass
class Quest:
    """Every number here is an index among the level's objects."""

    beacons: list[int]
    sights: list[int]  # beacons, pickups and hints
    lit: set[int] = field(default_factory=set)
    taken: set[int] = field(default_factory=set)
    reading: set[int] = field(default_factory=set)
    regrown_at: dict[str, int] = field(default_factory=dict)  # the tick, for each pickup that was taken
    lingered: dict[str, int] = field(default_factory=dict)  # ticks near each hint that waits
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

    def advance(
        self, level: Level, player: Player, brain: Brain, flags: Container[str], events: list[Event]
    ) -> None:
        if self.sights and brain.now.tick % THINK_EVERY == 0:
            self._look_round(level, player, brain, flags, events)
        if self.lighting is None or self.blocked:
            self.progress = max(self.progress - TICK / LIGHTING_SECONDS, 0.0)
            return
        self.progress = min(self.progress + TICK / LIGHTING_SECONDS, 1.0)
        if self.progress >= 1 and player.grounded:  # where they stand is to be their checkpoint
            self.lit.add(self.lighting)
            player.checkpoint, player.safe, player.health = player.point, player.point, MAX_HEALTH
            player.fuel = 1.0
            events.append(Event("beacon_lit", level.objects[self.lighting].position, self.lighting))
            self.lighting, self.progress = None, 0.0
            if self.finished and not self.won:
                events.append(Event("finished", player.point))

    def _look_round(
        self, level: Level, player: Player, brain: Brain, flags: Container[str], events: list[Event]
    ) -> None:
        here, rays, self.lighting = player.point, brain.ground.rays, None
        for key in [key for key, tick in self.regrown_at.items() if tick <= brain.now.tick]:
            self.taken.discard(int(key))
            del self.regrown_at[key]
        for index in () if player.dead else self.sights:
            thing = level.objects[index]
            if isinstance(thing, Hint):
                applies = thing.until not in flags and (thing.since is None or thing.since in flags)
                self._read(index, thing, applies and math.dist(thing.position, here) <= thing.radius, events)
            elif isinstance(thing, Beacon) and index not in self.lit and is_within_reach(rays, here, thing):
                self.lighting = index
            elif isinstance(thing, Pickup) and index not in self.taken and is_within_reach(rays, here, thing):
                self._take(index, thing, player, brain.now.tick, events)
        self.blocked = self.lighting is not None and (
            player.ticks_unhurt < SHAKEN_FOR or _is_beset(player, brain.creatures)
        )

    def _read(self, index: int, hint: Hint, is_near: bool, events: list[Event]) -> None:
        is_due = is_near and index not in self.reading
        if hint.after and is_near:
            lingered = self.lingered.get(str(index), 0) + THINK_EVERY
            is_due = lingered >= hint.after * TICKS_PER_SECOND
            self.lingered[str(index)] = lingered - HINT_AGAIN * is_due
        if is_due:
            events.append(Event("hint", hint.position, index))
        (self.reading.add if is_near else self.reading.discard)(index)

    def _take(self, index: int, pickup: Pickup, player: Player, tick: int, events: list[Event]) -> None:
        if pickup.item == "flamethrower":
            player.has_flamethrower, player.weapon, player.swing_tick = True, "flamethrower", 0
        elif pickup.item == "health" and player.health < MAX_HEALTH:
            player.health = MAX_HEALTH
        elif pickup.item == "berries" and player.berries < MOST_BERRIES:
            player.berries = min(player.berries + HANDFUL, MOST_BERRIES)
        elif pickup.item == "fuel" and player.has_flamethrower and player.fuel < NEARLY_FULL:
            player.fuel = 1.0
        else:
            return
        self.taken.add(index)
        if pickup.regrow:
            self.regrown_at[str(index)] = tick + round(pickup.regrow * TICKS_PER_SECOND)
        events.append(Event("pickup", pickup.position, index))


def _is_beset(player: Player, creatures: Creatures) -> bool:
    crowd = creatures.rows
    return any(
        crowd.decisions[row].target == PLAYER
        and crowd.facts[row].target_visible > 0
        and creatures.compiled.rows.activities[crowd.decisions[row].activity].attacks
        for row in creatures.near(player.point, GUARD_DISTANCE)
    )
