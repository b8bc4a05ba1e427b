"""Moves a world's doors. One that meets somebody nudges them aside and waits, so it crushes nobody."""

import math

import numpy as np

from brodilka.ai.population.creatures import Creatures
from brodilka.content.level.doors import Leaf, leaf_of, travel_ticks
from brodilka.content.level.objects import Door, Level
from brodilka.content.level.references import Names
from brodilka.core.arrays import Floats, Ints
from brodilka.core.errors import BadInput
from brodilka.nav.leaves import Leaves
from brodilka.physics.walker import HEIGHT, RADIUS
from brodilka.sim.events import Event
from brodilka.sim.logic.state import LogicState
from brodilka.sim.player import Player

# In metres.
SKIN = 0.04  # a leaf comes no nearer to a body
UNDERFOOT = 0.1
NEAR = 0.5

ALONE_EVERY = 7  # ticks between moves of a leaf's collision while nobody is near; each is dear
NUDGE, PLAYER_NUDGE = 1.5, 3.0  # m/s; the player's own footing takes half of theirs away
BALLS = np.linspace(0, 1, 5)  # that stand for a body, from its feet to its head


class Doors:
    def __init__(self, level: Level, names: Names, leaves: Leaves, state: LogicState) -> None:
        self.indices = [at for at, thing in enumerate(level.objects) if isinstance(thing, Door)]
        self._numbers = {index: number for number, index in enumerate(self.indices)}
        self._names, self._leaves, self._state = names, leaves, state
        self._travels = list(map(travel_ticks, leaves.doors))
        self._moving: set[int] = set()

    def openness(self, index: int) -> float:
        """From 0 to 1, for the door that has this index among the level's objects."""
        return self._state.door_steps[number := self._numbers[index]] / self._travels[number]

    def is_open(self, name: str) -> bool:
        return all(self._state.doors_open[number] for number in self._named(name))

    def set(self, name: str, wants_open: bool, events: list[Event]) -> None:
        state = self._state
        for number in self._named(name):
            if state.doors_open[number] != wants_open:
                state.doors_open[number], state.doors_changed = wants_open, True
                events.append(Event("door", self._leaves.doors[number].position, self.indices[number]))
                self._pose(number)

    def resume(self) -> None:
        """After the state was put back."""
        for number in range(len(self.indices)):
            self._pose(number)

    def advance(self, player: Player, creatures: Creatures, events: list[Event]) -> None:
        state = self._state
        for number in sorted(self._moving):
            door, travel, step = self._leaves.doors[number], self._travels[number], state.door_steps[number]
            onward = step + (1 if state.doors_open[number] else -1)
            rows, has_player = self._near(number, player, creatures)
            if is_watched := has_player or len(rows) > 0:
                now, then = leaf_of(door, step / travel), leaf_of(door, onward / travel)
                is_held = len(rows) > 0 and _held_by_creatures(door, now, then, creatures, rows)
                if (has_player and _held_by_player(door, now, then, player)) or is_held:
                    onward = step
            state.door_steps[number] = onward
            self._pose(number, 1 if is_watched or onward == travel else ALONE_EVERY)
            if number not in self._moving:
                events.append(Event("door_stopped", door.position, self.indices[number]))

    def _near(self, number: int, player: Player, creatures: Creatures) -> tuple[Ints, bool]:
        """The living creatures that may be in a door's way, and whether the player may be."""
        doorways, feet, body = self._leaves.doorways, creatures.position, player.body
        (west, south), (east, north) = doorways.low[number].tolist(), doorways.high[number].tolist()
        x, z, half_x, half_z = (west + east) / 2, (south + north) / 2, (east - west) / 2, (north - south) / 2
        rows = (np.abs(feet[:, 0] - x) - creatures.radius < half_x + NEAR).nonzero()[0]
        is_near = np.abs(feet[rows, 2] - z) - creatures.radius[rows] < half_z + NEAR
        rows = rows[is_near & creatures.alive[rows]]
        return rows, max(abs(body.x - x) - half_x, abs(body.z - z) - half_z) < NEAR + RADIUS

    def _pose(self, number: int, coarseness: int = 1) -> None:
        step, travel = self._state.door_steps[number], self._travels[number]
        wants_open = self._state.doors_open[number]
        self._leaves.pose(number, (step - step % coarseness) / travel, wants_open)
        (self._moving.discard if step == travel * wants_open else self._moving.add)(number)

    def _named(self, name: str) -> list[int]:
        if not (found := self._names.find(name, Door)):
            raise BadInput(self._names.lack(name, Door))
        return [self._numbers[index] for index in found]


def _held_by_creatures(door: Door, now: Leaf, then: Leaf, creatures: Creatures, rows: Ints) -> bool:
    feet, radii, heights = creatures.position[rows], creatures.radius[rows], creatures.traits["height"][rows]
    # Creatures never fall, so a floor stays until they have left it.
    if now.is_deck and (np.abs(now.distances(feet)) < UNDERFOOT)[feet[:, 1] > now.centre[1]].any():
        return True
    is_met = _meets(now, then, feet, radii, heights)
    for row in rows[is_met].tolist():
        avoidance, (east, north) = creatures.rows.avoidances[row], _aside(door, now, creatures.position[row])
        avoidance.shove_x, avoidance.shove_z, avoidance.is_pushed = east * NUDGE, north * NUDGE, True
        creatures.rows.motions[row].pace = 0.0  # or a runner would push back for ever
    return bool(is_met.any())


def _held_by_player(door: Door, now: Leaf, then: Leaf, player: Player) -> bool:
    feet, body = player.position, player.body
    is_on_it = feet[1] > now.centre[1] and now.distances(feet) < RADIUS
    if not _meets(now, then, feet[None], np.array([RADIUS]), np.array([HEIGHT]))[0]:
        body.grounded &= not is_on_it  # one who stands still would not notice the floor going
        return False
    if not (is_on_it and now.is_deck):
        east, north = _aside(door, now, feet)
        body.velocity_x, body.velocity_z = east * PLAYER_NUDGE, north * PLAYER_NUDGE
    return True


def _meets(now: Leaf, then: Leaf, feet: Floats, radii: Floats, heights: Floats) -> np.ndarray:
    """Which bodies the leaf's next step would press on. It may brush past them, or draw away."""
    balls, radii = feet[:, None].repeat(len(BALLS), axis=1), radii[:, None]
    low = np.minimum(radii, heights[:, None] / 2)
    balls[..., 1] += low + (heights[:, None] - 2 * low) * BALLS
    gaps = then.distances(balls)
    if not (is_near := gaps < radii + SKIN).any():
        return is_near[:, 0]
    return np.asarray((is_near & (gaps < now.distances(balls) - 1e-6)).any(axis=1))


def _aside(door: Door, leaf: Leaf, feet: Floats) -> tuple[float, float]:
    """The way out of a leaf's path: off its face, or for one that swings, out of its arc."""
    if door.kind == "drawbridge":
        way = leaf_of(door, 0.0).axes[:, 2]
    else:
        way = leaf.axes[:, 2] * math.copysign(1, (feet - leaf.centre) @ leaf.axes[:, 2])
    if door.kind == "gate":
        way = way + leaf.axes[:, 0] * (-1.5 if door.mirrored else 1.5)
    east, north = float(way[0]), float(way[2])
    size = max(math.hypot(east, north), 1e-6)
    return east / size, north / size
