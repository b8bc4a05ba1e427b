"""Keeps up what rules ask about bodies: who is where, which levers and plates are down, who is dead."""

from typing import NamedTuple

import numpy as np

from brodilka.ai.population.birth import spawns_of
from brodilka.ai.population.creatures import Creatures
from brodilka.content.level.objects import Item, Level, Lever, Plate
from brodilka.core.arrays import Ints
from brodilka.physics.rays import Rays
from brodilka.physics.walker import HEIGHT
from brodilka.sim.events import Event
from brodilka.sim.logic.items import Items
from brodilka.sim.logic.reach import is_in_sight
from brodilka.sim.logic.regions import Regions, Visits
from brodilka.sim.logic.state import LogicState

PLAYER_MASS = 100.0
ITEM_HEIGHT = 0.5  # metres


class Census(NamedTuple):
    """Places and spawns are indices among the level's objects."""

    creatures: Visits  # the living and the dead
    player: Ints  # the places that they have been in since the last look
    items: Visits  # by their indices
    spawns: Ints  # that each row came from; one past the last object if none


class Watch:
    def __init__(self, level: Level, creatures: Creatures, items: Items, state: LogicState) -> None:
        self._objects, self._creatures, self._state = level.objects, creatures, state
        self._items = items
        self._masses = np.array([it.mass if isinstance(it, Item) else 0 for it in level.objects], float)
        self.regions = Regions(level)
        self._placed = [(index, rows.start, spawn.count) for index, spawn, rows in spawns_of(level)]
        self._weights = np.array([it.weight if isinstance(it, Plate) else np.inf for it in level.objects])
        self._has_plates = bool(np.isfinite(self._weights).any())
        self.resume()

    def resume(self) -> None:
        """After the state was put back, or a rule has spawned."""
        self._spawns_at: int | None = None  # the crowd's revision
        self._broods = np.array([*self._placed, *self._state.broods], int).reshape(-1, 3)
        self.has_spawned = np.zeros(len(self._objects), bool)
        self.has_spawned[self._broods[:, 0]] = True

    def spawns(self) -> Ints:
        if self._spawns_at != self._creatures.revision:
            self._spawns_at, ids = self._creatures.revision, self._creatures.id
            index, first, count = np.vstack([(0, -1, 0), self._broods]).T
            brood = np.searchsorted(first, ids, side="right") - 1
            self._spawns = np.where(ids < (first + count)[brood], index[brood], len(self._objects))
        return self._spawns

    def census(self) -> Census:
        creatures, trail = self._creatures, self._state.trail
        if not len(self.regions):
            return Census(Visits(none := np.empty(0, int), none), none, Visits(none, none), self.spawns())
        indices, items = self._items.places()
        feet = np.concatenate([creatures.position, np.reshape(trail, (-1, 3)), items])
        heights = np.concatenate(
            [creatures.traits["height"], [HEIGHT] * len(trail) + [ITEM_HEIGHT] * len(items)]
        )
        bodies, places = self.regions.visits(feet, heights)
        first_item = len(creatures) + len(trail)
        end, after = bodies.searchsorted((len(creatures), first_item)).tolist()
        player = np.array(sorted(set(places[end:after].tolist())), int)
        things = Visits(indices.take(bodies[after:] - first_item), places[after:])
        return Census(Visits(bodies[:end], places[:end]), player, things, self.spawns())

    def update(self, census: Census, rays: Rays, events: list[Event]) -> None:
        creatures, state = self._creatures, self._state
        witnesses = census.spawns[creatures.column("sees_player") & creatures.alive]
        state.seen_by.update(witnesses[witnesses < len(self._objects)].tolist())
        self._throw_levers(census, rays, events)
        if self._has_plates:
            self._weigh(census, events)

    def _throw_levers(self, census: Census, rays: Rays, events: list[Event]) -> None:
        state, touching = self._state, set()
        for index in census.player.tolist():
            lever = self._objects[index]
            if isinstance(lever, Lever) and is_in_sight(rays, state.trail[-1], lever.position):
                touching.add(index)
                if index not in state.touching and (lever.returns or (index in state.pulled) == lever.pulled):
                    state.pulled ^= {index}
                    events.append(Event("lever", lever.position, index, amount=float(index in state.pulled)))
        state.touching = touching

    def _weigh(self, census: Census, events: list[Event]) -> None:
        creatures, (rows, places) = self._creatures, census.creatures
        is_on = np.isfinite(self._weights.take(places)) & ~creatures.gone.take(rows)
        rows, masses = rows[is_on], np.array([one.mass for one in creatures.compiled.species], float)
        scales = creatures.size[rows] * creatures.column("growth")[rows]
        weights = masses.take(creatures.species_index[rows]) * scales**3
        loads = np.bincount(places[is_on], weights, len(self._objects)).astype(float)
        loads[census.player] += PLAYER_MASS
        np.add.at(loads, census.items.places, self._masses.take(census.items.bodies))
        pressed = set(np.flatnonzero(loads >= self._weights).tolist())
        for index in sorted(pressed ^ self._state.pressed):
            events.append(
                Event("plate", self._objects[index].position, index, amount=float(index in pressed))
            )
        self._state.pressed = pressed
