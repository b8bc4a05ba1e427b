"""What there is to do in a level: beacons to light, things to find and hints to read."""

import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from brodilka.ai.records.crowd import PLAYER
from brodilka.content.level.objects import Beacon, Hint, Pickup
from brodilka.core.clock import THINK_EVERY, TICK, TICKS_PER_SECOND
from brodilka.sim.events import Event
from brodilka.sim.player import MAX_HEALTH

if TYPE_CHECKING:
    from brodilka.sim.world import World

# In metres.
BEACON_REACH, PICKUP_REACH = 2.5, 1.4
GUARD_DISTANCE = 6.0  # an attacker this near stops the lighting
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

    @property
    def finished(self) -> bool:
        return bool(self.beacons) and len(self.lit) == len(self.beacons)

    def advance(self, world: "World") -> None:
        if self.sights and world.tick % THINK_EVERY == 0:
            self._look_round(world)
        if self.lighting is None or self.blocked:
            self.progress = max(self.progress - TICK / LIGHTING_SECONDS, 0.0)
            return
        self.progress += TICK / LIGHTING_SECONDS
        if self.progress >= 1:
            self.lit.add(self.lighting)
            world.player.checkpoint, world.player.health = world.player.safe, MAX_HEALTH
            world.events.append(
                Event("beacon_lit", world.kit.level.objects[self.lighting].position, self.lighting)
            )
            self.lighting, self.progress = None, 0.0
            if self.finished:
                world.events.append(Event("finished", world.player.point))

    def _look_round(self, world: "World") -> None:
        player, here, self.lighting = world.player, world.player.point, None
        for index in () if player.dead else self.sights:
            thing = world.kit.level.objects[index]
            distance = math.dist(thing.position, here)
            if isinstance(thing, Hint):
                if distance <= thing.radius and index not in self.reading:
                    world.events.append(Event("hint", thing.position, index))
                (self.reading.add if distance <= thing.radius else self.reading.discard)(index)
            elif isinstance(thing, Beacon) and distance <= BEACON_REACH and index not in self.lit:
                self.lighting = index
            elif isinstance(thing, Pickup) and distance <= PICKUP_REACH and index not in self.taken:
                self._take(world, index, thing)
        self.blocked = self.lighting is not None and (player.ticks_unhurt < SHAKEN_FOR or _is_beset(world))

    def _take(self, world: "World", index: int, pickup: Pickup) -> None:
        player = world.player
        if pickup.item == "flamethrower":
            player.has_flamethrower, player.weapon, player.swing_tick = True, "flamethrower", 0
        elif player.health < MAX_HEALTH:
            player.health = MAX_HEALTH
        else:
            return
        self.taken.add(index)
        world.events.append(Event("pickup", pickup.position, index))


def _is_beset(world: "World") -> bool:
    crowd = world.creatures.rows
    return any(
        crowd.minds[row].target == PLAYER
        and crowd.facts[row].target_visible > 0
        and world.rules.options[crowd.minds[row].activity].attacks
        for row in world.creatures.near(world.player.point, GUARD_DISTANCE)
    )
