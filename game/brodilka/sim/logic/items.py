"""Things that the player or a creature carries."""

import math

import numpy as np

from brodilka.ai.population.creatures import Creatures
from brodilka.ai.records.fields import NOBODY, PLAYER
from brodilka.content.level.objects import Item, Level, Spawn
from brodilka.content.level.references import Names
from brodilka.core.arrays import Ints, Mask, Vector
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.core.compass import facing
from brodilka.nav.ground import Ground
from brodilka.physics.walker import STEP
from brodilka.sim.events import Event
from brodilka.sim.logic.reach import PICKUP_REACH, is_in_sight
from brodilka.sim.logic.state import LogicState, Whereabouts
from brodilka.sim.player import Player

SHAKEN_FOR = 5 * TICKS_PER_SECOND  # after a hurt, a creature carries nothing
AHEAD = 0.6  # metres before their feet that the player puts a thing down
HANDED_OVER = 3.5  # metres; a companion comes this near


class Items:
    def __init__(self, level: Level, names: Names, state: LogicState) -> None:
        found = {at: thing for at, thing in enumerate(level.objects) if isinstance(thing, Item)}
        self.indices, self._things, self._state = list(found), list(found.values()), state
        self._numbers = {index: number for number, index in enumerate(found)}
        self._carriers = [names.find(thing.carriers or "", Spawn) for thing in self._things]

    @property
    def carried(self) -> list[Item]:
        """By the player, in the order that they were picked up."""
        return [self._things[self._numbers[index]] for index in self._state.carried]

    def whereabouts(self, index: int) -> Whereabouts:
        return self._state.items[self._numbers[index]]

    def places(self) -> list[tuple[int, float, Vector]]:
        """Of each that is in the level: its index, its mass and where it is."""
        all_of_them = zip(self.indices, self._things, self._state.items, strict=True)
        return [(index, thing.mass, it.position) for index, thing, it in all_of_them if it.is_here]

    def lying(self) -> list[Vector]:
        return [it.position for it in self._state.items if it.is_here and it.carrier == NOBODY]

    def give(self, index: int) -> None:
        """To the player."""
        item = self.whereabouts(index)
        item.carrier, item.is_here = PLAYER, True
        self._state.carried.append(index)

    def drop(self, index: int, player: Player, ground: Ground, events: list[Event]) -> None:
        if (item := self.whereabouts(index)).carrier == PLAYER:
            self._state.carried.remove(index)
            item.position, item.is_fresh = _before(player, ground), True
        if item.carrier != NOBODY:
            item.carrier, item.dropped_by = NOBODY, item.carrier
            events.append(Event("put_down", item.position, index))

    def update(
        self,
        player: Player,
        creatures: Creatures,
        spawns: Ints,
        ground: Ground,
        tick: int,
        events: list[Event],
    ) -> None:
        """`spawns` says which each creature came from."""
        for index, item, carriers in zip(self.indices, self._state.items, self._carriers, strict=True):
            if item.carrier == PLAYER:
                item.position = player.point
            elif item.carrier != NOBODY:
                rows = creatures.rows_of([item.carrier])
                for motion in (creatures.rows.motions[row] for row in rows):  # the ground, even in a hop
                    item.position = motion.centre_x, motion.floor_y, motion.centre_z
                if not (rows and _is_fit(creatures, rows[0], tick)):
                    self.drop(index, player, ground, events)
                elif creatures.companion[rows[0]] and _is_handed_over(item, player, ground):
                    self.give(index)
                    events.append(Event("picked_up", item.position, index, PLAYER))
            elif item.is_here:
                is_near = not player.dead and math.dist(item.position, player.point) <= PICKUP_REACH
                item.is_fresh &= is_near
                if is_near and not item.is_fresh and is_in_sight(ground.rays, player.point, item.position):
                    self.give(index)
                    events.append(Event("picked_up", item.position, index, PLAYER))
                elif (row := self._taker(index, carriers, creatures, spawns, ground, tick)) is not None:
                    item.carrier = int(creatures.id[row])
                    creatures.crowd.facts["sent"][_sent_to(creatures, item.position)] = 0
                    events.append(Event("picked_up", item.position, index, row))

    def _taker(
        self,
        index: int,
        carriers: list[int],
        creatures: Creatures,
        spawns: Ints,
        ground: Ground,
        tick: int,
    ) -> int | None:
        """One of its carriers, or one sent for it. Each carries one thing, and leaves what it put down."""
        item, mass = self.whereabouts(index), self._things[self._numbers[index]].mass
        if near := creatures.near(item.position, PICKUP_REACH):
            fetches = _sent_to(creatures, item.position) & (creatures.mass >= mass)
            near = [row for row in near if spawns[row] in carriers or fetches[row]]
        if item.dropped_by not in creatures.id[near]:
            item.dropped_by = NOBODY
        for row in near:
            (x, y, z), id = creatures.position[row].tolist(), creatures.id[row]
            is_free = id != item.dropped_by and all(other.carrier != id for other in self._state.items)
            is_level = abs(y - item.position[1]) < PICKUP_REACH
            is_able = is_free and is_level and _is_fit(creatures, row, tick)
            if is_able and is_in_sight(ground.rays, (x, y, z), item.position):
                return row
        return None


def _sent_to(creatures: Creatures, point: Vector) -> Mask:
    gaps = np.hypot(creatures.column("sent_x") - point[0], creatures.column("sent_z") - point[2])
    return (creatures.facts["sent"] > 0) & (gaps <= PICKUP_REACH)


def _is_handed_over(item: Whereabouts, player: Player, ground: Ground) -> bool:
    is_near = not player.dead and math.dist(item.position, player.point) <= HANDED_OVER
    return is_near and is_in_sight(ground.rays, player.point, item.position)


def _is_fit(creatures: Creatures, row: int, tick: int) -> bool:
    return bool(creatures.alive[row] and tick - creatures.hurt_at[row] > SHAKEN_FOR)


def _before(player: Player, ground: Ground) -> Vector:
    """Firm, dry ground just ahead; else that under their feet, or the last that was."""
    (x, y, z), (east, north) = player.point, facing(player.heading)
    ahead = x + east * AHEAD, y + STEP, z + north * AHEAD
    floor = float(ground.rays.floor(ahead, 2 * STEP)[0])
    is_clear = not math.isnan(floor) and ground.rays.hit((x, y + STEP, z), ahead)[0] == 1
    if is_clear and not ground.water_depth(ahead[0], floor, ahead[2]):
        return ahead[0], floor, ahead[2]
    return player.point if player.grounded else player.safe
